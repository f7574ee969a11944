"""Load, assess, apply the rules."""

import datetime
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from posture.assess.assessor import assess
from posture.assess.result import Assessment
from posture.findings import Finding
from posture.reading.files import DiskFiles, Files
from posture.rules.engine import findings_of
from posture.spec.project import Project, load_project


class CheckedProject(NamedTuple):
    root: Path
    assessment: Assessment
    findings: tuple[Finding, ...]

    @property
    def project(self) -> Project:
        return self.assessment.project

    @property
    def files(self) -> Files:
        return self.project.files

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.level == "error"]


def check_project(root: Path, today: datetime.date, files: Files | None = None) -> CheckedProject:
    """`files` replaces those on disk. Raises InputError if the project has no specs."""
    with _without_cycle_collection():
        assessment = assess(load_project(files or DiskFiles.of_project(root), today))
        return CheckedProject(root, assessment, findings_of(assessment))


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Nearly all that a check allocates is kept, so the collector's passes over it would find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This moves it all to the oldest generation, without the two passes that would take it there.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
