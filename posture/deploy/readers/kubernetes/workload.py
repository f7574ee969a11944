"""All the facts of one pod, or of one of its containers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, Known, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Limit, Mount, Peer, Power, Privilege, Runtime, Syscalls, User
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display, is_unset, shown
from posture.deploy.parsing.settings import audit
from posture.deploy.reader import Reading
from posture.deploy.readers.common.containers import image_facts
from posture.deploy.readers.kubernetes import table
from posture.deploy.readers.kubernetes.controllers import controller_facts
from posture.deploy.readers.kubernetes.credentials import Credentials
from posture.deploy.readers.kubernetes.guards import Neighbourhood
from posture.deploy.readers.kubernetes.objects import Cluster
from posture.deploy.readers.kubernetes.pods import Pod, name_of, serves_an_engine
from posture.deploy.readers.kubernetes.resources import deadline_facts, resource_facts
from posture.deploy.readers.kubernetes.security import pod_security_facts, security_facts
from posture.deploy.readers.kubernetes.services import exposure_facts
from posture.deploy.readers.kubernetes.values import is_surely, typed
from posture.deploy.readers.kubernetes.volumes import Volumes, mounted_by
from posture.syntax.tree import Map

_PLAIN_HANDLERS = ("runc", "crun")
# These mark a node's health, its hardware or that it runs sandboxes. None keeps a node for trusted work.
_UNRESERVED_TAINTS = (
    "node.kubernetes.io/", "kubernetes.io/arch", "nvidia.com/gpu", "sandbox.gke.io/runtime",
    "cloud.google.com/gke-spot", "cloud.google.com/gke-preemptible", "kubernetes.azure.com/scalesetpriority",
)  # fmt: skip


def read_pod(pod: Pod, container_name: str | None, cluster: Cluster, neighbourhood: Neighbourhood) -> Reading:
    owner = pod.owner
    chosen = [each for each in pod.containers() if container_name in (None, name_of(each))]
    volumes, network, credentials = (
        Volumes(pod, cluster),
        neighbourhood.network_of(pod),
        Credentials(pod, cluster),
    )
    facts = [
        *audit(owner.body, table.WORKLOADS[owner.kind]),
        *audit(pod.spec, table.POD),
        *_runtime_facts(pod, cluster),
        *pod_security_facts(pod),
        *network.facts,
        *exposure_facts(pod, cluster),
        *deadline_facts(pod),
        Limit(
            "processes",
            None,
            is_decisive=False,
            reason="a pod's process limit is a setting of the node",
            span=owner.kind.span,
        ),
        *_neighbour_facts(pod, chosen, cluster),
        *_placement_facts(pod),
        *controller_facts(pod, cluster),
        *neighbourhood.facts(pod, chosen),
        *credentials.account_facts(),
        *([] if container_name else volumes.unmounted()),
    ]
    parts: dict[str, list[Fact]] = {}
    for container in chosen:
        name = name_of(container)
        own = [
            *audit(container, table.CONTAINER, "containers"),
            *security_facts(pod, container),
            *volumes.facts(container),
            *credentials.facts(container),
            *resource_facts(pod, container, cluster, f"container {name}" if len(chosen) > 1 else ""),
            *_image_facts(container),
        ]
        if len(chosen) > 1:
            own = [_with_container_name(name, fact) for fact in own]
        facts += own
        parts.setdefault(name, []).extend(own)
    meaning = [owner.identity, owner.version, pod.metadata, owner.spec, pod.spec, network.used, volumes.used]
    return Reading(owner.kind.span, facts, [container_name, *meaning], parts=parts)


def _with_container_name(container: str, fact: Fact) -> Fact:
    """A doubt keeps its words, because `diff` knows it by them. Its line shows the container."""
    if isinstance(fact, Doubt) or not fact.reason:
        return fact
    match fact:
        case Known() | User(is_root=False) | Syscalls(filter="allowlist") | Limit(is_decisive=True):
            return replace(fact, reason=f"{fact.reason} (likewise in every container)")
    return replace(fact, reason=f"{fact.reason} (container {shown(container)})")


def _image_facts(container: Map) -> Iterator[Fact]:
    if image := fields.text(container, "image"):
        yield from image_facts(image)
    else:
        yield unknown(Field.IMAGES, "these files name no image for it", container.span)


def _runtime_facts(pod: Pod, cluster: Cluster) -> Iterator[Fact]:
    if not (name := fields.text(pod.spec, "runtimeClassName")):
        yield Runtime(None, span=pod.spec.span)
        return
    classes = cluster.named("RuntimeClass", name)
    handlers = [handler for found in classes if (handler := fields.text(found.body, "handler"))]
    # A class can have any name, so one that is known to run plain containers goes by its handler.
    runtime = next((handler for handler in handlers if handler in _PLAIN_HANDLERS), name)
    yield Runtime(runtime, span=runtime.span, assumed=is_unset(runtime))
    for handler in handlers:
        yield protection("its RuntimeClass names the runtime's handler", handler.span, digest_of(handler))
    for each in (name, *handlers):
        if re.search("nvidia|gpu|cdi", each):
            yield unknown(Field.DEVICES, "its runtime can add devices of the node", each.span)


def _neighbour_facts(pod: Pod, chosen: Sequence[Map], cluster: Cluster) -> Iterator[Fact]:
    """The containers of a pod share a network, and may share volumes and processes."""
    containers = pod.containers()
    for container in containers if len(containers) > 1 else ():
        if serves_an_engine(container):
            reason = "a container in the same pod looks like a container engine"
            yield unknown(Field.CONTROL_SOCKETS, reason, container.key_span("image"))
    others = [each for each in containers if not any(each is own for own in chosen)]
    for other in others:
        yield from _peer_facts(pod, other, chosen, cluster)

    shares = typed(pod.spec, "shareProcessNamespace")
    joins = [target for each in containers if (target := fields.text(each, "targetContainerName"))]
    for setting in [*joins, *([] if shares is None or is_surely(shares, False) else [shares])]:
        yield Privilege(Power.OTHER, "the processes of the pod's other containers", span=setting.span)
        if others:
            reason = (
                "it shares processes with other containers, and may reach their files; bind the whole pod"
            )
            yield unknown((Field.HOST_FILES, Field.CONTROL_SOCKETS, Field.NAMESPACES), reason, setting.span)


def _peer_facts(pod: Pod, other: Map, chosen: Sequence[Map], cluster: Cluster) -> Iterator[Fact]:
    shared = mounted_by(other) & {name for own in chosen for name in mounted_by(own)}
    if _ends_first(pod, other) and not shared:
        return
    reaches = _host_paths(pod, other, cluster)
    if fields.may_be_true(fields.mapping(other, "securityContext").get("privileged")):
        reaches.add("the node")
    span = other.key_span("name")
    yield Peer(f"container {name_of(other)}", "pod", frozenset(reaches), span=span)
    for own in chosen if shared else ():
        starts_later = _ends_first(pod, own) and not _is_init(pod, other)
        if not starts_later and reaches - _host_paths(pod, own, cluster):
            reason = "it shares a volume with a container that reaches more of the node; bind the whole pod"
            yield unknown((Field.HOST_FILES, Field.CONTROL_SOCKETS), reason, span)


def _is_init(pod: Pod, container: Map) -> bool:
    return any(container is each for each in fields.items(pod.spec, "initContainers"))


def _ends_first(pod: Pod, container: Map) -> bool:
    """An init container ends before the main ones start, unless it is a sidecar."""
    return _is_init(pod, container) and container.get("restartPolicy") != "Always"


def _host_paths(pod: Pod, container: Map, cluster: Cluster) -> set[str]:
    return {fact.value for fact in Volumes(pod, cluster).facts(container) if isinstance(fact, Mount)}


def _placement_facts(pod: Pod) -> Iterator[Fact]:
    """Which nodes it may run on decides what an escape reaches."""
    selector = fields.mapping(pod.spec, "nodeSelector")
    for label in selector:
        reason = f"`nodeSelector` keeps it on nodes with the label {shown(label)}"
        yield protection(reason, selector.key_span(label), digest_of(selector[label]))
    for kind in ("nodeAffinity", "podAffinity", "podAntiAffinity"):
        affinity = fields.mapping(pod.spec, "affinity", kind)
        if required := fields.get(affinity, "requiredDuringSchedulingIgnoredDuringExecution"):
            yield protection(f"`{kind}` limits the nodes that it runs on", affinity.span, digest_of(required))
    for toleration in fields.mappings(pod.spec, "tolerations"):
        key, value, effect = (fields.text(toleration, name) for name in ("key", "value", "effect"))
        if key and key.startswith(_UNRESERVED_TAINTS):
            continue
        taint = f"the taint {display(key)}" if key else "any taint"
        if toleration.get("operator") != "Exists":
            taint += f"={display(value or '')}"
        taint += f" ({display(effect)})" if effect else ""
        yield Privilege(Power.OTHER, f"running on nodes with {taint}", span=toleration.span)
