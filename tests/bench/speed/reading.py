"""What the host spends on pages: reading them, summarising them and linking their comments."""

import time
from functools import partial

import numpy as np

from bench.speed.figures import cpu_ms, has_encoder, ms_of, report
from bench.speed.material import build_profile, paragraphs
from support.host import Host, now_ms, page_message

READ_S = 30
SCREEN_CHARS = 1500


def read(host, page, seconds):
    """Without a camera, scrolling a little every two seconds. The page is encoded ahead meanwhile."""
    before = cpu_ms(host.process.pid)
    host.send(page)
    host.ask("find_passages", tab=page["tab"], method="default")
    for step in range(seconds // 2):
        host.show([50 * step, 50 * step + SCREEN_CHARS], now_ms(), page["tab"])
        time.sleep(2)
    host.send({"type": "close", "tab": page["tab"]})
    host.wait_until_saved()
    return cpu_ms(host.process.pid) - before


def measure(scratch):
    with Host(build_profile(scratch)) as host:
        host.send(page_message(paragraphs(2000)))
        host.press()  # the first page pays for loading the host's libraries
        assert has_encoder(host.process.pid)
        spent = {}
        for tab, words in enumerate((2000, 20_000), 2):
            took = read(host, page_message(paragraphs(words, tab), tab), READ_S)
            what = f"CPU on {words:,} new words, read for {READ_S} s and never summarised"
            spent[words] = report(what, took, "ms", 700 if words == 2000 else None)
        report("The longer beside the shorter", spent[20_000] / spent[2000], "x", 12)

        huge = page_message(paragraphs(200_000), 4)
        report(
            "A page of 200,000 words, sent and summarised",
            ms_of(lambda: (host.send(huge), host.press(4)["picks"][0])),
            "ms",
        )

        for count in (500, 5000):
            times = []
            for tab in (5, 6, 7):
                article, others = paragraphs(1500, tab), paragraphs(80 * count + 2000, count + tab)
                quotes = [
                    f"> {article[number % len(article)][:100]}\n" * (number % 10 == 0)
                    for number in range(count)
                ]
                comments = [
                    {"id": str(number), "author": f"u{number % 300}", "text": quote + others[number][:320]}
                    for number, quote in enumerate(quotes)
                ]
                host.send(page_message(article, tab, comments=comments))
                ask = partial(host.ask, "find_passages", tab=tab, method="default")
                quoted, rest = ms_of(lambda ask=ask: ask(quick=True)["passages"][0]), ms_of(ask)
                more = [{"id": f"new{n}", "text": f"Also: {others[n][:320]}"} for n in range(10)]
                host.send({"type": "comments", "tab": tab, "comments": more + comments})
                times.append((quoted, quoted + rest, ms_of(partial(ask, quick=True))))
            names = "Quoted passages from", "All passages from", "Ten more after"
            for name, took, target in zip(names, np.median(times, axis=0), (300, 5000, None), strict=True):
                report(f"{name} {count:,} comments", took, "ms", target if count == 500 else None)
