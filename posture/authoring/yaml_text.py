"""Any text as a YAML scalar or comment. A dumper will not do, since the files are full of comments."""

import datetime
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import TypeAlias

import yaml

from posture.findings import InputError

Value: TypeAlias = str | bool | datetime.date | tuple[str, ...] | Mapping[str, "Value"]

_WIDTH = 120
# Starting with a letter rules out every number and date, in YAML 1.1 and 1.2 alike.
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 _.,/@*`'()+;=-]*(?<! )")
# How Python holds the bytes of an argument or a file name that it could not decode.
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_WORDS_WITH_A_TYPE = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


def scalar(text: str, in_flow: bool = False) -> str:
    """One line that every YAML parser reads back as this text. `in_flow` is for between braces."""
    if _NOT_UTF8.search(text):
        raise InputError(f"`{text}` is not UTF-8, so YAML cannot hold it", "rename or retype it in UTF-8")
    if _PLAIN.fullmatch(text) and text.lower() not in _WORDS_WITH_A_TYPE and not (in_flow and "," in text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=float("inf")).rstrip("\n")


def wrapped_list(items: tuple[str, ...], column: int) -> str:
    """Returns a list in brackets. A long one goes on further lines, which start at `column`."""
    text, indent = inline(items), " " * column
    if len(text) <= _WIDTH // 2:
        return text
    return "[\n" + _filled(text[1:], indent)


def inline(value: Value, in_flow: bool = False, quote: str | None = None, column: int = 0) -> str:
    """Returns any value on one line, or with `column`, a long list on several.

    `quote` is the mark that the value before it had, and is kept if it can be.
    """
    if isinstance(value, Mapping):
        entries = (f"{inline(key, True)}: {inline(each, True, column=column)}" for key, each in value.items())
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, tuple):
        return (
            wrapped_list(value, column) if column else f"[{', '.join(inline(each, True) for each in value)}]"
        )
    if isinstance(value, bool):
        return str(value).lower()
    text = scalar(value, in_flow) if isinstance(value, str) else value.isoformat()
    return f"{quote}{text}{quote}" if quote in ("'", '"') and not {"'", '"'} & set(text) else text


def block_lines(entries: Mapping[str, Value], column: int, step: int) -> Iterator[str]:
    for key, value in entries.items():
        if isinstance(value, Mapping) and value:
            yield f"{' ' * column}{scalar(key)}:"
            yield from block_lines(value, column + step, step)
        else:
            yield f"{' ' * column}{scalar(key)}: {inline(value, column=column + step)}"


def comment(text: str, indent: int) -> str:
    one_line = "".join(character if character.isprintable() else " " for character in text)
    return _filled(one_line, f"{' ' * indent}# ")


def _filled(text: str, prefix: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=prefix,
        subsequent_indent=prefix,
        break_long_words=False,
        break_on_hyphens=False,
    )
