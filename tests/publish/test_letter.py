import re

import pytest
from markdown_it import MarkdownIt

from tests.publish.support import TROUBLESOME, Html, change_spec, osv_record, use_everything
from tests.support import REPOSITORY, edit, from_yaml, run_posture, today_in, write_files


def letter(project, *args):
    return run_posture("export", "brief", "--short", "--today", today_in(project), *args, cwd=project)


def links_in(text):
    return Html(MarkdownIt().render(text)).values_of("href")


@pytest.mark.parametrize("surface", ["playground", "plugin-review", "theme-review"])
def test_a_wordpress_letter_is_whole_short_and_honest(surface):
    text = letter(REPOSITORY, "--surface", surface).stdout
    headings = ["What we think happens", "What is done well", "Three questions", "How far to rely on this"]
    assert re.findall(r"(?m)^## (.*)", text) == headings
    assert (len(re.findall(r"(?m)^\d\. ", text)), len(links_in(text))) == (3, 1)
    assert ("unofficial, model-written" in text, "…" in text, len(text.split()) <= 600) == (True, False, True)


def test_it_gives_no_grade_and_counts_only_its_own_quotations():
    spec = from_yaml((REPOSITORY / "specs/theme-review.yaml").read_text(encoding="utf-8"))
    own = sum(each["kind"] == "source" for each in spec["evidence"].values())
    limits = letter(REPOSITORY, "--surface", "theme-review").stdout.partition("## How far")[2]
    assert re.findall(r"(?<![\d-])\d+(?![\d-])", limits.partition("Thank you")[0]) == [str(own)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Word " * 900,
        "A sentence with [a link](https://example.org/a) and https://example.org/b in it. " * 90,
        "a-b-c " * 700,
        "長い文" * 2000,
        TROUBLESOME * 20,
    ],
    ids=["words", "links", "hyphens", "no spaces", "markup"],
)
def test_any_project_fits_and_keeps_its_notice(example, text):
    def outside(spec, _):
        spec.update(authority="third-party", notice=f"{text}. A model wrote this.")
        spec["open_questions"] = [f"{number} {text}" for number in range(9)]

    change_spec(use_everything(example, text[:1900]), outside)
    result = letter(example, "--draft", "--link", "https://example.org/page").stdout
    assert max(len(result.split()), len(re.findall(r"\w+", result)) - 5, len(result) / 13) <= 600
    assert links_in(result) == ["https://example.org/page"]
    assert [words in result for words in ("Draft.", "unofficial", "A model wrote this.")] == [True] * 3
    assert len(re.findall(r"(?m)^\d\. ", result)) == 3


@pytest.mark.parametrize(
    ("config", "address"),
    [
        ("site_url: https://example.org/a/\n", "https://example.org/a/surfaces/snippet-runner/"),
        (
            "site_url: https://example.org\nuse_directory_urls: false\nx: !!python/name:a.b\n"
            "plugins: [search, posture: {prefix: security}]\n",
            "https://example.org/security/surfaces/snippet-runner.html",
        ),
    ],
)
def test_the_link_is_the_surface_s_page(example, config, address):
    result = letter(write_files(example, {"mkdocs.yml": config}))
    assert (links_in(result.stdout), result.stderr) == ([address], "")


@pytest.mark.parametrize("config", ["site_url: !ENV [URL]\n", "[", ""])
def test_without_an_address_it_says_how_to_give_one(example, config):
    result = letter(write_files(example, {"mkdocs.yml": config}))
    assert (result.status, "--link URL" in result.stderr) == (0, True)


def test_it_is_about_one_surface():
    result = letter(REPOSITORY)
    assert (result.status, "`playground`" in result.stderr) == (2, True)


def test_unknown_controls_are_asked_about_where_the_spec_has_no_questions(example):
    change_spec(example, lambda _, worker: worker["controls"].update({"filesystem.fresh-per-run": "unknown"}))
    assert "## One question that we still have\n\n1. " in letter(example, "--draft").stdout


def test_it_does_not_praise_what_is_disputed_or_open(example):
    assert "Minimal host interface" in letter(example).stdout
    change_spec(
        example, lambda _, worker: worker["controls"]["boundary.host-interface"].update(disputed_by=["audit"])
    )
    assert "Minimal host interface" not in letter(example).stdout

    change_spec(example, lambda _, worker: worker["boundaries"]["microvm"].update(bypassed="It is off."))
    edit(example / "deploy/compose.yaml", "read_only: true", "privileged: true")
    text = letter(example, "--draft").stdout
    assert ("done well" in text, "nothing that counts as a barrier" in text) == (False, True)


def test_it_mentions_a_published_advisory(example):
    settings = "format: 1\nadvisories: [osv.json]\npublish_advisories: true\n"
    write_files(example, {"posture.yaml": settings, "osv.json": osv_record()})
    assert "puts a boundary in doubt" in letter(example, "--draft").stdout
