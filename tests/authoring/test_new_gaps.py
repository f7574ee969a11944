"""An acceptance covers the gaps that were there, and a new gap needs a new decision."""

import pytest

from tests.authoring.support import BOX, findings, load, posture, spec_with
from tests.support import commit_all, edit, write_files

WHY = ("--reason", "Not yet.", "--by", "Team", "--until", "90d")
OLD = "{reason: Not yet., basis: temporary, by: Team, until: 2027-01-10%s}"
SECOND = "  other:\n    inherits: box/main\n    rebind: {box: {files: [other.yaml]}}\n"
GAP = "resources.memory"


def started(folder, ending="", **files):
    spec = spec_with(f"      {GAP}: {{status: enforced}}\n") + ending
    return write_files(folder, {"specs/box.yaml": spec, "compose.yaml": BOX, "other.yaml": BOX, **files})


def regress(folder, name="compose.yaml"):
    edit(folder / name, "    mem_limit: 256m\n", "")
    assert posture(folder, "sync").status == 0


def unaccepted(folder):
    gaps = (each for each in findings(folder) if each["rule"] == "control-gap" and each["level"] != "note")
    return [(each["environment"], each["control"]) for each in gaps]


@pytest.mark.parametrize("key", ["resources.*", GAP])
@pytest.mark.parametrize("place", ["environment", "surface", "settings"])
def test_sync_keeps_a_new_gap_out_of_every_old_acceptance(tmp_path, key, place):
    old = OLD % (", surfaces: box" if place == "settings" else "")
    accepted = f"accepted:\n      control-gap: {old}\n      {key}: {old}\n"
    if place == "settings":
        started(tmp_path, **{"posture.yaml": f"format: 1\n{accepted}"})
    else:
        started(tmp_path, f"    {accepted}" if place == "environment" else accepted)
    regress(tmp_path)
    assert unaccepted(tmp_path) == [("main", GAP)]
    assert posture(tmp_path, "accept", "--renew", "--by", "Team", "--until", "90d").status == 0
    assert unaccepted(tmp_path) == [("main", GAP)]
    assert posture(tmp_path, "accept", key, *WHY).status == 0
    assert unaccepted(tmp_path) == []


def test_a_gap_accepted_for_one_environment_is_new_in_another(tmp_path):
    regress(started(tmp_path, f"{SECOND}accepted:\n  control-gap: {OLD % ''}\n"), "other.yaml")
    assert posture(tmp_path, "accept", "control-gap", "--in", "box", *WHY).status == 0
    assert unaccepted(tmp_path) == []
    regress(tmp_path)
    assert unaccepted(tmp_path) == [("main", GAP)]


def test_a_gap_that_closes_leaves_the_list_and_is_new_when_it_returns(tmp_path):
    regress(started(tmp_path))
    assert posture(tmp_path, "accept", "control-gap", *WHY).status == 0
    assert posture(write_files(tmp_path, {"compose.yaml": BOX}), "sync").status == 0
    spec = tmp_path / "specs/box.yaml"
    assert GAP not in load(spec)["environments"]["main"]["accepted"]["control-gap"]["covers"]
    assert max(map(len, spec.read_text().splitlines())) <= 120
    edit(spec, f"{GAP}: {{status: enforced}}", f"{GAP}: unknown")
    assert unaccepted(tmp_path) == [("main", GAP)]


def test_a_blank_list_is_an_error_and_not_a_wildcard(tmp_path):
    started(tmp_path, f"accepted:\n  control-gap: {OLD % ', covers: '}\n")
    assert "invalid-spec" in [each["rule"] for each in findings(tmp_path)]


@pytest.mark.parametrize(
    ("covers", "status"), [("", 1), (", covers: [data.*, intake.*]", 1), (", covers: []", 0)]
)
def test_a_longer_list_is_weaker(tmp_path, covers, status):
    commit_all(started(tmp_path, f"accepted:\n  control-gap: {OLD % ', covers: [data.*]'}\n"))
    edit(tmp_path / "specs/box.yaml", ", covers: [data.*]", covers)
    assert posture(tmp_path, "diff", "HEAD", "--fail-on", "weaker").status == status


@pytest.mark.parametrize(
    ("setting", "status"),
    [
        ("pid: host", 1),
        ("volumes: [/srv:/srv]", 1),
        ("pid: ${MODE}", 1),
        ("pids_limit: 9", 0),
        ("tty: true", 0),
    ],
)
def test_a_new_environment_is_weaker_if_an_old_acceptance_covers_a_worse_gap(tmp_path, setting, status):
    commit_all(started(tmp_path, f"accepted:\n  control-gap: {OLD % ''}\n"))
    edit(tmp_path / "specs/box.yaml", "accepted:", f"{SECOND}accepted:")
    write_files(tmp_path, {"other.yaml": f"{BOX}    {setting}\n"})
    assert posture(tmp_path, "diff", "HEAD", "--fail-on", "weaker").status == status


def test_a_new_environment_is_outside_what_posture_wrote(tmp_path):
    started(tmp_path, SECOND)
    assert posture(tmp_path, "accept", "control-gap", "--shared", *WHY).status == 0
    edit(tmp_path / "specs/box.yaml", SECOND, SECOND + SECOND.replace("other:", "third:"))
    assert {name for name, _ in unaccepted(tmp_path)} == {"third"}
