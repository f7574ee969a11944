"""Manifests as a flat list of objects, read and merged as kubectl would."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.placeholders import as_written, fill_tree, is_unset
from posture.findings import InputError, Source, Span
from posture.syntax.json_tree import load_json_stream
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_at, seq_at, text_at
from posture.syntax.yaml_tree import load_documents

MOST_OBJECTS = 5000
MOST_OF_ONE_NAME = 16

_KIND_LINE = re.compile(r"^kind: ", re.MULTILINE)
_HELM = re.compile(
    r"\{\{[^{}\n]{0,200}?(?:\.(?:Values|Release|Chart)\b|\b(?:include|template) \"|\btoYaml\b)"
)
_PLACEHOLDER = re.compile(r"\$\{(\w++)[^{}]*+\}|\$\((\w+)\)|\$([A-Z_][A-Z0-9_]*)|\{\{([^{}]++)\}\}")
# Their values are data for other programs, which may have templates of their own.
_FREE_TEXT = frozenset({"annotations", "data", "stringData", "args", "command"})
_DIRECTIVE = re.compile(r"\$(patch$|retainKeys$|deleteFromPrimitiveList/)")
_MERGED_BY = {
    "containers": "name",
    "initContainers": "name",
    "ephemeralContainers": "name",
    "volumes": "name",
    "env": "name",
    "volumeMounts": "mountPath",
}


@dataclass(frozen=True, slots=True)
class Object:
    kind: Text
    group: str
    version: str
    name: str
    namespace: Text | None
    body: Map

    @property
    def label(self) -> str:
        return f"{self.kind}/{self.name}"

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.group, self.label, as_written(self.namespace) if self.namespace else ""

    @property
    def metadata(self) -> Map:
        return fields.mapping(self.body, "metadata")

    @property
    def spec(self) -> Map:
        return fields.mapping(self.body, "spec")

    def shares_namespace_with(self, other: "Object") -> bool | None:
        """Return None if it depends on where they are applied. Two that name none go to the same one."""
        if self.namespace and other.namespace:
            return same_value(self.namespace, other.namespace)
        return None if self.namespace or other.namespace else True


class Cluster:
    """The objects of one reading of the files, by kind."""

    def __init__(self, objects: Sequence[Object]) -> None:
        self.objects = objects
        self.by_kind: dict[str, list[Object]] = {}
        self._by_label: dict[str, list[Object]] = {}
        for found in objects:
            self.by_kind.setdefault(found.kind, []).append(found)
            self._by_label.setdefault(found.label, []).append(found)

    def of_kind(self, kind: str, near: Object | None = None) -> list[Object]:
        """With `near`, only the objects that may be in its namespace are returned."""
        return _near(self.by_kind.get(kind, []), near)

    def named(self, kind: str, name: Text | str, near: Object | None = None) -> list[Object]:
        written = as_written(name) if isinstance(name, Text) else name
        return _near(self._by_label.get(f"{kind}/{written}", []), near)


def _near(objects: list[Object], other: Object | None) -> list[Object]:
    return [found for found in objects if other is None or found.shares_namespace_with(other) is not False]


def same_value(one: Text, other: Text) -> bool | None:
    if is_unset(one) or is_unset(other):
        return as_written(one) == as_written(other) or None
    return one == other


def objects_in(sources: Sequence[Source], variables: Mapping[str, str], *, in_order: bool) -> list[Object]:
    """With `in_order`, `<<` overwrites the keys above it, as it does in Kubernetes' own YAML library."""
    # Counting lines first refuses most oversized input without parsing it.
    kind_lines = 0
    for source in sources:
        kind_lines += len(_KIND_LINE.findall(source.text))
        bounds.at_most(MOST_OBJECTS, kind_lines, "objects", Span(source))
    return objects_of(each for source in sources for each in _documents(source, variables, in_order))


def objects_of(documents: Iterable[Node], earlier: int = 0) -> list[Object]:
    """`earlier` is how many objects count against the limit already."""
    found: list[Object] = []
    for document in documents:
        found.extend(_objects(document, None))
        bounds.at_most(MOST_OBJECTS, earlier + len(found), "objects", document.span)
    return found


def manifest_documents(source: Source, *, in_order: bool = True) -> list[Node]:
    if source.text.lstrip().startswith("{") and (stream := load_json_stream(source)):
        return stream
    return load_documents(source, resolve_clash=_later_wins if in_order else None, is_lenient=True)


