"""What anyone would want in a summary: sentences that say much about the subject, and the opening."""

from typing import NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Bools, Floats
from dwellmark.summary.terms import Terms

_PROSE = ("paragraph", "item", "quote")
_SHORTEST_WORDS = 5
_FULLEST_WORDS = 40  # more words than this add length to a summary, not information
_OPENING_SENTENCES = 12
_SHORT_ARTICLE, _LONG_ARTICLE = 15, 60  # sentences

# Weights in a short article and in a long one, whose subject shows in its repeated words and not its opening.
_POSITION = (1.0, 0.5)
_CENTRALITY = (0.5, 1.2)
_LENGTH = (1.0, 0.4)
_FIGURES = (0.7, 0.3)
_STARTS_PARAGRAPH = (0.0, 0.4)
_LEANS_ON_CONTEXT = (-0.3, -0.6)
_UNFINISHED = -2.0

_FIGURE = regex.compile(r"(?<![\p{Latin}\d\[])\d+(?![\d,–-]*\])")  # not H2O, and not a citation mark
_FINISHED = regex.compile(
    r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\p{Pi}\s\"'\d]*(?:\[[^\[\]]*\]\s*)*\Z", regex.REVERSE
)
# Openings that point back at a sentence which the summary may leave out.
_DANGLING = {
    "en": "he|she|it|they|this|that|these|those|but|and|so|then|however|instead",
    "de": "er|sie|dies|diese|aber|doch|und|dann|dabei|dafür|deshalb|außerdem",
    "fr": "il|elle|ils|elles|cela|mais|et|puis|pourtant|cependant",
    "es": "él|ella|ellos|esto|eso|pero|y|entonces|sin embargo|además",
    "zh": "他|她|它|这|這|但|不过|然而|因此|此外",
    "ja": "彼|これ|それ|その|しかし|だが|また|そして",
}


class Generic(NamedTuple):
    total: Floats  # over the sentences that can be picked, the mean is 0 and the deviation 1
    opening: Floats  # the part of it that position gives
    prose: Bools  # no heading, caption, code, table or reference
    pickable: Bools  # prose, and no fragment


def generic_scores(terms: Terms) -> Generic:
    document, count = terms.document, terms.sentence_count
    if not count:
        return Generic(np.zeros(0), np.zeros(0), np.zeros(0, bool), np.zeros(0, bool))
    texts = [document.sentence_text(index) for index in range(count)]
    prose, pickable = _prose(terms)

    def standard(values: Floats) -> Floats:
        return np.asarray((values - values[pickable].mean()) / (values[pickable].std() + 1e-9))

    def weighted(weights: tuple[float, float], values: Floats | Bools) -> Floats:
        return np.asarray(np.interp(length_of_article(pickable), (0, 1), weights) * values)

    place = np.append(0, np.cumsum(pickable))[:-1]
    earliness = np.maximum(0, 1 - place / min(int(pickable.sum()), _OPENING_SENTENCES))
    opening = weighted(_POSITION, np.sqrt(12) * earliness)  # a short article's deviation is then 1
    opening -= opening[pickable].mean()
    subject = np.log1p(terms.by_lemma(terms.count * pickable[terms.sentence])) * terms.idf
    centrality = terms.by_sentence(subject[terms.lemma]) / np.maximum(1, terms.lengths / _FULLEST_WORDS)
    end = "" if document.lang in ("zh", "ja") else r"\b"
    dangling = regex.compile(rf"\W*(?:{_DANGLING.get(document.lang, '(?!)')}){end}", regex.IGNORECASE)
    total = (
        opening
        + weighted(_CENTRALITY, standard(np.log1p(centrality)))
        + weighted(_LENGTH, standard(np.log1p(np.minimum(terms.lengths, _FULLEST_WORDS))))
        + weighted(_FIGURES, np.array([bool(_FIGURE.search(text)) for text in texts]))
        + weighted(_STARTS_PARAGRAPH, np.diff(document.sentence_blocks, prepend=-1) > 0)
        + weighted(_LEANS_ON_CONTEXT, np.array([bool(dangling.match(text)) for text in texts]))
        + _UNFINISHED * _unfinished(texts, pickable)
    )
    return Generic(standard(total), opening / (total[pickable].std() + 1e-9), prose, pickable)


def length_of_article(pickable: Bools) -> float:
    """0 for a short one, rising to 1 for a long one."""
    return float(np.interp(pickable.sum(), (_SHORT_ARTICLE, _LONG_ARTICLE), (0, 1)))


def _prose(terms: Terms) -> tuple[Bools, Bools]:
    """Running prose, and the same less fragments. A text with none is summarised from what it has."""
    blocks = terms.document.blocks
    prose = np.array([blocks[index].kind in _PROSE for index in terms.document.sentence_blocks.tolist()])
    prose |= not prose.any()
    has_subject = terms.by_sentence(terms.count) > 0
    whole = prose & has_subject & (terms.lengths >= _SHORTEST_WORDS)
    return prose, whole if whole.any() else prose


def _unfinished(texts: list[str], pickable: Bools) -> Bools:
    """Bylines, teasers and lead-ins lack a full stop. That tells nothing in a text that has few."""
    unfinished = np.array([not _FINISHED.search(text[-80:]) for text in texts])
    return unfinished if unfinished[pickable].mean() < 0.5 else np.zeros(len(texts), bool)
