"""Label selectors: whether one picks a pod, and what one demands of the pods that it picks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display, is_unset
from posture.deploy.readers.kubernetes.objects import Cluster, same_value
from posture.deploy.readers.kubernetes.pods import Pod
from posture.syntax.tree import Map, Node, Text

NAMESPACE_NAME = "kubernetes.io/metadata.name"

_ADDED_BY_CONTROLLERS = (
    "pod-template-hash", "pod-template-generation", "controller-revision-hash", "controller-uid", "job-name",
    "batch.kubernetes.io/", "apps.kubernetes.io/", "statefulset.kubernetes.io/", "topology.kubernetes.io/",
    "agents.x-k8s.io/",
)  # fmt: skip
_MOST_ALTERNATIVES = 64


class Requirement(NamedTuple):
    key: str
    operator: str
    values: Sequence[Text]


def requirements_of(selector: Map) -> list[Requirement]:
    requirements = equalities(fields.mapping(selector, "matchLabels"))
    for term in fields.mappings(selector, "matchExpressions"):
        key, operator = (fields.required_text(term, name, "this term") for name in ("key", "operator"))
        requirements.append(Requirement(key, operator, fields.texts(term, "values")))
    return requirements


def equalities(wanted: Map) -> list[Requirement]:
    return [Requirement(key, "In", [fields.as_text(wanted[key], "a label")]) for key in wanted]


class Labels:
    """The labels of one object. Each answer is None if the files do not show it."""

    def __init__(self, written: Mapping[str, Node], added_later: Iterable[str] = ()) -> None:
        self.written = written
        self.added_later = tuple(added_later)
        """The prefixes of labels that it may have although they are not written."""
        self._has_computed_key = any(map(_is_computed, written))

    @classmethod
    def of_pod(cls, pod: Pod, cluster: Cluster) -> "Labels":
        claims = cluster.of_kind("SandboxClaim") if pod.owner.kind == "SandboxTemplate" else []
        claimed = (
            key for claim in claims for key in fields.mapping(claim.spec, "additionalPodMetadata", "labels")
        )
        return cls(fields.mapping(pod.metadata, "labels"), [*_ADDED_BY_CONTROLLERS, *claimed])

    @classmethod
    def of_namespace(cls, name: Text | None) -> "Labels":
        """Only its name is sure, since whoever makes a namespace may give it any other label."""
        return cls({NAMESPACE_NAME: name} if name else {}, added_later=[""])

    def selected_by(self, selector: Map) -> bool | None:
        return (
            None
            if selector.keys() - {"matchLabels", "matchExpressions"}
            else self.meet(requirements_of(selector))
        )

    def meet(self, requirements: Iterable[Requirement]) -> bool | None:
        return every(self._meet(*each) for each in requirements)

    def _meet(self, key: str, operator: str, values: Sequence[Text]) -> bool | None:
        is_computed = self._has_computed_key or _is_computed(key)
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
    """Placeholders are filled in values only, so a key keeps their text."""
    return is_unset(key) or "$" in key or "{{" in key


def every(answers: Iterable[bool | None]) -> bool | None:
    given = set(answers)
    return False if False in given else None if None in given else True


class _Demand(NamedTuple):
    subject: str
    """`pod`, `namespace`, or `home` for a namespace's name."""
    words: str
    terms: tuple[str, ...]
    is_listed: bool


@dataclass(frozen=True)
class Selection:
    """The pods at the other end of a rule."""

    pods: Sequence[Requirement]
    namespaces: Sequence[Requirement] | None
    """None for the policy's own namespace."""
    home: Text | None
    """That namespace, if the files name it."""

    def alternatives(self) -> Iterator["Selection"]:
        """Split each `In` with several values, so that `diff` sees a value come or go."""
        wanted = [*self.pods, *(self.namespaces or ())]
        splits = prod(len(each.values) for each in wanted if each.operator == "In") <= _MOST_ALTERNATIVES
        choices = [
            [each._replace(values=[value]) for value in each.values]
            if splits and each.operator == "In" and each.values
            else [each]
            for each in wanted
        ]
        for chosen in product(*choices):
            namespaces = None if self.namespaces is None else chosen[len(self.pods) :]
            yield replace(self, pods=chosen[: len(self.pods)], namespaces=namespaces)

    def surely_picks(self, labels: Labels) -> bool:
        """Whether it picks pods with these labels in the policy's own namespace."""
        is_home = Labels.of_namespace(self.home).meet(self.namespaces or ())
        return bool(labels.meet(self.pods)) and (bool(self.pods) if is_home is None else is_home)

    def may_pick(self, labels: Labels, namespace: Text | None) -> bool:
        return (
            every([labels.meet(self.pods), Labels.of_namespace(namespace).meet(self._namespaces)])
            is not False
        )

    @cached_property
    def terms(self) -> frozenset[str]:
        """All that it demands. A selection with more terms picks fewer pods."""
        return frozenset(term for each in self._demands for term in each.terms)

    @property
    def is_listed(self) -> bool:
        """False if it is every pod in the cluster, or all but some."""
        return any(each.is_listed for each in self._demands)

    @property
    def words(self) -> str:
        pods, spaces, home = (
            " and ".join(sorted(each.words for each in self._demands if each.subject == subject))
            for subject in ("pod", "namespace", "home")
        )
        where = f"{home or 'namespaces'} with {spaces}" if spaces else home or "every namespace"
        return f"pods with {pods} in {where}" if pods else f"all pods in {where}"

    @property
    def _namespaces(self) -> Sequence[Requirement]:
        if self.namespaces is None and self.home:
            return [Requirement(NAMESPACE_NAME, "In", [self.home])]
        return self.namespaces or ()

    @cached_property
    def _demands(self) -> list[_Demand]:
        wanted = [*(("pod", each) for each in self.pods), *(("namespace", each) for each in self._namespaces)]
        demands = [demand for subject, each in wanted if (demand := _demand(subject, *each))]
        if self.namespaces is None and not self.home:
            demands.append(_Demand("home", "its own namespace", ("its own namespace",), True))
        return demands


def _demand(subject: str, key: str, operator: str, values: Sequence[Text]) -> _Demand | None:
    """Return None for a requirement that everything meets."""
    is_name = (subject, key) == ("namespace", NAMESPACE_NAME)
    has = () if is_name else (f"{subject} has {key}",)
    # A placeholder's words do not show its value, so the term also has a digest.
    marks = [value if type(value) is Text else digest_of(value) for value in values]
    words = ", ".join(map(display, values))
    if operator == "In" and len(values) == 1:
        terms = (*has, f"{subject} {key}={marks[0]}")
        if is_name:
            return _Demand("home", f"namespace {words}", terms, True)
        return _Demand(subject, f"{key}={words}", terms, True)
    if operator == "Exists":
        return None if is_name else _Demand(subject, f"the label {key}", has, False)
    if operator == "DoesNotExist":
        return _Demand(subject, f"no label {key}", (f"{subject} lacks {key}",), False)
    if operator == "NotIn":
        terms = tuple(f"{subject} {key}!={mark}" for mark in marks)
        return _Demand(subject, f"{key} not in ({words})", terms, False)
    term = f"{subject} {key} {operator} {sorted(marks)}"
    return _Demand(subject, f"{key} {display(operator).lower()} ({words})", (term,), operator == "In")
