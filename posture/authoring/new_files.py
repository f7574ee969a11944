"""The files that `init` will write."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from posture.files.disk import outside_error, real_path, work_tree_of
from posture.files.git import Git
from posture.findings import InputError


class NewFiles:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.contents: dict[Path, bytes] = {}
        self._work_tree = work_tree_of(root)

    def add(self, path: Path, text: str) -> bool:
        """Whether the name was free. If it was not, what is there stays."""
        if os.path.lexists(path):
            return False
        self.put(path, text.encode("utf-8", "replace"))
        return True

    def put(self, path: Path, data: bytes) -> None:
        fence, real = self._work_tree or self.root, real_path(path)
        if not real.is_relative_to(fence) or ".git" in real.relative_to(fence).parts:
            raise outside_error(os.path.relpath(path, self.root))
        self.contents[path] = data

    def ignored_by_git(self, paths: Iterable[Path]) -> list[Path]:
        """Those that would be left out of a commit."""
        if self._work_tree is None:
            return []
        with suppress(InputError):  # Without git, there is nothing to warn of.
            return list(map(Path, Git(self._work_tree).ignored(map(str, paths))))
        return []
