"""The one place where facts become verdicts. For each control, the weakest fact decides."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from ipaddress import ip_network
from typing import NamedTuple

from posture.deploy import controls as c
from posture.deploy.model import host_paths
from posture.deploy.model.addresses import Network, breadth_of, internal_part, touches_a_site_range, within
from posture.deploy.model.facts import Doubt, Fact, Restriction, Unpinned
from posture.deploy.model.grants import (
    Capability,
    Device,
    Egress,
    Ingress,
    Limit,
    Mount,
    Peer,
    Power,
    Privilege,
    Secret,
    Syscalls,
    User,
)
from posture.deploy.parsing.placeholders import BLANK, all_shown, is_unset, shown, unset_reason
from posture.deploy.readers.common.capabilities import undoing_doubts
from posture.deploy.verdict import STRENGTH, Outcome, Verdict
from posture.findings import Span

CONTROLS_THAT_OPEN = (c.HOST_SHARING, c.CONTROL_SOCKET, c.CAPABILITIES, c.HOST_PATHS)
"""An opening's reason is also a verdict on one of these."""

_CONTRADICTED_BY = {
    Power.PRIVILEGED: c.LOST_WHEN_PRIVILEGED,
    Power.ESCALATION: (c.ESCALATION,),
    Power.HOST_NAMESPACE: (c.HOST_SHARING,),
    Power.NO_ACCESS_POLICY: (c.MANDATORY_ACCESS,),
    Power.WRITABLE_ROOT: (c.READ_ONLY,),
    Power.CONTROL_SOCKET: (c.CONTROL_SOCKET,),
    Power.CLUSTER_ADMIN: (c.CONTROL_SOCKET, *c.CREDENTIALS),
    Power.EVERY_SCOPE: (c.SCOPED_CREDENTIALS,),
    Power.SAME_ORIGIN: (c.SEPARATE_ORIGIN,),
}
_OPENING_POWERS = (Power.PRIVILEGED, Power.CONTROL_SOCKET, Power.CLUSTER_ADMIN)
_FILTERS: dict[str, Outcome] = {"allowlist": "holds", "none": "contradicted"}
# Nearly every cloud has the first. Only some have the others, which hand out credentials too.
_METADATA_ADDRESSES = """
    169.254.169.254 169.254.169.252 169.254.170.2 169.254.170.23 100.100.100.200
    fd00:ec2::254 fd00:ec2::23 fd20:ce::254
"""
_METADATA = tuple(map(ip_network, _METADATA_ADDRESSES.split()))
# Fewer internal addresses than this may be a few chosen hosts, such as a proxy.
_SMALLEST_RANGE = 256
# Every device, a block device, or the host's memory.
_DISK_RULE = re.compile(r"ALL$|[ab] |c [*1]:(\*|[12]\b)")
_MAY_REMOUNT = "it has `SYS_ADMIN`, so it may be able to mount the root again, writable"
_ASSUMED = ", unless the deployer's environment sets another value"


class _Effect(NamedTuple):
    outcome: Outcome
    about: Sequence[str]
    reason: str
    span: Span


def judge(
    facts: Iterable[Fact],
    span: Span,
    overridden: Collection[str] = (),
    always: Collection[str] = c.ALWAYS_JUDGED,
) -> dict[str, Verdict]:
    """A control in `always` gets a verdict even if no fact touches it."""
    weakest: dict[str, Verdict] = {}
    for outcome, about, reason, place in _effects(list(facts)):
        for control in about:
            if control not in weakest or STRENGTH[outcome] < STRENGTH[weakest[control].outcome]:
                weakest[control] = Verdict(outcome, reason, place)

    verdicts = {}
    for control in c.ALL:
        verdict = weakest.get(control)
        if verdict is None:
            if control not in always:
                continue
            verdict = Verdict("cannot-tell", "nothing in these files settles it", span)
        elif verdict.outcome == "holds" and control in overridden:
            reason = f"the launcher changes this at run time; in the file, {verdict.reason}"
            verdict = Verdict("cannot-tell", reason, verdict.span)
        verdicts[control] = verdict
    return verdicts


