"""The ways in from outside the cluster: host ports, Services and their routes."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Ingress, Ports
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display
from posture.deploy.readers.kubernetes.controllers import watched_metadata
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.policies import ports_of
from posture.deploy.readers.kubernetes.selectors import Labels, equalities
from posture.deploy.readers.kubernetes.table import ROUTE_KINDS
from posture.deploy.readers.kubernetes.values import typed
from posture.findings import Span
from posture.syntax.tree import Map, Node, Text


def serves(service: Object, pod: Pod, labels: Labels) -> bool:
    """Whether the Service may lead to the pod, which has these labels."""
    selector = fields.mapping(service.spec, "selector")
    is_near = service.shares_namespace_with(pod.owner) is not False
    return bool(selector) and not service.group and is_near and labels.meet(equalities(selector)) is not False


def exposure_facts(pod: Pod, cluster: Cluster) -> Iterator[Fact]:
    """Such traffic can seem to come from the pod's own node, which no policy blocks."""
    for port in (each for container in pod.containers() for each in fields.mappings(container, "ports")):
        if (number := typed(port, "hostPort")) and number != "0":
            address = fields.text(port, "hostIP")
            at = f" at {display(address)}" if address and address not in ("0.0.0.0", "::") else ""
            yield from _exposure(f"the node's own port{at}", ports_of(number, port), number.span)
    labels = Labels.of_pod(pod, cluster)
    for service in (each for each in cluster.of_kind("Service") if serves(each, pod, labels)):
        routes = (route for kind in ROUTE_KINDS for route in cluster.of_kind(kind))
        yield from _service_facts(service, [each for each in routes if service.name in _names_in(each.spec)])


def _service_facts(service: Object, routes: list[Object]) -> Iterator[Fact]:
    spec = service.spec
    ways = [(f"the {route.kind} for a Service", route.kind.span) for route in routes]
    if (kind := fields.text(spec, "type")) and kind not in ("ClusterIP", "ExternalName"):
        ways.append((f"a {display(kind)} Service", kind.span))
    if fields.items(spec, "externalIPs"):
        ways.append(("a Service's external address", spec.key_span("externalIPs")))
    for way, span in ways:
        for port in fields.mappings(spec, "ports"):
            number = fields.text(port, "targetPort") or fields.text(port, "port")
            yield from _exposure(way, ports_of(number, port), span)
    if ways and (sources := fields.texts(spec, "loadBalancerSourceRanges")):
        reason = "`loadBalancerSourceRanges` limits who reaches its Service"
        yield protection(reason, sources[0].span, digest_of(sorted(sources)))
    for found in (service, *routes):
        yield watched_metadata(found, "a controller may act on them, and change who can connect", may_go=True)


def _exposure(way: str, ports: Ports, span: Span) -> Iterator[Fact]:
    reason = f"{way} lets connections in from outside the cluster, on port {ports}"
    yield Ingress(name=f"outside the cluster, through {way}", ports=ports, reason=reason, span=span)
    # Where no policy limits ingress, the grant is nothing new to `diff`, though the exposure is.
    yield unknown(Field.INGRESS, reason, span, digest_of(way))


def _names_in(node: Node, key: str = "") -> Iterator[str]:
    """Yield each name in a route that could be that of a Service."""
    if isinstance(node, Text):
        if key in ("name", "serviceName", "host"):
            yield node.partition(".")[0]
    else:
        for inner, child in node.items() if isinstance(node, Map) else ((key, item) for item in node):
            yield from _names_in(child, inner)
