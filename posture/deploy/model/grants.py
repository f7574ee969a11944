"""What the code is given, as typed values. Two spellings of one meaning give equal grants.

A grant says what it is (`value`) and which other grants it makes needless (`covers`). `diff` needs no more:
a change is a weakening if it brings a grant that the earlier ones did not cover.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias, get_args

from posture.deploy import controls as c
from posture.deploy.model.addresses import EVERY_ADDRESS, AddressSet, Network, collapsed, numbered, without
from posture.deploy.model.facts import Fact
from posture.deploy.model.host_paths import cleaned
from posture.deploy.parsing.placeholders import Filled, is_unset, spelled
from posture.syntax.tree import Text
from posture.text import counted, joined

GrantKind: TypeAlias = Literal[
    "runtime", "user", "privilege", "capability", "device", "syscall",
    "mount", "secret", "egress", "ingress", "peer", "limit",
]  # fmt: skip
Resource: TypeAlias = Literal["memory", "swap", "cpu", "processes", "storage", "deadline"]
_MOST_NAMED = 8


@dataclass(frozen=True)
class Grant(Fact):
    kind: ClassVar[GrantKind]
    bears_on: ClassVar[tuple[str, ...]]
    """If the answer to one of these controls is withheld, the grant is not published."""

    @property
    def value(self) -> str:
        """One line for people and for JSON. It never holds a secret, or the text of a variable."""
        raise NotImplementedError

    @property
    def slot(self) -> str | None:
        """Grants of one kind and slot replace each other, so `diff` shows them as one change."""
        return None

    @property
    def controls(self) -> tuple[str, ...]:
        return self.bears_on

    @property
    def likeness(self) -> object | None:
        """All of it but a name that is only a label. If one goes and its like comes, it was renamed."""
        return None

    @property
    def is_routine(self) -> bool:
        """It only restates a default, so lists for people leave it out. `diff` still compares it."""
        return False

    def covers(self, other: Self) -> bool:
        """Whether code that has this gains nothing by having `other` instead."""
        return self == other

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return any(other.covers(self) for other in others)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        """`is_covered_by`, for many questions about the same grants."""
        return lambda grant: grant.is_covered_by(others)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        """False if this may be wider than the `earlier` grant in its slot, but the files do not show it."""
        return True


@dataclass(frozen=True)
class Runtime(Grant):
    """Yield one for every container, with None for the default."""

    kind = "runtime"
    bears_on = (c.HOST_INTERFACE,)
    name: str | None

    @property
    def value(self) -> str:
        return spelled(self.name) if self.name else "the default runtime"

    @property
    def slot(self) -> str:
        return "runtime"

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return not self.name


@dataclass(frozen=True)
class User(Grant):
    kind = "user"
    bears_on = (c.NON_ROOT,)
    name: str
    """A uid or an account, or words such as `the image's user`."""
    is_root: bool | None
    """On the host. None if something outside the files decides; `reason` then says what."""

    @property
    def value(self) -> str:
        return "root" if self.is_root else spelled(self.name)

    @property
    def slot(self) -> str:
        return "user"

    def covers(self, other: Self) -> bool:
        return bool(self.is_root) or self == other or other.is_root is False or other._is_nobody(self)

    def _is_nobody(self, earlier: Self) -> bool:
        """No account has less, so it is no worse than one that the files do not show."""
        return (self.name, self.is_root, earlier.is_root) == ("nobody", None, None)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return bool(self.is_root)


@dataclass(frozen=True)
class Group(Grant):
    """An extra group, or root's as the main one."""

    kind = "user"
    bears_on = (c.NON_ROOT,)
    name: str

    @property
    def value(self) -> str:
        return f"group {spelled(self.name)}"


class Power(Enum):
    """Each value is the grant's text. judging.py says what each one means for the controls."""

    PRIVILEGED = "privileged mode"
    ESCALATION = "gaining privileges through setuid programs"
    HOST_NAMESPACE = "the host's namespace"
    """With the detail `PID`, `IPC`, `network` and so on. A network needs `Egress` and `Ingress` too."""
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
    def value(self) -> str:
        return ": ".join(filter(None, [self.power.value, spelled(self.detail)]))

    @property
    def controls(self) -> tuple[str, ...]:
        return _POWER_BEARS_ON.get(self.power, c.ALL)

    def covers(self, other: Self) -> bool:
        return self == other or (self.power, other.power) in _IMPLIED_POWERS


