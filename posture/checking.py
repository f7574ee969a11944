"""A whole check: load, assess and apply the rules, then pick out what the user asked about."""

import datetime
import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from posture.assess.assessor import assess
from posture.assess.junit import JunitReports
from posture.assess.result import AssessedEnvironment, AssessedSurface, Assessment
from posture.citations.record import RECORD_PATH
from posture.files.disk import DiskFiles, Files
from posture.findings import BLINDING_RULES, Finding, InputError
from posture.rules.engine import findings_of
from posture.spec.discovery import SETTINGS_FILE
from posture.spec.project import Project, load_project
from posture.text import did_you_mean, listed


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


def check_project(
    root: Path,
    today: datetime.date,
    files: Files | None = None,
    tests: Sequence[Path] = (),
) -> CheckedProject:
    """`files` replaces those on disk, and `tests` names JUnit reports.

    Raises InputError if the project has no specs, or if a report cannot be read.
    """
    with _without_cycle_collection():
        project = load_project(files or DiskFiles.of_project(root), today)
        assessment = assess(project, JunitReports(tests, today) if tests else None)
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


def narrowed(
    checked: CheckedProject, findings: Sequence[Finding], paths: Sequence[Path]
) -> tuple[list[Finding], list[AssessedSurface]]:
    """The findings and surfaces that the paths bear on: specs, folders, or files that a spec uses."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist", "name a spec, a folder or a file that a spec uses")
    prefixes = tuple(os.path.join(os.path.realpath(path), "") for path in paths)

    def is_named(file: str) -> bool:
        return os.path.join(checked.files.identity(file), "").startswith(prefixes)

    project = checked.project
    settings = project.settings
    shared = (SETTINGS_FILE, RECORD_PATH, *settings.checklists, *settings.advisories)
    advisories = tuple(os.path.join(checked.files.identity(path), "") for path in settings.advisories)
    is_everything = any(map(is_named, shared)) or any(prefix.startswith(advisories) for prefix in prefixes)
    surfaces = [
        each
        for each in checked.assessment.surfaces
        if is_everything or any(map(is_named, (each.spec.path, *each.used_files())))
    ]
    specs = {surface.spec.path for surface in surfaces}
    ids = {surface.id for surface in surfaces}
    inherited = {path for surface in surfaces for path in _inherited_files(surface, checked)}
    unreadable = {document.source.path for document in project.unreadable}

    def is_kept(finding: Finding) -> bool:
        if is_everything or finding.file in specs or finding.surface in ids or is_named(finding.file):
            return True
        # Trouble in a file that the named ones depend on leaves them partly unchecked.
        is_in_shared_file = finding.surface is None and finding.file not in unreadable
        return is_in_shared_file or (finding.file in inherited and finding.rule in BLINDING_RULES)

    kept = list(filter(is_kept, findings))
    if not kept and not surfaces:
        raise InputError(
            f"no spec of the project in {checked.root} is, or uses, {paths[0]}",
            "name a spec, a folder or a file that a spec uses; for another project, use `-C DIR`",
        )
    return kept, surfaces


def _inherited_files(surface: AssessedSurface, checked: CheckedProject) -> Iterator[str]:
    for environment in surface.environments.values():
        if environment.merged.ancestors is None:
            yield from (document.source.path for document in checked.project.unreadable)
            yield from (spec.path for spec in checked.project.specs)
        else:
            yield from (spec.path for spec in environment.merged.ancestors)


_RUN_CHECK = "run `posture check`, and mend that first"


def environment_named(assessment: Assessment, name: str) -> AssessedEnvironment:
    """Raises InputError unless its spec and its bound config could be read."""
    known = {
        f"{surface.id}/{environment_id}": environment
        for surface in assessment.surfaces
        if surface.is_sound
        for environment_id, environment in surface.environments.items()
    }
    if name not in known:
        if any(
            surface.id == name.partition("/")[0] and not surface.is_sound for surface in assessment.surfaces
        ):
            raise InputError(f"the spec of `{name}` has a mistake", _RUN_CHECK)
        choices = f"write SURFACE/ENV, such as {listed(list(known)[:3])}" if known else _RUN_CHECK
        raise InputError(f"there is no environment `{name}`", did_you_mean(name, known, choices))
    for boundary in known[name].boundaries.values():
        if problem := boundary.config_problem:
            message = f"the config of `{name}` cannot be read: {problem.message}"
            raise InputError(message, problem.help, problem.span)
    return known[name]


def claims(environment: AssessedEnvironment, control: str) -> bool:
    """Whether a refutation of this control would make the spec untrue."""
    answer = environment.answers.get(control)
    return answer is not None and not answer.is_gap
