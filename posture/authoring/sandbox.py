"""What the command line and the deployment files say about the sandbox, and no more."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple, get_args

from posture.assess.standing import kinds_of_runtime
from posture.deploy.config import ConfigReport, Configs, SeveralTargetsError
from posture.deploy.formats import FORMATS
from posture.deploy.parsing.placeholders import is_unset
from posture.deploy.recognising import format_of
from posture.files.disk import DiskFiles, Files, from_native, normalise, to_native
from posture.findings import InputError
from posture.spec.checklist import EnvironmentClass
from posture.spec.merging import class_of
from posture.spec.model import Boundary, Config, NoBoundaries
from posture.spec.vocabulary import BoundaryKind, Execution
from posture.text import did_you_mean

_NAMES: dict[str, str] = {
    "process": "Process",
    "container": "Container",
    "userspace-kernel": "Userspace kernel",
    "microvm": "MicroVM",
    "vm": "Virtual machine",
    "wasm": "WebAssembly runtime",
    "language-isolate": "Language isolate",
    "browser": "The visitor's browser",
    "other": "TODO: name this boundary",
}
KINDS: tuple[str, ...] = (*get_args(BoundaryKind), "parsed", *get_args(NoBoundaries))

_NAMES_BY_FORMAT = {
    "nsjail": "nsjail",
    "kubernetes": "Kubernetes pod",
    "systemd": "systemd service",
    "firecracker": "Firecracker microVM",
    "devcontainer": "Dev container",
}
_INSIDE_A_PROCESS = ("wasm", "language-isolate")
_OWN_KERNEL = ("userspace-kernel", "microvm")
_UNDESCRIBED = "TODO: say what it does not stop. Until it has another kind, it adds no depth."
_UNKNOWN_RUNNER = (
    "TODO: the workflow does not prove what holds the job, so this adds no depth. "
    "If each job gets a fresh VM, set `kind` to `vm` and remove this key."
)


@dataclass
class TypedLayer:
    """One `--from`, with the options that go with it. The paths start at the current folder."""

    words: Sequence[str] = ()
    """The format, unless the first file makes it plain, and then the files."""
    kind: str | None = None
    target: str | None = None
    variables: dict[str, str] = field(default_factory=dict)
    between: Sequence[str] = ()


class Sandbox(NamedTuple):
    execution: Execution
    boundaries: Mapping[str, Boundary]
    """Innermost first."""
    no_boundaries: NoBoundaries
    """What to write if there are none."""
    reports: Mapping[str, ConfigReport]
    """For each boundary that has a config."""

    @property
    def environment_class(self) -> EnvironmentClass:
        return class_of(self.execution, self.boundaries)


def unbound_sandbox(kind: str | None) -> Sandbox:
    boundaries = {kind: _boundary(kind)} if kind in _NAMES else {}
    no_boundaries: NoBoundaries = "none" if kind == "none" else "unknown"
    return Sandbox("parsed" if kind == "parsed" else "runs", boundaries, no_boundaries, {})


def bound_sandbox(root: Path, layers: Sequence[TypedLayer]) -> Sandbox:
    """Reads the files as `check` will."""
    configs = Configs(DiskFiles.of_project(root))
    boundaries: dict[str, Boundary] = {}
    reports: dict[str, ConfigReport] = {}
    for layer in layers:
        config, report = _bind(root, configs, layer)
        if any(each.config and each.config.request == config.request for each in boundaries.values()):
            raise InputError(f"two `--from` options name the same part of {config.files[0]}", "leave one out")
        for stem, boundary in _boundaries_of(layer.kind, config, report):
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            name = next(each for each in names if each not in boundaries)
            boundaries[name] = boundary
            if boundary.config:
                reports[name] = report
    is_parsed = any(layer.kind == "parsed" for layer in layers)
    return Sandbox("parsed" if is_parsed else "runs", boundaries, "unknown", reports)


def _bind(root: Path, configs: Configs, layer: TypedLayer) -> tuple[Config, ConfigReport]:
    format, paths = _format_and_paths(root, configs.files, layer.words)
    if layer.between and format != "opaque":
        raise InputError("`--between` works only with the format `opaque`", "leave it out")
    config = Config.model_construct(
        format=format,
        files=paths,
        target=layer.target,
        variables=layer.variables,
        between=tuple(layer.between),
    )
    try:
        report = configs.read(config.request)
    except SeveralTargetsError as error:
        raise InputError(error.message, f"after its files, add `--target T` to {error.help}") from None
    # Naming the only service keeps the spec right when a second one is added.
    return config.model_copy(
        update={"target": report.target if FORMATS[format].names_targets else None}
    ), report


def _format_and_paths(root: Path, files: Files, words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    paths = tuple(_from_root(root, word) for word in words)
    starts_with_a_file = words[0] not in FORMATS and (not _is_a_word(words[0]) or files.exists(paths[0]))
    for word, path in list(zip(words, paths, strict=True))[0 if starts_with_a_file else 1 :]:
        if not files.exists(path):
            raise InputError(f"{word} does not exist", _instead_of_missing(word))
    if starts_with_a_file:
        format = format_of(files, paths[0])
        for path in paths[1:]:
            if (other := _plain_format(files, path) or format) != format:
                raise InputError(
                    f"{paths[0]} is of the format `{format}`, but {path} is `{other}`",
                    "give each layer its own `--from`, innermost first",
                )
        return format, paths
    if len(words) < 2:
        raise InputError("`--from` takes a format and a file", "write it as `--from compose compose.yaml`")
    return words[0], paths[1:]


def _is_a_word(typed: str) -> bool:
    """As a format or an id is, and as few paths are."""
    return typed.replace("-", "").isalnum()


def _instead_of_missing(typed: str) -> str:
    if _is_a_word(typed):
        return "if that is the surface's id, put it before `--from`"
    path = Path(to_native(typed))
    beside = (from_native(each.as_posix()) for each in path.parent.glob("*"))
    return did_you_mean(typed, beside, "check the path; it starts at the current folder")


def _plain_format(files: Files, path: str) -> str | None:
    try:
        return format_of(files, path)
    except InputError:
        return None


def _boundaries_of(kind: str | None, config: Config, report: ConfigReport) -> Iterator[tuple[str, Boundary]]:
    """Innermost first, each with a name for its id."""
    shown = report.boundary_kind
    if kind in ("none", "unknown") or (kind == "browser" and config.format not in ("web", "opaque")):
        raise InputError(
            f"`--kind {kind}` leaves no boundary that a {config.format} file could configure",
            "leave out `--kind`, or leave out `--from`",
        )
    # A deployment file configures what is around a language runtime, never the runtime itself.
    if kind in _INSIDE_A_PROCESS and config.format != "opaque":
        yield kind, _boundary(kind)
        kind = None

    runtime = _runtime_with_its_own_kernel(report)
    if runtime and kind in kinds_of_runtime(runtime):
        yield kind, _boundary(kind, config=config, runtime=runtime)
        return
    if kind in _NAMES and kind != shown:
        yield kind, _boundary(kind, config=config)
    elif shown:
        yield shown, _boundary(shown, config=config, name=_NAMES_BY_FORMAT.get(config.format, _NAMES[shown]))
    elif config.format == "github-actions":
        yield "runner", _boundary("other", name="Runner", bypassed=_UNKNOWN_RUNNER, config=config)
    else:
        yield "other", _boundary("other", config=config)
    if runtime:
        provided = kinds_of_runtime(runtime)[0]
        name = "gVisor" if provided == "userspace-kernel" else f"{_NAMES[provided]} ({runtime})"
        yield provided, _boundary(provided, name=name, runtime=runtime)


def _runtime_with_its_own_kernel(report: ConfigReport) -> str | None:
    names = {each.name for each in report.runtimes}
    name = names.pop() if len(names) == 1 else None
    return name if name and not is_unset(name) and kinds_of_runtime(name)[0] in _OWN_KERNEL else None


def _boundary(kind: str, **fields: object) -> Boundary:
    defaults = {"kind": kind, "name": _NAMES[kind], "bypassed": _UNDESCRIBED if kind == "other" else None}
    return Boundary.model_construct(None, **{**defaults, **fields})


def _from_root(root: Path, typed: str) -> str:
    # Only the folder is resolved: a link to a file keeps its name, which its neighbours go by.
    path = Path(to_native(normalise(typed)))
    return normalise(from_native(os.path.relpath(Path(os.path.realpath(path.parent), path.name), root)))
