"""Changes values in a YAML file, and leaves every other byte as it was."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import yaml

from posture.authoring.yaml_text import Value, block_lines, inline
from posture.files.decoding import decode, exact_encoding
from posture.findings import InputError, Source
from posture.syntax.tree import Map, Node, Seq, is_null
from posture.syntax.yaml_tree import load_documents

Patch: TypeAlias = Mapping[str, "Patch | Value | None"]
"""A mapping is laid over what is there, None removes a key, and any other value replaces the old one."""

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_YAML_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
_BY_HAND = "make this change by hand; nothing was written"


def patched(path: str, data: bytes, patch: Patch) -> bytes:
    """Raises InputError unless the result reads back as the old file with just this patch applied."""
    source = decode(path, data)
    (before,) = load_documents(source)
    editor = _Editor(source)
    new = _spliced(data, source, sorted(editor.splices(editor.top, patch), key=lambda each: each.start))
    try:
        after = [_plain(each) for each in load_documents(decode(path, new))]
    except InputError:
        after = []
    # Dumping compares the order of keys too.
    if json.dumps(after) != json.dumps([_merged(_plain(before), patch)]):
        shared = next(iter(editor.anchors_touched), None)
        raise InputError(
            "this cannot be edited safely, since "
            + ("aliases elsewhere share it" if shared else "more than the intended values would change"),
            f"write each alias out, or {_BY_HAND}" if shared else _BY_HAND,
            source.span_at(shared.start if shared else 0),
        )
    return new


def _plain(node: Node) -> Any:
    if isinstance(node, Map):
        return {str(key): _plain(value) for key, value in node.items()}
    if isinstance(node, Seq):
        return list(map(_plain, node))
    # A block scalar at the very end of a file gains a line end when something follows it.
    return None if is_null(node) else node.rstrip("\n")


def _merged(old: Any, patch: "Patch | Value") -> Any:
    if isinstance(patch, tuple):
        return list(patch)
    if not isinstance(patch, Mapping):
        return str(patch).lower() if isinstance(patch, bool) else str(patch).rstrip("\n")
    result = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value)
    return result


class _Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def _spliced(data: bytes, source: Source, splices: list[_Splice]) -> bytes:
    """The splices are placed in `source`, which has no byte-order mark and only line feeds."""
    codec = exact_encoding(data)
    raw = data.decode(codec)
    breaks = list(re.finditer(r"\r{0,2}\n" if "\n" in raw else "\r", raw))
    line_starts = [len(raw) - len(raw.lstrip("\ufeff")), *(each.end() for each in breaks)]

    def located(offset: int) -> tuple[int, str]:
        span = source.span_at(offset)
        line_end = breaks[min(span.line, len(breaks)) - 1][0] if breaks else "\n"
        return line_starts[span.line - 1] + span.column - 1, line_end

    parts, done = [], 0
    for splice in splices:
        start, line_end = located(splice.start)
        parts += [raw[done:start], splice.text.replace("\n", line_end)]
        done = max(done, located(splice.end)[0])
    return "".join([*parts, raw[done:]]).encode(codec)


@dataclass(slots=True)
class _Written:
    """A value as it stands in the text. Unlike a tree's node, it knows its end, and follows no alias."""

    event: Any
    start: int
    end: int
    children: list["_Written"] = field(default_factory=list)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    @property
    def entries(self) -> list[tuple["_Written", "_Written"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def text(self) -> str | None:
        return getattr(self.event, "value", None)


class _Editor:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.anchors_touched: list[_Written] = []
        self._line_starts = [0, *(each.end() for each in _YAML_BREAK.finditer(self.text)), len(self.text)]
        events = yaml.parse(self.text, _Parser)
        self.top = self._read(
            next(each for each in events if isinstance(each, yaml.MappingStartEvent)), events
        )
        self._step = self._usual_indent()

    def _read(self, event: Any, events: Iterator[Any]) -> _Written:
        node = _Written(event, self._offset(event.start_mark), self._offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                node.children.append(self._read(inner, events))
            node.end = self._offset(inner.end_mark) if node.is_flow else node.children[-1].end
        elif getattr(event, "style", None) in ("|", ">"):
            node.end = node.start + len(self.text[node.start : node.end].rstrip(" \n"))
        return node

    def _offset(self, mark: Any) -> int:
        return int(self._line_starts[mark.line] + mark.column)

    def _usual_indent(self) -> int:
        blocks = (value for _, value in self.top.entries if value.is_mapping and not value.is_flow)
        top = self._column(self.top.children[0]) if self.top.children else 0
        return next((self._column(block.children[0]) - top for block in blocks), 2)

    def splices(self, mapping: _Written, patch: Patch) -> Iterator[_Splice]:
        self._note_anchor(mapping)
        entries = mapping.entries
        names = [key.text for key, _ in entries]
        if "<<" in names and any(name not in names for name in patch):
            raise self._refusal(entries[names.index("<<")][0], "`<<` merges another mapping into it")
        kept = [entry for entry in entries if patch.get(entry[0].text or "", "") is not None]
        for index, (key, value) in enumerate(entries):
            if key.text is None or key.text not in patch:
                continue
            if (new := patch[key.text]) is not None:
                yield from self._replaced(mapping, key, value, new)
            elif not mapping.is_flow:
                yield self._line_removed(key, value)
            elif kept and key.start > kept[0][0].start:
                yield self._cut(entries[index - 1][1].end, value.end, value)
            else:
                following = entries[index + 1][0].start if index + 1 < len(entries) else value.end
                yield self._cut(key.start, following, value)
        if added := _without_removals({name: new for name, new in patch.items() if name not in names}):
            if mapping.is_flow:
                at = entries[-1][1].end if entries else mapping.end - 1
                text = inline(added, column=self._indent(mapping) + self._step)[1:-1]
                yield _Splice(at, at, f", {text}" if kept else text)
            else:
                yield self._lines_after(mapping.end, added, self._column(entries[0][0]))

    def _replaced(
        self, mapping: _Written, key: _Written, old: _Written, new: "Patch | Value"
    ) -> Iterator[_Splice]:
        if isinstance(old.event, yaml.AliasEvent):
            raise self._refusal(old, "it is an alias of a value that is written elsewhere")
        if isinstance(new, Mapping) and old.is_mapping and (old.children or mapping.is_flow):
            yield from self.splices(old, new)
            return
        self._note_anchor(old)
        value = _without_removals(new) if isinstance(new, Mapping) else new
        self._require_no_comment(old.start, old.end, old)
        if isinstance(value, tuple) and value and old.children and not old.is_flow:
            items = (f"- {inline(each)}" for each in value)
            yield _Splice(old.start, old.end, f"\n{' ' * self._column(old)}".join(items))
        elif mapping.is_flow or not isinstance(value, Mapping):
            style, column = getattr(old.event, "style", None), self._indent(key) + self._step
            text = inline(value, mapping.is_flow, style, column)
            yield _Splice(old.start, old.end, (" " if self.text[old.start - 1] == ":" else "") + text)
        elif "\n" in self.text[key.end : old.start]:
            lines = block_lines(value, self._column(old), self._step)
            yield _Splice(old.start, old.end, "\n".join(lines).lstrip())
        else:
            yield _Splice(key.end + len(self.text[key.end : old.start].rstrip()), old.end)
            yield self._lines_after(old.end, value, self._column(key) + self._step)

    def _lines_after(self, offset: int, entries: Mapping[str, Value], column: int) -> _Splice:
        at = self._line_end(offset)
        return _Splice(at, at, "".join(f"\n{line}" for line in block_lines(entries, column, self._step)))

    def _line_removed(self, key: _Written, value: _Written) -> _Splice:
        """A comment at the end of the line stays, on a line of its own."""
        self._note_anchor(value)
        self._require_no_comment(key.start, value.end, value)
        line_end = self._line_end(value.end)
        if remark := self.text[value.end : line_end].lstrip():
            return _Splice(key.start, line_end - len(remark))
        return _Splice(max(0, key.start - self._column(key) - 1), line_end)

    def _cut(self, start: int, end: int, value: _Written) -> _Splice:
        self._note_anchor(value)
        self._require_no_comment(start, end, value)
        return _Splice(start, end)

    def _require_no_comment(self, start: int, end: int, value: _Written) -> None:
        between = []
        for leaf in _leaves(value):
            is_block = getattr(leaf.event, "style", None) in ("|", ">")
            between.append(self.text[start : self._line_end(leaf.start) if is_block else leaf.start])
            start = leaf.end
        if "#" in "".join([*between, self.text[start:end]]):
            raise self._refusal(value, "a comment inside it would be lost")

    def _note_anchor(self, node: _Written) -> None:
        if node.event.anchor:
            self.anchors_touched.append(node)

    def _refusal(self, node: _Written, cause: str) -> InputError:
        return InputError(
            f"this cannot be edited safely, since {cause}", _BY_HAND, self.source.span_at(node.start)
        )

    def _column(self, node: _Written) -> int:
        return node.start - self.text.rfind("\n", 0, node.start) - 1

    def _indent(self, node: _Written) -> int:
        before = self.text[node.start - self._column(node) : node.start]
        return len(before) - len(before.lstrip(" "))

    def _line_end(self, offset: int) -> int:
        found = self.text.find("\n", offset)
        return len(self.text) if found < 0 else found


def _leaves(node: _Written) -> Iterator[_Written]:
    if not isinstance(node.event, yaml.CollectionStartEvent):
        yield node
    for child in node.children:
        yield from _leaves(child)


def _without_removals(patch: Patch) -> dict[str, Value]:
    return {
        key: _without_removals(value) if isinstance(value, Mapping) else value
        for key, value in patch.items()
        if value is not None
    }
