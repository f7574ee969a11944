import json
import subprocess

import pytest
import yaml
from jsonschema import Draft7Validator

from posture.authoring.sandbox import KINDS
from posture.spec.checklist import builtin_checklist
from tests.authoring.support import ACCEPT, HARDENED, init, loud_rules
from tests.support import EXAMPLE, REPOSITORY, edit, require, run_posture, write_files

TEAM = REPOSITORY / "examples" / "team-checklist"
AGENT = REPOSITORY / "examples" / "agent-sandbox"
SPEC = "specs/snippet-runner.yaml"
SCREENING = """intake.screening:
        status: not-applicable
        how: Running any snippet is the purpose of the service."""
SOURCE = f"""kind: source
    repo: https://example.org/runner
    commit: {"1234567890" * 4}
    path: a.py
    lines: 3
    contains: 404"""


class TextDates(yaml.SafeLoader):
    """As an editor reads YAML: JSON has no dates."""


TextDates.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def is_valid(path, *name, cwd):
    schema = run_posture("schema", *name, cwd=cwd).json
    return Draft7Validator(schema).is_valid(yaml.load(path.read_text(encoding="utf-8"), TextDates))


def check_jsonschema(schema, *paths):
    command = [require("check-jsonschema"), "--schemafile", schema, *paths]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["spec", "settings", "checklist"])
def test_each_schema_is_valid_and_describes_every_key(tmp_path, name):
    schema = run_posture("schema", name, cwd=tmp_path).json
    Draft7Validator.check_schema(schema)
    for mapping in (schema, *schema["definitions"].values()):
        assert all(key["description"] for key in mapping.get("properties", {}).values())


def test_each_control_is_described_by_its_question(tmp_path):
    controls = run_posture("schema", cwd=tmp_path).json["definitions"]["Controls"]["properties"]
    for control in builtin_checklist().controls.values():
        assert controls[control.id]["description"].startswith(control.question)


def test_check_jsonschema_accepts_our_specs_and_what_init_writes(tmp_path, example):
    project = write_files(tmp_path / "new", {"compose.yaml": HARDENED})
    assert init(project, "--from", "compose", "compose.yaml", *ACCEPT).status == 0
    for kind in KINDS:
        assert init(project, kind, "--kind", kind).status == 0
    folders = {project, EXAMPLE, REPOSITORY, *(REPOSITORY / "examples").iterdir()} - {TEAM, AGENT}
    specs = [path for folder in folders for path in folder.glob("specs/*.yaml")]
    done = check_jsonschema(project / "posture.schema.json", *specs)
    assert done.returncode == 0, done.stdout

    edit(example / SPEC, "status: absent", "status: missing")
    assert check_jsonschema(project / "posture.schema.json", example / SPEC).returncode == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format: 1", "format: 1\nx-ticket: {any: [thing]}"),
        ("environments:\n", "environments:\n  x-shared: 1\n"),
        ("controls:\n", "controls:\n  x-note: text\n"),
        ("status: absent", "status: absent\n        x-owner: me"),
        ("reaches: [scratch]", "reaches: scratch"),
        ("files: [deploy/compose.yaml]", "files: deploy/compose.yaml"),
        (SCREENING, "intake.screening: unknown"),
        (SCREENING, "intake.screening: {status: unknown}"),
        (SCREENING, "intake.*: unknown"),
        (SCREENING, "intake.*: {status: unknown, how: Nobody has looked.}"),
        ("version: 1.15.1", "version: 1.10"),
        ("kind: link\n    url: https://example.org/audits/2026", SOURCE),
        ("environments:\n", "environments:\n  copy: {inherits: snippet-runner/worker}\n"),
        ("environments:\n", "environments:\n  bare: {name: Bare, execution: runs, boundaries: none}\n"),
        (
            "controls:\n",
            "accepted:\n  CVE-2026-1: {reason: a, by: b, until: 2027-03-01, basis: temporary}\ncontrols:\n",
        ),
    ],
)
def test_it_accepts_what_check_reads(example, old, new):
    edit(example / SPEC, old, new)
    assert not loud_rules(example) & {"invalid-yaml", "invalid-spec", "unknown-reference"}
    assert is_valid(example / SPEC, cwd=example)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format: 1", "format: 2"),
        ("out_of_scope:", "out-of-scope:"),
        ("id: snippet-runner", "id: Snippet Runner"),
        ("  visitor:", "  Visitor One:"),
        ("status: absent", "status: missing"),
        ("status: absent", "state: absent"),
        ("absent\n        how: Visitors need no account.\n", "partial\n"),
        ("intake.screening:", "intake.screenin:"),
        (SCREENING, "intake.screening: enforced"),
        (SCREENING, "intake.*: {status: enforced, how: All of it.}"),
        (SCREENING, "intak.*: unknown"),
        ("kind: microvm", "kind: other"),
        ("kind: link", "kind: file"),
        ("kind: link", "kind: rumour"),
        ("files: [deploy/compose.yaml]", "files: []"),
        ("    execution: runs\n", ""),
        ("environments:\n", "environments:\n  bare: {name: Bare, execution: runs, boundaries: some}\n"),
        (
            "controls:\n",
            "accepted:\n  stale-review: {reason: a, by: b, until: 2027-03-01, basis: temporary}\ncontrols:\n",
        ),
    ],
)
def test_it_rejects_what_check_rejects(example, old, new):
    edit(example / SPEC, old, new)
    assert loud_rules(example) & {"invalid-spec", "unknown-reference", "invalid-acceptance"}
    assert not is_valid(example / SPEC, cwd=example)


