"""Checking the citations and configs of one repository, and what of that may go on record."""

import datetime
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from posture.citations.configs import READER_RULES, CitedConfig
from posture.citations.passages import Fault, fate_of, fault_in
from posture.citations.record import CitationCheck, CitationRecord, Head, citation_key
from posture.citations.repository import Repository, Tip, TreeEntry
from posture.citations.snapshot import snapshot_of, without_secrets
from posture.deploy.compare.gains import Gain, gains
from posture.deploy.config import ConfigReport, Configs
from posture.files.git import UnavailableError
from posture.findings import InputError, MissingFileError, MissingToolError

_FULL_ID = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")


@dataclass(frozen=True, slots=True)
class Citation:
    repo: str
    commit: str
    path: str
    lines: tuple[int, int]
    contains: str

    @property
    def key(self) -> str:
        return citation_key(self.repo, self.commit, self.path, self.lines, self.contains)


@dataclass(frozen=True, slots=True)
class HeadComparison:
    tip: Tip
    head: Head
    detail: str
    wider: tuple[Gain, ...] = ()
    """For a config, what the code gains at the head."""
    narrower: tuple[Gain, ...] = ()
    """For a config, what the code has at the cited commit and no longer has at the head."""


@dataclass(frozen=True, slots=True)
class Verified:
    origin: str
    comparison: HeadComparison | None
    reading: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Unchecked:
    reason: str


Subject = Citation | CitedConfig
Outcome = Verified | Fault | Unchecked


def verify(repository: Repository, subjects: Collection[Subject]) -> dict[Subject, Outcome]:
    """Raises UnavailableError if the repository cannot be reached at all."""
    commits = {subject.commit.lower() for subject in subjects}
    if not all(_FULL_ID.fullmatch(commit) for commit in commits):
        raise UnavailableError("a cited commit is not a full commit id")
    repository.get_commits(commits)
    present = {commit for commit in commits if repository.has_commit(commit)}
    citations = [subject for subject in subjects if isinstance(subject, Citation)]
    repository.get_files(set(_files_needed(repository, citations, present)))
    outcomes: dict[Subject, Outcome] = {}
    for subject in dict.fromkeys(subjects):
        try:
            outcomes[subject] = _outcome(repository, subject, present)
        except UnavailableError as error:
            outcomes[subject] = Unchecked(str(error))
    return outcomes


def _files_needed(
    repository: Repository, citations: Collection[Citation], present: set[str]
) -> Iterator[str]:
    places = {(each.commit.lower(), each.path) for each in citations if each.commit.lower() in present}
    if repository.tip:
        places |= {(repository.tip.commit, path) for _, path in places}
    for commit, path in places:
        # If this fails, it will again for the citation that needs it, and is reported there.
        with suppress(UnavailableError):
            entry = repository.entry(commit, path)
            if entry and entry.kind == "file":
                yield entry.id


def _outcome(repository: Repository, subject: Subject, present: set[str]) -> Outcome:
    commit = subject.commit.lower()
    if commit not in present:
        return Fault(
            "commit",
            repository.explain_missing(commit),
            "check `commit` and `repo`; a local clone may only need `git fetch`",
        )
    if isinstance(subject, CitedConfig):
        return _config_outcome(repository, subject, commit)
    return _citation_outcome(repository, subject, commit)


def _citation_outcome(repository: Repository, citation: Citation, commit: str) -> Outcome:
    entry = repository.entry(commit, citation.path)
    if entry is None:
        return Fault(
            "path",
            f"the path does not exist at commit {commit[:12]}",
            "write it from the top of the repository, in the same letter case",
        )
    if entry.kind != "file":
        return Fault("path", f"the path is a {entry.kind} at commit {commit[:12]}", "cite a file")
    text = repository.read(entry)
    fault = fault_in(text, citation.lines, citation.contains)
    return fault or Verified(repository.origin, _comparison(repository, citation, entry, text))


def _comparison(
    repository: Repository, citation: Citation, entry: TreeEntry, text: str
) -> HeadComparison | None:
    try:
        tip = repository.tip_for(citation.commit.lower())
        if tip is None:
            return None
        latest = repository.entry(tip.commit, citation.path)
        if latest == entry:
            return HeadComparison(tip, "same", "")
        later = repository.read(latest) if latest and latest.kind == "file" else None
    except UnavailableError:
        return None
    return HeadComparison(tip, *fate_of(text, citation.lines, citation.contains, later))


def _config_outcome(repository: Repository, config: CitedConfig, commit: str) -> Outcome:
    try:
        report = Configs(repository.files_at(commit)).read(config.request)
    except MissingToolError:
        raise
    except MissingFileError as error:
        fix = "write each path from the top of that repository, in the same letter case"
        return Fault("files", f"{_problem(error)} at commit {commit[:12]}", fix)
    except InputError as error:
        return Fault("files", _problem(error), without_secrets(error.help))
    reading = {
        "rules": READER_RULES,
        "commit_date": repository.date_of(commit).isoformat(),
        "report": snapshot_of(report),
    }
    return Verified(repository.origin, _config_comparison(repository, report, commit), reading)


def _config_comparison(repository: Repository, report: ConfigReport, commit: str) -> HeadComparison | None:
    if (tip := repository.tip_for(commit)) is None:
        return None
    try:
        latest = Configs(repository.files_at(tip.commit)).read(report.request)
        wider, narrower = tuple(gains(report, latest)), tuple(gains(latest, report))
    except UnavailableError:
        return None
    except InputError as error:
        return HeadComparison(
            tip, "gone" if isinstance(error, MissingFileError) else "changed", _problem(error)
        )
    if wider or narrower:
        return HeadComparison(tip, "changed", "its grants differ", wider, narrower)
    if _outcomes_of(latest) != _outcomes_of(report) or latest.boundary_kind != report.boundary_kind:
        return HeadComparison(tip, "changed", "its grants are the same, but not what it confirms")
    return HeadComparison(tip, "same", "")


def _outcomes_of(report: ConfigReport) -> dict[str, str]:
    return {control: verdict.outcome for control, verdict in report.verdicts.items()}


def _problem(error: InputError) -> str:
    return (f"{error.span}: " if error.span else "") + without_secrets(error.message)


def updated_checks(
    earlier: CitationRecord, outcomes: Mapping[Subject, Outcome], today: datetime.date
) -> dict[str, CitationCheck]:
    """An entry for each of these citations. One that could not be checked keeps what it had."""
    checks = {}
    for citation, outcome in outcomes.items():
        before = earlier.get(citation.key)
        if isinstance(outcome, Verified):
            head = _head_on_record(outcome.comparison, before)
            reason = f"checked in {outcome.origin}"
            checks[citation.key] = CitationCheck("verified", today, reason, head, outcome.reading)
        elif isinstance(outcome, Fault):
            checks[citation.key] = CitationCheck("failed", today, outcome.reason, None)
        elif before:
            checks[citation.key] = before
    return checks


def _head_on_record(comparison: HeadComparison | None, before: CitationCheck | None) -> Head | None:
    """A clone's copy of the head can show that a passage changed, but not that it is still the same."""
    if comparison and comparison.tip.is_upstream and (comparison.tip.is_current or comparison.head != "same"):
        return comparison.head
    return before.head if before and before.head != "same" else None
