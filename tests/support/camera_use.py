"""What shows that the camera is in use."""

from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Error, Page


def is_open(video: Path) -> bool:
    """Whether a process of this test holds the video, or one that it has since replaced."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            held = (str(link.readlink()) for link in Path(f"/proc/{process.pid}/fd").iterdir())
            if any(path.removesuffix(" (deleted)") == str(video) for path in held):
                return True
    return False


def gaze_dot(page: Page) -> tuple[float, float] | None:
    """The centre of the dot, if it shows. The debugger can see into our closed shadow root."""
    cdp = page.context.new_cdp_session(page)
    nodes = [cdp.send("DOM.getDocument", {"depth": -1, "pierce": True})["root"]]
    centre = None
    for node in nodes:
        nodes += node.get("children", []) + node.get("shadowRoots", [])
        if "seen" in node.get("attributes", []):
            with suppress(Error):  # it has just gone
                box = cdp.send("DOM.getBoxModel", {"nodeId": node["nodeId"]})["model"]["border"]
                centre = (box[0] + box[4]) / 2, (box[1] + box[5]) / 2
    cdp.detach()
    return centre
