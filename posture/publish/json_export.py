"""The public view as JSON."""

import dataclasses
import datetime
import json
from functools import cache

from posture.files.checksum import BLANK, sealed
from posture.view.model import PublicView


def view_json(view: PublicView, *, indent: int | None = 2) -> str:
    data = {**_fields(view), "checksum": BLANK}
    return sealed(json.dumps(data, default=_plain, indent=indent, allow_nan=False) + "\n", "json")


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else _fields(value)


def _fields(value: object) -> dict[str, object]:
    kind: type = type(value)
    return {key: getattr(value, name) for key, name in _keys(kind)}


@cache
def _keys(kind: type) -> list[tuple[str, str]]:
    return [(field.name.removesuffix("_"), field.name) for field in dataclasses.fields(kind)]
