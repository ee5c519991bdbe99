"""The whole journey in Firefox, with the store's package installed for good and the real host."""

import re
from contextlib import closing

import pytest

from dwellmark.attention.reading import ATTENTION, MS
from dwellmark.demo.sample_blog import serve_post
from dwellmark.install.extension import write_package
from dwellmark.profile.store import Profile
from support.articles import FIRST_TEXTS, TOWN_NEWS, article, article_html
from support.face_video import calibration_looks, reading_looks, write_video
from support.firefox import SCREEN, Firefox
from support.pdf_reader import PDF_HEADERS, paper, squeezed
from support.private_marks import UNDER_LOOK
from support.readings import history_in, words_read

READ_MS = 5000
PICKS = """return [...document.querySelectorAll(".pick")]
    .filter((pick) => pick.checkVisibility()).map((pick) => pick.innerText)"""
CURRENT = "return document.querySelector('#picks [aria-current]')?.innerText"
SITUATION = "return document.querySelector('.situation')?.innerText"
# What the sidebar cuts off: the foot's line, the box's hint, the tabs, or anything at its side.
CUT_OFF = """
    const [line, box, tabs] = ["recording", "query", "views"].map((id) => document.getElementById(id));
    box.value = box.placeholder;
    const cut = [line, box, tabs, document.body].filter((each) => each.scrollWidth > each.clientWidth);
    box.value = "";
    return cut.map((each) => each.id);"""
ACCESS_KEYS = "".join(f'<a accesskey="{key}" href="#{key}">{key}</a> ' for key in "hijkmquy,")
# In shares of the screen.
BOX_ON_SCREEN = """
    const { left, top, right, bottom } = document.querySelectorAll("p")[arguments[0]].getBoundingClientRect();
    const share = (x, y) => [(mozInnerScreenX + x) / screen.width, (mozInnerScreenY + y) / screen.height];
    return [...share(left, top), ...share(right, bottom)];"""


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "camera.avi"


@pytest.fixture(scope="module")
def firefox(extension, tmp_path_factory, camera):
    folder = tmp_path_factory.mktemp("user")
    write_package(extension, "gecko", folder / "dwellmark.zip")
    with Firefox(folder / "dwellmark.zip", folder, {"DWELLMARK_CAMERA": str(camera)}) as started:
        started.turn_on()
        yield started


@pytest.fixture(autouse=True)
def hosts_home(firefox, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(firefox.home))


def drawn(firefox, look):
    script = f"return ({UNDER_LOOK}).call(arguments[0], arguments[1])"
    return "".join(firefox.evaluate(script, canvas, look) for canvas in firefox.in_overlay("canvas"))


def text_of(firefox, selector):
    return firefox.evaluate("return document.querySelector(arguments[0]).innerText", selector)


def assert_outlines_the_article(picks):
    """Whole sentences, several of them, and under half of its words."""
    text = " ".join(" ".join(re.findall("<p>(.+?)</p>", article(), re.DOTALL)).split())
    assert set(picks) < set(re.split(r"(?<=\.) ", text))
    assert len(picks) >= 3
    assert len(" ".join(picks).split()) < len(text.split()) / 2


def wait_for_text(firefox, script, text):
    firefox.wait_for(lambda: text in (firefox.in_sidebar(script) or ""), text)


