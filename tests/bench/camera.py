"""The real host and tracker on synthetic video: CPU, memory, frame rate, release and resume times."""

import argparse
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from dwellmark.gaze.calibration import Calibration
from dwellmark.gaze.layout import FEATURE_COUNT
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.store import save_calibration
from support.face_video import Look, write_video
from support.host import Host, now_ms, page_message

POLL_S = 0.02
WORDS = 400
VIEWPORT = {"left": 0, "top": 0, "width": 1600, "height": 900, "scale": 1, "screen": "main"}
BOXES = [[i * 5, i * 5 + 4, 400 + i % 14 * 55, 20 + i // 14 * 28, 48, 22] for i in range(WORDS)]


class Browser:
    def __init__(self, host, video):
        self.host, self.video = host, str(video)
        self.process = psutil.Process(host.process.pid)
        host.send(page_message(["word " * WORDS]))
        self.use_camera(True)

    def use_camera(self, enabled):
        self.host.send({"type": "use_camera", "enabled": enabled, "send_gaze": True})

    def read(self):
        shown = {"visible": [[0, WORDS * 5 - 1]], "words": BOXES, "painted": [], "viewport": VIEWPORT}
        self.host.send({"type": "snapshot", "tab": 1, "t": now_ms(), **shown})

    def leave(self):
        self.host.send({"type": "away", "tab": 1, "t": now_ms()})

    def next_frame(self):
        while (message := self.host.receive())["type"] != "gaze":
            assert message["type"] != "error" and message.get("state") != "broken", message

    def start(self):
        """Seconds from a snapshot to the first frame."""
        self.host.ask("ping")
        start = time.monotonic()
        self.read()
        self.next_frame()
        return time.monotonic() - start

    def released_after(self, action):
        (tracker,), start = self.process.children(), time.monotonic()
        last_open = start
        action()
        with suppress(psutil.Error):
            while time.monotonic() - last_open < 0.5:  # the file is also closed briefly between replays
                if any(file.path == self.video for file in tracker.open_files()):
                    last_open = time.monotonic()
                time.sleep(POLL_S)
        return last_open - start + POLL_S

    def usage(self, seconds, reading=True):
        self.host.ask("ping")
        processes = [*self.process.children(), self.process]
        before, start = [sum(process.cpu_times()[:2]) for process in processes], time.monotonic()
        frames, shown = 0, -1
        while reading and (elapsed := time.monotonic() - start) < seconds:
            if elapsed // 5 > shown:
                shown = elapsed // 5
                self.read()
            self.next_frame()
            frames += 1
        time.sleep(0 if reading else seconds)
        elapsed = time.monotonic() - start
        tracker, host = (np.array([sum(process.cpu_times()[:2]) for process in processes]) - before) / elapsed
        memory = " + ".join(f"{process.memory_info().rss / 1e6:.0f}" for process in processes)
        return f"CPU {tracker:.1%} + {host:.1%}, memory {memory} MB, {frames / elapsed:.1f} frames a second"


def measure(folder, seconds, fps):
    video = write_video(folder / "camera.avi", [Look(2000, (0.5, 0.5))], fps=fps)
    empty = write_video(folder / "empty.avi", [Look(2000, None)], fps=fps)
    os.environ.update(DWELLMARK_HOME=str(folder), DWELLMARK_CAMERA=str(video))
    centre = GazeModel(np.zeros((FEATURE_COUNT, 2)), np.array([800.0, 450.0]))  # costs as much as any
    save_calibration("main", Calibration(centre, 1600, 900, 60, 40, 40, 30))
    print(f"Synthetic video at {fps} frames a second, whose decoding is counted. Pairs are tracker + host.")
    with Host(folder) as host, Host(folder) as second_host:
        browser = Browser(host, video)
        print(f"first start       {browser.start():.2f} s")
        browser.usage(3)
        print(f"tracking          {browser.usage(seconds)}")
        print(f"release on blur   {browser.released_after(browser.leave):.2f} s")
        time.sleep(3)  # the visit's last save
        print(f"released          {browser.usage(seconds / 3, reading=False)}")
        print(f"resume            {browser.start():.2f} s")
        second = Browser(second_host, video)
        browser.leave()
        second.start()
        second.leave()
        print(f"hand-over         {browser.start():.2f} s")
        empty.replace(video)
        browser.usage(5)
        print(f"no face           {browser.usage(seconds / 3)}")
        print(f"release on pause  {browser.released_after(lambda: browser.use_camera(False)):.2f} s")
        browser.use_camera(True)
        browser.start()
        print(f"release on exit   {browser.released_after(host.process.stdin.close):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="how long to measure tracking")
    parser.add_argument("--fps", type=int, default=30, help="of the video")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch).resolve(), options.seconds, options.fps)
