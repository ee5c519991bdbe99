"""Answers the extension's request for the spots that commenters reacted to."""

from collections.abc import Awaitable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import UNSET

from dwellmark.arrays import Floats
from dwellmark.concurrency import checkpoint
from dwellmark.host.comments.outside_comments import Thread, Threads
from dwellmark.host.comments.worth_reading import comments_to_show
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.inputs.feedback import paragraph_comments
from dwellmark.salience.commenters import Commenter, commenters_of, without_repeats
from dwellmark.salience.evidence import Reaction, best_first
from dwellmark.salience.methods import Salience, find_salience
from dwellmark.salience.noise import is_bare_address
from dwellmark.salience.verdicts import Memory
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.in_use import encoder_if_usable, table_if_usable
from dwellmark.summary.article import Article
from dwellmark.text.document import Comment, make_document
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.wire import salience as wire
from dwellmark.wire.limits import (
    MAX_REACTIONS,
    MAX_SMALL_CHARS,
    MAX_SPOTS,
    MAX_WHOLE_COMMENTS_CHARS,
    MIN_REACTIONS_SHARE,
)

_EXCERPT_CHARS = 700
_LEAD_CHARS = 120  # of an excerpt, before its first shared word
# Estimating a job's size in characters: each comment costs its length, plus _COMMENT_OVERHEAD, plus one for
# every _PAGE_CHARS_FOR_ONE characters of the page.
_COMMENT_OVERHEAD, _PAGE_CHARS_FOR_ONE = 50, 200

_memories: WeakKeyDictionary[Tab, Memory] = WeakKeyDictionary()


class _Group(NamedTuple):
    source: wire.Source
    site: str  # comments with the same site and author name are by one person
    comments: list[Comment]


