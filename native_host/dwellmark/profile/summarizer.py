"""Fetches a reader's evidence from the profile and hands it to the ranking, which touches no storage."""

from collections.abc import Sequence

from dwellmark.attention.history import History
from dwellmark.attention.reading import Reading
from dwellmark.attention.replay import replay
from dwellmark.errors import DwellmarkError
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.store import Profile
from dwellmark.semantics.in_use import table_in_use
from dwellmark.semantics.table import VectorTable
from dwellmark.settings import Settings, load_settings
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.interests import Interests
from dwellmark.summary.lexicon import Lexicon
from dwellmark.summary.ratings import DEFAULT_KAPPA, tuned_kappa
from dwellmark.summary.terms import Terms
from dwellmark.text.document import Document
from dwellmark.wire.record import RecordReading


class Summarizer:
    """Never writes. What cannot be read is done without, and `warning` says why."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.warning: str | None = None
        self.pages_read = 0
        self._profile = profile or Profile()
        self._lifetimes: dict[str, Lifetime] = {}
        self._terms: Terms | None = None
        self._lexicons: dict[str, Lexicon] = {}
        self._interests: Interests | None = None

    def analyse(self, document: Document, recorded: RecordReading | None = None) -> Analysis:
        return self.analyse_with(document, replay(document, recorded))

    def analyse_with(self, document: Document, unsaved: Sequence[Reading]) -> Analysis:
        """`unsaved` holds readings of this document that are not in the profile."""
        self.warning, self.pages_read = None, 0
        settings, history, on_page, kappa = Settings(), History(), [], DEFAULT_KAPPA
        try:
            settings = load_settings()
            if self._profile.exists():
                with self._profile.transaction() as db:
                    lifetime = self._lifetimes.setdefault(document.lang, Lifetime(document.lang))
                    pages = [page for page, _ in self._profile.pages_of(document)]
                    history = lifetime.history_elsewhere(db, settings.half_life_days, pages)
                    on_page = self._profile.readings_of(document)
                    self.pages_read = self._profile.count_pages() - len(pages)
                    kappa = tuned_kappa(self._profile.latest_ratings())
        except DwellmarkError as error:
            self.warning = str(error)
        history = history.including(unsaved)
        table = self._table(settings, document.lang) if history.words else None
        lexicon = self._lexicons.get(document.lang)
        if lexicon is None or lexicon.table is not table:
            lexicon = self._lexicons[document.lang] = Lexicon(document.lang, table)
        if (
            not self._interests
            or self._interests.history is not history
            or self._interests.table is not table
        ):
            self._interests = Interests(history, lexicon)
        if self._terms is None or self._terms.document is not document:
            self._terms = Terms(document)
        return Analysis(self._terms, self._interests, [*on_page, *unsaved], kappa)

    def _table(self, settings: Settings, lang: str) -> VectorTable | None:
        try:
            return table_in_use(settings, lang)
        except DwellmarkError as error:
            self.warning = str(error)
            return None
