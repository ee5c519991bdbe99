"""A long article, and visits to it that lie in the past."""

import random
import time
import uuid
from dataclasses import replace

import numpy as np

from dwellmark.attention.boxes import words_within
from dwellmark.attention.visit import Visit
from dwellmark.profile.writing import Stamp
from dwellmark.text.document import make_document

URL = "https://canals.example/long-read"
_WORDS = "river canal boat lock bridge harbour cargo keeper winter flood engine timber village market tunnel"


def long_article(seed=0, paragraphs=30):
    """Each paragraph takes about 15 s to read."""
    chance = random.Random(seed)

    def sentence():
        words = chance.sample(_WORDS.split(), 8)
        return (
            "The {} near the {} kept a {} for the {} and the {} until the {} took its {} to the {}.".format(
                *words
            )
        )

    return [" ".join(sentence() for _ in range(3)) for _ in range(paragraphs)]


def screens(first, last, seconds=45):
    """From one paragraph until another, three to a screen."""
    return [(top, seconds) for top in range(first, last, 3)]


def visit(profile, paragraphs, shown, hours_ago=24, url=URL, file=""):
    """`shown` holds the paragraph at the top of each screen, and its seconds."""
    document = replace(make_document("\n\n".join(paragraphs), url=url, lang="en"), file=file)
    made = Visit(document)
    for top, seconds in shown:
        spans = np.array([block[:2] for block in document.blocks[top : top + 3]])
        made.add_visible(words_within(document.word_spans, spans), 1000 * seconds)
    ended = round(time.time() * 1000 - hours_ago * 3_600_000)
    for reading in made.readings():
        profile.save(document, reading, Stamp(uuid.uuid4().bytes, ended - 60_000, ended))
    return document
