"""The two guards of a pull request, from `init` to the exit status."""

import json

import pytest

from tests.diff.support import diff, started
from tests.support import TODAY, commit_all, edit, from_yaml, run_posture, to_yaml, write_files

SPEC = "specs/snippet-runner.yaml"
COMPOSE = "deploy/compose.yaml"


def weaker(folder):
    return [
        each for each in diff(folder, "--format", "json").json["changes"] if each["direction"] == "weaker"
    ]


def test_a_gain_is_named_with_its_line_in_every_format(tmp_path):
    edit(started(tmp_path, "compose") / "compose.yaml", "[CHOWN]", "[CHOWN, NET_RAW]")
    (change,) = weaker(tmp_path)
    assert (change["aspect"], change["after"], change["certain"]) == ("capability grant", "NET_RAW", True)
    assert (change["file"], change["line"]) == ("compose.yaml", 9)
    assert "the code gains capability NET_RAW\n  --> compose.yaml:9" in diff(tmp_path).stdout
    (row,) = (
        line for line in diff(tmp_path, "--format", "markdown").stdout.splitlines() if "NET_RAW" in line
    )
    assert "the code gains capability `NET_RAW`<br>it can forge and capture packets | `compose.yaml:9`" in row


def test_one_cause_is_said_once_even_after_sync(tmp_path):
    edit(started(tmp_path, "kubernetes") / "deploy/job.yaml", "emptyDir: {}", "hostPath: {path: /srv}")
    assert run_posture("sync", "--today", TODAY, cwd=tmp_path).status == 0
    text = diff(tmp_path).stdout
    assert text.startswith("weaker: box/box: in container, the code gains mount /srv (writable)\n")
    assert text.count("weaker: ") == text.count("filesystem.host-paths") == 1
    assert "\n      filesystem.host-paths status: enforced -> absent\n" in text
    assert diff(tmp_path, "--format", "markdown").stdout.startswith("## Isolation posture: 1 weaker")
    assert {"mount grant", "status", "config of container"} <= {each["aspect"] for each in weaker(tmp_path)}


def test_a_comment_quotes_no_rule_of_a_policy_if_any_network_answer_is_withheld(tmp_path):
    spec = from_yaml((started(tmp_path, "kubernetes") / "specs/box.yaml").read_text(encoding="utf-8"))
    spec["environments"]["box"]["controls"]["network.egress-default-deny"]["withheld"] = True
    commit_all(write_files(tmp_path, {"specs/box.yaml": to_yaml(spec, sort_keys=False)}))
    edit(tmp_path / "deploy/policy.yaml", "192.0.2.0/28", "10.43.0.0/16")
    comment = diff(tmp_path, "--format", "markdown").stdout
    assert ("network.no-internal-reach" in comment, "10.43" in comment) == (True, False)


def test_a_mount_named_by_a_variable_may_be_a_device(tmp_path):
    write_files(tmp_path, {"run.sh": 'docker run -v "$X":/w box\n'})
    found = run_posture("inspect", "command", "run.sh", "--format", "json", cwd=tmp_path).json
    assert found["controls"]["privilege.no-host-sharing"]["verdict"] == "cannot-tell"


def test_what_cannot_be_shown_harmless_may_be_weaker(tmp_path):
    edit(started(tmp_path, "compose") / "compose.yaml", "./work:/work", "./work:/work\n    novelty: 1")
    commit_all(tmp_path)
    edit(tmp_path / "compose.yaml", "novelty: 1", "novelty: 2")
    assert [(each["aspect"], each["certain"]) for each in weaker(tmp_path)] == [("unjudged setting", False)]
    assert diff(tmp_path).stdout.startswith("may be weaker: ")


def test_a_comment_counts_but_never_names_a_grant_that_bears_on_a_withheld_answer(example):
    edit(example / SPEC, "how: 256 MiB.", "how: 256 MiB.\n        withheld: true")
    commit_all(example)
    edit(example / COMPOSE, "256m", "7g")
    comment = diff(example, "--format", "markdown", "--fail-on", "weaker")
    assert (comment.status, "GiB" in comment.stdout, "memory" in comment.stdout) == (1, False, False)
    assert "hidden: 1 change" in comment.stdout


def test_a_comments_log_quotes_no_line_of_an_invalid_spec(example):
    commit_all(example)
    edit(example / SPEC, "how: 256 MiB.", "how: 256 MiB.\n        internal: the key: under the mat")
    done = diff(example, "--format", "markdown")
    assert (done.status, "mat" in (done.stdout + done.stderr).replace("format", "")) == (1, False)
    assert f"error[invalid-yaml]: {SPEC}:" in done.stderr


