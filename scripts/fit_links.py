"""Fits the weights that link comments to sentences, and writes salience/link_weights.json.

Records need `labels.comments`. First it prints the figures of each quarter by weights fitted on the others,
with the encoder and without.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from fitting import check_enough, fit_options, records_with, run
from scipy.optimize import minimize

from dwellmark.arrays import Bools, Floats, sigmoid
from dwellmark.evaluation.labels import QUARTERS, CommentLabel, Labelled
from dwellmark.evaluation.scoring import Discussion, Outcomes, comment_outcomes, discussed_sentences
from dwellmark.paths import default_vectors_dir, encoder_dir
from dwellmark.salience.commenters import commenters_of
from dwellmark.salience.evidence import counted_verdicts, weigh_evidence, worth_marking
from dwellmark.salience.link_model import (
    WEIGHTS_FILE,
    Batch,
    Linker,
    Weights,
    evidence_of,
    fitted_weights,
    link_chances,
    link_scores,
)
from dwellmark.salience.marking import marking_inputs
from dwellmark.salience.meaning import MOST_SENTENCES, Meanings
from dwellmark.salience.verdicts import Judge, Verdict
from dwellmark.semantics.encoder import DIMENSIONS, Encoder
from dwellmark.semantics.table import VectorTable
from dwellmark.text.document import Comment, Document

PENALTY = 30.0  # on standardised features
NEWTON_STEPS = 12
KINDS = ("encoded", "plain")

# Comments with full labels; with links alone; with links and their quotations cut out, which teaches
# paraphrase; or those of another post.
Variant = Literal["labelled", "linked", "unquoted", "foreign"]


class RememberingEncoder(Encoder):
    """The same texts come up in every variant."""

    def __init__(self) -> None:
        super().__init__(encoder_dir())
        self.known: dict[str, Floats] = {}

    def encode(self, texts: Sequence[str]) -> Floats:
        self.known.update(self.encode_batches(self.batches([t for t in texts if t not in self.known])))
        return np.array([self.known[text] for text in texts], np.float32).reshape(-1, 2, DIMENSIONS)


class Case(NamedTuple):
    """A post with one set of comments."""

    name: str
    variant: Variant
    fold: int
    document: Document
    comments: list[Comment]
    labels: dict[str, CommentLabel]
    linked: Bools  # comments by sentences
    judge: Judge
    batches: list[tuple[Batch, dict[str, Floats]]]  # with their features

    def features(self, kind: str) -> Iterator[tuple[Batch, dict[str, Floats]]]:
        for batch, tables in self.batches:
            yield (
                batch,
                {k: t for k, t in tables.items() if kind == "encoded" or not k.startswith("encoded_")},
            )

    def verdicts(self, kind: str) -> list[Verdict]:
        return [
            v for batch, each in self.features(kind) for v in self.judge.verdicts(batch, link_chances(each))
        ]


def unquoted(comment: Comment, record: Labelled) -> Comment:
    text = comment.text
    for start, end in sorted(record.quotes.get(comment.id, []), reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return replace(comment, text=text)


class CaseMaker(NamedTuple):
    """Turns records into cases."""

    table: VectorTable
    encoder: Encoder

    def cases(self, name: str, records: list[Labelled], variant: Variant, shift: int = 0) -> Iterator[Case]:
        """Foreign comments are those of the record `shift` places on."""
        for number, record in enumerate(records):
            comments = records[(number + shift) % len(records)].entry.comments
            if variant == "unquoted":
                # One with no link may still be about a sentence, so it is no example either way.
                comments = [unquoted(each, record) for each in comments if each.id in record.links]
            yield self._case(name, record, variant, comments)

    def _case(self, name: str, record: Labelled, variant: Variant, comments: list[Comment]) -> Case:
        document, links = record.entry.document, {} if variant == "foreign" else record.links
        labels = (
            record.comments
            if variant == "labelled"
            else {each.id: CommentLabel("addition", 1, links.get(each.id, [])) for each in comments}
        )
        linked = np.zeros((len(comments), len(document.sentences)), bool)
        for row, comment in enumerate(comments):
            linked[row, labels[comment.id].about] = True
        texts = [comment.text for comment in comments]
        linker = Linker(document, texts)
        batches = list(self._features(document, linker, len(texts)))
        judge = Judge(document, linker, texts)
        return Case(name, variant, record.quarter, document, comments, labels, linked, judge, batches)

    def _features(
        self, document: Document, linker: Linker, count: int
    ) -> Iterator[tuple[Batch, dict[str, Floats]]]:
        is_english, meanings = document.lang == "en", None
        if is_english and len(document.sentences) <= MOST_SENTENCES:
            sentences = [document.sentence_text(index) for index in range(len(document.sentences))]
            meanings = Meanings(self.encoder, self.encoder.encode(sentences), document.title)
        for batch in linker.batches(range(count)):
            features = linker.features(batch, self.table if is_english else None)
            yield (
                batch,
                features | (meanings.compare([linker.points(i) for i in batch.comments]) if meanings else {}),
            )


Example = tuple[dict[str, Floats], Bools]  # features and links, as tables of comments by sentences


def fit_scores(examples: list[Example]) -> dict[str, float]:
    """A softmax over each labelled comment's sentences."""
    chosen = [(features, linked, linked.any(axis=1)) for features, linked in examples if linked.any()]
    x = np.hstack(
        [[table[rows].ravel() for table in each.values()] for each, _, rows in chosen], dtype=float
    ).T
    y = np.concatenate([linked[rows].ravel() for _, linked, rows in chosen])
    sizes = [linked.shape[1] for _, linked, rows in chosen for _ in range(rows.sum())]
    group = np.repeat(np.arange(len(sizes)), sizes)
    spread = x.std(axis=0)
    spread[spread == 0] = 1  # a small set may have a feature that never varies
    x = (x - x.mean(axis=0)) / spread

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(x @ weights)
        every, right = np.bincount(group, odds), np.bincount(group, odds * y)
        slope = (odds / every[group] - odds * y / right[group]) @ x
        return np.log(every / right).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    fitted = minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x / spread
    return dict(zip(examples[0][0], fitted.round(3).tolist(), strict=True))


