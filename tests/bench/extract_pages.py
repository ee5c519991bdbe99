"""Run the content script's extraction in Chromium on saved pages, and print one JSON line for each.

FOLDER holds index.jsonl, with an `id` and a `url` on each line, and ID.html.gz. Each page is opened under
its own address with scripts off. The browser is offline: the page comes from the file, all else is refused.
"""

import argparse
import gzip
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page, Route, sync_playwright

from support.browser import ROOT, chromium_path

# Not even a style sheet or a frame is asked for. The sandbox also stops <meta http-equiv="refresh">.
HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'",
}


def bundle() -> str:
    entry = Path(__file__).with_name("extract_entry.ts")
    command = ["npx", "--no", "--", "esbuild", str(entry), "--bundle", "--global-name=extraction"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def extract(page: Page, url: str, html: bytes, script: str, mode: str) -> dict[str, Any]:
    def serve(route: Route) -> None:
        if route.request.is_navigation_request() and route.request.frame == page.main_frame:
            route.fulfill(body=html, headers=HEADERS)
        else:
            route.abort()

    page.route("**/*", serve)
    try:
        page.goto("about:blank")
        page.goto(url if url.startswith(("http://", "https://")) else "https://page.invalid/")
        return page.evaluate(f"(mode) => {{ {script}; return extraction.extract(mode); }}", mode)
    finally:
        page.unroute("**/*")


def main() -> int:
    parser = argparse.ArgumentParser(prog="extract_pages", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-platforms", action="store_true", help="use the general comment finder alone")
    parser.add_argument("--only", nargs="+", metavar="ID", help="extract these pages alone")
    options = parser.parse_args()
    index = options.folder / "index.jsonl"
    if not index.is_file():
        parser.error(f"{index} does not exist")
    entries = [json.loads(line) for line in index.read_text("utf-8-sig").split("\n") if line.strip()]
    entries = [entry for entry in entries if not options.only or entry["id"] in options.only]
    script = bundle()
    mode = "no-platforms" if options.no_platforms else "page"
    failures = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        page = browser.new_context(java_script_enabled=False, offline=True).new_page()
        for entry in entries:
            try:
                html = gzip.decompress((options.folder / f"{entry['id']}.html.gz").read_bytes())
                found = extract(page, entry.get("url") or "", html, script, mode)
            except (Error, OSError) as error:
                print(f"{entry['id']}: {error}", file=sys.stderr)
                failures += 1
            else:
                print(json.dumps({"id": entry["id"], **found}), flush=True)
        browser.close()
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
