"""Rules on where the code may connect, and who may connect to it."""

from collections.abc import Iterator
from ipaddress import ip_network

from posture.deploy import controls as c
from posture.deploy.model import domains
from posture.deploy.model.addresses import breadth_of, internal_part, touches_a_site_range, within
from posture.deploy.model.grants import Egress, Peer
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import shown
from posture.deploy.rules.effect import Effect, effect

# Nearly every cloud has the first. Only some have the others, which hand out credentials too.
_METADATA_ADDRESSES = """
    169.254.169.254 169.254.169.252 169.254.170.2 169.254.170.23 100.100.100.200
    fd00:ec2::254 fd00:ec2::23 fd20:ce::254
"""
_METADATA = tuple(map(ip_network, _METADATA_ADDRESSES.split()))
# Fewer internal addresses than this may be a few chosen hosts, such as a proxy.
_SMALLEST_RANGE = 256


def open_egress(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in filter(_is_open, sandbox.egress):
        if _is_only_dns(egress):
            reason = "it may reach port 53 of any address, which can carry data out"
            yield effect("cannot-tell", c.EGRESS, egress, reason)
        else:
            yield effect("contradicted", c.EGRESS, egress, _reason(egress))
    ranges = [each for each in sandbox.egress if each.networks]
    if ranges and breadth_of(network for each in ranges for network in each.addresses) != "listed":
        reason = "the addresses that it may reach are too many to call a list"
        yield effect("cannot-tell", [c.EGRESS, c.DNS], ranges[-1], reason)


def name_servers(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in (each for each in sandbox.egress if each.only != Egress.LOOKUPS):
        if _is_open(egress) and _surely_uses_port(egress, 53):
            yield effect("contradicted", c.DNS, egress, f"{_reason(egress)}, so it can ask any name server")
        elif _is_open(egress) or egress.may_use_port(53):
            yield effect(
                "cannot-tell", c.DNS, egress, f"{_reason(egress)}, where something may resolve any name"
            )


def domain_patterns(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in (each for each in sandbox.egress if each.domain):
        name = shown(egress.place)
        if domains.is_open_to_anyone(egress.domain):
            verb, control = ("look up", c.DNS) if egress.is_a_lookup else ("connect to", c.EGRESS)
            reason = f"it may {verb} {name}, which includes names that anyone can register"
            yield effect("contradicted", control, egress, reason)
        if domains.may_carry_data(egress.domain):
            reason = f"it may look up any name like {name}, which carries data to that domain's name server"
            yield effect("cannot-tell", c.DNS, egress, reason)


def internal_addresses(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in (each for each in sandbox.egress if not each.is_a_lookup):
        if not egress.networks:
            controls = [c.INTERNAL_REACH] if _is_only_dns(egress) else [c.INTERNAL_REACH, c.METADATA]
            reason = f"{_reason(egress)}; what that leads to is not in these files"
            yield effect("cannot-tell", controls, egress, reason)
        elif internal := internal_part(egress.addresses):
            is_range = sum(each.num_addresses for each in internal) >= _SMALLEST_RANGE and not _is_only_dns(
                egress
            )
            # The internet less the private ranges still has some for special uses, which may lead nowhere.
            is_range = is_range and (not _is_open(egress) or touches_a_site_range(internal))
            reason = f"{_reason(egress)}, which includes private addresses"
            yield effect("contradicted" if is_range else "cannot-tell", c.INTERNAL_REACH, egress, reason)


def metadata_addresses(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in (each for each in sandbox.egress if not _is_only_dns(each)):
        internal = internal_part(egress.addresses)
        reached = next((each for each in _METADATA if any(within(each, part) for part in internal)), None)
        if reached == _METADATA[0]:
            reason = f"{_reason(egress)}, which includes the metadata service's address"
            yield effect(
                "contradicted" if _surely_uses_port(egress, 80) else "cannot-tell", c.METADATA, egress, reason
            )
        elif reached:
            reason = f"{_reason(egress)}, which includes {reached[0]}, where some clouds hand out credentials"
            yield effect("cannot-tell", c.METADATA, egress, reason)


def open_ingress(sandbox: Sandbox) -> Iterator[Effect]:
    for ingress in sandbox.ingress:
        reason = ingress.reason or f"connections are let in from {ingress.value}"
        if breadth_of(ingress.addresses) == "open":
            yield effect("contradicted", c.INGRESS, ingress, reason)
        else:
            reason += "; a person must judge whether that is only the controller"
            yield effect("cannot-tell", c.INGRESS, ingress, reason)


def peers_pass_traffic_on(sandbox: Sandbox) -> Iterator[Effect]:
    for peer in sandbox.peers:
        reason = peer.reason or f"it shares a {peer.shares} with {shown(peer.name)}"
        if Peer.OPEN_NETWORK in peer.reaches:
            reason += ", which is on an open network too, and so decides what gets out"
            yield effect("cannot-tell", c.NETWORK, peer, reason)
        else:
            yield effect("cannot-tell", (c.INTERNAL_REACH, c.INGRESS), peer, reason)


def peers_reach_further(sandbox: Sandbox) -> Iterator[Effect]:
    for egress in sandbox.egress_of_peers:
        reason = f"it may connect to {shown(egress.through)}, which may reach {egress.place} on its behalf"
        if _is_wide(egress):
            yield effect("cannot-tell", (c.EGRESS, c.DNS), egress, reason)
        elif egress.may_use_port(53):
            yield effect("cannot-tell", c.DNS, egress, reason)


def proxies_decide(sandbox: Sandbox) -> Iterator[Effect]:
    for proxy in () if sandbox.is_offline else sandbox.proxies:
        reason = f"{proxy.reason}, and a proxy resolves names and decides what gets out"
        yield effect("cannot-tell", (c.EGRESS, c.INTERNAL_REACH, c.METADATA, c.DNS), proxy, reason)


def _reason(egress: Egress) -> str:
    return egress.reason or f"it may connect to {egress.value}"


def _is_open(egress: Egress) -> bool:
    return breadth_of(egress.addresses) == "open"


def _is_wide(egress: Egress) -> bool:
    return breadth_of(egress.addresses) != "listed" or domains.is_open_to_anyone(egress.domain)


def _is_only_dns(egress: Egress) -> bool:
    return egress.ports is not None and (egress.ports.first, egress.ports.last) == (53, 53)


def _surely_uses_port(egress: Egress, port: int) -> bool:
    return egress.may_use_port(port) and not (egress.ports and egress.ports.name)


RULES = (
    open_egress,
    name_servers,
    domain_patterns,
    internal_addresses,
    metadata_addresses,
    open_ingress,
    peers_pass_traffic_on,
    peers_reach_further,
    proxies_decide,
)
