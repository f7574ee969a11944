"""The network, volumes and image that a script makes for its container."""

from collections.abc import Iterator
from functools import lru_cache

from posture.deploy.model.facts import Fact, follows, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.host_paths import cleaned, is_within
from posture.deploy.model.watched import WatchedFiles
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, shown
from posture.deploy.readers.command.calls import Call
from posture.deploy.readers.command.effects import path_from
from posture.deploy.readers.command.launcher import Launcher
from posture.deploy.readers.command.subcommands import (
    identity,
    is_internal,
    is_plain_network,
    last_value,
    objects_of,
    parsed,
    tags_of,
    values_of,
    without_version,
)
from posture.deploy.readers.docker.dockerfile import Build, built_image
from posture.deploy.readers.docker.mounts import backing_facts
from posture.deploy.readers.docker.network import host_peer, open_network
from posture.deploy.readers.docker.surroundings import Image, Recipe, Surroundings
from posture.deploy.readers.docker.values import split
from posture.syntax.tree import Map, Text, map_of


class ScriptSurroundings(Surroundings):
    """A network, volume or image that the script makes is judged as a Compose file's would be."""

    def __init__(self, launcher: Launcher, call: Call) -> None:
        folder = None if call.has_moved else launcher.shell.folder
        super().__init__(launcher.shell.inputs, folder, is_podman=call.program == "podman")
        self._launcher = launcher

    def _made(self, action: str, name: Text) -> list[Call]:
        return _calls_that_make(self._launcher, action, identity(name))

    def network_facts(self, name: Text, *, is_mode: bool) -> Iterator[Fact] | None:
        made = self._made("network create", name)
        if not made or not all(is_plain_network(self._launcher, each) for each in made):
            return None
        label = f"the network {shown(name)}"
        if opened := next((each for each in made if not is_internal(each)), None):
            return open_network(f"{label} is not `--internal`, so it is open", opened.name.span)
        reason = f"the script makes {label} `--internal`, but an open one of that name may exist already"
        span = made[0].name.span
        return iter([follows(NETWORK, reason, span), host_peer(name.span)])

    def volume_facts(self, name: Text, writable: bool) -> Iterator[Fact]:
        yield from super().volume_facts(name, writable)
        for call in self._made("volume create", name):
            options, span = parsed(call)[0], call.name.span
            pairs = (split(each, "=") for each in values_of(options, "--opt"))
            volume = {"driver": last_value(options, "--driver"), "driver_opts": map_of(span, dict(pairs))}
            yield from backing_facts(name, map_of(span, volume), writable)

    def image(self, service: Map) -> Image:
        image = fields.text(service, "image")
        builds = self._made("build", without_version(image)) if image else []
        exact = [each for each in builds if image and _full_name(image) in map(_full_name, tags_of(each))]
        if not exact:
            return super().image(service)
        ways = {
            (*parsed(each)[1], *(last_value(parsed(each)[0], key) for key in ("--file", "--target"))): each
            for each in exact
        }
        # A variable may leave one form unknown. Another then shows which Dockerfile to watch.
        images = list(map(self._built, reversed(ways.values())))
        built = max(images, key=lambda each: (bool(each.recipe.copied), each.recipe != Recipe()))
        if len(ways) > 1:
            reason = "the script builds its image in more than one way"
            return built._replace(
                facts=[*built.facts, unknown(Field.IMAGES, reason, exact[0].name.span)], doubt=reason
            )
        return built

    def _built(self, call: Call) -> Image:
        options, operands = parsed(call)
        folder = path_from(call.started, as_written(operands[-1])) if operands else ""
        names = ("Containerfile", "Dockerfile") if call.program == "podman" else ("Dockerfile",)
        file = last_value(options, "--file")
        wanted = (
            [path_from(call.started, as_written(file))] if file else [f"{folder}/{each}" for each in names]
        )
        paths = next(filter(None, map(self._launcher.local_paths, wanted)), [])
        self._launcher.dockerfiles.update(paths)
        contexts = self._launcher.local_paths(folder)
        context = next(
            (each for each in contexts if paths and is_within(f"/{paths[0]}", cleaned(f"/{each}"))), None
        )
        arguments = dict[str, Text | None](split(each, "=") for each in values_of(options, "--build-arg"))
        others = [each.partition("=")[0] for each in values_of(options, "--build-context")]
        build = Build(call.name.span, last_value(options, "--target"), arguments, others, context)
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


@lru_cache(maxsize=64)  # Each form of a call asks the same.
def _calls_that_make(launcher: Launcher, action: str, name: str) -> list[Call]:
    return [each for each in launcher.engine_calls if each.action == action and name in objects_of(each)]


def _full_name(image: Text) -> str:
    return identity(image).removeprefix("localhost/").removesuffix(":latest")
