"""What a container mounts, and how much it may store."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from posture.deploy.model.facts import Fact, MountPoint, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Mount, Power, Privilege, Space, Storage, Volume
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    as_written,
    display,
    filled,
    is_unset,
    part_of,
    shown,
    unset_reason,
    with_value,
)
from posture.deploy.readers.common.containers import image_facts, mount_facts
from posture.deploy.readers.common.mount_table import parts_mounted_over
from posture.deploy.readers.docker.surroundings import Surroundings
from posture.deploy.readers.docker.values import amount_in, chosen, one_or_more, split
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text, map_of

_SHORT = regex(r"((?:[A-Za-z]:(?=[/\\].*:))?[^:]+):((?:[A-Za-z]:(?=[/\\]))?[^:]+)(?::([^:]+))?")
_PATH = regex(r"[.~]|\\\\|[A-Za-z]:|.*/")
_FOLDER_VARIABLE = regex(r"\$(PWD|HOME)\b|\$\{(PWD|HOME)(?::?-[.~])?\}")
_DEFAULT_SHARED_MEMORY = 64 << 20
_WIDER_OPTIONS = {
    "shared": "passing its own mounts on to the host",
    "rshared": "passing its own mounts on to the host",
    "slave": "the host's later mounts",
    "rslave": "the host's later mounts",
    "exec": "running programs",
    "suid": "setuid programs",
    "dev": "device files",
}


class Attachment(NamedTuple):
    kind: str
    source: Text | None
    target: Text
    writable: bool
    options: tuple[str, ...] = ()
    details: Map | None = None
    """The long form's mapping for its kind."""


def storage_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    yield from mount_facts([], service.span)
    yield from mounted_facts(service, around)
    if (root := chosen(service, "rootfs")) is not None:
        path, options = split(root, ":")
        is_kept = options != "O" and not _is_read_only(service)
        yield Mount(path, is_kept, span=root.span)
    yield from fields.switch(
        fields.text(service, "use_api_socket"),
        (Field.CONTROL_SOCKETS, Field.NEIGHBOURS),
        Privilege(
            Power.CONTROL_SOCKET, reason="`use_api_socket` hands it the engine's socket", span=service.span
        ),
    )
    yield from _scratch_space(service)


def mounted_facts(service: Map, around: Surroundings) -> Iterator[Fact]:
    """Describe the mounts that another container can borrow."""
    facts: list[Fact] = []
    mounts = mounts_of(service, is_compose=around.is_compose)
    targets = [each.target for each in mounts if not isinstance(each, Fact)]
    points = list(_other_mount_points(service))
    over = parts_mounted_over([*targets, *(each.target for each in points)])
    for mount in mounts:
        if isinstance(mount, Fact):
            facts.append(mount)
            continue
        file_system = "" if mount.source else "tmpfs"
        facts.append(MountPoint(mount.target, mount.writable, file_system, span=mount.target.span))
        for fact in _of_entry(mount, service, around):
            facts.append(replace(fact, excepted=over(mount.target)) if isinstance(fact, Storage) else fact)
    for entry in fields.texts(service, "volumes_from"):
        facts += around.borrowed_mount_facts(entry)
    paths = [fact for fact in facts if isinstance(fact, Mount)]
    yield from (fact for fact in mount_facts(paths, service.span) if isinstance(fact, Mount))
    yield from (fact for fact in (*facts, *points) if not isinstance(fact, Mount))


def _other_mount_points(service: Map) -> Iterator[MountPoint]:
    for entry in one_or_more(service, "tmpfs"):
        path, options = split(fields.as_text(entry, "a tmpfs"), ":")
        yield MountPoint(path, "ro" not in (options or "").split(","), "tmpfs", span=entry.span)
    for entry in (*fields.items(service, "configs"), *fields.items(service, "secrets")):
        if isinstance(entry, Map) and (target := fields.text(entry, "target")) and target.startswith("/"):
            yield MountPoint(target, False, span=target.span)


