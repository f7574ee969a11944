"""Turns a `--from` option, as `init` and `diff` take it, into a request for a config."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from posture.deploy.config import ConfigRequest
from posture.deploy.formats import FORMATS
from posture.deploy.recognising import format_of
from posture.files.disk import Files, from_native, normalise, to_native
from posture.files.matching import is_glob, matching
from posture.findings import InputError
from posture.text import did_you_mean


@dataclass
class TypedLayer:
    """One `--from`, with the options that go with it. The paths start at the current folder."""

    words: Sequence[str] = ()
    """The format, unless the first file makes it plain, and then the files."""
    kind: str | None = None
    target: str | None = None
    variables: dict[str, str] = field(default_factory=dict)
    between: Sequence[str] = ()
    watch: Sequence[str] = ()


def request_for(layer: TypedLayer, root: Path, *trees: Files) -> ConfigRequest:
    """The request's paths start at `root`. Each file must be in at least one of the trees."""
    format, paths = _format_and_paths(root, trees, layer.words)
    if layer.between and format != "opaque":
        raise InputError("`--between` works only with the format `opaque`", "leave it out")
    variables = tuple(layer.variables.items())
    return ConfigRequest(format, paths, layer.target, variables, between=tuple(layer.between))


def has_any(files: Files, pattern: str) -> bool:
    return files.exists(pattern) or (is_glob(pattern) and bool(matching(files, [pattern])))


def from_root(root: Path, typed: str) -> str:
    # Only the folder is resolved: a link to a file keeps its name, which its neighbours go by.
    path = Path(to_native(normalise(typed)))
    return normalise(from_native(os.path.relpath(Path(os.path.realpath(path.parent), path.name), root)))


def _format_and_paths(
    root: Path, trees: Sequence[Files], words: Sequence[str]
) -> tuple[str, tuple[str, ...]]:
    paths = tuple(from_root(root, word) for word in words)
    holders = {path: files for files in reversed(trees) for path in paths if has_any(files, path)}
    starts_with_a_file = words[0] not in FORMATS and (not _is_a_word(words[0]) or paths[0] in holders)
    for word, path in list(zip(words, paths, strict=True))[0 if starts_with_a_file else 1 :]:
        if path not in holders:
            raise InputError(f"{word} does not exist", _instead_of_missing(word))
    if not starts_with_a_file:
        if len(words) < 2:
            raise InputError(
                "`--from` takes a format and a file", "write it as `--from compose compose.yaml`"
            )
        return words[0], paths[1:]
    format = format_of(holders[paths[0]], paths[0])
    for path in paths[1:]:
        other = format
        with suppress(InputError):
            other = format_of(holders[path], path)
        # A chart's values can look like any YAML.
        if other != format and format != "helm":
            raise InputError(
                f"{paths[0]} is of the format `{format}`, but {path} is `{other}`",
                "give each layer its own `--from`, innermost first",
            )
    return format, paths


def _is_a_word(typed: str) -> bool:
    """Formats and ids are single words, and few paths are."""
    return typed.replace("-", "").isalnum()


def _instead_of_missing(typed: str) -> str:
    if _is_a_word(typed):
        return "if that is not a file's name, put it before `--from`"
    path = Path(to_native(typed))
    beside = (from_native(each.as_posix()) for each in path.parent.glob("*"))
    return did_you_mean(typed, beside, "check the path; it starts at the current folder")
