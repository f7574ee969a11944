"""Which surfaces are published, and what of each."""

from collections.abc import Collection

from posture.assess.result import AssessedEnvironment, AssessedSurface, Assessment
from posture.checklist.model import Checklist
from posture.publish import view
from posture.publish.selection.answers import (
    acceptances_over_withheld,
    outdated_probes,
    public_acceptance,
    public_answers,
)
from posture.publish.selection.boundaries import public_assets, public_boundary
from posture.publish.selection.evidence import Citations
from posture.publish.selection.monitoring import public_claim, public_detection
from posture.publish.selection.notices import public_notices
from posture.spec.place import Place
from posture.spec.project import Project, Spec


def public_view(assessment: Assessment, *, draft: bool = False) -> view.PublicView:
    project = assessment.project
    published = [surface for surface in assessment.surfaces if why_left_out(surface) is None]
    return view.PublicView(
        format=1,
        date=project.today,
        draft=draft,
        surfaces={each.id: _surface(each, project) for each in sorted(published, key=lambda each: each.id)},
        checklist=_checklist(project.checklist),
    )


def why_left_out(surface: AssessedSurface) -> str | None:
    if not surface.is_sound:
        return "it, or what it inherits, has a mistake that could let private text out"
    if surface.spec.is_private:
        return "it is internal"
    if any(spec.is_private for spec in _inherited_specs(surface)):
        return "it inherits from an internal surface"
    return None


def _inherited_specs(surface: AssessedSurface) -> list[Spec]:
    specs = {spec for each in surface.environments.values() for spec in each.merged.ancestors or ()}
    return sorted(specs, key=lambda spec: spec.id)


def _surface(assessed: AssessedSurface, project: Project) -> view.Surface:
    written = assessed.spec.surface
    silenced = acceptances_over_withheld(assessed)
    environments, evidence = {}, {}
    for name, environment in assessed.environments.items():
        citations = Citations(assessed.id)
        environments[name] = _environment(environment, project, citations, silenced)
        evidence.update(citations.cited)
    return view.Surface(
        name=written.name,
        summary=written.summary,
        authority=written.authority,
        notices=public_notices(written, [spec.surface for spec in _inherited_specs(assessed)]),
        owner=view.Owner(written.owner.name, written.owner.contact),
        reviewed=written.reviewed,
        review_stale=project.is_stale(written.reviewed),
        untrusted_code=view.UntrustedCode(written.untrusted_code.what, written.untrusted_code.submitters),
        attackers={
            name: view.Attacker(each.name, each.capability, each.automated, each.intent, each.since)
            for name, each in written.attackers.items()
        },
        assets={name: view.Asset(name, each.name, each.sensitivity) for name, each in written.assets.items()},
        out_of_scope=tuple(written.out_of_scope),
        open_questions=tuple(written.open_questions),
        environments=environments,
        evidence=evidence,
    )


def _environment(
    assessed: AssessedEnvironment, project: Project, citations: Citations, silenced: Collection[Place]
) -> view.Environment:
    merged = assessed.merged
    evidence = citations.cite(assessed.evidence)
    boundaries = tuple(
        public_boundary(each, assessed, citations, publish_advisories=project.settings.publish_advisories)
        for each in assessed.boundaries.values()
    )
    answers = public_answers(assessed, project.checklist, citations, silenced)
    detections = {
        name: public_detection(each, project, citations) for name, each in assessed.detections.items()
    }
    return view.Environment(
        name=merged.name,
        summary=merged.summary,
        execution=merged.execution,
        class_=merged.environment_class,
        inherits=merged.written.inherits,
        depth=assessed.depth,
        depth_concern=assessed.depth_concern,
        depth_acceptance=public_acceptance(assessed.depth_acceptance),
        boundaries=boundaries,
        reaches=public_assets(assessed.reaches, citations.surface),
        unguarded=public_assets(assessed.unguarded, citations.surface),
        evidence=evidence,
        outdated_probes=citations.cite(outdated_probes(assessed)),
        evidence_dates=citations.dates(),
        counts=view.count_statuses(answers.values()),
        controls=answers,
        detections=detections,
        claims={name: public_claim(each) for name, each in assessed.claims.items()},
    )


def _checklist(checklist: Checklist) -> view.Checklist:
    return view.Checklist(
        id=checklist.id,
        name=checklist.name,
        layers={name: view.Layer(layer.title, layer.summary) for name, layer in checklist.layers.items()},
        controls={
            name: view.Control(
                layer=control.layer,
                title=control.title,
                question=control.question,
                level=control.level,
                applies_to=tuple(control.applies_to),
                why=control.why,
                how_to_check=control.how_to_check,
                nist_800_53=tuple(control.nist_800_53),
                attack=tuple(control.attack),
                sources=tuple(control.sources),
                origin=control.origin,
                dropped_reason=checklist.dropped[name].reason if name in checklist.dropped else None,
            )
            for name, control in checklist.known.items()
        },
    )
