"""Label selectors: whether one picks a pod, and what one demands of the pods that it picks."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import is_unset, spelled
from posture.deploy.readers.kubernetes.objects import Cluster, same_value
from posture.deploy.readers.kubernetes.pods import Pod
from posture.syntax.tree import Map, Text, map_at

_ADDED_BY_CONTROLLERS = (
    "pod-template-hash",
    "pod-template-generation",
    "controller-revision-hash",
    "controller-uid",
    "job-name",
    "batch.kubernetes.io/",
    "apps.kubernetes.io/",
    "statefulset.kubernetes.io/",
    "topology.kubernetes.io/",
    "agents.x-k8s.io/",
)
_NAMESPACE_NAME = "kubernetes.io/metadata.name"
_MOST_ALTERNATIVES = 64


class Labels:
    """Those of one object. Each answer is None if the files do not show."""

    def __init__(self, written: Map, added_later: Iterable[str] = ()) -> None:
        self.written = written
        self.has_computed_key = any(map(_is_computed, written))
        self.added_later = tuple(added_later)

    @classmethod
    def of_pod(cls, pod: Pod, cluster: Cluster) -> "Labels":
        claims = cluster.of_kind("SandboxClaim") if pod.owner.kind == "SandboxTemplate" else []
        claimed = (
            key for claim in claims for key in fields.mapping(claim.spec, "additionalPodMetadata", "labels")
        )
        return cls(fields.mapping(pod.metadata, "labels"), [*_ADDED_BY_CONTROLLERS, *claimed])

    def selected_by(self, selector: Map) -> bool | None:
        if selector.keys() - {"matchLabels", "matchExpressions"}:
            return None
        return every(self._meets(*requirement) for requirement in _requirements(selector))

    def include(self, wanted: Map) -> bool | None:
        """For a Service's selector, which is only a mapping of labels."""
        return every(self._meets(*requirement) for requirement in _equalities(wanted))

    def are_a_peer(self, peer: Map, namespace: Text | None) -> bool:
        """Whether a rule's peer picks pods with these labels, in the policy's own namespace."""
        pods = fields.mapping(peer, "podSelector")
        known = map_at(peer.span)
        known.update({_NAMESPACE_NAME: namespace} if namespace else {})
        # A namespace may have any other label.
        is_home = Labels(known, added_later=[""]).selected_by(fields.mapping(peer, "namespaceSelector"))
        return bool(self.selected_by(pods)) and (bool(pods) if is_home is None else is_home)

    def _meets(self, key: str, operator: str, values: Sequence[Text]) -> bool | None:
        is_computed = self.has_computed_key or _is_computed(key)
        if is_computed or (key not in self.written and key.startswith(self.added_later)):
            return None
        label = fields.as_text(self.written[key], "a label") if key in self.written else None
        if operator in ("Exists", "DoesNotExist"):
            return (label is not None) == (operator == "Exists")
        if operator not in ("In", "NotIn"):
            return None
        matches = [same_value(label, value) for value in values if label is not None]
        return None if None in matches and True not in matches else any(matches) == (operator == "In")


def _is_computed(key: str) -> bool:
    """Placeholders are filled in values only."""
    return is_unset(key) or "$" in key or "{{" in key


def every(answers: Iterable[bool | None]) -> bool | None:
    given = set(answers)
    return False if False in given else None if None in given else True


def _equalities(wanted: Map) -> list[tuple[str, str, list[Text]]]:
    return [(key, "In", [fields.as_text(wanted[key], "a label")]) for key in wanted]


def _requirements(selector: Map) -> list[tuple[str, str, list[Text]]]:
    requirements = _equalities(fields.mapping(selector, "matchLabels"))
    for term in fields.mappings(selector, "matchExpressions"):
        key, operator = (fields.required_text(term, name, "this term") for name in ("key", "operator"))
        requirements.append((key, operator, fields.texts(term, "values")))
    return requirements


class PodSet(NamedTuple):
    """Some pods at the other end of a rule. More `terms` select fewer pods."""

    words: str
    terms: frozenset[str]
    is_listed: bool
    """False if it is every pod in the cluster, or all but some."""


def pod_sets(peer: Map, own_namespace: Text | None) -> list[PodSet]:
    """Together they are what a rule's peer selects. `In` with several values gives one for each."""
    wanted = [("pod", *each) for each in _requirements(fields.mapping(peer, "podSelector"))]
    home = []
    if fields.get(peer, "namespaceSelector") is not None:
        wanted += [("namespace", *each) for each in _requirements(fields.mapping(peer, "namespaceSelector"))]
    elif own_namespace:
        wanted.append(("namespace", _NAMESPACE_NAME, "In", [own_namespace]))
    else:
        home = [_Demand("home", "its own namespace", ("its own namespace",), True)]
    splits = prod(len(values) for *_, operator, values in wanted if operator == "In") <= _MOST_ALTERNATIVES
    choices = [demands for each in wanted if (demands := _demands(*each, splits=splits))]
    return [_pod_set([*chosen, *home]) for chosen in product(*choices)]


class _Demand(NamedTuple):
    subject: str
    words: str
    terms: tuple[str, ...]
    is_listed: bool


def _demands(subject: str, key: str, operator: str, values: Sequence[Text], *, splits: bool) -> list[_Demand]:
    """The ways to meet one requirement. None if everything meets it."""
    is_name = (subject, key) == ("namespace", _NAMESPACE_NAME)
    has = () if is_name else (f"{subject} has {key}",)
    # A placeholder's words do not show its value, so the term also has a digest.
    marks = [value if type(value) is Text else digest_of(value) for value in values]
    if operator == "In" and values and (splits or len(values) == 1):
        return [
            _Demand(
                "home" if is_name else subject,
                f"namespace {spelled(value)}" if is_name else f"{key}={spelled(value)}",
                (*has, f"{subject} {key}={mark}"),
                True,
            )
            for value, mark in zip(values, marks, strict=True)
        ]
    if operator == "Exists":
        return [] if is_name else [_Demand(subject, f"the label {key}", has, False)]
    if operator == "DoesNotExist":
        return [_Demand(subject, f"no label {key}", (f"{subject} lacks {key}",), False)]
    words = ", ".join(map(spelled, values))
    if operator == "NotIn":
        return [
            _Demand(
                subject, f"{key} not in ({words})", tuple(f"{subject} {key}!={mark}" for mark in marks), False
            )
        ]
    term = f"{subject} {key} {operator} {sorted(marks)}"
    return [_Demand(subject, f"{key} {spelled(operator).lower()} ({words})", (term,), operator == "In")]


def _pod_set(demands: Sequence[_Demand]) -> PodSet:
    pods, spaces, home = (
        " and ".join(sorted(each.words for each in demands if each.subject == subject))
        for subject in ("pod", "namespace", "home")
    )
    where = f"{home or 'namespaces'} with {spaces}" if spaces else home or "every namespace"
    words = f"pods with {pods} in {where}" if pods else f"all pods in {where}"
    terms = frozenset(term for each in demands for term in each.terms)
    return PodSet(words, terms, any(each.is_listed for each in demands))
