"""Changes as people read them: each cause once, worst first, with what moved because of it."""

from collections.abc import Sequence
from typing import NamedTuple

from posture.deploy.compare.gain import Severity
from posture.diff.change import DIRECTIONS, Change

_COUNTS_OF_BARRIERS = ("depth", "depth_checked")
_OF_A_BARRIER = ("boundary assurance", "barriers before it")


class Cause(NamedTuple):
    change: Change
    effects: list[Change]


def causes_of(changes: Sequence[Change]) -> list[Cause]:
    environments: dict[object, list[Change]] = {}
    for change in changes:
        environments.setdefault((change.direction, change.surface, change.environment), []).append(change)
    causes = [cause for group in environments.values() for cause in _within(group)]
    return sorted(causes, key=lambda each: (DIRECTIONS.index(each.change.direction), each.change.rank))


def worth_listing(changes: Sequence[Change]) -> list[Change]:
    """Leave out what is no news beside another change, such as all that follows from an unread config."""
    named = {_boundary(each) for each in changes if each.is_about_a_grant}
    unread = {
        _boundary(each)[:2] for each in changes if each.aspect == "config" and each.direction == "weaker"
    }
    return [
        each
        for each in changes
        if not (each.aspect == "config digest" and _boundary(each) in named)
        and not (each.topic.verdict_of and each.direction == "neutral")
        and not (_boundary(each)[:2] in unread and _rests_on_a_config(each))
    ]


def _rests_on_a_config(change: Change) -> bool:
    if change.aspect == "assurance":
        return change.before in ("configured", "contradicted")
    return _is_about_barriers(change) and not (change.subject == "depth" and change.direction == "weaker")


def _within(changes: Sequence[Change]) -> list[Cause]:
    """They have one direction and one environment."""
    grants = sorted(
        (Cause(each, []) for each in changes if each.is_about_a_grant), key=lambda each: each.change.rank
    )
    by_control: dict[str, Cause] = {}
    for verdict in filter(_is_a_verdict, changes):
        if cause := _cause_of(verdict, grants):
            by_control.setdefault(verdict.subject, cause)
    restated = {change.subject for change in changes if change.aspect == "status"}
    opened = (_cause_of(each, grants) for each in changes if _is_about_barriers(each) and each.reason)
    opening = next(filter(None, opened), None)
    # A setting that posture cannot judge leaves the barriers standing, but unchecked.
    doubt = next((each for each in (*by_control.values(), *grants) if not each.change.certain), None)

    others = []
    for change in (each for each in changes if not each.is_about_a_grant):
        if _is_a_verdict(change):
            cause = _cause_of(change, grants)
        elif _is_about_barriers(change) or change.aspect == "asset in reach":
            is_unchecked = change.before == "configured" or change.subject == "depth_checked"
            cause = opening or (doubt if is_unchecked else None)
        else:
            cause = by_control.get(change.subject) if change.aspect in ("status", "by") else None
        if cause is None:
            others.append(Cause(change, []))
        # Once `sync` has brought an answer into line, its status says it all.
        elif change.aspect == "status" or change.subject not in restated:
            cause.effects.append(change)
    return [*grants, *others]


def _is_a_verdict(change: Change) -> bool:
    has_a_config = change.aspect == "assurance" and change.reason is not None
    return change.topic.verdict_of is not None or (
        has_a_config and "configured" in (change.before, change.after)
    )


def _is_about_barriers(change: Change) -> bool:
    if change.aspect == "boundary":
        return None not in (change.before, change.after)
    return change.aspect in _OF_A_BARRIER or (
        change.aspect == "setting" and change.subject in _COUNTS_OF_BARRIERS
    )


def _cause_of(effect: Change, grants: Sequence[Cause]) -> Cause | None:
    """One line can give several grants, so one that bears on the control comes first."""
    on_its_line = [each for each in grants if _line(each.change) == _line(effect)]
    about_it = [each for each in grants if effect.subject in each.change.topic.controls]
    on_both = [each for each in on_its_line if effect.subject in each.change.topic.controls]
    openings = [each for each in grants if each.change.gain and each.change.gain.severity is Severity.HOST]
    return next(iter([*on_both, *on_its_line, *about_it, *openings]), None)


def _boundary(change: Change) -> tuple[str | None, str | None, str]:
    return change.surface, change.environment, change.subject


def _line(change: Change) -> tuple[str, int] | None:
    return (change.span.path, change.span.line) if change.span else None
