import os
import pty
import resource
import shutil
import subprocess
import sys

import pytest

from tests.specs import check
from tests.support import TODAY, edit, run_posture, write_files

SPEC = "specs/snippet-runner.yaml"
COMMAND = [sys.executable, "-m", "posture", "check", "--today", TODAY]
REPORT = """\
error[missing-control]: worker does not answer network.no-metadata
  --> specs/snippet-runner.yaml:93:5
   |
93 |     controls:
   |     ^^^^^^^^ Is the cloud instance metadata service blocked?
   = help: add `network.no-metadata: {status: enforced, how: ...}`, or `unknown` if nobody knows

error[contradicted-control]: filesystem.read-only-base is enforced in worker, but deploy/compose.yaml:5 \
says otherwise: the root file system is writable
   --> specs/snippet-runner.yaml:137:7
    |
137 |       filesystem.read-only-base:
    |       ^^^^^^^^^^^^^^^^^^^^^^^^^
   --> deploy/compose.yaml:5:16
    |
  5 |     read_only: false
    |                ^^^^^ contradicted here
    = help: mend the config, or run `posture sync` to change the answer to what is true

environment            depth  checked  enforced  n/a  gaps  errors  warnings  notes
snippet-runner/worker      2        1        37    3     5       2         0      3

2 errors, 0 warnings, 3 notes (--notes shows them)
"""


def run(folder, *args):
    return run_posture("check", "--today", TODAY, *args, cwd=folder)


def test_the_whole_report(example):
    edit(example / SPEC, "network.no-metadata:", "x-metadata:")
    edit(example / SPEC, "since: 2016-12-01", "since: 2025-12-01")
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    assert run(example).stdout == REPORT


def test_notes_are_shown_on_request(example):
    assert "note[" not in run(example).stdout
    assert run(example, "--notes").stdout.count("note[control-gap]") == 3


def test_a_warning_fails_only_on_request(example):
    assert (run(example).status, run(example, "--fail-on", "warning").status) == (0, 1)


def test_json_has_the_promised_keys(example):
    keys = ["rule", "level", "message", "help", "file", "line", "column", "surface", "environment", "control"]
    assert list(check(example)[0]) == keys


def test_paths_narrow_the_report_but_not_the_loading(example):
    text = (example / SPEC).read_text()
    child = text[: text.index("evidence:")].replace("id: snippet-runner", "id: child")
    write_files(
        example, {"specs/child.yaml": f"{child}environments: {{copy: {{inherits: snippet-runner/worker}}}}"}
    )
    assert {each["surface"] for each in check(example / "specs", "child.yaml")} == {"child"}
    assert (run(example, SPEC).status, run(example, "specs").status) == (0, 1)
    assert {each["surface"] for each in check(example, "deploy/compose.yaml")} == {"child", "snippet-runner"}
    edit(example / SPEC, "status: planned", "status: [")
    assert [each["rule"] for each in check(example, "specs/child.yaml")] == ["invalid-yaml"]


def test_trouble_in_a_shared_file_is_reported_whatever_the_path(example):
    write_files(example, {"posture.yaml": "format: 1\nadvisories: osv", "osv/a.json": "{"})
    for path in (SPEC, "osv/a.json"):
        assert "unreadable-advisory" in [each["rule"] for each in check(example, path)]


@pytest.mark.parametrize("path", ["missing.yaml", "notes.txt"])
def test_a_path_that_selects_nothing_is_not_a_pass(example, path):
    assert run(write_files(example, {"notes.txt": ""}), path).status == 2


@pytest.mark.parametrize("args", [["--today", "25/12/2026"], ["--format", "xml"], ["-C", "nowhere"]])
def test_bad_usage_cannot_run(example, args):
    result = run(example, *args)
    assert (result.status, result.stdout) == (2, "")


def test_a_spec_cannot_drive_the_terminal(example):
    edit(example / SPEC, "authority:", '"\\e[2J\\n::x": 1\nauthority:')
    shutil.move(example / SPEC, example / "specs/\x1b]0;x\x07.yaml")
    text = run(example).stdout
    assert "is not a known key" in text
    assert not any(character in text for character in ("\x1b", "\x07", "\n::"))


def test_carets_line_up_under_wide_characters_on_a_long_line(example):
    edit(example / SPEC, "  scratch:\n", f"  wide: {{name: {'沙' * 200}, sensitivity: huge}}\n  scratch:\n")
    line, carets = run(example).stdout.splitlines()[3:5]
    assert len(line) < 140
    assert carets.index("^^^^") == line.index("huge") + line.count("沙")


@pytest.mark.parametrize(("variables", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_follows_the_terminal(example, variables, is_coloured):
    reader, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    subprocess.run(COMMAND, cwd=example, stdout=terminal, env=environment, check=True)
    assert (b"\x1b[" in os.read(reader, 4096)) == is_coloured
    os.close(reader)
    os.close(terminal)


def test_a_closed_pipe_prints_nothing(example):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND, cwd=example, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_disk_is_one_line(example):
    with open("/dev/full", "w") as full:
        done = subprocess.run(COMMAND, cwd=example, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"error: No space left on device\n")


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        (["--help"], ("pydantic", "mkdocs", "posture.spec.model")),
        (["--version"], ("pydantic", "mkdocs", "posture.spec.model")),
        (["check"], ("pydantic", "mkdocs", "jinja2")),
    ],
)
def test_start_up_imports_only_what_it_needs(example, args, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "posture", *args]
    imports = subprocess.run(command, cwd=example, capture_output=True, text=True).stderr
    assert "posture.cli.main" in imports
    assert not [name for name in unwanted if name in imports]


def test_output_that_is_cut_short_is_an_error_even_when_unbuffered(example, tmp_path):
    with (tmp_path / "out.json").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-m", "posture", "export", "json", "--today", TODAY],
            cwd=example,
            stdout=out,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
    assert (done.returncode, done.stderr[:6]) == (2, b"error:")
