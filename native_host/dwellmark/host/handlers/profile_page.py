"""Answers the requests that show and change the profile."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import UNSET

from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget, preview
from dwellmark.history.retention import expire
from dwellmark.host.handlers.profile_watch import ProfileWatch
from dwellmark.host.reading.recorder import Recorder
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import WRITES, Job, Jobs, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.settings import change_settings, load_settings
from dwellmark.wire import profile as wire
from dwellmark.wire.session import Done


class ProfilePage:
    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        recorder: Recorder,
        watch: ProfileWatch,
        on_loss: Callable[[], None],
    ) -> None:
        """`on_loss` is told when the profile may have lost or muted something."""
        self._workers = workers
        self._jobs = jobs
        self._recorder = recorder
        self._watch = watch
        self._on_loss = on_loss
        self._explorer: Explorer | None = None  # used only in the profile's lane

    def start(self, request: wire.Request) -> None:
        self._on_loss()
        self._recorder.flush()  # what was read a moment ago is shown, or forgotten, with the rest
        asker, after = Envelope(request.id), self._jobs.unfinished(*WRITES, Kind.VIEW)
        # A change must not show in a summary that was asked for before it, unless that takes long.
        summaries = self._jobs.unfinished(Kind.RANK, where=lambda job: not job.is_large)
        match request:
            case wire.GetProfile() | wire.FindWord() | wire.GetRetention() | wire.CountKept():
                view = partial(self._show, request)
                self._jobs.start(Job(Kind.VIEW, asker=asker), lambda: self._workers.view(view), after)
            case wire.Forget():
                self._jobs.start(
                    Job(Kind.CHANGE, asker=asker), partial(self._forget, request), after + summaries
                )
            case _:
                # Summaries wait for this, so it must not wait for a large page.
                after = summaries + self._jobs.unfinished(*WRITES, where=lambda job: not job.is_large)
                self._jobs.start(Job(Kind.CHANGE, asker=asker), partial(self._change, request), after)

    def start_expiry(self) -> None:
        async def expire_history() -> None:
            with suppress(DwellmarkError):  # a summary says what is wrong with the profile or the settings
                if await self._workers.write(self._expire):
                    self._on_loss()
                    self._watch.note_change()

        after = self._jobs.unfinished(Kind.CHANGE, where=lambda job: job.tab is None)
        self._jobs.start(Job(Kind.SAVE), expire_history, after)

    async def _forget(self, request: wire.Forget) -> wire.Forgotten:
        def work(profile: Profile) -> wire.Forgotten:
            self._explorer = None
            readings, pages, words, passages, summarized = forget(profile, request.target)
            return wire.Forgotten(request.id, readings, pages, words, passages or UNSET, summarized or UNSET)

        reply = await self._workers.write(work)
        self._recorder.saver.drop_unsaved()
        self._watch.note_change()
        return reply

    async def _change(self, request: wire.Mute | wire.SetFading | wire.SetRetention) -> Done:
        await self._workers.write(partial(self._apply, request))
        self._watch.note_change()
        return Done(request.id)

    def _show(
        self, request: wire.GetProfile | wire.FindWord | wire.GetRetention | wire.CountKept, profile: Profile
    ) -> msgspec.Struct:
        explorer = self._explorer = self._explorer or Explorer(profile)
        match request:
            case wire.GetProfile():
                return wire.ProfileShown(request.id, explorer.overview(request.lang or None))
            case wire.FindWord():
                return wire.WordFound(request.id, explorer.find(request.word, request.lang or None))
            case wire.GetRetention():
                return wire.Retention(request.id, load_settings().keep_days)
            case wire.CountKept():
                passages, pages, names = preview(profile, request.target)
                return wire.KeptCount(
                    request.id, passages, UNSET if pages is None else pages, list(names) or UNSET
                )

    def _apply(self, request: wire.Mute | wire.SetFading | wire.SetRetention, profile: Profile) -> None:
        match request:
            case wire.Mute():
                mute(profile, request.word, request.lang, muted=request.muted)
            case wire.SetFading():
                change_settings(half_life_days=request.half_life_days)
            case wire.SetRetention():
                change_settings(keep_days=request.keep_days)
                self._expire(profile, trust_clock=True)  # the user has just asked for it

    def _expire(self, profile: Profile, *, trust_clock: bool = False) -> bool:
        if has_expired := expire(profile, load_settings().keep_days, trust_clock=trust_clock):
            self._explorer = None
        return has_expired
