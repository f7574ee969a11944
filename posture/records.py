"""A decorator for the small values that a check makes by the thousand."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[_Class]) -> type[_Class]:
    """Frozen to the type checker alone: a NamedTuple or a frozen dataclass takes twice as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
