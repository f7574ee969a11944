"""Keeps a spec's text as text, through Markdown, its extensions and HTML."""

import re
from functools import lru_cache

import nh3
from markupsafe import Markup

from posture.view.prose import PROSE, one_line, without_controls

# All ASCII punctuation but , ; ? and a lone . - or / that follows a letter or digit, which nothing gives a
# meaning within a line. HTML escaping alone would let through `{: onclick=}`, pipes, `{{ }}` and `--8<--`.
_PUNCTUATION = re.compile(r"[!-+:<->@\[-`{-~]|(?<![^\W_])[-./]|(?<=[Ww]{3})\.")
_ACTIVE_IN_HTML_BLOCKS = re.compile(r"[{}\[\]`\t]")
_MAY_BE_MARKDOWN = re.compile(r"[*_`\[<\\\n]|^\s*(?:[-+]|\d+[.)])\s")
_CLEANER = nh3.Cleaner(
    tags={"a", "code", "em", "li", "ol", "p", "strong", "ul"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noreferrer",
)


def escape(value: object) -> Markup:
    """Every value in a template goes through this, unless it is markup already."""
    return value if isinstance(value, Markup) else _escaped(str(value))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> Markup:
    return Markup(_PUNCTUATION.sub(_entity, one_line(text)))


@lru_cache(maxsize=4096)
def prose(text: str) -> Markup:
    """One line of block HTML, to stand inside an HTML block."""
    if not _MAY_BE_MARKDOWN.search(text):
        return Markup(f"<p>{_escaped(text)}</p>")
    html = _CLEANER.clean(PROSE.render(without_controls(text)))
    return Markup(_ACTIVE_IN_HTML_BLOCKS.sub(_entity, html).replace("\n", " ").strip())


def with_code(text: str) -> Markup:
    """For a reason that quotes a config in backticks. Nothing else in it is markup."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return _escaped(text)
    html = (
        f"<code>{_escaped(part)}</code>" if index % 2 else _spaced(part) for index, part in enumerate(parts)
    )
    return Markup("".join(html))


def _spaced(text: str) -> str:
    before, after = (" " if end == " " else "" for end in (text[:1], text[-1:]))
    return f"{before}{_escaped(text)}{after}"


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
