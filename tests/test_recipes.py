"""Each recipe of the manual, from its setup to the pull request that it stops."""

import re

import pytest

from tests.support import (
    REPOSITORY,
    commit_all,
    edit,
    fences_tested_by,
    from_yaml,
    require,
    run_posture,
    to_yaml,
    write_files,
)

PAGE = (REPOSITORY / "docs/recipes.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
FENCE = re.compile(r'^```(\w+)(?: title="(.*)"| .*)?\n((?s:.*?))^```', re.MULTILINE)
REPORT = '<testsuite><testcase name="test_no_network"/><testcase name="test_no_metadata"/></testsuite>'
# The files that a recipe takes for granted.
FILES = {
    "chart/Chart.yaml": "apiVersion: v2\nname: runner\nversion: 0.1.0\n",
    "chart/values.yaml": "privileged: false\n",
    "chart/templates/pod.yaml": """\
apiVersion: v1
kind: Pod
metadata: {name: runner}
spec:
  containers:
    - name: runner
      image: example.org/runner:1
      securityContext:
        privileged: {{ .Values.privileged }}
""",
    ".devcontainer/Dockerfile": "FROM node:22\nCOPY firewall.sh /usr/local/bin/\n",
    ".devcontainer/firewall.sh": """\
#!/bin/sh
for host in packages.example.org; do
  iptables -A OUTPUT -d "$host" -j ACCEPT
done
iptables -P OUTPUT DROP
""",
    "infra/sandbox/machine.tf": """\
resource "aws_instance" "job" {
  metadata_options {
    http_endpoint = "disabled"
  }
}
""",
    "infra/sandbox/production.tfvars": 'size = "small"\n',
    "pytest.xml": REPORT,
}


def add_to_a_new_spec(folder, path, part):
    assert run_posture("init", "runner", "--accept-gaps", "Platform", "90d", cwd=folder).status == 0
    spec = from_yaml((folder / path).read_text(encoding="utf-8"))
    (environment,) = spec["environments"].values()
    added = part["environments"]["runner"]
    environment |= {**added, "controls": {**environment["controls"], **added["controls"]}}
    spec |= {**part, "environments": {"runner": environment}}
    write_files(folder, {path: to_yaml(spec, sort_keys=False)})


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe(tmp_path, title):
    if "Helm" in title:
        require("helm")
    commit_all(write_files(tmp_path, FILES))
    fences = FENCE.findall(RECIPES[title])
    assert [language for language, _, _ in fences[-3:]] == ["sh", "diff", "text"]
    for language, path, text in fences:
        if language == "sh":
            assert text in fences_tested_by(__file__)
            done = run_posture(*text.split()[1:], cwd=tmp_path)
            assert done.status == 0, done.stdout + done.stderr
            commit_all(tmp_path)
        elif language == "diff":
            edit(tmp_path / path, *(line[1:] for line in text.splitlines()))
        elif language == "text":
            done = run_posture("diff", "main", "--fail-on", "weaker", cwd=tmp_path)
            assert (done.status, done.stdout[: len(text)]) == (1, text)
        elif path.startswith("specs/"):
            add_to_a_new_spec(tmp_path, path, from_yaml(text))
        else:
            write_files(tmp_path, {path: text})
