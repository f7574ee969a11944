"""The files that the code is given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeAlias

from posture.deploy.model.fields import Field
from posture.deploy.model.grants.base import MOST_NAMED, Grant
from posture.deploy.model.host_paths import cleaned, is_within
from posture.deploy.parsing.placeholders import (
    BLANK,
    Filled,
    display,
    display_path,
    is_unset,
    unset_start,
    without_variables,
)
from posture.patterns import regex
from posture.syntax.tree import Text, text_at
from posture.text import counted, joined

Steps: TypeAlias = tuple[str, ...]
"""A path, of which the first step says where it starts."""


Cover: TypeAlias = tuple[str, str]
"""A way of restricting, such as `hidden` or `noexec`, and a path."""


MOUNT_FLAGS = ("nodev", "noexec", "nosuid")
_VERSION = regex(r"(?<![\d.])\d{1,4}(?:\.\d{1,4}){1,2}(?!\.?\d)")


@dataclass(frozen=True)
class Storage(Grant):
    """A tree of files that is mounted, less the parts that other mounts lie over."""

    kind = "mount"
    bears_on = (Field.HOST_FILES, Field.CONTROL_SOCKETS)
    excepted: frozenset[str] = field(default=frozenset(), kw_only=True)
    """Relative paths. `.` is all of it."""

    @classmethod
    def family(cls) -> type[Grant]:
        """One placeholder can stand for a volume or for a path, so either kind may cover the other."""
        return Storage

    @property
    def identity(self) -> object:
        return self, self.value, self.steps

    @property
    def steps(self) -> Steps:
        raise NotImplementedError

    @property
    def is_writable(self) -> bool:
        raise NotImplementedError

    def covers(self, other: Self) -> bool:
        return Storage.cover_of([self])(other)

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return self.cover_of(others)(self)

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        by_root: dict[Steps, list[Self]] = {}
        for other in others:
            by_root.setdefault(other.steps, []).append(other)
        gaps = {gap for other in others for gap in other._gaps}

        def was_shown(path: Steps, writable: bool) -> bool:
            mounts = (each for root in _upward(path) for each in by_root.get(root, ()))
            return any(each.is_writable >= writable and each._shows(path) for each in mounts)

        # What was shown can only end at the root of this grant, or at one of the gaps.
        return lambda grant: all(
            was_shown(path, grant.is_writable) for path in (grant.steps, *gaps) if grant._shows(path)
        )

    def _shows(self, path: Steps) -> bool:
        return path[: len(self.steps)] == self.steps and self._gaps.isdisjoint(_upward(path))

    @cached_property
    def _gaps(self) -> set[Steps]:
        return {(*self.steps, *_steps(part)) for part in self.excepted}

    @property
    def _access(self) -> str:
        access, parts = "writable" if self.is_writable else "read-only", sorted(self.excepted)
        if "." in parts:
            return f"{access}, under another mount"
        named = joined(parts) if len(parts) <= MOST_NAMED else counted(len(parts), "path")
        return f"{access}, except {named}" if parts else access


def _steps(path: str) -> Steps:
    return tuple(step for step in path.split("/") if step not in ("", "."))


def _steps_if_unset(path: str) -> Steps:
    if not (isinstance(path, Filled) and path.unset):
        return ()
    start, below = unset_start(path)
    return (start, *_steps(below))


def _upward(path: Steps) -> Iterator[Steps]:
    return (path[:length] for length in range(len(path), 0, -1))


@dataclass(frozen=True)
class Mount(Storage):
    """A path of the host. A relative one starts at the folder that the format's own tool would use."""

    source: Text
    writable: bool
    shows_sockets: bool = field(default=True, compare=False)
    """False for a plain process's view of the host, where permissions still guard each socket and file."""

    @property
    def words(self) -> str:
        if isinstance(self.source, Filled) and (self.source.given or self.source.unset):
            return f"{display_path(self.source)} ({self._access})"
        start = "" if self._path.startswith(("/", ".", "~")) else "./"
        return f"{start}{display(self._path)} ({self._access})"

    @property
    def slot(self) -> str:
        return display(self.source) if is_unset(self.source) else self._path

    @property
    def rename_key(self) -> object | None:
        """Another version of a program is the same mount, as long as the code cannot change it."""
        if self.writable or is_unset(self.source) or not _VERSION.search(self._path):
            return None
        return (_VERSION.sub("", self._path), self.excepted)

    @property
    def is_writable(self) -> bool:
        return self.writable

    @cached_property
    def steps(self) -> Steps:
        if steps := _steps_if_unset(self.source):
            return steps
        steps = _steps(self._path)
        if self._path.startswith("/"):
            return ("/", *steps)
        if self._path.startswith("~"):
            return steps
        # How far each climbs is all that relates two relative paths.
        climbs = steps.count("..")
        return ("../" * climbs, *steps[climbs:])

    @cached_property
    def _path(self) -> str:
        return cleaned(self.source)


