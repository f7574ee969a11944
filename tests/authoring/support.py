"""What the tests of init, the tutorial and the CI recipes share."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from posture.spec.checklist import builtin_checklist
from tests.support import EXAMPLE, REPOSITORY, TODAY, load_yaml, run_posture

HARDENED = (EXAMPLE / "deploy" / "compose.yaml").read_text()
ACCEPT = ("--accept-gaps", "Platform team", "90d")
BOX = """\
services:
  box:
    image: box
    mem_limit: 256m
    read_only: true
"""
JAIL = "time_limit: 5\ncgroup_mem_max: 67108864\ncgroup_mem_swap_max: 0\n"
POD = """\
apiVersion: v1
kind: Pod
metadata: {name: runner}
spec:
  containers:
    - name: code
      image: runner
      securityContext: {runAsUser: 1000}
      resources: {limits: {memory: 1Gi}}
"""
_SPEC = """\
format: 1
id: box
name: Box
summary: Runs code.
authority: operator
owner: {name: Team, contact: team@example.org}
reviewed: 2026-12-01
untrusted_code: {what: Scripts., submitters: anyone}
attackers:
  anyone: {name: Anyone, capability: novel-exploits, automated: true}
evidence:
  report: {kind: link, url: "https://example.org/report", says: A report., date: 2026-12-01}
environments:
  main:
    name: Main
    execution: runs
    evidence: [report]
    boundaries:
      box: {kind: container, name: Box, config: {format: compose, files: [compose.yaml]}}
    controls:
"""


def spec_with(answers):
    """It ends inside the `controls` of its one environment, where the rest is unknown."""
    return _SPEC + "".join(f"      {layer}.*: unknown\n" for layer in builtin_checklist().layers) + answers


class Fence(NamedTuple):
    info: str
    content: str


def fences_in(page):
    tokens = MarkdownIt().parse((REPOSITORY / page).read_text(encoding="utf-8"))
    return [Fence(token.info, token.content) for token in tokens if token.type == "fence"]


def posture(folder, *args):
    return run_posture(*args, "--today", TODAY, cwd=folder)


def init(folder, *args):
    return posture(folder, "init", *args)


def findings(folder):
    return run_posture("check", "--format", "json", "--today", TODAY, cwd=folder).json["findings"]


def loud_rules(folder):
    return {finding["rule"] for finding in findings(folder) if finding["level"] != "note"}


def load(path):
    return load_yaml(path)


def environment_in(spec_path):
    (environment,) = load(spec_path)["environments"].values()
    return environment


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def shell_environment(scripts=None, **variables):
    """No git settings of the machine's, and first on PATH the given folder or this Python's own scripts."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("GIT", "PYTHON"))}
    identity = {"NAME": "Test", "EMAIL": "test@example.org"}
    return {
        **inherited,
        **{f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()},
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "PATH": os.pathsep.join([str(scripts or sysconfig.get_path("scripts")), os.environ["PATH"]]),
        **{key: str(value) for key, value in variables.items()},
    }


def run_shell(script, folder, environment, shell=("bash", "-e")):
    """The status, with standard output and standard error together in `stdout`."""
    return subprocess.run(
        [*shell, "-c", script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )


def dependency_folders():
    """Where this Python finds installed packages. A .pth file in them is not followed from another one."""
    return [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
