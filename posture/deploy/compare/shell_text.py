"""Finds the comments, the messages and the quoted text of a shell script."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from posture.deploy.compare.prose import is_prose


class Stretch(NamedTuple):
    """A part of a text that is not compared word by word."""

    start: int
    end: int
    role: Literal["comment", "message", "literal", "prose"]


_DEEPEST = 60  # A node finds its parent by descending from the root.
_PRINTERS = ("echo", "printf")
_ENDINGS = ("exit", "return")
_QUOTED = ("string", "raw_string", "ansi_c_string", "heredoc_body")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_BLOCKS = ("program", "compound_statement", "do_group", "if_statement", "elif_clause", "else_clause")
_MAY_REDIRECT = ("redirected_statement", "function_definition", "command")
_QUERIES = ("date", "basename", "wc", "tput")
_EXPRESSION = re.compile(rb"\$\{\{[^\n]{0,500}?\}\}")
_TO_TERMINAL = re.compile(rb"""[12&]?>>?\s*(?:&[12]|/dev/(?:null|stderr)|"?\$\{?GITHUB_STEP_SUMMARY\}?"?)""")
# The runner of a workflow obeys the first. The other two set a variable.
_ACTS = re.compile(rb"::(?:set|add|stop)-|\$\{\w+:?=|\$\(\(.*=")
# Options are more likely read by a program than by a person, unless they are part of a help text.
_OPTION = re.compile(rb"""\w+\s+(?:-[neE]+\s+)*+["']?-{1,2}[a-z]""")
_HELP = re.compile(rb"""(?im)(?:^|["'])\s*+(?:usage|options):|>&2\s*\Z|\A(?:cat|echo) *>&2""")
# A name's addresses, with the options and filters that only pick them out of the answer.
_LOOKUP = re.compile(
    rb"""\$\(dig(?: +(?:\+(?:short|noall|answer|(?:time|tries|retry)=\d+)|A))* +(?P<name>"\$\{?\w+\}?")"""
    rb"""(?: +(?:A|2>/dev/null|\|\| true|\| (?:sort(?: -u)?|uniq|(?:head|tail) -n? ?\d+"""
    rb"""|grep(?: -E)? '[^']*'|awk '(?:\$4 ?== ?"A" ?)?\{ ?print \$(?:5|NF) ?\}')))*\)"""
)
_SILENCE = re.compile(rb"2> ?/dev/null")
_HELP_FUNCTION = re.compile(r"(?:(?:show|print)?_)?(?:usage|help)")


def stretches_of_shell(text: str) -> list[Stretch] | None:
    """Return None if the grammar cannot read the script."""
    # One byte for each character, so that the grammar's offsets are ours.
    data = re.sub(r"[^\x01-\x7f]", "_", text).encode() + b"\n"
    # A template pastes its expression in as code, so a line that holds one is never a message.
    data = _EXPRESSION.sub(lambda found: b"${x=".ljust(len(found[0]) - 1, b"_") + b"}", data)
    root = Parser(Language(tree_sitter_bash.language())).parse(data).root_node
    level = [root]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in node.children]
    try:
        return None if root.has_error or level else list(_Script(root).stretches())
    except RecursionError:
        return None


