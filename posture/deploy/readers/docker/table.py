"""Every setting of a container, by its name in Compose."""

from posture.deploy.model.fields import Field
from posture.deploy.parsing.settings import Table, blocks_confirmation, inert, judged, only_gives, rows

EXTENSIONS: Table = {"x-*": inert("is ignored by Compose")}
_WEIGHT = inert("is a share of what is free, and never passes a limit")
_PROGRAM = inert("says what runs, and that has the container's grants")
_LABEL = inert("only describes it")

_BIND: Table = {
    "propagation": judged(),
    "recursive": judged(),
    "create_host_path": inert("only makes a missing source"),
    "selinux": inert("labels the source, which is a grant already"),
    **EXTENSIONS,
}
_VOLUME: Table = {
    "nocopy": inert("only says how an empty volume is filled"),
    "labels": _LABEL,
    "subpath": judged(),
    **EXTENSIONS,
}
_MOUNT: Table = {
    **rows("type source target read_only", judged()),
    "consistency": inert("only tunes caching"),
    "bind": judged(_BIND),
    "volume": judged(_VOLUME),
    "tmpfs": judged({"size": judged(), "mode": inert("is a permission inside the container"), **EXTENSIONS}),
    "image": judged({"subpath": inert("shows part of an image"), **EXTENSIONS}),
    **EXTENSIONS,
}
_PORT: Table = {
    **rows("target host_ip protocol", judged()),
    **rows("published mode", inert("says where on the host the port is, not who may connect")),
    **rows("name app_protocol", _LABEL),
    **EXTENSIONS,
}
_DEVICE_REQUEST: Table = {
    **rows("capabilities count device_ids driver options", judged()),
    **EXTENSIONS,
}
_RESOURCES: Table = {
    "limits": judged({**rows("cpus memory pids", judged()), **EXTENSIONS}),
    "reservations": judged(
        {
            **rows("cpus memory", _WEIGHT),
            "devices": judged(_DEVICE_REQUEST),
            "generic_resources": blocks_confirmation(Field.DEVICES, "can give it devices of the host"),
            **EXTENSIONS,
        }
    ),
    **EXTENSIONS,
}
_DEPLOY: Table = {
    "resources": judged(_RESOURCES),
    **rows("labels mode endpoint_mode placement rollback_config update_config", judged()),
    "replicas": inert("says how many copies run, each with the same grants"),
    "restart_policy": inert("says when it starts again"),
    **EXTENSIONS,
}
_ATTACHMENT: Table = {
    **rows(
        "aliases gw_priority interface_name ipv4_address ipv6_address link_local_ips mac_address priority",
        inert("names it on a network that it has already"),
    ),
    "driver_opts": blocks_confirmation((), "is passed to the network's driver"),
    **EXTENSIONS,
}

CONTAINER: Table = {
    **rows(
        "image runtime user group_add privileged read_only cap_add cap_drop security_opt device_cgroup_rules "
        "pid ipc uts cgroup userns_mode network_mode extra_hosts volumes_from tmpfs environment "
        "mem_limit memswap_limit cpus cpu_quota cpu_period cpuset cpu_count cpu_percent pids_limit shm_size "
        "command entrypoint use_api_socket oom_kill_disable oom_score_adj ulimits blkio_config labels",
        judged(),
    ),
    "deploy": judged(_DEPLOY),
    "devices": judged({**rows("source target permissions", judged()), **EXTENSIONS}, has_short_form=True),
    "env_file": judged({**rows("path required format", judged()), **EXTENSIONS}, has_short_form=True),
    "gpus": judged(_DEVICE_REQUEST, has_short_form=True),
    "networks": judged({"*": judged(_ATTACHMENT)}, has_short_form=True),
    "ports": judged(_PORT, has_short_form=True),
    "storage_opt": judged(
        {"size": judged(), "*": blocks_confirmation((), "is passed to the storage driver")}
    ),
    "volumes": judged(_MOUNT, has_short_form=True),
    "annotations": blocks_confirmation((), "is passed to the runtime, which may act on it"),
    "cgroup_parent": blocks_confirmation((), "puts it under a cgroup whose limits are set elsewhere"),
    "credential_spec": blocks_confirmation(Field.SECRETS, "gives it a Windows service account"),
    "external_links": only_gives("links it to a container, whose variables it may then see"),
    "isolation": blocks_confirmation((), "chooses how a Windows host holds it"),
    "sysctls": blocks_confirmation((), "changes the kernel's settings in its namespaces"),
    **rows(
        "cpu_rt_period cpu_rt_runtime",
        blocks_confirmation(Field.CPU, "gives it real-time CPU, which no quota binds"),
    ),
    **rows("dns dns_opt dns_search", blocks_confirmation((), "changes how its names are resolved")),
    **rows("cpu_shares mem_reservation mem_swappiness", _WEIGHT),
    **rows("healthcheck init working_dir", _PROGRAM),
    **rows("container_name domainname expose hostname label_file mac_address", _LABEL),
    **rows("attach logging stdin_open tty", inert("says where its input and output go")),
    **rows("platform pull_policy pull_refresh_after", inert("says how the image is fetched")),
    **rows("restart stop_grace_period stop_signal", inert("says how it stops and starts")),
    **EXTENSIONS,
}
"""What Compose and the engines' own command lines share."""

SINGLE_CONTAINER: Table = {
    **CONTAINER,
    **rows("publish_all rootfs secrets timeout volume_driver", judged()),
    "volumes": judged(
        {**_MOUNT, "volume": judged({**_VOLUME, **rows("driver driver_opts", judged())})}, has_short_form=True
    ),
}
"""This adds the settings that only `docker run` or `podman run` has."""
