"""A project's settings and checklist, for commands that need them without its specs."""

import datetime
from pathlib import Path
from typing import NamedTuple

from posture.checklist.builtin import builtin_checklist
from posture.checklist.model import Checklist
from posture.reading.errors import InputError
from posture.reading.files import DiskFiles
from posture.spec.discovery import NoSpecsError, find_root
from posture.spec.requirements import read_requirements
from posture.spec.settings import Settings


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
        return Setup(None, Settings.model_construct(format=1), builtin_checklist())
    settings, _, checklist, findings = read_requirements(DiskFiles.of_project(root), today)
    problems = (InputError(each.message, each.help, each.span) for each in findings)
    return Setup(root, settings, checklist, next(problems, None))
