"""One environment, merged from what it inherits, its surface and its own entries."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from posture.records import record
from posture.spec.checklist import Checklist, EnvironmentClass, wildcard_of
from posture.spec.damage import UNRESOLVED, Damage, damage_in
from posture.spec.model import Acceptance, Answer, Boundary, Detection, Environment, NoBoundaries
from posture.spec.project import Place, Placed, Project, Spec
from posture.spec.vocabulary import Execution


@record
class MergedAnswer:
    answer: Answer
    section: Place
    key: str
    withheld: bool
    inherited_from: str | None
    """The `surface/environment` at the top of the chain that it came down."""

    @property
    def place(self) -> Place:
        return self.section.child(self.key)


class MergedEnvironment(NamedTuple):
    id: str
    place: Place
    written: Environment
    name: str
    summary: str | None
    execution: Execution
    environment_class: EnvironmentClass
    boundaries: Mapping[str, Boundary]
    no_boundaries: NoBoundaries | None
    boundaries_place: Place
    rebound: Mapping[str, Place]
    """By boundary, the `rebind` entry that last changed its config."""
    same_sandbox: frozenset[str]
    """This environment, and each above it from which its boundaries came unchanged."""
    reaches: tuple[Placed[str], ...]
    evidence: tuple[Placed[str], ...]
    answers: Mapping[str, MergedAnswer]
    """With `layer.*` filled in."""
    entries: Mapping[str, MergedAnswer]
    """As written, for an environment that inherits them."""
    accepted: Mapping[str, Placed[Acceptance]]
    detections: Mapping[str, Placed[Detection]]
    damage: Damage
    ancestors: frozenset[Spec] | None
    """The specs that it takes anything from; None if its `inherits` leads nowhere."""

    @property
    def full_id(self) -> str:
        return f"{self.place.spec.id}/{self.id}"


def merge(spec: Spec, name: str, parent: MergedEnvironment | None, project: Project) -> MergedEnvironment:
    written, checklist = spec.surface.environments[name], project.checklist
    place = Place(spec, ("environments", name))
    damage = damage_in(spec, name)
    ancestors: frozenset[Spec] | None = frozenset()
    if parent:
        damage = damage.joined(parent.damage)
        ancestors = None if parent.ancestors is None else parent.ancestors | {parent.place.spec}
    elif written.inherits:
        damage, ancestors = damage.joined(UNRESOLVED), None

    layout = parent if written.boundaries is None else None
    own = written.boundaries or "unknown"
    boundaries = _rebound(layout.boundaries, written) if layout else own if isinstance(own, dict) else {}
    # What was shown about the parent's sandbox says nothing about a different one.
    sandbox = None if written.rebind else layout
    execution = written.execution or (parent.execution if parent else "runs")
    environment_class = class_of(execution, boundaries)
    entries = _entries(place, written, parent, checklist, environment_class)
    return MergedEnvironment(
        id=name,
        place=place,
        written=written,
        name=written.name or (parent.name if parent else name),
        summary=written.summary or (parent.summary if parent else None),
        execution=execution,
        environment_class=environment_class,
        boundaries=boundaries,
        no_boundaries=layout.no_boundaries if layout else None if isinstance(own, dict) else own,
        boundaries_place=layout.boundaries_place if layout else place.child("boundaries"),
        rebound={
            **(layout.rebound if layout else {}),
            **{key: place.child("rebind", key) for key in written.rebind},
        },
        same_sandbox=frozenset({f"{spec.id}/{name}", *(sandbox.same_sandbox if sandbox else ())}),
        reaches=_united(parent.reaches if parent else (), written.reaches, place.child("reaches")),
        evidence=_united(sandbox.evidence if sandbox else (), written.evidence, place.child("evidence")),
        answers=_answers(entries, written, checklist, environment_class),
        entries=entries,
        accepted={
            **project.acceptances_of(spec),
            **{key: Placed(value, place.child("accepted", key)) for key, value in written.accepted.items()},
        },
        detections={
            **_inherited_detections(parent, boundaries),
            **{
                key: Placed(value, place.child("detections", key))
                for key, value in written.detections.items()
            },
        },
        damage=damage,
        ancestors=ancestors,
    )


def class_of(execution: Execution, boundaries: Mapping[str, Boundary]) -> EnvironmentClass:
    kinds = [boundary.kind for boundary in boundaries.values() if boundary.bypassed is None]
    if execution == "parsed":
        return "parse"
    if kinds and kinds[-1] == "browser":
        return "browser"
    return "runtime" if kinds and all(kind in ("wasm", "language-isolate") for kind in kinds) else "host"


def _rebound(inherited: Mapping[str, Boundary], written: Environment) -> Mapping[str, Boundary]:
    boundaries = dict(inherited)
    for name, change in written.rebind.items():
        if (boundary := boundaries.get(name)) and boundary.config:
            boundaries[name] = boundary.replaced(config=boundary.config.replaced(**change.written))
    return boundaries


def _united(
    inherited: tuple[Placed[str], ...], own: tuple[str, ...], place: Place
) -> tuple[Placed[str], ...]:
    entries = (*inherited, *(Placed(name, place.child(index)) for index, name in enumerate(own)))
    return tuple({(entry.place.spec, entry.value): entry for entry in entries}.values())


def _entries(
    place: Place,
    written: Environment,
    parent: MergedEnvironment | None,
    checklist: Checklist,
    environment_class: EnvironmentClass,
) -> dict[str, MergedAnswer]:
    entries: dict[str, MergedAnswer] = {}
    if parent:
        for key, entry in parent.entries.items():
            entries[key] = replace(entry, inherited_from=entry.inherited_from or parent.full_id)
    spec, applicable, wildcards = place.spec, checklist.by_class[environment_class], checklist.wildcards
    shared = {
        key: answer
        for key, answer in spec.surface.controls.items()
        if key in applicable or key in wildcards or key in entries or key in written.controls
    }
    for holder, answers in ((Place(spec), shared), (place, written.controls)):
        section = holder.child("controls")
        for key, answer in answers.items():
            withheld = answer.withheld
            if withheld is None:
                earlier = entries.get(key) or (parent.answers.get(key) if parent else None)
                withheld = earlier is not None and earlier.withheld
            entries[key] = MergedAnswer(answer, section, key, withheld, None)
    return entries


def _answers(
    entries: Mapping[str, MergedAnswer],
    written: Environment,
    checklist: Checklist,
    environment_class: EnvironmentClass,
) -> dict[str, MergedAnswer]:
    applicable = checklist.by_class[environment_class]
    answers = {}
    for control in checklist.known:
        if control in entries:
            answers[control] = entries[control]
        elif control in applicable:
            wildcard = entries.get(wildcard_of(control))
            if wildcard and wildcard.answer.status == "unknown" and _reaches(wildcard, written):
                answers[control] = wildcard
    return answers


def _reaches(wildcard: MergedAnswer, environment: Environment) -> bool:
    """A surface's `layer.*` skips a place that others run, unless it is what keeps that layer private."""
    return not environment.run_by or wildcard.place.environment is not None or wildcard.withheld


def _inherited_detections(
    parent: MergedEnvironment | None, boundaries: Mapping[str, Boundary]
) -> dict[str, Placed[Detection]]:
    """A detection comes along only for the boundaries that are still there."""
    detections = {}
    for key, (detection, place) in parent.detections.items() if parent else ():
        if watches := tuple(name for name in detection.watches if name in boundaries):
            detections[key] = Placed(detection.replaced(watches=watches), place)
    return detections
