"""Tells whether a condition has come to give the code more."""

from collections.abc import Sequence

from posture.deploy.compare.lines import Line
from posture.deploy.model.watched import WatchedCondition


def loosened(
    was: Sequence[WatchedCondition], now: Sequence[WatchedCondition]
) -> tuple[list[Line], list[Line]] | None:
    """Return tests that went and that came. Each earlier condition needs a later one of its own, as strict."""
    unmatched, lost = sorted(now, key=lambda each: each not in was), []
    for earlier in sorted(was, key=lambda each: each not in now):
        if (later := next((each for each in unmatched if _is_as_strict(each, earlier)), None)) is None:
            lost.append(earlier)
        else:
            unmatched.remove(earlier if earlier in unmatched else later)
    if not (lost and unmatched):
        return None
    earlier, later = lost[0], unmatched[0]
    rarer, wider = (earlier, later) if earlier.only_takes else (later, earlier)
    # One way that is not covered shows the change, beside the way that is most like it.
    way = min(_not_covered(rarer, wider), key=sorted)
    nearest = min(wider.ways, key=lambda other: (len(other ^ way), -_likeness(other, way), sorted(other)))
    old, new = (way, nearest) if earlier.only_takes else (nearest, way)
    return _lines(old - new, earlier), _lines(new - old, later)


def _is_as_strict(later: WatchedCondition, earlier: WatchedCondition) -> bool:
    return not (_not_covered(earlier, later) if earlier.only_takes else _not_covered(later, earlier))


def _not_covered(rarer: WatchedCondition, wider: WatchedCondition) -> list[frozenset[str]]:
    return [way for way in rarer.ways if not any(way >= other for other in wider.ways)]


def _lines(tests: frozenset[str], condition: WatchedCondition) -> list[Line]:
    return [Line((), f"if {each}", condition.span) for each in sorted(tests)]


def _likeness(first: frozenset[str], second: frozenset[str]) -> int:
    return len(set(" ".join(first).split()) & set(" ".join(second).split()))
