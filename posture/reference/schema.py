"""The JSON Schemas of a spec, of posture.yaml and of a team's checklist."""

import json
from collections.abc import Callable
from typing import get_args

from posture.assess.acceptances import ACCEPTABLE_RULES, ADVISORY_ID
from posture.files.checksum import BLANK, sealed
from posture.reference.model_schema import (
    Schema,
    closed_mapping,
    described,
    document,
    mapping_by_id,
    open_mapping,
    reference,
    set_key,
)
from posture.rules.catalog import RULES
from posture.spec.checklist import Checklist, Control
from posture.spec.evidence import EVIDENCE_MODELS
from posture.spec.model import SETTLED_BY, NoBoundaries, Surface
from posture.spec.settings import Settings
from posture.spec.team_checklist import TeamChecklist
from posture.syntax.models import ID_PATTERN

_ADVISORY_KEY = rf"^(?!x-)(?:{ADVISORY_ID.pattern})$"


def spec_schema(checklist: Checklist) -> Schema:
    surface = document(Surface, "posture spec, format 1", *EVIDENCE_MODELS.values())
    # Projects commit this file, so its order stays as it was released.
    definitions = surface["definitions"] = {"Answer": {}, "Acceptance": {}} | surface["definitions"]
    environment = definitions["Environment"]
    for holder in (surface, environment):
        set_key(holder, "controls", reference("Controls"))
        set_key(holder, "accepted", reference("Accepted"))
    set_key(surface, "evidence", mapping_by_id(reference("Evidence")))
    set_key(surface, "environments", {**mapping_by_id(reference("Environment")), "minProperties": 1})
    boundaries = {**mapping_by_id(reference("Boundary")), "minProperties": 1}
    set_key(environment, "boundaries", {"anyOf": [boundaries, {"enum": list(get_args(NoBoundaries))}]})

    needs_no_words = {"properties": {"status": {"enum": ["unknown", *SETTLED_BY]}}}
    definitions["Answer"].update({"if": needs_no_words, "else": {"required": ["how"]}})
    definitions["Boundary"].update({"if": _has("kind", "other"), "then": {"required": ["bypassed"]}})
    environment.update(
        {"if": {"required": ["inherits"]}, "else": {"required": ["name", "execution", "boundaries"]}}
    )
    definitions.update(
        AnswerOrUnknown={"anyOf": [reference("Answer"), {"const": "unknown"}]},
        Unknown={"allOf": [reference("AnswerOrUnknown"), {"properties": {"status": {"const": "unknown"}}}]},
        Controls=_controls(checklist),
        Accepted=_accepted(checklist),
        Evidence=_evidence(),
    )
    return surface


def settings_schema(checklist: Checklist) -> Schema:
    return document(Settings, "posture.yaml, format 1")


def checklist_schema(checklist: Checklist) -> Schema:
    def each_control(name: str) -> Schema:
        return {each.id: described(reference(name), _about(each)) for each in checklist.known.values()}

    new_control = {rf"^(?!x-){ID_PATTERN}\.{ID_PATTERN}$": reference("TeamControl")}
    team = document(TeamChecklist, "posture team checklist, format 1")
    set_key(team, "controls", closed_mapping(each_control("TeamControl"), new_control))
    set_key(team, "dropped", open_mapping(reference("Drop")) | {"properties": each_control("Drop")})
    return team


SCHEMAS: dict[str, Callable[[Checklist], Schema]] = {
    "spec": spec_schema,
    "settings": settings_schema,
    "checklist": checklist_schema,
}


def schema_text(name: str, checklist: Checklist) -> str:
    schema = {**SCHEMAS[name](checklist), "$comment": f"Checksum {BLANK}"}
    return sealed(json.dumps(schema, indent=2) + "\n", "schema")


def _has(key: str, value: str) -> Schema:
    return {"properties": {key: {"const": value}}, "required": [key]}


def _about(control: Control) -> str:
    scope = f"Level: {control.level}. Applies to: {', '.join(control.applies_to)}."
    return "\n\n".join(filter(None, [control.question, control.why, scope]))


def _controls(checklist: Checklist) -> Schema:
    answer = reference("AnswerOrUnknown")
    properties = {each.id: described(answer, _about(each)) for each in checklist.controls.values()}
    for name, dropped in checklist.dropped.items():
        properties[name] = described(answer, f"Dropped from this project's checklist: {dropped.reason}")
    for layer in checklist.layers:
        meaning = f"Gives `unknown`, and no other status, to each unanswered `{layer}` control."
        properties[f"{layer}.*"] = described(reference("Unknown"), meaning)
    return closed_mapping(properties)


def _accepted(checklist: Checklist) -> Schema:
    meanings = {
        **{each.id: f"Accepts a gap in: {each.title}." for each in checklist.known.values()},
        **{f"{layer}.*": f"Accepts every gap in the `{layer}` layer." for layer in checklist.layers},
        **{rule: f"Accepts: {RULES[rule].summary}" for rule in ACCEPTABLE_RULES},
    }
    properties = {key: described(reference("Acceptance"), meaning) for key, meaning in meanings.items()}
    return closed_mapping(properties, {_ADVISORY_KEY: reference("Acceptance")})


def _evidence() -> Schema:
    """Chosen by `kind`, so that an editor reports the one key that is wrong."""
    return {
        "type": "object",
        "properties": {"kind": {"description": "What sort of evidence it is.", "enum": [*EVIDENCE_MODELS]}},
        "required": ["kind"],
        "allOf": [
            {"if": _has("kind", kind), "then": reference(model.__name__)}
            for kind, model in EVIDENCE_MODELS.items()
        ],
    }
