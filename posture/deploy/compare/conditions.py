"""Tells whether a condition has come to give the code more."""

from collections.abc import Sequence

from posture.deploy.compare.lines import Line
from posture.deploy.model.watched import WatchedCondition


def loosened(
    was: Sequence[WatchedCondition], now: Sequence[WatchedCondition]
) -> tuple[list[Line], list[Line]] | None:
    """Return what went and what came. Each earlier condition needs a later one of its own, as strict."""
    unmatched, lost = sorted(now, key=lambda each: each not in was), []
    for earlier in sorted(was, key=lambda each: each not in now):
        if (later := next((each for each in unmatched if _is_as_strict(each, earlier)), None)) is None:
            lost.append(earlier)
        else:
            unmatched.remove(earlier if earlier in unmatched else later)
    return (_lines(lost, unmatched), _lines(unmatched, lost)) if lost and unmatched else None


def _is_as_strict(later: WatchedCondition, earlier: WatchedCondition) -> bool:
    rarer, wider = (earlier, later) if earlier.only_takes else (later, earlier)
    return all(any(way >= other for other in wider.ways) for way in rarer.ways)


def _lines(conditions: Sequence[WatchedCondition], others: Sequence[WatchedCondition]) -> list[Line]:
    shared = {way for each in others for way in each.ways}
    return [
        Line((), f"if {' && '.join(tests)}" if tests else "always", each.span)
        for each in conditions
        for tests in sorted(map(sorted, each.ways - shared))
    ]
