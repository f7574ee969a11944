"""`posture sync`: brings answers in line with the bound configs."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from posture import limits
from posture.assess.result import AssessedAnswer, AssessedEnvironment, Assessment
from posture.authoring.accepting import accept_command
from posture.authoring.coverage import covers_patch, gaps_by_acceptance, written_acceptances
from posture.authoring.editing import Patch
from posture.authoring.generated_how import is_generated, is_outdated
from posture.authoring.pending import ProjectEdit
from posture.authoring.settling import Settled, first_answer, settle
from posture.findings import BLINDING_RULES, Finding, InputError
from posture.spec.model import SETTLED_BY
from posture.spec.project import Place
from posture.spec.vocabulary import Status
from posture.text import counted, listed

_Key: TypeAlias = tuple[str, str]
"""An environment's full id, and a control."""
_BY_HAND = "make this change by hand; nothing was written"


class _Stance(NamedTuple):
    """The parts of an answer that `sync` may change."""

    status: Status
    how: str | None = None
    by: str | None = None


class _Update(NamedTuple):
    old: AssessedAnswer | None
    new: _Stance
    settled: Settled | None


class SyncReport(NamedTuple):
    changes: list[str]
    remarks: list[str]


def sync(edit: ProjectEdit) -> SyncReport:
    before = edit.checked
    for error in before.errors:
        if error.rule in BLINDING_RULES and error.rule != "unreadable-advisory":
            raise InputError(error.message, f"nothing was written; {error.help}", error.span)
    environments = _environments(before.assessment)
    updates = {
        (name, control): update
        for name, environment in environments.items()
        for control, update in _updates_in(environment)
    }
    answers = {
        (name, control): answer
        for name, environment in environments.items()
        for control, answer in environment.answers.items()
    }
    goals = {key: _stance_of(answer) for key, answer in answers.items()}
    goals.update({key: update.new for key, update in updates.items()})

    # An edit reaches the environments that inherit it, and the next round corrects those that it should not.
    for _ in range(limits.INHERITS_CHAIN + 3):
        if not (patches := list(_patches(edit.checked.assessment, goals, answers))):
            break
        edit.apply(patches)
    else:
        raise InputError("the answers could not be brought in line", _BY_HAND)
    narrowed = _keep_new_gaps_out(before.assessment, edit)
    edit.require_valid()

    after = _environments(edit.checked.assessment)
    return SyncReport(
        [*_changes(updates, after), *narrowed],
        [*_left_alone(after), *_about_gaps(updates, after), *_now_unused(before.findings, edit)],
    )


def _keep_new_gaps_out(before: Assessment, edit: ProjectEdit) -> list[str]:
    """Makes each acceptance list its gaps if it would otherwise cover a new one, and drops closed ones."""
    earlier, now = gaps_by_acceptance(before), gaps_by_acceptance(edit.checked.assessment)
    patches, lines = [], []
    for address, accepted in written_acceptances(edit.checked.assessment).items():
        was, covered = earlier[address], now[address]
        kept = {name: [gap for gap in gaps if gap in was[name]] for name, gaps in covered.items()}
        if kept != covered or (kept != was and accepted.acceptance.covers is not None):
            patches.append((accepted.place, covers_patch(accepted.place, kept)))
            span, count = accepted.place.key_span(), counted(sum(map(len, kept.values())), "earlier gap")
            lines.append(f"{span.path}:{span.line}: the acceptance of `{accepted.key}` now lists {count}")
    try:
        edit.apply(patches)
    except InputError as error:
        message = f"an acceptance must list its gaps under `covers`, but {error.message}"
        raise InputError(message, error.help, error.span) from None
    return lines


def _environments(assessment: Assessment) -> dict[str, AssessedEnvironment]:
    return {each.merged.full_id: each for each in assessment.environments()}


def _stance_of(answer: AssessedAnswer) -> _Stance:
    return _Stance(answer.status, answer.answer.how, answer.answer.by)