_POWER_BEARS_ON = {
    Power.PRIVILEGED: c.LOST_WHEN_PRIVILEGED,
    Power.ESCALATION: (c.ESCALATION,),
    Power.HOST_NAMESPACE: (c.HOST_SHARING, *c.NETWORK),
    Power.NO_ACCESS_POLICY: (c.MANDATORY_ACCESS,),
    Power.WRITABLE_ROOT: (c.READ_ONLY,),
    Power.CONTROL_SOCKET: (c.CONTROL_SOCKET,),
    Power.CLUSTER_ADMIN: (c.CONTROL_SOCKET, *c.CREDENTIALS),
    Power.EVERY_SCOPE: c.CREDENTIALS,
    Power.TOKEN_SCOPE: c.CREDENTIALS,
    Power.DEVICE_WRITE: (c.HOST_SHARING,),
    Power.SAME_ORIGIN: (c.SEPARATE_ORIGIN,),
}
_IMPLIED_POWERS = {
    (Power.EVERY_SCOPE, Power.TOKEN_SCOPE),
    (Power.PRIVILEGED, Power.NO_ACCESS_POLICY),
    (Power.PRIVILEGED, Power.DEVICE_WRITE),
}


@dataclass(frozen=True)
class Capability(Grant):
    kind = "capability"
    bears_on = (c.CAPABILITIES,)
    name: str
    """In capitals and without `CAP_`, or `ALL`."""
    is_chosen: bool = field(default=True, compare=False)
    """False if it is kept only because not all are dropped, which contradicts `privilege.capabilities`."""
    over_host: bool = True
    """False if it cannot be used on the host: inside a user namespace, or only in a bounding set."""

    @property
    def value(self) -> str:
        name = "all capabilities" if self.name == "ALL" else spelled(self.name)
        return name if self.over_host else f"{name}, not in effect on the host"

    def covers(self, other: Self) -> bool:
        return self.name in ("ALL", other.name) and self.over_host >= other.over_host


@dataclass(frozen=True)
class Device(Grant):
    kind = "device"
    bears_on = (c.HOST_SHARING,)
    name: str
    """Its path on the host, a rule such as `b 8:* rwm`, a plugin's resource, or `ALL`."""

    @property
    def value(self) -> str:
        return "all devices" if self.name == "ALL" else spelled(self.name)

    def covers(self, other: Self) -> bool:
        return self.name in ("ALL", other.name)


@dataclass(frozen=True)
class Syscalls(Grant):
    """The system calls that one filter lets through. Yield one for every sandbox that could have a filter."""

    kind = "syscall"
    bears_on = (c.HOST_INTERFACE,)
    filter: Literal["none", "unset", "allowlist", "denylist", "unknown"]
    """With `unset`, the files ask for none but the host may add one."""
    names: frozenset[str] = frozenset()
    """The calls or groups on the list. One with a condition is `name(anything that tells it apart)`."""
    profile: str = ""
    """Words for a filter whose list is not in the files, such as `the runtime's default profile`."""

    @property
    def value(self) -> str:
        if self.filter in ("none", "unset"):
            return "all system calls" + ", unless the host adds a filter" * (self.filter == "unset")
        if self.profile or self.filter == "unknown":
            return spelled(self.profile) or "a filter that the files do not show"
        names = sorted(self.names)
        shown = joined(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "listed call")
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
        return self._is_comparable(other) and not other.beyond(self)

    def beyond(self, earlier: Self) -> list[str]:
        """The calls that this lets through, and a list of the same sort did not."""
        if not self._is_comparable(earlier):
            return []
        wide, narrow = (self, earlier) if self.filter == "allowlist" else (earlier, self)
        return sorted(name for name in wide.names - narrow.names if name.split("(")[0] not in narrow.names)

    def is_certainly_wider(self, earlier: Self | None) -> bool:
        return self.filter == "none" or (earlier is not None and self._is_comparable(earlier))

    def _is_comparable(self, other: Self) -> bool:
        return self.filter == other.filter != "unknown" and self.profile == other.profile


Steps: TypeAlias = tuple[str, ...]
"""A path, of which the first step says where it starts."""


