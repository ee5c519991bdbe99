"""Pages of the kinds that break extensions. The page model's and the reading's own tests hold the others."""

import io

import numpy as np
import pytest
from PIL import Image

from support.browser import summary_texts
from support.page_spy import PARAGRAPHS, PROSE, SpiedTab, article

LEAST_CONTRAST = 4.5  # WCAG AA


@pytest.fixture
def pick_all(browser):
    browser.save_settings(ratio=1)
    yield
    browser.save_settings(ratio=None)


def test_a_framework_can_still_edit_and_remove_the_text_nodes_it_holds(browser, pick_all):
    tab = SpiedTab(browser, article(f"<p id=held>{PROSE[0]} {PROSE[1]}</p><p>{PROSE[2]} {PROSE[3]}</p>"))
    errors = []
    tab.page.on("pageerror", lambda error: errors.append(error))
    tab.page.evaluate("void (window.node = held.firstChild)")
    assert sorted(browser.summarize(tab.page)) == sorted(PROSE)
    assert tab.page.evaluate("[held.childNodes.length, node.data]") == [1, f"{PROSE[0]} {PROSE[1]}"]
    tab.page.evaluate("void held.removeChild(node)")
    browser.wait_for(lambda: sorted(summary_texts(tab.page)) == sorted(PROSE[2:]), "the rest to stay painted")
    assert errors == []


def test_a_paragraph_hidden_later_leaves_the_article_and_an_opened_one_joins_it(browser):
    folded = "The foghorn, which ran on compressed air, was heard twenty miles out to sea."
    body = f"{PARAGRAPHS}<details><summary>More</summary><p>{folded}</p></details>"
    tab = SpiedTab(browser, article(body, head="<style>.gone { display: none }</style>"))
    assert folded not in tab.wait("page")["text"]
    tab.page.evaluate("document.querySelector('p').className = 'gone'")
    tab.wait("page", lambda report: PROSE[0] not in report["text"])
    tab.page.click("summary")
    tab.wait("page", lambda report: folded in report["text"])


@pytest.mark.parametrize(
    ("lang", "joint", "sentences"),
    [
        ("en", " ", [f"The 🌊👩‍🚀 log says: {sentence}" for sentence in PROSE]),
        ("he", " ", ["המגדלור 🌊 עומד על הצוק מעל הנמל הישן.", "השומר מדליק את האור בכל ערב לפני השקיעה."]),
        ("ja", "", ["𠮷田さんは🌊岬の灯台を毎晩守っている。", "大きなレンズは水銀の上で静かに回転する。"]),
    ],
    ids=["emoji", "hebrew", "japanese"],
)
def test_the_hosts_picks_start_and_end_on_the_right_characters(browser, pick_all, lang, joint, sentences):
    html = article(f"<p dir=auto>{joint.join(sentences)}</p>").replace("lang=en", f"lang={lang}")
    assert browser.summarize(browser.open_html(html)) == sentences


def test_a_hundred_refocuses_add_no_listeners_and_send_the_page_once(browser):
    tab = SpiedTab(browser, article(), host="alone.localhost")
    tab.wait("snapshot")
    # The first paint, even of nothing, brings listeners of its own. The host's may come at any time.
    tab.command("paint-spots", revision=tab.wait("page")["revision"], spots=[])
    cdp = browser.context.new_cdp_session(tab.page)

    def listeners_after(refocuses):
        browser.evaluate_in_extension(
            """async ([tab, times]) => {
                for (let n = 0; n < 2 * times; n++) {
                    await chrome.tabs.sendMessage(tab, { type: "attend", attended: n % 2 === 1 });
                }
            }""",
            [tab.id, refocuses],
        )
        tab.command("get-state")
        cdp.send("HeapProfiler.collectGarbage")
        return cdp.send("Memory.getDOMCounters")["jsEventListeners"]

    assert listeners_after(1) + 5 > listeners_after(100)
    assert len(tab.heard("page")) == 1


def luminance(pixels):
    shares = pixels / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


@pytest.mark.parametrize("look", ["dark", "forced colours", "zoom"])
def test_highlights_stay_legible(browser, look):
    head = "<style>html { background: #111; color: #ddd }</style>" if look != "zoom" else ""
    tab = SpiedTab(browser, article(head=head), host=f"{look.split()[0]}.localhost")
    if look == "forced colours":
        tab.page.emulate_media(forced_colors="active")
    if look == "zoom":
        browser.evaluate_in_extension("(tab) => chrome.tabs.setZoom(tab, 2)", tab.id)
        tab.page.wait_for_function("devicePixelRatio === 2")

    def pixels():
        return np.array(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))

    before = pixels()
    tab.paint("floated on mercury")
    after = pixels()
    rows, columns = np.nonzero((before != after).any(axis=2))
    painted = luminance(after[rows.min() : rows.max(), columns.min() : columns.max()]) + 0.05
    assert len(rows) > 0.5 * painted.size, "the words have a background of their own"
    paper = np.median(painted)
    assert max(paper / painted.min(), painted.max() / paper) >= LEAST_CONTRAST


def test_without_an_article_a_press_takes_the_selection_or_else_the_visible_text(browser, pick_all):
    notes = [
        "The boiler is serviced by an engineer on Monday.",
        "Spare keys hang on a hook behind the kitchen door.",
        "Garden waste and glass are collected on Friday.",
    ]
    tab = SpiedTab(browser, f"<!doctype html><div id=notes>{' '.join(notes)}</div>")
    assert browser.summarize(tab.page) == notes
    browser.press_button(tab.page)
    browser.wait_for(lambda: not summary_texts(tab.page))

    select = "(start) => getSelection().setBaseAndExtent(notes.firstChild, start, notes, 1)"
    tab.page.evaluate(select, len(notes[0]) + 1)
    assert browser.summarize(tab.page) == notes[1:]
    tab.page.evaluate("getSelection().removeAllRanges(); document.body.append('A clock ticks. '.repeat(3))")
    report = tab.command("get-page")
    assert (report["text"], report["record"]) == (" ".join(notes[1:]), False)
    assert summary_texts(tab.page) == notes[1:]


def test_a_selection_does_not_replace_an_article(browser, pick_all):
    page = browser.open_html(article())
    page.evaluate("getSelection().selectAllChildren(document.querySelector('p'))")
    assert sorted(browser.summarize(page)) == sorted(PROSE)
