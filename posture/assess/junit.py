"""Reads test results from JUnit XML. Only names, results and dates are kept, never a test's output."""

import codecs
import datetime
import json
import os
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias
from xml.parsers import expat

from posture import limits
from posture.findings import InputError, Source, Span
from posture.text import counted, did_you_mean, listed

CaseResult: TypeAlias = Literal["passed", "skipped", "failed"]
_WEAKEST_FIRST: tuple[CaseResult, ...] = ("failed", "skipped", "passed")
# Surefire writes `flaky...` for a case that passed only when it was run again.
_FAILURES = {"failure", "error", "flakyfailure", "flakyerror", "rerunfailure", "rerunerror", "rerun"}
# Any other word, such as `timedOut`, is a failure.
_RESULT_OF_STATUS: dict[str, CaseResult] = {
    **dict.fromkeys(("", "run", "completed", "ok", "pass", "passed", "success", "successful"), "passed"),
    **dict.fromkeys(("notrun", "skip", "skipped", "disabled", "ignored", "pending", "suppressed"), "skipped"),
}
# These keep a report that is under the limit on its size within 1 GiB.
_MOST_CASES, _MOST_NODES, _LONGEST_TAG = 1_000_000, 4_000_000, 8 * limits.MIB
_MOST_NAMES_COMPARED = 20_000
# A case of the test `a` is `a[1]` in pytest, `a(int)[1]` in JUnit and `a/1` in Go.
_CASE_MARKS = "[(/"
# XML forbids these, but Node copies them from a test's output, colour codes above all.
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WRITE_ONE = "pass the JUnit XML that your test runner wrote, as with `pytest --junitxml=report.xml`"


class ReportedTest(NamedTuple):
    """All the cases of one test, taken together. The weakest decides."""

    result: CaseResult | Literal["missing"]
    cases: int
    """How many cases have that result."""
    date: datetime.date | None
    """Of the oldest case."""

    @property
    def summary(self) -> str:
        what = {"skipped": "was skipped", "missing": "is in no report"}.get(self.result, self.result)
        return f"the test {what} in {counted(self.cases, 'case')}" if self.cases > 1 else f"the test {what}"


@dataclass(slots=True)
class _Case:
    name: str
    classname: str
    result: CaseResult
    date: datetime.date


class JunitReports:
    def __init__(self, paths: Sequence[Path], today: datetime.date) -> None:
        """Raises InputError if a report cannot be read."""
        self._cases: list[_Case] = []
        self._suites: set[str] = set()
        for path in dict.fromkeys(paths):
            parser = _Parser(path, today)
            parser.parse()
            self._suites |= parser.suites
            self._cases += parser.cases
        self._cases.sort(key=attrgetter("name"))

    def find(self, name: str, classname: str | None) -> ReportedTest:
        cases = [case for case in self._cases_of(name) if classname in (None, case.classname)]
        if not cases:
            return ReportedTest("missing", 0, None)
        results = [case.result for case in cases]
        result = _weakest(*results)
        return ReportedTest(result, results.count(result), min(case.date for case in cases))

    def advice(self, name: str, classname: str | None) -> str:
        """Says how to mend the citation of a test that is missing."""
        if classname and (found := sorted({case.classname for case in self._cases_of(name)})):
            return f"the reports have it under the `classname` {listed(found[:5])}"
        if name in self._suites:
            # Node writes a test that has subtests as a suite, and leaves out whether it failed itself.
            return "that is a suite, which has no result of its own; name one of the tests in it"
        names = {each for case in self._cases[:_MOST_NAMES_COMPARED] for each in _names_covering(case.name)}
        return did_you_mean(name, sorted(names), "pass every report with `--tests`, or correct `name`")

    def _cases_of(self, name: str) -> Iterator[_Case]:
        first = bisect_left(self._cases, name, key=attrgetter("name"))
        following = (self._cases[index] for index in range(first, len(self._cases)))
        alike = takewhile(lambda case: case.name.startswith(name), following)
        return (case for case in alike if name in _names_covering(case.name))


