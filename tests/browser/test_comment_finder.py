"""Which boxes are taken for comments, who wrote them and whom they answer."""

import pytest

from bench.extract_pages import bundle, extract
from support.browser import chromium_path
from support.discussions import (
    AGGREGATORS,
    ANN,
    BEN,
    CY,
    DECOYS,
    FORUMS,
    FRAMES,
    LINK,
    NESTED,
    STORY,
    thread,
)
from support.page_spy import PROSE

THREAD = [("Ann", ANN, 0), ("Ben", BEN, 1), ("Cy", CY, 0)]
PLAIN = "<div class=comment><b class=author>{name}</b> {date}<div class=comment-text>{text}</div></div>"


@pytest.fixture(scope="module")
def read(playwright):
    script = bundle()
    browser = playwright.chromium.launch(executable_path=chromium_path())
    page = browser.new_context(java_script_enabled=False, offline=True).new_page()
    yield lambda html, mode="page": extract(page, "", f"<!doctype html>{html}".encode(), script, mode)
    browser.close()


def said(found):
    return [(comment["author"], comment["text"], comment["depth"]) for comment in found["comments"]]


def by_author(found):
    return [comment["author"] for comment in found["comments"] if comment["is_author"]]


@pytest.mark.parametrize("markup", NESTED)
def test_comments_have_authors_and_parents(read, markup):
    found = read(STORY + NESTED[markup])
    assert said(found) == THREAD
    assert found["article"].removeprefix("Lighthouses\n\n") == "\n\n".join(PROSE)


@pytest.mark.parametrize("markup", FRAMES)
def test_a_frame_has_no_opening_post(read, markup):
    assert [each[:2] for each in said(read(FRAMES[markup], "frame"))] == [each[:2] for each in THREAD]


@pytest.mark.parametrize("markup", FORUMS)
def test_the_opening_post_is_the_article(read, markup):
    found = read(FORUMS[markup].replace("Cy", "Ann"))
    assert (found["article"], said(found)) == (ANN, [("Ben", BEN, 0), ("Ann", CY, 0)])
    assert by_author(found) == ["Ann"]


@pytest.mark.parametrize("site", AGGREGATORS)
def test_a_thread_names_the_article_it_links_to(read, site):
    found = read(AGGREGATORS[site])
    assert (found["subject"], found["article"], said(found)) == (LINK, "Lighthouses", THREAD)
    assert by_author(found) == ["Ben"]


@pytest.mark.parametrize("address", ["item?id=1", "javascript:void(0)"])
def test_only_a_web_page_elsewhere_is_a_subject(read, address):
    assert read(AGGREGATORS["Hacker News"].replace(LINK, address))["subject"] is None


@pytest.mark.parametrize("markup", DECOYS)
def test_other_lists_are_no_comments(read, markup):
    assert said(read(STORY + DECOYS[markup])) == []


@pytest.mark.parametrize(
    "quotation",
    [
        "<blockquote><cite>Ann wrote:</cite><p>The lamp was lit.</p></blockquote>",
        "<div class=quote>The lamp was lit.</div>",
        "&gt;The lamp was lit.",
        "&gt; <i>The lamp was lit.</i>",
        "<p><i>The lamp was lit.</i></p>",
    ],
)
def test_quotations_are_marked(read, quotation):
    found = read(STORY + thread(PLAIN).replace(BEN, f"{quotation}<p>Not <i>every</i> night.</p>"))
    assert found["comments"][1]["text"] == "> The lamp was lit.\n\nNot every night."


@pytest.mark.parametrize(
    "split",
    [
        "<div class=comment-teaser>{}</div><div class=comment-text>{}</div>",
        "<div class=comment-text>{}</div><button>Read more</button><div class=comment-text>{}</div>",
        "<div class=comment-body>{}</div><div class=more>{}</div>",
        "<div class=_a1b>{}</div><div class=_c2d><div class=_e3f>{}</div></div>",
        "<div class=comment-content><div class=teaser>{}</div><div class=rest>{}</div></div>",
    ],
)
def test_a_teaser_and_the_rest_are_one_comment(read, split):
    quotation, rests = PROSE[0][:60], {"Ann": ANN * 12, "Ben": BEN * 12, "Cy": CY * 12, "Di": ""}
    items = "".join(
        f"<li class=comment><b class=author>{name}</b>"
        + split.format(f"<blockquote>{quotation}</blockquote><p>{name} doubts it.</p>", f"<p>{rest}</p>")
        for name, rest in rests.items()
    )
    assert said(read(f"{STORY}<ol class=comments>{items}</ol>")) == [
        (name, f"> {quotation.strip()}\n\n{name} doubts it.\n\n{rest}".strip(), 0)
        for name, rest in rests.items()
    ]


