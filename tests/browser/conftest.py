"""Three sites under sub-paths of one loopback server, and Debian's Chromium to look at them."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.publish.support import TROUBLESOME, build, use_everything
from tests.support import EXAMPLE, REPOSITORY, require

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
NO_INDEX = {"config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}}, "docs": []}


class Handler(SimpleHTTPRequestHandler):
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
    return root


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


@pytest.fixture
def visit(browser, origin):
    """Opens a page. Afterwards, a script error, a missing file or a request to anyone else fails the test."""
    contexts, problems = [], []

    def open_page(path, width=1280, scheme="light", unfolded=False, searchable=False):
        context = browser.new_context(viewport={"width": width, "height": 900}, color_scheme=scheme)
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.on("request", lambda sent: sent.url.startswith(f"{origin}/") or problems.append(sent.url))
        context.on("response", lambda answer: answer.status < 400 or problems.append(answer.url))
        if not searchable:
            # The theme indexes the whole site on every visit, which takes longer than the rest of it.
            context.route("**/search_index.json", lambda route: route.fulfill(json=NO_INDEX))
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.goto(f"{origin}/{path}")
        if unfolded:
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
