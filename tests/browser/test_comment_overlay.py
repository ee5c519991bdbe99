"""Margin marks, their card and the panel's Comments tab, with the real host."""

import re

import pytest
from playwright.sync_api import expect

from support.articles import article
from support.browser import axe_violations, highlights, overlay_nodes, spot_texts
from support.private_marks import drawn, wait_until_drawn

OAK = "Oak gates last for about twenty-five years before they leak too much."
WINTER = "Carpenters replace them in winter, when few boats are moving."
PUMPED = "Nothing is pumped, because water only ever runs downhill through the chamber."
DROUGHT = "In a drought, keepers ask boats to wait and share each lock."
CARD = "Comments on this text"


def comments(*said):
    items = "".join(
        f'<li class="comment" id="{author}"><b class="comment-author">{author}</b>'
        f'<div class="comment-content">{words}</div></li>'
        for author, words in said
    )
    return f'<section id="comments"><h2>Comments</h2><ol class="comment-list">{items}</ol></section>'


def quoting(sentence, remark="That surprised me when I first went boating."):
    return f"<blockquote>{sentence}</blockquote><p>{remark}</p>"


DISCUSSION = comments(
    ("Ada", quoting(OAK, "Ours managed forty &lt;img src=x onerror=alert(1)&gt; and wept at every seam.")),
    ("Ben", quoting(OAK, "Why not use steel, as they do on the big rivers?")),
    ("Cy", quoting(PUMPED)),
    ("Di", quoting(PUMPED, "Except on summits, where engines lift it back again.")),
    ("Ed", quoting(PUMPED, "Gravity does all of the work, which I find lovely.")),
)


@pytest.fixture(autouse=True)
def usual_settings(browser):
    browser.save_settings(passageDisplay="tint", passageDisplayBySite={}, blockedSites=[])


def marks(page):
    return {name: at for name, at in overlay_nodes(page, "button").items() if " reacted to " in name}


def mark_of(page, sentence):
    return next((at for name, at in marks(page).items() if sentence[:40] in name), None)


def first_line(page, sentence):
    return page.evaluate(
        """(sentence) => {
            const ranges = [...CSS.highlights.values()].flatMap((ranges) => [...ranges]);
            const range = ranges.find((each) => `${each}`.startsWith(sentence.slice(0, 8)));
            const { left, top, width, height } = range.getClientRects()[0];
            return [left + width / 2, top + height / 2];
        }""",
        sentence,
    )


def wait_until_level(browser, page, sentence):
    def level():
        at = mark_of(page, sentence)
        return at and abs(at[1] - first_line(page, sentence)[1]) < 2 and at

    return browser.wait_for(level, "a mark level with its passage", 10)


