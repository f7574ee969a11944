import getopt
import random

import pytest

from posture.deploy.parsing.options import OptionSyntax
from posture.findings import InputError, Source, Span
from posture.syntax.tree import text_at

GO = OptionSyntax.of("-u|--user", "-i|--interactive -t")
GETOPT = OptionSyntax.of("-u|--user -C", "-i|--interactive -t", is_getopt=True)


def split(syntax, line, **options):
    span = Span(Source("run.sh", line))
    found, operands = syntax.split([text_at(word, span) for word in line.split()], **options)
    return [(each.name, *each.values) for each in found], operands


@pytest.mark.parametrize(
    ("line", "options", "operands"),
    [
        ("-itu1000 box -t", [("--interactive",), ("-t",), ("--user", "1000")], ["box", "-t"]),
        ("-u=1 --user=2 --user -3", [("--user", "1"), ("--user", "2"), ("--user", "-3")], []),
        ("-i=false -- -t", [("--interactive", "false")], ["-t"]),
        ("--us 1", [("--us",)], ["1"]),
        ("-psecret -", [("-p",)], ["-"]),
    ],
)
def test_the_options_of_a_go_program(line, options, operands):
    assert split(GO, line) == (options, operands)


def test_getopt_finds_the_same():
    chance = random.Random(3)
    words = ["-i", "-ti", "-tu1", "-u=1", "-C", "--us", "--user=a", "--inter", "--", "-", "box"]
    for _ in range(300):
        line = " ".join([*chance.choices(words, k=5), "last"])
        real, operands = getopt.gnu_getopt(line.split(), "itu:C:", ["user=", "interactive"])
        named = [(GETOPT.letters.get(name[1], name), *filter(None, [value])) for name, value in real]
        assert split(GETOPT, line, anywhere=True) == (named, operands), line


def test_a_missing_value_is_an_error_for_those_who_need_it():
    [option], _ = GO.split([text_at("-u", Span(Source("run.sh", "-u")))])
    with pytest.raises(InputError, match="`--user` has no value"):
        option.require_values()
