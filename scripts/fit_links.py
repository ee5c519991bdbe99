"""Fits the weights that link comments to sentences, and writes salience/link_weights.json.

usage: fit_links.py PAPERS.jsonl.gz BLOGS.jsonl.gz DISCUSSIONS.jsonl.gz...

Papers and blogs need `labels.links` and `labels.quotes`; discussions need `labels.comments`, or a line in
comments/labels.jsonl.gz. docs/linking.md credits the sets behind the shipped weights.
First it prints figures for records left out of the fit, with the encoder and without.
"""

import gzip
import json
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from comments.labelled import read_labelled
from scipy.optimize import minimize

from dwellmark.arrays import Bools, Floats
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
from dwellmark.text.document import Comment, Document, make_document

PENALTY = 30.0  # on standardised features
FOLDS = 4
NEWTON_STEPS = 12
KINDS = ("encoded", "plain")

Record = dict[str, Any]
# The comments as written; with their quotations cut, which teaches paraphrase; or those of another post.
Variant = Literal["written", "unquoted", "foreign"]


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
    labels: list[dict[str, Any]]  # each comment's kind and worth; empty except in discussions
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

    def discussed(self) -> Bools:
        return np.asarray(self.linked[[label["kind"] != "other" for label in self.labels]].any(axis=0))


class CaseMaker(NamedTuple):
    """Turns records into cases."""

    table: VectorTable
    encoder: Encoder

    def cases(self, name: str, records: list[Record], variant: Variant, shift: int = 0) -> Iterator[Case]:
        """Foreign comments are those of the record `shift` places on."""
        for number, record in enumerate(records):
            yield self._case(name, record, variant, records[(number + shift) % len(records)]["comments"])

    def _case(self, name: str, record: Record, variant: Variant, given: list[Record]) -> Case:
        document = make_document(
            record["text"], lang=record["lang"], title=record["title"], sentences=record["sentences"]
        )
        known = record["labels"] if variant != "foreign" else {}
        labels = [known["comments"][each["id"]] for each in given] if "comments" in known else []
        about = defaultdict(list, {each: label["about"] for each, label in known.get("comments", {}).items()})
        for comment, sentence in () if labels else known.get("links", ()):
            about[comment].append(sentence)
        comments = []
        for each in given:
            text = each["text"]
            if variant == "unquoted":
                if not about[each["id"]]:  # it may still be about a sentence, so it is no example either way
                    continue
                for start, end in sorted(known["quotes"].get(each["id"], []), reverse=True):
                    text = f"{text[:start]} {text[end:]}"
            comments.append(
                Comment(
                    each["id"], text, each["author"] or "", each.get("parent"), bool(each.get("is_author"))
                )
            )
        linked = np.zeros((len(comments), len(document.sentences)), bool)
        for row, comment in enumerate(comments):
            linked[row, about[comment.id]] = True
        texts = [comment.text for comment in comments]
        linker = Linker(document, texts)
        batches = list(self._features(document, linker, len(texts)))
        fold = zlib.crc32(record["id"].encode()) % FOLDS  # by id, since some posts are in two sets
        return Case(
            name, variant, fold, document, comments, labels, linked, Judge(document, linker, texts), batches
        )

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
        chances = 1 / (1 + np.exp(-(weights.astype("f4") @ x).clip(-40)))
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
        if case.labels or case.variant == "foreign":
            commenters = commenters_of(case.comments)
            counted = counted_verdicts(case.comments, verdicts, commenters)
            mentions = [mention for verdict in counted.values() for mention in verdict.mentions]
            rows = sorted({m.sentence for m in mentions} - {m.sentence for m in mentions if m.quoted})
            inputs = {
                name: values[rows]
                for name, values in marking_inputs(case.document, counted, commenters).items()
            }
            examples.append((inputs, case.discussed()[rows] if case.labels else np.zeros(len(rows), bool)))
    return fit_logistic(examples)


def outcomes(case: Case, verdicts: list[Verdict]) -> Iterator[tuple[str, list[bool]]]:
    commenters = commenters_of(case.comments)
    evidence = weigh_evidence(case.document, case.comments, verdicts, commenters)
    marked, _ = worth_marking(evidence, case.comments, commenters)
    worths = [label["worth"] for label in case.labels] or [1] * len(verdicts)
    rows = [row for row, worth in enumerate(worths) if worth and case.linked[row].any()]
    yield "has a mark", [bool(marked)]
    yield "best link is right", [case.linked[row, verdicts[row].links[0][0]] for row in rows]
    if case.labels:
        yield (
            "best comments marked",
            [bool(case.linked[row, marked].any()) for row in rows if worths[row] == 2],
        )
        yield "marks right", case.discussed()[marked].tolist()


def judged_apart(fitted_on: list[Case], cases: list[Case]) -> Iterator[Judged]:
    for fold in range(FOLDS):
        fitted_weights().update(fit_links([case for case in fitted_on if case.fold != fold]))
        yield from ((c, kind, c.verdicts(kind)) for c in cases if c.fold == fold for kind in KINDS)


def report(fitted_on: list[Judged], tested_on: list[Judged]) -> None:
    """Standard errors are over posts, since a post's comments are not independent."""
    results: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for fold in range(FOLDS):
        fitted_weights()["marks"] = fit_marks([each for each in fitted_on if each[0].fold != fold])
        for case, kind, verdicts in (each for each in tested_on if each[0].fold == fold):
            for figure, found in outcomes(case, verdicts):
                results[f"{case.name}, {case.variant}, {figure}, {kind}"].append((sum(found), len(found)))
    for name, posts in sorted(results.items()):
        hits, counts = np.array(posts).T
        if total := counts.sum():
            share = hits.sum() / total
            print(f"{name}: {share:.3f} ± {np.linalg.norm(hits - share * counts) / total:.3f} of {total}")


def read(path: str) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def all_cases(
    maker: CaseMaker, papers: list[Record], blogs: list[Record], discussions: dict[str, list[Record]]
) -> tuple[list[Case], list[Case]]:
    """Those to fit on, and those only to test on, which pair posts with foreign comments differently."""
    fitted_on = [
        *maker.cases("papers", papers, "written"),
        *maker.cases("blogs", blogs, "unquoted"),
        *maker.cases("blogs as fitted", blogs, "foreign", len(blogs) // 3),
        *(case for name, records in discussions.items() for case in maker.cases(name, records, "written")),
    ]
    return fitted_on, list(maker.cases("blogs", blogs, "foreign", len(blogs) // 2))


def main(papers: str, blogs: str, *discussions: str) -> None:
    maker = CaseMaker(VectorTable(default_vectors_dir()), RememberingEncoder())
    labelled = {path: list(read_labelled([Path(path)])) for path in discussions}
    fitted_on, others = all_cases(maker, read(papers), read(blogs), labelled)
    judged = list(judged_apart(fitted_on, [*fitted_on, *others]))
    for_marks = [each for each in judged if not any(each[0] is other for other in others)]
    report(for_marks, judged)
    weights = fit_links(fitted_on) | {"marks": fit_marks(for_marks)}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
