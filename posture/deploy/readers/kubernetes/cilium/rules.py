"""What one rule of a Cilium policy names: its peers, its ports, and the requests that it lets through."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model import domains
from posture.deploy.model.addresses import EVERY_ADDRESS
from posture.deploy.model.facts import Fact, protection, unknown
from posture.deploy.model.grants import Ports, Traffic
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, display, is_unset, unset_reason
from posture.deploy.readers.kubernetes.cilium.labels import RESERVED, selection_of
from posture.deploy.readers.kubernetes.cilium.table import IN_THE_CLUSTER, PEER_KINDS
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.policies import Direction, Opening, Subject, address_range, ports_of
from posture.deploy.readers.kubernetes.selectors import Selection, requirements_of
from posture.findings import Span
from posture.syntax.tree import Map, Node, Text, text_at, texts_in

_BY_NAME = "by name"
_HOST_PATTERN = re.compile(
    r"(?:\(\?i\))?\^?((?:[\w-]|\[\.\]|\\\.|\[\^\.\]\+|\.(?=\w))+)(?:\(:\[0-9\]\+\)\?)?\$?"
)
_LOOKUP_PORTS = Ports("any", 53, 53)


class RuleReader:
    def __init__(self, policy: Object, direction: Direction, subject: Subject) -> None:
        self.direction = direction
        self._policy, self._subject = policy, subject

    def facts(self, rule: Map) -> Iterator[Fact]:
        prefix = self.direction.peers_key
        peers = {
            kind: fields.items(rule, prefix + kind)
            for kind in PEER_KINDS
            if fields.get(rule, prefix + kind) is not None
        }
        ends = [end for kind, listed in peers.items() for each in listed for end in self._ends(kind, each)]
        entries = fields.mappings(rule, "toPorts")
        messages = [
            each for entry in fields.mappings(rule, "icmps") for each in fields.mappings(entry, "fields")
        ]
        # An empty list selects nothing, except for these three, where it counts as absent.
        names_peers = any(
            listed or kind not in ("FQDNs", "Groups", "Services") for kind, listed in peers.items()
        )
        if not names_peers and (entries or messages):
            reason = f"this rule names no peer, so it allows its ports {prefix} the whole internet"
            ends = [self.direction.grant(EVERY_ADDRESS, reason=reason, span=rule.span)]
        for entry in entries if ends else ():
            yield from self._on_entry(ends, entry)
        if not entries:
            yield from self._subject.on_ports(
                ends, [Opening(_icmp(each)) for each in messages] or [Opening(None)]
            )
        if (mode := fields.text(fields.mapping(rule, "authentication"), "mode")) and mode != "disabled":
            others = {
                key: value for key, value in rule.items() if key.startswith(prefix) and key != "toPorts"
            }
            yield protection(f"a rule needs mutual authentication (#{digest_of(others)[:6]})", mode.span)

    def _on_entry(self, ends: list[Fact], entry: Map) -> Iterator[Fact]:
        """Yield the grants of one entry of `toPorts`."""
        all_ports: list[Ports | None] = [*map(_ports, fields.mappings(entry, "ports"))] or [None]
        filters, hosts = fields.mapping(entry, "rules"), fields.texts(entry, "serverNames")
        requests = [each for key in ("http", "kafka", "l7") for each in fields.mappings(filters, key)]
        if names := fields.mappings(filters, "dns"):
            allowed = [Traffic.LOOKUPS]
            lookups = (end for each in names for end in self._domain(each))
            yield from self._subject.on_ports(lookups, [Opening(_LOOKUP_PORTS, Traffic.LOOKUPS)])
        elif requests:
            allowed = list(dict.fromkeys(_BY_NAME if _host_in(each) else _request(each) for each in requests))
            hosts += filter(None, map(_host_in, requests))
        else:
            allowed = [_BY_NAME if hosts else ""]
        yield from self._subject.on_ports(
            ends, [Opening(ports, only) for ports in all_ports for only in allowed]
        )
        # Sites can share an address, so a name that the filter takes is a destination too.
        sites = (end for each in hosts for end in self._named_domain(each))
        yield from self._subject.on_ports(sites, [Opening(ports, _BY_NAME) for ports in all_ports])

    def _ends(self, kind: str, peer: Node) -> Iterator[Fact]:
        what = f"each item of `{self.direction.peers_key}{kind}`"
        if kind in ("Entities", "CIDR"):
            text = fields.as_text(peer, what)
            yield from self._entity(text, text.span) if kind == "Entities" else [self._range(text, [])]
            return
        peer = fields.as_mapping(peer, what)
        if kind == "Endpoints":
            yield from self._endpoints(peer)
        elif kind == "FQDNs":
            yield from self._domain(peer)
        elif kind == "CIDRSet":
            yield from self._ranges(peer)
        elif kind == "Services" and (service := fields.mapping(peer, "k8sService")):
            name, namespace = (fields.text(service, key) for key in ("serviceName", "namespace"))
            where = f"namespace {display(namespace)}" if namespace else "any namespace"
            yield self.direction.grant(name=f"the Service {display(name or '')} in {where}", span=peer.span)
        else:
            yield self.direction.grant(
                name=f"the {kind.lower()} that match #{digest_of(peer)[:6]}", span=peer.span
            )

    def _entity(self, name: str, span: Span) -> Iterator[Fact]:
        grant, reason = (
            self.direction.grant,
            f"this rule allows traffic {self.direction.peers_key} the entity `{display(name)}`",
        )
        if name == "all":
            yield grant(EVERY_ADDRESS, reason=reason, span=span)
        elif name in ("world", "world-ipv4", "world-ipv6"):
            yield grant(EVERY_ADDRESS, skips_pods=True, reason=reason, span=span)
        elif name == "cluster":
            yield from self._subject.pods(self.direction, Selection([], [], None), span)
            yield from (grant(name=words, span=span) for words in IN_THE_CLUSTER.values())
        elif name in IN_THE_CLUSTER:
            yield grant(name=IN_THE_CLUSTER[name], span=span)
        elif name != "none":
            yield unknown(self.direction.field, "posture does not know this entity", span, digest_of(name))

    def _endpoints(self, selector: Map) -> Iterator[Fact]:
        keys = [each.key.removeprefix("any:") for each in requirements_of(selector)]
        if not any(":" in key.removeprefix("k8s:") for key in keys):
            yield from self._subject.pods(self.direction, selection_of(selector, self._policy), selector.span)
        elif (
            len(keys) == 1
            and keys[0].startswith(RESERVED)
            and not {"NotIn", "DoesNotExist"} & set(texts_in(selector))
        ):
            yield from self._entity(keys[0].removeprefix(RESERVED), selector.span)
        else:
            reason = "this selector has labels that Kubernetes does not give, so it may pick any address"
            yield unknown(self.direction.field, reason, selector.span, digest_of(selector))

    def _range(self, cidr: Text, excepted: list[Text]) -> Fact:
        found = address_range(self.direction, cidr, excepted)
        return replace(found, skips_pods=True) if isinstance(found, Traffic) else found

    def _ranges(self, entry: Map) -> Iterator[Fact]:
        excepted, group = fields.texts(entry, "except"), fields.text(entry, "cidrGroupRef")
        groups = self._subject.cluster.named("CiliumCIDRGroup", group) if group else []
        if cidr := fields.text(entry, "cidr"):
            yield self._range(cidr, excepted)
        elif groups and not excepted:
            yield from (self._range(each, []) for each in fields.texts(groups[0].spec, "externalCIDRs"))
        else:
            content = digest_of(
                [entry, [each.spec for each in self._subject.cluster.of_kind("CiliumCIDRGroup")]]
            )
            yield unknown(
                self.direction.field, "a CiliumCIDRGroup decides on its addresses", entry.span, content
            )

    def _domain(self, entry: Map) -> Iterator[Fact]:
        for key in ("matchName", "matchPattern"):
            if name := fields.text(entry, key):
                yield from self._named_domain(name)

    def _named_domain(self, name: Text) -> Iterator[Fact]:
        if is_unset(name):
            yield unknown(self.direction.field, unset_reason(name), name.span, digest_of(name))
            return
        domain = name.lower().removesuffix(".")
        yield self.direction.grant(
            name=display(name) if isinstance(name, Filled) else "",
            domain=domain if domain.strip("*") else domains.EVERY_DOMAIN,
            span=name.span,
        )


def _ports(entry: Map) -> Ports:
    """The port 0 stands for all, and an `endPort` of 0 for none."""
    number = fields.text(entry, "port")
    ports = ports_of(None if number == "0" else number, entry, "any")
    return ports._replace(last=ports.last or ports.first, name=ports.name.lower())


def _icmp(message: Map) -> Ports:
    kind = display(fields.text(message, "type") or "")
    return Ports("icmp", 0, 0, f"{kind} of IPv6" if message.get("family") == "IPv6" else kind)


def _host_in(request: Map) -> Text | None:
    """Return the domain of an HTTP rule that has only a `host`, if that pattern just spells a domain."""
    host = fields.text(request, "host")
    if len(request) > 1 or type(host) is not Text or not (found := _HOST_PATTERN.fullmatch(host)):
        return None
    return text_at(found[1].replace("[^.]+", "*").replace("[.]", ".").replace("\\.", "."), host.span)


def _request(request: Map) -> str:
    """Return words for an HTTP or Kafka rule. Headers may hold a credential, so they appear as a digest."""
    if not request:
        return ""
    words = [display(each) for key in ("method", "host", "path") if (each := fields.text(request, key))]
    rest = {key: value for key, value in request.items() if key not in ("method", "host", "path")}
    return " ".join(["requests like", *words, *([f"#{digest_of(rest)[:6]}"] if rest else [])])
