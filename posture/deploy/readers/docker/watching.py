"""What `diff` watches around a container: its start, the text that other programs obey, and its guards."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.watched import WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, as_written, shown, without_variables
from posture.deploy.parsing.safe_text import is_a_name
from posture.deploy.readers.common.commands import commands_in, is_harmless
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.guards import QUIET_VARIABLES, WHY_IT_MATTERS, Role, without_verbosity
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.mounts import Attachment, mounts_of
from posture.deploy.readers.docker.network import may_filter
from posture.deploy.readers.docker.placed import Placed, files_named_in
from posture.deploy.readers.docker.startup import StartUp
from posture.deploy.readers.docker.surroundings import Recipe, Surroundings
from posture.deploy.readers.docker.values import as_entries, one_or_more
from posture.files.disk import Files, normalise
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, map_at, map_of, seq_of, text_at, texts_in

# Reverse proxies and tunnels publish a container with these. Ofelia and Watchtower run commands for it.
_OBEYED_LABEL = regex(
    r"traefik|caddy|tsdproxy|dockflare|cloudflare|pangolin|ofelia|socket-proxy|io\.containers\.capabilities"
    r"|com\.centurylinklabs\.watchtower\.lifecycle",
    re.IGNORECASE,
)
# NVIDIA's runtime, nginx-proxy, and the entry points of Jupyter's and LinuxServer's images read these.
_OBEYED_VARIABLE = regex(
    r"NVIDIA_(VISIBLE_DEVICES|DRIVER_CAPABILITIES)=|VIRTUAL_(HOST|PORT|PATH)\w*=|GRANT_SUDO=|(NB_|P)[UG]ID=0$"
)
_FIREWALL_VARIABLE = regex(r"ALLOW|WHITELIST|DENY|BLOCK|DOMAINS|CIDR|FIREWALL|EGRESS", re.IGNORECASE)
_QUIET_ARGUMENT = regex(
    r"(\w+_)?(VERSION|VARIANT|TAG|IMAGE|USER|USERNAME|[UG]ID|PROXY|PLATFORM|ARCH)", re.IGNORECASE
)
_SECRET_FILE = regex(
    r"(?:^|/)(?:\.env(?:\.(?!example|sample|dist|template)\w+)?|\.(?:npmrc|netrc|pypirc|ssh|aws|kube)"
    r"|id_[a-z0-9]+|\.?(?:git-)?credentials(?:\.json)?)$"
)
_DOCKERFILE = regex(r"(?i)(?:[\w-]+\.)?(?:Docker|Container)file(?:\.(?!dockerignore)[\w-]+)?")
_LOCAL_IMAGE = regex(r"(?:localhost/)?[^/:@]+(?::(?:latest|local|dev))?")
_NO_NEW_PRIVILEGES = regex("no-new-privileges([:=]true)?")
_SCRATCH = regex(r"(?:^|/)(?:logs?|spool|cache|tmp|run|dumps?|flows?)(?:/[^.]*)?$|\.(?:log|pid|sock|jsonl)$")
# Documents, error pages, tests and lists of versions lie among a guard's files, and hold no rules.
_NO_RULES = (
    *("*.md", "*.html", "*.css", "ERR_*", "LICENSE*", "test_*.py", "*_test.*", "*.test.*"),
    *("go.mod", "go.sum", "*.lock", "package-lock.json", "requirements*.txt"),
)
# A guard's peers are grants already, and the rest says when and how it runs, not what it lets through.
_QUIET_SETTINGS = """
    attach container_name cpu_shares cpus depends_on expose healthcheck hostname init logging mem_limit
    mem_reservation memswap_limit networks pids_limit platform pull_policy restart shm_size stdin_open
    stop_grace_period stop_signal tmpfs tty ulimits deploy.resources deploy.restart_policy
