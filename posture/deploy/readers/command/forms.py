"""Merges the descriptions of a call that conditions can give several forms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, Known, Partial, follows, unknown
from posture.deploy.model.fields import EVERY_FIELD
from posture.deploy.model.grants import Grant, beyond
from posture.deploy.parsing.digest import digest_of
from posture.deploy.readers.command.values import Choice, leaves, span_of


def in_any_form(
    readings: Sequence[list[Fact]], choices: Sequence[Choice]
) -> tuple[list[Fact], dict[str, list[Fact]]]:
    """The code has what any form gives, and a field is known only if every form knows it.

    The parts are for `diff`. They show when a grant stops being conditional, and when its condition changes.
    """
    forms = {frozenset(map(_key, facts)): facts for facts in readings}
    distinct: dict[tuple[object, str], Fact] = {}
    for fact in (fact for facts in readings for fact in facts):
        # Two equal grants can differ in whether they bind, and their reasons then differ too.
        distinct.setdefault((_key(fact), fact.reason), fact)
    grants = _grants(list(distinct.values()))
    conditional = {_key(grant) for facts in forms.values() for grant in beyond(grants, _grants(facts))}
    parts: dict[str, list[Fact]] = {"every form": [each for each in grants if _key(each) not in conditional]}
    merged = [
        replace(each, assumed=True) if _key(each) in conditional else each for each in distinct.values()
    ]
    if len(forms) > 1:
        varying = [fact for fact in distinct.values() if any(_key(fact) not in keys for keys in forms)]
        for name, doubt in _conditions(choices, varying):
            parts.setdefault(name, []).append(doubt)
        merged += list(_not_in_every_form(merged, list(forms.values())))
    return merged, parts


def _key(fact: Fact) -> object:
    if isinstance(fact, Partial):
        return tuple(fact.places)
    return fact, fact.value if isinstance(fact, Grant) else fact.reason


def _grants(facts: Sequence[Fact]) -> list[Grant]:
    return [fact for fact in facts if isinstance(fact, Grant)]


def _not_in_every_form(merged: list[Fact], forms: list[list[Fact]]) -> Iterator[Doubt]:
    known = [{field for each in facts if isinstance(each, Known) for field in each.about} for facts in forms]
    for fact in (each for each in merged if isinstance(each, Known)):
        if missing := [field for field in fact.about if any(field not in each for each in known)]:
            yield follows(missing, f"only under some conditions, {fact.reason}", fact.span)


def _conditions(choices: Sequence[Choice], varying: Sequence[Fact]) -> Iterator[tuple[str, Doubt]]:
    """Yield each choice that stands on the line of a varying fact, named by the words that it picks from."""
    lines = {(fact.span.path, fact.span.line) for fact in varying}
    for choice in choices:
        pieces = [each for each in leaves((choice,)) if each and each[0]]
        spans = (span_of(piece.place) for piece in pieces)
        if span := next((each for each in spans if (each.path, each.line) in lines), None):
            reason = "a condition in the script decides what the code is given"
            name = digest_of(sorted(piece[0] for piece in pieces))
            yield name, unknown(EVERY_FIELD, reason, span, choice.digest)
