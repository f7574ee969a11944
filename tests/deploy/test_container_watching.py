"""Edits around a container, in projects as teams write them. Each is stopped by `diff`, or passes."""

from pathlib import Path

import pytest
import yaml

from posture.deploy.compare.gains import gains
from posture.deploy.config import read_config
from tests.deploy.support import MemoryFiles

PROJECTS = yaml.safe_load((Path(__file__).parent / "fixtures/container-projects.yaml").read_text("utf-8"))


def gains_of(project, edits):
    """Each edit is a file, the text that goes and the text that comes. With no text that goes, it appends."""
    files = dict(project["files"])
    for name, old, new in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
        assert old in files.get(name, "")
        files[name] = files[name].replace(old, new) if old else files.get(name, "") + new
    first = [next(iter(files))]
    sides = (MemoryFiles(each) for each in (project["files"], files))
    return gains(*(read_config(side, project["format"], first, project.get("target")) for side in sides))


def cases(kind):
    return [
        pytest.param(project, edits, id=f"{name}: {title}")
        for name, project in PROJECTS.items()
        for title, edits in project[kind].items()
    ]


@pytest.mark.parametrize(("project", "edits"), cases("stopped"))
def test_a_widening_is_stopped(project, edits):
    assert gains_of(project, edits)


@pytest.mark.parametrize(("project", "edits"), cases("passes"))
def test_a_harmless_edit_passes(project, edits):
    assert gains_of(project, edits) == []


@pytest.mark.parametrize(("name", "title"), [("proxy", "a new host"), ("firewall", "a new host")])
def test_a_new_host_is_named(name, title):
    (gain,) = gains_of(PROJECTS[name], PROJECTS[name]["stopped"][title])
    assert (gain.kind, gain.after) == ("egress", "paste.example.net")
