"""A desktop of the test's own, with a window manager and a real pointer."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

WIDTH, HEIGHT = 1920, 1200


class Desktop:
    def __init__(self, display: str) -> None:
        self.env = {"DISPLAY": display}

    def do(self, *words: object) -> None:
        """Run xdotool. Positions are the screen's own pixels."""
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | self.env, check=True, timeout=30)


@contextmanager
def virtual_desktop() -> Iterator[Desktop]:
    with ExitStack() as programs:

        def start(*command: str, env: dict[str, str]) -> str:
            """Returns the first line that the program prints."""
            process = subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True)
            programs.enter_context(process)
            programs.callback(process.terminate)
            return process.stdout.readline().strip()

        number = start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", env={})
        desktop = Desktop(f":{number}")
        start("openbox", "--sm-disable", "--startup", "echo ready", env=desktop.env)
        yield desktop
