"""What the command line and the deployment files say about the sandbox, and no more."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, get_args

from posture.assess.boundary_verdicts import kinds_of_runtime
from posture.deploy.agents import agent_of, agent_settings, is_sandboxed
from posture.deploy.config import ConfigReport, Configs, SeveralTargetsError
from posture.deploy.formats import FORMATS
from posture.deploy.model.grants import Secret
from posture.deploy.naming import TypedLayer, from_root, request_for
from posture.deploy.parsing.placeholders import is_unset
from posture.deploy.parsing.safe_text import SafeText
from posture.deploy.parsing.watched_files import named_files
from posture.deploy.readers.common.secrets import variable_facts
from posture.files.disk import DiskFiles, Files
from posture.findings import InputError, Source, Span
from posture.spec.checklist import EnvironmentClass
from posture.spec.merging import class_of
from posture.spec.model import Boundary, Config, NoBoundaries, Watch
from posture.spec.vocabulary import BoundaryKind, Execution
from posture.text import shown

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
    **dict.fromkeys(("kubernetes", "helm", "kustomize"), "Kubernetes pod"),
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
        watch = tuple(_watch(root, configs.files, typed) for typed in layer.watch)
        for stem, boundary in _boundaries_of(layer.kind, config, report):
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            name = next(each for each in names if each not in boundaries)
            boundaries[name] = boundary.replaced(watch=watch) if boundary.config else boundary
            if boundary.config:
                reports[name] = report
    is_parsed = any(layer.kind == "parsed" for layer in layers)
    return Sandbox("parsed" if is_parsed else "runs", boundaries, "unknown", reports)


def _bind(root: Path, configs: Configs, layer: TypedLayer) -> tuple[Config, ConfigReport]:
    request = request_for(layer, root, configs.files)
    try:
        report = configs.read(request)
    except SeveralTargetsError as error:
        raise InputError(error.message, f"after its files, add `--target T` to {error.help}") from None
    _refuse_credentials(report)
    config = Config(
        format=request.format,
        files=request.paths,
        # Naming the only service keeps the spec right when a second one is added.
        target=report.target if FORMATS[request.format].names_targets else None,
        variables=layer.variables,
        between=request.between,
    )
    if (
        request.format == "opaque"
        and not request.between
        and (agent := agent_settings(request.paths[0], configs.files))
    ):
        files = tuple(dict.fromkeys([*request.paths, *agent[1]["files"]]))
        config = config.replaced(**{**agent[1], "files": files})
    return config, report


def _watch(root: Path, files: Files, typed: str) -> Watch:
    pattern = from_root(root, typed)
    named_files(files, [pattern], (), must_be_tracked=True)
    return Watch(files=(pattern,))


def _refuse_credentials(report: ConfigReport) -> None:
    """Refuse a variable whose name or value looks like a credential, or that fills in one that does."""
    filled = " ".join(each.value for each in _credentials(report.grants))
    for name, value in report.request.variables:
        own = _credentials(variable_facts(name, value, Span(Source("--var"))))
        if own or SafeText(value) != value or (value and re.search(rf"\bfrom {re.escape(name)}\b", filled)):
            raise InputError(
                f"the value of {shown(name)} looks like a credential, and `--var` writes it into the spec",
                "leave that `--var` out; posture needs to know only that a secret is passed in",
            )


def _credentials(facts: Iterable[object]) -> list[Secret]:
    return [each for each in facts if isinstance(each, Secret) and each.is_credential]


def _boundaries_of(kind: str | None, config: Config, report: ConfigReport) -> Iterator[tuple[str, Boundary]]:
    """Innermost first, each with a name for its id."""
    shown_kind = report.boundary_kind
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
    if agent := agent_of(config.files[0]):
        kind = kind if kind in _NAMES else "process"
        is_on = report.files is not None and is_sandboxed(agent, config.files[0], report.files)
        bypassed = None if is_on else "These settings do not turn the agent's sandbox on."
        yield kind, _boundary(kind, config=config, name=f"{agent.name} sandbox", bypassed=bypassed)
    elif kind in _NAMES and kind != shown_kind:
        yield kind, _boundary(kind, config=config)
    elif shown_kind:
        name = _NAMES_BY_FORMAT.get(config.format, _NAMES[shown_kind])
        yield shown_kind, _boundary(shown_kind, config=config, name=name)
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


def _boundary(kind: str, **fields: Any) -> Boundary:
    defaults = {"kind": kind, "name": _NAMES[kind], "bypassed": _UNDESCRIBED if kind == "other" else None}
    return Boundary(**{**defaults, **fields})
