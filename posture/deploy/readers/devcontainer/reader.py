"""A dev container, as the reference `devcontainer` command would start it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse

from posture.deploy.model.facts import Doubt, Fact, protection
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Ingress, Ports, Secret, User
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import (
    BLANK,
    as_written,
    display,
    is_unset,
    shown,
    with_value,
)
from posture.deploy.parsing.settings import audit, unread
from posture.deploy.reader import Inputs, Reader, Reading, beside
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.compose.loading import Loader, Scope
from posture.deploy.readers.compose.meaning import meaning_of
from posture.deploy.readers.compose.merging import merge
from posture.deploy.readers.compose.project import ComposeProject
from posture.deploy.readers.compose.service import ServiceSurroundings
from posture.deploy.readers.devcontainer.additions import Additions
from posture.deploy.readers.devcontainer.flags import (
    flag_words,
    last_chosen,
    mount_text,
    shared_flags,
    user_and_mount_flags,
)
from posture.deploy.readers.devcontainer.loading import load_jsonc, substituted
from posture.deploy.readers.devcontainer.starting import Started
from posture.deploy.readers.devcontainer.table import COMMANDS, DEVCONTAINER
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.dockerfile import Build, built_image, unread_image
from posture.deploy.readers.docker.environment import host_variable_facts, variables_in
from posture.deploy.readers.docker.flags import RunFlags, read_flags
from posture.deploy.readers.docker.privileges import user_facts
from posture.deploy.readers.docker.surroundings import Image, Surroundings
from posture.deploy.readers.docker.values import chosen, one_or_more
from posture.files.disk import is_absolute
from posture.findings import InputError
from posture.syntax.tree import Map, Node, Text, is_null, map_at, map_of, text_at
from posture.text import did_you_mean

_SEEN_FROM_INSIDE = (*COMMANDS, "customizations", "settings", "features")


class DevcontainerReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        source = inputs.only_source("a dev container's definition")
        self.inputs, self.path = inputs, source.path
        self.workspace = _workspace_of(source.path)
        written = fields.as_mapping(load_jsonc(source), "devcontainer.json")
        self.root = "."
        """The workspace, as the sources of mounts name it."""
        self.project: ComposeProject | None = None
        if fields.get(written, "dockerComposeFile") is not None:
            self.project = self._load_project(written)
            self.root = self.project.loader.top.name_of(self.workspace)
        self.config = fields.as_mapping(self._substitute(written), "devcontainer.json")
        if not (self.project or chosen(self.config, "image") or _dockerfile(self.config)):
            raise InputError(
                "the file has no `image`, `build.dockerfile` or `dockerComposeFile`",
                "check that it is a devcontainer.json",
                written.span,
            )

    def targets(self) -> list[str]:
        return ["container"]

    def read(self, target: str) -> Reading:
        config = self.config
        image = self._image()
        additions = Additions(self.inputs, self._substitute)
        additions.add_label(image.labelled_by, config)
        additions.add_features(config, self.path)
        layers = [*additions.layers, config]
        meaning: list[object] = [
            {key: config[key] for key in config if key != "customizations"},
            additions.layers,
        ]

        if self.project is None:
            run = self._flags([*self._own_flags(layers), *shared_flags(layers)])
            service = run.service
            around: Started = _Alone(self.inputs, self.workspace)
            around.start(image, layers, self.path, self.workspace, additions.folders)
            own = container_facts(service, around, is_partial=run.is_partial)
        else:
            run = self._flags([*user_and_mount_flags(layers), *shared_flags(layers)])
            name = self._service_name(self.project)
            project = _with_override(self.project, name, run.service)
            service = project.service(name)
            around = _InProject(project, name)
            around.start(image, layers, self.path, self.workspace, additions.folders)
            own = around.facts()
            meaning.append(meaning_of(self.project, name))

        facts = [
            *audit(config, DEVCONTAINER),
            *self._uncertain_files(),
            *run.facts,
            *additions.facts,
            *_with_remote_user(own, last_chosen(layers, "remoteUser"), service, around),
            *_session_facts(layers),
            *around.hook_facts(service),
        ]
        return Reading(config.span, facts, meaning)

    def twin_files(self) -> list[str]:
        """List the workspace's other definitions that run this image, or that tools take before this one."""
        folder = beside(f"{self.workspace}/", ".devcontainer")
        first = f"{folder}/devcontainer.json"
        paths = [first, f"{folder}.json"]
        paths += (f"{folder}/{name}/devcontainer.json" for name in self.inputs.files.names_in(folder))
        twins = []
        for path in filter(self.inputs.files.exists, paths if self.path in paths else []):
            with suppress(InputError):  # No tool starts a definition that cannot be read.
                other = DevcontainerReader(Inputs(self.inputs.files, [path], self.inputs.variables))
                is_preferred = (path, self.path) == (first, f"{folder}.json")
                if path != self.path and (is_preferred or other._origins() & self._origins()):
                    twins.append(path)
        return twins

    def _origins(self) -> set[str]:
        """Name what its image is made from."""
        if self.project is not None:
            return set(self.project.images_of(self._service_name(self.project)))
        if file := _dockerfile(self.config):
            return {self._file(as_written(file)) or file}
        return {repository_of(chosen(self.config, "image") or "")}

    def _substitute(self, tree: Node) -> Node:
        return substituted(tree, self.inputs.variables, self.root)

    def _load_project(self, written: Map) -> ComposeProject:
        span = written.key_span("dockerComposeFile")
        names = [fields.as_text(name, "a Compose file") for name in one_or_more(written, "dockerComposeFile")]
        paths = [path for name in names if (path := self._file(name))]
        if not paths or len(paths) < len(names):
            fix = "name each one by its path from devcontainer.json, with no variable that is unset"
            raise InputError("`dockerComposeFile` does not say which files to read", fix, span)
        loader = Loader(self.inputs, paths[0])
        return ComposeProject(loader.load(paths, span), loader)

    def _file(self, name: Text) -> str | None:
        """Resolve a path that starts at devcontainer.json. Return None if it leaves the repository."""
        here = posixpath.dirname(self.path) or "."
        filled = substituted(name, self.inputs.variables, Scope(here, here, ()).name_of(self.workspace))
        assert isinstance(filled, Text)
        is_outside = is_absolute(filled) or filled.startswith("~")
        return None if BLANK in filled or is_outside else beside(self.path, filled)

    def _uncertain_files(self) -> Iterator[Fact]:
        for name in (*one_or_more(self.config, "dockerComposeFile"), self.config.get("service")):
            if self.project and name is not None and is_unset(name):
                yield unread(
                    "dockerComposeFile", name, name.span, "a placeholder chooses its service or files"
                )

    def _service_name(self, project: ComposeProject) -> str:
        name = fields.required_text(self.config, "service", "a dev container that names Compose files")
        if name not in project.services:
            fix = did_you_mean(name, project.names, "name one of their services")
            raise InputError(f"the Compose files have no service {shown(name)}", fix, name.span)
        return str(name)

    def _image(self) -> Image:
        config, build = self.config, fields.mapping(self.config, "build")
        if self.project is not None:
            name = self._service_name(self.project)
            return _InProject(self.project, name).image(self.project.service(name))
        if (file := _dockerfile(config)) is None:
            return Surroundings(self.inputs).image(config)
        arguments = {name: value for name, (value, _) in variables_in(build, "args").items()}
        path = self._file(as_written(file))
        context = chosen(build, "context") or chosen(config, "context") or text_at(".", file.span)
        target, folder = chosen(build, "target"), self._file(as_written(context))
        image = built_image(self.inputs, path, Build(file.span, target, arguments, context=folder))
        if fields.get(build, "options") or is_unset(file):
            return unread_image("`build.options` or a placeholder can change", file.span, image)
        return image

    def _flags(self, words: Sequence[Text]) -> RunFlags:
        return read_flags(words, self.config.span, has_image=False)

    def _own_flags(self, layers: Sequence[Map]) -> Iterator[Text]:
        """Yield the flags that a container gets only if it is not a Compose service."""
        config = self.config
        for port in one_or_more(config, "appPort"):
            text = fields.as_text(port, "a port")
            yield from flag_words(
                "--publish", with_value(text, f"127.0.0.1:{text}:{text}") if text.plain else text
            )
        if "workspaceMount" not in config:
            yield from flag_words(
                "--mount", text_at("type=bind,source=.,target=/workspaces/WORKSPACE", config.span)
            )
        elif (mount := chosen(config, "workspaceMount")) is not None:
            yield from flag_words("--mount", mount_text(mount))
        yield from user_and_mount_flags(layers)
        yield from fields.texts(config, "runArgs")


