"""A page says how much was checked, by what, and until when it stands."""

import datetime
import json
import shutil

import pytest

from posture.publish.brief import brief_of
from posture.publish.json_export import view_json
from posture.publish.pages.site import site_files
from posture.report.terminal import Style
from posture.view.publication import publication_of
from tests.citations.support import Scene
from tests.publish.support import (
    Html,
    acceptance,
    build,
    change_spec,
    everything_published,
    osv_record,
    page_of,
    probe_record,
    source,
    view_of,
)
from tests.support import REPOSITORY, TODAY, edit, git, write_files

COMPOSE = "deploy/compose.yaml"


def surface_of(project):
    return view_of(project, draft=True).surfaces["snippet-runner"]


def worker_of(project):
    return surface_of(project).environments["worker"]


def text_of(project, path="surfaces/snippet-runner.md"):
    return page_of(project, path, draft=True).text


def boundary(project, name, **keys):
    return change_spec(project, lambda _, worker: worker["boundaries"][name].update(keys))


def config(project, **keys):
    return change_spec(project, lambda _, worker: worker["boundaries"]["container"]["config"].update(keys))


def answer(project, control, **keys):
    return change_spec(project, lambda _, worker: worker["controls"].update({control: keys}))


def test_a_barrier_that_was_not_checked_is_named_as_such(example):
    text = text_of(example)
    assert "What holds the code? Docker container, inside Firecracker." in text
    assert "The rest, including Firecracker, is the authors' word." in text
    assert "Firecracker Barrier 2, not checked (microVM)" in text
    assert "Docker container Barrier 1, checked" in text
    assert "Part of it: Docker container and 17 of 45 controls" in text_of(example, "overview.md")


def test_a_file_is_not_said_to_configure_a_kind_that_it_does_not_show(example):
    text = text_of(boundary(example, "container", kind="microvm"))
    assert "Checked at" not in text
    assert "Its configuration does not show a microVM boundary" in text
    assert "The rest, including Docker container and Firecracker, is the authors' word." in text


def test_a_contradicted_boundary_is_named_and_not_counted(example):
    text = text_of(boundary(example, "microvm", runtime="kata"))
    assert "The configuration contradicts it: the config selects the default runtime, not kata." in text
    for page in (text, text_of(example, "overview.md")):
        assert "Firecracker is contradicted by the configuration, so it does not count." in page


def test_citing_an_unchecked_link_everywhere_leaves_the_caveat_and_the_counts(example):
    def cite(spec, worker):
        for each in (*spec["controls"].values(), *worker["controls"].values()):
            each["evidence"] = ["audit"]

    def caveat():
        text = text_of(example)
        return text[text.index("How much was checked?") : text.index("is the authors' word.")]

    before = caveat()
    change_spec(example, cite)
    assert worker_of(example).assurance_counts["asserted"] == 0
    assert caveat() == before
    assert "17 enforced and checked; 21 enforced, not checked" in text_of(example)


def test_grants_are_published_only_on_request(example):
    assert worker_of(example).boundaries[0].grants is None
    assert "What the code is given" not in text_of(example)
    edit(
        example / COMPOSE,
        "    cpus",
        "    volumes: [/srv/in:/in:ro]\n    environment: {API_TOKEN: zzsecret}\n    cpus",
    )
    text = text_of(config(example, publish=True))
    for words in ("Mounted files /srv/in", "API_TOKEN", "memory: 256 MiB", "Runtime the default runtime"):
        assert words in text[text.index("What the code is given") : text.index("The layers, innermost first")]
    assert "zzsecret" not in "".join(everything_published(example, draft=True).values())


def test_nothing_published_depends_on_a_grant_that_bears_on_a_withheld_answer(example):
    answer(config(example, publish=True), "resources.memory", status="unknown", withheld=True)
    before = everything_published(example, draft=True)
    edit(example / COMPOSE, "256m", "64g")
    assert everything_published(example, draft=True) == before
    assert "Whatever bears on a withheld answer is left out." in text_of(example)


def test_a_list_of_grants_says_when_a_setting_was_not_read(example):
    edit(example / COMPOSE, "    cpus", "    novelty: true\n    cpus")
    assert "The list may be incomplete: 1 setting could not be read." in text_of(
        config(example, publish=True)
    )


