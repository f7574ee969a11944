"""A checklist of layers and controls, and those that ship with posture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

import yaml

ControlLevel: TypeAlias = Literal["must", "should"]
EnvironmentClass: TypeAlias = Literal["parse", "browser", "runtime", "host"]
AddonId: TypeAlias = Literal["ai-agents@1"]
CLASSES: tuple[EnvironmentClass, ...] = get_args(EnvironmentClass)


class Layer(NamedTuple):
    id: str
    title: str
    summary: str


class Control(NamedTuple):
    id: str
    title: str
    question: str
    level: ControlLevel
    applies_to: tuple[EnvironmentClass, ...]
    why: str = ""
    how_to_check: str = ""
    nist_800_53: tuple[str, ...] = ()
    attack: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    origin: Literal["built-in", "added", "raised"] = "built-in"

    @property
    def layer(self) -> str:
        return layer_of(self.id)


class DroppedControl(NamedTuple):
    control: Control
    reason: str


@dataclass(frozen=True)
class Checklist:
    id: str
    """With its version, as in `layered-defense@1`."""
    name: str
    layers: Mapping[str, Layer]
    controls: Mapping[str, Control]
    """In force, in the order of their layers."""
    dropped: Mapping[str, DroppedControl] = field(default_factory=dict)
    incomplete: bool = False
    """A team's checklist could not be read in full, so an id that is not here may still be right."""
    addons: tuple[str, ...] = ()
    """The ids of the shipped add-ons that are part of it."""

    @cached_property
    def by_class(self) -> Mapping[EnvironmentClass, Mapping[str, Control]]:
        return {
            name: {control.id: control for control in self.controls.values() if name in control.applies_to}
            for name in CLASSES
        }

    @cached_property
    def known(self) -> Mapping[str, Control]:
        """Every control that a spec may name, dropped ones last."""
        return {**self.controls, **{name: dropped.control for name, dropped in self.dropped.items()}}

    @cached_property
    def wildcards(self) -> frozenset[str]:
        return frozenset(f"{layer}.*" for layer in self.layers)


def layer_of(control_id: str) -> str:
    return control_id.partition(".")[0]


@cache
def keys_accepting(control_id: str) -> tuple[str, str, str]:
    """The keys under `accepted` that cover a gap in this control, most specific first."""
    return control_id, wildcard_of(control_id), "control-gap"


def wildcard_of(control_id: str) -> str:
    return f"{layer_of(control_id)}.*"


def builtin_checklist() -> Checklist:
    return shipped_checklist("layered-defense@1")


def with_addons(checklist: Checklist, ids: Iterable[AddonId]) -> Checklist:
    for addon in map(shipped_checklist, dict.fromkeys(ids)):
        checklist = replace(
            checklist,
            layers={**checklist.layers, **addon.layers},
            controls={**checklist.controls, **addon.controls},
            addons=(*checklist.addons, addon.id),
        )
    return checklist


def addon_with(key: str) -> str | None:
    """The add-on that has this control, or this `layer.*`."""
    addons = map(shipped_checklist, get_args(AddonId))
    return next((each.id for each in addons if key in each.controls or key in each.wildcards), None)


@cache
def shipped_checklist(checklist_id: str) -> Checklist:
    text = Path(__file__).with_name(f"{checklist_id.replace('@', '-')}.yaml").read_text(encoding="utf-8")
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
