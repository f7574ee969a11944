"""The JSON that Firecracker takes with `--config-file`. Its one target is `vm`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Self

from posture.deploy import controls as c
from posture.deploy.model.facts import Doubt, Fact, restricts, unknown
from posture.deploy.model.grants import (
    Device,
    Egress,
    Grant,
    Ingress,
    Limit,
    Power,
    Privilege,
    Resource,
    Volume,
)
from posture.deploy.model.host_paths import cleaned, is_disk, is_harmless_device
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import Table, audit, clouds, inert, judged, rows
from posture.deploy.reader import Inputs, Reader, Reading
from posture.findings import InputError
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map
from posture.text import joined

_COMMAND_LINE = (c.NON_ROOT, c.HOST_SHARING, c.CAPABILITIES, c.ESCALATION, c.HOST_INTERFACE)
# Each kind of disk: its list, and its keys for being the root and for being read-only.
_DISKS = (("drives", "is_root_device", "is_read_only"), ("pmem", "root_device", "read_only"))
# Hosts make these for one guest, so such a device need not be a disk that the host itself uses.
_VIRTUAL_DISK = re.compile(r"/dev/(mapper/|dm-)")
_OF_THE_HOST = re.compile(r"/(dev|etc|proc|sys|boot)/")

_NAME = inert("it is only a name")
_RATE_LIMITER = judged(rows("bandwidth ops", judged(rows("size one_time_burst refill_time", judged()))))
_CPU_TEMPLATE = clouds((), "changes which features of the CPU the guest sees")
FIRECRACKER_KEYS: Table = {
    "boot-source": judged(
        rows("kernel_image_path initrd_path boot_args", inert("it is the guest's own kernel"))
    ),
    **rows("logger metrics serial serial-config", inert("it says where the monitor writes its own output")),
    "cpu-config": _CPU_TEMPLATE,
    "machine-config": judged(
        {
            **rows("vcpu_count mem_size_mib smt ht_enabled", judged()),
            **rows("track_dirty_pages huge_pages", inert("it says how the guest's memory is kept")),
            "cpu_template": _CPU_TEMPLATE,
            "gdb_socket_path": clouds((), "adds a debugger to the monitor"),
        }
    ),
    "drives": judged(
        {
            **rows("is_root_device is_read_only path_on_host socket", judged()),
            **rows("drive_id partuuid", _NAME),
            **rows("cache_type io_engine", inert("it says how the same disk is read and written")),
            "rate_limiter": _RATE_LIMITER,
        }
    ),
    "pmem": judged(
        {**rows("root_device read_only path_on_host", judged()), "id": _NAME, "rate_limiter": _RATE_LIMITER}
    ),
    "network-interfaces": judged(
        {
            **rows("iface_id guest_mac", _NAME),
            "host_dev_name": judged(),
            "mtu": inert("it only sizes packets"),
            "allow_mmds_requests": clouds((), "lets the guest read the monitor's metadata"),
            **rows("rx_rate_limiter tx_rate_limiter", _RATE_LIMITER),
        }
    ),
    "mmds-config": judged(
        {
            **rows("version network_interfaces", judged()),
            **rows("ipv4_address imds_compat", inert("it says how the guest asks for the same data")),
        }
    ),
    "vsock": judged({**rows("vsock_id guest_cid", _NAME), "uds_path": judged()}),
    "entropy": judged({"rate_limiter": _RATE_LIMITER}),
    "balloon": judged(
        rows(
            "amount_mib deflate_on_oom stats_polling_interval_s free_page_hinting free_page_reporting",
            inert("it only hands memory back to the host"),
        )
    ),
    "memory-hotplug": judged(
        {
            "total_size_mib": judged(),
            **rows("block_size_mib slot_size_mib", inert("the total stays the same")),
        }
    ),
}


@dataclass(frozen=True)
class Rates(Grant):
    """How fast the guest may use each of its devices."""

    kind = "limit"
    bears_on = (*c.RESOURCES, "resources.storage")
    rates: tuple[tuple[str, float], ...]

    @property
    def is_routine(self) -> bool:
        return all(rate == inf for _, rate in self.rates)

    @property
    def value(self) -> str:
        limited = [f"{rate:,.0f} {name}" for name, rate in self.rates if 0 < rate < inf]
        return f"rates of its devices: {joined(limited) or 'no limit'}"

    @property
    def slot(self) -> str:
        return "rates"

    def covers(self, other: Self) -> bool:
        earlier = dict(self.rates)
        return all(rate <= earlier.get(name, inf) for name, rate in other.rates)


class FirecrackerReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        what = "a Firecracker config"
        self.config = fields.as_mapping(load_json_tree(inputs.only_source(what)), what)
        if not self.config.keys() & {"boot-source", "drives", "machine-config"}:
            raise InputError(
                "the file has no `boot-source`",
                "name the file that Firecracker takes with `--config-file`",
                self.config.span,
            )

    def targets(self) -> list[str]:
        return ["vm"]

    def read(self, target: str) -> Reading:
        span = self.config.span
        processes = "the guest's kernel and the jailer decide, not this file"
        deadline = "Firecracker has no time limit, so whatever starts the VM decides"
        facts = [
            unknown(_COMMAND_LINE, "the jailer and Firecracker's command line decide, not this file", span),
            Limit("processes", None, is_decisive=False, reason=processes, span=span),
            Limit("deadline", None, is_decisive=False, reason=deadline, span=span),
            *audit(self.config, FIRECRACKER_KEYS),
            *self._disks(),
            *self._network(),
            *self._machine(),
            Rates(tuple(self._rates()), span=span),
        ]
        return Reading(span, facts, self.config)

    def _has(self, key: str) -> bool:
        return fields.get(self.config, key) is not None

    def _disks(self) -> Iterator[Fact]:
        span, has_root = self.config.key_span("drives"), False
        yield restricts(c.HOST_PATHS, "the guest sees disk images, and no folder of the host", span)
        for section, root_key, read_only_key in _DISKS:
            for disk in fields.mappings(self.config, section):
                is_root, writable = fields.is_true(disk, root_key), not fields.is_true(disk, read_only_key)
                has_root |= is_root
                yield from _disk_of_the_host(disk, is_root, writable)
                if socket := fields.text(disk, "socket"):
                    about = (c.HOST_PATHS, c.READ_ONLY) if is_root else (c.HOST_PATHS,)
                    reason = "another process serves this disk, and decides what it is"
                    yield unknown(about, reason, socket.span, digest_of(socket))
                elif is_root and writable:
                    reason = "the root disk is writable"
                    yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=disk.key_span(read_only_key))
                elif is_root:
                    yield restricts(c.READ_ONLY, "the root disk is read-only", disk.key_span(read_only_key))
        if not has_root:
            yield unknown(c.READ_ONLY, "no disk is the root, so the guest's boot decides", span)

    def _network(self) -> Iterator[Fact]:
        span = self.config.key_span("network-interfaces")
        yield restricts(c.CONTROL_SOCKET, "no socket of the host is passed to the guest", self.config.span)
        yield restricts(c.NETWORK, "it has no network interface and no vsock", span)
        for number, interface in enumerate(fields.mappings(self.config, "network-interfaces"), 1):
            reason = "Firecracker filters no traffic, so the host's firewall decides"
            yield Doubt(c.NETWORK, reason=reason, span=interface.span, is_summary=True)
            name = (
                f"whatever the host's firewall allows on {fields.text(interface, 'host_dev_name') or number}"
            )
            yield from (way(name=name, span=interface.span) for way in (Egress, Ingress))
        if self._has("vsock"):
            reason = "it has a vsock, so whatever listens on the host decides"
            content = digest_of(fields.text(fields.mapping(self.config, "vsock"), "uds_path"))
            yield unknown((*c.NETWORK, c.CONTROL_SOCKET), reason, self.config.key_span("vsock"), content)
        metadata = fields.mapping(self.config, "mmds-config")
        for name in fields.texts(metadata, "network_interfaces"):
            yield Privilege(Power.OTHER, f"the monitor's metadata service, on {name}", span=name.span)
            if fields.text(metadata, "version") != "V2":
                detail = "the monitor's metadata without a session token"
                yield Privilege(Power.OTHER, detail, span=metadata.key_span("version"))

    def _machine(self) -> Iterator[Fact]:
        machine, hotplug = (fields.mapping(self.config, key) for key in ("machine-config", "memory-hotplug"))
        yield _size(machine, "cpu", "vcpu_count", 1, "vCPU")
        if self._has("memory-hotplug") and fields.text(hotplug, "total_size_mib") is None:
            reason = "memory can be added at run time, with no stated total"
            yield Limit("memory", None, is_decisive=False, reason=reason, span=hotplug.span)
        else:
            more = fields.number(hotplug, "total_size_mib")
            yield _size(machine, "memory", "mem_size_mib", 128, "MiB of memory", more=max(0, more))
        for key in ("smt", "ht_enabled"):
            if fields.is_true(machine, key):
                yield Privilege(Power.OTHER, "simultaneous multithreading", span=machine.key_span(key))
        for key in filter(self._has, ("balloon", "entropy", "memory-hotplug")):
            yield Privilege(Power.OTHER, f"the monitor's {key} device", span=self.config.key_span(key))

    def _rates(self) -> Iterator[tuple[str, float]]:
        for section, keys in (
            ("drives", ["rate_limiter"]),
            ("pmem", ["rate_limiter"]),
            ("network-interfaces", ["rx_rate_limiter", "tx_rate_limiter"]),
        ):
            for number, device in enumerate(fields.mappings(self.config, section), 1):
                for key in keys:
                    name = f"{section} {number} {key.removesuffix('rate_limiter').strip('_')}".strip()
                    yield from _bucket_rates(fields.mapping(device, key), name)
        yield from _bucket_rates(fields.mapping(self.config, "entropy", "rate_limiter"), "entropy")


def _bucket_rates(limiter: Map, device: str) -> Iterator[tuple[str, float]]:
    for key, unit in (("bandwidth", "bytes"), ("ops", "operations")):
        bucket = fields.mapping(limiter, key)
        size, milliseconds = fields.number(bucket, "size"), fields.number(bucket, "refill_time")
        is_on = size > 0 and milliseconds > 0
        yield f"{unit} a second on {device}", size * 1000 / milliseconds if is_on else inf
        yield f"more {unit} once on {device}", fields.number(bucket, "one_time_burst") if is_on else inf


def _disk_of_the_host(disk: Map, is_root: bool, writable: bool) -> Iterator[Fact]:
    """A root image is the guest's own, like a container's. Any other disk is something that it is given."""
    if not (path := fields.text(disk, "path_on_host")):
        return
    clean = cleaned(path)
    is_of_the_host = _OF_THE_HOST.match(clean) and not is_harmless_device(clean)
    if is_of_the_host:
        reason = f"the disk {shown(path)} is a device or a system file of the host"
        yield Doubt((c.HOST_PATHS,), reason=reason, span=path.span, is_summary=True)
    if is_disk(clean) and not _VIRTUAL_DISK.match(clean):
        yield Device(clean, span=path.span)
    if is_of_the_host or not is_root:
        yield Volume(clean, writable, span=path.span)


def _size(machine: Map, resource: Resource, key: str, default: int, words: str, more: int = 0) -> Limit:
    value, span = fields.text(machine, key), machine.key_span(key)
    amount = default if value is None else fields.integer(fields.unquoted(value))
    if amount <= 0:
        return Limit(resource, None, is_decisive=False, reason=f"Firecracker refuses this `{key}`", span=span)
    reason = f"the guest has {amount:,} {words}" + ", by default" * (value is None)
    reason += f", and may be given {more:,} more" * bool(more)
    return Limit(
        resource, (amount + more) * (1 << 20 if resource == "memory" else 1), reason=reason, span=span
    )
