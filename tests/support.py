"""What most tests need: running the command, editing a project, and git."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from posture.cli.main import main

REPOSITORY = Path(__file__).resolve().parent.parent
EXAMPLE = REPOSITORY / "tests" / "projects" / "snippet-runner"
TODAY = "2026-12-25"
WORDPRESS_TODAY = "2026-12-29"  # The day of the WordPress specs' last review.


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run_posture(*args, cwd=REPOSITORY):
    """Run a command in this process, which is much quicker than starting one."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with contextlib.chdir(cwd), contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
    return Result(status, stdout.getvalue(), stderr.getvalue())


def today_in(project):
    return WORDPRESS_TODAY if project == REPOSITORY else TODAY


def require(program):
    """The path of a program. Without it the test is skipped, or fails in CI, which installs everything."""
    found = shutil.which(program) or shutil.which(program, path=Path(sys.executable).parent)
    if found is None:
        (pytest.fail if os.environ.get("POSTURE_REQUIRE_TOOLS") else pytest.skip)(
            f"{program} is not installed"
        )
    return found


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def git(folder, *args):
    settings = (
        "user.name=Test",
        "user.email=test@example.org",
        "commit.gpgsign=false",
        "maintenance.auto=false",
    )
    identity = [word for setting in settings for word in ("-c", setting)]
    command = [require("git"), *identity, *map(str, args)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def commit_all(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main", "--template=")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Change")
    return git(folder, "rev-parse", "HEAD")


def fences_tested_by(test_file):
    """The text of each fence in the manual that names this test file, which must then run it."""
    name = Path(test_file).resolve().relative_to(REPOSITORY).as_posix()
    pattern = rf"^```sh[^\n]* tested-by={re.escape(name)}(?: [^\n]*)?\n(.*?)^```"
    pages = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
    found = [each for page in pages for each in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)]
    assert found, f"no fence in the manual names {name}"
    return found


def run_fence(script, cwd):
    """Run a fence of the manual with this environment's `posture` and `python`."""
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        ["sh", "-ec", script], cwd=cwd, env=environment, capture_output=True, text=True, input=""
    )


def load_yaml(path):
    return from_yaml(path.read_bytes())


def from_yaml(text):
    """With libyaml, which is ten times as fast as `yaml.safe_load`."""
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def to_yaml(value, **options):
    return yaml.dump(value, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), **options)
