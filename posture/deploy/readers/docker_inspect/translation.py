"""A container's dump as a Compose service, so that the one container model judges it."""

import re
from collections.abc import Iterator

from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import with_value
from posture.deploy.readers.common.containers import DEFAULT_CAPABILITIES, capability_name
from posture.deploy.readers.docker.privileges import NOT_IN_PODMAN
from posture.deploy.readers.docker.values import amount_of, split
from posture.syntax.tree import Map, Node, Seq, Text, is_null, map_at, map_of, seq_of, text_at

# These have the same shape in both.
_RENAMED = {
    "Annotations": "annotations", "CapAdd": "cap_add", "CapDrop": "cap_drop", "CgroupMode": "cgroup",
    "CgroupParent": "cgroup_parent", "CgroupnsMode": "cgroup", "CpuCount": "cpu_count",
    "CpuPercent": "cpu_percent", "CpuPeriod": "cpu_period", "CpuQuota": "cpu_quota",
    "CpuRealtimePeriod": "cpu_rt_period", "CpuRealtimeRuntime": "cpu_rt_runtime", "CpusetCpus": "cpuset",
    "DeviceCgroupRules": "device_cgroup_rules", "Dns": "dns", "DnsOptions": "dns_opt",
    "DnsSearch": "dns_search", "ExtraHosts": "extra_hosts", "GroupAdd": "group_add", "IpcMode": "ipc",
    "Isolation": "isolation", "Links": "external_links", "Memory": "mem_limit",
    "MemorySwap": "memswap_limit", "NetworkMode": "network_mode", "OomKillDisable": "oom_kill_disable",
    "OomScoreAdj": "oom_score_adj", "PidMode": "pid", "PidsLimit": "pids_limit", "Privileged": "privileged",
    "PublishAllPorts": "publish_all", "ReadonlyRootfs": "read_only", "Runtime": "runtime",
    "ShmSize": "shm_size", "StorageOpt": "storage_opt", "Sysctls": "sysctls", "UTSMode": "uts",
    "UsernsMode": "userns_mode", "VolumeDriver": "volume_driver", "VolumesFrom": "volumes_from",
}  # fmt: skip
# Every version of Docker hides at least these.
_GUARDED_PATHS = {
    "MaskedPaths": {"/proc/kcore", "/proc/keys", "/proc/timer_list", "/sys/firmware"},
    "ReadonlyPaths": {"/proc/bus", "/proc/fs", "/proc/irq", "/proc/sys", "/proc/sysrq-trigger"},
}
_GENERATED_NAME = re.compile("[0-9a-f]{64}")
_OWN_ANNOTATION = re.compile(r"io\.(podman|container|kubernetes\.cri-o)\.|org\.(opencontainers|systemd)\.")
_FREE_FORM = ("Annotations", "Networks", "Options", "PortBindings", "Tmpfs", "Volumes", *_GUARDED_PATHS)


def without_zeros(node: Node) -> Node:
    """The engines print every field, and one that was never set as `false`, 0 or empty."""
    if isinstance(node, Text):
        return node
    if isinstance(node, Seq):
        return seq_of(node.span, map(without_zeros, node))
    kept = map_at(node.span)
    for key, value in node.items():
        if key in _FREE_FORM and not is_null(value) and (value or key in _GUARDED_PATHS):
            kept[key] = value
        elif (
            value
            and not is_null(value)
            and not (isinstance(value, Text) and value.plain and value in ("0", "false"))
        ):
            kept[key] = without_zeros(value)
    return kept


def is_from_podman(dump: Map) -> bool:
    return "OCIRuntime" in dump or "BoundingCaps" in dump


