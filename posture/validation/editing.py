"""Finding, copying and removing parts of a tree."""

from collections.abc import Iterable
from typing import Any

from posture.reading.source import Span
from posture.reading.tree import Map, Node, Seq, map_at, seq_at, text_at
from posture.validation.document import KeyPath


def node_at(tree: Node, path: KeyPath) -> Node | None:
    """An index into a single value gives that value, since it stands for a list of one."""
    node: Node | None = tree
    for step in path:
        if isinstance(step, str):
            node = node.get(step) if isinstance(node, Map) else None
        elif isinstance(node, Seq):
            node = node[step] if step < len(node) else None
    return node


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
