"""Who the code runs as, and what the kernel lets it do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import ClassVar, Literal, NamedTuple, Self

from posture.deploy.model.fields import EVERY_FIELD, NETWORK, PRIVILEGED_MODE, Field
from posture.deploy.model.grants.base import MOST_NAMED, Grant, GrantKind
from posture.deploy.parsing.placeholders import display
from posture.text import counted, joined

_NAMES = """
    CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID SETPCAP LINUX_IMMUTABLE
    NET_BIND_SERVICE NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER SYS_MODULE SYS_RAWIO SYS_CHROOT
    SYS_PTRACE SYS_PACCT SYS_ADMIN SYS_BOOT SYS_NICE SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE
    AUDIT_WRITE AUDIT_CONTROL SETFCAP MAC_OVERRIDE MAC_ADMIN SYSLOG WAKE_ALARM BLOCK_SUSPEND AUDIT_READ
    PERFMON BPF CHECKPOINT_RESTORE
"""


CAPABILITIES = tuple(_NAMES.split())
"""In the order of their numbers, without the `CAP_`."""


@dataclass(frozen=True)
class Runtime(Grant):
    """Yield one for every container, with None for the default."""

    kind = "runtime"
    bears_on = (Field.CALLS,)
    name: str | None

    @property
    def words(self) -> str:
        return display(self.name) if self.name else "the default runtime"

    @property
    def slot(self) -> str:
        return "runtime"

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return not self.name


@dataclass(frozen=True)
class User(Grant):
    kind = "user"
    bears_on = (Field.USER,)
    name: str
    """A uid or an account, or words such as `the image's user`."""
    is_root: bool | None
    """On the host. None if something outside the files decides; `reason` then says what."""
    is_dedicated: bool = field(default=False, compare=False)
    """No other process of the host runs as it, so it cannot reach their files under `/proc`."""

    @property
    def words(self) -> str:
        return "root" if self.is_root else display(self.name)

    @property
    def slot(self) -> str:
        return "user"

    def covers(self, other: Self) -> bool:
        return bool(self.is_root) or self == other or other.is_root is False or other._is_nobody(self)

    def _is_nobody(self, earlier: Self) -> bool:
        """Whether `nobody` replaces an account that the files do not show. No account has fewer rights."""
        return (self.name, self.is_root, earlier.is_root) == ("nobody", None, None)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return bool(self.is_root)


@dataclass(frozen=True)
class Group(Grant):
    """An extra group, or root's as the main one."""

    kind = "user"
    bears_on = (Field.USER,)
    name: str

    @property
    def words(self) -> str:
        return f"group {display(self.name)}"


class Power(Enum):
    """Each value is the grant's text. The rules say what each one means for the controls."""

    PRIVILEGED = "privileged mode"
    ESCALATION = "gaining privileges through setuid programs"
    HOST_NAMESPACE = "the host's namespace"
    """With the detail `PID`, `IPC`, `network`, `mount`, `UTS`, `cgroup` or `user`."""
    NO_ACCESS_POLICY = "no AppArmor or SELinux policy"
    WRITABLE_ROOT = "a writable root file system"
    CONTROL_SOCKET = "a container engine's socket"
    """For a socket that comes with no path. A `Mount` of one is recognised by itself."""
    CLUSTER_ADMIN = "a token that administers the cluster"
    EVERY_SCOPE = "a token that may write to every scope"
    TOKEN_SCOPE = "a token's scope"
    DEVICE_WRITE = "writing to a device"
    SAME_ORIGIN = "the origin of the page around it"
    OTHER = ""
    """Anything else, named by its detail. It bears on no verdict, so yield a doubt too if it should."""


@dataclass(frozen=True)
class Privilege(Grant):
    kind = "privilege"
    power: Power
    detail: str = ""

    @property
    def words(self) -> str:
        return ": ".join(filter(None, [self.power.value, display(self.detail)]))

    @property
    def about(self) -> tuple[Field, ...]:
        return _POWER_BEARS_ON.get(self.power, EVERY_FIELD)

    def covers(self, other: Self) -> bool:
        return self == other or (self.power, other.power) in _IMPLIED_POWERS


_POWER_BEARS_ON = {
    Power.PRIVILEGED: PRIVILEGED_MODE,
    Power.ESCALATION: (Field.ESCALATION,),
    Power.HOST_NAMESPACE: (Field.NAMESPACES, *NETWORK),
    Power.NO_ACCESS_POLICY: (Field.ACCESS_POLICY,),
    Power.WRITABLE_ROOT: (Field.ROOT,),
    Power.CONTROL_SOCKET: (Field.CONTROL_SOCKETS,),
    Power.CLUSTER_ADMIN: (Field.CONTROL_SOCKETS, Field.SECRETS),
    Power.EVERY_SCOPE: (Field.SECRETS,),
    Power.TOKEN_SCOPE: (Field.SECRETS,),
    Power.DEVICE_WRITE: (Field.DEVICES,),
    Power.SAME_ORIGIN: (Field.ORIGIN,),
}


_IMPLIED_POWERS = {
    (Power.EVERY_SCOPE, Power.TOKEN_SCOPE),
    (Power.PRIVILEGED, Power.NO_ACCESS_POLICY),
    (Power.PRIVILEGED, Power.DEVICE_WRITE),
}


class Unhardened(Privilege):
    """What a hardening directive would take away. Most units leave most of them off."""

    @property
    def is_routine(self) -> bool:
        return True


