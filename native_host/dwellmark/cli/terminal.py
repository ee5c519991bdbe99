"""Printing text that came from a page."""

import re


def printable(text: str) -> str:
    """One line, without the control characters with which a page could command the terminal."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
