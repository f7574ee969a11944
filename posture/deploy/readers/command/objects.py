"""What a script makes in the engine for one container: its network, volumes, image and neighbours."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from posture.deploy.model.facts import Fact, follows, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Peer
from posture.deploy.model.host_paths import cleaned, control_socket_in, is_within
from posture.deploy.model.watched import WatchedFiles
from posture.deploy.parsing import fields
from posture.deploy.parsing.options import Option
from posture.deploy.parsing.placeholders import BLANK, Filled, as_written, is_unset, shown, spelled
from posture.deploy.readers.command import table
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.effects import effect_of, path_from, readable, without_versions
from posture.deploy.readers.command.inherited import credential_arguments
from posture.deploy.readers.command.launcher import Launcher, Site
from posture.deploy.readers.command.watching import watched_text
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.docker.commands import CONFINES, FILTERS
from posture.deploy.readers.docker.dockerfile import Build, built_image
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.guards import Role, hosts_of_guards, looks_like_a_guard
from posture.deploy.readers.docker.mounts import Attachment, backing_facts, mounts_of
from posture.deploy.readers.docker.network import host_peer, may_filter, open_network
from posture.deploy.readers.docker.surroundings import Image, Surroundings
from posture.deploy.readers.docker.values import map_of, split, texts_in
from posture.deploy.readers.docker.watching import watched_guard
from posture.findings import InputError
from posture.syntax.tree import Map, Text, text_at

_OPEN_NETWORKS = ("bridge", "default", "host")
_NAMESPACES = {"network_mode": "network namespace", "pid": "PID namespace", "ipc": "IPC namespace"}
_REASONS = {
    "network": "it decides where the sandbox's network leads",
    "volume": "it decides what the sandbox's volume holds",
    "pod": "the sandbox shares what its pod has",
    "cp": "the code can read what is copied in",
    "exec": "it can hand the code more than the container has",
    "build": "what a build is given can stay in the image",
}


class ScriptSurroundings(Surroundings):
    """A network, volume or image that the script makes is judged as a Compose file's would be."""

    def __init__(self, launcher: Launcher, call: Call) -> None:
        folder = None if call.has_moved else launcher.shell.folder
        super().__init__(launcher.shell.inputs, folder, is_podman=call.program == "podman")
        self._launcher = launcher

    def _made(self, action: str, name: Text) -> list[Call]:
        calls = self._launcher.engine_calls
        return [each for each in calls if each.action == action and identity(name) in _objects_of(each)]

    def network_facts(self, name: Text, *, is_mode: bool) -> Iterator[Fact] | None:
        made = self._made("network create", name)
        if not made or not all(_is_plain_network(self._launcher, each) for each in made):
            return None
        label = f"the network {shown(name)}"
        if opened := next((each for each in made if not _is_internal(each)), None):
            return open_network(f"{label} is not `--internal`, so it is open", opened.name.span)
        reason = f"the script makes {label} `--internal`, but an open one of that name may exist already"
        span = made[0].name.span
        return iter([follows(NETWORK, reason, span), host_peer(name.span)])

    def volume_facts(self, name: Text, writable: bool) -> Iterator[Fact]:
        yield from super().volume_facts(name, writable)
        for call in self._made("volume create", name):
            options, span = _parsed(call)[0], call.name.span
            pairs = (split(each, "=") for each in _values(options, "--opt"))
            volume = {"driver": _last(options, "--driver"), "driver_opts": map_of(span, dict(pairs))}
            yield from backing_facts(name, map_of(span, volume), writable)

    def image(self, service: Map) -> Image:
        image = fields.text(service, "image")
        builds = self._made("build", _repository(image)) if image else []
        exact = [each for each in builds if image and identity(image) in map(identity, _tags(each))]
        return self._built((exact or builds)[-1]) if builds else super().image(service)

    def _built(self, call: Call) -> Image:
        options, operands = _parsed(call)
        folder = path_from(call.started, as_written(operands[-1])) if operands else ""
        names = ("Containerfile", "Dockerfile") if call.program == "podman" else ("Dockerfile",)
        file = _last(options, "--file")
        wanted = (
            [path_from(call.started, as_written(file))] if file else [f"{folder}/{each}" for each in names]
        )
        paths = next(filter(None, map(self._launcher.local_paths, wanted)), [])
        self._launcher.dockerfiles.update(paths)
        contexts = self._launcher.local_paths(folder)
        context = next(
            (each for each in contexts if paths and is_within(f"/{paths[0]}", cleaned(f"/{each}"))), None
        )
        arguments = dict[str, Text | None](split(each, "=") for each in _values(options, "--build-arg"))
        others = [each.partition("=")[0] for each in _values(options, "--build-context")]
        build = Build(call.name.span, _last(options, "--target"), arguments, others, context)
        first = built_image(self.inputs, paths[0] if paths else None, build)
        if len(paths) < 2:
            return first
        reason = "the folder in which the script is started decides which Dockerfile it builds"
        watched = WatchedFiles(
            label="the other Dockerfile", patterns=(paths[1],), reason=reason, span=build.span
        )
        return first._replace(
            facts=[*first.facts, unknown(Field.IMAGES, reason, build.span), watched], doubt=reason
        )


