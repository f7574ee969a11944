"""The commit that a site is built from, and links to the project's own files at that commit."""

import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from posture.files.disk import from_native, real_path, to_native, work_tree_of
from posture.files.git import Git, GitError
from posture.findings import InputError
from posture.view.links import commit_url, file_url, without_credentials
from posture.view.model import PublicRevision

# Git refuses a command line of many thousands of paths, and answers for the whole tree without any.
_MOST_PATHS_NAMED = 500


class WorkTree(NamedTuple):
    revision: PublicRevision | None = None
    committed: Mapping[str, str] = {}
    """For each file of the project that is as the commit has it, its path from the repository's top."""

    def url(self, path: str, line: int | None = None) -> str | None:
        """None for a file that was changed since, where the link would show other lines than were read."""
        if self.revision is None or path not in self.committed:
            return None
        lines = (line, line) if line else None
        return file_url(self.revision.repository, self.revision.commit, self.committed[path], lines)


def checkout_of(root: Path, files: Iterable[str], others: Iterable[str], repository: str | None) -> WorkTree:
    """`files` were read. `others` may be folders, and count only as far as git tracks them."""
    top = work_tree_of(root)
    if top is None:
        return WorkTree()
    read = from_the_top(root, files)
    paths = {*read.values(), *from_the_top(root, others).values()}
    git, named = Git(top), pathspecs(paths)
    try:
        commit, date = git.text("log", "-1", "--no-show-signature", "--format=%H %cs", "HEAD", "--").split()
        tracked = set(_names(git.run("ls-tree", "-r", "-z", "--name-only", commit, "--", *named)))
        status = git.run(
            "--no-optional-locks", "status", "--porcelain", "-z", "-uno", "--no-renames", "--", *named
        )
    except (GitError, InputError):
        return WorkTree()
    changed = {line[3:] for line in _names(status)}
    committed = {name: path for name, path in read.items() if path in tracked and path not in changed}
    is_modified = any(not paths.isdisjoint((each, *map(str, Path(each).parents))) for each in changed) or any(
        name not in committed and (top / to_native(path)).is_file() and not _is_in_submodule(path, top)
        for name, path in read.items()
    )
    repository = repository and without_credentials(repository)
    revision = PublicRevision(
        commit, datetime.date.fromisoformat(date), is_modified, repository, commit_url(repository, commit)
    )
    return WorkTree(revision, committed)


def files_of_head(root: Path) -> list[Path]:
    """Where git records the current commit, so that a preview can follow a new one."""
    if (top := work_tree_of(root)) is None:
        return []
    git = Git(top)
    try:
        branch = git.attempt("symbolic-ref", "--quiet", "HEAD") or "HEAD"
        asked = (word for name in ("HEAD", branch, "reftable/tables.list") for word in ("--git-path", name))
        return [top / line for line in git.text("rev-parse", *asked).splitlines()]
    except (GitError, InputError):
        return []


def from_the_top(root: Path, names: Iterable[str]) -> dict[str, str]:
    """Each of a project's paths as git knows it, with links followed, if it is in the work tree."""
    top = work_tree_of(root) or root
    real = {name: real_path(root / to_native(name)) for name in set(names) if "\0" not in name}
    return {
        name: from_native(path.relative_to(top).as_posix())
        for name, path in real.items()
        if path.is_relative_to(top)
    }


def pathspecs(paths: Iterable[str]) -> list[str]:
    named = sorted(map(to_native, paths))
    return named if len(named) <= _MOST_PATHS_NAMED else []


def _is_in_submodule(path: str, top: Path) -> bool:
    return work_tree_of((top / to_native(path)).parent) != top


def _names(output: bytes) -> list[str]:
    return [from_native(os.fsdecode(name)) for name in output.split(b"\0") if name]
