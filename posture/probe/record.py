"""The record of a run. It may be published, so it holds no argument, path or environment value."""

import datetime
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass

from posture.probe.checks.common import Judgement
from posture.version import __version__


@dataclass(frozen=True, slots=True)
class Run:
    date: datetime.date
    program: str
    payload: str
    interpreter: str | None
    judgements: Mapping[str, Judgement]
    note: str | None = None
    subject: str | None = None
    config_digest: str | None = None

    @property
    def launcher(self) -> str:
        return os.path.basename(self.program)


def record_json(run: Run) -> str:
    """One line for each control, so that a finding or a diff shows the verdict with its reason."""
    head = {
        "format": 1,
        "date": run.date.isoformat(),
        "version": __version__,
        "launcher": run.launcher,
        "payload": run.payload,
        "interpreter": run.interpreter,
        "note": run.note,
        "subject": run.subject,
        "config_digest": run.config_digest,
    }
    fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in head.items())
    controls = ",\n".join(
        f'    "{control}": {json.dumps({"verdict": judgement.outcome, "reason": judgement.reason})}'
        for control, judgement in run.judgements.items()
    )
    return f'{{\n{fields}  "controls": {{\n{controls}\n  }}\n}}\n'
