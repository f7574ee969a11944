import pytest

from posture.deploy.parsing.placeholders import BLANK
from posture.deploy.readers.compose.interpolation import dotenv_values, interpolate
from posture.findings import InputError, Source, Span
from posture.syntax.tree import text_at

VARIABLES = {"SET": "v", "EMPTY": ""}


def expand(template, variables=VARIABLES):
    return interpolate(text_at(template, Span(Source("compose.yaml"))), variables)


@pytest.mark.parametrize(
    ("template", "value", "unset"),
    [
        ("$SET-${SET}", "v-v", ()),
        ("$$SET $${SET} $ $1", "$SET ${SET} $ $1", ()),
        ("${EMPTY:-d}${EMPTY-d}", "d", ()),
        ("${SET:+a}${EMPTY:+b}${EMPTY+c}", "ac", ()),
        ("${SET:-${OTHER}}", "v", ()),
        ("${A:-${B:-x}}y", "xy", ("A", "B")),
        ('${A:-{"k": 1}}}', '{"k": 1}}', ("A",)),
        ("${A:?needed}", BLANK, ("A",)),
        ("${A:+x}", BLANK, ("A",)),
    ],
)
def test_expansion(template, value, unset):
    assert (expand(template), expand(template).unset) == (value, unset)


@pytest.mark.parametrize("template", ["${", "${}", "${1}", "${A:-x", "${A/b}", "${EMPTY:?}", "${A:-" * 100])
def test_bad_templates(template):
    with pytest.raises(InputError):
        expand(template)


def test_growth_is_bounded():
    with pytest.raises(InputError, match="over 1 MiB"):
        expand("$A" * 2000, {"A": "x" * 1000})


def test_dotenv():
    text = "# note\nexport A=1 # note\nB = 'two words'\nC=\"3\"\nD=${A}\nE=\n"
    assert dotenv_values(Source(".env", text)) == {"A": "1", "B": "two words", "C": "3", "D": BLANK, "E": ""}
