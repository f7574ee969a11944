"""What a service sees of the host's files. The directives interact, so few combinations are confirmed."""

import posixpath
from collections.abc import Iterator

from posture.deploy.model.facts import Fact, MountPoint, follows, known, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.model.grants import HostView, Limit, Mount, Power, Privilege
from posture.deploy.model.host_paths import (
    BASE_SYSTEM,
    cleaned,
    control_socket_in,
    is_a_system_folder,
    is_within,
)
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    concatenated,
    display,
    is_unset,
    part_of,
    shown,
    unset_reason,
    without_variables,
)
from posture.deploy.readers.common.containers import mount_facts
from posture.deploy.readers.common.mount_table import tmpfs_size
from posture.deploy.readers.systemd.privileges import OTHER_COMMANDS, Account
from posture.deploy.readers.systemd.unit import Unit, is_boolean, is_false
from posture.findings import Span
from posture.syntax.tree import Text, text_at

_OWN_FOLDERS = {
    "StateDirectory": "/var/lib",
    "RuntimeDirectory": "/run",
    "CacheDirectory": "/var/cache",
    "LogsDirectory": "/var/log",
    "ConfigurationDirectory": "/etc",
}
_HOMES = ("/home", "/root", "/run/user")
_PROTECTED_SYSTEM = {"no": (), "yes": ("/usr", "/boot", "/efi"), "full": ("/usr", "/boot", "/efi", "/etc")}
_MAY_HOLD_PROGRAMS = ("/opt", "/var", "/var/lib")
# For one path, each of these outranks `TemporaryFileSystem`, which systemd then drops.
_OUTRANKING = ("ReadOnlyPaths", "ReadWritePaths", "NoExecPaths", "ExecPaths")


def _public(path: str) -> str:
    return cleaned(without_variables(path))


def _before_colon(word: Text) -> Text:
    return part_of(word, 0, word.index(":") if ":" in word else None)


def _paths(unit: Unit, *keys: str) -> list[Text]:
    """Without the `-` that makes a path optional, and the `+` that starts it at the service's own root."""
    words = [word for _, line in unit.since_reset(*keys) for word in unit.words_of(line)]
    bounds.at_most(bounds.HOST_PATHS, len(words), f"paths in `{keys[0]}`", unit.span_of(keys[0]))
    paths = (part_of(word, len(word) - len(word.lstrip("-+"))) for word in words)
    return [path for path in paths if path.startswith("/") or is_unset(path)]


