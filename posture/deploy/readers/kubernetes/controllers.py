"""What can make a controller or the runtime change a pod after it leaves these files."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.watched import WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import blocking_doubt, setting_for
from posture.deploy.readers.kubernetes import table
from posture.deploy.readers.kubernetes.objects import Cluster, Object
from posture.deploy.readers.kubernetes.pods import Pod, is_workload
from posture.syntax.tree import Node, Text, map_of
from posture.text import Plural

_SECURITY_LEVELS = {"baseline": ("baseline",), "restricted": ("baseline", "restricted")}
# Kubernetes keeps names with no prefix for users. Runtimes' own annotations have dots instead.
_DESCRIBING_NAME = re.compile(
    r"[^./]*|.*[-/.](owners?|team|contact|description|notes?|docs|version|commit|revision|checksum|hash|build)"
)
_NAMES_AN_INJECTOR = re.compile(
    r"inject|admission|webhook|mutat|sidecar|mesh|istio|workload.?identity|aadpodid|spiffe|exempt|bypass",
    re.I,
)
_CHOOSE_A_CONTROLLER = ("loadBalancerClass", "ingressClassName", "parentRefs", "gateways", "entryPoints")
_SWITCH = re.compile("true|false|yes|no|on|off|(?:en|dis)abled?", re.IGNORECASE)


def controller_facts(pod: Pod, cluster: Cluster) -> Iterator[Fact]:
    labels, annotations = (fields.mapping(pod.metadata, key) for key in ("labels", "annotations"))
    obeyed = map_of(
        labels.span, {key: value for key, value in labels.items() if _is_obeyed_label(key, value)}
    )
    reason = "a controller may act on them, and add a container, a mount or credentials"
    yield WatchedTree(label=Plural("the pod's labels"), tree=obeyed, reason=reason, span=labels.span)
    for key in filter(_is_obeyed_annotation, annotations):
        setting = setting_for(key, table.ANNOTATIONS) or table.ANNOTATIONS["*"]
        yield blocking_doubt(key, annotations[key], annotations.key_span(key), setting)

    name = pod.owner.namespace
    for namespace in cluster.named("Namespace", name) if name else cluster.of_kind("Namespace"):
        yield watched_metadata(namespace, "a controller may act on them, and change or move the pod")
        labels = fields.mapping(namespace.metadata, "labels")
        if enforced := fields.text(labels, "pod-security.kubernetes.io/enforce"):
            for level in _SECURITY_LEVELS.get(enforced, ()):
                yield protection(f"its namespace enforces the `{level}` Pod Security Standard", enforced.span)

    for kind, objects in cluster.by_kind.items():
        if kind.endswith(table.POLICY_KINDS) or (kind in table.KINDS and kind not in table.WORKLOADS):
            continue
        for found in objects:
            if not is_workload(found) and found.shares_namespace_with(pod.owner) is not False:
                content = {
                    key: value for key, value in found.body.items() if key not in ("metadata", "status")
                }
                yield blocking_doubt(found.label, content, found.kind.span, table.KINDS["*"])


def watched_metadata(found: Object, reason: str, *, may_go: bool = False) -> WatchedTree:
    """Watch the annotations and labels of a Service, a route or a Namespace that a controller may obey."""
    labels, annotations = (fields.mapping(found.metadata, key) for key in ("labels", "annotations"))
    obeyed: dict[str, Node | None] = {
        **{key: value for key, value in labels.items() if _is_obeyed_label(key, value)},
        **{key: annotations[key] for key in filter(_is_obeyed_annotation, annotations)},
        **{key: found.spec.get(key) for key in _CHOOSE_A_CONTROLLER},
    }
    label, tree = Plural(f"the settings of {shown(found.label)}"), map_of(found.kind.span, obeyed)
    return WatchedTree(label=label, tree=tree, may_go=may_go, reason=reason, span=found.kind.span)


def _is_obeyed_annotation(key: str) -> bool:
    setting = setting_for(key, table.ANNOTATIONS)
    return bool(
        setting
        and setting.role == "blocks_confirmation"
        and (setting.about or not _DESCRIBING_NAME.fullmatch(key))
    )


def _is_obeyed_label(key: str, value: Node) -> bool:
    """Most labels only describe or select. One that a webhook acts on says so, or is a vendor's switch."""
    is_a_switch = isinstance(value, Text) and _SWITCH.fullmatch(value) and _is_obeyed_annotation(key)
    return bool(is_a_switch or (_NAMES_AN_INJECTOR.search(key) and not key.endswith("version")))
