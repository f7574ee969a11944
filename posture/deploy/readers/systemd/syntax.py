"""Unit-file syntax, which is not INI: keys repeat, case matters, and a comment needs a line of its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from posture.deploy.parsing import bounds
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Text, text_at

MOST_CHARACTERS = 256 << 10
_SPACE = " \t"
_LINE_END = re.compile("[\r\0]")
_TEMPLATE_LOGIC = re.compile(r"\{%|<%(?!=)|\{\{|\$\{|%\{|@\w+@$|\$\w+$|\{\w+\}$")


class Assignment(NamedTuple):
    section: str
    key: str
    value: Text


def parse_unit(source: Source) -> list[Assignment]:
    """Like systemd, skips a line that has no `=`. Raises InputError for one that could hide settings."""
    assignments = []
    section = ""
    for line, span in _logical_lines(source):
        if line.startswith("["):
            if not line.endswith("]"):
                raise InputError("this section header is not closed", "end the line with `]`", span)
            section = line[1:-1]
            assignments.append(Assignment(section, "", text_at("", span)))
        elif _TEMPLATE_LOGIC.match(line):
            raise InputError(
                "this looks like an unrendered template", "render it first, and use the output", span
            )
        elif line.startswith(".include"):
            raise InputError("systemd no longer reads `.include`", "move those settings to a drop-in", span)
        elif "=" in line:
            key, _, written = line.partition("=")
            value = written.lstrip(_SPACE)
            place = Span(source, span.line, span.column + len(line) - len(value))
            assignments.append(Assignment(section, key.rstrip(_SPACE), text_at(value, place)))
    return assignments


def _logical_lines(source: Source) -> Iterator[tuple[str, Span]]:
    bounds.at_most(MOST_CHARACTERS, len(source.text), "characters in one unit", Span(source))
    pending: list[str] = []
    start = Span(source)
    lines = source.text.split("\n")
    for number, physical in enumerate([*lines, ""], 1):
        for line in _LINE_END.split(physical):
            bare = line.lstrip(_SPACE)
            if bare.startswith(("#", ";")):
                continue
            if not pending:
                start = Span(source, number, len(line) - len(bare) + 1)
            if (len(line) - len(line.rstrip("\\"))) % 2:
                pending.append(line[:-1])
                continue
            whole, pending = " ".join([*pending, line]).strip(_SPACE), []
            if whole:
                yield whole, start