def mounts_of(service: Map, *, is_compose: bool = False) -> list[Attachment | Fact]:
    """A later entry replaces an earlier one with the same target."""
    mounts: dict[object, Attachment | Fact] = {}
    seen: set[tuple[object, ...]] = set()
    for index, entry in enumerate(fields.items(service, "volumes")):
        if is_compose:
            entry = _with_usual_source(entry)
        mount = _long_form(entry) if isinstance(entry, Map) else _short_form(entry)
        written = fields.text(entry, "type") if isinstance(entry, Map) else None if mount.source else entry
        if isinstance(written, Text) and is_unset(written):
            mounts[index] = unknown(Field.MOUNTS, unset_reason(written), written.span, digest_of(entry))
            mounts[-1 - index] = mount
            continue
        target = index if is_unset(mount.target) else posixpath.normpath(mount.target)
        if (same := (mount.source, target, mount.writable)) in seen and is_compose:
            mounts[index] = mounts[target]
        seen.add(same)
        mounts[target] = mount
    return list(mounts.values())


def _with_usual_source(entry: Node) -> Node:
    if isinstance(entry, Map) and (source := fields.text(entry, "source")):
        return map_of(entry.span, {**entry, "source": usual_path(source)})
    return usual_path(entry) if isinstance(entry, Text) else entry


def usual_path(path: Text) -> Text:
    """Spell a path of a Compose file that starts with `$PWD` or `$HOME` as it would be with `.` or `~`."""
    start = _FOLDER_VARIABLE.match(as_written(path))
    if not (start and isinstance(path, Filled) and path.unset[:1] == (start[1] or start[2],)):
        return path
    folder = "." if path.unset[0] == "PWD" else "~"
    if path[0] not in (BLANK, folder) or path[1:2] not in ("", "/", ":"):
        return path  # `.env` gives it another value.
    if path.unset == ("PWD",) and path.template.count("$") == 2 and f":{BLANK}" in path:
        # The same folder inside is none of the system's, and no other mount is known to lie in it.
        return filled(path.template, f".{path[1:].replace(BLANK, '/$PWD')}", path.given, (), len(path))
    source, colon, rest = path.template[start.end() :].partition(":")
    if "$" in source and len(path.unset) == 1 and BLANK in path[1:]:
        return path
    # A variable in the target leaves the source as certain as it was.
    certain = 0 if "$" in source else len(source) + 2 if colon else len(path)
    unset = path.unset if re.search(rf"\$\{{?{path.unset[0]}\b", rest) else path.unset[1:]
    return filled(path.template, folder + path[1:], path.given, unset, certain)


def _short_form(entry: Node) -> Attachment:
    entry = fields.as_text(entry, "a volume")
    if not (parts := _SHORT.fullmatch(entry)):
        if ":" in entry[2:] and not is_unset(entry):
            raise InputError("this is not a valid volume", "write `SOURCE:TARGET[:MODE]`", entry.span)
        return Attachment("volume", None, entry, True)
    source, target = part_of(entry, *parts.span(1)), part_of(entry, *parts.span(2))
    options = tuple((parts[3] or "").split(","))
    modes = [mode for mode in options if mode in ("ro", "rw") or BLANK in mode]
    kind = "bind" if _PATH.match(source) else "volume"
    return Attachment(kind, source, target, modes[-1:] in ([], ["rw"]), options)


def _long_form(entry: Map) -> Attachment:
    kind, source = fields.text(entry, "type") or "volume", chosen(entry, "source")
    target = fields.required_text(entry, "target", "this volume")
    read_only, bind = fields.text(entry, "read_only"), fields.mapping(entry, "bind")
    writable = read_only is None or (
        BLANK not in read_only and (not read_only or not fields.boolean(read_only))
    )
    writable |= fields.text(bind, "recursive") == "writable"
    if kind == "volume" and source is not None and _PATH.match(source):
        kind = "bind"
    if kind == "bind" and not source:
        # Compose takes an empty source to be the project's folder.
        source = with_value(target if source is None else source, ".")
    details = fields.mapping(entry, kind) if kind in ("volume", "tmpfs") else None
    return Attachment(kind, source, target, writable, (fields.text(bind, "propagation") or "",), details)


def _of_entry(mount: Attachment, service: Map, around: Surroundings) -> Iterator[Fact]:
    source, span = mount.source, mount.target.span
    if mount.kind in ("bind", "npipe") and source is not None:
        # Podman's `O` keeps what is written in an overlay.
        writable = mount.writable and not (around.is_podman and "O" in mount.options)
        path = around.host_path(source)
        yield Mount(path, writable, span=source.span)
        yield from _wider_options(mount.options, display(path), span)
    elif mount.kind == "volume":
        yield from _volume(mount, service, around)
    elif mount.kind == "tmpfs":
        yield _space("tmpfs", mount.target, mount.details and fields.text(mount.details, "size"))
    elif mount.kind == "image" and source is not None:
        yield from image_facts(source)
    else:
        reason = "this kind of mount is set up outside the file"
        yield unknown(Field.MOUNTS, reason, span, digest_of([mount.kind, source, mount.writable]))


