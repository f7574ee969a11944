"""How Compose lays one file, or one service, over another."""

from collections.abc import Callable

from posture.deploy.parsing.placeholders import Filled
from posture.deploy.readers.docker.values import as_entries
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_at, seq_at, text_at

RESET, OVERRIDE = TAGS = ("!reset", "!override")
_REPLACED = frozenset({"command", "entrypoint", "test"})
_LIST_OR_MAPPING = frozenset(
    {"networks", "depends_on", "models", "environment", "labels", "annotations", "sysctls", "args"}
)
_ONE_OR_LIST = frozenset({"dns", "dns_opt", "dns_search", "env_file", "label_file", "tmpfs"})


def merge(base: Node | None, over: Node, key: str = "") -> Node:
    """Mappings merge and lists add up. The tags in `over` stay, as they also act on earlier files."""
    if base is None or is_null(base) or over.tag in TAGS:
        return over
    if is_null(over):
        return over if key == "environment entry" else base
    if key in _LIST_OR_MAPPING:
        base, over = as_entries(base), as_entries(over)
    elif key in _ONE_OR_LIST:
        base, over = _as_list(base), _as_list(over)
    if isinstance(base, Map) and isinstance(over, Map):
        merged = map_at(base.span)
        merged.update(base)
        for name, node in over.items():
            merged[name] = merge(base.get(name), node, "environment entry" if key == "environment" else name)
        return merged
    if isinstance(base, Seq) and isinstance(over, Seq) and key not in _REPLACED:
        joined = seq_at(base.span)
        joined.extend([*base, *over])
        return joined
    return over


def _as_list(node: Node) -> Node:
    if not isinstance(node, Text):
        return node
    listed = seq_at(node.span)
    listed.append(node)
    return listed


def rebuilt(node: Node, change: Callable[[Text], Text], *, keep_tags: bool) -> Node:
    """Return a copy with each scalar changed. Without tags, what was `!reset` is gone."""
    copy: Node
    if isinstance(node, Text):
        copy = change(node)
        return _untagged(copy) if copy.tag and not keep_tags else copy
    if isinstance(node, Map):
        copy = map_at(node.span)
        for name, child in node.items():
            if keep_tags or child.tag != RESET:
                copy[name] = rebuilt(child, change, keep_tags=keep_tags)
    else:
        copy = seq_at(node.span)
        copy.extend(rebuilt(child, change, keep_tags=keep_tags) for child in node if child.tag != RESET)
    copy.tag = node.tag if keep_tags else None
    return copy


def _untagged(text: Text) -> Text:
    copy = text.like(text) if isinstance(text, Filled) else text_at(text, text.span, plain=text.plain)
    copy.tag = None
    return copy


def without_tags(node: Node) -> Node:
    return rebuilt(node, lambda text: text, keep_tags=False)


def reset_uncovers_merge(written: Node, merged: Node, merge_is_later: bool) -> Node:
    """Compose deletes a `!reset` key before it resolves `<<`, so the anchor's value comes through."""
    if written.tag != RESET:
        return written
    copy = _untagged(merged) if isinstance(merged, Text) else without_tags(merged)
    copy.tag = RESET if is_null(merged) or merged.tag == RESET else OVERRIDE
    return copy


def reused_tag(documents: list[Node]) -> Node | None:
    """Find a tagged value that an alias puts in a second place."""
    seen: set[int] = set()
    # An extension is there to be merged, and its tag acts even where a key of the service shadows it.
    tops = [entry for top in documents if isinstance(top, Map) for entry in top.items()]
    pending = [*documents, *(value for key, value in tops if key.startswith("x-"))]
    while pending:
        node = pending.pop()
        if node.tag:
            if id(node) in seen:
                return node
            seen.add(id(node))
        if not isinstance(node, Text):
            pending.extend(node.values() if isinstance(node, Map) else node)
    return None
