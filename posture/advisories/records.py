"""The parts of an OSV record that evaluation needs."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar

from posture.advisories.packages import FORGES, keys_of_package, keys_of_repository, loose_keys_of, package_of

_T = TypeVar("_T", str, list[Any], dict[str, Any])
_KINDS = {str: "text", list: "a list", dict: "an object"}
_UNDATED = datetime.datetime.min.replace(tzinfo=datetime.UTC)


class RecordError(Exception):
    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True, slots=True)
class Range:
    """Events stay as written: a fault in them makes one range unevaluated, not the record unreadable."""

    type: str
    events: Any


@dataclass(frozen=True, slots=True)
class Affected:
    key: str
    """The package's own key. It is empty if the entry names only a repository."""
    keys: frozenset[str]
    """All that it can be found by."""
    ecosystem: str
    versions: tuple[str, ...]
    ranges: tuple[Range, ...]

    @property
    def named_versions(self) -> list[str]:
        """Those that it lists, and those that start or end its ranges."""
        lists = (each.events for each in self.ranges if each.type != "GIT" and isinstance(each.events, list))
        bounds = (
            bound for events in lists for each in events if isinstance(each, dict) for bound in each.values()
        )
        return [*self.versions, *(bound for bound in bounds if isinstance(bound, str))]

    @property
    def purl(self) -> str:
        repositories = sorted(key for key in self.keys if key.startswith(FORGES))
        return f"pkg:{repositories[0] if repositories and ('://' in self.key or not self.key) else self.key}"


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    aliases: tuple[str, ...]
    summary: str
    url: str | None
    modified: datetime.datetime
    withdrawn: datetime.datetime | None
    affected: tuple[Affected, ...]


@dataclass(frozen=True, slots=True)
class Extract:
    """All that a project needs of its advisories."""

    count: int
    """Of all records that were read."""
    records: tuple[Record, ...]
    """Those in force that bear on its components, in order of id."""
    groups: tuple[frozenset[str], ...]
    """For each of their vulnerabilities, all its ids."""
    since: datetime.date
    before: datetime.date | None
    """Outside these dates, other records count as withdrawn."""

    def is_true_on(self, day: datetime.date) -> bool:
        return self.since <= day and (self.before is None or day < self.before)


def parse_record(value: Any, wanted: Collection[str]) -> Record:
    """Keeps the `affected` entries for the wanted package keys. Raises RecordError."""
    if not isinstance(value, dict) or not isinstance(value.get("id"), str) or not value["id"].strip():
        raise RecordError("this is not an OSV record: it has no `id`", "id")
    try:
        _refuse_misspelt(value, "affected")
        entries = [_affected(entry, wanted) for entry in _items(value, "affected", dict)]
        summary = _field(value, "summary", str) or _field(value, "details", str).strip().partition("\n")[0]
        return Record(
            id=value["id"].strip(),
            aliases=tuple(_items(value, "aliases", str)),
            summary=summary if len(summary) <= 200 else summary[:197] + "...",
            url=_link(value.get("references")) if any(entries) else None,
            modified=_time(value, "modified") or _UNDATED,
            withdrawn=_time(value, "withdrawn"),
            affected=tuple(entry for entry in entries if entry),
        )
    except RecordError as error:
        raise RecordError(f"{value['id'][:60]}: {error}", error.key) from None


def _affected(entry: dict[str, Any], wanted: Collection[str]) -> Affected | None:
    package = _field(entry, "package", dict)
    ecosystem, name, purl = (_field(package, key, str) for key in ("ecosystem", "name", "purl"))
    ranges = _items(entry, "ranges", dict)
    own = keys_of_package(ecosystem, name, purl)
    keys = set(own)
    repositories = [repository for each in ranges if (repository := _field(each, "repo", str))]
    for repository in repositories:
        keys |= keys_of_repository(repository)
    if not keys and purl and package_of(purl) is None:
        raise RecordError(f"`{purl[:80]}` is not a package URL", "purl")
    if not (keys or repositories or (ecosystem and name)) and (package or ranges):
        raise RecordError("an `affected` entry has no `purl`, `ecosystem` and `name`, or `repo`", "affected")
    keys.update(list(loose_keys_of(keys)))
    if keys.isdisjoint(wanted):
        return None
    _refuse_misspelt(entry, "ranges")
    _refuse_misspelt(entry, "versions")
    return Affected(
        own[0] if own else "",
        frozenset(keys),
        ecosystem,
        tuple(_items(entry, "versions", str)),
        tuple(Range(_field(each, "type", str).upper(), each.get("events")) for each in ranges),
    )


def _link(references: Any) -> str | None:
    """A reference that is malformed hides no hit, so it is passed over."""
    listed = [each for each in references if isinstance(each, dict)] if isinstance(references, list) else []
    urls = (each.get("url") for kind in ("ADVISORY", "WEB") for each in listed if each.get("type") == kind)
    return next(
        (url for url in urls if isinstance(url, str) and url.startswith(("https://", "http://"))), None
    )


def _refuse_misspelt(parent: dict[str, Any], key: str) -> None:
    """OSV lets a record leave these keys out, so a slip in one would read as `nothing is affected`."""
    if key not in parent:
        for written in parent:
            if abs(len(written) - len(key)) < 3 and get_close_matches(written.lower(), [key], cutoff=0.8):
                raise RecordError(f"`{written}` should be `{key}`", written)


def _field(parent: dict[str, Any], key: str, kind: type[_T]) -> _T:
    value = parent.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise RecordError(f"`{key}` is not {_KINDS[kind]}", key)
    return value


def _items(parent: dict[str, Any], key: str, kind: type[_T]) -> list[_T]:
    value = parent.get(key)
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, kind) for item in items):
        raise RecordError(f"an item of `{key}` is not {_KINDS[kind]}", key)
    return items


def _time(parent: dict[str, Any], key: str) -> datetime.datetime | None:
    if not (text := _field(parent, key, str)):
        return None
    try:
        time = datetime.datetime.fromisoformat(text.upper())
    except ValueError:
        raise RecordError(f"`{key}` is not a time such as 2026-04-07T00:00:00Z", key) from None
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)
