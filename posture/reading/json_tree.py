"""JSON as a tree that keeps its positions."""

import json
import re
from collections.abc import Iterator

from posture.reading import limits
from posture.reading.errors import InputError
from posture.reading.json_data import load_json
from posture.reading.source import Source, Span
from posture.reading.tree import Map, Node, Seq, Text, map_at, seq_at, text_at

_TOKEN = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"|[{}\[\]\n]|[^\s"{}\[\],:]+')


def load_json_tree(source: Source) -> Node:
    """Strings are `Text` that is not plain; numbers, booleans and null are plain. Raises InputError."""
    if sum(map(source.text.count, ",:[")) > limits.NODES:
        raise InputError(f"the file has more than {limits.NODES:,} keys and values", "split it", Span(source))
    load_json(source)  # It finds every fault of syntax, so the tokens below are known to nest well.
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
                raise InputError(
                    f"values are nested more than {limits.NESTING} deep", "flatten the structure", span
                )
    return root[0]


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