def _weakest(*results: CaseResult) -> CaseResult:
    return min(results, key=_WEAKEST_FIRST.index)


def _names_covering(name: str) -> set[str]:
    cuts = [name.find(mark) for mark in _CASE_MARKS]
    # After a space, a bracket or a slash is part of a sentence, which names a test of its own.
    return {name, *(name[:cut] for cut in cuts if cut > 0 and " " not in name[:cut])}


@dataclass(slots=True)
class _Group:
    """A suite or a case whose end has not been read yet."""

    attributes: dict[str, str]
    date: datetime.date
    first_case: int
    failures_before: int
    result: CaseResult = "passed"
    """Its own, which holds for every case within it too."""
    seen: set[tuple[str, str]] = field(default_factory=set)


class _Parser:
    """Expat calls back for each element, so no tree is built and text is never collected."""

    def __init__(self, path: Path, today: datetime.date) -> None:
        self._path, self._today = path, today
        self._saved_on = today
        self.cases: list[_Case] = []
        self.suites: set[str] = set()
        self._groups: list[_Group] = []
        self._depth = self._nodes = self._failures = 0
        self._expat = expat.ParserCreate(intern=None)
        self._expat.StartDoctypeDeclHandler = self._refuse_doctype
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end

    def parse(self) -> None:
        data, fed = self._read(), 0
        decoder = codecs.getincrementaldecoder(json.detect_encoding(data))("replace")
        try:
            for start in range(0, len(data), limits.MIB):
                text = _CONTROL_CHARACTER.sub("", decoder.decode(data[start : start + limits.MIB]))
                text = text if fed else text.lstrip()
                self._expat.Parse(text)
                fed += len(text.encode())
                if fed - self._expat.CurrentByteIndex > _LONGEST_TAG:
                    raise self._too_large(f"has a tag of more than {_LONGEST_TAG // limits.MIB} MiB")
            if not fed:
                raise InputError(f"the test report {self._path} is empty", _WRITE_ONE)
            self._expat.Parse("", True)
        except expat.ExpatError as error:
            message = f"the test report is not well-formed XML: {expat.ErrorString(error.code)}"
            raise self._error(message, f"see whether the run was cut short; {_WRITE_ONE}") from None

    def _read(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                data = file.read(limits.TEST_REPORT_BYTES + 1)
                self._saved_on = _day_at(os.fstat(file.fileno()).st_mtime)
        except OSError as error:
            raise InputError(
                f"the test report {self._path} cannot be read: {error.strerror}", _WRITE_ONE
            ) from None
        if len(data) > limits.TEST_REPORT_BYTES:
            raise self._too_large(f"is larger than {limits.TEST_REPORT_BYTES // limits.MIB} MiB")
        if data.count(b"<testcase") > _MOST_CASES:
            raise self._too_large(f"has more than {_MOST_CASES:,} cases")
        if data.count(b"<") - data.count(b"</") > _MOST_NODES:
            raise self._too_large(f"has more than {_MOST_NODES:,} elements")
        return data

    def _too_large(self, how: str) -> InputError:
        return InputError(
            f"the test report {self._path} {how}",
            "run the sandbox's tests on their own, or leave the tests' output out of the report",
        )

    def _refuse_doctype(self, *_: object) -> None:
        raise self._error("the test report has a DOCTYPE, which posture does not read", "remove the DOCTYPE")

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        if not self._depth and element not in ("testsuites", "testsuite"):
            raise self._error("this is not a JUnit report: it starts with no `testsuite`", _WRITE_ONE)
        self._depth += 1
        self._nodes += 1 + len(attributes)
        if self._depth > limits.NESTING:
            raise self._error(f"the test report is nested more than {limits.NESTING} deep", _WRITE_ONE)
        if self._nodes > _MOST_NODES:
            raise self._too_large(f"has more than {_MOST_NODES:,} elements and attributes")
        if element in ("testsuites", "testsuite", "testcase"):
            self._groups.append(
                _Group(attributes, self._date_of(attributes), len(self.cases), self._failures)
            )
            for word in (attributes.get("status", ""), attributes.get("result", "")):
                result = _RESULT_OF_STATUS.get(word.strip().lower(), "failed")
                # A suite's status sums up its cases, and `_end` compares that with what they say.
                if element == "testcase" and result != "passed":
                    self._note(result)
        elif element.rpartition(":")[2].lower() in _FAILURES:
            self._note("failed")
        elif element == "skipped":
            self._note("skipped")

    def _note(self, result: CaseResult) -> None:
        self._groups[-1].result = _weakest(self._groups[-1].result, result)
        if result == "failed":
            self._failures += 1

    def _end(self, element: str) -> None:
        self._depth -= 1
        if element not in ("testsuites", "testsuite", "testcase"):
            return
        group = self._groups[-1]
        # Node escapes a quotation mark twice.
        name = group.attributes.get("name", "").strip().replace("&quot;", '"')
        classname, found = (
            group.attributes.get("classname", "").strip(),
            self._failures - group.failures_before,
        )
        if element != "testcase":
            self.suites.add(name)
            if (admitted := _failures_admitted(group.attributes)) > found:
                self._failures = group.failures_before + admitted
                group.result = "failed"
        self._groups.pop()
        for case in self.cases[group.first_case :] if group.result != "passed" else ():
            case.result = _weakest(case.result, group.result)
        if element == "testcase":
            has_failed = found or self._is_run_again(name, classname)
            self.cases.append(_Case(name, classname, "failed" if has_failed else group.result, group.date))

    def _is_run_again(self, name: str, classname: str) -> bool:
        """pytest writes an attempt that failed and was retried as one more case, with no result."""
        suite = self._groups[-1]
        if suite.attributes.get("name") != "pytest" and not name.startswith("test_"):
            return False  # Other runners let two tests share a name.
        is_repeat = (name, classname) in suite.seen
        suite.seen.add((name, classname))
        return is_repeat

    def _date_of(self, attributes: dict[str, str]) -> datetime.date:
        stated = _date_in(attributes["timestamp"]) if "timestamp" in attributes else None
        # A time zone may put the run a day ahead. Any later date is a wrong clock's.
        if stated and (stated - max(self._today, self._saved_on)).days <= 1:
            return stated
        return self._groups[-1].date if self._groups else min(self._saved_on, self._today)

    def _error(self, message: str, fix: str) -> InputError:
        # The source has no text, so that no line of a test's output is ever shown.
        place = Span(
            Source(self._path.as_posix()), self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1
        )
        return InputError(message, fix, place)


def _failures_admitted(suite: dict[str, str]) -> int:
    """Some runners count one failure under both names, so the two are not added up."""
    counts = [
        int(text) for key in ("failures", "errors") if re.fullmatch("[0-9]{1,9}", text := suite.get(key, ""))
    ]
    has_failed = suite.get("status", "").strip().lower() not in _RESULT_OF_STATUS
    return max([*counts, int(has_failed)])


def _date_in(timestamp: str) -> datetime.date | None:
    """Reads ISO 8601, the form of an HTTP header, and seconds or milliseconds since 1970."""
    timestamp = timestamp.strip()
    if found := re.fullmatch(r"([0-9]{10})(?:[0-9]{3}|\.[0-9]+)?", timestamp):
        return _day_at(int(found[1]))
    with suppress(ValueError):
        return datetime.date.fromisoformat(timestamp[:10].replace("/", "-"))
    with suppress(ValueError):
        return datetime.datetime.strptime(" ".join(timestamp.split()[1:4]), "%d %b %Y").date()
    return None


def _day_at(seconds: float) -> datetime.date:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()
