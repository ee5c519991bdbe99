"""Routes each request to the part of the host that answers it. Nothing here waits."""

import asyncio
from collections.abc import Callable

import msgspec

from dwellmark.host.camera.service import CameraService
from dwellmark.host.comments.outside_comments import Threads
from dwellmark.host.comments.spots import start_linking
from dwellmark.host.handlers.imports import Imports
from dwellmark.host.handlers.indexing import CatchingUp
from dwellmark.host.handlers.library import Library
from dwellmark.host.handlers.memories import Memories
from dwellmark.host.handlers.pdfs import Pdfs
from dwellmark.host.handlers.profile_page import ProfilePage
from dwellmark.host.handlers.profile_watch import ProfileWatch
from dwellmark.host.handlers.questions import Questions
from dwellmark.host.handlers.related import start_relating
from dwellmark.host.handlers.summaries import Summaries
from dwellmark.host.reading.ahead import EncodingAhead
from dwellmark.host.reading.recorder import Recorder, now_ms
from dwellmark.host.tabs import Tab, Tabs
from dwellmark.host.transport.requests import Envelope, ServiceRequest
from dwellmark.host.work.allocator import return_free_memory
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.wire import answers, library, memory, page, pdf, profile, related, salience, summary


class Services:
    def __init__(self, send: Callable[[msgspec.Struct], None]) -> None:
        self._workers = Workers()
        self.jobs = Jobs(self._workers, send)
        self._tabs = Tabs(self._release)
        self._threads = Threads()
        self._pdfs = Pdfs(self.jobs, send)
        self._watch = ProfileWatch(self._workers, self.jobs, send)
        self._memories = Memories(self._workers, self.jobs, send)
        self._recorder = Recorder(
            self._workers,
            self.jobs,
            lambda place: self._camera.set_reading(place),
            lambda: self._camera.note_input(),
            self._watch.note_save,
            self._memories.note_saved,
        )
        self._camera: CameraService = CameraService(
            send, self._recorder.add_sample, self._recorder.count_only_gaze
        )
        self._summaries = Summaries(self._workers, self.jobs, self._recorder)
        self._questions = Questions(self._workers, self.jobs, self._tabs, send)
        self._catching_up = CatchingUp(self._workers, self.jobs)
        self._library = Library(self._workers, self.jobs, self._summaries, self._catching_up, send)
        self._imports = Imports(self._workers, self.jobs, self._watch, self._catching_up, send)
        self._ahead = EncodingAhead(self.jobs)
        self._profile_page = ProfilePage(self._workers, self.jobs, self._recorder, self._watch)
        holders = self._threads, self._recorder.saver, self._summaries, self._memories, self._profile_page
        self._watch.when_forgotten(*(holder.let_go for holder in holders))

    def handle(self, request: ServiceRequest) -> None:
        match request:
            case page.Page():
                self._open_page(request)
            case page.Comments():
                self._tabs.get(request.tab).take_comments(request.comments)
            case page.Snapshot():
                self._recorder.show(tab := self._tabs.get(request.tab), request)
                self._ahead.show(tab)
            case page.Away():
                self._leave(request.tab, request.t)
            case page.Selected():
                self._recorder.add_selection(self._tabs.get(request.tab), request)
            case page.Close():
                self._close_tab(request.tab)
                self._pdfs.drop(request.tab)
            case pdf.PdfPart():
                self._pdfs.add_part(request)
                self._summaries.prepare_for_pdf()
            case pdf.ReadPdf():
                self._pdfs.read(request)
            case summary.Summarize():
                self._ahead.leave(tab := self._tabs.get(request.tab))
                self._summaries.summarize(request, tab)
                self._memories.refresh(tab)
                if not request.same_evidence:
                    self._watch.check()
            case summary.Rate():
                self._summaries.rate(request, tab := self._tabs.get(request.tab))
                self._memories.refresh(tab, is_stale=True)
            case memory.GetMemory():
                self._memories.get(request, self._tabs.get(request.tab))
            case memory.ListUnfinished():
                self._recorder.flush()
                self._memories.list_unfinished(request)
            case answers.Ask():
                self._questions.ask(request)
                if request.library:
                    self._watch.check()
            case related.FindRelated():
                start_relating(request, self._tabs.get(request.tab), self._workers, self.jobs)
            case (
                profile.GetProfile()
                | profile.FindWord()
                | profile.Mute()
                | profile.SetFading()
                | profile.GetRetention()
                | profile.SetRetention()
                | profile.Forget()
                | profile.CountKept()
            ):
                self._watch.check()
                self._profile_page.start(request)
            case profile.CountOutsideChanges():
                self._watch.count_outside_changes(request)
            case library.ImportPart():
                self._imports.add_part(request)
            case library.ImportFile():
                self._imports.start(request)
            case library.Keep():
                self._library.keep(request, self._tabs.find(request.lesson.tab) if request.lesson else None)
            case (
                library.GetKept()
                | library.EditKept()
                | library.EditTitle()
                | library.RemoveKept()
                | library.RestoreKept()
                | library.ListLibrary()
                | library.SearchLibrary()
                | library.GetNotes()
                | library.GetLibraryState()
                | library.StoreKeyPoints()
            ):
                self._library.start(request)
            case salience.FindSpots():
                tab = self._tabs.get(request.tab)
                self._watch.check()
                start_linking(request, tab, self._threads, self.jobs)
            case salience.Thread():
                self._threads.put(request)
            case salience.DropThreads():
                self._threads.clear()
            case _:
                self._camera.handle(request)

    async def close(self) -> None:
        self._pdfs.drop_unfinished()
        await asyncio.gather(self._recorder.close(), self._camera.close())
        await self._workers.close()

    def _open_page(self, request: page.Page) -> None:
        if (held := self._tabs.find(request.tab)) and held.holds(request):
            self._tabs.get(request.tab).take_discussion(request)  # the visit goes on
            return
        tab_id, tab = request.tab, Tab(request)

        async def parse(lane: Lane) -> None:
            try:
                document = await lane.run(lambda: tab.document)
            except Exception:
                self._refuse(tab_id, tab)
                raise
            self._summaries.prepare(tab, document.lang)

        self._memories.open(tab_id, tab, held)
        self._close_tab(tab_id, request)
        self._tabs.put(tab_id, tab)
        self.jobs.start(Job(Kind.PARSE, tab, Envelope(tab=tab_id)), parse)
        self._profile_page.start_expiry()
        self._catching_up.start()  # the command line may have imported something
        if tab.record:
            self._watch.check()

    def _refuse(self, tab_id: int, tab: Tab) -> None:
        tab.refuse()
        if self._tabs.find(tab_id) is tab:
            self._leave(tab_id, now_ms())
            self._tabs.remove(tab_id)

    def _close_tab(self, tab_id: int, next_page: page.Page | None = None) -> None:
        """Closes a tab, cancelling only its large jobs: others end soon, and their answer may be awaited."""

        def is_outdated(job: Job) -> bool:
            # A page that was evicted while it was being ranked is sent again unchanged, so its job stays.
            return not (next_page and job.tab and job.tab.holds(next_page))

        self.jobs.cancel(lambda job: job.asker.tab == tab_id and job.is_large and is_outdated(job))
        self._leave(tab_id, now_ms())
        self._tabs.remove(tab_id)

    def _release(self, tab: Tab) -> None:
        self._ahead.leave(tab)
        self._summaries.release(tab)
        self._memories.release(tab)
        self.jobs.start(Job(Kind.FREE_MEMORY), lambda lane: lane.run(return_free_memory))

    def _leave(self, tab_id: int, t: float) -> None:
        if tab := self._tabs.find(tab_id):
            self._recorder.hide(tab, t)
            self._ahead.leave(tab)
