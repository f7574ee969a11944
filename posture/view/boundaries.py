"""Boundaries, the assets behind them, and their advisories."""

from collections.abc import Iterable

from posture.assess.result import AssessedBoundary, AssessedEnvironment, BoundaryAdvisory, NamedAsset, key_in
from posture.deploy.controls import HOST_INTERFACE
from posture.view import model as view
from posture.view.answers import public_acceptance
from posture.view.configs import BoundConfigs
from posture.view.evidence import Citations
from posture.view.grants import ruled_out_kinds, unsettled_kinds
from posture.view.watches import public_watches, watched_by_reader


def public_assets(assets: Iterable[NamedAsset], surface: str) -> tuple[view.PublicAsset, ...]:
    return tuple(view.PublicAsset(key_in(surface, asset), asset.name, asset.sensitivity) for asset in assets)


def public_boundary(
    assessed: AssessedBoundary,
    environment: AssessedEnvironment,
    citations: Citations,
    configs: BoundConfigs,
    *,
    publish_advisories: bool,
) -> view.PublicBoundary:
    written, failure, surface = assessed.boundary, assessed.failure, citations.surface
    coverage: view.PublicAdvisoryCoverage = assessed.advisory_coverage
    advisories = None
    if coverage not in ("no-component", "not-checked"):
        # Even `no-record` stays private: by elimination it would point at the boundaries that are hit.
        coverage = coverage if publish_advisories else "not-published"
        advisories = tuple(map(_advisory, assessed.advisories)) if publish_advisories else None
    component, grants = written.component, configs.grants(assessed)
    published = None if grants is None else assessed.config
    return view.PublicBoundary(
        id=assessed.id,
        name=written.name,
        kind=written.kind,
        how=written.how,
        open=assessed.is_open,
        open_reason=_open_reason(assessed, environment),
        barrier=assessed.barrier,
        protects=public_assets(assessed.protects, surface),
        evidence=citations.cite(assessed.evidence),
        config=configs.config(assessed),
        component=view.PublicComponent(component.purl, component.version) if component else None,
        advisory_coverage=coverage,
        advisories=advisories,
        failure=view.PublicFailure(
            falls_with=failure.falls_with,
            still_holds=failure.still_holds,
            depth_left=failure.depth_left,
            reachable=public_assets(failure.reachable, surface),
            reachable_once_inner_fail=public_assets(failure.reachable_once_inner_fail, surface),
            noticed_by=failure.noticed_by,
        ),
        assurance=assessed.assurance,
        shown_by=configs.observation(assessed.shown_by, assessed.id) if assessed.shown_by else None,
        contradicted=assessed.contradiction is not None,
        grants=grants,
        grants_withheld=grants is not None and configs.withholds_grants(),
        unread_settings=len(published.unread) if published else None,
        watches=public_watches(assessed, environment),
        also_watched=watched_by_reader(assessed, environment),
        bypassed=bool(written.bypassed) and assessed.contradiction is None,
        may_be_open=assessed.may_be_open,
        grants_unsettled=unsettled_kinds(published) if published else (),
        grants_ruled_out=ruled_out_kinds(published, environment) if published else (),
    )


def _open_reason(assessed: AssessedBoundary, environment: AssessedEnvironment) -> str | None:
    if contradiction := assessed.contradiction:
        reason = "" if environment.withholds(HOST_INTERFACE) else f": {contradiction.reason.rstrip('.')}"
        return f"The configuration contradicts it{reason}."
    opening = assessed.opening
    if opening is None or assessed.boundary.bypassed:
        return assessed.boundary.bypassed
    reason = "" if environment.withholds_openings else f": {opening.reason.rstrip('.')}"
    return f"Its configuration lets the code past it{reason}."


def _advisory(found: BoundaryAdvisory) -> view.PublicAdvisory:
    match = found.match
    return view.PublicAdvisory(
        id=match.id,
        aliases=match.aliases,
        summary=match.summary,
        outcome=match.outcome,
        reason=match.reason,
        fixed=match.fixed,
        acceptance=public_acceptance(found.acceptance),
        url=match.url,
    )
