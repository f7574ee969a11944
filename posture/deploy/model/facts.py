"""The statements with which a reader describes a sandbox. Only rules turn them into verdicts.

A `Grant` is something that the code is given. `Known` says that a field has no more than its grants. A
`Doubt` is something that the files do not show. A field of which a reader says nothing is unknown.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from posture.deploy.model.fields import Field
from posture.findings import Span


@dataclass(frozen=True, kw_only=True)
class Fact:
    span: Span = field(compare=False)
    reason: str = field(default="", compare=False)
    """A clause such as `it is privileged`. It is published, so it never quotes a variable's value."""
    assumed: bool = field(default=False, compare=False)
    """It rests on a placeholder's default, so it can contradict a control but never confirm one."""


@dataclass(frozen=True)
class Known(Fact):
    """The files show these fields in full: the code has the grants that the reader yields, and no others."""

    about: tuple[Field, ...]


@dataclass(frozen=True)
class Doubt(Fact):
    """These fields are unknown. To `diff`, a doubt that is new may be a weakening.

    `diff` knows a doubt by its reason and content, so a reason quotes no value that may harmlessly change.
    """

    about: tuple[Field, ...]
    content: str = ""
    """A digest of the value behind the doubt, so that `diff` notices when that value changes."""
    unread: str | None = None
    """The setting or file, if posture does not know it or could not read it. `inspect` lists these."""
    is_summary: bool = False
    """It only repeats what grants or other doubts say, so `diff` passes over it."""
    is_protection: bool = False
    """It can only take something away, so adding it is harmless. Changing or removing it may not be."""
    only_gives: bool = False
    """It can only give the code something, so removing it is harmless."""


class Unpinned(Fact):
    """An image or an action that is named by something that can move, such as a tag."""


@dataclass(frozen=True)
class MountPoint(Fact):
    """A place in the sandbox at which something is mounted. Yield one for every mount."""

    target: str
    writable: bool
    file_system: str = ""
    """`tmpfs` for any scratch space, `proc`, `sysfs` or `cgroup`. Empty for files that come from outside."""


class Proxy(Fact):
    """The code is told to send its requests through a proxy."""


@dataclass(frozen=True)
class Partial(Fact):
    """Something that is not read may set what the rest leaves out, so a default contradicts nothing."""

    places: Sequence[Span]
    """A grant at one of these places rests on a default."""


@dataclass(frozen=True)
class OtherReading(Fact):
    """The files can be read in a second way, and the weaker counts. `reason` is the condition: `if ...`."""

    facts: Sequence[Fact] = field(compare=False)
    is_addition: bool = False
    """These facts may come on top of the first reading. Otherwise they describe the whole sandbox."""


def known(about: Field | Iterable[Field], reason: str, span: Span) -> Known:
    return Known(as_fields(about), reason=reason, span=span)


def unknown(about: Field | Iterable[Field], reason: str, span: Span, content: str = "") -> Doubt:
    return Doubt(as_fields(about), content, reason=reason, span=span)


def follows(about: Field | Iterable[Field], reason: str, span: Span) -> Doubt:
    """A doubt that follows from grants or other doubts, which `diff` compares in its place."""
    return Doubt(as_fields(about), is_summary=True, reason=reason, span=span)


def protection(reason: str, span: Span, content: str = "") -> Doubt:
    """A safeguard that bears on no field, so that `diff` notices when it goes."""
    return Doubt((), content, is_protection=True, reason=reason, span=span)


def as_fields(about: Field | Iterable[Field]) -> tuple[Field, ...]:
    return (about,) if isinstance(about, Field) else tuple(about)