def test_a_selection_is_kept_and_noted_with_the_sidebar_closed_and_its_key_can_be_changed(firefox):
    page = firefox.driver.current_window_handle
    firefox.open(firefox.url_of("library.html"))
    assert firefox.shown("#empty kbd").text == "Alt+Y"
    firefox.evaluate("return browser.commands.update({ name: 'keep-selection', shortcut: 'Alt+O' })")
    url = firefox.server.add(article_html(TOWN_NEWS), "/kept")
    firefox.open(url)
    firefox.evaluate("getSelection().selectAllChildren(document.querySelectorAll('p')[1])")
    firefox.press_alt("o")
    firefox.wait_for(lambda: drawn(firefox, "kept") == squeezed(TOWN_NEWS[1]), "the green")
    assert not firefox.in_chrome("return SidebarController.isOpen")
    firefox.wait_for(lambda: [each for each in firefox.in_overlay("button") if "note" in each.text])[
        0
    ].click()
    firefox.switch_to("note.html")
    firefox.shown("textarea").send_keys("Ask the mayor")
    firefox.evaluate("setTimeout(() => document.querySelector('form').requestSubmit())")
    firefox.driver.switch_to_window(page)
    firefox.wait_for(lambda: len(firefox.driver.chrome_window_handles) == 1, "the note's window to close")

    firefox.open(firefox.url_of("library.html"))
    link = firefox.shown(".kept a")
    assert (link.text, link.get_attribute("href")) == (TOWN_NEWS[1], url)
    assert "Ask the mayor" in text_of(firefox, ".kept")
    firefox.evaluate("return browser.commands.update({ name: 'keep-selection', shortcut: 'Alt+Y' })")
    tall = article_html(TOWN_NEWS) + "<style>p { margin-bottom: 200vh }</style>"
    firefox.server.add(tall, "/kept")
    link.click()
    firefox.switch_to(url)
    top = "return document.querySelectorAll('p')[1].getBoundingClientRect().top / innerHeight"
    firefox.wait_for(lambda: 0 < firefox.evaluate(top) < 1, "the passage to come into view")
    firefox.driver.close()
    firefox.driver.switch_to_window(page)


def test_the_keys_work_beside_a_pages_access_keys_and_the_list_fits_a_laptops_sidebar(firefox):
    firefox.open_html(article(ACCESS_KEYS))
    assert firefox.painted("hl-a") == []
    firefox.press_alt("i")
    summary = firefox.wait_for(lambda: firefox.painted("hl-a"), "the summary")
    assert_outlines_the_article(summary)
    picks = firefox.wait_for(lambda: firefox.in_sidebar(PICKS), "the sidebar's list")
    assert sorted(picks) == sorted(summary)
    for key, pick in [("j", 0), ("j", 1), ("k", 0)]:
        firefox.press_alt(key)
        wait_for_text(firefox, CURRENT, picks[pick])

    firefox.driver.set_window_rect(0, 0, width=1366, height=768)
    try:
        firefox.wait_for(lambda: firefox.in_sidebar("return innerHeight < 700"), "the smaller window")
        width, height = firefox.in_sidebar("return [innerWidth, innerHeight]")
        assert width < 260
        assert firefox.in_sidebar("return document.querySelector('#scroller').clientHeight") >= 0.75 * height
        assert firefox.in_sidebar(CUT_OFF) == []
    finally:
        firefox.driver.set_window_rect(0, 0, width=SCREEN[0], height=SCREEN[1])

    firefox.press_button()
    firefox.wait_for(lambda: not firefox.painted("hl-a"), "the paint to go")
    for label in ["Resume", "Pause"]:
        firefox.press_alt(",")
        wait_for_text(firefox, "return document.getElementById('pause').innerText", label)
    assert "#" not in firefox.driver.get_url()
    firefox.press_alt("J", with_shift=True)
    firefox.wait_for(lambda: firefox.driver.get_url().endswith("#j"), "the page's own access key")


def test_json_is_no_pdf_and_reader_view_says_why_nothing_is_kept(firefox):
    page = firefox.driver.current_window_handle
    firefox.open(firefox.server.add("{}", "/data", headers={"Content-Type": "application/json"}))
    firefox.press_button()
    wait_for_text(firefox, SITUATION, "cannot be read")

    firefox.open(f"about:reader?url={firefox.server.add(article())}")
    wait_for_text(firefox, SITUATION, "leave Reader View")
    assert firefox.driver.window_handles[-1] == page
    firefox.press_alt("y")
    firefox.switch_to("not-kept.html")
    assert "Leave Reader View" in firefox.shown("main p").text
    firefox.driver.close()
    firefox.driver.switch_to_window(page)
    firefox.in_chrome("SidebarController.hide()")
    firefox.press_button()
    wait_for_text(firefox, SITUATION, "Leave Reader View")
    firefox.in_sidebar("document.querySelector('.situation button').click()")
    firefox.wait_for(lambda: firefox.in_sidebar(PICKS), "the article's summary")


