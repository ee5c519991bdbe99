"""What each comment says about the sentences, worked out once and remembered while more comments arrive."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import checkpoint, paced
from dwellmark.salience.link_model import Batch, Linker, link_chances
from dwellmark.salience.meaning import MOST_COMMENT_WORDS, MOST_SENTENCES, Meanings
from dwellmark.salience.noise import Subject, Trust, is_bare_address, only_agrees, trust_in
from dwellmark.salience.quotations import NO_QUOTATIONS, Quotations
from dwellmark.salience.substance import judge_substance
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.semantics.table import VectorTable
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

# The least probability for a link to count as "probably discussed": a comment's best link, and its others.
_FAINT_CHANCE, FAIR_CHANCE = 0.1, 0.25
_QUOTED_CHANCE = 0.1  # a quotation's strength is 1 plus this times its link's probability, to break ties
_MOST_REMEMBERED_PAIRS = 1_000_000  # 4 MB
_QUICK_CHARS = 10_000  # of new comments; fewer are linked in full even when a quick answer is wanted


class Mention(NamedTuple):
    sentence: int
    quoted: bool
    strength: float
    shared: list[Span]  # in the comment's text


class Verdict(NamedTuple):
    links: list[tuple[int, float]]  # sentences and strengths, the best first
    mentions: list[Mention]  # what counts as a reaction
    strengths: Floats | None  # for ranking every sentence; None where only the mentions count
    quotations: list[range]  # of sentences
    substance: float  # the probability that the comment has something to say
    aside: float  # the chance that it is a joke, spam or off the subject
    only_agrees: bool


class Memory:
    """Caches the verdicts on one document's comments. It holds none of their text."""

    def __init__(self, encoded: Callable[[Encoder], dict[str, Floats]] = lambda _: {}) -> None:
        """`encoded` returns the sentence vectors that are already computed, by their text."""
        self._encoded = encoded
        self.verdicts: dict[bytes, Verdict] = {}
        self.table: VectorTable | None = None  # the verdicts were made with this table and this encoder
        self.encoder: Encoder | None = None
        self.meanings: Meanings | None = None
        self.vectors: RememberedVectors | None = None  # of the comments

    def use(self, document: Document, table: VectorTable | None, encoder: Encoder | None) -> None:
        """Switches to these models, and forgets what was computed with others."""
        count = len(document.sentences)
        if encoder is not self.encoder:
            self.meanings, self.vectors = None, RememberedVectors(encoder) if encoder else None
            if encoder and self.vectors and count <= MOST_SENTENCES:
                sentences = [document.sentence_text(index) for index in range(count)]
                vectors = self._encoded(encoder)
                missing = [text for text in sentences if text not in vectors]
                vectors.update(zip(missing, encoder.encode(missing), strict=True))
                self.meanings = Meanings(
                    self.vectors, np.array([vectors[text] for text in sentences]), document.title
                )
        if table is not self.table or encoder is not self.encoder:
            self.verdicts, self.table, self.encoder = {}, table, encoder


def judge_comments(
    document: Document,
    texts: Sequence[str],
    table: VectorTable | None,
    encoder_for: Callable[[str], Encoder | None] | None,
    memory: Memory,
    quick: bool,
) -> tuple[list[Verdict], bool]:
    """A verdict on each comment, and whether `quick` cut the search down to quotations for some."""
    linker = Linker(document, texts)
    keys = linker.keys()
    unmet = sum(len(text) for text, key in zip(texts, keys, strict=True) if key not in memory.verdicts)
    is_partial = quick and unmet > _QUICK_CHARS
    if not is_partial:
        memory.use(document, table, encoder_for(document.lang) if encoder_for else None)
    known, meanings = memory.verdicts, memory.meanings
    new = list({key: index for index, key in enumerate(keys) if key not in known}.values())
    judge = Judge(document, linker, texts)
    fresh: dict[bytes, Verdict] = {}
    room = MOST_COMMENT_WORDS
    for batch in linker.batches(new):
        odds = None
        if not is_partial:
            features = linker.features(batch, table)
            odds = link_chances(features)
            if meanings and room > 0:
                room -= _judge_again(linker, batch, features, odds, meanings, room)
        verdicts = judge.verdicts(batch, odds)
        fresh.update(zip([keys[index] for index in batch.comments], verdicts, strict=True))
    found = known | fresh
    if not is_partial:
        most = _MOST_REMEMBERED_PAIRS // max(100, len(document.sentences))
        memory.verdicts = found if len(found) <= most else {key: found[key] for key in keys[:most]}
    return [found[key] for key in keys], is_partial


