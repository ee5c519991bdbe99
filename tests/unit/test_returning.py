"""Where reading stopped, what is new on a page, and what was passed over."""

from contextlib import closing
from dataclasses import replace

import pytest

from dwellmark.history.returning import on_return, past_readings
from dwellmark.history.unfinished import unfinished_pages
from dwellmark.profile.reading_records import merge_reading, reading_records
from dwellmark.profile.store import Profile
from dwellmark.text.document import make_document
from support.host import Host, now_ms, page_message
from support.returning import URL, long_article, screens, visit

ARTICLE = long_article()
HALF, WHOLE = screens(0, 15), screens(0, 30)
NEWS = (
    "The council has since voted to close the upper lock for repairs, which will last all through the summer."
)


def back_at(profile, paragraphs=ARTICLE, url=URL, file=""):
    document = replace(make_document("\n\n".join(paragraphs), url=url, lang="en"), file=file)
    found = on_return(document, past_readings(profile, document), now_ms())
    if found is None:
        return None
    place = found.place and document.text.count("\n\n", 0, found.place[0])
    return found._replace(place=place, changes=[document.text[a:b] for a, b in found.changes])


def with_block(text, at=10):
    return [*ARTICLE[:at], text, *ARTICLE[at:]]


@pytest.mark.parametrize("last", [[], [(18, 0.3), (22, 0.3), (27, 60)], [(6, 0.3), (0, 60)], [(20, 3)]])
def test_the_place_is_where_they_last_read_and_not_where_they_flung_to(new_profile, last):
    visit(new_profile, ARTICLE, HALF + last)
    found = back_at(new_profile)
    assert found.place in (12, 13) and not found.is_finished
    assert 0.4 < found.share_read < 0.7
    assert [page.address for page in unfinished_pages(new_profile, now_ms())] == [URL]


def test_a_glance_says_nothing_and_a_finished_article_has_no_place(new_profile):
    visit(new_profile, ARTICLE, [(6, 9)], hours_ago=72)
    assert back_at(new_profile) is None
    visit(new_profile, ARTICLE, HALF, hours_ago=48)
    visit(new_profile, ARTICLE, [*screens(15, 30), (6, 20)])
    found = back_at(new_profile)
    assert (found.is_finished, found.place) == (True, None)
    assert unfinished_pages(new_profile, now_ms()) == []


def test_reloads_are_one_sitting(new_profile):
    for hours_ago in (0.7, 0.4, 0.1):
        visit(new_profile, ARTICLE, screens(0, 21), hours_ago)
    assert back_at(new_profile) is None
    visit(new_profile, ARTICLE, screens(0, 9), hours_ago=5)
    assert back_at(new_profile).place in (6, 7)


def test_the_place_survives_another_address_an_edit_and_a_merge(new_profile, tmp_path, monkeypatch):
    visit(new_profile, ARTICLE, HALF)
    visit(new_profile, ARTICLE, HALF, url="https://a.example/get?id=7", file="a" * 64)
    with new_profile.transaction() as db:
        records = list(reading_records(db))
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "other"))
    with closing(Profile()) as other:
        with other.transaction(write=True) as db:
            assert all(merge_reading(other, db, record) for record in records)
        place = back_at(other).place
        found = back_at(other, with_block(NEWS, 2), "http://www.canals.example/long-read/?utm_source=x#top")
        assert (found.place, found.changes) == (place + 1, [NEWS])
        assert back_at(other, url="https://b.example/copy.pdf", file="a" * 64).place == place
        assert back_at(other, [*ARTICLE[:12], *ARTICLE[14:]]).place == 11
        links = {page.address: page.is_link for page in unfinished_pages(other, now_ms())}
        assert links == {URL: True, "https://a.example/get": False}


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        (
            "A yearly licence costs £120 for a small boat.",
            "A yearly licence costs £150 for a small boat.",
            True,
        ),
        ("About 3.5 million people came.", "About 35 million people came.", True),
        ("It was updated on 3 March 2024 at 9:15 am.", "It was updated on April 11, 2025 at 17:40.", False),
        ("Ann wrote this 3 hours ago.", "Ann wrote this a day ago.", False),
        ("This story has 1,204 views and 9 comments.", "This story has 2.1k views and 14 comments.", False),
        ("Aktualisiert vor 3 Stunden von Anna", "Aktualisiert vor 5 Stunden von Anna", False),
        ("Ten towpaths to walk before you die", "Why nobody builds aqueducts any more", False),
        ("Buy our boots today and save!", "Try the best mattress of the year!", False),
        (f"Sponsored: {ARTICLE[0][::-1]}", f"Sponsored: {NEWS}", False),
        ("The upper lock stays open for now.", NEWS, True),
    ],
)
def test_a_changed_figure_is_a_change_and_a_date_or_teaser_is_none(new_profile, before, after, is_change):
    visit(new_profile, with_block(before, 20), HALF)  # never scrolled to
    assert back_at(new_profile, with_block(before, 20)).changes == []
    assert back_at(new_profile, with_block(after, 20)).changes == [after] * is_change


