import shutil

import pytest

from tests.diff.support import started
from tests.support import (
    TODAY,
    commit_all,
    edit,
    fences_tested_by,
    from_yaml,
    git,
    run_fence,
    run_posture,
    to_yaml,
    write_files,
)

SPEC = "specs/snippet-runner.yaml"
COMPOSE = "deploy/compose.yaml"
MEMORY = "status: enforced\n        how: 256 MiB."
TRIPWIRES = "status: enforced\n        how: Each host holds"
ACCEPTANCE = "{reason: R., by: Us, basis: temporary, until: 2027-06-01}"


@pytest.fixture
def project(example):
    """In a sub-folder of its repository."""
    commit_all(example.parent)
    return example


def diff(folder, *args, revision="HEAD"):
    return run_posture("diff", revision, "--today", TODAY, *args, cwd=folder)


def changes(folder):
    keys = ("direction", "subject", "before", "after")
    return [tuple(change[key] for key in keys) for change in diff(folder, "--format", "json").json["changes"]]


def test_reformatting_and_reordering_is_no_change(project):
    spec = from_yaml((project / SPEC).read_text())
    worker = spec["environments"]["worker"]
    worker["controls"] = dict(reversed({**spec.pop("controls"), **worker["controls"]}.items()))
    spec["accepted"] = worker.pop("accepted")
    (project / SPEC).unlink()
    (project / "specs/moved.yml").write_text(to_yaml(spec, sort_keys=False, width=30), encoding="utf-16")
    (project / COMPOSE).write_text(to_yaml(from_yaml((project / COMPOSE).read_text())))
    assert changes(project) == []
    assert diff(project).stdout.startswith("no changes since HEAD\n")


WEAKENINGS = [
    (SPEC, MEMORY, "status: partial\n        how: 256 MiB.", ("resources.memory", "enforced", "partial")),
    (SPEC, "status: planned", "status: n/a", ("assurance.boundary-tests", "planned", "not-applicable")),
    (SPEC, "resources.storage:", "x-storage:", ("resources.storage", "enforced", None)),
    (SPEC, "    evidence: [audit]", "", ("assurance.independent-review", "cited", "asserted")),
    (SPEC, MEMORY, f"{MEMORY}\n        by: elsewhere", ("resources.memory", None, "elsewhere")),
    (
        SPEC,
        "until: 2027-03-31",
        "until: 2027-04-01",
        ("assurance.boundary-tests", "2027-03-31", "2027-04-01"),
    ),
    (
        SPEC,
        "    accepted:",
        f"    accepted:\n      network.*: {ACCEPTANCE}",
        ("network.*", None, "2027-06-01"),
    ),
    (SPEC, "name: Firecracker", "name: F\n        rests_on: container", ("depth", "2", "1")),
    (SPEC, "name: Firecracker", "name: F\n        bypassed: It is off.", ("microvm", "holding", "open")),
    (SPEC, "      microvm:", "      x-microvm:", ("microvm", "present", None)),
    (SPEC, "        config:", "        x-config:", ("container", "present", None)),
    (SPEC, "  agent:", "  x-agent:", ("agent", "present", None)),
    (SPEC, "novel-exploits", "accidents", ("agent", "novel-exploits", "accidents")),
    (SPEC, "      vmm-audit:", "      x-vmm-audit:", ("vmm-audit", "current", None)),
    (
        SPEC,
        "sensor: outside",
        "sensor: outside\n        until: 2027-01-01",
        ("vmm-audit", None, "2027-01-01"),
    ),
    (SPEC, "protects: [guest]", "protects: [guest, queue-credentials]", ("queue-credentials", "2", "1")),
    (SPEC, "sensor: outside", "sensor: inside", ("vmm-audit", "outside", "inside")),
    (SPEC, "reaches: [scratch]", "reaches: [scratch, guest]", ("guest", None, "present")),
    (SPEC, "execution: runs", "execution: parsed", ("class", "host", "parse")),
    (SPEC, "authority: operator", "authority: third-party", ("authority", "operator", "third-party")),
    (SPEC, "  worker:", "  renamed:", ("worker", "present", None)),
    (SPEC, "id: snippet-runner", "id: renamed", ("snippet-runner", "present", None)),
    (
        COMPOSE,
        "read_only: true",
        "read_only: false",
        ("filesystem.read-only-base", "configured", "contradicted"),
    ),
    (COMPOSE, 'user: "10001:10001"', "", ("privilege.non-root", "configured", "asserted")),
]


