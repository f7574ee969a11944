"""Finds the files of the repository that a container's commands name."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from posture.files.disk import Files, normalise
from posture.findings import InputError
from posture.patterns import regex

WORD = regex(r"[\w./*+-]++")
SHELL_SCRIPT = regex(r"\.(?:ba|z)?sh$|(?:^|/)[^./]+$")
PROGRAM = regex(rf"\.(?:py|[cm]?js|ts|rb|php|pl|go|jar)$|{SHELL_SCRIPT.pattern}")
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
        if "*" in source or files.is_dir(source):
            folders.append(Placed((posixpath.dirname(source) or ".") if "*" in source else source, target))
        elif names & {posixpath.basename(source), posixpath.basename(target)}:
            found.append(source)
    for folder in list(dict.fromkeys(folders))[:_MOST_FOLDERS]:
        paths = (path for word in words for path in _paths_in(folder, word))
        found += (path for path in paths if _exists(path, folder.source, files))
    return list(dict.fromkeys(found))


def _paths_in(folder: Placed, word: str) -> Iterator[str]:
    """The working folder is not known, so any end of a word may be the path within a folder."""
    steps = word.strip("/").split("/")[-8:]
    home = posixpath.basename(folder.target.rstrip("/"))
    # A last step such as `run` is too common to count, unless the rest of the word agrees.
    is_file_name = re.search(r"\w\.[a-z]", steps[-1]) or (steps[-2:-1] or ["bin"])[0] in (home, ".")
    for cut in range(len(steps) if is_file_name else len(steps) - 1):
        yield normalise("/".join([folder.source, *steps[cut:]]))


def _exists(path: str, folder: str, files: Files) -> bool:
    above, name = posixpath.split(path)
    try:
        if "*" in name:
            return above not in ("", folder) and files.is_dir(above)
        return files.exists(path) and not files.is_dir(path)
    except InputError:
        return False
