"""A profile of 100,000 pages beside one of 1,000."""

import numpy as np

from bench.speed.figures import ms_of, report, resident_mb
from bench.speed.material import build_profile, paragraphs
from support.host import Host, now_ms, page_message


def summary_ms(host, number):
    """Of a page that has been read and encoded, so that the profile has changed since the last summary."""
    host.send(page_message(paragraphs(2000, number), number))
    host.send({"type": "selected", "tab": number, "span": [0, 300], "copied": False})  # encodes the page
    host.show([0, 600], now_ms() - 14_000, number)
    host.wait_until_saved()
    return ms_of(lambda: host.press(number)["picks"][0])


def measure(scratch):
    small, large = build_profile(scratch / "small"), build_profile(scratch / "large", 100_000, 150_000)
    report("On disk", (large / "profile.sqlite").stat().st_size / 1e6, "MB", 600)
    with Host(small) as short, Host(large) as long:
        first = ms_of(lambda: summary_ms(long, 99))
        times = np.array([[summary_ms(host, number) for host in (short, long)] for number in range(16)])
        usual, slower = np.median(times[1:], axis=0)
        report("A summary with 1,000 pages and 50,000 words", usual, "ms")
        report("With 100,000 pages and 150,000 words", slower, "ms")
        report("Slower by", slower / usual, "x", 2)
        report("A first page after the host starts, sent and summarised", first, "ms")
        report("Resident", resident_mb(long.process.pid), "MB", 350)
        report("The profile page", ms_of(lambda: long.ask("get_profile")["overview"]), "ms")
        for scope, name, what, most in (
            ("site", "site15.example", "a site with 1% of the pages", 5000),
            ("site", "site1.example", "a site with 11% of the pages", 5000),
            ("word", "sourdough", "a word", None),
        ):
            took = ms_of(
                lambda target={"scope": scope, "name": name}: long.ask("forget", target=target)["readings"]
            )
            report(f"Forgetting {what}", took, "ms", most)
