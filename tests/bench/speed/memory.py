"""The host's memory as pages go by. The tracker's is in tests/bench/camera."""

from bench.speed.figures import has_encoder, report, resident_mb
from bench.speed.material import build_profile, paragraphs
from support.host import Host, now_ms, page_message

MEASURED_AFTER = (100, 1000)  # pages
ALL_ENCODED = 25  # the pages before a measurement, so that every tab that is held has its vectors


def measure(scratch):
    with Host(build_profile(scratch)) as host:
        for number in range(1, MEASURED_AFTER[-1] + 1):
            host.send(page_message(paragraphs(2000, number), number))
            host.show([0, 1500], now_ms() - 14_000, number)
            if number % 3 == 0 or any(0 <= count - number < ALL_ENCODED for count in MEASURED_AFTER):
                host.send({"type": "selected", "tab": number, "span": [0, 300], "copied": False})
                assert host.press(number)["picks"]
            host.wait_until_saved()
            if number in MEASURED_AFTER:
                assert has_encoder(host.process.pid)
                what = f"Resident after {number:,} pages, none closed, a third summarised"
                report(what, resident_mb(host.process.pid), "MB", 350)
