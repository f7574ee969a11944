import re
from functools import lru_cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from posture.deploy.verdict import STRENGTH
from posture.findings import InputError
from tests.deploy.support import FILE_FORMATS, cases_of, fixture, outcomes, read

ODD_TOKENS = [
    "[]",
    "{}",
    "null",
    '""',
    "[[]]",
    '{"a": {}}',
    "[{}]",
    "-1",
    "${A}",
    "${A:-}",
    "1e999",
    "\n",
    "²",
    "*a",
]


@lru_cache(maxsize=512)  # Orders that are drawn one after another share much.
def weakened(format, indexes):
    edits = {}
    for index in sorted(indexes):
        for old, new in cases_of(format).WEAKENINGS[index].items():
            edits[old] = f"{edits[old]}\n{new}" if old in edits else new
    return read(format, edits)


@pytest.mark.parametrize("format", FILE_FORMATS)
@settings(max_examples=25)
@given(data=st.data())
def test_weakening_never_improves_a_verdict(format, data):
    order = data.draw(st.permutations(range(len(cases_of(format).WEAKENINGS))))
    reports = [weakened(format, frozenset(order[:count])) for count in range(len(order) + 1)]
    for before, after in pairwise(reports):
        was, now = outcomes(before), outcomes(after)
        assert [control for control in was if STRENGTH[now[control]] > STRENGTH[was[control]]] == []
        assert after.opening or not before.opening
        assert after.digest != before.digest


def assert_report_or_input_error(format, text):
    try:
        report = read(format, text=text)
    except InputError as error:
        described = [(error.message, error.help)]
    else:
        described = [(verdict.reason, verdict.span.line >= 1) for verdict in report.verdicts.values()]
    assert all(map(all, described))


@pytest.mark.parametrize("format", FILE_FORMATS)
@settings(max_examples=50)
@given(content=st.binary() | st.text())
def test_arbitrary_input_gives_a_report_or_an_input_error(format, content):
    assert_report_or_input_error(format, content)


@pytest.mark.parametrize("format", FILE_FORMATS)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_file_gives_a_report_or_an_input_error(format, data):
    text = fixture(format, data.draw(st.sampled_from(cases_of(format).WEAKENINGS)))
    parts = re.split(r'("[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|[\w/@.-]+)', text)
    for _ in range(data.draw(st.integers(1, 2))):
        parts[data.draw(st.sampled_from(range(1, len(parts), 2)))] = data.draw(st.sampled_from(ODD_TOKENS))
    assert_report_or_input_error(format, "".join(parts))
