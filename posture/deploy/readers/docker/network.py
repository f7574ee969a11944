"""Which networks a container joins, where they lead, and who may connect to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from posture.deploy.model.addresses import parse_network
from posture.deploy.model.facts import Doubt, Fact, follows, known, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Egress, Ingress, Peer, Ports, Power, Privilege
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, depending_on, display, is_unset, shown
from posture.deploy.readers.common.containers import capability_name
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import chosen
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, text_at

Route: TypeAlias = Literal["open", "internal", "unseen"]

ANY_NETWORK = (*NETWORK, Field.NAMESPACES)
_ENGINE_DEFAULT = regex("|bridge|default|nat|slirp4netns|pasta|private|podman")
_PORT = regex(r"(?:(?:(\[.*\]|.*):)?[^:]*:)?([^:/]+)(?:/(\w+))?")
_RANGE = regex("([0-9]{1,5})(?:-([0-9]{1,5}))?")
_THROUGH_THE_HOST = "the host, on a network that publishes no port"


def route_shown_by(facts: Sequence[Fact]) -> Route:
    if any(isinstance(fact, Egress) for fact in facts):
        return "open"
    is_in_doubt = any(isinstance(fact, Doubt) and Field.EGRESS in fact.about for fact in facts)
    return "unseen" if is_in_doubt else "internal"


def network_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    facts: list[Fact] = []
    mode = chosen(service, "network_mode")
    if mode is not None:
        facts += depending_on(mode, ANY_NETWORK, _attached(mode, around))
    if mode is None or not mode or fields.get(service, "networks"):
        for name in networks_of(service):
            facts += depending_on(name, NETWORK, _attached(name, around, is_mode=False))
        if not fields.get(service, "networks"):
            place = service.key_span("networks")
            facts = [replace(each, span=place) if each.span == name.span else each for each in facts]
    route = route_shown_by(facts)
    if route == "open" and (firewall := around.firewall(service)):
        facts = [each for fact in facts for each in _behind(firewall, fact)]
    yield from facts
    if not is_offline(service):
        for port in _published(service):
            # Docker publishes no port of a container whose networks are all internal.
            yield replace(port, networks=(), name=_THROUGH_THE_HOST) if route == "internal" else port
        yield from _names_for_the_host(service)


def is_offline(service: Map) -> bool:
    mode = fields.text(service, "network_mode")
    return mode == "none" and not is_unset(mode) and not fields.get(service, "networks")


def networks_of(service: Map) -> list[Text]:
    """List the networks that `networks` names, whatever `network_mode` says."""
    if not (written := fields.get(service, "networks")):
        return [text_at("default", service.key_span("networks"))]
    bounds.at_most(bounds.NETWORKS, len(written), "networks in one service", written.span)
    if not isinstance(written, Map):
        return fields.texts(service, "networks")
    names = (value if is_unset(value) and is_unset(key) else key for key, value in written.items())
    return [name for name in names if isinstance(name, Text)]


def _attached(name: Text, around: Surroundings, *, is_mode: bool = True) -> Iterator[Fact]:
    if (defined := around.network_facts(name, is_mode=is_mode)) is not None:
        yield from defined
    elif name == "none":
        yield known(NETWORK, "it has no network", name.span)
    elif name == "host":
        yield from host_network("it uses the host's network", name.span)
    elif _ENGINE_DEFAULT.fullmatch(name):
        yield from open_network("it is on the engine's default network, which is open", name.span)
    else:
        # A network of the engine has a namespace of its own, which `container:NAME` may not.
        about = ANY_NETWORK if ":" in name else NETWORK
        yield from unseen_network(about, f"it joins a network that is set up elsewhere ({shown(name)})", name)


def host_network(reason: str, span: Span) -> Iterator[Fact]:
    grant = Privilege(Power.HOST_NAMESPACE, "network", reason=reason, span=span)
    yield from (grant, Egress.anywhere(grant), Ingress.anywhere(grant), host_peer(span))


def open_network(reason: str, span: Span) -> Iterator[Fact]:
    yield host_peer(span)
    yield Egress.anywhere(Fact(reason=reason, span=span))


def unseen_network(about: tuple[Field, ...], reason: str, written: Node) -> Iterator[Fact]:
    yield unknown(about, reason, written.span, digest_of(written))
    yield host_peer(written.span)


def host_peer(span: Span) -> Peer:
    reason = "the host has an address on its network, so they can connect to each other"
    return Peer("the host", "network's bridge", reason=reason, span=span)


def _behind(firewall: str, fact: Fact) -> Iterator[Fact]:
    if isinstance(fact, Egress) and fact.is_anywhere:
        reason = f"its network is open, but {firewall} may filter it"
        yield follows(NETWORK, reason, fact.span)
        yield Egress(name=f"whatever {firewall.replace('`', '')} lets out", reason=reason, span=fact.span)
    else:
        yield fact


def _published(service: Map) -> Iterator[Ingress]:
    if (every := fields.get(service, "publish_all")) is not None and fields.may_be_true(every):
        reason = "it publishes every port that its image exposes"
        yield Ingress(name="anywhere, on each port that the image exposes", reason=reason, span=every.span)
    for entry in fields.items(service, "ports"):
        address: str | None
        protocol: str | None
        if isinstance(entry, Map):
            target = fields.required_text(entry, "target", "this port")
            address, number, protocol = (
                fields.text(entry, "host_ip"),
                str(target),
                fields.text(entry, "protocol"),
            )
            is_assumed = any(is_unset(entry.get(key)) for key in ("host_ip", "target"))
        elif parts := _PORT.fullmatch(target := fields.as_text(entry, "a port")):
            address, number, protocol = parts.groups()
            is_assumed = is_unset(target)
        elif is_unset(target):
            address, number, protocol, is_assumed = BLANK, BLANK, None, True
        else:
            raise InputError("this is not a valid port", "write `[[ADDRESS:]HOST:]CONTAINER`", entry.span)
        ports = _ports(number, (protocol or "tcp").lower(), target)
        yield replace(_from(address or "", ports, entry.span), assumed=is_assumed)


def _ports(number: str, protocol: str, written: Text) -> Ports:
    if found := _RANGE.fullmatch(number):
        return Ports(protocol, int(found[1]), int(found[2] or found[1]))
    if is_unset(written):
        return Ports(protocol, name=display(written))
    raise InputError(f"{shown(written)} is not a valid port", "write a number or a range", written.span)


def _from(address: str, ports: Ports, span: Span) -> Ingress:
    network = parse_network(address.strip("[]"))
    if not address or (network and network[0].is_unspecified):
        return Ingress.anywhere(
            Fact(reason="it publishes a port on every address of the host", span=span), ports
        )
    if network and network.is_loopback:
        reason = "it publishes a port on the host's loopback address"
        return Ingress(name="the host's loopback", ports=ports, reason=reason, span=span)
    name = (
        f"whatever reaches the host at {network[0] if network else 'an address that the files do not show'}"
    )
    return Ingress(name=name, ports=ports, reason="it publishes a port on one address of the host", span=span)


def _names_for_the_host(service: Map) -> Iterator[Fact]:
    written = fields.get(service, "extra_hosts")
    for entry in written.values() if isinstance(written, Map) else fields.items(service, "extra_hosts"):
        if "host-gateway" in entry:
            yield Privilege(Power.OTHER, "a name for the host's address", span=entry.span)


def may_filter(service: Map) -> bool:
    """Tell whether a container has the power to set a firewall in its network namespace."""
    return "NET_ADMIN" in map(capability_name, fields.texts(service, "cap_add"))