class _Layout:
    """The mounts that a unit asks for."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.binds = list(self._binds())
        self.temporary = {_public(_before_colon(word)): word for word in _paths(unit, "TemporaryFileSystem")}
        self.protect = unit.last(
            "ProtectSystem", lambda value: is_boolean(value) or value in ("full", "strict")
        )
        self.strict = self.protect if self.protect == "strict" else unit.enabled("DynamicUser")
        images = (
            unit.last(key, lambda path: not path or path.startswith("/"))
            for key in ("RootImage", "RootDirectory")
        )
        self.image = next((path for path in images if path and cleaned(path) != "/"), None)
        self.read_only_slash = self._naming_slash("ReadOnlyPaths")
        self.empty_root = None if self.image or self._outranks_empty_root() else self.temporary.get("/")
        self.own_root = self.image or self.empty_root

        home = unit.last("ProtectHome", lambda value: is_boolean(value) or value in ("read-only", "tmpfs"))
        protects_home = bool(home) and not is_unset(home) and not is_false(home or "")
        self.hidden = {
            *map(_public, _paths(unit, "InaccessiblePaths", "InaccessibleDirectories")),
            *(self.temporary.keys() - {"/"}),
            *(_HOMES if protects_home and home != "read-only" else ()),
            *(("/tmp", "/var/tmp") if unit.is_on("PrivateTmp") or unit.enabled("DynamicUser") else ()),
        }
        level = (
            "full"
            if self.strict or self.protect == "full"
            else "yes"
            if unit.enabled("ProtectSystem")
            else "no"
        )
        self.unwritable = {
            *self.hidden,
            *_PROTECTED_SYSTEM[level],
            *map(_public, _paths(unit, "ReadOnlyPaths")),
            *(_public(target) for bind, target in self.binds if not bind.writable),
            *(_HOMES if protects_home or unit.enabled("DynamicUser") else ()),
        }

    def _binds(self) -> Iterator[tuple[Mount, Text]]:
        """Each bind mount, and where it appears."""
        for key, line in self.unit.since_reset("BindPaths", "BindReadOnlyPaths"):
            for word in self.unit.words_of(line):
                source, *rest = word.split(":")
                path = part_of(word, int(word.startswith("-")), len(source) if rest else None)
                target = part_of(word, len(source) + 1, len(source) + 1 + len(rest[0])) if rest else path
                yield Mount(path, key == "BindPaths", span=word.span), target

    def _naming_slash(self, key: str) -> Text | None:
        return next((path for path in _paths(self.unit, key) if is_unset(path) or cleaned(path) == "/"), None)

    def _outranks_empty_root(self) -> bool:
        may_be_strict = self.strict or is_unset(self.protect) or self.unit.may_be_enabled("DynamicUser")
        return bool(may_be_strict) or any(map(self._naming_slash, _OUTRANKING))

    def view(
        self,
        source: Text,
        writable: bool,
        *,
        is_bind: bool = False,
        reason: str = "",
        span: Span | None = None,
    ) -> HostView:
        path = _public(source)
        holes = {
            hole
            for hole in (self.unwritable if writable else self.hidden)
            if hole != path and is_within(hole, path)
        }
        return HostView(
            source,
            writable,
            is_bind,
            holes=frozenset(holes),
            is_shortcut=is_bind and not self.own_root,
            reason=reason,
            span=span or source.span,
        )


def filesystem_facts(unit: Unit, account: Account) -> Iterator[Fact]:
    layout = _Layout(unit)
    yield from _read_only_base(unit, layout)
    yield from _own_root(unit, account, layout) if layout.own_root else _host_root(unit, account, layout)
    yield from mount_facts(
        [layout.view(bind.source, bind.writable, is_bind=True) for bind, _ in layout.binds], unit.span
    )
    for key, parent in _OWN_FOLDERS.items():
        names = unit.words(key)
        bounds.at_most(bounds.HOST_PATHS, len(names), f"paths in `{key}`", unit.span_of(key))
        for name in names:
            path = concatenated(text_at(parent, name.span), "/", _before_colon(name))
            yield layout.view(path, key != "ConfigurationDirectory")
    for folder, word in layout.temporary.items():
        if not _is_read_only(word):
            yield Limit("storage", tmpfs_size(word.partition(":")[2]), folder, span=word.span)
            yield MountPoint(folder, True, "tmpfs", span=word.span)
    yield from (MountPoint(target, bind.writable, span=bind.span) for bind, target in layout.binds)
    if lines := unit.lines("NoExecPaths"):
        content = digest_of([sorted(unit.words("NoExecPaths")), sorted(unit.words("ExecPaths"))])
        yield protection("`NoExecPaths` and `ExecPaths` limit what it can run", lines[0].span, content)
    yield from _streams(unit)


def _host_root(unit: Unit, account: Account, layout: _Layout) -> Iterator[Fact]:
    span, reason = unit.span, "it has no root of its own, so it sees the host's whole file system"
    if dropped := layout.temporary.get("/"):
        span = dropped.span
        reason = "another directive for `/` makes systemd drop this empty root, so it sees the host's files"
    root = text_at("/", span)
    sockets = "it sees the host's sockets, and one can lead outside"
    yield follows(Field.NEIGHBOURS, sockets, span)
    yield layout.view(root, False, reason=reason)
    if not layout.strict and (not layout.read_only_slash or is_unset(layout.read_only_slash)):
        yield layout.view(root, True, reason=reason, span=unit.span_of("ProtectSystem"))
    elif layout.strict:
        homes = (
            text_at(home, unit.span_of("ProtectHome")) for home in _HOMES if home not in layout.unwritable
        )
        yield from (layout.view(home, True) for home in homes)
    yield from (layout.view(path, True) for path in _paths(unit, "ReadWritePaths"))
    if account.may_command_systemd:
        who = (
            "a user unit"
            if account.is_user_unit
            else "root"
            if account.user.is_root
            else "if its user is root, it"
        )
        reason = f"{who} can ask the service manager to start a process without this restriction"
        yield follows((Field.ROOT, *NETWORK), reason, account.user.span)


def _own_root(unit: Unit, account: Account, layout: _Layout) -> Iterator[Fact]:
    root = layout.own_root
    assert root is not None
    if is_unset(root):
        yield unknown(Field.MOUNTS, unset_reason(root), root.span)
    elif layout.image and is_a_system_folder(root):
        yield layout.view(root, not layout.strict, is_bind=True)
    for how, paths in (("hidden", layout.hidden), ("not writable", layout.unwritable)):
        yield from (protection(f"{shown(path)} is {how}", root.span) for path in sorted(paths))
    for path in _paths(unit, "ReadWritePaths"):
        yield Privilege(Power.OTHER, f"writing to {display(path)} in its own root", span=path.span)
    for key in ("RootHash", "RootHashSignature", "RootVerity"):
        yield from (protection(f"`{key}` checks its image", line.span) for line in unit.lines(key)[-1:])
    if (line := unit.may_be_enabled("RootDirectoryStartOnly")) and any(map(unit.lines, OTHER_COMMANDS)):
        yield unknown((Field.MOUNTS, Field.ROOT), "its other commands run on the host's root", line.span)

    if account.is_user_unit:
        reason = "a user's service manager may be unable to set this up, and then starts it anyway"
        yield follows((Field.ROOT, Field.MOUNTS, Field.EGRESS), reason, unit.span)
    elif account.user.is_root is not False or account.usable & {
        "SYS_PTRACE",
        "SYS_CHROOT",
        "SETUID",
        "MKNOD",
    }:
        reason = "root, or an account with these capabilities, can reach past a root of its own"
        yield follows((Field.ROOT, Field.MOUNTS), reason, account.user.span)
    yield from _kernel_file_systems(unit, account, layout)


def _kernel_file_systems(unit: Unit, account: Account, layout: _Layout) -> Iterator[Fact]:
    """Beside a root of its own, systemd mounts the host's `/dev`, `/proc` and `/sys`."""
    asked = unit.last("MountAPIVFS", is_boolean)
    implying = [
        *map(unit.may_be_enabled, ("ProtectKernelTunables", "ProtectControlGroups")),
        *(
            line
            for key in ("ProtectProc", "ProcSubset")
            if (line := unit.last(key)) not in ("default", "all")
        ),
    ]
    line = (None if is_false(asked) else asked) if asked else layout.image
    line = line or next(filter(None, implying), None)
    private_devices = unit.enabled("PrivateDevices")
    if asked and not is_false(asked) and not layout.image:
        yield Privilege(Power.OTHER, "the host's /dev, /proc and /sys", span=asked.span)
    elif asked and is_false(asked):
        yield protection("`MountAPIVFS` is off", asked.span)
    if line and not private_devices:
        reason = "systemd mounts the host's `/dev` in its root, unless `PrivateDevices` is on"
        yield follows(Field.HOST_FILES, reason, line.span)
    elif private_devices and "/dev/shm" not in layout.temporary:
        reason = "it can write to the host's `/dev/shm`, unless `TemporaryFileSystem` covers that"
        yield follows(Field.HOST_FILES, reason, private_devices.span)
    if line and account.user.is_root is not False and not unit.enabled("ProtectControlGroups"):
        reason = "without `ProtectControlGroups`, root can lift the limits of its own cgroup"
        yield follows(CGROUP_LIMITS, reason, account.user.span)


