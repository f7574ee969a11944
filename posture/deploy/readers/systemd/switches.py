"""What a service may ask of the kernel: its system calls, and the hardening directives that are off."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files

from posture.deploy.model.facts import Fact, follows, known, protection, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import (
    AllowedDevices,
    AllowedNames,
    NameList,
    Power,
    Privilege,
    Syscalls,
    Unhardened,
)
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import Filled, display, is_unset, unset_reason
from posture.deploy.readers.systemd.unit import Unit, is_boolean, is_false
from posture.syntax.tree import Text

# What each switch leaves to the code while it is off.
_SWITCHES = {
    "PrivateDevices": "seeing the host's devices",
    "PrivateUsers": "the host's user namespace",
    "ProtectKernelTunables": "a writable view of the kernel's settings",
    "ProtectKernelModules": "the calls that load kernel modules",
    "ProtectKernelLogs": "the kernel's log",
    "ProtectControlGroups": "a writable view of the cgroups",
    "ProtectClock": "the calls that set the clock",
    "ProtectHostname": "the calls that set the host's name",
    "MemoryDenyWriteExecute": "memory that is both writable and executable",
    "RestrictRealtime": "real-time scheduling",
    "RestrictSUIDSGID": "making setuid files",
    "LockPersonality": "changing its execution domain",
    "RemoveIPC": "leaving IPC objects behind",
}
_FORCED_BY_DYNAMIC_USER = ("RestrictSUIDSGID", "RemoveIPC")
# A directive's values from the weakest, which is the default, and what each gives over the next.
_LEVELS = {
    "ProtectProc": {
        "default": "reading about other users' processes",
        "noaccess": "listing other users' processes",
        "invisible": "listing processes that it cannot trace",
        "ptraceable": "",
    },
    "ProcSubset": {"all": "the kernel's own files in /proc", "pid": ""},
}
# Values that give more than the default does.
_WIDER_VALUES = {
    "KeyringMode": ("inherit|shared", "a keyring that it shares"),
    "MountFlags": ("shared", "mounts that reach the host"),
    "OOMScoreAdjust": ("-0*[1-9][0-9]*", "being spared when memory runs out"),
    "CPUSchedulingPolicy": ("fifo|rr", "a real-time priority"),
    "KillMode": ("process|none", "leaving processes behind when it stops"),
    # The default is 15% of the kernel's limit, and so always under a million.
    "TasksMax": ("infinity|[1-9][0-9]{6,}", "more processes than the service manager's default"),
}
_NAMESPACE_TYPES = frozenset({"cgroup", "ipc", "net", "mnt", "pid", "user", "uts", "time"})


def name_list(
    unit: Unit, lines: Iterable[Text], meaning: Callable[[str], Iterable[str]], start: Iterable[str] = ()
) -> NameList:
    """The first line chooses an allowlist, which begins with `start`, or a denylist. Later lines edit it."""
    is_denylist: bool | None = None
    names: set[str] = set()
    for line in lines:
        if is_unset(line):
            return NameList()
        denies = line.startswith("~")
        if is_denylist is None:
            is_denylist, names = denies, set(() if denies else start)
        named = {name for word in _words(unit, line) for name in meaning(word)}
        (names.update if denies == is_denylist else names.difference_update)(named)
    return NameList(is_denylist is not False, frozenset(names))


def _words(unit: Unit, line: Text) -> set[str]:
    return set(filter(None, (word.removeprefix("~") for word in unit.words_of(line))))


@cache
def call_groups() -> dict[str, frozenset[str]]:
    text = files(__package__).joinpath("call_groups.txt").read_text(encoding="utf-8")
    parts = re.split(r"^(@[\w-]+):", text, flags=re.MULTILINE)[1:]
    listed = {group: members.split() for group, members in zip(parts[::2], parts[1::2], strict=True)}

    def calls(name: str) -> frozenset[str]:
        return frozenset().union(*map(calls, listed[name])) if name in listed else frozenset({name})

    return {group: calls(group) for group in listed}


def allowed_calls(unit: Unit) -> NameList:
    groups = call_groups()

    def calls(word: str) -> Iterable[str]:
        name = word.partition(":")[0]
        return groups.get(name, [name])

    return name_list(unit, unit.lines("SystemCallFilter"), calls, groups["@default"])


def is_native_only(unit: Unit) -> bool:
    return set(unit.words("SystemCallArchitectures")) == {"native"}


def switch_facts(unit: Unit) -> Iterator[Fact]:
    yield _system_calls(unit)
    yield from _namespaces(unit)
    for key, detail in _SWITCHES.items():
        if not unit.is_on(key) and not (key in _FORCED_BY_DYNAMIC_USER and unit.enabled("DynamicUser")):
            yield Unhardened(Power.OTHER, f"{detail} ({key} is off)", span=unit.span_of(key))
    for key, levels in _LEVELS.items():
        level = unit.last(key, levels.__contains__)
        for detail in filter(None, [*levels.values()][[*levels].index(level) if level in levels else 0 :]):
            yield Unhardened(Power.OTHER, f"{detail} ({key})", span=unit.span_of(key))
    for key, (pattern, detail) in _WIDER_VALUES.items():
        if (value := unit.last(key)) and (is_unset(value) or re.fullmatch(pattern, value)):
            yield Privilege(Power.OTHER, detail, span=value.span)
    if (value := unit.last("Delegate")) and not is_false(value):
        yield Privilege(Power.OTHER, "managing the cgroups below its own", span=value.span)
    for key in ("PrivateMounts", "RootEphemeral"):
        if line := unit.enabled(key):
            yield protection(f"`{key}` is on", line.span)
    yield from _choices(unit)


def _system_calls(unit: Unit) -> Syscalls:
    lines, span = unit.lines("SystemCallFilter"), unit.span_of("SystemCallFilter")
    if unset := next(filter(is_unset, lines), None):
        return Syscalls("unknown", frozenset({digest_of(lines)}), reason=unset_reason(unset), span=unset.span)
    if not lines:
        return Syscalls("none", reason="it has no `SystemCallFilter`", span=span)
    is_denylist, names = allowed_calls(unit)
    if is_denylist:
        return Syscalls(
            "denylist", names, reason="its filter is a denylist: unlisted calls are allowed", span=span
        )
    if any("@known" in unit.words_of(line) for line in lines if not line.startswith("~")):
        reason = "its filter allows `@known`, which is every call"
        return Syscalls("denylist", call_groups()["@known"] - names, reason=reason, span=span)
    return Syscalls(
        "allowlist", names, reason="its filter refuses every call that it does not list", span=span
    )


def _namespaces(unit: Unit) -> Iterator[Fact]:
    yield known(Field.NAMESPACES, "it has namespaces of its own", unit.span)
    for name, switch, path in (
        ("network", "PrivateNetwork", "NetworkNamespacePath"),
        ("IPC", "PrivateIPC", "IPCNamespacePath"),
        ("PID", "PrivatePIDs", ""),
    ):
        if joined_path := unit.last(path):
            reason = f"it joins a {name} namespace that is set up elsewhere"
            yield unknown(Field.NAMESPACES, reason, joined_path.span, digest_of(joined_path))
        elif not unit.may_be_enabled(switch):
            reason = f"without `{switch}`, it shares the host's {name} namespace"
            yield Privilege(Power.HOST_NAMESPACE, name, reason=reason, span=unit.span_of(switch))
        elif (line := unit.last(switch)) and is_unset(line):
            yield unknown(Field.NAMESPACES, unset_reason(line), line.span, digest_of(switch))
    if line := unit.may_be_enabled("PrivatePIDs"):
        reason = "only systemd 257 and later give a service a PID namespace, so the host decides"
        yield follows(Field.NAMESPACES, reason, line.span)


def _choices(unit: Unit) -> Iterator[AllowedNames]:
    key = "SystemCallArchitectures"
    named = unit.words(key)
    is_open = not named or any(map(is_unset, named))
    allowed = NameList() if is_open else NameList(False, frozenset({"native", *map(display, named)}))
    yield AllowedNames("system-call architectures", allowed, span=unit.span_of(key))

    yield AllowedNames("new namespaces", allowed_namespaces(unit), span=unit.span_of("RestrictNamespaces"))
    for key, sort in (
        ("RestrictFileSystems", "file systems"),
        ("RestrictNetworkInterfaces", "network interfaces"),
    ):
        allowed = name_list(unit, unit.lines(key), lambda word: [word])
        if any(isinstance(line, Filled) for line in unit.lines(key)):
            allowed = allowed._replace(
                names=frozenset(f"name {digest_of(each)[:6]}" for each in allowed.names)
            )
        yield AllowedNames(sort, allowed, span=unit.span_of(key))

    rules, policy = (
        unit.lines("DeviceAllow"),
        unit.last("DevicePolicy", ("auto", "closed", "strict").__contains__),
    )
    is_closed = rules or policy in ("closed", "strict") or unit.enabled("PrivateDevices")
    devices = {"the standard ones"} if policy != "strict" else set()
    for path, *modes in filter(None, map(unit.words_of, rules)):
        devices |= {f"{display(path)} ({mode})" for mode in "rwm" if mode in "".join(modes or "rwm")}
    allowed = NameList(False, frozenset(devices)) if is_closed else NameList()
    span = unit.span_of("DeviceAllow" if rules else "DevicePolicy")
    yield AllowedDevices("devices that its account may open", allowed, span=span)


def allowed_namespaces(unit: Unit) -> NameList:
    allowed: frozenset[str] | None = None
    for line in unit.lines("RestrictNamespaces"):
        named = _words(unit, line)
        if is_unset(line) or is_boolean(line):
            allowed = _NAMESPACE_TYPES if is_unset(line) or is_false(line) else frozenset()
        elif named <= _NAMESPACE_TYPES and line.startswith("~"):
            allowed = (_NAMESPACE_TYPES if allowed is None else allowed) - named
        elif named <= _NAMESPACE_TYPES:
            allowed = (allowed or frozenset()) | named
    return NameList() if allowed in (None, _NAMESPACE_TYPES) else NameList(False, allowed or frozenset())
