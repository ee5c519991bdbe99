"""The default method: a sentence ranks by its strongest reader, and is marked only on real evidence."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from dwellmark.salience.cues import Cue, SharedCues
from dwellmark.salience.delort import select_top
from dwellmark.salience.links import CueIndex, Link, best_link
from dwellmark.text.document import Comment, Document
from dwellmark.text.languages import frequency, stop_words

# A shared phrase is evidence when chance would seldom give it: it has this many words, and the
# product of their frequencies in the language, stop words aside, is below 10 ** -_LEAST_SURPRISE.
_SHORTEST_PHRASE = 3
_LEAST_SURPRISE = 8.0
_MOST_HOLDERS = 2  # a phrase in more sentences names the post's subject, not a passage
_LEAST_SHARE_OF_BEST = 0.05  # beside a comment's best match, much weaker ones are echoes
_MOST_MARKED_SHARE = 0.2  # of the sentences; more marks than this tell the reader nothing
_ALWAYS_ROOM_FOR = 3


def weigh_evidence(
    document: Document, comments: Sequence[Comment], cues: SharedCues
) -> tuple[list[float], list[int], list[Link]]:
    """Each sentence's score, the sentences to mark (strongest first), and the links."""
    index = CueIndex(cues)
    strongest = np.zeros(len(cues.sentences))
    readers: defaultdict[int, set[str]] = defaultdict(set)
    links: list[Link] = []
    for comment, shared, scores in zip(comments, cues.feedback, index.distinctive_scores(), strict=True):
        best = best_link(comment.id, scores)
        links += best
        if comment.is_author or not best:
            continue
        np.maximum(strongest, scores, out=strongest)
        holders = (index.sentences_with(cue) for cue in shared if _is_surprising(cue, document.lang))
        for sentence in sorted({one for found in holders if len(found) <= _MOST_HOLDERS for one in found}):
            if scores[sentence] >= _LEAST_SHARE_OF_BEST * best[0].score:
                readers[sentence].add(comment.author or comment.id)
                if sentence != best[0].sentence:
                    links.append(Link(comment.id, sentence, float(scores[sentence])))
    ranking = [
        0.0 if _is_heading(document, sentence) else math.log1p(score) + math.log1p(len(readers[sentence]))
        for sentence, score in enumerate(strongest)
    ]
    room = max(_ALWAYS_ROOM_FOR, round(_MOST_MARKED_SHARE * len(ranking)))
    supported = [score if readers[sentence] else 0.0 for sentence, score in enumerate(ranking)]
    return ranking, select_top(supported, room)[:room], links


def _is_surprising(cue: Cue, lang: str) -> bool:
    if len(cue) < _SHORTEST_PHRASE:
        return False
    subjects = [term for term in cue if term not in stop_words(lang) and not term[0].isdigit()]
    return -sum(math.log10(frequency(term, lang)) for term in subjects) >= _LEAST_SURPRISE


def _is_heading(document: Document, sentence: int) -> bool:
    """Pingbacks repeat a post's title without reacting to it."""
    return document.blocks[int(document.sentence_blocks[sentence])].kind == "heading"
