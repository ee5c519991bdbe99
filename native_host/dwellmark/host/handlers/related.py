"""Answers what the library holds that bears on a page, in the time that other requests leave."""

from functools import partial

from msgspec import UNSET

from dwellmark.history.summarizer import Summarizer
from dwellmark.host.handlers.summary_reply import excerpt
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.profile.store import Profile
from dwellmark.wire import related as wire


def start_relating(request: wire.FindRelated, tab: Tab, workers: Workers, jobs: Jobs) -> None:
    async def answer(lane: Lane) -> wire.Related:
        items = await lane.run(partial(_items, workers.profile_in(lane), tab))
        return wire.Related(request.id, tab.revision, items)

    jobs.cancel(lambda job: job.kind is Kind.RELATE and job.asker.tab == request.tab)
    jobs.start(Job(Kind.RELATE, tab, Envelope(request.id, request.tab)), answer)


def _items(profile: Profile, tab: Tab) -> list[wire.RelatedItem]:
    return [
        wire.RelatedItem(
            start=here.start,
            end=here.end,
            here=here.text,
            kind=found.stored.kind,
            text=found.stored.text,
            note=found.note,
            time=found.time,
            link=found.link,
            url=found.url,
            site=found.site,
            title=found.title,
            is_pdf=found.is_pdf,
            page=found.page or UNSET,
        )
        for found in Summarizer(profile).related(tab.article)
        for here in [excerpt(tab.document.sentences[found.sentence], tab)]
    ]