"""


def watched_in(service: Map, around: Surroundings, recipe: Recipe) -> Iterator[Fact]:
    span = service.span
    recipe = _built_by_hand(service, around, ".") if recipe == Recipe() else recipe
    start = StartUp(around.inputs.files, placed_in(service, around, recipe))
    commands = [each for node in around.start_commands(service, recipe) for each in commands_in(node)]
    yield from start.watched(commands, span, may_filter=may_filter(service), steps=recipe.steps)
    if secrets := sorted({each.source for each in recipe.copied if _SECRET_FILE.search(each.source)}):
        yield WatchedText(
            label="what its Dockerfile copies in",
            pieces=tuple(text_at(f"COPY {each}", span) for each in secrets),
            only_gives=True,
            reason="a file with such a name usually holds credentials",
            span=span,
        )
    variables = {**recipe.variables, **_variables(service), **around.more_variables}
    read = {
        name: value
        for name, value in variables.items()
        if (name in start.variables and name not in ("PATH", "HOME") and value != name)
        or (start.sets_a_firewall and _FIREWALL_VARIABLE.search(name))
    }
    if start.sets_a_firewall or start.variables:
        yield WatchedTree(
            label="the variables that its start-up reads",
            tree=map_of(span, read),
            inert=QUIET_VARIABLES,
            is_protection=True,
            lists_hosts=start.sets_a_firewall,
            reason="they can change what the start-up allows",
            span=span,
        )
    for name, value in variables.items():
        if _OBEYED_VARIABLE.match(f"{name}={value}"):
            yield WatchedText(
                label=f"the variable {shown(name)}",
                pieces=(value,),
                may_go=not name.startswith("NVIDIA"),
                reason="the runtime, a proxy or the image acts on it",
                span=value.span,
            )
    yield from _watched_labels(service)
    yield from _watched_arguments(recipe.arguments, span)


def _watched_labels(service: Map) -> Iterator[Fact]:
    labels = _obeyed_labels(service)
    if (switch := labels.get("traefik.enable")) == "false" and switch is not None:
        del labels["traefik.enable"]
        yield protection("`traefik.enable: false` keeps Traefik from publishing it", switch.span)
    if labels:
        yield WatchedTree(
            label="its labels",
            tree=labels,
            may_go=True,
            reason="a reverse proxy or another controller acts on them",
            span=labels.span,
        )


def _watched_arguments(arguments: Mapping[str, Text | None], span: Span) -> Iterator[Fact]:
    for name, value in arguments.items():
        names = [name] if value is None else value.unset if isinstance(value, Filled) else ()
        place = span if value is None else value.span
        secret = (each for each in names if any(variable_facts(each, None, place)))
        if not all(map(_QUIET_ARGUMENT.fullmatch, secret)):
            yield WatchedText(
                label=f"the build argument `{_showable(name)}`",
                pieces=(text_at(" ".join(names), place),),
                only_gives=True,
                is_secret=True,
                reason="it comes from the host, and can stay in the image",
                span=place,
            )


def watched_guard(
    name: str, role: Role, guard: Map, around: Surroundings, configs: Mapping[str, Text] = {}
) -> Iterator[Fact]:
    """Watch a guard's definition and files. `configs` are the files that its definition holds, by path."""
    recipe, span = around.image(guard).recipe, guard.span
    recipe = _built_by_hand(guard, around, name) if recipe == Recipe() else recipe
    shared: dict[str, Any] = {
        "label": f"the {role} {shown(name)}",
        "is_protection": True,
        "may_go": role != "firewall",
        "lists_hosts": role != "socket proxy",
        "reason": WHY_IT_MATTERS[role],
        "span": span,
    }
    files = list(_files_of_guard(guard, around, recipe))
    yield WatchedTree(
        tree=_definition(guard, around, recipe, configs, files),
        inert=(*_QUIET_SETTINGS.split(), *(f"environment.{each}" for each in QUIET_VARIABLES)),
        **shared,
    )
    for part, pieces in (("hardening", _hardening(guard)), ("powers and ports", _powers(guard))):
        yield WatchedText(
            pieces=tuple(sorted(pieces)),
            only_takes=part == "hardening",
            only_gives=part != "hardening",
            **{**shared, "label": f"the {part} of {shared['label']}", "lists_hosts": False},
        )
    steps = [each for step in recipe.steps for each in step if not is_harmless(each)]
    steps = [each for each in steps if not (each.startswith(("chown", "chmod")) and _is_scratch(each))]
    yield WatchedText(pieces=tuple(steps), **shared)
    yield WatchedFiles(patterns=tuple(files), ignored=_NO_RULES, **shared)
    names = (each.get("path") if isinstance(each, Map) else each for each in one_or_more(guard, "env_file"))
    paths = (around.client_file(around.host_path(each)) for each in names if isinstance(each, Text))
    label = f"the env files of {shared['label']}"
    yield WatchedFiles(
        patterns=tuple(filter(None, paths)),
        is_secret=True,
        **{**shared, "label": label, "lists_hosts": False},
    )


