"""Compose's `${NAME:-default}` placeholders."""

import re
from collections.abc import Callable, Mapping

from posture import limits
from posture.deploy.parsing.placeholders import BLANK, filled, refuse_long_value
from posture.findings import InputError, Source, Span
from posture.patterns import regex
from posture.syntax.tree import Text, text_at

_NAME = "[A-Za-z_][A-Za-z0-9_]*"
_TOKEN = regex(rf"\$\$|\$({_NAME})|\$\{{({_NAME})(\}}|:?[-+?])|\$\{{|[{{}}]")
_ASSIGNMENT = regex(rf"^[ \t]*+(?:export[ \t]++)?({_NAME})[ \t]*+[=:][ \t]*+(.*)", re.MULTILINE)
# Groups repeat inside `(?>...)`, because `(...)*+` can match wrongly before Python 3.11.5.
_SIMPLE_VALUE = regex(r"""'([^']*+)'.*|"([^"$\\]*+)".*|((?>(?:[^'"$ ]++| (?!#))*))(?: #.*)?""")


def interpolate(
    text: Text, variables: Mapping[str, str], defaults: Callable[[], Mapping[str, str]] = dict
) -> Text:
    """`variables` are certain. `defaults` gives those of `.env`, which the deployer's shell can override."""
    if "$" not in text:
        return text
    expansion = _Expansion(text, variables, defaults)
    value, certain = expansion.until_closed(0, used=True)
    return filled(text, value, expansion.given, expansion.unset, len(value) if certain is None else certain)


def dotenv_values(source: Source) -> dict[str, str]:
    """A value that needs more than unquoting is left unknown."""
    values = {}
    for name, written in _ASSIGNMENT.findall(source.text):
        simple = _SIMPLE_VALUE.fullmatch(written)
        values[name] = simple[simple.lastindex or 0].strip() if simple else BLANK
    return values


def dotenv_expanded(source: Source, wanted: str, variables: Mapping[str, str]) -> Text | None:
    """One value with the placeholders in it filled, from `variables` or else the file's own lines."""
    lines = [found for found in _ASSIGNMENT.finditer(source.text) if found[1] == wanted]
    if not lines:
        return None
    written = lines[-1][2].partition(" #")[0].strip().strip("\"'")
    # An empty source, so that no message can quote the file's secrets.
    text = text_at(written, Span(Source(source.path), source.span_at(lines[-1].start()).line))
    return interpolate(text, variables, lambda: dotenv_values(source))


class _Expansion:
    def __init__(
        self, text: Text, variables: Mapping[str, str], defaults: Callable[[], Mapping[str, str]]
    ) -> None:
        self.text = text
        self.variables = variables
        self.defaults = defaults
        self.position = 0
        self.given: dict[str, str] = {}
        self.unset: list[str] = []

    def until_closed(self, depth: int, used: bool) -> tuple[str, int | None]:
        """The text up to the closing brace, or the end, and where its first unset placeholder lies."""
        if depth > limits.NESTING:
            raise self._error(f"placeholders are nested more than {limits.NESTING} deep")
        parts: list[str] = []
        length = braces = 0
        certain = None
        while token := _TOKEN.search(self.text, self.position):
            literal, self.position = self.text[self.position : token.start()], token.end()
            if token[0] == "}" and depth and not braces:
                return "".join(parts) + literal, certain
            braces += {"{": 1, "}": -1}.get(token[0], 0)
            unset_before = len(self.unset)
            parts.append(literal + self._value_of(token, depth, used))
            if certain is None and len(self.unset) > unset_before:
                certain = length + len(literal)
            length += len(parts[-1])
            refuse_long_value(length, self.text)
        if depth:
            raise self._error("this placeholder is never closed")
        return "".join(parts) + self.text[self.position :], certain

    def _value_of(self, token: re.Match[str], depth: int, used: bool) -> str:
        if token[0] == "${":
            raise self._error("this is not a valid placeholder")
        name, operator = token[1] or token[2], token[3] or "}"
        if name is None:
            return token[0][0]
        value = self._look_up(name) if used else ""
        present = bool(value) if operator.startswith(":") else value is not None
        takes_word = present if operator.endswith("+") else operator.endswith("-") and not present
        word = "" if operator == "}" else self.until_closed(depth + 1, used and takes_word)[0]
        if takes_word:
            return word
        if used and operator.endswith("?") and not present and name in self.variables:
            raise InputError(f"the variable `{name}` must not be empty", "give it a value", self.text.span)
        return BLANK if value is None else value

    def _look_up(self, name: str) -> str | None:
        if name in self.variables:
            self.given[name] = self.variables[name]
            return self.variables[name]
        self.unset.append(name)
        return self.defaults().get(name)

    def _error(self, message: str) -> InputError:
        return InputError(
            message, "write `${NAME}` or `${NAME:-default}`, and `$$` for a dollar sign", self.text.span
        )
