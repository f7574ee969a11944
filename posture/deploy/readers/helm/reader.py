"""Renders a chart, hands its objects to the Kubernetes reader, and says where an install may differ."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, Partial
from posture.deploy.model.fields import Field
from posture.deploy.model.watched import WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.reader import Inputs
from posture.deploy.readers.helm.branches import Branch, branches_in, values_used
from posture.deploy.readers.helm.chart import Chart
from posture.deploy.readers.helm.rendering import Release, rendered
from posture.deploy.readers.helm.table import NAMESPACED_KINDS, fields_decided_by
from posture.deploy.readers.kubernetes.objects import Object, objects_of
from posture.deploy.readers.kubernetes.pods import is_workload
from posture.deploy.readers.kubernetes.reader import ObjectReader
from posture.deploy.readers.kubernetes.table import KINDS, WORKLOADS
from posture.findings import Source
from posture.syntax.tree import text_at, texts_in
from posture.text import Plural


class HelmReader(ObjectReader):
    def __init__(self, inputs: Inputs) -> None:
        release = Release.of(inputs.variables)
        self._chart = Chart(inputs)
        self._rendered_by: dict[Source, list[Object]] = {}
        self._passing: list[Object] = []
        """The objects that may not be in the cluster while the pod runs."""
        objects: list[Object] = []
        printed, documents = rendered(self._chart, release)
        for tree, templates in documents:
            for found in (
                _in_namespace(each, release.namespace) for each in objects_of([tree], len(objects))
            ):
                objects.append(found)
                for template in templates:
                    self._rendered_by.setdefault(template, []).append(found)
                # An upgrade leaves what is in crds/ as it was.
                is_in_crds = any(each not in self._chart.templates.values() for each in templates)
                if (is_in_crds or _is_a_passing_hook(found)) and not _is_inert(found.kind):
                    self._passing.append(found)
        super().__init__(objects, self._chart.start)
        settled = [rf'[$.\w]*\.APIVersions\.Has\s+"{re.escape(each)}"' for each in release.api_versions]
        if "kubeVersion" in inputs.variables:
            settled.append(r"[$.\w]*\.KubeVersion\b")
        self._branches = list(branches_in(self._chart, printed, settled))

    def targets(self) -> list[str]:
        """A chart's own tests are left out, unless it has nothing else."""
        tests = {each.label for each in self._passing if any("test" in hook for hook in _hooks(each))}
        return [each for each in super().targets() if each not in tests] or super().targets()

    def other_ways(self) -> Iterator[tuple[str, list[Object]]]:
        if gone := {id(each) for each in self._passing if not is_workload(each)}:
            kept = [each for each in self._written if id(each) not in gone]
            yield "if its hooks and the objects in crds/ are not in the cluster", kept
        yield from super().other_ways()

    def facts_around(self, workloads: Sequence[Object]) -> Iterator[Fact]:
        for branch in self._branches:
            if (about := self._fields_in_doubt(branch, workloads)) is None:
                continue
            name = branch.template.path.removeprefix(f"{self._chart.folder}/")
            label = Plural(f"the lines of `{name}` that depend on {branch.word}")
            reason = "an install may render them differently from `helm template`"
            pieces = tuple(text_at(each.text, self._chart.on_disk(each.text.span)) for each in branch.pieces)
            span = self._chart.on_disk(branch.cause)
            yield WatchedText(label=label, pieces=pieces, language="tpl", reason=reason, span=span)
            values = values_used(branch, self._chart)
            yield WatchedTree(
                label=Plural(f"the values that `{name}` uses along with {branch.word}"),
                tree=values,
                is_secret=True,
                reason=reason,
                span=span,
            )
            if about and not branch.is_settled:
                reason = f"what `{name}` renders depends on {branch.word}"
                unread = f"{name}, where it depends on {branch.word}" if Field.ANYTHING in about else None
                yield Doubt(about, unread=unread, is_summary=True, reason=reason, span=span)
            if Field.EGRESS in about and not branch.is_settled:
                # That no policy was rendered does not show that there is none.
                yield Partial([each.kind.span for each in workloads], span=span)

    def _fields_in_doubt(self, branch: Branch, workloads: Sequence[Object]) -> tuple[Field, ...] | None:
        """Return the fields of these workloads that the branch could change. None if it cannot matter."""
        objects = self._rendered_by.get(branch.template, [])
        kinds: set[str] = set(branch.kinds or (each.kind for each in objects))
        if branch.kinds is None or not kinds:
            return (Field.ANYTHING,)
        for workload in (each for each in workloads if each.kind in kinds):
            names = {each.name for each in objects if each.kind == workload.kind}
            if workload.name in names or not names:
                return (Field.ANYTHING,)
        used = {word for each in workloads for word in texts_in(each.spec)}
        if "ConfigMap" in kinds and any(each.name in used for each in objects):
            kinds.add("ServiceAccount")  # Its variables can hold a credential or name an engine.
        if all(kind in WORKLOADS or kind == "Secret" or _is_inert(kind) for kind in kinds):
            return () if any(each.kind == "Secret" and each.name in used for each in objects) else None
        return tuple(dict.fromkeys(field for kind in sorted(kinds) for field in fields_decided_by(kind)))


def _in_namespace(found: Object, namespace: str) -> Object:
    """Helm writes the release's namespace into no object, though an install puts them there."""
    if found.namespace or found.kind not in NAMESPACED_KINDS:
        return found
    return replace(found, namespace=text_at(namespace, found.kind.span))


def _is_inert(kind: str) -> bool:
    return kind in KINDS and KINDS[kind].role == "inert"


def _hooks(found: Object, annotation: str = "helm.sh/hook") -> set[str]:
    written = fields.text(fields.mapping(found.metadata, "annotations"), annotation)
    return set() if written is None else {each.strip() for each in written.lower().split(",")}


def _is_a_passing_hook(found: Object) -> bool:
    """Only a hook that comes before the install, and is not deleted afterwards, is surely there."""
    is_deleted = bool(_hooks(found, "helm.sh/hook-delete-policy") - {"before-hook-creation"})
    return bool(hooks := _hooks(found)) and (is_deleted or "pre-install" not in hooks)
