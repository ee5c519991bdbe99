"""Passages from the page's comments, from threads elsewhere and from pasted feedback."""

import pytest

from dwellmark.wire.limits import MAX_THREADS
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
    for number in range(1, MAX_THREADS + 1):
        assert len(passages(host)["sources"]) == 2
        send_thread(host, "https://www.example.org/news/?id=5", number)
    assert [source["kind"] for source in passages(host)["sources"]] == ["page"]


def test_pasted_feedback_counts_for_one_answer(host):
    reply = passages(host, feedback=f"A fair report.\r\n\r\n> {TOWN_NEWS[1]}\r\n\r\nWhich roads?")
    (pasted,) = (p for p in reply["passages"] if not p["public"])
    assert (pasted["text"], reply["sources"][1]) == (TOWN_NEWS[1], {"kind": "pasted", "comments": 2})
    assert pasted["reactions"][0]["text"].endswith("Which roads?")
    assert len(passages(host)["passages"]) == 1


def quoting(sentence, author, answer="Typical.", name=None):
    return {"id": name or author, "author": author, "text": f"> {TOWN_NEWS[sentence]}\n{answer}"}


def send_view(host, url, site, comments):
    about = "https://www.example.org/news/?id=4"
    host.send({"type": "thread", "url": url, "site": site, "about": about, "comments": comments})


def test_one_name_on_two_sites_is_two_readers_and_a_comment_seen_twice_is_one(host):
    ann, unsigned = quoting(3, "ann"), quoting(3, "", "Hm.", "c2")
    send_view(host, "https://old.forum.example/t/1/c2", "Forum", [unsigned | {"id": "c0"}])
    send_view(host, "https://www.forum.example/t/1", "Forum", [ann, unsigned])
    send_view(host, "https://example.org/news/comments", "Example", [OWN])
    reply = passages(host)
    (passage,) = reply["passages"]
    assert (passage["readers"], len(passage["reactions"])) == (3, 3)
    assert [source["comments"] for source in reply["sources"]] == [1, 2]


def test_the_paragraphs_of_a_pasted_review_are_one_reader(host):
    review = "\n\n".join(f'"{TOWN_NEWS[1]}" {remark}' for remark in ("Why?", "Since when?", "Prove it."))
    (pasted,) = (p for p in passages(host, feedback=review)["passages"] if not p["public"])
    assert (pasted["readers"], len(pasted["reactions"])) == (1, 3)


def test_everyone_who_quotes_a_passage_can_be_read_whole(host):
    comments = [quoting(3, f"u{number}", f"Remark {number}. " * 150) for number in range(45)]
    host.send({"type": "comments", "tab": 1, "comments": comments})
    (passage,) = passages(host)["passages"]
    assert passage["readers"] == 45
    assert {reaction["whole"] for reaction in passage["reactions"]} == {c["text"] for c in comments}


def test_the_reply_says_how_many_passages_the_cap_for_one_commenter_holds_back(host):
    assert "held_back" not in passages(host)
    loud = [quoting(sentence, "loud", name=str(sentence)) for sentence in range(1, 6)]
    host.send({"type": "comments", "tab": 1, "comments": [*loud, {"id": "q", "text": "Thanks!"}]})
    assert passages(host)["held_back"] == 2


def test_a_quick_answer_has_the_quotations_and_says_that_more_is_to_come(host):
    chat = [{"id": str(number), "text": f"Chat number {number}. " * 20} for number in range(60)]
    host.send({"type": "comments", "tab": 1, "comments": [*chat, OWN]})
    quick = passages(host, quick=True)
    assert (quick["partial"], [p["text"] for p in quick["passages"] if p["public"]]) == (True, [TOWN_NEWS[3]])
    assert "partial" not in passages(host)
    assert "partial" not in passages(host, quick=True)


def test_one_quotation_is_one_passage_and_a_thread_cannot_stretch_a_public_one(host):
    own = OWN | {"text": f"> {TOWN_NEWS[3]}\n> {TOWN_NEWS[4]}\nNever."}
    host.send({"type": "comments", "tab": 1, "comments": [own]})
    (passage,) = passages(host)["passages"]
    whole = f"{TOWN_NEWS[3]}\n\n{TOWN_NEWS[4]}"
    assert cut("\n\n".join(ARTICLE), passage["start"], passage["end"]) == passage["text"] == whole
    assert (passage["readers"], len(passage["reactions"])) == (1, 1)
    found = passages(host, feedback=f"> {TOWN_NEWS[4]}\n> {TOWN_NEWS[5]}\nTypical.")["passages"]
    assert {(p["text"], p["public"], p["readers"]) for p in found} == {
        (whole, True, 2),
        (TOWN_NEWS[5], False, 1),
    }
