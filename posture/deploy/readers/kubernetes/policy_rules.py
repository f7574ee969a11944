"""What one rule of a NetworkPolicy allows, and whether the API server would take the policy."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from posture.deploy.model.addresses import EVERY_ADDRESS, parse_network, within
from posture.deploy.model.facts import Fact, follows, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Egress, Ingress, Ports, Traffic
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import is_unset, shown, spelled, unset_reason
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.selectors import Labels, pod_sets
from posture.deploy.readers.kubernetes.values import whole
from posture.findings import InputError
from posture.syntax.tree import Map, Text

MOST_EXCEPTIONS = 256

_OTHER_DNS_PORTS = (853, 5353)
_NAME = re.compile(r"[a-z0-9][a-z0-9.-]{0,252}")
_PORT_NAME = re.compile(r"(?=.*[a-z])[a-z0-9-]{1,15}")


class Direction(NamedTuple):
    policy_type: str
    rules_key: str
    peers_key: str
    grant: type[Traffic]
    field: Field
    words: str


OUTBOUND = Direction("Egress", "egress", "to", Egress, Field.EGRESS, "to")
INBOUND = Direction("Ingress", "ingress", "from", Ingress, Field.INGRESS, "from")


def rule_facts(direction: Direction, rule: Map, namespace: Text | None, labels: Labels) -> Iterator[Fact]:
    """`namespace` is the policy's, and `labels` are those of the pod that it selects."""
    listed = [ports_of(fields.text(each, "port"), each) for each in fields.mappings(rule, "ports")]
    all_ports: list[Ports | None] = [*listed] or [None]
    if not (peers := fields.mappings(rule, direction.peers_key)):
        for ports in all_ports:
            what = f"port {ports}" if ports else "all traffic"
            reason = f"this rule allows {what} {direction.words} the whole internet"
            yield direction.grant(EVERY_ADDRESS, ports=ports, reason=reason, span=rule.span)
    for peer in peers:
        if block := fields.mapping(peer, "ipBlock"):
            yield from _block_facts(direction, block, all_ports)
        if any(fields.get(peer, key) is not None for key in ("podSelector", "namespaceSelector")):
            yield from _selector_facts(direction, peer, namespace, all_ports)
            for ports in all_ports if labels.are_a_peer(peer, namespace) else ():
                yield direction.grant(name="other pods with its own labels", ports=ports, span=peer.span)
        elif not block:
            reason = "this rule has a peer that names nothing"
            yield unknown(direction.field, reason, peer.span, digest_of(rule))
    if direction is OUTBOUND and any(
        each and each.first == each.last in _OTHER_DNS_PORTS for each in all_ports
    ):
        reason = "this rule allows a port that name servers use"
        yield follows(Field.NAME_SERVERS, reason, rule.span)


def _selector_facts(
    direction: Direction, peer: Map, namespace: Text | None, all_ports: Sequence[Ports | None]
) -> Iterator[Fact]:
    for pods in pod_sets(peer, namespace):
        for ports in all_ports:
            yield direction.grant(name=pods.words, terms=pods.terms, ports=ports, span=peer.span)
        if direction is OUTBOUND and not pods.is_listed and not all(map(_is_dns, all_ports)):
            reason = "this rule allows every pod in the cluster, or all but a few"
            yield follows(Field.EGRESS, reason, peer.span)
        if direction is OUTBOUND and "dns" in pods.words.lower():
            reason = "it may reach the cluster's name servers, which may resolve any name"
            yield follows(Field.NAME_SERVERS, reason, peer.span)


def _block_facts(direction: Direction, block: Map, all_ports: Sequence[Ports | None]) -> Iterator[Fact]:
    written = [fields.required_text(block, "cidr", "this `ipBlock`"), *fields.texts(block, "except")]
    bounds.at_most(MOST_EXCEPTIONS, len(written) - 1, "exceptions to one address range", block.span)
    networks = []
    for text in written:
        if (network := parse_network(text)) is None:
            reason = unset_reason(text) if is_unset(text) else f"{shown(text)} is not an address range"
            yield unknown(direction.field, reason, text.span, digest_of([block, list(map(str, all_ports))]))
            return
        networks.append(network)
    # The value of a variable is never shown.
    is_literal = all(type(text) is Text for text in written)
    name = "" if is_literal else " except ".join(map(spelled, written))
    for ports in all_ports:
        yield direction.grant((networks[0],), tuple(networks[1:]), name, ports=ports, span=written[0].span)


def ports_of(number: Text | None, entry: Map) -> Ports:
    written = fields.text(entry, "protocol")
    protocol = spelled(written).lower() if written else "tcp"
    if number is None:
        return Ports(protocol)
    last = fields.text(entry, "endPort") or number
    try:
        return Ports(protocol, whole(number), whole(last))
    except InputError:  # It is a port's name, or a placeholder.
        return Ports(protocol, name="-".join(dict.fromkeys(map(spelled, (number, last)))))


def _is_dns(ports: Ports | None) -> bool:
    return ports is not None and ports.first == ports.last == 53


def is_refused(policy: Object, allowed: Iterable[Fact]) -> bool:
    """Whether the API server would refuse it for a common mistake. The pod then runs without it."""
    types = fields.texts(policy.spec, "policyTypes")
    return (
        policy.version != "v1"
        or not (_NAME.fullmatch(policy.name) or "$" in policy.name or "{{" in policy.name)
        or len(types) > 2
        or any(
            each not in (OUTBOUND.policy_type, INBOUND.policy_type) and not is_unset(each) for each in types
        )
        or not all(_is_valid(grant) for grant in allowed if isinstance(grant, Traffic))
    )


def _is_valid(grant: Traffic) -> bool:
    if any(hole == grant.networks[0] or not within(hole, grant.networks[0]) for hole in grant.excepted):
        return False
    if (ports := grant.ports) is None or " " in ports.protocol + ports.name:  # Only a placeholder has spaces.
        return True
    has_number = 0 < ports.first <= ports.last <= 65535 or ports == Ports(ports.protocol)
    return ports.protocol in ("tcp", "udp", "sctp") and bool(
        _PORT_NAME.fullmatch(ports.name) if ports.name else has_number
    )
