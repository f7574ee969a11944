"""One change, and the means of noting it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias, TypeVar, get_args

from posture.reading.source import Span

Direction: TypeAlias = Literal["weaker", "stronger", "neutral"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
_Value = TypeVar("_Value")


class Change(NamedTuple):
    """`before` and `after` are ids, fixed words, dates or numbers: never prose. None means not there."""

    direction: Direction
    surface: str | None
    environment: str | None
    subject: str
    aspect: str
    before: str | None
    after: str | None
    span: Span | None
    """In the work tree."""
    reason: str | None
    private: bool

    def as_json(self) -> dict[str, str | int | None]:
        keys = ("direction", "surface", "environment", "subject", "aspect", "before", "after", "reason")
        place = (
            {"file": self.span.path, "line": self.span.line} if self.span else {"file": None, "line": None}
        )
        return {**{key: getattr(self, key) for key in keys}, **place}


@dataclass(frozen=True, slots=True)
class Recorder:
    changes: list[Change] = field(default_factory=list)
    surface: str | None = None
    environment: str | None = None
    private: bool = False

    def hiding(self, private: bool) -> "Recorder":
        return replace(self, private=True) if private else self

    def note(
        self,
        direction: Direction,
        subject: str,
        aspect: str,
        before: object,
        after: object,
        span: Span | None = None,
        reason: str | None = None,
    ) -> None:
        """Does nothing if the two are equal."""
        if before != after:
            old, new = (None if value is None else str(value) for value in (before, after))
            where = (self.surface, self.environment)
            self.changes.append(
                Change(direction, *where, subject, aspect, old, new, span, reason, self.private)
            )


def by_rank(before: float, after: float) -> Direction:
    """For measures where more is stronger."""
    return "neutral" if before == after else "weaker" if after < before else "stronger"


def paired(
    before: Mapping[str, _Value], after: Mapping[str, _Value]
) -> Iterator[tuple[str, _Value | None, _Value | None]]:
    return ((key, before.get(key), after.get(key)) for key in {**before, **after})


def presence(value: object) -> str | None:
    return None if value is None else "present"
