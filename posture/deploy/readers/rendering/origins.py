"""Moves each part of a rendered object to the line that most likely wrote it.

Neither tool says where a value came from, and a template is not YAML. So the files are read line by line,
and a line is matched by its key, its value and the keys around it. No verdict depends on the match.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posture import limits
from posture.findings import Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, nodes_in

_ENTRY = re.compile(r"""(?<![^\s{,\["'])([\w./:-]*[\w.])["']?:(?:\s+|$)(\{\{|[^\s,{}\[\]#]*)""")
_KIND = re.compile(r"kind: *(?!Kustomization|Component)(\w+) *$")
# These can be most of a chart, and no finding points into one.
_NEVER_SHOWN = "CustomResourceDefinition"
_ITEM = "-"
_LONGEST_LINE = 1000
_MOST_CANDIDATES = 50
_MOST_SECTIONS = 200


class _Entry(NamedTuple):
    key: Span
    value_column: int
    value: str | None
    """The first word of the value. None if a template or a JSON patch may give any."""
    around: frozenset[str]
    """The keys above it, and the names of the list items that it is in."""


class Section:
    """One document of a file. Its kind and name are empty if it may bear on any object."""

    def __init__(self) -> None:
        self.kind = self.name = ""
        self.entries: dict[str, list[_Entry]] = {}

    def may_write(self, document: Map) -> bool:
        metadata = document.get("metadata")
        name = metadata.get("name") if isinstance(metadata, Map) else None
        return not self.kind or (self.kind == document.get("kind") and self.name in str(name))


def sections_of(source: Source) -> list[Section]:
    sections = [Section()]
    above: list[tuple[int, str]] = []
    for number, line in enumerate(source.text.split("\n"), 1):
        indent = len(line) - len(line.lstrip(" -"))
        if line.startswith("---"):
            sections.append(Section())
        elif sections[-1].kind == _NEVER_SHOWN:
            continue
        elif line[indent:] and not line.startswith(("#", "{{"), indent) and len(line) < _LONGEST_LINE:
            section, is_item = sections[-1], "-" in line[:indent]
            # The name of a list item holds for the keys beside it, so it counts as one column further left.
            while above and above[-1][0] >= indent - is_item:
                above.pop()
            del above[limits.NESTING :]
            if kind := _KIND.match(line):
                section.kind = kind[1]
            for key, entry in _entries(Span(source, number, indent + 1), line, above):
                section.entries.setdefault(key, []).append(entry)
                if key == "name" and entry.around == {"metadata"}:
                    section.name = entry.value or ""
    return sections


def _entries(start: Span, line: str, above: list[tuple[int, str]]) -> Iterator[tuple[str, _Entry]]:
    """Yield the keys on one line, and add them to `above` for the lines below."""
    indent = start.column - 1
    found = list(_ENTRY.finditer(line, indent))
    if not found:
        yield (
            _ITEM,
            _Entry(start, start.column, _first_word(line[indent:]), frozenset(key for _, key in above)),
        )
    for each in found:
        key, value = each[1], None if "{{" in line[each.start(2) : each.end(2) + 2] else _first_word(each[2])
        around = frozenset(key for _, key in above)
        entry = _Entry(Span(start.source, start.line, each.start(1) + 1), each.start(2) + 1, value, around)
        yield key, entry
        above.append((indent - 1, f"name={value}") if key == "name" else (indent, key))
        if key == "path" and value and value.startswith("/spec/"):
            *steps, last = (step for step in value.split("/") if step.isidentifier())
            yield last, entry._replace(value=None, around=frozenset(steps))


def _first_word(value: str) -> str:
    return value[:_LONGEST_LINE].strip("\"' ").partition(" ")[0]


def place(document: Node, sections: Sequence[Section], fallback: Span) -> None:
    """Give each node of `document` a place in `sections`. Of two equal matches, the first wins."""
    if isinstance(document, Map) and document.get("kind") == _NEVER_SHOWN:
        for node in nodes_in(document):
            _move(node, fallback)
        return
    fitting = [each for each in sections if not isinstance(document, Map) or each.may_write(document)]
    del fitting[_MOST_SECTIONS:]

    def best(key: str, node: Node, around: frozenset[str]) -> _Entry | None:
        value = _first_word(node) if isinstance(node, Text) else None
        entries = [each for section in fitting for each in section.entries.get(key, ())[:_MOST_CANDIDATES]]
        return max(
            (each for each in entries if value is None or each.value in (None, value)),
            key=lambda each: 3 * len(each.around & around) - len(each.around) + 4 * (each.value == value),
            default=None,
        )

    def visit(node: Node, around: frozenset[str], span: Span) -> None:
        _move(node, span)
        if isinstance(node, Seq):
            for item in node:
                entry = best(_ITEM, item, around) if isinstance(item, Text) else None
                visit(item, around, entry.key if entry else span)
                if isinstance(item, Map) and item:
                    _move(item, _first_key(item))
        elif isinstance(node, Map):
            around |= {f"name={name}"} if isinstance(name := node.get("name"), Text) else set()
            for key, value in node.items():
                entry = best(key, value, around)
                at = entry.key if entry else span
                if isinstance(key, Text):
                    _move(key, at)
                if entry and isinstance(value, Text):
                    at = Span(at.source, at.line, entry.value_column)
                visit(value, around | {key}, at)

    visit(document, frozenset(), fallback)


def _first_key(mapping: Map) -> Span:
    """Return the place of the first key that has a single value, since a value makes a match surer."""
    key, value = next(iter(mapping.items()))
    return _first_key(value) if isinstance(value, Map) and value else mapping.key_span(key)


def _move(node: Node, span: Span) -> None:
    node.source, node.line, node.column = span.source, span.line, span.column
