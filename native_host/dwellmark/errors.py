"""Failures that the user can act on."""

from dwellmark.wire.session import ErrorCode


class DwellmarkError(Exception):
    """Shown as one line that names the cause and, if possible, what to do about it."""

    def __init__(self, message: str, code: ErrorCode = "bad_input") -> None:
        super().__init__(message)
        self.code: ErrorCode = code
