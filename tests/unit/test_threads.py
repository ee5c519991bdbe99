"""Which threads and other pages of comments belong to a tab's article."""

import random

import pytest

from dwellmark.addresses import stories_of_page, story_of
from dwellmark.host.comments.outside_comments import MOST_PAGES, Threads
from dwellmark.host.tabs import Tab
from dwellmark.wire import page, salience

POST = "https://blog.example/2024/life-at-the-lighthouse"
REVIEW = "https://a.example/{}/my-year-in-review"
TOPIC = "https://www.reddit.com/r/sea/comments/a1/lighthouse/"


def tab_at(url, *said, canonical=None, record=True, text="Text."):
    comments = [page.Comment(id=text, text=text) for text in said]
    fields = {"tab": 1, "revision": "r", "title": "", "lang": "en", "text": text, "blocks": []}
    return Tab(page.Page(url=url, comments=comments, record=record, canonical=canonical, **fields))


def put(threads, url, about, *said, leads_to=None):
    comments = [salience.ThreadComment(id=text, text=text) for text in said]
    threads.put(salience.Thread(url=url, site="Site", about=about, comments=comments, leads_to=leads_to))


def texts(holder):
    return [comment.text for comment in holder.comments]


def is_found(about, url, canonical=None):
    put(threads := Threads(), TOPIC, about, "Well.")
    return bool(threads.gather(tab_at(url, canonical=canonical)))


@pytest.mark.parametrize(
    ("about", "url"),
    [
        (POST, f"{POST}/?ref=newsletter"),
        (POST, f"{POST}/comment-page-2/#comments"),
        (POST, f"{POST}?cmpid=rss&m=1"),
        (POST, "https://blog.example/posts/life-at-the-lighthouse.html"),
        (REVIEW.format("blog"), REVIEW.format("posts")),
        (REVIEW.format("2024/05"), REVIEW.format("blog/2024-5-03")),
        (REVIEW.format("alice/2024"), REVIEW.format("alice/travel")),
        (REVIEW.format("travel"), "https://a.example/my-year-in-review"),
        ("https://open.substack.com/pub/ann/p/sea?r=1x", "https://ann.substack.com/p/sea?triedRedirect=true"),
        ("https://ann.example/p/sea", "https://ann.example/p/sea?publication_id=1&post_id=2&isFreemail=true"),
        ("https://medium.com/@Ann/sea-12ab?source=rss", "https://ann.medium.com/sea-12ab"),
    ],
)
def test_one_article_under_two_addresses(about, url):
    assert is_found(about, url)
    assert is_found(url, about)


@pytest.mark.parametrize(
    ("about", "url"),
    [
        ("https://a.example/?r=post/1", "https://a.example/?r=post/2"),
        ("https://a.example/show-blog-post?id=1", "https://a.example/show-blog-post?id=2"),
        ("https://a.example/", "https://a.example/?p=2"),
        ("https://a.example/one/about", "https://a.example/two/about"),
        ("https://a.example/one/2024-05-03", "https://a.example/two/2024-05-03"),
        ("https://a.example/#/one", "https://a.example/#/two"),
        (POST, POST.replace("blog.", "copy.")),
        (REVIEW.format("alice"), REVIEW.format("bob")),
        (REVIEW.format("blog/alice/2024"), REVIEW.format("posts/bob")),
        (REVIEW.format("2023"), REVIEW.format("2024")),
        (REVIEW.format("alice/2024/01"), REVIEW.format("alice/2024/12/30")),
        (REVIEW.format("~alice"), "https://a.example/my-year-in-review"),
    ],
)
def test_other_articles(about, url):
    assert not is_found(about, url)
    assert not is_found(url, about)


def test_a_canonical_address_counts_only_on_the_pages_own_site():
    assert is_found(POST, "https://blog.example/?p=7", POST)
    assert is_found(POST, "https://amp.blog.example/7", POST)
    assert not is_found(POST, "https://other.example/7", POST)
    assert not is_found(POST, "https://ann.blog.example/7", POST)
    assert not is_found("https://blog.example/", POST, "https://blog.example/")
    assert not is_found("https://ann.medium.com/sea", "https://medium.com/x", "https://medium.com/@ann/sea")


def test_no_claim_names_another_site():
    rng = random.Random(1)
    parts = ["https://", "a.example", "b.example", "/", "@", "?", "#", "[", ":", "/p/x", "www.", "%", "\\"]
    for _ in range(2000):
        claim = "".join(rng.choices(parts, k=rng.randrange(8)))
        assert {name.host for name in stories_of_page("https://a.example/x", claim)} == {"a.example"}
        assert story_of(claim).matches(story_of(claim))


def test_where_a_link_led_outlasts_the_threads_updates():
    put(threads := Threads(), TOPIC, "https://short.example/x", "One.", leads_to=POST)
    put(threads, TOPIC, "https://short.example/x", "One.", "Two.")
    assert [texts(thread) for thread in threads.gather(tab_at(POST))] == [["One.", "Two."]]
    put(threads, TOPIC, "https://short.example/y", "One.")
    assert threads.gather(tab_at(POST)) == []


def test_a_thread_and_its_permalinks_are_one():
    put(threads := Threads(), f"{TOPIC}c9/", POST, "Two.", "Deep.")
    put(threads, TOPIC, POST, "One.", "Two.", "Three.")
    put(threads, TOPIC.replace("a1", "b2"), POST, "Elsewhere.")
    first, second = threads.gather(tab_at(POST))
    assert (first.url, texts(first)) == (TOPIC, ["One.", "Two.", "Three.", "Deep."])
    assert texts(second) == ["Elsewhere."]


def test_a_comments_page_adds_to_the_posts_own():
    post = "https://ann.example/p/sea"
    put(threads := Threads(), f"{post}/comments", post, "One.", "Two.")
    tab = tab_at(f"{post}?r=1x", "Two.")
    assert threads.gather(tab) == []
    assert texts(tab) == ["Two.", "One."]
    threads.clear()
    threads.gather(tab)
    assert texts(tab) == ["Two."]


@pytest.mark.parametrize(
    ("record", "between", "expected"),
    [(True, 0, ["Two.", "One."]), (False, 0, ["Two."]), (True, MOST_PAGES, ["Two."])],
)
def test_recent_recorded_pages_of_comments_add_up(record, between, expected):
    (threads := Threads()).gather(tab_at(POST, "One.", record=record))
    for number in range(between):
        threads.gather(tab_at(f"https://blog.example/{number}", "Other."))
    threads.gather(tab := tab_at(f"{POST}/comment-page-2/", "Two."))
    assert texts(tab) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [("", "?page=2"), ("", "?cpage=2"), ("/page/2", "/page/3"), ("?id=7&start=20", "?id=7")],
)
def test_pages_of_comments_are_known_by_their_article(first, second):
    (threads := Threads()).gather(tab_at(POST + first, "One."))
    threads.gather(tab_at(f"{POST}?id=8", "Other.", text="Another article."))
    threads.gather(tab_at("https://blog.example/copier/1", "Copied."))
    threads.gather(tab := tab_at(POST + second, "Two."))
    assert texts(tab) == ["Two.", "One."]
