from tests.specs import check, failures
from tests.support import commit_all, edit, run_posture, write_files

SPEC = "specs/snippet-runner.yaml"


def new_failures(folder, *args):
    return [(each["rule"], each["control"]) for each in failures(folder, "--baseline", "HEAD", *args)]


def test_old_findings_become_notes_wherever_they_move_and_new_ones_stay(example):
    edit(example / SPEC, "resources.memory:", "x-memory:")
    commit_all(example)
    edit(example / SPEC, "format: 1\n", "\n\nformat: 1\n")
    moved = (example / SPEC).rename(example / "specs/moved.yaml")
    assert new_failures(example) == []
    assert len(check(example, "--baseline", "HEAD")) == len(check(example))
    edit(moved, "resources.storage:", "x-storage:")
    assert new_failures(example) == [("missing-control", "resources.storage")]


def test_a_lapsed_acceptance_does_not_block_an_unrelated_change(example):
    commit_all(example)
    assert run_posture("check", "--today", "2027-04-01", cwd=example).status == 1
    assert run_posture("check", "--today", "2027-04-01", "--baseline", "HEAD", cwd=example).status == 0


def test_a_gap_that_was_accepted_is_new_once_it_is_not(example):
    commit_all(example)
    edit(example / SPEC, "assurance.boundary-tests:\n        reason", "x-gone:\n        reason")
    assert new_failures(example) == [("control-gap", "assurance.boundary-tests")]


def test_the_old_spec_is_judged_against_the_old_config(example):
    commit_all(example)
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    assert new_failures(example) == [("contradicted-control", "filesystem.read-only-base")]


def test_an_unreadable_spec_never_passes(example):
    edit(example / SPEC, "status: planned", "status: [")
    commit_all(example)
    assert new_failures(example) == [("invalid-yaml", None)]


def test_a_revision_with_no_specs_excuses_nothing(example):
    commit_all(write_files(example, {".gitignore": "specs\n"}))
    assert check(example, "--baseline", "HEAD") == check(example)
