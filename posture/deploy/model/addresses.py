"""Sets of address ranges, and whether one is a list of destinations or, in effect, the internet."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, collapse_addresses, ip_network
from typing import Literal, TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network
Breadth: TypeAlias = Literal["listed", "wide", "open"]

EVERY_ADDRESS: tuple[Network, ...] = (ip_network("0.0.0.0/0"), ip_network("::/0"))
INTERNAL: tuple[Network, ...] = tuple(
    map(
        ip_network,
        (
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "::1/128",
            "fc00::/7",
            "fe80::/10",
        ),
    )
)
"""Private, loopback and link-local ranges."""
SITE_RANGES = tuple(map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")))
_INTERNET = (ip_network("0.0.0.0/1"), ip_network("128.0.0.0/1"), ip_network("2000::/3"))
_PRIVATE = (
    ip_network("fc00::/7"),
    ip_network("fe80::/10"),
    ip_network("ff00::/8"),
    ip_network("224.0.0.0/4"),
)
# Each can stand for every IPv4 address: mapped, and through NAT64.
_IPV4_IN_IPV6 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
_WIDEST_LISTED_PREFIX = {4: 8, 6: 16}


def parse_network(text: str) -> Network | None:
    # Python also takes a netmask after the slash, which the formats here do not.
    if "." in text.partition("/")[2] or "%" in text:
        return None
    try:
        return ip_network(text, strict=False)
    except ValueError:
        return None


def within(inner: Network, outer: Network) -> bool:
    return (
        inner.version == outer.version
        and inner.prefixlen >= outer.prefixlen
        and inner.network_address in outer
    )


def collapsed(networks: Iterable[Network]) -> list[Network]:
    networks = list(networks)
    if len(networks) < 2:
        return networks
    return [
        *collapse_addresses(network for network in networks if isinstance(network, IPv4Network)),
        *collapse_addresses(network for network in networks if isinstance(network, IPv6Network)),
    ]


def without(networks: Iterable[Network], excepted: Iterable[Network]) -> list[Network]:
    return list(_without(tuple(networks), tuple(excepted)))


@lru_cache(maxsize=64)  # Most sandboxes reach every address, or all but the private ranges.
def _without(networks: tuple[Network, ...], excepted: tuple[Network, ...]) -> tuple[Network, ...]:
    left = list(networks)
    for hole in collapsed(excepted):
        left = [part for network in left for part in _less(network, hole)]
    return tuple(collapsed(left))


def _less(network: Network, hole: Network) -> Iterable[Network]:
    if within(network, hole):
        return ()
    return network.address_exclude(hole) if within(hole, network) else [network]  # type: ignore[arg-type]


def internal_part(networks: Iterable[Network]) -> list[Network]:
    return [part for network in networks for part in _internal_part_of(network)]


@lru_cache(maxsize=1024)
def _internal_part_of(network: Network) -> tuple[Network, ...]:
    pairs = ((network, internal) for internal in INTERNAL)
    return tuple(inner for pair in pairs for inner, outer in (pair, pair[::-1]) if within(inner, outer))


def touches_a_site_range(networks: Iterable[Network]) -> bool:
    """Whether any lies in the ranges that are set aside for private networks, and not for special uses."""
    return any(within(network, site) or within(site, network) for network in networks for site in SITE_RANGES)


def numbered(network: Network) -> tuple[int, int]:
    """Its first address and the one after its last, on one line that has IPv6 above IPv4."""
    first = int(network.network_address) + (1 << 33) * (network.version == 6)
    return first, first + (1 << network.max_prefixlen - network.prefixlen)


class AddressSet:
    """Answers quickly, however many ranges it holds."""

    def __init__(self, networks: Iterable[Network]) -> None:
        self._edges: list[int] = []
        for first, end in sorted(map(numbered, networks)):
            if self._edges and first <= self._edges[-1]:
                self._edges[-1] = max(self._edges[-1], end)
            else:
                self._edges += first, end

    def outside(self, stretches: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """The parts of these `numbered` ranges that the set lacks."""
        for first, end in stretches:
            index = bisect_right(self._edges, first)
            while first < end:
                edge = min(self._edges[index], end) if index < len(self._edges) else end
                if index % 2 == 0:
                    yield first, edge
                first, index = edge, index + 1


def breadth_of(networks: Iterable[Network]) -> Breadth:
    return _breadth_of(tuple(networks))


@lru_cache(maxsize=64)  # Several rules ask about each grant.
def _breadth_of(networks: tuple[Network, ...]) -> Breadth:
    joined = collapsed(networks)
    if len(joined) == 1 and joined[0].version == 4 and joined[0].prefixlen >= _WIDEST_LISTED_PREFIX[4]:
        return "listed"  # Most rules are like this, and there can be thousands.
    if any(within(part, network) for network in joined for part in _INTERNET):
        return "open"
    # The internet with the private ranges, or a few others, cut out is still the internet.
    if any(
        sum(net.num_addresses for net in joined if within(net, part)) * 2 > part.num_addresses
        for part in _INTERNET
    ):
        return "open"
    if any(within(part, network) for network in joined for part in _IPV4_IN_IPV6):
        return "wide"
    public = [network for network in joined if not any(within(network, part) for part in _PRIVATE)]
    return "wide" if any(net.prefixlen < _WIDEST_LISTED_PREFIX[net.version] for net in public) else "listed"
