"""Which services share a network, a namespace or a volume, and what each of them reaches in turn."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import PurePosixPath

from posture import limits
from posture.deploy.model.facts import Doubt, Fact, follows, unknown
from posture.deploy.model.fields import NETWORK, Field
from posture.deploy.model.grants import Neighbours, Peer
from posture.deploy.model.host_paths import cleaned, control_socket_in, is_data_device
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import display, is_unset, shown
from posture.deploy.readers.common.containers import ENGINE_COMMAND, ENGINE_IMAGE, repository_of
from posture.deploy.readers.common.guards import Role, hosts_of_guards, is_socket_proxy, looks_like_a_guard
from posture.deploy.readers.compose.loading import UNREAD_BASE
from posture.deploy.readers.compose.model import ComposeModel
from posture.deploy.readers.compose.networks import route_of
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.mounts import Attachment, mounts_of
from posture.deploy.readers.docker.network import Route, may_filter, networks_of
from posture.findings import Span
from posture.syntax.tree import Map, texts_in

MOST_PEERS_NAMED = 12
"""More services than this on one network or volume are one grant."""
NAMESPACE_KEYS = {"network_mode": "network namespace", "pid": "PID namespace", "ipc": "IPC namespace"}

_HOST, _BRIDGE, _UNSEEN = "\0host", "\0bridge", "\0unseen"
_THE_HOST, _OUTSIDE = "the host", "the outside"
_SAME_IN_A_COPY = ("image", "build", "entrypoint", "command", "networks", "network_mode")
_UNSEEN_NETWORK = "a network that is set up elsewhere"
_THROUGH_OTHERS = "the outside through other services"


class Neighbourhood:
    """Built once for a project. Each question then costs no more than its answer is long."""

    def __init__(self, project: ComposeModel) -> None:
        self.project = project
        self.routes: dict[str, Route] = {_HOST: "open", _BRIDGE: "open", _UNSEEN: "unseen"}
        self.networks: dict[str, list[str]] = {}
        self.mounts: dict[str, list[Attachment]] = {}
        self.members: dict[tuple[str, str], list[str]] = {}
        """The services by what they share: a kind, and which one of that kind."""
        self.volume_targets: dict[str, set[str]] = {}
        self._written_paths: set[str] = set()
        self._crowds: dict[tuple[str, str], list[Fact]] = {}
        self._peers: dict[tuple[str, tuple[str, str], str, str], list[Fact]] = {}
        self._engines: dict[tuple[str, str], list[str]] = {}
        self._looks_like_a_guard = cache(self._has_the_marks_of_a_guard)
        self._gates_by_share: dict[tuple[str, str], list[str]] = {}
        for name in project.names:
            self._add(name)

    def _add(self, name: str) -> None:
        service = self.project.service(name)
        self.networks[name] = self._networks_of(self.project.service(self.owner(name, "network_mode")))
        mounts = mounts_of(service, is_compose=True) if "volumes" in service else []
        self.mounts[name] = [mount for mount in mounts if isinstance(mount, Attachment) and mount.source]
        shared = [("network", network) for network in self.networks[name]]
        shared += [(key, self.owner(name, key)) for key in NAMESPACE_KEYS]
        shared += [("lender", lender) for lender in (name, *_lenders(service))]
        for mount in self.mounts[name]:
            shared.append(self._storage(mount))
            if mount.kind == "bind" and mount.writable and not is_data_device(shared[-1][1]):
                self._written_paths.add(shared[-1][1])
            if mount.kind == "volume" and control_socket_in(mount.target):
                self.volume_targets.setdefault(shared[-1][1], set()).add(name)
        for key in dict.fromkeys(shared):
            self.members.setdefault(key, []).append(name)

    def _storage(self, mount: Attachment) -> tuple[str, str]:
        source = mount.source or ""
        return (
            ("volume", self.project.identity("volumes", source))
            if mount.kind == "volume"
            else ("path", cleaned(source))
        )

    def owner(self, name: str, key: str) -> str:
        """Return the service that makes the namespace which this one is in."""
        for _ in range(limits.INHERITS_CHAIN):
            mode = fields.text(self.project.service(name), key) or ""
            if not mode.startswith("service:") or mode[len("service:") :] not in self.project.services:
                break
            name = mode[len("service:") :]
        return name

    def _networks_of(self, service: Map) -> list[str]:
        mode = fields.text(service, "network_mode")
        found = [_UNSEEN] if is_unset(mode) or UNREAD_BASE in service else []
        if mode and mode != "none":
            found.append({"host": _HOST, "bridge": _BRIDGE, "default": _BRIDGE}.get(mode, _UNSEEN))
        for key in networks_of(service) if not mode or fields.get(service, "networks") else ():
            identity = self.project.identity("networks", key)
            if identity not in self.routes:
                routes = {route_of(self.project, each) for each in self.project.aliases("networks", key)}
                self.routes[identity] = (
                    "open" if "open" in routes else "unseen" if "unseen" in routes else "internal"
                )
            found += [identity, _UNSEEN] if is_unset(key) else [identity]
        return list(dict.fromkeys(found))

    def firewall(self, name: str) -> str | None:
        """Return another service in its network namespace that may set rules there."""
        for other in self.members["network_mode", self.owner(name, "network_mode")][: MOST_PEERS_NAMED + 1]:
            if other != name and may_filter(self.project.service(other)):
                return other
        return None

    def guards(self, name: str) -> dict[str, Role]:
        """Find the services that decide what this one may reach, and those that guard them in turn."""
        found: dict[str, Role] = {}
        pending = [name] if len(self.project.names) > 1 else []
        while pending and len(found) < MOST_PEERS_NAMED:
            for other, role in self._own_guards(pending.pop()):
                if other != name and other not in found:
                    found[other] = role
                    pending.append(other)
        return found

    def _own_guards(self, name: str) -> Iterator[tuple[str, Role]]:
        sidecars = self.members["network_mode", self.owner(name, "network_mode")][: MOST_PEERS_NAMED + 1]
        filtering = [other for other in sidecars if may_filter(self.project.service(other))]
        yield from ((other, "firewall") for other in filtering)
        # With `NET_ADMIN` anywhere in its namespace, its traffic may be routed through a peer.
        is_confined = self._way_out(name) in (None, _THROUGH_OTHERS) or any(filtering)
        variables = variables_in(self.project.service(name), "environment")
        used = hosts_of_guards({key: value for key, (value, _) in variables.items()})
        shared = [("network", each) for each in self.networks[name] if each != _UNSEEN]
        shared += map(self._storage, self.mounts[name])
        for other, is_sidecar in (
            *((other, True) for other in sidecars),
            *((each, False) for key in shared for each in self._gates(key)),
        ):
            is_used = used and not used.isdisjoint(self._host_names(other))
            if not (is_used or self._looks_like_a_guard(other)):
                continue
            if self._controls_the_host(other) and (is_used or is_socket_proxy(self._marks(other))):
                yield other, "socket proxy"
            elif (
                is_used
                or is_sidecar
                or (is_confined and self._way_out(other) and not self._is_a_copy(other, name))
            ):
                yield other, "proxy"

    def _gates(self, shared: tuple[str, str]) -> list[str]:
        """List the members that lead further, if there are not too many to watch."""
        if shared not in self._gates_by_share:
            members = self.members.get(shared, [])
            gates = [each for each in members if self._way_out(each) or self._controls_the_host(each)]
            gates.sort(key=lambda each: not self._looks_like_a_guard(each))
            self._gates_by_share[shared] = gates[: 4 * MOST_PEERS_NAMED]
        return self._gates_by_share[shared]

    def _host_names(self, name: str) -> set[str]:
        service = self.project.service(name)
        attached = service.get("networks")
        details = [each for each in attached.values() if each] if isinstance(attached, Map) else []
        own = filter(None, map(service.get, ("hostname", "container_name")))
        return {name, *(text for node in (*own, *details) for text in texts_in(node))}

    def _is_a_copy(self, other: str, name: str) -> bool:
        """Another copy of the sandbox leads no further, and its firewall guards only itself."""
        first, second = map(self.project.service, (other, name))
        return all(digest_of(first.get(key)) == digest_of(second.get(key)) for key in _SAME_IN_A_COPY)

    def _marks(self, name: str) -> list[str]:
        written = map(self.project.service(name).get, ("image", "build", "entrypoint", "command"))
        return [name, *(text for node in written if node for text in texts_in(node))]

    def _has_the_marks_of_a_guard(self, name: str) -> bool:
        service = self.project.service(name)
        settings = [*variables_in(service, "environment"), *(each.target for each in self.mounts[name])]
        return may_filter(service) or looks_like_a_guard(self._marks(name), settings)

    def facts(self, name: str) -> Iterator[Fact]:
        """The peers with a way out come first, so that a verdict's reason names them."""
        facts = [*self._namespace_facts(name), *self._network_facts(name), *self._volume_facts(name)]
        return iter(sorted(facts, key=lambda fact: not _leads_out(fact)))

    def _network_facts(self, name: str) -> Iterator[Fact]:
        networks = [network for network in self.networks[name] if network != _UNSEEN]
        # What listens on the host's own network is within reach at the bridge's address.
        for network in dict.fromkeys([*networks, _HOST]) if networks else ():
            yield from self._sharing(name, ("network", network), "network")

    def _namespace_facts(self, name: str) -> Iterator[Fact]:
        for key, what in NAMESPACE_KEYS.items():
            yield from self._sharing(name, (key, self.owner(name, key)), what)

    def _volume_facts(self, name: str) -> Iterator[Fact]:
        lenders = [each for each in (name, *_lenders(self.project.service(name))) if each in self.mounts]
        for lender in dict.fromkeys(lenders):
            yield from self._sharing(name, ("lender", lender), "volume")
            for kind, which in dict.fromkeys(map(self._storage, self.mounts[lender])):
                if kind == "path":
                    yield from self._folder_facts(name, which)
                    continue
                yield from self._sharing(name, (kind, which), "volume")
                if len(self.members[kind, which]) > 1 and which in self.volume_targets:
                    reason = "it shares a volume that is mounted where a control socket may be put"
                    yield unknown(
                        Field.CONTROL_SOCKETS, reason, self.project.service(name).key_span("volumes")
                    )

    def _folder_facts(self, name: str, path: str) -> Iterator[Fact]:
        """Services that only read a folder cannot pass anything through it."""
        yield from self._engine_doubts(name, ("path", path), "folder of the host")
        for other in (path, *self._overlapping.get(path, ())):
            if not self._written_paths.isdisjoint((path, other)):
                yield from self._sharing(name, ("path", other), "folder of the host")

    @cached_property
    def _overlapping(self) -> dict[str, list[str]]:
        """Map each mounted path of the host to the mounted paths above and below it."""
        found: dict[str, list[str]] = {}
        for path in (which for kind, which in self.members if kind == "path"):
            for above in map(str, PurePosixPath(path).parents):
                if ("path", above) in self.members and not path.removeprefix(f"{above}/").startswith(
                    ("..", "~")
                ):
                    found.setdefault(path, []).append(above)
                    found.setdefault(above, []).append(path)
        return found

    def _sharing(self, name: str, shared: tuple[str, str], what: str) -> Iterator[Fact]:
        members = self.members.get(shared, [])
        if members in ([], [name]):
            return
        yield from self._engine_doubts(name, shared, what)
        if len(members) > MOST_PEERS_NAMED + 1:
            if shared not in self._crowds:
                self._crowds[shared] = self._crowd(members, shared, what)
            yield from self._crowds[shared]
            return
        for other in members:
            if other != name:
                # What a peer reaches leaves the target out. That matters only if they share two networks.
                key = other, shared, what, name if len(self.networks[name]) > 1 else ""
                if key not in self._peers:
                    self._peers[key] = list(self._peer(*key))
                yield from self._peers[key]

    def _crowd(self, members: list[str], shared: tuple[str, str], what: str) -> list[Fact]:
        facts = [fact for other in members for fact in self._peer(other, shared, what, "")]
        peers = [fact for fact in facts if isinstance(fact, Neighbours)]
        known = frozenset(link for peer in peers for link in peer.links)
        reaches = {each for _, each in known} & {
            Peer.OPEN_NETWORK,
            _UNSEEN_NETWORK,
            _THROUGH_OTHERS,
            _THE_HOST,
            _OUTSIDE,
        }
        reason = f"it shares a {what} with many services"
        first = next((peer for peer in peers if Peer.OPEN_NETWORK in peer.reaches), None)
        reason += f", such as {shown(first.name)}" if first else ""
        doubts = {fact.about: fact for fact in reversed(facts) if isinstance(fact, Doubt)}
        crowd = Neighbours(
            "many services", what, frozenset(reaches), known, reason=reason, span=peers[0].span
        )
        return [*doubts.values(), crowd]

    def _peer(self, other: str, shared: tuple[str, str], what: str, target: str) -> Iterator[Fact]:
        service, kind = self.project.service(other), shared[0]
        span = service.key_span(
            {"network": "networks", "volume": "volumes", "path": "volumes", "lender": "volumes_from"}.get(
                kind, kind
            )
        )
        reason = f"it shares a {what} with {shown(other)}"

        def summary(about: Field | Iterable[Field], rest: str) -> Doubt:
            return follows(about, f"{reason}, {rest}", span)

        way_out = self._way_out(other)
        reaches = {_THE_HOST} if self._controls_the_host(other) else set()
        if kind == "network":
            reaches |= {*filter(None, [way_out]), *self._further(other, shared[1])} - {target}
            if way_out != Peer.OPEN_NETWORK and (way_out or _THE_HOST in reaches):
                yield summary(NETWORK, f"which reaches {way_out or _THE_HOST}, and so decides what gets out")
        elif kind == "network_mode":
            yield summary(Field.NEIGHBOURS, "so they have one loopback interface")
        elif kind == "ipc":
            yield summary(Field.NEIGHBOURS, "so they can pass messages")
        else:
            reaches |= {_OUTSIDE} if way_out else set()
            if kind == "pid":
                yield summary(NETWORK if reaches else Field.NEIGHBOURS, "so it may act through its processes")
                yield from self._mounts_through_proc(other, reason, span)
            else:
                yield summary(Field.NEIGHBOURS, "and a volume can hold a socket")
        if kind in ("pid", "ipc") and fields.may_be_true(service.get("privileged")):
            yield summary(Field.NAMESPACES, "which is privileged")
        if kind in NAMESPACE_KEYS and UNREAD_BASE in service:
            yield summary(Field.ANYTHING, "which extends a service that is not read")
        links = frozenset((other, each) for each in ("", *reaches))
        image = repository_of(display(fields.text(service, "image") or ""))
        yield Neighbours(other, what, frozenset(reaches), links, image, reason=reason, span=span)

    def _mounts_through_proc(self, other: str, reason: str, span: Span) -> Iterator[Fact]:
        keys = ("volumes", "volumes_from", "secrets", "configs", "use_api_socket", "privileged", "devices")
        if held := [node for key in keys if (node := fields.get(self.project.service(other), key))]:
            reason += ", whose mounts it may reach under `/proc`"
            yield unknown(Field.MOUNTS, reason, span, digest_of(held))

    def _further(self, other: str, shared: str) -> Iterator[str]:
        """Yield the services on its other internal networks. An open network leads everywhere anyway."""
        for network in self.networks[other]:
            if network != shared and self.routes[network] == "internal":
                members = self.members["network", network]
                if len(members) > MOST_PEERS_NAMED + 1:
                    yield "many more services"
                else:
                    yield from (display(name) for name in members if name != other)

    def _way_out(self, name: str) -> str | None:
        routes = {self.routes[network] for network in self.networks[name]}
        if routes - {"internal"}:
            return Peer.OPEN_NETWORK if "open" in routes else _UNSEEN_NETWORK
        return (
            _THROUGH_OTHERS
            if len(self.networks[name]) > 1 and self.networks[name][0] in self._leaky
            else None
        )

    @cached_property
    def _leaky(self) -> set[str]:
        """Find the networks from which a chain of services leads to one that is not internal."""
        pending = [network for network, route in self.routes.items() if route != "internal"]
        leaky = set(pending)
        while pending:
            for name in self.members.get(("network", pending.pop()), []):
                more = [network for network in self.networks[name] if network not in leaky]
                leaky.update(more)
                pending += more
        return leaky

    def _controls_the_host(self, name: str) -> bool:
        service = self.project.service(name)
        sockets = (
            control_socket_in(each.source or "") for each in self.mounts[name] if each.kind != "volume"
        )
        return (
            any(fields.may_be_true(service.get(key)) for key in ("privileged", "use_api_socket"))
            or service.get("pid") == "host"
            or any(socket and socket.is_certain for socket in sockets)
        )

    def _engine_doubts(self, name: str, shared: tuple[str, str], what: str) -> Iterator[Fact]:
        if shared not in self._engines:
            members = self.members.get(shared, [])
            self._engines[shared] = [each for each in members if _is_engine(self.project.service(each))]
        for other in self._engines[shared][:MOST_PEERS_NAMED]:
            if other != name:
                reason = f"it shares a {what} with {shown(other)}, which looks like a container engine"
                yield unknown(
                    Field.CONTROL_SOCKETS, reason, self.project.service(other).key_span("image"), other
                )


def _leads_out(fact: Fact) -> bool:
    return (
        Peer.OPEN_NETWORK in fact.reaches
        if isinstance(fact, Peer)
        else Field.EGRESS in getattr(fact, "about", ())
    )


def _lenders(service: Map) -> list[str]:
    return [
        entry.removeprefix("service:").partition(":")[0] for entry in fields.texts(service, "volumes_from")
    ]


def _is_engine(service: Map) -> bool:
    written = (service.get(key) for key in ("command", "entrypoint", "expose", "ports"))
    return ENGINE_IMAGE.search(fields.text(service, "image") or "") is not None or any(
        ENGINE_COMMAND.search(" ".join(texts_in(node))) for node in written if node
    )
