"""An `nsjail` line. Its flags set the fields of a config file, so the same rules judge both."""

import posixpath
import re
from collections import deque
from collections.abc import Iterator

from posture.deploy.model.facts import Doubt, Fact, Partial
from posture.deploy.model.grants import Power, Privilege
from posture.deploy.parsing import fields
from posture.deploy.parsing.options import OptionSyntax, is_option
from posture.deploy.parsing.placeholders import BLANK, Filled, display, is_unset, part_of, shown
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.command.calls import Call, any_words_doubt
from posture.deploy.readers.command.inherited import credential_arguments
from posture.deploy.readers.nsjail.jail import jail_facts
from posture.deploy.readers.nsjail.message import Message
from posture.deploy.readers.nsjail.table import MACVLAN_FIELDS, RLIMIT_FIELDS
from posture.deploy.readers.nsjail.textproto import parse_message
from posture.files.disk import is_absolute
from posture.findings import Source, Span
from posture.syntax.tree import Map, Text, map_at, text_at

_SAME_SWITCHES = """
    no_pivotroot daemon keep_env keep_caps silent stderr_to_null skip_setsid disable_no_new_privs
    persona_addr_compat_layout persona_mmap_page_zero persona_read_implies_exec persona_addr_limit_3gb
    persona_addr_no_randomize seccomp_log seccomp_unotify use_cgroupv2 detect_cgroupv2 iface_no_lo disable_tsc
    forward_signals use_core_scheduling
"""
_SAME_VALUES = f"""
    hostname cwd bindhost max_conns max_conns_per_ip log_fd time_limit max_cpus seccomp_unotify_report
    nice_level cgroup_mem_max cgroup_mem_memsw_max cgroup_mem_swap_max cgroup_mem_mount cgroup_mem_parent
    cgroup_pids_max cgroup_pids_mount cgroup_pids_parent cgroup_net_cls_classid cgroup_net_cls_mount
    cgroup_net_cls_parent cgroup_cpu_ms_per_sec cgroup_cpu_mount cgroup_cpu_parent cgroupv2_mount
    oom_score_adj {MACVLAN_FIELDS}
"""
_SWITCHES = {
    **{name: (name, "true") for name in _SAME_SWITCHES.split()},
    **{
        f"disable_clone_new{n}": (f"clone_new{n}", "false")
        for n in ("net", "user", "ns", "pid", "ipc", "uts", "cgroup")
    },
    "enable_clone_newtime": ("clone_newtime", "true"),
    "rw": ("is_root_rw", "true"),
    "disable_rlimits": ("disable_rl", "true"),
    "disable_proc": ("mount_proc", "false"),
    "user_net": ("user_net", "true"),
}
_VALUES = {
    **{name: name for name in _SAME_VALUES.split()},
    "chroot": "chroot_dir",
    "seccomp_policy": "seccomp_policy_file",
    "log": "log_file",
}
_LISTS = {"env": "envar", **{name: name for name in ("cap", "pass_fd", "seccomp_string", "iface_own")}}
_ID_MAPS = {"user": "uidmap", "uid_mapping": "uidmap", "group": "gidmap", "gid_mapping": "gidmap"}
_MOUNTS = ("bindmount_ro", "bindmount", "tmpfsmount", "mount")
_RLIMIT_TYPES = {"def": "SOFT", "soft": "SOFT", "max": "HARD", "hard": "HARD", "inf": "INF"}
_MODES = {"l": "LISTEN", "o": "ONCE", "e": "EXECVE", "r": "RERUN"}
# These say what nsjail prints, what starts inside, or how mounts are made.
_INERT_SWITCHES = ("help", "verbose", "quiet", "really_quiet", "execute_fd")
_INERT_VALUES = ("exec_file", "symlink", "experimental_mnt")
TAKES_VALUE = {
    **dict.fromkeys([*_SWITCHES, *_INERT_SWITCHES, "proc_rw"], False),
    **dict.fromkeys([*_VALUES, *_LISTS, *_ID_MAPS, *_MOUNTS, *_INERT_VALUES], True),
    **dict.fromkeys(["config", "mode", "port", "proc_path", *(f"rlimit_{n}" for n in RLIMIT_FIELDS)], True),
}
_LETTERS = {
    "h": "help", "M": "mode", "C": "config", "x": "exec_file", "c": "chroot", "u": "user", "g": "group",
    "H": "hostname", "D": "cwd", "p": "port", "i": "max_conns_per_ip", "l": "log", "L": "log_fd",
    "t": "time_limit", "d": "daemon", "v": "verbose", "q": "quiet", "Q": "really_quiet", "e": "keep_env",
    "E": "env", "N": "disable_clone_newnet", "U": "uid_mapping", "G": "gid_mapping", "R": "bindmount_ro",
    "B": "bindmount", "T": "tmpfsmount", "m": "mount", "s": "symlink", "P": "seccomp_policy",
    "I": "macvlan_iface",
}  # fmt: skip
_SYNTAX = OptionSyntax(
    {f"--{name}": int(takes_value) for name, takes_value in TAKES_VALUE.items()},
    {letter: f"--{name}" for letter, name in _LETTERS.items()},
    is_getopt=True,
)
# A config file replaces every other field that an earlier flag set. Versions differ on the last three.
_OUTLASTING_A_FILE = (
    "chroot_dir",
    "is_root_rw",
    "uidmap",
    "gidmap",
    "envar",
    "pass_fd",
    "mount",
    "cap",
    "iface_own",
)


