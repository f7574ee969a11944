"""Where a network that a Compose file declares leads."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, follows, known, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Power, Privilege
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, depending_on, is_unset, shown, unset_reason
from posture.deploy.parsing.settings import audit
from posture.deploy.readers.compose.model import ComposeModel
from posture.deploy.readers.compose.table import SECTIONS
from posture.deploy.readers.docker.network import (
    ANY_NETWORK,
    Route,
    host_network,
    host_peer,
    open_network,
    route_shown_by,
    unseen_network,
)
from posture.syntax.tree import Map, Text, text_at

_INERT_OPTION = "driver.mtu"
# These never let more out. They can decide who gets in, so `diff` watches them.
_WATCHED_OPTIONS = ("bridge.name", "bridge.enable_icc", "bridge.host_binding_ipv4", "encrypted")
_INTERNAL_OPTIONS = ("bridge.inhibit_ipv4", "bridge.enable_ip_masquerade")


def route_of(project: ComposeModel, key: str) -> Route:
    return route_shown_by(list(_facts_of(project, text_at(key, project.model.span), key)))


def declared_network_facts(project: ComposeModel, name: Text) -> Iterator[Fact]:
    """Keys with one name in the engine are one network, and whichever is made first decides what it is."""
    for key in project.aliases("networks", name):
        yield from _facts_of(project, name, key)


def _facts_of(project: ComposeModel, name: Text, key: str) -> Iterator[Fact]:
    network, label = project.entry("networks", key), f"the network {shown(name if key == name else key)}"
    if network is None:
        if key == "default":
            yield from open_network("it is on the project's default network, which is open", name.span)
        else:
            yield from unseen_network(NETWORK, f"{label} is not declared in these files", name)
        return
    yield from audit(network, SECTIONS["networks"], "networks")
    driver, real_name = fields.text(network, "driver"), project.engine_name("networks", key)
    is_external = fields.may_be_true(network.get("external"))
    if "host" in (real_name, driver) or (is_external and not real_name and key == "host"):
        yield from host_network(f"{label} is the host's", name.span)
    elif is_external:
        about = ANY_NETWORK if is_unset(real_name) else NETWORK
        yield from unseen_network(about, f"{label} is set up outside these files", real_name or name)
    elif driver not in (None, "bridge", "overlay") or is_unset(driver):
        yield from unseen_network(NETWORK, f"its driver decides where {label} leads", network)
    elif real_name == "bridge":
        yield from open_network(f"{label} is the engine's default one, which is open", name.span)
    elif (internal := fields.text(network, "internal")) is not None:
        yield from depending_on(internal, NETWORK, _bridge(label, name, network, internal))
    else:
        yield from _bridge(label, name, network, None)
    if isinstance(real_name, Filled) and real_name.unset and _is_all_placeholder(real_name.template):
        yield unknown(NETWORK, f"{label} may be one that exists: {unset_reason(real_name)}", real_name.span)


def _is_all_placeholder(template: str) -> bool:
    return template.startswith("$") and (template.endswith("}") or "{" not in template)


def _bridge(label: str, name: Text, network: Map, internal: Text | None) -> Iterator[Fact]:
    is_internal = internal is not None and fields.boolean(internal)
    span = name.span if internal is None else internal.span
    options = fields.mapping(network, "driver_opts")
    watched = {option: value for option, value in options.items() if not option.endswith(_INERT_OPTION)}
    if watched:
        yield unknown((), f"{label} has options for its driver", options.span, digest_of(watched))
    if fields.may_be_true(network.get("attachable")):
        yield Privilege(
            Power.OTHER, "a network that other containers may join", span=network.key_span("attachable")
        )
    harmless = _WATCHED_OPTIONS + _INTERNAL_OPTIONS if is_internal else _WATCHED_OPTIONS
    if not all(option.endswith(harmless) or value == "isolated" for option, value in watched.items()):
        yield from unseen_network(NETWORK, f"its options decide where {label} leads", options)
    elif is_internal:
        reason = "all of its networks are `internal`, so a stock engine routes nothing out"
        yield known(NETWORK, reason, span)
        reason = "older engines pass the name lookups of an `internal` network on to the outside"
        yield follows(Field.NAME_SERVERS, reason, span)
        yield host_peer(span)
    else:
        yield from open_network(f"{label} is not `internal`, so it is open", span)