def _updates_in(environment: AssessedEnvironment) -> Iterator[tuple[str, _Update]]:
    boundaries = environment.boundaries.values()
    if any(each.boundary.config and not each.config for each in boundaries):
        return  # Files in another repository have not been read yet.
    reports = {each.id: each.config for each in boundaries if each.config}
    if not reports:
        return
    innermost = next(iter(reports))
    for control in (*environment.answers, *(each.id for each in environment.missing)):
        answer = environment.answers.get(control)
        if answer and answer.status != "unknown":
            settled = settle(control, reports)
        else:
            settled = first_answer(control, environment.boundaries, reports)
        if answer and answer.answer.by not in (None, *reports):
            continue
        if answer and _would_be_uncited(answer, environment):
            continue
        if new := _new_stance(answer, settled):
            # Without `by`, an answer is checked against the innermost config.
            needs_no_credit = (
                new.by == innermost and len(boundaries) == 1 and not (answer and answer.answer.by)
            )
            yield control, _Update(answer, new._replace(by=None) if needs_no_credit else new, settled)


def _new_stance(answer: AssessedAnswer | None, settled: Settled | None) -> _Stance | None:
    """None if the answer stays as it is."""
    found = _Stance("unknown")
    if settled and settled.status != "unknown":
        found = _Stance(settled.status, None, settled.by)
    if answer is None:
        return found if found.status != "unknown" else None

    old = _stance_of(answer)
    outcome = answer.config.verdict.outcome if answer.config else None
    has_own_words = old.how is not None and not is_generated(old.how)
    is_still_settled = old.status in SETTLED_BY and outcome == SETTLED_BY[old.status]
    if found.status == "enforced" and old.status != "enforced" and _is_disputed(answer):
        found = _Stance("unknown")

    if is_still_settled and not (old.status == "absent" and found.status == "enforced"):
        is_stale = old.how and answer.config and is_outdated(old.how, answer.config.verdict)
        return old._replace(how=None) if is_stale else None
    if old.status == "unknown":
        return found if found.status != "unknown" else None
    if old.status in SETTLED_BY and not has_own_words and not (old.how and answer.evidence):
        return found
    if old.status in ("absent", "planned"):
        return found if found.status == "enforced" else None
    return found if old.status != "partial" and outcome == "contradicted" else None


def _is_disputed(answer: AssessedAnswer) -> bool:
    """A config alone does not overrule a probe, a test or a source that says otherwise."""
    has_a_test = any(each.item.kind == "test" for each in answer.evidence)
    return has_a_test or bool(answer.disputed_by) or any(each.record for each in answer.contradictions)


def _would_be_uncited(answer: AssessedAnswer, environment: AssessedEnvironment) -> bool:
    """Only `unknown` may rest on searches alone, or be a third party's word about files of its own."""
    if answer.status != "unknown":
        return False
    if answer.evidence:
        return all(each.item.kind == "search" for each in answer.evidence)
    configs = (each.boundary.config for each in environment.boundaries.values())
    is_third_party = environment.place.spec.surface.authority == "third-party"
    return is_third_party and not all(each.repo for each in configs if each)


def _patches(
    assessment: Assessment, goals: Mapping[_Key, _Stance], originals: Mapping[_Key, AssessedAnswer]
) -> Iterator[tuple[Place, Patch]]:
    """An answer is changed where it is written if that suits all who use it, and is otherwise overridden."""
    environments = _environments(assessment)
    users: dict[tuple[Place | None, str], list[str]] = {}
    for name, control in goals:
        answer = environments[name].answers.get(control)
        users.setdefault((answer.place if answer else None, control), []).append(name)

    for (place, control), names in users.items():
        answer = environments[names[0]].answers.get(control)
        now = _stance_of(answer) if answer else None
        wrong = [name for name in names if goals[name, control] != now]
        if not wrong:
            continue
        if place and now and place.path[-1] == control:
            owner = f"{place.spec.id}/{place.environment}"
            is_unanimous = len({goals[name, control] for name in names}) == 1
            if owner in wrong or is_unanimous:
                goal = goals[owner if owner in wrong else wrong[0], control]
                changed = zip(_Stance._fields, now, goal, strict=True)
                yield place, {key: new for key, old, new in changed if old != new}
                continue
        for name in wrong:
            if environments[name].merged.written.inherits not in wrong:
                own = environments[name].place.child("controls", control)
                yield own, _override(own, goals[name, control], originals.get((name, control)))


