"""Typed access to the fields of one parsed nsjail message."""

import re
from collections.abc import Iterator, Mapping

from posture.deploy.model.facts import Doubt
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import Filled, fill, is_unset, shown, unset_reason
from posture.deploy.parsing.settings import unread
from posture.deploy.readers.nsjail.textproto import PLACEHOLDER
from posture.findings import InputError, Span
from posture.syntax.tree import Map, Node, Text, seq_at, text_at
from posture.text import listed

_BOOLEANS = {
    **dict.fromkeys(("true", "True", "t", "1"), True),
    **dict.fromkeys(("false", "False", "f", "0"), False),
}
# A policy has braces of its own, as in `ALLOW {read}`, and no system call is named in capitals.
_PLACEHOLDER_IN_POLICY = re.compile(rf"(?!\{{[a-z_])(?:{PLACEHOLDER.pattern})")


class Message:
    """`written` maps each field's name to the list of its values."""

    def __init__(self, written: Map, variables: Mapping[str, str]) -> None:
        self.written = written
        self.variables = variables
        self._undecided: dict[str, Text] = {}

    def add(self, name: str, value: Node) -> None:
        """Appends to a repeated field."""
        values = seq_at(value.span)
        values.extend([*fields.items(self.written, name), value])
        self.written[text_at(name, value.span)] = values

    def set(self, name: str, value: Node) -> None:
        """Replaces a field, as a flag on the command line does."""
        self.written.pop(name, None)
        self.add(name, value)

    def span(self, name: str) -> Span:
        """Where a field is set, or where the message starts."""
        return next(
            (key.span for key in self.written if key == name and isinstance(key, Text)), self.written.span
        )

    def texts(self, name: str) -> list[Text]:
        pattern = _PLACEHOLDER_IN_POLICY if name == "seccomp_string" else PLACEHOLDER
        values = (fields.as_text(value, f"`{name}`") for value in fields.items(self.written, name))
        return [each if isinstance(each, Filled) else fill(each, pattern, self.variables) for each in values]

    def messages(self, name: str) -> list["Message"]:
        found = [fields.as_mapping(value, f"`{name}`") for value in fields.items(self.written, name)]
        inner = [Message(each, self.variables) for each in found]
        for each in inner:
            each._undecided = self._undecided
        return inner

    def text(self, name: str) -> Text | None:
        values = self.texts(name)
        if len(values) > 1:
            raise InputError(
                f"`{name}` is set twice; the first is on line {values[0].line}",
                "nsjail refuses that; keep one of them",
                values[1].span,
            )
        return values[0] if values else None

    def flag(self, name: str, default: bool = False) -> bool:
        if (value := self._settled(name)) is None:
            return default
        if fields.unquoted(value) not in _BOOLEANS:
            raise InputError(
                f"{shown(value)} is neither true nor false", "write `true` or `false`", value.span
            )
        return _BOOLEANS[value]

    def number(self, name: str, default: int = 0, *, is_signed: bool = False) -> int:
        value = self._settled(name)
        if value is not None and value.startswith("-") and not is_signed:
            raise InputError(f"`{name}` cannot be negative", "write 0 for no limit", value.span)
        return default if value is None else fields.integer(value)

    def choice(self, name: str, options: tuple[str, ...], default: str) -> str:
        """An enum, whose options are given in the order of their numbers."""
        if (value := self._settled(name)) is None:
            return default
        for number, option in enumerate(options):
            if value in (option, str(number)):
                return option
        raise InputError(f"{shown(value)} is not a value of `{name}`", f"use {listed(options)}", value.span)

    def undecided(self) -> Iterator[Doubt]:
        """For each switch or number that was asked for, and that an unset placeholder decides."""
        for name, value in self._undecided.items():
            yield unread(name, value, value.span, f"for `{name}`, {unset_reason(value)}")

    def _settled(self, name: str) -> Text | None:
        value = self.text(name)
        if value is not None and is_unset(value):
            self._undecided[name] = value
            return None
        return value
