"""Every kind of job: the lane that it runs in, and the earlier jobs that it waits for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.workers import Lanes
from dwellmark.wire.limits import MAX_MEDIUM_CHARS


class Kind(Enum):
    PARSE = auto()  # parses a page
    READ_PDF = auto()  # in a process of its own; the lane only encodes the reply
    RANK = auto()  # works out a summary
    RECALL = auto()  # answers what is remembered of a page
    REMIND = auto()  # sends an update of that, unasked
    ANSWER = auto()  # answers a question about a page
    RELATE = auto()  # finds what the library holds that bears on a page
    LINK = auto()  # finds what commenters reacted to
    CREDIT = auto()  # adds reading to a visit
    SAVE = auto()  # stores visits
    EXPIRE = auto()  # forgets what is older than the history limit
    WATCH = auto()  # looks whether any program has forgotten something
    RATE = auto()
    KEEP = auto()
    EDIT_LIBRARY = auto()
    IMPORT = auto()  # runs in many short transactions, so no job waits for it
    CHANGE_SETTING = auto()  # also mutes a word
    FORGET = auto()
    FIND_KEPT = auto()  # finds the kept passages of one page
    VIEW_PROFILE = auto()
    VIEW_LIBRARY = auto()
    DIGEST = auto()  # stores the key points of a page
    WARM_UP = auto()  # loads the profile and the models
    ENCODE_PAGE = auto()
    ENCODE_LIBRARY = auto()
    CATCH_UP = auto()  # encodes the library's backlog
    RELEASE_PAGE = auto()
    FREE_MEMORY = auto()


CHANGES = (Kind.RATE, Kind.KEEP, Kind.EDIT_LIBRARY, Kind.CHANGE_SETTING, Kind.FORGET)
SAVES = (Kind.SAVE, Kind.EXPIRE)
WRITES = (Kind.CREDIT, *SAVES, *CHANGES)  # never cancelled
UNASKED = (
    Kind.REMIND,
    Kind.WARM_UP,
    Kind.ENCODE_PAGE,
    Kind.ENCODE_LIBRARY,
    Kind.CATCH_UP,
    Kind.RELEASE_PAGE,
    Kind.FREE_MEMORY,
)
_VIEWS = (Kind.VIEW_PROFILE, Kind.VIEW_LIBRARY)


@dataclass(eq=False)
class Job:
    kind: Kind
    tab: Tab | None = None
    asker: Envelope = field(default_factory=Envelope)
    extra_size: int = 0  # work beyond the tab's text, measured as characters of text
    saves_large: bool = False  # it stores the reading of large pages

    @property
    def size(self) -> int:
        return self.extra_size + (self.tab.size if self.tab else 0)

    @property
    def is_large(self) -> bool:
        return self.saves_large or self.size > MAX_MEDIUM_CHARS


Wait = Callable[[Job, Job], bool]  # whether a job waits for an earlier one


def _every(*kinds: Kind) -> Wait:
    return lambda _, earlier: earlier.kind in kinds


def _of_its_tab(*kinds: Kind) -> Wait:
    return lambda job, earlier: earlier.kind in kinds and earlier.tab is job.tab


def _of_no_tab(*kinds: Kind) -> Wait:
    return lambda _, earlier: earlier.kind in kinds and earlier.tab is None


def _not_large(*kinds: Kind) -> Wait:
    return lambda _, earlier: earlier.kind in kinds and not earlier.is_large


def _no_larger(*kinds: Kind) -> Wait:
    return lambda job, earlier: earlier.kind in kinds and (job.is_large or not earlier.is_large)


def _of_its_size(*kinds: Kind) -> Wait:
    return lambda job, earlier: earlier.kind in kinds and job.is_large == earlier.is_large


class Rule(NamedTuple):
    lanes: Lanes
    waits: tuple[Wait, ...] = ()


_RANKING = (_of_its_tab(Kind.PARSE, Kind.RANK), _no_larger(Kind.CREDIT, *CHANGES))
# A change must not show in a summary that was asked for before it, unless that summary takes long.
_AFTER_SUMMARIES = _not_large(Kind.RANK)

RULES = {
    Kind.PARSE: Rule(Lanes.PAGES),
    Kind.READ_PDF: Rule(Lanes.PAGES),
    Kind.RANK: Rule(Lanes.REQUESTS, _RANKING),
    Kind.RECALL: Rule(Lanes.REQUESTS, (_of_its_tab(Kind.PARSE), _not_large(*CHANGES))),
    Kind.REMIND: Rule(Lanes.REQUESTS, (_of_its_tab(Kind.PARSE, Kind.RANK, Kind.RATE),)),
    Kind.ANSWER: Rule(Lanes.QUESTIONS, (_of_its_tab(Kind.PARSE),)),
    Kind.RELATE: Rule(Lanes.SPARE, (_of_its_tab(Kind.PARSE, Kind.RANK), _no_larger(*CHANGES))),
    Kind.LINK: Rule(Lanes.REQUESTS, (_of_its_tab(Kind.PARSE), _every(Kind.WATCH, Kind.FORGET))),
    Kind.CREDIT: Rule(Lanes.PAGES, (_of_its_tab(Kind.PARSE, Kind.CREDIT), _of_no_tab(*CHANGES))),
    Kind.SAVE: Rule(Lanes.STORAGE, (_of_its_size(Kind.CREDIT, *SAVES),)),
    Kind.EXPIRE: Rule(Lanes.STORAGE, (_of_no_tab(*CHANGES),)),
    Kind.WATCH: Rule(Lanes.WATCH),
    Kind.RATE: Rule(Lanes.REQUESTS, _RANKING),
    Kind.KEEP: Rule(Lanes.REQUESTS, (_of_its_tab(Kind.PARSE), _not_large(*CHANGES), _AFTER_SUMMARIES)),
    Kind.EDIT_LIBRARY: Rule(Lanes.STORAGE, (_not_large(*CHANGES), _AFTER_SUMMARIES)),
    Kind.IMPORT: Rule(Lanes.IMPORT, (_not_large(*CHANGES),)),
    Kind.CHANGE_SETTING: Rule(Lanes.STORAGE, (_not_large(*WRITES), _AFTER_SUMMARIES)),
    Kind.FORGET: Rule(Lanes.STORAGE, (_every(Kind.WATCH, *WRITES, *_VIEWS), _AFTER_SUMMARIES)),
    Kind.FIND_KEPT: Rule(Lanes.STORAGE, (_not_large(*CHANGES),)),
    Kind.VIEW_PROFILE: Rule(Lanes.STORAGE, (_every(Kind.WATCH, *WRITES, *_VIEWS),)),
    Kind.VIEW_LIBRARY: Rule(Lanes.STORAGE, (_not_large(*CHANGES), _every(*_VIEWS))),
    Kind.DIGEST: Rule(Lanes.SPARE),
    Kind.WARM_UP: Rule(Lanes.REQUESTS),
    Kind.ENCODE_PAGE: Rule(Lanes.SPARE, (_of_its_tab(Kind.PARSE),)),
    Kind.ENCODE_LIBRARY: Rule(Lanes.SPARE, (_every(*CHANGES, *_VIEWS),)),
    Kind.CATCH_UP: Rule(Lanes.BACKLOG),
    Kind.RELEASE_PAGE: Rule(Lanes.REQUESTS, (_of_its_tab(Kind.RANK, *CHANGES),)),
    Kind.FREE_MEMORY: Rule(Lanes.SPARE),
}

# A ranking also waits for these saves, unless a long read blocks them: see Workers.wait_unless_viewing.
SAVES_BEFORE_RANKING = _no_larger(*SAVES)
