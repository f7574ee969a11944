"""What a reader may say about a sandbox. It never gives a verdict: judging.py does, from these.

A `Grant` (grants.py) is something that the code is given. A `Restriction` is the line that takes something
away. A `Doubt` is something that the files do not show, or that posture does not understand.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from posture.findings import Span


@dataclass(frozen=True, kw_only=True)
class Fact:
    span: Span = field(compare=False)
    reason: str = field(default="", compare=False)
    """A clause such as `it is privileged`. It is published, so it never quotes a variable's value."""
    assumed: bool = field(default=False, compare=False)
    """It rests on a placeholder's default, so it can contradict a control but never confirm one."""


@dataclass(frozen=True)
class Restriction(Fact):
    """It confirms these controls, unless a grant or a doubt bears on them."""

    about: tuple[str, ...]


@dataclass(frozen=True)
class Unpinned(Fact):
    """An image or an action that is named by something that can move, such as a tag."""


@dataclass(frozen=True)
class Doubt(Fact):
    """None of these controls can be confirmed. To `diff`, a doubt that is new may be a weakening.

    `diff` knows a doubt by its reason and content, so a reason quotes no value that may harmlessly change.
    """

    about: tuple[str, ...]
    content: str = ""
    """A digest of the value behind the doubt, so that `diff` notices when that value changes."""
    unread: str | None = None
    """The setting or file, if posture does not know it or could not read it. `inspect` lists these."""
    is_summary: bool = False
    """It only repeats what grants or other doubts say, so `diff` passes over it."""
    is_protection: bool = False
    """It can only take something away, so adding it is harmless. Changing or removing it may not be."""
    text: str = field(default="", compare=False, repr=False)
    """The lines behind `content`, from `span` on, so that `diff` can point at the first that changed."""


def restricts(about: str | Iterable[str], reason: str, span: Span) -> Restriction:
    return Restriction(_controls(about), reason=reason, span=span)


def unknown(about: str | Iterable[str], reason: str, span: Span, content: str = "") -> Doubt:
    return Doubt(_controls(about), content, reason=reason, span=span)


def protection(reason: str, span: Span, content: str = "") -> Doubt:
    """For a safeguard that bears on no verdict, so that `diff` notices when it goes."""
    return Doubt((), content, is_protection=True, reason=reason, span=span)


def _controls(about: str | Iterable[str]) -> tuple[str, ...]:
    return (about,) if isinstance(about, str) else tuple(about)