@pytest.mark.parametrize(("path", "old", "new", "expected"), WEAKENINGS)
def test_a_weakening_is_named_and_fails(project, path, old, new, expected):
    edit(project / path, old, new)
    assert ("weaker", *expected) in changes(project)
    assert changes(project)[0][0] == "weaker"
    assert (diff(project).status, diff(project, "--fail-on", "weaker").status) == (0, 1)


@pytest.mark.parametrize(
    ("path", "old", "new", "direction"),
    [
        (SPEC, "status: planned", "status: enforced", "stronger"),
        (SPEC, "until: 2027-03-31", "until: 2027-03-01", "stronger"),
        (SPEC, "version: 1.15.1", "version: 1.16.0", "neutral"),
        (SPEC, "how: 256 MiB.", "how: A quarter of a GiB.", "neutral"),
        (SPEC, "environments:", "environments:\n  twin: {inherits: snippet-runner/worker}", "neutral"),
    ],
)
def test_other_changes_pass(project, path, old, new, direction):
    edit(project / path, old, new)
    assert [change[0] for change in changes(project)] == [direction]
    assert diff(project, "--fail-on", "weaker").status == 0


def test_a_checklist_that_asks_less_is_weaker(project):
    team = "format: 1\ndropped: {resources.memory: {reason: R.}}"
    write_files(project, {"posture.yaml": "format: 1\nchecklists: t.yaml\nreview_days: 999", "t.yaml": team})
    assert changes(project) == [
        ("weaker", "resources.memory", "must", None),
        ("weaker", "review_days", "365", "999"),
    ]


def test_a_weakened_config_is_seen_even_where_the_answer_is_a_gap(project):
    edit(
        project / SPEC,
        "status: enforced\n        how: Only `/tmp`",
        "status: partial\n        how: Only `/tmp`",
    )
    commit_all(project.parent)
    edit(project / COMPOSE, "read_only: true", "read_only: false")
    result = diff(project, "--fail-on", "weaker")
    assert result.status == 1
    assert f"{COMPOSE}:5" in result.stdout


def changed_after(project, first, then):
    """The changes made by the edits `then`, on top of a commit with the edits `first`."""
    for old, new in first:
        edit(project / SPEC, old, new)
    commit_all(project.parent)
    for old, new in then:
        edit(project / SPEC, old, new)
    return changes(project)


def test_dropping_a_record_that_refutes_is_no_gain(project):
    record = (
        '{"format": 1, "date": "2026-12-20", "controls": {"privilege.non-root": {"verdict": "contradicted"}}}'
    )
    write_files(project, {"p.json": record})
    cited = [
        ("evidence:\n", "evidence:\n  p: {kind: probe, path: p.json, says: S.}\n"),
        ("reaches:", "evidence: p\n    reaches:"),
    ]
    assert changed_after(project, cited, [("evidence: p\n", "\n")]) == [
        ("weaker", "p", "present", None),
        ("neutral", "privilege.non-root", "contradicted", "configured"),
    ]


def test_a_broader_acceptance_that_takes_over_is_longer(project):
    broader = [("    accepted:", f"    accepted:\n      assurance.*: {ACCEPTANCE}")]
    found = changed_after(
        project, broader, [("assurance.boundary-tests:\n        reason", "x-gone:\n        reason")]
    )
    assert ("weaker", "assurance.boundary-tests", "2027-03-31", "2027-06-01") in found


def test_an_acceptance_that_becomes_valid_is_new(project):
    found = changed_after(project, [("basis: low-impact", "basis: unlikely")], [("unlikely", "low-impact")])
    assert found == [("weaker", "data.side-channels", "unlikely", "low-impact")]


