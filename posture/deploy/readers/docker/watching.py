"""What `diff` watches around a container: its start, and the text that other programs obey."""

import re
from collections.abc import Iterator, Mapping

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.watched import WatchedText, WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, shown
from posture.deploy.parsing.safe_text import is_a_name
from posture.deploy.readers.common.commands import commands_in, watched_agent_switches
from posture.deploy.readers.common.guards import QUIET_VARIABLES
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.local_image import built_by_hand
from posture.deploy.readers.docker.mounts import Attachment, mounts_of
from posture.deploy.readers.docker.network import may_filter
from posture.deploy.readers.docker.placed import Placed
from posture.deploy.readers.docker.startup import StartUp
from posture.deploy.readers.docker.surroundings import Recipe, Surroundings
from posture.deploy.readers.docker.values import as_entries
from posture.findings import Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, map_at, map_of, text_at
from posture.text import Plural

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


def watched_in(service: Map, around: Surroundings, recipe: Recipe) -> Iterator[Fact]:
    span = service.span
    recipe = built_by_hand(service, around, ".") if recipe == Recipe() else recipe
    start = StartUp(around.inputs.files, placed_in(service, around, recipe))
    commands = [each for node in around.start_commands(service, recipe) for each in commands_in(node)]
    yield from start.watched(commands, span, may_filter=may_filter(service), steps=recipe.steps)
    yield from watched_agent_switches([*commands, *start.texts], span)
    if secrets := sorted({each.source for each in recipe.copied if _SECRET_FILE.search(each.source)}):
        yield WatchedText(
            label="what its Dockerfile copies in",
            pieces=tuple(text_at(f"COPY {each}", span) for each in secrets),
            only_gives=True,
            reason="a file with such a name usually holds credentials",
            span=span,
        )
    variables = {**recipe.variables, **variable_values(service), **around.more_variables}
    read = {
        name: value
        for name, value in variables.items()
        if (name in start.variables and name not in ("PATH", "HOME") and value != name)
        or (start.sets_a_firewall and _FIREWALL_VARIABLE.search(name))
    }
    if start.sets_a_firewall or start.variables:
        yield WatchedTree(
            label=Plural("the variables that its start-up reads"),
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
    labels = obeyed_labels(service)
    if (switch := labels.get("traefik.enable")) == "false" and switch is not None:
        del labels["traefik.enable"]
        yield protection("`traefik.enable: false` keeps Traefik from publishing it", switch.span)
    if labels:
        yield WatchedTree(
            label=Plural("its labels"),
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
        if not all(map(_QUIET_ARGUMENT.fullmatch, secret)) and any(variable_facts(name, value, place)):
            yield WatchedText(
                label=f"the build argument `{_showable(name)}`",
                pieces=(text_at(" ".join(names), place),),
                only_gives=True,
                is_secret=True,
                reason="it comes from the host, and can stay in the image",
                span=place,
            )


def attachments_of(service: Map, is_compose: bool) -> list[Attachment]:
    return [each for each in mounts_of(service, is_compose=is_compose) if isinstance(each, Attachment)]


def placed_in(service: Map, around: Surroundings, recipe: Recipe) -> list[Placed]:
    binds = (each for each in attachments_of(service, around.is_compose) if each.kind == "bind")
    paths = (
        (each.source and around.client_file(around.host_path(each.source)), each.target) for each in binds
    )
    mounted = [Placed(path, target) for path, target in paths if path]
    return [*mounted, *around.placed_files(service), *recipe.copied]


def variable_values(service: Map) -> dict[str, Text]:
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


def obeyed_labels(service: Map) -> Map:
    labels: dict[str, Node] = {}
    for holder in (service, fields.mapping(service, "deploy")):
        if isinstance(written := as_entries(holder.get("labels", map_at(holder.span))), Map):
            labels |= {key: _as_text(value) for key, value in written.items() if isinstance(value, Text)}
    return map_of(
        service.key_span("labels"), {key: labels[key] for key in filter(_OBEYED_LABEL.match, labels)}
    )
