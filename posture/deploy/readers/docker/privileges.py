"""Who a container runs as, and what the kernel lets it do."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model import host_paths
from posture.deploy.model.facts import Doubt, Fact, MountPoint, follows, known, protection, unknown
from posture.deploy.model.fields import CGROUP_LIMITS, PRIVILEGED_MODE, Field
from posture.deploy.model.grants import (
    Accelerators,
    Capability,
    Device,
    Group,
    Power,
    Privilege,
    Runtime,
    Syscalls,
    User,
)
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    BLANK,
    depending_on,
    display,
    is_unset,
    shown,
    unset_reason,
    with_value,
)
from posture.deploy.readers.common.containers import (
    DEFAULT_PROFILE,
    LARGEST_UID,
    capability_facts,
    seccomp_grant,
)
from posture.deploy.readers.docker.surroundings import Image, Surroundings
from posture.deploy.readers.docker.values import GO_FALSE, GO_TRUE, amount_in, chosen, one_or_more, split
from posture.findings import InputError, Source
from posture.patterns import regex
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map, Text, map_at, text_at

NAMESPACES = {"pid": "PID", "ipc": "IPC", "uts": "UTS", "cgroup": "cgroup", "userns_mode": "user"}
_OWN_NAMESPACE = regex("|private|shareable|none|nomap|(auto|keep-id)(:.*)?")
# These hold a container at least as runc does, and add nothing of the host.
_PLAIN_RUNTIME = regex(r"(.*/|io\.containerd\.)?(runc|crun|youki|runsc|gvisor|kata|krun)([.-][\w.-]+)?")
NOT_IN_PODMAN = ("AUDIT_WRITE", "MKNOD", "NET_RAW")
_FIRST_ORDINARY_GID = 1000
_OPTION_FIELDS = {
    "no-new-privileges": (Field.ESCALATION,),
    "seccomp": (Field.CALLS,),
    "apparmor": (Field.ACCESS_POLICY,),
    "label": (Field.ACCESS_POLICY,),
    "systempaths": (Field.HOST_FILES,),
    "unmask": (Field.HOST_FILES,),
    "writable-cgroups": CGROUP_LIMITS,
    "mask": (),
    "credentialspec": (),
}
_ANY_OPTION = tuple(dict.fromkeys(each for about in _OPTION_FIELDS.values() for each in about))
_REPEATABLE_OPTIONS = ("label", "mask", "unmask")


def privilege_facts(service: Map, around: Surroundings, image: Image) -> Iterator[Fact]:
    span = service.span
    yield from _runtime(service)
    yield from privileged_facts(
        service, "it is privileged, so it has every capability and the host's devices"
    )
    yield from _identity(service, around, image)
    yield known(
        (Field.NAMESPACES, Field.DEVICES), "it is not privileged, and has no host namespace or device", span
    )
    for key in NAMESPACES:
        if (mode := chosen(service, key)) is not None:
            yield from namespace_facts(key, mode, around)
    yield MountPoint("/sys/fs/cgroup", False, "cgroup", span=span)
    yield from _devices(service)
    yield from _capabilities(service, around)
    yield from _security_options(service, around)
    yield from fields.switch(
        fields.text(service, "read_only"),
        Field.ROOT,
        on=known(Field.ROOT, "the root file system is read-only", span),
        off=Privilege(Power.WRITABLE_ROOT, reason="the root file system is writable", span=span),
    )


def privileged_facts(holder: Map, reason: str) -> Iterator[Fact]:
    grant = Privilege(Power.PRIVILEGED, reason=reason, span=holder.span)
    return fields.switch(fields.text(holder, "privileged"), PRIVILEGED_MODE, grant)


def _runtime(service: Map) -> Iterator[Fact]:
    if (name := chosen(service, "runtime")) is None:
        yield Runtime(None, span=service.span)
        return
    yield Runtime(name or None, span=name.span, assumed=is_unset(name))
    about = (Field.DEVICES, Field.CAPABILITIES, Field.CALLS)
    if is_unset(name):
        yield unknown(Field.DEVICES, unset_reason(name), name.span)
    elif "nvidia" in name:
        yield Accelerators("GPUs", reason="its runtime can give it the host's GPUs", span=name.span)
    elif not _PLAIN_RUNTIME.fullmatch(name):
        yield unknown(about, f"posture does not know what the runtime {shown(name)} adds", name.span)


def _identity(service: Map, around: Surroundings, image: Image) -> Iterator[Fact]:
    if (user := chosen(service, "user")) is not None:
        yield from user_facts(user, service, around)
    elif image.user is None:
        reason = (
            f"no user is set, and {image.doubt}" if image.doubt else "no user is set, so the image decides"
        )
        yield User("the image's user", None, reason=reason, span=service.span)
    else:
        for fact in user_facts(image.user, service, around):
            if image.doubt and isinstance(fact, User):
                yield User(fact.name, None, reason=image.doubt, span=fact.span)
            else:
                yield fact
    for group in fields.texts(service, "group_add"):
        yield _group(group)


def user_facts(user: Text, service: Map, around: Surroundings) -> Iterator[Fact]:
    """Describe the `NAME[:GROUP]` that the container, or a command in it, runs as."""
    name, group = split(user, ":")
    uid = int(name) if re.fullmatch("[-+]?[0-9]{1,18}", name) else 0 if name == "root" else None
    is_root: bool | None = None
    if uid == 0 and around.is_podman:
        reason = "it runs as root, which is the host's root only if root starts Podman"
    elif uid == 0 and fields.text(service, "userns_mode") not in (None, "", "host"):
        reason = "it runs as root in a user namespace that the host maps"
    elif uid == 0:
        is_root, reason = True, "it runs as root, and a stock engine has no user namespace"
    elif uid is not None and 0 < uid <= LARGEST_UID:
        is_root, reason = False, f"it runs as a uid other than 0 ({shown(name)})"
    else:
        reason = f"the image decides which uid its user ({shown(name)}) has"
    if is_unset(name) and not is_root:
        is_root, reason = None, unset_reason(name)
    label = with_value(name, "root" if uid == 0 else name or "the image's user")
    yield User(label, is_root, reason=reason, span=user.span, assumed=is_unset(name) and bool(is_root))
    is_ordinary = group and re.fullmatch("[0-9]{1,18}", group) and int(group) >= _FIRST_ORDINARY_GID
    if group and uid != 0 and group != name and not is_ordinary:
        yield _group(group)


def _group(name: Text) -> Group:
    return Group(with_value(name, "root") if re.fullmatch("0+", name) else name, span=name.span)


def namespace_facts(key: str, mode: Text, around: Surroundings) -> Iterator[Fact]:
    def facts() -> Iterator[Fact]:
        if mode == "host" and not (around.is_podman and key == "userns_mode"):
            reason = f"it shares the host's {what}"
            yield Privilege(Power.HOST_NAMESPACE, NAMESPACES[key], reason=reason, span=mode.span)
        elif mode != "host" and not _OWN_NAMESPACE.fullmatch(mode):
            yield from around.namespace_facts(key, what, mode)
        elif key == "userns_mode" and mode.partition(":")[0] in ("auto", "nomap", "private"):
            yield protection("it has a user namespace of its own", mode.span)

    what = f"{NAMESPACES[key]} namespace"
    yield from depending_on(mode, Field.PID_NAMESPACE if key == "pid" else Field.NAMESPACES, facts())


def _devices(service: Map) -> Iterator[Fact]:
    for entry in fields.items(service, "devices"):
        if isinstance(entry, Map):
            path = fields.required_text(entry, "source", "this device")
            access = str(fields.text(entry, "permissions") or "rwm")
        else:
            text = fields.as_text(entry, "a device")
            path, last = split(text, ":")[0], text.rpartition(":")[2]
            access = last if re.fullmatch("[rwm]+", last) else "rwm"
        name = with_value(path, host_paths.cleaned(path)) if path.startswith("/") else path
        yield Device(name, span=entry.span, assumed=is_unset(path))
        if path.startswith("/") and access.strip("rm"):
            yield Privilege(Power.DEVICE_WRITE, display(name), span=entry.span)
    for rule in fields.texts(service, "device_cgroup_rules"):
        yield Device(with_value(rule, " ".join(rule.split())), span=rule.span, assumed=is_unset(rule))
    reserved = fields.mapping(service, "deploy", "resources", "reservations")
    for request in (*one_or_more(service, "gpus"), *fields.items(reserved, "devices")):
        details = request if isinstance(request, Map) else map_at(request.span)
        kinds = fields.texts(details, "capabilities")
        name_of_kind = "GPUs" if not kinds or "gpu" in kinds else f"devices that offer {display(kinds[0])}"
        written = fields.text(details, "count")
        count = len(fields.items(details, "device_ids")) or (written and amount_in(written)) or 0
        reason = "it asks for devices of the host, such as GPUs"
        yield Accelerators(name_of_kind, count if count > 0 else math.inf, reason=reason, span=request.span)


def _capabilities(service: Map, around: Surroundings) -> Iterator[Fact]:
    dropped, added = fields.texts(service, "cap_drop"), fields.texts(service, "cap_add")
    for fact in capability_facts(dropped, added, service.key_span("cap_drop")):
        if (
            not around.is_podman
            or not isinstance(fact, Capability)
            or fact.is_chosen
            or fact.name not in NOT_IN_PODMAN
        ):
            yield fact
    if around.is_podman and dropped and not any(name.upper() == "ALL" for name in dropped):
        reason = "it drops capabilities by name, and not `ALL`"
        yield follows(Field.DEFAULT_CAPABILITIES, reason, dropped[0].span)
    yield from (Capability(name, span=name.span, assumed=True) for name in added if BLANK in name)


def _security_options(service: Map, around: Surroundings) -> Iterator[Fact]:
    """The last option of a kind wins, but some versions of Compose first drop any that is a repeat."""
    options = fields.texts(service, "security_opt")
    yield from _options_in_order(service, around, options)
    if around.is_compose and len(first_of_each := list(dict.fromkeys(options))) < len(options):
        yield from _options_in_order(service, around, first_of_each)


def _options_in_order(service: Map, around: Surroundings, options: list[Text]) -> Iterator[Fact]:
    last: dict[str, Text] = {}
    repeated: list[tuple[str, Text]] = []
    may_be_any = False
    for option in options:
        key, value = split(option, "=" if "=" in option else ":")
        if key == "disable" and not is_unset(key):
            key, value = with_value(key, "label"), key
        if is_unset(key):
            yield unknown(_ANY_OPTION, unset_reason(key), option.span, digest_of(option))
            may_be_any |= key not in _OPTION_FIELDS
        elif key not in _OPTION_FIELDS:
            reason = f"posture does not know the security option {shown(key)}"
            yield Doubt(_ANY_OPTION, digest_of(option), "security_opt", reason=reason, span=option.span)
        value = text_at("true", option.span) if value is None else value
        if key in _REPEATABLE_OPTIONS:
            repeated.append((key, value))
        elif key in _OPTION_FIELDS:
            last[key] = value
    if "no-new-privileges" not in last and not may_be_any:
        reason = "`no-new-privileges` is not set, and is off by default"
        yield Privilege(Power.ESCALATION, reason=reason, span=service.key_span("security_opt"))
    if "seccomp" not in last:
        reason = "a stock engine applies its default seccomp profile"
        yield Syscalls("allowlist", profile=DEFAULT_PROFILE, reason=reason, span=service.span)
    for name, value in [*last.items(), *repeated]:
        yield from depending_on(value, _OPTION_FIELDS[name], _security_option(name, value, around))


def _security_option(key: str, value: Text, around: Surroundings) -> Iterator[Fact]:
    span, about = value.span, _OPTION_FIELDS[key]
    if key == "no-new-privileges":
        if value in GO_TRUE:
            yield known(about, "`no-new-privileges` is set", span)
        elif value in GO_FALSE:
            yield Privilege(Power.ESCALATION, reason="`no-new-privileges` is turned off", span=span)
        else:
            yield unknown(about, "Docker refuses this value of `no-new-privileges`", span)
    elif key == "seccomp":
        yield _seccomp(value, around)
    elif (key, value) in (("apparmor", "unconfined"), ("label", "disable"), ("label", "type:spc_t")):
        reason = f"its `{key}` option turns the kernel's access policy off"
        yield Privilege(
            Power.NO_ACCESS_POLICY, "AppArmor" if key == "apparmor" else "SELinux", reason=reason, span=span
        )
    elif (key, value) == ("apparmor", "docker-default"):
        yield follows(about, "the host decides what its profile allows", span)
    elif key in ("apparmor", "label"):
        yield unknown(about, "the host decides what its profile or label allows", span, digest_of(value))
        yield unknown((), f"its `{key}` option chooses a policy of the host", span, digest_of(value))
    elif key in ("systempaths", "unmask"):
        reason = "the kernel's paths under `/proc` and `/sys` are unmasked"
        yield unknown(about, reason, span, digest_of(value))
    elif key == "writable-cgroups":
        if value not in GO_FALSE:
            yield MountPoint("/sys/fs/cgroup", True, "cgroup", span=span)
            yield Privilege(Power.OTHER, "writing to its own cgroup", span=span)
    else:
        yield unknown((), f"its security option `{key}` is set to {shown(value)}", span, digest_of(value))


def _seccomp(value: Text, around: Surroundings) -> Fact:
    span = value.span
    if value == "unconfined":
        return Syscalls("none", reason="seccomp is turned off", span=span)
    if value == "builtin":
        reason = "it uses the engine's built-in seccomp profile"
        return Syscalls("allowlist", profile=DEFAULT_PROFILE, reason=reason, span=span)
    is_inline = value.lstrip().startswith("{")
    name = "its seccomp profile" if is_inline else f"its seccomp profile ({shown(value)})"
    unseen = Syscalls("unknown", frozenset({digest_of(value)}), span=span)
    try:
        if is_inline:
            source = Source(span.path, str(value))
        elif path := around.client_file(value):
            source = around.inputs.read(path, encoding="utf-8")
        else:
            return replace(unseen, reason=f"{name} is on the host")
        return seccomp_grant(fields.as_mapping(load_json_tree(source), "a seccomp profile"), span)
    except InputError:
        return replace(unseen, reason=f"{name} could not be read")
