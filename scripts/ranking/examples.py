"""Labelled documents as examples for the networks, each also in the poorer forms that users bring."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.evaluation.labels import Labelled, PressLabels
from dwellmark.paths import encoder_dir
from dwellmark.semantics.encoder import Encoder
from dwellmark.summary.layout import Layout
from dwellmark.summary.model import network
from dwellmark.summary.model.cues import HEADING, OPENING, cue_sets
from dwellmark.summary.outline import Outline
from dwellmark.text.document import make_document
from dwellmark.text.sentences import Span

COMMONEST_CUES = 2000
FEWEST_ARTICLES = 15  # for a rarer opening or heading word to be a cue
BEST_FEW = 2.5  # the label BEST falls by a factor of e every so many key sentences
OF_THE_WHOLE = [network.POINT, network.VITAL, network.CLAIM, network.TURN]  # meaningless for an excerpt


class Record(NamedTuple):
    number: int  # within its file
    layout: Layout
    labels: Floats  # a row of outputs for each line; NaN where the record has no such labels
    points: Sequence[list[int]] = ()  # for each, the lines that deliver it
    turns: Sequence[tuple[int, list[int]]] = ()  # a claim's line, and those that set it right


def record_of(given: Labelled) -> Record:
    layout = Layout(Outline(given.entry.document))
    record = Record(given.number, layout, np.full((len(layout), network.OUTPUTS), np.nan, np.float32))
    if given.gold:
        _label_sentences(record.labels, layout, given)
    return _with_points(record, given.press) if given.press else record


def _lines_at(layout: Layout, spans: Iterable[Span]) -> list[int]:
    """A span among the references is no line."""
    return [line for start, _ in spans if layout.spans[line := layout.line_at(start), 0] == start]


def _label_sentences(table: Floats, layout: Layout, given: Labelled) -> None:
    """By the first labeller."""
    spans = given.entry.document.sentences
    gold, main, junk = (
        _lines_at(layout, (spans[index] for own in labellers[:1] for index in own))
        for labellers in (given.gold, given.main, given.junk)
    )
    is_ranked = bool(given.main and given.junk)  # then `gold` lists the best first
    outputs = [network.KEY, *[network.MAIN, network.JUNK, network.BEST] * is_ranked]
    table[layout.prose_lines[:, None], outputs] = 0
    table[gold, network.KEY] = 1
    if is_ranked:
        table[main, network.MAIN] = table[junk, network.JUNK] = 1
        table[gold, network.BEST] = np.exp(-np.arange(len(gold)) / BEST_FEW)


def _with_points(record: Record, labels: PressLabels) -> Record:
    layout, table = record.layout, record.labels
    points = [_lines_at(layout, point.spans) for point in labels.points]
    turns = [
        (claim, _lines_at(layout, turn.corrections))
        for turn in labels.turns
        for claim in _lines_at(layout, turn.claims)
    ]
    table[:, OF_THE_WHOLE] = 0
    for lines, point in zip(points, labels.points, strict=True):
        table[np.ix_(lines, [network.POINT, network.VITAL][: point.weight])] = 1
    for claim, lines in turns:
        table[claim, network.CLAIM] = table[lines, network.TURN] = 1
    is_main = np.isin(np.arange(len(layout)), _lines_at(layout, labels.main))
    table[:, network.MAIN] = np.nanmean(np.array([is_main, table[:, network.MAIN]], np.float32), axis=0)
    return record._replace(points=points, turns=turns)


def forms_of(record: Record) -> list[Record]:
    """As it is; as pasted text with no title, headings or bold type; and as a short piece."""
    chance, layout = np.random.default_rng(record.number), record.layout
    ends_block = np.append(layout.opens_block[1:], True)

    def retyped(lines: list[int], *, paragraphs: bool, stops: bool, title: str) -> Record:
        text, spans = "", []
        for line in lines:
            sentence = layout.text(line) if stops else layout.text(line).removesuffix(".") or "."
            spans.append((len(text), len(text) + len(sentence)))
            text += sentence + ("\n\n" if paragraphs and ends_block[line] else " ")
        plain = Layout(Outline(make_document(text, lang=layout.document.lang, title=title, sentences=spans)))
        kept = np.searchsorted([start for start, _ in spans], plain.spans[:, 0], "right") - 1
        return Record(record.number, plain, record.labels[lines][kept])

    is_whole, has_stops, is_titled = chance.random(3) < (0.6, 0.7, 0.4)
    prose = layout.prose_lines.tolist()
    pasted = retyped(
        list(range(len(layout))) if is_whole else prose, paragraphs=is_whole, stops=True, title=""
    )
    if np.isnan(record.labels[:, network.KEY]).all():
        return [record, pasted, record]
    title = layout.document.title * int(is_titled)
    short = retyped(prose[: chance.integers(5, 16)], paragraphs=is_titled, stops=has_stops, title=title)
    short.labels[:, OF_THE_WHOLE] = np.nan
    return [record, pasted, short]


def choose_cues(records: Sequence[Record]) -> list[str]:
    articles: Counter[str] = Counter()
    for record in records:
        if record.layout.document.lang == "en":
            articles.update(sorted(set().union(*cue_sets(record.layout))))
    return [
        cue
        for rank, (cue, count) in enumerate(articles.most_common())
        if rank < COMMONEST_CUES or (cue.startswith((OPENING, HEADING)) and count >= FEWEST_ARTICLES)
    ]


def add_vectors(vectors: dict[str, Floats], groups: Iterable[set[str]]) -> None:
    encoder = Encoder(encoder_dir())
    for texts in groups:
        new = sorted(text for text in texts if text not in vectors)
        vectors.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
