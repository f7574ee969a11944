"""A light escape, since people read the brief as source too."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from markdown_it.token import Token

from posture.publish.prose import PROSE, is_linkable, one_line, without_controls

_MARKUP = re.compile(r"[\\`*\[\]{}|]|(?<![^\W_])_|_(?![^\W_])|#(?=\s|#|$)|!$")
_AS_ENTITIES = re.compile(r"[<~$]|&(?=#?\w+;)")
# On GitHub and Make WordPress these would notify a stranger, or link to an unrelated ticket.
_MENTION = re.compile(r"((?<![\w`])@[A-Za-z0-9][\w/-]*|(?<![\w&`/])#\d+\b)")
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+>#=:]))(.)")


def plain(text: str) -> str:
    return _not_a_block(_inline(one_line(text)))


def prose(text: str) -> str:
    """One paragraph, with its code spans and links. Emphasis is dropped."""
    blocks = (token.children for token in PROSE.parse(without_controls(text)) if token.children)
    return _not_a_block(" ".join("".join(_pieces(tokens)) for tokens in blocks).strip())


def link(text: str, url: str | None) -> str:
    return f"[{plain(text)}]({_address(url)})" if url and is_linkable(url) else plain(text)


def _pieces(tokens: Iterable[Token]) -> Iterator[str]:
    pending, url = "", ""
    for token in tokens:
        if token.type not in ("code_inline", "link_open", "link_close"):
            pending += token.content
            continue
        yield _inline(pending)
        pending = ""
        if token.type == "code_inline":
            yield _code(token.content)
        elif token.type == "link_open":
            url = str(token.attrs["href"])
            yield "["
        else:
            yield f"]({_address(url)})"
    yield _inline(pending)


def _inline(text: str) -> str:
    parts = _MENTION.split(re.sub(r"\s+", " ", text))
    return "".join(_code(part) if index % 2 else _escaped(part) for index, part in enumerate(parts))


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    return _AS_ENTITIES.sub(lambda match: "&lt;" if match[0] == "<" else f"&#{ord(match[0])};", text)


def _code(text: str) -> str:
    # Renderers disagree on where a span ends, so one that would be markup if it ended early is not made.
    return _escaped(text) if re.search(r"[`<\[{\\]", text) else f"`{text}`"


def _not_a_block(text: str) -> str:
    return _STARTS_A_BLOCK.sub(lambda match: f"{match[1]}&#{ord(match[2])};", text)


def _address(url: str) -> str:
    return quote(url, safe="%/:?#@!$&'*+,;=~", errors="replace")