class _Script:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._calls: dict[str, list[Node]] = {}
        self._functions: dict[str, list[Node]] = {}
        for node in _within(root):
            if node.type in ("command", "function_definition"):
                found = self._calls if node.type == "command" else self._functions
                found.setdefault(_name(node), []).append(node)
        self._is_redirected = any(
            call.named_child_count == 1 and _redirects(call.parent) for call in self._calls.get("exec", ())
        )
        self._only_prints, self._calls_within = cache(self._prints_and_no_more), cache(self._names_called)
        self._is_output_read: dict[str, bool] = {}

    def stretches(self) -> Iterator[Stretch]:
        pending = [self._root]
        while pending:
            node = pending.pop()
            call = node.child_by_field_name("body") if node.type == "redirected_statement" else node
            if node.type == "comment" or (node.type == "file_redirect" and _SILENCE.fullmatch(_text(node))):
                yield Stretch(node.start_byte, node.end_byte, "comment")
            elif node.type == "command_substitution" and (found := _LOOKUP.fullmatch(_text(node))):
                start, end = (node.start_byte + each for each in found.span("name"))
                yield Stretch(node.start_byte + len("$(dig"), start, "comment")
                yield Stretch(start, end, "literal")
                yield Stretch(end, node.end_byte - 1, "comment")
            elif node.type in _QUOTED:
                yield Stretch(node.start_byte, node.end_byte, "prose" if is_prose(node) else "literal")
            elif call and call.type == "command" and self._is_message(call):
                yield self._message(call)
            else:
                pending += reversed(node.children)

    def _message(self, call: Node) -> Stretch:
        """A statement that only prints is as good as a comment. Any other keeps its place."""
        if not self._calls_within(_name(call)).isdisjoint(_ENDINGS):
            return Stretch(call.children[0].end_byte, call.end_byte, "message")
        whole = call.parent if call.parent and call.parent.type == "redirected_statement" else call
        stands_alone = whole.parent is not None and whole.parent.type in (*_BLOCKS, "case_item")
        return Stretch(whole.start_byte, whole.end_byte, "comment" if stands_alone else "message")

    def _is_message(self, call: Node) -> bool:
        return self._only_prints(_name(call)) and _is_plain(call) and not self._is_read(call)

    def _prints_and_no_more(self, name: str) -> bool:
        if name not in self._functions:
            return name in _PRINTERS or name == "cat"
        nodes = [node for each in self._functions[name] for node in _within(each)]
        calls = self._calls_within(name)
        sets_or_tests = any(
            node.type in ("test_command", "case_statement", "unset_command")
            or (node.type == "variable_assignment" and not _text(node.parent).startswith(b"local "))
            or _redirects(node)
            for node in nodes
        )
        is_printer = not calls.isdisjoint(_PRINTERS) and calls <= {*_PRINTERS, *_ENDINGS, *_QUERIES}
        return is_printer and not sets_or_tests

    def _names_called(self, name: str) -> set[str]:
        nodes = (node for each in self._functions.get(name, ()) for node in _within(each))
        return {_name(node) for node in nodes if node.type == "command"}

    def _is_read(self, start: Node) -> bool:
        """Whether what `start` prints can reach a file, a variable or another command."""
        node = start.parent
        while node:
            if node.type in ("pipeline", *_SUBSTITUTIONS) or _redirects(node):
                return True
            if node.type == "redirected_statement" and _text(node).rstrip().endswith(b">&2"):
                return False
            if node.type == "function_definition" and self._is_captured(_name(node)):
                return True
            node = node.parent
        return self._is_redirected

    def _is_captured(self, function: str) -> bool:
        if function not in self._is_output_read:
            self._is_output_read[function] = True  # So it is, for a function that calls itself.
            self._is_output_read[function] = any(map(self._is_read, self._calls.get(function, ())))
        return self._is_output_read[function]


def _is_plain(call: Node) -> bool:
    """Whether its words do nothing but become text. For `cat`, the text must be a here-document."""
    whole = call.parent if call.parent and call.parent.type == "redirected_statement" else call
    if _name(call) == "cat" and (call.named_child_count > 1 or whole is call):
        return False
    inner = (node for node in _within(whole) if node.type == "command" and node != call)
    return (
        all(_name(node) in (*_PRINTERS, *_QUERIES) for node in inner)
        and not any(map(_redirects, _within(whole)))
        and not _ACTS.search(_text(whole))
        and (not _OPTION.search(_text(whole)) or _is_help(whole))
    )


def _is_help(statement: Node) -> bool:
    function = statement.parent and statement.parent.parent
    return bool(_HELP.search(_text(statement)) or (function and _HELP_FUNCTION.fullmatch(_name(function))))


def _redirects(node: Node | None) -> bool:
    """Whether the node sends output or takes input anywhere but the terminal or /dev/null."""
    for child in node.children if node and node.type in _MAY_REDIRECT else ():
        if child.type == "file_redirect" and not _TO_TERMINAL.fullmatch(_text(child)):
            return True
        # The rest of a here-document's first line is part of its node.
        rest = child.named_children if child.type == "heredoc_redirect" else []
        if any(not each.type.startswith("heredoc_") and _text(each) != b">&2" for each in rest):
            return True
    return False


def _within(top: Node) -> Iterator[Node]:
    pending = [top]
    while pending:
        yield (node := pending.pop())
        pending += node.children


def _name(node: Node) -> str:
    return _text(node.child_by_field_name("name")).decode()


def _text(node: Node | None) -> bytes:
    return (node and node.text) or b""
