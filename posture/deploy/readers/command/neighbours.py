"""The other containers of a script, and its other calls to an engine, as they bear on one sandbox."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from posture.deploy.model.facts import Fact
from posture.deploy.model.grants import Peer
from posture.deploy.model.host_paths import control_socket_in
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import BLANK, Filled, as_written, display, is_unset, shown
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.effects import effect_of, path_from, readable, without_versions
from posture.deploy.readers.command.inherited import credential_arguments
from posture.deploy.readers.command.launcher import Launcher, Site
from posture.deploy.readers.command.subcommands import (
    identity,
    is_plain_network,
    objects_of,
    parsed,
    telling_options,
    without_version,
)
from posture.deploy.readers.command.surroundings import ScriptSurroundings
from posture.deploy.readers.command.watching import watched_text
from posture.deploy.readers.common.commands import CONFINES, FILTERS, watched_agent_switches
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.guards import Role, hosts_of_guards, looks_like_a_guard
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.guard import watched_guard, watched_unbound_proxy
from posture.deploy.readers.docker.mounts import Attachment, mounts_of
from posture.deploy.readers.docker.network import may_filter
from posture.findings import InputError
from posture.syntax.tree import Text, text_at, texts_in

_OPEN_NETWORKS = ("bridge", "default", "host")
_NAMESPACES = ("network_mode", "pid", "ipc")
_REASONS = {
    "network": "it decides where the sandbox's network leads",
    "volume": "it decides what the sandbox's volume holds",
    "pod": "the sandbox shares what its pod has",
    "cp": "the code can read what is copied in",
    "exec": "it can hand the code more than the container has",
    "build": "what a build is given can stay in the image",
}


class Neighbours:
    def __init__(self, launcher: Launcher, site: Site) -> None:
        self._launcher, self._site = launcher, site
        own = set(map(id, site.forms))
        self._runs = [each for _, each in launcher.reached() if each.action == "run" and id(each) not in own]
        self._shares = {share for call in site.forms for share in self._shares_of(call)}
        self._peers = [(each, found) for each in self._runs if (found := self._shared_with(each))]
        names = (fields.text(call.service, "container_name") for call, _ in self._peers)
        self._peer_names = {identity(each) for each in names if each}

    def facts(self) -> Iterator[Fact]:
        for call, shared in self._peers:
            yield from self._peer(call, shared)
        if self._hosts_of_guards.isdisjoint(self._peer_names):
            fullest = max(self._site.forms, key=lambda call: len(call.words))
            with suppress(InputError):
                yield from watched_unbound_proxy(fullest.service, ScriptSurroundings(self._launcher, fullest))
        # The forms of one call often differ only in what is left out.
        yield from dict.fromkeys(fact for call in self.calls for fact in self._watched(call))

    @property
    def users_of_files(self) -> list[Call]:
        """The calls that bear on the sandbox, so that the files which they name do too."""
        return [*self.calls, *(call for call, _ in self._peers)]

    @cached_property
    def calls(self) -> list[Call]:
        """Those that can change the sandbox, less the containers that share something with it."""
        names = {name for call in self._site.forms for _, name in self._shares_of(call)}
        names |= self._peer_names
        names |= {
            identity(without_version(image))
            for each in self._site.forms
            if (image := fields.text(each.service, "image"))
        }
        calls = [each for each in self._launcher.engine_calls if each.action != "run"]
        found = [each for each in calls if effect_of(each) == "engine" and self._may_act_on(each, names)]
        peers = {id(call) for call, _ in self._peers}
        return [*found, *(each for each in self._runs if id(each) not in peers and self._may_replace(each))]

    def _may_act_on(self, call: Call, names: set[str]) -> bool:
        if call.action not in table.ENGINE_SUBCOMMANDS:
            return True
        objects = objects_of(call)
        # A container with no name of its own is known by what the engine printed.
        is_by_id = call.action in ("cp", "exec", "update") and any("${" in each for each in objects)
        return not names.isdisjoint(objects) or (is_by_id and self._site.forms[0].is_engine)

    def _may_replace(self, call: Call) -> bool:
        """Tell whether a container can change the host, or is a twin that `diff` does not compare."""
        if not any(call is each for each in self._launcher.calls):
            image = fields.text(call.service, "image")
            if (repository_of(image) if image else call.program) in self._site.images:
                return True
        return _controls_the_host(call) or (may_filter(call.service) and "host" in _networks(call))

    def _watched(self, call: Call) -> Iterator[Fact]:
        kind, words = call.action.partition(" ")[0], self._telling_words(call)
        if call.action == "exec":
            yield from credential_arguments(call, parsed(call)[1][1:])
            yield from watched_agent_switches([call.line], call.name.span)
        if words or call.action not in table.ENGINE_SUBCOMMANDS:
            inputs = (f"< {each}" for each in call.started.context.inputs)
            line = " ".join([call.program, call.action, *map(as_written, words), *inputs])
            name = f"`{call.program} {call.action}`" if kind in _REASONS else f"a call to {call.program}"
            reason = _REASONS.get(kind, "it can change the sandbox, or the host around it")
            only_gives = call.action in ("cp", "network connect", "build")
            piece = text_at(without_versions(readable(call.started, line)), call.name.span)
            yield from watched_text(name, reason, [piece], only_gives=only_gives)

    def _telling_words(self, call: Call) -> list[Text]:
        """Leave out what gives the code nothing, and what `ScriptSurroundings` understands."""
        options, operands = parsed(call)
        words = telling_options(options)
        # What another file may make of a variable is watched where that file is loaded.
        operands = [
            each
            for each in operands
            if not (isinstance(each, Filled) and each.unset and call.started.overrides.issuperset(each.unset))
        ]
        match call.action:
            case "network create" if is_plain_network(self._launcher, call):
                return []
            case "volume create" if not any(map(is_unset, operands)):
                return [each for each in words if each.partition("=")[0] not in ("--opt", "--driver")]
            case "exec" if operands and identity(operands[0]) not in self._peer_names:
                return [
                    *words,
                    *(each for each in operands[1:] if CONFINES.search(each) or FILTERS.search(each)),
                ]
            case "build" if operands and self._launcher.local_paths(
                path_from(call.started, as_written(operands[-1]))
            ):
                return words
        return [*words, *operands]

    def _shares_of(self, call: Call) -> Iterator[tuple[str, str]]:
        """Yield each kind of thing that a container can share with another, and which one it is."""
        service = call.service
        if not call.is_engine:
            return
        if name := fields.text(service, "container_name"):
            yield "container", identity(name)
        for key in (*_NAMESPACES, "volumes_from"):
            for mode in texts_in(service[key]) if key in service else ():
                if mode.startswith("container:"):
                    yield "container", identity(mode).split(":")[1]
        yield from (
            ("network", each) for each in self._networks(call) if each not in (*_OPEN_NETWORKS, "none")
        )
        yield from (
            ("volume", identity(each.source))
            for each in _mounts(call)
            if each.source and each.kind == "volume" and not each.source.startswith(BLANK)
        )
        for before, word in zip(["", *call.texts], call.texts[: call.setting_count], strict=False):
            if before == "--pod" or word.startswith("--pod="):
                yield "pod", identity(word).removeprefix("--pod=").removeprefix("new:")

    def _networks(self, call: Call) -> list[str]:
        name = fields.text(call.service, "container_name")
        joined = (parsed(each)[1] for each in self._launcher.engine_calls if each.action == "network connect")
        later = [identity(each[0]) for each in joined if name and identity(name) in map(identity, each[1:])]
        return [*_networks(call), *later]

    def _shared_with(self, call: Call) -> list[tuple[str, str]]:
        """Another way to start the sandbox is no peer but a twin, which `diff` compares in full."""
        image, name = (fields.text(call.service, key) for key in ("image", "container_name"))
        is_detached = any(
            re.fullmatch(r"-[it]*d[it]*|--detach", each) for each in call.texts[: call.setting_count]
        )
        is_alternative = name is not None and any(
            name == each.service.get("container_name") for each in self._site.forms
        )
        if is_alternative or (image and repository_of(image) in self._site.images and not is_detached):
            return []
        return [each for each in dict.fromkeys(self._shares_of(call)) if each in self._shares]

    def _peer(self, call: Call, shared: list[tuple[str, str]]) -> Iterator[Fact]:
        service, span = call.service, call.name.span
        own = fields.text(service, "container_name")
        name = display(
            own if own and not is_unset(own) else without_version(fields.text(service, "image") or call.name)
        )
        further = [
            each for each in self._networks(call) if ("network", each) not in self._shares and each != "none"
        ]
        reaches = {Peer.OPEN_NETWORK if each in _OPEN_NETWORKS else "another network" for each in further}
        reaches |= {"the host"} if _controls_the_host(call) else set()
        for kind in dict.fromkeys(kind for kind, _ in shared):
            what = "namespaces or mounts" if kind == "container" else kind
            yield Peer(
                name, what, frozenset(reaches), reason=f"it shares its {what} with {shown(name)}", span=span
            )
        if role := self._role(
            call, name, is_gate=bool(reaches), is_sidecar=shared[0][0] in ("container", "pod")
        ):
            with suppress(InputError):
                yield from watched_guard(name, role, service, ScriptSurroundings(self._launcher, call))

    @cached_property
    def _hosts_of_guards(self) -> set[str]:
        own = (variables_in(each.service, "environment").items() for each in self._site.forms)
        return hosts_of_guards({key: value for each in own for key, (value, _) in each})

    def _role(self, call: Call, name: str, *, is_gate: bool, is_sidecar: bool) -> Role | None:
        if is_sidecar and may_filter(call.service):
            return "firewall"
        settings = [*variables_in(call.service, "environment"), *(each.target for each in _mounts(call))]
        marks = [name, *call.texts[call.setting_count :]]
        if name in self._hosts_of_guards or ((is_gate or is_sidecar) and looks_like_a_guard(marks, settings)):
            return "socket proxy" if _controls_the_host(call) else "proxy"
        return None


def _networks(call: Call) -> list[str]:
    names = [
        text
        for key in ("network_mode", "networks")
        if key in call.service
        for text in texts_in(call.service[key])
    ]
    return [identity(each) for each in names if not each.startswith("container:")] if names else ["bridge"]


def _mounts(call: Call) -> list[Attachment]:
    with suppress(InputError):
        return [each for each in mounts_of(call.service) if isinstance(each, Attachment)]
    return []


def _controls_the_host(call: Call) -> bool:
    sockets = (control_socket_in(each.source or "") for each in _mounts(call) if each.kind == "bind")
    is_privileged = fields.may_be_true(call.service.get("privileged"))
    return (
        is_privileged
        or call.service.get("pid") == "host"
        or any(each and each.is_certain for each in sockets)
    )