def test_more_text_at_the_end_is_new_only_to_a_user_who_got_there(new_profile):
    visit(new_profile, ARTICLE, HALF, hours_ago=48)
    assert back_at(new_profile, [*ARTICLE, NEWS]).changes == []
    visit(new_profile, ARTICLE, WHOLE)
    assert back_at(new_profile, [*ARTICLE, NEWS]).changes == [NEWS]
    assert back_at(new_profile, [*ARTICLE, *long_article(1, 40)]).changes == []


def test_a_new_sentence_that_shares_its_mark_with_an_old_one_does_not_part_what_loaded_late(new_profile):
    visit(new_profile, ARTICLE, WHOLE)
    more = long_article(1, 40)
    more[20] += f" {ARTICLE[3].split('. ')[1]}."  # the same words have the same mark under every key
    assert back_at(new_profile, [*ARTICLE, *more]).changes == []


def test_another_text_and_a_reading_from_a_release_claim_no_change(new_profile):
    visit(new_profile, ARTICLE, HALF)
    assert back_at(new_profile, [ARTICLE[0], *long_article(1)]) is None
    with new_profile.transaction(write=True) as db:
        db.execute("UPDATE readings SET marks = NULL, progress = NULL")
    found = back_at(new_profile, with_block(NEWS))
    assert (found.is_finished, found.place, found.changes) == (False, None, [])


def pushed(host, is_wanted):
    waiting, host.passed_over = host.passed_over, []
    while not (
        (message := waiting.pop(0) if waiting else host.receive())["type"] == "memory" and is_wanted(message)
    ):
        pass
    return message


def test_the_host_tells_of_a_return_but_not_of_what_was_unfolded_or_forgotten(new_profile):
    visit(new_profile, ARTICLE, HALF)
    changed = with_block(f"😀 {NEWS}")
    with Host(new_profile.path.parent) as host:
        host.send(page_message(changed, url=URL, record=False))
        assert "earlier" not in host.ask("get_memory", tab=1)
        host.send(page_message(changed, url=URL))
        host.ask("get_memory", tab=1)
        unfolded = [*changed[:20], *long_article(1, 2), *changed[20:]]
        host.send(page := page_message(unfolded, url=URL, revision="r2"))
        memory = host.ask("get_memory", tab=1)
        assert [each["text"] for each in memory["new_passages"]] == [changed[10]]
        place, units = memory["earlier"]["place"], page["text"].encode("utf-16-le")
        assert units[2 * place["start"] : 2 * place["end"]].decode("utf-16-le") == place["text"]
        assert [each["url"] for each in host.ask("list_unfinished")["pages"]] == [URL]
        host.ask("forget", target={"scope": "site", "name": "canals.example"})
        assert pushed(host, lambda memory: "earlier" not in memory)["new_passages"] == []
        assert host.ask("list_unfinished")["pages"] == []


def test_the_key_points_passed_over_are_pushed_and_are_those_of_a_press(new_profile):
    visit(new_profile, ARTICLE, screens(0, 6), hours_ago=0.1)
    page = page_message(ARTICLE, url=URL)
    blocks = page["blocks"]

    def shown_in_the_middle():
        picks = [pick for pick in host.press()["picks"] if not (pick.get("folded") or pick.get("personal"))]
        return [pick["start"] for pick in picks if blocks[6]["start"] <= pick["start"] < blocks[27]["start"]]

    with Host(new_profile.path.parent) as host:
        host.send(page)
        assert host.ask("get_memory", tab=1)["passed_over"] == []
        host.show([blocks[27]["start"], blocks[29]["end"]], now_ms() - 3000)
        points = pushed(host, lambda memory: memory["passed_over"])["passed_over"]
        assert [point["start"] for point in points] == shown_in_the_middle()
        host.ask("rate", tab=1, revision="r1", start=points[0]["start"], end=points[0]["end"], rating=-1)
        left = pushed(host, lambda memory: points[0] not in memory["passed_over"])["passed_over"]
        assert [point["start"] for point in left] == shown_in_the_middle()
