"""One Compose service: a container, with what its project defines around it."""

from collections.abc import Iterator
from dataclasses import replace

from posture import limits
from posture.deploy.model.facts import Doubt, Fact, MountPoint, follows, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.model.grants import Mount, Secret, Volume
from posture.deploy.model.watched import WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    display,
    is_unset,
    shown,
    unset_reason,
    with_value,
)
from posture.deploy.parsing.settings import audit, unread
from posture.deploy.reader import beside
from posture.deploy.readers.common.containers import image_facts
from posture.deploy.readers.common.guards import QUIET_VARIABLES
from posture.deploy.readers.compose.loading import REMOTE, UNREAD_BASE
from posture.deploy.readers.compose.networks import declared_network_facts
from posture.deploy.readers.compose.project import ComposeProject
from posture.deploy.readers.compose.swarm import stack_doubts
from posture.deploy.readers.compose.table import SECTIONS, SERVICE
from posture.deploy.readers.docker.container import container_facts
from posture.deploy.readers.docker.dockerfile import Build, built_image, image_from, unread_image
from posture.deploy.readers.docker.environment import host_variable_facts, variables_facts, variables_in
from posture.deploy.readers.docker.guard import watched_guard, watched_unbound_proxy
from posture.deploy.readers.docker.mounts import backing_facts, mounted_facts, usual_path
from posture.deploy.readers.docker.network import is_offline, network_facts
from posture.deploy.readers.docker.placed import Placed
from posture.deploy.readers.docker.privileges import namespace_facts, privileged_facts, user_facts
from posture.deploy.readers.docker.surroundings import Image, Recipe, Surroundings
from posture.deploy.readers.docker.values import as_entries, chosen
from posture.files.disk import is_absolute
from posture.findings import InputError, Source, Span
from posture.syntax.tree import Map, Node, Seq, Text, map_at, map_of, text_at, texts_in

_NOT_FOR_A_NEW_CONTAINER = (
    *(Field.USER, Field.DEFAULT_CAPABILITIES, Field.ESCALATION, Field.ROOT),
    *CGROUP_LIMITS,
)
_SEEN_FROM_INSIDE = ("command", "entrypoint", "healthcheck", "hostname", "domainname")


