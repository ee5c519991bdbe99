"""Answers the extension's requests about summaries."""

import asyncio
import base64
from weakref import WeakKeyDictionary

from msgspec import UNSET

from dwellmark.attention.reading import Reading
from dwellmark.errors import DwellmarkError
from dwellmark.host.recorder import Recorder, now_ms
from dwellmark.host.tabs import Tab, Tabs
from dwellmark.profile.store import Profile
from dwellmark.profile.summarizer import Summarizer
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.ratings import rating_reading
from dwellmark.text.document import Block, Document
from dwellmark.text.sentences import Span
from dwellmark.wire import summary as wire
from dwellmark.wire.session import Done

_FEWEST_WORDS = 12
_PREPARE_AFTER_S = 0.5  # the page's comments come first


class Summaries:
    def __init__(self, profile: Profile, recorder: Recorder) -> None:
        self._profile = profile
        self._recorder = recorder
        self._summarizer = Summarizer(profile)
        self._prepared: set[str] = set()
        self._latest: tuple[Tab, Analysis] | None = None
        self._unstored_ratings: WeakKeyDictionary[Tab, dict[Span, Reading]] = WeakKeyDictionary()

    def answer(self, request: wire.Request, tabs: Tabs) -> wire.Reply | Done:
        match request:
            case wire.Summarize():
                return self._summarize(request, tabs.get(request.tab))
            case wire.GetHeat():
                return self._heat(request, tabs.get(request.tab))
            case wire.Rate():
                self._rate(request, tabs.get(request.tab))
            case wire.OpenPdf():
                tabs.put(request.tab, _pdf_tab(request))
        return Done(request.id)

    def prepare(self, tab: Tab) -> None:
        """Load the profile and the vectors while the first page in a language is read, not at the press."""
        if tab.record and tab.document.lang not in self._prepared:
            self._prepared.add(tab.document.lang)
            asyncio.get_running_loop().call_later(_PREPARE_AFTER_S, self._load, tab.document.lang)

    def _load(self, lang: str) -> None:
        self._summarizer.analyse(Document("", lang, [Block(0, 0)])).summarize(1, None, "sentence", "default")

    def drop_evidence(self) -> None:
        """For when the profile may have lost or muted something."""
        self._latest = None

    def _analyse(self, tab: Tab) -> Analysis:
        self._recorder.flush()
        unsaved = [*self._recorder.unsaved_readings(tab), *self._unstored_ratings.get(tab, {}).values()]
        return self._summarizer.analyse_with(tab.document, unsaved)

    def _last_analysis(self, tab: Tab) -> Analysis:
        if self._latest is None or self._latest[0] is not tab:
            self._latest = tab, self._analyse(tab)
        return self._latest[1]

    def _summarize(self, request: wire.Summarize, tab: Tab) -> wire.Summary:
        if not request.same_evidence:
            self._latest = None
        analysis = self._last_analysis(tab)
        kappa = None if request.kappa is UNSET else request.kappa
        # A fifth of a paper means a fifth of its prose, however long its list of references.
        of_prose = request.method == "default" and request.unit == "sentence"
        ratio = request.ratio * (analysis.blend.prose_share if of_prose else 1)
        summary = analysis.summarize(ratio, kappa, request.unit, request.method)
        picks = summary.picks if len(tab.document.words) >= _FEWEST_WORDS else []
        units = tab.offsets.to_units
        return wire.Summary(
            id=request.id,
            revision=tab.revision,
            picks=[wire.Pick(units(p.start), units(p.end), p.text, p.reason, p.liked) for p in picks],
            sentences=len(tab.document.sentences),
            kappa=summary.kappa,
            pages_read=self._summarizer.pages_read,
            evidence=summary.evidence,
            seconds_saved=analysis.seconds_saved(picks) if picks else 0,
            warning=self._summarizer.warning or self._recorder.fault or UNSET,
        )

    def _heat(self, request: wire.GetHeat, tab: Tab) -> wire.Heat:
        levels, gaze = self._analyse(tab).heat()
        units = tab.offsets.to_units
        sentences = [
            wire.Warmth(units(start), units(end), level)
            for (start, end), level in zip(tab.document.sentences, levels.round(2).tolist(), strict=True)
        ]
        return wire.Heat(request.id, tab.revision, gaze, sentences)

    def _rate(self, request: wire.Rate, tab: Tab) -> None:
        span = tab.offsets.to_point(request.start), tab.offsets.to_point(request.end)
        if request.revision != tab.revision or not span[0] < span[1] <= len(tab.document.text):
            raise DwellmarkError("the page has changed since this summary; summarise it again")
        reading = rating_reading(tab.document, span, request.rating, self._last_analysis(tab).blend.tilts)
        self._latest = None
        if tab.record:
            self._profile.save_rating(tab.document, span, reading, round(now_ms()))
        else:
            ratings = self._unstored_ratings.setdefault(tab, {})
            ratings.pop(span, None)  # the latest goes last
            ratings[span] = reading


def _pdf_tab(request: wire.OpenPdf) -> Tab:
    from dwellmark.inputs.pdf import read_pdf

    try:
        data = base64.b64decode(request.data, validate=True)
    except ValueError as error:
        raise DwellmarkError("the PDF is not in Base64", "bad_message") from error
    return Tab(read_pdf(data, "cannot summarise this file"), f"pdf-{request.id}", record=False)
