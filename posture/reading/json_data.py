"""Plain JSON, for records that need no positions once they are read."""

import json
import re
from typing import Any

from posture.reading.errors import InputError
from posture.reading.source import Source, Span


def load_json(source: Source) -> Any:
    """Raises InputError for an empty file, bad syntax, a duplicate key or runaway nesting."""

    def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in pairs:
            if key in entries:
                raise InputError(
                    f"the key `{key[:60]}` is written twice", "keep one of them", span_of_key(source, key, 2)
                )
            entries[key] = value
        return entries

    if not source.text.strip():
        raise InputError("the file is empty", "restore it, or stop referring to it", Span(source))
    try:
        return json.loads(source.text, object_pairs_hook=without_duplicates)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}",
            "JSON allows no comments and no trailing commas, and needs double quotes",
            source.span_at(_blamed(source.text, error.pos)),
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            "the JSON is nested too deeply, or holds a number that is too long",
            "check that this is the file you meant",
            Span(source),
        ) from None


def _blamed(text: str, position: int) -> int:
    """Before Python 3.13, a trailing comma is blamed on the bracket after it."""
    before = text[:position].rstrip()
    return (
        len(before) - 1 if before.endswith(",") and text[position : position + 1] in ("}", "]") else position
    )


def span_of_key(source: Source, key: str, occurrence: int = 1) -> Span:
    """Where a key is written, at any level; the start of the file if it is not found."""
    for count, found in enumerate(re.finditer(re.escape(json.dumps(key)) + r"(?=\s*:)", source.text), 1):
        if count == occurrence:
            return source.span_at(found.start(), len(found[0]))
    return Span(source)
