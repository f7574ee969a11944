"""A config in another repository, as `posture verify` last read it."""

import datetime
from dataclasses import dataclass, replace

from posture.citations.record import RECORD_PATH, CitationRecord, Head, key_of
from posture.citations.snapshot import report_from
from posture.deploy.config import ConfigReport, ConfigRequest
from posture.deploy.verdict import Verdict
from posture.files.disk import normalise
from posture.findings import InputError

READER_RULES = 2
"""Raise it when a reader stops confirming something. Older readings then confirm nothing."""


@dataclass(frozen=True, slots=True)
class CitedConfig:
    request: ConfigRequest
    repo: str
    commit: str

    @property
    def key(self) -> str:
        """A digest of all that the reading depends on, so that an edit voids the entry."""
        request = self.request._replace(
            paths=tuple(map(normalise, self.request.paths)),
            variables=tuple(sorted(self.request.variables)),
            overridden=tuple(sorted(self.request.overridden)),
        )
        return key_of("config", self.repo, self.commit.lower(), *request)


@dataclass(frozen=True, slots=True)
class RecordedConfig:
    report: ConfigReport
    """Its paths are inside the other repository, and its spans have no text."""
    date: datetime.date
    """When it was read."""
    commit_date: datetime.date
    head: Head | None
    """What became of its grants at the repository's head. None if no run has shown that."""


def recorded_config(
    record: CitationRecord, request: ConfigRequest, repo: str, commit: str
) -> RecordedConfig | None:
    """None if `posture verify` has not read it. Raises InputError if it could not be read there."""
    check = record.get(CitedConfig(request, repo, commit).key)
    if check is None:
        return None
    if check.result == "failed":
        raise InputError(
            f"`posture verify` could not read this config on {check.date}: {check.reason}",
            "correct the `config`, then run `posture verify` again",
        )

    reading = check.reading or {}
    try:
        report = report_from(reading["report"], request)
        commit_date = datetime.date.fromisoformat(reading["commit_date"])
    except (KeyError, TypeError, ValueError):
        raise InputError(
            f"this config's entry in {RECORD_PATH} is damaged, or is from a newer version of posture",
            "run `posture verify` again",
        ) from None
    if reading.get("rules") != READER_RULES:
        verdicts = {control: _unconfirmed(verdict) for control, verdict in report.verdicts.items()}
        report = replace(report, verdicts=verdicts)
    return RecordedConfig(report, check.date, commit_date, check.head)


def _unconfirmed(verdict: Verdict) -> Verdict:
    """The version that read the files may have overlooked something that this one would see."""
    if verdict.outcome != "holds":
        return verdict
    reason = "another version of posture read these files, and `posture verify` has not run since"
    return Verdict("cannot-tell", reason, verdict.span)