def test_an_outer_layer_that_does_not_repeat_a_protection_disputes_nothing(example):
    write_files(example, {"outer.yaml": "services:\n  host:\n    image: a\n"})
    text = text_of(boundary(example, "microvm", config={"format": "compose", "files": ["outer.yaml"]}))
    assert "Firecracker does not also provide this (outer.yaml" in text
    assert "disputed" not in text


@pytest.mark.parametrize("is_generated", [False, True])
def test_the_config_s_words_are_said_once(example, is_generated):
    reason = worker_of(example).controls["resources.memory"].confirmations[0].reason
    keys = {"how": f"{reason.capitalize()}."} if is_generated else {}
    text = text_of(answer(example, "resources.memory", status="enforced", **keys))
    shown = text[text.index("Memory ceiling (Worker)") : text.index("CPU cap (Worker)")]
    assert shown.lower().count(reason.replace("`", "").lower()) == 1
    assert "Checked against the configuration of Docker container, at deploy/compose.yaml:10." in shown


def cite_test(project):
    def cite(spec, worker):
        spec["evidence"]["refused"] = {"kind": "test", "name": "test_refused", "says": "No sandbox, no run."}
        worker["controls"]["boundary.fail-closed"]["evidence"] = ["refused"]

    return change_spec(project, cite)


def report(stamp=' timestamp="2026-12-20T10:00:00"', inside=""):
    case = f'<testcase name="test_refused">{inside}<system-out>zzsecret</system-out></testcase>'
    return f"<testsuite{stamp}>{case}</testsuite>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (report(), "Checked against the team's own test: the test passed on 2026-12-20."),
        (report(' timestamp="2024-01-01"'), "It passed on 2024-01-01. That is too long ago"),
        (
            report(inside="<failure>zzsecret</failure>"),
            "Contradicted by the team's own test: the test failed",
        ),
        (report(inside="<skipped/>"), "It was skipped on 2026-12-20."),
    ],
)
def test_a_test_is_shown_as_the_team_s_own_with_its_date_and_no_output(example, text, expected):
    write_files(cite_test(example), {"site/index.md": "# Home\n", "site/report.xml": text})
    assert build(example, "--draft", "--tests", "site/report.xml").status == 0
    assert expected in Html((example / "public/surfaces/snippet-runner/index.html").read_text("utf-8")).text
    files = (path for path in (example / "public").rglob("*") if path.is_file())
    assert not any(b"zzsecret" in path.read_bytes() for path in files)


def test_without_a_report_a_test_confirms_nothing(example):
    assert "No report was given for this build" in text_of(cite_test(example))
    assert worker_of(example).controls["boundary.fail-closed"].assurance == "cited"


def test_the_plugin_takes_reports_too(example):
    settings = "site_name: A\nplugins:\n- posture: {tests: out/report.xml}\n"
    write_files(cite_test(example), {"mkdocs.yml": settings, "docs/index.md": "# Home\n"})
    assert "report.xml cannot be read" in build(example).stderr
    assert build(write_files(example, {"out/report.xml": report()})).status == 0
    worker = json.loads((example / "site/posture.json").read_bytes())["surfaces"]["snippet-runner"]
    assert worker["environments"]["worker"]["controls"]["boundary.fail-closed"]["assurance"] == "tested"


def test_what_a_file_lacks_is_counted_and_not_quoted(example):
    change_spec(example, lambda spec, _: spec["evidence"]["runbook"].update(lacks=["zzsecret", "other"]))
    assert "without the 2 pieces of text that the authors rule out" in text_of(example)
    assert "zzsecret" not in "".join(everything_published(example).values())


def test_one_new_source_does_not_hide_that_a_boundary_rests_on_an_old_one(example):
    def cite(spec, worker):
        spec["evidence"].update(old=source(date="2021-08-06"), new=source(date="2026-08-17"))
        worker["evidence"], worker["boundaries"]["microvm"]["evidence"] = ["new"], ["old", "new"]

    text = text_of(change_spec(example, cite))
    assert "The evidence dates from 2021-08-06 to 2026-08-17." in text
    for page in (text, text_of(example, "overview.md"), everything_published(example, draft=True)["brief"]):
        assert "This may have changed: it rests on evidence as old as 2021-08-06." in page


