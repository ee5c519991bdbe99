"""Summarises one document for one user, at any length, unit and method."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.coverage import Coverage, coverage
from dwellmark.attention.history import KINDS
from dwellmark.attention.reading import Reading
from dwellmark.concurrency import lazy, paced
from dwellmark.errors import DwellmarkError
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.blend import Blend, Mix
from dwellmark.summary.context import context_of
from dwellmark.summary.focus import bearing, checked_focus
from dwellmark.summary.key_points import KeyPoints
from dwellmark.summary.keywords.phrases import Keywords, find_keywords, recurring_runs
from dwellmark.summary.paper import method as paper
from dwellmark.summary.paper.mead import mead_scores
from dwellmark.summary.personal.ratings import DEFAULT_KAPPA, PageRatings, rating_reading
from dwellmark.summary.personal.reasons import generic_reason, reasons_for
from dwellmark.summary.personal.scores import User, stranger
from dwellmark.summary.personal.taste import with_contrast
from dwellmark.summary.picks import Pick, Summary
from dwellmark.summary.units import Unit, find_units, kept_count, unit_sums
from dwellmark.text.sentences import Span
from dwellmark.wire.summary import Reason, SummaryMethod
from dwellmark.wire.summary import Unit as UnitName

# For paragraphs, keywords and the paper's method, the default number of key points is this share of the
# document's sentences, kept within the unit's (fewest, most) in _KEY_COUNTS.
_KEY_SHARE = 0.15
_KEY_COUNTS: dict[UnitName, tuple[int, int]] = {"sentence": (3, 7), "paragraph": (2, 4), "keyword": (12, 12)}
_WITH_FOLDED = 2.5  # picks in all, folded ones included, as a multiple of those shown at first
_MOST_KEYWORDS = 60  # at a ratio of 1; a share of all of an article's words would be hundreds


class Analysis:
    def __init__(self, article: Article, encoding: Encoding | None, user: User) -> None:
        self._article, self._encoding, self._user = article, encoding, user
        self._units: dict[UnitName, list[Unit]] = {}
        # The latest focus, and each sentence's relevance to it.
        self._bearing: tuple[str, Floats] | None = None

    @property
    def article(self) -> Article:
        return self._article

    @lazy
    def _blend(self) -> Blend:
        return Blend(self._article, self._encoding, self._user)

    @lazy
    def for_stranger(self) -> "Analysis":
        """The same document, with none of the user's evidence."""
        return Analysis(self._article, self._encoding, stranger(self._article.document.lang))

    @property
    def prose_share(self) -> float:
        return float(self._article.outline.is_prose.mean()) if self._article.document.sentences else 1

    def summarize(
        self,
        ratio: float,
        kappa: float | None,
        unit: UnitName,
        method: SummaryMethod,
        *,
        count: int | None = None,
        focus: str = "",
    ) -> Summary:
        """`count`, if given, takes the place of `ratio`."""
        if (focus := checked_focus(focus)) and method == "paper":
            raise DwellmarkError("the paper's method takes no focus; use the default method")
        if kappa is None:
            kappa = DEFAULT_KAPPA if method == "paper" else self._user.kappa
        if not self._article.document.sentences:
            return Summary([], [], [], kappa, [], False if focus else None)
        units = self._units_of(unit, method)
        count = kept_count(ratio, len(units)) if count is None else min(count, len(units))
        if method == "paper":
            return self._by_the_paper(units, count, ratio, kappa)
        return self._by_default(units, count, Mix(kappa, self._bearing_on(focus)), focus)

    def key_points(
        self,
        ratio: float | None = None,
        kappa: float | None = None,
        unit: UnitName = "sentence",
        method: SummaryMethod = "default",
        focus: str = "",
    ) -> Summary:
        """The summary that one press shows. `ratio` and `kappa` are given only if they were set by hand."""
        if (unit, method) != ("sentence", "default") or not self._article.document.sentences:
            return self._counted(ratio, kappa, unit, method, focus)
        focus, ratings = checked_focus(focus), self._ratings.by_sentence
        mix = Mix(self._user.kappa if kappa is None else kappa, self._bearing_on(focus))
        chooser = KeyPoints(self._article, self._encoding, self._blend, self._user, ratings)
        picks, outline = chooser.choose(ratio, kappa, mix.bearing)
        starts = {start: index for index, (start, _) in enumerate(self._article.document.sentences)}
        order = [starts[pick.start] for pick in picks if pick.start in starts and not pick.is_folded]
        return self._summary(picks, order, mix, focus)._replace(outline=outline)

    def rating(self, span: Span, rating: int) -> Reading:
        """The reading that the profile stores for "more like this" (1), "less" (-1) or an undo (0)."""
        document = self._article.document
        tilts = self._blend.tilts if document.sentences else np.zeros(0)
        return with_contrast(rating_reading(document, span, rating, tilts), self._article, self._encoding)

    def coverage(self) -> Coverage:
        return coverage(self._article.document, self._user.on_page)

    def removed(self) -> list[Span]:
        """What the user rated down on this page, whatever the unit was."""
        return self._ratings.removed() if self._article.document.sentences else []

    def _by_default(self, units: list[Unit], count: int, mix: Mix, focus: str) -> Summary:
        blend, user, ratings = self._blend, self._user, self._ratings.of_units(units)
        if not units:
            return Summary(
                _rounded(blend.sentence_scores(mix)), [], [], mix.kappa, [], False if focus else None
            )
        if units[0].lemmas:
            choice = blend.choose_keywords(self._keywords, ratings, count, mix)
        else:
            choice = blend.choose(units, ratings, count, mix)
        chosen = [(units[index], bool(choice.is_personal[index])) for index in choice.order]
        reasons = reasons_for(
            chosen if mix.kappa else [], self._article, blend.personal, user.interests, mix.kappa
        )
        picks = []
        for rank, index in enumerate(paced(choice.order, 50)):
            unit, is_liked, is_main = units[index], bool(ratings[index] > 0), index == choice.main
            reason = Reason("liked") if is_liked else reasons[rank] if reasons else None
            if is_main and reason and reason.kind == "interest":
                reason = None  # the main point would be picked for any user
            picks.append(
                self._pick(
                    unit, rank, reason or generic_reason(unit, self._article, is_main), is_liked
                )._replace(
                    is_main=is_main,
                    is_personal=reason is not None and not is_main,
                    in_focus=bool(mix.bearing[unit.sentences].any()),
                )
            )
        return self._summary(picks, _sentences(units, choice.order), mix, focus)

    def _summary(self, picks: list[Pick], order: list[int], mix: Mix, focus: str) -> Summary:
        user = self._user
        # Time on screen does not tell which sentences of this page mattered.
        kinds = {*user.interests.kinds, *(r.kind for r in user.on_page if r.kind != "visible")}
        return Summary(
            scores=_rounded(self._blend.sentence_scores(mix, self._ratings.by_sentence)),
            order=order,
            picks=sorted(picks, key=lambda pick: pick[:2]),
            kappa=mix.kappa,
            evidence=[kind for kind in KINDS if mix.kappa and kind in kinds],
            focus_found=bool(mix.bearing.any()) if focus else None,
        )

    def _counted(
        self, ratio: float | None, kappa: float | None, unit: UnitName, method: SummaryMethod, focus: str
    ) -> Summary:
        """Key points as a fixed number of the best units, for all but sentences by the default method.

        With the default method, the user's history changes nothing unless `kappa` is given.
        """
        kappa = 0 if kappa is None and method == "default" else kappa
        if ratio is not None:
            count = max(1, round(_MOST_KEYWORDS * ratio)) if unit == "keyword" else None
            return self.summarize(ratio, kappa, unit, method, count=count, focus=focus)
        shown = int(np.clip(round(_KEY_SHARE * len(self._article.document.sentences)), *_KEY_COUNTS[unit]))
        summary = self.summarize(
            _KEY_SHARE, kappa, unit, method, count=round(_WITH_FOLDED * shown), focus=focus
        )
        picks = [pick._replace(is_folded=pick.rank >= shown) for pick in summary.picks]
        spans, held = self._article.document.sentences, [pick for pick in picks if not pick.is_folded]
        order = [i for i in summary.order if any(p.start < spans[i][1] and spans[i][0] < p.end for p in held)]
        return summary._replace(picks=picks, order=order)

    def _by_the_paper(self, units: list[Unit], count: int, ratio: float, kappa: float) -> Summary:
        terms, (words, sentences, mead) = self._article.terms, self._paper_evidence
        by_sentence = count if len(units) == len(sentences) else kept_count(ratio, len(sentences))
        scores, _ = paper.rank(sentences, mead, by_sentence, kappa)
        attention, ratings = unit_sums(units, sentences, words), self._ratings.of_units(units)
        centroid = terms.by_lemma(terms.count) * terms.idf
        calibrated, order = paper.rank(attention, unit_sums(units, mead, centroid), count, kappa, ratings)
        picks = [
            self._pick(
                units[i],
                rank,
                Reason("attention" if attention[i] > calibrated[i] / 2 else "central"),
                ratings[i] > 0,
            )
            for rank, i in enumerate(paced(order, 50))
        ]
        picks.sort(key=lambda pick: pick[:2])
        return Summary(
            _rounded(scores), _sentences(units, order), picks, kappa, ["gaze"] if attention.any() else []
        )

    def _pick(self, unit: Unit, rank: int, reason: Reason, is_liked: bool) -> Pick:
        layout, context, heading = self._article.layout, [], ""
        if not unit.lemmas and self._article.outline.is_prose[unit.sentences[0]]:
            line = layout.line_at(unit.start)
            spans = layout.spans[context_of(layout, line)].tolist()
            context = [(start, end) for start, end in spans if not unit.start <= start < unit.end]
            heading = layout.heading_text(line)
        text = self._article.document.text[unit.start : unit.end]
        return Pick(unit.start, unit.end, text, reason, bool(is_liked), rank, context, heading)

    def _units_of(self, name: UnitName, method: SummaryMethod) -> list[Unit]:
        terms = self._article.terms
        if name == "keyword" and method == "default":
            return self._keywords.units
        if name not in self._units:
            self._units[name] = recurring_runs(terms) if name == "keyword" else find_units(terms, name)
        return self._units[name]

    def _bearing_on(self, focus: str) -> Floats:
        if not focus:
            return np.zeros(len(self._article.document.sentences))
        if self._bearing is None or self._bearing[0] != focus:
            self._bearing = focus, bearing(self._article, self._encoding, focus)
        return self._bearing[1]

    @lazy
    def _keywords(self) -> Keywords:
        return find_keywords(self._article.terms)

    @lazy
    def _ratings(self) -> PageRatings:
        return PageRatings(self._article.terms, self._user.on_page)

    @lazy
    def _paper_evidence(self) -> tuple[Floats, Floats, Floats]:
        terms, interests = self._article.terms, self._user.interests
        words = paper.weighted_attention(
            *paper.word_attention(terms.lemmas, interests.history, interests.table)
        )
        return words, paper.sentence_attention(terms, words), mead_scores(terms)


def _rounded(scores: Floats) -> list[float]:
    return list(np.round(scores, 6).tolist())


def _sentences(units: list[Unit], order: list[int]) -> list[int]:
    return list(dict.fromkeys(sentence for index in order for sentence in units[index].sentences))
