import json
import re

import pytest

from tests.publish.support import SPEC, TROUBLESOME, Html, build, tree_of, use_everything
from tests.support import (
    REPOSITORY,
    edit,
    fences_tested_by,
    require,
    run_fence,
    run_posture,
    today_in,
    write_files,
)

MANUAL = (REPOSITORY / "docs/publishing.md").read_text(encoding="utf-8")


def export(project, *args):
    return run_posture("export", *args, "--today", today_in(project), cwd=project)


def test_json_follows_the_contract(example):
    data = export(example, "json").json
    worker = data["surfaces"]["snippet-runner"]["environments"]["worker"]
    assert (data["format"], data["draft"], worker["class"], worker["depth"]) == (1, False, "host", 2)
    answers = {name: (each["status"], each["assurance"]) for name, each in worker["controls"].items()}
    assert answers["privilege.non-root"] == ("enforced", "configured")
    assert answers["detection.tripwires"] == ("withheld", None)
    assert (worker["counts"]["withheld"], sum(worker["counts"].values())) == (1, len(answers))
    claim = worker["claims"]["no-escapes"]
    assert claim["claimed_years"] == 3652 / 365.25
    assert claim["watched_years"] == 730 / 365.25
    assert claim["current_threat_years"] == 365 / 365.25
    assert claim["catch_rate"] == 0.9
    assert claim["max_rate_per_year"] == pytest.approx(3.331, abs=0.001)


@pytest.mark.parametrize("form", ["json", "markdown", "brief", "csv"])
def test_errors_stop_an_export_unless_it_is_a_draft(example, form):
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    result = export(example, form, "--out", "out")
    assert (result.status, result.stdout) == (1, "")
    assert "error[contradicted-control]" in result.stderr
    assert not (example / "out").exists()

    assert export(example, form, "--out", "out", "--draft").status == 0
    if form == "json":
        assert json.loads((example / "out").read_bytes())["draft"] is True
    elif form == "csv":
        assert (example / "out").read_text("utf-8-sig").count("Draft.") > 40
    else:
        pages = [example / "out"] if form == "brief" else list((example / "out").rglob("*.md"))
        assert {"Draft." in page.read_text(encoding="utf-8") for page in pages} == {True}


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["markdown"], "name the folder with `--out DIR`"),
        (["markdown", "--out", "deploy"], "holds files that posture did not write"),
        (["markdown", "--out", "out", "--include", "nowhere"], "there is no folder nowhere"),
        (["markdown", "--out", "out", "--include", "site"], "is in the way of a generated page"),
        (["markdown", "--out", "site/out", "--include", "site"], "is inside site"),
        (["json", "--short"], "only for `export brief`"),
        (["brief", "--link", "https://example.org"], "only for `export brief --short`"),
        (["brief", "--short", "--link", "example.org"], "is not a web address"),
        (["markdown", "--out", "deploy", "--force"], "holds files that posture did not write"),
        (["csv", "--tests", "missing.xml"], "missing.xml"),
        (["json", "--include", "site"], "only for `export markdown`"),
        (["json", "--out", SPEC], "one of the project's inputs"),
        (["brief", "--out", "runbook.md"], "one of the project's inputs"),
        (["brief", "--surface", "snippet-runer"], "did you mean `snippet-runner`"),
    ],
)
def test_a_mistaken_command_changes_nothing(example, args, expected):
    before = tree_of(write_files(example, {"site/overview/README.md": "# Ours\n"}))
    result = export(example, *args)
    assert result.status == 2
    assert expected in result.stderr
    assert tree_of(example) == before


def test_build_runs_the_project_s_hooks_and_no_export_does(example):
    hook = "open('hook-ran', 'w').close()\n"
    config = "site_name: A\nhooks: [hook.py]\n"
    write_files(example, {"mkdocs.yml": config, "hook.py": hook, "docs/index.md": "# Home\n"})
    for args in (["json"], ["brief"], ["markdown", "--out", "pages", "--include", "docs"]):
        assert export(example, *args).status == 0
    assert not (example / "hook-ran").exists()
    assert build(example).status == 0
    assert (example / "hook-ran").exists()


