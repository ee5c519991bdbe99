"""Fifty tabs that were each looked at and then left in the background, with the camera off."""

from bench.speed.browsing import our_tasks_ms, reader, serve_article
from bench.speed.figures import cpu_ms, report

TABS = 50
WATCH_S = 30


def measure(scratch):
    with reader(scratch) as (browser, tap, _):
        for number in range(TABS):
            browser.open(serve_article(browser, 2000, number))
            browser.wait_for(lambda number=number: len(tap.received("page")) > number)
        front = browser.open("about:blank")
        front.wait_for_timeout(8000)
        messages, cpu = len(tap.received()), cpu_ms(tap.pid)
        tasks = our_tasks_ms(browser, lambda: front.wait_for_timeout(1000 * WATCH_S))
        report(f"Tasks of the content script in {TABS} tabs in {WATCH_S} s", len(tasks), "", 0)
        report("Messages to the host", len(tap.received()) - messages, "", 0)
        report("The host's share of a core", (cpu_ms(tap.pid) - cpu) / (10 * WATCH_S), "%", 0.1)
