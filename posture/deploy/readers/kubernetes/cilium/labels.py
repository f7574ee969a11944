"""Cilium's selectors, whose keys may have a source before them and may name a pod's namespace."""

from posture.deploy.parsing import fields
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.policies import Subject
from posture.deploy.readers.kubernetes.selectors import (
    NAMESPACE_NAME,
    Labels,
    Requirement,
    Selection,
    every,
    requirements_of,
)
from posture.syntax.tree import Map, text_at

RESERVED = "reserved:"

_NAMESPACE = "io.kubernetes.pod.namespace"
_NAMESPACE_LABEL = "io.cilium.k8s.namespace.labels."
_ACCOUNT = "io.cilium.k8s.policy.serviceaccount"
# Cilium adds labels like the first two. By default it leaves the others out of a pod's identity.
_NOT_AS_WRITTEN = (
    "io.cilium.", "io.kubernetes", "kubernetes.io", "beta.kubernetes.io", "k8s.io", "annotation.",
    "etcd_node", "statefulset.kubernetes.io/pod-name", "pod-template-", "controller-",
)  # fmt: skip


def is_clusterwide(policy: Object) -> bool:
    """The API server ignores the namespace that Kustomize writes into such a policy."""
    return "Clusterwide" in policy.kind


def selection_of(selector: Map, policy: Object) -> Selection:
    pods, namespaces = list[Requirement](), list[Requirement]()
    for each in requirements_of(selector):
        key = each.key.removeprefix("any:").removeprefix("k8s:")
        if key == _NAMESPACE or key.startswith(_NAMESPACE_LABEL):
            name = NAMESPACE_NAME if key == _NAMESPACE else key.removeprefix(_NAMESPACE_LABEL)
            namespaces.append(each._replace(key=name))
        else:
            pods.append(each._replace(key=key))
    if is_clusterwide(policy):
        return Selection(pods, namespaces, None)
    return Selection(pods, namespaces or None, policy.namespace)


def selects(policy: Object, spec: Map, subject: Subject) -> bool | None:
    """Whether this part of a policy selects the pod. None if the files do not show it."""
    owner, selector = subject.pod.owner, fields.mapping(spec, "endpointSelector")
    is_near = is_clusterwide(policy) or policy.shares_namespace_with(owner)
    if fields.get(spec, "endpointSelector") is None:
        return False if is_near is False or "nodeSelector" in spec else None
    if selector.keys() - {"matchLabels", "matchExpressions"}:
        return every([is_near, None])
    selection = selection_of(selector, policy)
    in_namespace = _namespace_labels(subject).meet(selection.namespaces or ())
    # Depending on how it is spelt, Cilium ignores another namespace here, or selects nothing.
    if in_namespace is False and not is_clusterwide(policy):
        in_namespace = None
    return every([is_near, in_namespace, _pod_labels(subject).meet(selection.pods)])


def _pod_labels(subject: Subject) -> Labels:
    spec, own = subject.pod.spec, subject.labels
    account = fields.text(spec, "serviceAccountName") or fields.text(spec, "serviceAccount")
    written = {key: value for key, value in own.written.items() if not key.startswith(_NOT_AS_WRITTEN)}
    written[_ACCOUNT] = account or text_at("default", spec.span)
    return Labels(written, [*own.added_later, *_NOT_AS_WRITTEN])


def _namespace_labels(subject: Subject) -> Labels:
    name = subject.pod.owner.namespace
    written = dict(Labels.of_namespace(name).written)
    for found in subject.cluster.named("Namespace", name) if name else ():
        written = {**fields.mapping(found.metadata, "labels"), **written}
    return Labels(written, added_later=[""])
