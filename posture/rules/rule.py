"""What a rule is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from posture.findings import Finding, Level
from posture.rules.scope import EnvironmentScope, SurfaceScope


@dataclass(slots=True)
class Rule:
    id: str
    level: Level
    summary: str
    docstring: str | None
    """Of the rule's module. It is the manual, in Markdown, and its examples run as tests."""
    on_surface: Callable[[SurfaceScope], Iterator[Finding]] | None = None
    on_environment: Callable[[EnvironmentScope], Iterator[Finding]] | None = None
    follows_control: bool = False
    """A `should` control gives a warning, where a `must` gives an error."""
    softened: bool = False
    """A third party gets a note, since it reports on a system that it cannot fix."""
    needs: tuple[str, ...] = ()
    """It stays quiet while one of these parts of the environment is unreadable; see `Damage`."""

    @property
    def levels(self) -> str:
        text = "must: error; should: warning" if self.follows_control else self.level
        return f"{text} (third party: note)" if self.softened else text

    def manual(self) -> str:
        return (self.docstring or "").lstrip()
