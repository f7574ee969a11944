"""Plain `mkdocs`, as a team runs it."""

import contextlib
import json
import logging
import subprocess
import sys
from unittest import mock

import pytest
from click.testing import CliRunner
from mkdocs.__main__ import cli

from posture.publish.own_site import SITE_NAME, mkdocs_yml
from tests.publish.support import SPEC, Html, build, tree_of
from tests.support import TODAY, commit_all, edit, from_yaml, git, run_posture, to_yaml, write_files

OVERVIEW_MARKER = "<!-- posture:overview -->"


def mkdocs(folder, *args):
    """Runs its command in this process, and undoes what that does to its logger."""
    logger = logging.getLogger("mkdocs")
    with (
        contextlib.chdir(folder),
        mock.patch.multiple(logger, handlers=[], propagate=True, level=logger.level),
    ):
        result = CliRunner().invoke(cli, args, catch_exceptions=False)
    return subprocess.CompletedProcess(args, result.exit_code, result.stdout, result.stderr)


def mkdocs_process(folder, *args):
    return subprocess.run([sys.executable, "-m", "mkdocs", *args], cwd=folder, capture_output=True, text=True)


def team_site(folder, options=None, **config):
    plugins = ["search", {"posture": {"today": TODAY, **(options or {})}}]
    text = to_yaml({"site_name": "Team", "plugins": plugins, **config})
    return write_files(
        folder, {"mkdocs.yml": text, "docs/index.md": "# Our home\n", "docs/faq.md": "# FAQ\n"}
    )


def links_on(path):
    return Html(path.read_text(encoding="utf-8")).values_of("href")


def test_the_default_configuration_builds_strictly_and_posture_can_replace_the_result(example):
    # Nothing in this project lapses, so the plugin needs no `today`.
    spec = from_yaml((example / SPEC).read_text(encoding="utf-8"))
    for accepted in spec["environments"]["worker"]["accepted"].values():
        accepted["until"] = "2999-01-01"
    home = f"# Home\n\n{OVERVIEW_MARKER}\n"
    write_files(example, {SPEC: to_yaml(spec, sort_keys=False).replace("2026-", "2025-")})
    write_files(example, {"mkdocs.yml": mkdocs_yml("Ours"), "site/index.md": home})
    result = mkdocs(example, "build", "--strict")
    assert result.returncode == 0, result.stderr
    assert "surfaces/snippet-runner/#worker" in links_on(example / "public/index.html")
    assert build(example).status == 0


@pytest.mark.parametrize(
    ("name", "expected"), [('a: <b> "é" #1\n', "a: b é #1"), ("", SITE_NAME), ("no", "no")]
)
def test_any_site_name_gives_valid_yaml(name, expected):
    assert from_yaml(mkdocs_yml(name))["site_name"] == expected


@pytest.mark.parametrize("theme", ["mkdocs", "readthedocs", "material"])
def test_it_joins_an_existing_site(example, theme):
    nav = [{"Start": "index.md"}, "faq.md"]
    site = team_site(example / "handbook", {"prefix": "/security/", "project": ".."}, theme=theme, nav=nav)
    write_files(
        site, {"docs/overview.md": "# Our overview\n", "docs/a_b/c.md": f"# C\n\n{OVERVIEW_MARKER}\n"}
    )
    result = mkdocs(site, "build", "--strict", "--no-directory-urls")
    assert result.returncode == 0, result.stderr
    built = site / "site"
    assert "Our overview" in (built / "overview.html").read_text(encoding="utf-8")
    assert {"faq.html", "security/overview.html", "security/assets/posture.css"} <= set(
        links_on(built / "index.html")
    )
    assert "../security/surfaces/snippet-runner.html#worker" in links_on(built / "a_b/c.html")
    assert json.loads((built / "security/posture.json").read_bytes())["date"] == TODAY


def test_links_to_answers_pass_mkdocs_s_check_of_anchors_and_a_wrong_one_does_not(example):
    page = "[a](surfaces/snippet-runner.md#worker.network.no-metadata) [b](surfaces/snippet-runner.md#nope)"
    write_files(team_site(example, validation={"anchors": "warn"}), {"docs/faq.md": page})
    (warning,) = build(example).stderr.splitlines()
    assert "#nope" in warning


def test_a_home_page_in_html_is_kept(example):
    (team_site(example) / "docs/index.md").rename(example / "docs/index.html")
    assert build(example).status == 0
    assert (example / "site/index.html").read_text(encoding="utf-8") == "# Our home\n"


def test_a_team_that_places_a_page_keeps_its_own_navigation(example):
    assert build(team_site(example, nav=["index.md", {"Sandboxes": "overview.md"}])).status == 0
    links = links_on(example / "site/index.html")
    assert "overview/" in links
    assert "checklist/" not in links


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (
            lambda project: edit(project / SPEC, "resources.cpu:", "resources.cpus:"),
            "error[unknown-reference]",
        ),
        (lambda project: write_files(project, {"docs/overview/index.md": "# Ours"}), "`prefix` option"),
        (lambda project: team_site(project, {"prefix": "../out"}), "a folder inside the site"),
        (lambda project: team_site(project, {"project": "nowhere"}), "there is no folder"),
    ],
)
def test_a_refusal_comes_before_the_old_site_is_emptied(example, damage, expected):
    write_files(team_site(example), {"site/index.html": "old"})
    damage(example)
    result = mkdocs(example, "build")
    assert result.returncode == 1
    assert expected in result.stderr
    assert "Traceback" not in result.stderr
    assert tree_of(example / "site") == {"index.html": b"old"}


def test_the_translation_plugin_is_named_with_the_way_out(example):
    pytest.importorskip("mkdocs_static_i18n")
    i18n = {"i18n": {"languages": [{"locale": "en", "name": "English", "default": True}]}}
    team_site(example, plugins=[i18n, {"posture": {"today": TODAY}}])
    for said in (build(example).stderr, mkdocs_process(example, "build").stderr):
        assert "mkdocs-static-i18n" in said
        assert "posture export markdown" in said
        assert "NoneType" not in said

    export = ("export", "markdown", "--out", "docs/security", "--today", TODAY)
    assert run_posture(*export, cwd=team_site(example, plugins=[i18n])).status == 0
    assert mkdocs_process(example, "build").returncode == 0
    assert (example / "site/security/surfaces/snippet-runner/index.html").exists()


def test_gh_deploy_pushes_the_site(example, tmp_path):
    git(tmp_path, "init", "-q", "--bare", "remote.git")
    commit_all(team_site(example))
    git(example, "remote", "add", "origin", tmp_path / "remote.git")
    git(example, "config", "user.name", "Test")
    git(example, "config", "user.email", "test@example.org")
    result = mkdocs_process(example, "gh-deploy")
    assert result.returncode == 0, result.stderr
    assert "surfaces/snippet-runner/index.html" in git(
        example, "ls-tree", "-r", "--name-only", "origin/gh-pages"
    )
