"""Runs every pull request in cases/: those that the guards must stop, and those that they must let pass.

A file is a list of cases, as in gate.yaml, or has groups, as in edits.yaml. A case runs in memory, without
git, unless it has `end_to_end: true`. `diff` must stop it, unless it has `stopped_by: check`.
"""

import datetime
import json
import shutil
from contextlib import nullcontext
from functools import cache

import pytest

from posture.checking import check_project
from posture.diff import baseline
from posture.diff.project import changes_between
from posture.files.disk import DiskFiles
from posture.findings import UNREADABLE_RULES
from tests.diff.support import BASES, CASES, apply, diff, set_up, started
from tests.support import TODAY, load_yaml, run_posture

DAY = datetime.date.fromisoformat(TODAY)


def cases_in(path):
    written = load_yaml(path)
    if isinstance(written, list):
        yield from written
        return
    for name, group in written.items():
        base = BASES.get(name) or {key: group[key] for key in group.keys() - {"stopped", "passes"}}
        for right in ("stopped", "passes"):
            for title, case in group.get(right, {}).items():
                case = case if isinstance(case, dict) else {"edit": case}
                edits = {
                    key: [[base["from"][1], *each][-3:] for each in case.get(key, ())]
                    for key in ("before", "edit")
                }
                yield {**case, **edits, "id": f"{name}: {title}", "base": base, "right": right}


ALL = [case for path in sorted(CASES.glob("*.yaml")) if path.stem != "bases" for case in cases_in(path)]


def each_case(*, end_to_end):
    chosen = [case for case in ALL if case.get("end_to_end", False) == end_to_end]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["id"])


def checked(folder):
    return check_project(folder, DAY, DiskFiles(folder, folder))


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """Many cases share a starting point, so each is set up and checked once."""

    @cache
    def start(recipe):
        return checked(set_up(tmp_path_factory.mktemp("base"), *json.loads(recipe)))

    return lambda case: start(json.dumps([case["base"], case.get("before", [])]))


@each_case(end_to_end=False)
def test_in_memory(earlier, tmp_path, monkeypatch, case):
    before = earlier(case)
    apply(shutil.copytree(before.root, tmp_path, dirs_exist_ok=True), case["edit"])
    after = checked(tmp_path)
    assert [each.message for each in after.findings if each.rule in UNREADABLE_RULES] == []
    changes = changes_between(before.assessment, after.assessment)
    weaker = [each.as_json() for each in changes if each.direction == "weaker"]
    monkeypatch.setattr(baseline, "project_at", lambda *_: nullcontext(before))
    errors = [each.message for each in baseline.against_baseline(after, "HEAD") if each.level == "error"]
    if case["right"] == "passes":
        assert (weaker, errors) == ([], [])
    else:
        assert errors if case.get("stopped_by") == "check" else weaker, f"check finds {errors}"


@each_case(end_to_end=True)
def test_end_to_end(tmp_path, case):
    apply(started(tmp_path, case["base"], case.get("before", ())), case["edit"])
    gate = diff(tmp_path, "--fail-on", "weaker")
    check = run_posture("check", "--baseline", "HEAD", "--today", TODAY, cwd=tmp_path)
    if case["right"] == "passes":
        assert (gate.status, check.status) == (0, 0), gate.stdout + gate.stderr + check.stdout
    else:
        guard = check if case.get("stopped_by") == "check" else gate
        assert guard.status == case.get("status", 1), guard.stdout
        assert "nothing was compared" not in gate.stderr
