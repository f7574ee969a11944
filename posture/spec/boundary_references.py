"""Boundary and detection ids, which can only be checked once an environment is merged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from posture.findings import Finding
from posture.reading import limits
from posture.reading.suggest import shown
from posture.spec.damage import Damage
from posture.spec.merging import MergedEnvironment
from posture.spec.references import problem_at, unknown_reference
from posture.spec.vocabulary import ELSEWHERE

_Problems = Iterator[tuple[Finding, Damage]]
_DEFINE = "add it under `boundaries`"


def check_boundary_references(environment: MergedEnvironment) -> tuple[MergedEnvironment, list[Finding]]:
    """The findings, and the environment with what they touch marked as damaged."""
    checks = []
    if "shape" not in environment.damage.parts:
        checks += [_credits(environment), _dependencies(environment), _watches(environment)]
    if "detections" not in environment.damage.parts:
        checks.append(_claims(environment))
    findings, damage = [], environment.damage
    for check in checks:
        for finding, touched in islice(check, limits.PROBLEMS_PER_FILE):
            findings.append(replace(finding, environment=environment.id))
            damage = damage.joined(touched)
    return environment._replace(damage=damage) if findings else environment, findings


def _credits(environment: MergedEnvironment) -> _Problems:
    known = [*environment.boundaries, ELSEWHERE]
    for control, entry in environment.entries.items():
        by = entry.answer.by
        if by is None or by in known or environment.damage.covers(control):
            continue
        if entry.inherited_from:
            finding = problem_at(
                environment.place.child("controls", control),
                "unknown-reference",
                f"the inherited answer to {control} is `by` {shown(by)}, which is not a boundary here",
                "answer the control again in this environment",
                environment.place.value_span("inherits"),
            )
        else:
            finding = unknown_reference(
                "boundary", by, known, entry.place, entry.place.value_span("by"), _DEFINE
            )
        yield finding, Damage(entries=frozenset({control}))


def _dependencies(environment: MergedEnvironment) -> _Problems:
    if environment.written.boundaries is None:
        return
    in_cycles: set[str] = set()
    for name, boundary in environment.boundaries.items():
        if boundary.rests_on is None or name in in_cycles:
            continue
        place = environment.boundaries_place.child(name)
        span = place.value_span("rests_on")
        if boundary.rests_on not in environment.boundaries:
            others = [other for other in environment.boundaries if other != name]
            yield unknown_reference("boundary", boundary.rests_on, others, place, span, _DEFINE), Damage()
        elif cycle := _cycle_from(name, environment):
            in_cycles.update(cycle)
            message = f"`rests_on` goes round in a cycle: {' -> '.join([*cycle, name])}"
            fix = "remove one `rests_on`; boundaries that fail together need it only once"
            yield problem_at(place, "unknown-reference", message, fix, span), Damage()


def _cycle_from(start: str, environment: MergedEnvironment) -> list[str]:
    chain = [start]
    while (following := environment.boundaries[chain[-1]].rests_on) in environment.boundaries:
        if following is None or following in chain:
            return chain if following == start else []
        chain.append(following)
    return []


def _watches(environment: MergedEnvironment) -> _Problems:
    for name, detection in environment.written.detections.items():
        place = environment.place.child("detections", name, "watches")
        for index, watched in enumerate(detection.watches):
            if watched not in environment.boundaries:
                span = place.value_span(index)
                finding = unknown_reference("boundary", watched, environment.boundaries, place, span, _DEFINE)
                yield finding, Damage(frozenset({"claims"}))


def _claims(environment: MergedEnvironment) -> _Problems:
    for name, claim in environment.written.claims.items():
        place = environment.place.child("claims", name, "detected_by")
        for index, detection in enumerate(claim.detected_by):
            if detection not in environment.detections:
                span, fix = place.value_span(index), "add it under `detections`"
                finding = unknown_reference("detection", detection, environment.detections, place, span, fix)
                yield finding, Damage(frozenset({"claims"}))
