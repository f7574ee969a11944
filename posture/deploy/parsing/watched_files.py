"""Finds the files that a spec watches, their text, and the part of each between two markers."""

import re
from collections.abc import Sequence

from posture import limits
from posture.deploy.parsing import bounds
from posture.files.decoding import decode_loosely
from posture.files.disk import Files
from posture.files.matching import is_glob, matching
from posture.findings import InputError, MissingFileError, Source, Span

_ASCII = bytes(range(128))


def named_files(
    files: Files, patterns: Sequence[str], between: Sequence[str], *, must_be_tracked: bool = False
) -> list[str]:
    """Return the sorted paths. Raise InputError if a pattern matches nothing, or a file lacks a marker."""
    paths: set[str] = set()
    for pattern in patterns:
        is_file = not files.is_dir(pattern) and (files.exists(pattern) or not is_glob(pattern))
        if is_file:
            files.open(pattern).close()
        found = [pattern] if is_file and not must_be_tracked else matching(files, [pattern])
        if not found:
            fix = "commit the file" if is_file else "check it; it starts at the project folder"
            raise MissingFileError(f"{pattern} matches no file that git would keep", fix)
        paths.update(found)
    bounds.at_most(bounds.LIST_ITEMS, len(paths), "files", None)
    for path in sorted(paths) if between else ():
        if (text := text_of(files.read_bytes(path, limits.EVIDENCE_BYTES))) is None:
            raise InputError(
                f"{path} is not text, so it has no markers", "remove `between`", Span(Source(path))
            )
        marked(Source(path, text), between)
    return sorted(paths)


def undecoded(data: bytes, text: str) -> str:
    """Return the bytes that `text` may have lost. In a legacy encoding, many decode to one character."""
    return data.translate(None, _ASCII).hex() if "\ufffd" in text else ""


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
    what, where = f"the {which} marker of `between`", " after the first marker" if start else ""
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
