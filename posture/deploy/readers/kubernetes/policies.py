"""What Kubernetes' and Cilium's network policies have in common: directions, peers, ranges and ports."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from posture.deploy.model.addresses import parse_network, within
from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Egress, Ingress, Ports, Traffic
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display, is_unset, shown, unset_reason
from posture.deploy.parsing.settings import Table, audit
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.selectors import Labels, Selection
from posture.deploy.readers.kubernetes.values import whole
from posture.findings import InputError, Span
from posture.syntax.tree import Map, Text

MOST_EXCEPTIONS = 256
MOST_ALLOWANCES = 50_000
DECIDED_ELSEWHERE = "whether a policy applies to it depends on a namespace or a value outside these files"

_NAME = re.compile(r"[a-z0-9][a-z0-9.-]{0,252}")
_PORT_NAME = re.compile(r"(?=.*[a-z])[a-z0-9-]{1,15}")


class Direction(NamedTuple):
    key: str
    """`egress` or `ingress`."""
    peers_key: str
    """`to` or `from`."""
    grant: type[Traffic]
    field: Field


OUTBOUND = Direction("egress", "to", Egress, Field.EGRESS)
INBOUND = Direction("ingress", "from", Ingress, Field.INGRESS)


class Policy(NamedTuple):
    """One direction of a policy that may select the pod."""

    direction: Direction
    name: str
    allowed: Sequence[Fact]
    doubt: str
    """Why it may not apply after all. Empty if it does."""
    span: Span
    denied: Sequence[Fact] = ()
    denies_the_rest: bool = True


class Opening(NamedTuple):
    """A range of ports, and the requests on it that a filter lets through."""

    ports: Ports | None
    only: str = ""


class Subject:
    """The pod whose policies are read. It turns the parts of a rule into facts."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self.pod, self.cluster, self.labels = pod, cluster, Labels.of_pod(pod, cluster)
        self.selections: dict[frozenset[str], Selection] = {}
        """What stands behind the `terms` of each grant."""
        self._allowances = 0

    def pods(self, direction: Direction, selection: Selection, span: Span) -> Iterator[Traffic]:
        for each in selection.alternatives():
            self.selections[each.terms] = each
            yield direction.grant(name=each.words, terms=each.terms, span=span)
        # With this, `diff` notices a new label that makes the pod's other copies its peers.
        if selection.surely_picks(self.labels):
            yield direction.grant(name="other pods with its own labels", span=span)

    def on_ports(self, ends: Iterable[Fact], openings: Sequence[Opening]) -> Iterator[Fact]:
        for end in ends:
            self._allowances += len(openings)
            bounds.at_most(
                MOST_ALLOWANCES, self._allowances, "pairs of a peer and a port for one pod", end.span
            )
            if isinstance(end, Traffic):
                yield from (replace(end, ports=ports, only=only) for ports, only in openings)
            elif isinstance(end, Doubt):
                yield replace(end, content=digest_of([end.content, list(map(str, openings))]))


def address_range(direction: Direction, cidr: Text, excepted: Sequence[Text]) -> Traffic | Doubt:
    bounds.at_most(MOST_EXCEPTIONS, len(excepted), "exceptions to one address range", cidr.span)
    written, networks = [cidr, *excepted], []
    for text in written:
        if (network := parse_network(text)) is None:
            reason = unset_reason(text) if is_unset(text) else f"{shown(text)} is not an address range"
            return unknown(direction.field, reason, text.span, digest_of(written))
        networks.append(network)
    # The value of a variable is never shown.
    is_literal = all(type(text) is Text for text in written)
    name = "" if is_literal else " except ".join(map(display, written))
    return direction.grant((networks[0],), tuple(networks[1:]), name, span=cidr.span)


def ports_of(number: Text | None, entry: Map, default_protocol: str = "tcp") -> Ports:
    written = fields.text(entry, "protocol")
    protocol = display(written).lower() if written else default_protocol
    if number is None:
        return Ports(protocol)
    last = fields.text(entry, "endPort") or number
    try:
        return Ports(protocol, whole(number), whole(last))
    except InputError:  # It is a port's name, or a placeholder.
        return Ports(protocol, name="-".join(dict.fromkeys(map(display, (number, last)))))


def unread_settings(policy: Object, table: Table) -> Iterator[Doubt]:
    """Whatever a policy's unknown key means, it bears on the network alone."""
    for doubt in audit(policy.body, table, policy.kind):
        reason = doubt.reason.replace("no control is", "no control on the network is")
        yield replace(doubt, about=NETWORK, reason=reason) if doubt.unread else doubt


def is_well_formed(policy: Object, facts: Iterable[Fact], protocols: Sequence[str]) -> bool:
    """Whether the API server would take its name, ranges and ports. If not, the pod runs without it."""
    has_name = _NAME.fullmatch(policy.name) or "$" in policy.name or "{{" in policy.name
    return bool(has_name) and all(_is_valid(each, protocols) for each in facts if isinstance(each, Traffic))


def _is_valid(grant: Traffic, protocols: Sequence[str]) -> bool:
    if any(hole == grant.networks[0] or not within(hole, grant.networks[0]) for hole in grant.excepted):
        return False
    # Only a placeholder has spaces.
    if (ports := grant.ports) is None or ports.protocol == "icmp" or " " in ports.protocol + ports.name:
        return ports is None or ports.protocol != "icmp" or "icmp" in protocols
    has_number = 0 < ports.first <= ports.last <= 65535 or ports == Ports(ports.protocol)
    return ports.protocol in protocols and bool(
        _PORT_NAME.fullmatch(ports.name) if ports.name else has_number
    )
