"""What a pod may reach, and what may reach it: its policies, which only add up, and its Services."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from posture.deploy.model.addresses import EVERY_ADDRESS, INTERNAL, SITE_RANGES
from posture.deploy.model.facts import Doubt, Fact, OtherReading, follows, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Egress, Ingress, Ports, Power, Privilege
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import is_unset, shown, spelled
from posture.deploy.parsing.settings import audit
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.policy_rules import (
    INBOUND,
    OUTBOUND,
    Direction,
    is_refused,
    ports_of,
    rule_facts,
)
from posture.deploy.readers.kubernetes.selectors import Labels, every
from posture.deploy.readers.kubernetes.table import POLICY_KINDS, POLICY_OBJECT, ROUTE_KINDS
from posture.deploy.readers.kubernetes.values import typed
from posture.findings import Span
from posture.syntax.tree import Map, Node, Text

MOST_ALLOWANCES = 50_000

_ALLOWANCES = "pairs of a peer and a port for one pod"
_DECIDED_ELSEWHERE = "whether a policy applies to it depends on a namespace or a value outside these files"
_ENFORCED = "if the network plugin enforces policies"
_ROUTER_NAMESPACE = "agent-sandbox-system"


class _OneWayPolicy(NamedTuple):
    """One direction of a policy that may select the pod."""

    name: str
    facts: list[Fact]
    """What its rules allow."""
    doubt: str
    """Why it may not apply after all. Empty if it does."""
    span: Span


class PodNetwork:
    """`used` gathers the spec of each policy that may apply, for the digest."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self.used: dict[str, object] = {}
        self._pod, self._cluster, self._labels = pod, cluster, Labels.of_pod(pod, cluster)
        self._policies: dict[Direction, list[_OneWayPolicy]] = {OUTBOUND: [], INBOUND: []}
        self._doubts: list[Doubt] = []
        self._left_to_vendors: set[Direction] = set()
        self._allowances = 0
        for found in cluster.objects:
            if found.kind.endswith(POLICY_KINDS):
                self._add(found)
        if pod.owner.kind == "SandboxTemplate":
            self._add_template_policy()

    def facts(self) -> Iterator[Fact]:
        spec = self._pod.spec
        reason = "it uses the node's network, which policies do not cover"
        on_host = Privilege(Power.HOST_NAMESPACE, "network", reason=reason, span=spec.span)
        for fact in (on_host, Egress.anywhere(on_host), Ingress.anywhere(on_host)):
            yield from fields.switch(typed(spec, "hostNetwork"), (*NETWORK, Field.NAMESPACES), fact)
        yield from self._doubts
        yield from self._host_ports()
        yield from self._services()
        for direction in (OUTBOUND, INBOUND):
            yield from self._policy_facts(direction)

    def _add(self, found: Object) -> None:
        spec, owner = found.spec, self._pod.owner
        is_standard = found.kind == "NetworkPolicy" and found.group == "networking.k8s.io"
        applies = None
        if is_standard or found.kind == "FQDNNetworkPolicy":
            selected = self._labels.selected_by(fields.mapping(spec, "podSelector"))
            applies = every([found.shares_namespace_with(owner), selected])
        elif found.namespace and found.kind in ("CiliumNetworkPolicy", "NetworkPolicy"):
            applies = found.shares_namespace_with(owner)
        if applies is False:
            return
        content = self.used["/".join(found.identity)] = [spec, found.body.get("specs")]
        if not is_standard:
            directions = [OUTBOUND] if "FQDN" in found.kind or "Egress" in found.kind else [OUTBOUND, INBOUND]
            self._left_to_vendors.update(directions)
            about = tuple(direction.field for direction in directions)
            reason = (
                f"{shown(found.label)} is a kind of policy that is not read, and it can allow or refuse more"
            )
            self._doubts.append(
                Doubt(about, digest_of(content), found.label, reason=reason, span=found.kind.span)
            )
            return
        self._doubts += audit(found.body, POLICY_OBJECT, "NetworkPolicy")
        types = fields.texts(spec, "policyTypes")
        is_open_ended = any(map(is_unset, types))
        allowed = self._allowed_by(spec, found.namespace)
        doubt = _DECIDED_ELSEWHERE if applies is None or is_open_ended else ""
        if is_refused(found, chain(*allowed.values())):
            doubt = "its policy has a name, version, type, port or range that the API server refuses"
        for direction, facts in allowed.items():
            by_default = direction is INBOUND or bool(fields.items(spec, "egress"))
            if is_open_ended or (direction.policy_type in types if types else by_default):
                span = spec.key_span(direction.rules_key if direction.rules_key in spec else "policyTypes")
                self._policies[direction].append(_OneWayPolicy(shown(found.label), facts, doubt, span))

    def _allowed_by(self, spec: Map, namespace: Text | None) -> dict[Direction, list[Fact]]:
        allowed: dict[Direction, list[Fact]] = {OUTBOUND: [], INBOUND: []}
        for direction, facts in allowed.items():
            for rule in fields.mappings(spec, direction.rules_key):
                for fact in rule_facts(direction, rule, namespace, self._labels):
                    facts.append(fact)
                    self._allowances += 1
                    bounds.at_most(MOST_ALLOWANCES, self._allowances, _ALLOWANCES, fact.span)
        return allowed

    def _add_template_policy(self) -> None:
        """agent-sandbox's controller makes a policy for each template."""
        owner = self._pod.owner
        management = fields.text(owner.spec, "networkPolicyManagement")
        if management == "Unmanaged":
            return
        doubt = "" if management in (None, "", "Managed") else _DECIDED_ELSEWHERE
        if fields.get(owner.spec, "networkPolicy") is not None:
            inline = fields.mapping(owner.spec, "networkPolicy")
            for direction, facts in self._allowed_by(inline, owner.namespace).items():
                span = inline.key_span(direction.rules_key)
                self._policies[direction].append(_OneWayPolicy("its `networkPolicy`", facts, doubt, span))
            return
        span = owner.kind.span
        reason = "it has no `networkPolicy`, so the controller adds one that allows the public internet"
        local = tuple(network for network in INTERNAL if network.is_link_local)
        defaults: dict[Direction, Fact] = {
            OUTBOUND: Egress(EVERY_ADDRESS, (*SITE_RANGES, *local), reason=reason, span=span),
            INBOUND: Ingress(
                name=f"pods with app=sandbox-router in namespace {_ROUTER_NAMESPACE}", span=span
            ),
        }
        if owner.version == "v1alpha1":
            doubt = "it has no `networkPolicy`; a current controller adds one that allows the public internet"
        for direction, grant in defaults.items():
            self._policies[direction].append(
                _OneWayPolicy("the controller's default policy", [grant], doubt, span)
            )

    def _policy_facts(self, direction: Direction) -> Iterator[Fact]:
        policies = self._policies[direction]
        certain = [policy for policy in policies if not policy.doubt]
        if not policies and direction not in self._left_to_vendors:
            what = "where it may connect" if direction is OUTBOUND else "who may connect to it"
            reason = f"no NetworkPolicy in these files limits {what}"
            yield direction.grant(EVERY_ADDRESS, reason=reason, span=self._pod.owner.kind.span)
        elif policies and not certain:
            yield unknown(direction.field, policies[0].doubt, policies[0].span)
        for policy in policies:
            yield from _if_it_applies(direction, policy) if policy.doubt else policy.facts
        if not certain:
            return
        span, has_rules = certain[0].span, any(policy.facts for policy in policies)
        if direction is INBOUND:
            yield known(
                Field.INGRESS, f"its policies let nothing in but the pod's own node, {_ENFORCED}", span
            )
            return
        allowed = "only listed destinations" if has_rules else "nothing out"
        yield known(
            Field.EGRESS,
            f"its policies allow {allowed}, {_ENFORCED}; the pod's own node is never blocked",
            span,
        )
        reason = (
            "its policies allow no private range, but a policy cannot block the services of the pod's own"
            " node"
        )
        yield follows(Field.HOST_SERVICES, reason, span)

    def _host_ports(self) -> Iterator[Fact]:
        for container in self._pod.containers():
            for port in fields.mappings(container, "ports"):
                if (number := typed(port, "hostPort")) and number != "0":
                    address = fields.text(port, "hostIP")
                    at = f" at {spelled(address)}" if address and address not in ("0.0.0.0", "::") else ""
                    yield from _exposure(f"the node's own port{at}", ports_of(number, port), number.span)

    def _services(self) -> Iterator[Fact]:
        """Their traffic can seem to come from the pod's own node, which no policy blocks."""
        owner = self._pod.owner
        routed = {
            word: route
            for kind in ROUTE_KINDS
            for route in self._cluster.of_kind(kind)
            for word in _service_names(route.spec)
        }
        for service in self._cluster.of_kind("Service", owner):
            spec, selector = service.spec, fields.mapping(service.spec, "selector")
            if service.group or not selector or self._labels.include(selector) is False:
                continue
            ways = []
            if (kind := fields.text(spec, "type")) and kind not in ("ClusterIP", "ExternalName"):
                ways.append((f"a {spelled(kind)} Service", kind.span))
            if fields.items(spec, "externalIPs"):
                ways.append(("a Service's external address", spec.key_span("externalIPs")))
            if route := routed.get(service.name):
                ways.append((f"the {route.kind} for a Service", route.kind.span))
            for way, span in ways:
                for port in fields.mappings(spec, "ports"):
                    yield from _exposure(
                        way,
                        ports_of(fields.text(port, "targetPort") or fields.text(port, "port"), port),
                        span,
                    )
            if ways and (sources := fields.texts(spec, "loadBalancerSourceRanges")):
                reason = "`loadBalancerSourceRanges` limits who reaches its Service"
                yield protection(reason, sources[0].span, digest_of(sorted(sources)))


def _exposure(way: str, ports: Ports, span: Span) -> Iterator[Fact]:
    reason = f"{way} lets connections in from outside the cluster, on port {ports}"
    yield Ingress(name=f"outside the cluster, through {way}", ports=ports, reason=reason, span=span)
    # Where no policy limits ingress, the grant is nothing new to `diff`, though the exposure is.
    yield unknown(Field.INGRESS, reason, span, digest_of(way))


def _service_names(node: Node, key: str = "") -> Iterator[str]:
    if isinstance(node, Text):
        if key in ("name", "serviceName", "host"):
            yield node.partition(".")[0]
    else:
        for inner, child in node.items() if isinstance(node, Map) else ((key, item) for item in node):
            yield from _service_names(child, inner)


def _if_it_applies(direction: Direction, policy: _OneWayPolicy) -> Iterator[Fact]:
    reason = f"if {policy.name} applies to it, which these files do not show"
    yield OtherReading(policy.facts, is_addition=True, reason=reason, span=policy.span)
