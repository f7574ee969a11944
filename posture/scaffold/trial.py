"""Checks a project as it would be with one more spec, before anything is written."""

import datetime
import io
import posixpath
from pathlib import Path
from typing import BinaryIO, NamedTuple

from posture.assess.result import AssessedEnvironment
from posture.checking.run import check_project
from posture.findings import Finding
from posture.reading.errors import InputError
from posture.reading.files import DiskFiles, fence_of, normalise

_WHAT_A_DRAFT_MAY_HAVE = ("control-gap", "no-boundary")


class Trial(NamedTuple):
    environment: AssessedEnvironment
    own_findings: list[Finding]
    other_errors: list[Finding]


def try_spec(root: Path, path: str, text: str, today: datetime.date) -> Trial:
    """Raises InputError if the spec's id is taken, or if it would fail for more than its gaps."""
    checked = check_project(root, today, _WithOneMoreFile(root, path, text))
    id = posixpath.basename(path).removesuffix(".yaml")
    for spec in checked.project.specs:
        if spec.id == id and spec.path != path:
            raise InputError(
                f"the id `{id}` is already used by {spec.path}",
                "name the new surface: `posture init ID`",
                spec.document.value_span("id"),
            )
    own = [finding for finding in checked.findings if finding.file == path or finding.surface == id]
    for finding in own:
        if finding.level == "error" and finding.rule not in _WHAT_A_DRAFT_MAY_HAVE:
            raise InputError(f"the new spec would not be valid: {finding.message}", finding.help)
    if id in checked.project.unreadable_ids:
        raise InputError(
            f"the id `{id}` seems to be used by a spec that cannot be read",
            "mend what `posture check` reports, or choose another id",
        )
    (surface,) = (each for each in checked.assessment.surfaces if each.spec.path == path)
    (environment,) = surface.environments.values()
    others = [each for each in checked.errors if each.file != path and each.surface != id]
    return Trial(environment, own, others)


class _WithOneMoreFile(DiskFiles):
    def __init__(self, root: Path, path: str, text: str) -> None:
        super().__init__(root, fence_of(root))
        self._folder, self._name = map(normalise, posixpath.split(path))
        self._path = path
        self._data = text.encode("utf-8", "replace")

    def open(self, path: str) -> BinaryIO:
        return io.BytesIO(self._data) if normalise(path) == self._path else super().open(path)

    def is_dir(self, path: str) -> bool:
        return normalise(path) == self._folder or super().is_dir(path)

    def names_in(self, folder: str) -> list[str]:
        names = super().names_in(folder) if super().is_dir(folder) else []
        return sorted([*names, self._name]) if normalise(folder) == self._folder else names