@dataclass(frozen=True)
class Storage(Grant):
    """A tree of files that is mounted, less the parts that other mounts lie over."""

    kind = "mount"
    bears_on = (c.HOST_PATHS, c.CONTROL_SOCKET)
    excepted: frozenset[str] = field(default=frozenset(), kw_only=True)
    """Relative paths. `.` is all of it."""

    @property
    def steps(self) -> Steps:
        raise NotImplementedError

    @property
    def is_writable(self) -> bool:
        raise NotImplementedError

    def covers(self, other: Self) -> bool:
        return Storage.cover_of([self])(other)

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return self.cover_of(others)(self)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        by_root: dict[Steps, list[Self]] = {}
        for other in others:
            by_root.setdefault(other.steps, []).append(other)
        gaps = {gap for other in others for gap in other._gaps}

        def was_shown(path: Steps, writable: bool) -> bool:
            mounts = (each for root in _upward(path) for each in by_root.get(root, ()))
            return any(each.is_writable >= writable and each._shows(path) for each in mounts)

        # What was shown can only end at the root of this grant, or at one of the gaps.
        return lambda grant: all(
            was_shown(path, grant.is_writable) for path in (grant.steps, *gaps) if grant._shows(path)
        )

    def _shows(self, path: Steps) -> bool:
        return path[: len(self.steps)] == self.steps and self._gaps.isdisjoint(_upward(path))

    @cached_property
    def _gaps(self) -> set[Steps]:
        return {(*self.steps, *_steps(part)) for part in self.excepted}

    @property
    def _access(self) -> str:
        access, parts = "writable" if self.is_writable else "read-only", sorted(self.excepted)
        if "." in parts:
            return f"{access}, under another mount"
        named = joined(parts) if len(parts) <= _MOST_NAMED else counted(len(parts), "path")
        return f"{access}, except {named}" if parts else access


def _steps(path: str) -> Steps:
    return tuple(step for step in path.split("/") if step not in ("", "."))


def _upward(path: Steps) -> Iterator[Steps]:
    return (path[:length] for length in range(len(path), 0, -1))


@dataclass(frozen=True)
class Mount(Storage):
    """A path of the host. A relative one starts at the folder that the format's own tool would use."""

    source: Text
    writable: bool
    shows_sockets: bool = field(default=True, compare=False)
    """False for a plain process's view of the host, where permissions still guard each socket and file."""

    @property
    def value(self) -> str:
        is_variable = isinstance(self.source, Filled) and bool(self.source.given or self.source.unset)
        path = spelled(self.source if is_variable else self._path)
        is_bare = not is_variable and not path.startswith(("/", ".", "~"))
        return f"{'./' * is_bare}{path} ({self._access})"

    @property
    def slot(self) -> str:
        return spelled(self.source) if is_unset(self.source) else self._path

    @property
    def is_writable(self) -> bool:
        return self.writable

    @cached_property
    def steps(self) -> Steps:
        if is_unset(self.source):
            return (f"{self.slot} {self._path}",)
        steps = _steps(self._path)
        if self._path.startswith("/"):
            return ("/", *steps)
        if self._path.startswith("~"):
            return steps
        # How far each climbs is all that relates two relative paths.
        climbs = steps.count("..")
        return ("../" * climbs, *steps[climbs:])

    @cached_property
    def _path(self) -> str:
        return cleaned(self.source)


@dataclass(frozen=True)
class Volume(Storage):
    """Storage that outlasts the run or that others mount, and that is not known to be a path of the host."""

    name: str
    writable: bool
    part: str = ""
    """The folder that is mounted, if not all of it."""

    @property
    def value(self) -> str:
        part = f", folder {spelled(self.part)}" if self.part else ""
        return f"{self.slot}{part} ({self._access})"

    @property
    def slot(self) -> str:
        return f"volume {spelled(self.name)}"

    @property
    def is_writable(self) -> bool:
        return self.writable

    @cached_property
    def steps(self) -> Steps:
        return (self.name, *((spelled(self.part),) if is_unset(self.part) else _steps(self.part)))


@dataclass(frozen=True)
class Secret(Grant):
    kind = "secret"
    bears_on = c.CREDENTIALS
    name: str
    """Such as `variable API_KEY` or `the service-account token`. Never a value."""
    is_credential: bool = field(default=True, compare=False)
    """False if it only may hold one, as an env file or a variable of the host may."""
    key: str = ""
    """The one entry that it is given, if not the whole secret."""

    @property
    def value(self) -> str:
        return spelled(self.name) + f", key {spelled(self.key)}" * bool(self.key)

    def covers(self, other: Self) -> bool:
        return self.name == other.name and self.key in ("", other.key)