class ServiceSurroundings(Surroundings):
    table = SERVICE
    is_compose = True
    builds_always = False

    def __init__(self, project: ComposeProject, name: str) -> None:
        super().__init__(project.loader.inputs, project.loader.top.folder)
        self.project = project
        self.name = name
        self._borrowed: set[tuple[str, bool]] = set()

    def facts(self) -> list[Fact]:
        project, service = self.project, self.project.service(self.name)
        if provider := fields.get(service, "provider"):
            reason = "a provider runs this service, not the container engine"
            return [unknown(Field.ANYTHING, reason, provider.span, digest_of(service))]
        facts = [
            *project.loader.unread,
            *project.unread,
            *_unread_base(service),
            *project.neighbourhood.facts(self.name),
            *container_facts(service, self, is_partial=UNREAD_BASE in service),
            *self._hook_facts(service),
            *self._watched_guards(),
            *(stack_doubts(service) if project.is_a_stack else ()),
            *self._working_folder_doubts(service),
            *self._missing_services(service),
            *host_variable_facts(*(service[key] for key in _SEEN_FROM_INSIDE if key in service)),
        ]
        return [*facts, *self._watched_defaults(facts)]

    def _watched_defaults(self, facts: list[Fact]) -> Iterator[Fact]:
        """Watch the values that a committed `.env` gives to the placeholders of what is watched."""
        loader = self.project.loader
        defaults, path = loader.defaults(loader.top), loader.top.env_files[0]
        for each in (fact for fact in facts if defaults and isinstance(fact, WatchedTree)):
            settings = each.tree.items() if isinstance(each.tree, Map) else ()
            texts = (text for key, node in settings if key not in each.inert for text in texts_in(node))
            names = {
                name for text in texts if isinstance(text, Filled) for name in text.unset
            } & defaults.keys()
            if names and not self.inputs.files.is_ignored(path):
                place = Span(Source(path))
                values = map_of(place, {name: text_at(defaults[name], place, plain=False) for name in names})
                label = f"what `.env` gives {each.label}"
                yield WatchedTree(
                    label=label,
                    tree=values,
                    inert=QUIET_VARIABLES,
                    is_secret=True,
                    reason=each.reason,
                    span=place,
                )

    def _working_folder_doubts(self, service: Map) -> Iterator[Fact]:
        """A file below the top is often started from above, and `$PWD` is then more than its own folder."""
        for text in texts_in(service["volumes"]) if "volumes" in service else ():
            is_below = self.project.loader.scope_of(text).folder != "."
            if is_below and isinstance(text, Filled) and "PWD" in text.unset:
                yield unknown(
                    Field.MOUNTS, "`$PWD` is the file's folder only if Compose starts there", text.span
                )

    def _missing_services(self, service: Map) -> Iterator[Fact]:
        """Compose refuses these files by themselves, so another must define a peer, which may be a proxy."""
        needed = None if is_offline(service) else service.get("depends_on")
        for name in needed if isinstance(needed, Map | Seq) else ():
            entry = needed[name] if isinstance(needed, Map) and isinstance(name, str) else None
            is_optional = isinstance(entry, Map) and entry.get("required") == "false"
            if isinstance(name, Text) and not (
                name in self.project.services or is_optional or is_unset(name)
            ):
                reason = f"it depends on {shown(name)}, which is defined in a file that is not bound"
                yield follows(NETWORK, reason, name.span)

    def _watched_guards(self) -> Iterator[Fact]:
        guards = self.project.neighbourhood.guards(self.name)
        if "proxy" not in guards.values():
            yield from watched_unbound_proxy(self.project.service(self.name), self)
        for name, role in guards.items():
            guard, around = self.project.service(name), ServiceSurroundings(self.project, name)
            yield from watched_guard(name, role, guard, around, around.inline_configs(guard))
            needed = self.project.service(self.name).get("depends_on")
            entry = needed.get(name) if isinstance(needed, Map) else None
            condition = entry.get("condition") if isinstance(entry, Map) else None
            if role == "firewall" and condition is not None and condition != "service_started":
                yield protection("it starts only once its firewall is ready", condition.span)

    def host_path(self, source: Text) -> Text:
        source = usual_path(source)
        scope, top = self.project.loader.scope_of(source), self.project.loader.top
        if scope.folder == top.folder or is_absolute(source) or source.startswith(("~", BLANK)):
            return source
        return with_value(source, top.name_of(scope.path(source)))

    def image(self, service: Map) -> Image:
        name, build = fields.text(service, "image"), fields.get(service, "build")
        if build is None:
            return (
                super().image(service)
                if name
                else Image([unknown(Field.IMAGES, "these files name no image for it", service.span)])
            )
        image = self._built(build)
        policy = fields.text(service, "pull_policy")
        if name and not self.builds_always and (policy not in ("build", "never") or is_unset(policy)):
            reason = (
                "Compose pulls its `image` if it can, and builds it only otherwise; set `pull_policy: build`"
            )
            facts = [*image.facts, unknown(Field.IMAGES, reason, name.span)]
            return image._replace(facts=facts, doubt=reason, labelled_by=None)
        return image

    def _built(self, written: Node) -> Image:
        details = written if isinstance(written, Map) else map_at(written.span)
        context = written if isinstance(written, Text) else chosen(details, "context")
        arguments = {name: value for name, (value, _) in variables_in(details, "args").items()}
        contexts = as_entries(fields.get(details, "additional_contexts") or map_at(details.span))
        build = Build(written.span, chosen(details, "target"), arguments, list(map(str, contexts)))
        file, inline = chosen(details, "dockerfile"), chosen(details, "dockerfile_inline")
        scope = self.project.loader.scope_of(context or written)
        folder = scope.path(context) if context else scope.project_folder
        build = build._replace(context=None if _is_elsewhere(context or ".") else folder)
        if _is_elsewhere(context or ".") or _is_elsewhere(file or "."):
            path = None
        else:
            path = beside(f"{folder}/", file or "Dockerfile")
        if any(map(is_unset, (context, file, inline, *arguments))):
            likely = built_image(self.inputs, None if inline else path, build)
            return unread_image("a placeholder chooses", written.span, likely)
        if inline is not None:
            # Blank lines in front give each instruction its line in the Compose file.
            try:
                return image_from(Source(inline.source.path, "\n" * inline.line + inline), build)
            except InputError as error:
                return unread_image(f"could not be read ({error.message})", inline.span)
        return built_image(self.inputs, path, build)

    def start_commands(self, service: Map, recipe: Recipe) -> list[Node]:
        hooks = [hook for key in ("pre_start", "post_start") for hook in fields.mappings(service, key)]
        commands = filter(None, (fields.get(hook, "command") for hook in hooks))
        scripts = (text for path, text in self.inline_configs(service).items() if path.endswith(".sh"))
        return [*super().start_commands(service, recipe), *commands, *scripts]

    def placed_files(self, service: Map) -> list[Placed]:
        files = ((chosen(config, "file"), target) for config, target in self._configs(service))
        paths = ((file and self.client_file(self.host_path(file)), target) for file, target in files)
        return [Placed(path, target) for path, target in paths if path]

    def inline_configs(self, service: Map) -> dict[str, Text]:
        """Return the text of each config that the Compose file holds, by its path in the container."""
        contents = ((target, chosen(config, "content")) for config, target in self._configs(service))
        return {target: content for target, content in contents if content}

    def _configs(self, service: Map) -> Iterator[tuple[Map, str]]:
        for entry in fields.items(service, "configs"):
            details = entry if isinstance(entry, Map) else map_of(entry.span, {"source": entry})
            name = fields.required_text(details, "source", "this entry")
            if config := self.project.entry("configs", name):
                yield config, fields.text(details, "target") or f"/{name}"

    def secret_facts(self, service: Map) -> Iterator[Fact]:
        for section in ("secrets", "configs"):
            for entry in fields.items(service, section):
                if isinstance(entry, Map):
                    yield from self._file_facts(section, fields.required_text(entry, "source", "this entry"))
                else:
                    yield from self._file_facts(section, fields.as_text(entry, "a name"))

    def _file_facts(self, section: str, name: Text) -> Iterator[Fact]:
        declared = self.project.entry(section, name) or map_at(name.span)
        yield from audit(declared, SECTIONS[section], section)
        if is_unset(name):
            yield unknown(Field.MOUNTS, unset_reason(name), name.span, digest_of(name))
        if (file := chosen(declared, "file")) is not None:
            # Compose gives it to the container as a read-only bind mount.
            yield Mount(self.host_path(file), False, span=file.span)
        variable = chosen(declared, "environment")
        origin = variable or self.project.engine_name(section, name)
        label = f"{section[:-1]} {display(name)}" + (f", from {display(origin)}" if origin else "")
        if section == "secrets":
            yield Secret(label, reason=f"it is given the secret {shown(name)}", span=name.span)
        elif (content := chosen(declared, "content")) is not None:
            yield from host_variable_facts(content)
        elif file is None:
            reason = f"its config {shown(name)} comes from outside these files, and could hold a credential"
            yield Secret(label, is_credential=False, reason=reason, span=name.span)

    def volume_facts(self, name: Text, writable: bool) -> Iterator[Fact]:
        for key in self.project.aliases("volumes", name):
            volume, real_name = self.project.entry("volumes", key), self.project.engine_name("volumes", key)
            if volume is None or fields.may_be_true(volume.get("external")):
                reason = f"the volume {shown(name)} is set up outside these files"
                yield unknown(Field.MOUNTS, reason, name.span, digest_of(real_name))
                continue
            yield from audit(volume, SECTIONS["volumes"], "volumes")
            if real_name:
                yield Volume(real_name, writable, span=real_name.span)
            for fact in backing_facts(name, volume, writable):
                yield replace(fact, source=self.host_path(fact.source)) if isinstance(fact, Mount) else fact

    def borrowed_mount_facts(self, entry: Text) -> Iterator[Fact]:
        name, _, mode = entry.removeprefix("service:").partition(":")
        other = None if is_unset(entry) else self.project.entry("services", name)
        if other is None or len(self._borrowed) > limits.INHERITS_CHAIN:
            yield from super().borrowed_mount_facts(entry)
        elif (name, mode == "ro") not in self._borrowed:
            self._borrowed.add((name, mode == "ro"))
            yield from _unread_base(other)
            for fact in (*mounted_facts(other, self), *self._borrowed_files(other)):
                yield (
                    replace(fact, writable=False)
                    if mode == "ro" and isinstance(fact, Mount | Volume | MountPoint)
                    else fact
                )

    def _borrowed_files(self, other: Map) -> Iterator[Fact]:
        """Its secrets, and the engine's socket, are mounts like any other."""
        yield from self.secret_facts(other)
        if (socket := fields.get(other, "use_api_socket")) is not None and fields.may_be_true(socket):
            yield unknown(
                Field.MOUNTS, "it takes the mounts of a service that has the engine's socket", socket.span
            )

    def namespace_facts(self, key: str, what: str, mode: Text) -> Iterator[Fact]:
        owner = self._owner(key, mode) if key in ("pid", "ipc") else None
        if owner is None:
            yield from super().namespace_facts(key, what, mode)
        elif (theirs := chosen(owner, key)) is not None:
            yield from namespace_facts(key, theirs, self)

    def network_facts(self, name: Text, *, is_mode: bool) -> Iterator[Fact] | None:
        if not is_mode:
            return declared_network_facts(self.project, name)
        owner = self._owner("network_mode", name)
        return None if owner is None else network_facts(owner, self)

    def _owner(self, key: str, mode: Text) -> Map | None:
        """Follow a chain of `service:NAME` to its end. Return None if the files do not settle it."""
        seen: set[str] = set()
        link: Text | None = mode
        owner = None
        while link and link.startswith("service:"):
            if link in seen or len(seen) >= limits.INHERITS_CHAIN or (seen and is_unset(link)):
                return None
            seen.add(link)
            if (owner := self.project.entry("services", link.removeprefix("service:"))) is None:
                return None
            link = fields.text(owner, key)
        return owner

    def firewall(self, service: Map) -> str | None:
        other = self.project.neighbourhood.firewall(self.name)
        return other and f"the firewall of {shown(other)}"

    def _hook_facts(self, service: Map) -> Iterator[Fact]:
        hooks = [
            (key, hook)
            for key in ("pre_start", "post_start", "pre_stop")
            for hook in fields.mappings(service, key)
        ]
        watched = fields.mappings(fields.mapping(service, "develop"), "watch")
        for key, hook in [*hooks, *(("watch", fields.mapping(each, "exec")) for each in watched)]:
            yield from privileged_facts(hook, f"its `{key}` hook is privileged")
            yield from variables_facts(hook)
            yield from host_variable_facts(*filter(None, [hook.get("command")]))
            if (user := chosen(hook, "user")) is not None:
                yield from user_facts(user, service, self)
            if key == "pre_start":
                # It does not get the service's runtime or seccomp profile either, only the defaults.
                reason = (
                    "a `pre_start` hook runs in a container of its own, which gets none of these settings"
                )
                yield Doubt(_NOT_FOR_A_NEW_CONTAINER, key, reason=reason, span=hook.span)
                yield from image_facts(image) if (image := chosen(hook, "image")) else ()


def _unread_base(service: Map) -> Iterator[Fact]:
    if (base := service.get(UNREAD_BASE)) is not None:
        yield unread("extends", base, base.span, "`extends` names a service that is chosen or kept elsewhere")


def _is_elsewhere(path: str) -> bool:
    return bool(REMOTE.match(path)) or is_absolute(path) or path.startswith("~")
