"""Tests as evidence, from reports that pytest and Node really write."""

import datetime
import os
import subprocess
import sys

import pytest

from posture import limits
from posture.assess import junit
from posture.assess.junit import JunitReports
from posture.checking import check_project
from posture.findings import InputError
from tests.specs import check, of_rule, write_project
from tests.support import TODAY, fences_tested_by, require, run_posture, write_files

PYTESTS = """
import pytest

def test_plain(): print("SECRET")
def test_plain_too(): assert False, "SECRET"

@pytest.mark.parametrize("host", ["a b", "[::1]", "c/d"])
def test_cases(host): pass

@pytest.mark.parametrize("number", [1, 2])
def test_one_case_fails(number): assert number == 1

@pytest.mark.parametrize("number", [1, pytest.param(2, marks=pytest.mark.skip)])
def test_one_case_is_skipped(number): pass

@pytest.mark.xfail
def test_expected_failure(): assert False

@pytest.fixture
def breaks_afterwards():
    yield
    raise RuntimeError("SECRET")

def test_teardown(breaks_afterwards): pass

class TestOne:
    def test_twin(self): pass

class TestOther:
    def test_twin(self): assert False
"""
NODE_TESTS = r"""
import {test, describe, it} from 'node:test';
test('cannot "write" <a> & b', () => {});
test('in colour', () => { throw new Error('\x1b[31mSECRET\x00'); });
test('skipped', {skip: true}, () => {});
test('to do', {todo: true}, () => {});
describe('network', () => { it('is off', () => {}); it('is off (IPv6)', () => { throw new Error(); }); });
test('parent', async (t) => { await t.test('child', () => {}); throw new Error('SECRET'); });
"""
SPEC = """
    evidence:
      offline: {kind: test, name: test_no_network, says: A connection out fails.}
    environments:
      worker:
        name: Worker
        execution: runs
        boundaries: {jail: {kind: process, name: Jail}}
        controls:
          network.no-metadata: {status: STATUS, how: No network., evidence: offline}
      other: {inherits: demo/worker, boundaries: {vm: {kind: vm, name: VM}}}
"""
DAY = datetime.date.fromisoformat(TODAY)
CONTROL = "network.no-metadata"


@pytest.fixture(scope="module")
def pytest_report(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("pytest"), {"test_box.py": PYTESTS, "pytest.ini": ""})
    command = [sys.executable, "-m", "pytest", "--junitxml=report.xml", "-o", "junit_logging=all"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return JunitReports([folder / "report.xml"], DAY)


@pytest.fixture(scope="module")
def node_report(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("node"), {"box.test.mjs": NODE_TESTS})
    command = [require("node"), "--test", "--test-reporter=junit", "box.test.mjs"]
    (folder / "report.xml").write_bytes(
        subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    )
    return JunitReports([folder / "report.xml"], DAY)


@pytest.mark.parametrize(
    ("name", "classname", "result", "cases"),
    [
        ("test_plain", None, "passed", 1),
        ("test_plain", "test_box", "passed", 1),
        ("test_plain", "test_other", "missing", 0),
        ("test_pla", None, "missing", 0),
        ("test_cases", None, "passed", 3),
        ("test_one_case_fails", None, "failed", 1),
        ("test_one_case_fails[1]", None, "passed", 1),
        ("test_one_case_is_skipped", None, "skipped", 1),
        ("test_expected_failure", None, "skipped", 1),
        ("test_teardown", None, "failed", 1),
        ("test_twin", None, "failed", 1),
        ("test_twin", "test_box.TestOne", "passed", 1),
    ],
)
def test_a_report_from_pytest(pytest_report, name, classname, result, cases):
    found = pytest_report.find(name, classname)
    assert (found.result, found.cases) == (result, cases)
    assert (found.date is None) == (result == "missing")


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ('cannot "write" <a> & b', "passed"),
        ("in colour", "failed"),
        ("skipped", "skipped"),
        ("to do", "skipped"),
        ("is off", "passed"),
        ("is off (IPv6)", "failed"),
        ("child", "passed"),
        ("parent", "missing"),
    ],
)
def test_a_report_from_node(node_report, name, result):
    assert node_report.find(name, None).result == result


def test_advice_for_a_missing_test(node_report, pytest_report):
    assert "is a suite" in node_report.advice("parent", None)
    assert "`test_box`" in pytest_report.advice("test_plain", "tests.test_box")
    assert "did you mean `test_plain`" in pytest_report.advice("test_plian", None)


def report(body="", date="2026-12-24", name="test_no_network"):
    case = f'<testcase name="{name}">{body}<system-out>SECRET</system-out></testcase>'
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<testsuite timestamp="{date}T10:00:00">{case}</testsuite>'
    )


def project(folder, text, status="enforced"):
    write_project(folder, SPEC.replace("STATUS", status))
    return write_files(folder, {"report.xml": text})


