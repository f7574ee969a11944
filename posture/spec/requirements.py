"""What a project asks of every surface: posture.yaml, and the checklists that it names."""

import datetime
from dataclasses import replace
from typing import NamedTuple

from posture.checklist.builtin import builtin_checklist
from posture.checklist.model import Checklist
from posture.findings import Finding
from posture.reading.files import Files
from posture.reading.source import Source, Span
from posture.spec.discovery import SETTINGS_FILE
from posture.spec.settings import Settings
from posture.validation.document import Document
from posture.validation.reader import read_document


class Requirements(NamedTuple):
    settings: Settings
    document: Document[Settings]
    checklist: Checklist
    findings: list[Finding]


def read_requirements(files: Files, today: datetime.date) -> Requirements:
    document = _read_settings(files, today)
    settings = document.value or Settings.model_construct(format=1)
    checklist, findings = _read_checklists(files, settings, document, today)
    return Requirements(settings, document, checklist, [*document.findings, *findings])


def _read_settings(files: Files, today: datetime.date) -> Document[Settings]:
    if files.exists(SETTINGS_FILE):
        return read_document(files, SETTINGS_FILE, Settings, "a settings file", today, {"format": 1})
    document: Document[Settings] = Document(Source(SETTINGS_FILE), value=Settings.model_construct(format=1))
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
    checklist = builtin_checklist()
    findings: list[Finding] = []
    if settings.checklists:
        from posture.checklist.team import with_team_checklists

        checklist, findings = with_team_checklists(checklist, files, settings.checklists, today)
    for index, finding in enumerate(findings):
        # A file that could not be opened has no line to show, so the finding goes where it is named.
        if not finding.span.source.text and finding.file in settings.checklists:
            span = document.value_span("checklists", settings.checklists.index(finding.file))
            findings[index] = replace(finding, rule="invalid-spec", span=span)
    if document.value is None or document.lost("checklists"):
        checklist = replace(checklist, incomplete=True)
    return checklist, findings
