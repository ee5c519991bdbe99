"""Bringing a pick on screen whatever the layout, and answering after Back."""

import pytest

from support.page_spy import SpiedTab, article, hostless_browser, numbered, span_of
from support.private_marks import wait_until_drawn


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with hostless_browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        yield started


@pytest.mark.parametrize(
    "style",
    [
        "article { columns: 380px; column-fill: auto; height: 500px; overflow-x: auto }",
        "article { columns: 380px; column-fill: auto; height: 500px }",
        "article { columns: 380px; column-fill: auto; height: 500px; overflow-x: auto; direction: rtl }",
        "p { content-visibility: auto; contain-intrinsic-size: auto 2000px }",
        "p { content-visibility: auto; contain-intrinsic-size: auto 10px; line-height: 9 }",
    ],
)
def test_a_pick_comes_on_screen(browser, style):
    tab = SpiedTab(browser, article(numbered(30), head=f"<style>{style}</style>"))
    report = tab.command("get-page")
    tab.paint("Entry0 begins here.")  # without a summary, the mark soon goes by itself
    for entry in (24, 3, 15):
        span = span_of(report["text"], f"Entry{entry} begins here.")
        tab.command("reveal", revision=report["revision"], span=span, mark=True)
        wait_until_drawn(browser, tab.page, "current", f"Entry{entry} begins here.")
        tab.page.evaluate(TWO_FRAMES)
        wait_until_drawn(browser, tab.page, "current", f"Entry{entry} begins here.")
    tab.page.close()


IN_WINDOW = """(id) => {
    const { x, y } = document.getElementById(id).getBoundingClientRect();
    return document.elementFromPoint(x + 5, y + 10)?.id === id;
}"""
LOAD_PICTURES = """() => Promise.all([...document.images].map((image) => {
    image.src = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='400' height='700'/>";
    return image.decode();
}))"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def go_to(tab, entry):
    report = tab.command("get-page")
    span = span_of(report["text"], f"Entry{entry} begins here.")
    tab.command("reveal", revision=report["revision"], span=span)


@pytest.mark.parametrize("user_scrolls", [False, True])
def test_a_pick_stays_in_place_while_pictures_load_unless_the_user_scrolls(browser, user_scrolls):
    body = numbered(30).replace("<p id=p9>", "<img><br>" * 4 + "<p id=p9>")
    tab = SpiedTab(browser, article(body, head="<style>* { overflow-anchor: none }</style>"))
    if user_scrolls:
        tab.page.emulate_media(reduced_motion="reduce")
        go_to(tab, 20)
        tab.page.keyboard.press("Shift")
        tab.page.evaluate(LOAD_PICTURES)
        tab.page.evaluate(TWO_FRAMES)
        assert not tab.page.evaluate(IN_WINDOW, "p20")
    else:
        tab.page.evaluate(
            f"() => {{ window.loaded = new Promise((go) => (onscroll = go)).then({LOAD_PICTURES}) }}"
        )
        go_to(tab, 20)
        tab.page.evaluate("loaded")
        tab.page.wait_for_function(IN_WINDOW, arg="p20")
    tab.page.close()


@pytest.mark.parametrize("overflow", ["hidden", "clip"])
def test_a_pick_behind_a_fold_is_shown_and_the_fold_is_put_back(browser, overflow):
    fold = f"<div id=fold style='max-height: 400px; overflow: {overflow}'>{numbered(30)}</div>"
    tab = SpiedTab(
        browser, article(fold, after="<button>Read more</button><div style='height: 9000px'></div>")
    )
    go_to(tab, 20)
    tab.page.wait_for_function(IN_WINDOW, arg="p20")
    tab.page.mouse.wheel(0, 3000)
    tab.page.wait_for_function("fold.scrollTop === 0")
    tab.page.close()


def test_the_scroll_does_not_tell_the_page_which_sentence_it_is_for(browser):
    tab = SpiedTab(
        browser, article("".join(f"<p>Line{n} is one of many short lines.</p>" for n in range(90)))
    )
    tab.page.emulate_media(reduced_motion="reduce")
    report, stops = tab.command("get-page"), set()
    for line in range(30, 50):
        tab.command("reveal", revision=report["revision"], span=span_of(report["text"], f"Line{line} is"))
        stops.add(tab.page.evaluate("scrollY"))
    assert 1 < len(stops) <= 5
    tab.page.close()


def test_a_page_that_shifts_its_lines_learns_no_more_than_the_scroll_told_it(browser):
    lines = "".join(f"<p id=p{n}>Line{n} is one of many short lines.</p>" for n in range(90))
    tab = SpiedTab(browser, article(lines, head="<style>* { overflow-anchor: none }</style>"))
    tab.page.emulate_media(reduced_motion="reduce")
    # Each line moves by a different distance, so a scroll that follows one of them names it.
    probe = f"""async () => {{
        const [first, lines] = [scrollY, [...document.querySelectorAll("p")]];
        for (const line of lines) line.style.paddingTop = "20px";
        await {TWO_FRAMES};
        return [first, scrollY];
    }}"""
    report, seen = tab.command("get-page"), set()
    for line in range(30, 42):
        tab.page.evaluate("for (const line of document.querySelectorAll('p')) line.style.paddingTop = ''")
        tab.command("reveal", revision=report["revision"], span=span_of(report["text"], f"Line{line} is"))
        seen.add(tuple(tab.page.evaluate(probe)))
    followed = {(first, then) for first, then in seen if then != first}
    assert 1 < len(followed) == len({first for first, _ in followed}) <= 4
    tab.page.close()


def test_a_page_that_was_left_in_the_middle_of_its_scan_answers_after_back(browser):
    back = browser.server.add("<script>onload = () => setTimeout(() => history.back(), 200)</script>")
    titles = "chrome.tabs.query({}).then((tabs) => tabs.map(({ title }) => title))"
    for delay in (60, 120, 250):
        script = f"""<script>onpageshow = ({{ persisted }}) => persisted
            ? (document.title = "Back {delay}")
            : setTimeout(() => (location.href = "{back}"), {delay})</script>"""
        url = browser.server.add(article(numbered(2500), after=script))
        page = browser.open(browser.server.add("<p>Start"))
        page.evaluate(f"document.body.innerHTML = '<a href={url}>On</a>'")
        page.click("a", no_wait_after=True)
        browser.wait_for(lambda title=f"Back {delay}": title in browser.evaluate_in_extension(titles), "Back")
        ask = """async (url) => {
            const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
            const late = new Promise((resolve) => setTimeout(resolve, 20000, null));
            return Promise.race([chrome.tabs.sendMessage(id, { type: "get-state" }), late]);
        }"""
        assert browser.evaluate_in_extension(ask, url)["revision"]
        page.close()
