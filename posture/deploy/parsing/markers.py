"""Finds the text of a watched file, and the part of it between two markers."""

import re
from collections.abc import Sequence

from posture.files.decoding import decode_loosely
from posture.findings import InputError, Source


def text_of(data: bytes) -> str | None:
    """Return None for a binary file."""
    text = decode_loosely(data).removeprefix("\ufeff")
    return None if "\0" in text or ("\ufffd" in text and b"\0" in data) else text


def marked(source: Source, between: Sequence[str]) -> tuple[int, int]:
    """Return the offsets from the start of the first marker's line to the end of the last marker's."""
    if len(between) != 2 or not all(marker.strip() for marker in between):
        raise InputError("`between` needs two marker texts", "write `between: [FIRST, LAST]`")
    first, last = between
    after_first = _only(source, "first", first, 0, may_repeat=first == last) + len(first)
    end = source.text.find("\n", _only(source, "last", last, after_first) + len(last) - 1)
    return source.text.rfind("\n", 0, after_first - len(first)) + 1, len(source.text) if end < 0 else end


def _only(source: Source, which: str, marker: str, start: int, *, may_repeat: bool = False) -> int:
    found = re.compile(re.escape(marker)).finditer(source.text, start)
    what, where = f"the {which} marker of `between`", " after the first marker" * bool(start)
    if (place := next(found, None)) is None:
        fix = "put the marker back, or name text that the file has; case and spaces count"
        raise InputError(f"{what} is not in {source.path}{where}", fix, source.span_at(start))
    if not may_repeat and (again := next(found, None)):
        raise InputError(
            f"{what} is in {source.path} more than once{where}",
            "choose a longer text, or add a comment to the file that marks the place",
            source.span_at(again.start(), len(marker)),
        )
    return place.start()