def doubts_from(other_reading: Iterable[Fact], span: Span, condition: str) -> Iterator[Fact]:
    """Where the files can be read in a second way, a control is confirmed only if both ways confirm it."""
    for control, verdict in judge(other_reading, span).items():
        if verdict.outcome != "holds":
            yield Doubt(
                (control,), reason=f"{condition}, {verdict.reason}", span=verdict.span, is_summary=True
            )


def opening_in(facts: Sequence[Fact]) -> Verdict | None:
    """The first grant that amounts to the host itself. A boundary that gives one adds no depth."""
    for fact in facts:
        if reason := _why_it_opens(fact):
            return Verdict("contradicted", reason + _ASSUMED * fact.assumed, fact.span)
    root = next((each for each in facts if isinstance(each, User) and each.is_root), None)
    views = (each for each in facts if isinstance(each, Mount) and not each.shows_sockets)
    if root and any(host_paths.cleaned(each.source) == "/" for each in views):
        return Verdict("contradicted", "it is root, and sees the host's whole file system", root.span)
    return None


def _why_it_opens(fact: Fact) -> str | None:
    match fact:
        case Privilege(power=power) if power in _OPENING_POWERS:
            return _reason(fact)
        case Capability(name="ALL", over_host=True):
            return "it has every capability, which amounts to root on the host"
        case Capability(name="SYS_MODULE", over_host=True):
            return "it has `SYS_MODULE`, so it can load code into the host's kernel"
        case Device(name=name) if _DISK_RULE.match(name) or host_paths.is_disk(name):
            return f"it can open a disk of the host ({shown(name)})"
        case Mount(source=source, writable=writable) if BLANK not in source:
            path = host_paths.cleaned(source)
            if writable and fact.shows_sockets and host_paths.controls_the_host(path):
                return f"the host's {shown(source)} is mounted writable"
            if host_paths.is_disk(path):
                return f"it can open a disk of the host ({shown(source)})"
            if fact.shows_sockets and (socket := host_paths.control_socket_in(source)) and socket.is_certain:
                return socket.reason
    return None


def _reason(grant: Privilege | User | Syscalls | Limit | Egress | Ingress | Secret) -> str:
    return grant.reason or f"it is given {grant.value}"


def _effects(facts: Sequence[Fact]) -> Iterator[_Effect]:
    for fact in facts:
        for effect in _effects_of(fact):
            if not fact.assumed or isinstance(fact, Doubt):
                yield effect
            else:
                outcome = "cannot-tell" if effect.outcome == "holds" else effect.outcome
                yield effect._replace(outcome=outcome, reason=effect.reason + _ASSUMED)
    yield from _taken_together(facts)