def _built_by_hand(service: Map, around: Surroundings, folder_name: str) -> Recipe:
    """An image with no registry and no version may come from a Dockerfile that no bound file names.

    It is sought in a folder of this name or of the image's, beside the bound file or at the project's top.
    """
    image = fields.text(service, "image")
    if image is None or not _LOCAL_IMAGE.fullmatch(image):
        return Recipe()
    name = repository_of(image).removeprefix("localhost/")
    folders = (
        normalise(f"{top}/{each}") for top in (around.folder or ".", ".") for each in (name, folder_name)
    )
    for folder in dict.fromkeys(folders):
        if file := _dockerfile_in(around.inputs.files, folder, name):
            # Imported late, so that a project that builds no image starts sooner.
            from posture.deploy.readers.docker.dockerfile import Build, built_image

            # It is only watched, so it must not count among the files that a digest covers.
            with around.inputs.for_one_target():
                build = Build(service.span, context=folder)
                return built_image(around.inputs, normalise(f"{folder}/{file}"), build).recipe
    return Recipe()


def _dockerfile_in(files: Files, folder: str, image: str) -> str | None:
    """Return the one that is named for the image, or else the plain one, or else the only one."""
    with suppress(InputError):
        found = list(filter(_DOCKERFILE.fullmatch, files.names_in(folder)))
        likely = [each for each in found if image in each] or [each for each in found if "." not in each]
        return next(iter(likely or (found if len(found) == 1 else ())), None)
    return None


def _definition(
    guard: Map, around: Surroundings, recipe: Recipe, configs: Mapping[str, Text], files: Sequence[str]
) -> Map:
    """Give a guard's settings one spelling, without its image's version."""
    span, image = guard.span, fields.text(guard, "image")
    mounts = []
    for kind, source, target, writable, *_ in _attachments(guard, around.is_compose):
        # A watched file is compared by its content, so it may be renamed.
        is_watched = source and around.client_file(around.host_path(source)) in files
        origin = "(watched)" if is_watched else without_variables(source or kind)
        if not (writable and _is_scratch(target)):
            mounts.append(text_at(f"{origin}:{target}{'' if writable else ':ro'}", target.span))
    changed: dict[str, Node | None] = {
        **dict.fromkeys(
            ("build", "cap_add", "cap_drop", "devices", "ports", "read_only", "security_opt", "user")
        ),
        "image": image and text_at(repository_of(without_variables(image)), image.span),
        "entrypoint": guard.get("entrypoint", recipe.entrypoint),
        "command": without_verbosity(guard.get("command", recipe.command)),
        "environment": map_of(span, {**recipe.variables, **_variables(guard)}),
        "labels": _obeyed_labels(guard) or None,
        "volumes": seq_of(span, sorted(mounts)) or None,
        "files": map_of(span, configs) or None,
    }
    return map_of(span, {**guard, **changed})


