"""The checklist that ships with posture."""

from functools import cache
from pathlib import Path

import yaml

from posture.checklist.model import Checklist, Control, Layer


@cache
def builtin_checklist() -> Checklist:
    text = Path(__file__).with_name("layered-defense-1.yaml").read_text(encoding="utf-8")
    data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return Checklist(
        id=f"{data['id']}@{data['version']}",
        name=data["name"],
        layers={name: Layer(name, **layer) for name, layer in data["layers"].items()},
        controls={name: _control(name, control) for name, control in data["controls"].items()},
    )


def _control(name: str, fields: dict[str, object]) -> Control:
    frozen = {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
    return Control(name, **frozen)  # type: ignore[arg-type]
