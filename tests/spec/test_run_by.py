import csv
import io

import pytest

from tests.specs import assessed, check, of_rule, write_project
from tests.support import TODAY, commit_all, edit, run_posture

WHO = "Each reviewer, on their own computer"
RUN_BY = f"    run_by: {WHO}\n"
ACCEPTED = "{reason: R., by: Us, basis: temporary, until: 2027-03-01}"
SPEC = f"""
controls:
  network.*: unknown
environments:
  worker:
    name: Laptop
{RUN_BY}    execution: runs
    boundaries:
      vm: {{kind: vm, name: VM}}
    accepted:
      single-barrier: {ACCEPTED}
"""
GAP = "    controls:\n      resources.memory: {status: absent, how: No cap.}\n"


def posture(folder, *args):
    return run_posture(*args, "--today", TODAY, cwd=folder)


def changes(folder):
    found = posture(folder, "diff", "HEAD", "--format", "json").json["changes"]
    return [(each["direction"], each["environment"], each["subject"]) for each in found]


def test_no_answer_is_needed_and_the_surfaces_wildcard_does_not_reach(tmp_path):
    write_project(tmp_path, SPEC)
    assert [each["rule"] for each in check(tmp_path)] == ["single-barrier"]
    assert assessed(tmp_path).answers == {}


def test_its_own_wildcard_and_a_withheld_one_do_reach(tmp_path):
    withheld = SPEC.replace("network.*: unknown", "network.*: {status: unknown, withheld: true}")
    write_project(tmp_path, withheld + "    controls: {resources.*: unknown}")
    assert {each.control.layer for each in assessed(tmp_path).answers.values()} == {"network", "resources"}


def test_written_answers_depth_and_claims_are_checked_as_usual(tmp_path):
    claim = "    claims: {calm: {statement: Calm., since: 2025-01-01, until: 2026-01-01, incidents: 0}}\n"
    write_project(tmp_path, SPEC.replace("kind: vm,", "kind: vm, bypassed: It is off.,") + GAP + claim)
    errors = {each["rule"] for each in check(tmp_path) if each["level"] == "error"}
    assert errors == {"control-gap", "no-boundary", "unfalsifiable-claim"}


def test_it_is_not_inherited(tmp_path):
    write_project(tmp_path, SPEC + "  ours: {inherits: demo/worker}")
    assert {each["environment"] for each in of_rule(check(tmp_path), "missing-control")} == {"ours"}
    assert assessed(tmp_path, "demo/ours").answers["network.no-metadata"].status == "unknown"


@pytest.mark.parametrize("value", ["no", "true", "''", "[a, b]"])
def test_a_value_that_names_nobody_is_one_error(tmp_path, value):
    write_project(tmp_path, SPEC.replace(WHO, value))
    assert [each["rule"] for each in check(tmp_path) if each["level"] == "error"] == ["invalid-spec"]


def test_sync_updates_written_answers_and_adds_none(tmp_path):
    bound = "box: {kind: container, name: Box, config: {format: compose, files: [compose.yaml]}}"
    spec = SPEC.replace("vm: {kind: vm, name: VM}", bound) + "    controls:\n      resources.memory: unknown"
    write_project(tmp_path, {"specs/demo.yaml": spec, "compose.yaml": "services: {a: {image: a}}"})
    assert posture(tmp_path, "sync").status == 0
    statuses = {name: each.status for name, each in assessed(tmp_path).answers.items()}
    assert statuses == {"resources.memory": "absent"}


def test_adding_it_is_one_weakening_and_removing_it_is_none(tmp_path):
    write_project(tmp_path, SPEC.replace(RUN_BY, ""))
    commit_all(tmp_path)
    write_project(tmp_path, SPEC)
    assert changes(tmp_path) == [("weaker", "worker", "run_by")]
    commit_all(tmp_path)
    edit(tmp_path / "specs/demo.yaml", WHO, "Volunteers")
    assert changes(tmp_path) == []
    write_project(tmp_path, SPEC.replace(RUN_BY, ""))
    assert changes(tmp_path) == [("neutral", "worker", "run_by")]


def test_a_new_environment_with_it_is_weaker_in_any_surface(tmp_path):
    write_project(tmp_path, SPEC)
    commit_all(tmp_path)
    other = "  other: {inherits: demo/worker, run_by: A vendor}"
    write_project(tmp_path, {"specs/demo.yaml": SPEC + other, "specs/new.yaml": SPEC})
    weaker = [each[1:] for each in changes(tmp_path) if each[0] == "weaker"]
    assert sorted(weaker) == [("other", "run_by"), ("worker", "run_by")]


def test_deleting_a_known_gap_there_is_weaker(tmp_path):
    write_project(tmp_path, SPEC + GAP)
    commit_all(tmp_path)
    write_project(tmp_path, SPEC)
    assert changes(tmp_path) == [("weaker", "worker", "resources.memory")]


@pytest.mark.parametrize(("answers", "gaps"), [("", "?"), (GAP, "1+")])
def test_check_does_not_count_its_gaps_as_complete(tmp_path, answers, gaps):
    write_project(tmp_path, SPEC + answers)
    row = next(line for line in posture(tmp_path, "check").stdout.splitlines() if "demo/worker" in line)
    assert row.split()[5] == gaps


def test_json_and_csv_say_what_was_not_asked(tmp_path):
    write_project(tmp_path, SPEC)
    environment = posture(tmp_path, "export", "json").json["surfaces"]["demo"]["environments"]["worker"]
    assert (environment["run_by"], environment["controls"]) == (WHO, {})
    assert "network.no-metadata" in environment["not_asked"]
    (row,) = csv.DictReader(io.StringIO(posture(tmp_path, "export", "csv").stdout))
    assert (row["control"], row["status"], row["run_by"]) == ("", "unknown", WHO)


def test_every_text_says_who_runs_it_and_that_the_checklist_was_not_applied(tmp_path):
    markers = "<!-- posture:begin demo -->\n<!-- posture:end -->\n"
    write_project(tmp_path, {"specs/demo.yaml": SPEC, "SECURITY.md": markers})
    posture(tmp_path, "embed", "SECURITY.md")
    posture(tmp_path, "export", "markdown", "--out", "pages")
    texts = [(tmp_path / name).read_text() for name in ("SECURITY.md", "pages/surfaces/demo.md")]
    for text in (*texts, posture(tmp_path, "export", "brief").stdout):
        assert WHO.lower() in text.lower()
        assert "checklist was not applied" in text
