"""A page says each thing once, and every published anchor still leads somewhere."""

import re

import pytest

from posture.publish.pages.site import completed_page, site_files
from posture.view.narrowing import narrowed_to
from tests.publish.support import acceptance, change_spec, page_of, rendered, view_of
from tests.support import REPOSITORY, edit, write_files


def text_after(project, change):
    return page_of(change_spec(project, change), draft=True).text


@pytest.fixture(scope="module")
def wordpress():
    return view_of(REPOSITORY)


def test_every_control_and_area_has_one_anchor(wordpress):
    files = site_files(wordpress)
    for surface_id, surface in wordpress.surfaces.items():
        ids = rendered(files[f"surfaces/{surface_id}.md"]).values_of("id")
        assert len(ids) == len(set(ids))
        for name, environment in surface.environments.items():
            controls = (*environment.controls, *environment.not_asked)
            areas = (wordpress.checklist.controls[each].layer for each in controls)
            assert {f"{name}.{each}" for each in (*controls, *areas)} <= set(ids)
            if any(each.status == "unknown" for each in environment.controls.values()):
                assert f"{name}_unknowns" in ids


def test_a_page_without_its_parent_s_shows_what_it_inherits_in_full(wordpress):
    def text_in(view):
        return rendered(site_files(view)["surfaces/theme-review.md"]).text

    reason = " ".join(
        wordpress.surfaces["playground"].environments["browser"].boundaries[0].open_reason.split()
    )
    assert reason not in text_in(wordpress)
    assert reason in text_in(narrowed_to(wordpress, ["theme-review"]))


def test_the_page_s_own_words_need_no_guide(example):
    def bypass(_, worker):
        worker["boundaries"] = {
            "x": {"kind": "other", "name": "X", "bypassed": "No."},
            **worker["boundaries"],
        }

    text = text_after(example, bypass) + page_of(example, "overview.md", draft=True).text
    assert re.findall(r"(?i)\b(?:open|confirmed|verified|cited|asserted|depth|by design)\b", text) == []
    assert "X Not counted as a barrier" in text


def test_an_inherited_environment_shows_what_differs(example):
    def inherit(spec, _):
        own = {"resources.storage": {"status": "absent", "how": "The disk is shared."}}
        spec["environments"]["twin"] = {"inherits": "snippet-runner/worker", "name": "Twin", "controls": own}

    text = text_after(example, inherit)
    assert "The disk is shared." in text
    assert text.count("Runs as uid 10001.") == text.count("The layers, innermost first") == 1


def test_an_inherited_answer_that_another_config_contradicts_is_shown_in_full(example):
    compose = (example / "deploy/compose.yaml").read_text("utf-8")
    edit(write_files(example, {"other.yaml": compose}) / "other.yaml", "read_only: true", "read_only: false")

    def rebind(spec, _):
        twin = {"inherits": "snippet-runner/worker", "rebind": {"container": {"files": ["other.yaml"]}}}
        spec["environments"]["twin"] = twin

    assert "Contradicted by the configuration of Docker container, at other.yaml" in text_after(
        example, rebind
    )


def test_unknowns_and_acceptances_that_are_alike_are_said_once(example):
    def forget(_, worker):
        for area in ("network", "platform"):
            worker["controls"] = {
                key: each for key, each in worker["controls"].items() if not key.startswith(area)
            }
            worker["controls"][f"{area}.*"] = {"status": "unknown", "how": "Nobody has looked."}
            worker["accepted"][f"{area}.*"] = acceptance("Until the audit.")
        worker["accepted"]["intake.attribution"] = acceptance("Until the audit.")

    text = text_after(example, forget)
    assert text.count("Nobody has looked.") == text.count("Until the audit.") == 1


def test_the_worst_gaps_are_not_simply_the_first(example):
    def weaken(_, worker):
        for name in (
            "intake.screening",
            "boundary.fail-closed",
            "detection.tested",
            "data.no-ambient-secrets",
        ):
            worker["controls"][name] = {"status": "absent", "how": "No."}

    expected = (
        "Separation from platform secrets absent Failing closed absent End-to-end detection drills absent"
    )
    assert f"What are the worst known gaps? {expected}" in text_after(example, weaken)


def test_a_column_that_is_the_same_in_every_row_is_one_sentence(wordpress):
    text = rendered(site_files(wordpress)["surfaces/playground.md"]).text
    assert text.count("No detection is described") == 1


@pytest.mark.parametrize(
    ("path", "prefix", "is_marked"),
    [("a.md", "", True), ("security/a.md", "security", True), ("blog/a.md", "security", False)],
)
def test_a_lapse_is_shown_at_the_top_of_the_team_s_own_pages(example, path, prefix, is_marked):
    view = view_of(change_spec(example, lambda spec, _: spec.update(reviewed="2025-01-01")), draft=False)
    text = rendered(completed_page("# Title\n\nText.", path, view, prefix)).text
    assert text.startswith("Title Out of date.") == is_marked


def test_a_draft_shows_a_lapse_beside_the_answer(example):
    lapsed = {"intake.attribution": acceptance("For now.", "2026-12-01")}
    text = text_after(example, lambda _, worker: worker["accepted"].update(lapsed))
    assert (
        "lapsed after 2026-12-01"
        in text[text.index("Traceable submitters (Worker)") : text.index("Screening")]
    )


def test_a_layer_names_what_is_watched_and_the_team_s_own_hosts(example):
    def watch(_, worker):
        container = worker["boundaries"]["container"]
        container["config"]["publish"] = True
        container["watch"] = [{"files": ["allowed.txt"], "hosts": "allowed"}]

    text = text_after(write_files(example, {"allowed.txt": "packages.example.org\n"}), watch)
    assert "The team's own list of allowed hosts (not checked): packages.example.org." in text
    assert "Watched for changes, which does not check what they do: allowed.txt" in text