def _judge_again(
    linker: Linker,
    batch: Batch,
    features: dict[str, Floats],
    odds: tuple[Floats, Floats],
    meanings: Meanings,
    room: int,
) -> int:
    """Rescores rows of `odds` in place with the encoder, likeliest links first. Returns the words used."""
    scores, chances = odds
    rows: list[int] = []
    comments, words = [], 0
    for row in paced(np.argsort(-chances.max(axis=1), kind="stable").tolist(), 32):
        if words >= room:
            break
        rows.append(row)
        comments.append(linker.points(batch.comments[row]))
        words += 1 + sum(len(point.split()) for point in comments[-1])
    chosen = {name: table[rows] for name, table in features.items()}
    scores[rows], chances[rows] = link_chances(chosen | meanings.compare(comments))
    return words


class Judge:
    """Decides which of a comment's links count as reactions."""

    def __init__(self, document: Document, linker: Linker, texts: Sequence[str]) -> None:
        self._lang, self._linker, self._texts = document.lang, linker, texts
        self._subject = Subject.of(document.text)
        self._may_be_spot = np.array(
            [
                document.blocks[block].kind != "heading"
                and not is_bare_address(document.sentence_text(index))
                for index, block in paced(enumerate(document.sentence_blocks))
            ]
        )

    def verdicts(self, batch: Batch, odds: tuple[Floats, Floats] | None) -> Iterator[Verdict]:
        """`odds` are the scores and chances of the links. Without them, only quotations are found."""
        found = self._linker.quotations(batch)
        quotations = [found.get(row, NO_QUOTATIONS) for row in range(len(batch.texts))]
        texts = [self._texts[index] for index in batch.comments]
        own_words = [_without(text, quoted) for text, quoted in zip(texts, quotations, strict=True)]
        scores, chances = odds or np.zeros((2, len(texts), len(self._may_be_spot)))
        rows = range(len(texts)) if odds else found
        substantial, aside = np.zeros((2, len(texts)))
        substantial[list(rows)], aside[list(rows)] = judge_substance([own_words[r] for r in rows], self._lang)
        for row, (index, quoted) in enumerate(zip(batch.comments, quotations, strict=True)):
            checkpoint()
            trust = Trust.NOTHING
            if row in rows and not quoted.is_copy:
                trust = trust_in(texts[row], own_words[row], self._subject)
            is_quoted = np.zeros(len(self._may_be_spot), bool)
            is_quoted[list(quoted.spans)] = True
            strengths = np.where(is_quoted, 1 + _QUOTED_CHANCE * chances[row], chances[row])
            best = int((scores[row] + 100 * is_quoted).argmax())
            is_likely = strengths >= FAIR_CHANCE
            is_likely[best] = strengths[best] >= _FAINT_CHANCE
            is_reply = self._linker.answers_a_comment[index]
            linked = np.flatnonzero((is_quoted if is_reply else is_likely) & self._may_be_spot).tolist()
            trusted = ((), quoted.marked, quoted.spans, set(linked))[trust]
            mentions = [
                Mention(s, True, float(strengths[s]), quoted.spans[s])
                if is_quoted[s]
                else Mention(s, False, float(strengths[s]), self._linker.shared_words(batch, row, s))
                for s in paced(linked, 8)
                if s in trusted
            ]
            weaker = [sentence for sentence in linked if strengths[sentence] < strengths[best]]
            ranks_all = trust is Trust.EVERYTHING and not is_reply
            yield Verdict(
                [(sentence, float(strengths[sentence])) for sentence in (best, *weaker)],
                mentions,
                (strengths * self._may_be_spot).astype(np.float32) if ranks_all else None,
                quoted.stretches,
                float(substantial[row]),
                float(aside[row]),
                only_agrees(own_words[row]),
            )


def _without(text: str, quoted: Quotations) -> str:
    """A commenter's own words: less the quoted lines, and what else is quoted from the article."""
    parts, done = [], 0
    for start, end in sorted(span for spans in quoted.spans.values() for span in spans):
        parts.append(text[done:start])
        done = max(done, end)
    lines = "".join([*parts, text[done:]]).splitlines()
    return "\n".join(line for line in lines if not line.lstrip().startswith(">"))
