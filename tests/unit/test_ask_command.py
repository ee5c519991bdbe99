"""`dwellmark ask`."""

import json

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.errors import DwellmarkError
from dwellmark.semantics import ms_marco
from support.articles import TOWN_NEWS
from support.manual import ABOUT_RETENTION, MAC_COMMAND, MAC_SENTENCE, MANUAL, RETENTION, UNANSWERED, manual


@pytest.fixture(autouse=True)
def folder(new_profile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "manual.md").write_text(MANUAL, encoding="utf-8")


def run(*arguments, records=()):
    lines = "\n".join(map(json.dumps, records))
    return CliRunner().invoke(app, ["ask", *arguments], input=lines, catch_exceptions=False)


def record(name, *questions):
    return {"id": name, "text": "\n\n".join([*TOWN_NEWS, RETENTION]), "questions": questions}


def test_the_answer_is_printed_as_an_outline():
    said = run("manual.md", "install on a Mac").stdout  # here, even a topic is taken as a question
    assert said.startswith(f"Answer:\n## Installing\n{MAC_SENTENCE}\n    {MAC_COMMAND}\n")
    assert said.count("\n\nOr perhaps:\n") == 2


def test_it_says_first_when_there_is_no_answer():
    result = run("manual.md", UNANSWERED)
    assert result.exit_code == 0 and "Answer:" not in result.stdout
    assert result.stdout.startswith("This document probably has no answer.\n\nClosest:\n")
    assert "another language: ask in the document's (en)" in run("manual.md", "谁赢得了世界杯？").stdout


def test_json_gives_the_best_line_first_and_the_heading_last():
    reply, text = json.loads(run("manual.md", ABOUT_RETENTION, "--json").stdout), manual().text
    best = reply["answers"][0]
    shown = [text[start:end] for start, end in best["shown"]]
    assert (reply["id"], reply["question"], reply["found"]) == ("manual.md", ABOUT_RETENTION, True)
    assert (shown[0], shown[-1], best["heading"]) == (RETENTION, "Restoring", "Restoring")
    assert all(line in best["text"] for line in shown[:-1])


def test_a_bad_question_keeps_its_line_in_a_batch():
    records = [record("a", "", ABOUT_RETENTION), record("b"), record("c", "why " * 5000, UNANSWERED)]
    result = run("-", "--json", records=records)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["id"], each["found"], bool(each["answers"]), "error" in each) for each in replies] == [
        ("a", False, False, True),
        ("a", True, True, False),
        ("c", False, False, True),
        ("c", False, True, False),
    ]
    empty, huge = result.stderr.splitlines()
    assert "line 1: questions[0]: the question is empty" in empty and "line 3" in huge and "500" in huge
    assert result.exit_code == 1


def test_a_typed_question_replaces_those_of_each_record():
    said = run("-", ABOUT_RETENTION, records=[record("a\x1b", UNANSWERED), record("b")]).stdout
    headers = [line for line in said.splitlines() if line.startswith("==>")]
    assert headers == [f"==> a : {ABOUT_RETENTION} <==", f"==> b: {ABOUT_RETENTION} <=="]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [([], "there is no question"), ([""], "empty"), (["why " * 200], "at most"), (["caf\udce9?"], "UTF-8")],
)
def test_an_unusable_question_is_refused(typed, cause):
    with pytest.raises(DwellmarkError, match=cause):
        run("manual.md", *typed)


def test_a_damaged_reranker_is_named_once_and_the_answers_still_come(tmp_path, monkeypatch):
    (damaged := tmp_path / "model.onnx").write_text("cut short")
    monkeypatch.setattr(ms_marco, "model_path", lambda: damaged)
    result = run("-", "--json", records=[record(name, ABOUT_RETENTION) for name in "ab"])
    assert [json.loads(line)["found"] for line in result.stdout.splitlines()] == [True, True]
    assert result.stderr.count("is damaged; run `dwellmark install`") == 1 and result.exit_code == 0
