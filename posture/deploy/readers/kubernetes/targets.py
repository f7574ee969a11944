"""The workloads among a set of objects, by the names that a spec gives them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from posture.deploy.model.addresses import internal_part
from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Egress
from posture.deploy.parsing import bounds, fields
from posture.deploy.reader import Reading
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.kubernetes.guards import Neighbourhood
from posture.deploy.readers.kubernetes.objects import (
    MOST_OF_ONE_NAME,
    Cluster,
    Object,
)
from posture.deploy.readers.kubernetes.pods import (
    Pod,
    name_of,
    pods_in,
    serves_an_engine,
)
from posture.deploy.readers.kubernetes.workload import read_pod
from posture.findings import InputError
from posture.syntax.tree import Map

_DOCKER_PORTS = (2375, 2376)
_BUILDKIT_PORT = 1234


class Targets:
    """The pods of one way to read the files, by target."""

    def __init__(self, objects: Sequence[Object]) -> None:
        self.cluster = Cluster(objects)
        self.pods: dict[str, list[Pod]] = {}
        pods = list(pods_in(objects))
        for pod in pods:
            self.pods.setdefault(pod.target, []).append(pod)
        self._neighbourhood = Neighbourhood(pods, self.cluster)

    def chosen(self, target: str) -> list[tuple[Pod, str | None]]:
        """Return each pod that a target means, with its container if it names one.

        A name that two namespaces have means both.
        """
        if target in self.pods:
            return [(pod, None) for pod in self.pods[target]]
        label, _, container = target.rpartition("/")
        pods = self.pods.get(label, [])
        return [(pod, container) for pod in pods if container in map(name_of, pod.containers())]

    def readings(self, target: str) -> list[Reading]:
        chosen = self.chosen(target)
        if chosen:
            bounds.at_most(
                MOST_OF_ONE_NAME, len(chosen), "workloads of one name", chosen[-1][0].owner.kind.span
            )
        readings = [read_pod(pod, container, self.cluster, self._neighbourhood) for pod, container in chosen]
        for reading, (pod, _) in zip(readings, chosen, strict=True):
            has_engine = bool(self._engines - {pod.target})
            if way := next((each for each in reading.facts if _may_reach_an_engine(each, has_engine)), None):
                reason = "it may connect to a container engine in another pod"
                reading.facts.append(unknown(Field.REMOTE_ENGINES, reason, way.span))
        return readings

    @cached_property
    def _engines(self) -> set[str]:
        return {
            target for target in self.pods if any(serves_an_engine(each) for each in self._containers(target))
        }

    def images(self, target: str) -> set[str]:
        images = (fields.text(each, "image") for each in self._containers(target))
        return {repository_of(image) for image in images if image}

    def _containers(self, target: str) -> list[Map]:
        # A patch for a workload that is not in these files may have no containers.
        with suppress(InputError):
            chosen = self.chosen(target)
            return [
                each for pod, name in chosen for each in pod.containers() if name in (None, name_of(each))
            ]
        return []


def _may_reach_an_engine(fact: Fact, is_in_the_files: bool) -> bool:
    if not isinstance(fact, Egress) or fact.through or fact.domain:
        return False
    if fact.ports and fact.ports.first == fact.ports.last in _DOCKER_PORTS:
        return True
    has_port = is_in_the_files and any(map(fact.may_use_port, (*_DOCKER_PORTS, _BUILDKIT_PORT)))
    return has_port and (not fact.networks or bool(internal_part(fact.addresses)))