class Ports(NamedTuple):
    protocol: str = "tcp"
    first: int = 0
    last: int = 65535
    name: str = ""
    """For a port whose number the files do not show."""

    def __str__(self) -> str:
        numbers = str(self.first) if self.first == self.last else f"{self.first}-{self.last}"
        return f"{self.name or numbers}/{self.protocol}"


@dataclass(frozen=True)
class Traffic(Grant):
    """One end of a connection, on one range of ports. It is addresses, or else a `name`."""

    bears_on = c.NETWORK
    networks: tuple[Network, ...] = ()
    excepted: tuple[Network, ...] = ()
    name: str = ""
    """Words for what has no address here, such as `pods with app=proxy`. With `networks`, words for those."""
    terms: frozenset[str] | None = None
    """For a selector, all that it demands. One that demands more selects less."""
    ports: Ports | None = None
    """None for every port of every protocol."""

    @classmethod
    def anywhere(cls, like: Fact, ports: Ports | None = None) -> Self:
        """With the place and reason of `like`."""
        return cls(EVERY_ADDRESS, ports=ports, span=like.span, reason=like.reason, assumed=like.assumed)

    @cached_property
    def addresses(self) -> list[Network]:
        return without(collapsed(self.networks), self.excepted)

    @property
    def is_anywhere(self) -> bool:
        return tuple(self.addresses) == EVERY_ADDRESS

    @property
    def place(self) -> str:
        if self.name:
            return spelled(self.name)
        ranges = "anywhere" if self.networks == EVERY_ADDRESS else joined(map(str, self.networks))
        return f"{ranges} except {joined(map(str, self.excepted))}" if self.excepted else ranges

    @property
    def value(self) -> str:
        return f"{self.place}, port {self.ports}" if self.ports else self.place

    def may_use_port(self, number: int) -> bool:
        return self.ports is None or self.ports.first <= number <= self.ports.last

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return self.cover_of(others)(self)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        by_ports: dict[Ports | None, list[Traffic]] = {}
        for other in others:
            by_ports.setdefault(other.ports, []).append(other)
        ends = {ports: _Ends(grants) for ports, grants in by_ports.items()}
        ranges = [ports for ports in ends if ports is None or (ports.first < ports.last and not ports.name)]

        def is_covered_on(grant: Self, ports: Ports | None) -> bool:
            wider = [each for each in ranges if _ports_cover(each, ports)]
            usable = [ends[each] for each in [ports, *wider] if each in ends]
            if not grant.networks:
                return any(each.include(grant) for each in usable)
            left = list(map(numbered, grant.addresses))
            for each in usable:
                left = list(each.addresses.outside(left))
            return not left

        return lambda grant: (
            is_covered_on(grant, grant.ports)
            or all(is_covered_on(grant, piece) for piece in _pieces(grant.ports, ends))
        )


def _pieces(ports: Ports | None, others: Iterable[Ports | None]) -> list[Ports | None]:
    """The range, cut wherever one of the others starts or ends, since several may cover it together."""
    if ports is None or ports.name or ports.first >= ports.last:
        return [ports]
    edges = {edge for each in others if each for edge in (each.first, each.last + 1)}
    cuts = sorted(edge for edge in edges if ports.first < edge <= ports.last)
    spans = pairwise([ports.first, *cuts, ports.last + 1])
    return [ports._replace(first=first, last=end - 1) for first, end in spans]


class _Ends:
    """All the addresses, names and selectors that are allowed on one range of ports."""

    def __init__(self, grants: Sequence[Traffic]) -> None:
        self.addresses = AddressSet(network for grant in grants for network in grant.addresses)
        self._is_anywhere = not any(self.addresses.outside(map(numbered, EVERY_ADDRESS)))
        self._names = {grant.name for grant in grants if not grant.networks and grant.terms is None}
        selectors = {grant.terms for grant in grants if grant.terms is not None}
        uses = Counter(term for terms in selectors for term in terms)
        self._by_rarest_term: dict[str | None, list[frozenset[str]]] = {}
        for terms in selectors:
            self._by_rarest_term.setdefault(min(terms, key=uses.__getitem__, default=None), []).append(terms)

    def include(self, grant: Traffic) -> bool:
        if self._is_anywhere or grant.terms is None:
            return self._is_anywhere or grant.name in self._names
        candidates = (terms for term in [None, *grant.terms] for terms in self._by_rarest_term.get(term, ()))
        return any(terms <= grant.terms for terms in candidates)


