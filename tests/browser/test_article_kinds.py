"""Articles as sites serve them: stacked, split, framed, with boxes set in, as Markdown; and indexes."""

from html import escape

import pytest

from support.articles import TOWN_NEWS, article_html
from support.browser import overlay_nodes
from support.page_spy import PARAGRAPHS, PROSE, SpiedTab, article, hostless_browser, numbered, text_at
from support.private_marks import wait_until_drawn

MILLS = [
    f"Mill number {number} ground barley for the valley, until its wheel was carried off by the spring flood."
    for number in range(8)
]
MILL_PARAGRAPHS = "".join(f"<p>{sentence}</p>" for sentence in MILLS)
PAINTED = "() => [...(CSS.highlights.get('hl-a') ?? [])].map(String)"


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with hostless_browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        yield started


def page(body, title="The last keepers | Coast"):
    return f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title><body>{body}"


def blocks(report):
    return [(b["kind"], text_at(report["text"], [b["start"], b["end"]])) for b in report["blocks"]]


def paragraphs(report):
    return [text for kind, text in blocks(report) if kind != "heading"]


def stacked(tag="article", level="h1"):
    post = f"<{tag} class=post style='min-height: 150vh'>"
    return (
        f"{post}<h1>The last keepers</h1><div>{PARAGRAPHS}</div></{tag}>"
        f"{post}<{level}>Barley and water</{level}>{MILL_PARAGRAPHS}</{tag}>"
    )


def framed(source, height="70vh"):
    frame = f"<iframe {source} style='margin: 60px 0 0 90px; width: 80%; height: {height}'></iframe>"
    return page(f"{frame}<footer>All rights are reserved by the publisher.</footer>")


@pytest.mark.parametrize(
    "body",
    [stacked(), stacked("div"), stacked(level="h2"), stacked("section")],
    ids=["h1", "div", "h2", "section"],
)
def test_the_titled_article_is_taken_though_the_next_is_longer(browser, body):
    assert paragraphs(SpiedTab(browser, page(body)).wait("page")) == PROSE


@pytest.mark.parametrize(
    "move",
    [
        "history.replaceState({}, '', '/barley-and-water')",
        "history.replaceState({}, '', '/p/2'); document.title = 'Barley and water | Coast'",
        "scrollTo(0, innerHeight * 1.6); history.replaceState({}, '', '/p/2')",
    ],
    ids=["address", "title", "screen"],
)
def test_an_endless_scroll_moves_on_to_the_next_article(browser, move):
    tab = SpiedTab(browser, page(stacked()))
    first = tab.wait("page")
    tab.page.evaluate(move)
    report = tab.wait("page", lambda report: report["url"] != first["url"])
    assert (paragraphs(report), report["title"]) == (MILLS, "Barley and water")


def test_an_articles_own_sections_are_not_taken_for_other_articles(browser):
    body = stacked("section").replace("class=post", "class=level1")
    assert paragraphs(SpiedTab(browser, page(body)).wait("page")) == PROSE + MILLS


@pytest.mark.parametrize("around", ["<article>{}</article>", "<div><h1>The last keepers</h1>{}</div>"])
def test_chunks_between_adverts_are_joined(browser, around):
    chunks = [f"<p>{PROSE[0]}</p>", MILL_PARAGRAPHS, f"<p>{PROSE[1]}</p>"]
    wrapped = (f"<div class=row><div class=col><div class=a><div class=b>{c}{'</div>' * 4}" for c in chunks)
    tab = SpiedTab(browser, page(around.format("<div>Advertisement</div>".join(wrapped))))
    assert paragraphs(tab.wait("page")) == [PROSE[0], *MILLS, PROSE[1]]


def test_a_sites_boxes_are_left_out_and_the_authors_note_stays(browser):
    note = "Keepers could subscribe to a travelling library, which sent a box of books with each tender."
    boxes = f"""<div><b>About the author</b><p>Ida Marsh writes about the coast, and lives on it.</p></div>
        <div><p>Get every story in your inbox, each Friday morning.</p><a href=/join>Join us</a></div>
        <div class=WriterCard_root><p>Ida Marsh schreibt über die Küste, an der sie auch lebt.</p></div>
        <div><p>Elke vrijdag de beste verhalen van de kust, gratis.</p><input type=email></div>
        <div class=note><p>{note}</p></div>"""
    tab = SpiedTab(browser, article(PARAGRAPHS + boxes + MILL_PARAGRAPHS))
    assert paragraphs(tab.wait("page")) == [*PROSE, note, *MILLS]


def teasers(headline, site=""):
    links = (f"<a href={site}/mill{number}>The story of mill {number}</a>" for number in range(8))
    cards = zip(links, MILLS, strict=True)
    return "".join(f"<div><{headline}>{link}</{headline}><p>{text}</p>3 May</div>" for link, text in cards)


def cards(card):
    return "".join(card.format(n=number, text=text) for number, text in enumerate(MILLS))


@pytest.mark.parametrize(
    "body",
    [
        teasers("h3"),
        teasers("div"),
        cards("<article><h2>Mill {n}</h2><p>{text}</p><a href=/mill{n}#more-{n}>Lees verder</a></article>"),
        cards("<li>3 May <a href=/mill{n}>The story of mill {n}</a><p>{text}</p></li>"),
    ],
    ids=["headings", "plain links", "read more", "dated lines"],
)
def test_an_index_has_no_article_and_is_not_recorded(browser, body):
    tab = SpiedTab(browser, page(f"<h1>Latest</h1>{body}"))
    assert tab.command("get-page")["text"] == ""
    assert tab.command("get-state")["unrecorded"] == "no-prose"
    assert tab.reports() == []


