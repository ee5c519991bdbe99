"""Chromium with the extension turned on and a profile of 50,000 words, and what its traces show."""

import json
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from bench.speed.material import build_profile, paragraphs
from support.articles import article_html
from support.browser import Browser, build_extension
from support.host_tap import HostTap


@contextmanager
def reader(scratch):
    """The browser, a tap on its host, and Playwright."""
    build_profile(scratch / "home")
    with (
        sync_playwright() as playwright,
        Browser(playwright, build_extension(scratch / "built"), scratch) as browser,
    ):
        tap = HostTap(browser)
        browser.turn_on()
        yield browser, tap, playwright


def serve_article(browser, words, seed=0):
    return browser.server.add(article_html(paragraphs(words, seed)))


def our_tasks_ms(browser, action):
    """The length of each task in which the content script ran during the action.

    A trace names no script for what follows a promise. The pages have none, so it all counts as ours.
    """
    browser.context.browser.start_tracing(
        categories=["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"]
    )
    action()
    events = json.loads(browser.context.browser.stop_tracing())["traceEvents"]
    calls = [
        event
        for event in events
        if event.get("args", {}).get("data", {}).get("url", "").endswith("/content.js")
    ]
    threads = {(call["pid"], call["tid"]) for call in calls}
    calls += [event for event in events if event["name"] == "RunMicrotasks"]
    return [
        task["dur"] / 1000
        for task in events
        if task["name"] == "RunTask" and "dur" in task and (task["pid"], task["tid"]) in threads
        if any(call["tid"] == task["tid"] and 0 <= call["ts"] - task["ts"] <= task["dur"] for call in calls)
    ]
