"""The JSON Schema of a model, with all that people may write: `x-` keys, and one value in place of a list."""

from typing import Annotated, Any, Literal, TypeAlias, get_args, get_origin

from posture.syntax.models import ID_PATTERN, TEXT_SCHEMA, Id, at_least_one
from posture.syntax.validating import Model, Read

Schema: TypeAlias = dict[str, Any]

# Editors support this draft best.
_DRAFT = "http://json-schema.org/draft-07/schema#"
_OWN_KEYS: Schema = {"^x-": {"description": "Yours to use. It is neither checked nor published."}}


def reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def described(schema: Schema, description: str) -> Schema:
    # This draft ignores whatever stands beside a `$ref`.
    return {"description": description, **({"allOf": [schema]} if "$ref" in schema else schema)}


def closed_mapping(properties: Schema, patterns: Schema | None = None) -> Schema:
    schema: Schema = {"type": "object", "properties": properties} if properties else {"type": "object"}
    return {**schema, "patternProperties": {**_OWN_KEYS, **(patterns or {})}, "additionalProperties": False}


def open_mapping(value: Schema) -> Schema:
    return {"type": "object", "patternProperties": _OWN_KEYS, "additionalProperties": value}


def mapping_by_id(value: Schema) -> Schema:
    return closed_mapping({}, {f"^(?!x-){ID_PATTERN}$": value})


def document(model: type[Model], title: str, *further: type[Model]) -> Schema:
    """`further` are models that the fields do not lead to."""
    definitions: Schema = {}
    for each in (model, *further):
        _schema_of(each, definitions)
    return {"$schema": _DRAFT, "title": title, **definitions.pop(model.__name__), "definitions": definitions}


def set_key(mapping: Schema, key: str, schema: Schema) -> None:
    """For a key whose type does not tell what may be written. It keeps its description."""
    mapping["properties"][key] = described(schema, mapping["properties"][key]["description"])


def _schema_of(annotation: Any, definitions: Schema) -> Schema:
    """Each model on the way is added to `definitions`."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, *marks = parts
        own = marks[0].schema if isinstance(marks[0], Read) else None
        schema = _schema_of(base, definitions) if own is None else own
        return _not_empty(schema) if any(mark.function is at_least_one for mark in marks) else schema
    if origin is Literal:
        return {**({"enum": list(parts)} if len(parts) > 1 else {"const": parts[0]}), "type": "string"}
    if origin is tuple:
        item = _schema_of(parts[0], definitions)
        return {"anyOf": [{"type": "array", "items": item}, item]}
    if origin is dict:
        return (mapping_by_id if parts[0] is Id else open_mapping)(_schema_of(parts[1], definitions))
    if parts:
        return _schema_of(parts[0], definitions)  # The rest of a union is a default, or is left to `set_key`.
    if annotation is str:
        return TEXT_SCHEMA
    if annotation.__name__ not in definitions:
        definitions[annotation.__name__] = _definition(annotation, definitions)
    return reference(annotation.__name__)


def _definition(model: type[Model], definitions: Schema) -> Schema:
    keys = {
        name: described(_schema_of(field.annotation, definitions), field.description)
        for name, field in model.fields.items()
    }
    schema = {
        "type": "object",
        "properties": keys,
        "required": [name for name, field in model.fields.items() if field.is_required],
        "description": model.__doc__,
    }
    return {key: value for key, value in schema.items() if value} | {
        "additionalProperties": False,
        "patternProperties": _OWN_KEYS,
    }


def _not_empty(schema: Schema) -> Schema:
    if "anyOf" in schema:
        return {"anyOf": [{**schema["anyOf"][0], "minItems": 1}, schema["anyOf"][1]]}
    return {**schema, "minProperties": 1}