class EngineObjects:
    """The script's other calls to an engine, as far as they bear on one sandbox."""

    def __init__(self, launcher: Launcher, site: Site) -> None:
        self._launcher, self._site = launcher, site
        own = set(map(id, site.forms))
        self._runs = [each for _, each in launcher.reached() if each.action == "run" and id(each) not in own]
        self._shares = {share for call in site.forms for share in self._shares_of(call)}
        self._peers = [(each, found) for each in self._runs if (found := self._shared_with(each))]

    def facts(self) -> Iterator[Fact]:
        for call, shared in self._peers:
            yield from self._peer(call, shared)
        for call in self.calls:
            yield from self._watched(call)

    @property
    def users_of_files(self) -> list[Call]:
        """The calls that bear on the sandbox, so that the files which they name do too."""
        return [*self.calls, *(call for call, _ in self._peers)]

    @cached_property
    def calls(self) -> list[Call]:
        """Those that can change the sandbox, less the containers that share something with it."""
        names = {name for call in self._site.forms for _, name in self._shares_of(call)}
        names |= {
            name for call, _ in self._peers for kind, name in self._shares_of(call) if kind == "container"
        }
        names |= {
            identity(_repository(image))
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
        objects = _objects_of(call)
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
        options, operands = _parsed(call)
        kind, words = call.action.partition(" ")[0], call.texts
        if call.action == "network create" and _is_plain_network(self._launcher, call):
            return
        if call.action == "volume create" and not any(map(is_unset, operands)):
            words = [
                each for each in _words_of(options) if each.partition("=")[0] not in ("--opt", "--driver")
            ]
        elif call.action == "exec":
            words = [
                *_words_of(options),
                *(each for each in operands[1:] if CONFINES.search(each) or FILTERS.search(each)),
            ]
            yield from credential_arguments(call, operands[1:])
        elif call.action == "build":
            words = _words_of(options)
        elif call.action in table.ENGINE_SUBCOMMANDS:
            words = [*_words_of(options), *operands]
        if words:
            line = readable(call.started, " ".join([call.program, call.action, *map(as_written, words)]))
            name = f"`{call.program} {call.action}`" if kind in _REASONS else f"a call to {call.program}"
            reason = _REASONS.get(kind, "it can change the sandbox, or the host around it")
            only_gives = kind == "cp" or call.action in ("network connect", "build")
            piece = text_at(without_versions(line), call.name.span)
            yield from watched_text(name, reason, [piece], only_gives=only_gives)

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
            if each.source and each.kind == "volume"
        )
        for before, word in zip(["", *call.texts], call.texts[: call.setting_count], strict=False):
            if before == "--pod" or word.startswith("--pod="):
                yield "pod", identity(word).removeprefix("--pod=").removeprefix("new:")

    def _networks(self, call: Call) -> list[str]:
        name = fields.text(call.service, "container_name")
        joined = (
            _parsed(each)[1] for each in self._launcher.engine_calls if each.action == "network connect"
        )
        later = [identity(each[0]) for each in joined if name and identity(name) in map(identity, each[1:])]
        return [*_networks(call), *later]

    def _shared_with(self, call: Call) -> list[tuple[str, str]]:
        """Another call with the sandbox's image is a twin, which `diff` compares in full."""
        if (image := fields.text(call.service, "image")) and repository_of(image) in self._site.images:
            return []
        return [each for each in dict.fromkeys(self._shares_of(call)) if each in self._shares]

    def _peer(self, call: Call, shared: list[tuple[str, str]]) -> Iterator[Fact]:
        service, span = call.service, call.name.span
        name = spelled(
            fields.text(service, "container_name") or _repository(fields.text(service, "image") or call.name)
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

    def _role(self, call: Call, name: str, *, is_gate: bool, is_sidecar: bool) -> Role | None:
        if is_sidecar and may_filter(call.service):
            return "firewall"
        own = (variables_in(each.service, "environment").items() for each in self._site.forms)
        used = hosts_of_guards({key: value for each in own for key, (value, _) in each})
        settings = [*variables_in(call.service, "environment"), *(each.target for each in _mounts(call))]
        marks = [name, *call.texts[call.setting_count :]]
        if name in used or ((is_gate or is_sidecar) and looks_like_a_guard(marks, settings)):
            return "socket proxy" if _controls_the_host(call) else "proxy"
        return None


def identity(name: Text) -> str:
    """Return a name with each placeholder in it, so that two uses of one variable are one name."""
    unset = iter(name.unset if isinstance(name, Filled) else ())
    return re.sub(BLANK, lambda _: f"${{{next(unset, '')}}}", name)


def _parsed(call: Call) -> tuple[list[Option], list[Text]]:
    syntax = table.ENGINE_SUBCOMMANDS.get(call.action)
    return syntax.split(call.texts, anywhere=call.action != "exec") if syntax else ([], call.texts)


def _last(options: list[Option], name: str) -> Text | None:
    return next(reversed(_values(options, name)), None)


def _values(options: list[Option], name: str) -> list[Text]:
    return [each.value for each in options if each.name == name and each.value]


def _words_of(options: list[Option]) -> list[Text]:
    """Write the options that can give the code something in one spelling and one order."""
    kept = (each for each in options if each.name not in table.QUIET_ENGINE_OPTIONS)
    quiet = (
        each
        for each in kept
        if not (each.name == "--env" and table.QUIET_VARIABLE.search((each.value or "").partition("=")[0]))
    )
    return sorted(
        text_at("=".join([each.name, *map(identity, each.values)]), each.word.span) for each in quiet
    )


def _tags(call: Call) -> list[Text]:
    return _values(_parsed(call)[0], "--tag")


def _repository(image: Text) -> Text:
    name = repository_of(image)
    return image.like(name) if isinstance(image, Filled) else text_at(name, image.span)


def _objects_of(call: Call) -> set[str]:
    """Return the names of what a call to an engine makes or changes."""
    options, operands = _parsed(call)
    if call.action == "build":
        operands = _tags(call)
    if call.action in ("build", "tag", "commit"):
        return {identity(_repository(each)) for each in operands[call.action != "build" :]}
    if call.action == "cp":
        return {identity(each).partition(":")[0] for each in operands[-1:] if ":" in each}
    named = filter(None, [_last(options, "--name"), *(operands[:1] if call.action == "exec" else operands)])
    return set(map(identity, named))


def _is_plain_network(launcher: Launcher, call: Call) -> bool:
    """Tell whether `--internal` alone decides where the network leads."""
    options, operands = _parsed(call)
    is_stock = all(
        each.name in ("--internal", "--subnet", "--gateway", "--ip-range", *table.QUIET_ENGINE_OPTIONS)
        or (each.name, each.value) == ("--driver", "bridge")
        for each in options
    )
    has_a_firewall = any(effect_of(each) == "shapes" for _, each in launcher.reached())
    is_settled = (
        len(operands) == 1 and not any(word.splits for word in call.words) and not is_unset(operands[0])
    )
    return is_stock and is_settled and (_is_internal(call) or not has_a_firewall)


def _is_internal(call: Call) -> bool:
    values = [each.value for each in _parsed(call)[0] if each.name == "--internal"]
    return bool(values) and values[-1] in (None, "true", "1")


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
