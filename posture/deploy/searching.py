"""Finds the deployment files of a repository, and groups those that are read together."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from posture.deploy.config import ConfigRequest
from posture.deploy.recognising import CHART_FILE, VALUES_FILE, Recognised
from posture.files.disk import from_native, normalise, work_tree_of
from posture.files.git import Git, GitError
from posture.findings import InputError
from posture.patterns import regex

_MOST_POLICY_FILES = 10
_MOST_FOLDERS = 5_000
_OTHER_PEOPLES_FOLDERS = frozenset({".git", ".yarn", "node_modules", "vendor", "site-packages"})
_CHART_FOLDERS = ("templates", "charts", "crds")
_POLICY = regex(r"""\bkind"?: *["']?\w*(?:NetworkPolicy|LimitRange|RoleBinding|ServiceAccount)\b""")
_WORKLOAD = regex(r'\bcontainers"?:')
_COMPONENT = regex(r"^kind: *Component\b", re.MULTILINE)
_OVERRIDE = regex(r"\.override(?=\.ya?ml$)")


def deployments_in(
    paths: Iterable[str], recognise: Callable[[str], Recognised | None]
) -> dict[str, ConfigRequest]:
    """Return a request for each deployment, by its main file. Nothing is parsed, so some may be invalid."""
    known = dict.fromkeys(paths)
    found: dict[str, ConfigRequest] = {}
    policies: dict[str, list[str]] = {}
    for path in known:
        folder, name = posixpath.split(path)
        chart = chart_of(path, known.__contains__)
        if chart == (folder or ".") and name != "values.yaml":
            found[path] = ConfigRequest("helm", (chart, path))
        if chart or not (recognised := recognise(path)):
            continue
        format, text = recognised
        if format in ("helm", "kustomize"):
            if not _COMPONENT.search(text):
                found[path] = ConfigRequest(format, (folder or ".",))
        elif format == "kubernetes" and not _WORKLOAD.search(text):
            if _POLICY.search(text):
                policies.setdefault(folder, []).append(path)
        # Compose reads an override along with the file that it overrides.
        elif not (format == "compose" and _OVERRIDE.search(name) and _OVERRIDE.sub("", path) in known):
            found[path] = ConfigRequest(format, (path,))
    for path, request in found.items():
        beside = policies.get(posixpath.dirname(path), [])
        if request.format == "kubernetes" and len(beside) <= _MOST_POLICY_FILES:
            found[path] = request._replace(paths=(path, *beside))
    return found


def chart_of(path: str, exists: Callable[[str], bool]) -> str | None:
    """Return the folder of the outermost chart that the file is a template, a subchart or the values of."""
    names = path.split("/")
    for depth, name in enumerate(names):
        folder = "/".join(names[:depth])
        is_part = name in _CHART_FOLDERS or (depth == len(names) - 1 and VALUES_FILE.fullmatch(name))
        if is_part and exists(posixpath.join(folder, CHART_FILE)):
            return folder or "."
    return None


def is_our_own(path: str) -> bool:
    return _OTHER_PEOPLES_FOLDERS.isdisjoint(path.split("/"))


def paths_around(root: Path) -> list[str]:
    """List the repository's own files, nearest its top first. The paths start at `root`."""
    top = work_tree_of(root) or root
    names = filter(is_our_own, _names_in_git(top) or _names_on_disk(top))
    ordered = sorted(names, key=lambda name: (name.count("/"), name))
    return [normalise(from_native(os.path.relpath(top / name, root))) for name in ordered]


def _names_in_git(top: Path) -> set[str]:
    with suppress(GitError, InputError):
        listing = Git(top).run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return {os.fsdecode(name) for name in listing.split(b"\0") if name}
    return set()


def _names_on_disk(top: Path) -> Iterator[str]:
    for folder, folders, names in islice(os.walk(top), _MOST_FOLDERS):
        folders[:] = sorted(set(folders) - _OTHER_PEOPLES_FOLDERS)
        yield from (Path(folder, name).relative_to(top).as_posix() for name in names)
