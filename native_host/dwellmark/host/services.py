"""Routes each request to the part of the host that answers it."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.camera.service import CameraService
from dwellmark.host.passages import find_passages
from dwellmark.host.profile_page import ProfilePage
from dwellmark.host.recorder import Recorder, now_ms
from dwellmark.host.requests import ServiceRequest
from dwellmark.host.summaries import Summaries
from dwellmark.host.tabs import Tab, Tabs, read_comments
from dwellmark.host.threads import Threads
from dwellmark.profile.store import Profile
from dwellmark.wire import page, profile, salience, summary

_LOCK_WAIT_S = 0.7  # the host answers nothing meanwhile, and tries again later


class Services:
    def __init__(self, send: Callable[[msgspec.Struct], None]) -> None:
        self._tabs = Tabs()
        self._threads = Threads()
        self._profile = Profile(_LOCK_WAIT_S)
        self._recorder = Recorder(
            self._profile, lambda place: self._camera.set_reading(place), lambda: self._camera.note_input()
        )
        self._camera: CameraService = CameraService(
            send, self._recorder.add_sample, self._recorder.count_only_gaze
        )
        self._summaries = Summaries(self._profile, self._recorder)
        self._profile_page = ProfilePage(self._profile, self._recorder)

    def answer(self, request: ServiceRequest) -> msgspec.Struct | None:
        match request:
            case page.Page():
                self._open(request)
            case page.Comments():
                self._tabs.get(request.tab).comments = read_comments(request.comments)
            case page.Snapshot():
                self._recorder.show(self._tabs.get(request.tab), request)
            case page.Away():
                self._leave(request.tab, request.t)
            case page.Selected():
                self._recorder.add_selection(self._tabs.get(request.tab), request)
            case page.Close():
                self._leave(request.tab, now_ms())
                self._tabs.remove(request.tab)
            case summary.Summarize() | summary.Rate() | summary.GetHeat() | summary.OpenPdf():
                return self._summaries.answer(request, self._tabs)
            case (
                profile.GetProfile()
                | profile.FindWord()
                | profile.Mute()
                | profile.SetFading()
                | profile.GetRetention()
                | profile.SetRetention()
                | profile.Forget()
            ):
                self._summaries.drop_evidence()
                if isinstance(request, profile.Forget):
                    self._threads.clear()
                return self._profile_page.answer(request)
            case salience.FindPassages():
                return find_passages(request, self._tabs.get(request.tab), self._threads)
            case salience.Thread():
                self._threads.put(request)
            case salience.DropThreads():
                self._threads.clear()
            case _:
                self._camera.handle(request)
        return None

    async def close(self) -> None:
        self._recorder.close()
        await self._camera.close()
        self._profile.close()

    def _open(self, request: page.Page) -> None:
        with suppress(DwellmarkError):
            held = self._tabs.get(request.tab)
            if (held.revision, held.record, held.document.text) == (
                request.revision,
                request.record,
                request.text,
            ):
                held.comments = read_comments(request.comments)  # the visit goes on
                return
        self._leave(request.tab, now_ms())
        self._tabs.remove(request.tab)
        self._tabs.put(request.tab, tab := Tab.of_page(request))
        self._summaries.prepare(tab)
        with suppress(DwellmarkError):  # a summary says what is wrong with the profile or the settings
            self._profile_page.expire_history()

    def _leave(self, tab_id: int, t: float) -> None:
        with suppress(DwellmarkError):  # nothing is lost if the tab is unknown
            self._recorder.hide(self._tabs.get(tab_id), t)
