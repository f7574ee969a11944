"""Tells a deployment file's format from its name and text."""

import posixpath
import re
from typing import NamedTuple

from posture import limits
from posture.deploy.agents import agent_of
from posture.deploy.formats import FORMATS, KUSTOMIZATION_FILES, yaml_key
from posture.files.decoding import decode_loosely
from posture.files.disk import Files, normalise
from posture.findings import InputError
from posture.patterns import regex
from posture.text import listed

CHART_FILE = "Chart.yaml"
VALUES_FILE = regex(r"(?i).*values.*(?<!schema)\.ya?ml")
_KNOWN_BY_NAME = [each.name for each in FORMATS.values() if each.known_by != "marks"]
_KNOWN_BY_MARKS = [each.name for each in FORMATS.values() if each.marks and each.known_by != "name"]
_DOCKERFILE = regex(r"(?i)\b(?:docker|container)file(?:\.\w+)?$")
_SHELL_SCRIPT = regex(r"#![^\n]*\b(?:ba|da|a|k|z)?sh\b")
_TOLD_BY_A_NAME_ALONE = ("compose", "devcontainer", "github-actions", "systemd")
_TELLING_KEYS = ("apiVersion", "services", "boot-source", "machine-config", "HostConfig", "ociVersion")
_COMMENT = regex(r"^[ \t]*#(?!!).*", re.MULTILINE)
_USUAL_NAMES = {
    each.name: "/(?:" + "|".join(map(re.escape, each.usual_names)).replace(r"\*", "[^/]*") + ")$"
    for each in FORMATS.values()
    if each.usual_names
}


class Recognised(NamedTuple):
    format: str
    text: str


def recognise(files: Files, path: str) -> Recognised | None:
    """Return the format of a file whose name is a usual one, and whose text bears that out."""
    if agent_of(path):
        return Recognised("opaque", "")
    named = _usual_for(path)
    if not named and "." in posixpath.basename(path):
        return None
    try:
        text = text_of(files, path)
    except InputError:
        # It is too large, or a link that leads outside. Its reader will say which.
        telling = [name for name in named if name in _TOLD_BY_A_NAME_ALONE]
        return (
            Recognised(telling[0], "") if telling and files.exists(path) and not files.is_dir(path) else None
        )
    if not named and not _SHELL_SCRIPT.match(text):
        return None
    # Most JSON and YAML is something else, and this tells so far more quickly than the marks do.
    if named in (["kubernetes"], ["firecracker"]) and not any(key in text for key in _TELLING_KEYS):
        return None
    shown = _shown_by(_COMMENT.sub("", text), named)
    is_plain = len(shown) == 1 and (shown[0] in named or shown[0] not in ("nsjail", "systemd"))
    return Recognised(shown[0], text) if is_plain else None


def format_of(files: Files, path: str) -> str:
    """Raises InputError, which names the candidates, unless the file makes its format plain."""
    if agent_of(path):
        return "opaque"
    if files.is_dir(path):
        return _format_of_folder(files, path)
    folder, name = posixpath.split(normalise(path))
    if VALUES_FILE.fullmatch(name) and files.exists(posixpath.join(folder, CHART_FILE)):
        raise InputError(
            f"{normalise(path)} holds a chart's values, which mean nothing without the chart",
            f"name the chart's folder first, as in `{folder or '.'} {normalise(path)}`",
        )
    text = text_of(files, path)
    named = _usual_for(path)
    shown = _shown_by(text, named)
    if len(shown) == 1:
        return shown[0]
    if len(named) == 1 and named[0] in _KNOWN_BY_NAME:
        return named[0]
    if _DOCKERFILE.search(path):
        raise InputError(
            f"{normalise(path)} builds an image, and does not say how it is run",
            "name the Compose file, manifest or script that runs it",
        )
    raise InputError(
        f"{normalise(path)} does not make its format plain",
        f"name the format before the file: {listed(shown or FORMATS)}",
    )


def _format_of_folder(files: Files, folder: str) -> str:
    names = files.names_in(folder)
    if CHART_FILE in names:
        return "helm"
    if any(name in names for name in KUSTOMIZATION_FILES):
        return "kustomize"
    raise InputError(
        f"{normalise(folder)} is a folder, but holds no chart or kustomization",
        "name the files in it; for files that posture cannot read, put `opaque` before the folder",
    )


def text_of(files: Files, path: str) -> str:
    return decode_loosely(files.read_bytes(path, limits.CONFIG_BYTES)).lstrip("\ufeff")


def _usual_for(path: str) -> list[str]:
    whole = f"/{normalise(path).lower()}"
    return [format for format, pattern in _USUAL_NAMES.items() if re.search(pattern, whole)]


def _shown_by(text: str, named: list[str]) -> list[str]:
    if _SHELL_SCRIPT.match(text):
        possible = ["command"]
    else:
        possible = [name for name in _KNOWN_BY_NAME if name in named][:1] or _KNOWN_BY_MARKS
    is_compose_by_name = "compose" in named and "compose" in possible
    if is_compose_by_name and re.search(yaml_key("(?:services|include)"), text, re.M):
        return ["compose"]
    found = [name for name in possible if all(re.search(mark, text, re.M) for mark in FORMATS[name].marks)]
    # `time_limit` is a key in more than nsjail's files.
    return [name for name in found if name != "nsjail"] or found
