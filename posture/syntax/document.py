"""A validated file, and the means to find, copy and remove its parts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from posture.findings import Finding, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, map_at, seq_at, text_at

KeyPath: TypeAlias = tuple[str | int, ...]
_Value = TypeVar("_Value")


@dataclass(slots=True, eq=False)
class Document(Generic[_Value]):
    """What could be read from one file. With findings, `value` is a patched-up reading, or None."""

    source: Source
    tree: Node | None = None
    value: _Value | None = None
    findings: list[Finding] = field(default_factory=list)
    damaged: set[KeyPath] = field(default_factory=set)
    """The parts that were wrong, and so were left out or replaced."""
    skipped: list[tuple[str, Text, Map]] = field(default_factory=list)
    """Each `x-` key that holds a mapping, with the key above it."""

    def key_span(self, *path: str | int) -> Span:
        """The key at the end of the path, or the last one on the way that is written."""
        return locate(self.tree, path)[0] if self.tree is not None else Span(self.source)

    def value_span(self, *path: str | int) -> Span:
        return locate(self.tree, path)[1] if self.tree is not None else Span(self.source)

    def lost(self, *path: str | int) -> bool:
        """Whether this part, or one around it, was damaged."""
        return bool(self.damaged) and any(path[:length] in self.damaged for length in range(len(path) + 1))


def locate(tree: Node, path: KeyPath) -> tuple[Span, Span]:
    """The spans of a key and its value. A collection is pointed at by its key."""
    node, holder, key = tree, None, ""
    for step in path:
        if isinstance(node, Map) and isinstance(step, str) and step in node:
            holder, key, node = node, step, node[step]
        elif isinstance(node, Seq) and isinstance(step, int) and step < len(node):
            holder, node = None, node[step]
        elif step != 0:  # A single value stands for a list of one.
            break
    key_span = holder.key_span(key) if holder is not None else node.span
    return key_span, node.span if isinstance(node, str) and node else key_span


def node_at(tree: Node, path: KeyPath) -> Node | None:
    """An index into a single value gives that value, since it stands for a list of one."""
    node: Node | None = tree
    for step in path:
        if isinstance(step, str):
            node = node.get(step) if isinstance(node, Map) else None
        elif isinstance(node, Seq):
            node = node[step] if step < len(node) else None
    return node


def scalars_in(tree: Node) -> Iterator[tuple[KeyPath, Text]]:
    """Every value with its path, in the order written. What an alias repeats comes once."""
    seen: set[int] = set()
    pending: list[tuple[KeyPath, Node]] = [((), tree)]
    while pending:
        path, node = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, Text):
            yield path, node
        else:
            children: list[tuple[str | int, Node]] = (
                [*node.items()] if isinstance(node, Map) else [*enumerate(node)]
            )
            pending += (((*path, step), child) for step, child in reversed(children))


def remove_all(tree: Node, paths: Iterable[KeyPath]) -> None:
    def deepest_and_last(path: KeyPath) -> tuple[int, int]:
        return -len(path), -path[-1] if isinstance(path[-1], int) else 0

    # In this order, a removal never shifts the path of another.
    for path in sorted(paths, key=deepest_and_last):
        if node_at(tree, path) is not None:
            holder: Any = node_at(tree, path[:-1])
            del holder[path[-1]]


def copied(node: Any) -> Any:
    """Aliases share nodes, and an edit must change one place only."""
    if isinstance(node, Map):
        mapping = map_at(node.span)
        mapping.flow = node.flow
        mapping.update((key, copied(value)) for key, value in node.items())
        return mapping
    if isinstance(node, Seq):
        seq = seq_at(node.span)
        seq.extend(map(copied, node))
        return seq
    return text_at(node, node.span, plain=node.plain)


def built(value: object, span: Span) -> Node:
    if isinstance(value, dict):
        mapping = map_at(span)
        mapping.update((key, built(inner, span)) for key, inner in value.items())
        return mapping
    return text_at(str(value), span)
