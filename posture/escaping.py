"""Keeps one line of text as text, in Markdown that is read on GitHub or pasted into a post."""

import re

from posture.patterns import regex

_MARKUP = regex(r"[\\`*\[\]{}|]|(?<![^\W_])_|_(?![^\W_])|#(?=\s|#|$)|!$")
_AS_ENTITIES = regex(r"[<~$]|&(?=#?\w+;)")
# On GitHub and Make WordPress these would notify a stranger, or link to an unrelated ticket.
_MENTION = regex(r"((?<![\w`])@[A-Za-z0-9][\w/-]*|(?<![\w&`/])#\d+\b)")
_ADDRESS = regex(r"((?:https?://|www\.)[^\s`<\[{\\]*[^\s`<\[{\\.,;:!?)])")


def escaped(text: str) -> str:
    parts = _MENTION.split(re.sub(r"\s+", " ", text))
    return "".join(code(part) if index % 2 else _without_markup(part) for index, part in enumerate(parts))


def without_links(text: str) -> str:
    """As `escaped`, and a web address in it does not become a link."""
    parts = _ADDRESS.split(text)
    return "".join(code(part) if index % 2 else escaped(part) for index, part in enumerate(parts))


def code(text: str) -> str:
    # Renderers disagree on where a span ends, so one that would be markup if it ended early is not made.
    return _without_markup(text) if re.search(r"[`<\[{\\]", text) else f"`{text}`"


def _without_markup(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    return _AS_ENTITIES.sub(lambda match: "&lt;" if match[0] == "<" else f"&#{ord(match[0])};", text)
