"""Trees that remember where each part was written. Scalars stay text; their readers give them a type."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from posture import limits
from posture.findings import InputError, Source, Span

NULLS = frozenset({"", "~", "null", "Null", "NULL"})


class Text(str):
    """A scalar. `plain` is true if it had no quotes, so that its spelling may give it a type."""

    __slots__ = ("column", "line", "plain", "source", "tag")

    source: Source
    line: int
    column: int
    plain: bool
    tag: str | None

    @property
    def span(self) -> Span:
        return Span(self.source, self.line, self.column, (len(self) or 1) if self.plain else len(self) + 2)

    @property
    def is_null(self) -> bool:
        return self.plain and self in NULLS


class Seq(list["Node"]):
    __slots__ = ("column", "line", "source", "tag")

    source: Source
    line: int
    column: int
    tag: str | None

    @property
    def span(self) -> Span:
        return Span(self.source, self.line, self.column)


class Map(dict[str, "Node"]):
    """A mapping in the author's order. Its keys are `Text`; `flow` is true if it was written in braces."""

    __slots__ = ("_keys", "column", "flow", "line", "source", "tag")

    source: Source
    line: int
    column: int
    tag: str | None
    flow: bool
    _keys: dict[str, str]

    @property
    def span(self) -> Span:
        return Span(self.source, self.line, self.column)

    def key_span(self, name: str) -> Span:
        """Where a key was written, or the mapping's own place if it has no such key."""
        if name not in self:
            return self.span
        if not hasattr(self, "_keys") or name not in self._keys:
            self._keys = {key: key for key in self}
        key = self._keys[name]
        return key.span if isinstance(key, Text) else self.span


Node: TypeAlias = Text | Seq | Map


def text_at(value: str, span: Span, *, plain: bool = True) -> Text:
    text = Text(value)
    text.source, text.line, text.column, _ = span
    text.plain, text.tag = plain, None
    return text


def seq_at(span: Span) -> Seq:
    seq = Seq()
    seq.source, seq.line, seq.column, _ = span
    seq.tag = None
    return seq


def map_at(span: Span) -> Map:
    mapping = Map()
    mapping.source, mapping.line, mapping.column, _ = span
    mapping.tag, mapping.flow = None, False
    return mapping


def is_null(node: object) -> bool:
    return node is None or (isinstance(node, Text) and node.plain and node in NULLS)


def nodes_in(node: Node) -> Iterator[Node]:
    """Yield the node and all below it, with the keys of mappings."""
    yield node
    if isinstance(node, Map):
        yield from (key for key in node if isinstance(key, Text))
    for child in () if isinstance(node, Text) else node.values() if isinstance(node, Map) else node:
        yield from nodes_in(child)


def texts_in(node: Node) -> Iterator[Text]:
    """Yield the scalars at or below the node, with the keys of mappings."""
    return (each for each in nodes_in(node) if isinstance(each, Text))


def values_in(node: Node | None) -> Iterator[Text]:
    """Yield the scalars at or below the node, without the keys of mappings."""
    if isinstance(node, Text):
        yield node
    elif node is not None:
        for child in node.values() if isinstance(node, Map) else node:
            yield from values_in(child)


def map_of(span: Span, entries: Mapping[str, Node | None]) -> Map:
    """Build a mapping of the entries that are not None."""
    mapping = map_at(span)
    mapping.update({text_at(key, node.span): node for key, node in entries.items() if node is not None})
    return mapping


def seq_of(span: Span, items: Iterable[Node]) -> Seq:
    listed = seq_at(span)
    listed.extend(items)
    return listed


def too_deep_error(span: Span) -> InputError:
    return InputError(f"values are nested more than {limits.NESTING} deep", "flatten the structure", span)
