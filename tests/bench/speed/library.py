"""A library of 100,000 pages with key points and 20,000 kept passages, in a profile of as many readings.

The text is random English words. To build it quickly, 2,560 articles are indexed and then copied, and the
vectors are random, so a search by meaning does all its work and finds nothing. Only the passages that are
kept for a press have real ones.
"""

import json
from contextlib import closing
from itertools import islice

import numpy as np
from playwright.sync_api import sync_playwright

from bench.speed.figures import median_ms, ms_of, report, resident_mb
from bench.speed.material import build_profile, open_profile, paragraphs
from dwellmark.arrays import unit_length
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.search.index import GIST, index_articles
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.library.search.shards import ARTICLES_A_SHARD, VECTORS
from dwellmark.semantics.encoder import DIMENSIONS
from support.browser import Browser, build_extension
from support.host import Host, page_message

PAGES, DISTINCT = 100_000, 10 * ARTICLES_A_SHARD
KEY_POINTS = 5
KEPT_FROM_EVERY, KEPT_EACH = 10, 2
PRESSED = paragraphs(2000, seed=1)
QUERIES = {
    "a common word": "people",
    "two words": "government money",
    "two words that are seldom together": "telescope harvest",
    "a question": "why did the price of houses rise so quickly last year",
    "a word that is nowhere": "xylophonist",
}
# Notes how long after the navigation began the first frame with articles is drawn.
WATCH = """new MutationObserver(() => {
    if (document.querySelector("article")) requestAnimationFrame(() => (window.listed ??= performance.now()));
}).observe(document, { childList: true, subtree: true });"""


def _fill(db):
    chance, size = np.random.default_rng(0), KEY_POINTS + KEPT_EACH + 1
    sentences = (each for text in paragraphs(25 * size * DISTINCT) for each in text.split(". "))
    texts = [list(islice(sentences, size)) for _ in range(DISTINCT)]
    pages = db.execute("SELECT site, address, started FROM readings JOIN pages ON pages.id = page").fetchall()
    for article, (site, url, read) in enumerate(pages):
        title, *rest = texts[article % DISTINCT]
        kept = None if article % KEPT_FROM_EVERY else read
        db.execute(
            """INSERT INTO articles
            (id, place, file, address, site, title, lang, named, last_kept, read, key_points)
            VALUES (?, ?, x'', ?, ?, ?, 'en', ?, ?, ?, ?)""",
            (article, f"{url[8:]}?", url, site, title[:50], read, kept, read, json.dumps(rest[:KEY_POINTS])),
        )
        db.executemany(
            """INSERT INTO kept (uuid, article, text, before, after, start, note, kept, updated)
            VALUES (?, ?, ?, ?, ?, 0, '', ?, ?)""",
            [
                (chance.bytes(16), article, text, text[:32], text[:32], read, read)
                for text in rest[KEY_POINTS:]
            ]
            if kept
            else [],
        )
    report(
        "Indexing one article's words", ms_of(lambda: index_articles(db, range(DISTINCT))) / DISTINCT, "ms"
    )
    db.execute("DELETE FROM search_waiting")
    slots = np.arange(ARTICLES_A_SHARD)
    kept_from = slots[::KEPT_FROM_EVERY]
    numbers = np.repeat([GIST, *range(KEPT_EACH)], [len(slots), *[len(kept_from)] * KEPT_EACH])
    slots = np.concatenate([slots, *[kept_from] * KEPT_EACH])
    for shard in range(-(-PAGES // ARTICLES_A_SHARD)):
        db.execute(
            "INSERT OR IGNORE INTO search_terms SELECT ?, padding, packed FROM search_terms WHERE shard = ?",
            (shard, shard % (DISTINCT // ARTICLES_A_SHARD)),
        )
        vectors = np.rint(400 * unit_length(chance.normal(size=(len(slots), DIMENSIONS))))
        VECTORS.replace(db, shard, [], [(numbers, vectors, slots)])


def _keep_passages_like_the_page(profile):
    """One for each of its sentences, so that a press has as many to judge as it ever does."""
    for number, sentence in enumerate(each for text in PRESSED for each in text.split(". ")):
        source = Source(f"https://alike.example/{number}", "", "en")
        keep(profile, source, Passage(f"Indeed {sentence} too.", "", "", 0))
    encode_waiting(profile, 60)


def _press_ms(host):
    """Without the encoding of the page, which is done while it is read."""
    host.send(page_message(PRESSED, record=False))
    host.press()
    return median_ms(lambda: host.press()["picks"], 9)


def _time_the_page(scratch):
    with (
        sync_playwright() as playwright,
        Browser(playwright, build_extension(scratch / "built"), scratch) as browser,
    ):
        browser.turn_on()

        def opening_ms():
            with closing(browser.context.new_page()) as page:
                page.add_init_script(WATCH)
                page.goto(browser.url_of("library.html"))
                return page.wait_for_function("() => window.listed").json_value()

        first, *later = (opening_ms() for _ in range(6))
        report("The library page's first opening in Chromium", first, "ms", 1000)
        report("Later openings, median", np.median(later), "ms", 1000)


def measure(scratch):
    home = build_profile(scratch / "home", PAGES, 150_000)
    with Host(home) as host:
        unaided = median_ms(lambda: host.ask("search_library", query="telescope harvest")["entries"])
        report("With no key points stored, two words that are seldom together", unaided, "ms")
        plain_press = _press_ms(host)
    before = (home / "profile.sqlite").stat().st_size
    with closing(open_profile(home)) as profile, profile.transaction(write=True) as db:
        _fill(db)
    report("More on disk", ((home / "profile.sqlite").stat().st_size - before) / 1e6, "MB")
    with closing(open_profile(home)) as profile:
        _keep_passages_like_the_page(profile)
    with Host(home) as host:
        report("What the library adds to a press on 2,000 words", _press_ms(host) - plain_press, "ms", 50)
        relating = median_ms(lambda: host.ask("find_related", tab=1)["items"][2])
        report("Finding what bears on that page, after the press", relating, "ms")
    with Host(home) as host:

        def search(query):
            return host.ask("search_library", query=query)["entries"]

        listing = ms_of(lambda: host.ask("list_library", offset=0, limit=50)["entries"][49])
        report("The first 50 articles, after the host starts", listing, "ms", 1000)
        report("The first search, which loads the encoder", ms_of(lambda: search("first search")), "ms")
        for what, query in QUERIES.items():
            report(f"Searching for {what}", median_ms(lambda query=query: search(query)), "ms", 300)
        report("Resident", resident_mb(host.process.pid), "MB", 350)
        report("All 10,000 notes, zipped", ms_of(lambda: host.ask("get_notes")["files"]), "ms")
    _time_the_page(scratch)
