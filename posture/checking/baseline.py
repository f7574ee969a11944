"""The project at an earlier revision, and the findings that it had already."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from posture.checking.run import CheckedProject, check_project
from posture.findings import UNREADABLE_RULES, Finding
from posture.reading.revision import files_at
from posture.spec.discovery import NoSpecsError


def check_revision(revision: str, root: Path, today: datetime.date) -> CheckedProject | None:
    """None if the revision has no specs yet."""
    with files_at(revision, root) as files:
        try:
            return check_project(root, today, files)
        except NoSpecsError:
            return None


def against_baseline(findings: Sequence[Finding], earlier: Sequence[Finding], revision: str) -> list[Finding]:
    """Turn into notes the findings that were there before, and no milder.

    A spec that cannot be read stays an error: much of it goes unchecked, so a pass would say too much.
    """
    unmatched = Counter((finding.identity, finding.level) for finding in earlier)
    judged = []
    for finding in findings:
        levels = (
            () if finding.level == "note" or finding.rule in UNREADABLE_RULES else (finding.level, "error")
        )
        if match := next(
            ((finding.identity, each) for each in levels if unmatched[finding.identity, each]), None
        ):
            unmatched[match] -= 1
            finding = replace(finding, level="note", message=f"{finding.message} (already so in {revision})")
        judged.append(finding)
    return judged
