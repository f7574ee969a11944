"""Detections and claims."""

from posture.assess.result import AssessedClaim, AssessedDetection
from posture.publish import view
from posture.publish.selection.evidence import Citations
from posture.spec.project import Project


def public_detection(assessed: AssessedDetection, project: Project, citations: Citations) -> view.Detection:
    written = assessed.detection
    return view.Detection(
        signal=written.signal,
        watches=tuple(written.watches),
        sensor=written.sensor,
        since=written.since,
        until=written.until,
        current=assessed.is_current,
        drills=tuple(view.Drill(drill.date, drill.staged, drill.caught) for drill in written.drills),
        staged=assessed.staged,
        caught=assessed.caught,
        last_drill=assessed.last_drill,
        last_drill_stale=project.is_stale(assessed.last_drill),
        evidence=citations.cite(assessed.evidence),
    )


def public_claim(assessed: AssessedClaim) -> view.Claim:
    written = assessed.claim
    return view.Claim(
        statement=written.statement,
        since=written.since,
        until=written.until,
        incidents=written.incidents,
        falsified_by=written.falsified_by,
        counted=assessed.counted,
        not_counted=dict(assessed.not_counted),
        watched_periods=tuple(view.Period(*period) for period in assessed.watched_periods),
        current_threat_periods=tuple(view.Period(*period) for period in assessed.current_threat_periods),
        threat_since=assessed.threat_since,
        claimed_years=assessed.claimed_years,
        watched_years=assessed.watched_years,
        current_threat_years=assessed.current_threat_years,
        staged=assessed.staged,
        caught=assessed.caught,
        catch_rate=assessed.catch_rate,
        max_rate_per_year=assessed.max_rate_per_year,
    )
