"""A real server and a real browser. Every page must end with no console error and no outside request."""

import shutil
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import serve
from tests.conftest import absent

KEY = "made-up key & more"
WRITE_KEY = "made-up write key"
KEYS = {"HASHMARK_API_KEY": KEY, "HASHMARK_WRITE_KEY": WRITE_KEY}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NO_INTERNET = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
TABLET = {"width": 1180, "height": 820}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    chromium = (
        shutil.which("chromium") or shutil.which("chromium-browser") or absent("needs chromium on PATH")
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*QUIET, NO_INTERNET, "--disable-gpu"]
        )


@pytest.fixture(scope="package")
def server():
    """With both keys, which is the harder case for a page."""
    with serve(env=KEYS) as server:
        yield server


@pytest.fixture(scope="package")
def api(server):
    with httpx.Client(base_url=server.url, headers={"X-API-Key": KEY}, timeout=60, trust_env=False) as api:
        yield api


class Visit:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.refused, self.outside = [], [], []
        self.expect_refusals = False
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: (self.errors.append(dialog.message), dialog.dismiss()))
        page.on("request", self._requested)

    def _logged(self, message):
        if message.type == "error":
            failed_request = message.text.startswith("Failed to load resource")
            (self.refused if failed_request else self.errors).append(f"{message.text} {message.location}")

    def _requested(self, request):
        if not request.url.startswith(f"{self.url}/"):
            self.outside.append(request.url)

    def __call__(self, path="/", view="", **query):
        given = {name: value for name, value in ({"api_key": KEY} | query).items() if value is not None}
        self.page.goto(f"{self.url}{path}?{urlencode(given)}#{view}")
        return self.page


@pytest.fixture
def visit(browser, server):
    """Opens a page. Chromium logs each refused request, so a test that wants one sets `expect_refusals`."""
    with browser.new_context(viewport=TABLET, has_touch=True) as context:
        visit = Visit(context.new_page(), server.url)
        yield visit
    assert visit.errors == []
    assert visit.outside == []
    assert bool(visit.refused) == visit.expect_refusals, visit.refused


@pytest.fixture
def game(server):
    from tests.web.games import Game  # It takes its keys from this module.

    return Game(server.url)


@pytest.fixture
def source(visit):
    """Opens a graphic in a page of its own, and gives the graphic."""
    from tests.web.games import FRAME
    from tests.web.test_casparcg import WATCH

    def source(game, name, script="", **query):
        page = visit.page.context.new_page()
        page.on("pageerror", lambda error: visit.errors.append(str(error)))
        page.set_viewport_size(FRAME)
        page.add_init_script(WATCH + script)
        page.goto(game.address(name, **query))
        return page.locator("#graphic")

    return source
