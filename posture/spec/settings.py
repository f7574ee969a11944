"""What a project asks of every surface: posture.yaml, and the checklists that it names."""

import datetime
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from posture.files.disk import DiskFiles, Files
from posture.findings import Finding, InputError, Source, Span
from posture.spec.checklist import AddonId, Checklist, builtin_checklist, with_addons
from posture.spec.discovery import SETTINGS_FILE, NoSpecsError, find_root
from posture.spec.evidence import WebUrl
from posture.spec.model import SharedAcceptance
from posture.spec.team_checklist import with_team_checklists
from posture.syntax.document import Document
from posture.syntax.loading import parse_file, read_document
from posture.syntax.models import Entries, FilePath, Flag, FormatVersion, Many, Positive, choice
from posture.syntax.validating import Model, field


class Settings(Model):
    """The optional posture.yaml in the project folder."""

    format: FormatVersion = field(description="Always `1`.")
    specs: FilePath = field(
        "specs",
        description="The folder that is searched, at any depth, for `.yaml` and `.yml`. Default: `specs`.",
    )
    addons: Many[Annotated[AddonId, choice(AddonId)]] = field(
        (), description="Add-on checklists that ship with posture: `ai-agents@1`."
    )
    checklists: Many[FilePath] = field(
        (), description="Your own checklist files, laid over the built-in one."
    )
    advisories: Many[FilePath] = field((), description="OSV records: JSON files, folders or zip exports.")
    publish_advisories: Flag = field(
        False, description="Whether pages say which advisories affect a boundary. Default: false."
    )
    review_days: Positive = field(
        365, description="The age at which a review, drill or probe record is stale. Default: 365."
    )
    history: Flag = field(False, description="Whether the site has a page of past changes. Default: false.")
    repository: WebUrl | None = field(
        None, description="The web address of this project's repository, for links to the bound lines."
    )
    accepted: Entries[str, SharedAcceptance] = field(
        {},
        description="Acceptances for several surfaces. A spec's own acceptance overrides one with its key.",
    )


class Requirements(NamedTuple):
    settings: Settings
    document: Document[Settings]
    checklist: Checklist
    findings: list[Finding]


def read_requirements(files: Files, today: datetime.date) -> Requirements:
    document = _read_settings(files, today)
    settings = document.value or Settings(format=1)
    checklist, findings = _read_checklists(files, settings, document, today)
    return Requirements(settings, document, checklist, [*document.findings, *findings])


def _read_settings(files: Files, today: datetime.date) -> Document[Settings]:
    if files.exists(SETTINGS_FILE):
        return read_document(
            parse_file(files, SETTINGS_FILE), Settings, "a settings file", today, {"format": 1}
        )
    document: Document[Settings] = Document(Source(SETTINGS_FILE), value=Settings(format=1))
    if files.exists("posture.yml"):
        message = "posture.yml is not read, so its settings would be ignored"
        span = Span(Source("posture.yml"))
        document.findings.append(
            Finding("invalid-spec", "error", message, f"rename it to {SETTINGS_FILE}", span)
        )
    return document


def _read_checklists(
    files: Files, settings: Settings, document: Document[Settings], today: datetime.date
) -> tuple[Checklist, list[Finding]]:
    checklist = with_addons(builtin_checklist(), settings.addons)
    findings: list[Finding] = []
    if settings.checklists:
        checklist, findings = with_team_checklists(checklist, files, settings.checklists, today)
    for index, finding in enumerate(findings):
        # A file that could not be opened has no line to show, so the finding goes where it is named.
        if not finding.span.source.text and finding.file in settings.checklists:
            span = document.value_span("checklists", settings.checklists.index(finding.file))
            findings[index] = replace(finding, rule="invalid-spec", span=span)
    if document.value is None or any(path[:1] in (("checklists",), ("addons",)) for path in document.damaged):
        checklist = replace(checklist, incomplete=True)
    return checklist, findings


class Setup(NamedTuple):
    root: Path | None
    """None outside a project."""
    settings: Settings
    checklist: Checklist
    problem: InputError | None = None
    """The first mistake in posture.yaml or a team checklist. With one, the rest may be incomplete."""


def setup_around(folder: Path, today: datetime.date) -> Setup:
    try:
        root = find_root(folder)
    except NoSpecsError:
        return Setup(None, Settings(format=1), builtin_checklist())
    settings, _, checklist, findings = read_requirements(DiskFiles.of_project(root), today)
    problems = (InputError(each.message, each.help, each.span) for each in findings)
    return Setup(root, settings, checklist, next(problems, None))
