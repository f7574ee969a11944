"""Changes to the boundaries of one environment, and to the configs that they bind."""

from collections.abc import Collection

from posture.assess.result import AssessedBoundary, AssessedEnvironment
from posture.checking.diff.change import Recorder, by_rank, paired, presence
from posture.evidence.config import ConfigReport
from posture.reading.source import Source, Span

_OUTCOMES = ("contradicted", "cannot-tell", "holds")


def compare_boundaries(
    before: AssessedEnvironment, after: AssessedEnvironment, explained: Collection[str], recorder: Recorder
) -> None:
    """`explained` are the controls whose change of verdict was reported with their answer."""
    listed_at = after.place.key_span("boundaries")
    for name, old, new in paired(before.boundaries, after.boundaries):
        if old and new:
            _compare_boundary(old, new, recorder)
            if old.config and new.config:
                _compare_verdicts(new, old.config, new.config, (before, after), explained, recorder)
        elif new:
            recorder.note(
                "neutral" if new.is_open else "stronger",
                name,
                "boundary",
                None,
                "present",
                new.place.key_span(),
            )
        else:
            recorder.note("weaker", name, "boundary", "present", None, listed_at)
    kept = before.boundaries.keys() & after.boundaries.keys()
    orders = (", ".join(name for name in each.boundaries if name in kept) for each in (before, after))
    recorder.note("neutral", "boundaries", "order", next(orders), next(orders), listed_at)


def _compare_boundary(old: AssessedBoundary, new: AssessedBoundary, recorder: Recorder) -> None:
    name, place, was, now = new.id, new.place, old.boundary, new.boundary
    opening = new.config.opening if new.config else None
    span, reason = (opening.span, opening.reason) if opening else (place.key_span("bypassed"), None)
    states = ("open" if each.is_open else "holding" for each in (old, new))
    direction = by_rank(not old.is_open, not new.is_open)
    if direction == "stronger" and old.config and not new.config:
        direction = "neutral"  # Nothing was mended: the config that showed it to be open is no longer read.
    recorder.note(direction, name, "boundary", next(states), next(states), span, reason)
    recorder.note("neutral", name, "boundary kind", was.kind, now.kind, place.value_span("kind"))

    components = (each.component and f"{each.component.purl} {each.component.version}" for each in (was, now))
    direction = by_rank(was.component is not None, now.component is not None)
    recorder.note(
        direction, name, "component", next(components), next(components), place.key_span("component")
    )

    direction = by_rank(old.config is not None, new.config is not None)
    recorder.note(direction, name, "config", _binding(old), _binding(new), place.key_span("config"))
    if old.config and new.config:
        span = Span(Source(new.config.paths[0]))
        recorder.note("neutral", name, "config digest", old.config.digest[:8], new.config.digest[:8], span)


def _binding(boundary: AssessedBoundary) -> str | None:
    return "unreadable" if boundary.config_problem else presence(boundary.config)


def _compare_verdicts(
    boundary: AssessedBoundary,
    before: ConfigReport,
    after: ConfigReport,
    sides: tuple[AssessedEnvironment, AssessedEnvironment],
    explained: Collection[str],
    recorder: Recorder,
) -> None:
    for control, old, new in paired(before.verdicts, after.verdicts):
        answer = sides[1].answers.get(control)
        if control in explained and answer and answer.config and answer.config.boundary == boundary.id:
            continue
        was, now = (verdict.outcome if verdict else "cannot-tell" for verdict in (old, new))
        span, reason = (new.span, new.reason) if new else (boundary.place.key_span("config"), None)
        direction = by_rank(_OUTCOMES.index(was), _OUTCOMES.index(now))
        within = recorder.hiding(any(side.withholds(control) for side in sides))
        within.note(direction, control, f"config of {boundary.id}", was, now, span, reason)