def service_of(written: Map, dump: Map) -> Map:
    """`dump` is `written` without its zeros."""
    host, config = fields.mapping(dump, "HostConfig"), fields.mapping(dump, "Config")
    entries: dict[str, Node | None] = {_RENAMED[key]: host[key] for key in host if key in _RENAMED}
    lists: dict[str, Iterator[Node]] = {
        "security_opt": _security_options(host),
        "devices": _devices(host),
        "gpus": _gpus(host),
        "ports": _ports(host),
        "volumes": _mounts(dump),
        "tmpfs": _tmpfs(host),
        "networks": _further_networks(dump),
        "secrets": (
            fields.required_text(each, "Name", "a secret") for each in fields.mappings(config, "Secrets")
        ),
    }
    for key, items in lists.items():
        if listed := list(items):
            entries[key] = seq_of(listed[0].span, listed)
    cpus, user = fields.text(host, "NanoCpus"), fields.text(fields.mapping(written, "Config"), "User")
    entries |= {
        "image": config.get("Image"),
        # The engine has already put the image's user here, so none means root.
        "user": None if user is None else user or with_value(user, "root"),
        "environment": config.get("Env"),
        "cpus": cpus and with_value(cpus, f"{amount_of(cpus) / 1e9:.9f}".rstrip("0").rstrip(".")),
        "ulimits": _ulimits(fields.mapping(written, "HostConfig")),
    }
    if is_from_podman(written):
        entries |= _of_podman(written, dump)
    return map_of(written.key_span("HostConfig"), entries)


def _of_podman(written: Map, dump: Map) -> dict[str, Node | None]:
    config, host = fields.mapping(dump, "Config"), fields.mapping(written, "HostConfig")
    notes = fields.mapping(config, "Annotations")
    others = map_of(notes.span, {key: note for key, note in notes.items() if not _OWN_ANNOTATION.match(key)})
    entries: dict[str, Node | None] = {
        "runtime": dump.get("OCIRuntime"),
        "rootfs": dump.get("Rootfs"),
        "timeout": config.get("Timeout"),
        "annotations": others or None,
        "pids_limit": fields.get(host, "PidsLimit"),
    }
    if "BoundingCaps" in written:
        # `CapDrop` names each one even if all were dropped, so the set that is left says more.
        span = written.key_span("BoundingCaps")
        kept = {capability_name(name): name for name in fields.texts(written, "BoundingCaps")}
        defaults = [name for name in DEFAULT_CAPABILITIES if name not in NOT_IN_PODMAN]
        dropped = [name for name in defaults if name not in kept]
        if 2 * len(dropped) > len(defaults):
            dropped, defaults = ["ALL"], []
        entries["cap_drop"] = seq_of(span, (text_at(name, span) for name in dropped))
        entries["cap_add"] = seq_of(span, (text for name, text in kept.items() if name not in defaults))
    return entries


def _security_options(host: Map) -> Iterator[Node]:
    for option in fields.texts(host, "SecurityOpt"):
        # Podman prints all of its label options as one.
        parts = re.split(",(?=label=)", option) if option.startswith("label=") else [option]
        yield from (with_value(option, part) for part in parts)
    for key, guarded in _GUARDED_PATHS.items():
        if key in host and not guarded <= set(fields.texts(host, key)):
            yield text_at("systempaths=unconfined", host.key_span(key))


def _devices(host: Map) -> Iterator[Node]:
    for device in fields.mappings(host, "Devices"):
        path = fields.required_text(device, "PathOnHost", "this device")
        yield map_of(device.span, {"source": path, "permissions": device.get("CgroupPermissions")})
    for request in fields.mappings(host, "DeviceRequests"):
        if request.get("Driver") == "cdi":
            yield from fields.texts(request, "DeviceIDs")


def _gpus(host: Map) -> Iterator[Node]:
    for request in fields.mappings(host, "DeviceRequests"):
        if request.get("Driver") != "cdi":
            yield map_of(
                request.span, {"count": request.get("Count"), "device_ids": request.get("DeviceIDs")}
            )


def _ports(host: Map) -> Iterator[Node]:
    bindings = fields.mapping(host, "PortBindings")
    for port in bindings:
        number, protocol = split(text_at(port, bindings.key_span(port)), "/")
        # The engine chooses a port of the host for one that has no binding.
        for binding in fields.mappings(bindings, port) or [map_at(number.span)]:
            address = fields.text(binding, "HostIp")
            yield map_of(number.span, {"target": number, "protocol": protocol, "host_ip": address})


