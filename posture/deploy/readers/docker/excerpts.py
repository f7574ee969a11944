"""Cuts a start-up script down to the statements that bear on the sandbox."""

import re
from collections.abc import Callable, Iterator

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from posture.deploy.model.watched import PROSE_NAME
from posture.deploy.readers.common.commands import without_messages
from posture.patterns import regex

_BLOCKS = ("program", "compound_statement", "do_group", "else_clause")
_BODY_FOLLOWS = {"if_statement": "then", "elif_clause": "then", "case_statement": "in", "case_item": ")"}
_HOLDS_A_BLOCK = ("for_statement", "while_statement", "function_definition")
# These can start the code, or end the script in good order, before a safeguard is in place.
_DIVERTS = regex(
    r"""\bexec +[^\s<>\d]|\b(?:exit|return)(?: +0)? *(?:$|[;}])|"\$@"|^(?:set|source|\.) """, re.M
)
_DEFINES = regex(r"(?m)\b(\w++)(?:\+?=|\s*\(\))|\b(?:function|for|read(?: +-\w+)*) +(\w+)")
_USES = regex(r"(?m)\$\{?(\w+)|(?:^|[;&|(!]|\b(?:if|then|do)\b)[ \t]*+(\w++)(?![=(])")
_PROSE_ARGUMENT = regex(rf'--{PROSE_NAME.pattern}[= ]"\$\{{?\w+\}}?"')
_ROUNDS = 4
_DEEPEST = 8


def excerpt(script: str, matters: Callable[[str], bool]) -> str:
    """Blank all but the statements that matter, the conditions around them and whatever they rest on."""
    # One byte for each character, so that the grammar's offsets are those of the text.
    root = Parser(Language(tree_sitter_bash.language())).parse(re.sub(r"[^\x01-\x7f]", "_", script).encode())
    if root.root_node.has_error:
        return script
    functions = {
        _text(node.child_by_field_name("name"))
        for node in root.root_node.children
        if node.type == "function_definition" and matters(_text(node))
    }
    needed: set[str] = set()

    def is_kept(node: Node) -> bool:
        text = without_messages(_text(node))
        is_called = not (
            functions.isdisjoint(_names(_USES, text)) and needed.isdisjoint(_names(_DEFINES, text))
        )
        is_a_helper = node.type == "function_definition"
        return is_called or matters(text) or (not is_a_helper and _DIVERTS.search(text) is not None)

    def dropped(node: Node, depth: int = 0) -> Iterator[tuple[int, int]]:
        is_in_body = node.type in _BLOCKS
        for child in node.children:
            if is_in_body and (child.type == "&" or (child.is_named and not is_kept(child))):
                yield child.start_byte, child.end_byte
            elif child.type in (*_BLOCKS, *_BODY_FOLLOWS, *_HOLDS_A_BLOCK) and not is_whole(child):
                yield from dropped(child, depth + 1) if depth < _DEEPEST else ()
            is_in_body |= child.type == _BODY_FOLLOWS.get(node.type)

    def is_whole(node: Node) -> bool:
        return node.type == "function_definition" and _text(node.child_by_field_name("name")) not in functions

    kept = script
    for _ in range(_ROUNDS):
        letters = list(script)
        for start, end in dropped(root.root_node):
            letters[start:end] = re.sub("[^\n]", " ", script[start:end])
        kept = "".join(letters)
        if (used := _names(_USES, _PROSE_ARGUMENT.sub("", kept))) <= needed:
            break
        needed |= used
    return kept


def _text(node: Node | None) -> str:
    return ((node and node.text) or b"").decode()


def _names(pattern: re.Pattern[str], text: str) -> set[str]:
    return {first or second for first, second in pattern.findall(text)}
