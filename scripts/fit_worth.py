"""Fits the models that judge comments, and writes salience/worth_weights.json.

Records need `labels.comments`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from fitting import check_enough, fit_options, records_with, run
from scipy import optimize, sparse, special

from dwellmark.arrays import Floats
from dwellmark.evaluation.labels import BEST, Labelled
from dwellmark.paths import encoder_dir
from dwellmark.salience.commenters import commenters_of
from dwellmark.salience.replies import Reply, read_replies
from dwellmark.salience.wording import word_share
from dwellmark.salience.worth_features import (
    Encode,
    comment_vectors,
    meaning_table,
    post_meanings,
    thread_table,
)
from dwellmark.salience.worth_weights import WEIGHTS, Linear
from dwellmark.semantics.encoder import DIMENSIONS, Encoder
from dwellmark.text.document import Document

FEWEST_POSTS = 12  # that use a word, for it to get a weight: rarer words name subjects, which do not travel
# The prior's standard deviation, for the weight of a standardised feature, a word and a vector's component.
FEATURE_PRIOR, WORD_PRIOR, VECTOR_PRIOR = 0.15, 1.0, 0.7
SUBSTANCE_SHARE = 0.5  # of the loss for worth: how much the step from 0 to 1 counts, beside that from 1 to 2
KINDS = {"aside": ["other"], "disputes": ["objection", "correction"]}

Loss = Callable[[Floats], tuple[float, Floats]]  # from scores to the loss and its gradient


class Post(NamedTuple):
    document: Document
    replies: list[Reply]
    table: Floats
    meanings: Floats | None
    worth: Floats
    kinds: list[str]


def post_of(record: Labelled, encode: Encode) -> Post:
    document, comments = record.entry.document, record.entry.comments
    replies = read_replies(comments, commenters_of(comments), range(len(comments)))
    labels = [record.comments[comment.id] for comment in comments]
    meanings = None
    if document.lang == "en":
        meanings = meaning_table(comment_vectors(replies, encode), post_meanings(document, encode))
    table = thread_table(document, replies, record.entry.is_thread)
    worth = np.array([label.worth for label in labels], float)
    kinds = [label.kind for label in labels]
    return Post(document, replies, table, meanings, worth, kinds)


def logistic(truth: Floats) -> Loss:
    return lambda s: (float((np.logaddexp(0, s) - truth * s).sum()), special.expit(s) - truth)


def graded(posts: Sequence[Post]) -> Loss:
    """A softmax over each post's comments for the best ones, and a logistic loss for having substance."""
    worth = np.concatenate([post.worth for post in posts])
    owner = np.repeat(np.arange(len(posts)), [len(post.worth) for post in posts])
    best, substance = (worth == BEST) * 1.0, logistic((worth > 0) * 1.0)
    counts = np.bincount(owner, best)

    def loss(scores: Floats) -> tuple[float, Floats]:
        odds = np.exp(scores)
        totals = np.bincount(owner, odds)
        value, slope = substance(scores)
        return (
            float(counts @ np.log(totals) - best @ scores) + SUBSTANCE_SHARE * value,
            odds * (counts / totals)[owner] - best + SUBSTANCE_SHARE * slope,
        )

    return loss


def table_of(post: Post, name: str) -> Floats:
    if name.endswith("encoded") and post.meanings is not None:
        return np.column_stack([post.table, post.meanings])
    return post.table if name.startswith("worth") else np.array([r.wording.shape for r in post.replies])


def fit(posts: Sequence[Post], name: str) -> Linear:
    judged, reads = name.split()
    posts = [post for post in posts if reads == "any" or post.document.lang == "en"]
    table = np.vstack([table_of(post, name) for post in posts])
    mean, scale = table.mean(axis=0), FEATURE_PRIOR / (table.std(axis=0) + 0.02)
    if reads == "encoded":
        scale[-2 * DIMENSIONS :] = VECTOR_PRIOR
    users = Counter(word for post in posts for word in {w for r in post.replies for w in r.wording.words})
    words = sorted(word for word, count in users.items() if count >= FEWEST_POSTS and reads != "any")
    column = {word: index for index, word in enumerate(words)}
    bag = sparse.lil_array((len(table), len(words)))
    for row, wording in enumerate(reply.wording for post in posts for reply in post.replies):
        bag[row, [column[w] for w in wording.words if w in column]] = WORD_PRIOR * word_share(wording)
    dense, bag = np.column_stack([(table - mean) * scale, np.ones(len(table))]), bag.tocsr()
    truth = np.concatenate(
        [np.isin(post.kinds, KINDS[judged]) if judged in KINDS else post.worth > 0 for post in posts]
    )
    loss, split = graded(posts) if judged == "worth" else logistic(truth * 1.0), dense.shape[1]

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, slope = loss(dense @ weights[:split] + bag @ weights[split:])
        return value + float(weights @ weights) / 2, np.concatenate([slope @ dense, bag.T @ slope]) + weights

    found = optimize.minimize(
        objective, np.zeros(split + len(words)), jac=True, method="L-BFGS-B", tol=1e-6
    ).x
    columns = (found[: split - 1] * scale).round(4)
    by_word = dict(zip(words, (found[split:] * WORD_PRIOR).round(3).tolist(), strict=True))
    return Linear(round(float(found[split - 1] - columns @ mean), 4), columns.tolist(), by_word)


def fit_all(posts: Sequence[Post]) -> dict[str, Linear]:
    names = [
        f"{judged} {reads}" for judged in ("substantial", "aside", "worth") for reads in ("any", "english")
    ]
    return {name: fit(posts, name) for name in [*names, "worth encoded", "disputes encoded"]}


def main() -> None:
    options = fit_options(__doc__, WEIGHTS.parent).parse_args()
    records = records_with(["comments"], options.records, options.leave_out)
    check_enough(records)
    encode = Encoder(encoder_dir()).encode
    weights = fit_all([post_of(record, encode) for record in records])
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / WEIGHTS.name).write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    run(main)
