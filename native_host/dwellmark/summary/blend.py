"""The default method: the generic score, mixed with the user's own and steered by a focus."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.concurrency import lazy
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.generic import generic_scores
from dwellmark.summary.keywords.phrases import Keywords, select_keywords
from dwellmark.summary.personal.scores import MOST_INTEREST, Personal, User
from dwellmark.summary.personal.word_interest import specificity
from dwellmark.summary.selection import Selection
from dwellmark.summary.units import Unit

# Scores are in standard deviations of the generic score.
_FOCUS = (1.5, 3.0)  # a flat bonus for any relevance to the focus, and one in proportion to the relevance
_FRAGMENT = -100.0
_RATED = 300.0  # outweighs all else
_NOT_PROSE = -1000.0
_TIE_BREAK = 1e-3
# The first pick is the likeliest main point. In case that is wrong, the scores for the second and third picks
# are moved towards the main-point score by these fractions.
_RUNNERS_UP = (0.9, 0.7)
# Sentences over which _RUNNERS_UP is phased in: in a short text those picks would be the whole summary.
_ROOM_FOR_RUNNERS_UP = (10, 25)
_LEAST_KEYWORD = 0.02  # added to a keyword's generic score before taking the logarithm, to avoid log(0)
_SHORT_ARTICLE, _LONG_ARTICLE = 15, 60  # sentences over which the spreading of picks is phased in


class Mix(NamedTuple):
    """The settings of one summary: the weight of the personal score (kappa), and the focus."""

    kappa: float
    bearing: Floats  # each sentence's relevance to the focus, from 0 to 1


class Choice(NamedTuple):
    order: list[int]  # units, the most important first
    main: int | None  # the unit that states the main point
    is_personal: Bools  # for each unit: its generic score alone would not have made it a pick


class Blend:
    """Scores and chooses units by the mixed score. The document must have at least one sentence."""

    def __init__(self, article: Article, encoding: Encoding | None, user: User) -> None:
        self._article, self._vectors = article, encoding.vectors if encoding else None
        self.generic = generic_scores(article, encoding)
        self.personal = Personal(article, self._vectors, self.generic, user)
        self._flaws = _FRAGMENT * ~self.generic.pickable + _NOT_PROSE * ~self.generic.prose

    @property
    def tilts(self) -> Floats:
        """Each sentence's percentile rank by personal score minus its rank by generic score, from -1 to 1."""
        if not self.personal.total.any():
            return np.zeros(len(self._flaws))
        return _standing(self.personal.total) - _standing(self.generic.total + self._flaws)

    def sentence_scores(self, mix: Mix, ratings: Floats | float = 0) -> Floats:
        mixed = _mixed(self.generic.total, self.personal.total, mix)
        return np.asarray(mixed + self._flaws + _RATED * ratings)

    def choose(self, units: list[Unit], ratings: Floats, count: int, mix: Mix) -> Choice:
        """Chooses up to `count` units. What is not running prose, or was rated down, is never picked."""
        scores = _of_units(units, self.sentence_scores(mix))
        allowed = (scores > _NOT_PROSE / 2) & (ratings >= 0)
        count, liked = min(count, int(allowed.sum())), int((allowed & (ratings > 0)).sum())
        scores = np.where(allowed, scores + _RATED * ratings, -np.inf)
        main = np.maximum.reduceat(self.generic.main + self._flaws, [unit.sentences[0] for unit in units])
        generic = _of_units(units, self.generic.total + self._flaws)

        openers: list[Floats] = []
        if mix.kappa < 1 and not mix.bearing.any():
            room = np.interp(self.generic.pickable.sum(), _ROOM_FOR_RUNNERS_UP, (0, 1))
            towards_main = room * (1 - mix.kappa) * (main - generic)
            openers = [np.where(allowed, main, -np.inf), *(scores + s * towards_main for s in _RUNNERS_UP)]
        length = np.interp(self.generic.pickable.sum(), (_SHORT_ARTICLE, _LONG_ARTICLE), (0, 1))
        selection = Selection(self._article, self._vectors, units, (1 - mix.kappa) * float(length))
        for place_scores in [*[scores] * liked, *openers][:count]:
            selection.add_best(place_scores)
        selection.fill(scores, count)
        first = selection.chosen[liked] if openers and count > liked else None
        # The main point may be among those that were liked.
        main_point = None if first is None else max([first, *selection.chosen[:liked]], key=main.__getitem__)
        return Choice(selection.chosen, main_point, _below_the_cut(generic, count))

    def choose_keywords(self, keywords: Keywords, ratings: Floats, count: int, mix: Mix) -> Choice:
        units, generic = keywords.units, np.log(_LEAST_KEYWORD + keywords.scores)
        of_words, bearings = self._of_words.tolist(), self._by_word(mix.bearing).tolist()
        personal, bearing = (
            np.array([sum(values[i] for i in unit.lemmas) / len(unit.lemmas) for unit in units])
            for values in (of_words, bearings)
        )
        # Scale the personal terms by keyword quality, so that interest cannot promote a word that is no
        # subject.
        fitness = np.sqrt(keywords.scores)
        scores = _mixed(generic, personal * fitness, Mix(mix.kappa, bearing * fitness)) + _RATED * ratings
        order = [index for index in select_keywords(units, scores, count) if ratings[index] >= 0]
        return Choice(order, None, _below_the_cut(generic, count))

    @lazy
    def _of_words(self) -> Floats:
        """Each lemma's personal score: long-term interest, plus gaze and selections on this page."""
        lifetime = MOST_INTEREST * np.tanh(self.personal.of_words / MOST_INTEREST / 2)
        on_page = self._by_word(self.personal.gaze.score + self.personal.selected)
        return np.asarray((lifetime + on_page / 2) * specificity(self._article.terms.frequencies))

    def _by_word(self, by_sentence: Floats) -> Floats:
        """For each lemma, the mean over its occurrences."""
        terms = self._article.terms
        sums = terms.by_lemma(by_sentence[terms.sentence] * terms.count)
        return np.asarray(sums / terms.by_lemma(terms.count).clip(1))


def _mixed(generic: Floats, personal: Floats, mix: Mix) -> Floats:
    focus = _FOCUS[0] * (mix.bearing > 0) + _FOCUS[1] * mix.bearing
    return np.asarray((1 - mix.kappa + _TIE_BREAK) * generic + mix.kappa * personal + focus)


def _of_units(units: list[Unit], by_sentence: Floats) -> Floats:
    if len(units) == len(by_sentence):
        return by_sentence
    scores = by_sentence.tolist()
    return np.array([_best_half([scores[i] for i in unit.sentences]) for unit in units])


def _best_half(scores: list[float]) -> float:
    """The mean of the better half of a paragraph's scores, so that weak sentences do not drag it down."""
    best = sorted(scores)[len(scores) // 2 :]
    whole = [score for score in best if score > _FRAGMENT * 0.7] or best
    return sum(whole) / len(whole)


def _below_the_cut(scores: Floats, count: int) -> Bools:
    return np.asarray(scores < np.sort(scores)[-max(1, count)])


def _standing(scores: Floats) -> Floats:
    """The percentile rank of each score, from 0 to 1. Ties get their mean rank."""
    ordered = np.sort(scores)
    return (np.searchsorted(ordered, scores) + np.searchsorted(ordered, scores, "right")) / (2 * len(scores))
