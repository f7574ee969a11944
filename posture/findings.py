"""Places in files, the error that users see, and what a check reports."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Level: TypeAlias = Literal["error", "warning", "note"]
UNREADABLE_RULES = ("invalid-yaml", "invalid-spec")
# While one of these stands, something else goes unchecked, so neither a baseline nor a diff may overlook it.
BLINDING_RULES = (*UNREADABLE_RULES, "unknown-reference", "unreadable-config", "unreadable-advisory")


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """Decoded text with LF line ends. The path is relative to the project, with forward slashes."""

    path: str
    text: str = field(default="", repr=False)
    may_hold_secrets: bool = field(default=False, kw_only=True)
    """It is a config, so an excerpt of it is masked."""

    def line(self, number: int) -> str:
        lines = _lines(self)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def span_at(self, offset: int, length: int = 1) -> "Span":
        line_start = self.text.rfind("\n", 0, offset) + 1
        return Span(self, self.text.count("\n", 0, offset) + 1, offset - line_start + 1, length)


@lru_cache(maxsize=8)
def _lines(source: Source) -> list[str]:
    return source.text.split("\n")


class Span(NamedTuple):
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


class InputError(Exception):
    """Something that the user can mend: what is wrong, how to fix it, and where, if it has a place."""

    def __init__(self, message: str, help: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
        self.span = span

    def __str__(self) -> str:
        return f"{self.span}: {self.message}" if self.span else self.message


class MissingToolError(InputError):
    """A format needs a program that is not installed, so nothing can be said of its files."""


class MissingFileError(InputError):
    """The path names nothing."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem, with its place and its fix. A key that does not apply is None."""

    rule: str
    level: Level
    message: str
    help: str
    span: Span
    surface: str | None = None
    environment: str | None = None
    control: str | None = None
    subject: str = ""
    """What tells this finding from others of its rule, environment and control, wherever its line moves."""
    detail: str = ""
    """What a baseline also compares: a gap's status, or the reason for a contradiction."""
    label: str = ""
    related: tuple[tuple[Span, str], ...] = ()
    private: bool = False
    """It concerns an internal surface or a withheld answer."""
    cause: Span | None = None
    """The span of the `expired-acceptance` finding without which this one would only be a note."""

    @property
    def file(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def identity(self) -> tuple[str, ...]:
        where = self.surface or self.file
        return (self.rule, where, self.environment or "", self.control or "", self.subject or self.message)

    def as_json(self) -> dict[str, str | int | None]:
        keys = ("rule", "level", "message", "help", "file", "line", "column")
        return {key: getattr(self, key) for key in (*keys, "surface", "environment", "control")}


def finding_from(error: InputError, rule: str, fallback: Span) -> Finding:
    return Finding(rule, "error", error.message, error.help, error.span or fallback)
