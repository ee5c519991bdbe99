"""Waiting for a condition. Only here may a test pause; in a browser, use its own `wait_for`."""

import asyncio
import time

TIMEOUT_S = 60
POLL_S = 0.01


def wait_for(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {TIMEOUT_S} s for {condition}")
        time.sleep(POLL_S)
    return value


async def until(condition):
    """The same, while the event loop runs."""
    async with asyncio.timeout(TIMEOUT_S):
        while not (value := condition()):
            await asyncio.sleep(POLL_S)
    return value
