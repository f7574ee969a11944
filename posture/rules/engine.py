"""Runs every rule over an assessment."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from posture.assess.result import Assessment
from posture.findings import Finding
from posture.rules.catalog import RULES
from posture.rules.scope import EnvironmentScope, SurfaceScope
from posture.spec.damage import Damage


def findings_of(assessment: Assessment) -> tuple[Finding, ...]:
    """Sorted, and the same on every run."""
    findings = _with_withheld_marked(assessment)
    surface_checks = [rule.on_surface for rule in RULES.values() if rule.on_surface]
    environment_checks = [rule.on_environment for rule in RULES.values() if rule.on_environment]
    for surface in assessment.surfaces:
        surface_scope = SurfaceScope(assessment.project, surface)
        for surface_check in surface_checks:
            findings += surface_check(surface_scope)
        for environment in surface.environments.values():
            scope = EnvironmentScope(assessment.project, surface, environment)
            found = (finding for check in environment_checks for finding in check(scope))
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
