"""Which surfaces are published, and what of each."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from posture.assess.result import (
    AssessedClaim,
    AssessedDetection,
    AssessedEnvironment,
    AssessedSurface,
    Assessment,
)
from posture.spec.checklist import Checklist
from posture.spec.model import Surface
from posture.spec.project import Place, Project, Spec
from posture.view import model as view
from posture.view.answers import acceptances_over_withheld, outdated_probes, public_acceptance, public_answers
from posture.view.boundaries import public_assets, public_boundary
from posture.view.configs import BoundConfigs
from posture.view.evidence import Citations
from posture.view.evidence_dates import oldest_behind_boundaries, own_dates
from posture.view.nesting import together
from posture.view.prose import one_line
from posture.view.revision import WorkTree
from posture.view.standing import site_stands_until, surface_stands_until

_OUTSIDE = "An outside reading of public sources, not a statement by those who run the system."
_INHERITED = "Some answers are inherited from an outside reading."
_UNKNOWN = "Unknown does not mean absent."


def public_view(
    assessment: Assessment, *, draft: bool = False, checkout: WorkTree | None = None
) -> view.PublicView:
    project = assessment.project
    published = [surface for surface in assessment.surfaces if why_left_out(surface) is None]
    checkout = checkout or WorkTree()
    surfaces = {
        each.id: _surface(each, project, checkout) for each in sorted(published, key=lambda each: each.id)
    }
    return view.PublicView(
        format=1,
        date=project.today,
        draft=draft,
        surfaces=surfaces,
        checklist=_checklist(project.checklist),
        review_days=project.settings.review_days,
        stands_until=site_stands_until(surfaces.values()),
        revision=checkout.revision,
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


def _surface(assessed: AssessedSurface, project: Project, checkout: WorkTree) -> view.PublicSurface:
    written = assessed.spec.surface
    silenced = acceptances_over_withheld(assessed)
    environments, evidence = {}, {}
    for name, environment in assessed.environments.items():
        citations = Citations(assessed.id)
        environments[name] = _environment(environment, project, citations, checkout, silenced)
        evidence.update(citations.cited)
    return view.PublicSurface(
        name=written.name,
        summary=written.summary,
        authority=written.authority,
        notices=public_notices(written, [spec.surface for spec in _inherited_specs(assessed)]),
        owner=view.PublicOwner(written.owner.name, written.owner.contact),
        reviewed=written.reviewed,
        review_stale=project.is_stale(written.reviewed),
        untrusted_code=view.PublicUntrustedCode(
            written.untrusted_code.what, written.untrusted_code.submitters
        ),
        attackers={
            name: view.PublicAttacker(each.name, each.capability, each.automated, each.intent, each.since)
            for name, each in written.attackers.items()
        },
        assets={
            name: view.PublicAsset(name, each.name, each.sensitivity) for name, each in written.assets.items()
        },
        out_of_scope=tuple(written.out_of_scope),
        open_questions=tuple(written.open_questions),
        environments=environments,
        evidence=evidence,
        stands_until=surface_stands_until(
            written.reviewed, environments.values(), evidence, project.settings.review_days
        ),
    )


def _environment(
    assessed: AssessedEnvironment,
    project: Project,
    citations: Citations,
    checkout: WorkTree,
    silenced: Collection[Place],
) -> view.PublicEnvironment:
    merged, configs, newest = assessed.merged, BoundConfigs(assessed, checkout), assessed.newest_source
    evidence = citations.cite(assessed.evidence)
    boundaries = tuple(
        public_boundary(
            each, assessed, citations, configs, publish_advisories=project.settings.publish_advisories
        )
        for each in assessed.boundaries.values()
    )
    answers = public_answers(assessed, project.checklist, citations, configs, silenced)
    detections = {
        name: public_detection(each, project, citations) for name, each in assessed.detections.items()
    }
    given = together(assessed)
    public = view.PublicEnvironment(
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
        depth_checked=assessed.depth_checked,
        assurance_counts=view.count_assurances(answers.values()),
        newest_source=newest,
        newest_source_days=(project.today - newest).days if newest else None,
        sources_stale=project.is_stale(newest),
        run_by=assessed.run_by,
        not_asked=tuple(each.id for each in assessed.unanswered if assessed.run_by),
        grants=tuple(configs.grant(*each) for each in given.grants) if given else None,
        grants_unsettled=tuple(given.unsettled) if given else (),
        grants_ruled_out=tuple(given.ruled_out) if given else (),
    )
    oldest = oldest_behind_boundaries(public, citations.cited)
    return replace(
        public,
        own_evidence_dates=own_dates(public, citations.cited),
        boundary_evidence_date=oldest,
        boundary_evidence_stale=project.is_stale(oldest),
    )


def _checklist(checklist: Checklist) -> view.PublicChecklist:
    return view.PublicChecklist(
        id=checklist.id,
        name=checklist.name,
        addons=checklist.addons,
        layers={
            name: view.PublicLayer(layer.title, layer.summary) for name, layer in checklist.layers.items()
        },
        controls={
            name: view.PublicControl(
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


def public_notices(surface: Surface, inherited: Sequence[Surface]) -> tuple[str, ...]:
    """What a surface inherits is shown on its page, so the caveats on that come along."""
    notices = [each.notice for each in (surface, *inherited) if each.notice]
    if any(each.authority == "third-party" for each in (surface, *inherited)):
        notices.append(" ".join(_left_unsaid(surface)))
    return tuple(dict.fromkeys(filter(None, notices)))


def _left_unsaid(surface: Surface) -> list[str]:
    """An outside reading always says these two things, but need not repeat its own notice."""
    said = one_line(surface.notice or "").casefold()
    sentences = []
    if surface.authority != "third-party":
        sentences.append(_INHERITED)
    elif "unofficial" not in said and "outside reading" not in said:
        sentences.append(_OUTSIDE)
    if _UNKNOWN.rstrip(".").casefold() not in said:
        sentences.append(_UNKNOWN)
    return sentences


def public_detection(
    assessed: AssessedDetection, project: Project, citations: Citations
) -> view.PublicDetection:
    written = assessed.detection
    return view.PublicDetection(
        signal=written.signal,
        watches=tuple(written.watches),
        sensor=written.sensor,
        since=written.since,
        until=written.until,
        current=assessed.is_current,
        drills=tuple(view.PublicDrill(drill.date, drill.staged, drill.caught) for drill in written.drills),
        staged=assessed.staged,
        caught=assessed.caught,
        last_drill=assessed.last_drill,
        last_drill_stale=project.is_stale(assessed.last_drill),
        evidence=citations.cite(assessed.evidence),
    )


def public_claim(assessed: AssessedClaim) -> view.PublicClaim:
    written = assessed.claim
    return view.PublicClaim(
        statement=written.statement,
        since=written.since,
        until=written.until,
        incidents=written.incidents,
        falsified_by=written.falsified_by,
        counted=assessed.counted,
        not_counted=dict(assessed.not_counted),
        watched_periods=tuple(view.PublicPeriod(*period) for period in assessed.watched_periods),
        current_threat_periods=tuple(
            view.PublicPeriod(*period) for period in assessed.current_threat_periods
        ),
        threat_since=assessed.threat_since,
        claimed_years=assessed.claimed_years,
        watched_years=assessed.watched_years,
        current_threat_years=assessed.current_threat_years,
        staged=assessed.staged,
        caught=assessed.caught,
        catch_rate=assessed.catch_rate,
        max_rate_per_year=assessed.max_rate_per_year,
    )
