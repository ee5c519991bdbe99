"""Makes glibc give freed memory back to the system. Other C libraries are left alone."""

import ctypes
import platform
import sys

_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # mallopt's parameters
_MOST_KEPT_BYTES = 4_000_000
_LARGE_BLOCK_BYTES = 2_000_000  # the encoder's working arrays are smaller, and are quickest when reused


def limit_kept_memory() -> None:
    """Otherwise each thread gets a pool, which keeps up to 64 MB of freed memory."""
    if _GLIBC:
        _GLIBC.mallopt(_TRIM_THRESHOLD, _MOST_KEPT_BYTES)
        _GLIBC.mallopt(_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        _GLIBC.mallopt(_ARENA_MAX, 1)


def return_free_memory() -> None:
    """The gaps that a dropped page leaves between other data are not returned by themselves."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
