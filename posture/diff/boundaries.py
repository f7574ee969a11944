"""Changes to the boundaries of one environment, and to the advisories against them."""

import re
from collections.abc import Collection
from typing import get_args

from posture.assess.result import AssessedBoundary, AssessedEnvironment
from posture.diff.change import PRESENT, UNREADABLE, Direction, Recorder, Topic, paired
from posture.diff.configs import ConfigComparer, compare_verdicts
from posture.spec.vocabulary import Assurance


def compare_boundaries(
    before: AssessedEnvironment,
    after: AssessedEnvironment,
    explained: Collection[str],
    configs: ConfigComparer,
    recorder: Recorder,
) -> None:
    """`explained` are the controls whose change of verdict was reported with their answer."""
    listed_at = after.place.key_span("boundaries")
    for name, old, new in paired(before.boundaries, after.boundaries):
        added: Direction = "neutral" if new and new.is_open else "stronger"
        span = new.place.key_span() if new else listed_at
        recorder.about(name, old, new, span).presence("boundary", added=added, removed="weaker")
        if old and new:
            _compare_boundary(old, new, recorder)
            _compare_component(old, new, recorder, configs.publishes_advisories)
            configs.compare(old, new, (before, after), recorder)
            compare_verdicts(old, new, (before, after), explained, recorder)

    kept = before.boundaries.keys() & after.boundaries.keys()
    order = recorder.about("boundaries", before, after, listed_at)
    order.note("order", lambda each: ", ".join(name for name in each.boundaries if name in kept))


def _compare_boundary(old: AssessedBoundary, new: AssessedBoundary, recorder: Recorder) -> None:
    place = new.place
    # Nothing is mended when the config that showed a boundary to be open is no longer read.
    boundary = recorder.doubting_gains(bool(old.config and not new.config)).about(new.id, old, new)
    opening = new.opening or new.contradiction
    state = boundary.at(opening.span, opening.reason) if opening else boundary.at(place.key_span("bypassed"))
    state.rank("boundary", lambda each: "open" if each.is_open else "holding", lambda each: not each.is_open)
    boundary.at(place.value_span("kind")).note("boundary kind", lambda each: each.boundary.kind)
    problem = new.config_problem
    reason = f"{problem.message}; {problem.help}" if problem else None
    config = boundary.at((problem and problem.span) or place.key_span("config"), reason)
    config.rank("config", _binding, lambda each: each.config is not None)
    if old.is_open == new.is_open:
        boundary.at(place.key_span()).rank(
            "boundary assurance",
            lambda each: each.assurance,
            lambda each: get_args(Assurance).index(each.assurance),
        )


def _binding(each: AssessedBoundary) -> str | None:
    return UNREADABLE if each.config_problem else PRESENT if each.config else None


def _compare_component(
    old: AssessedBoundary, new: AssessedBoundary, recorder: Recorder, is_published: bool
) -> None:
    was, now, span = old.boundary.component, new.boundary.component, new.place.key_span("component")
    component = recorder.about(new.id, was, now, span)
    if not (was and now):
        component.rank("component", lambda each: each and f"{each.purl} {each.version}", bool)
        return
    is_another = was.purl.partition("@")[0].lower() != now.purl.partition("@")[0].lower()
    component.hides("component", lambda each: each and f"{each.purl} {each.version}", is_another)

    hits = {name for each in new.advisories for name in (each.match.id, *each.match.aliases)}
    if _numbers(now.version) <= _numbers(was.version):
        for match in (each.match for each in old.advisories if each.match.id not in hits):
            gone = (
                recorder.hiding(not is_published)
                .on(Topic(is_advisory=True))
                .about(match.id, PRESENT, None, span, "the component was not upgraded")
            )
            gone.hides("advisory", lambda each: each)


def _numbers(version: str) -> list[int]:
    """Enough to tell an upgrade from a respelling or a downgrade."""
    return [int(number) for number in re.findall("[0-9]{1,18}", version)]
