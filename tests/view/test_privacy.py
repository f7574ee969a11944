"""Nothing internal, withheld or `x-` is published, directly or by what it changes."""

import gzip

import pytest

from tests.publish.support import (
    SPEC,
    acceptance,
    build,
    change_spec,
    everything_published,
    load_spec,
    osv_record,
    page_of,
    probe_record,
    save_spec,
    source,
    tree_of,
    use_everything,
    view_of,
)
from tests.support import TODAY, edit, run_posture, write_files

SECRET = "zzsecret"


def add_private_keys(node):
    """To every mapping that is a record, as opposed to a collection keyed by id."""
    for child in list(node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()):
        add_private_keys(child)
    if isinstance(node, dict) and {"name", "status", "says", "reason", "signal", "statement", "staged"} & set(
        node
    ):
        node[f"x-{SECRET}"] = SECRET
    if isinstance(node, dict) and "status" in node:
        node["internal"] = SECRET


def test_markers_reach_no_file_of_the_site_and_no_export(example, tmp_path):
    use_everything(example, "Public words")
    spec = load_spec(example)
    worker = spec["environments"]["worker"]
    spec["evidence"][SECRET] = source(SECRET, path=SECRET, repo=f"https://github.com/{SECRET}/x")
    spec["evidence"][f"uncited-{SECRET}"] = source(SECRET)
    spec["evidence"]["code"].update(contains=SECRET, repo=f"https://user:{SECRET}@github.com/a/b")
    hidden = {"status": "absent", "how": SECRET, "evidence": [SECRET], "disputed_by": [SECRET]}
    for control in ("detection.tripwires", "privilege.non-root"):
        worker["controls"][control] = {**hidden, "withheld": True}
    worker["accepted"]["detection.*"] = acceptance(SECRET, by=SECRET)
    worker["accepted"]["privilege.non-root"] = acceptance(SECRET, by=SECRET)
    worker["boundaries"]["container"]["config"]["variables"] = {"TOKEN": SECRET}
    spec["environments"]["child"]["controls"] = {"detection.tripwires": hidden}
    add_private_keys(spec)
    save_spec(example, spec)
    write_files(example, {"probe.json": probe_record({"privilege.non-root": ("contradicted", SECRET)})})
    internal = {"id": SECRET, "name": SECRET, "notice": SECRET, "visibility": "internal"}
    save_spec(example, spec | internal, "specs/other.yaml")
    write_files(example, {"mkdocs.yml": "site_name: X\nsite_url: https://example.org/\ntheme: material\n"})
    write_files(example, {"docs/index.md": "# Home\n\n<!-- posture:overview -->\n"})

    out = tmp_path / "out"
    result = build(example, "--draft", "--out", out / "site")
    assert "left out specs/other.yaml: it is internal" in result.stderr
    for form in ("json", "markdown", "brief"):
        assert (
            run_posture("export", form, "--draft", "--today", TODAY, "--out", out / form, cwd=example).status
            == 0
        )

    files = tree_of(out)
    assert b"surfaces/snippet-runner" in gzip.decompress(files["site/sitemap.xml.gz"])
    assert b"Public words" in files["site/search/search_index.json"]
    assert [path for path, data in files.items() if SECRET in path or SECRET.encode() in data.lower()] == []


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "absent", "how": "None."},
        {"status": "unknown"},
        {"status": "not-applicable", "how": "No.", "by": "microvm", "evidence": ["old"]},
        {"status": "partial", "how": "Some.", "by": "elsewhere", "disputed_by": ["old"]},
    ],
)
def test_what_is_published_does_not_depend_on_a_withheld_answer(example, answer):
    def prepare(spec, worker):
        spec["evidence"]["old"] = source(date="2001-01-01")
        worker["controls"]["detection.alert-routing"] = {"status": "partial", "how": "By day."}
        worker["accepted"]["detection.*"] = acceptance(f"Routing is coming, and {SECRET}.")

    before = everything_published(change_spec(example, prepare))
    change_spec(
        example,
        lambda _, worker: worker["controls"].update({"detection.tripwires": answer | {"withheld": True}}),
    )
    assert everything_published(example) == before
    assert SECRET not in "".join(before.values())
    assert "The reason is not published" in page_of(example).text