def test_a_teaser_that_the_text_repeats_is_left_out(read):
    items = "".join(
        f"<li class=comment><b class=author>{name}</b><div class=teaser>{text[:20]}…</div>"
        f"<div class=comment-text><p>{text}</p></div>"
        for name, text, _ in THREAD
    )
    assert [each[1] for each in said(read(f"{STORY}<ol class=comments>{items}</ol>"))] == [ANN, BEN, CY]


def test_the_byline_names_the_author(read):
    assert by_author(read("<a rel=author href=/cy>By Cy</a>" + STORY + thread(PLAIN))) == ["Cy"]


def test_a_hundred_words_stay_the_article_above_eight_hundred(read):
    long = "<p>My grandfather, a keeper himself, told it rather differently, and often.</p>" * 75
    found = read(STORY + NESTED["hashed classes"].replace(f"<p>{ANN}</p>", long))
    assert "grandfather" not in found["article"]
    assert found["comments"][0]["text"].count("grandfather") == 75


@pytest.mark.parametrize("date", ["", "<time>3 May 2024</time>"])
@pytest.mark.parametrize("list_of", ["<section id=comments>{}</section>", "<ol class=comment-list>{}</ol>"])
def test_a_lone_comment_is_found(read, list_of, date):
    item = f"<li class=comment><b class=comment-author>Ann</b>{date}<div class=comment-content><p>{ANN}</div>"
    assert said(read(STORY + list_of.format(item))) == [("Ann", ANN, 0)]


def test_a_page_without_prose_falls_back_on_its_text_and_not_its_menu(read):
    menu = "".join(f"<a href=/{number}>Section {number} of this site</a> " for number in range(20))
    assert read(f"<nav>{menu}</nav><div>Open on Mondays</div>")["article"] == "Open on Mondays"


@pytest.mark.parametrize(
    ("form", "length"),
    [
        ("<blockquote><p>{}</p></blockquote>", 70),
        ("<p>&gt; {}</p>", 70),
        ("<p>“{}”</p>", 70),
        ("<p>»{} […]«</p>", 70),
        ("<p>Zitat: {}</p>", 70),
        ("<blockquote>{}</blockquote>", 19),
    ],
)
def test_a_passage_that_everyone_quotes_is_no_template(read, form, length):
    passage = PROSE[0][:length].rpartition(" ")[0]
    found = read(STORY + thread(PLAIN.replace("{text}", form.format(passage) + "<p>{text}</p>")))
    assert [passage in comment["text"] for comment in found["comments"]] == [True] * 3


@pytest.mark.parametrize("name", ["Anonymous", "Anonym", "Guest", "[deleted]", "Anonymous (not verified)"])
def test_a_placeholder_is_no_name(read, name):
    found = read(STORY + NESTED["WordPress"].replace("Ann", name).replace("Cy", name))
    assert [comment["author"] for comment in found["comments"]] == [None, "Ben", None]


@pytest.mark.parametrize("markup", ["wpDiscuz", "Isso"])
def test_the_authors_short_reply_is_no_byline(read, markup):
    found = read(STORY + NESTED[markup].replace(BEN, "Thanks!"))
    assert (said(found)[1], by_author(found)) == (("Ben", "Thanks!", 1), ["Ben"])


@pytest.mark.parametrize("order", ["{title}{heading}<div>{post}</div>", "{heading}<div>{title}{post}</div>"])
def test_a_heading_for_responses_before_the_article(read, order):
    post = f"<div><a href=/@ann>Ann</a> <time>3 May 2024</time></div><div><p>{'<p>'.join(PROSE * 2)}</div>"
    found = read(order.format(title="<h1>Lighthouses</h1>", heading="<h2>Responses</h2>", post=post))
    assert said(found) == []
    assert all(paragraph in found["article"] for paragraph in PROSE)


@pytest.mark.parametrize(
    ("around", "item"),
    [
        ("<ol class=comments>{}</ol>", "<li class=comment><p>{}</p></li>"),
        ("<h2>Kommentare</h2><ol>{}</ol>", "<li><small>3. Mai 2024, 10:15</small><p>{}</p></li>"),
    ],
)
def test_comments_need_no_names(read, around, item):
    found = read(STORY + around.format("".join(map(item.format, (ANN, BEN, CY)))))
    assert said(found) == [(None, ANN, 0), (None, BEN, 0), (None, CY, 0)]
