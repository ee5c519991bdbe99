"""Cooperative pausing and cancelling, so that slow code can share a process with quick code."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")

on_checkpoint: ContextVar[Callable[[], None] | None] = ContextVar("on_checkpoint", default=None)


def checkpoint() -> None:
    """Call it every few milliseconds of a long loop, where being paused or abandoned does no harm.

    In one of the host's workers it waits while more urgent work runs, and raises if the result is no longer
    wanted. Anywhere else it does nothing.
    """
    if hook := on_checkpoint.get():
        hook()


def paced(items: Iterable[Value], every: int = 256) -> Iterator[Value]:
    """Yields the items, and calls `checkpoint` after each `every` of them."""
    for number, item in enumerate(items, 1):
        yield item
        if not number % every:
            checkpoint()


class lazy(Generic[Value]):
    """functools.cached_property without its lock, which in Python 3.11 is shared by all instances: one
    thread at work on a huge page would hold up the thread with a small one."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = self._compute(instance)
        kept: Value = instance.__dict__.setdefault(self._compute.__name__, value)
        return kept