def test_neither_a_link_nor_an_answer_for_the_whole_surface_makes_an_environment_newer(example):
    def cite(spec, worker):
        spec["evidence"].update(old=source(date="2026-01-05"), new=source(date="2026-12-20"))
        worker["evidence"] = ["old", "audit"]
        next(iter(spec["controls"].values()))["evidence"] = ["new"]

    text = text_of(change_spec(example, cite))
    assert "The evidence dates from 2026-01-05." in text
    assert "may have changed" not in text


def test_no_contact_is_shown_where_there_is_none(example):
    page = page_of(change_spec(example, lambda spec, _: spec["owner"].pop("contact")))
    assert "Maintained by Platform team." in page.text
    assert not any(href.startswith("mailto:") for href in page.values_of("href"))


def test_a_config_in_another_repository_links_there_and_is_not_taken_as_read(example):
    page = page_of(
        config(example, repo="https://u:zzsecret@github.com/other/box", commit="b" * 40), draft=True
    )
    assert f"https://github.com/other/box/blob/{'b' * 40}/{COMPOSE}" in page.values_of("href")
    assert "in doubt, as its configuration has not been read" in page.text
    assert "zzsecret" not in view_json(view_of(example, draft=True))


def test_a_verified_config_carries_its_commit_s_date_and_says_if_it_has_changed(example, tmp_path):
    scene = Scene.made(example, tmp_path)
    commit = scene.change({COMPOSE: (example / COMPOSE).read_text()})
    config(example, repo=scene.url, commit=commit)
    edit(scene.upstream / COMPOSE, "256m", "8g")
    scene.change({})
    assert scene.verify().status == 0
    date = git(scene.upstream, "log", "-1", "--format=%cs", commit)
    assert f"of {date}, read on {TODAY}." in text_of(example)
    assert "described from a configuration that has since changed" in text_of(example, "overview.md")


def test_the_checklist_page_names_its_add_ons(example):
    write_files(example, {"posture.yaml": "format: 1\naddons: [ai-agents@1]\n"})
    assert "is layered-defense@1, with the add-on ai-agents@1, and has" in text_of(example, "checklist.md")
    assert worker_of(example).counts["unanswered"] > 0


@pytest.mark.parametrize(
    ("contact", "repository", "address"),
    [
        ("a@example.org", "https://github.com/o/r", "mailto:a@example.org"),
        ("https://example.org/ask", None, "https://example.org/ask"),
        (None, "https://github.com/o/r.git", "https://github.com/o/r/issues"),
        (None, "https://gitlab.com/o/r", "https://gitlab.com/o/r/-/issues"),
        (None, "https://git.example.org/r", "https://git.example.org/r"),
    ],
)
def test_open_questions_link_to_the_contact_or_else_to_the_issues(example, contact, repository, address):
    def ask(spec, _):
        spec["open_questions"] = ["Who patches it?"]
        spec["owner"] = {"name": "Team"} | ({"contact": contact} if contact else {})

    settings = "format: 1\n" + (f"repository: {repository}\n" if repository else "")
    write_files(change_spec(example, ask), {"posture.yaml": settings})
    view = publication_of(example, datetime.date.fromisoformat(TODAY), Style(), draft=False).view
    page = site_files(view)["surfaces/snippet-runner.md"]
    assert address in Html(page.partition("Who patches it?")[2].partition("\n## ")[0]).values_of("href")
    assert f"]({address})" in brief_of(view)


def test_a_timeline_dates_each_period(example):
    change_spec(example, lambda _, worker: worker["detections"]["vmm-audit"].update(until="2026-10-01"))
    assert "Monitored: 1.8 years, 2024-12-01 to 2026-10-01" in text_of(example)


def with_probe(spec, worker):
    spec["evidence"]["run"] = {"kind": "probe", "path": "probe.json", "says": "A run."}
    worker["evidence"] = ["run"]


def with_hidden_acceptances(_, worker):
    worker["controls"]["detection.tripwires"]["status"] = "absent"
    worker["accepted"] |= {
        key: acceptance("Soon.", "2027-01-01") for key in ("detection.tripwires", "TEST-2026-1")
    }


