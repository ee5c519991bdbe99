"""How soon the host and the command line answer."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from bench.speed.figures import median_ms, report
from bench.speed.material import build_profile, paragraphs
from support.host import Host, page_message


def start_to_answers(home, page):
    started = time.perf_counter()
    with Host(home) as host:
        greeted = time.perf_counter()
        host.send(page)
        assert host.press()["picks"]
        return 1000 * (greeted - started), 1000 * (time.perf_counter() - started)


def measure(scratch):
    home = build_profile(scratch / "home")

    def command(*arguments):
        program = Path(sys.executable).with_name("dwellmark")
        environment = {**os.environ, "DWELLMARK_HOME": str(home)}
        return median_ms(
            lambda: subprocess.run([program, *arguments], env=environment, capture_output=True, check=True)
        )

    for words in (2000, 20_000):
        usual, text = words == 2000, paragraphs(words)
        handshake, summary = np.median([start_to_answers(home, page_message(text)) for _ in range(5)], axis=0)
        if usual:
            report("Host start to handshake", handshake, "ms", 300)
            report("dwellmark --help", command("--help"), "ms", 200)
        report(
            f"Host start to a first personal summary, {words:,} words", summary, "ms", 1200 if usual else None
        )
        (scratch / "article.txt").write_text("\n\n".join(text), encoding="utf-8")
        took = command("summarize", scratch / "article.txt")
        report(f"dwellmark summarize, {words:,} words", took, "ms", 1500 if usual else None)
