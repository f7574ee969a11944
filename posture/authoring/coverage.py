"""Finds the gaps that each written acceptance covers, and writes them down as its `covers`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from posture.assess.acceptances import gaps_covered
from posture.assess.result import AssessedAcceptance, Assessment
from posture.authoring.editing import Patch
from posture.spec.project import Place
from posture.syntax.document import node_at
from posture.syntax.tree import Map

Address: TypeAlias = tuple[str | int, ...]
"""A file and the keys within it. It is the same for every surface that shares an acceptance."""


def address_of(place: Place) -> Address:
    return (place.document.source.path, *place.path)


def written_acceptances(assessment: Assessment) -> dict[Address, AssessedAcceptance]:
    return {address_of(each.place): each for surface in assessment.surfaces for each in surface.acceptances}


def gaps_by_acceptance(assessment: Assessment) -> dict[Address, dict[str, list[str]]]:
    """Returns the gaps of each by the full id of their environment."""
    found: dict[Address, dict[str, list[str]]] = defaultdict(dict)
    for environment in assessment.environments():
        for each in environment.acceptances.values():
            found[address_of(each.place)][environment.merged.full_id] = gaps_covered(each, environment)
    return found


def covers_patch(place: Place, gaps: Mapping[str, Sequence[str]]) -> Patch:
    """Returns the patch after which the acceptance covers just these gaps, given by environment."""
    lists = {
        name if place.settings else name.partition("/")[2]: tuple(ids) for name, ids in gaps.items() if ids
    }
    if place.environment or not lists:
        ids = next(iter(lists.values()), ())
        return {"covers": None if ids == place.path[-1:] else ids}
    tree = place.document.tree
    old = node_at(tree, (*place.path, "covers")) if tree else None
    return {"covers": {**dict.fromkeys(old if isinstance(old, Map) else ()), **lists}}
