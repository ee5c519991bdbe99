"""Notices that any program has forgotten something, and tells the browser how the profile is."""

from collections.abc import Callable
from functools import partial

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import CountOutsideChanges, OutsideChanges, ProfileChanged, ProfileStatus

# Called with a time in ms since 1970, and must drop the data that it got before then. It cannot be more
# selective, because nothing records what was forgotten.
Listener = Callable[[int], None]


class ProfileWatch:
    """It has no timer: it looks at the profile when the host is using it anyway."""

    def __init__(self, workers: Workers, jobs: Jobs, send: Callable[[msgspec.Struct], None]) -> None:
        self._workers = workers
        self._jobs = jobs
        self._send = send
        self._listeners: list[Listener] = []
        self._generation: int | None = None  # `Profile.generation`, when last read
        self._has_changed = False
        # Two faults, because a profile that is read-only or on a full disk can still be read.
        self._read_fault: str | None = None
        self._save_fault: str | None = None
        self._reported_fault: str | None = None

    def when_forgotten(self, *listeners: Listener) -> None:
        """Registers listeners. Every part of the host that holds the user's data in memory needs one."""
        self._listeners += listeners

    def note_change(self) -> None:
        """Tells the browser of a change that this host made to the profile."""
        self._has_changed = True
        self.check()

    def note_save(self, fault: str | None) -> None:
        self._save_fault = fault
        if fault:
            self._report_fault()
        else:
            self.check()

    def check(self) -> None:
        self._jobs.start(Job(Kind.WATCH), self._check)

    def count_outside_changes(self, request: CountOutsideChanges) -> None:
        async def count(lane: Lane) -> OutsideChanges:
            return OutsideChanges(request.id, await lane.run(self._workers.count_outside_writes))

        self._jobs.start(Job(Kind.WATCH, asker=Envelope(request.id)), count)

    async def look(self) -> None:
        """Finds out whether the profile opens, and tells the listeners if something has been forgotten."""
        lane = self._jobs.lane_of(Job(Kind.WATCH))
        try:
            generation, until = await lane.run(partial(_forgettings, self._workers.profile_in(lane)))
        except DwellmarkError as error:
            self._read_fault = str(error)
            return
        seen, self._generation, self._read_fault = self._generation, generation, None
        if seen != generation:
            self._has_changed |= seen is not None
            for listener in self._listeners:
                listener(until)

    async def _check(self, _: Lane) -> ProfileChanged | None:
        await self.look()
        self._report_fault()
        has_changed, self._has_changed = self._has_changed, False
        return ProfileChanged() if has_changed else None

    def _report_fault(self) -> None:
        fault = self._save_fault or self._read_fault
        if fault != self._reported_fault:
            self._reported_fault = fault
            self._send(ProfileStatus(fault or msgspec.UNSET))


def _forgettings(profile: Profile) -> tuple[int, int]:
    """How many times something was forgotten, and `Profile.forgotten_until`."""
    if not profile.exists():
        return 0, 0
    with profile.transaction():
        return profile.generation(), profile.forgotten_until()
