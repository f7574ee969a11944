"""One hardened fixture per format, and a way to see exactly which verdicts an edit to it changes."""

import importlib
import io
from pathlib import Path

import pytest

from posture.deploy import controls
from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from posture.deploy.formats import FORMATS
from posture.files.disk import Files, missing_error, normalise

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = {
    "compose": "compose.yaml",
    "kubernetes": "pod.yaml",
    "systemd": "code-run.service",
    "github-actions": "workflow.yml",
    "nsjail": "jail.cfg",
    "oci": "config.json",
    "firecracker": "vm.json",
    "command": "run.sh",
    "devcontainer": "devcontainer.json",
    "docker-inspect": "inspect.json",
    "web": "page.html",
    "opaque": "policy.sb",
}
# The formats that a tool renders have tests of their own.
FILE_FORMATS = [name for name, format in FORMATS.items() if not format.program]
TARGETS = {"compose": "worker"}
_SHORT = {control.partition(".")[2]: [control] for control in controls.ALL}
_SHORT |= {
    "egress": [controls.EGRESS],
    "socket": [controls.CONTROL_SOCKET],
    "sharing": [controls.HOST_SHARING],
    "other-network": list(controls.OTHER_NETWORK),
    "network": list(controls.NETWORK),
    "privileged": list(controls.LOST_WHEN_PRIVILEGED),
    "restrictions": [each for each in controls.SANDBOX if each != controls.PINNED],
    "surroundings": [
        *(controls.HOST_PATHS, controls.CONTROL_SOCKET, controls.READ_ONLY, *controls.NETWORK),
        *(controls.MEMORY, controls.CPU, controls.PROCESSES),
    ],
}


class MemoryFiles(Files):
    def __init__(self, contents):
        self.contents = contents

    def open(self, path):
        if (content := self.contents.get(normalise(path))) is None:
            raise missing_error(path)
        return io.BytesIO(content if isinstance(content, bytes) else content.encode("utf-8", "replace"))

    def exists(self, path):
        return normalise(path) in self.contents or self.is_dir(path)

    def is_dir(self, path):
        return bool(self.names_in(path))

    def names_in(self, folder):
        prefix = "" if normalise(folder) == "." else f"{normalise(folder)}/"
        return sorted(
            {path[len(prefix) :].split("/")[0] for path in self.contents if path.startswith(prefix)}
        )

    def identity(self, path):
        return normalise(path)


def fixture(format, edits=None):
    """An edit replaces its key. One whose key is a `# marker` adds lines there instead."""
    text = (FIXTURES / NAMES[format]).read_text(encoding="utf-8")
    for old, new in (edits or {}).items():
        assert old in text, f"{old!r} is not in the fixture"
        if old.startswith("# "):
            indent = text[: text.index(old)].rpartition("\n")[2]
            new = f"{new}\n{old}".replace("\n", f"\n{indent}")
        text = text.replace(old, new, 1)
    return text


def read(format, edits=None, *, text=None, files=None, also=(), target=None, **options):
    contents = {NAMES[format]: fixture(format, edits) if text is None else text, **(files or {})}
    paths = [NAMES[format], *also]
    return read_config(MemoryFiles(contents), format, paths, target or TARGETS.get(format), **options)


def cases_of(format):
    """The format's own test module, whose `CASES` and `WEAKENINGS` also feed the tests of every format."""
    return importlib.import_module(f"tests.deploy.test_{format.replace('-', '_')}")


def gained(format, edits=None, *, before=None, **options):
    """What `diff` would stop, once the fixture with the edits `before` gets these edits too."""
    sides = (read(format, each, **options) for each in (before, {**(before or {}), **(edits or {})}))
    return gains(*sides)


def given(report):
    return {(grant.kind, grant.value) for grant in report.grants}


def outcomes(report):
    found = {control: verdict.outcome for control, verdict in report.verdicts.items()}
    return dict.fromkeys(controls.ALL, "cannot-tell") | found


def named(names):
    return [control for name in names.split() for control in _SHORT[name]]


def assert_changes(format, edits=None, *, no="", unsure="", holds="", is_default_root=False, **options):
    """These controls are contradicted, cannot be told and hold; every other is as in the fixture.

    An opening leaves no restriction confirmed, or only the process's own if it is one by default.
    """
    expected = outcomes(read(format))
    report = read(format, edits, **options)
    if report.opening:
        lost = named("surroundings" if is_default_root else "restrictions")
        expected |= {control: "cannot-tell" for control in lost if expected[control] == "holds"}
    for names, outcome in ((unsure, "cannot-tell"), (no, "contradicted"), (holds, "holds")):
        expected |= dict.fromkeys(named(names), outcome)
    assert outcomes(report) == expected
    return report


def case(name, edits=None, **expected):
    return pytest.param(edits, expected, id=name)


EVERYTHING = " ".join(control.partition(".")[2] for control in controls.ALL)
