"""JSON, as plain data or as a tree that keeps its positions."""

import json
import re
from collections.abc import Iterator
from typing import Any

from posture import limits
from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Seq, Text, map_at, seq_at, text_at, too_deep_error

_TOKEN = regex(r'"(?>(?:[^"\\]++|\\.)*)"|[{}\[\]\n]|[^\s"{}\[\],:]+')
_NOT_SPACE = regex(r"[^ \t\r\n]")


def load_json(source: Source) -> Any:
    """Raises InputError for an empty file, bad syntax, a duplicate key or runaway nesting."""

    def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in pairs:
            if key in entries:
                raise InputError(
                    f"the key `{key[:60]}` is written twice", "keep one of them", span_of_key(source, key, 2)
                )
            entries[key] = value
        return entries

    if not source.text.strip():
        raise InputError("the file is empty", "restore it, or stop referring to it", Span(source))
    try:
        return json.loads(source.text, object_pairs_hook=without_duplicates)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}",
            "JSON allows no comments and no trailing commas, and needs double quotes",
            source.span_at(_blamed(source.text, error.pos)),
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            "the JSON is nested too deeply, or holds a number that is too long",
            "check that this is the file you meant",
            Span(source),
        ) from None


def _blamed(text: str, position: int) -> int:
    """Before Python 3.13, a trailing comma is blamed on the bracket after it."""
    before = text[:position].rstrip()
    return (
        len(before) - 1 if before.endswith(",") and text[position : position + 1] in ("}", "]") else position
    )


def span_of_key(source: Source, key: str, occurrence: int = 1) -> Span:
    """Where a key is written, at any level; the start of the file if it is not found."""
    for count, found in enumerate(re.finditer(re.escape(json.dumps(key)) + r"(?=\s*:)", source.text), 1):
        if count == occurrence:
            return source.span_at(found.start(), len(found[0]))
    return Span(source)


def load_json_tree(source: Source) -> Node:
    """Strings are `Text` that is not plain; numbers, booleans and null are plain. Raises InputError."""
    _refuse_many_values(source)
    load_json(source)
    return _trees(source)[0]


def load_json_stream(source: Source) -> list[Node] | None:
    """One tree for each of the values that follow each other. None if the text is not JSON.

    The last of two equal keys wins.
    """
    _refuse_many_values(source)
    decoder, position = json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(source.text, position):
        try:
            position = decoder.raw_decode(source.text, start.start())[1]
        except (RecursionError, ValueError):
            return None
    return _trees(source)


def _refuse_many_values(source: Source) -> None:
    if sum(map(source.text.count, ",:[")) > limits.NODES:
        raise InputError(f"the file has more than {limits.NODES:,} keys and values", "split it", Span(source))


def _trees(source: Source) -> Seq:
    """The text must be valid JSON, so that its tokens nest well."""
    root = seq_at(Span(source))
    open_collections: list[Map | Seq] = [root]
    key: Text | None = None
    for token, span in _tokens(source):
        if token in ("}", "]"):
            open_collections.pop()
            continue
        node, parent = _node(token, span), open_collections[-1]
        if isinstance(parent, Seq):
            parent.append(node)
        elif key is not None:
            parent[key], key = node, None
        elif isinstance(node, Text):
            key = node
        if not isinstance(node, Text):
            open_collections.append(node)
            if len(open_collections) > limits.NESTING + 1:
                raise too_deep_error(span)
    return root


def _tokens(source: Source) -> Iterator[tuple[str, Span]]:
    line, line_start = 1, 0
    for token in _TOKEN.finditer(source.text):
        if token[0] == "\n":
            line, line_start = line + 1, token.end()
        else:
            yield token[0], Span(source, line, token.start() - line_start + 1)


def _node(token: str, span: Span) -> Node:
    if token == "{":
        return map_at(span)
    if token == "[":
        return seq_at(span)
    if token.startswith('"'):
        # A lone surrogate is valid JSON, but could not be written out again.
        return text_at(json.loads(token).encode("utf-8", "replace").decode(), span, plain=False)
    if token in ("NaN", "Infinity", "-Infinity"):
        raise InputError(f"this is not valid JSON: `{token}` is not a number", "write one in digits", span)
    return text_at(token, span)
