"""Answers and acceptances. What is published never depends on what a withheld answer says."""

from collections.abc import Collection

from posture.assess.answers import as_sentence
from posture.assess.result import (
    AssessedAcceptance,
    AssessedAnswer,
    AssessedEnvironment,
    AssessedEvidence,
    AssessedSurface,
    Observation,
)
from posture.spec.checklist import Checklist, keys_accepting
from posture.spec.project import Place
from posture.view import model as view
from posture.view.configs import BoundConfigs
from posture.view.evidence import Citations
from posture.view.nesting import GIVEN_FROM_OUTSIDE


def acceptances_over_withheld(surface: AssessedSurface) -> set[Place]:
    """Their reasons may describe a withheld gap. Asking whether there is one would give that away."""
    return {
        environment.acceptances[key].place
        for environment in surface.environments.values()
        for control, answer in environment.answers.items()
        if answer.withheld
        for key in keys_accepting(control)
        if key in environment.acceptances
    }


def public_answers(
    environment: AssessedEnvironment,
    checklist: Checklist,
    citations: Citations,
    configs: BoundConfigs,
    silenced: Collection[Place],
) -> dict[str, view.PublicAnswer]:
    missing = {control.id for control in environment.missing}
    answers = {}
    for control in checklist.known:
        if control in environment.answers:
            answers[control] = _answer(environment.answers[control], citations, configs, silenced)
        elif control in missing:
            answers[control] = view.PublicAnswer("unanswered", required=True)
    return answers


def outdated_probes(environment: AssessedEnvironment) -> list[AssessedEvidence]:
    """Those that the environment lists, or that would otherwise confirm a public answer."""
    relied_on = [*environment.evidence]
    for control, answer in environment.answers.items() if environment.outdated_probes else ():
        for item in () if answer.withheld else answer.evidence:
            verdict = item.probe.verdicts.get(control) if item.probe else None
            relied_on += [item] if verdict and verdict.outcome == "holds" else []
    return list({item.place: item for item in relied_on if item in environment.outdated_probes}.values())


def public_acceptance(
    assessed: AssessedAcceptance | None, silenced: Collection[Place] = ()
) -> view.PublicAcceptance | None:
    if assessed is None:
        return None
    written = assessed.acceptance
    return view.PublicAcceptance(
        reason=None if assessed.place in silenced or assessed.is_withheld_elsewhere else written.reason,
        by=written.by,
        until=written.until,
        basis=written.basis,
        state="valid" if assessed.is_valid else "expired" if assessed.state == "expired" else "invalid",
    )


def _answer(
    assessed: AssessedAnswer, citations: Citations, configs: BoundConfigs, silenced: Collection[Place]
) -> view.PublicAnswer:
    if assessed.withheld:
        return view.PublicAnswer("withheld", required=assessed.in_class)
    checks = (assessed.tested_by, assessed.config) if assessed.assurance in ("configured", "tested") else ()

    def public(observed: Observation) -> view.PublicObservation:
        return _observation(observed, assessed.control.id, citations, configs)

    speaker, made_good = assessed.how_from, _made_good(assessed)
    is_shown = assessed.is_gap and assessed.status != "unknown" and bool(assessed.contradictions)
    return view.PublicAnswer(
        status="contradicted" if assessed.refuted_by else assessed.status,
        required=assessed.in_class,
        assurance="cited" if is_shown else assessed.assurance,
        stated_status=assessed.status,
        how=as_sentence(public(speaker).reason) if speaker else assessed.how,
        by=assessed.answer.by,
        written_in="environment" if assessed.place.environment else "surface",
        inherited_from=assessed.merged.inherited_from,
        evidence=citations.cite(assessed.evidence),
        disputed_by=citations.cite(assessed.disputed_by),
        confirmations=tuple(public(each) for each in checks if each and each.verdict.outcome == "holds"),
        contradictions=tuple(public(each) for each in assessed.contradictions if each not in made_good),
        acceptance=public_acceptance(assessed.acceptance, silenced),
        how_from_config=speaker is not None,
        not_repeated=tuple(map(public, (*made_good, *assessed.not_repeated))),
    )


def _made_good(assessed: AssessedAnswer) -> list[Observation]:
    """What inner layers lack is no evidence against an answer that an outer layer's config confirms."""
    is_given = assessed.status == "enforced" and assessed.is_settled and not assessed.refuted_by
    if not is_given or assessed.control.id not in GIVEN_FROM_OUTSIDE:
        return []
    return [each for each in assessed.contradictions if each.record is None]


def _observation(
    observed: Observation, control: str, citations: Citations, configs: BoundConfigs
) -> view.PublicObservation:
    verdict, record = observed.verdict, observed.record
    if record is None:
        return configs.observation(verdict, observed.boundary, control)
    (key,) = citations.cite([record])
    if record.item.kind == "test":
        return view.PublicObservation("test", verdict.reason, None, None, None, key)
    return view.PublicObservation("probe", verdict.reason, verdict.span.path, verdict.span.line, None, key)
