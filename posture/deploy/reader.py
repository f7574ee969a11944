"""What every reader is given, and what it gives back."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import Field
from posture.deploy.parsing import bounds
from posture.files.disk import Files, is_absolute, normalise
from posture.findings import InputError, Source, Span


class Inputs:
    """The named files and variables. It remembers each file that is read, neighbours too."""

    def __init__(
        self,
        files: Files,
        paths: Sequence[str],
        variables: Mapping[str, str],
        encoding: str | None = None,
        between: Sequence[str] = (),
    ) -> None:
        self.encoding = encoding
        self.between = between
        self.files = files
        self.paths = list(dict.fromkeys(map(normalise, reversed(paths))))[::-1]
        self.variables = variables
        self.opened: dict[str, Source] = {}
        self._reads = 0
        self._characters = 0

    def read(self, path: str, named_at: Span | None = None, encoding: str | None = None) -> Source:
        """`encoding` is for a neighbouring file of another format than the named ones."""
        if path not in self.opened:
            try:
                source = self.files.read(path, encoding=encoding or self.encoding)
                self.opened[path] = Source(source.path, source.text, may_hold_secrets=True)
            except InputError as error:
                error.span = error.span or named_at
                raise
        # Repeats count too, since a reader parses what it reads.
        self._reads += 1
        self._characters += len(self.opened[path].text)
        bounds.at_most(bounds.FILES, self._reads, "files", named_at)
        bounds.at_most(bounds.CHARACTERS, self._characters, "characters in all", named_at)
        return self.opened[path]

    @contextmanager
    def for_one_target(self) -> Iterator[None]:
        """What is read within counts for that target alone, since one reader serves many."""
        before = dict(self.opened), self._reads, self._characters
        try:
            yield
        finally:
            self.opened, self._reads, self._characters = before

    def sources(self) -> list[Source]:
        return [self.read(path) for path in self.paths]

    def only_source(self, what: str) -> Source:
        if len(self.paths) > 1:
            raise InputError(f"{what} is one file, but {len(self.paths)} are named", "name one file")
        return self.read(self.paths[0])


def beside(path: str, name: str) -> str:
    """The path that `name` means to the file at `path`."""
    return normalise(name if is_absolute(name) else posixpath.join(posixpath.dirname(path), name))


@dataclass(frozen=True, slots=True)
class Reading:
    span: Span
    """Where the target starts."""
    facts: list[Fact]
    meaning: object
    """What the digest covers: trees, lists and text. Probe records hold it, so it never changes."""
    boundary_kind: str | None = None
    """The kind of boundary that this target shows, if the format alone does not say."""
    parts: Mapping[str, list[Fact]] = field(default_factory=dict)
    """By name, the facts of each part that has its own privileges, such as a pod's containers. They are in
    `facts` too. `diff` compares each part with itself, so what one has excuses nothing in another."""


class Reader(ABC):
    """Loaded files. The constructor raises InputError unless they hold at least one target.

    One reader serves every target of its files, so work that they share belongs in the constructor.
    """

    judges: Collection[Field] | None = None
    """For a format that describes no process, the fields whose controls always get a verdict."""

    @abstractmethod
    def __init__(self, inputs: Inputs) -> None: ...

    @abstractmethod
    def targets(self) -> list[str]: ...

    @abstractmethod
    def read(self, target: str) -> Reading: ...

    def spellings(self) -> list[str]:
        """Every name that `find` accepts, for suggestions."""
        return self.targets()

    def find(self, target: str) -> str | None:
        return target if target in self.spellings() else None

    def twins(self, target: str) -> list[str]:
        """The other targets that extend this one or run its image. Only `diff` asks."""
        return []

    def twin_files(self) -> list[str]:
        """Other files of this format that each describe the same sandbox once more. Only `diff` asks."""
        return []

    def files_beside(self) -> list[str]:
        """Unnamed files that the format's tool may apply along with the named ones. Only `diff` asks."""
        return []