def test_a_renamed_file_passes_but_its_grants_are_still_compared(example):
    commit_all(example)
    (example / COMPOSE).rename(example / "deploy/worker.yaml")
    edit(example / SPEC, COMPOSE, "deploy/worker.yaml")
    assert weaker(example) == []
    edit(example / "deploy/worker.yaml", "256m", "1g")
    assert [each["aspect"] for each in weaker(example)] == ["limit grant"]


@pytest.mark.parametrize(("work", "gained"), [("../work", []), ("./work", ["./ops/work (writable)"])])
def test_relative_mounts_start_from_where_a_compose_file_has_moved(tmp_path, work, gained):
    text = (started(tmp_path, "compose") / "compose.yaml").read_text(encoding="utf-8")
    (tmp_path / "compose.yaml").unlink()
    write_files(tmp_path, {"ops/compose.yaml": text.replace("./work", work).replace("./data", "../data")})
    edit(tmp_path / "specs/box.yaml", "- compose.yaml", "- ops/compose.yaml")
    assert [each["after"] for each in weaker(tmp_path)] == gained


def test_a_second_bound_file_cannot_cover_for_the_first(example):
    commit_all(example)
    write_files(example, {"deploy/strict.yaml": "services:\n  worker:\n    mem_limit: 128m\n"})
    edit(example / SPEC, COMPOSE, f"{COMPOSE}, deploy/strict.yaml")
    assert weaker(example) == []
    edit(example / COMPOSE, "256m", "1g")
    assert [(each["aspect"], each["certain"]) for each in weaker(example)] == [("limit grant", False)]


def test_a_project_that_moved_is_followed(example):
    commit_all(example.parent)
    moved = example.rename(example.with_name("security"))
    assert diff(moved).stdout.startswith("no changes since HEAD\n")
    edit(moved / COMPOSE, "256m", "1g")
    assert [each["aspect"] for each in weaker(moved)] == ["limit grant"]


def test_an_ignored_config_says_how_to_go_on(example):
    commit_all(write_files(example, {".gitignore": "deploy/\n"}))
    assert diff(example).status == 0
    assert f"git add -f {COMPOSE}" in diff(example, "--fail-on", "weaker").stderr


def advised(example, fixed):
    affected = {"package": {"ecosystem": "PyPI", "name": "box"}}
    affected["ranges"] = [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}, {"fixed": fixed}]}]
    record = {"id": "EXAMPLE-2026-1", "modified": "2026-01-01T00:00:00Z", "affected": [affected]}
    write_files(
        example, {"posture.yaml": "format: 1\nadvisories: osv.json\n", "osv.json": json.dumps(record)}
    )


@pytest.mark.parametrize(
    ("old", "new", "fixed", "aspects"),
    [
        ("1.0", "2.0", "2.0", []),
        ("1.0", "1.0", "0.9", ["advisory"]),
        ("pypi/box", "pypi/boxes", "2.0", ["advisory", "component"]),
    ],
)
def test_an_advisory_may_go_only_with_an_upgrade(example, old, new, fixed, aspects):
    spec = from_yaml((example / SPEC).read_text(encoding="utf-8"))
    boundary = next(iter(spec["environments"]["worker"]["boundaries"].values()))
    boundary["component"] = {"purl": "pkg:pypi/box", "version": "1.0"}
    write_files(example, {SPEC: to_yaml(spec, sort_keys=False)})
    advised(example, "2.0")
    commit_all(example)
    edit(example / SPEC, old, new)
    advised(example, fixed)
    assert [each["aspect"] for each in weaker(example)] == aspects
    assert "EXAMPLE" not in diff(example, "--format", "markdown").stdout


@pytest.mark.parametrize(("date", "aspects"), [("2026-12-01", ["record"]), ("2026-12-20", [])])
def test_a_probe_record_may_read_better_only_after_a_new_run(example, date, aspects):
    def record(date, verdict):
        controls = {"privilege.capabilities": {"verdict": verdict, "reason": "Seen."}}
        write_files(example, {"probe.json": json.dumps({"format": 1, "date": date, "controls": controls})})

    edit(
        example / SPEC, "\nevidence:\n", "\nevidence:\n  run: {kind: probe, path: probe.json, says: A run.}\n"
    )
    record("2026-12-01", "contradicted")
    commit_all(example)
    record(date, "holds")
    assert [each["aspect"] for each in weaker(example)] == aspects
