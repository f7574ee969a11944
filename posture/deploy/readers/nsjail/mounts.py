"""What a jail sees of the host's files."""

import re
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, follows, known
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Mount, Power, Privilege
from posture.deploy.model.grants.storage import MOUNT_FLAGS
from posture.deploy.parsing.placeholders import concatenated, fill
from posture.deploy.readers.common.mount_table import (
    MountEntry,
    mount_table_facts,
)
from posture.deploy.readers.nsjail.message import Message
from posture.syntax.tree import Text, text_at

_WHOLE_VALUE = re.compile("(.+)", re.DOTALL)


def jail_mount_facts(jail: Message, has_capabilities: bool) -> Iterator[Fact]:
    chroot = jail.text("chroot_dir")
    if not jail.flag("clone_newns", True):
        span = jail.span("clone_newns")
        reason = "it has no mount namespace, so nsjail mounts nothing and makes nothing read-only"
        yield Mount(chroot or text_at("/", span), True, reason=reason, span=span)
        yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=span)
        return
    entries = [MountEntry("/", jail.flag("is_root_rw"), chroot.span, chroot)] if chroot else []
    for mount in jail.messages("mount"):
        if not mount.flag("is_symlink"):
            entries.append(_entry(mount))
        if mount.flag("needs_mount_propagation"):
            detail = f"what the host later mounts under {_entry(mount).label}"
            yield Privilege(Power.OTHER, detail, span=mount.span("needs_mount_propagation"))
    if jail.flag("mount_proc"):
        entries.append(MountEntry("/proc", False, jail.span("mount_proc"), file_system="proc"))
    yield from mount_table_facts(entries, jail.span("mount"))
    yield from _root(jail, entries)
    if jail.flag("no_pivotroot"):
        span = jail.span("no_pivotroot")
        yield Privilege(Power.OTHER, "the host's root left mounted below its own", span=span)
        if has_capabilities:
            reason = "with `no_pivotroot`, a process that has capabilities can get back to the host's root"
            yield follows((Field.MOUNTS, Field.ROOT), reason, span)


def _entry(mount: Message) -> MountEntry:
    is_generated = bool(mount.text("src_content"))
    is_bind = mount.flag("is_bind") and not is_generated
    file_system = "tmpfs" if is_bind or is_generated else mount.text("fstype") or ""
    source, options = _path(mount, "src"), mount.text("options") or ""
    return MountEntry(
        destination=_path(mount, "dst"),
        writable=mount.flag("rw"),
        span=mount.span("rw"),
        source=source if is_bind else None,
        file_system=file_system,
        options=f"{source},{options}",
        flags=frozenset(filter(mount.flag, MOUNT_FLAGS)),
        is_optional=not mount.flag("mandatory", True),
    )


def _path(mount: Message, name: str) -> Text:
    path = mount.text(name) or text_at("", mount.written.span)
    if prefix := mount.text(f"prefix_{name}_env"):
        return concatenated(fill(prefix, _WHOLE_VALUE, mount.variables), "", path)
    return path


def _root(jail: Message, entries: list[MountEntry]) -> Iterator[Fact]:
    writable, span = jail.flag("is_root_rw"), jail.span("is_root_rw")
    for entry in entries:
        if entry.target == "/" and (entry.writable or not entry.is_optional):
            writable, span = entry.writable, entry.span
    if writable:
        yield Privilege(Power.WRITABLE_ROOT, reason="the root is mounted writable", span=span)
    else:
        yield known(Field.ROOT, "the root is read-only, unless nsjail is given `--rw`", span)
