"""Questions in the panel's box, with the real host."""

from playwright.sync_api import expect

from support.articles import article
from support.asking import ask_host
from support.browser import axe_violations, highlights
from support.pdf_reader import paper, press_on_pdf
from support.private_marks import drawn

MANUAL = """<h2>Installing</h2><p>To install Lockkeeper on a Mac, run this command in a terminal:</p>
<pre><code>brew install lockkeeper
lockkeeper --setup</code></pre>
<h2>Before you set out</h2><p>Every boat must carry these three things:</p>
<ul><li>A windlass for the paddles</li><li>Two mooring ropes</li><li>A life ring</li></ul>
<h2>Licence fees</h2><table><tr><th>Boat</th><th>Length</th><th>Yearly fee</th></tr>
<tr><td>Canoe</td><td>5 m</td><td>£45</td></tr><tr><td>Cruiser</td><td>9 m</td><td>£610</td></tr>
<tr><td>Narrowboat</td><td>18 m</td><td>£980</td></tr></table>"""


def manual():
    return article().replace("</article>", f'<div style="height: 150vh"></div>{MANUAL}</article>')


def ask(panel, text):
    panel.fill("#query", text)
    panel.press("#query", "Enter")


def test_a_question_is_answered_marked_privately_kept_and_taken_back(browser):
    page = browser.open_html(manual())
    browser.summarize(page)
    panel, public = browser.panel(), highlights(page)
    panel.press("#comments-tab", "Enter")
    panel.keyboard.press("/")
    expect(panel.locator("#query")).to_be_focused()

    ask(panel, "How do I install Lockkeeper on a Mac?")
    expect(panel.locator("#candidate.found .code")).to_contain_text("brew install lockkeeper")
    expect(panel.locator("#answer-spoken")).to_contain_text("Answer, 1 of 3: Installing")
    browser.wait_for(lambda: "onaMac" in drawn(page, "answer"), "the answer to be in view and marked")
    assert highlights(page) == public
    assert axe_violations(panel) == []

    keep = panel.get_by_role("button", name="Keep this answer")
    keep.click()
    expect(keep).to_have_attribute("aria-pressed", "true")
    expect(panel.locator("#kept .passage")).to_contain_text("in a terminal: brew install lockkeeper")
    panel.press("#query", "Enter")
    expect(panel.locator("#candidate-place")).to_have_text("2 of 3")
    panel.press("#query", "Escape")
    expect(panel.locator("#candidate")).to_be_hidden()
    browser.wait_for(lambda: drawn(page, "answer") == "", "the mark to go")

    winner = "Bobby Fischer won the chess final in Reykjavik in 1972."
    place = {"url": "https://chess.example/", "title": "Chess matches", "before": "", "after": "", "start": 0}
    ask_host(panel, type="keep", text=winner, lang="en", **place)
    ask(panel, "Who won the chess final in Reykjavik?")
    expect(panel.locator("#no-answer")).to_be_visible()
    assert drawn(page, "answer") == ""
    expect(panel.locator(".library-answer blockquote")).to_have_text(winner)
    ask_host(panel, type="forget", target={"scope": "site", "name": "chess.example"})
    expect(panel.locator(".library-answer")).to_have_count(0)


def test_an_answer_in_a_pdf_names_its_page_and_goes_there(browser):
    page = press_on_pdf(browser, browser.server.add(paper(), headers={"Content-Type": "application/pdf"}))
    panel = browser.panel()
    panel.wait_for_selector("#picks li")
    ask(panel, "Did the audience stay after the encore?")
    expect(panel.locator("#candidate-heading")).to_contain_text("p. 3")
    browser.wait_for(lambda: "encore" in drawn(page, "answer"), "the answer to be in view and marked")
