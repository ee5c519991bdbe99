"""What the content script costs a long page, beside the same page in a browser without it."""

import numpy as np

from bench.speed.browsing import our_tasks_ms, reader, serve_article
from bench.speed.figures import report
from support.browser import window_options

SETTLE_MS = 300  # takes in the snapshot that follows a scroll


def scroll_ms(page):
    """Main-thread CPU for four seconds of steady scrolling from the top."""
    page.bring_to_front()
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(SETTLE_MS)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    session.send("Input.synthesizeScrollGesture", {"x": 300, "y": 300, "yDistance": -4000, "speed": 1000})
    page.wait_for_timeout(SETTLE_MS)
    metrics = session.send("Performance.getMetrics")["metrics"]
    session.detach()
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def measure(scratch):
    with reader(scratch) as (browser, tap, playwright):
        bare = playwright.chromium.launch_persistent_context(scratch / "bare", **window_options(playwright))
        page, plain = browser.open("about:blank"), bare.new_page()
        for words in (10_000, 100_000):
            url, snapshots = serve_article(browser, words), len(tap.received("snapshot"))
            plain.goto(url)

            def load(url=url, snapshots=snapshots):
                page.goto(url)
                page.wait_for_timeout(3000)
                browser.wait_for(lambda: len(tap.received("snapshot")) > snapshots)

            report(
                f"Our longest task while {words:,} words load", max(our_tasks_ms(browser, load)), "ms", 100
            )
            report("While they scroll", max(our_tasks_ms(browser, lambda: scroll_ms(page))), "ms", 16)
            ours, theirs = np.median([[scroll_ms(page), scroll_ms(plain)] for _ in range(9)], axis=0)
            report("Main-thread time in four seconds of scrolling, without us", theirs, "ms")
            report("With us, more by", 100 * (ours / theirs - 1), "%", 5)
        bare.close()
