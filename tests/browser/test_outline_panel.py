"""How the panel sets an outline: its lists, tables, code and folds."""

import re

from playwright.sync_api import expect

from support.articles import FIRST_TEXTS, TOWN_NEWS
from support.browser import axe_violations, highlights

SECTIONS = "".join(
    f"<h2>On {name}</h2><p>{' '.join(texts)}</p>"
    for name, texts in {**FIRST_TEXTS, "town": TOWN_NEWS}.items()
)
GUIDE = f"""<!doctype html><html lang=en><title>A guide</title><article><h1>A guide</h1>
<h2>What do you need?</h2><p>For one large loaf of sourdough bread you need these things:</p>
<ul><li>500 g of strong white flour<li>350 g of warm water<li>10 g of fine salt</ul>
<p>The time that the dough takes to rise depends on the warmth of your kitchen:</p>
<table><tr><th>Kitchen<th>Hours<th>Taste<tr><td>Warm, over 24 degrees<td>4<td>Mild and sweet
<tr><td>Cool, under 18 degrees<td>12<td>Distinctly sour</table>
<p>To scale the recipe for more loaves, run this command:</p>
<pre>scale_the_recipe_for_more_loaves --loaves=4 --keep-the-share-of-water &lt;b&gt;</pre>
<p>מאפיית השכונה אופה לחם מחמצת בכל בוקר לפני הזריחה, והתור מתחיל כבר בשש.</p>
{SECTIONS}</article>"""
TEXT_RIGHT_EDGE = """Math.max(...[...document.querySelectorAll("#picks :is(.pick, .context)")]
    .map((e) => e.getBoundingClientRect().right))"""
# Long enough for its headings to be shown in any case.
REPORT = "<!doctype html><html lang=en><title>A report</title><article><h1>A report</h1>" + "".join(
    f"<h2>What of {name}?</h2>"
    + "".join(
        f"<p>This was noted on day {day} of the survey of {name}. {texts[day % len(texts)]}</p>"
        for day in range(1, 46)
    )
    for name, texts in {**FIRST_TEXTS, "the town": TOWN_NEWS}.items()
)


def test_each_kind_of_block_is_set_as_such_even_in_a_narrow_panel(browser):
    browser.save_settings(ratio=1)
    browser.summarize(browser.open_html(GUIDE))
    panel = browser.panel()
    expect(panel.locator("#picks .item")).to_have_count(3)
    expect(panel.locator("#picks .code")).to_contain_text("<b>")
    expect(panel.locator("#picks .block", has_text="מאפיית")).to_have_css("direction", "rtl")

    panel.evaluate("document.body.style.width = '240px'")
    lefts = "(rows) => rows.map((row) => row.querySelectorAll('.cell')[1].getBoundingClientRect().x)"
    columns = panel.locator("#picks .table .line").evaluate_all(lefts)
    assert (len(columns), len(set(columns))) == (3, 1)
    assert panel.locator("#scroller").evaluate("(view) => view.scrollWidth <= view.clientWidth")
    assert axe_violations(panel) == []

    line = panel.locator("#picks .paragraph .line:has(.pick):has(+ .line .pick)").first
    line.locator(".pick").hover()
    buttons = line.locator(".actions")
    expect(buttons).to_have_css("opacity", "1")
    assert buttons.bounding_box()["x"] >= panel.evaluate(TEXT_RIGHT_EDGE)
    buttons.get_by_label("Less like this").hover()


def test_a_section_unfolds_by_keyboard_and_the_page_is_not_told(browser):
    browser.save_settings(ratio=None)
    page = browser.open_html(REPORT)
    browser.summarize(page)
    panel = browser.panel()
    expect(panel.locator("#ratio")).to_be_hidden()
    expect(panel.locator("#picks .heading .line")).to_have_text(re.findall("<h2>(.+?)</h2>", REPORT))
    expect(panel.locator("#picks").get_by_text("What of baking?")).to_have_count(1)
    fold, painted = panel.locator(".heading .fold").first, highlights(page)
    count = int(re.sub(r"\D", "", fold.inner_text()))
    assert axe_violations(panel) == []
    fold.press("Enter")
    expect(fold).to_have_attribute("aria-expanded", "true")
    expect(panel.locator("#picks .extra")).to_have_count(count)
    panel.keyboard.press("ArrowDown")
    expect(panel.locator(".pick:focus[aria-current]")).to_have_count(1)
    assert highlights(page) == painted
    fold.press("Enter")
    expect(panel.locator("#picks .extra")).to_have_count(0)
