"""What the code is given through all of an environment's layers together.

The result may list more than the code really has, and never less.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, get_args

from posture.assess.result import AssessedBoundary, AssessedEnvironment
from posture.deploy import controls as c
from posture.deploy.config import ConfigReport
from posture.deploy.model.grants import Grant, GrantKind, Limit, Peer, Privilege, Traffic, not_covered_by
from posture.spec.vocabulary import SHARES_THE_KERNEL
from posture.view.grants import listed_grants, ruled_out_kinds, unsettled_kinds

# Every layer filters these in turn, so the code has only what they all let through.
_FILTERED_BY: dict[GrantKind, str] = {
    "capability": c.CAPABILITIES,
    "syscall": c.HOST_INTERFACE,
    "egress": c.EGRESS,
    "ingress": c.INGRESS,
}
_OF_ONE_KERNEL: tuple[GrantKind, ...] = ("capability", "syscall")
# A layer further out gives these to all that is inside it. It cannot pin an inner image, say.
GIVEN_FROM_OUTSIDE = frozenset(c.SANDBOX) - {c.READ_ONLY, c.PINNED}


class Together(NamedTuple):
    grants: list[tuple[str, Grant]]
    """Each with the boundary whose config gives it."""
    unsettled: list[GrantKind]
    ruled_out: list[GrantKind]


class _Layer:
    def __init__(self, boundary: AssessedBoundary, report: ConfigReport, around: AssessedEnvironment) -> None:
        self.id = boundary.id
        self.grants = list(listed_grants(report, around))
        self.unsettled = unsettled_kinds(report)
        self.ruled_out = ruled_out_kinds(report, around)
        self._is_reliable = not (boundary.is_open or boundary.may_be_open or report.unread)
        self._report, self._withholds = report, around.withholds

    def of(self, kind: GrantKind) -> list[Grant]:
        return [each for each in self.grants if each.kind == kind]

    def confirms(self, control: str) -> bool:
        verdict = self._report.verdicts.get(control)
        holds = verdict is not None and verdict.outcome == "holds"
        return holds and self._is_reliable and not self._withholds(control)

    def lists_all(self, kind: GrantKind) -> bool:
        """Whether the code, wherever it is inside this layer, has no more of the kind than is listed."""
        is_listed = bool(self.of(kind)) and kind not in self.unsettled
        return self.confirms(_FILTERED_BY[kind]) or (is_listed and self._is_reliable)

    def speaks_on(self, kind: GrantKind) -> bool:
        """Whether its files say where traffic goes."""
        return self._is_reliable and bool(self.of(kind) or self.of("peer") or self.confirms(c.EGRESS))

    def takes_away(self, grant: Grant) -> bool:
        """Whether code inside this layer is shown not to have what a layer further out is given."""
        if isinstance(grant, Peer):
            return grant.shares.startswith("network") and self._is_reliable and "egress" in self.ruled_out
        return isinstance(grant, Privilege) and all(map(self.confirms, grant.controls))

    def binds(self, limit: Grant) -> bool:
        return (
            self._is_reliable and isinstance(limit, Limit) and limit.is_decisive and limit.amount is not None
        )


def together(environment: AssessedEnvironment) -> Together | None:
    """None if no config's grants are published."""
    boundaries = list(environment.boundaries.values())
    layers = [
        _Layer(each, each.config, environment)
        for each in boundaries
        if each.config and each.boundary.config and each.boundary.config.publish
    ]
    if not layers:
        return None
    near = {each.id for each in takewhile(lambda each: each.boundary.kind in SHARES_THE_KERNEL, boundaries)}
    on_its_kernel = [each for each in layers if each.id in near] or layers[:1]

    found = Together([], [], [])
    for kind in get_args(GrantKind):
        deciding = _without_pass_through(layers, kind)
        if kind in _FILTERED_BY:
            deciding = _narrowest(on_its_kernel if kind in _OF_ONE_KERNEL else deciding, kind) or deciding
        grants = _lowest_limits(layers) if kind == "limit" else list(_passed_on(deciding, kind))
        first = {grant.value: (name, grant) for name, grant in reversed(grants)}
        found.grants.extend(pair for pair in grants if first[pair[1].value] == pair)
        is_ruled_out = all(kind in each.ruled_out for each in deciding)
        is_set_aside = (
            not grants and not is_ruled_out and any(each.of(kind) for each in layers if each not in deciding)
        )
        if is_set_aside or any(kind in each.unsettled for each in deciding):
            found.unsettled.append(kind)
        elif is_ruled_out:
            found.ruled_out.append(kind)
    return found


def _narrowest(layers: Sequence[_Layer], kind: GrantKind) -> list[_Layer]:
    """One layer, or none. Of two lists that only overlap, the inner one stands."""
    chosen: list[_Layer] = []
    for layer in (each for each in layers if each.lists_all(kind)):
        if not chosen or _is_less(layer.of(kind), chosen[0].of(kind)):
            chosen = [layer]
    return chosen


def _without_pass_through(layers: Sequence[_Layer], kind: GrantKind) -> list[_Layer]:
    """An inner layer's "anywhere" is only as much as the layer around it allows."""
    return [
        layer
        for index, layer in enumerate(layers)
        if not any(isinstance(each, Traffic) and each.is_anywhere for each in layer.of(kind))
        or not any(outer.speaks_on(kind) for outer in layers[index + 1 :])
    ]


def _is_less(grants: Sequence[Grant], others: Sequence[Grant]) -> bool:
    return not not_covered_by(grants, others) and bool(not_covered_by(others, grants))


def _passed_on(layers: Sequence[_Layer], kind: GrantKind) -> Iterator[tuple[str, Grant]]:
    for index, layer in enumerate(layers):
        for grant in layer.of(kind):
            if not any(inner.takes_away(grant) for inner in layers[:index]):
                yield layer.id, grant


def _lowest_limits(layers: Sequence[_Layer]) -> list[tuple[str, Grant]]:
    """For each resource, the lowest limit that is sure to bind, or else what each layer says."""
    by_slot: dict[object, list[tuple[_Layer, Grant]]] = {}
    for layer in layers:
        for limit in layer.of("limit"):
            by_slot.setdefault(limit.slot or limit.value, []).append((layer, limit))
    found = []
    for limits in by_slot.values():
        binding = [(layer, limit) for layer, limit in limits if layer.binds(limit)]
        lowest = [pair for pair in binding if all(other.covers(pair[1]) for _, other in binding)]
        found += [(layer.id, limit) for layer, limit in lowest[:1] or limits]
    return found