def fit_logistic(examples: list[Example]) -> dict[str, float]:
    """By Newton's method, with a slight penalty."""
    x = np.hstack([[table.ravel() for table in each.values()] for each, _ in examples], dtype="f4")
    y = np.concatenate([right.ravel() for _, right in examples])
    weights = np.zeros(len(x))
    for _ in range(NEWTON_STEPS):
        chances = sigmoid(weights.astype("f4") @ x)
        slope = x @ (chances - y) + 2 * weights
        curvature = (x * (chances * (1 - chances))) @ x.T + 2 * np.eye(len(x))
        weights -= np.linalg.solve(curvature, slope)
    return dict(zip(examples[0][0], weights.round(3).tolist(), strict=True))


def fit_links(cases: list[Case]) -> Weights:
    fitted = {}
    for kind in KINDS:
        examples = [
            (features, case.linked[list(batch.comments)])
            for case in cases
            for batch, features in case.features(kind)
            if kind == "plain" or "encoded_point" in features
        ]
        scores = fitted[f"{kind}_scores"] = fit_scores(examples)
        evidence = [(evidence_of(each, link_scores(each, scores)), linked) for each, linked in examples]
        fitted[f"{kind}_chances"] = fit_logistic(evidence)
    return fitted


Judged = tuple[Case, str, list[Verdict]]  # by the links of one kind, fitted without the case's fold


