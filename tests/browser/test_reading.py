"""Finding things, following links and printing."""

import subprocess
from urllib.parse import urldefrag, urljoin

import pytest
from playwright.sync_api import expect

from tests.publish.support import TROUBLESOME, Html
from tests.support import require

PATIENTLY = {"timeout": 60_000}


def search(page, words):
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    return page.locator(".md-search-result__link")


def test_search_finds_an_answer_and_unfolds_it(visit):
    page = visit("wordpress/")
    search(page, "PHAR").filter(has_text="Safe unpacking and parsing").first.click()
    page.wait_for_url("**/wordpress/surfaces/plugin-review/*#upload-scan.intake.safe-parsing")
    expect(page.locator("h4:target ~ .posture-answer")).to_be_in_viewport(**PATIENTLY)


def test_a_cell_of_the_matrix_opens_that_layer(visit):
    page = visit("example/overview/")
    page.get_by_role("link", name="2 enforced 1 partial").click()
    expect(page.get_by_text("Simultaneous multithreading is off")).to_be_in_viewport(**PATIENTLY)


def test_a_link_to_a_control_unfolds_it_and_so_does_one_to_its_evidence(visit):
    page = visit("example/surfaces/snippet-runner/#worker.assurance.containment-plan")
    expect(page.get_by_text("Rehearsed twice a year.")).to_be_in_viewport(**PATIENTLY)
    page.get_by_role("link", name="runbook", exact=True).click()
    expect(page.get_by_text("The steps to take after a suspected escape.")).to_be_in_viewport(**PATIENTLY)


@pytest.mark.parametrize("site", ["wordpress", "example", "awkward"])
def test_every_link_inside_the_site_has_a_target(sites, site):
    pages = {
        path.as_uri(): Html(path.read_text(encoding="utf-8")) for path in (sites / site).rglob("index.html")
    }
    files = {path.as_uri() for path in (sites / site).rglob("*")}
    ids = {address: {"", *page.values_of("id")} for address, page in pages.items()}
    broken = []
    for address, page in pages.items():
        for href in page.values_of("href"):
            target, anchor = urldefrag(urljoin(address, href))
            target += "index.html" * target.endswith("/")
            if target.startswith("file:") and (target not in files or anchor not in ids.get(target, {""})):
                broken.append((address, href))
    assert len(pages) >= 5
    assert broken == []


def test_links_work_in_a_site_opened_from_disk(browser, sites):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((sites / "example/index.html").as_uri())
        page.get_by_role("link", name="The overview").click()
        page.get_by_role("link", name="2 enforced 1 partial").click()
        expect(page.get_by_text("Simultaneous multithreading is off")).to_be_in_viewport(**PATIENTLY)
        page.locator(".md-header .md-logo").click()
        expect(page.locator("h1")).to_contain_text("Where untrusted code runs", **PATIENTLY)


def test_text_stays_text_in_the_title_the_navigation_and_search_results(visit):
    page = visit("awkward/surfaces/snippet-runner/", unfolded=True)
    assert page.title().startswith(TROUBLESOME)
    for place in ("h1", ".md-nav--primary", ".md-nav--secondary", ".md-header__title"):
        assert TROUBLESOME in page.locator(place).first.text_content()
    expect(search(page, "raw").first).to_contain_text("<script>", **PATIENTLY)
    assert page.evaluate("window.injected") is None
    assert page.locator("[onerror], [onclick], [href^='javascript:']:not(.md-search__icon)").count() == 0


def test_a_printed_page_holds_the_picture_and_the_folded_detail(visit, tmp_path):
    visit("example/surfaces/snippet-runner/", scheme="dark").pdf(path=tmp_path / "page.pdf", format="A4")
    printed = subprocess.run(
        [require("pdftotext"), tmp_path / "page.pdf", "-"], capture_output=True, check=True
    )
    text = " ".join(printed.stdout.decode().split())
    for words in ("Untrusted code runs here", "Runs as uid 10001.", "An outside review of the boundary."):
        assert words in text
    assert "Search" not in text
