"""Rules on what is mounted: where it comes from, and where it appears."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model import host_paths
from posture.deploy.model.grants import Mount
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import BLANK, all_shown, is_unset, shown, unset_reason
from posture.deploy.rules.effect import ASSUMED, Effect, effect


def host_paths_are_given(sandbox: Sandbox) -> Iterator[Effect]:
    for mount in sandbox.mounts:
        if mount.writable:
            reason = mount.reason or f"{shown(mount.source)} is a host path, mounted writable"
            yield effect("contradicted", c.HOST_PATHS, mount, reason)
    for mount, path in _with_paths(sandbox):
        if path == "/":
            reason = mount.reason or "the host's whole file system is mounted"
            yield effect("contradicted", c.HOST_PATHS, mount, _if_default(mount, reason))
    if read_only := [each for each in sandbox.mounts if not each.writable and not is_unset(each.source)]:
        paths = all_shown(each.source for each in read_only)
        reason = f"it can read {paths} on the host; a person must judge whether that is safe"
        yield effect("cannot-tell", c.HOST_PATHS, read_only[0], reason)


def unknown_sources(sandbox: Sandbox) -> Iterator[Effect]:
    for mount in sandbox.mounts:
        if is_unset(mount.source):
            yield effect("cannot-tell", c.MOUNTS, mount, unset_reason(mount.source))
        if mount.source.startswith(BLANK):
            reason = f"{unset_reason(mount.source)}, and could be a device"
            yield effect("cannot-tell", c.HOST_SHARING, mount, reason)


def mounted_sockets(sandbox: Sandbox) -> Iterator[Effect]:
    for mount, path in _with_paths(sandbox):
        if socket := host_paths.control_socket_in(mount.source):
            if not mount.shows_sockets:
                socket = host_paths.Socket(False, "it sees the host's sockets, so their permissions decide")
            reason = _if_default(mount, socket.reason)
            yield effect(
                "contradicted" if socket.is_certain else "cannot-tell", c.CONTROL_SOCKET, mount, reason
            )
        if host_paths.may_hold_a_socket(path, mount.writable):
            reason = f"the host path {shown(mount.source)} could be or hold a socket to the outside"
            yield effect("cannot-tell", c.OTHER_NETWORK, mount, reason)


def mounted_kernel_paths(sandbox: Sandbox) -> Iterator[Effect]:
    for mount, path in _with_paths(sandbox):
        name = shown(mount.source)
        if mount.shows_sockets and (path == "/proc" or (path == "/sys" and mount.writable)):
            yield effect("cannot-tell", c.HOST_SHARING, mount, f"mounting {name} exposes the host's kernel")
        if host_paths.exposes_devices(path):
            yield effect("cannot-tell", c.HOST_SHARING, mount, f"mounting {name} exposes the host's devices")


def writable_base_system(sandbox: Sandbox) -> Iterator[Effect]:
    for point in (each for each in sandbox.mount_points if each.writable):
        target = host_paths.cleaned(f"/{point.target}")
        if target in (*host_paths.BASE_SYSTEM, *host_paths.LOCAL_PROGRAMS):
            yield effect(
                "cannot-tell", c.READ_ONLY, point, "a writable mount covers a folder of the base system"
            )
        elif BLANK in target.split("/")[1]:
            yield effect("cannot-tell", c.READ_ONLY, point, "a variable decides what a writable mount covers")


def mounted_cluster_credentials(sandbox: Sandbox) -> Iterator[Effect]:
    for point in sandbox.mount_points:
        if not point.file_system and host_paths.is_for_cluster_credentials(point.target):
            reason = "something is mounted where `kubectl` looks for a cluster's credentials"
            yield effect("cannot-tell", c.CONTROL_SOCKET, point, reason)


def _with_paths(sandbox: Sandbox) -> Iterator[tuple[Mount, str]]:
    """The mounts whose source is known or has a default, each with its cleaned path."""
    return ((each, host_paths.cleaned(each.source)) for each in sandbox.mounts if BLANK not in each.source)


def _if_default(mount: Mount, reason: str) -> str:
    return reason + ASSUMED if is_unset(mount.source) and not mount.assumed else reason


RULES = (
    host_paths_are_given,
    unknown_sources,
    mounted_sockets,
    mounted_kernel_paths,
    writable_base_system,
    mounted_cluster_credentials,
)
