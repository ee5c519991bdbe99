"""What a day of reading writes to the disk, by Linux's count of the whole blocks that a process dirties.

The host's own services run in this process, on a clock that jumps from one save to the next. The scratch
folder must be on a disk: set TMPDIR if /tmp is held in memory.
"""

import asyncio
import math
import re
import sqlite3
from collections import Counter
from contextlib import closing
from unittest.mock import patch

import msgspec
import numpy as np
import psutil

from bench.speed.figures import report
from bench.speed.material import build_profile, open_profile, paragraphs
from dwellmark.gaze.sample import GazeSample
from dwellmark.host.reading import recorder
from dwellmark.host.services import Services
from dwellmark.host.transport.requests import decode_request
from dwellmark.library.key_points import with_key_points
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.settings import change_settings
from support.host import now_ms, page_message

PAGES, WORDS, SAVES_A_PAGE, SAVE_MS = 100, 2000, 60, 3000
SCREEN_WORDS, LINE_WORDS, WORD_PX, LINE_PX = 300, 12, 60, 28
SAVES_A_SCROLL = 2
SAMPLE_MS = 66
VIEWPORT = {"left": 0, "top": 0, "width": 1280, "height": 800, "scale": 1, "screen": "laptop"}


class Day:
    def __init__(self):
        self.clock = now_ms() - PAGES * SAVES_A_PAGE * SAVE_MS
        self.written = Counter()

    async def live(self):
        """A third of the pages are read with the camera, and another third are summarised halfway."""
        self.services = Services(self.check)
        for tab in range(PAGES):
            page = page_message(paragraphs(WORDS, tab), tab)
            spans = [word.span() for word in re.finditer(r"\S+", page["text"])]
            self.send(page)
            self.send({"type": "get_memory", "id": tab, "tab": tab})
            for save in range(SAVES_A_PAGE):
                if save % SAVES_A_SCROLL == 0:
                    first = save * (WORDS - SCREEN_WORDS) // SAVES_A_PAGE
                    self.show(tab, spans[first : first + SCREEN_WORDS], has_camera=tab % 3 == 0)
                if tab % 3 == 0:
                    self.look(save)
                self.clock += SAVE_MS
                await self.count("Saves", self.tick())
                if tab % 3 == 1 and save == SAVES_A_PAGE // 2:
                    await self.count("Summaries", self.press(tab))
            self.send({"type": "close", "tab": tab})
            await self.count("Vectors of key points", self.encode())
        await self.count("Closing", self.services.close())

    def check(self, reply):
        assert not any(getattr(reply, field, None) for field in ("code", "fault", "warning")), reply

    def send(self, message):
        self.services.handle(decode_request(msgspec.json.encode(message)))

    def show(self, tab, spans, has_camera):
        boxes = [
            [*span, WORD_PX * (index % LINE_WORDS), LINE_PX * (index // LINE_WORDS), WORD_PX - 8, LINE_PX - 8]
            for index, span in enumerate(spans * has_camera)
        ]
        shown = {"visible": [[spans[0][0], spans[-1][1]]], "words": boxes, "painted": []}
        self.send({"type": "snapshot", "tab": tab, "t": self.clock, "viewport": VIEWPORT, **shown})

    def look(self, save):
        """Along two lines in the middle of the screen."""
        noise = np.random.default_rng(save)
        for ms in range(0, SAVE_MS, SAMPLE_MS):
            line, along = divmod(2 * (save % SAVES_A_SCROLL + ms / SAVE_MS), 1)
            x, y = noise.normal((along * LINE_WORDS * WORD_PX, (10 + line) * LINE_PX), 30)
            self.services._recorder.add_sample(GazeSample(self.clock + ms, x, y, 60, 60, 30))

    async def tick(self):
        self.services._recorder._last_tick = self.clock
        self.services._recorder._tick()
        await self.services.jobs.finish()

    async def press(self, tab):
        asked = {"id": tab, "tab": tab, "key_points": True, "unit": "sentence", "method": "default"}
        self.send({"type": "summarize", **asked})
        await self.services.jobs.finish()

    async def encode(self):
        """As the host does unasked; `finish` does not wait for that."""
        await self.services._workers.write(lambda profile: encode_waiting(profile, math.inf))

    async def count(self, cause, work):
        process = psutil.Process()
        before = process.io_counters().write_bytes
        await work
        self.written[cause] += process.io_counters().write_bytes - before


def measure(scratch):
    measure_day(scratch / "usual", "")
    measure_day(scratch / "release", ", with a release's pages of 16 kB", page_size=16384)
    measure_day(scratch / "points", ", storing key points", key_points=True)


def measure_day(home, case, *, page_size=None, key_points=False):
    build_profile(home, 10_000)
    change_settings(store_key_points=key_points)
    if page_size:
        with closing(sqlite3.connect(home / "profile.sqlite")) as db:
            db.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
    day = Day()
    with (
        patch.object(recorder, "now_ms", lambda: day.clock),
        patch.object(recorder.Recorder, "_schedule"),
    ):
        asyncio.run(day.live())
    with closing(open_profile(home)) as profile:
        assert profile.count_pages() == 10_000 + PAGES
        with profile.transaction() as db:
            assert len(with_key_points(db)) == PAGES * key_points
            assert not db.execute("SELECT 1 FROM search_waiting").fetchone()
    assert day.written.total(), "the scratch folder is not on a disk"
    report(f"Written in a day of {PAGES} pages{case}", day.written.total() / 1e6, "MB", 30)
    for cause, written in day.written.items():
        report(f"  {cause}", written / 1e6, "MB")
    report("  The profile of 10,000 pages", (home / "profile.sqlite").stat().st_size / 1e6, "MB")
