"""The host at each stated limit: its peak memory, and a small summary beside that work."""

import re
import time
from pathlib import Path

import numpy as np

from bench.speed.figures import has_encoder, ms_of, report
from bench.speed.material import build_profile, paragraphs
from dwellmark.wire.limits import MAX_TEXT_CHARS
from support.host import Host, now_ms, page_message
from support.pdf_files import make_pdf

LARGE, SMALL = 1, 2  # tabs
SUMMARY = {"type": "summarize", "key_points": True, "unit": "sentence", "method": "default"}


def text_of(chars, seed=0):
    """Paragraphs that come to nearly so many characters."""
    drawn = paragraphs(chars // 4, seed)
    return drawn[: np.searchsorted(np.cumsum([len(each) + 2 for each in drawn]), chars)]


def largest_page():
    shown = {"t": now_ms(), "visible": [[0, 1500]], "words": [], "painted": []}
    return [page_message(text_of(MAX_TEXT_CHARS)), {"type": "snapshot", **shown}, SUMMARY]


def thread(count, chars, method="default", article_chars=12_000):
    article = text_of(article_chars)
    comments = []
    for number in range(count):
        text = f"> {article[number % len(article)][:100]}\n{' '.join(paragraphs(chars // 4, number + 1))}"
        comments.append({"id": str(number), "author": f"u{number % 300}", "text": text[:chars]})
    return [page_message(article, comments=comments), {"type": "find_passages", "method": method}]


def pdf_of(chars, size=0, rows=50):
    """With so many lines on each page, and padded to nearly `size` bytes."""
    text = " ".join(text_of(chars)).encode("ascii", "ignore").decode()
    lines = re.findall(r"\S.{0,90}(?= |$)", text)
    pages = [lines[first : first + rows] for first in range(0, len(lines), rows)]
    data = make_pdf([[(40, 750 - 14 * row, 10, line) for row, line in enumerate(page)] for page in pages])
    # A long comment stands for the pictures.
    end = data.rindex(b"xref\n0 ")
    padding = b"%" + b"x" * (size - len(data) - 10) + b"\n"
    table = data[end:].replace(b"startxref\n%d" % end, b"startxref\n%d" % (end + len(padding)))
    return data[:end] + padding + table


LIMITS = {
    "A page of 2,000,000 characters": largest_page,
    "300 comments of 100,000 characters": lambda: thread(300, 100_000),
    "The same by the paper's method": lambda: thread(300, 100_000, "paper"),
    "10,000 comments of 3,000 characters": lambda: thread(10_000, 3000),
    "The largest page with 30 long comments": lambda: thread(30, 100_000, article_chars=MAX_TEXT_CHARS),
}


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def measure_limit(home, name):
    *first, last = LIMITS[name]()
    with Host(home) as host:

        def small_summary(page):
            host.send(page)
            host.show([0, 600], now_ms() - 2000, SMALL)
            assert host.press(SMALL)["picks"]

        small_summary(page_message(paragraphs(300), SMALL))  # pays for loading the host's libraries
        assert has_encoder(host.process.pid)
        for message in (*first, last | {"id": -1}):
            host.send(message | {"tab": LARGE})
        started, times = time.perf_counter(), []
        host.ask("ping")
        while not (replies := [reply for reply in host.passed_over if reply.get("id") == -1]):
            page = page_message(paragraphs(300, len(times) + 1), SMALL)
            times.append(ms_of(lambda page=page: small_summary(page)))
            time.sleep(0.3)
        assert replies[0]["type"] != "error", replies
        report(name, time.perf_counter() - started, "s")
        report(f"  The median of {len(times)} summaries of 300 words meanwhile", np.median(times), "ms")
        report("  The slowest", max(times), "ms", 200)
        report("  Peak memory", peak_mb(host.process.pid), "MB", 600)


def measure(scratch):
    home = build_profile(scratch)
    for name in LIMITS:
        measure_limit(home, name)