def environments(folder, *reports):
    checked = check_project(
        folder, datetime.date.fromisoformat(TODAY), tests=[folder / each for each in reports]
    )
    return checked.assessment.surfaces[0].environments


@pytest.mark.parametrize(
    ("text", "status", "assurance", "rules"),
    [
        (report(), "enforced", "tested", set()),
        (report().encode("utf-16"), "enforced", "tested", set()),
        (report(), "partial", "cited", set()),
        (report(date="2025-01-01"), "enforced", "cited", {"stale-review"}),
        (report("<failure>SECRET</failure>"), "enforced", "asserted", {"contradicted-control"}),
        (report("<error message='SECRET'/>"), "enforced", "asserted", {"contradicted-control"}),
        (report("<flakyFailure/>"), "enforced", "asserted", {"contradicted-control"}),
        (report("<failure/>", date="2025-01-01"), "enforced", "asserted", {"contradicted-control"}),
        (report("<failure/>"), "absent", "asserted", set()),
        (report("<skipped>SECRET</skipped>"), "enforced", "asserted", {"broken-evidence"}),
        (report(name='test_no_network" status="notrun'), "enforced", "asserted", {"broken-evidence"}),
        (report(name="test_other"), "enforced", "asserted", {"broken-evidence"}),
    ],
)
def test_what_a_result_does_to_an_answer(tmp_path, text, status, assurance, rules):
    project(tmp_path, text, status)
    assert environments(tmp_path, "report.xml")["worker"].answers[CONTROL].assurance == assurance
    found = check(tmp_path, "--tests", "report.xml")
    assert {each["rule"] for each in found} - {"missing-control", "single-barrier", "control-gap"} == rules
    assert (
        "SECRET" not in run_posture("check", "--today", TODAY, "--tests", "report.xml", cwd=tmp_path).stdout
    )


def test_without_a_report_the_answer_is_cited(tmp_path):
    assert environments(project(tmp_path, report()))["worker"].answers[CONTROL].assurance == "cited"


def test_a_test_of_one_sandbox_does_not_confirm_another(tmp_path):
    assert (
        environments(project(tmp_path, report()), "report.xml")["other"].answers[CONTROL].assurance == "cited"
    )


def test_a_failure_in_any_report_counts(tmp_path):
    write_files(project(tmp_path, report()), {"second.xml": report("<failure/>")})
    assert environments(tmp_path, "report.xml", "second.xml")["worker"].answers[CONTROL].refuted_by


def test_a_failed_test_that_no_answer_cites_is_broken_evidence(tmp_path):
    spec = SPEC.replace(", evidence: offline", "").replace("name: Jail", "name: Jail, evidence: offline")
    write_project(
        tmp_path, {"specs/demo.yaml": spec.replace("STATUS", "enforced"), "r.xml": report("<failure/>")}
    )
    assert len(of_rule(check(tmp_path, "--tests", "r.xml"), "broken-evidence")) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE a [<!ENTITY b "SECRET">]><testsuite>&b;</testsuite>', "DOCTYPE"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><testsuite/>', "DOCTYPE"),
        ("<testsuite>&b; SECRET</testsuite>", "not well-formed"),
        (report()[:-20], "not well-formed"),
        ("ok 1 - SECRET", "not well-formed"),
        ("<coverage/>", "not a JUnit report"),
        ("<testsuite>" * 100, "nested"),
        (" \n", "empty"),
        ("<testsuite/>" + " " * 3000, "larger than"),
    ],
)
def test_a_bad_report_is_refused_without_quoting_it(tmp_path, monkeypatch, text, words):
    monkeypatch.setattr(limits, "TEST_REPORT_BYTES", 2000)
    result = run_posture("check", "--tests", "report.xml", cwd=project(tmp_path, text))
    assert result.status == 2
    assert words in result.stderr
    assert "SECRET" not in result.stdout + result.stderr


