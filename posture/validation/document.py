"""A validated file, and places in it."""

from dataclasses import dataclass, field
from typing import Generic, TypeAlias, TypeVar

from posture.findings import Finding
from posture.reading.source import Source, Span
from posture.reading.tree import Map, Node, Seq, Text

KeyPath: TypeAlias = tuple[str | int, ...]
_Value = TypeVar("_Value")


@dataclass(slots=True)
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
        return any(path[:length] in self.damaged for length in range(len(path) + 1))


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
