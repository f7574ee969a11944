"""The findings that an earlier revision had already."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from posture.assess.result import Assessment
from posture.checking import CheckedProject
from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigReport
from posture.diff.revisions import project_at
from posture.findings import BLINDING_RULES, Finding

_LEVELS = {"note": 0, "warning": 1, "error": 2}
_GAPS = {"partial": 1, "planned": 2, "absent": 3, "unknown": 3}


def against_baseline(checked: CheckedProject, revision: str) -> list[Finding]:
    """Its findings, with those that the revision had too, and no milder, turned into notes."""
    with project_at(revision, checked.root, checked.project.today, checked) as earlier:
        if earlier is None:
            return list(checked.findings)
    unmatched: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for finding in earlier.findings:
        if finding.rule not in BLINDING_RULES:
            unmatched[finding.identity].append(finding)

    judged = []
    for finding in checked.findings:
        candidates = unmatched[finding.identity] if finding.level != "note" else []
        match = next((each for each in candidates if _is_no_worse(finding, each)), None)
        if match and not _has_wider_grants(finding, earlier.assessment, checked.assessment):
            candidates.remove(match)
            finding = replace(finding, level="note", message=f"{finding.message} (not new since {revision})")
        judged.append(finding)
    return judged


def _has_wider_grants(finding: Finding, before: Assessment, after: Assessment) -> bool:
    if finding.rule not in ("contradicted-control", "contradicted-boundary"):
        return False
    was, now = (dict(_configs_behind(finding, side)) for side in (before, after))
    found = (gain for name in was.keys() & now.keys() for gain in gains(was[name], now[name]))
    return any(
        finding.control in gain.controls if finding.control else gain.kind == "runtime" for gain in found
    )


def _configs_behind(finding: Finding, side: Assessment) -> Iterator[tuple[str, ConfigReport]]:
    for surface in side.surfaces:
        if surface.id == finding.surface and (
            environment := surface.environments.get(finding.environment or "")
        ):
            yield from ((name, each.config) for name, each in environment.boundaries.items() if each.config)


def _is_no_worse(finding: Finding, earlier: Finding) -> bool:
    if _LEVELS[finding.level] > _LEVELS[earlier.level]:
        return False
    if finding.rule == "control-gap":
        return _GAPS[finding.detail] <= _GAPS[earlier.detail]
    return finding.detail == earlier.detail