def _volume(mount: Attachment, service: Map, around: Surroundings) -> Iterator[Fact]:
    name = mount.source
    if mount.details and (mount.details.get("driver") or mount.details.get("driver_opts")):
        yield from backing_facts(name or mount.target, mount.details, mount.writable)
    elif (driver := chosen(service, "volume_driver")) is not None and driver != "local":
        yield unknown(Field.MOUNTS, "a plugin decides what its volumes hold", driver.span, digest_of(driver))
    if not name:
        yield _space("the volume at", mount.target, None)
        return
    part = mount.details and chosen(mount.details, "subpath")
    yield Volume(name, mount.writable, part or "", span=name.span)
    if is_unset(name):
        # With no default, it may be a path, even that of a device.
        about = (Field.MOUNTS, Field.DEVICES) if name.startswith(BLANK) else Field.MOUNTS
        # Its grant shows which path it is, and whether it is writable.
        content = digest_of(sorted(set(mount.options) - {"", "ro", "rw", "z", "Z"}))
        yield unknown(about, unset_reason(name), name.span, content)
    else:
        yield from around.volume_facts(name, mount.writable)


def backing_facts(name: Text, volume: Map, writable: bool) -> Iterator[Fact]:
    """Describe what a volume's `driver` and `driver_opts` make of it."""
    options, driver = fields.mapping(volume, "driver_opts"), fields.text(volume, "driver")
    device, flags = fields.text(options, "device"), fields.text(options, "o")
    content = digest_of([driver, options])
    if driver not in (None, "", "local") or is_unset(driver):
        yield unknown(
            Field.MOUNTS, f"a plugin decides what the volume {shown(name)} holds", volume.span, content
        )
    elif device and flags and {"bind", "rbind"} & set(flags.split(",")):
        modes = [flag for flag in flags.split(",") if flag in ("ro", "rw")]
        yield Mount(device, writable and modes[-1:] != ["ro"], span=device.span)
    elif fields.text(options, "type") == "tmpfs" and not any(map(is_unset, options.values())):
        yield _space("volume", name, _size_in(flags))
    elif options:
        reason = f"the volume {shown(name)} is a device or a share of the host"
        yield unknown(Field.MOUNTS, reason, volume.span, content)


def _scratch_space(service: Map) -> Iterator[Fact]:
    if not _is_read_only(service):
        size = fields.text(fields.mapping(service, "storage_opt"), "size")
        yield Space("storage", _bytes(size), span=(size or service).span)
    size = fields.text(service, "shm_size")
    shared = None if size is not None and BLANK in size else _bytes(size) or _DEFAULT_SHARED_MEMORY
    if fields.text(service, "ipc") != "none":
        yield Space("storage", shared, "/dev/shm", span=(size or service).span)
    for entry in one_or_more(service, "tmpfs"):
        target, options = split(fields.as_text(entry, "a tmpfs"), ":")
        yield _space("tmpfs", target, _size_in(options))
        yield from _wider_options(tuple((options or "").split(",")), f"tmpfs {display(target)}", entry.span)


def _is_read_only(service: Map) -> bool:
    value = fields.text(service, "read_only")
    return value is not None and not is_unset(value) and fields.boolean(value)


def _wider_options(options: tuple[str, ...], where: str, span: Span) -> Iterator[Fact]:
    for index, option in enumerate(options):
        if option in _WIDER_OPTIONS and f"no{option}" not in options[index:]:
            yield Privilege(Power.OTHER, f"{_WIDER_OPTIONS[option]} in {where}", span=span)


def _space(what: str, target: Text, size: Node | None) -> Space:
    amount = _bytes(size) if isinstance(size, Text) else None
    return Space(
        "storage",
        amount,
        f"{what} {display(with_value(target, posixpath.normpath(target)))}",
        span=target.span,
    )


def _size_in(options: Text | None) -> Text | None:
    sizes = re.findall("(?:^|,)size=([^,]*)", options or "")
    return with_value(options, sizes[-1]) if options and sizes else None


def _bytes(size: Text | None) -> float | None:
    amount = amount_in(size) if size else None
    return amount if amount and amount > 0 else None
