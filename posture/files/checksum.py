"""An export ends with a checksum of itself, which shows later whether someone has edited it."""

import hashlib
import re

BLANK = "0" * 12
_AT_THE_END = re.compile(rf"[0-9a-f]{{{len(BLANK)}}}(?=\W{{0,8}}\Z)")


def checksum_of(data: bytes) -> str:
    """White space does not count, since git and formatters change it."""
    return hashlib.sha256(data.translate(None, b" \t\r\n")).hexdigest()[: len(BLANK)]


def sealed(text: str, form: str) -> str:
    """Returns the text with its last `BLANK` filled in. The result is valid for that form of export alone."""
    before, _, after = text.rpartition(BLANK)
    return before + checksum_of(f"{form}{before}{after}".encode("utf-8", "replace")) + after


def is_sealed(text: str, form: str) -> bool:
    found = _AT_THE_END.search(text, max(0, len(text) - 2 * len(BLANK)))
    return found is not None and sealed(text[: found.start()] + BLANK + text[found.end() :], form) == text
