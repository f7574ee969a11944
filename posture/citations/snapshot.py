"""A config's report as JSON for the record, and back. It holds no text of a file, and no variable's value."""

import dataclasses
import math
from enum import Enum
from functools import cache
from typing import Any, get_args, get_type_hints

from posture.citations.stored_grants import STORED_NAMES, STORED_TYPES, up_to_date
from posture.deploy.config import ConfigReport, ConfigRequest
from posture.deploy.model.grants import Grant
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, filled
from posture.deploy.parsing.safe_text import SafeText
from posture.deploy.readers.common.secrets import looks_like_a_credential
from posture.deploy.verdict import Outcome, Unsettled, Verdict
from posture.findings import Source, Span
from posture.syntax.tree import Text, text_at


def snapshot_of(report: ConfigReport) -> dict[str, Any]:
    return {
        "target": report.target,
        "kind": report.boundary_kind,
        "digest": report.digest,
        "paths": list(report.paths),
        "start": report.span and [report.span.path, report.span.line],
        "opening": report.opening and _verdict_json(report.opening),
        "verdicts": {control: _verdict_json(verdict) for control, verdict in report.verdicts.items()},
        "facts": [*map(_fact_json, report.grants), *map(_fact_json, report.doubts)],
        "parts": {str(name): snapshot_of(part) for name, part in report.parts.items()},
    }


def report_from(snapshot: Any, request: ConfigRequest) -> ConfigReport:
    """Raises ValueError if it is damaged, or holds a grant that this version does not know."""
    try:
        facts = [_fact_from(**entry) for stored in snapshot["facts"] for entry in up_to_date(stored)]
        digest: str = _valid(str, snapshot["digest"])
        return ConfigReport(
            request=request,
            target=_valid(str | None, snapshot["target"]),
            grants=tuple(fact for fact in facts if isinstance(fact, Grant)),
            doubts=tuple(fact for fact in facts if isinstance(fact, Unsettled)),
            verdicts={control: _verdict_from(*entry) for control, entry in snapshot["verdicts"].items()},
            opening=_verdict_from(*snapshot["opening"]) if snapshot["opening"] is not None else None,
            boundary_kind=_valid(str | None, snapshot["kind"]),
            work_out_digest=lambda: digest,
            paths=_valid(tuple[str, ...], snapshot["paths"]),
            span=_span_from(*snapshot["start"]) if snapshot["start"] else None,
            parts={name: report_from(part, request) for name, part in snapshot["parts"].items()},
        )
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(error) from None


def without_secrets(text: str) -> str:
    """A digest in place of text that may hold a secret, so that `diff` still sees when it changes."""
    looks_secret = looks_like_a_credential(text) or SafeText(text) != text
    # As a path, one that starts with `~` lies inside no other mount, and so is never taken as harmless.
    return f"~hidden-{digest_of(str(text))[:16]}" if looks_secret or _is_from_variables(text) else str(text)


def _is_from_variables(value: object) -> bool:
    return isinstance(value, Filled) and bool(value.given or value.unset)


def _verdict_json(verdict: Verdict) -> list[Any]:
    # Why a control is left open is a guess about someone else's system, and no finding or page uses it.
    reason = "the files do not settle it" if verdict.outcome == "cannot-tell" else verdict.reason
    return [verdict.outcome, without_secrets(reason), verdict.span.path, verdict.span.line]


def _verdict_from(outcome: Any, reason: Any, path: Any, line: Any) -> Verdict:
    return Verdict(_valid(Outcome, outcome), _valid(str, reason), _span_from(path, line))


def _span_from(path: Any, line: Any) -> Span:
    return Span(Source(_valid(str, path)), _valid(int, line))


def _fact_json(fact: Grant | Unsettled) -> dict[str, Any]:
    # A grant's `reason` serves only to make verdicts.
    left_out = ("span",) if isinstance(fact, Unsettled) else ("span", "reason")
    values = {
        field.name: _field_json(getattr(fact, field.name))
        for field in dataclasses.fields(fact)
        if field.name not in left_out
    }
    name = STORED_NAMES.get(type(fact), type(fact).__name__)
    return {"type": name, "at": [fact.span.path, fact.span.line], **values}


def _field_json(value: object) -> object:
    if isinstance(value, Filled) and _is_from_variables(value):
        # Without BLANK, a value with no default would pass for a known one.
        hidden = without_secrets(value) + BLANK * (BLANK in value)
        return {"hidden": hidden, "given": list(value.given), "unset": list(value.unset)}
    return _value_json(value)


def _value_json(value: object) -> object:
    match value:
        case None | int() | float() if value != math.inf:
            return value
        case Enum():
            return value.name
        case frozenset():
            return sorted(map(_value_json, value), key=str)
        case tuple():
            return list(map(_value_json, value))
    if dataclasses.is_dataclass(value):
        return {field.name: _value_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return without_secrets(value if isinstance(value, str) else str(value))


def _fact_from(type: str, at: list[Any], **values: Any) -> Grant | Unsettled:
    kind, span = STORED_TYPES[type], _span_from(*at)
    hints = get_type_hints(kind)
    return kind(span=span, **{name: _field_from(hints[name], value, span) for name, value in values.items()})


def _field_from(hint: Any, value: Any, span: Span) -> Any:
    if isinstance(value, dict) and not {str, Text}.isdisjoint((hint, *get_args(hint))):
        given, unset = (_valid(list[str], value[key]) for key in ("given", "unset"))
        return filled(text_at("", span), _valid(str, value["hidden"]), dict.fromkeys(given, ""), unset, 0)
    if hint is Text:
        return text_at(_valid(str, value), span, plain=False)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint[value]
    return _valid(hint, value)


def _valid(hint: Any, value: Any) -> Any:
    return _adapter(hint).validate_python(value)


@cache
def _adapter(hint: Any) -> Any:
    from pydantic import TypeAdapter  # It is slow to load, and few projects have a recorded config.

    return TypeAdapter(hint)
