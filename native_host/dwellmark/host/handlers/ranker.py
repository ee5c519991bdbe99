"""Computes summaries and ratings for one lane. All of it runs in that lane, never on the event loop."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import UNSET
from msgspec.structs import replace

from dwellmark.attention.reading import Reading
from dwellmark.errors import DwellmarkError
from dwellmark.history.summarizer import Summarizer
from dwellmark.host.handlers.summary_reply import excerpt, headings_of, picks_of
from dwellmark.host.tabs import Tab
from dwellmark.library.keeping import Lesson
from dwellmark.library.trials import trial_of
from dwellmark.profile.store import Profile
from dwellmark.salience.best_answers import has_answers
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.personal.lesson import lesson_of
from dwellmark.summary.personal.ratings import is_taking_back
from dwellmark.summary.personal.removed import is_brought_back
from dwellmark.summary.picks import Summary
from dwellmark.summary.stored_points import hold
from dwellmark.text.document import Block, Document
from dwellmark.text.formulas import PLACEHOLDER, TEX
from dwellmark.text.sentences import Span
from dwellmark.wire import summary as wire
from dwellmark.wire.library import Keep

_FEWEST_WORDS = 12


class Evidence(NamedTuple):
    """What a request is ranked by, beside the profile."""

    tab: Tab
    number: int  # requests with the same number share one analysis
    unsaved: Sequence[Reading]
    fault: str | None  # why saving fails


class Ranker:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._unstored_ratings: WeakKeyDictionary[Tab, dict[Span, Reading]] = WeakKeyDictionary()
        self._summarizer = Summarizer(profile)
        self._last_tab: Tab | None = None
        self._latest: tuple[int, Analysis] | None = None

    def release(self, tab: Tab) -> None:
        """Drops the caches if they hold this tab. The next request then has to read the profile again."""
        if self._last_tab is tab:
            self._summarizer, self._last_tab, self._latest = Summarizer(self._profile), None, None

    def load(self, lang: str) -> None:
        sample = Document("Words to warm up with.", lang, [Block(0, 22)])
        self._summarizer.analyse(sample).key_points()

    def summarize(self, request: wire.Summarize, evidence: Evidence) -> wire.Summary:
        tab, analysis = evidence.tab, self._shared_analysis(evidence)
        summary = _summary(request, analysis, tab)
        # The page can read the public picks, so what the user typed has no part in them.
        public = _summary(replace(request, focus=UNSET), analysis.for_stranger, tab)
        answers = tab.answers() if has_answers(request.unit, request.method) else []
        return wire.Summary(
            id=request.id,
            revision=tab.revision,
            picks=picks_of(summary, tab),
            public_picks=picks_of(public, tab),
            headings=headings_of(summary, tab),
            sentences=len(tab.document.sentences),
            kappa=summary.kappa,
            evidence=summary.evidence,
            seconds=round(tab.article.usual_seconds(summary.shown).sum()),
            article_seconds=round(tab.article.sentence_seconds.sum()),
            focus_found=UNSET if summary.focus_found is None else summary.focus_found,
            answers=answers or UNSET,
            removed=[excerpt(span, tab) for span in analysis.removed()] or UNSET,
            warning=self._summarizer.warning or evidence.fault or UNSET,
        )

    def rate(self, request: wire.Rate, evidence: Evidence) -> tuple[Span, Reading]:
        """Returns the rated span and its reading, for the caller to store if the page is recorded.

        The ratings of a page that is not recorded are held here, in memory.
        """
        tab = evidence.tab
        span = tab.offsets.to_point(request.start), tab.offsets.to_point(request.end)
        if request.revision != tab.revision or not span[0] < span[1] <= len(tab.document.text):
            raise DwellmarkError("the page has changed since this summary; summarise it again")
        reading = self._shared_analysis(evidence).rating(span, request.rating)
        if not tab.record:
            ratings = self._unstored_ratings.setdefault(tab, {})
            if request.rating == 0:
                for rated in [
                    key for key, each in ratings.items() if is_brought_back(tab.document, each, span)
                ]:
                    del ratings[rated]
            ratings.pop(span, None)  # so that it is inserted last
            ratings[span] = reading
        return span, reading

    def lesson(self, request: Keep, tab: Tab) -> Lesson | None:
        """What keeping this passage teaches. None unless the page has the passage where the request says."""
        document, start = tab.document, tab.offsets.to_point(request.start)
        # The passage has a formula's TeX where the page's text may have a placeholder.
        wordings = (request.text, TEX.sub(PLACEHOLDER, request.text))
        held = [text for text in wordings if document.text.startswith(text, min(start, len(document.text)))]
        if not held:
            return None
        span, trial = (start, start + len(held[0])), None
        if request.lesson and request.lesson.unprompted and document.sentences:
            self._last_tab = tab
            # Leave out this page's readings: the user has just selected the passage, which would give the
            # trial's answer away.
            analysis = self._summarizer.analyse_with(tab.article, [], as_unread=True)
            trial = trial_of(*(hold(analysis.key_points(kappa=k).shown, span) for k in (None, 0)))
        return Lesson(document, lesson_of(tab.article, span, encoder_if_usable(document.lang)), trial)

    def _analyse(self, evidence: Evidence) -> Analysis:
        self._last_tab = evidence.tab
        # Split the sentences before the profile's transaction begins, because work cannot pause inside one.
        _ = evidence.tab.document.sentences
        ratings = self._unstored_ratings.get(evidence.tab, {})
        brought_back = [span for span, rating in ratings.items() if is_taking_back(rating)]
        unsaved = [*evidence.unsaved, *ratings.values()]
        return self._summarizer.analyse_with(evidence.tab.article, unsaved, brought_back)

    def _shared_analysis(self, evidence: Evidence) -> Analysis:
        if self._latest is None or self._latest[0] != evidence.number:
            self._latest = None  # free the old analysis before building the new one
            self._latest = evidence.number, self._analyse(evidence)
        return self._latest[1]


def _summary(request: wire.Summarize, analysis: Analysis, tab: Tab) -> Summary:
    kappa = None if request.kappa is UNSET else request.kappa
    unit, method, focus = request.unit, request.method, request.focus or ""
    if request.key_points:
        summary = analysis.key_points(request.ratio or None, kappa, unit, method, focus)
    elif request.ratio or request.count:
        # A fifth of a paper means a fifth of its prose, however long its list of references.
        share = analysis.prose_share if (unit, method) == ("sentence", "default") else 1
        ratio, count = (request.ratio or 1) * share, request.count or None
        summary = analysis.summarize(ratio, kappa, unit, method, count=count, focus=focus)
    else:
        raise DwellmarkError("summarize needs key_points, a ratio or a count", "bad_message")
    return summary if len(tab.document.words) >= _FEWEST_WORDS else summary._replace(picks=[], outline=())
