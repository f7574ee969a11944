"""Changes within one environment: its class, depth, assets, records, detections and claims."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from posture.assess.result import (
    AssessedClaim,
    AssessedDetection,
    AssessedEnvironment,
    AssessedEvidence,
    AssessedSurface,
    NamedAsset,
    key_in,
)
from posture.assess.withholding import gives_away
from posture.diff.answers import compare_answers
from posture.diff.boundaries import compare_boundaries
from posture.diff.change import PRESENT, Direction, Recorder, by_rank, paired
from posture.diff.configs import ConfigComparer
from posture.spec.checklist import Checklist

_ONLY_THE_SPEC = "it was taken off the list, and nothing shows that it is any safer"


def compare_environments(
    before: AssessedEnvironment,
    after: AssessedEnvironment,
    checklist: Checklist,
    configs: ConfigComparer,
    recorder: Recorder,
) -> None:
    records = _probe_records(before), _probe_records(after)
    for name, old, new in paired(*records):
        recorder.about(name, old, new, after.place.key_span("evidence")).presence(
            "probe record", added="neutral", removed="weaker"
        )
    was_unread = any(before.merged.damage) or any(each.config_problem for each in before.boundaries.values())
    recorder = recorder.doubting_gains(was_unread or bool(records[0].keys() - records[1].keys()))
    recorder = replace(recorder, withheld_reasons=frozenset(_withheld_reasons(before, after)))

    compare_run_by(before, after, recorder)
    _compare_class(before, after, checklist, recorder)
    _compare_depth(before, after, recorder)
    _compare_assets(before, after, recorder)
    explained = compare_answers(before, after, recorder)
    compare_boundaries(before, after, explained, configs, recorder)
    compare_detections(before, after, recorder)
    compare_claims(before, after, recorder)


def note_new_environment(surface: AssessedSurface, new: AssessedEnvironment, recorder: Recorder) -> None:
    """`surface` is as it was before."""
    compare_run_by(None, new, recorder)
    reached = {name for environment in surface.environments.values() for name in _in_reach(environment)}
    for name, asset in _in_reach(new).items():
        if name not in reached:
            _note_reach(name, None, asset, recorder)


def compare_run_by(
    before: AssessedEnvironment | None, after: AssessedEnvironment, recorder: Recorder
) -> None:
    reason = "the checklist is not applied to a place that someone else runs" if after.run_by else None
    span = after.place.value_span("run_by") if after.run_by else after.place.key_span()
    recorder.about("run_by", before, after, span, reason).note(
        "setting",
        lambda each: "someone else" if each and each.run_by else None,
        "weaker" if after.run_by else "neutral",
    )


def _withheld_reasons(before: AssessedEnvironment, after: AssessedEnvironment) -> Iterator[str]:
    """One line of a config can be the reason for several verdicts, a withheld one among them."""
    if before.withholds_openings or after.withholds_openings:
        yield from (opening.reason for opening in after.openings)
    for boundary in after.boundaries.values():
        for control, verdict in boundary.config.verdicts.items() if boundary.config else ():
            if any(gives_away(side, control, verdict) for side in (before, after)):
                yield verdict.reason


def _compare_class(
    before: AssessedEnvironment, after: AssessedEnvironment, checklist: Checklist, recorder: Recorder
) -> None:
    asks_less = (
        checklist.by_class[before.environment_class].keys()
        - checklist.by_class[after.environment_class].keys()
    )
    kind = recorder.about("class", before, after, after.place.key_span())
    kind.note("setting", lambda each: each.environment_class, "weaker" if asks_less else "neutral")
    execution = recorder.about("execution", before, after, after.place.value_span("execution"))
    execution.note("setting", lambda each: each.merged.execution)


def _compare_depth(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    direction = by_rank(before.depth or 0, after.depth or 0)
    openings = after.openings
    span = openings[0].span if openings and direction == "weaker" else after.place.key_span("boundaries")
    depth = recorder.about("depth", before.depth, after.depth, span)
    depth.note("setting", lambda each: "unknown" if each is None else each, direction)
    if direction == "neutral":  # Otherwise the change of depth says it already.
        checked = recorder.about("depth_checked", before, after, span)
        checked.rank("setting", lambda each: each.depth_checked, lambda each: each.depth_checked or 0)


def _compare_assets(before: AssessedEnvironment, after: AssessedEnvironment, recorder: Recorder) -> None:
    surface = after.place.spec.id
    unlisted = {key_in(surface, each) for each in before.reaches} - {
        key_in(surface, each) for each in after.reaches
    }
    was_known, now_known = ({*_in_reach(side), *_barriers_before(side)} for side in (before, after))
    for name, old, new in paired(_in_reach(before), _in_reach(after)):
        if new is None and (name in unlisted or name not in now_known):
            dropped = recorder.about(name, PRESENT, None, after.place.key_span("reaches"), _ONLY_THE_SPEC)
            dropped.hides("asset in reach", lambda each: each)
        else:
            _note_reach(name, old, new, recorder)
    for name in was_known - now_known - _in_reach(before).keys():
        dropped = recorder.about(name, PRESENT, None, after.place.key_span("boundaries"), _ONLY_THE_SPEC)
        dropped.hides("protected asset", lambda each: each)
    if before.depth == after.depth:  # Otherwise the change of depth says it already.
        for name, was, now in paired(_barriers_before(before), _barriers_before(after)):
            if was and now:
                asset = recorder.about(name, was, now, after.place.key_span("boundaries"))
                asset.rank("barriers before it", lambda count: count, lambda count: count)


def _note_reach(name: str, old: NamedAsset | None, new: NamedAsset | None, recorder: Recorder) -> None:
    asset = recorder.about(name, old, new, new.place.value_span() if new else None)
    asset.presence("asset in reach", added="weaker", removed="stronger")


def _in_reach(environment: AssessedEnvironment) -> dict[str, NamedAsset]:
    return {
        key_in(environment.place.spec.id, asset): asset
        for asset in (*environment.unguarded, *environment.reaches)
    }


def _barriers_before(environment: AssessedEnvironment) -> dict[str, int]:
    counts: dict[str, int] = {}
    passed = 0
    for boundary in environment.boundaries.values():
        passed = max(passed, boundary.barrier or 0)
        for asset in boundary.protects:
            counts.setdefault(key_in(environment.place.spec.id, asset), passed)
    return counts


def _probe_records(environment: AssessedEnvironment) -> dict[str, AssessedEvidence]:
    """Those held against every answer, and any other that refutes a public one."""
    cited = [
        *environment.evidence,
        *(item for each in environment.boundaries.values() for item in each.evidence),
    ]
    for answer in environment.answers.values():
        cited += [each.record for each in answer.contradictions if each.record and not answer.withheld]
    return {key_in(environment.place.spec.id, item): item for item in cited if item.item.kind == "probe"}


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
        is_erased = old and (new.claim.incidents if new else 0) < old.claim.incidents
        recorder.about(name, old, new, new.place.key_span() if new else None).hides(
            "claim", _record, is_erased
        )


def _state(detection: AssessedDetection | None) -> str | None:
    return None if detection is None else "current" if detection.is_current else "not current"


def _record(claimed: AssessedClaim | None) -> str | None:
    if claimed is None:
        return None
    return f"{claimed.claim.since} to {claimed.claim.until}, incidents: {claimed.claim.incidents}"