def _ports_cover(outer: Ports | None, inner: Ports | None) -> bool:
    if outer is None or inner is None or outer.name:
        return outer is None or outer == inner
    return outer.protocol == inner.protocol and outer.first <= inner.first and inner.last <= outer.last


@dataclass(frozen=True)
class Egress(Traffic):
    kind = "egress"


@dataclass(frozen=True)
class Ingress(Traffic):
    """Yield it only for what can really connect in: a published port, or an open pod or host network."""

    kind = "ingress"


@dataclass(frozen=True)
class Peer(Grant):
    kind = "peer"
    bears_on = (*c.NETWORK, c.CONTROL_SOCKET, c.HOST_PATHS)
    name: str
    shares: str
    """Such as `network`, `volume` or `PID namespace`."""
    reaches: frozenset[str] = frozenset()
    """What it reaches in turn, in words. `OPEN_NETWORK` among them keeps egress from being confirmed."""

    OPEN_NETWORK: ClassVar[str] = "an open network"

    @property
    def value(self) -> str:
        further = f", and reaches {joined(sorted(self.reaches))}" if self.reaches else ""
        return f"{spelled(self.name)} (shares its {self.shares}{further})"

    @property
    def slot(self) -> str:
        return f"{self.name} {self.shares}"

    def covers(self, other: Self) -> bool:
        return self.slot == other.slot and self.reaches >= other.reaches


@dataclass(frozen=True)
class Limit(Grant):
    """Yield one for memory, CPU, processes and the deadline even where there is no limit."""

    kind = "limit"
    resource: Resource
    amount: float | None
    """In bytes, cores, processes or seconds. None if the files set no limit."""
    part: str = ""
    """What it binds, if not the whole sandbox: a container of a pod, or a tmpfs."""
    is_decisive: bool = field(default=True, compare=False)
    """False if something else may set a limit, or this one may not bind. It then settles no control."""

    @property
    def value(self) -> str:
        name = f"{'CPU' if self.resource == 'cpu' else self.resource}{f' of {self.part}' * bool(self.part)}"
        return f"{name}: {'no limit' if self.amount is None else _amount(self.resource, self.amount)}"

    @property
    def slot(self) -> str:
        return f"{self.resource} {self.part}"

    @property
    def controls(self) -> tuple[str, ...]:
        return ("resources.memory" if self.resource == "swap" else f"resources.{self.resource}",)

    def covers(self, other: Self) -> bool:
        is_as_high = self.amount is None or (other.amount is not None and other.amount <= self.amount)
        return self.resource == other.resource and is_as_high

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        same_part = [other for other in others if other.slot == self.slot]
        return super().is_covered_by(same_part or others)


def _amount(resource: Resource, amount: float) -> str:
    unit = {"cpu": "core", "deadline": "second", "processes": ""}.get(resource)
    if unit is None:
        power = min(5, max(0, int(amount).bit_length() - 1) // 10)
        return f"{amount / 1024**power:,.6g} {('bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB')[power]}"
    return f"{amount:,.12g} {unit}{'s' * bool(unit and amount != 1)}".strip()


def beyond(grants: Iterable[Grant], others: Sequence[Grant]) -> list[Grant]:
    """Those of `grants` that give the code something which `others` do not."""
    by_type: dict[type[Grant], list[Grant]] = {}
    for other in others:
        by_type.setdefault(type(other), []).append(other)
    covers = {kind: kind.cover_of(each) for kind, each in by_type.items()}
    same = {(other, other.value) for other in others}
    is_privileged = privileged_mode(others) is not None
    return [
        grant
        for grant in grants
        if (grant, grant.value) not in same
        and not (is_privileged and isinstance(grant, Capability | Device | Syscalls))
        and not (type(grant) in covers and covers[type(grant)](grant))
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
    distinct: dict[tuple[Grant, str], Grant] = {}
    for grant in grants:
        distinct.setdefault((grant, grant.value), grant)
    return tuple(sorted(distinct.values(), key=lambda grant: get_args(GrantKind).index(grant.kind)))
