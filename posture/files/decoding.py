"""Bytes to text, as editors save them."""

import json
import re

from posture.findings import InputError, Source

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)


def decode(path: str, data: bytes, encoding: str | None = None) -> Source:
    """With any line ends. Without an `encoding`, it may be UTF-8, UTF-16 or UTF-32."""
    encoding = encoding or json.detect_encoding(data)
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
    return _with_line_feeds(data.decode(json.detect_encoding(data), "replace"))


def exact_encoding(data: bytes) -> str:
    """Returns the codec that reads a byte-order mark as a character, so that an edit writes it back."""
    name = json.detect_encoding(data).removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-le" if data.startswith(b"\xff\xfe") else f"{name}-be"
    return name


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
