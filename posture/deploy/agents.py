"""AI agents' settings. They get no reader, since their keys change weekly: they are bound as `opaque`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from posture.deploy.readers.docker.placed import PROGRAM, Placed, files_named_in
from posture.files.disk import Files, normalise
from posture.findings import InputError
from posture.patterns import regex

_COMMAND = regex(r'"(?:command|apiKeyHelper)"\s*:\s*"((?:[^"\\]|\\.)*+)"')


class Agent(NamedTuple):
    name: str
    settings: str
    """Its main file, from the folder in which it is started."""
    companions: tuple[str, ...]
    """Other files that it obeys. They are watched along with the main one, even before they exist."""
    table: Mapping[str, tuple[str, ...]]
    """The keys that a new spec starts with. It is short, and any key outside it is watched."""
    has_a_sandbox: Callable[[str], bool]
    """It tells from the main file's text whether the sandbox is on."""


def _codex_has_a_sandbox(text: str) -> bool:
    import tomllib  # Every `diff` loads this module, and few need TOML.

    return "danger-full-access" not in str(tomllib.loads(text))


_AGENTS = (
    Agent(
        "Claude Code",
        ".claude/settings.json",
        (".mcp.json", ".claude/settings.local.json", ".claude/hooks"),
        {
            "inert": ("$schema", "model", "effortLevel", "language", "attribution", "includeCoAuthoredBy"),
            "allows": (
                "permissions.allow",
                "permissions.additionalDirectories",
                "enabledMcpjsonServers",
                "sandbox.excludedCommands",
                "sandbox.network.allowedDomains",
                "sandbox.filesystem.allowWrite",
                "sandbox.filesystem.allowRead",
            ),
            "denies": (
                "permissions.deny",
                "permissions.ask",
                "sandbox.network.deniedDomains",
                "sandbox.filesystem.denyRead",
                "sandbox.filesystem.denyWrite",
            ),
        },
        lambda text: json.loads(text)["sandbox"]["enabled"] is True,
    ),
    Agent(
        "Codex",
        ".codex/config.toml",
        (".codex/rules", ".codex/hooks.json"),
        {
            "inert": ("model", "model_reasoning_effort", "model_reasoning_summary", "model_verbosity"),
            "allows": ("sandbox_workspace_write.writable_roots",),
        },
        _codex_has_a_sandbox,
    ),
)


def agent_of(path: str) -> Agent | None:
    return next((each for each in _AGENTS if f"/{normalise(path)}".endswith(f"/{each.settings}")), None)


def companions_of(paths: Iterable[str]) -> list[str]:
    found = ((normalise(path), agent_of(path)) for path in paths)
    return [
        path.removesuffix(each.settings) + name for path, each in found if each for name in each.companions
    ]


def hook_scripts_of(paths: Iterable[str], files: Files) -> Iterator[str]:
    """Yield the repository's scripts that a `command` in an agent's settings names, wherever they lie."""
    for path in map(normalise, paths):
        if agent := agent_of(path):
            with suppress(InputError):
                commands = " ".join(_COMMAND.findall(files.read(path).text))
                top = Placed(path.removesuffix(agent.settings) or ".", "")
                yield from filter(PROGRAM.search, files_named_in(commands, [top], files))


def is_sandboxed(agent: Agent, path: str, files: Files) -> bool:
    try:
        return agent.has_a_sandbox(files.read(path).text)
    except (LookupError, TypeError, ValueError, RecursionError):
        return False


def agent_settings(path: str, files: Files) -> tuple[str, dict[str, str | list[str]]] | None:
    """Return the agent's name and the `config` that `init` writes, or None if no agent reads this file."""
    if (agent := agent_of(path)) is None:
        return None
    paths = [normalise(path), *(each for each in companions_of([path])[:1] if files.exists(each))]
    table = {key: list(names) for key, names in agent.table.items()}
    return agent.name, {"format": "opaque", "files": paths, **table}
