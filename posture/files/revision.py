"""A project's files as they were at a git revision, read without touching the work tree."""

import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from posture import limits
from posture.files.disk import (
    Files,
    fence_of,
    folder_in_fence,
    is_absolute,
    missing_error,
    normalise,
    not_a_file_error,
    outside_error,
    work_tree_of,
)
from posture.files.git import Git, GitError
from posture.findings import InputError

_FOLDER, _LINK, _SUBMODULE = "040000", "120000", "160000"
_MOST_LINKS = 40


class _Entry(NamedTuple):
    mode: str
    object_id: str


class _AbsentObjectError(Exception):
    """Not an InputError, since readers would take that for a fault of the old revision and carry on."""


@contextmanager
def files_at(revision: str, root: Path) -> Iterator[Files]:
    """Raises InputError if there is no repository, no such revision, or the clone lacks its files."""
    top = work_tree_of(root)
    if top is None:
        raise InputError(f"{root} is not in a git repository", "comparing with a revision needs one")
    git = Git(top)
    commit = _commit_of(revision, git)
    try:
        listing = git.run("ls-tree", "-r", "-t", "-z", "--full-tree", commit)
        with git.start("cat-file", "--batch", stderr=subprocess.DEVNULL) as objects:
            yield TreeFiles(listing, folder_in_fence(root), partial(_content_of, objects))
    except (GitError, _AbsentObjectError):
        raise InputError(
            f"this clone does not hold the files of `{revision}`",
            "it may be a partial clone; clone or fetch it without `--filter`",
        ) from None


def paths_at(revision: str, root: Path) -> list[str]:
    """Every file and folder of a revision that `files_at` has opened, from the top of the work tree."""
    git = Git(fence_of(root))
    listing = git.run("ls-tree", "-r", "-t", "-z", "--name-only", "--full-tree", _commit_of(revision, git))
    return listing.decode("utf-8", "surrogateescape").split("\0")[:-1]


def _commit_of(revision: str, git: Git) -> str:
    is_plain = revision and not revision.startswith(("-", "^"))
    if is_plain and (commit := git.attempt("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")):
        return commit
    try:
        shallow = git.text("rev-parse", "--is-shallow-repository")
    except GitError as error:
        raise InputError(
            f"git cannot read the repository: {error}", "see that `git status` works here"
        ) from None
    if shallow == "true":
        raise InputError(
            f"the revision `{revision}` is not in this shallow clone",
            "fetch it first, as with `git fetch --unshallow`, or set `fetch-depth: 0` on the CI checkout",
        )
    raise InputError(
        f"there is no revision `{revision}` in this repository",
        "name a commit, tag or branch; a remote branch is `origin/NAME`, and may need `git fetch` first",
    )


def _content_of(objects: subprocess.Popen[bytes], object_id: str) -> BinaryIO:
    request, reply = objects.stdin, objects.stdout
    assert request
    assert reply
    with suppress(BrokenPipeError):
        request.write(f"{object_id}\n".encode())
        request.flush()
    header = reply.readline().split()
    if len(header) != 3:
        raise _AbsentObjectError
    content = tempfile.SpooledTemporaryFile(limits.CONFIG_BYTES)  # noqa: SIM115 (the caller closes it)
    left = int(header[2])
    while left:
        if not (chunk := reply.read(min(left, limits.MIB))):
            raise _AbsentObjectError
        left -= content.write(chunk)
    reply.read(1)
    content.seek(0)
    return cast(BinaryIO, content)


class TreeFiles(Files):
    """The files in the output of `git ls-tree -r -t -z`. `content` opens an object by its id."""

    def __init__(self, listing: bytes, folder: str, content: Callable[[str], BinaryIO]) -> None:
        self._folder = folder
        self._content = content
        self._entries = {"": _Entry(_FOLDER, "")}
        self._names: dict[str, list[str]] = defaultdict(list)
        for line in listing.decode("utf-8", "surrogateescape").split("\0")[:-1]:
            details, _, path = line.partition("\t")
            mode, _, object_id = details.split(" ")
            self._entries[path] = _Entry(mode, object_id)
            parent, _, name = path.rpartition("/")
            self._names[parent].append(name)

    @property
    def folder(self) -> str:
        return self._folder

    def open(self, path: str) -> BinaryIO:
        entry = self._entries.get(self._resolved(path))
        if entry is None:
            raise missing_error(path)
        if entry.mode in (_FOLDER, _SUBMODULE):
            raise not_a_file_error(path)
        return self._content(entry.object_id)

    def exists(self, path: str) -> bool:
        parent, _, name = normalise(path).rpartition("/")
        return name in self.names_in(parent or ".") or self.is_dir(path)

    def is_dir(self, path: str) -> bool:
        entry = self._entries.get(self.identity(path))
        return entry is not None and entry.mode == _FOLDER

    def names_in(self, folder: str) -> list[str]:
        return sorted(self._names.get(self.identity(folder), ()))

    def identity(self, path: str) -> str:
        with suppress(InputError):
            return self._resolved(path)
        return f"/outside/{path}"

    @cached_property
    def submodules(self) -> Mapping[str, str]:
        entries = self._entries.items()
        return {self.to_here(path): entry.object_id for path, entry in entries if entry.mode == _SUBMODULE}

    def _resolved(self, path: str) -> str:
        """The path from the repository's root, with links followed inside the revision."""
        if is_absolute(path):
            raise outside_error(path)
        done: list[str] = []
        pending = f"{self._folder}/{normalise(path)}".split("/")[::-1]
        links = 0
        while pending:
            name = pending.pop()
            entry = self._entries.get("/".join([*done, name]))
            if name == "..":
                if not done:
                    raise outside_error(path)
                done.pop()
            elif entry and entry.mode == _LINK:
                with self._content(entry.object_id) as stream:
                    target = stream.read(4096).decode("utf-8", "surrogateescape")
                links += 1
                if is_absolute(target) or links > _MOST_LINKS:
                    raise outside_error(path)
                pending += target.split("/")[::-1]
            elif name not in ("", "."):
                done.append(name)
        return "/".join(done)
