"""Finds the files that can change a sandbox from outside its deployment file, for a spec to watch."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from posture.authoring.ranking import Candidate, is_a_test, text_of_all
from posture.deploy.config import Configs
from posture.deploy.parts import CODE, DOCKERFILE, Part
from posture.deploy.recognising import VALUES_FILE, text_of
from posture.deploy.searching import chart_of
from posture.findings import InputError

_MOST_COMPANIONS = 4
_SCRIPT = re.compile(r"\.(?:sh|bash)$")
_SCRIPT_OR_CODE = re.compile(f"{_SCRIPT.pattern}|{CODE}")
# A tool finds a file of such a name by itself, and many other things mention it.
_COMMON_NAME = re.compile(r"(?:devcontainer|config|settings)\.\w+|Chart\.yaml|kustomization\.ya?ml")


def companions(
    configs: Configs, candidate: Candidate, paths: Sequence[str], parts: Mapping[str, Part]
) -> dict[str, str]:
    """Return what each one is, by its path. Those that the reader reads or watches already are left out."""
    known = set(candidate.request.paths)
    with suppress(InputError):
        report = configs.read(candidate.request)
        known.update(report.paths, report.watched_paths())
    found = dict(_charts_values(candidate, paths))
    for path, what in (*_guards(configs, candidate, parts), *_starters(configs, candidate, paths)):
        if path not in known and not is_a_test(path):
            found.setdefault(path, what)
    return dict(list(found.items())[:_MOST_COMPANIONS])


def _charts_values(candidate: Candidate, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    folder = posixpath.dirname(candidate.path)
    for path in paths if candidate.request.format == "helm" else ():
        parent, name = posixpath.split(path)
        if parent == folder and name != "values.yaml" and VALUES_FILE.fullmatch(name):
            yield path, "other values"


def _guards(configs: Configs, candidate: Candidate, parts: Mapping[str, Part]) -> Iterator[tuple[str, str]]:
    text = text_of_all(configs.files, candidate.request)
    folder = posixpath.dirname(candidate.path)
    for path, part in parts.items():
        is_near = path.startswith(f"{folder}/") if folder else "/" not in path
        is_named = re.search(rf"(?<![\w.-]){re.escape(posixpath.basename(path))}", text)
        is_a_guard = not part.recipe and part is not DOCKERFILE and not chart_of(path, configs.files.exists)
        if is_a_guard and (is_near or is_named):
            yield path, part.what


def _starters(configs: Configs, candidate: Candidate, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    name = posixpath.basename(candidate.path)
    if candidate.part or _COMMON_NAME.fullmatch(name):
        return
    if "." not in name or sum(posixpath.basename(path) == name for path in paths) > 1:
        name = candidate.path if "/" in candidate.path else f"./{name}"
    mention = re.compile(rf"^[ \t]*(?![#*\s]|//).*(?<![\w.-]){re.escape(name)}", re.MULTILINE)
    # Code that mentions a Compose file or a manifest is mostly explaining how to use it.
    is_started_by_hand = candidate.request.format in ("compose", "kubernetes")
    for path in filter((_SCRIPT if is_started_by_hand else _SCRIPT_OR_CODE).search, paths):
        with suppress(InputError):
            if name in (text := text_of(configs.files, path)) and mention.search(text):
                yield path, "it names this file"
