"""The public view as JSON."""

import dataclasses
import datetime
import json
from functools import cache

from posture.files.checksum import checksum_of
from posture.files.out_file import json_object_in
from posture.view.model import PublicView


def view_json(view: PublicView, *, indent: int | None = 2) -> str:
    data = _fields(view)
    data["checksum"] = _checksum(data)
    return json.dumps(data, default=_plain, indent=indent, allow_nan=False) + "\n"


def is_unedited_json(text: str) -> bool:
    data = json_object_in(text)
    return data.get("checksum") == _checksum(data)


def _checksum(data: dict[str, object]) -> str:
    """It leaves out when and where the export was made, so that two of the same specs compare equal."""
    content = {key: data[key] for key in sorted(data.keys() - {"checksum", "date", "revision", "history"})}
    return checksum_of(json.dumps(content, default=_plain).encode())


def _plain(value: object) -> object:
    return value.isoformat() if isinstance(value, datetime.date) else _fields(value)


def _fields(value: object) -> dict[str, object]:
    kind: type = type(value)
    return {key: getattr(value, name) for key, name in _keys(kind)}


@cache
def _keys(kind: type) -> list[tuple[str, str]]:
    return [(field.name.removesuffix("_"), field.name) for field in dataclasses.fields(kind)]
