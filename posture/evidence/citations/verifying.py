"""Checking the citations of one repository, and what of that may go on record."""

import datetime
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from posture.evidence.citations.git import UnavailableError
from posture.evidence.citations.passages import Fault, fate_of, fault_in
from posture.evidence.citations.record import CitationCheck, Head, citation_key
from posture.evidence.citations.repository import Entry, Repository, Tip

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
class Comparison:
    tip: Tip
    head: Head
    detail: str


@dataclass(frozen=True, slots=True)
class Verified:
    origin: str
    comparison: Comparison | None


@dataclass(frozen=True, slots=True)
class Unchecked:
    reason: str


Outcome = Verified | Fault | Unchecked


def verify(repository: Repository, citations: Collection[Citation]) -> dict[Citation, Outcome]:
    """Raises UnavailableError if the repository cannot be reached at all."""
    commits = {citation.commit.lower() for citation in citations}
    if not all(_FULL_ID.fullmatch(commit) for commit in commits):
        raise UnavailableError("a citation's commit is not a full commit id")
    repository.get_commits(commits)
    present = {commit for commit in commits if repository.has_commit(commit)}
    repository.get_files(set(_files_needed(repository, citations, present)))
    outcomes: dict[Citation, Outcome] = {}
    for citation in citations:
        try:
            outcomes[citation] = _outcome(repository, citation, present)
        except UnavailableError as error:
            outcomes[citation] = Unchecked(str(error))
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


def _outcome(repository: Repository, citation: Citation, present: set[str]) -> Outcome:
    commit = citation.commit.lower()
    if commit not in present:
        return Fault(
            "commit",
            repository.explain_missing(commit),
            "check `commit` and `repo`; a local clone may only need `git fetch`",
        )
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


def _comparison(repository: Repository, citation: Citation, entry: Entry, text: str) -> Comparison | None:
    try:
        tip = repository.tip_for(citation.commit.lower())
        if tip is None:
            return None
        latest = repository.entry(tip.commit, citation.path)
        if latest == entry:
            return Comparison(tip, "same", "")
        later = repository.read(latest) if latest and latest.kind == "file" else None
    except UnavailableError:
        return None
    return Comparison(tip, *fate_of(text, citation.lines, citation.contains, later))


def updated_checks(
    earlier: Mapping[str, CitationCheck], outcomes: Mapping[Citation, Outcome], today: datetime.date
) -> dict[str, CitationCheck]:
    """An entry for each of these citations. One that could not be checked keeps what it had."""
    checks = {}
    for citation, outcome in outcomes.items():
        before = earlier.get(citation.key)
        if isinstance(outcome, Verified):
            head = _head_on_record(outcome.comparison, before)
            checks[citation.key] = CitationCheck("verified", today, f"checked in {outcome.origin}", head)
        elif isinstance(outcome, Fault):
            checks[citation.key] = CitationCheck("failed", today, outcome.reason, None)
        elif before:
            checks[citation.key] = before
    return checks


def _head_on_record(comparison: Comparison | None, before: CitationCheck | None) -> Head | None:
    """A clone's copy of the head can show that a passage changed, but not that it is still the same."""
    if comparison and comparison.tip.is_upstream and (comparison.tip.is_current or comparison.head != "same"):
        return comparison.head
    return before.head if before and before.head != "same" else None