@pytest.mark.parametrize(
    ("change", "until"),
    [
        (lambda *_: None, "2027-03-31"),
        (lambda spec, _: spec.update(reviewed="2026-02-01"), "2027-02-01"),
        (lambda _, worker: worker["detections"]["vmm-audit"].update(until="2027-01-15"), "2027-01-15"),
        (lambda _, worker: worker["detections"]["vmm-audit"]["drills"].pop(), "2027-03-10"),
        (with_probe, "2027-01-20"),
        (with_hidden_acceptances, "2027-03-31"),
    ],
)
def test_every_page_stands_until_the_first_public_thing_lapses(example, change, until):
    record = probe_record({"privilege.capabilities": ("holds", "None is held.")}, "2026-01-20")
    settings = "format: 1\nadvisories: [osv.json]\n"
    write_files(example, {"probe.json": record, "osv.json": osv_record(), "posture.yaml": settings})
    change_spec(example, change)
    for path in ("surfaces/snippet-runner.md", "overview.md", "checklist.md", "reading-guide.md"):
        assert f"Generated on {TODAY}. It is current until {until}." in text_of(example, path)
    assert "Out of date" not in text_of(example)


def test_a_page_that_is_overdue_when_it_is_built_needs_no_script_to_say_so(example):
    text = text_of(change_spec(example, lambda spec, _: spec.update(reviewed="2025-01-01")))
    assert "Out of date. After 2026-01-01" in text


def test_the_advisory_example_s_summaries_differ_and_link_the_advisory(tmp_path):
    project = shutil.copytree(REPOSITORY / "examples/advisory", tmp_path / "advisory")
    page = page_of(project, "surfaces/build-farm.md", draft=True)
    bare, jailed, mmio = (
        each[: each.index("What can it reach?")] for each in page.text.split("What holds the code?")[2:]
    )
    assert "If CVE-2026-5747 is exploited, no barrier is left." in bare
    assert "If CVE-2026-5747 is exploited, one barrier is left." in jailed
    assert "the operator says that it is mitigated: The flaw is in the PCI transport" in mmio
    assert "exploited" not in mmio
    assert "https://aws.amazon.com/security/security-bulletins/2026-015-aws" in page.values_of("href")

    edit(project / "specs/build-farm.yaml", "basis: compensated", "basis: temporary")
    assert "is mitigated" not in text_of(project, "surfaces/build-farm.md")


def test_a_page_stands_no_longer_than_the_test_run_that_it_rests_on(example):
    write_files(cite_test(example), {"report.xml": report(' timestamp="2026-01-05"')})
    assert build(example, "--tests", "report.xml").status == 0
    assert json.loads((example / "public/posture.json").read_text("utf-8"))["stands_until"] == "2027-01-05"


def test_the_overview_counts_gaps_and_unknowns_beside_the_worst_gap(example):
    text = text_of(answer(example, "resources.cpu", status="unknown"), "overview.md")
    assert "Recurring boundary tests (planned) 2 more gaps. 2 controls unknown." in text


def test_what_outlasts_a_boundary_is_not_confirmed_if_only_an_unconfirmed_vm_parts_them(example):
    jail = {"kind": "process", "name": "Jail", "config": {"format": "nsjail", "files": ["jail.cfg"]}}

    def nest(_, worker):
        worker["boundaries"] = {name: worker["boundaries"][name] for name in ("container", "microvm")}
        worker["boundaries"]["microvm"].pop("rests_on", None)
        worker["boundaries"]["jail"] = jail

    worker = worker_of(change_spec(write_files(example, {"jail.cfg": "mode: ONCE\n"}), nest))
    assert (worker.depth, worker.depth_checked) == (3, 1)
    text = text_of(example)
    assert "That the barriers are independent was not checked." in text
    assert "Still holds: Firecracker (not checked); Jail (not checked to be independent)." in text


def test_a_draft_from_init_is_not_said_to_have_been_reviewed(example):
    assert "The operator's own account, last reviewed on" in text_of(example)
    text = text_of(change_spec(example, lambda spec, _: spec.update(notice="TODO: nobody has read this.")))
    assert "An unfinished draft, dated" in text
    assert "last reviewed" not in text