@dataclass(frozen=True, kw_only=True)
class HostView(Mount):
    """A path of the host, less the paths in it that other directives hide or make read-only."""

    holes: frozenset[str] = frozenset()
    is_shortcut: bool = False
    """It is bound a second time, which takes the code past the permissions of the folders above it."""

    @property
    def words(self) -> str:
        return f"{super().words}, except {joined(sorted(self.holes))}" if self.holes else super().words

    @property
    def slot(self) -> str:
        return f"{super().slot} {self.writable}"

    @classmethod
    def family(cls) -> type[Grant]:
        return HostView

    @classmethod
    def cover_of(cls, others: Sequence[Self]) -> Callable[[Self], bool]:
        return lambda view: any(other.covers(view) for other in others)

    def covers(self, other: Self) -> bool:
        if not super().covers(other) or other.is_shortcut > self.is_shortcut:
            return False
        return not self.holes or self._as_mount.covers(other._as_mount)

    @cached_property
    def _as_mount(self) -> Mount:
        """With `*` for what a variable gives, as its holes are spelt."""
        path = cleaned(without_variables(self.source))
        excepted = frozenset(hole.removeprefix(path) for hole in self.holes)
        return Mount(text_at(path, self.span), self.writable, excepted=excepted, span=self.span)


@dataclass(frozen=True)
class Volume(Storage):
    """Storage that outlasts the run or that others mount, and that is not known to be a path of the host."""

    name: str
    writable: bool
    part: str = ""
    """The folder that is mounted, if not all of it."""

    @property
    def words(self) -> str:
        part = f", folder {display(self.part)}" if self.part else ""
        may_be_a_path = self.name.startswith(BLANK)
        return f"{display(self.name) if may_be_a_path else self.slot}{part} ({self._access})"

    @property
    def slot(self) -> str:
        return f"volume {display(self.name)}"

    @property
    def is_writable(self) -> bool:
        return self.writable

    @cached_property
    def steps(self) -> Steps:
        start = _steps_if_unset(self.name) or (self.name,)
        return (*start, *((display(self.part),) if is_unset(self.part) else _steps(self.part)))


@dataclass(frozen=True)
class Covers(Grant):
    """Mount flags and what is hidden in `/proc`, so that `diff` notices when one of them goes."""

    kind = "mount"
    bears_on = (Field.HOST_FILES, Field.CONTROL_SOCKETS, Field.ROOT)
    applied: frozenset[Cover]
    possible: frozenset[Cover]
    """The mounts in which each way of restricting still has something to take away."""

    @property
    def is_routine(self) -> bool:
        return not self.applied

    @property
    def words(self) -> str:
        paths: dict[str, list[str]] = {}
        for how, path in sorted(self.applied):
            paths.setdefault(how, []).append(path)
        parts = [f"{how} {joined(each)}" for how, each in paths.items()]
        return f"restrictions inside its mounts: {'; '.join(parts) or 'none'}"

    @property
    def slot(self) -> str:
        return "covers"

    def is_covered_by(self, others: Sequence[Self]) -> bool:
        return not any(self._exposes(*cover) for other in others for cover in other.applied - self.applied)

    def _exposes(self, how: str, path: str) -> bool:
        if how in MOUNT_FLAGS:
            return (how, path) in self.possible
        is_there = any(way == how and is_within(path, mount) for way, mount in self.possible)
        return is_there and not any(way == "hidden" and is_within(path, each) for way, each in self.applied)
