"""Real launchers, and running a probe of one."""

import os
import sys
from pathlib import Path

from tests.support import require, run_posture

PROTECTIONS = {
    "user": ["--unshare-user"],
    "pid": ["--unshare-pid"],
    "ipc": ["--unshare-ipc"],
    "net": ["--unshare-net"],
    "environment": ["--clearenv"],
    "capabilities": ["--cap-drop", "ALL"],
    "proc": ["--proc", "/proc"],
    "dev": ["--dev", "/dev"],
    "scratch": ["--tmpfs", "/tmp"],
}


def bwrap(*extra, without=None, program=("sh",)):
    command = [require("bwrap"), "--ro-bind", "/usr", "/usr"]
    for folder in ("/bin", "/lib", "/lib64"):
        command += ["--ro-bind-try", folder, folder]
    command += [word for name, words in PROTECTIONS.items() if name != without for word in words]
    read_only = [] if without == "read-only" else ["--remount-ro", "/"]
    return [*command, *map(str, extra), *read_only, os.path.realpath(require(program[0])), *program[1:]]


def python(code):
    return [sys.executable, "-c", code]


def probe(launcher, *options, cwd=None):
    return run_posture("probe", *options, "--", *launcher, cwd=cwd or Path.cwd())


def controls(launcher, *options):
    result = probe(launcher, "--format", "json", *options)
    assert result.status in (0, 1), result.stderr
    return result.json["controls"]


def settled(launcher, *options):
    """The verdicts other than `cannot-tell`."""
    verdicts = {control: entry["verdict"] for control, entry in controls(launcher, *options).items()}
    return {control: verdict for control, verdict in verdicts.items() if verdict != "cannot-tell"}
