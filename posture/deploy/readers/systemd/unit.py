"""A unit's settings once its drop-ins are applied."""

import re
from collections.abc import Callable, Mapping

from posture.deploy.parsing import bounds
from posture.deploy.parsing.placeholders import Filled, fill, is_unset
from posture.deploy.readers.systemd.syntax import MOST_CHARACTERS, Assignment
from posture.findings import Span
from posture.syntax.tree import Text, text_at

# Build systems' placeholders, and systemd's own specifiers.
_PLACEHOLDER = re.compile(
    r"\{\{([^{}]++)\}\}|\$\{(\w+)\}|\{(\w+)\}|(?<![\w-])@([A-Za-z_]\w*+)@|<%=([^%]++)%>|\$(\w+)|(%[A-Za-z])"
)
_WORD = re.compile(r"""(?>(?:[^\s"'\\]|\\.|"[^"]*+"|'[^']*+')+)""")
_TRUE = frozenset({"1", "yes", "y", "true", "t", "on"})
_FALSE = frozenset({"0", "no", "n", "false", "f", "off"})
_LATER_VALUES = {
    "PrivateTmp": ("disconnected",),
    "PrivateUsers": ("self", "identity", "full"),
    "ProtectControlGroups": ("private", "strict"),
    "ProtectHostname": ("private",),
}
_OLD_NAMES = {
    "ReadWriteDirectories": "ReadWritePaths",
    "ReadOnlyDirectories": "ReadOnlyPaths",
}


class Unit:
    """Only `[Service]` is looked up; `span` is its header."""

    def __init__(self, assignments: list[Assignment], variables: Mapping[str, str], span: Span) -> None:
        self.span = span
        self.variables = variables
        self.in_order: list[tuple[str, Text]] = []
        self.sections: dict[str, dict[str, list[Text]]] = {}
        size = sum(len(line.key) + len(line.value) for line in assignments)
        bounds.at_most(MOST_CHARACTERS, size, "characters in one unit", span)
        for section, key, written in assignments:
            if key and not section.startswith("X-"):
                key = _OLD_NAMES.get(key, key)
                value = written if key.startswith("Exec") else fill(written, _PLACEHOLDER, variables)
                self.sections.setdefault(section, {}).setdefault(key, []).append(value)
                if section == "Service":
                    self.in_order.append((key, value))

    def values(self, key: str, section: str = "Service") -> list[Text]:
        return self.sections.get(section, {}).get(key, [])

    def since_reset(self, *keys: str) -> list[tuple[str, Text]]:
        """The lines of a list after the last empty one, which clears it."""
        lines: list[tuple[str, Text]] = []
        for key, value in self.in_order:
            if key in keys and value:
                lines.append((key, value))
            elif key in keys:
                lines.clear()
        return lines

    def lines(self, key: str) -> list[Text]:
        return [value for _, value in self.since_reset(key)]

    def words(self, key: str) -> list[Text]:
        return [word for line in self.lines(key) for word in self.words_of(line)]

    def words_of(self, line: Text) -> list[Text]:
        """Each word is filled on its own, so that a placeholder spoils only that word."""
        if isinstance(line, Filled) and not line.unset:
            return [line.like(_unquoted(word)) for word in _WORD.findall(line)]
        written = line.template if isinstance(line, Filled) else line
        compact = re.sub(r"(?<=\{\{) | (?=\}\})|(?<=<%=) | (?=%>)", "", written)
        words = (text_at(_unquoted(word), written.span) for word in _WORD.findall(compact))
        return [fill(word, _PLACEHOLDER, self.variables) for word in words]

    def last(self, key: str, is_valid: Callable[[str], object] = lambda value: True) -> Text | None:
        """An invalid value leaves the one before it in force."""
        return next(
            (value for value in reversed(self.values(key)) if is_unset(value) or is_valid(value)), None
        )

    def enabled(self, key: str) -> Text | None:
        """The line that turns a boolean on, if one certainly does."""
        value = self.last(key, is_boolean)
        return value if value and value.lower() in _TRUE else None

    def may_be_enabled(self, key: str) -> Text | None:
        value = self.last(key, is_boolean)
        return value if value and value.lower() not in _FALSE else None

    def is_on(self, key: str) -> bool:
        """Like `enabled`, but it also takes the words that later versions of systemd know for `yes`."""
        later = _LATER_VALUES.get(key, ())
        value = self.last(key, lambda value: is_boolean(value) or value in later) or ""
        return value.lower() in _TRUE or value in later

    def span_of(self, key: str) -> Span:
        """The last line that sets a key, or else the section's header."""
        return next((value.span for value in reversed(self.values(key))), self.span)

    def meaning(self) -> object:
        # Order matters only within a key, and across the few keys that share a setting.
        binds = self.since_reset("BindPaths", "BindReadOnlyPaths")
        timeouts = [key for key, _ in self.in_order if key in ("TimeoutSec", "TimeoutStartSec")]
        return [self.sections, sorted(binds), timeouts]


def is_boolean(value: str) -> bool:
    return value.lower() in _TRUE or value.lower() in _FALSE


def is_false(value: str) -> bool:
    return value.lower() in _FALSE


def _unquoted(word: str) -> str:
    return re.sub(r"""\\(.)|["']""", r"\1", word)
