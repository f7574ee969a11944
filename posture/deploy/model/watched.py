"""Things that can change a sandbox, and that posture does not understand.

They settle no control and are in no digest. `diff` compares each with its earlier self, and only then are
its files read.
"""

from dataclasses import dataclass, field

from posture.deploy.model.facts import Fact
from posture.deploy.model.fields import EVERY_FIELD, Field
from posture.patterns import regex
from posture.syntax.tree import Node, Text

PROSE_NAME = regex(
    r"(?i:(?:[\w-]*[_-])?(?:prompt|instructions|message|msg|body|comment|title|description|summary|notes)"
    r"(?:[_-]text)?)"
)
"""Matches the name of a variable, an option or an input that holds words for people or for an agent."""


@dataclass(frozen=True, kw_only=True)
class Watched(Fact):
    """`span` is the line that names it, and `reason` is a clause that says why it matters."""

    label: str
    """What it is, such as "the proxy `squid`". It is published, and it pairs the two revisions."""
    about: tuple[Field, ...] = EVERY_FIELD
    """The fields that it can change. If an answer about one is withheld, a change is not published."""
    is_protection: bool = False
    """It can only take something away, so it is harmless for the whole of it to appear."""
    may_go: bool = False
    """It matters only while it is there, so it is harmless for the whole of it to go."""
    only_takes: bool = False
    """Each part can only take something away, so it is harmless for a part or the whole to appear."""
    only_gives: bool = False
    """Each part can only give the code something, so it is harmless for a part or the whole to go."""
    is_secret: bool = False
    """Its values may be secrets, so not even a terminal shows them."""
    lists_hosts: bool = False
    """The host names and addresses in it are destinations that the code may reach."""
    output: str = ""
    """A digest of what is generated from it. If that has changed too, the change is judged there instead."""
    inert: tuple[str, ...] = ()
    """Dotted keys whose change gives the code nothing. A `*` stands for any text within one key."""
    allows: tuple[str, ...] = ()
    """Dotted keys of lists in which only a new entry is weaker."""
    denies: tuple[str, ...] = ()
    """Dotted keys of lists in which only a lost entry is weaker."""


@dataclass(frozen=True, kw_only=True)
class WatchedFiles(Watched):
    """JSON, YAML and TOML are compared by key, and other files by line."""

    patterns: tuple[str, ...]
    """Files, folders or globs, from the project's folder. They may match nothing."""
    ignored: tuple[str, ...] = ()
    """Patterns for the names of files that do not count, unless `patterns` names the file itself."""
    between: tuple[str, ...] = ()
    """Two texts that mark the first and the last line to compare."""


@dataclass(frozen=True, kw_only=True)
class WatchedTree(Watched):
    """Part of a YAML or JSON file. A value with several lines is compared as a file named like its key."""

    tree: Node | None = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class WatchedText(Watched):
    """Lines or commands, whose order counts."""

    pieces: tuple[Text, ...]
    language: str = "sh"
    """The name or the ending of a file in that language, such as `Dockerfile` or `py`."""


@dataclass(frozen=True, kw_only=True)
class WatchedCondition(Watched):
    """When a grant applies or, with `only_takes`, a restriction. It may come and go with either."""

    ways: frozenset[frozenset[str]]
    """It holds if all the tests of any one way do."""
    is_protection: bool = True
    may_go: bool = True
