"""Colour, safe text, tables and underlined excerpts for a terminal."""

import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TextIO

from posture.findings import InputError, Span

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "blue": "1;34"}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_WIDTH = 120


def printable(text: str) -> str:
    """One line that can neither drive the terminal nor be taken for a CI runner's command."""
    return _UNPRINTABLE.sub(" ", text).replace("##[", "## [")


@dataclass(frozen=True, slots=True)
class Style:
    colour: bool = False

    @classmethod
    def of(cls, stream: TextIO) -> "Style":
        return cls(stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb")

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_CODES[colour]}m{text}\x1b[0m" if self.colour and text else text


def _excerpt(span: Span, style: Style, colour: str, label: str, gutter: int) -> list[str]:
    """The place, its line, and carets under the span."""
    margin = " " * gutter
    bar = style.paint(f"{margin} |", "blue")
    lines = [f"{margin}{style.paint('-->', 'blue')} {printable(str(span))}"]
    line = span.source.line(span.line).rstrip()
    if not line:
        return lines
    if span.source.may_hold_secrets:
        span, line = _without_secrets(span, line)
    start = min(span.column - 1, len(line))
    first = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    end = first + _EXCERPT_WIDTH
    before = ("..." if first else "") + printable(line[first:start])
    marked = printable(line[start : min(start + span.length, end)])
    after = printable(line[start + span.length : end]) + ("..." if len(line) > end else "")
    carets = "^" * max(1, width(marked))
    number = style.paint(f"{span.line:>{len(margin)}} |", "blue")
    underline = style.paint(f"{carets} {printable(label)}".rstrip(), colour)
    return [*lines, bar, f"{number} {before}{marked}{after}", f"{bar} {' ' * width(before)}{underline}"]


def _without_secrets(span: Span, line: str) -> tuple[Span, str]:
    """If the marked text moves or is hidden, the whole line is marked."""
    from posture.deploy.compare.masking import shown_excerpt  # Few runs need it.

    shown, end = shown_excerpt(span.path, line), span.column - 1 + span.length
    if shown[:end] != line[:end]:
        span = span._replace(column=len(shown) - len(shown.lstrip()) + 1, length=len(shown))
    return span, shown


def diagnostic(
    heading: str, message: str, places: Sequence[tuple[Span, str]], help: str, style: Style, colour: str
) -> str:
    """A message, an excerpt for each place with its label, and the fix. The first place is the main one."""
    gutter = max((len(str(span.line)) for span, _ in places), default=1)
    lines = [f"{style.paint(heading, colour)}: {style.paint(printable(message), 'bold')}"]
    for index, (span, label) in enumerate(places):
        lines += _excerpt(span, style, "blue" if index else colour, label, gutter)
    return "\n".join([*lines, f"{' ' * gutter} = help: {printable(help)}"])


def error_text(error: InputError, style: Style) -> str:
    return diagnostic(
        "error", error.message, [(error.span, "")] if error.span else [], error.help, style, "red"
    )


def table(rows: Sequence[Sequence[str]], style: Style, right_aligned: Collection[int] = ()) -> list[str]:
    """Aligned columns; the first row is the heading."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        padding = " " * (widths[index] - width(cell))
        return padding + cell if index in right_aligned else cell + padding

    lines = ["  ".join(padded(index, cell) for index, cell in enumerate(row)).rstrip() for row in cells]
    return [style.paint(lines[0], "bold"), *lines[1:]]


def width(text: str) -> int:
    """Columns taken on a terminal: wide scripts take two, and combining marks none."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(character) else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )
