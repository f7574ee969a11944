"""Applies every rule to a description. For each control, the weakest effect decides."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, MountPoint, OtherReading, Partial
from posture.deploy.model.grants import Capability, Grant, Power, Privilege, Traffic, in_order, not_covered_by
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.rules import filesystem, known_fields, network, powers, privileges, resources, supplies
from posture.deploy.rules.effect import ASSUMED, Effect, Rule
from posture.deploy.rules.openings import opening_in
from posture.deploy.verdict import STRENGTH, Unsettled, Verdict
from posture.findings import Span

DIRECT_RULES: tuple[Rule, ...] = (
    *known_fields.RULES,
    *privileges.RULES,
    *filesystem.RULES,
    *network.RULES,
    *resources.RULES,
    *supplies.RULES,
)


class Judgement(NamedTuple):
    grants: tuple[Grant, ...]
    doubts: tuple[Unsettled, ...]
    verdicts: Mapping[str, Verdict]
    opening: Verdict | None


def judged(
    facts: Sequence[Fact],
    span: Span,
    overridden: Collection[str] = (),
    always: Collection[str] = c.ALWAYS_JUDGED,
) -> Judgement:
    """A control in `always` gets a verdict even if no fact touches it."""
    sandbox, defaults = Sandbox(facts), _defaults_in_doubt(facts)
    order = {id(fact): index for index, fact in enumerate(facts)}
    direct = sorted(_effects(sandbox, DIRECT_RULES), key=lambda each: order[id(each.fact)])
    lifted = _effects(sandbox, powers.RULES)
    weakest = _weakest(_qualified(each, id(each.fact) in defaults) for each in (*direct, *lifted))

    grants = [fact for fact in facts if isinstance(fact, Grant)]
    doubts = [*map(_unsettled, sandbox.doubts), *_doubts_of_rules(direct, lifted)]
    first = Judgement(tuple(grants), tuple(doubts), {}, None)
    for reading in (fact for fact in facts if isinstance(fact, OtherReading)):
        other = judged(reading.facts, reading.span, always=() if reading.is_addition else always)
        for control, verdict in other.verdicts.items():
            if verdict.outcome != "holds":
                reason = f"{reading.reason}, {verdict.reason}"
                doubts.append(_summary([control], reason, verdict.span))
                if control not in weakest or weakest[control].outcome == "holds":
                    weakest[control] = replace(verdict, outcome="cannot-tell", reason=reason)
        grants += _more_grants(reading, other, first)
        doubts += _more_doubts(reading, other, first)

    return Judgement(
        in_order(grants),
        tuple(dict.fromkeys(doubts)),
        dict(_verdicts(weakest, sandbox, span, overridden, always)),
        opening_in(Sandbox([fact for fact in facts if id(fact) not in defaults]) if defaults else sandbox),
    )


def _effects(sandbox: Sandbox, rules: Iterable[Rule]) -> list[Effect]:
    return [each for rule in rules for each in rule(sandbox) if each.controls]


def _defaults_in_doubt(facts: Sequence[Fact]) -> set[int]:
    """The identities of the grants that rest on a default which something unread may change."""
    places = [place for fact in facts if isinstance(fact, Partial) for place in fact.places]
    return {
        id(fact)
        for fact in (facts if places else ())
        if isinstance(fact, Grant)
        and (fact.span in places or (isinstance(fact, Capability) and not fact.is_chosen))
    }


def _qualified(effect: Effect, is_a_default_in_doubt: bool) -> Effect:
    """Weaken an effect whose fact rests on a default that may not apply."""
    outcome, controls, fact, reason = effect.outcome, effect.controls, effect.fact, effect.reason
    if is_a_default_in_doubt and outcome == "contradicted":
        return Effect("cannot-tell", controls, fact, f"unless what is not read says otherwise, {reason}")
    if fact.assumed and not isinstance(fact, Doubt):
        return Effect("cannot-tell" if outcome == "holds" else outcome, controls, fact, reason + ASSUMED)
    return effect


def _weakest(effects: Iterable[Effect]) -> dict[str, Verdict]:
    """Of two effects with one outcome, the first gives the reason."""
    weakest: dict[str, Effect] = {}
    for each in effects:
        for control in each.controls:
            if control not in weakest or STRENGTH[each.outcome] < STRENGTH[weakest[control].outcome]:
                weakest[control] = each
    return {control: _verdict_of(each) for control, each in weakest.items()}


def _verdict_of(effect: Effect) -> Verdict:
    fact = effect.fact
    reveals = c.decided_by(fact.about) if isinstance(fact, (Grant, Doubt)) else ()
    return Verdict(effect.outcome, effect.reason, fact.span, reveals)


def _doubts_of_rules(direct: Sequence[Effect], lifted: Sequence[Effect]) -> Iterator[Unsettled]:
    yield from (_summary(each.controls, each.reason, each.fact.span) for each in lifted)
    # A mount point is no grant, so only a doubt tells `diff` that one has come to matter.
    for each in (each for each in direct if isinstance(each.fact, MountPoint)):
        yield Unsettled(about=tuple(each.controls), reason=each.reason, span=each.fact.span)


def _verdicts(
    weakest: Mapping[str, Verdict],
    sandbox: Sandbox,
    span: Span,
    overridden: Collection[str],
    always: Collection[str],
) -> Iterator[tuple[str, Verdict]]:
    undescribed = powers.lifted_by_what_is_not_described(sandbox)
    for control in c.ALL:
        verdict = weakest.get(control)
        if verdict is None:
            if control in always:
                yield control, Verdict("cannot-tell", "nothing in these files settles it", span)
        elif verdict.outcome == "holds" and control in undescribed:
            reason = (
                "the files do not show its capabilities and namespaces, which could lift this restriction"
            )
            yield control, Verdict("cannot-tell", reason, verdict.span)
        elif verdict.outcome == "holds" and control in overridden:
            reason = f"the launcher changes this at run time; in the file, {verdict.reason}"
            yield control, Verdict("cannot-tell", reason, verdict.span, verdict.reveals)
        else:
            yield control, verdict


def _unsettled(doubt: Doubt) -> Unsettled:
    return Unsettled(
        about=c.decided_by(doubt.about),
        reason=doubt.reason,
        span=doubt.span,
        content=doubt.content,
        unread=doubt.unread,
        is_summary=doubt.is_summary,
        is_protection=doubt.is_protection,
        only_gives=doubt.only_gives,
    )


def _summary(controls: Sequence[str], reason: str, span: Span) -> Unsettled:
    return Unsettled(about=tuple(controls), reason=reason, span=span, is_summary=True)


def _more_grants(reading: OtherReading, other: Judgement, first: Judgement) -> Iterator[Grant]:
    """What only the other reading gives. It contradicts nothing, but `diff` compares it."""
    for grant in not_covered_by(other.grants, first.grants):
        if isinstance(grant, Traffic):
            yield replace(grant, condition=reading.reason)
        else:
            yield Privilege(Power.OTHER, f"{grant.value}, {reading.reason}", span=grant.span)
    for doubt in () if reading.is_addition else first.doubts:
        if doubt.is_protection and doubt not in other.doubts:
            detail = f"{reading.reason}, it is no longer so that {doubt.reason}"
            yield Privilege(Power.OTHER, detail, span=reading.span)


def _more_doubts(reading: OtherReading, other: Judgement, first: Judgement) -> Iterator[Unsettled]:
    for doubt in other.doubts:
        if not doubt.is_summary and doubt not in first.doubts:
            yield replace(doubt, reason=f"{reading.reason}, {doubt.reason}")
