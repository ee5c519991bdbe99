"""Wording for the terminal."""

import re


def printable(text: str) -> str:
    """One line, without the control characters with which a page could command the terminal."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