def spoken(page):
    """All that a screen reader is given."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [node["name"]["value"] for node in nodes if "name" in node]


def focused(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    has_focus = [node for node in nodes if any(p["name"] == "focused" for p in node.get("properties", []))]
    return [node["name"]["value"] for node in has_focus if node["role"]["value"] != "RootWebArea"]


def card_is_open(page):
    return CARD in overlay_nodes(page, "dialog")


@pytest.fixture(scope="module")
def panel(browser):
    browser.summarize(browser.open_html(article()))
    panel = browser.panel()
    panel.get_by_role("tab", name="Summary").press("ArrowRight")
    return panel


def paste(panel, text):
    expect(panel.locator("#feedback")).to_be_visible()
    panel.evaluate("document.querySelector('#feedback').open = true")
    panel.fill("#feedback-text", text)
    panel.get_by_role("button", name="Find what it is about").click()


def test_a_mark_counts_readers_and_its_card_leads_to_a_comment_and_back(browser):
    page = browser.open_html(article(f'<div style="height: 3000px"></div>{DISCUSSION}'))
    x, y = browser.wait_for(lambda: mark_of(page, OAK))
    assert [name[:12] for name in marks(page)] == ["3 commenters", "2 commenters"]
    assert x < page.locator("article").bounding_box()["x"] - 14

    page.mouse.move(x, y)
    browser.wait_for(lambda: card_is_open(page))
    assert "Quoted" in spoken(page)
    assert overlay_nodes(page, "mark")
    assert overlay_nodes(page, "image") == {}
    page.mouse.move(5, 5)
    browser.wait_for(lambda: not card_is_open(page))
    page.mouse.move(*first_line(page, OAK))
    browser.wait_for(lambda: card_is_open(page))

    page.mouse.click(x, y)
    browser.click_overlay(page, "Go to comment by Ben")
    expect(page.locator("#Ben")).to_be_in_viewport()
    browser.click_overlay(page, "Back to the text")
    browser.wait_for(lambda: card_is_open(page))
    assert page.evaluate("scrollY") < 500


def test_the_keyboard_opens_and_closes_the_card(browser):
    page = browser.open_html(article(DISCUSSION))
    browser.wait_for(lambda: mark_of(page, OAK))
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert "Go to comment by Ada" in overlay_nodes(page, "button")
    page.keyboard.press("Escape")
    assert not card_is_open(page)
    page.keyboard.press("Enter")
    assert card_is_open(page)


def test_an_open_card_follows_a_new_comment_and_escape_returns_to_the_mark(browser):
    page = browser.open_html(article(DISCUSSION))
    browser.wait_for(lambda: mark_of(page, OAK))
    for key in ("Tab", "ArrowDown", "Enter", "Tab"):
        page.keyboard.press(key)
    (before,) = focused(page)
    late = comments(("Flo", quoting(OAK, "Ours rotted within ten, in brackish water.")))
    page.evaluate("(html) => document.querySelector('ol').innerHTML += html", late[late.index("<li") :])
    browser.wait_for(lambda: "Go to comment by Flo" in overlay_nodes(page, "button"), "the new comment")
    assert "3 commenters reacted to this text" in spoken(page)
    assert focused(page) == [before]
    page.keyboard.press("Escape")
    assert focused(page)[0].startswith(f"3 commenters reacted to “{OAK[:20]}")


def test_a_frames_comment_has_no_button_while_it_is_paged_away_or_hidden(browser):
    def has_buttons(*names):
        found = {name.split()[-1] for name in overlay_nodes(page, "button") if name.startswith("Go to")}
        return card_is_open(page) and found == set(names)

    page = browser.open_html(article(f"<iframe id=talk title=Comments src={browser.server.add(DISCUSSION)}>"))
    page.mouse.click(*browser.wait_for(lambda: mark_of(page, OAK)))
    browser.wait_for(lambda: has_buttons("Ada", "Ben"))
    further = comments(("Flo", quoting(OAK, "Ours rotted within ten.")), ("Gus", quoting(PUMPED)))
    page.frames[1].evaluate("(html) => document.body.innerHTML = html", further)
    browser.wait_for(lambda: has_buttons("Flo"), "the second page's button alone")
    page.evaluate("talk.style.display = 'none'")
    browser.wait_for(has_buttons, "no buttons")
    assert "3 commenters reacted to this text" in spoken(page)
    page.evaluate("talk.style.display = ''")
    browser.wait_for(lambda: has_buttons("Flo"), "the button to return")


def test_marks_follow_reflow_and_an_inner_scroller_and_keep_off_a_sticky_header(browser):
    style = """<style>article { height: 500px; overflow: auto; padding: 0 50px } h1 { margin-top: 100px }
        article::after { content: ""; display: block; height: 2000px }</style>
        <div style="position: fixed; inset: 0 0 auto; height: 120px; background: white"></div>"""
    page = browser.open_html(article(DISCUSSION + style))
    _, before = wait_until_level(browser, page, PUMPED)
    # No node changes, as when a picture or a font arrives.
    page.evaluate("document.styleSheets[0].insertRule('h1 { padding-bottom: 60px }')")
    _, y = wait_until_level(browser, page, PUMPED)
    assert y == pytest.approx(before + 60, abs=1)
    page.evaluate("(by) => document.querySelector('article').scrollTop = by", y - 80)
    wait_until_level(browser, page, OAK)
    assert mark_of(page, PUMPED)[1] < 20  # put away, in the corner


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_marks_fit_a_narrow_margin_on_the_side_where_lines_start(browser, direction):
    style = f"""<style>body {{ max-width: none !important; margin: 16px !important }}
        html {{ direction: {direction} }}</style>"""
    page = browser.open_html(article(DISCUSSION + style))
    x, _ = wait_until_level(browser, page, OAK)
    width = page.evaluate("document.documentElement.clientWidth")
    assert 7 <= (x if direction == "ltr" else width - x) <= 9
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_colliding_marks_merge_and_count_each_reader_once(browser):
    said = [("Ada", OAK), ("Ben", OAK), ("Ben", WINTER), ("Cy", WINTER)]
    style = "<style>body { font-size: 9px !important; max-width: 1100px !important }</style>"
    discussion = comments(
        *((who, quoting(what, f"Remark number {n} on that.")) for n, (who, what) in enumerate(said))
    )
    page = browser.open_html(article(discussion + style))
    (name,) = browser.wait_for(lambda: marks(page))
    assert name.startswith("3 commenters")
    assert name.endswith("and 1 more spot")


def test_the_panel_ranks_passages_and_shows_one_commenter_alone(browser, panel):
    page = browser.open_html(article(f'<div style="height: 3000px"></div>{DISCUSSION}'))
    expect(panel.locator(".marked .passage")).to_have_text([PUMPED, OAK])
    panel.select_option("#commenter", label="Ada")
    expect(panel.locator(".passage")).to_have_text([OAK])
    expect(panel.locator(".reaction")).to_contain_text("<img src=x onerror=alert(1)>")
    assert axe_violations(panel) == []
    panel.click(".go-to")
    expect(page.locator("#Ada")).to_be_in_viewport()
    panel.click(".passage")
    wait_until_drawn(browser, page, "current", OAK)


def test_pasted_feedback_is_drawn_only_on_request_and_never_where_the_page_can_read_it(browser, panel):
    page = browser.open_html(article())
    expect(panel.locator("#comments-situation")).to_have_attribute("data-name", "no-comments")
    assert axe_violations(panel) == []
    paste(panel, f'You write "{DROUGHT}" Which canals do so?\n\n"{DROUGHT}" needs a source.')
    expect(panel.locator(".marked .passage")).to_have_text([DROUGHT])
    assert page.query_selector("body ~ *") is None

    panel.click("#ask-spots")
    wait_until_drawn(browser, page, "discussed", DROUGHT)
    assert (highlights(page), marks(page)) == ({}, {})
    panel.get_by_role("button", name="Clear").click()
    browser.wait_for(lambda: not drawn(page, "discussed"))
    page.goto(browser.server.add(article()))
    expect(panel.locator("#comments-situation")).to_have_attribute("data-name", "no-comments")
    expect(panel.locator("#feedback-text")).to_have_value("")


def test_the_setting_holds_for_all_sites_or_for_one(browser, panel):
    page = browser.open_html(article(DISCUSSION), host="one.localhost")
    browser.wait_for(lambda: spot_texts(page))

    def choose(setting, display):
        panel.click("#menu-button")
        panel.select_option(setting, display)
        panel.click("#menu-button")

    choose("#display-all", "marks")
    browser.wait_for(lambda: marks(page) and not spot_texts(page))
    choose("#display-site", "request")
    browser.wait_for(lambda: not marks(page))
    panel.click("#ask-spots")
    browser.wait_for(lambda: marks(page) and spot_texts(page))
    choose("#display-site", "off")
    expect(panel.locator("#comments-situation-title")).to_have_text("Comments are off on this site")
    browser.wait_for(lambda: not marks(page) and not spot_texts(page))
    assert page.evaluate("document.documentElement.lastElementChild === document.body")

    other = browser.open_html(article(DISCUSSION), host="two.localhost")
    browser.wait_for(lambda: marks(other))
    assert spot_texts(other) == []


def test_a_blocked_page_is_marked_only_on_request(browser, panel):
    browser.save_settings(blockedSites=["blocked.localhost"])
    page = browser.open_html(article(DISCUSSION), host="blocked.localhost")
    expect(panel.locator("#comments-situation")).to_have_attribute("data-name", "idle")
    assert marks(page) == {}
    panel.get_by_role("button", name="Read the comments").click()
    browser.wait_for(lambda: marks(page) and spot_texts(page))
    panel.get_by_role("button", name="Clear").click()
    expect(panel.locator("#comments-situation")).to_have_attribute("data-name", "idle")
    browser.wait_for(lambda: not marks(page) and not spot_texts(page))


def test_general_praise_marks_nothing_and_the_panel_says_so(browser, panel):
    praise = comments(("Ada", "<p>Lovely blog, thank you!</p>"), ("Ben", "<p>Great post, keep it up.</p>"))
    page = browser.open_html(article(praise))
    expect(panel.locator("#comments-situation-title")).to_have_text("Nobody reacted to anything specific")
    assert marks(page) == {}


def test_marks_follow_a_theme_that_is_switched_later_and_stay_out_of_print(browser):
    style = "<style>[data-theme=night] { background: #111; color: #ddd }</style>"
    page = browser.open_html(article(DISCUSSION + style))
    browser.painted(page, "hl-b")
    page.evaluate("document.documentElement.dataset.theme = 'night'")
    browser.wait_for(lambda: list(highlights(page)) == ["hl-b-dark"], "the dark tint")

    page.emulate_media(media="print")
    printed = page.screenshot()
    browser.save_settings(passageDisplay="off")
    browser.wait_for(lambda: not highlights(page))
    assert page.screenshot() == printed


@pytest.mark.parametrize(
    "place", ["inset: 0; background: rgb(0 0 0 / 50%)", "inset: 0 auto 0 0; background: white"]
)
def test_marks_give_way_to_a_dialog_or_drawer_that_opens_by_itself(browser, place):
    page = browser.open_html(
        article(f'{DISCUSSION}<div id=over style="position: fixed; {place}" hidden></div>')
    )
    x, y = browser.wait_for(lambda: mark_of(page, OAK))
    page.evaluate("(x) => { over.style.minWidth = `${x}px`; over.hidden = false }", x + 20)
    browser.wait_for(
        lambda: page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", [x, y]) == "over"
    )


def test_after_escape_the_keyboard_goes_on_from_the_comment(browser):
    said = [
        ("Ada", quoting(OAK)),
        ("Ben", quoting(OAK, "Why not steel?")),
        ("Cy", "Nice. <a href=/x>More</a>"),
    ]
    page = browser.open_html(article(comments(*said)).replace("<article>", "<a href=/>Home</a><article>"))
    page.mouse.click(*browser.wait_for(lambda: mark_of(page, OAK)))
    browser.click_overlay(page, "Go to comment by Ben")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("More")


def test_every_reader_and_all_of_a_long_comment_can_be_read(browser, panel):
    long = "We spent many summers on the water and talked about it often. " * 40 + "And that is my last word."
    said = [(f"Reader{n}", quoting(OAK, f"Mine lasted {n} years, if memory serves.")) for n in range(44)]
    browser.open_html(article(comments(*said, ("Long", quoting(OAK, long)))))
    entry = panel.locator("#spots > li", has_text=OAK)
    entry.get_by_text("45 commenters").click()
    expect(entry.locator(".reaction")).to_have_count(45)
    entry.get_by_text("The whole comment").click()
    expect(entry.get_by_text("my last word")).to_be_visible()


def test_a_draft_of_feedback_outlasts_a_look_at_another_tab(browser, panel):
    page = browser.open_html(article())
    panel.get_by_role("button", name="Paste feedback").click()
    panel.fill("#feedback-text", "Half a review")
    browser.open_html(article(DISCUSSION))
    expect(panel.locator("#spots")).to_be_visible()
    page.bring_to_front()
    expect(panel.locator("#feedback-text")).to_have_value("Half a review")


def test_the_panel_says_what_the_cap_for_one_commenter_holds_back(browser, panel):
    said = [
        ("Ada", quoting(each, f"Doubt number {n}.")) for n, each in enumerate((OAK, WINTER, PUMPED, DROUGHT))
    ]
    browser.open_html(article(comments(*said, ("Ben", "<p>Lovely blog, thank you!</p>"))))
    expect(panel.locator("#held-back")).to_contain_text("1 spot here has no mark")


def test_the_ring_goes_round_a_comment_in_a_frame(browser):
    inside = browser.server.add(DISCUSSION)
    style = "width: 600px; height: 400px; padding: 30px"
    page = browser.open_html(article(f"<iframe title=Comments src={inside} style='{style}'></iframe>"))
    page.mouse.click(*browser.wait_for(lambda: mark_of(page, OAK)))
    browser.click_overlay(page, "Go to comment by Ben")
    comment = page.frames[1].locator("#Ben .comment-content")
    cdp = page.context.new_cdp_session(page)

    def patches(node):
        """Through our closed shadow root."""
        if "spotlight ring" in node.get("attributes", []):
            yield from (" ".join(patch["attributes"]) for patch in node["children"])
        for child in node.get("shadowRoots", []) + node.get("children", []):
            yield from patches(child)

    def is_ringed():
        drawn = " ".join(patches(cdp.send("DOM.getDocument", {"depth": -1, "pierce": True})["root"]))
        box = [float(size) for size in re.findall(r"(-?[\d.]+)px", drawn)]
        return box == pytest.approx(
            [comment.bounding_box()[side] for side in ("x", "y", "width", "height")], abs=1
        )

    browser.wait_for(is_ringed, "the ring")


def test_the_tab_opens_with_the_comments_worth_reading(browser, panel):
    doubt = (
        "That figure is too low, because it depends on the water. I repaired gates for thirty years, and "
        "in fresh water ours lasted forty, while in &lt;b&gt;salt&lt;/b&gt; they rotted within ten. "
    )
    long = doubt + "We spent many summers on the water and talked about it often. " * 12 + "My last word."
    said = comments(("Ada", quoting(OAK, long)), ("Ben", "<p>Lovely blog, thank you!</p>"))
    page = browser.open_html(article(f'<div style="height: 3000px"></div>{said}'))
    best = panel.locator("#worth-reading li")
    expect(best.locator(".name")).to_have_text(["Ada"])
    expect(best).not_to_contain_text(long[-200:])
    best.get_by_role("button", name="Show all").press("Enter")
    expect(best).to_contain_text(long[-200:])
    expect(best).to_contain_text("<b>salt</b>")
    assert axe_violations(panel) == []
    best.get_by_role("button", name="Go to comment by Ada").click()
    expect(page.locator("#Ada")).to_be_in_viewport()
    best.get_by_role("button", name=OAK).click()
    wait_until_drawn(browser, page, "current", OAK)


def test_a_comment_on_no_passage_is_worth_reading_too_and_has_a_way_back(browser, panel):
    aside = (
        "You leave out the cost, and I think that is a mistake. Our council spent two million on dredging "
        "last year, because farms upstream lose their soil, and no toll could ever pay for that."
    )
    page = browser.open_html(article(f'<div style="height: 3000px"></div>{comments(("Ada", aside))}'))
    best = panel.locator("#worth-reading li")
    expect(best).to_contain_text("two million")
    expect(panel.locator("#nothing-marked")).to_be_visible()
    page.evaluate("scrollTo(0, 200)")
    best.get_by_role("button", name="Go to comment").click()
    expect(page.locator("#Ada")).to_be_in_viewport()
    browser.click_overlay(page, "Go back")
    browser.wait_for(lambda: page.evaluate("scrollY") == 200, "the way back")

    page = browser.open_html(article())
    expect(panel.locator("#comments-situation")).to_have_attribute("data-name", "no-comments")
    paste(panel, aside)
    expect(best).to_contain_text("Pasted feedback")
    expect(best.get_by_text("Go to comment")).to_have_count(0)
    assert page.query_selector("body ~ *") is None
