"""Follows a surface, its environments and their boundaries back through renames."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar

from posture.assess.result import AssessedBoundary, AssessedEnvironment, AssessedSurface, key_in
from posture.diff.change import Change, ids
from posture.spec.checklist import keys_accepting
from posture.view.history.commits import Revision
from posture.view.model import PublicView
from posture.view.surfaces import why_left_out

_Item = TypeVar("_Item")
_Ids: TypeAlias = dict[str, str]


class Lineage:
    """One surface, as far back as it has been followed."""

    def __init__(self, surface: AssessedSurface, revision: Revision, *, is_published: bool) -> None:
        self.id = surface.id if is_published else None
        """Its id on today's site."""
        self.surface, self.revision = surface, revision
        self.passed_over: tuple[AssessedSurface, Revision] | None = None
        self.withheld: dict[str | None, set[str]] = defaultdict(set)
        """What any revision so far withheld, by today's environment. None has them all."""
        self.has_lost_environment = False
        # From the ids in `surface` to today's. What is gone today has no entry.
        self._environments = {name: name for name in surface.environments}
        self._boundaries = {
            name: {key: key for key in each.boundaries} for name, each in surface.environments.items()
        }
        self._remember(surface)

    @property
    def is_public(self) -> bool:
        return why_left_out(self.surface) is None

    def passes_over(self, old: AssessedSurface, revision: Revision) -> bool:
        """Whether `old` cannot be read as fully as the later version, so an earlier one must be compared."""
        # The work tree may have files that git ignores, which no revision would ever match.
        is_less_read = self.revision.commit and _unread_configs(old) > _unread_configs(self.surface)
        if old.is_sound and not is_less_read:
            return False
        self._remember(old)
        if old.is_sound:
            self.passed_over = old, revision
        return True

    def step_back(self, old: AssessedSurface, revision: Revision) -> "Step":
        new = self.surface
        environments = _same(old.environments, new.environments, _environment_marks)
        boundaries = {
            now: _same(old.environments[was].boundaries, new.environments[now].boundaries, _boundary_marks)
            for was, now in environments.items()
        }
        step = Step(
            self,
            _renamed(old, new.id, environments, boundaries),
            new,
            self._environments,
            self._boundaries,
            boundaries,
        )
        self._boundaries = {
            was: _followed(boundaries[now], self._boundaries.get(now, {}))
            for was, now in environments.items()
        }
        self._environments = _followed(environments, self._environments)
        self.surface, self.revision, self.passed_over = old, revision, None
        self.has_lost_environment |= bool(old.environments.keys() - self._environments.keys())
        self._remember(old)
        return step

    def _remember(self, surface: AssessedSurface) -> None:
        for name, environment in surface.environments.items():
            controls = (control for control, answer in environment.answers.items() if answer.withheld)
            keys = {key for control in controls for key in keys_accepting(control)}
            self.withheld[self._environments.get(name)] |= keys
            self.withheld[None] |= keys


class Step(NamedTuple):
    """Two versions of a surface. The older has been given the ids of the newer."""

    lineage: Lineage
    old: AssessedSurface
    new: AssessedSurface
    environments: _Ids
    """From the ids in `new` to today's. What is gone today has no entry."""
    boundaries: Mapping[str, _Ids]
    """The same, for each environment of `new`."""
    renamed_boundaries: Mapping[str, _Ids]
    """From their former ids to those in `new`."""

    def name_of(self, change: Change, today: PublicView) -> str | None:
        """The name of the layer, asset or attacker that changed: today's, unless it has gone."""
        surface, key = today.surfaces[self.lineage.id or ""], change.subject
        if change.aspect.startswith(("asset", "attacker", "protected asset", "barriers before")):
            sides = (surface, self.new.spec.surface, self.old.spec.surface)
            kinds = [
                each.attackers if change.aspect.startswith("attacker") else each.assets for each in sides
            ]
            return next((each[key].name for each in kinds if key in each), None)
        place = change.environment or ""
        if place not in self.environments or change.aspect.startswith(
            ("detection", "drills", "claim", "probe")
        ):
            return None
        layers = surface.environments[self.environments[place]].boundaries
        names = [each.name for each in layers if each.id == self.boundaries[place].get(key)]
        versions = (each.environments.get(place) for each in (self.new, self.old))
        names += [each.boundaries[key].boundary.name for each in versions if each and key in each.boundaries]
        return next(iter(names), None)

    def without_renames(self, changes: Sequence[Change]) -> list[Change]:
        """Leave out the changes that only give something another id."""
        places = [(each.environment, each.aspect, self._named(each)) for each in changes]
        lost = [place for place, each in zip(places, changes, strict=True) if each.after is None]
        gained = [place for place, each in zip(places, changes, strict=True) if each.before is None]
        return [
            each
            for place, each in zip(places, changes, strict=True)
            if not (place[2] and place in lost and place in gained) and not self._follows_a_rename(each)
        ]

    def _named(self, change: Change) -> object:
        side = self.new if change.after else self.old
        return _described(side, change).get(change.subject)

    def _follows_a_rename(self, change: Change) -> bool:
        if change.aspect == "protected asset":
            return self._named(change) in _described(self.new, change).values()
        if change.aspect not in ("by", "detection watches") or change.before is None:
            return False
        renamed = self.renamed_boundaries.get(change.environment or "", {})
        return ids(renamed.get(name, name) for name in change.before.split(", ")) == change.after


