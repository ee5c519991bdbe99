"""Runs the product and its baselines on labelled records, and adds up their scores by kind of document."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from dwellmark.answers.asking import ask
from dwellmark.errors import DwellmarkError
from dwellmark.evaluation import baselines
from dwellmark.evaluation.labels import Labelled
from dwellmark.evaluation.scoring import (
    Discussion,
    Outcomes,
    Press,
    Reply,
    answer_outcomes,
    comment_outcomes,
    press_outcomes,
    word_count,
)
from dwellmark.evaluation.summaries import analysed
from dwellmark.history.asking import models_for
from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.files import located
from dwellmark.salience.methods import find_salience
from dwellmark.salience.verdicts import Memory
from dwellmark.salience.worth import worth_reading
from dwellmark.semantics.in_use import encoder_if_usable, table_if_usable
from dwellmark.summary.article import Article
from dwellmark.wire.summary import SummaryMethod

_LONG_WORDS = 4400

Row = dict[str, object]
ByMethod = dict[str, Outcomes]


def press_table(records: Sequence[Labelled], method: SummaryMethod) -> list[Row]:
    summarizer = Summarizer()

    def score(record: Labelled) -> ByMethod:
        assert record.press
        analysis = analysed(summarizer, record)
        summary, layout = analysis.key_points(method=method), analysis.article.layout
        main = next((pick[:2] for pick in summary.unfolded if pick.is_main), None)
        presses = {
            method: Press(summary.shown, main),
            "opening": baselines.opening(layout),
            "skim": baselines.skim(layout),
            "mead": baselines.mead(layout),
        }
        text = record.entry.document.text
        return {name: press_outcomes(text, record.press, press) for name, press in presses.items()}

    return _table(records, score)


def answers_table(records: Sequence[Labelled]) -> list[Row]:
    def score(record: Labelled) -> ByMethod:
        article = Article(record.entry.document)
        models, warning = models_for(article.document.lang)
        if warning:  # figures made without a model would pass for the real ones
            raise DwellmarkError(warning)
        index, replies = baselines.Bm25(article.layout.terms), defaultdict(list)
        for question in record.questions:
            answers = ask(article, question.text, models)
            replies["default"].append(
                Reply(answers.found, [each.with_heading for each in answers.candidates])
            )
            replies["bm25"].append(baselines.bm25_reply(article.layout, index, question.text))
        text = article.document.text
        return {name: answer_outcomes(text, record.questions, own) for name, own in replies.items()}

    return _table(records, score)


def comments_table(records: Sequence[Labelled], method: SummaryMethod) -> list[Row]:
    def score(record: Labelled) -> ByMethod:
        post, comments, memory = record.entry.document, record.entry.comments, Memory()
        table = table_if_usable(post.lang)
        found = find_salience(
            post, comments, method, table=table, encoder_for=encoder_if_usable, memory=memory
        )
        best = worth_reading(post, comments, memory.vectors, is_thread=record.entry.is_thread)
        discussions = {
            method: Discussion([each.reply.comment.id for each in best], found.links, found.selected),
            "baseline": baselines.longest_and_overlap(post, comments, len(found.selected)),
        }
        return {name: comment_outcomes(record.comments, own) for name, own in discussions.items()}

    return _table(records, score)


def _table(records: Sequence[Labelled], score: Callable[[Labelled], ByMethod]) -> list[Row]:
    """A row for each group and method. A group of the same records as a wider one is left out."""
    scored, members = [], defaultdict(list)
    for number, record in enumerate(records):
        with located(record.entry.place):
            scored.append(score(record))
        for group in _groups(record):
            members[group].append(number)
    names = {tuple(members[group]): group for group in sorted(members, key=_group_order, reverse=True)}
    return [
        {"group": group, "method": method} | _means([scored[number][method] for number in members[group]])
        for group in sorted(names.values(), key=_group_order)
        for method in scored[0]
    ]


def _groups(record: Labelled) -> list[str]:
    """Only English is parted by genre: other languages have no encoder, and would blur the comparison."""
    document = record.entry.document
    by_kind = ["English", f"English {record.genre}".strip()] if document.lang == "en" else ["other languages"]
    return ["all", *set(by_kind), *["long"] * (word_count(document.text) > _LONG_WORDS)]


def _group_order(group: str) -> tuple[bool, str]:
    return group != "all", group


def _means(scored: Sequence[Outcomes]) -> Row:
    cases = {figure: [value for outcomes in scored for value in outcomes[figure]] for figure in scored[0]}
    return {
        "records": len(scored),
        **{figure: fmean(values) if values else None for figure, values in cases.items()},
        "cases": {figure: len(values) for figure, values in cases.items()},
    }
