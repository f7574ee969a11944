"""Finding things, following links and printing."""

import datetime
import json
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
    page = visit("wordpress/", searchable=True)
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
    page.locator(".posture-control:has(:target)").get_by_role("link", name="Evidence").click()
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
    page = visit("awkward/surfaces/snippet-runner/", unfolded=True, searchable=True)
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
    for words in ("The code runs here", "Runs as uid 10001.", "An outside review of the boundary."):
        assert words in text
    assert "Search" not in text


SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('article *')]
    .filter(each => each.getClientRects().length && [...each.childNodes].some(node => node.data?.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize) * 0.75))"""


@pytest.mark.parametrize("surface", ["playground", "plugin-review", "theme-review"])
def test_a_wordpress_surface_is_short_and_prints_legibly_on_twelve_sheets(visit, tmp_path, surface):
    page = visit(f"wordpress/surfaces/{surface}/", unfolded=True)
    assert len(page.locator("article").text_content().split()) <= 7000
    names = page.locator("section .posture-running strong").all_text_contents()
    headings = {
        each.strip(" ¶")
        for each in page.locator("article :is(h2, h3, .posture-fold-title)").all_inner_texts()
    }
    page.emulate_media(media="print")
    assert page.evaluate(SMALLEST_TEXT) >= 9
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "page.pdf", format=paper)
        command = [require("pdftotext"), "-layout", tmp_path / "page.pdf", "-"]
        printed = subprocess.run(command, capture_output=True, check=True).stdout.decode()
        sheets = [
            [line.strip() for line in each.splitlines() if line.strip()] for each in printed.split("\f")[:-1]
        ]
        assert len(sheets) <= 12
        assert [lines[-2] for lines in sheets if lines[-2] in headings] == []
        first = next(
            index
            for index, lines in enumerate(sheets)
            if any(line.startswith("What holds the code?") for line in lines)
        )
        starts = (*names, "Who and what", "Maintained by")
        assert [lines[0] for lines in sheets[first + 1 :] if not lines[0].startswith(starts)] == []


@pytest.mark.parametrize(("day", "is_marked"), [(31, False), (32, True)])
def test_a_page_marks_itself_once_the_reader_s_date_is_past(browser, origin, day, is_marked):
    with browser.new_context(timezone_id="Pacific/Auckland") as context:
        noon = datetime.datetime(2027, 3, 1, 12, tzinfo=datetime.timezone(datetime.timedelta(hours=13)))
        context.clock.set_fixed_time(noon + datetime.timedelta(days=day - 1))
        page = context.new_page()
        for path in ("", "surfaces/snippet-runner/"):
            page.goto(f"{origin}/example/{path}")
            assert page.get_by_text("It is current until 2027-03-31.").is_visible()
            assert page.locator("h1 + *", has_text="Out of date. After 2027-03-31").is_visible() == is_marked
        lapsed = page.locator(".posture-control", has=page.get_by_text("lapsed after")).locator("h4 a")
        assert lapsed.all_text_contents() == (["Recurring boundary tests"] if is_marked else [])


@pytest.mark.parametrize(
    "anchor",
    [
        "browser.network",
        "browser.network.egress-default-deny",
        "browser.assurance",
        "browser.detection.tested",
    ],
)
def test_a_link_to_an_answer_unfolds_it_and_names_its_environment(visit, anchor):
    target = visit(f"wordpress/surfaces/playground/#{anchor}").locator(":target")
    expect(target).to_be_in_viewport(**PATIENTLY)
    shown = """each => {
        const word = each.querySelector(':scope > .posture-word');
        if (word) return word.offsetWidth > 40 ? word.innerText : '';
        return getComputedStyle(each.querySelector('[data-where]') ?? each, '::after').content;
    }"""
    assert "Playground in a browser" in target.evaluate(shown)


def test_a_search_result_begins_with_the_control_s_title(sites):
    entries = json.loads((sites / "example/search/search_index.json").read_bytes())["docs"]
    (found,) = (each for each in entries if each["location"].endswith("#worker.data.side-channels"))
    assert found["title"] == "Handling of side channels (Worker)"
    assert "multithreading is off" in found["text"]


def test_a_section_outranks_evidence_with_a_similar_id_in_search(visit):
    page = visit("wordpress/", searchable=True)
    results = search(page, "cors proxy")
    expect(results.first).to_contain_text("Playground", **PATIENTLY)
    links = results.evaluate_all("all => all.map(each => each.hash)")
    assert next(filter(None, links)).startswith("#cors-proxy")
