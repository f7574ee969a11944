"""An OCI runtime bundle's config.json. Its one target is `process`."""

from collections.abc import Iterator

from posture.deploy.model.facts import Fact, known, protection, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Capability, Egress, Group, Ingress, Power, Privilege, Syscalls, User
from posture.deploy.parsing import bounds, fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import shown
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.common.containers import capability_name, seccomp_grant
from posture.deploy.readers.common.secrets import variable_facts
from posture.deploy.readers.common.users import host_group, main_group
from posture.deploy.readers.oci.mounts import device_facts, root_and_mount_facts
from posture.deploy.readers.oci.resources import limit_facts
from posture.deploy.readers.oci.table import CAPABILITY_SETS, OTHER_PLATFORMS, table_doubts
from posture.findings import InputError, Span
from posture.syntax.json_tree import load_json_tree
from posture.syntax.tree import Map, Seq, text_at

_NAMESPACES = {
    "pid": "PID",
    "ipc": "IPC",
    "mount": "mount",
    "network": "network",
    "uts": "UTS",
    "cgroup": "cgroup",
}
_DECIDED_BY_NAMESPACE = {"network": NETWORK, "pid": (Field.PID_NAMESPACE,)}
# As many as Linux 3.16 had.
_ALL_CAPABILITIES = 38
# The kernel takes no more.
MOST_ID_MAPPINGS = 340


def _id_mappings(linux: Map, key: str) -> Iterator[tuple[int, int, int, Span]]:
    mappings = fields.mappings(linux, key)
    bounds.at_most(MOST_ID_MAPPINGS, len(mappings), f"entries in `{key}`", linux.key_span(key))
    for each in mappings:
        inside, size, outside = (fields.number(each, name) for name in ("containerID", "size", "hostID"))
        yield inside, size, outside, each.key_span("hostID")


