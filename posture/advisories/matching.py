"""What advisories say about a component, which is known by its package URL and version."""

from dataclasses import dataclass
from typing import Literal

from posture.findings import InputError


@dataclass(frozen=True, slots=True)
class AdvisoryMatch:
    """One vulnerability, however many records describe it. `fixed` ends the ranges that were hit."""

    id: str
    aliases: tuple[str, ...]
    summary: str
    outcome: Literal["affected", "unevaluated"]
    fixed: tuple[str, ...]
    reason: str
    url: str | None = None
    fix: str | None = None
    """What to change in the spec, if that would let the record be evaluated."""


class Advisories:
    """By itself, no advisory data. `count` is the records read; `problems`, all that could not be."""

    def __init__(self) -> None:
        self.count = 0
        self.problems: list[InputError] = []

    def knows(self, purl: str) -> bool:
        """Whether any record in force names this package. If none does, a lack of matches means nothing."""
        return False

    def matches(self, purl: str, version: str) -> list[AdvisoryMatch]:
        """The advisories that cover this version, or cannot be evaluated for it, in order of id."""
        return []
