"""Changes to a project that are tried in memory, and then written all together or not at all."""

import datetime
import io
import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from posture import limits
from posture.authoring.editing import Patch, patched
from posture.checking import CheckedProject, check_project
from posture.files.disk import DiskFiles, fence_of, normalise, to_native
from posture.files.writing import write_together
from posture.findings import UNREADABLE_RULES, InputError
from posture.spec.project import Place


class PendingFiles(DiskFiles):
    """The project's files as they would be with `contents` written."""

    def __init__(self, root: Path, contents: Mapping[str, bytes]) -> None:
        super().__init__(root, fence_of(root))
        self._contents = contents

    def open(self, path: str) -> BinaryIO:
        data = self._contents.get(normalise(path))
        return super().open(path) if data is None else io.BytesIO(data)

    def exists(self, path: str) -> bool:
        return normalise(path) in self._contents or super().exists(path)

    def is_dir(self, path: str) -> bool:
        return bool(self._pending_in(path)) or super().is_dir(path)

    def names_in(self, folder: str) -> list[str]:
        names = super().names_in(folder) if super().is_dir(folder) else []
        return sorted({*names, *self._pending_in(folder)})

    def _pending_in(self, folder: str) -> list[str]:
        parts = map(posixpath.split, self._contents)
        return [name for parent, name in parts if normalise(parent) == normalise(folder)]


class ProjectEdit:
    """`checked` is always the project with every patch so far applied."""

    def __init__(self, root: Path, today: datetime.date) -> None:
        self._root, self._today = root, today
        self._disk = DiskFiles.of_project(root)
        self._old: dict[str, bytes | None] = {}
        self._new: dict[str, bytes] = {}
        self.checked = self._check()
        self.require_valid()

    @property
    def paths(self) -> list[str]:
        return sorted(path for path, data in self._new.items() if data != self._old[path])

    def apply(self, patches: Iterable[tuple[Place, Patch]]) -> None:
        """Each patch is for the mapping at its place, which is added if it is not there."""
        by_file: dict[str, dict[str, Any]] = {}
        for place, patch in patches:
            mapping = by_file.setdefault(place.document.source.path, {})
            for step in place.path:
                mapping = mapping.setdefault(str(step), {})
            mapping.update(patch)
        for path, patch in by_file.items():
            old = self._old.setdefault(path, self._read(path))
            self._new[path] = patched(path, self._new.get(path, old) or b"format: 1\n", patch)
        if by_file:
            self.checked = self._check()

    def require_valid(self) -> None:
        """A file with a mistake may inherit from any other, so no edit is safe beside one."""
        for error in self.checked.errors:
            if error.rule in UNREADABLE_RULES:
                fault = "would not be valid" if self._new else "cannot be read"
                message = f"{error.file} {fault}: {error.message}"
                raise InputError(message, f"nothing was written; {error.help}", error.span)

    def write(self) -> None:
        for path in self.paths:
            if self._read(path) != self._old[path]:
                raise InputError(f"{path} changed while this ran", "run it again; nothing was written")
        write_together({self._root / to_native(path): self._new[path] for path in self.paths})

    def _read(self, path: str) -> bytes | None:
        return self._disk.read_bytes(path, limits.SPEC_BYTES) if self._disk.exists(path) else None

    def _check(self) -> CheckedProject:
        return check_project(self._root, self._today, PendingFiles(self._root, dict(self._new)))
