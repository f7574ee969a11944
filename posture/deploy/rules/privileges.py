"""Rules on the user, privileges, namespaces, capabilities and system calls."""

from collections.abc import Iterator

from posture.deploy import controls as c
from posture.deploy.model.grants import Power
from posture.deploy.model.sandbox import Sandbox
from posture.deploy.parsing.placeholders import all_shown, shown
from posture.deploy.rules.effect import Effect, effect
from posture.deploy.verdict import Outcome

_CONTRADICTED_BY = {
    Power.PRIVILEGED: c.LOST_WHEN_PRIVILEGED,
    Power.ESCALATION: (c.ESCALATION,),
    Power.NO_ACCESS_POLICY: (c.MANDATORY_ACCESS,),
    Power.WRITABLE_ROOT: (c.READ_ONLY,),
    Power.CONTROL_SOCKET: (c.CONTROL_SOCKET,),
    Power.CLUSTER_ADMIN: (c.CONTROL_SOCKET, *c.CREDENTIALS),
    Power.EVERY_SCOPE: (c.SCOPED_CREDENTIALS,),
    Power.SAME_ORIGIN: (c.SEPARATE_ORIGIN,),
}
_BY_ROOT: dict[bool | None, Outcome] = {True: "contradicted", False: "holds", None: "cannot-tell"}
_BY_FILTER: dict[str, Outcome] = {"allowlist": "holds", "none": "contradicted"}
# The checklist names none of these, and each gives less than the others do.
_LESSER_NAMESPACES = ("UTS", "user", "cgroup")


def user_is_not_root(sandbox: Sandbox) -> Iterator[Effect]:
    for user in sandbox.users:
        yield effect(_BY_ROOT[user.is_root], c.NON_ROOT, user)


def privileges_contradict(sandbox: Sandbox) -> Iterator[Effect]:
    for each in sandbox.privileges:
        yield effect("contradicted", _CONTRADICTED_BY.get(each.power, ()), each)


def host_namespaces(sandbox: Sandbox) -> Iterator[Effect]:
    sees_cgroups = any(each.file_system == "cgroup" for each in sandbox.mount_points)
    for each in sandbox.having(Power.HOST_NAMESPACE):
        if each.detail != "cgroup" or sees_cgroups:
            yield effect(
                "cannot-tell" if each.detail in _LESSER_NAMESPACES else "contradicted", c.HOST_SHARING, each
            )


def host_devices(sandbox: Sandbox) -> Iterator[Effect]:
    for device in sandbox.devices:
        reason = device.reason or f"it has a device of the host ({shown(device.name)})"
        yield effect("cannot-tell", c.HOST_SHARING, device, reason)


def kept_capabilities(sandbox: Sandbox) -> Iterator[Effect]:
    for each in sandbox.capabilities:
        if each.name == "ALL" or not each.is_chosen:
            yield effect("contradicted", c.CAPABILITIES, each, each.reason or f"it keeps {each.value}")
    if chosen := [each for each in sandbox.capabilities if each.is_chosen]:
        names = all_shown(each.name for each in chosen)
        yield effect("cannot-tell", c.CAPABILITIES, chosen[0], f"it keeps {names}")


def system_call_filter(sandbox: Sandbox) -> Iterator[Effect]:
    for each in sandbox.filters:
        yield effect(_BY_FILTER.get(each.filter, "cannot-tell"), c.HOST_INTERFACE, each)


RULES = (
    user_is_not_root,
    privileges_contradict,
    host_namespaces,
    host_devices,
    kept_capabilities,
    system_call_filter,
)
