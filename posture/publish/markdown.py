"""A spec's text in Markdown that is read on GitHub or pasted into a post.

It has no HTML and no hard-wrapped lines, since either breaks when pasted.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from markdown_it.token import Token

from posture.escaping import code, escaped, without_links
from posture.view.model import PublicAnswer, PublicObservation
from posture.view.prose import PROSE, is_linkable, one_line, without_controls

_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+>#=:]))(.)")
_FINAL_MARKS = (".", "!", "?", "…", "。", "\uff01", "\uff1f")


def plain(text: str) -> str:
    return _not_a_block(escaped(one_line(text)))


def unlinked(text: str) -> str:
    """As `plain`, and a web address in it does not become a link."""
    return _not_a_block(without_links(one_line(text)))


def prose(text: str, *, links: bool = True) -> str:
    """One paragraph, with its code spans. Emphasis is dropped."""
    blocks = (token.children for token in PROSE.parse(without_controls(text)) if token.children)
    return _not_a_block(" ".join("".join(_pieces(tokens, links)) for tokens in blocks).strip())


def link(text: str, url: str | None) -> str:
    return f"[{plain(text)}]({_address(url)})" if url and is_linkable(url) else plain(text)


def with_code(text: str) -> str:
    """For a reason that quotes a config in backticks. Nothing else in it is markup."""
    parts = one_line(text).split("`")
    if len(parts) % 2 == 0:
        return plain(text)
    return _not_a_block(
        "".join(code(part) if index % 2 and part else escaped(part) for index, part in enumerate(parts))
    )


def how_of(answer: PublicAnswer, *, links: bool = True) -> str:
    return sentence(
        with_code(answer.how or "") if answer.how_from_config else prose(answer.how or "", links=links)
    )


def place_of(seen: PublicObservation) -> str:
    return code(one_line(f"{seen.file}:{seen.line}"))


def sentence(markdown: str) -> str:
    """With a full stop if it has no final mark, so that what follows does not run into it."""
    return (
        markdown
        if not markdown or markdown.rstrip("\"')\u201d\u2019").endswith(_FINAL_MARKS)
        else f"{markdown}."
    )


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def _pieces(tokens: Iterable[Token], links: bool) -> Iterator[str]:
    pending, url = "", ""
    kept = ("code_inline", "link_open", "link_close") if links else ("code_inline",)
    inline = escaped if links else without_links
    for token in tokens:
        if token.type not in kept:
            pending += token.content
            continue
        yield inline(pending)
        pending = ""
        if token.type == "code_inline":
            yield code(token.content)
        elif token.type == "link_open":
            url = str(token.attrs["href"])
            yield "["
        else:
            yield f"]({_address(url)})"
    yield inline(pending)


def _not_a_block(text: str) -> str:
    return _STARTS_A_BLOCK.sub(lambda match: f"{match[1]}&#{ord(match[2])};", text)


def _address(url: str) -> str:
    return quote(url, safe="%/:?#@!$&'*+,;=~", errors="replace")
