"""Gathers the regular files that a tool may see."""

import posixpath
from collections.abc import Sequence

from posture import limits
from posture.deploy.parsing import bounds
from posture.deploy.reader import Inputs
from posture.files.decoding import decode_loosely
from posture.files.disk import missing_error, normalise
from posture.findings import InputError, Source, Span

MOST_FILES = 5000
MOST_BYTES = 32 * limits.MIB


class Copy:
    """The contents of files, by their paths from the project folder."""

    def __init__(self, inputs: Inputs) -> None:
        self.contents: dict[str, bytes] = {}
        self.files = inputs.files
        self._inputs = inputs
        self._count = self._bytes = 0

    def path_in(self, folder: str, name: str, named_at: Span | None = None) -> str:
        """Return the path that `name` means in `folder`. No part of it may be a link."""
        path = normalise(f"{folder}/{name}")
        expected = posixpath.join(self.files.identity(folder), name)
        if posixpath.normpath(self.files.identity(path)) != posixpath.normpath(expected):
            raise InputError(
                f"{path} is reached through a symbolic link, or is outside the repository",
                "put the file itself there; links are not followed for rendering",
                named_at,
            )
        return path

    def add(self, path: str, named_at: Span | None = None) -> Source:
        if path not in self.contents:
            try:
                content = self.files.read_bytes(path, MOST_BYTES)
            except InputError as error:
                error.span = error.span or named_at
                raise
            self.count(len(content), named_at)
            self.contents[path] = content
            self._inputs.opened[path] = source_of(path, content)
        return self._inputs.opened[path]

    def count(self, size: int, named_at: Span | None = None) -> None:
        """Hold one more file against the limits."""
        self._count += 1
        self._bytes += size
        bounds.at_most(MOST_FILES, self._count, "files", named_at)
        bounds.at_most(MOST_BYTES, self._bytes, "bytes in all", named_at)


def source_of(path: str, content: bytes) -> Source:
    """A binary file gets no text."""
    text = "" if path.endswith(".tgz") else decode_loosely(content)
    return Source(path, text.lstrip("\ufeff"), may_hold_secrets=True)


def named_folder(inputs: Inputs, file_names: Sequence[str], what: str) -> str:
    """Return the first named path, which is a folder with one of `file_names` in it, or that file."""
    path, files = inputs.paths[0], inputs.files
    if not files.exists(path):
        raise missing_error(path)
    folder = posixpath.dirname(path) or "." if posixpath.basename(path) in file_names else path
    if not set(file_names) & set(files.names_in(folder)):
        raise InputError(f"{path} is not the folder of {what}", f"first name a folder with a {file_names[0]}")
    return folder