def _hardening(guard: Map) -> Iterator[Text]:
    yield from (text_at(f"cap_drop {name}", name.span) for name in fields.texts(guard, "cap_drop"))
    yield from (
        text_at("no-new-privileges", each.span)
        for each in fields.texts(guard, "security_opt")
        if _NO_NEW_PRIVILEGES.fullmatch(each)
    )
    if fields.may_be_true(guard.get("read_only")):
        yield text_at("read_only", guard.key_span("read_only"))
    if (user := fields.text(guard, "user")) and user.partition(":")[0] not in ("0", "root"):
        yield text_at("a user other than root", user.span)


def _powers(guard: Map) -> Iterator[Text]:
    for key in ("cap_add", "devices", "ports", "security_opt"):
        for entry in fields.items(guard, key):
            if not _NO_NEW_PRIVILEGES.fullmatch(words := " ".join(map(as_written, texts_in(entry)))):
                yield text_at(f"{key} {words}", entry.span)
    if (user := fields.text(guard, "user")) and user.partition(":")[0] in ("0", "root"):
        yield text_at("user root", user.span)


def _files_of_guard(guard: Map, around: Surroundings, recipe: Recipe) -> Iterator[str]:
    """Where a guard is given the whole project, only its rules and what its commands name are its own."""
    placed = placed_in(guard, around, recipe)
    written = {each.target for each in _attachments(guard, around.is_compose) if each.writable}
    for source, target in placed:
        is_whole = posixpath.relpath(f"/{around.folder}", f"/{source}").partition("/")[0] != ".."
        if is_whole:
            endings = ("conf", "acl", "txt") if target.startswith("/etc/") else ("conf", "acl")
            yield from (f"{source}/*.{ending}" for ending in endings)
        elif not (target in written and _is_scratch(target)):
            yield source
    for node in around.start_commands(guard, recipe):
        yield from files_named_in(" ".join(texts_in(node)), placed, around.inputs.files)


def _is_scratch(target: str) -> bool:
    """Tell whether a path looks like one where a program keeps its logs or its cache."""
    return _SCRATCH.search(target) is not None and "docker" not in target


def _attachments(service: Map, is_compose: bool) -> list[Attachment]:
    return [each for each in mounts_of(service, is_compose=is_compose) if isinstance(each, Attachment)]


def placed_in(service: Map, around: Surroundings, recipe: Recipe) -> list[Placed]:
    binds = (each for each in _attachments(service, around.is_compose) if each.kind == "bind")
    paths = (
        (each.source and around.client_file(around.host_path(each.source)), each.target) for each in binds
    )
    mounted = [Placed(path, target) for path, target in paths if path]
    return [*mounted, *around.placed_files(service), *recipe.copied]


def _variables(service: Map) -> dict[str, Text]:
    """A variable that comes from the host gets its own name for a value."""
    return {
        _showable(name): text_at(name, span) if value is None else _as_text(value)
        for name, (value, span) in variables_in(service, "environment").items()
    }


def _showable(name: str) -> str:
    """A slip such as `TOKEN:abc` puts a value where the name belongs."""
    return str(name) if is_a_name(name, has_value=True) else f"(unusual name {digest_of(name)[:4]})"


def _as_text(value: Text) -> Text:
    """`1` and `"1"` are one value to a container."""
    return value if isinstance(value, Filled) else text_at(value, value.span, plain=False)


def _obeyed_labels(service: Map) -> Map:
    labels: dict[str, Node] = {}
    for holder in (service, fields.mapping(service, "deploy")):
        if isinstance(written := as_entries(holder.get("labels", map_at(holder.span))), Map):
            labels |= {key: _as_text(value) for key, value in written.items() if isinstance(value, Text)}
    return map_of(
        service.key_span("labels"), {key: labels[key] for key in filter(_OBEYED_LABEL.match, labels)}
    )
