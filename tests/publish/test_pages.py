"""What the pages say."""

import json
import re

import pytest

from posture.citations.record import RECORD_PATH, citation_key
from posture.publish.pages.picture import rings_of, timeline_of
from posture.publish.pages.site import completed_page
from tests.publish.support import (
    acceptance,
    change_spec,
    everything_published,
    load_spec,
    osv_record,
    page_of,
    probe_record,
    rendered,
    save_spec,
    source,
    use_everything,
    view_of,
)
from tests.support import REPOSITORY, edit, write_files

OUTSIDE = "An outside reading of public sources, not a statement by those who run the system."


def worker_of(project):
    return view_of(project, draft=True).surfaces["snippet-runner"].environments["worker"]


def text_after(project, change):
    return page_of(change_spec(project, change), draft=True).text


def test_the_example_leads_with_its_answers(example):
    text = page_of(example).text
    sentences = [
        "What holds the code? Docker container, inside Firecracker. That makes 2 independent barriers.",
        "What can it reach? The run's own scratch space. Network: outbound traffic is blocked by default.",
        "What are the worst known gaps? Recurring boundary tests planned Traceable submitters absent",
        "1 withheld answer may hide a gap.",
        "How much was checked? Part of it: Docker container and 17 of 45 controls.",
        "Monitored; drills caught 9 of 10 staged events.",
        "In reach if barriers 1 and 2 fail: Queue credentials on the host (sensitive)",
        "If it fails: Still holds: Firecracker (not checked). Then in reach: The worker VM.",
        "version 1.15.1: not checked.",
        "rests on 1 year of monitoring under today's attackers, which still allows about 3.3 escapes a year.",
        "It is a best case",
        "Accepted by Platform team until 2027-06-30",
        "Checked against the configuration of Docker container, at deploy/compose.yaml:",
        "AI agent (finds new exploits;",
        "Web pages. No tool checks these.",
    ]
    assert [sentence for sentence in sentences if sentence not in text] == []
    positions = [text.index(sentence) for sentence in sentences]
    assert positions == sorted(positions)


def test_anchors_are_unique_even_when_ids_match_the_page_s_own_words(example):
    def add_environments(spec, _):
        for name in ("evidence", "open-questions", "intake", "worker-intake"):
            spec["environments"][name] = {"inherits": "snippet-runner/worker", "name": "Evidence"}

    page = page_of(change_spec(example, add_environments), draft=True)
    ids = page.values_of("id")
    assert len(ids) == len(set(ids))
    assert {"evidence", "worker.network", *(f"worker.{name}" for name in worker_of(example).controls)} <= set(
        ids
    )
    assert {href[1:] for href in page.values_of("href") if href.startswith("#")} <= set(ids)


def test_every_wordpress_page_and_export_carries_the_notice_once():
    for path, text in everything_published(REPOSITORY).items():
        if path.endswith(".md") or path == "brief":
            assert rendered(text).text.count("This is an unofficial, model-written reading") == 1, path
            assert rendered(text).text.count("Unknown does not mean absent") == 1, path


@pytest.mark.parametrize(
    ("notice", "added"),
    [
        (None, f"{OUTSIDE} Unknown does not mean absent."),
        ("Beta only.", f"{OUTSIDE} Unknown does not mean absent."),
        ("An unofficial page.", "Unknown does not mean absent."),
        ("Here, unknown does\nnot mean absent.", OUTSIDE),
        ("Unofficial. Unknown does not mean absent: we did not find it.", None),
    ],
)
def test_an_outside_reading_says_so_once(example, notice, added):
    written = {"authority": "third-party"} | ({"notice": notice} if notice else {})
    view = view_of(change_spec(example, lambda spec, _: spec.update(written)), draft=True)
    assert view.surfaces["snippet-runner"].notices == tuple(filter(None, (notice, added)))


@pytest.mark.parametrize(("page", "is_folded"), [("> For the **beta**\n> only.", True), ("A beta.", False)])
def test_an_embedded_notice_is_folded_if_the_page_opens_it_itself(example, page, is_folded):
    view = view_of(change_spec(example, lambda spec, _: spec.update(notice="For the beta only. More.")))
    text = rendered(completed_page(f"{page}\n\n<!-- posture:overview -->\n", "index.md", view)).text
    assert "For the beta only. More." in text
    assert ("The notice on these tables, in full" in text) == is_folded


