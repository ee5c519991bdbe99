"""What holds for the summary of any text, at any setting."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.wire.record import RecordReading
from support.articles import TOWN_NEWS
from support.summaries import ASIDE, TREES, document_of, learn_selection

PARTS = [
    *TOWN_NEWS[:3],
    *("She agreed.", "First, dig.", "Second, plant it.", "Q: Why?", "Why not?", "Tools:", "Term", "It is."),
    *("12.", "—", "🦦", "\n", "$x^2$", "她同意了。", "Sie ist müde.", "a" * 300),
]
KINDS = ["paragraph"] * 4 + ["heading", "item", "quote", "caption", "code", "table", "reference"]
texts = st.lists(st.sampled_from(PARTS) | st.text(max_size=12), min_size=1, max_size=4).map(" ".join)
pieces = st.builds(
    lambda text, kind, is_bold: Piece(text, kind, ((0, len(text)),) * is_bold),
    texts.filter(str.strip),
    st.sampled_from(KINDS),
    st.booleans(),
)


@pytest.fixture
def summarizer(either_model, new_profile):
    learn_selection(document_of(TREES), ASIDE)
    return Summarizer(new_profile)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    blocks=st.lists(pieces, min_size=1, max_size=8),
    lang=st.sampled_from(["en", "en", ""]),
    count=st.integers(1, 6),
    kappa=st.sampled_from([None, 0, 1]),
    unit=st.sampled_from(["sentence", "paragraph", "keyword"]),
    how=st.sampled_from([("default", ""), ("default", "road budget"), ("paper", "")]),
    is_selected=st.booleans(),
)
def test_scores_are_finite_and_picks_and_context_lie_in_order(
    summarizer, blocks, lang, count, kappa, unit, how, is_selected
):
    document, (method, focus) = join_pieces(blocks, lang=lang), how
    reading = RecordReading(selected=[[0, len(blocks[0].text)]] * is_selected)
    analysis = summarizer.analyse(document, reading)
    summary = analysis.summarize(0.2, kappa, unit, method, count=count, focus=focus)
    assert len(summary.scores) == len(document.sentences)
    assert (np.abs(summary.scores) < 1e4).all()
    assert len(summary.picks) <= count
    assert sorted(pick.rank for pick in summary.picks) == list(range(len(summary.picks)))
    assert len(set(summary.order)) == len(summary.order)
    assert set(summary.order) <= set(range(len(document.sentences)))
    assert sum(pick.is_main for pick in summary.picks) <= 1
    assert [pick.start for pick in summary.picks] == sorted({pick.start for pick in summary.picks})
    for pick in summary.picks:
        assert pick.text == document.text[pick.start : pick.end]
        spans = sorted([*pick.context, pick[:2]])
        edges = [0, *(edge for span in spans for edge in span), len(document.text)]
        assert pick.context == sorted(pick.context)
        assert edges == sorted(edges)
