"""Reasons to trust a thing less than its label. Summaries, tables and pictures all take them from here."""

from collections.abc import Collection

from posture.view.model import (
    PublicAdvisory,
    PublicAnswer,
    PublicBoundary,
    PublicDetection,
    PublicEnvironment,
    PublicStatus,
)

KNOWN_GAPS: tuple[PublicStatus, ...] = ("contradicted", "absent", "partial", "planned")
NOT_KNOWN: tuple[PublicStatus, ...] = ("unknown", "unanswered", "withheld")
_NO_GAP: tuple[PublicStatus, ...] = ("enforced", "not-applicable")
_EARLY_EXECUTION = "intake.no-early-execution"
_LEAST_DOUBT_FIRST = (None, "not tested lately", "it missed its last drill", "not shown to work")


def is_disputed(answer: PublicAnswer) -> bool:
    """A config that contradicts a control agrees with an answer that admits the gap."""
    return bool(answer.disputed_by) or (bool(answer.contradictions) and answer.status not in KNOWN_GAPS)


def early_execution_doubt(environment: PublicEnvironment) -> PublicStatus | None:
    """The status of the control that keeps code from running too soon, unless that can be relied on."""
    answer = environment.controls.get(_EARLY_EXECUTION)
    if answer is None or (answer.status in _NO_GAP and not is_disputed(answer)):
        return None
    return answer.status


def is_mitigated(advisory: PublicAdvisory) -> bool:
    """By the operator's account. An acceptance on any other basis leaves the flaw as usable as it was."""
    accepted = advisory.acceptance
    return accepted is not None and (accepted.state, accepted.basis) == ("valid", "compensated")


def unmitigated(boundary: PublicBoundary) -> list[PublicAdvisory]:
    return [each for each in boundary.advisories or () if not is_mitigated(each)]


def boundary_doubts(boundary: PublicBoundary) -> list[str]:
    """Each follows "it is"."""
    outcomes = {each.outcome for each in unmitigated(boundary)}
    doubts = []
    if outcomes:
        doubts.append(f"{'affected' if 'affected' in outcomes else 'possibly affected'} by an advisory")
    return [*doubts, *config_doubts(boundary)]


def config_doubts(boundary: PublicBoundary) -> list[str]:
    doubts = []
    if boundary.config and not boundary.config.readable and not boundary.open:
        state = "has not been read" if boundary.config.repo else "could not be read"
        doubts.append(f"in doubt, as its configuration {state}")
    if boundary.may_be_open:
        doubts.append("in doubt, as its configuration does not settle the code's access to the host")
    if boundary.config and boundary.config.at_head in ("changed", "gone") and not boundary.open:
        doubts.append(f"described from a configuration that has since {boundary.config.at_head}")
    return doubts


def boundary_notes(boundary: PublicBoundary) -> list[str]:
    """Less alarming than a doubt, but shown wherever one would be. Each follows "it is"."""
    is_noted = boundary.advisories and not unmitigated(boundary)
    return ["named in an advisory that its operator says is mitigated"] if is_noted else []


def is_independence_unchecked(environment: PublicEnvironment) -> bool:
    """Two checked barriers may be apart only thanks to an unchecked one between them."""
    checked = {
        each.barrier for each in environment.boundaries if each.barrier and each.assurance == "configured"
    }
    return len(checked) > (environment.depth_checked or 0)


def watchers_of(boundary: PublicBoundary, environment: PublicEnvironment) -> list[PublicDetection]:
    return [environment.detections[name] for name in boundary.failure.noticed_by]


def missed_last_drill(detection: PublicDetection) -> bool:
    return not any(drill.caught for drill in detection.drills if drill.date == detection.last_drill)


def detection_doubt(detection: PublicDetection) -> str | None:
    if detection.sensor != "outside" or not detection.caught:
        return "not shown to work"
    if missed_last_drill(detection):
        return "it missed its last drill"
    return "not tested lately" if detection.last_drill_stale else None


def watch_doubt(*watched: Collection[PublicDetection]) -> str | None:
    """Given the watchers of some boundaries: each is as good as its best, and the worst boundary decides."""
    rank = _LEAST_DOUBT_FIRST.index
    return max((min(map(detection_doubt, watchers), key=rank) for watchers in watched), key=rank)
