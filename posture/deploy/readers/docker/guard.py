"""What `diff` watches of a container that guards another, such as a proxy or a firewall."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from posture.deploy.model.facts import Fact
from posture.deploy.model.watched import WatchedFiles, WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import as_written, shown, without_variables
from posture.deploy.readers.common.commands import is_harmless
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.guards import (
    QUIET_VARIABLES,
    WHY_IT_MATTERS,
    Role,
    hosts_of_guards,
    looks_like_a_guard,
    without_verbosity,
)
from posture.deploy.readers.docker.local_image import built_by_hand
from posture.deploy.readers.docker.placed import files_named_in
from posture.deploy.readers.docker.surroundings import Recipe, Surroundings
from posture.deploy.readers.docker.values import one_or_more
from posture.deploy.readers.docker.watching import attachments_of, obeyed_labels, placed_in, variable_values
from posture.files.disk import normalise
from posture.findings import InputError
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, map_of, seq_of, text_at, texts_in
from posture.text import Plural

_NO_NEW_PRIVILEGES = regex("no-new-privileges([:=]true)?")
_SCRATCH = regex(r"(?:^|/)(?:logs?|spool|cache|tmp|run|dumps?|flows?)(?:/[^.]*)?$|\.(?:log|pid|sock|jsonl)$")
_VERSION_LISTS = ("go.mod", "go.sum", "*.lock", "package-lock.json", "requirements*.txt")
# Documents, error pages and tests lie in a guard's folders, and hold no rules.
_NO_RULES = (
    *("*.md", "*.html", "*.css", "ERR_*", "LICENSE*"),
    *("test_*.py", "*_test.py", "*_test.go", "*.test.[jt]s"),
    *_VERSION_LISTS,
)
# A guard's peers are grants already, and the rest says when and how it runs, not what it lets through.
_QUIET_SETTINGS = """
    attach container_name cpu_shares cpus depends_on expose healthcheck hostname init logging mem_limit
    mem_reservation memswap_limit networks pids_limit platform pull_policy restart shm_size stdin_open
    stop_grace_period stop_signal tmpfs tty ulimits deploy.resources deploy.restart_policy
"""


def watched_guard(
    name: str, role: Role, guard: Map, around: Surroundings, configs: Mapping[str, Text] = {}
) -> Iterator[Fact]:
    """Watch a guard's definition and files. `configs` are the files that its definition holds, by path."""
    recipe, span = around.image(guard).recipe, guard.span
    recipe = built_by_hand(guard, around, name) if recipe == Recipe() else recipe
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
    for label, pieces, only_takes in (
        (f"the hardening of {shared['label']}", _hardening(guard), True),
        (Plural(f"the powers and ports of {shared['label']}"), _powers(guard), False),
    ):
        yield WatchedText(
            pieces=tuple(sorted(pieces)),
            only_takes=only_takes,
            only_gives=not only_takes,
            **{**shared, "label": label, "lists_hosts": False},
        )
    steps = [each for step in recipe.steps for each in step if not is_harmless(each)]
    steps = [each for each in steps if not (each.startswith(("chown", "chmod")) and _is_scratch(each))]
    yield WatchedText(pieces=tuple(steps), **shared)
    rules = (each for each in files if not any(map(PurePosixPath(each).match, _VERSION_LISTS)))
    yield WatchedFiles(patterns=tuple(rules), ignored=_NO_RULES, **shared)
    names = (each.get("path") if isinstance(each, Map) else each for each in one_or_more(guard, "env_file"))
    paths = (around.client_file(around.host_path(each)) for each in names if isinstance(each, Text))
    label = Plural(f"the env files of {shared['label']}")
    yield WatchedFiles(
        patterns=tuple(filter(None, paths)),
        is_secret=True,
        **{**shared, "label": label, "lists_hosts": False},
    )


def watched_unbound_proxy(service: Map, around: Surroundings) -> Iterator[Fact]:
    """A proxy that no bound file starts most likely has its rules in a folder such as `proxy` or `squid`."""
    variables = {name: value for name, value in variable_values(service).items() if "proxy" in name.lower()}
    files, folders = around.inputs.files, list[str]()
    for top in dict.fromkeys([around.folder or ".", "."]) if hosts_of_guards(variables) else ():
        with suppress(InputError):
            paths = (normalise(f"{top}/{name}") for name in files.names_in(top) if looks_like_a_guard([name]))
            folders += filter(files.is_dir, paths)
    if folders:
        yield WatchedFiles(
            label=Plural("the files of its proxy"),
            patterns=tuple(folders),
            ignored=(*_NO_RULES, "*[Dd]ockerfile*", "Containerfile*"),
            is_protection=True,
            may_go=True,
            lists_hosts=True,
            reason="it most likely sets up the proxy that the code is told to use",
            span=service.span,
        )


def _definition(
    guard: Map, around: Surroundings, recipe: Recipe, configs: Mapping[str, Text], files: Sequence[str]
) -> Map:
    """Give a guard's settings one spelling, without its image's version."""
    span, image = guard.span, fields.text(guard, "image")
    mounts = []
    for kind, source, target, writable, *_ in attachments_of(guard, around.is_compose):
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
        "environment": map_of(span, {**recipe.variables, **variable_values(guard)}),
        "labels": obeyed_labels(guard) or None,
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
    written = {each.target for each in attachments_of(guard, around.is_compose) if each.writable}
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
