"""Where the code may connect, who may connect to it, and what stands beside it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, NamedTuple, Self

from posture.deploy.model.addresses import EVERY_ADDRESS, AddressSet, Network, collapsed, numbered, without
from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants.base import Grant
from posture.deploy.parsing.placeholders import spelled
from posture.text import joined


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

    bears_on = NETWORK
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
    def words(self) -> str:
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
    bears_on = (*NETWORK, Field.CONTROL_SOCKETS, Field.HOST_FILES)
    name: str
    shares: str
    """Such as `network`, `volume` or `PID namespace`."""
    reaches: frozenset[str] = frozenset()
    """What it reaches in turn, in words. `OPEN_NETWORK` among them keeps egress from being confirmed."""

    OPEN_NETWORK: ClassVar[str] = "an open network"

    @property
    def words(self) -> str:
        further = f", and reaches {joined(sorted(self.reaches))}" if self.reaches else ""
        return f"{spelled(self.name)} (shares its {self.shares}{further})"

    @property
    def slot(self) -> str:
        return f"{self.name} {self.shares}"

    def covers(self, other: Self) -> bool:
        return self.slot == other.slot and self.reaches >= other.reaches


@dataclass(frozen=True)
class Neighbours(Peer):
    """One service, or too many to name. Either way `diff` knows each one, and what it reaches."""

    links: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    image: str = field(default="", compare=False, repr=False)

    @property
    def likeness(self) -> object | None:
        return (self.image, self.shares, self.reaches) if self.image else None

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return not self.links.difference(*(other.links for other in others if other.shares == self.shares))
