"""Finds the files that a path, a folder or a glob names."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase

from posture.files.disk import Files, is_absolute, normalise
from posture.findings import InputError

MOST_ENTRIES = 200_000
_WILDCARD = re.compile(r"[*?[]")


def matching(files: Files, patterns: Iterable[str]) -> list[str]:
    """Return the sorted paths of the files. Hidden files count, and those that git ignores do not.

    A revision holds no files of a submodule, so the submodule stands for any that may lie in it.
    """
    search = _Search(files)
    found = {path for pattern in patterns for path in search.matches(normalise(pattern))}
    return sorted(path for path in found | search.submodules if not files.is_ignored(path))


def is_glob(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


class _Search:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._entries = 0
        self.submodules: set[str] = set()

    def matches(self, pattern: str) -> Iterator[str]:
        if is_absolute(pattern) or ".git" in pattern.split("/"):
            return
        is_within = any(f"{pattern}/".startswith(f"{each}/") for each in self._files.submodules)
        is_literal = self._files.exists(pattern) and not is_within
        paths = [pattern] if is_literal else ["."]
        for step in [] if is_literal else pattern.split("/"):
            paths = [found for path in paths for found in self._step(path, step)]
        for path in paths:
            yield from (each for each in self._below(path) if not self._files.is_dir(each))

    def _step(self, folder: str, step: str) -> list[str]:
        if step == "**":
            return list(self._below(folder))
        if step == "..":
            return [normalise(f"{folder}/..")]
        return [path for path in self._within(folder) if fnmatchcase(path.rpartition("/")[2], step)]

    def _below(self, top: str) -> Iterator[str]:
        """Yield `top` and all that it holds. A link may lead back up, so no folder is entered twice."""
        entered: set[str] = set()
        pending = [top]
        while pending:
            yield (path := pending.pop())
            if self._files.is_dir(path) and (identity := self._files.identity(path)) not in entered:
                entered.add(identity)
                pending += self._within(path)

    def _within(self, folder: str) -> list[str]:
        if folder in self._files.submodules:
            self.submodules.add(folder)
            return []
        names = []
        with suppress(InputError):
            names = [name for name in self._files.names_in(folder) if name != ".git"]
        self._entries += len(names)
        if self._entries > MOST_ENTRIES:
            raise InputError(
                f"more than {MOST_ENTRIES:,} files and folders would be searched",
                "watch a smaller folder, or start the glob with one",
            )
        paths = (normalise(f"{folder}/{name}") for name in names)
        return [path for path in paths if not self._files.is_ignored(path)]
