"""What a list of mounts gives, for formats that build a sandbox's file system mount by mount."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from posture.deploy.model.facts import Fact, MountPoint, unknown
from posture.deploy.model.fields import Field
from posture.deploy.model.grants import Limit, Mount, Power, Privilege
from posture.deploy.model.grants.storage import MOUNT_FLAGS, Cover, Covers
from posture.deploy.model.host_paths import (
    cleaned,
    is_a_system_folder,
    is_data_device,
    is_within,
)
from posture.deploy.parsing import bounds
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.placeholders import BLANK, Filled, spellings_of, without_variables
from posture.deploy.readers.common.containers import mount_facts
from posture.findings import Span
from posture.patterns import regex
from posture.syntax.tree import Text

MOST_MOUNTS = 1024
_IN_MEMORY = ("tmpfs", "ramfs")
_VIEWS_OF_THE_KERNEL = ("proc", "sysfs", "cgroup", "cgroup2")
_PROC_RESTRICTIONS = ("hidepid", "subset")
_PRIVATE = (*_IN_MEMORY, "devpts", "mqueue")
_PROC_OPTIONS = regex(r"\b(hidepid|subset)=(?!0|off)")
_SIZE = regex(r"(?:^|,)size=(?:([0-9]{1,20})([kmgt]?)(?=,|$))?", re.IGNORECASE)


class MountEntry(NamedTuple):
    destination: str
    """Where it appears in the sandbox, as written."""
    writable: bool
    span: Span
    source: Text | None = None
    """The host's path, for a bind mount."""
    file_system: str = "tmpfs"
    """For any other mount."""
    options: str = ""
    flags: frozenset[str] = frozenset()
    """Those of `MOUNT_FLAGS` that are set."""
    is_optional: bool = False
    """The sandbox starts even if this mount fails."""
    is_guarded: bool = False
    """For `proc` and `sysfs`: the kernel's settings in it are hidden or read-only."""

    @property
    def target(self) -> str:
        return cleaned("/" + self.destination)

    @property
    def label(self) -> str:
        return cleaned("/" + without_variables(self.destination))


def parts_mounted_over(targets: Iterable[str]) -> Callable[[str], frozenset[str]]:
    """For a target, the paths below it that other mounts lie over. For engines that mount parents first."""
    parts: dict[str, set[str]] = {_label_of(target): set() for target in targets}
    for label in parts:
        above = label
        while above != "/" and (above := posixpath.dirname(above)) not in parts:
            pass
        if above != label and above in parts:
            parts[above].add(re.sub(r"\$\{[^/]*\}", "*", _below(above, label)))
    return lambda target: frozenset(parts[_label_of(target)])


def _label_of(target: str) -> str:
    """Two unknown folders are one only if the same placeholder gives both. A target follows its source."""
    spellings = spellings_of(target) if isinstance(target, Filled) and BLANK in target else []
    return cleaned("/" + (spellings[-1] if spellings else without_variables(target)))


def _below(folder: str, path: str) -> str:
    return path.removeprefix(folder).lstrip("/") or "."


def mount_table_facts(entries: Sequence[MountEntry], span: Span) -> Iterator[Fact]:
    """For a sandbox that sees these mounts, made in this order."""
    bounds.at_most(MOST_MOUNTS, len(entries), "mounts in one sandbox", span)
    over = _mounted_over(entries)
    yield from mount_facts(list(filter(None, map(_host_mount, entries, over))), span)
    for entry in entries:
        if entry.source is None:
            yield from _file_system_facts(entry)
        kind = "" if entry.source is not None else entry.file_system.removesuffix("2")
        yield MountPoint(entry.target, entry.writable and not entry.is_guarded, kind, span=entry.span)
    yield _covers(entries, over, span)


def _mounted_over(entries: Sequence[MountEntry]) -> list[set[str]]:
    """For each mount, the parts of it that later ones lie over."""
    labels = [entry.label for entry in entries]
    parts: list[set[str]] = [set() for _ in entries]
    for index, label in enumerate(labels):
        below = next((each for each in reversed(range(index)) if is_within(label, labels[each])), None)
        if below is not None and not entries[index].is_optional:
            parts[below].add(_below(labels[below], label))
    return parts


def _host_mount(bind: MountEntry, over: set[str]) -> Mount | None:
    if bind.source is None or is_data_device(bind.source):
        return None
    # A tree that was made to be a root is like an image: what lies under its mount points is its own.
    is_an_image = bind.target == "/" and not bind.writable and not is_a_system_folder(bind.source)
    excepted = frozenset(() if is_an_image else over)
    return Mount(bind.source, bind.writable, excepted=excepted, span=bind.source.span)


def _file_system_facts(entry: MountEntry) -> Iterator[Fact]:
    kind, span = entry.file_system, entry.span
    if kind in _IN_MEMORY and entry.writable:
        yield Limit("storage", tmpfs_size(entry.options) if kind == "tmpfs" else None, entry.label, span=span)
    elif kind in _VIEWS_OF_THE_KERNEL:
        name = kind.removesuffix("2")
        yield Privilege(Power.OTHER, f"reading a {name} file system", span=span)
        if entry.writable:
            yield Privilege(Power.OTHER, f"writing to a {name} file system", span=span)
    elif kind not in _PRIVATE:
        about, content = (Field.MOUNTS, Field.DEVICES), digest_of([kind, entry.options, entry.writable])
        yield unknown(about, "this mount may show the host's files or devices", span, content)


def tmpfs_size(options: str) -> int | None:
    """None if the options leave the size to the host, or give it as a share of the host's memory."""
    digits, unit = [("", ""), *_SIZE.findall(options)][-1]
    return int(digits or 0) << 10 * " kmgt".index(unit.lower() or " ") or None


def _covers(entries: Sequence[MountEntry], over: Sequence[set[str]], span: Span) -> Covers:
    applied: set[Cover] = set()
    possible: set[Cover] = set()
    for entry, parts in zip(entries, over, strict=True):
        label = entry.label
        applied |= {(flag, label) for flag in entry.flags}
        possible |= {(flag, label) for flag in MOUNT_FLAGS}
        if entry.source is None and entry.file_system == "proc":
            possible |= {(how, label) for how in ("hidden", *_PROC_RESTRICTIONS)}
            applied |= {("hidden", cleaned(f"{label}/{part}")) for part in parts}
            applied |= {(option, label) for option in _PROC_OPTIONS.findall(entry.options)}
    return Covers(frozenset(applied), frozenset(possible), span=span)
