"""The whole journey in Firefox, with the store's package installed for good and the real host."""

import re
from contextlib import closing

import pytest
from marionette_driver.keys import Keys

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


def test_the_button_paints_and_fills_the_sidebar_and_a_second_press_clears(firefox):
    firefox.open_html(article())
    assert firefox.painted("hl-a") == []
    summary = firefox.summarize()
    assert_outlines_the_article(summary)
    assert sorted(firefox.wait_for(lambda: firefox.in_sidebar(PICKS), "the sidebar's list")) == sorted(
        summary
    )
    assert firefox.in_sidebar("return document.body.scrollWidth - document.body.clientWidth") == 0

    firefox.press_button()
    firefox.wait_for(lambda: not firefox.painted("hl-a"), "the paint to go")


def test_the_list_has_three_quarters_of_a_laptops_sidebar(firefox):
    firefox.driver.set_window_rect(0, 0, width=1366, height=768)
    try:
        firefox.open_html(article())
        firefox.summarize()
        firefox.wait_for(lambda: firefox.in_sidebar(PICKS), "the sidebar's list")
        height = firefox.in_sidebar("return innerHeight")
        assert height < 768
        assert firefox.in_sidebar("return document.querySelector('#scroller').clientHeight") >= 0.75 * height
    finally:
        firefox.driver.set_window_rect(0, 0, width=SCREEN[0], height=SCREEN[1])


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


def test_reading_reaches_sqlite_and_the_profile_page(firefox):
    firefox.open_html(article_html(FIRST_TEXTS["music"] * 2), "/concert")
    firefox.move_pointer(200, 200)
    firefox.wait_for(lambda: words_read().get("sonata"), "the paragraph to be read", 60)

    firefox.open(firefox.url_of("profile.html"))
    firefox.shown("#query").send_keys("sonata\ue007")
    firefox.shown("#word")
    assert "/concert" in text_of(firefox, "#word")


def test_the_settings_page_shows_what_is_stored(firefox):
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


def test_the_install_survives_a_restart(firefox):
    firefox.restart()
    firefox.open_html(article())
    assert_outlines_the_article(firefox.summarize())


def test_a_pdf_opens_in_the_reader_is_highlighted_and_recorded_and_back_returns(firefox):
    url = firefox.server.add(paper(), "/download", headers=PDF_HEADERS)
    firefox.open(url)
    firefox.shown(".textLayer span")
    firefox.press_button()
    firefox.wait_for(lambda: "reader.html" in firefox.driver.get_url(), "the reader")
    firefox.wait_for(lambda: firefox.in_sidebar("return document.querySelector('.page-number')?.innerText"))
    # The list comes first, and the reader's own press may then reorder it.
    firefox.wait_for(lambda: firefox.painted("hl-a"), "the highlights")
    for index in range(len(firefox.in_sidebar(PICKS))):
        pick = f"document.querySelectorAll('.pick')[{index}]"
        text = firefox.in_sidebar(f"const pick = {pick}; pick.click(); return pick.innerText")
        firefox.wait_for(lambda: drawn(firefox, "current") == squeezed(text), text)  # noqa: B023
    assert firefox.in_sidebar("return document.getElementById('recording').dataset.reason") == "recorded"
    firefox.evaluate("history.back()")
    firefox.wait_for(lambda: firefox.driver.get_url() == url, "Firefox's own viewer")


def test_a_selection_is_kept_drawn_on_request_and_found_in_the_library(firefox):
    url = firefox.server.add(article_html(TOWN_NEWS))
    firefox.open(url)
    firefox.summarize()
    firefox.evaluate("getSelection().selectAllChildren(document.querySelectorAll('p')[3])")
    keys = firefox.driver.actions.sequence("key", "keyboard")
    keys.key_down(Keys.ALT).key_down(Keys.SHIFT).send_keys("H").key_up(Keys.SHIFT).key_up(Keys.ALT).perform()
    firefox.wait_for(lambda: drawn(firefox, "kept") == squeezed(TOWN_NEWS[3]), "the green")
    firefox.driver.refresh()
    firefox.summarize()
    firefox.wait_for(lambda: drawn(firefox, "kept") == squeezed(TOWN_NEWS[3]), "the green again")
    firefox.open(firefox.url_of("library.html"))
    link = firefox.shown(".kept a")
    assert (link.text, link.get_attribute("href").partition("#")[0]) == (TOWN_NEWS[3], url)
