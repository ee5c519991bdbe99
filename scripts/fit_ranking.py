"""Fits the networks that judge lines, and writes their weights. Needs the `training` dependency group.

Records need `labels.points` or `labels.gold`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from fitting import cached, check_enough, fit_options, records_with, run
from ranking.examples import Record, add_vectors, choose_cues, forms_of, record_of
from ranking.training import Labelled, Recipe, train_member, train_pairs

from dwellmark.arrays import Floats
from dwellmark.semantics.encoder import DIMENSIONS, MEANING
from dwellmark.summary.article import joined, shortlist, texts_to_encode
from dwellmark.summary.model.cues import Cues, find_cues
from dwellmark.summary.model.inputs import Inputs, encoded_inputs, plain_inputs
from dwellmark.summary.model.network import POINT, WEIGHTS_DIR, Name, Network
from dwellmark.summary.model.pairs import REPEATS, SETS_RIGHT, Pairs

RECIPES: dict[Name, Recipe] = {
    "plain": Recipe(members=3, width=48, passes=8),
    "encoded": Recipe(members=4, width=64, passes=10),
}
FORM_SHARES = (0.8, 0.08, 0.12)  # how often a document is drawn in each of its forms
WITHOUT_CUES, GLOSSED = 0.2, 0.25  # so that the plain network serves other languages too
LINES_PAIRED, LIKELIEST_PAIRED, NEAREST_PAIRED = 10, 40, 8  # for each document; for each of those lines


class Example(NamedTuple):
    record: Record
    inputs: Inputs
    glossed: Cues  # those that a translation would keep


def plain_example(record: Record, vocabulary: Mapping[str, int]) -> Example:
    layout = record.layout
    return Example(record, plain_inputs(layout, vocabulary), find_cues(layout, vocabulary, glossed=True))


def encoded_examples(
    documents: Sequence[list[Example]], plain: Network, vectors: dict[str, Floats]
) -> list[list[Example]]:
    """Of the English ones, each with vectors for the lines that a press would encode."""
    examples = [each for forms in documents if forms[0].record.layout.document.lang == "en" for each in forms]
    layouts = [each.record.layout for each in examples]
    lines = [np.sort(np.concatenate(shortlist(e.record.layout, plain.judge(e.inputs)))) for e in examples]
    add_vectors(vectors, map(texts_to_encode, layouts, lines))
    made = []
    for example, layout, own in zip(examples, layouts, lines, strict=True):
        inputs = encoded_inputs(example.inputs, layout, own, vectors)
        made.append(example._replace(inputs=inputs._replace(vectors=inputs.vectors.astype(np.float16))))
    return [made[first : first + len(FORM_SHARES)] for first in range(0, len(made), len(FORM_SHARES))]


def draw(documents: Sequence[list[Example]], chance: np.random.Generator) -> list[Labelled]:
    """Each document once, in one of its forms."""
    drawn = []
    for forms in documents:
        record, inputs, glossed = forms[chance.choice(len(forms), p=FORM_SHARES)]
        if not len(inputs.encoded):
            choices = [Cues(glossed.ids[:0], 0 * glossed.counts), glossed, inputs.cues]
            shares = WITHOUT_CUES, GLOSSED, 1 - WITHOUT_CUES - GLOSSED
            inputs = inputs._replace(cues=choices[chance.choice(len(choices), p=shares)])
        drawn.append((inputs, record.labels))
    return drawn


def fit_network(name: Name, documents: Sequence[list[Example]], cue_count: int, out: Path) -> Network:
    recipe = RECIPES[name]
    members = [
        train_member(partial(draw, documents), recipe, cue_count, seed) for seed in range(recipe.members)
    ]
    weights = {key: np.array([member[key] for member in members], np.float16) for key in members[0]}
    for key in ("usual", "scale"):
        weights[key] = weights[key][0]  # the members share them
    np.savez_compressed(out / f"{name}.npz", allow_pickle=False, **weights)
    print(f"Fitted {name} on {len(documents)} records.", flush=True)
    return Network({key: values.astype(np.float32) for key, values in weights.items()})


def paired(record: Record, pairs: Pairs, judged: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Features and labels. The second lines are chosen blind to the labels, so that chances stay true."""
    layout, chance = record.layout, np.random.default_rng(record.number)
    likeliest = np.argsort(-judged[:, POINT])[:LIKELIEST_PAIRED]
    delivering = chance.permutation(sorted({line for point in record.points for line in point}))
    cases = [
        *(
            (line, REPEATS, [other for point in record.points if line in point for other in point])
            for line in delivering[:LINES_PAIRED].tolist()
        ),
        *((claim, SETS_RIGHT, lines) for claim, lines in record.turns),
    ]
    for line, output, right in cases:
        near = np.arange(max(0, line - NEAREST_PAIRED // 2), min(len(layout), line + NEAREST_PAIRED + 1))
        others = np.setdiff1d([*likeliest, *near, layout.parents[line]], [line, -1])
        labels = np.full((len(others), 2), np.nan, np.float32)
        labels[:, output] = np.isin(others, right)
        yield pairs.features(line, others, line_first=True), labels


def fit_pairs(
    plain: Sequence[list[Example]],
    encoded: Sequence[list[Example]],
    networks: Sequence[Network],
    vectors: Mapping[str, Floats],
    out: Path,
) -> None:
    """On every document without vectors, and on the English ones with them too."""
    cases: list[tuple[Floats, Floats]] = []
    with_vectors = {forms[0].record.layout: forms[0].inputs for forms in encoded}
    for record, inputs, _ in (forms[0] for forms in plain if forms[0].record.points):
        layout, judged = record.layout, networks[0].judge(inputs)
        cases += paired(record, Pairs(layout, judged, inputs.encoded, np.zeros((0, DIMENSIONS))), judged)
        if full := with_vectors.get(layout):
            judged = joined(judged, networks[1].judge(full), full.encoded)
            meanings = np.array([vectors[layout.text(line)][MEANING] for line in full.encoded], np.float32)
            cases += paired(record, Pairs(layout, judged, full.encoded, meanings), judged)
    weights = train_pairs(*(np.vstack(part) for part in zip(*cases, strict=True)))
    np.savez_compressed(out / "pairs.npz", allow_pickle=False, **weights)


def main() -> None:
    options = fit_options(__doc__, WEIGHTS_DIR, "encoded-sentences.pickle").parse_args()
    torch.set_num_threads(1)  # the matrices are too small to share out

    given = records_with(["press", "gold"], options.records, options.leave_out)
    check_enough(record for record in given if record.press)
    records = list(map(record_of, given))
    cues = choose_cues(records)
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "cues.txt").write_text("".join(f"{cue}\n" for cue in cues), encoding="utf-8")
    vocabulary = {cue: row for row, cue in enumerate(cues)}
    plain = [[plain_example(form, vocabulary) for form in forms_of(record)] for record in records]
    networks = [fit_network("plain", plain, len(cues), options.out)]
    with cached(options.cache) as vectors:
        encoded = encoded_examples(plain, networks[0], vectors)
    networks.append(fit_network("encoded", encoded, len(cues), options.out))
    fit_pairs(plain, encoded, networks, vectors, options.out)


if __name__ == "__main__":
    run(main)
