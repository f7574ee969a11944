"""The namespaces of a pod, and the security context that is in effect in each container."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, known, protection, unknown
from posture.deploy.model.fields import PRIVILEGED_MODE, Field
from posture.deploy.model.grants import Group, Power, Privilege, Syscalls, User
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import depending_on, display, is_unset, shown, unset_reason
from posture.deploy.readers.common.containers import (
    DEFAULT_PROFILE,
    LARGEST_UID,
    capability_facts,
    capability_name,
)
from posture.deploy.readers.kubernetes.pods import Pod, name_of
from posture.deploy.readers.kubernetes.values import is_surely, typed, whole
from posture.findings import Span
from posture.syntax.tree import Map, Text

_LINUX_ONLY = (Field.CAPABILITIES, Field.ESCALATION, Field.CALLS, Field.ROOT, Field.USER, Field.ACCESS_POLICY)
_APPARMOR_ANNOTATION = "container.apparmor.security.beta.kubernetes.io/"
_UNCONFINED_TYPES = ("spc_t", "unconfined_t")


def pod_security_facts(pod: Pod) -> Iterator[Fact]:
    yield known(
        (Field.NAMESPACES, Field.DEVICES),
        "it is not privileged, and has no host namespace or device",
        pod.spec.span,
    )
    for key, name, field in (("hostPID", "PID", Field.PID_NAMESPACE), ("hostIPC", "IPC", Field.NAMESPACES)):
        reason = f"it shares the node's {name} namespace"
        shared = Privilege(Power.HOST_NAMESPACE, name, reason=reason, span=pod.spec.span)
        yield from fields.switch(typed(pod.spec, key), field, shared)
    if _has_user_namespace(pod):
        yield protection("`hostUsers: false` gives it a user namespace", pod.spec.key_span("hostUsers"))

    context = pod.context
    settings = ({**context, **fields.mapping(each, "securityContext")} for each in pod.containers())
    main_groups = [each.get("runAsGroup") for each in settings]
    for group in filter(None, [typed(context, "fsGroup"), *fields.texts(context, "supplementalGroups")]):
        if is_unset(group) or any(is_unset(each) or each != group for each in main_groups):
            yield Group(group, span=group.span)
    if (policy := fields.text(context, "supplementalGroupsPolicy")) and policy == "Strict":
        yield protection("`supplementalGroupsPolicy` keeps it out of the image's groups", policy.span)
    for sysctl in fields.mappings(context, "sysctls"):
        name, value = (display(fields.text(sysctl, key) or "") for key in ("name", "value"))
        yield Privilege(Power.OTHER, f"the sysctl {name}={value}", span=sysctl.span)


def security_facts(pod: Pod, container: Map) -> Iterator[Fact]:
    own = fields.mapping(container, "securityContext")
    span = container.key_span("securityContext" if own else "name")
    # A container's setting beats the pod's, key by key.
    effective = Map(pod.context)
    effective.update({key: value for key, value in own.items() if fields.get(own, key) is not None})
    effective.source, effective.line, effective.column = span.source, span.line, span.column

    for context in (own, pod.context):
        host_process = typed(fields.mapping(context, "windowsOptions"), "hostProcess")
        fact = Privilege(Power.PRIVILEGED, reason="it is a Windows host process", span=span)
        yield from fields.switch(host_process, PRIVILEGED_MODE, fact)
    privileged = typed(own, "privileged")
    reason = "it is privileged, so it has every capability and the node's devices"
    yield from fields.switch(
        privileged, PRIVILEGED_MODE, Privilege(Power.PRIVILEGED, reason=reason, span=span)
    )
    if (system := fields.text(fields.mapping(pod.spec, "os"), "name")) and system == "windows":
        yield unknown(_LINUX_ONLY, "it is a Windows pod, to which Linux settings do not apply", system.span)
        return
    yield from fields.switch(
        privileged, Field.ESCALATION, _escalation("a privileged container may always escalate", span)
    )

    yield from _user_facts(pod, effective)
    yield from _capability_facts(pod, own, span)
    yield _seccomp(fields.mapping(effective, "seccompProfile"), span)
    yield from _access_policy_facts(pod, container, effective)
    yield from fields.switch(
        typed(own, "readOnlyRootFilesystem"),
        Field.ROOT,
        on=known(Field.ROOT, "the root file system is read-only", span),
        off=Privilege(Power.WRITABLE_ROOT, reason="the root file system is writable", span=span),
    )
    if (proc := fields.text(own, "procMount")) and proc != "Default":
        yield Privilege(Power.OTHER, "the kernel's masked paths under /proc", span=proc.span)
        yield unknown(Field.HOST_FILES, "the kernel's paths under `/proc` are unmasked", proc.span)


def _has_user_namespace(pod: Pod) -> bool:
    return is_surely(typed(pod.spec, "hostUsers"), False)


def _user_facts(pod: Pod, context: Map) -> Iterator[Fact]:
    host_users = typed(pod.spec, "hostUsers")
    user = _user_inside(context)
    if host_users is not None and _has_user_namespace(pod):
        reason = "a user namespace maps it to a uid other than 0 on the node"
        yield User("a uid in a user namespace", False, reason=reason, span=host_users.span)
        if user.is_root is False:
            yield protection("it is not root inside its user namespace", user.span)
    elif host_users is not None and is_unset(host_users) and user.is_root is not False:
        name = f"{user.value}, perhaps in a user namespace"
        yield User(name, None, reason=unset_reason(host_users), span=host_users.span)
    else:
        yield user

    if (group := typed(context, "runAsGroup")) is None:
        return
    if is_unset(group) or whole(group) == 0:
        yield Group(group if is_unset(group) else "0", span=group.span)
    else:
        yield protection("`runAsGroup` keeps it out of root's group", group.span)


def _user_inside(context: Map) -> User:
    uid, refuses_root = typed(context, "runAsUser"), typed(context, "runAsNonRoot")
    if uid is not None and not is_unset(uid):
        number = whole(uid)
        name = str(number) if type(uid) is Text else uid
        if number == 0:
            return User(name, True, reason="it runs as uid 0, with no user namespace", span=uid.span)
        if 0 < number <= LARGEST_UID:
            return User(name, False, reason=f"it runs as a uid other than 0 ({shown(name)})", span=uid.span)
        return User(name, None, reason=f"{shown(uid)} may be root on the node", span=uid.span)
    if refuses_root is not None and is_surely(refuses_root, True):
        reason = "`runAsNonRoot` makes the kubelet refuse uid 0"
        return User("any user but root", False, reason=reason, span=refuses_root.span)
    if uid is not None:
        return User(display(uid), None, reason=unset_reason(uid), span=uid.span)
    if refuses_root is not None and is_unset(refuses_root):
        return User("the image's user", None, reason=unset_reason(refuses_root), span=refuses_root.span)
    return User("the image's user", None, reason="no user is set, so the image decides", span=context.span)


def _escalation(reason: str, span: Span) -> Privilege:
    return Privilege(Power.ESCALATION, reason=reason, span=span)


def _capability_facts(pod: Pod, own: Map, span: Span) -> Iterator[Fact]:
    capabilities = fields.mapping(own, "capabilities")
    added, dropped = fields.texts(capabilities, "add"), fields.texts(capabilities, "drop")
    # containerd puts `CAP_` before each name, so a name that has it already drops nothing.
    dropped = [name for name in dropped if not name.upper().startswith("CAP_")]
    place = capabilities.key_span("drop") if capabilities else span
    yield from capability_facts(dropped, added, place, over_host=not _has_user_namespace(pod))
    for name in added:
        fact = _escalation("a container with `SYS_ADMIN` may always escalate", name.span)
        escalates = capability_name(name) in ("SYS_ADMIN", "ALL")
        yield from depending_on(name, Field.ESCALATION, [fact] if escalates else [])
    allowed = _escalation("`allowPrivilegeEscalation` is not false", span)
    if (value := typed(own, "allowPrivilegeEscalation")) is None:
        yield allowed
    else:
        blocked = known(Field.ESCALATION, "`allowPrivilegeEscalation` is false", span)
        yield from fields.switch(value, Field.ESCALATION, on=allowed, off=blocked)


def _seccomp(profile: Map, span: Span) -> Syscalls:
    kind = fields.text(profile, "type")
    if kind is None:
        return Syscalls("unset", reason="no seccomp profile is set, so the node decides", span=span)
    if kind == "RuntimeDefault":
        reason = "it uses a stock runtime's default seccomp profile"
        return Syscalls("allowlist", profile=DEFAULT_PROFILE, reason=reason, span=kind.span)
    if kind == "Unconfined":
        return Syscalls("none", reason="seccomp is turned off", span=kind.span)
    name = fields.text(profile, "localhostProfile") or kind
    reason = f"its seccomp profile ({shown(name)}) is not in these files"
    return Syscalls("unknown", profile=f"the node's profile {display(name)}", reason=reason, span=name.span)


def _access_policy_facts(pod: Pod, container: Map, effective: Map) -> Iterator[Fact]:
    own = fields.mapping(container, "securityContext", "appArmorProfile")
    annotation = fields.text(
        fields.mapping(pod.metadata, "annotations"), _APPARMOR_ANNOTATION + name_of(container)
    )
    profile = own or fields.mapping(pod.context, "appArmorProfile")
    kind = fields.text(own, "type") or annotation or fields.text(profile, "type")
    if not kind:
        yield unknown(
            Field.ACCESS_POLICY, "the node decides which AppArmor or SELinux policy applies", effective.span
        )
    elif kind in ("RuntimeDefault", "runtime/default"):
        yield known(Field.ACCESS_POLICY, "it requires a stock runtime's default AppArmor profile", kind.span)
    elif kind in ("Unconfined", "unconfined"):
        yield Privilege(Power.NO_ACCESS_POLICY, reason="AppArmor is turned off", span=kind.span)
    else:
        name = kind.removeprefix("localhost/") if kind is annotation else profile.get("localhostProfile")
        yield unknown(
            Field.ACCESS_POLICY, "its AppArmor profile is not in these files", kind.span, digest_of(name)
        )

    label = fields.text(fields.mapping(effective, "seLinuxOptions"), "type")
    if label and label in _UNCONFINED_TYPES:
        yield Privilege(
            Power.NO_ACCESS_POLICY,
            reason=f"its SELinux type ({shown(label)}) confines nothing",
            span=label.span,
        )
    elif label and label != "container_t":
        yield unknown((), "its SELinux type is defined on the node", label.span, digest_of(label))
