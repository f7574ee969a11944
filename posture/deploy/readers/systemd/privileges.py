"""Who a service runs as, which capabilities and secrets it has, and which of its commands are exempt."""

import re
from collections.abc import Iterator
from dataclasses import replace

from posture.deploy.model.facts import Doubt, Fact, follows, known, protection, unknown
from posture.deploy.model.fields import PRIVILEGED_MODE, Field
from posture.deploy.model.grants import Capability, Power, Privilege, Secret, User
from posture.deploy.model.grants.privileges import CAPABILITIES
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import (
    Filled,
    display,
    is_unset,
    part_of,
    shown,
    unset_reason,
)
from posture.deploy.parsing.safe_text import HIDDEN
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.common.users import host_group, host_user, main_group
from posture.deploy.readers.systemd.unit import Unit, is_boolean, is_false
from posture.findings import Span

OTHER_COMMANDS = ("ExecCondition", "ExecStartPre", "ExecStartPost", "ExecReload", "ExecStop", "ExecStopPost")
_EVERY = frozenset(CAPABILITIES)
_BY_SPELLING = {key: name for number, name in enumerate(CAPABILITIES) for key in (str(number), f"CAP_{name}")}
_DROPPED_BY = {
    "PrivateDevices": {"MKNOD", "SYS_RAWIO"},
    "ProtectKernelModules": {"SYS_MODULE"},
    "ProtectKernelLogs": {"SYSLOG"},
    "ProtectClock": {"SYS_TIME", "WAKE_ALARM"},
}
_SECCOMP_SWITCHES = """
    LockPersonality MemoryDenyWriteExecute PrivateDevices ProtectClock ProtectHostname ProtectKernelLogs
    ProtectKernelModules ProtectKernelTunables RestrictRealtime RestrictSUIDSGID
"""
_SECCOMP_LISTS = ("RestrictAddressFamilies", "SystemCallArchitectures", "SystemCallFilter", "SystemCallLog")
_PREFIX = re.compile(r"""(?:^|\s;\s+)["']?([-@:+!|]+)""")
_SKIPPED_BY_PLUS = (*PRIVILEGED_MODE, Field.USER, Field.ESCALATION, Field.ROOT, Field.MOUNTS, Field.EGRESS)
_ASKS_AN_ENGINE = re.compile(
    r"""(?:^|[-@:+!\s/"'])(?:(docker|podman|nerdctl|ctr)(?:\s\S+){0,8}?\s(?:run|start|compose|exec|play)"""
    r"|(docker-compose|podman-compose|systemd-run|machinectl))(?=\s)"
)
_STARTS_A_SANDBOX = re.compile(
    r"""(?:^|[\s/"'])(bwrap|nsjail|firejail|systemd-nspawn|runc|crun|runsc|jailer)\s"""
)
_NAME_END = re.compile(r"[=:\s]")
_CREDENTIALS = ("LoadCredential", "LoadCredentialEncrypted", "SetCredential", "SetCredentialEncrypted")


class _CapabilityLines:
    """A set of capabilities, line by line as systemd builds it."""

    def __init__(self, unit: Unit, key: str, initial: frozenset[str]) -> None:
        self.kept, self.is_a_list, self.span = initial, not initial, unit.span_of(key)
        self.doubt: Doubt | None = None
        self.written: dict[str, str] = {}
        for line in unit.values(key):
            inverted = line.startswith("~")
            words = {word.removeprefix("~").upper(): word for word in unit.words_of(line) if word != "~"}
            known = frozenset(_BY_SPELLING[word] for word in words if word in _BY_SPELLING)
            if isinstance(line, Filled):
                self.written |= {name: line.like(name) for name in known}
            if not known or self.kept == initial:
                self.kept, self.is_a_list = (_EVERY - known, False) if inverted else (known, True)
            else:
                self.kept = self.kept - known if inverted else self.kept | known
            if not words:
                self.doubt = None
            elif is_unset(line):
                self.doubt = unknown(Field.CAPABILITIES, unset_reason(line), line.span, digest_of(line))
            elif words.keys() - _BY_SPELLING.keys() and not inverted:
                reason = "this line names a capability that is not known"
                self.doubt = unknown(Field.DEFAULT_CAPABILITIES, reason, line.span, digest_of(line))

    def grants(
        self, kept: frozenset[str], is_usable: bool, is_on_host: bool, reason: str
    ) -> Iterator[Capability]:
        over_host = is_usable and is_on_host
        if self.is_a_list and self.kept != _EVERY:
            for name in sorted(kept):
                yield Capability(self.written.get(name, name), True, over_host, is_usable, span=self.span)
        else:
            yield Capability("ALL", False, over_host, is_usable, _EVERY - kept, reason=reason, span=self.span)