def _effects_of(fact: Fact) -> Iterator[_Effect]:
    span = fact.span
    match fact:
        case Restriction():
            yield _Effect("holds", fact.about, fact.reason, span)
        case Doubt():
            yield _Effect("cannot-tell", fact.about, fact.reason, span)
        case Unpinned():
            yield _Effect("contradicted", [c.PINNED], fact.reason, span)
        case User(is_root=is_root):
            outcome: Outcome = "cannot-tell" if is_root is None else "contradicted" if is_root else "holds"
            yield _Effect(outcome, [c.NON_ROOT], _reason(fact), span)
        case Privilege(power=power):
            yield _Effect("contradicted", _CONTRADICTED_BY.get(power, ()), _reason(fact), span)
            if power is Power.PRIVILEGED:
                yield _Effect("cannot-tell", [c.READ_ONLY], _MAY_REMOUNT, span)
            if power is Power.CONTROL_SOCKET:
                yield _Effect("cannot-tell", c.OTHER_NETWORK, _reason(fact), span)
        case Capability() if fact.name == "ALL" or not fact.is_chosen:
            yield _Effect("contradicted", [c.CAPABILITIES], fact.reason or f"it keeps {fact.value}", span)
        case Device():
            reason = fact.reason or f"it has a device of the host ({shown(fact.name)})"
            yield _Effect("cannot-tell", [c.HOST_SHARING], reason, span)
        case Syscalls():
            yield _Effect(_FILTERS.get(fact.filter, "cannot-tell"), [c.HOST_INTERFACE], _reason(fact), span)
        case Mount():
            yield from _of_mount(fact)
        case Secret():
            outcome = "contradicted" if fact.is_credential else "cannot-tell"
            yield _Effect(outcome, [c.AMBIENT_SECRETS], _reason(fact), span)
        case Egress():
            yield from _of_egress(fact)
        case Ingress():
            is_open = breadth_of(fact.addresses) == "open"
            reason = fact.reason or f"connections are let in from {fact.value}"
            review = "" if is_open else "; a person must judge whether that is only the controller"
            yield _Effect("contradicted" if is_open else "cannot-tell", [c.INGRESS], reason + review, span)
        case Peer():
            yield from _of_peer(fact)
        case Limit(resource="memory" | "cpu" | "processes" | "deadline"):
            outcome = "contradicted" if fact.amount is None else "holds"
            yield _Effect(outcome if fact.is_decisive else "cannot-tell", fact.controls, _reason(fact), span)


def _taken_together(facts: Sequence[Fact]) -> Iterator[_Effect]:
    """What no single grant shows, and reasons that name several."""
    if opening := opening_in(facts):
        lost = (c.READ_ONLY, *c.MOUNTS, c.EGRESS, c.MEMORY, c.CPU, c.PROCESSES)
        yield _Effect("cannot-tell", lost, f"{opening.reason}, so it can lift this restriction", opening.span)
    for doubt in undoing_doubts(each for each in facts if isinstance(each, Capability) and each.over_host):
        yield _Effect("cannot-tell", doubt.about, doubt.reason, doubt.span)
    if chosen := [each for each in facts if isinstance(each, Capability) and each.is_chosen]:
        names = all_shown(each.name for each in chosen)
        yield _Effect("cannot-tell", [c.CAPABILITIES], f"it keeps {names}", chosen[0].span)
    for each in facts:
        if isinstance(each, Capability) and each.over_host and each.name in ("ALL", "SYS_ADMIN"):
            yield _Effect("cannot-tell", [c.READ_ONLY], _MAY_REMOUNT, each.span)
    if read_only := [each for each in facts if isinstance(each, Mount) and not each.writable]:
        paths = all_shown(each.source for each in read_only)
        reason = f"it can read {paths} on the host; a person must judge whether that is safe"
        yield _Effect("cannot-tell", [c.HOST_PATHS], reason, read_only[0].span)
    egress = [each for each in facts if isinstance(each, Egress) and each.networks]
    if egress and breadth_of(network for each in egress for network in each.addresses) != "listed":
        reason = "the addresses that it may reach are too many to call a list"
        yield _Effect("cannot-tell", [c.EGRESS, c.DNS], reason, egress[0].span)


