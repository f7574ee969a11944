"""Frame verdicts against a real browser, on pages that two loopback ports serve."""

import itertools
import random
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from posture.deploy import controls as c
from posture.deploy.parsing.settings import setting_for
from posture.deploy.readers.web.table import ATTRIBUTES, TOKENS
from tests.browser.conftest import QUIET
from tests.deploy.support import read
from tests.support import require

PAGES = {}
SANDBOXES = [
    "",
    "sandbox",
    "sandbox=allow-scripts",
    'sandbox="allow-same-origin"',
    'sandbox="allow-same-origin allow-scripts"',
    "SANDBOX='ALLOW-SCRIPTS\nAllow-Same-Origin'",
    'sandbox="allow-scripts allow&#45;same-origin"',
    'sandbox="allow-scripts,allow-same-origin"',
    'sandbox="allow-scripts&nbsp;allow-same-origin"',
    'sandbox="allow-forms" sandbox="allow-scripts allow-same-origin"',
    'data-sandbox="" title="sandbox"',
]
SOURCES = [
    "",
    "src=/inner",
    "src=inner",
    "src=about:blank",
    "srcdoc=a",
    "src=data:,a",
    "src=OTHER/inner",
    "src=OTHER/inner srcdoc=a",
    'src=" OTHER"',
]
HEADS = ["", "<base href=OTHER>", "<meta http-equiv=content-security-policy content=sandbox>"]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(PAGES.get(self.path, "inner").encode())

    def log_message(self, *_):
        pass


@contextmanager
def served():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def tab():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()


def test_verdicts_agree_with_chromium(tab):
    combinations = list(itertools.product(HEADS, SANDBOXES, SOURCES))
    seen = set()
    with served() as origin, served() as other:
        for head, sandbox, source in random.Random(12).sample(combinations, 40):
            PAGES["/"] = f"{head}<iframe {sandbox} {source}></iframe>".replace("OTHER", other)
            tab.goto(origin)
            found = tab.frames[1].evaluate("origin")
            outcome = read("web", text=PAGES["/"]).verdicts[c.SEPARATE_ORIGIN].outcome
            assert found == {"holds": "null", "contradicted": origin}.get(outcome, found), PAGES["/"]
            seen.add(outcome)
    assert seen == {"holds", "contradicted", "cannot-tell"}


def test_the_tables_have_what_chromium_knows(tab):
    tab.set_content("<iframe></iframe>")
    names = tab.evaluate(
        """Object.entries(Object.getOwnPropertyDescriptors(HTMLIFrameElement.prototype))
            .filter(([name, property]) => property.set).map(([name]) => name.toLowerCase())"""
    )
    assert "sandbox" in names
    assert [name for name in names if setting_for(name, ATTRIBUTES) is None] == []
    supported = tab.evaluate(
        "all => all.filter(one => frames[0].frameElement.sandbox.supports(one))", list(TOKENS)
    )
    assert set(TOKENS) - set(supported) <= {
        "allow-same-site-none-cookies",
        "allow-top-navigation-to-custom-protocols",
    }
