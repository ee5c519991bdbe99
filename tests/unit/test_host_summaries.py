"""Ratings and PDFs, through the host process."""

import pytest

from support.articles import FIRST_TEXTS, MIXED_NEWS, SECOND_TEXTS, TOWN_NEWS
from support.host import Host, page_message, page_of_pdf
from support.pdf_files import make_pdf


@pytest.fixture
def host(models, tmp_path):
    with Host(tmp_path) as running:
        running.send(page_message(MIXED_NEWS))
        yield running


def span_of(text, paragraphs=MIXED_NEWS):
    start = "\n\n".join(paragraphs).index(text)
    return start, start + len(text)


def rate(host, text, rating, tab=1, paragraphs=MIXED_NEWS, revision="r1"):
    start, end = span_of(text, paragraphs)
    return host.ask("rate", tab=tab, revision=revision, start=start, end=end, rating=rating)


def picks(host, **fields):
    return {pick["text"]: pick for pick in host.summarize(**{"ratio": 0.3, **fields})["picks"]}


def test_less_removes_a_pick_more_keeps_one_and_both_can_be_taken_back(host):
    before = picks(host)
    rate(host, TOWN_NEWS[0], -1)
    rate(host, TOWN_NEWS[-1], 1)
    after = picks(host, same_evidence=True)
    assert TOWN_NEWS[0] in before.keys() - after.keys()
    assert (after[TOWN_NEWS[-1]]["liked"], after[TOWN_NEWS[-1]]["reason"]) == (True, {"kind": "liked"})
    rate(host, TOWN_NEWS[0], 0)
    rate(host, TOWN_NEWS[-1], 0)
    assert picks(host) == before
    assert rate(host, TOWN_NEWS[0], 1, revision="stale")["code"] == "bad_input"


def test_a_keyword_can_be_rated(host):
    assert "budget" in picks(host, unit="keyword")
    rate(host, "budget", -1)
    rate(host, "lorries", 1)
    after = picks(host, unit="keyword")
    assert "budget" not in after
    assert after["lorries"]["liked"]


@pytest.mark.parametrize("record", [True, False])
def test_a_rating_moves_other_pages_unless_its_own_is_not_recorded(host, tmp_path, record):
    paragraphs = [*TOWN_NEWS[:3], *FIRST_TEXTS["stars"]]
    host.send(page_message(paragraphs, tab=2, record=record))
    rate(host, paragraphs[-1], 1, 2, paragraphs)
    assert picks(host, tab=2)[paragraphs[-1]]["liked"]
    assert (SECOND_TEXTS["stars"] in picks(host)) == record
    assert (tmp_path / "profile.sqlite").exists() == record


@pytest.mark.parametrize("rating", [1, -1])
def test_ratings_of_personal_picks_tune_kappa_unless_it_is_fixed(host, rating):
    host.send({"type": "selected", "tab": 1, "span": span_of(TOWN_NEWS[-2]), "copied": True})
    assert picks(host)[TOWN_NEWS[-2]]["reason"] == {"kind": "selected"}
    rate(host, TOWN_NEWS[-2], rating)
    assert (host.summarize()["kappa"] - 0.5) * rating > 0
    assert host.summarize(kappa=0.3)["kappa"] == 0.3


def test_a_pdf_is_summarised_and_leaves_no_trace(host, tmp_path):
    data = make_pdf([[(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]])
    host.upload(data)
    host.send(page_of_pdf(host.ask("read_pdf", tab=-1), tab=-1, record=False))
    summary = host.summarize(tab=-1)
    assert summary["picks"][0]["text"] == TOWN_NEWS[0]
    assert 0 < summary["seconds"] < 15 < summary["article_seconds"] < 40  # 85 words
    assert not (tmp_path / "profile.sqlite").exists()