def _of_mount(mount: Mount) -> Iterator[_Effect]:
    source, span = mount.source, mount.span
    name, path = shown(source), host_paths.cleaned(source)
    if mount.writable:
        yield _Effect(
            "contradicted", [c.HOST_PATHS], mount.reason or f"{name} is a host path, mounted writable", span
        )
    if is_unset(source):
        yield _Effect("cannot-tell", c.MOUNTS, unset_reason(source), span)
    if source.startswith(BLANK):
        yield _Effect("cannot-tell", [c.HOST_SHARING], f"{unset_reason(source)}, and could be a device", span)
    if BLANK in source:
        return
    assumed = _ASSUMED * (is_unset(source) and not mount.assumed)
    if path == "/":
        reason = mount.reason or "the host's whole file system is mounted"
        yield _Effect("contradicted", [c.HOST_PATHS], reason + assumed, span)
    if socket := host_paths.control_socket_in(source):
        if not mount.shows_sockets:
            socket = host_paths.Socket(False, "it sees the host's sockets, so their permissions decide")
        outcome: Outcome = "contradicted" if socket.is_certain else "cannot-tell"
        yield _Effect(outcome, [c.CONTROL_SOCKET], socket.reason + assumed, span)
        if socket.is_certain:
            yield _Effect("cannot-tell", c.OTHER_NETWORK, socket.reason + assumed, span)
    if host_paths.may_hold_a_socket(path, mount.writable):
        reason = f"the host path {name} could be or hold a socket to the outside"
        yield _Effect("cannot-tell", c.OTHER_NETWORK, reason, span)
    if mount.shows_sockets and (path == "/proc" or (path == "/sys" and mount.writable)):
        yield _Effect("cannot-tell", [c.HOST_SHARING], f"mounting {name} exposes the host's kernel", span)
    if host_paths.exposes_devices(path):
        yield _Effect("cannot-tell", [c.HOST_SHARING], f"mounting {name} exposes the host's devices", span)
    if mount.writable and mount.shows_sockets and host_paths.exposes_cgroups(path):
        reason = f"{name} is writable and holds the host's cgroups, so it may lift its own limits"
        yield _Effect("cannot-tell", [c.MEMORY, c.CPU, c.PROCESSES], reason, span)


def _of_egress(egress: Egress) -> Iterator[_Effect]:
    span, reason = egress.span, egress.reason or f"it may connect to {egress.value}"
    only_dns = egress.ports is not None and (egress.ports.first, egress.ports.last) == (53, 53)
    internal: list[Network] = internal_part(egress.addresses)
    is_open = breadth_of(egress.addresses) == "open"

    if is_open and only_dns:
        yield _Effect(
            "cannot-tell", [c.EGRESS], "it may reach port 53 of any address, which can carry data out", span
        )
    elif is_open:
        yield _Effect("contradicted", [c.EGRESS], reason, span)

    if is_open and egress.may_use_port(53) and not (egress.ports and egress.ports.name):
        yield _Effect("contradicted", [c.DNS], f"{reason}, so it can ask any name server", span)
    elif is_open or egress.may_use_port(53):
        yield _Effect("cannot-tell", [c.DNS], f"{reason}, where something may resolve any name", span)

    if not egress.networks:
        about = [c.INTERNAL_REACH] if only_dns else [c.INTERNAL_REACH, c.METADATA]
        yield _Effect("cannot-tell", about, f"{reason}; what that leads to is not in these files", span)
    elif internal:
        is_range = sum(network.num_addresses for network in internal) >= _SMALLEST_RANGE and not only_dns
        # The internet less the private ranges still has some for special uses, which may lead nowhere.
        is_range = is_range and (not is_open or touches_a_site_range(internal))
        outcome: Outcome = "contradicted" if is_range else "cannot-tell"
        yield _Effect(outcome, [c.INTERNAL_REACH], f"{reason}, which includes private addresses", span)

    reached = [each for each in _METADATA if any(within(each, network) for network in internal)]
    if reached and not only_dns:
        is_certain = (
            reached[0] == _METADATA[0]
            and egress.may_use_port(80)
            and not (egress.ports and egress.ports.name)
        )
        what = (
            "the metadata service's address"
            if reached[0] == _METADATA[0]
            else f"{reached[0][0]}, where some clouds hand out credentials"
        )
        yield _Effect(
            "contradicted" if is_certain else "cannot-tell",
            [c.METADATA],
            f"{reason}, which includes {what}",
            span,
        )


def _of_peer(peer: Peer) -> Iterator[_Effect]:
    reason = peer.reason or f"it shares a {peer.shares} with {shown(peer.name)}"
    if Peer.OPEN_NETWORK in peer.reaches:
        reason += ", which is on an open network too, and so decides what gets out"
        yield _Effect("cannot-tell", c.NETWORK, reason, peer.span)
    else:
        yield _Effect("cannot-tell", (c.INTERNAL_REACH, c.INGRESS), reason, peer.span)
