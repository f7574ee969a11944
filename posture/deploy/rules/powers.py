"""Rules on what the code can undo by itself. A restriction that it can lift is not confirmed."""

from collections.abc import Iterator, Sequence

from posture.deploy import controls as c
from posture.deploy.model import host_paths
from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Capability, Group, User
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import BLANK, shown
from posture.deploy.rules.effect import Effect, effect
from posture.deploy.rules.openings import openings

_CGROUP_LIMITS = (c.MEMORY, c.CPU, c.PROCESSES)
# What stands around a process, unlike its user or its filter, which it keeps whatever it does.
_SURROUNDINGS = (c.READ_ONLY, *c.MOUNTS, c.EGRESS, *_CGROUP_LIMITS)
_ENGINE_GROUPS = ("docker", "podman", "lxd", "incus-admin", "libvirt")
_LIFTED_BY = {
    **dict.fromkeys(("SYS_ADMIN", "SYS_MODULE", "SYS_RAWIO", "SYS_BOOT"), _SURROUNDINGS),
    "DAC_READ_SEARCH": (c.HOST_PATHS, c.CONTROL_SOCKET),  # It opens files by handle, whatever is mounted.
    "NET_ADMIN": c.NETWORK,
    "SYS_NICE": (c.CPU,),  # A quota does not bind a real-time process.
    **dict.fromkeys(("MAC_ADMIN", "MAC_OVERRIDE"), (c.MANDATORY_ACCESS,)),
}


def openings_lift_restrictions(sandbox: Sandbox) -> Iterator[Effect]:
    """Through an opening, the code can start a process on the host that no restriction binds."""
    outlasts = any(each.is_beyond_the_host for each in sandbox.limits_on("deadline"))
    everything = [each for each in c.SANDBOX if each != c.PINNED and not (outlasts and each == c.DEADLINE)]
    for grant, reason in openings(sandbox):
        is_a_default = isinstance(grant, User) or (isinstance(grant, Capability) and not grant.is_chosen)
        yield _lifts(_SURROUNDINGS if is_a_default else everything, grant, reason)


def capabilities_lift_restrictions(sandbox: Sandbox) -> Iterator[Effect]:
    for each in (each for each in sandbox.capabilities if each.is_usable):
        if each.over_host:
            for name in filter(each.includes, _LIFTED_BY):
                yield _lifts(_LIFTED_BY[name], each, f"it has {_named(each, name)}")
        elif each.includes("SYS_ADMIN"):
            # A user namespace may remount what was mounted inside it.
            yield _lifts([c.READ_ONLY], each, f"it has {_named(each, 'SYS_ADMIN')}")


def unknown_capabilities_may_lift_restrictions(sandbox: Sandbox) -> Iterator[Effect]:
    for doubt in sandbox.doubts:
        if Field.CAPABILITIES in doubt.about:
            reason = f"{doubt.reason}; with some capabilities it could lift this restriction"
            yield effect("cannot-tell", _SURROUNDINGS, doubt, reason)


def host_processes_lead_to_their_files(sandbox: Sandbox) -> Iterator[Effect]:
    may_trace = any(
        each.over_host and each.is_usable and each.includes("SYS_PTRACE") for each in sandbox.capabilities
    )
    is_alone = not sandbox.may_be_root and all(user.is_dedicated for user in sandbox.users)
    for shared in sandbox.sharing("PID"):
        if may_trace:
            yield _lifts(_SURROUNDINGS, shared, "it sees the host's processes, and may trace them")
        elif not is_alone:
            reason = "it sees the host's processes, so it may reach their files under `/proc`"
            yield effect("cannot-tell", c.MOUNTS, shared, reason)


def sockets_may_lift_restrictions(sandbox: Sandbox) -> Iterator[Effect]:
    """These are not certainly openings, since the host decides what answers there."""
    mounts = [each for each in sandbox.mounts if BLANK not in each.source]
    for mount in mounts:
        if mount.shows_sockets and host_paths.may_start_processes(host_paths.cleaned(mount.source)):
            yield _lifts(_SURROUNDINGS, mount, f"{shown(mount.source)} may let it start a host process")
    if any(host_paths.control_socket_in(each.source) for each in mounts):
        for group in sandbox.facts:
            if isinstance(group, Group) and group.name in _ENGINE_GROUPS:
                yield _lifts(_SURROUNDINGS, group, f"the group {shown(group.name)} may command an engine")


def writable_cgroups_lift_limits(sandbox: Sandbox) -> Iterator[Effect]:
    for point in sandbox.mount_points:
        if point.writable and point.file_system == "cgroup":
            yield _lifts(_CGROUP_LIMITS, point, "its cgroup is mounted writable")
    for mount in (each for each in sandbox.mounts if each.writable and each.shows_sockets):
        if BLANK not in mount.source and host_paths.exposes_cgroups(host_paths.cleaned(mount.source)):
            yield _lifts(
                _CGROUP_LIMITS, mount, f"{shown(mount.source)} is writable and holds the host's cgroups"
            )


def root_writes_kernel_settings(sandbox: Sandbox) -> Iterator[Effect]:
    for point in sandbox.mount_points if sandbox.may_be_root else ():
        if point.writable and point.file_system in ("proc", "sysfs"):
            reason = f"it may be root, and can write the kernel's settings through `{point.file_system}`"
            yield effect("cannot-tell", c.HOST_PATHS, point, reason)


def lifted_by_what_is_not_described(sandbox: Sandbox) -> tuple[str, ...]:
    """The controls that cannot be confirmed, because the reader says nothing of what could undo them."""
    has_capabilities = sandbox.statements_on(Field.CAPABILITIES) or sandbox.capabilities
    has_namespaces = sandbox.statements_on(Field.NAMESPACES)
    return () if has_capabilities and has_namespaces else _SURROUNDINGS


def _lifts(controls: Sequence[str], fact: Fact, cause: str) -> Effect:
    return effect("cannot-tell", controls, fact, f"{cause}; with that it can lift this restriction")


def _named(capability: Capability, name: str) -> str:
    if capability.name != "ALL":
        return shown(capability.name)
    return f"`{name}`" if capability.excepted else "every capability"


RULES = (
    openings_lift_restrictions,
    capabilities_lift_restrictions,
    unknown_capabilities_may_lift_restrictions,
    host_processes_lead_to_their_files,
    sockets_may_lift_restrictions,
    writable_cgroups_lift_limits,
    root_writes_kernel_settings,
)