def _override(place: Place, stance: _Stance, original: AssessedAnswer | None) -> Patch:
    """An override replaces a whole answer, so it repeats the parts that stay."""
    if original is None:
        return stance._asdict()
    written = original.answer
    if original.place.spec.path != place.spec.path and (written.evidence or written.disputed_by):
        raise InputError(
            f"{place.spec.id}/{place.environment} needs its own answer for {original.control.id}, "
            f"but the inherited one cites evidence of {original.place.spec.id}",
            f"write that answer in {place.spec.path} by hand, then run this again; nothing was written",
            original.place.key_span(),
        )
    return {
        **stance._asdict(),
        "evidence": written.evidence or None,
        "disputed_by": written.disputed_by or None,
        "withheld": original.withheld or None,
    }


def _changes(updates: Mapping[_Key, _Update], after: Mapping[str, AssessedEnvironment]) -> Iterator[str]:
    for (name, control), (old, new, settled) in updates.items():
        config = after[name].answers[control].config
        verdict = config.verdict if config and new.status != "unknown" else settled and settled.verdict
        if old is None or old.status != new.status:
            yield f"{name}: {control}: {old.status if old else 'unanswered'} -> {new.status}"
        elif old.config and old.config.boundary == (new.by or old.config.boundary):
            yield f"{name}: {control}: now takes its words from the config"
        else:
            yield f"{name}: {control}: still {new.status}, now by `{new.by}`"
        if verdict:
            yield f"  {verdict.span.path}:{verdict.span.line}: {verdict.reason}"
        if old and old.answer.how:
            whose = "generated" if is_generated(old.answer.how) else "own"
            yield f'  Its {whose} words no longer apply: "{old.answer.how}"'
        if old and old.answer.evidence and old.status != new.status:
            yield f"  It still cites {listed(old.answer.evidence, 'and')}. Check that this supports it."


def _left_alone(environments: Mapping[str, AssessedEnvironment]) -> Iterator[str]:
    for name, environment in environments.items():
        for control, answer in environment.answers.items():
            start = f"{name}: {control} stays {answer.status}"
            if answer.refuted_by:
                span = answer.refuted_by.verdict.span
                yield f"{start}, but {span.path}:{span.line} contradicts it. Mend that by hand."
            elif answer.is_gap and answer.config and answer.config.verdict.outcome == "holds":
                why = "only a person can tell whether that is all"
                if _is_disputed(answer):
                    why = "other evidence may disagree"
                elif _would_be_uncited(answer, environment):
                    why = "`enforced` would need evidence that it does not cite"
                yield f"{start}: the config confirms it, but {why}."


def _about_gaps(updates: Mapping[_Key, _Update], after: Mapping[str, AssessedEnvironment]) -> Iterator[str]:
    unaccepted: dict[str, list[str]] = {}
    for (name, control), update in updates.items():
        answer = after[name].answers[control]
        if not (answer.is_gap and answer.in_class) or (update.old and update.old.is_gap):
            continue
        if after[name].place.spec.surface.authority == "operator":
            unaccepted.setdefault(name, []).append(control)
    for name, controls in unaccepted.items():
        command = accept_command(controls, name)
        yield f"{name} has {counted(len(controls), 'new gap')} to close, or else to accept:\n{command}"


def _now_unused(earlier: tuple[Finding, ...], edit: ProjectEdit) -> Iterator[str]:
    known = {each.identity for each in earlier}
    for each in edit.checked.findings:
        if each.rule == "unused-acceptance" and each.identity not in known:
            yield f"{each.file}:{each.line}: {each.message} now; {each.help}."
