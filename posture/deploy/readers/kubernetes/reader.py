"""Reads a target in every way that its objects may be applied."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from posture.deploy.model.facts import Fact, OtherReading
from posture.deploy.parsing.settings import unread
from posture.deploy.reader import Inputs, Reader, Reading
from posture.deploy.readers.kubernetes.kustomization import Kustomizations
from posture.deploy.readers.kubernetes.objects import (
    Object,
    objects_in,
    patch_directive,
    patched,
)
from posture.deploy.readers.kubernetes.pods import (
    holds_a_pod,
    is_workload,
    name_of,
    no_workload_error,
    pods_in,
    unread_kind_error,
)
from posture.deploy.readers.kubernetes.source_charts import watched_charts
from posture.deploy.readers.kubernetes.targets import Targets
from posture.files.disk import normalise
from posture.findings import InputError, Span

_SUFFIXES = (".yaml", ".yml", ".json")


class ObjectReader(Reader):
    """Reads objects, whether they were written by hand or rendered."""

    def __init__(self, written: list[Object], start: Span) -> None:
        self._written = written
        self._merged = Targets(patched(written))
        if not self._merged.pods:
            raise no_workload_error(written, start)

    def targets(self) -> list[str]:
        return list(self._merged.pods)

    def spellings(self) -> list[str]:
        pods = (pod for named in self._merged.pods.values() for pod in named)
        return [
            *self.targets(),
            *(f"{pod.target}/{name_of(each)}" for pod in pods for each in pod.containers()),
        ]

    def find(self, target: str) -> str | None:
        written_kind, _, rest = target.partition("/")
        name, slash, container = rest.partition("/")
        for kind in (kind for kind in self._merged.cluster.by_kind if kind.lower() == written_kind.lower()):
            if self._merged.chosen(spelling := f"{kind}/{name or 'unnamed'}{slash}{container}"):
                return spelling
            for found in self._merged.cluster.named(kind, name):
                if not is_workload(found) and holds_a_pod(found.body):
                    raise unread_kind_error(found)
        return None

    def read(self, target: str) -> Reading:
        if directive := self._directive:
            bodies = [found.body for found in self._written]
            reason = "this patch directive is not followed (bind the kustomization with `format: kustomize`)"
            return Reading(
                directive, [unread("a patch directive", bodies, directive, reason)], [target, bodies]
            )
        readings = self._merged.readings(target)
        facts = [fact for reading in readings for fact in reading.facts]
        for condition, targets in self._other_ways.items():
            facts += (
                OtherReading(each.facts, reason=condition, span=each.span)
                for each in targets.readings(target)
            )
        facts += self.facts_around([pod.owner for pod, _ in self._merged.chosen(target)])
        parts: dict[str, list[Fact]] = {}
        for reading in readings:
            for name, own in reading.parts.items():
                parts.setdefault(name, []).extend(own)
        return Reading(readings[0].span, facts, [reading.meaning for reading in readings], parts=parts)

    def twins(self, target: str) -> list[str]:
        images = self._merged.images(target)
        own = {pod.target for pod, _ in self._merged.chosen(target)}
        return [
            other for other in self._merged.pods if other not in own and images & self._merged.images(other)
        ]

    def facts_around(self, workloads: Sequence[Object]) -> Iterable[Fact]:
        """Return what the format knows about these workloads beyond the objects themselves."""
        return ()

    def other_ways(self) -> Iterator[tuple[str, list[Object]]]:
        """Yield each other set of objects that a cluster may end up with, after the condition for it."""
        if len(self._merged.cluster.objects) < len(self._written):
            yield "if the later copy of an object replaces the earlier one", _replaced(self._written)

    @cached_property
    def _directive(self) -> Span | None:
        return next(filter(None, (patch_directive(found.body) for found in self._written)), None)

    @cached_property
    def _other_ways(self) -> dict[str, Targets]:
        return {condition: Targets(patched(objects)) for condition, objects in self.other_ways()}


class KubernetesReader(ObjectReader):
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._sources = inputs.sources()
        super().__init__(objects_in(self._sources, inputs.variables, in_order=True), Span(self._sources[0]))
        self._kustomizations = Kustomizations(inputs, self._written)
        self._charts = list(watched_charts(inputs.files, self._sources, self._written))

    def facts_around(self, workloads: Sequence[Object]) -> Iterable[Fact]:
        return [*self._kustomizations.doubts(workloads), *self._charts]

    def other_ways(self) -> Iterator[tuple[str, list[Object]]]:
        if any("<<" in source.text for source in self._sources):
            as_specified = objects_in(self._sources, self._inputs.variables, in_order=False)
            yield "if a key beats a `<<` below it, as YAML says but not Kubernetes' library", as_specified
        yield from super().other_ways()

    def files_beside(self) -> list[str]:
        """`kubectl apply -f FOLDER` applies every manifest in the folder, and `-k` those that it lists."""
        files, named = self._inputs.files, self._inputs.paths
        folders = dict.fromkeys(posixpath.dirname(path) or "." for path in named)
        paths = [normalise(f"{folder}/{name}") for folder in folders for name in files.names_in(folder)]
        found = []
        for path in dict.fromkeys([*paths, *self._kustomizations.resources]):
            if path.endswith(_SUFFIXES) and path not in named:
                with suppress(InputError):
                    objects = objects_in([files.read(path)], self._inputs.variables, in_order=True)
                    if any(each.version for each in objects):
                        found.append(path)
        return found


def _replaced(written: list[Object]) -> list[Object]:
    """Return the objects that `kubectl apply` leaves. A workload that lacks an image can only be a patch."""
    kept: dict[object, list[Object]] = {}
    for index, found in enumerate(written):
        is_patch = any(
            not pod.spec.get("containers") or any("image" not in each for each in pod.containers())
            for pod in pods_in([found])
        )
        key = found.identity if found.name else index
        kept[key] = [*kept.get(key, []), found] if is_patch else [found]
    return [found for copies in kept.values() for found in copies]