def fit_marks(judged: list[Judged]) -> dict[str, float]:
    """Over the sentences that may be marked: those that a comment probably discusses and none quotes."""
    examples = []
    for case, _, verdicts in judged:
        if case.variant in ("labelled", "foreign"):
            commenters = commenters_of(case.comments)
            counted = counted_verdicts(case.comments, verdicts, commenters)
            mentions = [mention for verdict in counted.values() for mention in verdict.mentions]
            rows = sorted({m.sentence for m in mentions} - {m.sentence for m in mentions if m.quoted})
            inputs = {
                name: values[rows]
                for name, values in marking_inputs(case.document, counted, commenters).items()
            }
            examples.append((inputs, np.isin(rows, list(discussed_sentences(case.labels)))))
    return fit_logistic(examples)


def outcomes(case: Case, verdicts: list[Verdict]) -> Outcomes:
    commenters = commenters_of(case.comments)
    evidence = weigh_evidence(case.document, case.comments, verdicts, commenters)
    marked, _ = worth_marking(evidence, case.comments, commenters)
    scored = comment_outcomes(case.labels, Discussion([], evidence.links, marked))
    figures = ("links", "marks_found", "marks_right") if case.variant == "labelled" else ("links",)
    return {"has a mark": [bool(marked)], **{figure: scored[figure] for figure in figures}}


def judged_apart(fitted_on: list[Case], cases: list[Case]) -> Iterator[Judged]:
    for fold in range(QUARTERS):
        fitted_weights().update(fit_links([case for case in fitted_on if case.fold != fold]))
        yield from ((c, kind, c.verdicts(kind)) for c in cases if c.fold == fold for kind in KINDS)


def report(fitted_on: list[Judged], tested_on: list[Judged]) -> None:
    """Standard errors are over posts, since a post's comments are not independent."""
    results: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    for fold in range(QUARTERS):
        fitted_weights()["marks"] = fit_marks([each for each in fitted_on if each[0].fold != fold])
        for case, kind, verdicts in (each for each in tested_on if each[0].fold == fold):
            for figure, found in outcomes(case, verdicts).items():
                results[f"{case.name}, {case.variant}, {figure}, {kind}"].append((sum(found), len(found)))
    for name, posts in sorted(results.items()):
        hits, counts = np.array(posts).T
        if total := counts.sum():
            share = hits.sum() / total
            print(f"{name}: {share:.3f} ± {np.linalg.norm(hits - share * counts) / total:.3f} of {total:.0f}")


def main() -> None:
    parser = fit_options(__doc__, WEIGHTS_FILE.parent)
    parser.add_argument("--reviews", nargs="+", type=Path, default=[], help="records with labels.links")
    parser.add_argument(
        "--quoted", nargs="+", type=Path, default=[], help="records with labels.links and labels.quotes"
    )
    options = parser.parse_args()
    discussions = {path: records_with(["comments"], [path], options.leave_out) for path in options.records}
    check_enough(record for records in discussions.values() for record in records)
    reviews = records_with(["links"], options.reviews, options.leave_out)
    quoted = records_with(["quotes"], options.quoted, options.leave_out)

    maker = CaseMaker(VectorTable(default_vectors_dir()), RememberingEncoder())
    fitted_on = [
        *maker.cases("reviews", reviews, "linked"),
        *maker.cases("quoted", quoted, "unquoted"),
        *maker.cases("quoted as fitted", quoted, "foreign", len(quoted) // 3),
        *(
            case
            for path, records in discussions.items()
            for case in maker.cases(path.name, records, "labelled")
        ),
    ]
    only_tested = list(maker.cases("quoted", quoted, "foreign", len(quoted) // 2))  # paired differently
    judged = list(judged_apart(fitted_on, [*fitted_on, *only_tested]))
    for_marks = [each for each in judged if not any(each[0] is other for other in only_tested)]
    report(for_marks, judged)
    weights = fit_links(fitted_on) | {"marks": fit_marks(for_marks)}
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / WEIGHTS_FILE.name).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    run(main)
