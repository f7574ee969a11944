"""Follows docs/tutorial.md word for word, with the wheel installed in an environment of its own."""

import datetime
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.authoring.support import dependency_folders, fences_in, run_shell, shell_environment
from tests.support import REPOSITORY, edit, fences_tested_by, require, run_posture


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def installed(tmp_path):
    """The scripts folder of a new environment. Only the dependencies come from the current one."""
    venv, python = tmp_path / "venv", tmp_path / "venv" / "bin" / "python"
    run(
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        REPOSITORY,
        cwd=tmp_path,
    )
    (wheel,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", wheel)
    packages = run(python, "-I", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    Path(packages, "dependencies.pth").write_text("\n".join(dependency_folders()))

    scripts = python.parent
    where = 'command -v posture; python -c "import posture; print(posture.__file__)"'
    found = run_shell(where, tmp_path, shell_environment(scripts)).stdout.splitlines()
    assert found == [str(scripts / "posture"), str(Path(packages, "posture", "__init__.py"))]
    return scripts


def apply_edits(path, diff):
    for change in diff.split("\n\n"):
        old, new = (
            "".join(f"{line[1:]}\n" for line in change.splitlines() if line[0] == sign) for sign in "-+"
        )
        edit(path, old, new)


def test_the_tutorial_word_for_word(installed, tmp_path):
    require("git")
    folder = tmp_path / "team"
    folder.mkdir()
    output, scripts, statuses = "", [], []

    def check(days):
        return run_posture(
            "check", "--today", datetime.date.today() + datetime.timedelta(days), cwd=folder
        ).status

    for fence in fences_in("docs/tutorial.md"):
        language, *options = fence.info.split()
        if language == "sh":
            days = 100 if "--renew" in fence.content else 0
            before = check(days)
            done = run_shell(fence.content, folder, shell_environment(installed), ("sh", "-e"))
            output = done.stdout
            assert done.returncode == int("exit=1" in options), f"{fence.content}\n{output}"
            scripts.append(fence.content)
            commands = " ".join(re.findall(r"^posture (\w+)", fence.content, re.MULTILINE))
            statuses.append((commands, before, check(days)))
        elif language == "text":
            assert all(passage in output for passage in fence.content.split("...\n")), output
        else:
            apply_edits(folder / re.fullmatch('diff title="(.+)"', fence.info)[1], fence.content)

    assert scripts == fences_tested_by(__file__)
    # The config change and the lapse each fail the check, and the tutorial's commands mend each.
    assert statuses[-3:] == [("sync", 1, 1), ("accept", 1, 0), ("accept", 1, 0)]
    assert run_posture("diff", "HEAD", "--fail-on", "weaker", cwd=folder).status == 1

    pages = "".join(page.read_text(encoding="utf-8") for page in (folder / "public").rglob("*.html"))
    for text in ("Runs the programs that students hand in", "Container"):
        assert text in pages
    assert "TODO" not in pages
    assert "public/" not in run("git", "ls-files", cwd=folder)
