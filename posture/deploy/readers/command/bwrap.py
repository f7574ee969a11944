"""A `bwrap` line. Its options apply in order, so a later one can undo an earlier one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from posture.deploy.model.facts import Doubt, Fact, Partial, follows, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import (
    Capability,
    Device,
    Egress,
    Ingress,
    Limit,
    Mount,
    Power,
    Privilege,
    Secret,
    Syscalls,
    User,
)
from posture.deploy.model.host_paths import cleaned, is_harmless_device, may_hold_a_socket
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.options import OptionSyntax
from posture.deploy.parsing.placeholders import BLANK, depending_on, display, is_unset, shown
from posture.deploy.parsing.settings import (
    Setting,
    blocking_doubt,
    blocks_confirmation,
    inert,
    judged,
    unread,
)
from posture.deploy.readers.command.calls import Call, any_words_doubt
from posture.deploy.readers.command.inherited import credential_arguments
from posture.deploy.readers.common.containers import capability_name
from posture.deploy.readers.common.mount_table import MountEntry, mount_table_facts
from posture.deploy.readers.common.secrets import variable_facts
from posture.findings import Span
from posture.syntax.tree import Text


def _options(names: str, values: int, setting: Setting) -> dict[str, tuple[int, Setting]]:
    return {f"--{name}": (values, setting) for name in names.split()}


_NAMESPACES = ("user", "ipc", "pid", "net", "uts", "cgroup")
_ISOLATION = (Field.USER, Field.CAPABILITIES, Field.NAMESPACES)
OPTIONS = {
    **_options(
        " ".join(f"unshare-{name}" for name in (*_NAMESPACES, "all", "user-try", "cgroup-try")), 0, judged()
    ),
    **_options(
        "share-net clearenv new-session die-with-parent disable-userns assert-userns-disabled", 0, judged()
    ),
    **_options(
        "unsetenv remount-ro proc dev tmpfs mqueue size seccomp add-seccomp-fd cap-add cap-drop", 1, judged()
    ),
    **_options("overlay-src tmp-overlay ro-overlay", 1, judged()),
    **_options("setenv bind bind-try dev-bind dev-bind-try ro-bind ro-bind-try", 2, judged()),
    **_options("overlay", 3, judged()),
    **_options("help version level-prefix", 0, inert("is about what bwrap prints")),
    **_options("as-pid-1", 0, inert("only leaves out the process that reaps orphans")),
    **_options("argv0 chdir hostname", 1, inert("says what starts inside, and under what name")),
    **_options("uid gid", 1, inert("is only how its own user looks from inside")),
    **_options("dir perms lock-file file-label", 1, inert("shapes files inside the sandbox")),
    **_options("sync-fd info-fd json-status-fd", 1, inert("tells the caller about the sandbox")),
    **_options("symlink", 2, inert("leads only to what is mounted anyway")),
    **_options("chmod", 2, blocks_confirmation((), "changes who may use a file")),
    **_options("exec-label", 1, blocks_confirmation(Field.ACCESS_POLICY, "names a policy of the host")),
    **_options(
        "file bind-data ro-bind-data", 2, blocks_confirmation((), "copies in what the caller has open")
    ),
    **_options(
        "bind-fd ro-bind-fd",
        2,
        blocks_confirmation((Field.MOUNTS, Field.ROOT), "mounts what the caller has open"),
    ),
    **_options(
        "userns userns2 pidns",
        1,
        blocks_confirmation((*_ISOLATION, Field.MOUNTS), "joins a namespace that is set up elsewhere"),
    ),
    **_options(
        "block-fd userns-block-fd",
        1,
        blocks_confirmation((*NETWORK, *_ISOLATION), "waits while something else sets it up"),
    ),
    **_options("args", 1, blocks_confirmation(Field.ANYTHING, "reads more options from a file descriptor")),
    **_options(
        "not-a-security-boundary",
        0,
        blocks_confirmation(Field.ANYTHING, "lets it start even if a restriction fails"),
    ),
}
"""For each option, how many values it takes."""
_SYNTAX = OptionSyntax({name: count for name, (count, _) in OPTIONS.items()})

_SAFEGUARDS = {
    ("--new-session",): "control of the caller's terminal",
    ("--die-with-parent",): "staying alive when bwrap ends",
    ("--disable-userns", "--assert-userns-disabled"): "making user namespaces of its own",
}


class BwrapOption(NamedTuple):
    name: Text
    values: list[Text]


def bwrap_facts(call: Call) -> list[Fact]:
    options, doubts, command = _parse(call)
    span, given = call.name.span, {option.name: option.name.span for option in options}
    own = _own_namespaces(options)
    facts: list[Fact] = [
        User("root", True, reason="it is started as root", span=span)
        if call.is_root
        else User(
            "whoever starts bwrap",
            None,
            reason="on the host it has the uid of whoever starts bwrap",
            span=span,
        ),
        known(Field.ESCALATION, "bwrap always sets no-new-privileges", span),
        *_namespace_facts(
            own, next((each.name.span for each in options if each.name == "--share-net"), span), span
        ),
        *_capability_facts(options, call, over_host="user" not in own),
        *_mount_facts(options, call),
        *_environment_facts(options, call),
        *_filter_facts(options, span),
        *_limits(call, ends_with_bwrap="pid" in own and "--die-with-parent" in given),
        *(
            Privilege(Power.OTHER, detail, span=span)
            for names, detail in _SAFEGUARDS.items()
            if not given.keys() & names
        ),
    ]
    if "--args" in given or any(doubt.unread is not None and not doubt.only_gives for doubt in doubts):
        facts.append(Partial((span,), span=span))
    return [*doubts, *facts, *credential_arguments(call, command)]


def _parse(call: Call) -> tuple[list[BwrapOption], list[Doubt], list[Text]]:
    words, options, doubts = deque(call.texts), list[BwrapOption](), list[Doubt]()
    splitting = {id(word.text) for word in call.words if word.splits}
    while words and (name := words[0]) != "--":
        if name in OPTIONS:
            [option] = _SYNTAX.take(words)
            count, setting = OPTIONS[name]
            values = option.values
            if not splitting:
                option.require_values()
            elif splitting & set(map(id, values)):
                # One unquoted word may stand for several values, so the next option still counts as one.
                values = list(takewhile(lambda each: each not in OPTIONS, values))
                words.extendleft(reversed(option.values[len(values) :]))
            options.append(BwrapOption(name, values + values[-1:] * (count - len(values)) or [name] * count))
            if setting.role == "blocks_confirmation":
                doubts.append(blocking_doubt(name, values[-1:] if count == 2 else values, name.span, setting))
        elif not name.startswith(("-", BLANK)):
            # After an unknown word this may be a value and not the command, so later options count.
            values = list(takewhile(lambda each: each not in OPTIONS and each != "--", words))
            if not any(each.unread for each in doubts) or len(values) == len(words):
                break
            for _ in values:
                words.popleft()
        elif not is_unset(words.popleft()):
            values = list(takewhile(lambda each: not each.startswith("--"), words))
            reason = f"posture does not know the option {shown(name)}"
            doubts.append(unread(display(name), values[:2], name.span, reason))
        elif words or id(name) in splitting or name[0] == "-":
            doubts.append(any_words_doubt(name))
    return options, [*call.splitting_doubts(len(call.words) - len(words), _SYNTAX), *doubts], list(words)


def _own_namespaces(options: list[BwrapOption]) -> dict[str, Span]:
    own: dict[str, Span] = {}
    for name, _ in options:
        if name == "--share-net":
            own.pop("net", None)
        elif name.startswith("--unshare-"):
            kind = name.split("-")[3]
            own |= dict.fromkeys(_NAMESPACES if kind == "all" else [kind], name.span)
    return own


def _namespace_facts(own: dict[str, Span], network_span: Span, span: Span) -> Iterator[Fact]:
    yield known(
        (Field.NAMESPACES, Field.DEVICES),
        "it has namespaces of its own, and no device of the host",
        own.get("pid", span),
    )
    for kind, name in (("pid", "PID"), ("ipc", "IPC"), ("uts", "UTS"), ("cgroup", "cgroup")):
        if kind not in own:
            yield Privilege(
                Power.HOST_NAMESPACE, name, reason=f"it shares the host's {name} namespace", span=span
            )
    if "user" not in own:
        yield Privilege(Power.OTHER, "the host's user namespace", span=span)
    if "net" in own:
        yield known(NETWORK, "it has a new network namespace with no way out", own["net"])
    else:
        shared = Privilege(
            Power.HOST_NAMESPACE, "network", reason="it uses the host's network", span=network_span
        )
        yield from (shared, Egress.anywhere(shared), Ingress.anywhere(shared))


def _capability_facts(options: list[BwrapOption], call: Call, *, over_host: bool) -> Iterator[Fact]:
    added: dict[str, Text] = {}
    dropped: dict[str, Text] = {}
    for name, values in options:
        if name == "--cap-add":
            added[capability_name(values[0])] = values[0]
        elif name == "--cap-drop" and not is_unset(values[0]):
            dropped[gone := capability_name(values[0])] = values[0]
            added = {each: word for each, word in added.items() if gone not in (each, "ALL")}
    kept = [Capability(name, over_host=over_host, span=word.span) for name, word in added.items()]
    span = call.name.span
    place = dropped["ALL"].span if "ALL" in dropped else span
    yield known(Field.CAPABILITIES, "all capabilities are dropped, and none is added", place)
    if "ALL" not in dropped:
        yield from (protection(f"it drops {shown(word)}", word.span) for word in dropped.values())
        if call.is_root:
            reason = "it is started as root, and has no `--cap-drop ALL`"
            yield Capability("ALL", False, over_host, reason=reason, span=span)
        else:
            reason = "it has no `--cap-drop ALL`, so it keeps every capability if root starts it"
            yield Privilege(Power.OTHER, "the capabilities of whoever starts it", span=span)
            yield follows(Field.DEFAULT_CAPABILITIES, reason, span)
    for each, word in zip(kept, added.values(), strict=True):
        yield from depending_on(word, Field.ANYTHING, [each])


def _mount_facts(options: list[BwrapOption], call: Call) -> Iterator[Fact]:
    span, size, layers = call.name.span, "", list[Text]()
    entries = [MountEntry("/", True, span)]
    for name, values in options:
        if name.removesuffix("-try") in ("--bind", "--dev-bind", "--ro-bind"):
            source, is_optional = values[0], name.endswith("-try")
            entries.append(
                MountEntry(values[1], "--ro" not in name, name.span, source, is_optional=is_optional)
            )
            if name.startswith("--dev") and not is_harmless_device(cleaned(source)):
                yield Device(source, span=source.span)
        elif name in ("--proc", "--dev", "--tmpfs", "--mqueue"):
            kind = "devpts" if name == "--dev" else name[2:]
            # bwrap makes the kernel's settings in a new `/proc` read-only.
            is_guarded = name == "--proc"
            entries.append(MountEntry(values[0], True, name.span, None, kind, size, is_guarded=is_guarded))
        elif name.endswith("overlay"):
            entries += [MountEntry(values[-1], False, name.span, layer) for layer in layers]
            if name != "--ro-overlay":
                entries.append(
                    MountEntry(values[-1], True, name.span, values[0] if name == "--overlay" else None)
                )
        elif name == "--remount-ro" and not is_unset(values[0]):
            yield from _remount(entries, values[0])
        elif name == "--size" and is_unset(values[0]):
            yield protection("a placeholder limits the size of a tmpfs", name.span, digest_of(values[0]))
        if name != "--perms":
            size = f"size={values[0]}" if name == "--size" else ""
        layers = [*layers, values[0]] if name == "--overlay-src" else []
    root = [each for each in entries if each.target == "/" and (each.writable or not each.is_optional)][-1]
    entries = entries[root is not entries[0] :]
    for fact in mount_table_facts(entries, span):
        is_plain_view = isinstance(fact, Mount) and fact.slot == "/" and not (fact.writable or call.is_root)
        yield replace(fact, shows_sockets=False) if isinstance(fact, Mount) and is_plain_view else fact
    if root.writable:
        reason = "its root is writable" + (
            ", since it has no `--remount-ro /`" if root.source is None else ""
        )
        yield Privilege(Power.WRITABLE_ROOT, reason=reason, span=root.span)
    else:
        is_dropped = any(name == "--cap-drop" and values[0].upper() == "ALL" for name, values in options)
        caveat = "" if is_dropped else ", unless root starts it and so leaves it the capability to remount"
        yield known(Field.ROOT, f"its root is read-only{caveat}", root.span)
    for entry in entries:
        if entry.source and may_hold_a_socket(cleaned(entry.source), writable=False):
            reason = f"it runs as its caller, whose sockets may lie in {shown(entry.source)}"
            yield follows(Field.CONTROL_SOCKETS, reason, entry.span)


def _remount(entries: list[MountEntry], path: Text) -> Iterator[Fact]:
    """It changes the last mount at that path, and none below it."""
    for index in reversed(range(len(entries))):
        if (entry := entries[index]).target == cleaned(f"/{path}"):
            entries[index] = entry._replace(writable=False, span=path.span)
            if entry.writable and entry.source is not None:
                reason = "`--remount-ro` leaves any mounts below that path writable"
                yield unknown((Field.ROOT, Field.HOST_FILES), reason, path.span)
            return


def _environment_facts(options: list[BwrapOption], call: Call) -> Iterator[Fact]:
    variables, is_cleared = list(call.exported()), call.clears_environment
    for name, values in options:
        if name == "--clearenv":
            variables, is_cleared = [], True
        elif name in ("--setenv", "--unsetenv"):
            variables = [each for each in variables if each[0] != values[0]]
            variables.append((values[0], values[1] if name == "--setenv" else None))
    if not is_cleared:
        reason = "it has no `--clearenv`, so it gets the caller's environment, which could hold a credential"
        yield Secret("the caller's environment", is_credential=False, reason=reason, span=call.name.span)
    for variable, value in variables:
        if value is not None:
            yield from variable_facts(display(variable), value, variable.span)
        elif not is_cleared:
            yield protection(f"the variable {shown(variable)} is kept out", variable.span)


def _filter_facts(options: list[BwrapOption], span: Span) -> Iterator[Fact]:
    if filters := [each.name for each in options if "seccomp" in each.name]:
        yield Syscalls(
            "unknown", reason="its seccomp filter comes from a file descriptor", span=filters[0].span
        )
    else:
        yield Syscalls("none", reason="it has no seccomp filter, and bwrap has no default", span=span)


def _limits(call: Call, *, ends_with_bwrap: bool) -> Iterator[Fact]:
    span, reason = call.name.span, "bwrap sets no such limit, so whatever starts it decides"
    for resource in ("memory", "cpu", "processes"):
        yield Limit(resource, None, is_decisive=False, reason=reason, span=span)
    if call.timeout is None:
        yield Limit("deadline", None, is_decisive=False, reason=reason, span=span)
        return
    seconds, word = call.timeout
    reason = "`timeout` ends bwrap, and every process inside ends with it"
    if not ends_with_bwrap:
        reason = (
            "`timeout` ends bwrap, but the code outlives it without `--die-with-parent` and `--unshare-pid`"
        )
    yield Limit("deadline", seconds, is_decisive=ends_with_bwrap, reason=reason, span=word.span)
