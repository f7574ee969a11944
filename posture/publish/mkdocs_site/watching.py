"""Notices changes to files. MkDocs' own watcher misses a path that appears later, or goes and comes back."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.5


class Watcher:
    def __init__(self) -> None:
        self._seen: dict[Path, set[tuple[str, int, int]]] = {}

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._seen:
                self._seen[path] = set(_stamps(path))

    def has_changed(self) -> bool:
        """Since it was last asked."""
        now = {path: set(_stamps(path)) for path in list(self._seen)}
        is_same = all(self._seen[path] == stamps for path, stamps in now.items())
        self._seen.update(now)
        return not is_same

    @contextmanager
    def calling(self, on_change: Callable[[], None]) -> Iterator[None]:
        ended = threading.Event()

        def look() -> None:
            while not ended.wait(_SECONDS_BETWEEN_LOOKS):
                if self.has_changed():
                    on_change()

        threading.Thread(target=look, daemon=True).start()
        try:
            yield
        finally:
            ended.set()


def _stamps(path: Path) -> Iterator[tuple[str, int, int]]:
    for name in _files_under(path) if os.path.isdir(path) else [str(path)]:
        with suppress(OSError):
            found = os.stat(name)
            yield name, found.st_mtime_ns, found.st_size


def _files_under(folder: Path) -> Iterator[str]:
    """Hidden ones aside, such as .git and an editor's swap files."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (os.path.join(parent, name) for name in files if not name.startswith("."))