class _Alone(Started):
    """A dev container that is no Compose service."""

    def image(self, service: Map) -> Image:
        return self.built


class _InProject(Started, ServiceSurroundings):
    builds_always = True

    def hook_facts(self, service: Map) -> Iterator[Fact]:
        yield from super().hook_facts(service)
        started = fields.texts(self.layers[-1], "runServices") or self.project.names
        for name, role in self.project.neighbourhood.guards(self.name).items():
            if role == "firewall" and name in started:
                yield protection("its firewall is among the services that start with it", service.span)


def _workspace_of(path: str) -> str:
    folder = posixpath.dirname(path)
    return re.sub(r"(^|/)\.devcontainer(/[^/]+)?$", "", folder) or "."


def _dockerfile(config: Map) -> Text | None:
    return chosen(config, "dockerFile") or chosen(fields.mapping(config, "build"), "dockerfile")


def _with_override(project: ComposeProject, name: str, service: Map) -> ComposeProject:
    """The tool writes one more Compose file. It gives each mount as `SOURCE:TARGET`, so none is read-only."""
    span, volumes = service.span, {}
    for mount in fields.mappings(service, "volumes"):
        mount.pop("read_only", None)
        if mount.get("type") == "volume" and (source := fields.text(mount, "source")):
            volumes[str(source)] = map_at(source.span)
    override = map_of(span, {"services": map_of(span, {name: service}), "volumes": map_of(span, volumes)})
    model = fields.as_mapping(merge(project.model, override), "a Compose file")
    return ComposeProject(model, project.loader)


