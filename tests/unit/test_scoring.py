"""The scorer's arithmetic, its baselines and its labels, on texts small enough to check by eye."""

import gzip
import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.errors import DwellmarkError
from dwellmark.evaluation import baselines
from dwellmark.evaluation.labels import CommentLabel, Point, PressLabels, Question, Turn, read_labelled
from dwellmark.evaluation.scoring import (
    Discussion,
    Press,
    Reply,
    Seen,
    answer_outcomes,
    comment_outcomes,
    press_outcomes,
)
from dwellmark.salience.cue_index import Link
from dwellmark.summary.article import Article

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "shared/examples/labelled.jsonl"
RECORD = json.loads(EXAMPLE.read_text(encoding="utf-8"))
TEXT = "word " * 400  # its allowance is the least, 150 words


def words(first, end):
    return 5 * first, 5 * end - 1


@pytest.fixture
def example():
    return next(read_labelled(EXAMPLE))


def test_a_line_is_seen_from_nine_tenths_or_300_characters():
    assert [Seen(TEXT, [words(0, count)]).holds_any([words(0, 10)]) for count in (8, 9)] == [False, True]
    assert [Seen(TEXT, [words(0, count)]).holds_any([words(0, 200)]) for count in (74, 75)] == [False, True]


def test_a_word_that_is_shown_twice_counts_once():
    assert Seen(TEXT, [words(0, 10), words(0, 10), words(5, 30)], 20).holds_any([words(15, 20)])
    assert Seen("堆肥で温める", [(0, 6)]).word_count() == 3


def test_words_past_the_allowance_deliver_nothing_but_can_mislead_and_correct():
    early, late, unshown = [words(0, 10)], [words(160, 170)], [words(300, 310)]
    labels = PressLabels([Point(2, unshown + early), Point(1, late)], early, [Turn(late, unshown)])
    assert press_outcomes(TEXT, labels, Press([words(0, 180)], late[0])) == {
        "points": [2 / 3],
        "length": [1.2],
        "misleads": [True],
        "main_given": [True],
        "main_right": [False],
    }
    corrected = press_outcomes(TEXT, labels, Press([words(0, 180), *unshown], None))
    assert (corrected["misleads"], corrected["main_given"], corrected["main_right"]) == ([False], [False], [])


def test_an_answer_must_come_within_70_words():
    questions = [Question("Why?", [words(65, 75)]), Question("How?", [])]
    replies = [Reply(False, [[words(0, 75)], [words(10, 80)]]), Reply(False, [])]
    assert answer_outcomes(TEXT, questions, replies) == {
        "first": [False],
        "first_three": [True],
        "answered": [False],
        "refused": [True],
    }


def test_comments_are_scored_by_worth_their_strongest_link_and_marks():
    labels = {
        "best": CommentLabel("objection", 2, [1]),
        "general": CommentLabel("objection", 2, []),
        "fair": CommentLabel("addition", 1, [2]),
        "joke": CommentLabel("other", 0, [3]),
    }
    links = [Link("best", 0, 0.2), Link("best", 1, 0.9), Link("fair", 0, 0.5), Link("fair", 2, 0.4)]
    assert comment_outcomes(labels, Discussion(["joke", "best", "fair", "general"], links, [2, 3])) == {
        "worth": [0.5],
        "links": [True, False],
        "marks_found": [False],
        "marks_right": [True, False],
    }


@pytest.mark.parametrize(
    ("baseline", "has_the_end"), [(baselines.opening, False), (baselines.skim, True)], ids=["opening", "skim"]
)
def test_a_baseline_fills_the_allowance_and_no_more(example, baseline, has_the_end):
    press = baseline(Article(example.entry.document).layout)
    assert 0.95 < press_outcomes(RECORD["text"], example.press, press)["length"][0] <= 1
    assert press.main == example.press.main[0]
    assert (example.press.points[-1].spans[0] in press.shown) == has_the_end


