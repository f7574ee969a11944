"""Settings that container formats share: images, capabilities, seccomp profiles and mounts."""

import re
from collections.abc import Iterator, Sequence

from posture.deploy.model.facts import Fact, Unpinned, known, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Capability, Mount, Syscalls
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    all_shown,
    depending_on,
    is_unset,
    shown,
    unset_reason,
)
from posture.findings import Span
from posture.patterns import regex
from posture.syntax.tree import Map, Node, Text

LARGEST_UID = 2**31 - 1
DEFAULT_CAPABILITIES = (
    "AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE",
    "NET_RAW", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
)  # fmt: skip
"""Those of Docker and containerd. Podman and CRI-O keep some of them."""
DEFAULT_PROFILE = "the runtime's default profile"
ENGINE_IMAGE = regex(r"dind|socket-?proxy|buildkit|podman|(^|/)docker(:[^/]*|@.*)?$")
ENGINE_COMMAND = regex(r"dockerd\b|\b237[56]\b|docker\.sock|podman system service")

_DIGEST = regex(r"(^|@)(sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128})\Z")
_DENYING = frozenset({"ERRNO", "KILL", "KILL_PROCESS", "KILL_THREAD", "TRAP"})
_ALLOWING = frozenset({"ALLOW", "LOG"})
_PROFILE_KEYS = ("defaultAction", "syscalls", "architectures", "archMap")
_RULE_KEYS = ("action", "names", "name", "args", "includes", "excludes")


def image_facts(image: Text) -> Iterator[Fact]:
    def facts() -> Iterator[Fact]:
        if _DIGEST.search(image):
            yield known(Field.IMAGES, "the image is pinned by digest", image.span)
        else:
            yield Unpinned(reason=f"the image ({shown(image)}) is not pinned by digest", span=image.span)

    return depending_on(image, Field.IMAGES, facts())


def repository_of(image: str) -> str:
    """The image without its tag or digest, so that two versions of it compare equal."""
    name = re.sub(r":[^/:]*$", "", image.partition("@")[0])
    return name.removeprefix("docker.io/").removeprefix("library/")


def capability_name(name: str) -> str:
    plain = name.upper().removeprefix("CAP_")
    return name.like(plain) if isinstance(name, Filled) else plain


def capability_facts(
    dropped: Sequence[Text], added: Sequence[Text], span: Span, *, over_host: bool = True
) -> Iterator[Fact]:
    """For runtimes that start from a default set, drop some and then add some."""
    every = [name for name in dropped if name.upper() == "ALL"]
    certain = [name for name in every if not is_unset(name)]
    yield known(
        Field.CAPABILITIES,
        "all capabilities are dropped, and none is added",
        certain[0].span if certain else span,
    )
    if not certain:
        yield from _remaining_defaults(dropped, span, over_host)
    for name in added:
        reason = "it adds every capability, whatever it drops" if capability_name(name) == "ALL" else ""
        grant = Capability(capability_name(name), over_host=over_host, reason=reason, span=name.span)
        yield from depending_on(name, Field.CAPABILITIES, [grant])


def _remaining_defaults(dropped: Sequence[Text], span: Span, over_host: bool) -> Iterator[Fact]:
    may_drop_all = any(name.upper() == "ALL" for name in dropped)
    if doubtful := [name for name in dropped if BLANK in name or (is_unset(name) and may_drop_all)]:
        yield unknown(Field.DEFAULT_CAPABILITIES, unset_reason(doubtful[0]), doubtful[0].span)
    else:
        reason = (
            f"it drops {all_shown(dropped)}, not `ALL`"
            if dropped
            else "the runtime's default capabilities are not dropped"
        )
        gone, place = set(map(capability_name, dropped)), dropped[0].span if dropped else span
        kept = [name for name in DEFAULT_CAPABILITIES if name not in gone]
        yield from (Capability(name, False, over_host, reason=reason, span=place) for name in kept)
        if not kept:
            yield unknown(
                Field.DEFAULT_CAPABILITIES, "it drops today's defaults by name, and not `ALL`", place
            )


def seccomp_grant(profile: Map, span: Span) -> Syscalls:
    """For a profile in the JSON form that OCI and Docker share."""
    rules = fields.mappings(profile, "syscalls")
    default = _action(profile, "defaultAction")
    if _is_miscased(profile, _PROFILE_KEYS) or any(_is_miscased(rule, _RULE_KEYS) for rule in rules):
        reason = (
            "its seccomp profile spells a key in another letter case, and runtimes differ on what that means"
        )
    elif default in _DENYING:
        allowed = _calls([rule for rule in rules if _action(rule, "action") not in _DENYING])
        if refused := _calls([rule for rule in rules if _action(rule, "action") in _DENYING]):
            # A rule that refuses can carve something out of one that allows, so it is part of that entry.
            carved = {name.partition("(")[0] for name in refused}
            mark = f"(less {digest_of(sorted(refused))[:6]})"
            allowed = frozenset(name + mark if name.partition("(")[0] in carved else name for name in allowed)
        reason = "its seccomp profile refuses every call that it does not list"
        return Syscalls("allowlist", allowed, reason=reason, span=span)
    elif default not in _ALLOWING:
        reason = "its seccomp profile neither allows nor refuses by default"
    elif refused := _calls([rule for rule in rules if _action(rule, "action") not in _ALLOWING]):
        reason = "its seccomp profile is a denylist: unlisted calls are allowed"
        return Syscalls("denylist", refused, reason=reason, span=span)
    else:
        return Syscalls("none", reason="its seccomp profile allows every system call", span=span)
    return Syscalls("unknown", frozenset({digest_of(profile)}), reason=reason, span=span)


def _calls(rules: Sequence[Map]) -> frozenset[str]:
    calls: set[str] = set()
    for rule in rules:
        conditions: list[Node | None] = [rule.get(key) or None for key in ("args", "includes", "excludes")]
        mark = f"(if {digest_of(conditions)[:6]})" if any(conditions) else ""
        names = [*fields.texts(rule, "names"), *filter(None, [fields.text(rule, "name")])]
        calls.update(f"{name}{mark}" for name in names)
    return frozenset(calls or map(digest_of, rules))


def _is_miscased(mapping: Map, keys: Sequence[str]) -> bool:
    """Go's JSON decoder ignores the case of keys, and takes the last."""
    folded = {key.casefold() for key in keys}
    return any(key not in keys and key.casefold() in folded for key in mapping)


def _action(rule: Map, key: str) -> str:
    action = fields.text(rule, key) or ""
    return action.removeprefix("SCMP_ACT_") if action.startswith("SCMP_ACT_") else ""


def mount_facts(mounts: Sequence[Mount], span: Span) -> Iterator[Fact]:
    """For a sandbox that sees no more of the host than these. `span` is where to point if there are none."""
    bounds.at_most(bounds.HOST_PATHS, len(mounts), "host paths in one container", span)
    yield known(Field.MOUNTS, "no host path is mounted", span)
    yield known(Field.CONTROL_SOCKETS, "no runtime socket, or folder above one, is mounted", span)
    yield from mounts
