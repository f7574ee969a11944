"""The pods and containers around a sandbox that decide what gets out of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from posture.deploy.model.facts import Doubt, Fact
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Egress
from posture.deploy.model.watched import WatchedTree
from posture.deploy.parsing import fields
from posture.deploy.parsing.placeholders import shown
from posture.deploy.readers.common.commands import FILTERS
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.common.guards import (
    QUIET_VARIABLES,
    WHY_IT_MATTERS,
    Role,
    hosts_of_guards,
    looks_like_a_guard,
    without_verbosity,
)
from posture.deploy.readers.kubernetes.network import PodNetwork
from posture.deploy.readers.kubernetes.objects import Cluster
from posture.deploy.readers.kubernetes.pods import Pod, name_of
from posture.deploy.readers.kubernetes.selectors import Labels
from posture.deploy.readers.kubernetes.services import serves
from posture.deploy.readers.kubernetes.volumes import mounted_by, volume_name, volumes_of
from posture.findings import InputError
from posture.syntax.tree import Map, Node, Text, map_of, seq_of, text_at, texts_in

MOST_PEERS = 32

# These say when and how a guard runs, and not what it lets through.
_QUIET_KEYS = (
    "name", "resources", "livenessProbe", "readinessProbe", "startupProbe", "imagePullPolicy", "ports",
    "stdin", "tty", "terminationMessagePath", "terminationMessagePolicy", "securityContext", "envFrom",
    "volumeMounts", "args",
)  # fmt: skip
_LOOPBACK = {"localhost", "127.0.0.1"}


class Neighbourhood:
    """The pods of one reading of the files, each with its network."""

    def __init__(self, pods: Sequence[Pod], cluster: Cluster) -> None:
        self._pods, self._cluster = pods, cluster
        self._networks: dict[int, PodNetwork] = {}

    def network_of(self, pod: Pod) -> PodNetwork:
        if id(pod) not in self._networks:
            self._networks[id(pod)] = PodNetwork(pod, self._cluster)
        return self._networks[id(pod)]

    def facts(self, pod: Pod, chosen: Sequence[Map]) -> Iterator[Fact]:
        """`chosen` are the containers of `pod` that are bound."""
        variables = {name: value for each in chosen for name, value in self._variables(pod, each).items()}
        hosts = hosts_of_guards({name: value for name, value in variables.items() if isinstance(value, Text)})
        yield from self._sidecars(pod, is_told_to_use_one=bool(hosts & _LOOPBACK))
        guards = {id(each): each for each in self._named_by(hosts, pod)}
        for peer, way, further in self._peers(pod):
            # The verdict on DNS already covers what a name server passes on.
            yield from () if _is_for_names(way) else further
            # A mistake in another workload is reported where that one is bound.
            with suppress(InputError):
                if further and any(_looks_like_a_guard(peer, each) for each in peer.containers()):
                    guards[id(peer)] = peer
        for guard in guards.values():
            with suppress(InputError):
                yield self._watched(guard, guard.containers(), "proxy", guard.target)

    @cached_property
    def _labelled(self) -> list[tuple[Pod, Labels]]:
        return [(each, Labels.of_pod(each, self._cluster)) for each in self._pods]

    def _named_by(self, hosts: set[str], pod: Pod) -> Iterator[Pod]:
        """Yield the other pods that these host names lead to, by their own name or by a Service's."""
        names = {host.partition(".")[0] for host in hosts}
        services = [each for name in sorted(names) for each in self._cluster.named("Service", name)]
        for other, labels in self._labelled if names else ():
            if other is not pod and (
                other.name in names or any(serves(each, other, labels) for each in services)
            ):
                yield other

    def _peers(self, pod: Pod) -> Iterator[tuple[Pod, Egress, list[Egress]]]:
        """Yield each pod within reach, directly or not, with the way there and what only that pod reaches."""
        is_direct = Egress.cover_of(self._egress(pod))
        seen, pending = {id(pod)}, [pod]
        while pending:
            for peer, way in self._picked_by(pending.pop(0)):
                if id(peer) in seen:
                    continue
                seen.add(id(peer))
                if len(seen) > MOST_PEERS:
                    yield (
                        peer,
                        way,
                        [replace(Egress.anywhere(way), through="pods that are too many to follow")],
                    )
                    return
                pending += [] if _is_for_names(way) else [peer]
                further = (each for each in self._egress_at_most(peer) if not is_direct(each))
                yield peer, way, [replace(each, through=peer.target, reason="") for each in further]

    def _picked_by(self, pod: Pod) -> Iterator[tuple[Pod, Egress]]:
        selections = self.network_of(pod).subject.selections
        grants = sorted(self._egress(pod), key=_is_for_names)
        ways = [(each, selections[each.terms]) for each in grants if each.terms is not None]
        for peer, labels in self._labelled if ways else ():
            if way := next(
                (each for each, pods in ways if pods.may_pick(labels, peer.owner.namespace)), None
            ):
                yield peer, way

    def _egress(self, pod: Pod) -> list[Egress]:
        return [each for each in self.network_of(pod).facts if isinstance(each, Egress)]

    def _egress_at_most(self, peer: Pod) -> list[Egress]:
        """A peer whose egress is in doubt may reach anything."""
        doubts = (
            each for each in self.network_of(peer).facts if isinstance(each, Doubt) and not each.is_summary
        )
        doubt = next((each for each in doubts if Field.EGRESS in each.about), None)
        return [Egress.anywhere(doubt)] if doubt else self._egress(peer)

    def _sidecars(self, pod: Pod, *, is_told_to_use_one: bool) -> Iterator[Fact]:
        """A container shares the pod's network, so a proxy there guards only along with a firewall."""
        containers = pod.containers()
        firewalls = [each for each in containers if self._is_a_firewall(pod, each)]
        for container in firewalls:
            yield self._watched(pod, [container], "firewall", name_of(container))
        on_the_node = {name for name, volume in volumes_of(pod).items() if "hostPath" in volume}
        for container in (each for each in containers[1:] if each not in firewalls):
            has_a_purpose = firewalls or is_told_to_use_one or mounted_by(container) & on_the_node
            if has_a_purpose and _looks_like_a_guard(pod, container):
                yield self._watched(pod, [container], "proxy", name_of(container))

    def _is_a_firewall(self, pod: Pod, container: Map) -> bool:
        context = fields.mapping(container, "securityContext")
        added = {each.upper() for each in fields.texts(fields.mapping(context, "capabilities"), "add")}
        is_asked_for = bool(added & {"NET_ADMIN", "CAP_NET_ADMIN"})
        if is_asked_for and container is not pod.containers()[0]:
            return True
        may_filter = is_asked_for or "ALL" in added or fields.may_be_true(context.get("privileged"))
        return may_filter and any(map(FILTERS.search, texts_in(self._definition(pod, container))))

    def _watched(self, pod: Pod, containers: Sequence[Map], role: Role, name: str) -> WatchedTree:
        definitions = {name_of(each): self._definition(pod, each) for each in containers}
        return WatchedTree(
            label=f"the {role} {shown(name)}",
            tree=map_of(containers[0].span, definitions),
            inert=tuple(f"*.env.{each}" for each in QUIET_VARIABLES),
            reason=WHY_IT_MATTERS[role],
            span=containers[0].key_span("name"),
            is_protection=True,
            may_go=role != "firewall",
            lists_hosts=True,
        )

    def _definition(self, pod: Pod, container: Map) -> Map:
        """Return a guard's settings without its image's version, and with the ConfigMaps that it is given."""
        span, image = container.span, fields.text(container, "image")
        kept = {key: value for key, value in container.items() if key not in _QUIET_KEYS}
        changed = {
            "command": without_verbosity(
                seq_of(span, [*fields.items(container, "command"), *fields.items(container, "args")])
            ),
            "image": image and text_at(repository_of(image), image.span),
            "env": map_of(span, self._variables(pod, container)) or None,
            "files": map_of(span, dict(self._files(pod, container))) or None,
        }
        return map_of(span, kept | changed)

    def _variables(self, pod: Pod, container: Map) -> dict[str, Node]:
        variables: dict[str, Node] = {}
        for source in fields.mappings(container, "envFrom"):
            data = self._data(pod, fields.mapping(source, "configMapRef"))
            variables |= data or {f"from {' '.join(texts_in(source))}": source}
        for variable in fields.mappings(container, "env"):
            reference = fields.mapping(variable, "valueFrom", "configMapKeyRef")
            value = self._data(pod, reference).get(fields.text(reference, "key") or "")
            variables[volume_name(variable)] = (
                value or variable.get("valueFrom") or variable.get("value", variable)
            )
        return variables

    def _files(self, pod: Pod, container: Map) -> Iterator[tuple[str, Node]]:
        volumes = volumes_of(pod)
        for mount in fields.mappings(container, "volumeMounts"):
            volume = volumes.get(volume_name(mount), mount)
            target = fields.text(mount, "mountPath") or ""
            for source in fields.mappings(fields.mapping(volume, "projected"), "sources") or [volume]:
                reference = fields.mapping(source, "configMap")
                if data := self._data(pod, reference):
                    yield from ((f"{target}/{key}", value) for key, value in data.items())
                    chosen = {"subPath": mount.get("subPath"), "items": reference.get("items")}
                    yield f"{target} from", map_of(mount.span, chosen)
                elif "emptyDir" not in source:
                    yield target, map_of(mount.span, {**source, "name": None})

    def _data(self, pod: Pod, reference: Map) -> Mapping[str, Node]:
        name = fields.text(reference, "name")
        found = self._cluster.named("ConfigMap", name, pod.owner) if name else []
        return {
            key: value
            for each in found
            for kind in ("data", "binaryData")
            for key, value in fields.mapping(each.body, kind).items()
        }


def _is_for_names(way: Egress) -> bool:
    return way.ports is not None and way.ports.first == way.ports.last == 53


def _looks_like_a_guard(pod: Pod, container: Map) -> bool:
    command = (word for key in ("command", "args") for word in fields.texts(container, key))
    marks = [name_of(container), repository_of(fields.text(container, "image") or ""), *command]
    if container is pod.containers()[0]:
        marks.append(pod.name)
    names = (fields.text(each, "name") for each in fields.mappings(container, "env"))
    targets = (fields.text(each, "mountPath") for each in fields.mappings(container, "volumeMounts"))
    return looks_like_a_guard(marks, filter(None, [*names, *targets]))
