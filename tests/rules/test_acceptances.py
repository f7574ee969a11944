import pytest

from tests.specs import check, failures, write_project
from tests.support import edit

SPEC = "specs/snippet-runner.yaml"


def outcome(folder, key="resources.memory", until="2027-06-01", more=""):
    accepted = f"accepted: {{{key}: {{reason: R., by: Us, basis: temporary, until: {until}}}}}"
    findings = check(write_project(folder, f"controls: {{resources.memory: unknown}}\n{accepted}\n{more}"))
    return {
        each["rule"]: each["level"]
        for each in findings
        if each["rule"] not in ("missing-control", "no-boundary")
    }


@pytest.mark.parametrize(
    ("until", "expected"),
    [
        ("2026-12-24", {"control-gap": "error", "expired-acceptance": "error"}),
        ("2026-12-25", {"control-gap": "note", "expiring-acceptance": "warning"}),
        ("2027-01-24", {"control-gap": "note", "expiring-acceptance": "warning"}),
        ("2027-01-25", {"control-gap": "note"}),
        ("2027-12-25", {"control-gap": "note"}),
        ("2027-12-26", {"control-gap": "note", "long-acceptance": "warning"}),
        ("9999-12-31", {"control-gap": "note", "long-acceptance": "warning"}),
    ],
)
def test_dates(tmp_path, until, expected):
    assert outcome(tmp_path, until=until) == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("resources.*", {"control-gap": "note"}),
        ("control-gap", {"control-gap": "note"}),
        ("single-barrier", {"control-gap": "error", "unused-acceptance": "warning"}),
        ("CVE-2026-1", {"control-gap": "error", "unused-acceptance": "warning"}),
        ("missing-control", {"control-gap": "error", "invalid-acceptance": "error"}),
        ("contradicted-control", {"control-gap": "error", "invalid-acceptance": "error"}),
        ("exposed-asset", {"control-gap": "error", "invalid-acceptance": "error"}),
        ("resource.*", {"unknown-reference": "error"}),
    ],
)
def test_what_can_be_accepted(tmp_path, key, expected):
    assert outcome(tmp_path, key) == expected


def test_a_third_party_can_accept_nothing(tmp_path):
    assert outcome(tmp_path, more="authority: third-party") == {
        "control-gap": "note",
        "invalid-acceptance": "error",
    }


def test_unlikely_stands_only_while_no_attacker_is_automated(example):
    edit(example / SPEC, "basis: low-impact", "basis: unlikely")
    assert [each["rule"] for each in failures(example)] == ["control-gap", "invalid-acceptance"]
    edit(example / SPEC, "automated: true", "automated: false")
    assert failures(example) == []


def test_an_acceptance_is_unused_once_its_gap_closes(example):
    edit(example / SPEC, "status: planned", "status: enforced")
    assert [(each["rule"], each["control"]) for each in failures(example)] == [
        ("unused-acceptance", "assurance.boundary-tests")
    ]


@pytest.mark.parametrize(("today", "count"), [("2027-09-10", 0), ("2027-09-11", 1), ("2027-12-02", 2)])
def test_drills_and_reviews_go_stale_after_the_review_period(example, today, count):
    assert [each["rule"] for each in check(example, "--today", today)].count("stale-review") == count


def test_a_detection_that_has_ended_backs_nothing(example):
    edit(example / SPEC, "since: 2024-12-01", "since: 2024-12-01\n        until: 2026-12-24")
    assert [each["rule"] for each in failures(example)] == ["unbacked-detection"] * 3


def test_a_broader_acceptance_takes_over_from_an_expired_one(example):
    broader = "assurance.*: {reason: R., by: Us, basis: temporary, until: 2027-06-01}"
    edit(example / SPEC, "    accepted:", f"    accepted:\n      {broader}")
    edit(example / SPEC, "until: 2027-03-31", "until: 2026-03-31")
    assert [each["rule"] for each in failures(example)] == ["expired-acceptance"]