def nsjail_facts(call: Call, inputs: Inputs, folder: str | None) -> list[Fact]:
    def find(path: str) -> Source | None:
        if folder is None or BLANK in path or is_absolute(path) or path.startswith("~"):
            return None
        near = (beside(f"{folder or '.'}/", path), posixpath.normpath(path))
        return next((inputs.read(each) for each in near if inputs.files.exists(each)), None)

    span, doubts = call.name.span, list[Doubt]()
    jail, proc = Message(map_at(span), inputs.variables), {"dst": text_at("/proc", span)}
    jail.set("mount_proc", text_at("true", span))
    for name, value in _flags(call, doubts):
        if name == "config":
            if (source := find(value)) is None:
                reason = f"its config file ({shown(value)}) is not in the repository"
                doubts.append(unread(display(value), value, value.span, reason))
            else:
                jail = _with_file(jail, Message(parse_message(source, inputs.variables), inputs.variables))
        elif name == "proc_rw":
            proc["rw"] = text_at("true", value.span)
        elif name == "proc_path":
            proc["dst"] = value
            jail.set("mount_proc", text_at("true", value.span))
        else:
            _apply(jail, name, value)
    if jail.flag("mount_proc"):
        jail.set("mount_proc", text_at("false", span))
        jail.add("mount", _message(span, fstype=text_at("proc", span), **proc))
    facts = jail_facts(jail, find)
    if call.is_root:
        facts.append(Privilege(Power.OTHER, "being started by root", span=span))
    if not all(doubt.only_gives for doubt in doubts):
        facts.append(Partial((jail.written.span,), span=span))
    return [*doubts, *facts, *credential_arguments(call, _SYNTAX.split(call.texts, anywhere=True)[1])]


def _with_file(earlier: Message, file: Message) -> Message:
    for name in _OUTLASTING_A_FILE:
        values = [each for side in (earlier, file) for each in fields.items(side.written, name)]
        file.written.pop(name, None)
        for value in values[-1:] if name in ("chroot_dir", "is_root_rw") else values:
            file.add(name, value)
    return file


def _flags(call: Call, doubts: list[Doubt]) -> Iterator[tuple[str, Text]]:
    """Yield the flags as getopt finds them: up to `--`, even after the command."""
    words = deque(call.texts)
    while words and words[0] != "--":
        if not is_option(words[0]):
            if (word := words.popleft()).startswith(BLANK):
                doubts.append(any_words_doubt(word))
            continue
        for option in _SYNTAX.take(words):
            option.require_values()
            if option.arity is not None:
                yield option.name[2:], option.values[0] if option.values else option.word
            elif is_unset(word := option.word):
                doubts.append(any_words_doubt(word))
            else:
                reason = "nsjail is given a flag that posture does not know"
                doubts.append(unread(display(option.name), word, word.span, reason))
    doubts += call.splitting_doubts(len(call.words) - len(words), _SYNTAX)


def _apply(jail: Message, name: str, value: Text) -> None:
    span, parts = (
        value.span,
        [part_of(value, *found.span(1)) for found in re.finditer("(?:^|:)([^:]*)", value)],
    )
    if name in _SWITCHES:
        jail.set(_SWITCHES[name][0], text_at(_SWITCHES[name][1], span))
    elif name in _VALUES:
        jail.set(_VALUES[name], _plain(value))
    elif name in _LISTS:
        jail.add(_LISTS[name], _plain(value))
    elif name in _ID_MAPS:
        ids = dict(zip(("inside_id", "outside_id", "count"), map(_plain, parts), strict=False))
        jail.add(_ID_MAPS[name], _message(span, **{key: each for key, each in ids.items() if each}))
    elif name in _MOUNTS:
        jail.add("mount", _mount(name, value, parts))
    elif name.startswith("rlimit_"):
        jail.set(f"{name}_type", text_at(sort := _RLIMIT_TYPES.get(value.lower(), "VALUE"), span))
        if sort == "VALUE":
            jail.set(name, _plain(value))
    elif name == "mode":
        jail.set(name, text_at(_MODES[value[0]], span) if value[:1] in _MODES else value)
    elif name == "port":
        jail.set(name, _plain(value))
        jail.set("mode", text_at("LISTEN", span))


def _mount(flag: str, value: Text, parts: list[Text]) -> Map:
    span, yes = value.span, text_at("true", value.span)
    if flag == "tmpfsmount":
        return _message(
            span, dst=value, fstype=text_at("tmpfs", span), options=text_at("size=4194304", span), rw=yes
        )
    own = {"src": parts[0], "dst": parts[1] if parts[1:] and parts[1] else parts[0]}
    if flag == "mount":
        own |= dict(zip(("fstype", "options"), parts[2:], strict=False))
    else:
        own["is_bind"] = yes
    return _message(span, **own, **({} if flag == "bindmount_ro" else {"rw": yes}))


def _message(span: Span, **values: Text) -> Map:
    message = Message(map_at(span), {})
    for name, value in values.items():
        message.set(name, value)
    return message.written


def _plain(value: Text) -> Text:
    """A command line has no types, so any word may be a number."""
    return value if isinstance(value, Filled) else text_at(value, value.span)
