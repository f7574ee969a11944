"""The base of every model that people write by hand."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationInfo, model_validator


class BadValueError(ValueError):
    """A validator's complaint. `key` places it on one key of the mapping that was validated."""

    def __init__(self, message: str, help: str, key: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
        self.key = key


@dataclass(slots=True)
class Context:
    """What validators share during one pass over a file."""

    today: datetime.date
    models: dict[int, type[BaseModel]] = field(default_factory=dict)
    """The model that each mapping was read as, by the mapping's `id`, so that errors can list its keys."""
    reported_ids: set[str] = field(default_factory=set)
    """Badly spelt ids that were reported once and are now let through."""


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _note_model(cls, node: Any, info: ValidationInfo) -> Any:
        if isinstance(info.context, Context):
            info.context.models[id(node)] = cls
        return node