class Account:
    """The user of a service, and the capabilities that it has or could gain."""

    def __init__(self, unit: Unit, is_user_unit: bool) -> None:
        self.is_user_unit = is_user_unit
        # A system service is taken to have an account that nothing else on the host uses.
        self.user = replace(_user(unit, is_user_unit), is_dedicated=not is_user_unit)
        self.bounding = _CapabilityLines(unit, "CapabilityBoundingSet", _EVERY)
        self.ambient = _CapabilityLines(unit, "AmbientCapabilities", frozenset())
        dropped = (name for key, names in _DROPPED_BY.items() if unit.enabled(key) for name in names)
        self.bounded = self.bounding.kept - set(dropped)
        self.is_on_host = not unit.enabled("PrivateUsers") and not is_user_unit
        self.usable = self.ambient.kept & self.bounded if self.user.is_root is False else self.bounded
        """Those that it may have in effect, if only inside its own user namespace."""

    @property
    def may_command_systemd(self) -> bool:
        """The service manager starts anything for root, and a user's manager for that user."""
        return self.user.is_root is not False or self.is_user_unit


def privilege_facts(unit: Unit, account: Account) -> Iterator[Fact]:
    yield from _commands(unit)
    yield account.user
    if group := unit.last("Group"):
        yield from main_group(group, unit.last("User"))
    yield from map(host_group, unit.words("SupplementaryGroups"))
    yield from _capabilities(unit, account)
    yield _escalation(unit, keeps_admin=bool(account.user.is_root) and "SYS_ADMIN" in account.bounded)
    yield from _secrets(unit)
    if (profile := unit.last("AppArmorProfile")) and profile.lstrip("-") == "unconfined":
        yield Privilege(
            Power.NO_ACCESS_POLICY, reason="its AppArmor profile is `unconfined`", span=profile.span
        )


def _commands(unit: Unit) -> Iterator[Fact]:
    only_start = unit.may_be_enabled("PermissionsStartOnly")
    for key in ("ExecStart", *OTHER_COMMANDS):
        for command in unit.lines(key):
            prefixes, span, content = (
                "".join(_PREFIX.findall(command)),
                command.span,
                digest_of(command.split()),
            )
            if key != "ExecStart" and only_start:
                reason = f"`PermissionsStartOnly` exempts `{key}` from the unit's restrictions"
                yield unknown(_SKIPPED_BY_PLUS, reason, span, content)
            if "+" in prefixes:
                reason = f"the `+` exempts this `{key}` from the unit's restrictions"
                if key == "ExecStart":
                    powers = (Power.PRIVILEGED, Power.ESCALATION, Power.WRITABLE_ROOT)
                    yield from (Privilege(power, reason=reason, span=span) for power in powers)
                    yield User("root", True, reason=reason, span=span)
                yield unknown(_SKIPPED_BY_PLUS, reason, span, content)
            elif "!" in prefixes:
                if key == "ExecStart" and "!" in prefixes.replace("!!", ""):
                    yield User("root", True, reason="the `!` makes this command start as root", span=span)
                reason = f"the `!` can make this `{key}` start as root"
                yield unknown((Field.USER, Field.ROOT, Field.MOUNTS, Field.EGRESS), reason, span, content)
            if key == "ExecStart":
                yield from _launcher(" ".join(command.split()), span, content)


def _launcher(command: str, span: Span, content: str) -> Iterator[Doubt]:
    if found := _ASKS_AN_ENGINE.search(command):
        reason = f"`{found[1] or found[2]}` starts the code outside this unit, and its arguments are not read"
        yield unknown(Field.ANYTHING, reason, span, content)
    elif found := _STARTS_A_SANDBOX.search(command):
        yield unknown(
            (), f"the arguments of `{found[1]}` define another sandbox, and are not read", span, content
        )


def _user(unit: Unit, is_user_unit: bool) -> User:
    if name := unit.last("User"):
        user = host_user(name)
    elif is_user_unit:
        return User("whoever starts it", None, reason="a user unit runs as whoever starts it", span=unit.span)
    elif dynamic := unit.enabled("DynamicUser"):
        user = User(
            "a dynamic user", False, reason="`DynamicUser` gives it a uid of its own", span=dynamic.span
        )
    elif dynamic := unit.may_be_enabled("DynamicUser"):
        return User("root or a dynamic user", None, reason=unset_reason(dynamic), span=dynamic.span)
    else:
        user = User("root", True, reason="no `User` is set, so it runs as root", span=unit.span)
    private = None if unit.is_on("PrivateUsers") else unit.last("PrivateUsers")
    if mapping := unit.last("UserNamespacePath") or (None if is_false(private or "") else private):
        reason = "its user namespace is mapped outside the file"
        return User(f"{user.value}, mapped by {display(mapping)}", None, reason=reason, span=mapping.span)
    return user


