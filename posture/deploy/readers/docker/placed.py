"""Finds the files of the repository that a container's commands name."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from posture.files.disk import Files, normalise
from posture.findings import InputError

WORD = re.compile(r"[\w./*+-]++")
SHELL_SCRIPT = re.compile(r"\.(?:ba|z)?sh$|(?:^|/)[^./]+$")
PROGRAM = re.compile(rf"\.(?:py|[cm]?js|ts|rb|php|pl|go|jar)$|{SHELL_SCRIPT.pattern}")
_MOST_WORDS = 2000
_MOST_FOLDERS = 16


class Placed(NamedTuple):
    """A file, folder or glob of the repository, and where a container finds it."""

    source: str
    target: str


def files_named_in(text: str, placed: Sequence[Placed], files: Files) -> list[str]:
    """List the files that the words of a command or a script may mean."""
    words = list(dict.fromkeys(WORD.findall(text)))[:_MOST_WORDS]
    names = set(map(posixpath.basename, words)) - {""}
    folders, found = [], []
    for source, target in placed if words else ():
        if "*" in source:
            folders.append(posixpath.dirname(source) or ".")
        elif files.is_dir(source):
            folders.append(source)
        elif names & {posixpath.basename(source), posixpath.basename(target)}:
            found.append(source)
    folders = list(dict.fromkeys(folders))[:_MOST_FOLDERS]
    for word in (word for word in words if re.search(r"\w\.[a-z]|/[\w*]", word)):
        found += _in_folders(word, folders, files)
    return list(dict.fromkeys(found))


def _in_folders(word: str, folders: Iterable[str], files: Files) -> Iterator[str]:
    """The working folder is not known, so any end of the word may be the path within a folder."""
    steps = word.strip("/").split("/")[-8:]
    for folder in folders:
        for path in (normalise("/".join([folder, *steps[cut:]])) for cut in range(len(steps))):
            above = posixpath.dirname(path)
            with suppress(InputError):
                is_a_glob = "*" in steps[-1] and above not in ("", folder) and files.is_dir(above)
                if is_a_glob or (files.exists(path) and not files.is_dir(path)):
                    yield path
