"""A project's settings and checklist, for commands that need them without its specs."""

import datetime
from pathlib import Path
from typing import NamedTuple

from posture.checklist.builtin import builtin_checklist
from posture.checklist.model import Checklist
from posture.checklist.team import with_team_checklists
from posture.reading.errors import InputError
from posture.reading.files import DiskFiles
from posture.spec.discovery import SETTINGS_FILE, NoSpecsError, find_root
from posture.spec.settings import Settings
from posture.validation.reader import read_document


class Setup(NamedTuple):
    root: Path | None
    """None outside a project."""
    settings: Settings
    checklist: Checklist
    problem: InputError | None = None
    """The first mistake in posture.yaml or a team checklist. With one, the rest may be incomplete."""


def setup_around(folder: Path, today: datetime.date) -> Setup:
    settings, checklist = Settings.model_construct(format=1), builtin_checklist()
    try:
        root = find_root(folder)
    except NoSpecsError:
        return Setup(None, settings, checklist)
    files = DiskFiles.of_project(root)
    if not files.exists(SETTINGS_FILE):
        return Setup(root, settings, checklist)

    document = read_document(files, SETTINGS_FILE, Settings, today, {"format": 1})
    settings = document.value or settings
    checklist, findings = with_team_checklists(checklist, files, settings.checklists, today)
    problems = (InputError(each.message, each.help, each.span) for each in (*document.findings, *findings))
    return Setup(root, settings, checklist, next(problems, None))
