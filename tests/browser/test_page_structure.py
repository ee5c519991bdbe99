"""Headings, lists, tables, code and boxes reach the host as such."""

import pytest

from support.browser import highlights
from support.page_spy import PARAGRAPHS, PROSE, SpiedTab, article, hostless_browser


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with hostless_browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        yield started


def structure(tab):
    """Each block besides the filler: its kind, or a heading's level, and its text."""
    report = tab.wait("page")
    found = [(b.get("level", b["kind"]), report["text"][b["start"] : b["end"]]) for b in report["blocks"]]
    return [block for block in found if block[1] not in PROSE]


def test_headings_have_levels(browser):
    body = f"""{PARAGRAPHS}<h2 class=section-header>Lamps<a href=#lamps>¶</a></h2>
        <h3><a href=/oil><div>Whale</div><div>oil</div></a></h3>{PARAGRAPHS}
        <div role=heading aria-level=4>Wicks</div><dl><dt>Flat</dt><dd>The oldest kind.</dd></dl>
        <h2><button>Boats</button></h2>{PARAGRAPHS}"""
    assert structure(SpiedTab(browser, article(body))) == [
        (2, "Lamps"),
        (3, "Whale oil"),
        (4, "Wicks"),
        (5, "Flat"),
        ("item", "The oldest kind."),
        (2, "Boats"),
    ]


def test_a_row_and_a_piece_of_code_are_one_block_each_and_paint_in_place(browser):
    body = f"""{PARAGRAPHS}<div class=scroll><table><tr><td><th>Height<th>Range
        <tr><td>Bell Rock<td><p>35 m</p><p>at low tide</p><td>18<tr><td>Skerry<td><td>23</table></div>
        <pre><div><span class=lineno>1</span>if dark:</div><div><br></div><div>    <b>light</b>()</div></pre>
        <pre><i>def</i> turn():\n\t<i>wait</i>(4)  \n  done</pre>{PARAGRAPHS}"""
    tab = SpiedTab(browser, article(body))
    assert structure(tab) == [
        ("table", "| Height | Range"),
        ("table", "Bell Rock | 35 m at low tide | 18"),
        ("table", "Skerry | | 23"),
        ("code", "if dark:\n\n    light()"),
        ("code", "def turn():\n\twait(4)\n  done"),
    ]
    tab.paint("Skerry | | 23", "wait(4)")
    assert "".join(highlights(tab.page)["hl-a"]) == "Skerry23wait(4)"


def test_notes_recipes_and_addresses_stay_and_furniture_goes(browser):
    body = f"""{PARAGRAPHS}<aside class="callout warning"><p>Never trim a lit wick.</p></aside>
        <div class=review-widget><div class=pros><h4>Pros</h4><ul><li>Bright</ul></div></div>
        <div class=share><ul><li>Tell a friend</ul></div>
        <p>Read more: <a href=/mills>The mills that ground barley for the valley</a></p>
        <p><a href=//lamps.invalid>https://lamps.invalid/wicks</a></p>{PARAGRAPHS}"""
    recipe = """<div class=widget><h3>Ingredients</h3><ul class=recipe-ingredients>
        <li style="display: flex"><span>2</span><span>cups</span><span>oats</span></ul></div>"""
    assert structure(SpiedTab(browser, article(body, after=recipe))) == [
        ("paragraph", "Never trim a lit wick."),
        (4, "Pros"),
        ("item", "Bright"),
        ("paragraph", "https://lamps.invalid/wicks"),
        (3, "Ingredients"),
        ("item", "2 cups oats"),
    ]


def test_a_ranking_keeps_its_linked_headings(browser):
    cards = "".join(
        f"<div class=card><div class=card-header><h2><a href=/light-{n}>{n}. The tall light</a></h2></div>"
        f"<p>{PROSE[n % 4]}</p></div>"
        for n in range(1, 7)
    )
    assert structure(SpiedTab(browser, article(cards))) == [(2, f"{n}. The tall light") for n in range(1, 7)]
