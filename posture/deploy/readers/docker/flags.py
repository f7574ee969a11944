"""Translates the flags of `docker run` and `podman run` into a Compose service."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from posture.deploy.model.facts import Fact, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, NETWORK, Field
from posture.deploy.model.grants import Secret
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.options import OptionSyntax, is_option
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    display,
    is_unset,
    part_of,
    shown,
    unset_reason,
    with_value,
)
from posture.deploy.parsing.settings import (
    Setting,
    blocking_doubt,
    blocks_confirmation,
    inert,
    judged,
    unread,
)
from posture.deploy.readers.docker.values import GO_FALSE, GO_TRUE, split
from posture.findings import InputError, Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Seq, Text, map_at, seq_at, seq_of, text_at

Engine: TypeAlias = Literal["docker", "podman"]

_CSV_FIELD = regex(r'(?:^|,)(?:"([^"]*)"(?=,|\Z)|([^,]*))')
_IMAGE_VARIABLE = regex(r"(?:image|img|_tag)(?:_?name|_?id)?\Z", re.IGNORECASE)
_PODMAN_OPEN_NETWORK = ("bridge", "private", "podman", "slirp4netns", "pasta")


@dataclass
class RunFlags:
    service: Map
    """A Compose service. The networks and named volumes in it are defined elsewhere."""
    facts: list[Fact] = field(default_factory=list)
    """Doubts, and what Compose has no key for."""
    is_partial: bool = False
    """A word is not known, so a key that is absent may be set after all."""
    command: list[Text] = field(default_factory=list)
    """The words after the image."""


class Flag(NamedTuple):
    setting: Setting
    store: Callable[[RunFlags, Text], None] | None = None
    is_switch: bool = False


def read_flags(
    words: Sequence[Text], span: Span, engine: Engine = "docker", *, has_image: bool = True
) -> RunFlags:
    """`words` follow `run` or `create`, and may hold placeholders.

    Without `has_image`, all of them should be flags, as in a dev container's `runArgs`.
    """
    bounds.at_most(bounds.LIST_ITEMS, len(words), "words in one command", span)
    run, rest = RunFlags(map_at(span)), deque(words)
    while rest:
        word, is_last = rest[0], len(rest) == 1
        if isinstance(word, Filled) and word.unset and not _is_flag_or_not(word):
            if not is_last or not has_image:
                reason = f"{shown(word)} is not known, and stands where a flag could"
                run.facts.append(unread(display(word), word, word.span, reason))
                run.is_partial = True
            is_image = is_last or _IMAGE_VARIABLE.search(" ".join(word.unset))
            if BLANK in word.partition("=")[0] and not is_image:
                rest.popleft()
                continue
        if is_option(word):
            _read_flag(run, rest, engine)
        elif has_image:
            if word == "--":
                rest.popleft()
            if rest:
                run.service["image"] = rest.popleft()
            break
        else:
            rest.popleft()
            # It is not quoted, since a stray word can be a secret.
            run.facts.append(unread("a stray word", word, word.span, "a word among the flags is not a flag"))
    run.command = list(rest)
    if run.command:
        run.service["command"] = seq_of(run.command[0].span, run.command)
    if run.is_partial:
        run.facts += _possible_flags(run.command, engine)
    if run.service.pop("rootfs", "false") != "false" and "image" in run.service:
        _put(run.service, "rootfs", run.service.pop("image"))
    return run


def _possible_flags(words: list[Text], engine: Engine) -> Iterator[Fact]:
    """After an unknown word it is not certain which one is the image, so `diff` watches later flags too."""
    for index, word in enumerate(words):
        names = [option.name for option in SYNTAX[engine].take(deque([word]))] if is_option(word) else []
        if any(name in FLAGS[engine] and FLAGS[engine][name].setting.role != "inert" for name in names):
            reason = "a word after what seems to be the image may be a flag"
            yield unknown(Field.ANYTHING, reason, word.span, digest_of(words[index : index + 2]))


def _is_flag_or_not(word: Filled) -> bool:
    """Tell whether the part before any placeholder settles which flag this is, or that it is none."""
    known = word[: max(0, word.certain)]
    return bool(re.match(r"[^-]|--[^=]+=|-[ditqP]*[acehlmpuvw]", known))


def _read_flag(run: RunFlags, words: deque[Text], engine: Engine) -> None:
    for option in SYNTAX[engine].take(words):
        name, value, span = option.name, option.value, option.word.span
        if (flag := FLAGS[engine].get(name)) is None:
            # Taking the next word for its value keeps the flags after it in view.
            if value is None and len(words) > 1 and not is_option(words[0]):
                value = words.popleft()
            run.facts.append(unread(name, value, span, f"posture does not know the flag {shown(name)}"))
            run.is_partial = True
            return
        option.require_values()
        if flag.is_switch or value is None:
            value = _boolean(value, name, span)
        if flag.store:
            flag.store(run, value)
        elif flag.setting.role == "blocks_confirmation":
            run.facts.append(blocking_doubt(name, value, span, flag.setting))


def _boolean(value: Text | None, name: str, span: Span) -> Text:
    if value is None or value in GO_TRUE | GO_FALSE:
        word = "false" if value in GO_FALSE else "true"
        return with_value(value, word) if isinstance(value, Filled) else text_at(word, span)
    if is_unset(value):
        return value
    raise InputError(f"`{name}` is given neither true nor false", f"write `{name}` or `{name}=false`", span)


def _within(parent: Map, path: str, span: Span) -> tuple[Map, Text]:
    """Return the mapping that holds the last key of a dotted path, and that key."""
    *outer, last = path.split(".")
    for key in outer:
        inner = parent.setdefault(text_at(key, span), map_at(span))
        assert isinstance(inner, Map)
        parent = inner
    return parent, text_at(last, span)


def _put(parent: Map, path: str, value: Node) -> None:
    parent, key = _within(parent, path, value.span)
    parent.pop(key, None)
    parent[key] = value


def _append(parent: Map, path: str, value: Node) -> None:
    parent, key = _within(parent, path, value.span)
    listed = parent.setdefault(key, seq_at(value.span))
    assert isinstance(listed, Seq)
    listed.append(value)


def _put_pair(parent: Map, path: str, pair: Text) -> None:
    name, setting = split(pair, "=")
    named, _ = _within(parent, f"{path}.", pair.span)
    named[text_at(name, pair.span)] = with_value(pair, "") if setting is None else setting


def _csv(value: Text) -> list[Text]:
    return [part_of(value, *found.span(found.lastindex or 0)) for found in _CSV_FIELD.finditer(value)]


def _pairs(value: Text) -> Iterator[tuple[str, Text | None]]:
    """Split `type=bind,src=/a,ro`. Each field is cut from the whole, to keep what is certain in it."""
    for found in _CSV_FIELD.finditer(value):
        start, end = found.span(found.lastindex or 0)
        key, equals, _ = value[start:end].partition("=")
        yield key.strip().lower(), part_of(value, start + len(key) + 1, end) if equals else None


def _last(path: str, *, is_switch: bool = False) -> Flag:
    return Flag(judged(), lambda run, value: _put(run.service, path, value), is_switch)


def _each(path: str, *, has_commas: bool = False, prefix: str = "") -> Flag:
    def store(run: RunFlags, value: Text) -> None:
        for item in _csv(value) if has_commas else [value]:
            _append(run.service, path, with_value(item, prefix + item) if prefix else item)

    return Flag(judged(), store)


def _by_name(path: str) -> Flag:
    return Flag(judged(), lambda run, value: _put_pair(run.service, path, value))


def _ulimit(run: RunFlags, value: Text) -> None:
    name, amounts = split(value, "=")
    limits, _ = _within(run.service, "ulimits.", value.span)
    limit: Node = amounts or value
    if amounts and (colon := amounts.find(":")) >= 0:
        limit = map_at(value.span)
        _put(limit, "soft", part_of(amounts, 0, colon))
        _put(limit, "hard", part_of(amounts, colon + 1))
    limits[text_at(name, value.span)] = limit


def _gpus(run: RunFlags, value: Text) -> None:
    request = map_at(value.span)
    for key, setting in _pairs(value):
        if setting is None:
            _put(request, "count", with_value(value, key))
        elif key in ("device", "capabilities"):
            for item in _csv(setting):
                _append(request, "device_ids" if key == "device" else key, item)
        else:
            request[text_at(key, value.span)] = setting
    _append(run.service, "gpus", request)


_MOUNT_KEYS = {
    **dict.fromkeys(["source", "src"], "source"),
    **dict.fromkeys(["target", "dst", "dest", "destination"], "target"),
    "type": "type",
    "consistency": "consistency",
    "bind-propagation": "bind.propagation",
    "bind-recursive": "bind.recursive",
    "volume-subpath": "volume.subpath",
    "volume-driver": "volume.driver",
    "tmpfs-size": "tmpfs.size",
    "tmpfs-mode": "tmpfs.mode",
}
_INERT_MOUNT_KEYS = ("volume-label", "volume-nocopy", "image-subpath", "relabel", "noexec", "nosuid", "nodev")


def _mount(run: RunFlags, value: Text) -> None:
    mount = map_at(value.span)
    _put(mount, "type", text_at("volume", value.span))
    for key, setting in _pairs(value):
        if key in ("ro", "readonly"):
            _put(mount, "read_only", _boolean(setting, key, value.span))
        elif key in _MOUNT_KEYS and setting is not None:
            _put(mount, _MOUNT_KEYS[key], with_value(setting, setting.lower()) if key == "type" else setting)
        elif key == "volume-opt" and setting is not None:
            _put_pair(mount, "volume.driver_opts", setting)
        elif key not in _INERT_MOUNT_KEYS and BLANK not in key:
            reason = "a `--mount` has an option that posture does not read"
            run.facts.append(unread("--mount", value, value.span, reason))
    if BLANK in value:
        # A variable can hold commas, and so any field.
        reason = f"a `--mount` can be anything, since {unset_reason(value)}"
        run.facts.append(unknown(Field.MOUNTS, reason, value.span, digest_of(value)))
    if "target" in mount or BLANK not in value:
        _append(run.service, "volumes", mount)


def _network(run: RunFlags, value: Text) -> None:
    """The flag adds up, so `none` counts only if it stands alone."""
    if re.search(r"\w=\w", value):
        value = next((name for key, name in _pairs(value) if key == "name" and name), value)
    if run.service.get("network_mode") in (None, "none") or value == "host":
        _put(run.service, "network_mode", value)
    elif value != "none":
        _append(run.service, "networks", value)


def _podman_network(run: RunFlags, value: Text) -> None:
    kind, colon, _ = value.partition(":")
    if colon and kind != "container":
        setting = blocks_confirmation(
            (*NETWORK, Field.NAMESPACES), "has options that can lead to the host's network"
        )
        run.facts.append(blocking_doubt("--network", value, value.span, setting))
    _network(run, with_value(value, "bridge") if kind in _PODMAN_OPEN_NETWORK else value)


def _env_host(run: RunFlags, value: Text) -> None:
    if value != "false":
        reason = "it is given every variable of the host, and one could hold a credential"
        run.facts.append(Secret("every variable of the host", False, reason=reason, span=value.span))


def _read_only_tmpfs(run: RunFlags, value: Text) -> None:
    if value == "false" and not is_unset(value):
        run.facts.append(protection("`--read-only-tmpfs=false` takes its scratch folders away", value.span))


def _throttles(names: str) -> dict[str, Flag]:
    return {f"--{name}": _each(f"blkio_config.{name}") for name in names.split()}


def _flags(names: str, setting: Setting, *, is_switch: bool = False) -> dict[str, Flag]:
    return {f"--{name}": Flag(setting, None, is_switch) for name in names.split()}


SHORT_FLAGS = {
    "a": "--attach", "c": "--cpu-shares", "d": "--detach", "e": "--env", "h": "--hostname",
    "i": "--interactive", "l": "--label", "m": "--memory", "p": "--publish", "P": "--publish-all",
    "q": "--quiet", "t": "--tty", "u": "--user", "v": "--volume", "w": "--workdir",
}  # fmt: skip
_ONE_VALUE = {
    "cgroup-parent": "cgroup_parent", "cgroupns": "cgroup", "cpu-period": "cpu_period",
    "cpu-quota": "cpu_quota", "cpu-rt-period": "cpu_rt_period", "cpu-rt-runtime": "cpu_rt_runtime",
    "cpus": "cpus", "cpuset-cpus": "cpuset", "entrypoint": "entrypoint", "ipc": "ipc",
    "log-driver": "logging.driver", "memory": "mem_limit", "memory-swap": "memswap_limit",
    "name": "container_name", "oom-score-adj": "oom_score_adj", "pid": "pid", "pids-limit": "pids_limit",
    "restart": "restart", "runtime": "runtime", "shm-size": "shm_size", "user": "user",
    "userns": "userns_mode", "uts": "uts",
}  # fmt: skip
_MANY_VALUES = {
    "dns-opt": "dns_opt", "env": "environment", "label": "labels", "security-opt": "security_opt",
    "tmpfs": "tmpfs", "volume": "volumes",
}  # fmt: skip
# Podman splits these at commas, and Docker does not.
_LISTS = {
    "add-host": "extra_hosts", "cap-add": "cap_add", "cap-drop": "cap_drop", "device": "devices",
    "device-cgroup-rule": "device_cgroup_rules", "dns": "dns", "dns-option": "dns_opt",
    "dns-search": "dns_search", "env-file": "env_file", "expose": "expose", "group-add": "group_add",
    "publish": "ports",
}  # fmt: skip
_SHARED = {
    **{f"--{name}": _last(key) for name, key in _ONE_VALUE.items()},
    **{f"--{name}": _each(key) for name, key in _MANY_VALUES.items()},
    "--privileged": _last("privileged", is_switch=True),
    "--read-only": _last("read_only", is_switch=True),
    "--oom-kill-disable": _last("oom_kill_disable", is_switch=True),
    "--publish-all": _last("publish_all", is_switch=True),
    "--volumes-from": _each("volumes_from", prefix="container:"),
    "--annotation": _by_name("annotations"),
    "--sysctl": _by_name("sysctls"),
    "--log-opt": _by_name("logging.options"),
    "--storage-opt": _by_name("storage_opt"),
    "--ulimit": Flag(judged(), _ulimit),
    "--gpus": Flag(judged(), _gpus),
    "--mount": Flag(judged(), _mount),
    **_flags("detach interactive tty quiet sig-proxy help", inert("is about the client"), is_switch=True),
    **_flags("attach detach-keys cidfile", inert("is about the client")),
    **_flags("rm init no-healthcheck", inert("only tidies up, or takes something away"), is_switch=True),
    **_flags("disable-content-trust", inert("is about fetching the image"), is_switch=True),
    **_flags("pull platform", inert("is about fetching the image")),
    **_flags("workdir stop-signal stop-timeout", inert("says how the code starts and stops")),
    **_flags(
        "health-cmd health-interval health-retries health-start-interval health-start-period health-timeout",
        inert("a health check runs inside the container, with no more than it has"),
    ),
    **_flags("label-file hostname domainname network-alias", inert("is only a name")),
    **_flags("ip ip6 mac-address", inert("is its address on a network that it is on anyway")),
    **_flags(
        "cpu-shares blkio-weight blkio-weight-device memory-reservation memory-swappiness cpuset-mems",
        inert("is a weight or a preference, and no ceiling"),
    ),
    **_throttles("device-read-bps device-read-iops device-write-bps device-write-iops kernel-memory"),
}
FLAGS: dict[Engine, dict[str, Flag]] = {
    "docker": {
        **_SHARED,
        **{f"--{name}": _each(key) for name, key in _LISTS.items()},
        **dict.fromkeys(["--network", "--net"], Flag(judged(), _network)),
        "--use-api-socket": _last("use_api_socket", is_switch=True),
        "--isolation": _last("isolation"),
        "--link": _each("external_links"),
        **_flags("net-alias link-local-ip", inert("is its name on a network that it is on anyway")),
        **_flags("cpu-count cpu-percent", blocks_confirmation(Field.CPU, "binds on Windows only")),
        **_throttles("io-maxbandwidth io-maxiops"),
        "--volume-driver": _last("volume_driver"),
    },
    "podman": {
        **_SHARED,
        **{f"--{name}": _each(key, has_commas=True) for name, key in _LISTS.items()},
        **dict.fromkeys(["--network", "--net"], Flag(judged(), _podman_network)),
        "--secret": _each("secrets"),
        "--env-host": Flag(judged(), _env_host, is_switch=True),
        "--timeout": _last("timeout"),
        **_flags("arch os variant authfile cert-dir retry retry-delay", inert("is about fetching the image")),
        **_flags("conmon-pidfile pidfile requires log-level", inert("is about the client")),
        **_flags(
            "env-merge unsetenv tz umask passwd-entry group-entry hostuser chrootdirs image-volume"
            " health-on-failure",
            inert("only shapes what is inside the container"),
        ),
        **_flags(
            "replace rmi no-hosts no-hostname passwd unsetenv-all",
            inert("only tidies up, or shapes what is inside the container"),
            is_switch=True,
        ),
        **_flags(
            "tls-verify",
            blocks_confirmation((), "decides whether the image's source is checked"),
            is_switch=True,
        ),
        **_flags(
            "http-proxy",
            blocks_confirmation((), "decides whether the host's proxy is passed in"),
            is_switch=True,
        ),
        "--read-only-tmpfs": Flag(judged(), _read_only_tmpfs, is_switch=True),
        **_flags("personality", blocks_confirmation((), "changes how the kernel treats it")),
        "--rootfs": _last("rootfs", is_switch=True),
        **_flags("init-path", blocks_confirmation(Field.HOST_FILES, "mounts a file of the host")),
        **_flags("sdnotify", blocks_confirmation((), "can pass in systemd's notification socket")),
        **_flags("systemd", blocks_confirmation(CGROUP_LIMITS, "can make its cgroups writable")),
        **_flags("cgroups cgroup-conf", blocks_confirmation(CGROUP_LIMITS, "can undo its limits")),
        **_flags("seccomp-policy", blocks_confirmation(Field.CALLS, "can let the image choose its filter")),
        **_flags(
            "uidmap gidmap subuidname subgidname",
            blocks_confirmation(Field.USER, "decides who it is on the host"),
        ),
        **_flags(
            "pod pod-id-file",
            blocks_confirmation(
                (*NETWORK, Field.MOUNTS, Field.NAMESPACES, Field.USER), "joins a pod that is set up elsewhere"
            ),
        ),
        **_flags(
            "preserve-fds preserve-fd",
            blocks_confirmation((*NETWORK, Field.MOUNTS), "passes in open files or sockets"),
        ),
    },
}
SYNTAX = {
    engine: OptionSyntax({name: 0 if flag.is_switch else 1 for name, flag in flags.items()}, SHORT_FLAGS)
    for engine, flags in FLAGS.items()
}
