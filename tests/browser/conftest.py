from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from support.browser import Browser, build_extension
from support.host_tap import HostTap


@pytest.fixture(scope="package")
def playwright(models):
    """Not for the whole session: its event loop would be in the way of tests that run their own."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def extension(models, tmp_path_factory):
    """The extension, built afresh."""
    return build_extension(tmp_path_factory.mktemp("extension"))


@pytest.fixture
def launch(playwright, extension, tmp_path_factory):
    """Starts browsers of this test's own, not yet turned on. Takes Browser's keyword arguments."""
    with ExitStack() as browsers:
        yield lambda **options: browsers.enter_context(
            Browser(playwright, extension, tmp_path_factory.mktemp("user"), **options)
        )


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    """A browser that is turned on, shared by the tests of one module."""
    with Browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        started.turn_on()
        yield started


@pytest.fixture(autouse=True)
def tabs_closed_afterwards(request):
    """In a shared browser, every tab left open would work again at each change of a setting or the host."""
    browser = request.getfixturevalue("browser") if "browser" in request.fixturenames else None
    earlier = browser.context.pages if browser else []
    yield
    for page in browser.context.pages if browser else []:
        if page not in earlier and page.url.startswith(("http", "file", browser.url_of("reader.html"))):
            page.close()


@pytest.fixture(scope="module")
def tap(browser):
    """Watches the shared browser's real host, which it starts afresh."""
    tap = HostTap(browser)
    browser.restart_host()
    return tap
