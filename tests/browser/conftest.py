"""Three sites under sub-paths of one loopback server, and Debian's Chromium to look at them."""

import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.publish.support import TROUBLESOME, build, use_everything
from tests.support import EXAMPLE, REPOSITORY, require, write_files

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
]
NO_INDEX = {"config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}}, "docs": []}


class Handler(SimpleHTTPRequestHandler):
    is_searchable = False
    """The theme indexes the whole site on every visit, which takes longer than the rest of it."""

    def do_GET(self):
        if self.path.endswith("/search_index.json") and not self.is_searchable:
            self.path = "/no_index.json"
        super().do_GET()

    def end_headers(self):
        if self.path.endswith("_index.json"):
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def sites(tmp_path_factory):
    root = tmp_path_factory.mktemp("sites")
    awkward = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("specs") / "awkward")
    use_everything(awkward, f"{TROUBLESOME} {'W' * 60} 沙箱的边界 Изоляция")
    assert build(REPOSITORY, "--out", root / "wordpress").status == 0
    assert build(EXAMPLE, "--out", root / "example").status == 0
    assert build(awkward, "--out", root / "awkward", "--draft").status == 0
    blank = '<!doctype html><link rel="icon" href="data:,">'
    return write_files(root, {"blank.html": blank, "no_index.json": json.dumps(NO_INDEX)})


@pytest.fixture(scope="package")
def origin(sites):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=sites)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="package")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def tabs(browser):
    """A new tab starts a process and compiles the theme's scripts afresh, so the tests share one."""
    context = browser.new_context()
    context.set_default_timeout(90_000)
    return context


@pytest.fixture
def visit(tabs, origin):
    """Opens a page. Afterwards, a script error, a missing file or a request to anyone else fails the test."""
    page, problems = next(iter(tabs.pages), None) or tabs.new_page(), []
    listeners = {
        "request": lambda sent: sent.url.startswith(f"{origin}/") or problems.append(sent.url),
        "response": lambda answer: answer.status < 400 or problems.append(answer.url),
        "weberror": lambda event: problems.append(event.error),
    }

    def leave():
        """What the theme remembers would reach the next page, and a new anchor alone would load nothing."""
        page.goto(f"{origin}/blank.html")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")

    def open_page(path, width=1280, scheme="light", unfolded=False, searchable=False):
        if not page.url.endswith("/blank.html"):
            leave()
        Handler.is_searchable = searchable
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(media="null", color_scheme=scheme)
        page.goto(f"{origin}/{path}")
        if unfolded:
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page

    for event, listener in listeners.items():
        tabs.on(event, listener)
    yield open_page
    leave()
    for event, listener in listeners.items():
        tabs.remove_listener(event, listener)
    assert problems == []