def test_a_short_article_above_teasers_and_a_list_of_links_abroad_are_articles(browser):
    assert PROSE[0] in SpiedTab(browser, article(after=teasers("h3"))).wait("page")["text"]
    assert MILLS[0] in SpiedTab(browser, article(teasers("h3", "//mills.invalid"))).wait("page")["text"]


def test_a_markdown_file_is_read_without_its_marks(browser):
    text = (
        f"---\ntitle: Keepers\n---\n# Keepers\n{PROSE[0]}\n{PROSE[1]}\n\n```sh\n# turn\n\nwait\n```\n"
        f"- A **brass** [lamp](/lamp) and `oil_can`.\n- {PROSE[2]}\n\n"
        f"Boats\n---\n> {PROSE[3]}\n\na | b\n-|-\n1 | 2"
    )
    tab = SpiedTab(browser, text, headers={"Content-Type": "text/plain"})
    assert blocks(tab.wait("page")) == [
        ("heading", "Keepers"),
        ("paragraph", f"{PROSE[0]} {PROSE[1]}"),
        ("code", "# turn\n\nwait"),
        ("item", "A brass lamp and oil_can."),
        ("item", PROSE[2]),
        ("heading", "Boats"),
        ("quote", PROSE[3]),
        ("table", "a | b"),
        ("table", "1 | 2"),
    ]
    tab.paint(PROSE[2])
    assert tab.page.evaluate(PAINTED) == [PROSE[2]]


def test_a_framed_article_is_painted_read_and_selected(browser):
    tab = SpiedTab(browser, framed(f'srcdoc="{escape(article(numbered(40)))}"'))
    text = tab.wait("page")["text"]
    assert text.startswith("Entry0")
    assert "rights" not in text
    frame = tab.page.frames[1]
    tab.paint("Entry1 begins here.")
    assert frame.evaluate(PAINTED) == ["Entry1 begins here."]
    colour = "getComputedStyle(p1, '::highlight(hl-a)').backgroundColor"
    assert frame.evaluate(colour) == "rgb(255, 229, 143)"
    assert text_at(text, *tab.wait("snapshot")["visible"]).startswith("Entry0")

    start = text.index("Entry30")
    tab.command("reveal", revision=tab.wait("page")["revision"], span=[start, start + 7])
    seen = tab.wait("snapshot", lambda snapshot: "Entry30" in text_at(text, *snapshot["visible"]))
    assert "Entry0" not in text_at(text, *seen["visible"])
    frame.dblclick("#p30", position={"x": 20, "y": 12})
    assert text_at(text, tab.wait("selected")["span"]).strip() == "Entry30"

    frame.evaluate("(html) => document.body.firstChild.innerHTML = html", MILL_PARAGRAPHS)
    tab.wait("page", lambda report: paragraphs(report) == MILLS)


def test_a_frame_that_goes_to_another_article_is_followed(browser):
    first, second = (browser.server.add(article(body)) for body in (PARAGRAPHS, MILL_PARAGRAPHS))
    tab = SpiedTab(browser, framed(f"src={first}", "35vh"))
    tab.wait("page", lambda report: paragraphs(report) == PROSE)
    tab.paint(PROSE[0])
    tab.page.frames[1].goto(second)
    tab.wait("page", lambda report: paragraphs(report) == MILLS)


def test_a_framed_article_with_a_password_field_is_not_recorded(browser):
    inside = escape(article(after="<input type=password>"))
    tab = SpiedTab(browser, framed(f'srcdoc="{inside}"'))
    assert PROSE[0] in tab.command("get-page")["text"]
    assert tab.command("get-state")["unrecorded"] == "sensitive-field"
    assert tab.reports() == []


def test_an_article_in_another_origins_frame_is_not_read(browser):
    tab = SpiedTab(browser, framed(f"src={browser.server.add(article(), host='localhost')}"))
    assert PROSE[0] not in tab.command("get-page")["text"]
    assert tab.command("get-state")["unrecorded"] == "no-prose"


def test_a_frame_at_a_blocked_path_is_not_recorded(browser):
    inside = browser.server.add(article(), "/letters/1")
    browser.save_settings(blockedSites=["127.0.0.1/letters"])
    tab = SpiedTab(browser, framed(f"src={inside}"))
    assert tab.command("get-state")["unrecorded"] == "blocked"
    assert tab.reports() == []
    browser.save_settings(blockedSites=[])


def test_with_the_host_a_framed_article_is_summarised_and_kept_from(launch):
    browser = launch()
    browser.turn_on()
    shell = browser.open_html(framed(f"src={browser.server.add(article_html(TOWN_NEWS))}"))
    frame = shell.frames[1]
    browser.wait_for(lambda: (browser.tab_state(shell.url) or {}).get("unrecorded", "") is None)
    frame.locator("p").nth(1).click(click_count=3)
    _, y = browser.wait_for(lambda: overlay_nodes(shell, "button").get("Keep"), "the button")
    selected = frame.locator("p").nth(1).bounding_box()
    assert 0 < y - selected["y"] - selected["height"] < 50
    browser.click_overlay(shell, "Keep")
    wait_until_drawn(browser, shell, "kept", TOWN_NEWS[1])
    browser.press_button(shell)
    picks = browser.wait_for(lambda: frame.evaluate(PAINTED), "highlights")
    assert all(pick in " ".join(TOWN_NEWS) for pick in picks)
