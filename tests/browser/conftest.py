"""Chromium against the real server, with the editor that `npm run build` last made."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.network import Network
from tests.browser.other_site import OtherSite
from tests.browser.window import Window

expect.set_options(timeout=15_000)

DISABLED_FEATURES = [
    # A full Chromium draws these for each window, which costs as much as opening the editor.
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],
    # This list replaces Playwright's, so it repeats what keeps the browser quiet and predictable.
    *["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"],
    *["OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"],
    *["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"],
]


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright's event loop would be in the way of async tests."""
    # The shell is the same engine without a browser's windows, and costs a quarter less.
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("COSCRIBE_CHROMIUM") or installed
    with sync_playwright() as playwright:
        disabling = f"--disable-features={','.join(DISABLED_FEATURES)}"
        yield playwright.chromium.launch(executable_path=path, args=[disabling])


@pytest.fixture
def new_window(browser):
    """`new_window(server_url)`: a browser of its own, signed out. Options go to Playwright.

    The test fails if a page throws, shows content that the schema rejects, breaks the content
    security policy or asks anything of another host.
    """
    windows = []

    def make(url, **options):
        defaults = {"locale": "en-GB", "viewport": {"width": 1440, "height": 900}}
        defaults["service_workers"] = "block"
        context = browser.new_context(base_url=str(url), **defaults | options)
        windows.append(Window(context.new_page(), str(url)))
        return windows[-1]

    yield make
    for window in windows:
        window.page.context.close()
    assert [fault for window in windows for fault in window.faults] == []


@pytest.fixture
def network(server):
    between = Network(server)
    yield between
    between.close()


@pytest.fixture
def away(network, new_window):
    """`away(person)`: their window, on the far side of `network`."""
    return lambda person, **options: network.sign_in(new_window(network.url, **options), person)


@pytest.fixture
def window_of(new_window):
    """`window_of(person, document)`: signed in, with the document, if one is given, open."""

    def make(person, document=None, **options):
        window = new_window(person.base_url, **options)
        window.page.context.add_cookies(
            [{"name": k, "value": v, "url": window.url} for k, v in person.cookies.items()]
        )
        return window.open(person, document) if document else window

    return make


@pytest.fixture
def writing(window_of, author):
    """`writing(markdown)`: the author's window on a new document."""
    return lambda markdown=None, **options: window_of(author, author.create(markdown), **options)


@pytest.fixture
def together(writing, window_of, author, colleague):
    """`together(markdown)`: the author's window and the colleague's, on one new document."""

    def make(markdown, role="editor"):
        first = writing(markdown)
        author.share(first.document, colleague, role)
        return first, window_of(colleague, first.document)

    return make


@pytest.fixture
def other_site():
    with OtherSite() as site:
        yield site
