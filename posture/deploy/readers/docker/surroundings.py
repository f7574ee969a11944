"""What lies around a container: its engine, neighbouring files, and what it names but does not define."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from posture.deploy.model.facts import Fact, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Secret
from posture.deploy.parsing import fields
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, shown
from posture.deploy.parsing.settings import Table
from posture.deploy.reader import Inputs, beside
from posture.deploy.readers.common.containers import image_facts
from posture.deploy.readers.docker.placed import Placed
from posture.deploy.readers.docker.table import SINGLE_CONTAINER
from posture.files.disk import is_absolute
from posture.syntax.tree import Map, Node, Text


class Recipe(NamedTuple):
    """What a Dockerfile says about the start of its containers."""

    steps: Sequence[Sequence[Text]] = ()
    """The commands of each `RUN`, `COPY` and `ADD`."""
    copied: Sequence[Placed] = ()
    entrypoint: Node | None = None
    command: Node | None = None
    variables: Mapping[str, Text] = {}
    """The values that `ARG` and `ENV` set."""
    arguments: Mapping[str, Text | None] = {}
    """The arguments that the build is given."""


class Image(NamedTuple):
    facts: list[Fact]
    user: Text | None = None
    """The `USER` of the Dockerfile that builds it, if the files show one."""
    doubt: str = ""
    """Why the user that the container gets is not certain."""
    labelled_by: Text | None = None
    """The image whose labels it has. None if that is not known, or its Dockerfile may add to them."""
    recipe: Recipe = Recipe()


class Surroundings:
    """This class suits a container that stands alone. A format with networks or volumes extends it."""

    table: Table = SINGLE_CONTAINER
    is_compose = False
    """Compose expands an env file, and may drop an entry of a list that repeats an earlier one."""
    more_variables: Mapping[str, Text] = {}
    """The variables that its tool sets, besides the container's own `environment`."""

    def __init__(self, inputs: Inputs, folder: str | None = None, *, is_podman: bool = False) -> None:
        """Relative names of files start at `folder`. None means that they are not in the repository."""
        self.inputs = inputs
        self.folder = folder
        self.is_podman = is_podman

    def client_file(self, name: Text) -> str | None:
        """Return the path in the repository of a file that the client reads, such as a seccomp profile."""
        if self.folder is None or BLANK in name or is_absolute(name) or name.startswith("~"):
            return None
        return beside(f"{self.folder or '.'}/", name)

    def host_path(self, source: Text) -> Text:
        """Return the source of a bind mount, or an env file, as seen from `folder`."""
        return source

    def image(self, service: Map) -> Image:
        image = fields.text(service, "image")
        return Image(list(image_facts(image)) if image else [], labelled_by=image)

    def start_commands(self, service: Map, recipe: Recipe) -> list[Node]:
        """List what runs when the container starts. An entry point of its own drops the image's command."""
        entrypoint, command = fields.get(service, "entrypoint"), fields.get(service, "command")
        if entrypoint is None:
            entrypoint, command = recipe.entrypoint, recipe.command if command is None else command
        return [each for each in (entrypoint, command) if each]

    def placed_files(self, service: Map) -> list[Placed]:
        """List the files of the repository that it gets in other ways than by a mount or a `COPY`."""
        return []

    def secret_facts(self, service: Map) -> Iterator[Fact]:
        for name in fields.texts(service, "secrets"):
            yield Secret(f"secret {name}", reason=f"it is given the secret {shown(name)}", span=name.span)

    def volume_facts(self, name: Text, writable: bool) -> Iterator[Fact]:
        """Describe what a named volume holds."""
        reason = f"the volume {shown(name)} may have been made elsewhere, even as a path of the host"
        yield unknown(Field.MOUNTS, reason, name.span)

    def borrowed_mount_facts(self, entry: Text) -> Iterator[Fact]:
        """Describe what an entry of `volumes_from` mounts."""
        reason = "it takes the mounts of a container that is set up elsewhere"
        yield unknown(Field.MOUNTS, reason, entry.span, digest_of(entry))

    def namespace_facts(self, key: str, what: str, mode: Text) -> Iterator[Fact]:
        """Describe a namespace that is neither its own nor the host's."""
        about = Field.PID_NAMESPACE if key == "pid" else Field.NAMESPACES
        yield unknown(about, f"it joins a {what} that is set up elsewhere", mode.span, digest_of(mode))

    def network_facts(self, name: Text, *, is_mode: bool) -> Iterator[Fact] | None:
        """Describe a network or a `network_mode`. Return None if these files do not define it."""
        return None

    def firewall(self, service: Map) -> str | None:
        """Name a firewall that may stand between the container and an open network."""
        return None