def test_a_new_environments_own_acceptances_are_new(project):
    twin = f"  twin: {{inherits: snippet-runner/worker, accepted: {{intake.attribution: {ACCEPTANCE}}}}}"
    edit(project / SPEC, "environments:", f"environments:\n{twin}")
    assert ("weaker", "intake.attribution", None, "2027-06-01") in changes(project)


def test_lost_evidence_is_weaker_even_as_the_status_rises(project):
    partial = ("status: enforced\n    how: Reviewed", "status: partial\n    how: Reviewed")
    found = changed_after(project, [partial], [partial[::-1], ("evidence: [audit]", "")])
    assert ("weaker", "assurance.independent-review", "cited", "asserted") in found


def test_a_config_that_git_does_not_hold_gives_a_warning_and_no_gains(example):
    commit_all(write_files(example, {".gitignore": "deploy\n"}))
    assert {change[0] for change in changes(example)} == {"neutral"}
    assert diff(example, "--format", "json").json["complete"] is False
    assert "Changes may be missed" in diff(example, "--format", "markdown").stdout


def test_deleting_every_spec_is_weaker(project):
    shutil.rmtree(project / "specs")
    assert changes(project) == [("weaker", "snippet-runner", "present", None)]


@pytest.mark.parametrize(
    ("edits", "secret"),
    [
        ([(TRIPWIRES, TRIPWIRES.replace("enforced", "absent"))], "tripwires"),
        ([(TRIPWIRES, TRIPWIRES.replace("enforced", "absent")), ("withheld: true", "")], "tripwires"),
        ([("    accepted:", f"    accepted:\n      detection.tripwires: {ACCEPTANCE}")], "tripwires"),
        ([("    accepted:", f"    accepted:\n      CVE-2026-1: {ACCEPTANCE}")], "CVE"),
        ([(MEMORY, "status: absent\n        how: No.\n        withheld: true")], "memory"),
        ([("authority: operator", "authority: third-party\nvisibility: internal")], "snippet-runner"),
    ],
)
def test_markdown_omits_what_either_revision_hides_but_still_fails(project, edits, secret):
    for old, new in edits:
        edit(project / SPEC, old, new)
    result = diff(project, "--format", "markdown", "--fail-on", "weaker")
    assert result.status == 1
    assert secret not in result.stdout
    assert secret in diff(project).stdout


def test_markdown_omits_a_reason_that_a_withheld_verdict_shares(project):
    edit(
        project / SPEC,
        "filesystem.no-control-socket:",
        "filesystem.no-control-socket:\n        withheld: true",
    )
    edit(project / COMPOSE, "cpus: 1", "cpus: 1\n    use_api_socket: true")
    comment = diff(project, "--format", "markdown").stdout
    assert "no longer counts as a barrier" in comment
    assert "network.no-metadata" in comment
    assert "socket" not in comment
    assert "engine's socket" in diff(project).stdout


def test_a_lower_limit_is_stronger_and_points_at_its_line(project):
    edit(project / COMPOSE, "pids_limit: 64", "pids_limit: 32")
    lines = (project / COMPOSE).read_text().splitlines()
    first, place, *_ = diff(project).stdout.splitlines()
    assert first.startswith("stronger: ")
    assert first.endswith("the limit on processes goes from 64 to 32")
    assert place.endswith(f"{COMPOSE}:{lines.index('    pids_limit: 32') + 1}")


def test_a_grant_that_a_new_doubt_hides_is_not_called_lost(tmp_path):
    started(tmp_path, {"from": ["systemd", "a.service"], "files": {"a.service": "[Service]\nExecStart=/a\n"}})
    edit(tmp_path / "a.service", "ExecStart", "Slice=jobs.slice\nExecStart")
    assert "1 weaker (1 of them uncertain), 0 stronger" in diff(tmp_path).stdout


def test_a_looser_condition_shows_only_the_tests_that_differ(tmp_path):
    workflow = """on: issues
jobs:
  a:
    runs-on: ubuntu-24.04
    if: vars.ON && (github.actor == 'ada' || github.event.issue.author_association == 'OWNER')
    steps: [{run: make}]
"""
    started(tmp_path, {"from": ["github-actions", "a.yml"], "files": {"a.yml": workflow}})
    edit(tmp_path / "a.yml", "OWNER", "NONE")
    assert [line.strip() for line in diff(tmp_path).stdout.splitlines() if " if github" in line] == [
        "- if github.event.issue.author_association == 'OWNER'",
        "+ if github.event.issue.author_association == 'NONE'",
    ]


