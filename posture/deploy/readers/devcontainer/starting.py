"""What the dev container tools run when they start a container, inside it and on the host."""

import posixpath
from collections.abc import Iterator, Sequence

from posture.deploy.model.facts import Fact, protection
from posture.deploy.model.watched import WatchedFiles, WatchedText
from posture.deploy.parsing import fields
from posture.deploy.readers.common.commands import commands_in
from posture.deploy.readers.devcontainer.table import COMMANDS
from posture.deploy.readers.docker.environment import variables_in
from posture.deploy.readers.docker.network import may_filter
from posture.deploy.readers.docker.placed import PROGRAM, Placed, files_named_in
from posture.deploy.readers.docker.startup import StartUp
from posture.deploy.readers.docker.surroundings import Image, Recipe, Surroundings
from posture.deploy.readers.docker.tasks import tasks_run_by
from posture.deploy.readers.docker.watching import placed_in
from posture.syntax.tree import Map, Node, text_at, texts_in
from posture.text import Plural


class Started(Surroundings):
    def start(
        self, image: Image, layers: Sequence[Map], path: str, workspace: str, features: Sequence[str]
    ) -> None:
        """`layers` end with the devcontainer.json at `path`. `features` are the folders of local ones."""
        self.built, self.layers, self._features = image, layers, features
        self._workspace = workspace
        self._home = posixpath.dirname(path) or "."
        self.more_variables = {
            name: value
            for key in ("containerEnv", "remoteEnv")
            for layer in layers
            for name, (value, _) in variables_in(layer, key).items()
            if value is not None
        }

    def start_commands(self, service: Map, recipe: Recipe) -> list[Node]:
        config = self.layers[-1]
        # The tools replace the image's own entry point, unless it is a Compose service.
        switch = fields.get(config, "overrideCommand")
        is_replaced = not self.is_compose if switch is None else fields.may_be_true(switch)
        own = [] if is_replaced else super().start_commands(service, recipe)
        installs = (text_at(f"{folder}/install.sh", config.key_span("features")) for folder in self._features)
        return [*installs, *own, *self._commands("entrypoint", *COMMANDS)]

    def placed_files(self, service: Map) -> list[Placed]:
        """An image that is built elsewhere is most likely built from the files beside devcontainer.json."""
        return [*super().placed_files(service), *(Placed(each, "") for each in (self._home, *self._features))]

    def firewall(self, service: Map) -> str | None:
        is_own = may_filter(service) and self._commands(*COMMANDS)
        return super().firewall(service) or ("a firewall that its start-up commands set" if is_own else None)

    def hook_facts(self, service: Map) -> Iterator[Fact]:
        """Yield when its firewall is set, and the scripts that run on the host."""
        config = self.layers[-1]
        start = StartUp(self.inputs.files, placed_in(service, self, self.built.recipe))
        at_every_start = [each for node in self._commands("postStartCommand") for each in commands_in(node)]
        if any(map(start.matters, at_every_start)) and start.sets_a_firewall:
            yield protection("its firewall is set again at every start", at_every_start[0].span)
            if config.get("waitFor") in ("postStartCommand", "postAttachCommand"):
                yield protection("the editor waits for its firewall", config.key_span("waitFor"))
        if (on_the_host := fields.get(config, "initializeCommand")) is not None:
            command, placed = " ".join(texts_in(on_the_host)), [Placed(self._workspace, "")]
            tasks = tuple(task for _, task in tasks_run_by(command, placed, self.inputs.files))
            named = files_named_in("\n".join([command, *tasks]), placed, self.inputs.files)
            reason = "it runs on the host, outside the container"
            if tasks:
                label = Plural("the tasks of `initializeCommand`")
                yield WatchedText(
                    label=label, pieces=tasks, may_go=True, reason=reason, span=on_the_host.span
                )
            yield WatchedFiles(
                label=Plural("the scripts of `initializeCommand`"),
                patterns=tuple(filter(PROGRAM.search, named)),
                may_go=True,
                reason=reason,
                span=on_the_host.span,
            )

    def _commands(self, *keys: str) -> list[Node]:
        return [command for key in keys for layer in self.layers if (command := fields.get(layer, key))]
