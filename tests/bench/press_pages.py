"""Presses the real toolbar button on saved article pages, and counts those where article text is painted.

usage: press_pages FOLDER   (index.jsonl with id, kind and article; ID.html.gz for each page)
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.browser import Browser, build_extension, summary_texts

# Saved pages may run no script and fetch nothing.
HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'"}
NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def letters(text):
    return "".join(filter(str.isalnum, text.casefold()))


def share_in_article(browser, folder, entry):
    html = gzip.decompress((folder / f"{entry['id']}.html.gz").read_bytes())
    page = browser.open(browser.server.add(html, headers=HEADERS))
    try:
        browser.press_button(page)
        painted = browser.wait_for(lambda: summary_texts(page), timeout=20)
    except TimeoutError:
        return 0
    finally:
        page.close()
    article = letters(entry["article"])
    return sum(letters(text) in article for text in painted) / len(painted)


def main(folder):
    entries = map(json.loads, (folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
    articles = [entry for entry in entries if entry["kind"] == "article" and entry["article"]]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        extension = build_extension(Path(scratch, "extension"))
        with Browser(playwright, extension, Path(scratch), args=(NO_NETWORK,)) as browser:
            browser.turn_on()
            shares = {entry["id"]: share_in_article(browser, folder, entry) for entry in articles}
    missed = {name: round(share, 2) for name, share in shares.items() if share <= 0.5}
    print(f"{len(shares) - len(missed)} of {len(shares)} pages had most highlights in the article")
    print(
        f"Mean share of highlights in the article: {sum(shares.values()) / len(shares):.3f}. Missed: {missed}"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
