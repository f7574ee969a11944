"""Where a service can send traffic, and who can connect to it."""

import re
from collections.abc import Iterator, Sequence

from posture.deploy.model.addresses import EVERY_ADDRESS, Network, breadth_of, collapsed, parse_network
from posture.deploy.model.facts import Doubt, Fact, follows, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import AllowedNames, Egress, Ingress, NameList
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, display, is_unset, unset_reason
from posture.deploy.readers.systemd.privileges import Account
from posture.deploy.readers.systemd.switches import (
    allowed_calls,
    is_native_only,
    name_list,
)
from posture.deploy.readers.systemd.syntax import Assignment
from posture.deploy.readers.systemd.unit import Unit
from posture.syntax.tree import Text

MOST_ADDRESSES = 256
_NAMED_RANGES = {
    "any": ("0.0.0.0/0", "::/0"),
    "localhost": ("127.0.0.0/8", "::1/128"),
    "link-local": ("169.254.0.0/16", "fe80::/64"),
    "multicast": ("224.0.0.0/4", "ff00::/8"),
}
_LOCAL_FAMILIES = NameList(False, frozenset({"AF_UNIX", "AF_NETLINK", "AF_ALG"}))
_FAMILY_NAMES = {"AF_LOCAL": "AF_UNIX", "AF_FILE": "AF_UNIX", "AF_ROUTE": "AF_NETLINK"}
_OTHER_FILTERS = ("IPEgressFilterPath", "BPFProgram", "RestrictNetworkInterfaces", "NFTSet", "Slice")
# They tune a socket, and do not change who may connect to it.
_SOCKET_TUNING = re.compile(
    "Backlog|KeepAlive.*|NoDelay|(Receive|Send)Buffer|MaxConnections.*|(Trigger|Poll)Limit.*|FileDescriptorName"
    "|RemoveOnStop|DeferAcceptSec|TimeoutSec|FlushPending|Priority|TCPCongestion|Timestamping|PipeSize|"
)


def network_facts(unit: Unit, account: Account, socket_unit: Sequence[Assignment]) -> Iterator[Fact]:
    """`socket_unit` is the socket that starts the service, if there is one."""
    families = allowed_families(unit)
    yield AllowedNames("address families", families, span=unit.span_of("RestrictAddressFamilies"))
    private, path = unit.enabled("PrivateNetwork"), unit.last("NetworkNamespacePath")
    for line in filter(None, unit.values("JoinsNamespaceOf", "Unit")):
        reason = "it shares namespaces that another unit sets up"
        yield unknown((*NETWORK, Field.HOST_FILES), reason, line.span, digest_of(line))
    if private and not path:
        yield known(NETWORK, "it has no network, on a host that supports namespaces", private.span)
        yield from _spare_address_filter(unit)
    else:
        yield from _shared_network(unit, account, families)
    yield from _handed_sockets(unit, socket_unit, is_private=private is not None)


def allowed_families(unit: Unit) -> NameList:
    lines = unit.lines("RestrictAddressFamilies")
    if lines[-1:] == ["none"]:
        return NameList(False)
    since_none = lines[max((index + 1 for index, line in enumerate(lines) if line == "none"), default=0) :]
    return name_list(unit, since_none, _family)


def _family(word: str) -> list[str]:
    name = word.upper()
    return [_FAMILY_NAMES.get(name, name)] if name.startswith("AF_") else []


def _shared_network(unit: Unit, account: Account, families: NameList) -> Iterator[Fact]:
    span = unit.span_of("PrivateNetwork")
    if families.allows("AF_UNIX"):
        reason = "it shares a network namespace, and so the abstract Unix sockets in it"
        yield follows(Field.NEIGHBOURS, reason, span)
    if lines := unit.lines("EnvironmentFile"):
        reason = "it has a network, and its `EnvironmentFile` could name a container engine"
        yield follows(Field.REMOTE_ENGINES, reason, lines[0].span)
    if lines := unit.lines("SocketBindDeny"):
        content = digest_of([lines, unit.lines("SocketBindAllow")])
        yield protection("`SocketBindDeny` and `SocketBindAllow` limit its ports", lines[0].span, content)

    denied, allowed = collapsed(_ranges(unit, "IPAddressDeny")), _ranges(unit, "IPAddressAllow")
    is_default_deny = set(denied) == set(EVERY_ADDRESS)
    if families.allows("AF_INET") or families.allows("AF_INET6"):
        yield from _traffic(unit, denied, allowed, is_default_deny)
    else:
        gap = _way_round_the_families(unit, families)
        span = unit.span_of("RestrictAddressFamilies")
        if gap is None:
            yield known(NETWORK, "it cannot open an IP socket", span)
            yield from _spare_address_filter(unit)
            return
        reason = f"it cannot open an IP socket, but {gap}"
        if is_default_deny:
            yield from _traffic(unit, denied, allowed, is_default_deny)
        else:
            yield Egress(name="whatever gets round RestrictAddressFamilies", reason=reason, span=span)
            yield follows(NETWORK, reason, span)
    if "NET_RAW" in account.usable and families.allows("AF_PACKET"):
        reason = "with `NET_RAW` it can send packets that the address filter does not see"
        yield follows(NETWORK, reason, account.ambient.span)


def _spare_address_filter(unit: Unit) -> Iterator[Doubt]:
    """Beside a stronger restriction, the filter is what is left if the host cannot apply that one."""
    if _ranges(unit, "IPAddressDeny"):
        ranges = [
            list(map(str, collapsed(_ranges(unit, key)))) for key in ("IPAddressDeny", "IPAddressAllow")
        ]
        yield protection(
            "`IPAddressDeny` filters its traffic too", unit.span_of("IPAddressDeny"), digest_of(ranges)
        )


