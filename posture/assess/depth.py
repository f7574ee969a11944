"""Independent barriers, and what is left when one fails."""

from collections.abc import Collection, Mapping

from posture.assess.result import AssessedBoundary, Failure, NamedAsset
from posture.spec.model import Boundary
from posture.spec.vocabulary import BRINGS_A_KERNEL, SHARES_THE_KERNEL


def barriers_of(boundaries: Mapping[str, Boundary], open_ids: Collection[str]) -> dict[str, int]:
    """Numbers the boundaries that hold. Those that one bug would take down together get the same number."""
    groups = {name: {name} for name in boundaries}

    def join(one: str, other: str) -> None:
        joined = groups[one] | groups[other]
        groups.update(dict.fromkeys(joined, joined))

    first_on_this_kernel: str | None = None
    for name, boundary in boundaries.items():
        if boundary.rests_on is not None and boundary.rests_on in boundaries:
            join(name, boundary.rests_on)
        if boundary.kind in SHARES_THE_KERNEL:
            first_on_this_kernel = first_on_this_kernel or name
            join(name, first_on_this_kernel)
        elif boundary.kind in BRINGS_A_KERNEL and name not in open_ids:
            first_on_this_kernel = None

    numbers: dict[str, int] = {}
    return {
        name: numbers.setdefault(min(groups[name]), len(numbers) + 1)
        for name in boundaries
        if name not in open_ids
    }


def checked_depth(boundaries: Mapping[str, AssessedBoundary]) -> int:
    """Counted afresh, since two containers share a kernel unless the VM between them is confirmed too."""
    left_out = [name for name, each in boundaries.items() if each.is_open or each.assurance != "configured"]
    if len(left_out) == len(boundaries):
        return 0
    written = {name: each.boundary for name, each in boundaries.items()}
    return len(set(barriers_of(written, left_out).values()))


def within_reach(
    protects: Mapping[str, tuple[NamedAsset, ...]],
    barriers: Mapping[str, int],
    failed: Collection[int | None],
) -> tuple[NamedAsset, ...]:
    """The assets behind every boundary up to the first that still holds. `protects` is innermost first."""
    assets: dict[tuple[str, str], NamedAsset] = {}
    for name, protected in protects.items():
        if name in barriers and barriers[name] not in failed:
            break
        assets.update(((asset.surface, asset.id), asset) for asset in protected)
    return tuple(assets.values())


def failure_of(
    name: str,
    protects: Mapping[str, tuple[NamedAsset, ...]],
    barriers: Mapping[str, int],
    noticed_by: tuple[str, ...],
) -> Failure:
    own = barriers.get(name)
    order = list(protects)
    with_inner = {barriers.get(inner) for inner in order[: order.index(name) + 1]}
    already, at_once, later = (within_reach(protects, barriers, failed) for failed in ((), {own}, with_inner))
    return Failure(
        falls_with=tuple(other for other, number in barriers.items() if number == own and other != name),
        still_holds=tuple(other for other, number in barriers.items() if number != own),
        depth_left=len(set(barriers.values()) - {own}),
        reachable=at_once[len(already) :],
        reachable_once_inner_fail=later[len(at_once) :],
        noticed_by=noticed_by,
    )
