"""Finds the marked places in a Markdown file, and fills them without changing a byte outside."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from posture.files.decoding import exact_encoding
from posture.findings import InputError, Source, Span

BEGIN, END = "<!-- posture:begin SURFACE -->", "<!-- posture:end -->"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_MEANT_AS_MARKER = re.compile(r"[\ufeff \t>]*<!--\s*posture\s*:\s*(?:begin|end)\b", re.IGNORECASE)
_MARKER = re.compile(r"\ufeff?([ \t>]*)<!--\s*posture:\s*(?:begin\s+(\S+?)|end(?:\s+\S+?)?)\s*-->\s*")
_LINE_NUMBER = re.compile(r":\d+(?=`[,)])")
_BLOCKS = MarkdownIt("commonmark").disable("inline")


class Region(NamedTuple):
    """The lines between two markers."""

    subject: str
    span: Span
    """Of the first marker."""
    start: int
    end: int
    indent: str
    """What puts the marker in a list or a quotation."""


class MarkedFile:
    """Raises InputError unless its markers pair up."""

    def __init__(self, path: str, data: bytes) -> None:
        self._encoding = exact_encoding(data)
        try:
            # Bytes of a legacy encoding pass through as they are.
            text = data.decode(self._encoding, "surrogateescape" if self._encoding == "utf-8" else "strict")
        except UnicodeDecodeError:
            raise InputError(f"{path} is not valid {self._encoding.upper()}", "save it as UTF-8") from None
        self._is_legacy = re.search("[\udc80-\udcff]", text) is not None
        self._lines: list[str] = _LINE.findall(text)
        self._source = Source(path, "\n".join(map(_content, self._lines)).lstrip("\ufeff"))
        self.regions = list(self._regions())
        if not self.regions:
            raise InputError(
                f"{path} has no place for a table",
                f"add the lines `{BEGIN}` and `{END}`, outside any code block",
            )

    def text_in(self, region: Region) -> str:
        return "".join(self._lines[region.start : region.end])

    def filled(self, text_of: Callable[[Region], str]) -> tuple[bytes, list[Region]]:
        """The new content, and the regions that were out of date.

        A config's line that has only moved is brought up to date, but does not count as a change.
        """
        lines = list(self._lines)
        stale: list[Region] = []
        for region in reversed(self.regions):
            text = text_of(region)
            if self._is_legacy:
                text = text.encode("ascii", "xmlcharrefreplace").decode()
            ending = lines[region.start - 1].removeprefix(_content(lines[region.start - 1]))
            new = [(region.indent + line).rstrip() + ending for line in ["", *text.split("\n"), ""]]
            now, before = _essence(new), _essence(lines[region.start : region.end])
            if now != before:
                lines[region.start : region.end] = new
            if _LINE_NUMBER.sub("", now) != _LINE_NUMBER.sub("", before):
                stale.insert(0, region)
        return "".join(lines).encode(self._encoding, "surrogateescape"), stale

    def _regions(self) -> Iterator[Region]:
        begun: Region | None = None
        for number, marker in self._markers():
            span = Span(self._source, number + 1, len(marker[1]) + 1, len(marker[0].strip()))
            if marker[2] and begun:
                break
            if marker[2]:
                begun = Region(marker[2], span, number + 1, number + 1, marker[1])
            elif begun:
                yield begun._replace(end=number)
                begun = None
            else:
                raise InputError("this marker ends nothing", f"put `{BEGIN}` before it, or remove it", span)
        if begun:
            raise InputError(
                "this marker has no end", f"add the line `{END}` where the table should end", begun.span
            )

    def _markers(self) -> Iterator[tuple[int, re.Match[str]]]:
        code = [
            range(*token.map)
            for token in _BLOCKS.parse(self._source.text)
            if token.type in ("fence", "code_block") and token.map
        ]
        for number, line in enumerate(self._lines):
            if not _MEANT_AS_MARKER.match(line) or any(number in block for block in code):
                continue
            if (marker := _MARKER.fullmatch(line)) is None:
                fix = f"write `{BEGIN}` and `{END}`, each on a line of its own"
                raise InputError("this marker is not in the right form", fix, Span(self._source, number + 1))
            yield number, marker


def _content(line: str) -> str:
    return line.rstrip("\r\n")


def _essence(lines: list[str]) -> str:
    """Without what a Markdown formatter changes: the padding of tables, and where lines break."""
    text = "".join(line.lstrip(" \t>") for line in lines)
    return " ".join(re.sub(r"-{3,}|\|", lambda found: f" {found[0][0]} ", text).split())