def test_shared_words_find_an_answer_and_a_comments_sentence(example):
    layout = Article(example.entry.document).layout
    cost, _, rats = (
        baselines.bm25_reply(layout, baselines.Bm25(layout.terms), q) for q, _ in example.questions
    )
    assert (cost.candidates[0][0], rats.found) == (example.questions[0].answers[0], False)
    discussion = baselines.longest_and_overlap(example.entry.document, example.entry.comments, 2)
    assert discussion.worth_reading == ["c1", "c3", "c2"]
    assert [discussion.links[0].sentence] == example.comments["c1"].about == discussion.marked[:1]


def test_the_example_is_scored_as_the_commands_show_it(example, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))

    def output(command, *options):
        return CliRunner().invoke(app, [command, str(EXAMPLE), *options], catch_exceptions=False).stdout

    tables = json.loads(output("evaluate", "--json"))
    assert {name: [row["method"] for row in tables[name]] for name in ("press", "answers", "comments")} == {
        "press": ["default", "opening", "skim", "mead"],
        "answers": ["default", "bm25"],
        "comments": ["default", "baseline"],
    }
    shown = json.loads(output("summarize", "--key-points", "--json"))["shown"]
    expected = press_outcomes(RECORD["text"], example.press, Press(shown, None))
    for figure in ("points", "length"):
        assert [tables["press"][0][figure]] == expected[figure]
    assert tables["answers"][0]["cases"] == {"first": 2, "first_three": 2, "answered": 2, "refused": 1}
    assert re.search(r"all +opening +1 +0\.571", output("evaluate"))


def test_a_quarter_is_parted_by_language_and_genre():
    labels = {"points": [{"weight": 1, "any": [[0, 9]]}], "main": [], "turns": []}
    kinds = [("en", "news"), ("en", "list"), ("de", "news")]
    lines = [json.dumps({"text": "One. Two.", "lang": a, "genre": b, "labels": labels}) for a, b in kinds * 4]
    result = CliRunner().invoke(app, ["evaluate", "-", "--quarter", "1", "--json"], input="\n".join(lines))
    groups = {row["group"]: row["records"] for row in json.loads(result.stdout)["press"]}
    assert groups == {"all": 3, "English": 2, "English list": 1, "English news": 1, "other languages": 1}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"main": ["the heap"]}, r"labels.main: 'the heap' is in 3 lines"),
        ({"main": ["a heat pump"]}, r"labels.main: 'a heat pump' is not in the text"),
        ({"main": [[5, 9000]]}, r"labels.main: \[5, 9000\] is blank or outside"),
        ({"main": [[9, 5]]}, r"labels.main: \[9, 5\] is blank or outside"),
        ({"main": [[4]]}, r"a place is \[start, end\]"),
        ({"main": None}, "needs labels.main and labels.turns"),
        ({"points": None}, "labels.turns needs labels.points"),
        ({"points": [{"weight": 3, "any": ["pump"]}]}, r"labels.points\[0\].weight"),
        ({"questions": [{"question": " ", "any": []}]}, r"labels.questions\[0\]: the question is empty"),
        ({"comments": {"c1": {"kind": "other", "worth": 0, "about": []}}}, "lacks the comment 'c2'"),
        ({"comments": {"c9": {"kind": "other", "worth": 0, "about": []}}}, "names the comment 'c9'"),
        ({"links": [["c1", 99]]}, "labels.links names sentence 99"),
    ],
)
def test_a_bad_label_is_named_with_its_line(tmp_path, change, cause):
    labels = {name: value for name, value in (RECORD["labels"] | change).items() if value is not None}
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(RECORD)}\n\n{json.dumps(RECORD | {'labels': labels})}")
    with pytest.raises(DwellmarkError, match=f"a.jsonl line 3: .*{cause}"):
        list(read_labelled(tmp_path / "a.jsonl"))


def test_a_compressed_file_is_read_unless_it_is_cut_short(tmp_path, example):
    path, packed = tmp_path / "a.jsonl.gz", gzip.compress(EXAMPLE.read_bytes())
    path.write_bytes(packed)
    assert [record.press for record in read_labelled(path)] == [example.press]
    path.write_bytes(packed[:-20])
    with pytest.raises(DwellmarkError, match="damaged"):
        list(read_labelled(path))
