"""Kubernetes' own NetworkPolicy, and the one that agent-sandbox makes for each template."""

from collections.abc import Iterator
from itertools import chain

from posture.deploy.model.addresses import EVERY_ADDRESS, INTERNAL, SITE_RANGES
from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.grants import Egress, Ingress
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import is_unset, shown
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.policies import (
    DECIDED_ELSEWHERE,
    INBOUND,
    OUTBOUND,
    Direction,
    Opening,
    Policy,
    Subject,
    address_range,
    is_well_formed,
    ports_of,
    unread_settings,
)
from posture.deploy.readers.kubernetes.selectors import Selection, requirements_of
from posture.deploy.readers.kubernetes.table import POLICY_OBJECT
from posture.syntax.tree import Map, Text

_TYPES = {"Egress": OUTBOUND, "Ingress": INBOUND}
_ROUTER = "pods with app=sandbox-router in namespace agent-sandbox-system"


def network_policies(found: Object, subject: Subject, *, is_certain: bool) -> Iterator[Policy | Doubt]:
    """`is_certain` says that it surely selects the pod."""
    yield from unread_settings(found, POLICY_OBJECT)
    spec = found.spec
    types = fields.texts(spec, "policyTypes")
    is_open_ended = any(map(is_unset, types))
    allowed = {each: list(_allowed_by(spec, each, found.namespace, subject)) for each in _TYPES.values()}
    doubt = "" if is_certain and not is_open_ended else DECIDED_ELSEWHERE
    has_types = len(types) <= 2 and all(each in _TYPES or is_unset(each) for each in types)
    facts = chain(*allowed.values())
    if not (found.version == "v1" and has_types and is_well_formed(found, facts, ("tcp", "udp", "sctp"))):
        doubt = "its policy has a name, version, type, port or range that the API server refuses"
    for name, direction in _TYPES.items():
        by_default = direction is INBOUND or bool(fields.items(spec, "egress"))
        if is_open_ended or (name in types if types else by_default):
            span = spec.key_span(direction.key if direction.key in spec else "policyTypes")
            yield Policy(direction, shown(found.label), allowed[direction], doubt, span)


def template_policies(template: Object, subject: Subject) -> Iterator[Policy]:
    management = fields.text(template.spec, "networkPolicyManagement")
    if management == "Unmanaged":
        return
    doubt = "" if management in (None, "", "Managed") else DECIDED_ELSEWHERE
    if fields.get(template.spec, "networkPolicy") is not None:
        inline = fields.mapping(template.spec, "networkPolicy")
        for each in _TYPES.values():
            allowed = list(_allowed_by(inline, each, template.namespace, subject))
            yield Policy(each, "its `networkPolicy`", allowed, doubt, inline.key_span(each.key))
        return
    if template.version == "v1alpha1":
        doubt = "it has no `networkPolicy`; a current controller adds one that allows the public internet"
    name, span = "the controller's default policy", template.kind.span
    reason = "it has no `networkPolicy`, so the controller adds one that allows the public internet"
    local = tuple(network for network in INTERNAL if network.is_link_local)
    internet = Egress(EVERY_ADDRESS, (*SITE_RANGES, *local), reason=reason, span=span)
    yield Policy(OUTBOUND, name, [internet], doubt, span)
    yield Policy(INBOUND, name, [Ingress(name=_ROUTER, span=span)], doubt, span)


def _allowed_by(spec: Map, direction: Direction, namespace: Text | None, subject: Subject) -> Iterator[Fact]:
    for rule in fields.mappings(spec, direction.key):
        listed = [
            Opening(ports_of(fields.text(each, "port"), each)) for each in fields.mappings(rule, "ports")
        ]
        openings, peers = listed or [Opening(None)], fields.mappings(rule, direction.peers_key)
        for opening in () if peers else openings:
            what = f"port {opening.ports}" if opening.ports else "all traffic"
            reason = f"this rule allows {what} {direction.peers_key} the whole internet"
            yield from subject.on_ports(
                [direction.grant(EVERY_ADDRESS, reason=reason, span=rule.span)], [opening]
            )
        for peer in peers:
            yield from subject.on_ports(_ends(peer, direction, namespace, subject), openings)


def _ends(peer: Map, direction: Direction, namespace: Text | None, subject: Subject) -> Iterator[Fact]:
    if block := fields.mapping(peer, "ipBlock"):
        cidr = fields.required_text(block, "cidr", "this `ipBlock`")
        yield address_range(direction, cidr, fields.texts(block, "except"))
    pods, namespaces = (
        None if fields.get(peer, key) is None else requirements_of(fields.mapping(peer, key))
        for key in ("podSelector", "namespaceSelector")
    )
    if pods is not None or namespaces is not None:
        yield from subject.pods(direction, Selection(pods or [], namespaces, namespace), peer.span)
    elif not block:
        yield unknown(direction.field, "this rule has a peer that names nothing", peer.span, digest_of(peer))
