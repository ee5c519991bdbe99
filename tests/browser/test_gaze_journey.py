"""From a face on video to a highlight, through the real extension, host and tracker.

The video that stands in for the camera is read anew whenever it starts or ends, so it can be swapped.
"""

import shutil
from pathlib import Path

import pytest

from dwellmark.attention.reading import ATTENTION, MS
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.store import Profile
from support.browser import Browser
from support.face_video import Look, calibration_looks, reading_looks, write_video

WIDTH, HEIGHT = 1280, 900
READ_MS = 5000

# The last two are read. Neither opens the page, so a generic summary has no reason to prefer it.
PARAGRAPHS = {
    "market": "The town market opens early on Saturday and fills the square with stalls. "
    "Traders from the valley bring cheese and apples to the market before the town wakes. "
    "By noon the square is swept and the stalls are stacked behind the town hall.",
    "railway": "A small railway still links the town with the coast twice a day. "
    "The station keeps its wooden benches and a clock that runs four minutes late. "
    "Passengers wave to the driver as the train crosses the old iron bridge.",
    "bees": "Honey bees gather nectar from clover and carry pollen back to the hive. "
    "A beekeeper calms the colony with smoke before lifting out each heavy honeycomb. "
    "In spring the queen lays eggs while young workers seal the cells with wax.",
    "stars": "An astronomer points the telescope at a faint galaxy beyond the planets. "
    "Each comet follows a long orbit and grows a glowing tail near the sun. "
    "During an eclipse the moon hides the daylight and bright stars appear overhead.",
}
OWN_WORDS = {"bees": ["nectar", "colony", "queen"], "stars": ["telescope", "orbit", "moon"]}
ARTICLE = f"""<!doctype html><html lang="en"><title>Notes from a small town</title>
<style>body {{ max-width: 640px; margin: 20px 60px; font: 18px/28px serif }} p {{ margin: 0 0 60px }}</style>
<article><h1>Notes from a small town</h1>
{"".join(f'<p id="{name}">{text}</p>' for name, text in PARAGRAPHS.items())}</article></html>"""


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "camera.avi"


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory, camera):
    """Calibrated through the calibration page."""
    write_video(camera, calibration_looks())
    folder = tmp_path_factory.mktemp("user")
    options = {"env": {"DWELLMARK_CAMERA": str(camera)}, "args": (f"--screen-info={{{WIDTH}x{HEIGHT}}}",)}
    with Browser(playwright, extension, folder, **options) as started:
        started.turn_on()
        page = started.open(started.url_of("calibration.html"))
        page.click("#start")
        page.wait_for_selector("#result:visible, #problem:visible", timeout=90_000)
        assert "The camera is calibrated" in page.inner_text("main")
        assert page.locator("#misses .estimate").count() == 6
        page.close()
        yield started


def stored(browser, column):
    """One column of the gaze totals in SQLite, by word."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DWELLMARK_HOME", str(browser.home))
        profile = Profile()
    if not profile.exists():
        return {}
    with profile.transaction() as db:
        history = Lifetime("en").history(db, half_life_days=0)
    profile.close()
    return dict(zip(history.words, history.faded["gaze"][:, column].tolist(), strict=True))


def box_on_screen(page, name):
    """In shares of the screen. A real pointer event shows where the viewport is."""
    page.evaluate(
        "addEventListener('mousemove', (e) => (window.corner = [e.screenX - e.x, e.screenY - e.y]))"
    )
    page.mouse.move(20, 20)
    left, top = page.wait_for_function("window.corner").json_value()
    box = page.locator(f"#{name}").bounding_box()
    x, y = left + box["x"], top + box["y"]
    return x / WIDTH, y / HEIGHT, (x + box["width"]) / WIDTH, (y + box["height"]) / HEIGHT


def read(browser, camera, name):
    """Open the article and look at one paragraph until SQLite holds READ_MS of gaze."""
    write_video(camera, [Look(500, None)])
    page = browser.open_html(ARTICLE)
    write_video(camera, reading_looks(*box_on_screen(page, name)), seed=1)
    browser.wait_for(lambda: sum(stored(browser, MS).values()) >= READ_MS, "stored gaze", timeout=60)
    return page


def highlighted_paragraphs(browser, page):
    sentences = browser.summarize(page)
    return [name for sentence in sentences for name, text in PARAGRAPHS.items() if sentence in text]


def restart_with_no_history(browser):
    """The calibration stays."""
    browser.stop()
    browser.home = browser.home.with_name(f"{browser.home.name}-next")
    shutil.copytree(Path(browser.env["DWELLMARK_HOME"], "calibrations"), browser.home / "calibrations")
    browser.env["DWELLMARK_HOME"] = str(browser.home)
    browser.start()


@pytest.mark.parametrize(("looked_at", "other"), [("bees", "stars"), ("stars", "bees")])
def test_the_paragraph_that_was_looked_at_is_highlighted(browser, camera, looked_at, other):
    restart_with_no_history(browser)
    page = read(browser, camera, looked_at)

    attention = stored(browser, ATTENTION)
    least = min(attention[word] for word in OWN_WORDS[looked_at])
    assert least > 3 * max(attention.get(word, 0) for word in OWN_WORDS[other])

    highlighted = highlighted_paragraphs(browser, page)
    assert looked_at in highlighted
    assert other not in highlighted
