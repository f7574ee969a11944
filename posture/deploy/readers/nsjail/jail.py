"""The description of one jail, whether a file or a command line describes it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from posture.deploy.model.addresses import parse_network
from posture.deploy.model.facts import Fact, follows, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import (
    Capability,
    Egress,
    Group,
    Ingress,
    Ports,
    Power,
    Privilege,
    Secret,
    Syscalls,
    User,
)
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    display,
    is_unset,
    part_of,
    shown,
    unset_reason,
)
from posture.deploy.parsing.settings import audit
from posture.deploy.readers.common.containers import capability_name
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.common.users import host_group, host_user, main_group
from posture.deploy.readers.nsjail.kafel import policy_grant
from posture.deploy.readers.nsjail.message import Message
from posture.deploy.readers.nsjail.mounts import jail_mount_facts
from posture.deploy.readers.nsjail.resources import deadline_facts, limit_facts
from posture.deploy.readers.nsjail.table import FIELDS, MACVLAN_FIELDS
from posture.findings import Source, Span

_MODES = ("LISTEN", "ONCE", "RERUN", "EXECVE")
_NAMESPACES = {
    "clone_newpid": "PID",
    "clone_newipc": "IPC",
    "clone_newns": "mount",
    "clone_newuts": "UTS",
    "clone_newcgroup": "cgroup",
}
# Switches that settle no control: the default, the value that gives more, and what it gives.
_SWITCHES = {
    "clone_newuser": (True, False, "the host's user namespace"),
    "skip_setsid": (False, True, "control of the caller's terminal"),
    "forward_signals": (False, True, "staying alive when nsjail is told to stop"),
    "persona_mmap_page_zero": (False, True, "a mapping at address zero"),
    "persona_read_implies_exec": (False, True, "running any memory that it can read"),
    "persona_addr_no_randomize": (False, True, "a fixed layout of its memory"),
}


def jail_facts(jail: Message, find_policy: Callable[[str], Source | None] = lambda path: None) -> list[Fact]:
    """`find_policy` gives the repository's copy of a `seccomp_policy_file`, if any. Raises InputError."""
    users, kept = list(_users(jail)), list(_capabilities(jail))
    may_be_root = any(user.is_root is not False for user in users)
    return [
        *audit(jail.written, FIELDS),
        *users,
        *_groups(jail),
        known(Field.CAPABILITIES, "nsjail drops every capability", jail.span("keep_caps")),
        *kept,
        *_privileges(jail),
        *_seccomp(jail, find_policy),
        *_network(jail),
        *_what_the_caller_passes(jail),
        *jail_mount_facts(jail, bool(kept)),
        *limit_facts(jail, is_exempt=may_be_root or bool(kept)),
        *deadline_facts(jail, _mode(jail)),
        *jail.undecided(),
    ]


def _mode(jail: Message) -> str:
    return jail.choice("mode", _MODES, "ONCE")


def _host_id_key(jail: Message) -> str:
    """The process takes the first mapping's inside id, which without a user namespace is the host's."""
    return "outside_id" if jail.flag("clone_newuser", True) else "inside_id"


def _users(jail: Message) -> Iterator[User]:
    reason = "on the host it has the uid of whoever starts nsjail"
    caller = User("whoever starts nsjail", None, reason=reason, span=jail.span("uidmap"))
    mappings = jail.messages("uidmap")
    accounts = [mapping.text(_host_id_key(jail)) for mapping in mappings]
    first, *others = [host_user(account) if account else caller for account in accounts] or [caller]
    yield first
    for other in others:
        if other.is_root is not False:
            reason = "another `uidmap` may put the host's root in the jail"
            yield User(f"{other.value}, by another mapping", None, reason=reason, span=other.span)


def _groups(jail: Message) -> Iterator[Fact]:
    key, mappings = _host_id_key(jail), jail.messages("gidmap")
    user = next((mapping.text(key) for mapping in jail.messages("uidmap")), None)
    for index, group in enumerate([mapping.text(key) for mapping in mappings] or [None]):
        if not group:
            yield Group("of whoever starts nsjail", span=jail.span("gidmap"))
        else:
            yield from [host_group(group)] if index else main_group(group, user)
    for name, what in (("uidmap", "users"), ("gidmap", "groups")):
        if any(each.number("count", 1) > 1 for each in jail.messages(name)):
            yield Privilege(Power.OTHER, f"a range of the host's {what}", span=jail.span(name))


def _capabilities(jail: Message) -> Iterator[Capability]:
    over_host = not jail.flag("clone_newuser", True)
    if jail.flag("keep_caps"):
        reason = "`keep_caps` keeps every capability"
        yield Capability("ALL", over_host=over_host, reason=reason, span=jail.span("keep_caps"))
    for name in jail.texts("cap"):
        yield Capability(capability_name(name), over_host=over_host, span=name.span)


