"""Booleans, whole numbers and quantities, as the API server takes them."""

import re

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, is_unset, shown
from posture.findings import InputError
from posture.syntax.tree import Map, Text

_DECIMAL = r"\+?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})"
_EXPONENT = "[eE][-+]?[0-9]{1,2}"
_QUANTITY = re.compile(f"{_DECIMAL}(?:([KMGTPE]i|[numkMGTPE])|({_EXPONENT}))?")
_FLOAT = re.compile(f"-?{_DECIMAL}({_EXPONENT})?")
_OTHER_BASE = re.compile("0[xX][0-9a-fA-F]{1,16}|0[oO]?[0-7]{1,22}|0[bB][01]{1,64}|[0-9]+(_[0-9]+)+")
_UNITS: dict[str, float] = {
    **{unit: 1000.0**power for power, unit in enumerate(["n", "u", "m", "", *"kMGTPE"], -3)},
    **{f"{unit}i": 1024.0**power for power, unit in enumerate("KMGTPE", 1)},
}


def typed(parent: Map, key: str) -> Text | None:
    """Return a boolean or a number. The API server refuses either in quotes."""
    value = fields.text(parent, key)
    return value if value is None or is_unset(value) else fields.unquoted(value)


def is_surely(value: Text | None, wanted: bool) -> bool:
    return value is not None and not is_unset(value) and fields.boolean(value) == wanted


def whole(value: Text) -> int:
    """kubectl turns YAML into JSON, where `1e3` and `1000.0` become `1000`."""
    if not value.lstrip("+-").isdigit() and _FLOAT.fullmatch(value) and float(value).is_integer():
        return int(float(value))
    return fields.integer(value)


def quantity(value: Text) -> float:
    """Return the amount in bytes or cores."""
    if as_written(value).plain and _OTHER_BASE.fullmatch(value):
        return fields.integer(value)
    if not (found := _QUANTITY.fullmatch(value)):
        raise InputError(f"{shown(value)} is not a quantity", "write it like `500m` or `256Mi`", value.span)
    # Rounding makes `100m` and `0.1` equal.
    return round(float(found[1] + (found[3] or "")) * _UNITS[found[2] or ""], 9)
