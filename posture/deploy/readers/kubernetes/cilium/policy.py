"""Which parts of a Cilium policy select a pod, and whether Cilium would take the policy."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Doubt, Fact
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, is_unset, shown
from posture.deploy.readers.kubernetes.cilium.labels import selects
from posture.deploy.readers.kubernetes.cilium.rules import RuleReader
from posture.deploy.readers.kubernetes.cilium.table import ENTITIES, PEER_KINDS, POLICY_OBJECT
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.policies import (
    DECIDED_ELSEWHERE,
    INBOUND,
    OUTBOUND,
    Direction,
    Policy,
    Subject,
    is_well_formed,
    unread_settings,
)
from posture.deploy.readers.kubernetes.values import is_surely, typed
from posture.syntax.tree import Map

_MOST_PORTS = 40
_PROTOCOLS = ("TCP", "UDP", "SCTP", "ANY")
_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)*\.?", re.ASCII)


def cilium_policies(found: Object, subject: Subject) -> Iterator[Policy | Doubt]:
    specs = [*filter(None, [found.spec]), *fields.mappings(found.body, "specs")]
    applying = [(spec, answer) for spec in specs if (answer := selects(found, spec, subject)) is not False]
    if specs and not applying:
        return
    yield from unread_settings(found, POLICY_OBJECT)
    # One bad rule voids the whole object, whichever pods it is for.
    readers = [RuleReader(found, each, subject) for each in (OUTBOUND, INBOUND)]
    read = {
        (id(spec), reader.direction, suffix): [
            fact
            for rule in fields.mappings(spec, reader.direction.key + suffix)
            for fact in reader.facts(rule)
        ]
        for spec in specs
        for reader in readers
        for suffix in ("", "Deny")
    }
    fault = next((fault for spec in specs for fault in _faults(spec)), None)
    facts: list[Fact] = [fact for each in read.values() for fact in each]
    if found.version != "v2" or not is_well_formed(found, facts, ("tcp", "udp", "sctp", "any", "icmp")):
        fault = fault or "its name, version, or a port or range in it is not valid"
    for spec, applies in applying:
        for direction in (each for each in (OUTBOUND, INBOUND) if _rules(spec, each)):
            switch = typed(fields.mapping(spec, "enableDefaultDeny"), direction.key)
            doubt = "" if applies and not is_unset(switch) else DECIDED_ELSEWHERE
            yield Policy(
                direction,
                shown(found.label),
                read[id(spec), direction, ""],
                f"Cilium would refuse its policy, since {fault}" if fault else doubt,
                spec.key_span(direction.key if direction.key in spec else f"{direction.key}Deny"),
                denied=read[id(spec), direction, "Deny"],
                denies_the_rest=not is_surely(switch, False),
            )


def _rules(spec: Map, direction: Direction) -> list[Map]:
    return [*fields.mappings(spec, direction.key), *fields.mappings(spec, f"{direction.key}Deny")]


def _faults(spec: Map) -> Iterator[str]:
    """Yield each reason for which the API server or Cilium's agent would refuse this part of a policy."""
    if (fields.get(spec, "endpointSelector") is None) == (fields.get(spec, "nodeSelector") is None):
        yield "it needs exactly one of `endpointSelector` and `nodeSelector`"
    if not (_rules(spec, OUTBOUND) or _rules(spec, INBOUND)):
        yield "a part of it has no rule"
    for direction in (OUTBOUND, INBOUND):
        prefix = direction.peers_key
        for rule in _rules(spec, direction):
            if sum(bool(fields.items(rule, prefix + kind)) for kind in PEER_KINDS) > 1:
                yield "one rule names two kinds of peer"
            if fields.items(rule, "icmps") and fields.items(rule, "toPorts"):
                yield "one rule has both `icmps` and `toPorts`"
            if any(
                not is_unset(each) and each not in ENTITIES
                for each in fields.texts(rule, f"{prefix}Entities")
            ):
                yield "it names an entity that does not exist"
            yield from _domain_faults(fields.mappings(rule, "toFQDNs"))
            for entry in fields.mappings(rule, "toPorts"):
                yield from _port_faults(entry, direction)


def _port_faults(entry: Map, direction: Direction) -> Iterator[str]:
    ports, filters = fields.mappings(entry, "ports"), fields.mapping(entry, "rules")
    protocols = [fields.text(each, "protocol") for each in ports]
    if len(ports) > _MOST_PORTS:
        yield f"one entry has more than {_MOST_PORTS} ports"
    if any(each and not is_unset(each) and each not in _PROTOCOLS for each in protocols):
        yield "a protocol is not TCP, UDP, SCTP or ANY"
    numbers = (as_written(number) for each in ports if (number := fields.text(each, "port")))
    if any(each.plain and each.isdigit() for each in numbers):
        yield "a port is a number, and must be in quotes"
    kinds = [key for key in ("dns", "http", "kafka", "l7proto") if fields.get(filters, key)]
    if len(kinds) > 1 or (kinds and fields.items(entry, "serverNames") and "terminatingTLS" not in entry):
        yield "one entry has two kinds of filter"
    if kinds == ["dns"] and (direction is INBOUND or not ports or any("endPort" in each for each in ports)):
        yield "`dns` rules need single ports in an egress rule"
    if kinds and kinds != ["dns"] and any(each != "TCP" and not is_unset(each) for each in protocols):
        yield f"`{kinds[0]}` rules need the protocol TCP"
    if any(
        not _NAME.fullmatch(re.sub(r"^\*\*?\.", "", each))
        for each in fields.texts(entry, "serverNames")
        if not is_unset(each)
    ):
        yield "a server name is not valid"
    yield from _domain_faults(fields.mappings(filters, "dns"))


def _domain_faults(entries: list[Map]) -> Iterator[str]:
    for entry in entries:
        name, pattern = fields.text(entry, "matchName"), fields.text(entry, "matchPattern")
        if bool(name) == bool(pattern):
            yield "a domain needs exactly one of `matchName` and `matchPattern`"
        elif not is_unset(name or pattern) and not _NAME.fullmatch(name or str(pattern).replace("*", "x")):
            yield "a domain has a character that is not allowed there"
