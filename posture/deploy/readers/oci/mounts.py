"""What a container sees of the host's files and devices."""

from collections.abc import Iterator, Mapping, Sequence

from posture.deploy.model.facts import Fact, follows, known, protection
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Device, Power, Privilege
from posture.deploy.model.grants.storage import MOUNT_FLAGS
from posture.deploy.model.host_paths import cleaned, is_a_system_folder, is_within
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.readers.common.mount_table import (
    MountEntry,
    mount_table_facts,
)
from posture.syntax.tree import Map

_KERNEL_SWITCHES = ("/proc/sys", "/proc/sysrq-trigger")
_WIDENING_OPTIONS = {
    **dict.fromkeys(("shared", "rshared"), "mounts that reach the host"),
    **dict.fromkeys(("idmap", "ridmap"), "the ownership of mounted files"),
}
# null, zero, full, random and urandom; tty, console and ptmx.
_HARMLESS_DEVICES = frozenset({(1, 3), (1, 5), (1, 7), (1, 8), (1, 9), (5, 0), (5, 1), (5, 2)})
_PSEUDO_TERMINALS = 136


def root_and_mount_facts(config: Map, namespaces: Mapping[str, Map]) -> Iterator[Fact]:
    root, linux = fields.mapping(config, "root"), fields.mapping(config, "linux")
    read_only, span = fields.is_true(root, "readonly"), root.key_span("readonly")
    if read_only:
        yield known(Field.ROOT, "the root file system is read-only", span)
    else:
        yield Privilege(Power.WRITABLE_ROOT, reason="the root file system is writable", span=span)
    if "mount" not in namespaces or fields.text(namespaces["mount"], "path"):
        reason = "it has no new mount namespace, so mounts that are made elsewhere count"
        yield follows((Field.MOUNTS, Field.ROOT), reason, linux.key_span("namespaces"))

    mounts = fields.mappings(config, "mounts")
    masked, unwritable = fields.texts(linux, "maskedPaths"), fields.texts(linux, "readonlyPaths")
    guards = [cleaned(path) for path in [*masked, *unwritable]]
    entries = [entry._replace(is_guarded=_is_guarded(entry, guards)) for entry in map(_entry, mounts)]
    for entry in entries:
        if entry.writable and entry.target == "/":
            yield Privilege(Power.WRITABLE_ROOT, reason="a writable mount covers the root", span=entry.span)
    if (path := fields.text(root, "path")) and is_a_system_folder(path):
        entries.insert(0, MountEntry("/", not read_only, path.span, path))
    yield from mount_table_facts(entries, config.key_span("mounts"))
    options = [option for mount in mounts for option in fields.texts(mount, "options")]
    for option in filter(None, [*options, fields.text(linux, "rootfsPropagation")]):
        if option in _WIDENING_OPTIONS:
            yield Privilege(Power.OTHER, _WIDENING_OPTIONS[option], span=option.span)

    for how, paths in (("hidden", masked), ("not writable", [*masked, *unwritable])):
        yield from (protection(f"{shown(cleaned(path))} is {how}", path.span) for path in paths)


def _is_guarded(entry: MountEntry, guards: Sequence[str]) -> bool:
    is_proc = (entry.file_system, entry.target) == ("proc", "/proc")
    paths = _KERNEL_SWITCHES if is_proc else [entry.target]
    return entry.file_system in ("proc", "sysfs") and all(
        any(is_within(path, guard) for guard in guards) for path in paths
    )


def _entry(mount: Map) -> MountEntry:
    options, kind = fields.texts(mount, "options"), fields.text(mount, "type") or ""

    def is_on(option: str, opposite: str) -> bool:
        """The last word wins, and one that starts with `r` also reaches the mounts below."""
        said = [each for each in options if each in (option, opposite, f"r{option}", f"r{opposite}")]
        return said[-1:] in ([option], [f"r{option}"]) and f"r{opposite}" not in said

    is_bind = kind == "bind" or bool({"bind", "rbind"} & set(options))
    return MountEntry(
        destination=fields.text(mount, "destination") or "",
        writable=not is_on("ro", "rw"),
        span=mount.span,
        source=fields.required_text(mount, "source", "this bind mount") if is_bind else None,
        file_system=kind,
        options=",".join([fields.text(mount, "source") or "", *options]),
        flags=frozenset(flag for flag in MOUNT_FLAGS if is_on(flag, flag.removeprefix("no"))),
    )


def device_facts(linux: Map, can_make_nodes: bool) -> Iterator[Fact]:
    """A device is its numbers, whatever its path."""
    for node in fields.mappings(linux, "devices"):
        if not _is_harmless(node):
            path, numbers = fields.required_text(node, "path", "a device"), _numbers(node)
            name = "/dev/mem" if numbers == "c 1:1" else numbers
            yield Device(name, reason=f"it has the host's {shown(path)}", span=path.span)
    rules = fields.mappings(fields.mapping(linux, "resources"), "devices")
    is_late = False
    for rule in rules:
        is_late |= fields.is_true(rule, "allow")
        access = fields.text(rule, "access") or "rwm"
        if not fields.is_true(rule, "allow"):
            # The last rule that matches wins, so this one takes back only what comes before it.
            reason = (
                f"a rule refuses the devices `{_numbers(rule)}`{', after one that allows' if is_late else ''}"
            )
            yield protection(reason, rule.span, digest_of(sorted(access)))
        elif not _is_harmless(rule):
            # A rule opens nothing by itself: the code needs a node too, or the right to make one.
            for mode in (mode for mode in "rw" if mode in access):
                name = f"{'' if can_make_nodes else 'the rule '}{_numbers(rule)} {mode}"
                yield Device(name, reason="this rule lets it open devices of the host", span=rule.span)


def _numbers(device: Map) -> str:
    kind = (fields.text(device, "type") or "a").replace("u", "c")
    major, minor = (
        "*"
        if fields.get(device, key) is None or fields.number(device, key) < 0
        else fields.number(device, key)
        for key in ("major", "minor")
    )
    return f"{kind[:1]} {major}:{minor}"


def _is_harmless(device: Map) -> bool:
    kind, major = fields.text(device, "type"), fields.number(device, "major")
    if kind not in ("c", "u"):
        return kind == "p"
    has_minor = fields.get(device, "minor") is not None
    return major == _PSEUDO_TERMINALS or (
        has_minor and (major, fields.number(device, "minor")) in _HARMLESS_DEVICES
    )
