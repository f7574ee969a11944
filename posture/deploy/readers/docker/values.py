"""The loose shapes that a container's settings may take."""

import re

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import Filled, is_unset, part_of, shown
from posture.findings import InputError
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Seq, Text, map_at, text_at

GO_TRUE = frozenset({"1", "t", "T", "true", "TRUE", "True"})
GO_FALSE = frozenset({"0", "f", "F", "false", "FALSE", "False"})
_NUMBER = r"[-+]?(?:[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,2})?"
_AMOUNT = regex(rf"({_NUMBER}) ?(?:([kmgtp])i?)?b?", re.IGNORECASE)


def chosen(parent: Map, key: str) -> Text | None:
    """Empty text counts as absent, unless a placeholder could make it something."""
    value = fields.text(parent, key)
    return value if value or is_unset(value) else None


def one_or_more(parent: Map, key: str) -> list[Node]:
    value = fields.get(parent, key)
    return [value] if isinstance(value, Text) else fields.items(parent, key)


def split(text: Text, separator: str) -> tuple[Text, Text | None]:
    """Return the text before the first separator, and the text after it if there is one."""
    cut = text.find(separator)
    return (text, None) if cut < 0 else (part_of(text, 0, cut), part_of(text, cut + len(separator)))


def amount_in(value: Text) -> float | None:
    """Read a number, or a size such as `512m` in bytes. Return None if it is neither."""
    if value.plain and re.match("0([xXoO]|[0-7]+$)", value):
        return fields.integer(value)
    if not (found := _AMOUNT.fullmatch(value.replace("_", "") if value.plain else value)):
        return None
    return float(found[1]) * (1 << 10 * (1 + "kmgtp".index(found[2].lower())) if found[2] else 1)


def amount_of(value: Text) -> float:
    if (amount := amount_in(value)) is None:
        raise InputError(
            f"{shown(value)} is not an amount", "write it like `64`, `0.5` or `512m`", value.span
        )
    return amount


def as_entries(node: Node) -> Node:
    """Turn a list of `name` or `name=value` into a mapping."""
    if not isinstance(node, Seq) or not all(isinstance(item, Text) for item in node):
        return node
    entries = map_at(node.span)
    for item in node:
        if not isinstance(item, Text) or item.tag == "!reset":
            continue
        if (equals := item.find("=")) >= 0:
            entries[part_of(item, 0, equals)] = part_of(item, equals + 1)
        elif isinstance(item, Filled) and item.unset:
            # Keyed as written, so that a name which equals its default does not swallow it.
            entries[item.like(item.template)] = item
        else:
            entries[item] = text_at("", item.span)
    return entries
