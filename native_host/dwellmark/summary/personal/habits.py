"""Whether a sentence is of a kind that the user keeps choosing, such as a paper's results.

The measure is keyness: the log of how much more often the user selects, keeps or likes a word than the
language uses it. That needs no model, and gives a word to show as the reason.
"""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import History
from dwellmark.attention.reading import COUNT, LEAN, RATED, Kind
from dwellmark.summary.keywords.subjects import SUBJECT, subject_scores
from dwellmark.summary.personal.word_interest import FORMS_PER_SHARE, PRIOR_OCCURRENCES
from dwellmark.summary.terms import Terms
from dwellmark.wire.summary import Reason

_LIKE = 2  # one like counts as this many selections
# A longer history is scaled down to so many words. Otherwise, in time, every word would seem a habit.
_MOST_CHOSEN = 2000
# Mixture weight: the share of a familiar page's words taken to come from the user's choices.
_CHOSEN_SHARE = 0.1
_LEAST_SHARE = 2e-5  # added to a word's share of the language, so that one rare name does not decide
_HABITUAL = 1.2  # the keyness of a rare word that was selected five times


class Habits:
    """The keyness of one page's lemmas among the words that the user has chosen."""

    def __init__(self, history: History, terms: Terms) -> None:
        self._terms = terms
        rows = np.array([history.rows.get(lemma, -1) for lemma in terms.lemmas], np.int64)
        selected = history.faded["selected"][:, COUNT] * ~history.muted
        liked = _LIKE * history.faded[RATED][:, LEAN] * ~history.muted
        chosen = (selected + liked).clip(0)
        chosen *= _MOST_CHOSEN / max(_MOST_CHOSEN, chosen.sum())
        self._total = float(chosen.sum())
        self._chosen = np.append(chosen, 0)[rows]
        self._is_mostly_liked = np.append(liked > selected, False)[rows]
        self._shares = FORMS_PER_SHARE * terms.frequencies
        # The log of how many times more often than by chance each lemma was chosen.
        by_chance = self._total * self._shares
        self._keyness = np.log((self._chosen + PRIOR_OCCURRENCES) / (by_chance + PRIOR_OCCURRENCES)).clip(0)

    def familiarity(self) -> float:
        """Above 0 if the page is worded like the user's choices: a mean log-likelihood ratio per lemma."""
        if not self._chosen.any():
            return -np.inf
        lift = self._chosen / self._total / (self._shares + _LEAST_SHARE)
        weights = np.sqrt(self._terms.by_lemma(self._terms.count))
        return float(weights @ np.log(1 + _CHOSEN_SHARE * (lift - 1)) / (weights.sum() + 1e-9))

    def by_sentence(self) -> Floats:
        """The summed keyness of each sentence's lemmas."""
        return self._terms.by_sentence(self._keyness[self._terms.lemma])

    def reason(self, sentence: int) -> Reason | None:
        """Names the subject in the sentence that was chosen most, if it was chosen often."""
        terms = self._terms
        columns = terms.lemma[terms.entries_of(sentence)]
        columns = columns[self._keyness[columns] >= _HABITUAL]
        columns = columns[subject_scores([terms.lemmas[i] for i in columns], terms.document.lang) >= SUBJECT]
        if not len(columns):
            return None
        best = int(columns[self._keyness[columns].argmax()])
        source: Kind = RATED if self._is_mostly_liked[best] else "selected"
        return Reason("interest", terms.lemmas[best], exact=True, source=source)
