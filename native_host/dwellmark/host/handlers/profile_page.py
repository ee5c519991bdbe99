"""Answers the requests that show and change the profile."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec
from msgspec import UNSET

from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.history.preview import preview
from dwellmark.history.retention import expire
from dwellmark.host.handlers.profile_watch import ProfileWatch
from dwellmark.host.reading.recorder import Recorder
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library.titles import add_titles
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.settings import change_settings, load_settings
from dwellmark.wire import profile as wire
from dwellmark.wire.session import Done

_MOST_SHOWN = 200  # passages; so that the reply stays under the 1 MB that a browser accepts
_Request = TypeVar("_Request")


class ProfilePage:
    def __init__(self, workers: Workers, jobs: Jobs, recorder: Recorder, watch: ProfileWatch) -> None:
        self._workers = workers
        self._jobs = jobs
        self._recorder = recorder
        self._watch = watch
        self._explorer: Explorer | None = None

    def start(self, request: wire.Request) -> None:
        self._recorder.flush()  # what was read a moment ago is shown, or forgotten, with the rest
        asker = Envelope(request.id)
        match request:
            case wire.GetProfile() | wire.FindWord() | wire.GetRetention() | wire.CountKept():
                view = partial(self._show, request)
                self._jobs.start(Job(Kind.VIEW_PROFILE, asker=asker), lambda _: self._workers.view(view))
            case wire.Forget():
                self._jobs.start(Job(Kind.FORGET, asker=asker), lambda _: self._change(_forget, request))
            case wire.Mute() | wire.SetFading() | wire.SetRetention():
                job = Job(Kind.CHANGE_SETTING, asker=asker)
                self._jobs.start(job, lambda _: self._change(_apply, request))

    def start_expiry(self) -> None:
        async def expire_history(_: Lane) -> None:
            with suppress(DwellmarkError):  # the next summary will report a fault in the profile or settings
                if await self._workers.write(lambda profile: expire(profile, load_settings().keep_days)):
                    self._watch.note_change()

        self._jobs.start(Job(Kind.EXPIRE), expire_history)

    def let_go(self, _until: int) -> None:
        self._explorer = None

    async def _change(
        self, change: Callable[[_Request, Profile], msgspec.Struct], request: _Request
    ) -> msgspec.Struct:
        reply = await self._workers.write(partial(change, request))
        await self._watch.look()  # drops forgotten data from memory before later jobs run
        self._watch.note_change()
        return reply

    def _show(
        self, request: wire.GetProfile | wire.FindWord | wire.GetRetention | wire.CountKept, profile: Profile
    ) -> msgspec.Struct:
        explorer = self._explorer = self._explorer or Explorer(profile)
        match request:
            case wire.GetProfile():
                add_titles(profile, overview := explorer.overview(request.lang or None))
                return wire.ProfileShown(request.id, overview)
            case wire.FindWord():
                add_titles(profile, report := explorer.find(request.word, request.lang or None))
                return wire.WordFound(request.id, report)
            case wire.GetRetention():
                return wire.Retention(request.id, load_settings().keep_days)
            case wire.CountKept():
                return _count_kept(request, profile)


def _count_kept(request: wire.CountKept, profile: Profile) -> wire.KeptCount:
    loss = preview(profile, request.target)
    return wire.KeptCount(
        request.id,
        loss.passages,
        pages=UNSET if loss.pages is None else loss.pages,
        names=list(loss.names) or UNSET,
        summarized=loss.summarized or UNSET,
        forms=list(loss.forms) or UNSET,
        holding=list(loss.holding[:_MOST_SHOWN]) or UNSET,
    )


def _forget(request: wire.Forget, profile: Profile) -> wire.Forgotten:
    agreed = None if request.only_passages is UNSET else request.only_passages
    readings, pages, words, passages, summarized = forget(profile, request.target, only_passages=agreed)
    return wire.Forgotten(request.id, readings, pages, words, passages or UNSET, summarized or UNSET)


def _apply(request: wire.Mute | wire.SetFading | wire.SetRetention, profile: Profile) -> Done:
    match request:
        case wire.Mute():
            mute(profile, request.word, request.lang, muted=request.muted)
        case wire.SetFading():
            change_settings(half_life_days=request.half_life_days)
        case wire.SetRetention():
            change_settings(keep_days=request.keep_days)
            expire(profile, request.keep_days, trust_clock=True)  # the user has just set this limit
    return Done(request.id)
