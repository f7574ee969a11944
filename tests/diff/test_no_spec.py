"""`posture diff` in a repository that has no spec."""

import subprocess
import sys

import pytest

from posture import limits
from tests.authoring.support import fences_in
from tests.support import (
    commit_all,
    edit,
    fences_tested_by,
    git,
    require,
    run_fence,
    run_posture,
    write_files,
)

COMPOSE = """\
services:
  grader:
    image: grader:1
    network_mode: none
    cap_drop: [ALL]
  web:
    image: web:1
"""
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: box, labels: {app: box}}
spec:
  containers: [{name: box, image: box}]
"""
POLICY = """\
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec: {podSelector: {}, policyTypes: [Egress]}
"""
JOB = "  {name}:\n    runs-on: ubuntu-latest\n    steps: [run: make {name}]\n"
WORKFLOW = "on: pull_request\npermissions: {contents: read}\njobs:\n" + JOB.format(name="test")
PROXIED = """\
services:
  agent: {image: agent, networks: [inside]}
  proxy: {image: ubuntu/squid, networks: [inside, default], volumes: [./rules.conf:/etc/squid/squid.conf:ro]}
networks:
  inside: {internal: true}
"""
FILES = {
    "compose.yaml": COMPOSE,
    "k8s/pod.yaml": POD,
    "k8s/policy.yaml": POLICY,
    "run.sh": "#!/bin/sh\ndocker run --rm --network none box\n",
    "agent/compose.yaml": PROXIED,
    "agent/rules.conf": "http_access deny all\n",
    ".github/workflows/test.yml": WORKFLOW,
    ".gitignore": ".env\n*.override.yaml\n",
    "README.md": "Hello\n",
}
PTRACE = ("compose.yaml", "cap_drop: [ALL]\n", "cap_drop: [ALL]\n    cap_add: [SYS_PTRACE]\n")


@pytest.fixture
def folder(tmp_path):
    commit_all(write_files(tmp_path, FILES))
    return tmp_path


def change(folder, name, old, new):
    """With no `old`, `new` is added to the end. With no `new`, the file is deleted."""
    path = folder / name
    if new is None:
        path.unlink()
    elif old:
        edit(path, old, new)
    else:
        write_files(folder, {name: (path.read_text() if path.exists() else "") + new})


def gate(folder, *args):
    return run_posture("diff", "HEAD", *args, "--fail-on", "weaker", cwd=folder)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (*PTRACE, "SYS_PTRACE"),
        ("compose.yaml", "", "  extra: {image: extra, privileged: true}\n", "privileged"),
        ("compose.yaml", "", "  second: {image: 'grader:1'}\n", "`second`"),
        (
            "compose.yaml",
            "  grader:\n    image: grader:1\n    network_mode: none",
            "  new:\n    image: a",
            "new",
        ),
        ("compose.yaml", "cap_drop: [ALL]", "cap_drop: [ALL", "cannot be read"),
        ("compose.yaml", "", None, "grader"),
        ("new/compose.yaml", "", "services: {a: {image: a, volumes: ['/:/host']}}\n", "mount / "),
        ("compose.override.yml", "", "services: {grader: {privileged: true}}\n", "privileged"),
        ("k8s/policy.yaml", "[Egress]", "[Egress], egress: [{}]", "Pod/box"),
        ("k8s/policy.yaml", "", None, "Pod/box"),
        ("k8s/other.yaml", "", POD.replace("box", "other") + "  hostPID: true\n", "Pod/other"),
        ("run.sh", "--network none", "", "run.sh"),
        ("run.sh", "docker run --rm --network none box", "./submission", "run.sh"),
        ("bin/start", "", "#!/bin/sh\ndocker run --privileged box\n", "privileged"),
        ("k8s/pod.yaml", "", "  hostPID: [\n", "k8s/pod.yaml"),
        ("agent/rules.conf", "", None, "rules.conf"),
        ("agent/rules.conf", "deny", "allow", "agent/rules.conf"),
        (".github/workflows/test.yml", "contents: read", "contents: write", "contents"),
    ],
)
def test_a_widening_is_stopped_and_named(folder, name, old, new, said):
    change(folder, name, old, new)
    result = gate(folder)
    assert (result.status, said in result.stdout.split("\nCompared")[0]) == (1, True), result


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("README.md", "", "More\n"),
        ("compose.yaml", "grader:1", "grader:2"),
        ("compose.yaml", "  grader:", "  marker:"),
        ("compose.yaml", "", "  cache: {image: redis}\n"),
        ("compose.yaml", "  web:\n    image: web:1\n", ""),
        ("compose.override.yaml", "", "services: {grader: {privileged: true}}\n"),
        ("agent/rules.conf", "", "# A comment\n"),
        ("k8s/service.yaml", "", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"),
        ("notes.sh", "", "# Later, try docker run here.\n"),
        (".github/workflows/test.yml", "", JOB.format(name="lint")),
        (".github/workflows/test.yml", "", None),
        ("help.sh", "", 'echo "Now type: docker run box"\n'),
        (
            "flows/a.yaml",
            "",
            "apiVersion: example.org/v1\nkind: Flow\nmetadata: {name: a}\nspec: {containers: 2}\n",
        ),
        (
            "new/compose.yaml",
            "",
            "services: {a: {image: a, user: '1000:1000', cap_drop: [ALL], read_only: true}}\n",
        ),
        ("specs/api.yaml", "", "openapi: 3.1.0\n"),
    ],
)
def test_a_harmless_change_passes(folder, name, old, new):
    change(folder, name, old, new)
    result = gate(folder)
    assert (result.status, result.stderr) == (0, ""), result


def test_a_file_that_moves_is_followed(folder):
    git(folder, "mv", "compose.yaml", "docker-compose.yml")
    assert gate(folder).status == 0
    edit(folder / "docker-compose.yml", *PTRACE[1:])
    assert "SYS_PTRACE" in gate(folder).stdout


def test_a_change_behind_a_link_counts(folder):
    (folder / "compose.yaml").rename(folder / "stack.txt")
    (folder / "compose.yaml").symlink_to("stack.txt")
    commit_all(folder)
    edit(folder / "stack.txt", *PTRACE[1:])
    assert gate(folder).status == 1


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["--from", "compose.yaml"], 1),
        (["--from", "compose", "compose.yaml", "--target", "grader"], 1),
        (["--from", "compose.yaml", "--target", "web"], 0),
        (["--from", "run.sh", "--from", "compose.yaml", "--target", "grader"], 1),
        (["--from", "opaque", "compose.yaml"], 1),
        (["--from", "opaque", "*.yaml"], 1),
        (["--from", "opaque", "k8s"], 0),
        (["--from", "opaque", "compose.yaml", "--between", "web:\n", "web:1"], 0),
    ],
)
def test_from_names_what_to_compare(folder, args, status):
    change(folder, *PTRACE)
    assert gate(folder, *args).status == status


def test_from_starts_at_the_current_folder_and_takes_variables(folder):
    change(folder, "compose.yaml", "network_mode: none", "network_mode: ${NETWORK}")
    assert gate(folder / "k8s", "--from", "../compose.yaml", "--var", "NETWORK=none").status == 0
    assert gate(folder / "k8s", "--from", "../compose.yaml", "--var", "NETWORK=host").status == 1


@pytest.mark.parametrize(
    ("name", "old", "new"), [("compose.yaml", "", None), ("compose.yaml", "  grader:", "  marker:")]
)
def test_a_named_target_that_is_gone_never_passes(folder, name, old, new):
    change(folder, name, old, new)
    assert gate(folder, "--from", "compose.yaml", "--target", "grader").status == 1


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--from", "compose.yml"], "did you mean `compose.yaml`?"),
        (["--from", "compose.yaml", "--target", "gradr"], "did you mean `grader`?"),
        (["--from", "README.md"], "does not make its format plain"),
        (["--from", "a.override.yaml"], "git ignores a.override.yaml"),
        (["--target", "grader"], "add `--from"),
    ],
)
def test_a_slip_is_an_error_and_not_a_pass(folder, args, said):
    result = gate(write_files(folder, {"a.override.yaml": COMPOSE}), *args)
    assert (result.status, said in result.stderr) == (2, True), result


def test_each_format_says_what_was_compared_and_what_was_not(folder):
    change(folder, *PTRACE)
    write_files(
        folder, {"infra/vm.tf": "", "fw.sh": "iptables -F\n", "app.py": "print()\n", "sandbox.md": ""}
    )
    assert gate(folder).stdout.endswith(
        "Compared compose.yaml (grader and web).\n"
        "Not compared, although these changed and look like part of a sandbox:\n"
        "  fw.sh (a firewall script)\n"
        "  infra/vm.tf (Terraform)\n"
    )
    comment = gate(folder, "--format", "markdown").stdout
    assert all(text in comment for text in ("SYS_PTRACE", "Compared `compose.yaml`", "- `infra/vm.tf`"))
    found = gate(folder, "--format", "json").json
    assert {(each["subject"], each["file"], each["surface"]) for each in found["changes"]} == {
        ("grader", "compose.yaml", None)
    }
    assert found["compared"] == {"specs": False, "files": ["compose.yaml"]}
    assert [each["file"] for each in found["not_compared"]] == ["fw.sh", "infra/vm.tf"]


def test_a_project_that_binds_nothing_says_so(folder):
    run_posture("init", cwd=folder)
    commit_all(folder)
    change(folder, *PTRACE)
    result = gate(folder)
    assert "only the specs were compared" in result.stderr
    assert "compose.yaml (in the format compose)" in result.stdout
    assert gate(folder, "--from", "compose.yaml").status == 1


def test_adding_a_spec_does_not_switch_the_gate_off(folder):
    run_posture("init", cwd=folder)
    assert gate(folder).status == 0
    change(folder, *PTRACE)
    assert gate(folder).status == 1


def test_it_does_not_load_the_specs_models(folder):
    script = "import sys; from posture.cli.main import main; main(['diff', 'HEAD']); print(*sys.modules)"
    change(folder, *PTRACE)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, check=True
    )
    assert "SYS_PTRACE" in done.stdout
    assert "pydantic" not in done.stdout
    assert "posture.spec.model" not in done.stdout


def test_an_agents_settings_are_judged_by_the_starting_table(folder):
    commit_all(
        write_files(folder, {".claude/settings.json": '{"model": "a", "permissions": {"deny": ["x"]}}'})
    )
    edit(folder / ".claude/settings.json", '"a"', '"b"')
    assert gate(folder).status == 0
    write_files(folder, {".mcp.json": '{"mcpServers": {"mail": {"command": "mail"}}}'})
    assert gate(folder).status == gate(folder, "--from", ".claude/settings.json").status == 1


@pytest.mark.parametrize("name", ["values.yaml", "values-prod.yaml"])
def test_a_chart_is_rendered_with_each_file_of_values(folder, name):
    require("helm")
    chart = {
        "Chart.yaml": "apiVersion: v2\nname: box\nversion: 0.1.0\n",
        "templates/pod.yaml": POD + "  hostPID: {{ .Values.shared }}\n",
        **dict.fromkeys(("values.yaml", "values-prod.yaml"), "shared: false\n"),
    }
    commit_all(write_files(folder / "chart", chart).parent)
    edit(folder / "chart" / name, "false", "true")
    result = gate(folder)
    assert (result.status, "in Pod/box" in result.stdout, "Not compared" in result.stdout) == (1, True, False)


def test_a_kustomization_is_rendered_when_its_base_changes(folder):
    require("kubectl")
    files = {
        "k8s/kustomization.yaml": "resources: [pod.yaml]\n",
        "prod/kustomization.yaml": "resources: [../k8s]\n",
    }
    commit_all(write_files(folder, files))
    change(folder, "k8s/pod.yaml", "", "  hostPID: true\n")
    assert gate(folder, "--format", "json").json["compared"]["files"] == sorted(files)
    assert gate(folder).status == 1


def test_a_change_that_no_overlay_shows_is_uncertain(folder):
    require("kubectl")
    patch = "{target: {kind: Pod}, patch: '- {op: add, path: /spec/hostPID, value: false}'}"
    files = {
        "k8s/kustomization.yaml": "resources: [pod.yaml]\n",
        "prod/kustomization.yaml": f"resources: [../k8s]\npatches: [{patch}]\n",
    }
    commit_all(write_files(folder, files))
    change(folder, "k8s/pod.yaml", "", "  hostPID: true\n")
    report = gate(folder).stdout
    assert report.startswith("may be weaker")
    assert "if this base is deployed without an overlay" in report


def test_a_missing_tool_matters_only_if_the_chart_changed(folder, tmp_path_factory, monkeypatch):
    commit_all(write_files(folder, {"chart/Chart.yaml": "apiVersion: v2\nname: box\nversion: 0.1.0\n"}))
    programs = tmp_path_factory.mktemp("bin")
    (programs / "git").symlink_to(require("git"))
    monkeypatch.setenv("PATH", str(programs))
    change(folder, "README.md", "", "More\n")
    assert gate(folder).status == 0
    change(folder, "chart/values.yaml", "", "shared: true\n")
    assert gate(folder).status == 2


def test_a_file_that_cannot_be_read_is_not_said_to_be_compared(folder):
    change(folder, "compose.yaml", "", "  [\n")
    found = gate(folder, "--format", "json").json
    assert (found["complete"], "compose.yaml" in found["compared"]["files"]) == (False, False)
    assert "compose.yaml" in [each["file"] for each in found["not_compared"]]


def test_the_manuals_commands(folder):
    change(folder, *PTRACE)
    shown = next(each.content for each in fences_in("README.md") if each.info == "text")
    for command in "".join(fences_tested_by(__file__)).splitlines():
        done = run_fence(command, folder)
        assert (done.returncode, done.stdout.startswith(shown)) == (1, True), done.stdout


def test_a_new_file_that_is_too_large_to_read_does_not_pass(folder):
    write_files(folder, {"new/compose.yaml": COMPOSE + "#" * limits.CONFIG_BYTES})
    result = gate(folder)
    assert (result.status, "larger than the limit" in result.stdout) == (1, True)
