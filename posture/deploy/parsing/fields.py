"""Typed access to a tree. Null counts as absent, and a value of the wrong type is an error."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import Field
from posture.deploy.parsing import bounds
from posture.deploy.parsing.placeholders import as_written, depending_on, is_unset, shown
from posture.findings import InputError
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_at

_TRUE = frozenset({"true", "yes", "y", "on"})
_FALSE = frozenset({"false", "no", "n", "off"})
_INTEGER = regex(r"[-+]?(?:0[xX][0-9a-fA-F]{1,32}|0[oO][0-7]{1,32}|0[bB][01]{1,64}|[0-9]{1,32})")


def get(parent: Map, key: str) -> Node | None:
    node = parent.get(key)
    return None if node is None or is_null(node) else node


def mapping(parent: Map, *keys: str) -> Map:
    """The mapping at a path of keys; an empty one if any is absent."""
    for key in keys:
        if (node := get(parent, key)) is None:
            return map_at(parent.span)
        parent = as_mapping(node, f"`{key[:60]}`")
    return parent


def as_mapping(node: Node, what: str) -> Map:
    if not isinstance(node, Map):
        raise InputError(f"{what} must be a mapping", "write it as keys and values", node.span)
    return node


def as_text(node: Node, what: str) -> Text:
    if not isinstance(node, Text):
        raise InputError(f"{what} must be a single value", "remove the list or mapping around it", node.span)
    return node


def text(parent: Map, key: str) -> Text | None:
    node = parent.get(key)
    return None if node is None or is_null(node) else as_text(node, f"`{key}`")


def required_text(parent: Map, key: str, what: str) -> Text:
    if not (value := text(parent, key)):
        raise InputError(f"{what} has no `{key}`", f"add `{key}`", parent.span)
    return value


def items(parent: Map, key: str) -> list[Node]:
    node = parent.get(key)
    if node is None or is_null(node):
        return []
    if not isinstance(node, Seq):
        raise InputError(f"`{key}` must be a list", "put its items in `[...]`", node.span)
    bounds.at_most(bounds.LIST_ITEMS, len(node), "items in one list", node.span)
    return node


def texts(parent: Map, key: str) -> list[Text]:
    return [as_text(item, f"each item of `{key}`") for item in items(parent, key)]


def mappings(parent: Map, key: str) -> list[Map]:
    return [
        map_at(item.span) if is_null(item) else as_mapping(item, f"each item of `{key}`")
        for item in items(parent, key)
    ]


def boolean(value: Text) -> bool:
    if value.lower() not in _TRUE and value.lower() not in _FALSE:
        raise InputError(f"{shown(value)} is neither true nor false", "write `true` or `false`", value.span)
    return value.lower() in _TRUE


def may_be_true(node: Node | None) -> bool:
    return not is_null(node) and (is_unset(node) or not isinstance(node, Text) or node.lower() not in _FALSE)


def unquoted(value: Text) -> Text:
    """For formats that refuse a string where a number or a boolean belongs."""
    if not as_written(value).plain:
        raise InputError(
            f"{shown(value)} is text, where the format allows none", "remove the quotes", value.span
        )
    return value


def is_true(parent: Map, key: str) -> bool:
    """A boolean that is off by default, in a format with neither placeholders nor quoted booleans."""
    value = text(parent, key)
    return value is not None and boolean(unquoted(value))


def integer(value: Text) -> int:
    if not _INTEGER.fullmatch(digits := value.replace("_", "")):
        raise InputError(f"{shown(value)} is not a whole number", "write one in digits", value.span)
    if re.fullmatch("[-+]?0[0-9]+", digits):
        return int(digits, 8 if value.plain and not set(digits) & set("89") else 10)
    return int(digits, 0)


def number(parent: Map, key: str) -> int:
    """A whole number that is 0 by default, in a format with neither placeholders nor quoted numbers."""
    value = text(parent, key)
    return 0 if value is None else integer(unquoted(value))


def switch(
    value: Text | None, about: Field | tuple[Field, ...], on: Fact, off: Fact | None = None
) -> Iterator[Fact]:
    """The facts of a boolean that is off by default. They point at the value, if there is one."""

    def facts(value: Text) -> Iterator[Fact]:
        if fact := on if boolean(value) else off:
            yield replace(fact, span=value.span)

    if value is not None:
        yield from depending_on(value, about, facts(value))
    elif off:
        yield off
