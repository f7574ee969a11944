"""What a bare `posture init` finds in a repository."""

import re
import shlex

import pytest

from posture.authoring import suggesting
from tests.authoring.support import ACCEPT, JAIL, POD, environment_in, init, loud_rules, posture
from tests.support import commit_all, edit, require, write_files

CI = "on: [push, pull_request]\njobs:\n  sandbox:\n    runs-on: ubuntu-latest\n    steps: [run: make test]\n"
# What most repositories have, and none of which holds other people's code.
USUAL = {
    ".github/workflows/ci.yml": CI,
    "compose.yaml": "services:\n  app: {image: app}\n  db: {image: postgres}\n",
    "scripts/release.sh": "docker run --rm builder\n",
    "tests/sandbox/compose.yaml": "services:\n  sandbox: {image: a, network_mode: none}\n",
    "docs/index.html": '<iframe src="https://example.org/video"></iframe>',
}
CHART = {
    "chart/Chart.yaml": "apiVersion: v2\nname: box\nversion: 0.1.0\n",
    "chart/values.yaml": "runtime: gvisor\nservices:\n  default: {image: box}\n",
    "chart/values-prod.yaml": "runtime: runc\n",
    "chart/templates/pod.yaml": POD + "  runtimeClassName: {{ .Values.runtime }}\n",
}
STRANGERS = CI.replace("[push, pull_request]", "pull_request").replace("ubuntu-latest", "self-hosted")


def suggested(output):
    return [shlex.split(line)[3:] for line in output.splitlines() if re.match(" +posture init", line)]


def prose(output):
    return " ".join(output.split())


@pytest.mark.parametrize(
    ("files", "command", "said"),
    [
        (
            {"ops/compose.yaml": "services:\n  api: {image: a}\n  grader: {image: b}\n"},
            "compose ops/compose.yaml --target grader",
            "its name has `grader`",
        ),
        (
            {"ops/compose.yaml": "services:\n  api: {image: a}\n  b: {image: b, runtime: runsc}\n"},
            "compose ops/compose.yaml --target b",
            "it mentions `runsc`",
        ),
        (
            {"etc/py.cfg": JAIL, "src/run.py": 'start("--config", "etc/py.cfg")\n', "b.py": "  # py.cfg\n"},
            "nsjail etc/py.cfg --watch src/run.py",
            "src/run.py (it names this file)",
        ),
        (
            {"run.sh": "docker run --network none a\n", "closed.sh": "iptables -P OUTPUT DROP\n"},
            "command run.sh --watch closed.sh",
            "closed.sh (a firewall script)",
        ),
        ({".claude/settings.json": "{}"}, "opaque .claude/settings.json", "an AI agent's settings"),
        (
            {".github/workflows/pr.yml": STRANGERS},
            "github-actions .github/workflows/pr.yml",
            "a pull request's",
        ),
        (
            {"src/launch.py": "import docker\ndocker.from_env().containers.run(image)\n"},
            "opaque src/launch.py",
            'a Docker SDK. See "Code that calls an SDK"',
        ),
        (
            {"src/a.ts": "import { Box } from '@e2b/code-interpreter'\n"},
            "opaque src/a.ts",
            'a hosted sandbox\'s SDK. See "Code that calls an SDK"',
        ),
        (
            {"infra/runner/vm.tf": "", "infra/runner/net.tf": ""},
            "opaque infra/runner/*.tf*",
            'See "Terraform"',
        ),
        ({"src/box.c": "unshare(CLONE_NEWNET);\n"}, "opaque src/box.c", "code that confines a process"),
        (CHART, "helm chart --watch chart/values-prod.yaml", "it mentions `gvisor`"),
    ],
)
def test_the_sandbox_alone_is_suggested_and_its_command_works(tmp_path, files, command, said):
    if files is CHART:
        require("helm")
    output = init(write_files(tmp_path, {**USUAL, **files}), "box").stdout
    assert suggested(output) == [["--from", *command.split()]]
    assert said in prose(output)
    assert "filled in specs/box.yaml" in init(tmp_path, "box", *suggested(output)[0], *ACCEPT).stdout
    assert loud_rules(tmp_path) == {"unfinished-draft"}


def test_with_no_sign_it_says_so_and_lists_what_there_is(tmp_path):
    output = init(write_files(tmp_path, USUAL)).stdout
    assert "Nothing here shows where other people's code runs" in output
    assert suggested(output) == [["--from", "compose", "compose.yaml", "--target", "app"]]


def test_it_says_when_it_finds_nothing(tmp_path):
    assert "Found no sandbox here" in init(write_files(tmp_path, {".github/workflows/ci.yml": CI})).stdout


def test_terraform_is_mentioned_beside_a_likelier_sandbox(tmp_path):
    output = init(write_files(tmp_path, {"jail.cfg": JAIL, "infra/main.tf": ""})).stdout
    assert 'There is also Terraform, in infra/main.tf. See "Terraform"' in prose(output)


def test_a_chart_that_cannot_be_rendered_is_still_named(tmp_path):
    output = init(write_files(tmp_path, {**CHART, "chart/templates/b.yaml": '{{ fail "no" }}'})).stdout
    assert suggested(output) == [["--from", "opaque", "chart"]]
    assert "cannot be read yet" in prose(output)


def test_a_search_that_stops_early_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(suggesting, "_MOST_FILES_SEARCHED", 1)
    assert "were searched" in init(write_files(tmp_path, USUAL)).stdout


def test_a_watched_file_is_guarded(tmp_path):
    write_files(tmp_path, {"pod.yaml": POD, "infra/net.tf": "open = false\n"})
    assert "matches no file" in init(tmp_path, "--from", "pod.yaml", "--watch", "infra/*.hcl").stderr
    assert init(tmp_path, "--from", "pod.yaml", "--watch", "infra/*.tf", *ACCEPT).status == 0
    (boundary,) = environment_in(tmp_path / "specs" / "runner.yaml")["boundaries"].values()
    assert boundary["watch"] == [{"files": ["infra/*.tf"]}]
    commit_all(tmp_path)
    edit(tmp_path / "infra" / "net.tf", "false", "true")
    result = posture(tmp_path, "diff", "HEAD", "--fail-on", "weaker")
    assert (result.status, "Not compared" in result.stdout) == (1, False)
