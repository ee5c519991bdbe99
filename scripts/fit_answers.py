"""Fits the networks that answer questions, and writes their weights. Needs the `training` dependency group.

Records need `labels.questions`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fitting import cached, check_enough, fit_options, records_with, run
from torch.nn import functional
from tune_reranker import Shortlist, cross_fitted, tuned_layer

from dwellmark.answers import evidence
from dwellmark.answers.last_layer import WEIGHTS_NAME
from dwellmark.answers.network import WEIGHTS_DIR, Scorer, Stage, page_inputs
from dwellmark.arrays import Bools, Floats, Ints, sigmoid
from dwellmark.evaluation.labels import Labelled
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.in_use import encoder_in_use, reranker_in_use
from dwellmark.semantics.reranker import Reranker
from dwellmark.settings import Settings
from dwellmark.summary.article import Article, texts_to_encode
from dwellmark.summary.layout import Layout

MEMBERS, WIDTH, PASSES, QUESTIONS_A_STEP = 4, 32, 8, 16
LEARNING_RATE, WEIGHT_DECAY, DROPPED = 4e-3, 0.1, 0.1
MOST_LINES = 120  # of a question in one step: those that answer it, and a sample of the others
EACH_LINE = 0.1  # the weight of the loss on single lines, which makes scores comparable between pages
FOUND_PENALTY = 0.05  # ridge
ANSWERED = 0.9  # the bar for "found" lets this share of the answered questions pass


@dataclass
class Example:
    layout: Layout
    question: str
    lines: Ints  # that the present stage sees
    inputs: Floats
    is_right: Bools  # for each line of the layout


def examples_of(record: Labelled) -> Iterator[Example]:
    layout = Article(record.entry.document).layout
    shapes = evidence.line_shapes(layout)
    for question, answers in record.questions:
        is_right = np.isin(layout.spans[:, 0], [start for start, _ in answers])
        if is_right.any() or not answers:  # otherwise its answer is no line
            inputs = evidence.by_words(layout, shapes, question).astype(np.float16)
            yield Example(layout, question, np.arange(len(layout)), inputs, is_right)


def add_meaning(example: Example, scorer: Scorer, encoder: Encoder, known: dict[Any, Floats]) -> None:
    lines = evidence.lines_to_encode(example.layout, scorer.score(example.inputs))
    new = sorted(
        text for text in {example.question, *texts_to_encode(example.layout, lines)} if text not in known
    )
    known.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
    added = evidence.by_meaning(example.layout, lines, known, known[example.question].astype(np.float32))
    example.lines, example.inputs = lines, np.hstack((example.inputs[lines], added), dtype=np.float16)


def shortlist_of(example: Example, scorer: Scorer, reranker: Reranker, known: dict[Any, Any]) -> Shortlist:
    scores, question = scorer.score(example.inputs), example.question
    places = np.argsort(-scores)[: evidence.RERANKED]
    texts = [evidence.text_to_rerank(example.layout, line) for line in example.lines[places].tolist()]
    new = [text for text in texts if (question, text) not in known]
    for text, odds, states in zip(new, *reranker.judge(question, new), strict=True):
        known[question, text] = odds, states.astype(np.float16)
    all_odds, all_states = zip(*(known[question, text] for text in texts), strict=True)
    is_right = example.is_right[example.lines[places]]
    return Shortlist(places, scores[places], np.array(all_odds), all_states, is_right)


def add_reranking(examples: Sequence[Example], shortlists: Sequence[Shortlist]) -> None:
    """The tuned layer's scores come from layers that were tuned on other documents, as new ones' will."""
    documents = {layout: number for number, layout in enumerate(dict.fromkeys(e.layout for e in examples))}
    tuned = cross_fitted(shortlists, [documents[example.layout] for example in examples])
    for example, shortlist, odds in zip(examples, shortlists, tuned, strict=True):
        added = evidence.by_reranker(example.lines, shortlist.places, shortlist.odds, odds)
        example.inputs = np.hstack((example.inputs, added), dtype=np.float16)


def fit_stage(stage: Stage, examples: Sequence[Example], out: Path) -> Scorer:
    sample = np.vstack([example.inputs for example in examples[::5]]).astype(np.float32)
    weights = {"usual": sample.mean(axis=0), "scale": 1 / sample.std(axis=0).clip(0.05)}
    weights |= train(examples, weights["usual"], weights["scale"])
    weights |= fit_found(examples, Scorer(weights))
    weights = {name: np.asarray(values, np.float32) for name, values in weights.items()}
    np.savez_compressed(out / f"{stage}.npz", allow_pickle=False, **weights)
    print(f"Fitted {stage} on {len(examples)} questions.", flush=True)
    return Scorer(weights)


def train(examples: Sequence[Example], usual: Floats, scale: Floats) -> dict[str, Floats]:
    """The members learn side by side, and are joined into one wider layer."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    hidden = torch.nn.Linear(len(usual), MEMBERS * WIDTH)
    output = (torch.randn(MEMBERS, WIDTH) * 0.05).requires_grad_()
    output_bias = torch.full((MEMBERS,), -4.0, requires_grad=True)
    steps = PASSES * len(examples) // QUESTIONS_A_STEP
    optimiser = torch.optim.AdamW([*hidden.parameters(), output, output_bias], weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for drawn in chance.integers(len(examples), size=(steps, QUESTIONS_A_STEP)):
        inputs, is_right, stands_for = padded([examples[number] for number in drawn], chance)
        inputs = (
            (inputs - usual) * scale * (chance.random(inputs.shape, np.float32) > DROPPED) / (1 - DROPPED)
        )
        state = functional.relu(hidden(torch.from_numpy(inputs))).unflatten(-1, (MEMBERS, WIDTH))
        optimiser.zero_grad()
        loss(
            (state * output).sum(-1) + output_bias, torch.tensor(is_right), torch.tensor(stands_for)
        ).backward()
        optimiser.step()
        schedule.step()
    return {
        "hidden": hidden.weight.detach().numpy().T,
        "bias": hidden.bias.detach().numpy(),
        "output": output.detach().numpy().ravel() / MEMBERS,
        "output_bias": output_bias.detach().numpy().mean(),
    }


def padded(examples: Sequence[Example], chance: np.random.Generator) -> tuple[Floats, Bools, Floats]:
    """Inputs and labels of a sample of each question's lines, and how many lines each stands for."""
    inputs = np.zeros((len(examples), MOST_LINES, examples[0].inputs.shape[1]), np.float32)
    is_right, stands_for = np.zeros(inputs.shape[:2], bool), np.zeros(inputs.shape[:2], np.float32)
    for number, example in enumerate(examples):
        labels = example.is_right[example.lines]
        rows = np.argsort(chance.random(len(labels)) - labels)[:MOST_LINES]
        inputs[number, : len(rows)], is_right[number, : len(rows)] = example.inputs[rows], labels[rows]
        stands_for[number, : len(rows)] = np.where(labels[rows], 1, len(labels) / len(rows))
    return inputs, is_right, stands_for


def loss(scores: torch.Tensor, is_right: torch.Tensor, stands_for: torch.Tensor) -> torch.Tensor:
    """Of a softmax over each question's lines, in which any right one will do, and of each line alone."""
    right, counts = is_right[..., None], stands_for[..., None]
    among_all = (scores + counts.clamp(min=1e-20).log()).logsumexp(1)
    listwise = (among_all - scores.masked_fill(~right, -1e4).logsumexp(1)) * right.any(1)
    each = functional.binary_cross_entropy_with_logits(
        scores, right.float().expand_as(scores), reduction="none"
    )
    return (listwise + EACH_LINE * (each * counts).sum(1)).mean()


def fit_found(examples: Sequence[Example], scorer: Scorer) -> dict[str, Floats]:
    """A logistic regression, by Newton's method."""
    inputs = np.array([page_inputs(each.inputs, scorer.score(each.inputs)) for each in examples])
    is_answered = np.array([example.is_right.any() for example in examples])
    usual, spread = inputs.mean(axis=0), inputs.std(axis=0).clip(0.02)
    standard = np.column_stack(((inputs - usual) / spread, np.ones(len(inputs))))
    penalty = np.diag(np.append(np.full(len(usual), FOUND_PENALTY * len(inputs)), 0))
    weights = np.zeros(len(penalty))
    for _ in range(10):
        chances = sigmoid(standard @ weights)
        slope = standard.T @ (chances - is_answered) + penalty @ weights
        weights -= np.linalg.solve(standard.T * (chances * (1 - chances)) @ standard + penalty, slope)
    found = weights[:-1] / spread
    return {"found": found, "found_bias": -np.quantile(inputs[is_answered] @ found, 1 - ANSWERED)}


def main() -> None:
    options = fit_options(__doc__, WEIGHTS_DIR, "encoded-questions.pickle").parse_args()
    records = records_with(["questions"], options.records, options.leave_out)
    check_enough(records)
    torch.set_num_threads(1)  # the matrices are too small to share out
    encoder, reranker = encoder_in_use(Settings(), "en"), reranker_in_use(Settings(), "en")
    if not (encoder and reranker):
        raise SystemExit("Run `dwellmark install` first.")
    options.out.mkdir(parents=True, exist_ok=True)

    examples = [example for record in records for example in examples_of(record)]
    english = [example for example in examples if example.layout.document.lang == "en"]
    scorer = fit_stage("words", examples, options.out)
    with cached(options.cache) as known:
        for example in english:
            add_meaning(example, scorer, encoder, known)
        scorer = fit_stage("meaning", english, options.out)
        shortlists = [shortlist_of(example, scorer, reranker, known) for example in english]
    add_reranking(english, shortlists)
    fit_stage("reranked", english, options.out)
    layer = {name: values.numpy().astype(np.float16) for name, values in tuned_layer(shortlists).items()}
    np.savez_compressed(options.out / WEIGHTS_NAME, allow_pickle=False, **layer)


if __name__ == "__main__":
    run(main)
