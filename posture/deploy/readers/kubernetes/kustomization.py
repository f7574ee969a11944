"""Notices what a kustomization may change in manifests that are bound without it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from posture.deploy.formats import KUSTOMIZATION_FILES
from posture.deploy.model.facts import Doubt, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.kubernetes.objects import Object
from posture.deploy.readers.kubernetes.table import WORKLOADS
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Text, texts_in
from posture.syntax.yaml_tree import load_documents

_RESOURCES = ("resources", "bases")
_PATCHES = ("patches", "patchesStrategicMerge", "patchesJson6902")
_LABELS = ("labels", "commonLabels")
# These change names, counts and data, and keep the references to them in step.
_INERT = frozenset(
    {"apiVersion", "kind", "metadata", "buildMetadata", "sortOptions", "namePrefix", "nameSuffix", "replicas"}
    | {"configMapGenerator", "secretGenerator", "generatorOptions"}
)
_BYSTANDERS = ("HorizontalPodAutoscaler", "PodDisruptionBudget", "ServiceMonitor", "PodMonitor", "Secret")
_GUARDS = {"NetworkPolicy": NETWORK, "LimitRange": (Field.MEMORY, Field.CPU)}
_PLAIN_NAME = re.compile(r"[\w-]+")
_RENDER = "bind its folder with `format: kustomize`"


class Kustomizations:
    """The kustomizations that lie beside the named files and list one of them."""

    def __init__(self, inputs: Inputs, objects: Sequence[Object]) -> None:
        self._inputs, self._objects = inputs, objects
        self.resources: list[str] = []
        """The files that they list, also through other folders."""
        self._doubts: list[Doubt] = []
        self._patches: list[tuple[list[Map], Doubt]] = []
        """The doubt for each patch, after what selects the objects that it changes."""
        for folder in dict.fromkeys(map(posixpath.dirname, inputs.paths)):
            if path := self._in_folder(folder or "."):
                try:
                    self._add(path)
                except InputError as error:
                    span = error.span or Span(inputs.read(inputs.paths[0]))
                    reason = "the kustomization beside it cannot be read"
                    self._doubts.append(unread(path, span.source.text, span, reason))

    def doubts(self, workloads: Sequence[Object]) -> list[Doubt]:
        patches = (
            doubt
            for selectors, doubt in self._patches
            if any(_may_bear_on(each, workload) for each in selectors for workload in workloads)
        )
        return [*self._doubts, *patches]

    def _in_folder(self, folder: str) -> str | None:
        return next(
            filter(self._inputs.files.exists, (beside(f"{folder}/", name) for name in KUSTOMIZATION_FILES)),
            None,
        )

    def _add(self, path: str) -> None:
        body = _body(self._inputs.files.read(path))
        listed = list(self._listed(body, {path}))
        if not any(name in self._inputs.paths for name, _ in listed):
            return
        self._inputs.read(path)
        for name, entry in listed:
            if self._inputs.files.exists(name):
                self.resources.append(name)
            else:
                reason = "its kustomization lists resources that are not in the repository"
                self._doubts.append(unknown(NETWORK, reason, entry.span, digest_of(entry.split("?")[0])))
        for key in body:
            if key in _PATCHES:
                self._patches += filter(None, (self._patch(each, path) for each in fields.items(body, key)))
            elif key not in _INERT and key not in _RESOURCES and fields.get(body, key):
                self._doubts += self._of_setting(body, key)
        for found in self._objects:
            if found.kind in _GUARDS and found.body.span.path not in self.resources:
                reason = f"the kustomization beside it does not list its {found.kind}"
                self._doubts.append(unknown(_GUARDS[found.kind], reason, body.span, digest_of(found.label)))

    def _listed(self, body: Map, seen: set[str]) -> Iterator[tuple[str, Text]]:
        for entry in (each for key in _RESOURCES for each in fields.texts(body, key)):
            path = beside(body.span.path, entry)
            if not self._inputs.files.is_dir(path):
                yield path, entry
            elif (inner := self._in_folder(path)) and inner not in seen:
                seen.add(inner)
                bounds.at_most(bounds.FILES, len(seen), "kustomizations", entry.span)
                yield from self._listed(_body(self._inputs.files.read(inner)), seen)

    def _patch(self, entry: Node, path: str) -> tuple[list[Map], Doubt] | None:
        holder = entry if isinstance(entry, Map) else None
        written = fields.text(holder, "path") or fields.text(holder, "patch") if holder else entry
        text = fields.as_text(written or entry, "a patch")
        if "\n" in text or (holder and "path" not in holder):
            source = Source(path, str(text))
        elif beside(path, text) in self._inputs.paths and not (holder and "target" in holder):
            return None  # It is named, and so merged already.
        else:
            source = self._inputs.read(beside(path, text), text.span)
        documents: list[Node] = []
        with suppress(InputError):
            documents = load_documents(source)
        target = holder and fields.mapping(holder, "target")
        selectors = [target] if target else [each for each in documents if isinstance(each, Map)]
        if not selectors:
            raise InputError("this patch names no object", _RENDER, entry.span)
        reason = f"a patch in its kustomization is not followed ({_RENDER})"
        return selectors, unread("a kustomize patch", [target, documents or source.text], entry.span, reason)

    def _of_setting(self, body: Map, key: str) -> Iterator[Doubt]:
        value, span = body[key], body.key_span(key)
        if key == "images":
            if any(not each.get("digest") for each in fields.mappings(body, key)):
                yield unknown(Field.IMAGES, "its kustomization may set another image", span)
        elif key == "namespace":
            if len({found.namespace for found in self._objects if found.kind != "Namespace"} - {None}) > 1:
                yield unknown(NETWORK, "its kustomization moves everything to one namespace", span)
        elif key in _LABELS:
            sets = (
                [fields.mapping(each, "pairs") for each in fields.mappings(body, key)]
                if key == "labels"
                else [fields.mapping(body, key)]
            )
            selected = {
                name for each in self._objects if each.kind == "NetworkPolicy" for name in texts_in(each.spec)
            }
            if used := {name: each[name] for each in sets for name in each if name in selected}:
                reason = "its kustomization sets a label that a policy selects by"
                yield unknown(NETWORK, reason, span, digest_of(used))
        elif key == "commonAnnotations":
            if dotted := {name: each for name, each in fields.mapping(body, key).items() if "." in name}:
                yield unknown((), "its kustomization sets annotations on the pod", span, digest_of(dotted))
        else:
            yield unread(
                key, value, span, f"its kustomization has a setting that is not followed ({_RENDER})"
            )


def _body(source: Source) -> Map:
    documents = load_documents(source)
    if len(documents) != 1:
        raise InputError("a kustomization is one document", _RENDER, Span(source))
    return fields.as_mapping(documents[0], "a kustomization")


def _may_bear_on(selector: Map, workload: Object) -> bool:
    """`selector` is a patch's `target`, whose texts are patterns, or the patch itself."""
    metadata = selector.get("metadata")
    kind, name = selector.get("kind"), (metadata if isinstance(metadata, Map) else selector).get("name")
    if not isinstance(kind, Text) or kind not in WORKLOADS:
        return kind not in _BYSTANDERS
    is_another = isinstance(name, Text) and _PLAIN_NAME.fullmatch(name) and workload.name not in name
    return kind == workload.kind and not is_another
