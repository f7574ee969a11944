"""Protocol Buffers' text format, and its JSON form, as one shape: each field maps to a list of its values."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from posture import limits
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.placeholders import filled, shown
from posture.findings import InputError, Source, Span
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_at, seq_at, text_at

MOST_TOKENS = 200_000
PLACEHOLDER = re.compile(
    r"\{\{([^{}\n]++)\}\}|\$?\{([A-Za-z_][\w.]*+)\}|\$([A-Za-z_]\w*+)|@([A-Z_][A-Z0-9_]*+)@"
)
"""nsjail has no placeholders of its own. These are the forms that launchers fill in before they start it."""

_TOKEN = re.compile(
    rf"(?P<placeholder>{PLACEHOLDER.pattern})|"
    r"""(?P<skip>[ \t\r\f\v]+|\#.*)|(?P<newline>\n)
    |(?P<string>"(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)')
    |(?P<word>[-+.0-9A-Za-z_]+)|(?P<mark>[{}<>\[\]:,;])|(?P<stray>.)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{4})|U000([0-9a-fA-F]{5})|(.))")
_ESCAPED = dict(zip("abfnrtv\\'\"?", "\a\b\f\n\r\t\v\\'\"?", strict=True))
_CLOSERS = {"{": "}", "<": ">"}


class _Token(NamedTuple):
    kind: str
    text: str
    span: Span
    given: dict[str, str] | None = None
    """The variable whose value holds this token, if any."""

    def as_value(self, value: str) -> Text:
        text = text_at(value, self.span, plain=self.kind == "word")
        return filled(text, value, self.given, (), len(value)) if self.given else text


def parse_message(source: Source, variables: Mapping[str, str] | None = None) -> Map:
    """Strings are `Text` that is not plain, and keep their placeholders. Raises InputError."""
    start = source.text.lstrip()
    if start.startswith("{") and not PLACEHOLDER.match(start):
        return _from_json(fields.as_mapping(load_json_tree(source), "the file"))
    return _MessageParser(_tokens(source, variables or {})).message(_Token("end", "", Span(source)), 0)


def _from_json(written: Map) -> Map:
    message = map_at(written.span)
    for key, value in written.items():
        name = text_at(re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", key), written.key_span(key))
        for item in value if isinstance(value, Seq) else [value]:
            if not is_null(item):
                _values_of(message, name).append(_from_json(item) if isinstance(item, Map) else item)
    return message


def _values_of(message: Map, name: str) -> Seq:
    values = message.setdefault(name, seq_at(message.span))
    assert isinstance(values, Seq)
    return values


class _MessageParser:
    def __init__(self, tokens: Iterator[_Token]) -> None:
        self.tokens = tokens
        self.next = next(self.tokens)

    def take(self) -> _Token:
        taken, self.next = self.next, next(self.tokens, self.next)
        return taken

    def skip(self, *marks: str) -> bool:
        found = self.next.kind == "mark" and self.next.text in marks
        if found:
            self.take()
        return found

    def message(self, opener: _Token, depth: int) -> Map:
        if depth > limits.NESTING:
            raise InputError(
                f"blocks are nested more than {limits.NESTING} deep", "flatten them", opener.span
            )
        message = map_at(opener.span)
        while not (self.skip(_CLOSERS[opener.text]) if depth else self.next.kind == "end"):
            name = self.take()
            if name.kind == "end":
                raise InputError("this block is never closed", f"add `{_CLOSERS[opener.text]}`", opener.span)
            if name.kind != "word" or not name.text.isidentifier():
                raise InputError(
                    "a field name belongs here", "write `name: value` or `name { ... }`", name.span
                )
            if not self.skip(":") and self.next.text not in ("{", "<", "["):
                raise InputError("this field name has no colon after it", "write `name: value`", name.span)
            if values := self.values(depth):
                _values_of(message, text_at(name.text, name.span)).extend(values)
            self.skip(",", ";")
        return message

    def values(self, depth: int) -> list[Node]:
        if not self.skip("["):
            return [self.value(depth)]
        values: list[Node] = []
        while not self.skip("]"):
            if values and not self.skip(","):
                raise InputError("a comma or `]` belongs here", "separate items with commas", self.next.span)
            values.append(self.value(depth))
        return values

    def value(self, depth: int) -> Node:
        token = self.take()
        if token.kind == "word":
            return token.as_value(token.text)
        if token.kind == "string":
            parts = [_unescaped(token)]
            while self.next.kind == "string":
                parts.append(_unescaped(self.take()))
            return token.as_value("".join(parts))
        if token.text in _CLOSERS:
            return self.message(token, depth + 1)
        raise InputError(
            "a value belongs here", "write a number, a name, text in quotes or a block", token.span
        )


def _tokens(source: Source, variables: Mapping[str, str]) -> Iterator[_Token]:
    start = Span(source)
    for count, token in enumerate(_with_placeholders_filled(_scan(source), variables)):
        bounds.at_most(MOST_TOKENS, count, "words and marks", start)
        if token.kind == "stray" and token.text in "\"'":
            raise InputError("this quote is not closed on its line", "add the closing quote", token.span)
        if token.kind in ("stray", "placeholder"):
            raise InputError(
                "this character has no meaning in an nsjail config",
                "put text in straight quotes, start comments with `#`, and render any template first",
                token.span,
            )
        if token.kind not in ("skip", "newline"):
            yield token
    yield _Token("end", "", source.span_at(len(source.text.rstrip())))


def _scan(source: Source) -> Iterator[_Token]:
    line, line_start = 1, 0
    for found in _TOKEN.finditer(source.text):
        span = Span(source, line, found.start() - line_start + 1, len(found[0]))
        yield _Token(found.lastgroup or "", found[0], span)
        if found.lastgroup == "newline":
            line, line_start = line + 1, found.end()


def _with_placeholders_filled(tokens: Iterator[_Token], variables: Mapping[str, str]) -> Iterator[_Token]:
    """A placeholder outside quotes could stand for any fields at all, so it must have a value."""
    for token in tokens:
        if token.kind != "placeholder":
            yield token
            continue
        name = PLACEHOLDER.sub(lambda found: found[found.lastindex or 0].strip(), token.text)
        if name not in variables:
            raise InputError(
                f"the file is a template, and its placeholder {shown(token.text)} has no value",
                f"give {shown(name)} a value with `--var` or under `variables`, or bind the rendered file",
                token.span,
            )
        for found in _TOKEN.finditer(variables[name]):
            yield _Token(found.lastgroup or "", found[0], token.span, {name: variables[name]})


def _unescaped(token: _Token) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[5] is None:
            code = int(escape[escape.lastindex or 0], 8 if escape[1] else 16)
            return chr(code % 256 if escape[1] else code).encode("utf-8", "replace").decode()
        if escape[5] not in _ESCAPED:
            raise InputError(
                "this text holds an escape that is not valid", "double the backslash", token.span
            )
        return _ESCAPED[escape[5]]

    return _ESCAPE.sub(character, token.text[1:-1])
