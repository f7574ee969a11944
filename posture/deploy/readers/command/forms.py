"""One reading of a call that conditions can give several forms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, unknown
from posture.deploy.model.grants import Grant, beyond
from posture.deploy.parsing.digest import digest_of
from posture.deploy.readers.command.values import Choice, leaves, span_of
from posture.deploy.rules.judging import judge
from posture.findings import Span


def in_any_form(
    readings: Sequence[list[Fact]], choices: Sequence[Choice], span: Span
) -> tuple[list[Fact], dict[str, list[Fact]]]:
    """The code has what any form gives, and a control is confirmed only if every form confirms it.

    The parts are for `diff`. They show when a grant stops being conditional, and when its condition changes.
    """
    forms = {frozenset(map(_key, facts)): facts for facts in readings}
    distinct: dict[tuple[Fact, str], Fact] = {}
    for facts in forms.values():
        distinct |= {_key(fact): fact for fact in facts if _key(fact) not in distinct}
    grants = _grants(list(distinct.values()))
    conditional = {_key(grant) for facts in forms.values() for grant in beyond(grants, _grants(facts))}
    parts: dict[str, list[Fact]] = {"every form": [each for each in grants if _key(each) not in conditional]}
    merged = [replace(fact, assumed=True) if key in conditional else fact for key, fact in distinct.items()]
    if len(forms) > 1:
        varying = [fact for key, fact in distinct.items() if any(key not in keys for keys in forms)]
        for name, doubt in _conditions(choices, varying):
            parts.setdefault(name, []).append(doubt)
        merged += list(_not_in_every_form(merged, list(forms.values()), span))
    return merged, parts


def _key(fact: Fact) -> tuple[Fact, str]:
    return fact, fact.value if isinstance(fact, Grant) else fact.reason


def _grants(facts: Sequence[Fact]) -> list[Grant]:
    return [fact for fact in facts if isinstance(fact, Grant)]


def _not_in_every_form(merged: list[Fact], forms: list[list[Fact]], span: Span) -> Iterator[Doubt]:
    verdicts = [judge(facts, span, always=c.ALL) for facts in forms]
    for control, verdict in judge(merged, span).items():
        if verdict.outcome == "holds" and any(each[control].outcome != "holds" for each in verdicts):
            reason = f"only under some conditions, {verdict.reason}"
            yield Doubt((control,), reason=reason, span=verdict.span, is_summary=True)


def _conditions(choices: Sequence[Choice], varying: Sequence[Fact]) -> Iterator[tuple[str, Doubt]]:
    """Each choice that stands on the line of a varying fact, named by the words that it chooses between."""
    lines = {(fact.span.path, fact.span.line) for fact in varying}
    for choice in choices:
        pieces = [each for each in leaves((choice,)) if each and each[0]]
        spans = (span_of(piece.place) for piece in pieces)
        if span := next((each for each in spans if (each.path, each.line) in lines), None):
            reason = "a condition in the script decides what the code is given"
            yield digest_of(sorted(piece[0] for piece in pieces)), unknown(c.ALL, reason, span, choice.digest)
