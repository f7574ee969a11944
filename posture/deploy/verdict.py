"""What a config or a probe says about a control."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from posture.deploy.parsing.safe_text import SafeText
from posture.findings import Span
from posture.records import record

Outcome: TypeAlias = Literal["holds", "contradicted", "cannot-tell"]
STRENGTH: dict[Outcome, int] = {"contradicted": 0, "cannot-tell": 1, "holds": 2}


@record
class Verdict:
    outcome: Outcome
    reason: str
    span: Span
    reveals: tuple[str, ...] = field(default=(), compare=False)
    """The controls whose answers the reason could give away, because it names one of their grants."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "reason", SafeText(self.reason))


@dataclass(frozen=True, kw_only=True)
class Unsettled:
    """A reader's `Doubt` as it is reported: with the controls that it keeps from being confirmed."""

    about: tuple[str, ...]
    reason: str
    span: Span = field(compare=False)
    content: str = ""
    unread: str | None = None
    is_summary: bool = False
    is_protection: bool = False
    only_gives: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "reason", SafeText(self.reason))
        object.__setattr__(self, "unread", self.unread and SafeText(self.unread))