def test_more_room_does_not_read_as_a_new_restriction(project):
    edit(project / COMPOSE, "read_only: true", "read_only: false")
    assert "the code gains an allowance for storage: no limit" in diff(project).stdout


def test_a_change_behind_a_placeholder_is_not_told_as_the_same_words_twice(project):
    edit(project / COMPOSE, "cpus: 1", "cpus: 1\n    volumes: ['/$DATA/a:/a']")
    commit_all(project.parent)
    edit(project / COMPOSE, "/$DATA/a", "/$DATA/b")
    assert "its mount goes from /$DATA/a (writable) to /$DATA/b (writable)" in diff(project).stdout


def test_markdown_leads_with_weakenings_and_keeps_a_configs_text_inert(project):
    edit(project / SPEC, "status: planned", "status: enforced")
    edit(project / COMPOSE, "cpus: 1", "cpus: 1\n    volumes: ['/a/@team|<b>[x](y):/x']")
    text = diff(project, "--format", "markdown").stdout
    assert (
        text.index("### What the code gains") < text.index("filesystem.host-paths") < text.index("Stronger")
    )
    outside_code = "".join(text.split("`")[::2])
    assert "@team" in text
    assert not any(markup in outside_code for markup in ("@", "<b>", "[x]"))


def test_an_invalid_spec_is_never_reported_as_no_change(project):
    edit(project / SPEC, "status: planned", "status: [")
    result = diff(project, "--format", "json")
    assert (result.status, result.stdout) == (1, "")
    assert "invalid-yaml" in result.stderr


def test_a_revision_with_no_specs_yet(example):
    commit_all(write_files(example.parent, {".gitignore": "project\n"}))
    assert changes(example) == [("neutral", "snippet-runner", None, "present")]


@pytest.mark.parametrize("revision", ["nope", "HEAD~9", "HEAD:project", "", "^HEAD"])
def test_an_unknown_revision_cannot_run(project, revision):
    result = diff(project, revision=revision)
    assert (result.status, "no revision" in result.stderr) == (2, True)


def test_a_revision_is_never_taken_as_an_option(project):
    result = run_posture("check", "--baseline=--output=written", cwd=project)
    assert (result.status, "no revision" in result.stderr) == (2, True)


def test_a_shallow_clone_is_told_to_fetch(project, tmp_path_factory):
    commit_all(project.parent)
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "-q", "--depth", "1", project.parent.as_uri(), ".")
    result = diff(clone / "project", revision="HEAD~1")
    assert (result.status, "fetch-depth: 0" in result.stderr) == (2, True)


def test_a_partial_clone_is_not_filled_in_over_the_network(project, tmp_path_factory):
    edit(project / SPEC, "status: planned", "status: absent")
    commit_all(project.parent)
    git(project, "config", "uploadpack.allowFilter", "true")
    clone = tmp_path_factory.mktemp("clone")
    git(clone, "clone", "-q", "--filter=blob:none", project.parent.as_uri(), ".")
    result = diff(clone / "project", revision="HEAD~1")
    assert (result.status, "partial clone" in result.stderr) == (2, True)


def test_outside_git_there_is_nothing_to_compare_with(example):
    result = diff(example)
    assert (result.status, "not in a git repository" in result.stderr) == (2, True)


def test_the_work_tree_and_the_repository_are_untouched(project):
    def snapshot():
        return {path: path.stat().st_mtime_ns for path in project.parent.rglob("*")}

    edit(project / SPEC, "status: planned", "status: absent")
    before = snapshot()
    assert changes(project)
    assert snapshot() == before


def test_the_manuals_command(project):
    (script,) = fences_tested_by(__file__)
    assert run_fence(script, project).returncode == 0
    edit(project / COMPOSE, "256m", "1g")
    assert run_fence(script, project).returncode == 1
