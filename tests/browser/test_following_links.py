"""Links to kept passages, followed in the real browser."""

import pytest
from playwright.sync_api import expect

from dwellmark.library.links import passage_link
from support.articles import TOWN_NEWS, article_html
from support.asking import keep
from support.pdf_files import make_pdf
from support.pdf_reader import PDF_HEADERS

WADE = "Do not wade in while the water is green."
MARK = '<sup><a href="#n">[1]</a></sup>'
# What was kept, as its three parts, and what the page says there now.
CASES = [
    (
        ("hes on their hands and arms. ", WADE, "\n\nThe council tests the pond on"),
        f"Rashes on their hands and arms. {WADE}",
    ),
    (
        ("ey say so. ", "Reeds filter water well in shallow ponds.", " So it is sa"),
        f"They say so.{MARK} Reeds{MARK} filter water well{MARK} in shallow ponds.{MARK} So it is said.",
    ),
    (
        ("body counted the birds. ", "Ducks add very little.", ""),
        "Nobody counted the birds. Ducks hardly add anything.",
    ),
]


def test_a_link_in_the_notes_opens_at_a_repeat_past_note_marks_and_after_a_rewording(browser):
    paragraphs = ["The pond.", f"Dogs have fallen ill. {WADE}", *(now for _, now in CASES)]
    html = "".join(f'<p style="margin-bottom: 200vh">{each}</p>' for each in paragraphs)
    url = browser.server.add(f"<!doctype html><title>Pond</title>{html}")
    for number, ((before, text, after), _) in enumerate(CASES, 2):
        page = browser.open(passage_link(url, text, before=before, after=after))
        expect(page.locator("p").nth(number)).to_be_in_viewport()
        page.close()


# Every address of its own that a page's scripts can get at.
ADDRESSES = "[location.href, navigation.currentEntry.url, ...performance.getEntries().map((e) => e.name)]"
ADD_LATER = "<script>setTimeout(() => document.querySelector('article').append(late.content), 500)</script>"


@pytest.mark.parametrize(
    ("button", "markup"),
    [
        ("left", "{}"),
        ("middle", "{}"),
        ("left", "<template id=late>{}</template>" + ADD_LATER),
    ],
    ids=["in front", "behind", "text that comes late"],
)
def test_a_link_in_the_library_opens_at_its_passage_and_tells_the_site_no_word_of_it(browser, button, markup):
    (before, text, after), now = CASES[0]
    twice = f"<p>Dogs have fallen ill. {WADE}</p><p>Ducks.</p><p>Reeds.</p><p id=kept>{now}</p>"
    html = article_html(TOWN_NEWS).replace("</article>", markup.format(twice) + "</article>")
    url = browser.server.add(html + "<style>p { margin-bottom: 60vh }</style>")
    library = browser.open(browser.url_of("library.html"))
    keep(library, text, url, before=before, after=after)
    with browser.context.expect_page() as opened:
        library.locator(f".passages a[href='{url}']").click(button=button)
    page = opened.value
    if button == "middle":
        page.wait_for_load_state()
        assert library.evaluate("async () => (await chrome.tabs.getCurrent()).active")
        page.bring_to_front()
    expect(page.locator("#kept")).to_be_in_viewport()
    assert [each for each in page.evaluate(ADDRESSES) if "wade" in each] == []
    assert "wade" not in page.url


def test_the_reader_opens_at_a_passage_low_on_its_page(browser):
    low = "The last line is about otters."
    sheet = [*((40, 760 - 20 * row, 10, text) for row, text in enumerate(TOWN_NEWS)), (40, 110, 10, low)]
    url = browser.server.add(make_pdf([sheet[:-1], sheet, sheet[:3]]), "/low.pdf", headers=PDF_HEADERS)
    page = browser.open(browser.url_of(f"reader.html?file={url}#page=2&passage={low}"))
    expect(page.locator(".textLayer span", has_text=low)).to_be_in_viewport(timeout=30_000)
    page.close()
