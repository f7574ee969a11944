"""A reason for doubt reaches the summary, the picture and the tables, and not only the folded detail."""

import json
import re

import pytest

from posture.publish.brief import brief_of
from posture.publish.pages.site import site_files
from tests.publish.support import FIRECRACKER, change_spec, osv_record, probe_record, rendered, view_of
from tests.support import write_files

PUBLISHED = "format: 1\nadvisories: [osv.json]\npublish_advisories: true\n"


def shown(project, change=lambda *_: None):
    view = view_of(change_spec(project, change), draft=True)
    files = site_files(view)
    page = rendered(files["surfaces/snippet-runner.md"]).text
    picture = re.search(r"<figure.*?</figure>", files["surfaces/snippet-runner.md"], re.DOTALL)[0]
    return {
        "page": page,
        "summary": page[page.index("What holds the code?") : page.index("Controls: ")],
        "picture": rendered(picture).text,
        "overview": rendered(files["overview.md"]).text,
        "brief": brief_of(view),
    }


def lacking(words, views):
    return [name for name, text in views.items() if words not in text.lower()]


def drill(date, caught):
    return {"date": date, "staged": 5, "caught": caught}


@pytest.mark.parametrize(
    ("drills", "doubt"),
    [
        ([drill("2025-01-10", 5)], "not tested lately"),
        ([drill("2026-09-10", 0), drill("2025-01-10", 5)], "it missed its last drill"),
        ([], "not shown to work"),
    ],
)
def test_a_weak_detection(example, drills, doubt):
    views = shown(example, lambda _, worker: worker["detections"]["vmm-audit"].update(drills=drills))
    assert lacking(f"monitored, but {doubt}", views) == []
    assert f"Monitored by vmm-audit ({doubt})" in views["page"]


@pytest.mark.parametrize(
    "answer", ["unknown", {"status": "enforced", "how": "Bytes.", "disputed_by": ["audit"]}]
)
def test_code_that_should_only_be_read(example, answer):
    def parse(_, worker):
        worker["execution"] = "parsed"
        worker["controls"]["intake.no-early-execution"] = answer

    assert lacking("is not meant to", shown(example, parse)) == []


def test_an_advisory_that_could_not_be_evaluated(example):
    write_files(example, {"posture.yaml": PUBLISHED, "osv.json": osv_record("b" * 40, "GIT")})
    assert lacking("possibly affected by an advisory", shown(example)) == []


def test_advisories_that_are_not_published(example):
    write_files(example, {"posture.yaml": "format: 1\nadvisories: [osv.json]\n", "osv.json": osv_record()})
    assert "Whether any advisory applies to Firecracker is not published." in shown(example)["summary"]


def test_the_depth_that_remains_when_that_barrier_is_hit_too(example):
    write_files(example, {"posture.yaml": PUBLISHED, "osv.json": osv_record()})
    component = {"purl": FIRECRACKER, "version": "1.0.0"}
    views = shown(example, lambda _, worker: worker["boundaries"]["container"].update(component=component))
    for name in ("page", "brief"):
        assert "Still holds: Firecracker (affected by an advisory" in views[name]


def test_a_config_that_could_not_be_read(example):
    (example / "deploy/compose.yaml").unlink()
    assert lacking("in doubt, as its configuration could not be read", shown(example)) == []


def test_a_disputed_answer_and_a_stale_review_are_marked_in_the_overview(example):
    def dispute(spec, worker):
        spec["reviewed"] = "2025-01-01"
        worker["controls"]["network.no-metadata"]["disputed_by"] = ["audit"]

    views = shown(example, dispute)
    assert "5 enforced disputed" in views["overview"]
    assert "Snippet runner review overdue" in views["overview"]
    assert "(Worker) enforced disputed" in views["page"]


@pytest.mark.parametrize(
    ("boundaries", "reaches", "expected"),
    [
        ("none", ["scratch"], "The run's own scratch space; no barrier limits the rest."),
        ({"x": {"kind": "other", "name": "X", "bypassed": "Yes."}}, [], "No barrier limits it."),
        ("unknown", ["queue-credentials"], "Queue credentials on the host (sensitive); the rest is unknown."),
    ],
)
def test_exposure_without_a_known_barrier(example, boundaries, reaches, expected):
    change = {"boundaries": boundaries, "reaches": reaches, "detections": {}, "claims": {}}
    assert f"What can it reach? {expected}" in shown(example, lambda _, env: env.update(change))["summary"]


def test_a_probe_of_another_sandbox_that_only_an_answer_cites(example):
    def cite(spec, worker):
        spec["evidence"]["run"] = {"kind": "probe", "path": "probe.json", "says": "A run."}
        worker["controls"]["privilege.capabilities"]["evidence"] = ["run"]

    record = json.loads(probe_record({"privilege.capabilities": ("holds", "None is held.")}))
    write_files(example, {"probe.json": json.dumps(record | {"subject": "other/place"})})
    assert "] A probe record was made for another" in shown(example, cite)["page"]
