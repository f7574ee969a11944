"""Reading a project's files without leaving it."""

import os
import posixpath
import re
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from posture import limits
from posture.files.decoding import decode
from posture.files.git import Git
from posture.findings import InputError, MissingFileError, Source

_ROOT = re.compile(r"[/\\]|[A-Za-z]:[/\\]")


def normalise(path: str) -> str:
    """The one spelling of a path: forward slashes, and no `.` or inner `..`."""
    return posixpath.normpath(path.replace("\\", "/"))


def is_absolute(path: str) -> bool:
    return _ROOT.match(path) is not None


def outside_error(path: str) -> InputError:
    return InputError(
        f"{path} is outside the project",
        "use a relative path that stays inside the git work tree (outside git, the project folder), "
        "with symlinks followed, and out of .git",
    )


def missing_error(path: str) -> InputError:
    return MissingFileError(f"{path} does not exist", "check the path; it is relative to the project folder")


def not_a_file_error(path: str) -> InputError:
    return InputError(f"{path} is not a regular file", "name a file")


class Files(ABC):
    """A tree of files, addressed by paths relative to the project folder."""

    @property
    def folder(self) -> str:
        """The project's folder, from the top of its work tree."""
        return "."

    def from_top(self, path: str) -> str:
        return normalise(f"{self.folder}/{path}")

    def to_here(self, path_from_top: str) -> str:
        return posixpath.relpath(f"/{path_from_top}", f"/{self.folder}")

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """Raises InputError if the file is missing, unreadable or outside the project."""

    @abstractmethod
    def exists(self, path: str) -> bool:
        """Whether anything has this name, even a link that `open` would refuse."""

    @abstractmethod
    def is_dir(self, path: str) -> bool: ...

    @abstractmethod
    def names_in(self, folder: str) -> list[str]:
        """Sorted names; empty if there is no such folder."""

    @abstractmethod
    def identity(self, path: str) -> str:
        """The same for two paths that lead to one file."""

    @cached_property
    def submodules(self) -> Mapping[str, str]:
        """The commit of each, by its path."""
        return {}

    def is_ignored(self, path: str) -> bool:
        """Whether a commit would leave it out."""
        return False

    def read_bytes(self, path: str, limit: int) -> bytes:
        with self.open(path) as stream:
            # A read allocates all that it asks for, so most files get a small one first.
            data = stream.read(min(limit + 1, 1 << 16))
            data += stream.read(limit + 1 - len(data)) if len(data) == 1 << 16 else b""
        if len(data) > limit:
            raise InputError(
                f"{normalise(path)} is larger than the limit of {limit / limits.MIB:g} MiB",
                "split it, or check that this is the file you meant",
            )
        return data

    def read(self, path: str, limit: int = limits.CONFIG_BYTES, encoding: str | None = None) -> Source:
        return decode(normalise(path), self.read_bytes(path, limit), encoding)

    def walk(self, folder: str) -> Iterator[str]:
        """Every file below a folder, in order. Hidden entries are skipped, and no folder is entered twice."""
        entered: set[str] = set()
        pending = [normalise(folder)]
        while pending:
            path = pending.pop()
            if not self.is_dir(path):
                yield path
            elif (identity := self.identity(path)) not in entered:
                entered.add(identity)
                names = [name for name in self.names_in(path) if not name.startswith(".")]
                pending.extend(posixpath.normpath(f"{path}/{name}") for name in reversed(names))