def test_a_notice_names_its_surface_among_others_and_follows_inheritance(example):
    spec = load_spec(example)
    save_spec(example, spec | {"id": "other", "name": "Other"}, "specs/other.yaml")
    save_spec(example, spec | {"notice": "Beta only."})
    assert "About Snippet runner: Beta only." in page_of(example, "overview.md").text
    assert "Beta only." not in page_of(example, "surfaces/other.md").text

    child = {"id": "other", "environments": {"copy": {"inherits": "snippet-runner/worker"}}}
    save_spec(example, spec | child, "specs/other.yaml")
    page = page_of(example, "surfaces/other.md", draft=True)
    assert "Beta only." in page.text
    assert "Inherited from Worker" in page.text
    assert "snippet-runner.md#worker" in page.values_of("href")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"sensor": "inside"}, "Monitored, but not shown to work"),
        ({"drills": []}, "Monitored, but not shown to work"),
        ({"drills": [{"date": "2026-09-10", "staged": 5, "caught": 0}]}, "Monitored, but not shown to work"),
        ({"drills": [{"date": "2025-01-10", "staged": 5, "caught": 5}]}, "Monitored, but not tested lately"),
        ({"watches": ["container"]}, "The outermost layer is not monitored"),
        ({"until": "2026-01-01"}, "No detection is running"),
    ],
)
def test_a_weak_detection_does_not_read_as_a_tested_one(example, change, expected):
    text = text_after(example, lambda _, worker: worker["detections"]["vmm-audit"].update(change))
    assert f"Would anyone notice an escape? {expected}." in text


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda _, worker: worker["claims"]["no-escapes"].pop("detected_by"), "Nothing could have shown"),
        (
            lambda spec, _: spec["attackers"]["agent"].pop("since"),
            "It is not known when today's most capable",
        ),
        (
            lambda spec, _: spec["attackers"]["agent"].update(since="2026-12-02"),
            "never monitored under today's",
        ),
    ],
)
def test_a_claim_without_a_bound_says_why(example, change, expected):
    text = text_after(example, change)
    assert expected in text
    assert "sets no bound" in text
    assert "escapes a year" not in text


def test_knowing_nothing_does_not_read_as_having_no_gap(example):
    text = text_after(example, lambda _, worker: worker.update(controls={"network.*": "unknown"}))
    assert "What are the worst known gaps? Unknown." in text


def test_a_stale_review_is_flagged_at_the_top(example):
    text = text_after(example, lambda spec, _: spec.update(reviewed="2025-01-01"))
    assert text.index("reviewed on 2025-01-01. A new review is overdue.") < text.index("What holds the code?")


def test_the_timeline_is_to_scale(example):
    tracks = timeline_of(worker_of(example).claims["no-escapes"])
    assert [[tuple(map(round, bar)) for bar in track.bars] for track in tracks] == [
        [(0, 100)],
        [(80, 20)],
        [(90, 10)],
    ]


def test_unknown_boundaries_are_never_depth_zero(example):
    def forget(_, worker):
        worker.update(boundaries="unknown", detections={}, claims={})

    text = text_after(example, forget)
    assert "What holds the code? Unknown." in text
    assert "There may be a barrier, or none." in text
    assert "No detection is described" in text
    assert "Worker Unknown" in page_of(example, "overview.md", draft=True).text


def test_code_that_is_only_read_is_not_said_never_to_run_unless_that_is_enforced(example):
    assert "The code is read here, not run" in text_after(
        example, lambda _, env: env.update(execution="parsed")
    )
    text = text_after(
        example, lambda _, env: env["controls"].update({"intake.no-early-execution": "unknown"})
    )
    assert "The code is not meant to run here" in text


def test_each_asset_is_drawn_in_the_ring_where_it_comes_within_reach(example):
    page = everything_published(example)["surfaces/snippet-runner.md"]
    picture = page[page.index("<figure") : page.index("</figure>")]

    def rings_around(words):
        before = picture[: picture.index(words)]
        return before.count("<div") - before.count("</div")

    names = ("The code runs", "scratch space", "The worker VM", "Queue credentials", "Monitored")
    assert list(map(rings_around, names)) == [2, 2, 1, 0, 1]


def test_a_privileged_container_is_drawn_open_and_its_answers_are_contradicted(example):
    edit(example / "deploy/compose.yaml", "  worker:\n", "  worker:\n    privileged: true\n")
    worker = worker_of(example)
    assert [ring.style for ring in rings_of(worker)] == ["faulty", "holds"]
    answer = worker.controls["privilege.no-host-sharing"]
    assert (answer.status, answer.stated_status) == ("contradicted", "enforced")
    text = page_of(example, draft=True).text
    assert "What can it reach? The run's own scratch space and the worker VM." in text
    assert "Contradicted by the configuration of Docker container, at deploy/compose.yaml:3" in text