def test_an_acceptance_shared_with_a_withheld_answer_loses_its_reason(example):
    def share(spec, worker):
        spec["accepted"] = worker.pop("accepted") | {"intake.attribution": acceptance(SECRET)}
        hidden = {"intake.attribution": {"status": "absent", "how": "No.", "withheld": True}}
        spec["environments"]["copy"] = {"inherits": "snippet-runner/worker", "controls": hidden}

    assert SECRET not in "".join(everything_published(change_spec(example, share)).values())


def test_a_blanket_acceptance_keeps_its_reason_where_nothing_is_withheld(example):
    def accept_layer(_, worker):
        worker["accepted"]["intake.*"] = worker["accepted"].pop("intake.attribution")

    assert "Rate limits apply per address." in page_of(change_spec(example, accept_layer)).text


def test_a_withheld_verdict_opens_the_boundary_without_giving_its_reason(example):
    edit(example / "deploy/compose.yaml", "  worker:\n", "  worker:\n    privileged: true\n")

    def container():
        return view_of(example, draft=True).surfaces["snippet-runner"].environments["worker"].boundaries[0]

    assert "privileged" in container().open_reason
    change_spec(
        example, lambda _, worker: worker["controls"]["privilege.no-host-sharing"].update(withheld=True)
    )
    assert (container().open, container().open_reason) == (True, "Its configuration lets the code past it.")


@pytest.mark.parametrize(
    ("old", "new"), [("withheld: true", "witheld: true"), ("format: 1", "format: 1\nvisibility: privat")]
)
def test_a_spec_with_a_mistake_stays_out_even_of_a_draft(example, old, new):
    edit(example / SPEC, old, new)
    result = run_posture("export", "json", "--draft", "--today", TODAY, cwd=example)
    assert result.json["surfaces"] == {}
    assert f"left out {SPEC}" in result.stderr


def test_inheriting_from_an_internal_surface_stays_out_of_a_draft(example):
    spec = load_spec(example)
    save_spec(example, spec | {"visibility": "internal"})
    child = {"id": "child", "environments": {"copy": {"inherits": "snippet-runner/worker"}}}
    save_spec(example, spec | child, "specs/child.yaml")
    assert view_of(example, draft=True).surfaces == {}


def test_unpublished_advisories_read_the_same_whatever_was_found(example):
    change_spec(example, lambda _, worker: worker["accepted"].update({"TEST-2026-1": acceptance(SECRET)}))
    write_files(example, {"posture.yaml": "format: 1\nadvisories: [osv.json]\n"})
    records = [osv_record(), osv_record("1.0.0"), osv_record("b" * 40, "GIT"), osv_record(purl="pkg:pypi/x")]
    hit, *others = (everything_published(write_files(example, {"osv.json": each})) for each in records)
    assert others == [hit] * 3
    assert not any(word in "".join(hit.values()) for word in (SECRET, "TEST-2026", "TEST&#45;2026", "1.15.2"))
    assert "results are not published" in page_of(example).text


def test_specs_and_checklists_inside_the_pages_folder_are_not_copied(example):
    settings = "format: 1\nspecs: site/specs\nchecklists: [site/team.yaml]\n"
    team = "format: 1\nx-note: Rack 7\n"
    write_files(example, {"posture.yaml": settings, "site/index.md": "# Home\n", "site/team.yaml": team})
    (example / "specs").rename(example / "site/specs")
    assert build(example).status == 0
    export = ("export", "markdown", "--include", "site", "--out", "pages", "--today", TODAY)
    assert run_posture(*export, cwd=example).status == 0
    for folder in ("public", "pages"):
        assert not any(b"Rack 7" in data for data in tree_of(example / folder).values())
