"""The few sentences that one user gets on top of the generic key points, each with its reason."""

from collections.abc import Iterator, Sequence

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.semantics.encoder import MEANING
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.blend import Blend
from dwellmark.summary.personal.asides import IN_FULL, asides
from dwellmark.summary.personal.habits import Habits
from dwellmark.summary.personal.ratings import DEFAULT_KAPPA, PageRatings
from dwellmark.summary.personal.scores import User
from dwellmark.summary.personal.taste import HIGHEST_TASTE
from dwellmark.wire.summary import Reason

Offer = tuple[int, Reason]

_MOST = 3
_MOST_TRIED = 12  # sentences, for each kind of evidence
_MOST_LOOKED_UP = 32  # sentences that are compared with the whole library

# Thresholds for a sentence to be worth reading on its own.
_LEAST_WORTH = -0.5  # in standard deviations of the generic score, where 0 is the page's mean
_MOST_JUNK = 0.3
_WORDS = (7, 60)
_UNFINISHED = (":", "：", "?", "？")

# Thresholds for strong evidence. The first four are in standard deviations of the generic score.
_SELECTED = 4.0  # reached by selecting about two thirds of the sentence
_ON_A_SUBJECT = 2.0  # subjects that were only read about reach this only on a page of several topics
_IN_AN_ASIDE = 4.0
_ONLY_AKIN = 3.0  # for a sentence that holds only a word similar to the user's interest
_FAMILIAR = 0.02  # the least `Habits.familiarity` of a page on which habits count
_HABIT = 5.0  # summed keyness
_WITHOUT_ENCODER = 0.6  # factor on keyness when there is no encoder, and so no taste to confirm it

# Cosine similarities from which one sentence counts as a repeat of another.
_REPEAT_BY_WORDS, _REPEAT_BY_MEANING = 0.5, 0.8


def additions(
    article: Article, encoding: Encoding | None, blend: Blend, user: User, shown: Sequence[int]
) -> list[Offer]:
    """Sentences of the document that are not `shown`, the best first. Often there are none."""
    if not (user.interests.kinds or user.on_page or user.find_kept):
        return []
    page = _Page(article, encoding, blend, user, shown)
    added: list[Offer] = []
    for sentence, reason in page.offers():
        earlier = [each for each, _ in added]
        blocks = article.document.sentence_blocks
        if reason.kind == "liked" or not (
            blocks[sentence] in blocks[earlier] or page.repeats(sentence, [*shown, *earlier])
        ):
            added.append((sentence, reason))
        if len(added) == _MOST:
            break
    return added


class _Page:
    def __init__(
        self, article: Article, encoding: Encoding | None, blend: Blend, user: User, shown: Sequence[int]
    ) -> None:
        self._article, self._user = article, user
        self._generic, self._personal = blend.generic, blend.personal
        self._ratings = PageRatings(article.terms, user.on_page).by_sentence
        self._is_open: Bools = self._generic.prose & (self._ratings >= 0)
        self._is_open[list(shown)] = False
        self._meanings: dict[int, Floats] = {}
        if encoding:
            rows, values = encoding.vectors
            encoded = article.outline.sentences[rows].tolist()
            self._meanings = dict(zip(encoded, values[:, MEANING], strict=True))

    def offers(self) -> Iterator[Offer]:
        """Yields sentences to add, the surest first: by what the user did here, then by their history."""
        personal, is_open = self._personal, self._is_open & self._generic.pickable
        for sentence in self._best(self._is_open & (self._ratings > 0), 0):
            yield sentence, Reason("liked")
        for sentence in self._best(is_open & (personal.selected >= _SELECTED), personal.selected):
            yield sentence, Reason("selected")
        # The user dwelt on it, so its generic score need not be high.
        dwelt = is_open & (self._generic.junk <= _MOST_JUNK) & personal.gaze.dwelt
        for sentence in self._best(dwelt, personal.gaze.score):
            yield sentence, Reason("dwelt")
        yield from self._like_kept_passages(is_open & self._worth_reading())
        fit = is_open & self._worth_reading() & (personal.total >= 0)
        # If ratings have lowered kappa, evidence from the history is scaled down in proportion.
        trust = min(1, self._user.kappa / DEFAULT_KAPPA)
        yield from self._on_a_subject(fit, trust * personal.topics, _ON_A_SUBJECT)
        yield from self._on_a_subject(fit, trust * asides(self._article, self._user.interests), _IN_AN_ASIDE)
        yield from self._of_a_habit(fit, trust)

    def repeats(self, sentence: int, others: Sequence[int]) -> bool:
        if self._article.terms.similarity_to(sentence)[list(others)].max(initial=0) >= _REPEAT_BY_WORDS:
            return True
        own, meanings = self._meanings.get(sentence), self._meanings
        return own is not None and any(
            own @ meanings[i] >= _REPEAT_BY_MEANING for i in others if i in meanings
        )

    def _worth_reading(self) -> Bools:
        """For each sentence, whether it says something and can be read without its neighbours."""
        article, generic, text = self._article, self._generic, self._article.document.text
        lengths = article.terms.lengths
        return np.asarray(
            (generic.total >= _LEAST_WORTH)
            & (generic.junk <= _MOST_JUNK)
            & (lengths >= _WORDS[0])
            & (lengths <= _WORDS[1])
            & (article.outline.spread(article.dependence) == 0)
            & [not text.endswith(_UNFINISHED, start, end) for start, end in article.document.sentences]
        )

    def _like_kept_passages(self, fit: Bools) -> Iterator[Offer]:
        is_encoded = np.isin(np.arange(len(fit)), list(self._meanings))
        if self._user.find_kept and (sentences := self._best(fit & is_encoded, 0, _MOST_LOOKED_UP)):
            for sentence, passage, title in self._user.find_kept(sentences):
                yield sentence, Reason("kept", passage=passage, title=title)

    def _on_a_subject(self, fit: Bools, scores: Floats, least: float) -> Iterator[Offer]:
        terms = self._article.terms
        sentences = self._best(fit & (scores >= least), scores)
        lemmas = [[terms.lemmas[i] for i in terms.lemma[terms.entries_of(each)]] for each in sentences]
        for sentence, cause in zip(sentences, self._user.interests.causes(lemmas, IN_FULL), strict=True):
            if cause and (cause.exact or scores[sentence] >= _ONLY_AKIN):
                yield sentence, Reason("interest", cause.word, cause.exact, cause.source)

    def _of_a_habit(self, fit: Bools, trust: float) -> Iterator[Offer]:
        habits = Habits(self._user.interests.history, self._article.terms)
        if habits.familiarity() < _FAMILIAR:
            return
        strengths = trust * habits.by_sentence()
        # Words alone cannot tell, say, a result from a method, so the taste's score must agree.
        tastes = [scores for kind, scores in self._personal.tastes.items() if kind != "gaze"]
        agreement = np.clip(np.sum(tastes, axis=0) / HIGHEST_TASTE, 0, 1) ** 2
        strengths *= agreement if self._meanings else _WITHOUT_ENCODER
        for sentence in self._best(fit & (strengths >= _HABIT), strengths):
            if reason := habits.reason(sentence):
                yield sentence, reason

    def _best(self, allowed: Bools, evidence: Floats | float, count: int = _MOST_TRIED) -> list[int]:
        sentences: Ints = np.flatnonzero(allowed)
        order = np.argsort(-(self._generic.total + evidence)[sentences], kind="stable")
        return list(sentences[order[:count]].tolist())
