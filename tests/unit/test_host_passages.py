"""Passages from the page's comments, from threads elsewhere and from pasted feedback."""

import pytest

from dwellmark.host.threads import MOST_THREADS
from support.articles import TOWN_NEWS
from support.host import Host, page_message

ARTICLE = ["🍞 " + TOWN_NEWS[0], *TOWN_NEWS[1:]]
OWN = {"id": "c1", "author": "ann", "text": f"😀 Well.\n> {TOWN_NEWS[3]}\nNever."}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home")) as host:
        yield host


@pytest.fixture
def host(running):
    running.send({"type": "drop_threads"})
    running.send(page_message(ARTICLE, url="https://www.example.org/news/?id=4", comments=[OWN]))
    return running


def passages(host, **fields):
    return host.ask("find_passages", **{"tab": 1, "method": "default", **fields})


def send_thread(host, about, number=0):
    comments = [{"id": "c1", "author": "bo", "text": f"> {TOWN_NEWS[5]}\nTypical."}]
    url = f"https://news.example/item?id={number}"
    host.send({"type": "thread", "url": url, "site": "News", "about": about, "comments": comments})


def cut(text, start, end):
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


@pytest.mark.parametrize("padding", ["", "So much to say. " * 100])
def test_offsets_are_utf16_in_the_article_and_in_the_excerpt(host, padding):
    host.send({"type": "comments", "tab": 1, "comments": [OWN | {"text": padding + OWN["text"] + padding}]})
    (passage,) = passages(host)["passages"]
    (reaction,) = passage["reactions"]
    assert cut("\n\n".join(ARTICLE), passage["start"], passage["end"]) == TOWN_NEWS[3]
    assert [cut(reaction["text"], *span) for span in reaction["shared"]] == [TOWN_NEWS[3][:-1]]
    assert len(reaction["text"]) < 800


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_thread_adds_labelled_passages_and_changes_nothing_that_a_page_can_read(host, method):
    before = {p["text"] for p in passages(host, method=method)["passages"] if p["public"]}
    send_thread(host, "http://example.org/news?utm_source=x&id=4#top")
    reply = passages(host, method=method)
    assert {p["text"] for p in reply["passages"] if p["public"]} == before
    (added,) = (p for p in reply["passages"] if p["text"] == TOWN_NEWS[5])
    assert added["marked"]
    assert reply["sources"][added["reactions"][0]["source"]]["site"] == "News"


def test_threads_about_other_pages_and_old_threads_are_not_used(host):
    send_thread(host, "https://www.example.org/news/?id=4")
    for number in range(1, MOST_THREADS + 1):
        assert len(passages(host)["sources"]) == 2
        send_thread(host, "https://www.example.org/news/?id=5", number)
    assert [source["kind"] for source in passages(host)["sources"]] == ["page"]


def test_pasted_feedback_counts_for_one_answer(host):
    reply = passages(host, feedback=f"A fair report.\r\n\r\n> {TOWN_NEWS[1]}\r\n\r\nWhich roads?")
    (pasted,) = (p for p in reply["passages"] if not p["public"])
    assert (pasted["text"], reply["sources"][1]) == (TOWN_NEWS[1], {"kind": "pasted", "comments": 2})
    assert pasted["reactions"][0]["text"].endswith("Which roads?")
    assert len(passages(host)["passages"]) == 1
