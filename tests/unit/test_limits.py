"""Limits that depend on each other, or that the schemas cannot enforce."""

import json
from pathlib import Path

from dwellmark.library.articles import Source
from dwellmark.library.entries import passages_on
from dwellmark.library.keeping import Passage, keep
from dwellmark.wire import limits
from support.host import Host

RECORD = Path(__file__).resolve().parents[2] / "shared/record.schema.json"


def test_a_page_can_be_forgotten_by_the_longest_address_that_it_can_be_kept_under(tmp_path):
    url = ("https://example.org/" + "otters/" * 10_000)[: limits.MAX_URL_CHARS]
    passage = {"text": "They hold hands.", "before": "", "after": "", "start": 0}
    with Host(tmp_path) as host:
        assert host.ask("keep", url=url, title="Otters", lang="en", **passage)["type"] == "kept"
        assert host.ask("forget", target={"scope": "page", "name": url})["type"] == "forgotten"
        assert host.ask("list_library", offset=0, limit=1)["entries"] == []


def test_articles_that_may_be_the_same_stay_within_their_limit(new_profile):
    for number in range(limits.MAX_SIMILAR_ARTICLES):
        for url, title in (f"/item?id={number}", "Other"), (f"/moved/{number}", "Otters"):
            keep(new_profile, Source(f"https://example.org{url}", title), Passage(url, "", "", 0))
    with new_profile.transaction() as db:
        found = passages_on(db, Source("https://example.org/item?id=none", "Otters"))
    assert 0 < len(found) <= limits.MAX_SIMILAR_ARTICLES


def test_a_record_has_the_limits_of_a_page():
    """Its schema is published for use alone, so it cannot refer to the protocol's."""
    fields = {
        name: each.get("properties") for name, each in json.loads(RECORD.read_text())["definitions"].items()
    }
    assert fields["Record"]["text"]["maxLength"] == limits.MAX_TEXT_CHARS
    assert fields["Record"]["comments"]["maxItems"] == limits.MAX_COMMENTS
    assert fields["RecordComment"]["text"]["maxLength"] == limits.MAX_COMMENT_CHARS
    assert fields["RecordKept"]["note"]["maxLength"] == limits.MAX_KEPT_CHARS
    assert fields["RecordBlock"]["level"]["maximum"] == limits.MAX_HEADING_LEVEL
