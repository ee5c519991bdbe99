"""Why a pick was made. A personal reason is given only where it made a difference."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.reading import RATED, Kind
from dwellmark.concurrency import paced
from dwellmark.summary.article import Article
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.scores import Personal
from dwellmark.summary.units import Unit
from dwellmark.wire.summary import Reason

# The least personal term that is given as a reason, in standard deviations of the generic score.
_DECISIVE = (0.5, 0.1)  # for a pick that the generic score would have left out: up to kappa 0.5, and at 1
_STRIKING = 2.0  # for any other
_OPENING_SENTENCES = 3


def reasons_for(
    picks: list[tuple[Unit, bool]], article: Article, personal: Personal, interests: Interests, kappa: float
) -> list[Reason | None]:
    """Each pick's personal reason, or None. A pick's flag says that its generic score was too low."""
    decisive = float(np.interp(kappa, (0.5, 1), _DECISIVE))
    reasons = [
        _reason(unit, personal, decisive if is_outsider else _STRIKING)
        for unit, is_outsider in paced(picks, 50)
    ]
    by_topic = [index for index, reason in enumerate(reasons) if reason == Reason("interest")]
    causes = interests.causes([_lemmas(picks[index][0], article) for index in by_topic], personal.shares)
    for index, cause in zip(by_topic, causes, strict=True):
        if cause:
            reasons[index] = Reason("interest", cause.word, cause.exact, cause.source)
        elif _owes_most_to_ratings(picks[index][0], personal):
            # Being unlike a pick that was rated down is no sign of an interest.
            reasons[index] = Reason("interest", source=RATED)
    return reasons


def generic_reason(unit: Unit, article: Article, is_main: bool) -> Reason:
    opens = not unit.lemmas and unit.sentences[0] in article.outline.sentences[:_OPENING_SENTENCES]
    return Reason("opening" if opens and not is_main else "central")


def _reason(unit: Unit, personal: Personal, least: float) -> Reason | None:
    held = unit.sentences
    if personal.selected[held].max() >= _STRIKING:
        return Reason("selected")
    topics = personal.of_words[list(unit.lemmas)] if unit.lemmas else personal.topics[held]
    tastes: dict[Kind, Floats] = {} if unit.lemmas else personal.tastes
    terms = [
        (personal.gaze.score[held].mean(), Reason("dwelt")),
        (topics.mean(), Reason("interest")),
        *((scores[held].mean(), Reason("interest", source=kind)) for kind, scores in tastes.items()),
    ]
    size, reason = max(terms, key=lambda term: term[0])
    return reason if size >= least else None


def _owes_most_to_ratings(unit: Unit, personal: Personal) -> bool:
    if unit.lemmas:
        held, part, whole = list(unit.lemmas), personal.of_words_by_ratings, personal.of_words
    else:
        held, part, whole = unit.sentences, personal.topics_by_ratings, personal.topics
    return bool(2 * part[held].sum() > whole[held].sum())


def _lemmas(unit: Unit, article: Article) -> list[str]:
    terms = article.terms
    columns = unit.lemmas or {
        lemma for i in unit.sentences for lemma in terms.lemma[terms.entries_of(i)].tolist()
    }
    return [terms.lemmas[column] for column in sorted(columns)]