def test_a_contradiction_is_shown_even_when_the_answer_points_elsewhere(example):
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    answer = {"status": "enforced", "how": "The host.", "by": "elsewhere", "evidence": ["audit"]}
    change_spec(example, lambda _, worker: worker["controls"].update({"filesystem.read-only-base": answer}))
    text = page_of(example).text
    assert re.search(r"The host\. \[\d\] Contradicted by the configuration", text)
    assert "evidence disagrees" in text


def test_a_team_s_checklist_changes_and_a_draft_s_holes_are_shown(example):
    use_everything(example, "Words")
    checklist = page_of(example, "checklist.md", draft=True).text
    assert "Dedicated hosts dropped platform.dedicated-hosts" in checklist
    assert "Traceable submitters must raised by this project" in checklist
    assert "Words should added by this project" in checklist
    text = page_of(example, draft=True).text
    assert text.index("Words is affected by an advisory") < text.index("Open questions")
    assert "This project has dropped 1 control from the checklist." in text
    assert "Resources: CPU cap." in text
    assert "What is unknown 2 unanswered" in text
    assert "Having no known barrier is an accepted risk. Accepted by" in text


def test_a_tested_answer_says_that_the_record_is_self_reported(example):
    def cite_probe(spec, worker):
        spec["evidence"]["run"] = {"kind": "probe", "path": "probe.json", "says": "A run."}
        worker["evidence"] = ["run"]

    write_files(example, {"probe.json": probe_record({"privilege.capabilities": ("holds", "None is held.")})})
    text = text_after(example, cite_probe)
    assert "Dropping of capabilities (Worker) enforced checked" in text
    assert "Checked against a probe record, self-reported: None is held." in text


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (None, "Quotation not looked up."),
        ({"result": "verified", "head": "same"}, "of 2026-01-02. Quotation found on 2026-12-20."),
        ({"result": "verified", "head": "changed"}, "The passage has since changed"),
        ({"result": "verified", "head": "gone"}, "The passage has since gone"),
        ({"result": "failed"}, "Failed its check."),
    ],
)
def test_a_citation_shows_whether_it_was_checked(example, entry, expected):
    cited = source()
    key = citation_key(cited["repo"], cited["commit"], cited["path"], cited["lines"], cited["contains"])
    record = {"format": 1, "citations": {key: entry | {"date": "2026-12-20"}} if entry else {}}
    write_files(example, {RECORD_PATH: json.dumps(record)})
    page = page_of(change_spec(example, lambda spec, _: spec["evidence"].update(audit=cited)), draft=True)
    assert expected in page.text
    assert f"https://github.com/example/runner/blob/{'a' * 40}/src/run.py#L3-L9" in page.values_of("href")


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        (
            [osv_record()],
            "Affected by TEST-2026-1. Fixed in 1.15.2. A device bug.",
        ),
        ([osv_record("b" * 40, "GIT")], "TEST-2026-1 could not be evaluated, so it may apply"),
        ([osv_record("1.0.0")], "none of the records that were searched covers this version"),
        ([osv_record(purl="pkg:pypi/x")], "so the search shows nothing about it"),
        ([osv_record("1.0.0"), "{"], "the check is incomplete"),
    ],
)
def test_published_advisories(example, records, expected):
    write_files(example, {f"osv/{index}.json": record for index, record in enumerate(records)})
    write_files(example, {"posture.yaml": "format: 1\nadvisories: [osv]\npublish_advisories: true\n"})
    text = text_after(
        example, lambda _, worker: worker["accepted"].update({"TEST-2026-1": acceptance("No PCI.")})
    )
    assert expected in text
    assert ("No PCI." in text) == ("TEST-2026-1" in expected)


def test_the_marker_is_filled_at_any_depth_but_not_inside_code(example):
    written = "# Title\n\n```\n<!-- posture:overview -->\n```\nBefore.\n<!-- posture:overview -->\nAfter.\n"
    completed = completed_page(written, "team/notes/page.md", view_of(example), prefix="security")
    assert completed.count("<!-- posture:overview -->") == 1
    page = rendered(completed, ["fenced_code"])
    assert "../../security/surfaces/snippet-runner.md#worker.network" in page.values_of("href")


def test_a_draft_s_mark_goes_below_a_written_page_s_title(example):
    completed = completed_page(
        "---\nhide: [toc]\n---\n\n# Title\nText.", "a.md", view_of(example, draft=True)
    )
    assert rendered(completed).text.startswith("Title Draft. ")
