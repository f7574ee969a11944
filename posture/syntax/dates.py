"""Dates as people type them, as long as the year comes first."""

import datetime
from functools import lru_cache

from posture.findings import InputError
from posture.patterns import regex

_YEAR_FIRST = regex(
    r"(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[.日]?|(\d\d)(\d\d))"
    r"(?:[Tt ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[Zz]|UTC|[-+]\d\d(?::?\d\d)?)?)?"
)
_YEAR_LAST = regex(r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}")
_FIX = "write the year first, as YYYY-MM-DD"


@lru_cache(maxsize=1024)
def parse_date(text: str) -> datetime.date:
    text = text.strip()
    if parts := _YEAR_FIRST.fullmatch(text):
        try:
            return datetime.date(*(int(part) for part in parts.groups() if part))
        except ValueError:
            raise InputError(
                f"`{text}` is not a date on the calendar", f"check the day and month; {_FIX}"
            ) from None
    if _YEAR_LAST.fullmatch(text):
        raise InputError(
            f"`{text}` has the year last, which is ambiguous: day and month could be in either order", _FIX
        )
    raise InputError("this is not a date in year, month, day order", _FIX)
