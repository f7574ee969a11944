import json
import re
import subprocess

import pytest

from tests.publish.support import SPEC, TROUBLESOME, Html, build, tree_of, use_everything
from tests.support import REPOSITORY, TODAY, edit, require, run_posture, write_files

MANUAL = (REPOSITORY / "docs/publishing.md").read_text(encoding="utf-8")
GITHUB_ISSUE_LIMIT = 65_536
KEYED_BY_ID = {
    "surfaces",
    "environments",
    "controls",
    "claims",
    "detections",
    "attackers",
    "assets",
    "layers",
}


def export(project, *args):
    return run_posture("export", *args, "--today", TODAY, cwd=project)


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


def keys_in(node, parent=""):
    if isinstance(node, list):
        return {key for item in node for key in keys_in(item)}
    if not isinstance(node, dict):
        return set()
    is_by_id = parent in {*KEYED_BY_ID, "evidence", "not_counted", "counts"}
    below = {key for name, value in node.items() for key in keys_in(value, "" if is_by_id else name)}
    return below if is_by_id else below | set(node)


def test_the_manual_lists_exactly_the_keys_of_the_json(example):
    table = MANUAL.partition("| Object | Keys |")[2].partition("\n\n")[0]
    documented = set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", table)))
    assert keys_in(export(use_everything(example, "Words"), "json", "--draft").json) == documented


@pytest.mark.parametrize("form", ["json", "markdown", "brief"])
def test_errors_stop_an_export_unless_it_is_a_draft(example, form):
    edit(example / "deploy/compose.yaml", "read_only: true", "read_only: false")
    result = export(example, form, "--out", "out")
    assert (result.status, result.stdout) == (1, "")
    assert "error[contradicted-control]" in result.stderr
    assert not (example / "out").exists()

    assert export(example, form, "--out", "out", "--draft").status == 0
    if form == "json":
        assert json.loads((example / "out").read_bytes())["draft"] is True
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


def test_the_wordpress_brief_has_every_question_and_fits_in_an_issue():
    brief = export(REPOSITORY, "brief").stdout
    surfaces = export(REPOSITORY, "json").json["surfaces"].values()
    assert len(re.findall(r"(?m)^\d+\. ", brief)) == sum(len(each["open_questions"]) for each in surfaces)
    assert brief.count("**Does the code run?**") == sum(len(each["environments"]) for each in surfaces)
    assert "<" not in brief
    narrowed = export(REPOSITORY, "brief", "--surface", "playground").stdout
    assert re.findall(r"(?m)^## .*", narrowed) == ["## WordPress Playground"]
    assert len(narrowed) < GITHUB_ISSUE_LIMIT


def built_by_zensical(project, folder, *args):
    """With the configuration that the manual gives."""
    assert export(project, "markdown", "--out", folder / "pages", *args).status == 0
    write_files(
        folder, {"zensical.yml": re.search(r"```yaml\n(# zensical.yml\n.*?)```", MANUAL, re.DOTALL)[1]}
    )
    command = [require("zensical"), "build", "--strict", "-f", "zensical.yml"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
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
