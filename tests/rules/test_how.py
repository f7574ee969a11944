"""Answers that take their words from the config, or that froze them."""

import pytest

from tests.specs import assessed, check, of_rule, write_project
from tests.support import TODAY, run_posture

SPEC = """
    environments:
      worker:
        name: Worker
        execution: runs
        boundaries:
          box: {kind: container, name: Box, config: {format: compose, files: c.yaml}}
        controls:
          ANSWER
"""
NOISE = {"missing-control", "control-gap", "single-barrier"}


def rules(folder, answer, setting):
    compose = f"services:\n  a:\n    image: a\n    {setting}\n"
    write_project(folder, {"specs/demo.yaml": SPEC.replace("ANSWER", answer), "c.yaml": compose})
    return [each["rule"] for each in check(folder) if each["rule"] not in NOISE]


@pytest.mark.parametrize(
    ("status", "setting", "found", "words"),
    [
        ("enforced", "mem_limit: 8g", [], "8g"),
        ("absent", "", [], "memory limit"),
        ("enforced", "", ["contradicted-control"], None),
        ("absent", "mem_limit: 8g", ["settled-by-config"], "gives no reason"),
        ("enforced", "mem_limit: ${MEMORY}", ["unexplained-answer"], None),
        ("absent", "mem_limit: ${MEMORY}", ["unexplained-answer"], "gives no reason"),
        ("enforced", "[", ["unreadable-config"], None),
    ],
)
def test_an_answer_with_no_how(tmp_path, status, setting, found, words):
    assert rules(tmp_path, f"resources.memory: {{status: {status}}}", setting) == found
    how = assessed(tmp_path).answers["resources.memory"].how
    assert words in how if words else how is None


@pytest.mark.parametrize(
    "answer",
    [
        "resources.memory: {status: partial}",
        "intake.screening: {status: enforced}",
        "resources.memory: {status: n/a}",
    ],
)
def test_what_no_config_can_settle_needs_how(tmp_path, answer):
    assert rules(tmp_path, answer, "mem_limit: 8g") == ["invalid-spec"]


@pytest.mark.parametrize(("status", "level"), [("enforced", "error"), ("absent", "note")])
def test_narrowing_a_config_does_not_fail_an_admitted_gap(tmp_path, status, level):
    rules(tmp_path, f"filesystem.host-paths: {{status: {status}}}", "volumes: ['/srv:/srv:ro']")
    assert [each["level"] for each in of_rule(check(tmp_path), "unexplained-answer")] == [level]


def test_without_any_config_how_is_needed(tmp_path):
    (finding,) = of_rule(
        check(write_project(tmp_path, "controls: {resources.cpu: {status: enforced}}")), "invalid-spec"
    )
    assert "needs `how`" in finding["message"]


@pytest.mark.parametrize(
    ("control", "how", "setting", "is_outdated"),
    [
        ("resources.memory", "It has a memory limit (`512M`).", "mem_limit: 512M", False),
        ("resources.memory", "It has a memory limit (`512M`).", "mem_limit: 512m", False),
        ("resources.memory", "It has a memory limit (`512M`).", "mem_limit: 8G  # was 512M", True),
        ("resources.memory", "It has a memory limit (`512M`).", "mem_limit: 1512M", True),
        ("resources.memory", "We allow 512M.", "mem_limit: 8G", False),
        ("resources.cpu", "It has a CPU limit (`1`).", "cpus: 1.5", True),
        ("privilege.non-root", "It runs as a uid other than 0 (`1000`).", "user: '1000:1000'", False),
        ("filesystem.host-paths", "No host path is mounted.", "", False),
        ("filesystem.host-paths", "No host path is mounted.", "volumes: ['/srv:/srv:ro']", True),
    ],
)
def test_sync_removes_a_generated_how_that_has_gone_stale(tmp_path, control, how, setting, is_outdated):
    assert rules(tmp_path, f'{control}: {{status: enforced, how: "{how}"}}', setting) == []
    assert run_posture("sync", "--today", TODAY, cwd=tmp_path).status == 0
    assert (assessed(tmp_path).answers[control].answer.how is None) == is_outdated


def test_a_spec_that_names_a_former_rule_still_opens(tmp_path):
    accepted = "accepted: {outdated-how: {reason: A., by: B, until: 2027-01-01, basis: temporary}}"
    found = {each["rule"] for each in check(write_project(tmp_path, accepted))}
    assert found - NOISE == {"invalid-acceptance", "no-boundary"}


@pytest.mark.parametrize(
    ("public", "setting", "is_revealed"),
    [
        ("privilege.capabilities: {status: absent}", "privileged: true", False),
        ("network.egress-default-deny: {status: absent}", "network_mode: host", False),
        ("intake.screening: {status: absent, how: 'See `pid: host`.'}", "pid: host", True),
        ("resources.memory: {status: absent}", "privileged: true", False),
        ("resources.memory: {status: absent}", "", False),
    ],
)
def test_a_public_answer_that_gives_a_withheld_one_away(tmp_path, public, setting, is_revealed):
    withheld = "privilege.no-host-sharing: {status: partial, how: So., withheld: true}"
    assert ("revealed-answer" in rules(tmp_path, f"{withheld}\n          {public}", setting)) == is_revealed


def test_another_environment_that_quotes_the_same_line_gives_it_away(tmp_path):
    answers = (
        "privilege.no-host-sharing: {status: absent, withheld: true}\n"
        "      other:\n        inherits: demo/worker\n"
        "        controls: {privilege.no-host-sharing: {status: absent, withheld: false}}"
    )
    assert "revealed-answer" in rules(tmp_path, answers, "pid: host")


@pytest.mark.parametrize(
    ("fragment", "is_draft"),
    [
        ('notice: "TODO: this is a first draft."', True),
        ("owner: {name: Us, contact: TODO@example.invalid}", True),
        ("summary: Runs a TODO list app.  # TODO: reword", False),
        ("controls: {resources.cpu: {status: unknown, internal: 'TODO: ask'}}", False),
    ],
)
def test_an_unfinished_draft(tmp_path, fragment, is_draft):
    assert len(of_rule(check(write_project(tmp_path, fragment)), "unfinished-draft")) == is_draft