@dataclass(frozen=True)
class Capability(Grant):
    kind = "capability"
    bears_on = (Field.CAPABILITIES,)
    name: str
    """In capitals and without `CAP_`, or `ALL`."""
    is_chosen: bool = field(default=True, compare=False)
    """False if it is kept only because not all are dropped, which contradicts `privilege.capabilities`."""
    over_host: bool = True
    """False if it cannot be used on the host: inside a user namespace, or only in a bounding set."""
    is_usable: bool = field(default=True, compare=False)
    """False if it is only in a bounding set, so that the process cannot use it anywhere."""
    excepted: frozenset[str] = frozenset()
    """Those that `ALL` leaves out."""

    @property
    def words(self) -> str:
        name = "all capabilities" if self.name == "ALL" else display(self.name)
        if self.excepted:
            name += f" but {joined(sorted(self.excepted))}"
        return name if self.over_host else f"{name}, not in effect on the host"

    @property
    def slot(self) -> str | None:
        return "ALL" if self.name == "ALL" else None

    def includes(self, name: str) -> bool:
        return self.name == name or (self.name == "ALL" and name not in self.excepted)

    def covers(self, other: Self) -> bool:
        return other.is_covered_by([self])

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        wider = [other for other in others if other.over_host >= self.over_host]
        names = filter(self.includes, ("ALL", *CAPABILITIES)) if self.name == "ALL" else [self.name]
        return all(any(other.includes(name) for other in wider) for name in names)


@dataclass(frozen=True)
class Device(Grant):
    kind = "device"
    bears_on = (Field.DEVICES,)
    name: str
    """Its path on the host, a rule such as `b 8:* rwm`, a plugin's resource, or `ALL`."""

    @property
    def words(self) -> str:
        return "all devices" if self.name == "ALL" else display(self.name)

    def covers(self, other: Self) -> bool:
        return self.name in ("ALL", other.name)


@dataclass(frozen=True)
class Accelerators(Device):
    """Devices that are asked for by kind and number, such as GPUs."""

    count: float = math.inf

    @property
    def words(self) -> str:
        return f"{self.name}: {'all' if self.count == math.inf else f'{self.count:g}'}"

    def covers(self, other: Self) -> bool:
        return self.name == other.name and self.count >= other.count


@dataclass(frozen=True)
class Syscalls(Grant):
    """The system calls that one filter lets through. Yield one for every sandbox that could have a filter."""

    kind = "syscall"
    bears_on = (Field.CALLS,)
    filter: Literal["none", "unset", "allowlist", "denylist", "unknown"]
    """With `unset`, the files ask for none but the host may add one."""
    names: frozenset[str] = frozenset()
    """The calls or groups on the list. One with a condition is `name(anything that tells it apart)`."""
    profile: str = ""
    """Words for a filter whose list is not in the files, such as `the runtime's default profile`."""

    @property
    def words(self) -> str:
        if self.filter in ("none", "unset"):
            return (
                "all system calls"
                if self.filter == "none"
                else "all system calls, unless the host adds a filter"
            )
        if self.profile or self.filter == "unknown":
            return display(self.profile) or "a filter that the files do not show"
        names = sorted(self.names)
        shown = joined(names) if 0 < len(names) <= MOST_NAMED else counted(len(names), "listed call")
        return f"only {shown}" if self.filter == "allowlist" else f"all but {shown}"

    @property
    def slot(self) -> str:
        return "filter"

    def covers(self, other: Self) -> bool:
        if self.filter == "none" or (self.filter == "unset" and other.filter != "none") or self == other:
            return True
        if (self.filter, other.filter) == ("denylist", "allowlist") and not (self.profile or other.profile):
            # A group may overlap with any other name.
            denied, allowed = ({name.split("(")[0] for name in each.names} for each in (self, other))
            return denied.isdisjoint(allowed) and all(map(str.isidentifier, denied | allowed))
        return self._is_comparable(other) and not other.calls_beyond(self)

    def calls_beyond(self, earlier: Self) -> list[str]:
        """The calls that this lets through, and a list of the same sort did not."""
        if not self._is_comparable(earlier):
            return []
        wide, narrow = (self, earlier) if self.filter == "allowlist" else (earlier, self)
        return sorted(name for name in wide.names - narrow.names if name.split("(")[0] not in narrow.names)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return self.filter == "none" or (earlier is not None and self._is_comparable(earlier))

    def _is_comparable(self, other: Self) -> bool:
        return self.filter == other.filter != "unknown" and self.profile == other.profile


class NameList(NamedTuple):
    """An allowlist or a denylist. The default lets everything through."""

    is_denylist: bool = True
    names: frozenset[str] = frozenset()

    def allows(self, name: str) -> bool:
        return (name in self.names) != self.is_denylist

    def includes(self, other: "NameList") -> bool:
        if other.is_denylist:
            return self.is_denylist and self.names <= other.names
        return all(map(self.allows, other.names))


@dataclass(frozen=True)
class AllowedNames(Grant):
    """The things of one sort, such as address families, from which the code may choose."""

    kind: ClassVar[GrantKind] = "privilege"
    bears_on = EVERY_FIELD
    sort: str
    allowed: NameList

    @property
    def is_routine(self) -> bool:
        return self.allowed == NameList()

    @property
    def words(self) -> str:
        names = joined(sorted(self.allowed.names))
        if self.allowed.is_denylist:
            return f"{self.sort}: all but {names}" if names else f"{self.sort}: all"
        return f"{self.sort}: {names or 'none'}"

    @property
    def slot(self) -> str:
        return self.sort

    def covers(self, other: Self) -> bool:
        return self.sort == other.sort and self.allowed.includes(other.allowed)


class AllowedDevices(AllowedNames):
    kind = "device"
