import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

EACH_KIND_OF_PAGE = [
    "wordpress/",
    "wordpress/overview/",
    "awkward/checklist/",
    "wordpress/reading-guide/",
    "wordpress/surfaces/playground/",
    "example/surfaces/snippet-runner/",
    "awkward/overview/",
    "awkward/surfaces/snippet-runner/",
]
WCAG_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
# A long page's later environments repeat the first one's markup. Contrast is most of axe's work, so it is
# measured once for each way in which text is painted: the classes and colours of it and of all around it.
RUN_AXE = """async runOnly => {
    [...document.querySelectorAll('section.posture')].slice(1).forEach(each => each.remove());
    const looks = new Map(), sampled = new Set();
    for (const each of document.querySelectorAll('*')) {
        const {color, backgroundColor, opacity, fontSize, fontWeight} = getComputedStyle(each);
        const own = [each.tagName, each.classList, color, backgroundColor, opacity, fontSize, fontWeight];
        const look = `${looks.get(each.parentElement)}>${own}`;
        looks.set(each, look);
        const hasWords = [...each.childNodes].some(node => /\\w\\w/.test(node.data ?? ''));
        if (!hasWords || !sampled.has(look)) each.dataset.sample = '';
        if (hasWords && each.checkVisibility()) sampled.add(look);
    }
    axe.configure({rules: [{id: 'color-contrast', selector: '[data-sample]'}]});
    const {violations} = await axe.run({runOnly, resultTypes: ['violations']});
    return Object.fromEntries(violations.map(({id, nodes}) => [id, nodes[0].html]));
}"""


def violations_on(page, rules=WCAG_AA):
    page.add_script_tag(content=Axe().axe_script)
    return page.evaluate(RUN_AXE, rules)


@pytest.mark.parametrize("path", EACH_KIND_OF_PAGE)
def test_no_sideways_scroll_and_no_wcag_aa_violation(visit, path):
    page = visit(path, unfolded=True)
    for width in (375, 800, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        # The theme's sidebar slides into place after a resize.
        page.evaluate("Promise.allSettled(document.getAnimations().map(each => each.finished))")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations_on(page) == {}


@pytest.mark.parametrize("path", EACH_KIND_OF_PAGE)
def test_enough_contrast_in_the_dark(visit, path):
    page = visit(path, scheme="dark", unfolded=True)
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"
    assert violations_on(page, COLOUR_RULES) == {}


def test_one_faint_paragraph_among_many_is_noticed(visit):
    page = visit("example/checklist/", unfolded=True)
    page.locator("article p").last.evaluate("each => each.style.color = '#ccc'")
    assert list(violations_on(page, COLOUR_RULES)) == ["color-contrast"]


@pytest.mark.parametrize("path", ["example/overview/", "example/surfaces/snippet-runner/"])
def test_no_wcag_aa_violation_on_a_phone(visit, path):
    assert violations_on(visit(path, width=375)) == {}


def test_each_status_has_its_own_sign_and_word(visit):
    chips = visit("example/reading-guide/").eval_on_selector_all(
        ".posture-status",
        "all => all.map(each => [getComputedStyle(each, '::before').content, each.innerText])",
    )
    signs, words = map(set, zip(*chips, strict=True))
    assert len(signs) == len(words) == len(chips) == 9
    cell = visit("example/overview/").get_by_role("link", name="5 enforced 1 withheld")
    assert cell.count() == 1


def test_on_a_phone_tab_reaches_the_menu_button_and_passes_over_the_closed_menu(visit):
    page = visit("example/surfaces/snippet-runner/", width=375)
    menu, drawer = page.get_by_role("button", name="Menu"), page.locator(".md-sidebar--primary")
    holds_focus = "each => each.contains(document.activeElement)"
    visited = []
    for _ in range(12):
        page.keyboard.press("Tab")
        visited.append((menu.evaluate(holds_focus), drawer.evaluate(holds_focus)))
    assert set(visited) == {(True, False), (False, False)}

    page.keyboard.press("Escape")
    menu.press("Enter")
    expect(menu).to_have_attribute("aria-expanded", "true")
    assert drawer.evaluate(holds_focus)
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(drawer).to_be_hidden()


def test_on_a_phone_the_open_menu_keeps_the_focus_and_has_the_current_page_s_row(visit):
    page = visit("example/surfaces/snippet-runner/", width=375)
    page.get_by_role("button", name="Menu").press("Enter")

    def one_round(key):
        names = []
        for _ in range(9):
            page.keyboard.press(key)
            names.append(
                page.locator(".md-sidebar--primary :focus").evaluate("each => each.innerText.trim()")
            )
        return set(names)

    assert {"Overview", "Snippet runner", "The checklist"} <= one_round("Tab") == one_round("Shift+Tab")
    page.get_by_role("button", name="Snippet runner").press("Enter")
    contents = one_round("Tab")
    assert ("Worker" in contents, "Overview" in contents) == (True, False)


def test_on_a_wide_screen_the_page_s_contents_stay_in_the_menu(visit):
    menu = visit("example/surfaces/snippet-runner/").locator(".md-sidebar--primary")
    expect(menu.get_by_role("link", name="Worker")).to_be_visible()


def test_no_sticky_header_hides_the_focused_cell_of_the_matrix(visit):
    page = visit("wordpress/overview/")
    page.set_viewport_size({"width": 1280, "height": 500})
    page.locator(".posture-matrix td a").last.focus()
    is_uncovered = """() => {
        const box = document.activeElement.getBoundingClientRect();
        return document.activeElement.contains(document.elementFromPoint(box.x + 4, box.y + 4));
    }"""
    for _ in range(40):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(is_uncovered)
