"""Fetches a user's evidence from the profile and hands it to the ranking, which touches no storage."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import Contrast, Kind, Reading
from dwellmark.attention.replay import replay
from dwellmark.errors import DwellmarkError
from dwellmark.library.search.likeness import Page
from dwellmark.library.search.resembling import Resemblance, resembling
from dwellmark.library.trials import gains_and_losses
from dwellmark.profile import contrasts
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.page_readings import pending_on
from dwellmark.profile.store import Profile
from dwellmark.semantics.in_use import encoder_in_use, table_in_use
from dwellmark.settings import Settings, load_settings
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.lexicon import Lexicon
from dwellmark.summary.personal.ratings import DEFAULT_KAPPA, tuned_kappa
from dwellmark.summary.personal.removed import is_brought_back
from dwellmark.summary.personal.scores import User
from dwellmark.summary.personal.taste import Taste, with_contrast
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span
from dwellmark.wire.record import RecordReading

Model = TypeVar("Model")

_MOST_RELATED = 3
_MOST_QUOTED = 8  # passages that are offered as the reason for a personal pick


class Summarizer:
    """Analyses articles against the profile, read-only. What fails to load is skipped; `warning` says why."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.warning: str | None = None
        self._profile = profile or Profile()
        self._lifetimes: dict[str, Lifetime] = {}
        self._lexicons: dict[str, Lexicon] = {}
        self._interests: Interests | None = None

    def analyse(self, document: Document, recorded: RecordReading | None = None) -> Analysis:
        return self.analyse_with(Article(document), replay(document, recorded))

    def analyse_with(
        self,
        article: Article,
        unsaved: Sequence[Reading],
        brought_back: Sequence[Span] = (),
        *,
        as_unread: bool = False,
    ) -> Analysis:
        """Analyses an article with the profile's evidence, and with two things that are not stored yet.

        `unsaved` are readings of this article, and `brought_back` are spans whose removal a rating of 0
        undid. `as_unread` leaves out everything that the profile has from this page.
        """
        self.warning, document = None, article.document
        settings, history, on_page, kappa = Settings(), History(), [], DEFAULT_KAPPA
        favoured: list[tuple[Kind, Contrast]] = []
        try:
            settings = load_settings()
            if self._profile.exists():
                with self._profile.transaction() as db:
                    lifetime = self._lifetimes.setdefault(document.lang, Lifetime(document.lang))
                    pages = [page for page, _ in self._profile.pages_of(document)]
                    own = (pages, KINDS) if as_unread else (pages,)
                    pending = self._profile.pending()
                    here, days = pending_on(db, document, pending), settings.half_life_days
                    history = lifetime.history_elsewhere(db, days, *own, pending=pending, pending_here=here)
                    favoured = contrasts.faded(db, days, *own, pending=pending, pending_here=here)
                    on_page = [
                        reading
                        for reading in ([] if as_unread else self._profile.readings_of(document))
                        if not any(is_brought_back(document, reading, span) for span in brought_back)
                    ]
                    kappa = tuned_kappa(self._profile.latest_ratings(), *gains_and_losses(db))
        except DwellmarkError as error:
            self.warning = str(error)
        encoding = article.encoding(self._if_usable(encoder_in_use, settings, document.lang))
        for reading in unsaved:
            if reading.kind != "gaze" and (contrast := with_contrast(reading, article, encoding).contrast):
                favoured.append((reading.kind, contrast))
        interests = self._interests_of(history.including(unsaved), settings, document.lang)
        find_kept = partial(self._find_kept, article, encoding)
        user = User(interests, Taste(favoured), [*on_page, *unsaved], kappa, find_kept)
        return Analysis(article, encoding, user)

    def related(self, article: Article) -> list[Resemblance]:
        """The kept passages and key points that bear on the article, the best first. Often there are none."""
        try:
            if self._profile.exists() and article.document.sentences:
                encoder = self._if_usable(encoder_in_use, load_settings(), article.document.lang)
                return resembling(self._profile, Page(article, article.encoding(encoder)), _MOST_RELATED)
        except DwellmarkError as error:
            self.warning = str(error)
        return []

    def _find_kept(
        self, article: Article, encoding: Encoding | None, sentences: Sequence[int]
    ) -> list[tuple[int, str, str]]:
        """(sentence, quote, title) for library text like `sentences`. Not cached: it may get forgotten."""
        try:
            found = resembling(self._profile, Page(article, encoding, sentences), _MOST_QUOTED, is_quick=True)
        except DwellmarkError as error:
            self.warning = str(error)
            return []
        return [(each.sentence, each.quote, each.short_title) for each in found]

    def _interests_of(self, history: History, settings: Settings, lang: str) -> Interests:
        table = self._if_usable(table_in_use, settings, lang) if history.words else None
        lexicon = self._lexicons.get(lang)
        if lexicon is None or lexicon.table is not table:
            lexicon = self._lexicons[lang] = Lexicon(lang, table)
        held = self._interests
        if held is None or held.history is not history or held.table is not table:
            held = self._interests = Interests(history, lexicon)
        return held

    def _if_usable(
        self, in_use: Callable[[Settings, str], Model | None], settings: Settings, lang: str
    ) -> Model | None:
        try:
            return in_use(settings, lang)
        except DwellmarkError as error:
            self.warning = str(error)
            return None
