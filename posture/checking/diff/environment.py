"""Changes within one environment: its class, depth, assets in reach, detections and claims."""

from posture.assess.result import AssessedDetection, AssessedEnvironment, AssessedSurface, NamedAsset
from posture.checking.diff.answers import compare_answers
from posture.checking.diff.boundaries import compare_boundaries
from posture.checking.diff.change import Recorder, by_rank, paired, presence
from posture.checklist.model import Checklist


def compare_environments(
    before: AssessedEnvironment, after: AssessedEnvironment, checklist: Checklist, recorder: Recorder
) -> None:
    place = after.place
    was, now = before.environment_class, after.environment_class
    asks_less = checklist.by_class[was].keys() - checklist.by_class[now].keys()
    recorder.note("weaker" if asks_less else "neutral", "class", "setting", was, now, place.key_span())
    span = place.value_span("execution")
    recorder.note("neutral", "execution", "setting", before.merged.execution, after.merged.execution, span)

    openings = (each.config.opening for each in after.boundaries.values() if each.config)
    direction = by_rank(before.depth or 0, after.depth or 0)
    opening = next((each for each in openings if each), None) if direction == "weaker" else None
    span = opening.span if opening else place.key_span("boundaries")
    depths = ("unknown" if each.depth is None else each.depth for each in (before, after))
    recorder.note(direction, "depth", "setting", next(depths), next(depths), span)

    for name, old, new in paired(_in_reach(before), _in_reach(after)):
        direction = "weaker" if new else "stronger"
        recorder.note(
            direction, name, "asset in reach", presence(old), presence(new), new and new.place.value_span()
        )

    explained = compare_answers(before, after, recorder)
    compare_boundaries(before, after, explained, recorder)
    _compare_detections(before, after, recorder)
    _compare_claims(before, after, recorder)


def note_new_environment(surface: AssessedSurface, new: AssessedEnvironment, recorder: Recorder) -> None:
    """`surface` is as it was before."""
    recorder.note("neutral", new.id, "environment", None, "present", new.place.key_span())
    reached = {name for environment in surface.environments.values() for name in _in_reach(environment)}
    for name, asset in _in_reach(new).items():
        if name not in reached:
            recorder.note("weaker", name, "asset in reach", None, "present", asset.place.value_span())


def _in_reach(environment: AssessedEnvironment) -> dict[str, NamedAsset]:
    own = environment.place.spec.id
    assets = (*environment.unguarded, *environment.reaches)
    return {asset.id if asset.surface == own else f"{asset.surface}/{asset.id}": asset for asset in assets}


def _compare_detections(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    for name, old, new in paired(before.detections, after.detections):
        span = new.place.key_span() if new else after.place.key_span("detections")
        direction = by_rank(_standing(old), _standing(new)) if new else "weaker"
        recorder.note(direction, name, "detection", _state(old), _state(new), span)
        if not (old and new):
            continue
        was, now = old.detection, new.detection
        direction = "weaker" if now.sensor == "inside" else "stronger"
        recorder.note(direction, name, "detection sensor", was.sensor, now.sensor, span)
        direction = "weaker" if set(was.watches) - set(now.watches) else "stronger"
        watched = (", ".join(sorted(set(each.watches))) for each in (was, now))
        recorder.note(direction, name, "detection watches", next(watched), next(watched), span)
        direction = "weaker" if new.staged < old.staged or new.caught < old.caught else "neutral"
        results = (f"{each.caught} of {each.staged}" for each in (old, new))
        recorder.note(direction, name, "drills caught", next(results), next(results), span)


def _standing(detection: AssessedDetection | None) -> bool:
    return detection is not None and detection.is_current


def _state(detection: AssessedDetection | None) -> str | None:
    return None if detection is None else "current" if detection.is_current else "not current"


def _compare_claims(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    for name, old, new in paired(before.claims, after.claims):
        was, now = (
            each and f"{each.claim.since} to {each.claim.until}, incidents: {each.claim.incidents}"
            for each in (old, new)
        )
        recorder.note("neutral", name, "claim", was, now, new and new.place.key_span())
