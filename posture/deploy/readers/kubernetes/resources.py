"""A pod's limits, devices and deadline."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Device, Limit, Resource
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display, is_unset, shown, unset_reason
from posture.deploy.readers.kubernetes.objects import Cluster
from posture.deploy.readers.kubernetes.pods import Pod
from posture.deploy.readers.kubernetes.values import quantity, typed, whole
from posture.deploy.readers.kubernetes.volumes import is_scratch, mounted_by, volumes_of
from posture.syntax.tree import Map, Text

_KEYS: dict[Resource, str] = {"memory": "memory", "cpu": "cpu", "storage": "ephemeral-storage"}
_JOB_AT = {"Job": ("spec",), "CronJob": ("spec", "jobTemplate", "spec")}
_RUN_ONCE = ("Pod", "PodTemplate", "Sandbox", "SandboxTemplate", *_JOB_AT)
# Up to this many seconds, the time to shut down is not counted as time to run.
_USUAL_GRACE = 300


def resource_facts(pod: Pod, container: Map, cluster: Cluster, part: str) -> Iterator[Fact]:
    limits = {resource: _limit(pod, container, cluster, resource, part) for resource in _KEYS}
    yield from limits.values()
    yield known(Field.SWAP, "by default, the kubelet lets no pod swap", container.span)
    yield from _scratch_limits(pod, container, limits)
    resources = fields.mapping(container, "resources")
    for amounts in (fields.mapping(resources, key) for key in ("limits", "requests")):
        for key in (key for key in amounts if "/" in key and amounts[key] != "0"):
            reason = f"it asks for {shown(key)}, which a device plugin provides"
            yield Device(key, reason=reason, span=amounts.key_span(key))
        for key in (key for key in amounts if key.startswith("hugepages-")):
            reason = f"{shown(key)} is memory beyond its memory limit"
            yield unknown((), reason, amounts.key_span(key), digest_of(amounts[key]))
    declared = {fields.text(claim, "name"): claim for claim in fields.mappings(pod.spec, "resourceClaims")}
    for claim in fields.mappings(resources, "claims"):
        source = declared.get(fields.text(claim, "name"), claim)
        names = (
            fields.text(source, key) for key in ("resourceClaimName", "resourceClaimTemplateName", "name")
        )
        name = display(next(filter(None, names), ""))
        yield Device(
            f"the devices of the claim {name}", reason="it claims a device of the node", span=claim.span
        )


def _limit(pod: Pod, container: Map, cluster: Cluster, resource: Resource, part: str) -> Limit:
    key, name = _KEYS[resource], "CPU" if resource == "cpu" else resource
    holders = (fields.mapping(holder, "resources", "limits") for holder in (container, pod.spec))
    values = [value for limits in holders if (value := fields.text(limits, key)) is not None]
    if certain := [value for value in values if not is_unset(value) and quantity(value) > 0]:
        lowest = min(certain, key=quantity)
        reason = f"it has a {name} limit ({shown(lowest)})"
        return Limit(resource, quantity(lowest), part, reason=reason, span=lowest.span)
    if unset := [value for value in values if is_unset(value)]:
        return Limit(resource, None, part, False, reason=unset_reason(unset[0]), span=unset[0].span)
    if not values and (defaults := list(_defaults(pod, cluster, key))):
        highest = max(defaults, key=quantity)
        reason = f"a LimitRange gives it a {name} limit, but only if that is applied before the pod"
        return Limit(resource, quantity(highest) or None, part, False, reason=reason, span=highest.span)
    reason = f"no {name} limit is set, so only a default of the cluster could give it one"
    span = container.key_span("resources" if container.get("resources") else "name")
    return Limit(resource, None, part, False, reason=reason, span=span)


def _defaults(pod: Pod, cluster: Cluster, key: str) -> Iterator[Text]:
    for found in cluster.of_kind("LimitRange"):
        for item in fields.mappings(found.spec, "limits") if found.shares_namespace_with(pod.owner) else ():
            value = fields.text(fields.mapping(item, "default"), key) or fields.text(
                fields.mapping(item, "max"), key
            )
            if value and not is_unset(value) and item.get("type") == "Container":
                yield value


def _scratch_limits(pod: Pod, container: Map, limits: dict[Resource, Limit]) -> Iterator[Limit]:
    """An `emptyDir` counts against the container's storage, or against its memory if it is held there."""
    mounted = mounted_by(container)
    for name, volume in volumes_of(pod).items():
        if name in mounted and is_scratch(volume):
            scratch = fields.mapping(volume, "emptyDir")
            size = fields.text(scratch, "sizeLimit")
            outer = limits["memory" if scratch.get("medium") == "Memory" else "storage"].amount
            amounts = [outer, quantity(size) if size and not is_unset(size) else None]
            span = size.span if size else volume.key_span("emptyDir")
            yield Limit(
                "storage", min(filter(None, amounts), default=None), f"volume {display(name)}", span=span
            )


def deadline_facts(pod: Pod) -> Iterator[Fact]:
    owner = pod.owner
    if owner.kind not in _RUN_ONCE:
        reason = f"a {owner.kind} keeps its pods running, so something else must end each run"
        yield Limit("deadline", None, is_decisive=False, reason=reason, span=owner.kind.span)
        return
    job = _JOB_AT.get(owner.kind)
    holders = [pod.spec, *([fields.mapping(owner.body, *job)] if job else [])]
    values = [value for holder in holders if (value := typed(holder, "activeDeadlineSeconds")) is not None]
    if certain := [value for value in values if not is_unset(value) and whole(value) > 0]:
        seconds = min(certain, key=whole)
        yield _deadline(pod, seconds)
    elif values:
        reason = (
            unset_reason(values[0])
            if is_unset(values[0])
            else f"its deadline ({shown(values[0])}) is not a valid one"
        )
        yield Limit("deadline", None, is_decisive=False, reason=reason, span=values[0].span)
    elif owner.kind == "Sandbox" and (time := fields.text(owner.spec, "shutdownTime")) and not is_unset(time):
        yield known(Field.DEADLINE, "the controller ends it at its `shutdownTime`", time.span)
        yield unknown((), "`shutdownTime` is its only deadline", time.span, digest_of(time))
    elif job or owner.kind == "Pod":
        yield Limit("deadline", None, reason="`activeDeadlineSeconds` is not set", span=pod.spec.span)
    else:
        reason = "it has no deadline, but whatever claims it can set one"
        yield Limit("deadline", None, is_decisive=False, reason=reason, span=owner.kind.span)


def _deadline(pod: Pod, seconds: Text) -> Limit:
    """Code that ignores SIGTERM runs on through the grace period."""
    reason = f"`activeDeadlineSeconds` ends it ({shown(seconds)})"
    grace = typed(pod.spec, "terminationGracePeriodSeconds")
    if grace is not None and is_unset(grace):
        return Limit("deadline", None, is_decisive=False, reason=unset_reason(grace), span=grace.span)
    if grace is not None and whole(grace) > _USUAL_GRACE:
        reason += f", after a grace period ({shown(grace)})"
        return Limit("deadline", whole(seconds) + whole(grace), reason=reason, span=grace.span)
    return Limit("deadline", whole(seconds), reason=reason, span=seconds.span)
