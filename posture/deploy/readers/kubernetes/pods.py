"""Where each kind of workload keeps its pod."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.placeholders import as_written, shown
from posture.deploy.readers.common.containers import ENGINE_COMMAND, ENGINE_IMAGE
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.table import CONTAINER_LISTS
from posture.findings import InputError, Span
from posture.syntax.tree import Map, Node, Seq, Text, texts_in
from posture.text import nearest

MOST_CONTAINERS = 64

_TEMPLATE = ("spec", "template")
_POD_AT: dict[str, tuple[str, ...]] = {
    "Pod": (),
    "PodTemplate": ("template",),
    "Deployment": _TEMPLATE,
    "ReplicaSet": _TEMPLATE,
    "ReplicationController": _TEMPLATE,
    "StatefulSet": _TEMPLATE,
    "DaemonSet": _TEMPLATE,
    "Job": _TEMPLATE,
    "CronJob": ("spec", "jobTemplate", *_TEMPLATE),
    "Sandbox": ("spec", "podTemplate"),
    "SandboxTemplate": ("spec", "podTemplate"),
}
_GROUPS = frozenset({"", "apps", "batch", "extensions", "agents.x-k8s.io", "extensions.agents.x-k8s.io"})


@dataclass(frozen=True, slots=True)
class Pod:
    owner: Object
    metadata: Map
    spec: Map

    @property
    def name(self) -> str:
        """A launcher may name the workload only when it makes one."""
        return self.owner.name or "unnamed"

    @property
    def target(self) -> str:
        return f"{self.owner.kind}/{self.name}"

    @property
    def context(self) -> Map:
        return fields.mapping(self.spec, "securityContext")

    def containers(self) -> list[Map]:
        if not fields.items(self.spec, "containers"):
            raise InputError(
                f"{self.target} has no `containers`",
                "if this is a patch, name the file that it patches before it",
                self.spec.span,
            )
        containers = [container for key in CONTAINER_LISTS for container in fields.mappings(self.spec, key)]
        bounds.at_most(MOST_CONTAINERS, len(containers), "containers in one pod", self.spec.span)
        return containers


def name_of(container: Map) -> str:
    return as_written(fields.required_text(container, "name", "this container"))


def serves_an_engine(container: Map) -> bool:
    written = (container[key] for key in ("command", "args", "ports") if key in container)
    words = " ".join(word for node in written for word in texts_in(node))
    return bool(ENGINE_IMAGE.search(fields.text(container, "image") or "") or ENGINE_COMMAND.search(words))


def is_workload(found: Object) -> bool:
    return found.kind in _POD_AT and found.group in _GROUPS


def pods_in(objects: Iterable[Object]) -> Iterator[Pod]:
    for owner in filter(is_workload, objects):
        template = fields.mapping(owner.body, *_POD_AT[owner.kind])
        yield Pod(owner, fields.mapping(template, "metadata"), fields.mapping(template, "spec"))


def no_workload_error(objects: Sequence[Object], start: Span) -> InputError:
    for found in {found.kind: found for found in reversed(objects)}.values():
        meant = nearest(found.kind, _POD_AT, 0.85)
        if meant and meant != found.kind:
            return InputError(
                "this is not a kind of workload that is read", f"did you mean `{meant}`?", found.kind.span
            )
    if holder := next((found for found in objects if found.kind in _POD_AT or holds_a_pod(found.body)), None):
        return unread_kind_error(holder)
    return InputError(
        "these files hold no workload",
        "name the file with the Pod, Deployment, Job or Sandbox too; policies are read along with it",
        objects[0].kind.span if objects else start,
    )


def unread_kind_error(found: Object) -> InputError:
    group = f" (API group {shown(found.group)})" if found.group else ""
    return InputError(
        f"posture does not read the kind {shown(found.kind)}{group}, though it holds a pod template",
        "check its `apiVersion`"
        if found.kind in _POD_AT
        else "its controller decides what pod it makes: bind that pod (`kubectl get pod NAME -o yaml`), "
        "or bind this file with `format: opaque`",
        found.kind.span,
    )


def holds_a_pod(node: Node) -> bool:
    if isinstance(node, Text):
        return False
    if isinstance(node, Seq):
        return any(map(holds_a_pod, node))
    has_one = isinstance(node.get("containers"), Seq) or isinstance(node.get("container"), Map)
    return has_one or any(map(holds_a_pod, node.values()))