@pytest.mark.parametrize("spec", [TEAM / "specs/coding-agent.yaml", AGENT / "specs/analyst.yaml"])
def test_added_controls_are_known_only_in_their_project(tmp_path, spec):
    assert is_valid(spec, cwd=spec.parent)
    assert not is_valid(spec, cwd=tmp_path)


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("settings", "posture.yaml", "checklists", "checklist"),
        ("checklist", "agents.yaml", "level: should", "level: may"),
        ("checklist", "agents.yaml", "agent.approval", "approval"),
    ],
)
def test_the_other_two_schemas(tmp_path, name, file, old, new):
    path = write_files(tmp_path, {"copy.yaml": (TEAM / file).read_text()}) / "copy.yaml"
    assert is_valid(path, name, cwd=tmp_path)
    edit(path, old, new)
    assert not is_valid(path, name, cwd=tmp_path)


def test_broken_settings_stop_the_spec_schema_and_keep_the_old_file(tmp_path):
    write_files(tmp_path, {"posture.yaml": "format: 1\nchecklists: gone.yaml\n", "schema.json": "old"})
    result = run_posture("schema", "--out", "schema.json", cwd=tmp_path)
    assert (result.status, (tmp_path / "schema.json").read_text()) == (2, "old")
    assert "gone.yaml" in result.stderr
    assert run_posture("schema", "settings", "--out", "schema.json", "--force", cwd=tmp_path).status == 0
    assert "checklists" in json.loads((tmp_path / "schema.json").read_text())["properties"]


def test_out_replaces_a_schema_but_no_other_file(example):
    assert [run_posture("schema", "--out", "s.json", cwd=example).status for _ in range(2)] == [0, 0]
    edit(example / "s.json", '"minLength": 1', '"minLength": 9')
    assert run_posture("schema", "--out", "s.json", cwd=example).status == 2
    assert run_posture("schema", "--out", "runbook.md", cwd=example).status == 2
    assert "Stop all runs" in (example / "runbook.md").read_text()


@pytest.mark.parametrize("name", ["renovate.json", "api.schema.json"])
def test_a_config_or_another_schema_is_replaced_only_by_force(tmp_path, name):
    text = '{"$schema": "https://example.org/schema.json", "title": "API", "properties": {}}'
    write_files(tmp_path, {name: text})
    assert (run_posture("schema", "--out", name, cwd=tmp_path).status, (tmp_path / name).read_text()) == (
        2,
        text,
    )
    assert run_posture("schema", "--out", name, "--force", cwd=tmp_path).status == 0
    for which in ("settings", "checklist", "spec"):
        assert run_posture("schema", which, "--out", name, cwd=tmp_path).status == 0
