"""Labelled documents as examples for the networks, each also in the poorer forms that users bring."""

import gzip
import json
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.paths import encoder_dir
from dwellmark.semantics.encoder import Encoder
from dwellmark.summary.layout import Layout
from dwellmark.summary.model import network
from dwellmark.summary.model.cues import HEADING, OPENING, cue_sets
from dwellmark.summary.outline import Outline
from dwellmark.text.document import Block, make_document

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


def read_lines(path: Path) -> list[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_labelled(path: Path, more_labels: Mapping[str, Mapping[str, Any]]) -> Iterator[Record]:
    """`more_labels` has points and turns, by id, for records that have only key sentences."""
    for number, record in enumerate(read_lines(path)):
        document = make_document(
            record["text"],
            lang=record["lang"],
            title=record["title"],
            blocks=[Block(b["start"], b["end"], b["kind"], b.get("level") or 0) for b in record["blocks"]],
            sentences=[(start, end) for start, end in record["sentences"]],
            strong=[(start, end) for start, end in record["strong"]],
        )
        layout = Layout(Outline(document))
        labels = np.full((len(layout), network.OUTPUTS), np.nan, np.float32)
        if "gold" in record["labels"]:
            _label_sentences(labels, layout, record["sentences"], record["labels"])
        whole = record["labels"] if "points" in record["labels"] else more_labels.get(record["id"])
        yield _with_points(Record(number, layout, labels), whole) if whole else Record(number, layout, labels)


def _lines_at(layout: Layout, spans: Iterable[Sequence[int]]) -> list[int]:
    """A span among the references is no line."""
    return [line for start, _ in spans if layout.spans[line := layout.line_at(start), 0] == start]


def _label_sentences(
    table: Floats, layout: Layout, spans: list[list[int]], labels: Mapping[str, Any]
) -> None:
    def lines(name: str) -> list[int]:
        return _lines_at(layout, (spans[index] for index in labels[name][0]))

    outputs = [network.KEY, *[network.MAIN, network.JUNK, network.BEST] * ("main" in labels)]
    table[layout.prose_lines[:, None], outputs] = 0
    table[gold := lines("gold"), network.KEY] = 1
    if "main" in labels:  # then the key sentences are in order, too
        table[lines("main"), network.MAIN] = table[lines("junk"), network.JUNK] = 1
        table[gold, network.BEST] = np.exp(-np.arange(len(gold)) / BEST_FEW)


def _with_points(record: Record, labels: Mapping[str, Any]) -> Record:
    layout, table = record.layout, record.labels
    points = [_lines_at(layout, point["any"]) for point in labels["points"]]
    turns = [
        (claim, _lines_at(layout, turn["any"]))
        for turn in labels["turns"]
        for claim in _lines_at(layout, turn["claim"])
    ]
    table[:, OF_THE_WHOLE] = 0
    for lines, point in zip(points, labels["points"], strict=True):
        table[np.ix_(lines, [network.POINT, network.VITAL][: point["weight"]])] = 1
    for claim, lines in turns:
        table[claim, network.CLAIM] = table[lines, network.TURN] = 1
    is_main = np.isin(np.arange(len(layout)), _lines_at(layout, labels["main"]))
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


def encoded_texts(groups: Iterable[set[str]], cache: Path) -> dict[str, Floats]:
    """Encoding takes many minutes, so the vectors are kept in `cache` for the next run."""
    vectors: dict[str, Floats] = pickle.loads(cache.read_bytes()) if cache.exists() else {}
    encoder, known = Encoder(encoder_dir()), len(vectors)
    try:
        for texts in groups:
            new = sorted(text for text in texts if text not in vectors)
            vectors.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
    finally:
        if len(vectors) > known:
            cache.parent.mkdir(parents=True, exist_ok=True)
            cache.write_bytes(pickle.dumps(vectors))
    return vectors
