import json

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.evaluation.measures import pooled_quality, quality

TEXT = "Red fox runs. Blue hen sleeps. Green frog sings."


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))

    def evaluate(records, *options):
        lines = "\n".join(map(json.dumps, records))
        return CliRunner().invoke(app, ["evaluate", "-", "--method", "paper", *options], input=lines)

    return evaluate


def test_equations_7_to_9():
    assert quality(common=1, selected=2, labelled=4) == pytest.approx((1 / 2, 1 / 4, 1 / 3))
    assert quality(0, 0, 0) == (0, 0, 0)


def test_delort_adds_up_the_counts_before_dividing():
    assert pooled_quality([({0}, {0}), ({0, 1, 2}, {5})]) == pytest.approx((1 / 4, 1 / 2, 1 / 3))


def test_records_with_comments_give_delorts_tables(evaluate):
    records = [
        {"text": TEXT, "comments": [{"text": "blue hen, frog"}], "labels": {"gold": [[1]]}},
        {"text": TEXT, "comments": [{"text": "Thanks"}]},
    ]
    tables = json.loads(evaluate(records, "--json").stdout)
    rows = {(r["method"], r["ngram"], r["top"]): (r["precision"], r["recall"]) for r in tables["salience"]}
    assert (rows["paper", 2, 1], rows["paper", 2, 2], rows["generic", 2, 1]) == ((1, 1), (0.5, 1), (1 / 3, 1))
    assert [row["share"] for row in tables["longest_cues"][:4]] == [0.5, 0, 0.5, 0]
    assert "paper 2 2 0.500 1.000 0.667" in " ".join(evaluate(records).stdout.split())


def test_summaries_are_averaged_over_labellers(evaluate):
    # Whichever one sentence is picked, the first labeller has it among three and the second does not.
    rows = json.loads(evaluate([{"text": TEXT, "labels": {"gold": [[0, 1, 2], []]}}], "--json").stdout)
    assert len({(row["ratio"], row["kappa"]) for row in rows["summaries"]}) == 15
    for row in rows["summaries"]:
        assert (row["precision"], row["recall"], row["f"]) == pytest.approx((1 / 2, 1 / 6, 1 / 4))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [(None, "no record has labels"), ({"gold": [[3]]}, "line 1: labels.gold names sentence 3")],
)
def test_missing_or_impossible_labels_are_refused(evaluate, labels, cause):
    assert cause in str(evaluate([{"text": TEXT, "comments": [{"text": "Hm"}], "labels": labels}]).exception)
