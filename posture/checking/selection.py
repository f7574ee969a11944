"""Narrows a check's report to the files that the user named."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from posture.assess.result import AssessedSurface
from posture.checking.run import CheckedProject
from posture.findings import UNREADABLE_RULES, Finding
from posture.reading.errors import InputError
from posture.spec.discovery import SETTINGS_FILE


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
    shared = {SETTINGS_FILE, *project.settings.checklists}
    is_everything = any(map(is_named, shared))
    surfaces = [
        each for each in checked.assessment.surfaces if is_everything or any(map(is_named, _files_of(each)))
    ]
    specs = {surface.spec.path for surface in surfaces}
    ids = {surface.id for surface in surfaces}
    # A file that the named ones depend on, if unreadable, leaves them partly unchecked.
    depended_on = shared | {path for surface in surfaces for path in _inherited_files(surface, checked)}
    kept = [
        finding
        for finding in findings
        if is_everything
        or finding.file in specs
        or finding.surface in ids
        or is_named(finding.file)
        or (finding.file in depended_on and (finding.rule in UNREADABLE_RULES or finding.surface is None))
    ]
    if not kept and not surfaces:
        raise InputError(
            f"no spec of the project in {checked.root} is, or uses, {paths[0]}",
            "name a spec, a folder or a file that a spec uses; for another project, use `-C DIR`",
        )
    return kept, surfaces


def _files_of(surface: AssessedSurface) -> Iterator[str]:
    yield surface.spec.path
    for evidence in surface.evidence.values():
        if evidence.item.kind == "file" or evidence.item.kind == "probe":
            yield evidence.item.path
    for environment in surface.environments.values():
        for boundary in environment.boundaries.values():
            yield from boundary.config.paths if boundary.config else ()
            yield from boundary.boundary.config.files if boundary.boundary.config else ()


def _inherited_files(surface: AssessedSurface, checked: CheckedProject) -> Iterator[str]:
    for environment in surface.environments.values():
        if environment.merged.ancestors is None:
            yield from (document.source.path for document in checked.project.unreadable)
            yield from (spec.path for spec in checked.project.specs)
        else:
            yield from (spec.path for spec in environment.merged.ancestors)