def with_variables(document: Node, variables: Mapping[str, str]) -> Node:
    return fill_tree(document, _PLACEHOLDER, variables)


def _documents(source: Source, variables: Mapping[str, str], in_order: bool) -> Iterator[Node]:
    try:
        documents = manifest_documents(source, in_order=in_order)
    except InputError:
        if helm := _HELM.search(source.text):
            raise _helm_error(source.span_at(helm.start(), 2)) from None
        raise
    if not documents:
        raise InputError("the file is empty", "add a manifest, or stop referring to it", Span(source))
    has_braces, has_dollars = "{{" in source.text, "$" in source.text
    for document in documents:
        if has_braces:
            _refuse_helm_values(document)
        yield with_variables(document, variables) if has_braces or has_dollars else document


def _later_wins(written: Node, merged: Node, merge_is_later: bool) -> Node:
    return merged if merge_is_later else written


def _refuse_helm_values(node: Node) -> None:
    if isinstance(node, Text):
        if _HELM.search(node):
            raise _helm_error(node.span)
    elif isinstance(node, Seq):
        for item in node:
            _refuse_helm_values(item)
    else:
        for key, value in node.items():
            if key not in _FREE_TEXT:
                _refuse_helm_values(value)


def _helm_error(span: Span) -> InputError:
    return InputError(
        "this is an unrendered Helm template",
        "name the chart's folder instead, with the format `helm`",
        span,
    )


def _objects(document: Node, enclosing: Object | None) -> Iterator[Object]:
    body = fields.as_mapping(document, "a Kubernetes object")
    kind, api = fields.text(body, "kind"), fields.text(body, "apiVersion") or ""
    if not kind and enclosing and enclosing.kind != "List":
        # The items of a typed list, such as a PodList, may leave both out.
        kind = text_at(enclosing.kind.removesuffix("List"), body.span)
        api = f"{enclosing.group}/{enclosing.version}"
    if not kind:
        raise InputError("this document has no `kind`", "check that it is a Kubernetes manifest", body.span)
    group, _, version = api.rpartition("/")
    if group == "kustomize.config.k8s.io" or (kind == "Kustomization" and not group):
        raise InputError(
            "this is a kustomization",
            "name its folder instead, with the format `kustomize`",
            kind.span,
        )
    metadata = fields.mapping(body, "metadata")
    name = fields.text(metadata, "name") or fields.text(metadata, "generateName")
    namespace = fields.text(metadata, "namespace") or None
    found = Object(kind, group, version, str(as_written(name)) if name else "", namespace, body)
    if isinstance(body.get("items"), Seq):
        for item in fields.items(body, "items"):
            yield from _objects(item, found)
    else:
        yield found


def patched(objects: Sequence[Object]) -> list[Object]:
    """An object that is given again is laid over the earlier one, as a strategic merge patch is."""
    merged: dict[object, Object] = {}
    copies: Counter[object] = Counter()
    for index, later in enumerate(objects):
        key = later.identity if later.name else index
        copies[key] += 1
        bounds.at_most(MOST_OF_ONE_NAME, copies[key], "copies of one object", later.kind.span)
        if earlier := merged.get(key):
            body = fields.as_mapping(_patch(earlier.body, later.body, ""), "an object")
            later = Object(later.kind, later.group, later.version, later.name, later.namespace, body)
        merged[key] = later
    return list(merged.values())


def patch_directive(node: Node) -> Span | None:
    """Return the first place where a patch asks for something other than a plain merge."""
    if isinstance(node, Text):
        return None
    if isinstance(node, Map) and (key := next(filter(_DIRECTIVE.match, node), None)):
        return node.key_span(key)
    children = node.values() if isinstance(node, Map) else node
    return next(filter(None, map(patch_directive, children)), None)


def _patch(base: Node | None, over: Node, key: str) -> Node:
    if isinstance(base, Map) and isinstance(over, Map):
        mapping = map_at(base.span)
        mapping.update(base)
        mapping.update({name: _patch(base.get(name), value, name) for name, value in over.items()})
        return mapping
    if isinstance(base, Seq) and isinstance(over, Seq) and key in _MERGED_BY:
        by_name: dict[object, Node] = {}
        for index, item in enumerate([*base, *over]):
            name = item.get(_MERGED_BY[key]) if isinstance(item, Map) else None
            slot = name if isinstance(name, Text) and not is_null(name) else index
            by_name[slot] = _patch(by_name.get(slot), item, "")
        listed = seq_at(base.span)
        listed.extend(by_name.values())
        return listed
    return over
