"""Builds position-keeping trees from libyaml's events, without recursion and within limits."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, TypeAlias

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from posture import limits
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, is_null, too_deep_error
from posture.syntax.yaml_errors import explain_syntax_error, template_error
from posture.text import shown

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CORE_TAG = "tag:yaml.org,2002:"
_CORE_TYPES = frozenset({"str", "int", "float", "bool", "null", "map", "seq", "timestamp", "merge"})
# YAML also ends a line at these, but editors and code hosts do not count them.
_ODD_BREAKS = "\r\x85\u2028\u2029"

# Given a key's own value, the one that `<<` brings, and whether the `<<` comes later: the value to keep.
ClashRule: TypeAlias = Callable[[Node, Node, bool], Node]


@dataclass(slots=True)
class ParsedYaml:
    """The documents that are not empty, and an error for each key that was written twice."""

    documents: list[Node] = field(default_factory=list)
    duplicates: list[InputError] = field(default_factory=list)
    dropped: list[tuple[Map, str, Node]] = field(default_factory=list)
    """Each key that was left out, with the mapping that held it and its value."""


def parse_yaml(
    source: Source,
    *,
    tags: Collection[str] = (),
    drop_prefix: str | None = None,
    resolve_clash: ClashRule | None = None,
    is_lenient: bool = False,
) -> ParsedYaml:
    """Raises InputError for bad syntax, a tag that is not in `tags`, or input past a limit.

    Keys that start with `drop_prefix` are left out at every level; their anchors still work.
    A key beats what `<<` brings, unless `resolve_clash` gives another library's rule.
    With `is_lenient`, as in kubectl, the last of two equal keys wins and an unknown tag makes a value text.
    """
    builder = _Builder(source, tags, drop_prefix, resolve_clash, is_lenient)
    try:
        builder.build()
    except yaml.YAMLError as error:
        raise explain_syntax_error(error, source, builder.span_of) from None
    return builder.parsed


def load_documents(
    source: Source,
    *,
    tags: Collection[str] = (),
    resolve_clash: ClashRule | None = None,
    is_lenient: bool = False,
) -> list[Node]:
    """As `parse_yaml`, for readers that stop at the first duplicate key."""
    parsed = parse_yaml(source, tags=tags, resolve_clash=resolve_clash, is_lenient=is_lenient)
    if parsed.duplicates:
        raise parsed.duplicates[0]
    return parsed.documents


class _Builder:
    def __init__(
        self,
        source: Source,
        tags: Collection[str],
        drop_prefix: str | None,
        resolve_clash: ClashRule | None,
        is_lenient: bool,
    ) -> None:
        self.is_lenient = is_lenient
        self.resolve_clash = resolve_clash
        self.source = source
        self.tags = tags
        self.drop_prefix = drop_prefix if drop_prefix and drop_prefix in source.text else None
        self.parsed = ParsedYaml()
        self.lines = _editor_lines(source.text)
        self.anchors: dict[str, Node] = {}
        self.sizes: dict[int, tuple[Node, int, int, int]] = {}
        self.alias_nodes = 0
        self.alias_characters = 0

    def span_of(self, mark: Any) -> Span:
        return Span(self.source, self.lines[min(mark.line, len(self.lines) - 1)], mark.column + 1)

    def build(self) -> None:
        # One flat loop with local names: this is where `check` spends most of its time.
        source, lines = self.source, self.lines
        next_event: Any = _Parser(source.text).get_event
        documents: list[Node] = []
        children = documents
        open_collections: list[tuple[Map | Seq, list[Node]]] = []
        node: Map | Seq
        inner: list[Node]
        for _ in repeat(None, limits.NODES):
            event = next_event()
            kind = type(event)
            if kind is ScalarEvent:
                # Sharing these lines with the next branch would keep Python from specialising them.
                text, mark = Text(event.value), event.start_mark
                text.source, text.line, text.column = source, lines[mark.line], mark.column + 1
                text.plain, text.tag = not event.style, None
                children.append(text)
                if event.anchor is not None or event.tag is not None:
                    self._apply_properties(text, event)
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                if kind is MappingStartEvent:
                    node = Map()
                    node.flow = event.flow_style
                    inner = []
                else:
                    inner = node = Seq()
                mark = event.start_mark
                node.source, node.line, node.column = source, lines[mark.line], mark.column + 1
                node.tag = None
                children.append(node)
                open_collections.append((node, children))
                children = inner
                if len(open_collections) > limits.NESTING:
                    raise too_deep_error(self.span_of(mark))
                if event.anchor is not None or event.tag is not None:
                    self._apply_properties(node, event)
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                closed, siblings = open_collections.pop()
                if type(closed) is Map:
                    self._fill(closed, children)
                children = siblings
            elif kind is AliasEvent:
                children.append(self._follow(event, [collection for collection, _ in open_collections]))
            elif event is None:
                self.parsed.documents = [document for document in documents if not is_null(document)]
                return
            elif kind is DocumentStartEvent:
                self.anchors.clear()
        raise InputError(
            f"the file has more than {limits.NODES:,} keys and values", "split it", Span(self.source)
        )

    def _apply_properties(self, node: Node, event: Any) -> None:
        if event.anchor is not None:
            self.anchors[event.anchor] = node
        if event.tag is not None:
            self._apply_tag(node, event.tag)

    def _apply_tag(self, node: Node, tag: str) -> None:
        if tag in self.tags:
            node.tag = tag
        elif tag == "!" or (tag.startswith(_CORE_TAG) and tag.removeprefix(_CORE_TAG) in _CORE_TYPES):
            if isinstance(node, Text):
                node.plain = tag not in ("!", f"{_CORE_TAG}str")
        elif self.is_lenient and tag != f"{_CORE_TAG}binary":
            if isinstance(node, Text):
                node.plain = False
        else:
            # Neither a tag nor an alias is named, since it may be a password that lacks its quotes.
            raise InputError(
                "this YAML tag is not supported here",
                "remove the tag, or put the value in quotes if the `!` is part of the text",
                node.span,
            )

    def _fill(self, mapping: Map, children: list[Node]) -> None:
        pairs: Any = iter(children)
        try:
            mapping.update(zip(pairs, pairs))  # noqa: B905 (the keyword is slow, and libyaml gives pairs)
        except TypeError:
            key = next(key for key in children[::2] if not isinstance(key, Text))
            raise template_error(key.span) or InputError(
                "a key must be text, not a list or a mapping",
                "put the text in quotes if it starts with `{` or `[`",
                key.span,
            ) from None
        if 2 * len(mapping) != len(children) or "<<" in mapping:
            mapping.clear()
            self._fill_with_merges(mapping, children)
        if self.drop_prefix:
            for dropped in [name for name in mapping if name.startswith(self.drop_prefix)]:
                self.parsed.dropped.append((mapping, dropped, mapping.pop(dropped)))

    def _fill_with_merges(self, mapping: Map, children: list[Node]) -> None:
        keys = [key for key in children[::2] if isinstance(key, Text)]
        written: dict[str, Text] = {}
        for key in keys:
            if not _is_merge(key) and written.setdefault(key, key) is not key:
                # At the top, it is more likely that a `---` is missing between two documents.
                if self.is_lenient and key.column > 1:
                    written[key] = key
                else:
                    self._note_duplicate(key, written[key])
        clashes: list[tuple[str, Node, bool]] = []
        for key, value in zip(keys, children[1::2], strict=True):
            if _is_merge(key):
                for name, merged in _merged_entries(key, value).items():
                    if name not in written:
                        mapping[name] = merged
                    else:
                        clashes.append((name, merged, name in mapping))
            elif written[key] is key:
                if key in mapping:
                    self._note_duplicate(key, key)
                mapping.setdefault(key, value)
        if self.resolve_clash:
            for name, merged, merge_is_later in clashes:
                mapping[name] = self.resolve_clash(mapping[name], merged, merge_is_later)

    def _note_duplicate(self, key: Text, first: Text) -> None:
        if len(self.parsed.duplicates) < limits.PROBLEMS_PER_FILE:
            self.parsed.duplicates.append(
                InputError(
                    f"{shown(key)} is written twice; the first is on line {first.line}",
                    "keep one of them, or rename one",
                    key.span,
                )
            )

    def _follow(self, alias: Any, open_collections: list[Map | Seq]) -> Node:
        span = self.span_of(alias.start_mark)
        node = self.anchors.get(alias.anchor)
        if node is None:
            raise InputError(
                "this alias has no anchor before it",
                "define it above with `&`, or put the value in quotes if the `*` is part of the text",
                span,
            )
        if any(node is collection for collection in open_collections):
            raise InputError("an alias refers to the value that contains it", "remove the alias", span)
        nodes, characters, depth = self._size(node)
        self.alias_nodes += nodes
        self.alias_characters += characters
        if self.alias_nodes > limits.ALIAS_NODES or self.alias_characters > limits.ALIAS_CHARACTERS:
            raise InputError(
                f"aliases expand past the limit of {limits.ALIAS_NODES:,} values "
                f"or {limits.ALIAS_CHARACTERS // limits.MIB} MiB of text",
                "use fewer aliases, above all inside other anchors",
                span,
            )
        if depth + len(open_collections) > limits.NESTING:
            raise too_deep_error(span)
        return node

    def _size(self, node: Node) -> tuple[int, int, int]:
        """Nodes, characters and depth once expanded. The nesting limit bounds the recursion."""
        if isinstance(node, Text):
            return 1, len(node), 0
        if id(node) not in self.sizes:
            parts = [self._size(child) for child in (node.values() if isinstance(node, Map) else node)]
            keys = list(node) if isinstance(node, Map) else []
            # The entry keeps the node alive, so that no other node can take its id.
            self.sizes[id(node)] = (
                node,
                1 + len(keys) + sum(part[0] for part in parts),
                sum(map(len, keys)) + sum(part[1] for part in parts),
                1 + max((part[2] for part in parts), default=0),
            )
        return self.sizes[id(node)][1:]


def _is_merge(key: Text) -> bool:
    return key.plain and key == "<<"


def _merged_entries(key: Text, value: Node) -> dict[str, Node]:
    """What one `<<` brings in. In a list, the earlier mapping wins."""
    entries: dict[str, Node] = {}
    for mapping in value if isinstance(value, Seq) else [value]:
        if not isinstance(mapping, Map):
            raise InputError(
                "`<<` can only merge mappings", "write `<<: *anchor` or `<<: [*one, *two]`", key.span
            )
        for name, merged in mapping.items():
            entries.setdefault(name, merged)
    return entries


def _editor_lines(text: str) -> list[int]:
    """For each of libyaml's line numbers, the one that an editor shows."""
    if not any(character in text for character in _ODD_BREAKS):
        return list(range(1, text.count("\n") + 4))
    lines = [1]
    for line_break in re.findall(f"\r\n|[\n{_ODD_BREAKS}]", text):
        lines.append(lines[-1] + line_break.endswith("\n"))
    return [*lines, lines[-1]]
