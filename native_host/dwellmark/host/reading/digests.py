"""Stores the key points of a page once it has really been read, if the user has switched that on."""

from contextlib import suppress
from functools import partial
from weakref import WeakSet

from dwellmark.errors import DwellmarkError
from dwellmark.host.handlers import indexing
from dwellmark.host.reading.saver import Saved
from dwellmark.host.tabs import Tab
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library.articles import Source
from dwellmark.library.key_points import store_key_points
from dwellmark.profile.store import Profile
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.settings import load_settings
from dwellmark.summary.stored_points import general_key_points, is_really_read


class Digests:
    """Stores key points once for each visit, at the lowest priority."""

    def __init__(self, workers: Workers, jobs: Jobs) -> None:
        self._workers = workers
        self._jobs = jobs
        self._taken: WeakSet[Tab] = WeakSet()

    def note(self, tab: Tab, saved: Saved) -> None:
        if tab.record and tab not in self._taken:
            self._taken.add(tab)
            self._jobs.start(Job(Kind.DIGEST, tab), partial(self._digest, tab, saved))

    async def _digest(self, tab: Tab, saved: Saved, lane: Lane) -> None:
        with suppress(DwellmarkError):  # the next summary will report a fault in the profile or settings
            points = await lane.run(partial(_key_points, tab, saved))
            if len(points) > 0 and await self._workers.write(partial(_store, tab, saved, points)):
                indexing.start_encoding(self._workers, self._jobs, indexing.AFTER_A_CHANGE_S)
                return
        self._taken.discard(tab)  # try again after the next save


def _key_points(tab: Tab, saved: Saved) -> list[str]:
    if not (load_settings().store_key_points and is_really_read(tab.document, saved.readings)):
        return []
    # Never run the encoder just for this: use the encoding only if it is complete already.
    encoding = tab.article.encoding(encoder_if_usable(tab.document.lang))
    return general_key_points(tab.article, encoding if encoding and encoding.is_complete else None)


def _store(tab: Tab, saved: Saved, points: list[str], profile: Profile) -> bool:
    """Stores the key points, unless anything was forgotten meanwhile or the setting is off.

    Says if it did.
    """
    with profile.transaction(write=True, folds=False):
        if is_wanted := profile.generation() == saved.generation and load_settings().store_key_points:
            store_key_points(profile, Source.of(tab.document), points, saved.started)
    return is_wanted