def test_commented_passages_get_a_tint_and_marks_that_open_the_comments(firefox):
    with serve_post() as url:
        firefox.open(url)
    passages = firefox.wait_for(lambda: firefox.painted("hl-b"), "the tint")
    assert any("cold kitchen" in passage for passage in passages)
    marks = firefox.wait_for(lambda: firefox.in_overlay(".margin button"), "the marks")
    assert len(marks) == len(passages)
    assert marks[0].rect["x"] + marks[0].rect["width"] <= firefox.shown("article p").rect["x"]

    marks[0].click()
    firefox.wait_for(lambda: firefox.in_overlay("[role=dialog]"), "the card")


def test_reading_reaches_sqlite_and_our_pages_show_what_is_stored(firefox):
    firefox.open_html(article_html(FIRST_TEXTS["music"] * 2), "/concert")
    firefox.move_pointer(200, 200)
    firefox.wait_for(lambda: words_read().get("sonata"), "the paragraph to be read", 60)

    firefox.open(firefox.url_of("profile.html"))
    firefox.shown("#query").send_keys("sonata\ue007")
    firefox.shown("#word")
    assert "/concert" in text_of(firefox, "#word")

    firefox.open(firefox.url_of("settings.html"))
    firefox.shown("#all-sites:checked")


def stored_gaze(column):
    with closing(Profile()) as profile:
        history = history_in(profile)
    return dict(zip(history.words, history.faded["gaze"][:, column].tolist(), strict=True))


def test_gaze_adds_a_pick_that_the_page_cannot_read(firefox, camera):
    looked_at = (
        "Honey bees gather nectar from clover and carry pollen back to the hive. "
        "A beekeeper calms the colony with smoke before lifting out each heavy honeycomb."
    )
    html = article_html([" ".join(TOWN_NEWS[:4]), " ".join(TOWN_NEWS[4:]), looked_at])
    html += "<style>p { margin-bottom: 90px }</style>"
    firefox.open_html(html, "/news")
    strangers_picks = firefox.summarize()
    box = firefox.evaluate(BOX_ON_SCREEN, 2)

    firefox.open(firefox.url_of("calibration.html"))
    write_video(camera, calibration_looks())
    firefox.click("#look")
    firefox.click("#start")
    firefox.shown("#result, #problem", 90)
    assert "The camera is calibrated" in text_of(firefox, "main")

    write_video(camera, reading_looks(*box), seed=1)
    firefox.open_html(html, "/news")
    firefox.move_pointer(20, 20)
    firefox.wait_for(lambda: sum(stored_gaze(MS).values()) >= READ_MS, "stored gaze", 60)
    attention = stored_gaze(ATTENTION)
    assert attention["nectar"] > 3 * attention.get("budget", 0)
    assert firefox.summarize() == strangers_picks
    assert firefox.wait_for(lambda: drawn(firefox, "pick"), "a personal pick") in squeezed(looked_at)


def test_after_a_restart_a_pdf_opens_in_a_reader_beside_it_and_closing_that_returns(firefox):
    firefox.restart()
    page = firefox.driver.current_window_handle
    url = firefox.server.add(paper(), "/download", headers=PDF_HEADERS)
    firefox.open(url)
    firefox.shown(".textLayer span")
    firefox.press_alt("i")
    firefox.switch_to("reader.html")
    firefox.wait_for(lambda: firefox.in_sidebar("return document.querySelector('.page-number')?.innerText"))
    # The list comes first, and the reader's own press may then reorder it.
    firefox.wait_for(lambda: firefox.painted("hl-a"), "the highlights")
    for index in range(len(firefox.in_sidebar(PICKS))):
        pick = f"document.querySelectorAll('.pick')[{index}]"
        text = firefox.in_sidebar(f"const pick = {pick}; pick.click(); return pick.innerText")
        firefox.wait_for(lambda: drawn(firefox, "current") == squeezed(text), text)  # noqa: B023
    assert firefox.in_sidebar("return document.getElementById('recording').dataset.reason") == "recorded"

    firefox.in_chrome("gBrowser.removeCurrentTab()")
    firefox.driver.switch_to_window(page, focus=False)
    assert firefox.in_chrome("return gBrowser.currentURI.spec") == url
    wait_for_text(firefox, SITUATION, "Read this PDF")
