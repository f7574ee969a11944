"""Applies every rule to a description. For each control, the weakest effect decides."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, MountPoint, OtherReading, Partial
from posture.deploy.model.grants import Capability, Grant, Power, Privilege, beyond, in_order
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.rules import filesystem, known_fields, network, powers, privileges, resources, supplies
from posture.deploy.rules.effect import ASSUMED, Effect, Rule
from posture.deploy.rules.openings import opening_in
from posture.deploy.verdict import STRENGTH, Unsettled, Verdict
from posture.findings import Span

RULES: tuple[Rule, ...] = (
    *known_fields.RULES,
    *privileges.RULES,
    *filesystem.RULES,
    *network.RULES,
    *resources.RULES,
    *supplies.RULES,
    *powers.RULES,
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
    # Of two equal outcomes the first gives the reason: in the reader's order, and a power's last.
    direct = sorted(_effects(sandbox, of_powers=False), key=lambda each: order[id(each.fact)])
    lifted = list(_effects(sandbox, of_powers=True))
    weakest: dict[str, Verdict] = {}
    for each in (*direct, *lifted):
        verdict = None
        for control in each.controls:
            verdict = verdict or _verdict(each, id(each.fact) in defaults)
            if control not in weakest or STRENGTH[verdict.outcome] < STRENGTH[weakest[control].outcome]:
                weakest[control] = verdict

    grants = [fact for fact in facts if isinstance(fact, Grant)]
    doubts = [_unsettled(doubt) for doubt in sandbox.doubts]
    doubts += [_summary(each.controls, each.reason, each.fact.span) for each in lifted]
    # A mount point is no grant, so only a doubt tells `diff` that one has come to matter.
    doubts += [
        Unsettled(about=tuple(each.controls), reason=each.reason, span=each.fact.span)
        for each in direct
        if isinstance(each.fact, MountPoint)
    ]
    first = Judgement(tuple(grants), tuple(doubts), {}, None)
    for reading in (fact for fact in facts if isinstance(fact, OtherReading)):
        other = judged(reading.facts, reading.span, always=() if reading.is_addition else always)
        for control, verdict in other.verdicts.items():
            if verdict.outcome != "holds":
                doubts.append(_summary([control], f"{reading.reason}, {verdict.reason}", verdict.span))
                if control not in weakest or weakest[control].outcome == "holds":
                    weakest[control] = Verdict(
                        "cannot-tell", doubts[-1].reason, verdict.span, verdict.reveals
                    )
        grants += _more_grants(reading, other, first)
        doubts += _more_doubts(reading, other, first)

    return Judgement(
        in_order(grants),
        tuple(dict.fromkeys(doubts)),
        dict(_verdicts(weakest, sandbox, span, overridden, always)),
        opening_in([fact for fact in facts if id(fact) not in defaults]),
    )


def _effects(sandbox: Sandbox, *, of_powers: bool) -> Iterator[Effect]:
    rules = (rule for rule in RULES if (rule in powers.RULES) == of_powers)
    return (each for rule in rules for each in rule(sandbox) if each.controls)


def _defaults_in_doubt(facts: Sequence[Fact]) -> set[int]:
    """The identities of the grants that rest on a default which something unread may change."""
    places = [place for fact in facts if isinstance(fact, Partial) for place in fact.places]
    return {
        id(fact)
        for fact in (facts if places else ())
        if isinstance(fact, Grant)
        and (fact.span in places or (isinstance(fact, Capability) and not fact.is_chosen))
    }


def _verdict(effect: Effect, is_a_default_in_doubt: bool) -> Verdict:
    outcome, _, fact, reason = effect
    if is_a_default_in_doubt and outcome == "contradicted":
        outcome, reason = "cannot-tell", f"unless what is not read says otherwise, {reason}"
    elif fact.assumed and not isinstance(fact, Doubt):
        outcome, reason = "cannot-tell" if outcome == "holds" else outcome, reason + ASSUMED
    return Verdict(
        outcome, reason, fact.span, c.decided_by(fact.about) if isinstance(fact, Grant | Doubt) else ()
    )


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
    for grant in beyond(other.grants, first.grants):
        yield Privilege(Power.OTHER, f"{grant.value}, {reading.reason}", span=grant.span)
    for doubt in () if reading.is_addition else first.doubts:
        if doubt.is_protection and doubt not in other.doubts:
            detail = f"{reading.reason}, it is no longer so that {doubt.reason}"
            yield Privilege(Power.OTHER, detail, span=reading.span)


def _more_doubts(reading: OtherReading, other: Judgement, first: Judgement) -> Iterator[Unsettled]:
    for doubt in other.doubts:
        if not doubt.is_summary and doubt not in first.doubts:
            yield replace(doubt, reason=f"{reading.reason}, {doubt.reason}")
