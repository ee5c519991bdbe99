"""The picks that a page may read are a stranger's, whatever the reader has done."""

import pytest

from support.articles import MIXED_NEWS, TOWN_NEWS
from support.host import Host, page_message


@pytest.mark.parametrize("record", [True, False])
def test_public_picks_are_those_of_an_empty_profile(tmp_path, record):
    questions = [{}, {"kappa": 1}, {"unit": "paragraph"}, {"unit": "keyword"}, {"method": "paper"}]
    with Host(tmp_path) as host:
        host.send(page_message(MIXED_NEWS, record=record))
        strangers = [host.summarize(ratio=0.3, **each)["picks"] for each in questions]
        for text, rating in [(strangers[0][0]["text"], -1), (TOWN_NEWS[-1], 1)]:
            start = "\n\n".join(MIXED_NEWS).index(text)
            host.ask("rate", tab=1, revision="r1", start=start, end=start + len(text), rating=rating)
        replies = [host.summarize(ratio=0.3, **each) for each in questions]
    assert replies[0]["picks"] != strangers[0]
    assert [reply["public_picks"] for reply in replies] == strangers


def test_a_topic_has_no_part_in_the_public_picks(tmp_path):
    with Host(tmp_path) as host:
        host.send(page_message(MIXED_NEWS))
        usual = host.summarize(count=2)["picks"]
        left_out = next(text for text in MIXED_NEWS if all(each["text"] not in text for each in usual))
        steered = host.summarize(count=2, focus=left_out)
    assert steered["picks"] != usual
    assert steered["public_picks"] == usual
