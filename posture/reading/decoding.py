"""Bytes to text, as editors save them."""

import codecs
import re

from posture.reading.errors import InputError
from posture.reading.source import Source

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)


def decode(path: str, data: bytes) -> Source:
    """Read UTF-8, UTF-16 or UTF-32 with any line ends. Refuse what could only be guessed at."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _with_line_feeds(error.object[: error.start].decode(error.encoding, "replace"))
        readable = Source(path, _with_line_feeds(data.decode(encoding, "replace")))
        raise InputError(
            f"the file is not valid {encoding.removesuffix('-sig').upper()}; it may use a legacy encoding",
            "save it as UTF-8",
            readable.span_at(len(before)),
        ) from None
    source = Source(path, _with_line_feeds(text.lstrip("\ufeff")))
    _refuse_conflict_markers(source)
    return source


def decode_loosely(data: bytes) -> str:
    """Text for searching in a file of any kind, where a stray byte is no reason to stop."""
    return _with_line_feeds(data.decode(_encoding_of(data), "replace"))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows itself by the zero half of its first ASCII character.
    if len(data) >= 2 and len(data) % 2 == 0 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _with_line_feeds(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


def _refuse_conflict_markers(source: Source) -> None:
    if "<<<<<<<" not in source.text and ">>>>>>>" not in source.text:
        return
    if marker := _CONFLICT.search(source.text):
        raise InputError(
            "the file holds merge-conflict markers",
            "finish the merge: keep one side and delete the marker lines",
            source.span_at(marker.start(), 7),
        )
