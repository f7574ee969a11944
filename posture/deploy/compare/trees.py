"""Turns JSON, YAML and TOML into lines, one for each value, in an order that layout cannot change."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Literal, TypeAlias

from posture.deploy.compare.languages import OBEYED_COMMENT
from posture.deploy.compare.lines import Line, lines_of
from posture.deploy.model.watched import Watched
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, as_written
from posture.findings import InputError, Source, Span
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map, Node, Seq, Text, map_at, seq_at, text_at
from posture.syntax.yaml_tree import load_documents

_Path: TypeAlias = tuple[str | None, ...]
_OPTION = re.compile(r"--?[\w-]+")
# Quotes around any other word leave its type as it is.
_TYPED = re.compile(r"(?i)[-+.\d].*|true|false|yes|no|on|off|[yn~]|null|")
_TEMPLATED = re.compile(r"(?<!\$)\{\{|\{%")
_SCRIPT_KEYS = ("run", "command", "args", "entrypoint", "script")


def tree_of(source: Source) -> Node | None:
    """Return None if the file is not valid JSON, YAML or TOML."""
    try:
        match source.path.rpartition(".")[2].lower():
            case "json":
                return load_json_tree(source)
            case "toml":
                return _from_toml(tomllib.loads(source.text), Span(source))
            case "yaml" | "yml" if not _TEMPLATED.search(source.text):
                return _from_yaml(source)
    except (InputError, tomllib.TOMLDecodeError, RecursionError):
        pass
    return None


def _from_yaml(source: Source) -> Node | None:
    if any(OBEYED_COMMENT.match(line) for line in re.findall("(?m)^#.*", source.text)):
        return None
    documents = seq_at(Span(source))
    documents.extend(load_documents(source))
    return documents[0] if len(documents) == 1 else documents


def _from_toml(value: object, span: Span) -> Node:
    """tomllib gives no places, so each key and string is sought from the line of what holds it."""
    if isinstance(value, dict):
        mapping = map_at(span)
        for key, child in value.items():
            place = _first_line_with(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=.\]]", span)
            mapping[text_at(key, place)] = _from_toml(child, place)
        return mapping
    if isinstance(value, list):
        items = seq_at(span)
        items.extend(_from_toml(item, span) for item in value)
        return items
    if isinstance(value, str):
        return text_at(value, _first_line_with(re.escape(value[:80]), span), plain=False)
    return text_at(json.dumps(value, default=str), span)


def _first_line_with(pattern: str, start: Span) -> Span:
    """Only the next few hundred lines are searched, so that a large file takes no quadratic time."""
    wanted = re.compile(pattern)
    for number in range(start.line, start.line + 300):
        if wanted.search(line := start.source.line(number)) and not line.lstrip().startswith("#"):
            return Span(start.source, number)
    return start


def lines_of_text(text: Text, language: str) -> list[Line]:
    """Return the lines of a value or a command, each placed in the file that holds it."""
    written = as_written(text)
    place, lines = Span(text.source, text.line), []
    for line in lines_of(Source("", written), language):
        place = _first_line_with(re.escape(line.text.strip()[:80]), place) if "\n" in written else place
        lines.append(replace(line, span=place))
    if isinstance(text, Filled) and text.given:
        lines.append(Line((digest_of(text),), "(the values of its placeholders)", place))
    return lines


def lines_of_tree(node: Node, watched: Watched, path: _Path = ()) -> Iterator[Line]:
    if _is_among(path, watched.inert):
        return
    role: Literal["", "allows", "denies"] = (
        "allows" if _is_among(path, watched.allows) else "denies" if _is_among(path, watched.denies) else ""
    )
    if role and isinstance(node, Seq):
        for item in node:
            text = as_written(item) if isinstance(item, Text) else json.dumps(item, sort_keys=True)
            yield Line((digest_of(item),), text, item.span, path, role)
    elif isinstance(node, Text):
        yield from _lines_of_value(node, path)
    elif not node:
        if path and not _leads_to(path, (*watched.inert, *watched.allows, *watched.denies)):
            yield Line((repr(node),), repr(node), node.span, path)
    elif isinstance(node, Map):
        for name in sorted(node):
            yield from lines_of_tree(node[name], watched, (*path, name))
    else:
        for previous, item in zip([None, *node], node, strict=False):
            if not isinstance(item, Text) or "\n" in item:
                yield Line(("-",), "", item.span, (*path, None))
            # An option says what its value is, and whether that is a secret.
            option = (
                f"{as_written(previous)} "
                if isinstance(previous, Text) and _OPTION.fullmatch(previous)
                else ""
            )
            for line in lines_of_tree(item, watched, (*path, None)):
                yield replace(line, text=option + line.text) if option else line


def _lines_of_value(value: Text, path: _Path) -> Iterator[Line]:
    written = as_written(value)
    if "\n" not in written.strip():
        kind = "plain" if written.plain and _TYPED.fullmatch(written) else ""
        given = digest_of(value) if isinstance(value, Filled) and value.given else ""
        yield Line((str(written), f"\0{kind}{value.tag or ''}{given}"), written, value.span, path)
        return
    name = next(filter(None, reversed(path)), "")
    for line in lines_of_text(value, "sh" if name in _SCRIPT_KEYS else name):
        yield replace(line, path=path)


def _is_among(path: _Path, keys: Sequence[str]) -> bool:
    """A dotted key passes through lists, and a key of the file may itself hold dots."""
    if not keys or not path or path[-1] is None:
        return False
    names = [step for step in path if step is not None]
    steps = ".".join(names).split(".")
    return any(_fit(names, key.split(".")) or _fit(steps, key.split(".")) for key in keys)


def _leads_to(path: _Path, keys: Sequence[str]) -> bool:
    names = [step for step in path if step is not None]
    return path[-1] is not None and any(_fit(names, key.split(".")[: len(names)]) for key in keys)


def _fit(steps: Sequence[str], patterns: Sequence[str]) -> bool:
    return len(steps) == len(patterns) and all(map(fnmatchcase, steps, patterns))
