"""What the user types as a search, a question or a topic."""


def tidied(typed: str) -> str:
    """With single spaces, and "?" for half of a surrogate pair, which cannot be encoded."""
    return " ".join(typed.encode(errors="replace").decode().split())
