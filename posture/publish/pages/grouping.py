"""Arranges a surface's answers so that its page says nothing twice."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from posture.publish.wording.doubts import is_disputed
from posture.view.model import (
    STATUSES,
    PublicAcceptance,
    PublicAnswer,
    PublicBoundary,
    PublicChecklist,
    PublicEnvironment,
    PublicStatus,
    PublicSurface,
    PublicView,
    count_statuses,
)


class Area(NamedTuple):
    counts: Mapping[PublicStatus, int]
    is_disputed: bool


class Parent(NamedTuple):
    surface_id: str
    id: str
    environment: PublicEnvironment


@dataclass
class Arrangement:
    """One environment's controls. Each is known, unknown, inherited or left out."""

    parent: Parent | None
    has_own_layers: bool
    known: dict[str, dict[PublicAnswer, list[str]]] = field(default_factory=dict)
    """By area. Controls with the same answer share it."""
    unknown: dict[PublicAnswer, list[str]] = field(default_factory=dict)
    """By the reason given."""
    unknown_as_in: dict[str, list[str]] = field(default_factory=dict)
    """By the earlier environment that gives the same reason for the same controls."""
    inherited: dict[PublicStatus, list[str]] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    said_in: dict[PublicAnswer, str] = field(default_factory=dict)
    """For an answer of the whole surface, the earlier environment that shows it."""
    first_asked: set[str] = field(default_factory=set)
    """The controls whose question no earlier environment shows."""
    shared_acceptances: dict[PublicAcceptance, list[str]] = field(default_factory=dict)
    area_anchors: dict[str, str] = field(default_factory=dict)
    """An area that is not in `known` has its anchor at one of its controls."""

    def unknown_counts(self, environment: PublicEnvironment) -> Mapping[PublicStatus, int]:
        groups = (*self.unknown.values(), *self.unknown_as_in.values())
        return count_statuses(environment.controls[name] for names in groups for name in names)

    def listed_apart(
        self, area: str, environment: PublicEnvironment, checklist: PublicChecklist
    ) -> list[str]:
        """The area's controls that are unknown or inherited."""
        shown = {name for names in self.known[area].values() for name in names}
        return [
            name
            for name in environment.controls
            if checklist.controls[name].layer == area and name not in shown
        ]

    def answers(self) -> Iterator[PublicAnswer]:
        """Those that are shown in full."""
        yield from (answer for answers in self.known.values() for answer in answers)
        yield from self.unknown


def arrangements_of(surface: PublicSurface, view: PublicView) -> dict[str, Arrangement]:
    arranged = {name: _arranged(each, view) for name, each in surface.environments.items()}
    first: dict[tuple[PublicAnswer, str], str] = {}
    asked: set[str] = set()
    for name, arrangement in arranged.items():
        for answer, controls in (pair for area in arrangement.known.values() for pair in area.items()):
            arrangement.first_asked.update(set(controls) - asked)
            asked.update(controls)
            is_general = answer.written_in == "surface" and not (answer.how_from_config or answer.disputed_by)
            if is_general and (place := first.setdefault((answer, controls[0]), name)) != name:
                arrangement.said_in[answer] = place
        for answer, controls in list(arrangement.unknown.items()):
            places = {first.setdefault((answer, control), name) for control in controls}
            if answer.how and not answer.acceptance and len(places) == 1 and name not in places:
                arrangement.unknown_as_in.setdefault(places.pop(), []).extend(arrangement.unknown.pop(answer))
    return arranged


def _arranged(environment: PublicEnvironment, view: PublicView) -> Arrangement:
    parent = _parent_of(environment, view)
    is_alike = parent is not None and _layers(parent.environment) == _layers(environment)
    found = Arrangement(parent, not is_alike, left_out=environment.not_asked)
    accepted: dict[PublicAcceptance, list[str]] = {}
    for name, answer in environment.controls.items():
        area = view.checklist.controls[name].layer
        if parent and _is_inherited(answer, parent.environment.controls.get(name)):
            found.inherited.setdefault(answer.status, []).append(name)
        elif answer.status in ("unknown", "unanswered") and not is_disputed(answer):
            reason = replace(answer, required=True, written_in=None, inherited_from=None)
            found.unknown.setdefault(reason, []).append(name)
        else:
            found.known.setdefault(area, {}).setdefault(answer, []).append(name)
        if answer.acceptance:
            accepted.setdefault(answer.acceptance, []).append(name)

    shown = [answer.acceptance for answer in found.answers()]
    inherited = {name for names in found.inherited.values() for name in names}
    found.shared_acceptances = {
        each: names
        for each, names in accepted.items()
        if shown.count(each) > 1 or inherited.intersection(names)
    }
    areas = {
        view.checklist.controls[name].layer: name
        for name in reversed([*environment.controls, *found.left_out])
    }
    found.area_anchors = {name: area for area, name in areas.items() if area not in found.known}
    return found


def _parent_of(environment: PublicEnvironment, view: PublicView) -> Parent | None:
    """None too if its page is not among those written."""
    surface_id, _, name = (environment.inherits or "").partition("/")
    surface = view.surfaces.get(surface_id)
    return Parent(surface_id, name, surface.environments[name]) if surface else None


def _is_inherited(answer: PublicAnswer, parents: PublicAnswer | None) -> bool:
    """And neither a rebound config nor a probe has changed how it stands."""

    def standing(each: PublicAnswer) -> object:
        return (
            each.status,
            each.assurance,
            each.how,
            each.confirmations,
            each.contradictions,
            each.not_repeated,
        )

    return parents is not None and answer.inherited_from is not None and standing(answer) == standing(parents)


def _layers(environment: PublicEnvironment) -> list[object]:
    """Without what two surfaces spell differently: the keys of assets and of evidence."""

    def comparable(boundary: PublicBoundary) -> object:
        failure = replace(boundary.failure, reachable=(), reachable_once_inner_fail=())
        keys = [key.rpartition("/")[2] for key in boundary.evidence]
        names = [asset.name for asset in boundary.protects]
        return replace(boundary, protects=(), evidence=(), failure=failure), keys, names

    return [*map(comparable, environment.boundaries)]


def areas_of(environment: PublicEnvironment, checklist: PublicChecklist) -> dict[str, Area]:
    """Only those that have an answer."""
    answers: dict[str, list[PublicAnswer]] = {}
    for name, answer in environment.controls.items():
        answers.setdefault(checklist.controls[name].layer, []).append(answer)
    return {name: Area(count_statuses(each), any(map(is_disputed, each))) for name, each in answers.items()}


def count_in(area: str, controls: Iterable[str], checklist: PublicChecklist) -> int:
    return sum(checklist.controls[name].layer == area for name in controls)


def statuses_in(view: PublicView) -> list[PublicStatus]:
    environments = [each for surface in view.surfaces.values() for each in surface.environments.values()]
    return [status for status in STATUSES if any(each.counts[status] for each in environments)]
