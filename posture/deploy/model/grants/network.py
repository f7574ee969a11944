"""Where the code may connect, who may connect to it, and what stands beside it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from typing import ClassVar, NamedTuple, Self

from posture.deploy.model import domains
from posture.deploy.model.addresses import EVERY_ADDRESS, AddressSet, Network, collapsed, numbered, without
from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants.base import Grant
from posture.deploy.parsing.placeholders import display
from posture.text import joined


class Ports(NamedTuple):
    protocol: str = "tcp"
    """`any` is TCP, UDP and SCTP. For `icmp`, the `name` is the type of message."""
    first: int = 0
    last: int = 65535
    name: str = ""
    """For a port whose number the files do not show."""

    def __str__(self) -> str:
        numbers = str(self.first) if self.first == self.last else f"{self.first}-{self.last}"
        numbers = self.name or numbers
        return numbers if self.protocol == "any" else f"{numbers}/{self.protocol}"


@dataclass(frozen=True)
class Traffic(Grant):
    """One end of a connection, on one range of ports. It is addresses, a `domain`, or else a `name`."""

    bears_on = NETWORK
    networks: tuple[Network, ...] = ()
    excepted: tuple[Network, ...] = ()
    name: str = ""
    """Words for what has no address here, such as `pods with app=proxy`. With `networks`, words for those."""
    terms: frozenset[str] | None = None
    """For a selector, all that it demands. One that demands more selects less."""
    ports: Ports | None = None
    """None for every port of every protocol."""
    domain: str = ""
    """A name or a pattern, in lower case. `excepted` then holds the addresses that it may not lead to."""
    only: str = ""
    """Words for the requests that a filter lets through, if not all."""
    skips_pods: bool = False
    """Its addresses match no pod or node of the cluster."""
    through: str = ""
    """The peer that may connect there, if the code itself may not."""
    condition: str = ""
    """A clause such as `if that policy applies`, if only another reading of the files gives it."""

    LOOKUPS: ClassVar[str] = "listed lookups"
    """As `only`, with a `domain`: it may be looked up. With a peer: that is asked for those domains alone."""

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
        if self.name or self.domain:
            return display(self.name or self.domain)
        ranges = joined(map(str, self.networks))
        if self.networks == EVERY_ADDRESS:
            ranges = "anywhere outside the cluster" if self.skips_pods else "anywhere"
        return f"{ranges} except {joined(map(str, self.excepted))}" if self.excepted else ranges

    @property
    def words(self) -> str:
        details = []
        if self.ports and not self.is_a_lookup:
            is_ping = self.ports.protocol == "icmp"
            details.append(f"ICMP type {self.ports.name}" if is_ping else f"port {self.ports}")
            details += [f"{self.only} only"] if self.only else []
        if self.domain and self.excepted:
            details.append("not at a denied address")
        details += [f"through {self.through}"] if self.through else []
        details += [self.condition] if self.condition else []
        place = f"DNS for {self.place}" if self.is_a_lookup else self.place
        # Domains come in long lists, in which a further comma would mislead.
        return f"{place} ({', '.join(details)})" if self.domain and details else ", ".join([place, *details])

    @property
    def slot(self) -> str | None:
        return f"{self.domain} {self.ports} {self.through}" if self.domain else None

    @property
    def is_a_lookup(self) -> bool:
        return bool(self.domain) and self.only == self.LOOKUPS

    def may_use_port(self, number: int) -> bool:
        return self.ports is None or self.ports.first <= number <= self.ports.last

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return self.cover_of(others)(self)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        @cache
        def cover(only: str, through: str, needs_pods: bool, is_sure: bool) -> _Cover:
            usable = (each for each in others if not (is_sure and each.condition))
            fitting = (each for each in usable if each.only in ("", only) and each.through in ("", through))
            return _Cover([each for each in fitting if not (needs_pods and each.skips_pods)])

        def is_covered(grant: Self) -> bool:
            if grant.is_a_lookup:
                return any(each._allows_lookup(grant) for each in others)
            is_outside = grant.skips_pods or grant.domain or (grant.networks and not grant.is_anywhere)
            return cover(grant.only, grant.through, not is_outside, not grant.condition).includes(grant)

        return is_covered

    def _allows_lookup(self, lookup: Self) -> bool:
        if self.through not in ("", lookup.through) or (self.condition and not lookup.condition):
            return False
        if self.domain:
            return domains.includes(self.domain, lookup.domain)
        is_a_name_server = self.is_anywhere or (self.ports is not None and self.ports.last == 53)
        return is_a_name_server and self.may_use_port(53) and not self.only


class _Cover:
    """Answers quickly whether some grants, taken together, allow another."""

    def __init__(self, grants: Sequence[Traffic]) -> None:
        by_ports: dict[Ports | None, list[Traffic]] = {}
        for grant in grants:
            for ports in _by_protocol(grant.ports):
                by_ports.setdefault(ports, []).append(grant)
        self._ends = {ports: _Ends(each) for ports, each in by_ports.items()}
        self._ranges = [
            ports for ports in by_ports if ports is None or (ports.first < ports.last and not ports.name)
        ]

    def includes(self, grant: Traffic) -> bool:
        return all(
            self._includes_on(grant, ports)
            or all(self._includes_on(grant, piece) for piece in _pieces(ports, self._ends))
            for ports in _by_protocol(grant.ports)
        )

    def _includes_on(self, grant: Traffic, ports: Ports | None) -> bool:
        wider = [each for each in self._ranges if _ports_cover(each, ports)]
        usable = [self._ends[each] for each in [ports, *wider] if each in self._ends]
        if not grant.networks:
            return any(each.include(grant) for each in usable)
        left = list(map(numbered, grant.addresses))
        for each in usable:
            left = list(each.addresses.outside(left))
        return not left


def _by_protocol(ports: Ports | None) -> list[Ports | None]:
    if ports is None or ports.protocol != "any":
        return [ports]
    return [ports._replace(protocol=each) for each in ("tcp", "udp", "sctp")]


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
        self._domains: dict[str, list[Traffic]] = {}
        for grant in (each for each in grants if each.domain):
            self._domains.setdefault(grant.domain, []).append(grant)
        self._patterns = [each for each in self._domains if "*" in each]
        selectors = {grant.terms for grant in grants if grant.terms is not None}
        uses = Counter(term for terms in selectors for term in terms)
        self._by_rarest_term: dict[str | None, list[frozenset[str]]] = {}
        for terms in selectors:
            self._by_rarest_term.setdefault(min(terms, key=uses.__getitem__, default=None), []).append(terms)

    def include(self, grant: Traffic) -> bool:
        if grant.domain:
            return self._include_domain(grant)
        if self._is_anywhere or grant.terms is None:
            return self._is_anywhere or grant.name in self._names
        candidates = (terms for term in [None, *grant.terms] for terms in self._by_rarest_term.get(term, ()))
        return any(terms <= grant.terms for terms in candidates)

    def _include_domain(self, grant: Traffic) -> bool:
        # A name can lead to any address that is not denied. Many rules name only those of IPv4.
        if not any(self.addresses.outside(map(numbered, without(EVERY_ADDRESS[:1], grant.excepted)))):
            return True
        wider = [grant.domain, *(each for each in self._patterns if domains.includes(each, grant.domain))]
        others = (other for name in wider for other in self._domains.get(name, ()))
        return any(not without(other.excepted, grant.excepted) for other in others)


def _ports_cover(outer: Ports | None, inner: Ports | None) -> bool:
    if outer is None or inner is None or outer.name:
        return outer is None or outer == inner
    return outer.protocol == inner.protocol and outer.first <= inner.first and inner.last <= outer.last


class Egress(Traffic):
    kind = "egress"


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
        return f"{display(self.name)} (shares its {self.shares}{further})"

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
    def rename_key(self) -> object | None:
        return (self.image, self.shares, self.reaches) if self.image else None

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return not self.links.difference(*(other.links for other in others if other.shares == self.shares))