FORMS = [["json"], ["csv"], ["brief"], ["brief", "--short"]]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "text", ["# Home\n", '{"format": 1, "$schema": "x"}', "surface,notes\na,b\n", b"\xff\x00"]
)
def test_out_replaces_another_file_only_by_force(example, form, text):
    before = tree_of(write_files(example, {"mine": text}))
    result = export(example, *form, "--out", "mine")
    assert (result.status, "--force" in result.stderr, tree_of(example)) == (2, True, before)
    assert export(example, *form, "--out", "mine", "--force").status == 0
    assert (example / "mine").read_text("utf-8-sig") == export(example, *form).stdout


@pytest.mark.parametrize("form", FORMS)
def test_out_replaces_an_empty_file_and_its_own_however_that_was_saved(example, form):
    out = write_files(example, {"out": ""}) / "out"
    assert [export(example, *form, "--out", "out").status for _ in range(2)] == [0, 0]
    out.write_bytes(out.read_text("utf-8-sig").replace("\n", "\r\n").encode("utf-16"))
    assert export(example, *form, "--out", "out").status == 0
    assert [export(example, *other, "--out", "out").status for other in FORMS if other[0] != form[0]] in (
        [2] * 2,
        [2] * 3,
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text + "My own row\n",
        lambda text: "My own title\n" + text,
        lambda text: text.replace("e", "a", 30),
        lambda text: text.replace(max(text.split("\n"), key=len), "", 1),
    ],
)
def test_out_replaces_an_edited_export_only_by_force(example, form, change):
    edited = change(export(example, *form).stdout)
    out = write_files(example, {"out": edited}) / "out"
    assert (export(example, *form, "--out", "out").status, out.read_text("utf-8")) == (2, edited)
    assert export(example, *form, "--out", "out", "--force").status == 0


def test_an_edited_page_in_a_folder_is_replaced_only_by_force(example):
    assert export(example, "markdown", "--out", "pages").status == 0
    page = example / "pages/index.md"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert export(example, "markdown", "--out", "pages").status == 0
    page.write_text("# Mine\n", "utf-8")
    result = export(example, "markdown", "--out", "pages")
    assert (result.status, "index.md" in result.stderr, page.read_text("utf-8")) == (2, True, "# Mine\n")
    assert export(example, "markdown", "--out", "pages", "--force").status == 0


def test_out_writes_through_a_link(example):
    (write_files(example, {"real": ""}) / "link").symlink_to("real")
    assert export(example, "json", "--out", "link").status == 0
    assert ((example / "link").is_symlink(), json.loads((example / "real").read_bytes())["format"]) == (
        True,
        1,
    )


def built_by_zensical(project, folder, *args):
    """With the configuration that the manual gives."""
    assert export(project, "markdown", "--out", folder / "pages", *args).status == 0
    write_files(
        folder, {"zensical.yml": re.search(r"```yaml\n(# zensical.yml\n.*?)```", MANUAL, re.DOTALL)[1]}
    )
    require("zensical")
    (script,) = fences_tested_by(__file__)
    result = run_fence(script, folder)
    assert result.returncode == 0, result.stdout + result.stderr
    return {
        path: Html(data.decode())
        for path, data in tree_of(folder / "public").items()
        if path.endswith(".html")
    }


def test_zensical_builds_the_exported_wordpress_site(tmp_path):
    pages = built_by_zensical(REPOSITORY, tmp_path, "--include", "site")
    assert "What is WordPress's actual isolation boundary?" in pages["index.html"].text
    assert "surfaces/playground/#browser.network" in pages["index.html"].values_of("href")
    assert "browser.network" in pages["surfaces/playground/index.html"].values_of("id")
    assert not any("{: " in page.text or ".md#" in page.text for page in pages.values())


def test_text_stays_text_in_zensical(example, tmp_path):
    pages = built_by_zensical(use_everything(example, TROUBLESOME), tmp_path, "--draft")
    assert TROUBLESOME in pages["surfaces/snippet-runner/index.html"].text
    for page in pages.values():
        assert not page.values_of("onerror")
        assert not page.values_of("onclick")
