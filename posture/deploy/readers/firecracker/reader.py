"""The JSON that Firecracker takes with `--config-file`. Its one target is `vm`."""

import re
from collections.abc import Iterator
from math import inf

from posture.deploy.model.facts import Fact, follows, known, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import (
    Device,
    Egress,
    Ingress,
    Limit,
    Power,
    Privilege,
    Rates,
    Resource,
    Volume,
)
from posture.deploy.model.host_paths import cleaned, is_disk, is_harmless_device
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import audit
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.firecracker.table import FIRECRACKER_KEYS
from posture.findings import InputError
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map

_COMMAND_LINE = (Field.USER, Field.NAMESPACES, Field.DEFAULT_CAPABILITIES, Field.ESCALATION, Field.CALLS)
# Each kind of disk: its list, and its keys for being the root and for being read-only.
_DISKS = (("drives", "is_root_device", "is_read_only"), ("pmem", "root_device", "read_only"))
# Hosts make these for one guest, so such a device need not be a disk that the host itself uses.
_VIRTUAL_DISK = re.compile(r"/dev/(mapper/|dm-)")
_OF_THE_HOST = re.compile(r"/(dev|etc|proc|sys|boot)/")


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
            known(
                (Field.CAPABILITIES, Field.NAMESPACES, Field.SWAP), "the guest has a kernel of its own", span
            ),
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
        yield known(Field.MOUNTS, "the guest sees disk images, and no folder of the host", span)
        for section, root_key, read_only_key in _DISKS:
            for disk in fields.mappings(self.config, section):
                is_root, writable = fields.is_true(disk, root_key), not fields.is_true(disk, read_only_key)
                has_root |= is_root
                yield from _disk_of_the_host(disk, is_root, writable)
                if socket := fields.text(disk, "socket"):
                    about = (Field.HOST_FILES, Field.ROOT) if is_root else (Field.HOST_FILES,)
                    reason = "another process serves this disk, and decides what it is"
                    yield unknown(about, reason, socket.span, digest_of(socket))
                elif is_root and writable:
                    reason = "the root disk is writable"
                    yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=disk.key_span(read_only_key))
                elif is_root:
                    yield known(Field.ROOT, "the root disk is read-only", disk.key_span(read_only_key))
        if not has_root:
            yield unknown(Field.ROOT, "no disk is the root, so the guest's boot decides", span)

    def _network(self) -> Iterator[Fact]:
        span = self.config.key_span("network-interfaces")
        yield known(Field.CONTROL_SOCKETS, "no socket of the host is passed to the guest", self.config.span)
        yield known(NETWORK, "it has no network interface and no vsock", span)
        for number, interface in enumerate(fields.mappings(self.config, "network-interfaces"), 1):
            reason = "Firecracker filters no traffic, so the host's firewall decides"
            yield follows(NETWORK, reason, interface.span)
            name = (
                f"whatever the host's firewall allows on {fields.text(interface, 'host_dev_name') or number}"
            )
            yield from (way(name=name, span=interface.span) for way in (Egress, Ingress))
        if self._has("vsock"):
            reason = "it has a vsock, so whatever listens on the host decides"
            content = digest_of(fields.text(fields.mapping(self.config, "vsock"), "uds_path"))
            yield unknown((*NETWORK, Field.CONTROL_SOCKETS), reason, self.config.key_span("vsock"), content)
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
        yield follows(Field.HOST_FILES, reason, path.span)
    if is_disk(clean) and not _VIRTUAL_DISK.match(clean):
        yield Device(clean, span=path.span)
    if is_of_the_host or not is_root:
        yield Volume(clean, writable, span=path.span)


def _size(machine: Map, resource: Resource, key: str, default: int, words: str, more: int = 0) -> Limit:
    value, span = fields.text(machine, key), machine.key_span(key)
    amount = default if value is None else fields.integer(fields.unquoted(value))
    if amount <= 0:
        return Limit(resource, None, is_decisive=False, reason=f"Firecracker refuses this `{key}`", span=span)
    reason = f"the guest has {amount:,} {words}{', by default' if value is None else ''}"
    if more:
        reason += f", and may be given {more:,} more"
    return Limit(
        resource, (amount + more) * (1 << 20 if resource == "memory" else 1), reason=reason, span=span
    )
