"""The findings that an earlier revision had already."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from posture.assess.result import AssessedBoundary, Assessment
from posture.checking import CheckedProject
from posture.deploy.compare.gains import Gain, gains
from posture.diff.revisions import project_at
from posture.diff.watches import WatchComparer
from posture.findings import BLINDING_RULES, Finding

_LEVELS = {"note": 0, "warning": 1, "error": 2}
_GAPS = {"partial": 1, "planned": 2, "absent": 3, "unknown": 3}


def against_baseline(checked: CheckedProject, revision: str) -> list[Finding]:
    """Its findings, with those that the revision had too, and no milder, turned into notes."""
    with project_at(revision, checked.root, checked.project.today, checked) as earlier:
        return list(checked.findings) if earlier is None else _judged(checked, earlier, revision)


def _judged(checked: CheckedProject, earlier: CheckedProject, revision: str) -> list[Finding]:
    """It reads watched files, so the revision must still be open."""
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
    was, now = (_boundaries_behind(finding, side) for side in (before, after))
    found = (gain for name in was.keys() & now.keys() for gain in _gains(was[name], now[name], before, after))
    return any(
        finding.control in gain.controls if finding.control else gain.kind == "runtime" for gain in found
    )


def _gains(
    old: AssessedBoundary, new: AssessedBoundary, before: Assessment, after: Assessment
) -> Iterator[Gain]:
    if old.config and new.config and not (old.config.format == "opaque" and old.watches):
        yield from gains(old.config, new.config)
    yield from WatchComparer(old, new, before.configs.files, after.configs.files).gains()


def _boundaries_behind(finding: Finding, side: Assessment) -> Mapping[str, AssessedBoundary]:
    surfaces = (each for each in side.surfaces if each.id == finding.surface)
    environments = (each.environments.get(finding.environment or "") for each in surfaces)
    return {name: boundary for each in environments if each for name, boundary in each.boundaries.items()}


def _is_no_worse(finding: Finding, earlier: Finding) -> bool:
    if _LEVELS[finding.level] > _LEVELS[earlier.level]:
        return False
    if finding.rule == "control-gap":
        return _GAPS[finding.detail] <= _GAPS[earlier.detail]
    return finding.detail == earlier.detail
