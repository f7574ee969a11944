"""What a check reports."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from posture.reading.errors import InputError
from posture.reading.source import Span

Level: TypeAlias = Literal["error", "warning", "note"]
UNREADABLE_RULES = ("invalid-yaml", "invalid-spec")
# While one of these stands, something else goes unchecked, so neither a baseline nor a diff may overlook it.
BLINDING_RULES = (*UNREADABLE_RULES, "unknown-reference", "unreadable-config", "unreadable-advisory")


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