def same_surfaces(
    lineages: Sequence[Lineage], earlier: Iterable[AssessedSurface]
) -> dict[Lineage, AssessedSurface]:
    following, surfaces = {each.surface.id: each for each in lineages}, {each.id: each for each in earlier}
    same = _same(surfaces, {name: each.surface for name, each in following.items()}, _surface_marks)
    return {following[now]: surfaces[was] for was, now in same.items()}


def _same(
    before: Mapping[str, _Item], after: Mapping[str, _Item], marks: Callable[[_Item], Sequence[object]]
) -> _Ids:
    """Map each earlier id to the later one.

    An item that went was renamed if it shares a mark, such as its name, with exactly one item that came.
    """
    same = {name: name for name in before if name in after}
    went = {name: marks(each) for name, each in before.items() if name not in after}
    came = {name: marks(each) for name, each in after.items() if name not in before}
    for index in range(max(map(len, went.values()), default=0)):
        for was, own in list(went.items()):
            rivals, heirs = (
                [name for name in side if side[name][index] == own[index]] for side in (went, came)
            )
            if own[index] and len(rivals) == len(heirs) == 1:
                same[was] = heirs[0]
                del went[was], came[heirs[0]]
    return same


def _surface_marks(surface: AssessedSurface) -> Sequence[object]:
    written = surface.spec.surface
    marks = (written.environments, written.name, (surface.spec.path, written.environments.keys()))
    return [None] * len(marks) if why_left_out(surface) else marks


def _environment_marks(environment: AssessedEnvironment) -> Sequence[object]:
    """Only what it says itself counts, since all that inherit from one environment look alike."""
    written = environment.merged.written
    layers = written.boundaries if isinstance(written.boundaries, dict) else {}
    configs = [each.config.request for each in layers.values() if each.config] or written.rebind
    return written.replaced(name=None, summary=None), written.name, configs


def _boundary_marks(each: AssessedBoundary) -> Sequence[object]:
    written = each.boundary
    return (written.kind, written.name), written.config and (written.kind, written.config.request)


def _followed(first: _Ids, second: _Ids) -> _Ids:
    return {was: second[now] for was, now in first.items() if now in second}


def _renamed(
    old: AssessedSurface, surface_id: str, environments: _Ids, boundaries: Mapping[str, _Ids]
) -> AssessedSurface:
    def rekeyed() -> Iterator[tuple[str, AssessedEnvironment]]:
        for was, environment in old.environments.items():
            now = environments.get(was, was)
            names = [boundaries.get(now, {}).get(name, name) for name in environment.boundaries]
            layers = zip(names, environment.boundaries.values(), strict=True)
            yield (
                now,
                environment._replace(boundaries={name: each._replace(id=name) for name, each in layers}),
            )

    spec = replace(old.spec, surface=old.spec.surface.replaced(id=surface_id))
    return old._replace(spec=spec, environments=dict(rekeyed()))


def _unread_configs(surface: AssessedSurface) -> int:
    layers = (
        each for environment in surface.environments.values() for each in environment.boundaries.values()
    )
    return sum(each.config_problem is not None for each in layers)


def _described(surface: AssessedSurface, change: Change) -> Mapping[str, object]:
    """The things of the kind that the change is about, by id."""
    environment = surface.environments.get(change.environment or "")
    if environment is None:
        written = surface.spec.surface
        return (
            written.assets
            if change.aspect == "asset"
            else written.attackers
            if change.aspect == "attacker"
            else {}
        )
    if change.aspect == "detection":
        return {name: each.detection.signal for name, each in environment.detections.items()}
    if change.aspect not in ("asset in reach", "protected asset"):
        return {}
    protected = (asset for each in environment.boundaries.values() for asset in each.protects)
    assets = (*environment.reaches, *protected)
    return {key_in(environment.place.spec.id, each): (each.name, each.sensitivity) for each in assets}
