"""The lanes of one browser's host, and their connections to the profile."""

import asyncio
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from enum import Enum, auto

from dwellmark.host.work.allocator import limit_kept_memory
from dwellmark.host.work.lanes import Lane, Priority, Result, without_pauses
from dwellmark.host.work.outside_writes import OutsideWrites
from dwellmark.paths import profile_path
from dwellmark.profile.pending import Pending
from dwellmark.profile.store import Profile
from dwellmark.wire.limits import MAX_MEDIUM_CHARS, MAX_SMALL_CHARS

_LOCK_WAIT_S = 0.7  # for another program's lock; a summary may be waiting, and a save is tried again later
_SWITCH_INTERVAL_S = 0.0005  # how long the event loop waits for the GIL each time; Python's default is 5 ms


class Lanes(Enum):
    """A set of lanes, of which a job takes the one for its size."""

    PAGES = auto()  # parse pages and add up their reading
    REQUESTS = auto()  # rank pages and link their comments
    QUESTIONS = auto()  # separate, because a ranking holds up its lane while it waits for the profile
    SPARE = auto()  # for work that nobody has asked for yet
    IMPORT = auto()
    BACKLOG = auto()  # separate, because encoding a backlog may occupy it for an hour
    WATCH = auto()
    STORAGE = auto()  # used through `write` and `view`, which any job may call


class _GuardedProfile(Profile):
    """Our own threads take turns by a lock, so SQLite's time limit is met only with other programs."""

    def __init__(self, turn: threading.RLock, pending: Pending, outside: OutsideWrites) -> None:
        super().__init__(_LOCK_WAIT_S, pending=pending)
        self._turn = turn
        self._outside = outside

    @contextmanager
    def transaction(self, *, write: bool = False, folds: bool = True) -> Iterator[sqlite3.Connection]:
        noted = self._outside.own_write() if write else nullcontext()
        with without_pauses(), self._turn, noted, super().transaction(write=write, folds=folds) as db:
            yield db


class Workers:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        limit_kept_memory()
        self._pending = Pending(profile_path())
        # Writes and the profile page share a thread, because SQLite lets nobody write during a read.
        self._storage, self._profile = Lane(Priority.URGENT), Profile(_LOCK_WAIT_S, pending=self._pending)
        pages = Lane(Priority.URGENT)
        self._lanes = {  # for small, medium and large work
            Lanes.PAGES: (pages, pages, Lane(Priority.LARGE_PAGE)),
            Lanes.REQUESTS: (Lane(Priority.URGENT), Lane(Priority.MEDIUM), Lane(Priority.LARGE)),
            Lanes.QUESTIONS: (Lane(Priority.URGENT), Lane(Priority.MEDIUM), Lane(Priority.LARGE)),
            Lanes.SPARE: (Lane(Priority.SPARE),) * 3,
            Lanes.IMPORT: (Lane(Priority.SPARE),) * 3,
            Lanes.BACKLOG: (Lane(Priority.SPARE),) * 3,
            Lanes.WATCH: (Lane(Priority.URGENT),) * 3,
            Lanes.STORAGE: (self._storage,) * 3,
        }
        self._turn = threading.RLock()
        self._outside = OutsideWrites()  # used only while holding the turn
        self._lane_profiles: dict[Lane, Profile] = {}
        self._is_viewing = asyncio.Event()

    def lane(self, lanes: Lanes, size: int = 0) -> Lane:
        return self._lanes[lanes][(size > MAX_SMALL_CHARS) + (size > MAX_MEDIUM_CHARS)]

    def profile_in(self, lane: Lane) -> Profile:
        """The lane's own connection, for use in that lane only."""
        return self._lane_profiles.setdefault(lane, _GuardedProfile(self._turn, self._pending, self._outside))

    def write(self, work: Callable[[Profile], Result]) -> asyncio.Future[Result]:
        def in_turn() -> Result:
            with self._turn, self._outside.own_write():
                return work(self._profile)

        return self._storage.run(in_turn)

    def count_outside_writes(self) -> int:
        """Call it in a lane, since it waits for any write of ours to end."""
        with self._turn:
            return self._outside.count()

    async def view(self, work: Callable[[Profile], Result]) -> Result:
        """Runs a long read in the storage lane, one at a time. Writes wait for it, and other reads do not."""

        def unpaused() -> Result:
            with without_pauses():
                return work(self._profile)

        self._is_viewing.set()
        try:
            return await self._storage.run(unpaused, Priority.LARGE)
        finally:
            self._is_viewing.clear()

    async def wait_unless_viewing(self, writes: list[asyncio.Task[object]]) -> bool:
        """Waits for the writes, but gives up once a `view` blocks them. Returns whether they have ended."""
        if writes:
            waits = [asyncio.create_task(asyncio.wait(writes)), asyncio.create_task(self._is_viewing.wait())]
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
        return all(write.done() for write in writes)

    async def close(self) -> None:
        for lane, profile in (*self._lane_profiles.items(), (self._storage, self._profile)):
            await lane.run(profile.close)
        for lane in {lane for lanes in self._lanes.values() for lane in lanes}:
            lane.close()