def _with_remote_user(
    facts: list[Fact], user: Text | None, service: Map, around: Surroundings
) -> Iterator[Fact]:
    """Commands and terminals run as `remoteUser`. Only the first process keeps the container's own user."""
    if user is not None:
        yield from user_facts(user, service, around)
    for fact in facts:
        if user is None or not isinstance(fact, User):
            yield fact
        elif fact.is_root is not False:
            verb = "is" if fact.is_root else "may be"
            reason = f"commands run as `remoteUser`, but its first process {verb} root"
            yield Doubt(
                (Field.USER,), is_summary=not fact.is_root, content=fact.name, reason=reason, span=fact.span
            )


def _session_facts(layers: Sequence[Map]) -> Iterator[Fact]:
    """Describe its variables, and what the editor adds when it connects."""
    for layer in layers:
        yield from host_variable_facts(*(layer[key] for key in _SEEN_FROM_INSIDE if key in layer))
        for key in ("containerEnv", "remoteEnv"):
            for name, (value, span) in variables_in(layer, key).items():
                yield from variable_facts(name, value, span) if value is not None else ()
        secrets = fields.mapping(layer, "secrets")
        for name in secrets:
            reason = f"it asks its user for the secret {shown(name)}"
            yield Secret(f"secret {name}", reason=reason, span=secrets.key_span(name))
        for port in filterfalse(is_null, fields.texts(layer, "forwardPorts")):
            is_number = re.fullmatch("[0-9]{1,5}", port)
            ports = Ports("tcp", int(port), int(port)) if is_number else Ports(name=display(port))
            reason = "the editor forwards a port to it"
            yield Ingress(name="the editor's machine", ports=ports, reason=reason, span=port.span)
