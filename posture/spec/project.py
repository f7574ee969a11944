"""A loaded project: its settings, its checklist, every spec, and places in those specs."""

import datetime
import posixpath
import re
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from posture.files.disk import Files
from posture.findings import Finding, InputError, Source, Span
from posture.spec.checklist import Checklist
from posture.spec.discovery import SETTINGS_FILE, NoSpecsError
from posture.spec.model import Acceptance, Surface
from posture.spec.settings import Settings, read_requirements
from posture.syntax.document import Document, KeyPath
from posture.syntax.loading import parse_file, read_document

_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True, eq=False)
class Spec:
    """A spec that could be read, at least in part."""

    surface: Surface
    document: Document[Surface]

    @property
    def id(self) -> str:
        return self.surface.id

    @property
    def path(self) -> str:
        return self.document.source.path

    @property
    def is_private(self) -> bool:
        return self.surface.visibility == "internal" or self.document.lost("visibility")


@dataclass(frozen=True, slots=True)
class Project:
    files: Files
    today: datetime.date
    settings: Settings
    settings_document: Document[Settings]
    checklist: Checklist
    specs: tuple[Spec, ...]
    """In the order of their paths. Two may share an id, which is a finding."""
    unreadable: tuple[Document[Surface], ...]
    findings: tuple[Finding, ...]

    def is_stale(self, date: datetime.date | None) -> bool:
        """Whether a review, drill or probe record of this date is past the review period."""
        return date is not None and (self.today - date).days > self.settings.review_days

    def acceptances_of(self, spec: Spec) -> dict[str, "Placed[Acceptance]"]:
        """Those for the whole surface: from posture.yaml, unless the spec has its own with that key."""
        found: dict[str, Placed[Acceptance]] = {
            key: Placed(shared, Place(spec, ("accepted", key), self.settings_document))
            for key, shared in self.settings.accepted.items()
            if spec.id in shared.surfaces
        }
        for key, own in spec.surface.accepted.items():
            found[key] = Placed(own, Place(spec, ("accepted", key)))
        return found

    @property
    def unreadable_ids(self) -> set[str]:
        """The ids that the unreadable files seem to have."""
        return {name for document in self.unreadable for name in _likely_ids(document.source)}


def load_project(files: Files, today: datetime.date) -> Project:
    """Raises NoSpecsError if there is nothing to check. Every other problem becomes a finding."""
    settings, settings_document, checklist, findings = read_requirements(files, today)
    try:
        paths = spec_paths(files, settings)
    except InputError as error:
        raise InputError(error.message, error.help, error.span or _settings_span(settings_document)) from None
    if not paths and not findings:
        raise NoSpecsError(
            f"no specs: there is no .yaml or .yml file in {settings.specs}/",
            "run `posture init` to add one",
            _settings_span(settings_document),
        )

    specs: dict[str, Spec] = {}
    loaded, unreadable = [], []
    # All are parsed first, since one kind of work at a time suits the processor's caches.
    for path, file in [(path, parse_file(files, path)) for path in paths]:
        document = read_document(file, Surface, "a spec", today, _stand_ins(path, today))
        if document.value is None:
            unreadable.append(document)
            findings += (replace(finding, private=True) for finding in document.findings)
            continue
        spec = Spec(document.value, document)
        if (first := specs.setdefault(spec.id, spec)) is not spec and not document.lost("id"):
            document.findings.append(_duplicate_id(spec, first))
        loaded.append(spec)
        findings += (
            replace(finding, surface=spec.id, private=finding.private or spec.is_private)
            for finding in document.findings
        )
    return Project(
        files,
        today,
        settings,
        settings_document,
        checklist,
        tuple(loaded),
        tuple(unreadable),
        tuple(findings),
    )


def _settings_span(document: Document[Settings]) -> Span | None:
    return (
        document.value_span("specs") if isinstance(document.tree, dict) and "specs" in document.tree else None
    )


def spec_paths(files: Files, settings: Settings) -> list[str]:
    found = files.walk(settings.specs) if files.is_dir(settings.specs) else ()
    others = (SETTINGS_FILE, *settings.checklists)
    return [path for path in found if path.lower().endswith((".yaml", ".yml")) and path not in others]


def _stand_ins(path: str, today: datetime.date) -> dict[str, object]:
    prose = ("name", "summary", "what", "says", "how", "reason", "signal", "statement", "bypassed")
    return {
        **dict.fromkeys(prose, "?"),
        "format": 1,
        "id": _stem(path),
        "authority": "operator",
        "owner": {"name": "?", "contact": "?@?"},
        "contact": "?@?",
        "reviewed": today,
        "untrusted_code": {"what": "?", "submitters": "unknown"},
        "submitters": "unknown",
        "attackers": {"unknown": {"name": "?", "capability": "accidents"}},
        "execution": "runs",
        "boundaries": "unknown",
    }


def _stem(path: str) -> str:
    words = re.findall("[a-z0-9]+", posixpath.splitext(posixpath.basename(path))[0].lower())
    return "-".join(words)[:60].strip("-") or "surface"


def _likely_ids(source: Source) -> list[str]:
    return [_stem(source.path), *re.findall(r"^id: *[\"']?([\w-]+)", source.text, re.MULTILINE)]


def _duplicate_id(spec: Spec, first: Spec) -> Finding:
    return Finding(
        "invalid-spec",
        "error",
        f"the id `{spec.id}` is also used by {first.path}",
        "give each surface an id of its own",
        spec.document.value_span("id"),
        related=((first.document.value_span("id"), "first used here"),),
    )


class Place(NamedTuple):
    spec: Spec
    path: KeyPath = ()
    settings: Document[Settings] | None = None
    """Set for a place in posture.yaml that applies to this spec."""

    @property
    def document(self) -> Document[Surface] | Document[Settings]:
        return self.settings or self.spec.document

    def child(self, *steps: str | int) -> "Place":
        return Place(self.spec, self.path + steps, self.settings)

    def key_span(self, *steps: str | int) -> Span:
        return self.document.key_span(*self.path, *steps)

    def value_span(self, *steps: str | int) -> Span:
        return self.document.value_span(*self.path, *steps)

    @property
    def environment(self) -> str | None:
        """The environment that it is written in, or None at the surface's level."""
        return str(self.path[1]) if self.path[:1] == ("environments",) and len(self.path) > 1 else None


class Placed(NamedTuple, Generic[_Value]):
    """A value with its place. Ids inside the value keep the meaning that they have there."""

    value: _Value
    place: Place