def _privileges(jail: Message) -> Iterator[Fact]:
    yield known(
        (Field.NAMESPACES, Field.DEVICES),
        "it has namespaces of its own, and no device of the host",
        jail.written.span,
    )
    for field, name in _NAMESPACES.items():
        if not jail.flag(field, True):
            reason = f"it shares the host's {name} namespace"
            yield Privilege(Power.HOST_NAMESPACE, name, reason=reason, span=jail.span(field))
    if _mode(jail) == "EXECVE":
        reason = "in this mode it stays in the host's PID namespace, and only its children get a new one"
        yield Privilege(Power.HOST_NAMESPACE, "PID", reason=reason, span=jail.span("mode"))
    for field, (default, giving, detail) in _SWITCHES.items():
        if jail.flag(field, default) == giving:
            yield Privilege(Power.OTHER, detail, span=jail.span(field))
    for field in filter(jail.flag, ("disable_tsc", "use_core_scheduling")):
        yield protection(f"`{field}` is on", jail.span(field))
    if jail.number("oom_score_adj", is_signed=True) < 0:
        yield Privilege(Power.OTHER, "being spared when memory runs out", span=jail.span("oom_score_adj"))

    span = jail.span("disable_no_new_privs")
    if not jail.flag("disable_no_new_privs"):
        yield known(Field.ESCALATION, "nsjail sets no-new-privileges", span)
    elif jail.text("seccomp_policy_file") or any(jail.texts("seccomp_string")):
        yield known(Field.ESCALATION, "nsjail sets no-new-privileges for its seccomp policy anyway", span)
    else:
        yield Privilege(Power.ESCALATION, reason="it asks nsjail not to set no-new-privileges", span=span)


def _seccomp(jail: Message, find_policy: Callable[[str], Source | None]) -> Iterator[Fact]:
    lines = jail.texts("seccomp_string")
    if file := jail.text("seccomp_policy_file"):
        reason = f"its seccomp policy is read at run time from {shown(file)}"
        if source := find_policy(file):
            # The copy may not be the file that runs, so it serves `diff` and settles nothing.
            copy = policy_grant(source.text, Span(source))
            yield follows(Field.CALLS, reason, file.span)
            yield replace(copy, filter="denylist", reason=reason) if copy.filter == "none" else copy
        else:
            yield Syscalls("unknown", profile=f"the policy in {display(file)}", reason=reason, span=file.span)
    elif unset := next(filter(is_unset, lines), None):
        yield Syscalls("unknown", frozenset({digest_of(lines)}), reason=unset_reason(unset), span=unset.span)
    elif any(lines):
        yield policy_grant("\n".join(lines), lines[0].span)
    else:
        reason = "it has no seccomp policy, and nsjail has no default"
        yield Syscalls("none", reason=reason, span=jail.written.span)


def _network(jail: Message) -> Iterator[Fact]:
    span = jail.span("clone_newnet")
    if jail.flag("clone_newnet", True):
        yield known(NETWORK, "it has a new network namespace with no way out", span)
    else:
        shared = Privilege(Power.HOST_NAMESPACE, "network", reason="it uses the host's network", span=span)
        yield from (shared, Egress.anywhere(shared), Ingress.anywhere(shared))
    if jail.text("macvlan_iface"):
        reason = "`macvlan_iface` connects it to a network that the file does not show"
        content = digest_of([jail.text(field) for field in MACVLAN_FIELDS.split()])
        yield unknown(NETWORK, reason, jail.span("macvlan_iface"), content)
    for interface in jail.texts("iface_own"):
        reason = "`iface_own` connects it to a network that the file does not show"
        yield unknown(NETWORK, reason, interface.span, digest_of(interface))
    if _mode(jail) == "LISTEN":
        yield _listener(jail)


def _listener(jail: Message) -> Ingress:
    port, address = jail.number("port"), jail.text("bindhost") or "::"
    ports, span = Ports("tcp", port, port) if port else None, jail.span("port" if port else "mode")
    reason = f"nsjail listens on {shown(address)}, and hands each connection to it"
    network = parse_network(address.removeprefix("::ffff:"))
    if network and network.network_address.is_unspecified:
        return Ingress.anywhere(Fact(reason=reason, span=span), ports)
    name = "the host itself" if network and network.is_loopback else f"whoever reaches {display(address)}"
    return Ingress(name=name, ports=ports, reason=reason, span=span)


def _what_the_caller_passes(jail: Message) -> Iterator[Fact]:
    if jail.flag("keep_env"):
        reason = "`keep_env` passes in the caller's environment, which could hold a credential"
        yield Secret(
            "the caller's environment", is_credential=False, reason=reason, span=jail.span("keep_env")
        )
    for variable in jail.texts("envar"):
        name, equals, _ = variable.partition("=")
        value = part_of(variable, len(name) + 1) if equals else None
        yield from variable_facts(part_of(variable, 0, len(name)), value, variable.span)
    for descriptor in jail.texts("pass_fd"):
        if descriptor not in ("0", "1", "2"):
            reason = "the caller passes it open files, which can be sockets or folders"
            yield Privilege(
                Power.OTHER, f"the caller's open file {display(descriptor)}", span=descriptor.span
            )
            yield follows((Field.MOUNTS, Field.EGRESS), reason, descriptor.span)
