"""Changes to the detections and claims of one environment."""

import datetime

from posture.assess.result import AssessedClaim, AssessedDetection, AssessedEnvironment
from posture.checking.diff.change import Direction, Recorder, paired


def compare_detections(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    for name, old, new in paired(before.detections, after.detections):
        span = new.place.key_span() if new else after.place.key_span("detections")
        direction: Direction = "stronger" if new and new.is_current else "weaker" if old else "neutral"
        recorder.about(name, old, new, span).note("detection", _state, direction)
        if old and new:
            written = recorder.about(name, old.detection, new.detection, span)
            written.rank("detection sensor", lambda each: each.sensor, lambda each: each.sensor == "outside")
            written.coverage("detection watches", lambda each: each.watches)
            written.note("detection since", lambda each: each.since)
            written.rank(
                "detection until",
                lambda each: each.until,
                lambda each: (each.until or datetime.date.max).toordinal(),
            )
            direction = "weaker" if new.staged < old.staged or new.caught < old.caught else "neutral"
            drills = recorder.about(name, old, new, span)
            drills.note("drills caught", lambda each: f"{each.caught} of {each.staged}", direction)


def compare_claims(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    for name, old, new in paired(before.claims, after.claims):
        recorder.about(name, old, new, new.place.key_span() if new else None).note("claim", _record)


def _state(detection: AssessedDetection | None) -> str | None:
    return None if detection is None else "current" if detection.is_current else "not current"


def _record(claimed: AssessedClaim | None) -> str | None:
    if claimed is None:
        return None
    return f"{claimed.claim.since} to {claimed.claim.until}, incidents: {claimed.claim.incidents}"
