from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from support.browser import Browser, build_extension
from support.host_tap import HostTap


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session: its event loop would be in the way of tests that run their own."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def extension(tmp_path_factory):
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


@pytest.fixture(scope="module")
def tap(browser):
    """Watches the shared browser's real host, which it starts afresh."""
    tap = HostTap(browser)
    browser.restart_host()
    return tap
