"""Grants that amount to the host itself. A boundary that gives one adds no depth."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model import host_paths
from posture.deploy.model.grants import Capability, Device, Grant, Mount, Power, Privilege
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import BLANK, shown
from posture.deploy.rules.effect import ASSUMED
from posture.deploy.verdict import Verdict
from posture.patterns import regex

CONTROLS_THAT_OPEN = (c.HOST_SHARING, c.CONTROL_SOCKET, c.CAPABILITIES, c.HOST_PATHS)
"""An opening's reason is also a verdict on one of these."""

_OPENING_POWERS = (Power.PRIVILEGED, Power.CONTROL_SOCKET, Power.CLUSTER_ADMIN)
# Every device, a block device, or the host's memory.
_DISK_RULE = regex(r"ALL$|[ab] |c [*1]:(\*|[12]\b)")


def opening_in(sandbox: Sandbox) -> Verdict | None:
    for grant, reason in openings(sandbox):
        return Verdict(
            "contradicted", reason + ASSUMED if grant.assumed else reason, grant.span, grant.controls
        )
    return None


def openings(sandbox: Sandbox) -> Iterator[tuple[Grant, str]]:
    """Each with the reason why it is one."""
    for fact in sandbox.facts:
        if isinstance(fact, Grant) and (reason := why_it_opens(fact)):
            yield fact, reason
    if any(not each.shows_sockets and host_paths.cleaned(each.source) == "/" for each in sandbox.mounts):
        roots = (user for user in sandbox.users if user.is_root)
        yield from ((user, "it is root, and sees the host's whole file system") for user in roots)


def why_it_opens(grant: Grant) -> str | None:
    match grant:
        case Privilege(power=power) if power in _OPENING_POWERS:
            return grant.reason or f"it is given {grant.value}"
        case Capability(name="ALL", over_host=True) if not grant.excepted:
            return "it has every capability, which amounts to root on the host"
        case Capability(over_host=True) if grant.includes("SYS_MODULE"):
            return "it has `SYS_MODULE`, so it can load code into the host's kernel"
        case Device(name=name) if _DISK_RULE.match(name) or host_paths.is_disk(name):
            return f"it can open a disk of the host ({shown(name)})"
        case Mount(source=source, writable=writable) if BLANK not in source:
            path = host_paths.cleaned(source)
            if writable and grant.shows_sockets and host_paths.controls_the_host(path):
                return f"the host's {shown(source)} is mounted writable"
            if host_paths.is_disk(path):
                return f"it can open a disk of the host ({shown(source)})"
            if grant.shows_sockets and (socket := host_paths.control_socket_in(source)) and socket.is_certain:
                return socket.reason
    return None
