"""Makes glibc give freed memory back to the system. Other C libraries are left alone."""

import ctypes
import platform
import sys

_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # mallopt's parameters
_MOST_KEPT_BYTES = 4_000_000
# Larger blocks use mmap; the encoder's arrays are smaller, so stay quick to reuse.
_LARGE_BLOCK_BYTES = 2_000_000


def limit_kept_memory() -> None:
    """Limits glibc to one malloc arena.

    Otherwise each thread gets one, which keeps up to 64 MB when freed.
    """
    if _GLIBC:
        _GLIBC.mallopt(_TRIM_THRESHOLD, _MOST_KEPT_BYTES)
        _GLIBC.mallopt(_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        _GLIBC.mallopt(_ARENA_MAX, 1)


def return_free_memory() -> None:
    """Returns free pages in the middle of the heap, such as a closed tab leaves, which glibc would keep."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
