"""The field types of every model that people write by hand.

Every scalar arrives as text, and the field decides what it means.
"""

import datetime
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar, get_args

from posture import limits
from posture.files.disk import normalise
from posture.findings import InputError
from posture.syntax.dates import parse_date
from posture.syntax.tree import NULLS, Map, Text, is_null
from posture.syntax.validating import CONTEXT, After, BadValueError, Before, Read
from posture.text import listed, nearest, shown

_Key = TypeVar("_Key")
_Item = TypeVar("_Item")

ID_PATTERN = r"[a-z0-9]+(?:-[a-z0-9]+)*"
LONGEST_ID = 100
LARGEST_NUMBER = 999_999_999
_ID = re.compile(ID_PATTERN)
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}


def text_of(value: object) -> str:
    if isinstance(value, Text) and not (value.plain and value in NULLS) and (text := value.strip()):
        return text
    if isinstance(value, str):
        raise BadValueError("this value is empty", "fill it in; text that starts with `#` needs quotes")
    if isinstance(value, Map) and not value.flow:
        raise BadValueError(
            "expected text, but a colon turned it into a key and a value", "put the whole text in quotes"
        )
    raise BadValueError(
        f"expected text, but found {'a mapping' if isinstance(value, dict) else 'a list'}",
        "give one value; put it in quotes if it starts with `[` or `{`",
    )


def choice(literal: Any, spellings: Mapping[str, str] | None = None) -> Read:
    """One of a Literal's values, in any letter case, with spaces or underscores for hyphens."""
    options: tuple[str, ...] = get_args(literal)
    known = {**{option: option for option in options}, **(spellings or {})}

    def convert(value: object) -> str:
        if isinstance(value, str) and value in known:
            return known[value]
        if not isinstance(value, str) or is_null(value):
            raise BadValueError("expected one word here", f"use {listed(options)}")
        folded = re.sub(r"[\s_\u2010-\u2015]+", "-", value.strip().lower())
        if folded in known:
            return known[folded]
        match = nearest(folded, options)
        suggestion = f"did you mean `{match}`? " if match else ""
        raise BadValueError(f"{shown(value)} is not one of the choices", f"{suggestion}use {listed(options)}")

    return Read(convert)


def matching(pattern: str, expected: str, help: str) -> Read:
    def convert(value: object) -> str:
        text = text_of(value)
        if not re.fullmatch(pattern, text):
            raise BadValueError(f"this is not {expected}", help)
        return text

    return Read(convert)


def whole_number(least: int) -> Callable[[object], int]:
    def convert(value: object) -> int:
        text = text_of(value)
        if not re.fullmatch(r"\+?\d{1,9}(\.0)?", text) or int(text.removesuffix(".0")) < least:
            raise BadValueError(
                f"{shown(text)} is not a whole number from {least} to {LARGEST_NUMBER:,}",
                "write it in digits alone",
            )
        return int(text.removesuffix(".0"))

    return convert


def at_least_one(items: Any) -> Any:
    if not items:
        raise BadValueError("this needs at least one entry", "add one")
    return items


def is_flag(text: str) -> bool:
    return text.lower() in _FLAGS


def _flag(value: object) -> bool:
    if isinstance(value, str) and is_flag(value.strip()):
        return _FLAGS[value.strip().lower()]
    raise BadValueError("expected true or false", "write `true` or `false`")


def _id(value: object) -> str:
    # A key such as `null` is a fine id, so keys are not put through `text_of`.
    text = str(value) if isinstance(value, str) and value else text_of(value)
    if _ID.fullmatch(text) and len(text) <= LONGEST_ID:
        return text
    reported = CONTEXT.get().reported_ids
    if text in reported:
        return text
    reported.add(text)
    mended = "-".join(re.findall("[a-z0-9]+", text.lower()))[:40].strip("-") or "my-id"
    raise BadIdError(
        f"{shown(text)} is not a valid id",
        f"use up to {LONGEST_ID} lower-case letters, digits and hyphens, such as `{mended}`",
    )


class BadIdError(BadValueError):
    """Reported once, and then let through, so that references to the id still resolve."""


def _date(value: object) -> datetime.date:
    try:
        return parse_date(text_of(value))
    except InputError as error:
        raise BadValueError(error.message, error.help) from None


def _past_date(value: object) -> datetime.date:
    date, today = _date(value), CONTEXT.get().today
    if date > today:
        raise BadValueError(
            f"{date} is in the future", f"give the day on which it happened; today is {today}"
        )
    return date


def _as_list(value: object) -> object:
    if is_null(value):
        raise BadValueError("this list is empty", "add an entry")
    return _not_too_many(value) if isinstance(value, list) else [value]


def _not_too_many(entries: object) -> object:
    if isinstance(entries, list | dict) and len(entries) > limits.ENTRIES:
        raise BadValueError(f"this has more than {limits.ENTRIES:,} entries", "split the surface")
    return entries


def _format_version(value: object) -> int:
    text = text_of(value)
    if text not in ("1", "1.0"):
        raise BadValueError(
            f"format {shown(text)} is not supported; this version of posture reads format 1",
            "write `format: 1`, or upgrade posture",
        )
    return 1


# posture reads `1.10` and an all-digit commit as text, but an editor's YAML parser sees numbers.
TEXT_SCHEMA = {"type": ["string", "number"]}
_DATE_SCHEMA = {"type": "string", "pattern": r"^\d{4}", "examples": ["2026-12-01"]}

Prose = Annotated[str, Read(text_of, {**TEXT_SCHEMA, "minLength": 1})]
Reference = Annotated[str, Read(text_of)]
Id = Annotated[str, Read(_id, {**TEXT_SCHEMA, "pattern": f"^{ID_PATTERN}$"})]
Flag = Annotated[bool, Read(_flag, {"type": "boolean"})]
Date = Annotated[datetime.date, Read(_date, _DATE_SCHEMA)]
PastDate = Annotated[datetime.date, Read(_past_date, _DATE_SCHEMA)]
Count = Annotated[int, Read(whole_number(0), {"type": "integer", "minimum": 0})]
Positive = Annotated[int, Read(whole_number(1), {"type": "integer", "minimum": 1})]
FilePath = Annotated[str, Read(lambda value: normalise(text_of(value)))]
FormatVersion = Annotated[int, Read(_format_version, {"const": 1})]
Entries = Annotated[dict[_Key, _Item], Before(_not_too_many)]
Many = Annotated[tuple[_Item, ...], Before(_as_list)]
OneOrMore = Annotated[tuple[_Item, ...], Before(_as_list), After(at_least_one)]
