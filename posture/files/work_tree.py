"""The work tree as git sees it: what has changed since a revision, and what a commit would leave out."""

import os
from pathlib import Path
from typing import BinaryIO

from posture.files.disk import DiskFiles, from_native, missing_error
from posture.files.git import Git, GitError
from posture.findings import InputError


def changed_since(revision: str, top: Path) -> list[str]:
    """List the files that differ, came or went, untracked ones too. `files_at` has checked the revision."""
    tracked = _listing(top, "diff", "-z", "--name-only", "--no-renames", f"{revision}^{{commit}}", "--")
    return sorted({*tracked, *_listing(top, "ls-files", "-z", "--others", "--exclude-standard")})


def _listing(top: Path, *arguments: str) -> list[str]:
    try:
        return [from_native(os.fsdecode(name)) for name in Git(top).run(*arguments).split(b"\0") if name]
    except GitError as error:
        raise InputError(f"git cannot list the files: {error}", "see that `git status` works here") from None


class CommittableFiles(DiskFiles):
    """The work tree less what git ignores. A developer's own `.env` is in no revision, and is no change."""

    def __init__(self, top: Path) -> None:
        super().__init__(top, top)

    def open(self, path: str) -> BinaryIO:
        if self.is_ignored(path):
            raise missing_error(path)
        return super().open(path)

    def exists(self, path: str) -> bool:
        return not self.is_ignored(path) and super().exists(path)

    def is_dir(self, path: str) -> bool:
        return not self.is_ignored(path) and super().is_dir(path)

    def names_in(self, folder: str) -> list[str]:
        return [name for name in super().names_in(folder) if not self.is_ignored(f"{folder}/{name}")]