def _further_networks(dump: Map) -> Iterator[Node]:
    """Yield the networks that it was connected to after it was made."""
    mode = fields.text(fields.mapping(dump, "HostConfig"), "NetworkMode") or "default"
    first = ("default", "bridge", "podman") if mode in ("default", "bridge") else (mode,)
    networks = fields.mapping(dump, "NetworkSettings", "Networks")
    further = [text_at(name, networks.key_span(name), plain=False) for name in networks if name not in first]
    return iter(further)


def _tmpfs(host: Map) -> Iterator[Node]:
    mounts = fields.mapping(host, "Tmpfs")
    for path in mounts:
        yield text_at(f"{path}:{fields.text(mounts, path) or ''}", mounts.key_span(path), plain=False)


def _ulimits(host: Map) -> Map | None:
    limits = fields.mappings(host, "Ulimits")
    names = (
        fields.required_text(each, "Name", "a ulimit").lower().removeprefix("rlimit_") for each in limits
    )
    hard = {name: fields.text(each, "Hard") for name, each in zip(names, limits, strict=True)}
    return map_of(host.key_span("Ulimits"), hard) or None


def _mounts(dump: Map) -> Iterator[Node]:
    """Yield the mounts that were asked for, then the real binds and the unnamed volumes."""
    host, targets = fields.mapping(dump, "HostConfig"), set()
    for bind in fields.texts(host, "Binds"):
        source, rest = split(bind, ":")
        target = split(rest or source, ":")[0]
        targets.add(target)
        yield target if _GENERATED_NAME.fullmatch(source) else bind
    for mount in fields.mappings(host, "Mounts"):
        targets.add(fields.required_text(mount, "Target", "this mount"))
        yield _asked_mount(mount)
    for mount in fields.mappings(dump, "Mounts"):
        target = fields.required_text(mount, "Destination", "this mount")
        if target not in targets or (mount.get("Type") == "bind" and "RW" in mount):
            targets.add(target)
            yield _made_mount(mount, target)
    declared = fields.mapping(dump, "Config", "Volumes")
    yield from (
        text_at(path, declared.key_span(path), plain=False) for path in declared if path not in targets
    )


def _asked_mount(mount: Map) -> Map:
    span, bind = mount.span, fields.mapping(mount, "BindOptions")
    driver = fields.mapping(mount, "VolumeOptions", "DriverConfig")
    part = fields.mapping(mount, "VolumeOptions").get("Subpath")
    below = text_at("writable", span) if "ReadOnlyNonRecursive" in bind else None
    return map_of(
        span,
        {
            "type": mount.get("Type"),
            "source": mount.get("Source"),
            "target": mount.get("Target"),
            "read_only": mount.get("ReadOnly"),
            "bind": map_of(span, {"propagation": bind.get("Propagation"), "recursive": below}),
            "volume": map_of(
                span, {"driver": driver.get("Name"), "driver_opts": driver.get("Options"), "subpath": part}
            ),
            "tmpfs": map_of(span, {"size": fields.mapping(mount, "TmpfsOptions").get("SizeBytes")}),
        },
    )


def _made_mount(mount: Map, target: Text) -> Map:
    span, name = mount.span, fields.text(mount, "Name")
    is_volume = mount.get("Type") == "volume"
    return map_of(
        span,
        {
            "type": mount.get("Type"),
            "source": (None if _GENERATED_NAME.fullmatch(name or "") else name)
            if is_volume
            else mount.get("Source"),
            "target": target,
            "read_only": text_at("false" if "RW" in mount else "true", span),
            "bind": map_of(span, {"propagation": mount.get("Propagation")}),
            "volume": map_of(span, {"driver": mount.get("Driver") if is_volume else None}),
        },
    )
