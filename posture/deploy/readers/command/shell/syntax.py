"""A script's syntax. tree-sitter finds the statements, and `WordScanner` the words of each.

The grammar's own words are not used, since it ends them in other places than a shell does: at a
backslash, and at a redirection.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from posture.deploy.parsing import bounds
from posture.deploy.readers.command.shell.values import ScriptOffset, span_of
from posture.findings import InputError, Source, Span

MOST_CHARACTERS = 512 << 10

_BLANKS = re.compile(r"(?:[ \t]|\\\n)*")
_BLANK_LINES = re.compile(r"(?:\s|\\\n|#.*)*")
_REDIRECTION = re.compile(r"(?:\d+|\{\w+\})?(?:&>>?|<<<|<<-?|<>|>>|>\||[<>]&|[<>](?!\())")
_PLAIN = re.compile(r"""[^\s;&|()<>'"`$\\{},]+|.""", re.DOTALL)
_SIMPLE_NAME = re.compile(r"[A-Za-z_]\w*|[\d@*#?$!-]", re.ASCII)
_BRACED = re.compile(r"([#!](?=[\w@*]))?(\w+|[@*#?$!-])?(?:\[([^\]]*)\])?(:?[-+=?])?", re.ASCII)
_ANSI_STRING = re.compile(r"\$'((?:[^'\\]|\\.)*)'", re.DOTALL)
# A way to put a comment between continued lines. The grammar takes the rest of the file for part of it.
_COMMENT_IN_BACKTICKS = re.compile(r"(?<=\s)`\s?#[^`\n]*`(?=\s)")
# Valid shell that the grammar misreads, and that does not bear on where statements start and end.
_PLAINER: list[tuple[bytes, Callable[[bytes], bytes]]] = [
    (rb"\\[\\ \t]|(?<=[\w-])\\\n(?=[\w-])", lambda text: b"__"),
    (rb"""\$\{[^{}`'"()\n]++\}""", lambda text: b"${" + b"_" * (len(text) - 3) + b"}"),
    (
        rb"""\[\[ (?:(?!\]\])[^`'"\n(;#]|"[^"`(\n]*+"){1,500}+\]\]""",
        lambda text: b"[[ " + b"_" * (len(text) - 6) + b" ]]",
    ),
    (rb"<<<|<>", lambda text: b"<".ljust(len(text))),
    (rb"(?<=[\w\]])\$(?=[ )`])", lambda text: b"_"),
]
_SUBSTITUTIONS = ("command_substitution", "process_substitution", "arithmetic_expansion")


class Chunk(NamedTuple):
    text: str
    place: ScriptOffset
    is_quoted: bool


class Parameter(NamedTuple):
    name: str
    place: ScriptOffset
    is_quoted: bool
    prefix: str = ""
    subscript: str = ""
    operator: str = ""
    argument: "Parts" = ()
    written: str = ""


class Substitution(NamedTuple):
    node: Node
    place: ScriptOffset
    is_quoted: bool


class ArrayItems(NamedTuple):
    items: tuple["Parts", ...]


Part: TypeAlias = Chunk | Parameter | Substitution | ArrayItems
Parts: TypeAlias = tuple[Part, ...]


class SimpleCommand(NamedTuple):
    words: list[Parts]
    redirections: list[Parts]
    end: int


class Script:
    def __init__(self, source: Source) -> None:
        bounds.at_most(MOST_CHARACTERS, len(source.text), "characters in one script", Span(source))
        self.source = source
        self.text = _COMMENT_IN_BACKTICKS.sub(lambda found: " " * len(found[0]), source.text)
        # One byte for each character, so that the grammar's offsets are ours.
        data = re.sub(r"[^\x01-\x7f]", "_", self.text).encode() + b"\n"
        for pattern, plainer in _PLAINER:
            data = re.sub(pattern, partial(_replaced, plainer), data)
        self.root = Parser(Language(tree_sitter_bash.language())).parse(data).root_node
        self.substitutions: dict[int, Node] = {}
        self.errors: list[Node] = []
        self._commands: dict[int, SimpleCommand] = {}
        pending = [(self.root, False)]
        while pending:
            node, is_in_error = pending.pop()
            if node.type in _SUBSTITUTIONS:
                written = self.written(node)
                self.substitutions[node.start_byte + len(written) - len(written.lstrip())] = node
            elif (node.is_error or node.is_missing) and not is_in_error:
                self.errors.append(node)
            pending += ((child, is_in_error or node.is_error) for child in reversed(node.children))

    def written(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def place(self, node: Node) -> ScriptOffset:
        return ScriptOffset(self.source, min(node.start_byte, len(self.text)))

    def command_at(self, start: int, limit: int) -> SimpleCommand:
        if start not in self._commands:
            self._commands[start] = WordScanner(self, start, min(limit, len(self.text))).command()
        return self._commands[start]


def _replaced(plainer: Callable[[bytes], bytes], found: re.Match[bytes]) -> bytes:
    text = plainer(found[0])
    return text if len(text) == len(found[0]) else found[0]


class WordScanner:
    def __init__(self, script: Script, start: int, limit: int) -> None:
        self.script, self.text, self.at, self.limit = script, script.text, start, limit

    def command(self) -> SimpleCommand:
        words, redirections = list[Parts](), list[Parts]()
        while True:
            self._take(_BLANKS)
            if self._take(_REDIRECTION):
                self._take(_BLANKS)
                redirections.append(self._word())
            elif self._next() == "#" or not (word := self._word()):
                return SimpleCommand(words, redirections, self.at)
            else:
                words.append(word)

    def _next(self, count: int = 1) -> str:
        return self.text[self.at : min(self.at + count, self.limit)]

    def _place(self) -> ScriptOffset:
        return ScriptOffset(self.script.source, self.at)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at, self.limit):
            self.at = found.end()
        return found

    def _close(self, closer: str, opened: ScriptOffset) -> None:
        if self._next() != closer:
            raise InputError(f"the closing `{closer}` is missing", "add it", span_of(opened))
        self.at += 1

    def _word(self, ends: str = " \t\n;&|)<>", *, is_quoted: bool = False) -> Parts:
        parts: list[Part] = []
        while (first := self._next()) and (
            first not in ends or (self._next(2) in ("<(", ">(") and not is_quoted)
        ):
            parts += self._parts(first, is_quoted)
        return tuple(parts)

    def _parts(self, first: str, is_quoted: bool) -> Parts:
        place = self._place()
        if (node := self.script.substitutions.get(self.at)) and node.end_byte > self.at:
            self.at = node.end_byte
            return (Substitution(node, place, is_quoted),)
        if first == "`" or self._next(2) == "$(":
            raise InputError("posture cannot find the end of this substitution", "close it", span_of(place))
        if first == "\\":
            escaped = self._next(2)[1:]
            self.at += 2
            kept = "\\" if is_quoted and escaped not in '$`"\\' else ""
            return () if escaped == "\n" else (Chunk(kept + escaped, place, True),)
        if first == '"' or (self._next(2) == '$"' and not is_quoted):
            self.at = self.text.index('"', self.at) + 1
            inside = self._word('"', is_quoted=True)
            self._close('"', place)
            return inside or (Chunk("", place, True),)
        if first == "'" and not is_quoted:
            end = self.text.find("'", self.at + 1, self.limit)
            self.at = self.limit if end < 0 else end
            self._close("'", place)
            return (Chunk(self.text[place.offset + 1 : end], place.after(1), True),)
        if not is_quoted and (found := self._take(_ANSI_STRING)):
            return (Chunk(_unescaped(found[1]), place, True),)
        if first == "$":
            return (self._parameter(is_quoted),)
        if first == "(" and not is_quoted:
            return self._in_parentheses()
        found = self._take(_PLAIN)
        return (Chunk(found[0] if found else "", place, is_quoted),)

    def _parameter(self, is_quoted: bool) -> Part:
        place = self._place()
        self.at += 1
        if name := self._take(_SIMPLE_NAME):
            return Parameter(name[0], place, is_quoted)
        if self._next() != "{":
            return Chunk("$", place, True)
        self.at += 1
        found = self._take(_BRACED)
        prefix, braced, subscript, operator = found.groups("") if found else ("",) * 4
        argument = self._word("}", is_quoted=is_quoted)
        self._close("}", place)
        written = self.text[place.offset : self.at]
        return Parameter(braced, place, is_quoted, prefix, subscript, operator, argument, written)

    def _in_parentheses(self) -> Parts:
        """The items of an array, or else part of a pattern such as `@(a|b)`."""
        place, items = self._place(), list[Parts]()
        self.at += 1
        if self.text[place.offset - 1] != "=":
            self._word(")")
            self._close(")", place)
            return (Chunk("*", place, False),)
        while self._take(_BLANK_LINES) and (item := self._word()):
            items.append(item)
        self._close(")", place)
        return (ArrayItems(tuple(items)),)


def _unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1]
        if code[0] in "01234567" or len(code) > 1:
            return chr(min(int(code, 8) if code[0].isdigit() else int(code[1:], 16), 0xD7FF))
        return {"n": "\n", "t": "\t", "r": "\r", "'": "'", '"': '"', "\\": "\\"}.get(code, found[0])

    return re.sub(r"\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}|.)", character, text)
