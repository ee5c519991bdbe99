"""Stands in for the tracker process. It does what scene.json, in the folder that it is given, says.

{"look": [x, y]} is a face whose first two features are x and y; {"look": null} a blink; {} nobody;
{"fault": cause} a fault, and {"crash": true} an exit. Each opening adds a line to the file `openings`.
"""

import base64
import json
import os
import queue
import struct
import sys
import threading
import time
from pathlib import Path


def report(kind, order, **fields):
    print(json.dumps({"type": kind, "opening": order["opening"], **fields}), flush=True)


def track(order, commands, folder, feature_count):
    with (folder / "openings").open("a") as log:
        print(order["camera"], file=log)
    while commands.empty():
        scene = json.loads((folder / "scene.json").read_text())
        if "crash" in scene:
            os._exit(1)
        if "fault" in scene:
            report("Fault", order, cause=scene["fault"], message=f"It is {scene['fault']}.")
            return
        look, features = scene.get("look"), None
        if look:
            features = base64.b64encode(struct.pack("2f", *look).ljust(4 * feature_count, b"\0")).decode()
        times = {"t": time.time() * 1000, "cpu_s": time.monotonic() / 10}
        report("Frame", order, camera=order["camera"], has_face="look" in scene, features=features, **times)
        time.sleep(0.01)


def main(folder, feature_count):
    commands = queue.SimpleQueue()

    def read():
        for line in sys.stdin:
            commands.put(json.loads(line))
        os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    while order := commands.get():
        if order["type"] == "Release":
            report("Released", order)
        else:
            track(order, commands, Path(folder), int(feature_count))


if __name__ == "__main__":
    main(*sys.argv[1:])
