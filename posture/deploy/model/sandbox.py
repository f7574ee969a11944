"""One sandbox, field by field, as the rules see it."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from posture.deploy.model import host_paths
from posture.deploy.model.facts import Doubt, Fact, Known, MountPoint, Proxy, Unpinned
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import (
    Capability,
    Device,
    Egress,
    Ingress,
    Limit,
    Mount,
    Peer,
    Power,
    Privilege,
    Resource,
    Secret,
    Syscalls,
    User,
)

_Kind = TypeVar("_Kind", bound=Fact)


class Sandbox:
    """An empty list means "none" only in a field that is known. Any other field is unknown."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self.facts = facts
        self._by_kind: dict[type, list[Any]] = {}
        for fact in facts:
            for kind in type(fact).__mro__[:-2]:  # No rule asks for every `Fact` or `object`.
                self._by_kind.setdefault(kind, []).append(fact)
        self.users = self._all(User)
        self.privileges = self._all(Privilege)
        self.capabilities = self._all(Capability)
        self.devices = self._all(Device)
        self.filters = self._all(Syscalls)
        # A bound `/dev/null` gives nothing of the host.
        self.mounts = [each for each in self._all(Mount) if not host_paths.is_data_device(each.source)]
        self.mount_points = self._all(MountPoint)
        self.egress = [each for each in self._all(Egress) if not each.through]
        self.egress_of_peers = [each for each in self._all(Egress) if each.through]
        self.ingress = self._all(Ingress)
        self.peers = self._all(Peer)
        self.proxies = self._all(Proxy)
        self.limits = self._all(Limit)
        self.secrets = self._all(Secret)
        self.unpinned = self._all(Unpinned)
        self.doubts = self._all(Doubt)
        self._known: dict[Field, list[Known]] = {}
        for statement in self._all(Known):
            for field in statement.about:
                self._known.setdefault(field, []).append(statement)

    def statements_on(self, field: Field) -> Sequence[Known]:
        """The statements that the files show this field in full. A doubt can still overrule them."""
        return self._known.get(field, ())

    def doubts_on(self, *fields: Field) -> list[Doubt]:
        return [each for each in self.doubts if Field.ANYTHING in each.about or _overlap(fields, each.about)]

    def having(self, power: Power) -> list[Privilege]:
        return [each for each in self.privileges if each.power is power]

    def sharing(self, namespace: str) -> list[Privilege]:
        """The grants of the host's namespace of this kind."""
        return [each for each in self.having(Power.HOST_NAMESPACE) if each.detail == namespace]

    def limits_on(self, resource: Resource) -> list[Limit]:
        return [each for each in self.limits if each.resource == resource]

    @property
    def may_be_root(self) -> bool:
        is_shown = bool(self.users) and not self.doubts_on(Field.USER)
        return not is_shown or any(each.is_root is not False for each in self.users)

    @property
    def is_offline(self) -> bool:
        ways_out = self.doubts_on(Field.EGRESS, Field.NEIGHBOURS, Field.HOST_SERVICES)
        return bool(self.statements_on(Field.EGRESS)) and not (self.egress or self.peers or ways_out)

    def _all(self, kind: type[_Kind]) -> list[_Kind]:
        return self._by_kind.get(kind, [])


def _overlap(first: Iterable[str], second: Sequence[str]) -> bool:
    return any(each in second for each in first)