def _streams(unit: Unit) -> Iterator[Fact]:
    for key in ("StandardInput", "StandardOutput", "StandardError"):
        if not (line := unit.last(key)):
            continue
        how, colon, _ = line.partition(":")
        if is_unset(line) and not colon:
            yield unknown((Field.MOUNTS, Field.EGRESS), unset_reason(line), line.span)
        elif how.startswith("tty"):
            yield Privilege(Power.OTHER, "a terminal of the host", span=line.span)
        elif how in ("file", "append", "truncate"):
            path = part_of(line, len(how) + 1)
            is_log = key != "StandardInput" and (
                is_within(cleaned(path), "/var/log") or posixpath.splitext(path)[1] == ".log"
            )
            socket = control_socket_in(path) if how == "file" and not is_log else None
            if socket and socket.is_certain:
                yield Privilege(
                    Power.CONTROL_SOCKET, reason=f"`{key}` connects it to {shown(path)}", span=line.span
                )
            if not is_log:
                yield Privilege(Power.OTHER, f"the host's {display(path)} as its {key}", span=line.span)
            about = (Field.MOUNTS, Field.EGRESS) if how == "file" and not is_log else (Field.HOST_FILES,)
            yield follows(about, f"`{key}` hands it a file or socket of the host", line.span)


def _is_read_only(temporary: Text) -> bool:
    modes = [option for option in temporary.partition(":")[2].split(",") if option in ("ro", "rw")]
    return modes[-1:] == ["ro"] and not is_unset(temporary)


def _read_only_base(unit: Unit, layout: _Layout) -> Iterator[Fact]:
    protect, empty_root = layout.protect, layout.empty_root
    if layout.strict:
        reason = "`ProtectSystem=strict` leaves only named paths writable"
        if protect != "strict":
            reason = "`DynamicUser` forces `ProtectSystem=strict`"
        yield known(Field.ROOT, reason, layout.strict.span)
    elif empty_root and _is_read_only(empty_root):
        yield known(Field.ROOT, "its root is an empty, read-only file system", empty_root.span)
    elif line := (protect if is_unset(protect) else None) or unit.may_be_enabled("DynamicUser"):
        yield unknown(Field.ROOT, unset_reason(line), line.span)
    elif line := unit.last("RootImage") or layout.read_only_slash or empty_root:
        yield unknown(Field.ROOT, "without `ProtectSystem=strict`, the host's mounts decide", line.span)
    else:
        reason = "only `ProtectSystem=strict` makes the root read-only, and it is not set"
        yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=unit.span_of("ProtectSystem"))
    for path in [
        *_paths(unit, "ReadWritePaths"),
        *(target for bind, target in layout.binds if bind.writable),
    ]:
        clean = cleaned(path)
        if is_unset(path) and not clean.startswith(("/var/", "/run/", "/srv/", "/home/", "/tmp/")):
            yield follows(Field.ROOT, unset_reason(path), path.span)
        elif clean == "/" or clean in BASE_SYSTEM:
            reason = f"{shown(path)} makes the base system writable again"
            yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=path.span)
        elif clean in _MAY_HOLD_PROGRAMS or any(is_within(clean, top) for top in BASE_SYSTEM):
            reason = f"{shown(path)} is writable, and may be part of the base system"
            yield follows(Field.ROOT, reason, path.span)
