"""A merged Compose project, with indexes that all of its services share."""

from collections.abc import Iterator
from functools import cached_property

from posture.deploy.model.facts import Fact
from posture.deploy.parsing import fields
from posture.deploy.parsing.settings import audit
from posture.deploy.readers.common.containers import repository_of
from posture.deploy.readers.compose.loading import Loader
from posture.deploy.readers.compose.model import ComposeModel
from posture.deploy.readers.compose.peers import Neighbourhood
from posture.deploy.readers.compose.swarm import is_a_stack
from posture.deploy.readers.compose.table import TOP
from posture.syntax.tree import Map, Text, map_at


class ComposeProject(ComposeModel):
    def __init__(self, model: Map, loader: Loader) -> None:
        super().__init__(model)
        self.loader = loader

    @cached_property
    def unread(self) -> list[Fact]:
        return list(audit(self.model, TOP))

    @cached_property
    def is_a_stack(self) -> bool:
        return is_a_stack([self.service(name) for name in self.names])

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self)

    def twins(self, target: str) -> list[str]:
        found = [name for image in self.images_of(target) for name in self._by_image[image]]
        pending, seen = [target], {target}
        while pending:
            extenders = [name for name in self.loader.extenders.get(pending.pop(), ()) if name not in seen]
            seen.update(extenders)
            pending += extenders
            found += extenders
        return [str(name) for name in dict.fromkeys(found) if name != target and name in self.services]

    @cached_property
    def _by_image(self) -> dict[str, list[str]]:
        services: dict[str, list[str]] = {}
        for name in self.names:
            for image in self.images_of(name):
                services.setdefault(image, []).append(name)
        return services

    def images_of(self, name: str) -> Iterator[str]:
        service = self.service(name)
        if image := fields.text(service, "image"):
            yield repository_of(image)
        if (build := fields.get(service, "build")) is not None:
            details = build if isinstance(build, Map) else map_at(build.span)
            context = build if isinstance(build, Text) else fields.text(details, "context")
            parts = (fields.text(details, key) for key in ("dockerfile_inline", "dockerfile"))
            folder = self.loader.scope_of(context or build).path(context or ".")
            yield f"{folder} {next(filter(None, parts), 'Dockerfile')} {fields.text(details, 'target')}"
