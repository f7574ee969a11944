"""Merges the descriptions of a call that conditions can give several forms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from posture.deploy.model.facts import Doubt, Fact, Known, Partial, follows
from posture.deploy.model.grants import Grant, not_covered_by


class Merged(NamedTuple):
    facts: list[Fact]
    in_every_form: list[Fact]
    """The grants that rest on no condition."""
    sometimes_given: list[Fact]
    sometimes_restricted: list[Fact]


def in_any_form(readings: Sequence[list[Fact]]) -> Merged:
    """The code has what any form gives, and a field is known only if every form knows it."""
    forms = {frozenset(map(_key, facts)): facts for facts in readings}
    distinct: dict[tuple[object, str], Fact] = {}
    for fact in (fact for facts in readings for fact in facts):
        # Two equal grants can differ in whether they bind, and their reasons then differ too.
        distinct.setdefault((_key(fact), fact.reason), fact)
    grants = _grants(list(distinct.values()))
    conditional = {
        _key(grant) for facts in forms.values() for grant in not_covered_by(grants, _grants(facts))
    }
    merged = Merged([], [each for each in grants if _key(each) not in conditional], [], [])
    for (key, _), fact in distinct.items():
        merged.facts.append(replace(fact, assumed=True) if key in conditional else fact)
    for (key, _), fact in {(_key(each), each.span): each for facts in readings for each in facts}.items():
        is_compared = isinstance(fact, Grant | Known) or (isinstance(fact, Doubt) and not fact.is_summary)
        if is_compared and any(key not in keys for keys in forms):
            gives = key in conditional or (isinstance(fact, Doubt) and not fact.is_protection)
            (merged.sometimes_given if gives else merged.sometimes_restricted).append(fact)
    merged.facts.extend(list(_not_in_every_form(merged.facts, list(forms.values()))))
    return merged


def _key(fact: Fact) -> object:
    if isinstance(fact, Partial):
        return tuple(fact.places)
    return fact.identity if isinstance(fact, Grant) else (fact, fact.reason)


def _grants(facts: Sequence[Fact]) -> list[Grant]:
    return [fact for fact in facts if isinstance(fact, Grant)]


def _not_in_every_form(merged: list[Fact], forms: list[list[Fact]]) -> Iterator[Doubt]:
    known = [{field for each in facts if isinstance(each, Known) for field in each.about} for facts in forms]
    for fact in (each for each in merged if isinstance(each, Known)):
        if missing := [field for field in fact.about if any(field not in each for each in known)]:
            yield follows(missing, f"only under some conditions, {fact.reason}", fact.span)