def test_a_report_that_is_missing(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        JunitReports([tmp_path / "report.xml"], DAY)


def test_the_commands_in_the_manual(tmp_path):
    require("node")
    spec = SPEC.replace("STATUS", "enforced").replace(
        "    evidence:\n", "    evidence:\n      js: {kind: test, name: is off, says: No network.}\n", 1
    )
    write_project(tmp_path, spec.replace("evidence: offline", "evidence: [offline, js]"))
    node_test = "import {test} from 'node:test';\ntest('is off', () => {});\n"
    write_files(tmp_path, {"test_box.py": "def test_no_network(): pass\n", "box.test.mjs": node_test})
    (fence,) = fences_tested_by(__file__)
    *runners, posture = (line.split() for line in fence.strip().splitlines())
    for program, *arguments in runners:
        subprocess.run([require(program), *arguments], cwd=tmp_path, capture_output=True, check=True)
    reports = [word for word in posture if word.endswith(".xml")]
    assert environments(tmp_path, *reports)["worker"].answers[CONTROL].assurance == "tested"
    assert not of_rule(check(tmp_path, *posture[2:]), "broken-evidence")


@pytest.mark.parametrize(
    ("other", "assurance"),
    [
        ('<testcase name="b"/>', "tested"),
        ('<testcase name="b"><skipped/></testcase>', "cited"),
        ("", "cited"),
    ],
)
def test_an_answer_is_tested_only_if_every_test_that_it_cites_ran(tmp_path, other, assurance):
    spec = SPEC.replace("STATUS", "enforced").replace("evidence: offline", "evidence: [offline, b]")
    write_project(
        tmp_path, spec.replace("      offline:", "      b: {kind: test, name: b, says: B.}\n      offline:")
    )
    write_files(tmp_path, {"r.xml": f'<testsuite><testcase name="test_no_network"/>{other}</testsuite>'})
    exported = run_posture(
        "export", "json", "--draft", "--today", TODAY, "--tests", "r.xml", cwd=tmp_path
    ).json
    assert (
        exported["surfaces"]["demo"]["environments"]["worker"]["controls"][CONTROL]["assurance"] == assurance
    )


def read(folder, text, saved=None):
    path = write_files(folder, {"r.xml": text}) / "r.xml"
    if saved:
        os.utime(path, (0, datetime.datetime.fromisoformat(f"{saved}T12:00Z").timestamp()))
    return JunitReports([path], DAY).find("a", None)


CASE = '<testcase name="a"/>'
FAILED = '<testcase name="b"><failure/></testcase>'


@pytest.mark.parametrize(
    ("attributes", "body", "result"),
    [
        ("", '<testcase name="a"><failure/><testcase name="sub"/></testcase>', "failed"),
        ("", f'<testcase name="a">{FAILED}</testcase>', "failed"),
        ("", f'<testcase name="b">{CASE}<error/></testcase>', "failed"),
        ("", '<testcase name="a"><failures><Failure/></failures></testcase>', "failed"),
        ("", f"{CASE}<error/>", "failed"),
        ("", f"<failure/><testsuite>{CASE}</testsuite>", "failed"),
        ("", f"{CASE}<skipped/>", "skipped"),
        ("", '<testcase name="a" status="timedOut"/>', "failed"),
        ("", '<testcase name="a" status="run" result="interrupted"/>', "failed"),
        ('errors="1"', CASE, "failed"),
        ('status="aborted"', CASE, "failed"),
        ('failures="2"', CASE + FAILED, "failed"),
        ('name="pytest"', CASE * 2, "failed"),
        ("", '<testcase name="a" status="run" result="completed"/>', "passed"),
        ('name="jest tests"', CASE * 2, "passed"),
        ('failures="1" errors="1" status="failed"', CASE + FAILED, "passed"),
        ('errors="1"', f'{CASE}<testsuite errors="1"/>', "passed"),
        ("", f'<testsuite name="pytest">{CASE}</testsuite>' * 2, "passed"),
        ("", f"<testsuite><error/></testsuite>{CASE}", "passed"),
    ],
)
def test_a_failure_is_never_dropped_nor_put_on_another_test(tmp_path, attributes, body, result):
    assert read(tmp_path, f"<testsuite {attributes}>{body}</testsuite>").result == result


@pytest.mark.parametrize(
    ("timestamp", "saved", "date"),
    [
        (None, "2020-01-02", "2020-01-02"),
        ("yesterday", "2020-01-02", "2020-01-02"),
        ("2099-01-01T00:00:00", "2020-01-02", "2020-01-02"),
        (None, "2099-01-01", TODAY),
        ("Wed, 01 Jan 2020 10:00:00 GMT", TODAY, "2020-01-01"),
        ("2020/01/01 10:00", TODAY, "2020-01-01"),
        ("1577872800000", TODAY, "2020-01-01"),
    ],
)
def test_a_report_with_no_usable_date_is_dated_by_its_file(tmp_path, timestamp, saved, date):
    stamp = f' timestamp="{timestamp}"' if timestamp else ""
    text = (
        f'<testsuites><testsuite{stamp}>{CASE}</testsuite><testsuite timestamp="{TODAY}">{CASE}</testsuite>'
    )
    assert str(read(tmp_path, f"{text}</testsuites>", saved).date) == date


@pytest.mark.parametrize(
    ("limit", "body"),
    [
        ("_MOST_CASES", CASE * 11),
        ("_MOST_NODES", "<a/>" * 11),
        ("_MOST_NODES", '<a b="" c=""/>' * 4),
        ("_LONGEST_TAG", f'<a b="{"c" * 99}'),
    ],
)
def test_a_report_that_would_take_too_much_memory_is_refused(tmp_path, monkeypatch, limit, body):
    monkeypatch.setattr(junit, limit, 10)
    with pytest.raises(InputError, match="more than"):
        read(tmp_path, f"<testsuite>{body}")
