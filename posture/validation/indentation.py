"""Recognises a key that is only indented wrongly, which would otherwise look like several mistakes."""

from collections.abc import Collection, Iterator

from posture.reading.tree import Map, Node, is_null
from posture.validation.document import KeyPath
from posture.validation.editing import node_at
from posture.validation.model import Context


def is_key_among_entries(tree: Node, path: KeyPath, context: Context, keys: Collection[str]) -> bool:
    """Whether an entry that failed is really one of the format's `keys`, as `until` is beside acceptances."""
    holder, node = node_at(tree, path[:-1]), node_at(tree, path)
    if path[-1] not in keys or not isinstance(holder, Map) or holder.flow or id(holder) in context.models:
        return False
    return next(iter(node), None) not in keys if isinstance(node, Map) else not is_null(node)


def likely_homes(tree: Node, path: KeyPath) -> Iterator[KeyPath]:
    """Where the key at this path may belong: one or two levels out, or inside the entry above it."""
    holder, key = node_at(tree, path[:-1]), path[-1]
    homes = [path[:-levels] for levels in (2, 3) if len(path) >= levels]
    if isinstance(holder, Map) and (position := list(holder).index(str(key))):
        above = (*path[:-1], list(holder)[position - 1])
        if is_null(node_at(tree, above)):
            yield above
        homes.append(above)
    for home in homes:
        if isinstance(mapping := node_at(tree, home), Map) and key not in mapping:
            yield (*home, key)
