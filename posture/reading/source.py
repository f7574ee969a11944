"""A file's text, and places in it."""

from dataclasses import dataclass, field
from functools import lru_cache


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """Decoded text with LF line ends. The path is relative to the project, with forward slashes."""

    path: str
    text: str = field(default="", repr=False)

    def line(self, number: int) -> str:
        lines = _lines(self)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def span_at(self, offset: int, length: int = 1) -> "Span":
        line_start = self.text.rfind("\n", 0, offset) + 1
        return Span(self, self.text.count("\n", 0, offset) + 1, offset - line_start + 1, length)


@lru_cache(maxsize=8)
def _lines(source: Source) -> list[str]:
    return source.text.split("\n")


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of one line. Lines and columns start at 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1

    @property
    def path(self) -> str:
        return self.source.path

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"
