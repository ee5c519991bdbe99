"""The personal score of each sentence, term by term, in standard deviations of the generic score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import History
from dwellmark.attention.reading import AMOUNT, KEPT, RATED, Kind, Reading
from dwellmark.summary.article import Article, Vectors
from dwellmark.summary.generic import Generic
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.lexicon import Lexicon
from dwellmark.summary.personal.page_gaze import page_gaze
from dwellmark.summary.personal.ratings import DEFAULT_KAPPA
from dwellmark.summary.personal.taste import Taste
from dwellmark.summary.personal.variety import variety
from dwellmark.summary.personal.word_interest import specificity

MOST_INTEREST = 6.0
_SELECTED = 5.0
_PRIOR_WORDS = 2  # added to a sentence's word weight (smoothing), so that one word cannot decide its score
_PARAGRAPH_SHARE = 0.5  # the paragraph's weight in a sentence's interest, as the subject shows there too
_LEAST_TOPICS = 0.01  # floor on the weight of subjects read about; it moves a pick only near kappa 1
# Floor on the weight of selected and rated words when, with no encoder, there is no taste.
_WORDS_FOR_TASTE = 0.35


class User(NamedTuple):
    """All that is known of the user."""

    interests: Interests
    taste: Taste
    on_page: Sequence[Reading]  # of this very document, oldest first
    kappa: float  # the weight of the personal score, tuned by their ratings
    # Given sentences, returns (sentence, passage id, title) for each that is like a passage kept elsewhere.
    find_kept: Callable[[Sequence[int]], list[tuple[int, str, str]]] | None = None


def stranger(lang: str) -> User:
    """A user of whom nothing is known."""
    return User(Interests(History(), Lexicon(lang, None)), Taste(), [], DEFAULT_KAPPA)


class Personal:
    """The personal score's terms. Arrays are per sentence, but the `of_words` ones are per lemma."""

    def __init__(self, article: Article, vectors: Vectors | None, generic: Generic, user: User) -> None:
        terms, outline, interests = article.terms, article.outline, user.interests
        self.gaze = page_gaze(article.sentence_seconds, article.document.sentence_blocks, user.on_page)
        self.selected = _selections(terms.sentence_count, user.on_page)

        # Having read about a subject says little about which sentence on it matters, so it counts only as far
        # as the page has several topics. Gaze counts in full: it was measured against the rest of each page.
        topics = max(_LEAST_TOPICS, variety(article, vectors)) if interests.kinds else 0
        chosen = topics if vectors else max(topics, _WORDS_FOR_TASTE)
        self.shares: dict[Kind, float] = {
            "gaze": 1,
            "visible": topics,
            "selected": chosen,
            RATED: chosen,
        }
        self.of_words = interests.of_words(terms.lemmas, self.shares)
        only_ratings: dict[Kind, float] = {**dict.fromkeys(self.shares, 0), RATED: chosen}
        self.of_words_by_ratings = interests.of_words(terms.lemmas, only_ratings)
        self.topics_by_ratings = interest_by_sentence(article, self.of_words_by_ratings)
        # Discount likely boilerplate, since no interest makes an advert worth reading.
        self.topics = _unless(generic.junk, interest_by_sentence(article, self.of_words))

        self.tastes: dict[Kind, Floats] = {}
        if vectors and (tastes := user.taste.scores(vectors)):
            is_muted = terms.by_sentence(interests.are_muted(terms.lemmas)[terms.lemma].astype(float)) > 0
            for kind, scores in tastes.items():
                spread = np.zeros(terms.sentence_count)
                spread[outline.sentences[vectors.rows]] = scores
                self.tastes[kind] = _unless(np.maximum(generic.junk, is_muted), spread)
        self.total: Floats = sum(self.tastes.values(), self.topics + self.gaze.score + self.selected)


def _unless(doubt: Floats, scores: Floats) -> Floats:
    """Scales positive scores by 1 - `doubt`, and leaves negative ones as they are."""
    return np.asarray(scores - doubt * scores.clip(0))


def _selections(count: int, on_page: Sequence[Reading]) -> Floats:
    strongest = np.zeros(count)
    for reading in on_page:
        if reading.kind == "selected":
            held = reading.sentences
            strongest[held] = np.maximum(strongest[held], reading.sentence_values[:, AMOUNT].clip(0, KEPT))
    return np.asarray(_SELECTED * np.sqrt(strongest))


def interest_by_sentence(article: Article, of_words: Floats) -> Floats:
    terms, prose = article.terms, article.outline.is_prose
    if not of_words.any():
        return np.zeros(terms.sentence_count)
    worth, blocks = specificity(terms.frequencies)[terms.lemma], article.document.sentence_blocks
    sums, weights = terms.by_sentence(worth * of_words[terms.lemma]), terms.by_sentence(worth)
    # Subtract the page's mean: what all its sentences share does not help to choose between them.
    sums -= weights * sums[prose].sum() / (weights[prose].sum() + 1e-9)
    own = sums / (weights + _PRIOR_WORDS)
    paragraph = (np.bincount(blocks, sums) / (np.bincount(blocks, weights) + _PRIOR_WORDS))[blocks]
    mixed = (1 - _PARAGRAPH_SHARE) * own + _PARAGRAPH_SHARE * paragraph
    return np.asarray(MOST_INTEREST * np.tanh(mixed / MOST_INTEREST))
