"""The host's memory as pages go by. The tracker's is in tests/bench/camera."""

from bench.speed.figures import report, resident_mb
from bench.speed.material import build_profile, paragraphs
from support.host import Host, now_ms, page_message

PAGES = 5000


def measure(scratch):
    with Host(build_profile(scratch)) as host:
        for number in range(1, PAGES + 1):
            page = page_message(paragraphs(2000, number), number)
            host.send(page)
            host.show([0, 1500], now_ms() - 14_000, number)
            host.send({"type": "selected", "tab": number, "span": [0, 300], "copied": False})
            host.summarize(number) if number % 3 == 0 else host.ask("ping")
            if number in (100, 1000, PAGES):
                what = f"Resident after {number:,} pages, none closed, a third summarised"
                report(what, resident_mb(host.process.pid), "MB", 300)
