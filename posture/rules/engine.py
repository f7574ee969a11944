"""Runs every rule over an assessment."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from posture.assess.result import Assessment
from posture.findings import Finding
from posture.rules import (
    acceptances,
    advisories,
    answers,
    citations,
    configuration,
    depth,
    detection,
    freshness,
    skipped,
)
from posture.rules.catalog import RULES
from posture.rules.scope import EnvironmentScope, SurfaceScope
from posture.spec.damage import Damage

_SURFACE_CHECKS: tuple[Callable[[SurfaceScope], Iterator[Finding]], ...] = (
    acceptances.acceptance_problems,
    citations.broken_evidence,
    citations.unused_evidence,
    freshness.stale_review,
    skipped.skipped_entry,
)
_ENVIRONMENT_CHECKS: tuple[Callable[[EnvironmentScope], Iterator[Finding]], ...] = (
    advisories.component_advisories,
    answers.control_gap,
    answers.missing_control,
    citations.uncited_answer,
    citations.uncited_boundary,
    configuration.contradicted_control,
    configuration.settled_by_config,
    configuration.unreadable_config,
    depth.exposed_asset,
    depth.too_few_barriers,
    detection.claim_problems,
    detection.unbacked_detection,
    freshness.outdated_probe,
    freshness.stale_drill,
)


def findings_of(assessment: Assessment) -> tuple[Finding, ...]:
    """Sorted, and the same on every run."""
    findings = _with_withheld_marked(assessment)
    for surface in assessment.surfaces:
        surface_scope = SurfaceScope(assessment.project, surface)
        for surface_check in _SURFACE_CHECKS:
            findings += surface_check(surface_scope)
        for environment in surface.environments.values():
            scope = EnvironmentScope(assessment.project, surface, environment)
            found = (finding for check in _ENVIRONMENT_CHECKS for finding in check(scope))
            findings += _not_caused_by(environment.merged.damage, found)
    distinct = {_order(finding): finding for finding in findings}
    return tuple(distinct[key] for key in sorted(distinct))


def _with_withheld_marked(assessment: Assessment) -> list[Finding]:
    """The problems met while reading, which was before anyone knew what is withheld."""
    surfaces = {surface.id: surface for surface in assessment.surfaces}
    findings = []
    for finding in assessment.findings:
        surface = surfaces.get(finding.surface or "")
        environments = surface.environments.values() if surface else ()
        is_withheld = finding.control and any(each.withholds(finding.control) for each in environments)
        findings.append(replace(finding, private=True) if is_withheld else finding)
    return findings


def _not_caused_by(damage: Damage, findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        is_touched = finding.rule in damage.entries or (finding.control and damage.covers(finding.control))
        if not is_touched and damage.parts.isdisjoint(RULES[finding.rule].needs):
            yield finding


def _order(finding: Finding) -> tuple[str, int, int, str, str, str, str, str]:
    span = finding.span
    where = (finding.surface or "", finding.environment or "", finding.control or "")
    return (span.path, span.line, span.column, finding.rule, *where, finding.message)
