"""Narrows a check's report to the files that the user named."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from posture.assess.result import AssessedSurface
from posture.checking.run import CheckedProject
from posture.evidence.citations.record import RECORD_PATH
from posture.findings import BLINDING_RULES, Finding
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