def start_linking(request: wire.FindSpots, tab: Tab, held: Threads, jobs: Jobs) -> None:
    gathered = held.gather(tab)
    texts = [comment.text for group in (tab.comments, *(t.comments for t in gathered)) for comment in group]
    feedback = request.feedback or ""
    count = len(texts) + feedback.count("\n\n") + bool(feedback)
    size = (
        sum(map(len, texts)) + len(feedback) + count * (_COMMENT_OVERHEAD + tab.size // _PAGE_CHARS_FOR_ONE)
    )
    # Stay out of the lane for small work: even a few comments may need the encoder, which would hold up the
    # summary of a usual page.
    if count:
        size = max(size, MAX_SMALL_CHARS + 1 - tab.size)

    def link(lane: Lane) -> Awaitable[wire.Spots]:
        threads = held.gather(tab)  # again, since some may have been forgotten while the job waited
        return lane.run(partial(_find_spots, request, tab, tab.comments, threads))

    jobs.start(Job(Kind.LINK, tab, Envelope(request.id, request.tab), size), link)


def _find_spots(
    request: wire.FindSpots, tab: Tab, on_page: list[Comment], threads: Sequence[Thread]
) -> wire.Spots:
    document, groups = tab.document, _comments_by_source(request, tab.url, on_page, threads)
    sources = [group.source for group in groups]
    if not groups:
        return wire.Spots(request.id, tab.revision, [], sources, worth_reading=[])
    comments = [comment for group in groups for comment in group.comments]
    source_of = [index for index, group in enumerate(groups) for _ in group.comments]
    commenters = commenters_of(comments, [groups[index].site for index in source_of])
    memory = _memories.setdefault(tab, Memory(partial(_encoded_for_summary, tab.article)))
    find = partial(
        find_salience,
        table=table_if_usable(document.lang),
        encoder_for=encoder_if_usable,
        memory=memory,
        quick=bool(request.quick),
    )
    # Score the page's own comments alone first. The page can see those spots, so they must not depend on any
    # other source.
    own = find(document, on_page, request.method)
    is_alone = len(comments) == len(on_page)
    found = own if is_alone else find(document, comments, request.method, commenters=commenters)
    marked, public = {*found.selected, *own.selected}, set(own.selected)
    reactions = _reactions_by_spot(own, found, len(on_page))
    scores = {spot: max(found.scores[sentence] for sentence in spot) for spot in reactions}
    listed = [
        spot
        for rank, spot in enumerate(sorted(reactions, key=lambda spot: -scores[spot]))
        if (rank < MAX_SPOTS or spot.start in public)
        and not is_bare_address(document.sentence_text(spot.start))
    ]
    spans = [(document.sentences[spot.start][0], document.sentences[spot[-1]][1]) for spot in listed]
    fits = sum(len(reactions[spot]) for spot in listed) <= MAX_REACTIONS
    share = MAX_REACTIONS if fits else max(MIN_REACTIONS_SHARE, MAX_REACTIONS // len(listed))
    # Nothing says that pasted paragraphs are by different people, so they are counted as one.
    people = [
        Commenter("pasted", "", -1) if sources[i].kind == "pasted" else commenter
        for i, commenter in zip(source_of, commenters, strict=True)
    ]
    spots = [
        wire.Spot(
            start=tab.offsets.to_units(start),
            end=tab.offsets.to_units(end),
            text=document.text[start:end],
            score=scores[spot],
            readers=len({people[reaction.comment] for reaction in reactions[spot]}),
            marked=not marked.isdisjoint(spot),
            public=spot.start in public,
            reactions=[
                _shown(reaction, comments[reaction.comment], source_of[reaction.comment])
                for reaction in reactions[spot][:share]
            ],
        )
        for spot, (start, end) in zip(listed, spans, strict=True)
    ]
    _limit_whole_comments(spots)
    is_partial = own.is_partial or found.is_partial
    held_back = set(found.held_back) - marked
    return wire.Spots(
        request.id,
        tab.revision,
        spots,
        sources,
        held_back=sum(spot.start in held_back for spot in reactions) or UNSET,
        worth_reading=UNSET
        if is_partial
        else comments_to_show(tab, comments, sources, people, found, memory.vectors),
        partial=is_partial or UNSET,
    )


def _reactions_by_spot(own: Salience, found: Salience, on_page: int) -> dict[range, list[Reaction]]:
    """The reactions to each spot. `own` is from the first `on_page` comments, the page's; `found` from all.

    The page can see a public spot's extent and its own comments, so those depend on no other source.
    """
    reactions: dict[range, list[Reaction]] = {}
    taken = set(own.selected)
    for spot in own.spots:
        if spot.start in taken:
            everyones = (each for sentence in spot for each in found.reactions.get(sentence, ()))
            reactions[spot] = [
                *best_first(each for sentence in spot for each in own.reactions[sentence]),
                *best_first(each for each in everyones if each.comment >= on_page),
            ]
    for salience in (found, own):
        for spot in salience.spots:
            for is_taken, group in groupby(spot, taken.__contains__):
                sentences = list(group)
                if not is_taken:
                    behind = (each for sentence in sentences for each in salience.reactions[sentence])
                    reactions[range(sentences[0], sentences[-1] + 1)] = best_first(behind)
            taken.update(spot)
    return reactions


def _encoded_for_summary(article: Article, encoder: Encoder) -> dict[str, Floats]:
    """Sentence vectors by text, from the article's encoding, which the summary shares."""
    encoding = article.encoding(encoder)
    if encoding is None:
        return {}
    rows, vectors = encoding.first_vectors
    return dict(zip(map(article.outline.text, rows.tolist()), vectors, strict=True))


def _comments_by_source(
    request: wire.FindSpots, url: str, on_page: list[Comment], threads: Sequence[Thread]
) -> list[_Group]:
    """The comments grouped by source, the page's own first. One that two threads show stays in the larger."""
    threads = sorted(threads, key=lambda thread: -len(thread.comments))
    sites = [_site_of(thread, url) for thread in threads]
    _, *elsewhere = (
        without_repeats([on_page, *(t.comments for t in threads)], ["", *sites]) if threads else [[]]
    )
    pasted = paragraph_comments(make_document(request.feedback)) if request.feedback else []
    groups = [
        _Group(wire.Source("page", len(on_page)), "", on_page),
        *(
            _Group(wire.Source("thread", len(comments), thread.site, thread.url), site, comments)
            for thread, site, comments in zip(threads, sites, elsewhere, strict=True)
        ),
        _Group(wire.Source("pasted", len(pasted)), "pasted", pasted),
    ]
    return [group for group in groups if group.comments]


def _site_of(thread: Thread, page_url: str) -> str:
    """The site within which a thread's author names are unique, or "" for the page's own site.

    Subdomains are ignored, so old.reddit.com is www.reddit.com.
    """
    host, own = ((urlsplit(url).hostname or "").removeprefix("www.") for url in (thread.url, page_url))
    return "" if host == own else f"{thread.site} {'.'.join(host.split('.')[-2:])}"


def _limit_whole_comments(spots: Sequence[wire.Spot]) -> None:
    room = MAX_WHOLE_COMMENTS_CHARS
    for reaction in (reaction for spot in spots for reaction in spot.reactions):
        if len(reaction.whole or "") > room:
            reaction.whole = UNSET
        room -= len(reaction.whole or "")


def _shown(reaction: Reaction, comment: Comment, source: int) -> wire.Reaction:
    checkpoint()
    whole, shared = comment.text, reaction.shared
    start = 0
    if shared and len(whole) > _EXCERPT_CHARS:
        starts = np.array(shared)[:, 0]
        densest = int(
            starts[(starts.searchsorted(starts + _EXCERPT_CHARS // 2) - np.arange(len(starts))).argmax()]
        )
        earliest = max(0, densest - _LEAD_CHARS)
        start = earliest and max(earliest, whole.find(" ", earliest, densest) + 1)
    end = start + _EXCERPT_CHARS
    if end < len(whole):
        end = max(whole.rfind(" ", start, end), end - _LEAD_CHARS)
    text = f"{'…' * (start > 0)}{whole[start:end]}{'…' * (end < len(whole))}"
    units, shift, done, spans = Utf16Offsets(text).to_units, (start > 0) - start, start, []
    for first, last in shared:
        first, last = max(first, done), min(last, end)
        if first < last:
            spans.append([units(first + shift), units(last + shift)])
            done = last
    return wire.Reaction(
        source,
        comment.id,
        comment.author,
        reaction.quoted,
        text,
        spans,
        whole=UNSET if text == whole else whole,
    )