class DiskFiles(Files):
    """Files on disk. With a fence, nothing outside it is read; without one, any path is allowed."""

    def __init__(self, root: Path, fence: Path | None) -> None:
        self._root = os.path.realpath(root)
        self._fence = os.path.join(os.path.realpath(fence), "") if fence else None

    @cached_property
    def folder(self) -> str:
        return folder_in_fence(Path(self._root))

    @classmethod
    def of_project(cls, root: Path) -> "DiskFiles":
        return cls(root, fence_of(root))

    def open(self, path: str) -> BinaryIO:
        located = self._inside(path)
        try:
            mode = os.stat(located).st_mode
            # A pipe in a project would hang the check. On the command line, it is the user's choice.
            if stat.S_ISDIR(mode) or (self._fence and not stat.S_ISREG(mode)):
                raise not_a_file_error(path)
            return open(located, "rb")
        except (FileNotFoundError, NotADirectoryError):
            raise missing_error(path) from None
        except OSError as error:
            raise _unreadable_error(path, error) from None

    def exists(self, path: str) -> bool:
        return os.path.lexists(self._joined(path))

    def is_dir(self, path: str) -> bool:
        return os.path.isdir(self._joined(path))

    def names_in(self, folder: str) -> list[str]:
        if not self.is_dir(folder):
            return []
        try:
            return sorted(from_native(name) for name in os.listdir(self._inside(folder)))
        except OSError as error:
            raise _unreadable_error(folder, error) from None

    def identity(self, path: str) -> str:
        # The root is real already, so only a name below it can lead elsewhere.
        located = self._root.rstrip("/")
        for name in to_native(normalise(path)).split("/"):
            located = f"{located}/{name}"
            if name in ("", ".", "..") or os.name != "posix" or "\0" in name or os.path.islink(located):
                return os.path.realpath(self._joined(path))
        return located

    def is_ignored(self, path: str) -> bool:
        names = self.from_top(path).split("/")
        return any(
            "/".join(names[:count]) + end in self._ignored
            for count in range(1, len(names) + 1)
            for end in ("", "/")
        )

    @cached_property
    def _ignored(self) -> set[str]:
        return set(self._listed("--others", "--ignored", "--exclude-standard", "--directory").split("\0"))

    def _listed(self, *options: str) -> str:
        top = work_tree_of(Path(self._root))
        return (top and Git(top).attempt("ls-files", "-z", *options)) or ""

    @cached_property
    def submodules(self) -> Mapping[str, str]:
        index = self._listed("--stage")
        staged = {
            self.to_here(path): commit for commit, path in re.findall(r"160000 (\w+) \d\t([^\0]+)", index)
        }
        # One that is checked out may have moved since it was staged.
        return {
            path: Git(Path(self._joined(path))).attempt("rev-parse", "HEAD") or commit
            for path, commit in staged.items()
        }

    def _joined(self, path: str) -> str:
        return os.path.join(self._root, to_native(normalise(path)))

    def _inside(self, path: str) -> str:
        if "\0" in path:
            raise missing_error(path)
        if self._fence is None:
            return self._joined(path)
        real = os.path.join(self.identity(path), "")
        if is_absolute(path) or not real.startswith(self._fence):
            raise outside_error(path)
        # .git can hold the CI job's token, and `contains` would let a stranger's spec guess at it.
        if ".git" in real[len(self._fence) :].lower().split(os.sep):
            raise outside_error(path)
        return os.path.dirname(real)


def _unreadable_error(path: str, error: OSError) -> InputError:
    return InputError(f"{path} cannot be read: {error.strerror}", "check its permissions and any links to it")


def work_tree_of(folder: Path) -> Path | None:
    """The nearest folder, this one or above, that holds a `.git`."""
    folder = folder.resolve()
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def fence_of(root: Path) -> Path:
    """What a project's paths must stay inside: its git work tree, or outside git, its own folder."""
    return work_tree_of(root) or root


def folder_in_fence(root: Path) -> str:
    """The project's folder as a path from the top of its work tree; `.` if it is the top."""
    return from_native(root.resolve().relative_to(fence_of(root).resolve()).as_posix())


def to_native(path: str) -> str:
    """Names in specs are UTF-8 on disk, whatever the locale makes Python assume."""
    return path if path.isascii() else os.fsdecode(path.encode("utf-8", "surrogateescape"))


def from_native(name: str) -> str:
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "surrogateescape")


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))