class OciReader(Reader):
    def __init__(self, inputs: Inputs) -> None:
        self.config = fields.as_mapping(load_json_tree(inputs.only_source("an OCI config")), "an OCI config")
        if not self.config.keys() & {"ociVersion", "process", "linux"}:
            raise InputError(
                "the file has no `ociVersion` or `process`",
                "name a runtime bundle's config.json, not an image's",
                self.config.span,
            )
        self.process = fields.mapping(self.config, "process")
        self.linux = fields.mapping(self.config, "linux")
        self.namespaces: dict[str, Map] = {
            fields.required_text(entry, "type", "this namespace"): entry
            for entry in fields.mappings(self.linux, "namespaces")
        }
        self.id_mappings = {
            key: list(_id_mappings(self.linux, key)) for key in ("uidMappings", "gidMappings")
        }

    def targets(self) -> list[str]:
        return ["process"]

    def read(self, target: str) -> Reading:
        span = self.config.span
        if platform := next(
            (key for key in OTHER_PLATFORMS if fields.get(self.config, key) is not None), None
        ):
            reason = f"it has a `{platform}` section, and only plain Linux containers are read"
            doubt = unknown(Field.ANYTHING, reason, self.config.key_span(platform), digest_of(self.config))
            return Reading(span, [doubt], self.config)
        kept = self._capabilities()
        facts = [
            *table_doubts(self.config),
            self._user(),
            *self._groups(),
            known(Field.CAPABILITIES, "every capability set is empty", self.process.key_span("capabilities")),
            *kept,
            *self._privileges(),
            *self._seccomp(),
            *self._namespaces(),
            *self._network(),
            *device_facts(self.linux, any(each.over_host and each.includes("MKNOD") for each in kept)),
            *root_and_mount_facts(self.config, self.namespaces),
            *limit_facts(self.config),
        ]
        return Reading(span, facts, self.config)

    def _on_the_host(self, number: int, key: str, span: Span) -> tuple[int | None, Span]:
        """A uid or gid through its mappings, and where that is set. None if no mapping covers it."""
        if "user" not in self.namespaces:
            return number, span
        for inside, size, outside, place in self.id_mappings[key]:
            if 0 <= number - inside < size:
                return outside + number - inside, place
        return None, span

    def _user(self) -> User:
        user = fields.mapping(self.process, "user")
        if "user" in self.namespaces and (path := fields.text(self.namespaces["user"], "path")):
            reason = "it joins a user namespace that is mapped elsewhere"
            return User(f"a user of the namespace {path}", None, reason=reason, span=path.span)
        uid, span = self._on_the_host(fields.number(user, "uid"), "uidMappings", user.key_span("uid"))
        if uid == 0:
            return User("root", True, reason="it runs as uid 0 on the host", span=span)
        if uid is None or not 0 < uid < 2**32 - 1:
            reason = "no entry of `uidMappings` covers its uid" if uid is None else "its uid is out of range"
            return User("an unmapped uid", None, reason=reason, span=span)
        if "user" in self.namespaces and any(each.is_usable for each in self._capabilities()):
            for *_, outside, place in self.id_mappings["uidMappings"]:
                if not outside:
                    reason = "it has capabilities in a user namespace that maps the host's root"
                    return User(f"{uid}, or root by another mapping", None, reason=reason, span=place)
        return User(str(uid), False, reason=f"it runs as uid {uid} on the host", span=span)

    def _groups(self) -> Iterator[Group]:
        user = fields.mapping(self.process, "user")
        extra = [(fields.integer(each), each.span) for each in fields.texts(user, "additionalGids")]
        uid, _ = self._on_the_host(fields.number(user, "uid"), "uidMappings", user.span)
        main = (fields.number(user, "gid"), user.key_span("gid"))
        for index, (inside, place) in enumerate([main, *extra]):
            gid, span = self._on_the_host(inside, "gidMappings", place)
            group = text_at("of an unmapped gid" if gid is None else str(gid), span)
            yield from (
                [host_group(group)]
                if index and inside != main[0]
                else main_group(group, str(uid) if uid else None)
            )

    def _capabilities(self) -> list[Capability]:
        """Those in any set. Only some are still in effect once the program has started."""
        process = self.process
        written, span = fields.get(process, "capabilities"), process.key_span("capabilities")
        is_root_inside = not fields.number(fields.mapping(process, "user"), "uid")
        if isinstance(written, Seq):
            names = ambient = fields.texts(process, "capabilities")
        else:
            sets = fields.mapping(process, "capabilities")
            names = [name for key in CAPABILITY_SETS for name in fields.texts(sets, key)]
            ambient = fields.texts(sets, "ambient")
        in_effect = set(map(capability_name, names if is_root_inside else ambient))
        on_host = "user" not in self.namespaces
        if written is None or len(set(names)) >= _ALL_CAPABILITIES:
            reason = (
                "it keeps every capability" if names else "`capabilities` is left out, so runc drops none"
            )
            is_usable = is_root_inside or len(in_effect) >= _ALL_CAPABILITIES
            every = Capability("ALL", False, on_host and is_usable, is_usable, reason=reason, span=span)
            if is_usable:
                return [every]
            kept, names = [every], ambient
        else:
            kept = []
        for name in names:
            plain = capability_name(name)
            is_usable = plain in in_effect
            kept.append(Capability(plain, True, on_host and is_usable, is_usable, span=name.span))
        return kept

    def _privileges(self) -> Iterator[Fact]:
        process, span = self.process, self.process.key_span("noNewPrivileges")
        if fields.is_true(process, "noNewPrivileges"):
            yield known(Field.ESCALATION, "`noNewPrivileges` is set", span)
        else:
            yield Privilege(Power.ESCALATION, reason="`noNewPrivileges` is not set", span=span)
        if (profile := fields.text(process, "apparmorProfile")) == "unconfined" and profile:
            reason = "its AppArmor profile is `unconfined`"
            yield Privilege(Power.NO_ACCESS_POLICY, reason=reason, span=profile.span)
        for variable in fields.texts(process, "env"):
            name, _, value = variable.partition("=")
            yield from variable_facts(name, value, variable.span)

    def _seccomp(self) -> Iterator[Fact]:
        if not (profile := fields.mapping(self.linux, "seccomp")):
            yield Syscalls("none", reason="it has no seccomp profile", span=self.config.key_span("linux"))
            return
        yield seccomp_grant(profile, profile.key_span("defaultAction"))
        # As a protection, so that adding a profile passes whatever it says here.
        flags = {flag for flag in fields.texts(profile, "flags") if not flag.endswith(("_LOG", "_TSYNC"))}
        content = digest_of([sorted(set(fields.texts(profile, "architectures"))), sorted(flags)])
        reason = "its seccomp profile names the architectures and flags that it may use"
        yield protection(reason, profile.key_span("architectures"), content)

    def _namespaces(self) -> Iterator[Fact]:
        span = self.linux.key_span("namespaces")
        yield known(
            (Field.NAMESPACES, Field.DEVICES), "it has namespaces of its own, and no device of the host", span
        )
        for kind, entry in self.namespaces.items():
            if kind not in (*_NAMESPACES, "user", "time"):
                yield unread(kind, entry, entry.span, f"posture does not know the namespace {shown(kind)}")
        if "user" not in self.namespaces or fields.text(self.namespaces["user"], "path"):
            yield Privilege(Power.OTHER, "the host's user namespace", span=span)
        for kind, name in _NAMESPACES.items():
            if shared := self._shared_with_the_host(kind):
                yield Privilege(Power.HOST_NAMESPACE, name, reason=shared.reason, span=shared.span)
            elif path := fields.text(self.namespaces[kind], "path"):
                about = (Field.NAMESPACES, *_DECIDED_BY_NAMESPACE.get(kind, ()))
                reason = f"it joins a `{kind}` namespace that is set up elsewhere"
                yield unknown(about, reason, path.span, digest_of(path))

    def _shared_with_the_host(self, kind: str) -> Fact | None:
        if kind not in self.namespaces:
            reason = f"the `{kind}` namespace is left out, so it is the host's"
            return Fact(reason=reason, span=self.linux.key_span("namespaces"))
        path = fields.text(self.namespaces[kind], "path")
        if path and path.startswith(("/proc/1/ns/", "/proc/self/ns/")):
            return Fact(reason=f"it joins the host's `{kind}` namespace", span=path.span)
        return None

    def _network(self) -> Iterator[Fact]:
        if shared := self._shared_with_the_host("network"):
            yield from (Egress.anywhere(shared), Ingress.anywhere(shared))
        else:
            reason = "it has a new network namespace, which nothing in the file connects"
            yield known(NETWORK, reason, self.namespaces["network"].key_span("type"))