def _way_round_the_families(unit: Unit, families: NameList) -> str | None:
    if not _LOCAL_FAMILIES.includes(families):
        return "other families can carry traffic"
    if not is_native_only(unit):
        return "without `SystemCallArchitectures=native`, 32-bit calls are not filtered"
    if allowed_calls(unit).allows("io_uring_setup"):
        return "io_uring can open one, unless `SystemCallFilter` refuses `io_uring_setup`"
    return None


def _traffic(
    unit: Unit, denied: list[Network], allowed: dict[Network, Text], is_default_deny: bool
) -> Iterator[Fact]:
    span = unit.span_of("IPAddressDeny" if denied else "PrivateNetwork")
    elsewhere = _decided_elsewhere(unit, is_default_deny)
    if elsewhere:
        yield elsewhere
    if denied:
        reason = (
            "every address that is not listed is denied" if is_default_deny else "these addresses are denied"
        )
        yield known(NETWORK, f"{reason}, on a host that supports BPF firewalls", span)
        for network, line in allowed.items():
            is_open = breadth_of([network]) == "open"
            reason = "`IPAddressAllow` beats `IPAddressDeny`, and allows the internet" if is_open else ""
            name = display(line) if isinstance(line, Filled) else ""
            yield from (
                way((network,), name=name, reason=reason, span=line.span) for way in (Egress, Ingress)
            )
        if breadth_of(allowed) == "open" and all(breadth_of([each]) != "open" for each in allowed):
            yield Egress(
                tuple(collapsed(allowed)), name="most of the internet", span=unit.span_of("IPAddressAllow")
            )
    if is_default_deny:
        return
    if elsewhere:
        yield Egress(
            name="whatever a filter or a namespace outside the file allows",
            reason=elsewhere.reason,
            span=elsewhere.span,
        )
        if denied:
            yield protection("`IPAddressDeny` restricts it", span, digest_of(list(map(str, denied))))
        return
    reason = "it uses the host's network" + (", less the denied addresses" if denied else ", unfiltered")
    yield Egress(EVERY_ADDRESS, tuple(denied), reason=reason, span=span)
    if "any" in unit.lines("SocketBindDeny") or unit.lines("IPIngressFilterPath"):
        yield follows(Field.INGRESS, "a filter outside the files decides who gets in", span)
    else:
        yield Ingress(EVERY_ADDRESS, tuple(denied), reason=reason, span=span)


def _decided_elsewhere(unit: Unit, is_default_deny: bool) -> Doubt | None:
    lists = [
        *unit.lines("IPAddressDeny"),
        *unit.lines("IPAddressAllow"),
        *unit.lines("RestrictAddressFamilies"),
    ]
    if unset := list(filter(is_unset, [*lists, unit.last("PrivateNetwork")])):
        line = next(filter(None, unset))
        return unknown(NETWORK, unset_reason(line), line.span, digest_of(unset))
    if is_default_deny:
        parent = unit.last("Slice")
        reason = "its slice can allow addresses that the unit denies"
        return follows(NETWORK, reason, parent.span) if parent else None
    if path := unit.last("NetworkNamespacePath"):
        reason = "it joins a network namespace that is set up elsewhere"
        return follows(NETWORK, reason, path.span)
    for key in _OTHER_FILTERS:
        if lines := unit.lines(key):
            reason = f"`{key}` may filter its traffic, in a way that the files do not show"
            return follows(NETWORK, reason, lines[-1].span)
    return None


def _ranges(unit: Unit, key: str) -> dict[Network, Text]:
    """Each with its line. Unlike most lists, these take no quotes."""
    words = [(word, line) for line in unit.lines(key) for word in re.split("[ \t]+", line)]
    bounds.at_most(MOST_ADDRESSES, len(words), f"addresses in `{key}`", unit.span_of(key))
    spellings = ((text, line) for word, line in words for text in _NAMED_RANGES.get(word, (word,)))
    return {network: line for text, line in spellings if (network := parse_network(text))}


def _handed_sockets(unit: Unit, socket_unit: Sequence[Assignment], is_private: bool) -> Iterator[Fact]:
    listeners = [line for line in socket_unit if line.key.startswith("Listen") and line.value]
    for _, key, address in listeners:
        is_contained = address.startswith(("/", "@", "%t")) or (key == "ListenStream" and is_private)
        reason = "it is handed a socket that its own restrictions do not cover"
        yield follows(Field.NEIGHBOURS if is_contained else NETWORK, reason, address.span)
        yield Ingress(name=f"whoever reaches its socket ({key}={display(address)})", span=address.span)
    others = [
        line
        for line in socket_unit
        if not _SOCKET_TUNING.fullmatch(line.key) and not line.key.startswith("Listen")
    ]
    if others:
        reason = "its socket unit decides who may connect, and posture does not judge how"
        yield unknown((), reason, others[0].value.span, digest_of(sorted(others)))
    streams = [unit.last(key) for key in ("StandardInput", "StandardOutput", "StandardError")]
    handed = [line for line in streams if line and (line == "socket" or line.startswith("fd"))]
    if lines := unit.lines("Sockets") or ([] if listeners else handed):
        reason = "it is handed a socket that is set up elsewhere"
        yield unknown(NETWORK, reason, lines[0].span, digest_of(lines))
