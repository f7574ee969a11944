"""One change, and the means of noting it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from posture.deploy.compare.gain import Gain, Severity
from posture.findings import Finding, Span

Direction: TypeAlias = Literal["weaker", "stronger", "neutral"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
PRESENT, UNREADABLE = "present", "unreadable"
_Value = TypeVar("_Value")


class Topic(NamedTuple):
    """What a change is about, for a page that must hide more than the two revisions do."""

    boundary: str | None = None
    """Set if the change quotes that boundary's config."""
    is_published: bool = True
    """False if that config lacks `publish` on either side. A pull request may show it, but a page may not."""
    controls: tuple[str, ...] = ()
    is_advisory: bool = False
    verdict_of: str | None = None
    """Set if the change is to what that boundary's config says of a control."""


class Change(NamedTuple):
    """`before` and `after` are ids, grants, fixed words, dates or numbers: never prose. None is not there."""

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
    public_reason: str | None
    """The reason, unless it is also the verdict on a withheld control."""
    certain: bool = True
    """False for a change that counts as weaker only because it cannot be shown harmless."""
    topic: Topic = Topic()
    gain: Gain | None = None
    """Set if the change is to what the code is given."""

    @property
    def is_about_a_grant(self) -> bool:
        return self.gain is not None

    @property
    def rank(self) -> int:
        """Its place in a list, worst first. A config that is no longer read could hide anything."""
        if self.gain:
            return self.gain.severity
        return Severity.HOST if self.aspect == "config" else len(Severity)

    def as_json(self) -> dict[str, str | int | bool | None]:
        keys = ("direction", "surface", "environment", "subject", "aspect", "before", "after", "reason")
        place = {"file": self.span and self.span.path, "line": self.span and self.span.line}
        return {**{key: getattr(self, key) for key in keys}, **place, "certain": self.certain}


class Difference(NamedTuple):
    changes: list[Change]
    invalid: list[Finding]
    """The mistakes that kept the work tree from being compared at all."""
    blind_spots: list[str]
    """Files that could not be read in full on one side, so that changes may be missed."""
    ignored: list[str]
    """Bound files that the revision lacks because git ignores them."""
    bound: frozenset[str] = frozenset()
    """The files that the specs of either side bind or watch, from the top of the work tree."""
    is_first_spec: bool = False


@dataclass(frozen=True, slots=True)
class Recorder:
    changes: list[Change] = field(default_factory=list)
    surface: str | None = None
    environment: str | None = None
    private: bool = False
    topic: Topic = field(default_factory=Topic)
    withheld_reasons: frozenset[str] = frozenset()
    doubts_gains: bool = False
    """One side saw less than the other, so what looks stronger may only be better or worse known."""

    def hiding(self, private: bool) -> "Recorder":
        return replace(self, private=True) if private else self

    def on(self, topic: Topic) -> "Recorder":
        return replace(self, topic=topic)

    def doubting_gains(self, doubts: bool) -> "Recorder":
        return replace(self, doubts_gains=True) if doubts else self

    def about(
        self, subject: str, old: _Value, new: _Value, span: Span | None = None, reason: str | None = None
    ) -> "Comparison[_Value]":
        return Comparison(self, subject, old, new, span, reason)


@dataclass(frozen=True, slots=True)
class Comparison(Generic[_Value]):
    """Two versions of one thing. Each method notes one aspect of it, if that differs."""

    recorder: Recorder
    subject: str
    old: _Value
    new: _Value
    span: Span | None
    reason: str | None

    def at(self, span: Span | None, reason: str | None = None) -> "Comparison[_Value]":
        return replace(self, span=span, reason=reason)

    def note(
        self,
        aspect: str,
        shown: Callable[[_Value], object],
        direction: Direction = "neutral",
        *,
        is_certain: bool = True,
    ) -> None:
        before, after = _as_text(shown(self.old)), _as_text(shown(self.new))
        if before != after:
            self.recorder.about(self.subject, before, after, self.span, self.reason).record(
                aspect, direction, is_certain=is_certain
            )

    def record(
        self, aspect: str, direction: Direction, *, is_certain: bool = True, gain: Gain | None = None
    ) -> None:
        """Even if the two versions read the same."""
        to = self.recorder
        direction = "neutral" if direction == "stronger" and to.doubts_gains else direction
        what = (self.subject, aspect, _as_text(self.old), _as_text(self.new), self.span, self.reason)
        public_reason = None if self.reason in to.withheld_reasons else self.reason
        is_certain = is_certain or direction != "weaker"
        to.changes.append(
            Change(
                direction,
                to.surface,
                to.environment,
                *what,
                to.private,
                public_reason,
                is_certain,
                to.topic,
                gain,
            )
        )

    def hides(self, aspect: str, shown: Callable[[_Value], object], does_hide: object = True) -> None:
        """For a change that can take bad news off the page. The sandbox itself may be no worse."""
        self.note(aspect, shown, "weaker" if does_hide else "neutral", is_certain=False)

    def rank(
        self, aspect: str, shown: Callable[[_Value], object], strength: Callable[[_Value], float]
    ) -> None:
        self.note(aspect, shown, by_rank(strength(self.old), strength(self.new)))

    def presence(self, aspect: str, *, added: Direction, removed: Direction) -> None:
        self.note(
            aspect, lambda each: None if each is None else PRESENT, removed if self.new is None else added
        )

    def coverage(
        self,
        aspect: str,
        members: Callable[[_Value], Iterable[str]],
        *,
        on_gain: Direction = "stronger",
        is_certain: bool = True,
    ) -> None:
        """Weaker if any member is lost, whatever is gained."""
        is_narrower = set(members(self.old)) - set(members(self.new))
        self.note(
            aspect,
            lambda each: ids(members(each)),
            "weaker" if is_narrower else on_gain,
            is_certain=is_certain,
        )


def in_order(changes: Iterable[Change]) -> list[Change]:
    """Return each distinct change once, with the worst first."""
    distinct = {_order(change): change for change in changes}
    return [distinct[key] for key in sorted(distinct)]


def _order(change: Change) -> tuple[int | str, ...]:
    where = (
        change.surface,
        change.environment,
        change.subject,
        change.aspect,
        change.before,
        change.after,
        change.reason,
        change.gain and change.gain.what,
    )
    return (DIRECTIONS.index(change.direction), change.rank, *(part or "" for part in where), change.private)


def by_rank(before: float, after: float) -> Direction:
    return "neutral" if before == after else "weaker" if after < before else "stronger"


def paired(
    before: Mapping[str, _Value], after: Mapping[str, _Value]
) -> Iterator[tuple[str, _Value | None, _Value | None]]:
    return ((key, before.get(key), after.get(key)) for key in {**before, **after})


def ids(names: Iterable[str]) -> str | None:
    return ", ".join(sorted(set(names))) or None


def _as_text(value: object) -> str | None:
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)
