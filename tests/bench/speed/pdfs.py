"""PDFs as the reader has them read: sent in parts, given back as text, and summarised as a page."""

import time
from contextlib import suppress
from itertools import count

import numpy as np
import psutil

from bench.speed.figures import ms_of, report, resident_mb
from bench.speed.limits import pdf_of, peak_mb
from bench.speed.material import build_profile, paragraphs
from support.host import Host, page_message, page_of_pdf

BOOK, PAPER, SMALL = 1, 2, 3  # tabs; each one's file is sent under its negative
BOOK_CHARS, BOOK_ROWS = 1_570_000, 35  # about 500 pages
PAPER_CHARS = 66_000  # 15 pages


def read(host, data, tab):
    host.upload(data, -tab)
    text = host.ask("read_pdf", tab=-tab)
    assert text["type"] == "pdf_text", text
    return text


def summarize(host, text, tab):
    host.send(page_of_pdf(text, tab))
    assert host.press(tab)["picks"]


def time_paper(host, paper, state):
    started = time.perf_counter()
    text = read(host, paper, PAPER)
    report(f"A paper of {len(text['words'])} pages, {state}: its text", time.perf_counter() - started, "s")
    summarize(host, text, PAPER)
    report("  Its summary", time.perf_counter() - started, "s", 2)


def measure_papers(home, paper):
    with Host(home) as host:
        time_paper(host, paper, "in a new host")
    with Host(home) as host:
        host.ask("pdf_part", tab=-PAPER, offset=0, data="")
        time.sleep(1)  # stands for the download
        time_paper(host, paper, "1 s after an empty part")


def child_peak_mb(host):
    """That of the largest process in which the host is reading a PDF now."""
    peaks = [0]
    for child in psutil.Process(host.process.pid).children():
        with suppress(OSError, TypeError):  # it has just ended
            peaks.append(peak_mb(child.pid))
    return max(peaks)


def measure_book(home, paper, size):
    book, seeds = pdf_of(BOOK_CHARS, size, BOOK_ROWS), count()
    with Host(home) as host:

        def small_summary():
            host.send(page_message(paragraphs(300, next(seeds)), SMALL))
            assert host.press(SMALL)["picks"]

        small_summary()  # pays for loading the host's libraries
        sending_ms = ms_of(lambda: host.upload(book, -BOOK))
        host.send({"type": "read_pdf", "id": -1, "tab": -BOOK})
        started, times, child_mb = time.perf_counter(), [], 0
        paper_ms = ms_of(lambda: read(host, paper, PAPER))
        while not (replies := [reply for reply in host.passed_over if reply.get("id") == -1]):
            joined_ms = host.joining_ms
            times.append(ms_of(small_summary) - (host.joining_ms - joined_ms))
            child_mb = max(child_mb, child_peak_mb(host))
            time.sleep(0.1)
        reading_s, (text,) = time.perf_counter() - started, replies
        assert text["type"] == "pdf_text", text
        report(
            f"A book of {len(text['words'])} pages and {len(book) / 1e6:.0f} MB: sent", sending_ms / 1000, "s"
        )
        report("  Read, beside the following", reading_s, "s")
        report("  The paper's text meanwhile", paper_ms / 1000, "s")
        report(f"  The median of {len(times)} summaries of 300 words meanwhile", np.median(times), "ms")
        report("  The slowest", max(times), "ms", 200)
        report("  Peak memory until then", peak_mb(host.process.pid), "MB", 600)
        report("  That of the process that read it", child_mb, "MB")
        report("  Memory once it has been read", resident_mb(host.process.pid), "MB")
        report("  Its summary", ms_of(lambda: summarize(host, text, BOOK)) / 1000, "s")
        report("  Peak memory", peak_mb(host.process.pid), "MB", 600)


def measure(scratch):
    home, paper = build_profile(scratch), pdf_of(PAPER_CHARS)
    measure_papers(home, paper)
    for size in (100_000_000, 200_000_000):
        measure_book(home, paper, size)
