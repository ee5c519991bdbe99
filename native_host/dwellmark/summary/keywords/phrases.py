"""A document's keywords and key phrases: the candidates, how good each is for any user, and the choice."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.boxes import words_within
from dwellmark.concurrency import checkpoint
from dwellmark.summary.keywords.filler import is_never_in_a_phrase
from dwellmark.summary.keywords.subjects import SUBJECT, subject_scores
from dwellmark.summary.terms import Terms
from dwellmark.summary.units import Unit
from dwellmark.text.document import Document
from dwellmark.text.words import find_words

_LONGEST_PHRASE = 3  # words
_SENTENCES_BETWEEN_CHECKPOINTS = 100
_MOST_USES = 2  # a word may appear in this many keywords before further ones count as repeats

# Factors of the score.
_ONCE = 0.4  # added to the count before its logarithm is taken, so that one occurrence is worth a little
_PHRASE = 1.7
_IN_TITLE, _IN_HEADING, _IN_BOLD = 1.6, 1.2, 1.2
_PLAIN_WORD = 0.65  # for each word of a phrase that is no subject by itself: "change" in "climate change"
_LEAST = 0.02  # floor on fitness, so that words that are no subjects are still ordered by their counts
_RAREST_IDF = 8  # the IDF of a word met once in a million; a rarer one is no better a keyword

# English words that show the word after them, or the word before them, to be a verb.
_BEFORE_A_VERB = "to can could will would should may might must i you we they he she it who not don't also"
_AFTER_A_VERB = "the a an that this these to you your it its them their his her us our me my how"
_LEADS_TO_VERB, _FOLLOWS_VERB = frozenset(_BEFORE_A_VERB.split()), frozenset(_AFTER_A_VERB.split())

Phrase = tuple[int, ...]  # lemmas, as columns of Terms


class Keywords(NamedTuple):
    units: list[Unit]  # those of `recurring_runs`, less any closing "'s"
    scores: Floats  # from 0 to 1, where 1 is the document's best


class _Run(NamedTuple):
    unit: Unit
    places: list[int]  # the first word of each occurrence, as an index into the document's words


def recurring_runs(terms: Terms) -> list[Unit]:
    """Words, and runs of words that recur. A part that never stands outside a longer phrase is left out."""
    return [run.unit for run in _find_runs(terms)]


def find_keywords(terms: Terms) -> Keywords:
    """Scores every candidate. Poor ones are kept, with a low score, so that a rated one can be found."""
    runs = _find_runs(terms)
    document = terms.document
    subjects = subject_scores(terms.lemmas, document.lang).tolist()
    rarity = np.minimum(1, terms.idf / _RAREST_IDF).tolist()
    fitness = [_fitness(document, run, subjects) for run in runs]
    checkpoint()

    # "Learning" gets no credit for the times that it stands in "machine learning".
    inside: dict[Phrase, float] = defaultdict(float)
    for run, fit in zip(runs, fitness, strict=True):
        for part in _parts(run.unit.lemmas):
            inside[part] = max(inside[part], fit * len(run.places))

    prominence = _Prominence(terms)
    scores = np.array(
        [
            math.log(_ONCE + max(1, len(run.places) - inside[run.unit.lemmas]))
            * max(_LEAST, fit)
            * math.sqrt(max(rarity[lemma] for lemma in run.unit.lemmas))
            * (_PHRASE if len(run.unit.lemmas) > 1 else 1)
            * prominence.of(run)
            for run, fit in zip(runs, fitness, strict=True)
        ]
    )
    units = [_without_possessive(document.text, run.unit) for run in runs]
    return Keywords(units, scores / (scores.max(initial=0) or 1))


def select_keywords(units: list[Unit], scores: Floats, count: int) -> list[int]:
    """Up to `count` indices, best first. Keywords that overlap better ones come after all the others."""
    taken: set[Phrase] = set()
    taken_parts: set[Phrase] = set()
    uses: Counter[int] = Counter()
    fresh: list[int] = []
    repeats = []
    for index in np.argsort(-scores, kind="stable").tolist():
        if len(fresh) == count:
            break
        phrase = units[index].lemmas
        parts = _parts(phrase)
        is_nested = phrase in taken_parts or any(
            part in taken or (len(part) > 1 and part in taken_parts) for part in parts
        )
        if is_nested or any(uses[lemma] >= _MOST_USES for lemma in phrase):
            repeats.append(index)
        else:
            fresh.append(index)
            taken.add(phrase)
            taken_parts.update(parts)
            uses.update(phrase)
    return [*fresh, *repeats][:count]


def _find_runs(terms: Terms) -> list[_Run]:
    document = terms.document
    first: dict[Phrase, Unit] = {}
    places: dict[Phrase, list[int]] = defaultdict(list)
    for sentence, (opening, after) in enumerate(document.sentence_word_ranges.tolist()):
        if sentence % _SENTENCES_BETWEEN_CHECKPOINTS == 0:
            checkpoint()
        if document.blocks[document.sentence_blocks[sentence]].kind in ("code", "reference"):
            continue
        for place in range(opening, after):
            phrase: Phrase = ()
            start = end = document.words[place].start
            for word in document.words[place : min(after, place + _LONGEST_PHRASE)]:
                if not word.lemma or document.text[end : word.start] not in ("", " ", "-"):
                    break
                phrase, end = (*phrase, terms.columns[word.lemma]), word.end
                places[phrase].append(place)
                if phrase not in first:
                    first[phrase] = Unit(start, end, [sentence], phrase)
    kept = {phrase: found for phrase, found in places.items() if len(phrase) == 1 or len(found) > 1}
    swallowed = {
        part
        for whole, found in kept.items()
        for part in (whole[1:], whole[:-1])
        if part and len(places[part]) == len(found)
    }
    return [_Run(first[phrase], found) for phrase, found in kept.items() if phrase not in swallowed]


def _without_possessive(text: str, unit: Unit) -> Unit:
    return unit._replace(end=unit.end - 2) if text.endswith(("'s", "’s"), unit.start, unit.end) else unit


def _parts(phrase: Phrase) -> list[Phrase]:
    return [phrase[i : i + size] for size in range(1, len(phrase)) for i in range(len(phrase) - size + 1)]


def _fitness(document: Document, run: _Run, subjects: list[float]) -> float:
    """How well the run works as the complete name of a subject, from 0 to 1."""
    scores = [subjects[lemma] for lemma in run.unit.lemmas]
    words = document.words[run.places[0] : run.places[0] + len(scores)]
    if len(words) > 1 and any(is_never_in_a_phrase(word.lemma, document.lang) for word in words):
        return 0
    whole = sum(_stands_whole(document, place, scores) for place in run.places) / len(run.places)
    plain = sum(score < SUBJECT for score in scores) if len(scores) > 1 else 0
    # Two plain words that keep recurring together may be a subject: "remote work".
    by_recurrence = min(1, (len(run.places) - 2) / 6) if plain else 0
    return max(*scores, by_recurrence) * math.pow(_PLAIN_WORD, plain * (1 - by_recurrence / 2)) * whole**2


def _stands_whole(document: Document, place: int, subjects: list[float]) -> bool:
    """Whether this occurrence is a phrase of its own.

    It is not if it is a piece of a compound, an address or an identifier, or has a verb at either end.
    """
    words, text = document.words, document.text
    after = place + len(subjects)
    first, last = words[place], words[after - 1]
    previous = words[place - 1] if place else None
    following = words[after] if after < len(words) else None
    gaps = (
        text[previous.end : first.start] if previous else "",
        text[last.end : following.start] if following else "",
    )
    if any(gap in ("-", ".", "_", "/", "@", "://", "::") for gap in gaps):
        return False
    if document.lang != "en":
        return True
    opens_with_verb = first.form == f"{first.lemma}s" or (
        previous and gaps[0] == " " and previous.form in _LEADS_TO_VERB
    )
    has_object = following and gaps[1] == " " and following.form in _FOLLOWS_VERB
    is_past = last.form != last.lemma and not last.form.endswith(("s", "ing"))
    return not (
        (subjects[0] < SUBJECT and opens_with_verb) or (subjects[-1] < SUBJECT and (has_object or is_past))
    )


class _Prominence:
    """A score factor for words in the title, in a heading or in bold."""

    def __init__(self, terms: Terms) -> None:
        document = terms.document
        self._title = {terms.columns.get(word.lemma) for word in find_words(document.title, document.lang)}
        headings = [block[:2] for block in document.blocks if block.kind == "heading"]
        in_heading = words_within(document.word_spans, np.array(headings, np.int64))
        self._headings = _lemmas_at(terms, in_heading)
        self._bold = words_within(document.word_spans, np.array(document.strong, np.int64)).tolist()

    def of(self, run: _Run) -> float:
        return (
            (_IN_TITLE if self._title.issuperset(run.unit.lemmas) else 1)
            * (_IN_HEADING if self._headings.issuperset(run.unit.lemmas) else 1)
            * (_IN_BOLD if any(self._bold[place] for place in run.places) else 1)
        )


def _lemmas_at(terms: Terms, mask: Bools) -> set[int | None]:
    return {terms.columns.get(terms.document.words[index].lemma) for index in np.flatnonzero(mask).tolist()}
