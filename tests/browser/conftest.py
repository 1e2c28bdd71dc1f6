from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM, FLAGS, Explorer, needed, serving


@pytest.fixture(scope="session")
def chromium():
    return needed(CHROMIUM, "Chromium (or name it in the CHROMIUM variable)")


# Not for the whole session: Playwright holds an event loop, and the server tests need their own.
@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="session")
def server():
    with serving() as process:
        yield process


@pytest.fixture
def new_visitor(browser, server):
    """Opens tabs that fail the test on a script error or a request to another host."""
    contexts, faults = [], []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "localhost":
            faults.append(f"request to {request.url}")

    def make(url=server.url, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}, "locale": "en-US"} | options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check)
        return Explorer(page, url)

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def explorer(new_visitor):
    return new_visitor()
