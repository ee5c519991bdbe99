"""Tells the browser when the profile has changed, and when reading cannot be saved."""

from collections.abc import Callable

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.work.jobs import Job, Jobs, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import ProfileChanged, ProfileStatus


class ProfileWatch:
    """It has no timer: it looks at the profile when the host is using it anyway."""

    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        send: Callable[[msgspec.Struct], None] | None,
        on_change: Callable[[], None],
    ) -> None:
        """`send` is None for a browser that did not ask: a released one rejects unknown messages."""
        self._workers = workers
        self._jobs = jobs
        self._send = send
        self._on_change = on_change
        self._generation: int | None = None  # the profile's count of forgettings, when last read
        self._has_changed = False
        # Kept apart, because a profile that is read-only or on a full disk can still be read.
        self._read_fault: str | None = None
        self._save_fault: str | None = None
        self._reported_fault: str | None = None

    def note_change(self) -> None:
        """For a change that this host made."""
        self._has_changed = True
        self.check()

    def note_save(self, fault: str | None) -> None:
        self._save_fault = fault
        if fault:
            self._report_fault()
        else:
            self.check()

    def check(self) -> None:
        """Finds out whether the profile opens, and whether another process has forgotten something."""
        if self._send:
            after = self._jobs.unfinished(Kind.CHANGE, where=lambda job: job.tab is None)
            self._jobs.start(Job(Kind.SAVE), self._check, after)

    async def _check(self) -> ProfileChanged | None:
        try:
            generation = await self._workers.write(_generation_of)
        except DwellmarkError as error:
            self._read_fault = str(error)
        else:
            self._has_changed |= self._generation not in (None, generation)
            self._generation, self._read_fault = generation, None
        self._report_fault()
        if not self._has_changed:
            return None
        self._has_changed = False
        self._on_change()
        return ProfileChanged()

    def _report_fault(self) -> None:
        fault = self._save_fault or self._read_fault
        if self._send and fault != self._reported_fault:
            self._reported_fault = fault
            self._send(ProfileStatus(fault or msgspec.UNSET))


def _generation_of(profile: Profile) -> int:
    return profile.generation() if profile.exists() else 0