def _capabilities(unit: Unit, account: Account) -> Iterator[Fact]:
    bounding, ambient = account.bounding, account.ambient
    yield from filter(None, (bounding.doubt, ambient.doubt))
    yield known(Field.CAPABILITIES, "its capability bounding set is empty", bounding.span)
    reason = "no `CapabilityBoundingSet` is set"
    if unit.values("CapabilityBoundingSet"):
        reason = "`CapabilityBoundingSet` does not drop all capabilities"
    if not (bounding.doubt and not bounding.is_a_list):
        yield from bounding.grants(account.bounded, bool(account.user.is_root), account.is_on_host, reason)
    if granted := ambient.kept & account.bounded:
        yield from ambient.grants(
            granted, True, account.is_on_host, "`AmbientCapabilities` grants most capabilities"
        )
    if account.user.is_root is None and account.bounded:
        yield follows(Field.CAPABILITIES, "if its user is root, its bounding set is in effect", bounding.span)


def _escalation(unit: Unit, keeps_admin: bool) -> Fact:
    if line := unit.enabled("NoNewPrivileges"):
        return known(Field.ESCALATION, "`NoNewPrivileges` is set", line.span)
    if line := unit.enabled("DynamicUser"):
        return known(Field.ESCALATION, "`DynamicUser` forces no-new-privileges", line.span)
    if line := unit.may_be_enabled("NoNewPrivileges") or unit.may_be_enabled("DynamicUser"):
        return unknown(Field.ESCALATION, unset_reason(line), line.span)
    implying = [
        *filter(None, map(unit.may_be_enabled, _SECCOMP_SWITCHES.split())),
        *(line for key in _SECCOMP_LISTS for line in unit.lines(key)),
        *(line for line in unit.lines("RestrictNamespaces")[-1:] if not is_false(line)),
    ]
    if implying and not keeps_admin:
        reason = "`NoNewPrivileges` is not set; only some versions of systemd imply it from this setting"
        return unknown(Field.ESCALATION, reason, implying[0].span)
    lines, reason = unit.values("NoNewPrivileges"), "`NoNewPrivileges` is not in force"
    if lines and not is_boolean(lines[-1]):
        reason = "systemd ignores this value of `NoNewPrivileges`; a comment needs a line of its own"
    return Privilege(Power.ESCALATION, reason=reason, span=unit.span_of("NoNewPrivileges"))


def _secrets(unit: Unit) -> Iterator[Fact]:
    unset = unit.words("UnsetEnvironment")
    yield from (protection(f"{shown(_NAME_END.split(word)[0])} is unset", word.span) for word in unset)
    unset_names = set(unset)
    for word in unit.words("Environment"):
        name, equals, value = word.partition("=")
        # systemd's own specifiers, such as `%i`, are no secrets of the host.
        has_variable = isinstance(word, Filled) and any(each[0] != "%" for each in (*word.unset, *word.given))
        if equals and name not in unset_names:
            yield from variable_facts(
                part_of(word, 0, len(name)),
                part_of(word, len(name) + 1) if has_variable else value,
                word.span,
            )
    for word in unit.words("PassEnvironment"):
        yield from variable_facts(word, None, word.span)
    for line in unit.lines("EnvironmentFile"):
        name = display(part_of(line, int(line.startswith("-"))))
        reason = "it reads an `EnvironmentFile`, which could hold a credential"
        yield Secret(f"env file {name}", is_credential=False, reason=reason, span=line.span)
    for key, line in [*unit.since_reset(*_CREDENTIALS[:2]), *unit.since_reset(*_CREDENTIALS[2:])]:
        # What follows the colon is the secret itself, unless it is loaded from a file.
        name = display(line) if key.startswith("Load") else HIDDEN
        if key.startswith("Set") and ":" in line:
            name = display(part_of(line, 0, line.index(":")))
        yield Secret(f"credential {name}", reason=f"`{key}` passes it a credential", span=line.span)
    for line in unit.lines("ImportCredential"):
        yield Secret(
            f"credential {display(line)}", reason="`ImportCredential` passes it a credential", span=line.span
        )
