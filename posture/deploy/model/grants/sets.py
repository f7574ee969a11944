"""Questions about all the grants of a sandbox."""

from collections.abc import Iterable, Sequence
from typing import get_args

from posture.deploy.model.grants.base import Grant, GrantKind
from posture.deploy.model.grants.privileges import Capability, Device, Power, Privilege, Syscalls

_KINDS = get_args(GrantKind)


def not_covered_by(grants: Iterable[Grant], others: Sequence[Grant]) -> list[Grant]:
    """Those of `grants` that give the code something which `others` do not."""
    by_family: dict[type[Grant], list[Grant]] = {}
    for other in others:
        by_family.setdefault(other.family(), []).append(other)
    covers = {kind: kind.cover_of(each) for kind, each in by_family.items()}
    same = {other.identity for other in others}
    is_privileged = privileged_mode(others) is not None
    return [
        grant
        for grant in grants
        if grant.identity not in same
        and not (is_privileged and isinstance(grant, Capability | Device | Syscalls))
        and not (grant.family() in covers and covers[grant.family()](grant))
    ]


def in_effect(grants: Sequence[Grant]) -> tuple[Grant, ...]:
    """With all that privileged mode brings. A filter or a few capabilities would read as limits."""
    if (mode := privileged_mode(grants)) is None:
        return tuple(grants)
    kept = (each for each in grants if not isinstance(each, Capability | Device | Syscalls))
    span = mode.span
    return in_order(
        [*kept, Capability("ALL", span=span), Device("ALL", span=span), Syscalls("none", span=span)]
    )


def privileged_mode(grants: Iterable[Grant]) -> Privilege | None:
    return next(
        (each for each in grants if isinstance(each, Privilege) and each.power is Power.PRIVILEGED), None
    )


def in_order(grants: Iterable[Grant]) -> tuple[Grant, ...]:
    """By kind, and each once."""
    distinct: dict[object, Grant] = {}
    for grant in grants:
        # An identity is slow to work out, and only equal grants need one.
        if (equal := distinct.setdefault(grant, grant)) is not grant and equal.identity != grant.identity:
            distinct.setdefault(grant.identity, grant)
    return tuple(sorted(distinct.values(), key=lambda grant: _KINDS.index(grant.kind)))
