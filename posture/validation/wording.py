"""Words for the mistakes that pydantic finds by itself."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel

from posture.reading.suggest import listed, shown
from posture.reading.tree import Map, Text, is_null
from posture.validation.document import KeyPath
from posture.validation.model import BadValueError

COMMA_SPLIT = BadValueError(
    "a comma splits the unquoted value before this",
    'inside `{ }` a comma ends a value: put the whole value in quotes ("...")',
)


def missing_key(model: type[BaseModel], path: KeyPath) -> BadValueError:
    key = str(path[-1])
    description = model.model_fields[key].description or ""
    meaning = f": {description[:1].lower()}{description[1:].rstrip('.')}" if description else ""
    return BadValueError(f"{_name_of(path[:-1])} has no `{key}`", f"add `{key}`{meaning}")


def unknown_key(model: type[BaseModel], key: str, match: str | None) -> BadValueError:
    keys = f"the keys here are {listed(model.model_fields, 'and')}; start your own with `x-`"
    return BadValueError(
        f"{shown(key)} is not a known key here", f"did you mean `{match}`?" if match else keys
    )


def misplaced_keys(model: type[BaseModel], keys: Collection[str], path: KeyPath) -> BadValueError:
    first = shown(next(iter(keys)))
    what = f"{first} and {len(keys) - 1} more keys do" if len(keys) > 1 else f"{first} does"
    return BadValueError(
        f"{what} not belong {f'in {_name_of(path)}' if path else 'at the top level'}",
        f"check the indentation; the keys here are {listed(model.model_fields, 'and')}",
    )


def key_among_entries(path: KeyPath) -> BadValueError:
    return BadValueError(
        f"`{path[-1]}` is indented as if it were an entry of {_name_of(path[:-1])}",
        "line it up with the keys that it belongs with",
    )


def wrong_shape(value: Any, model: type[BaseModel] | None, path: KeyPath) -> BadValueError:
    found = "nothing" if is_null(value) else "a list" if isinstance(value, list) else "text"
    if model:
        required = [name for name, field in model.model_fields.items() if field.is_required()]
        fix = f"indent its keys below it: {listed(required or model.model_fields, 'and')}"
    else:
        fix = "write each entry as `id:` with its keys indented below it, and no leading dash"
    return BadValueError(f"{_name_of(path)} must be a mapping, but holds {found}", fix)


def is_comma_split(mapping: Map, key: str) -> bool:
    """Whether this key is really the rest of the value before it, as `b` is in `{how: a, b}`."""
    if not mapping.flow or key == next(iter(mapping)):
        return False
    value, span = mapping[key], mapping.key_span(key)
    after_key = span.source.line(span.line)[span.column - 1 + span.length :].lstrip()
    return " " in key or (isinstance(value, Text) and not value and not after_key.startswith(":"))


def _name_of(path: KeyPath) -> str:
    if not path:
        return "the file"
    if isinstance(path[-1], int):
        return f"entry {path[-1] + 1} of `{path[-2]}`"
    return shown(path[-1])
