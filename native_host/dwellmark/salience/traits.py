"""What makes a sentence likelier to be answered, whatever the comment says."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import paced
from dwellmark.salience.tokens import Tokens
from dwellmark.text.document import Document

_USUAL_WORDS = (6, 40)  # in a sentence
_CLOSING_SENTENCES = 4


def sentence_traits(document: Document, tokens: Tokens) -> dict[str, Floats]:
    count = len(document.sentences)
    texts = [document.sentence_text(index) for index in paced(range(count))]
    lengths = np.bincount(tokens.text, minlength=count)
    blocks, order = np.asarray(document.sentence_blocks), np.arange(count)
    traits = {
        "length": np.log1p(lengths),
        "short": lengths < _USUAL_WORDS[0],
        "long": lengths > _USUAL_WORDS[1],
        "first": order == 0,
        "place": order / count,
        "closing": np.exp(-order[::-1] / _CLOSING_SENTENCES),
        "opens_paragraph": np.diff(blocks, prepend=-1) != 0,
        "ends_paragraph": np.diff(blocks, append=-1) != 0,
        "question": np.array([text[-1] in "?？؟" for text in texts]),
        "unfinished": np.array([text[-1].isalnum() for text in texts]),
    }
    return {name: values.astype(np.float32) for name, values in traits.items()}
