"""From a face on video to a highlight, through the real extension, host and tracker.

The video that stands in for the camera is read anew whenever it starts or ends, so it can be swapped.
"""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dwellmark.attention.reading import ATTENTION, MS
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.store import Profile
from support.browser import Browser, axe_violations
from support.camera_use import gaze_dot, is_open
from support.face_video import SCHEDULE, Look, calibration_looks, reading_looks, within, write_video
from support.host_tap import HostTap
from support.private_marks import personal_picks

WIDTH, HEIGHT = 1280, 900
READ_MS = 5000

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
    folder = tmp_path_factory.mktemp("user")
    options = {"env": {"DWELLMARK_CAMERA": str(camera)}, "args": (f"--screen-info={{{WIDTH}x{HEIGHT}}}",)}
    with Browser(playwright, extension, folder, **options) as started:
        started.turn_on()
        page = started.open(started.url_of("calibration.html"))
        page.emulate_media(reduced_motion="reduce")  # without a GPU, animating the dot is costly
        write_video(camera, within(calibration_looks(), *stage_on_screen(page)))
        page.click("#look")
        page.click("#start")
        page.wait_for_selector("#result:visible, #problem:visible", timeout=120_000)
        assert "The camera is calibrated" in page.inner_text("main")
        assert page.inner_text("#verdict") in [f"Right paragraph {n} times in 6" for n in (5, 6)]
        assert page.locator("#misses .estimate").count() == 6
        assert axe_violations(page) == []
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


def corner_on_screen(page):
    """A real pointer event shows where the viewport is."""
    page.evaluate(
        "addEventListener('mousemove', (e) => (window.corner = [e.screenX - e.x, e.screenY - e.y]))"
    )
    page.mouse.move(20, 20)
    return page.wait_for_function("() => window.corner").json_value()


def stage_on_screen(page):
    """In shares of the screen. A headless window keeps its size and its toolbars in full screen."""
    (left, top), (width, height) = corner_on_screen(page), page.evaluate("[innerWidth, innerHeight]")
    return left / WIDTH, top / HEIGHT, (left + width) / WIDTH, (top + height) / HEIGHT


def box_on_screen(page, name):
    """In shares of the screen."""
    left, top = corner_on_screen(page)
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


def personal_paragraphs(browser, page):
    sentences = personal_picks(browser, page)
    return [name for sentence in sentences for name, text in PARAGRAPHS.items() if sentence in text]


def restart_with_no_history(browser):
    """The calibration stays."""
    browser.stop()
    browser.home = browser.home.with_name(f"{browser.home.name}-next")
    shutil.copytree(Path(browser.env["DWELLMARK_HOME"], "calibrations"), browser.home / "calibrations")
    browser.env["DWELLMARK_HOME"] = str(browser.home)
    browser.start()


def test_the_paragraph_that_was_looked_at_gives_a_personal_pick(browser, camera):
    looked_at, other = "bees", "stars"
    restart_with_no_history(browser)
    page = read(browser, camera, looked_at)

    attention = stored(browser, ATTENTION)
    least = min(attention[word] for word in OWN_WORDS[looked_at])
    assert least > 3 * max(attention.get(word, 0) for word in OWN_WORDS[other])

    assert personal_paragraphs(browser, page) == [looked_at]


@pytest.fixture(scope="module")
def tap(browser):
    started = HostTap(browser)
    browser.restart()
    return started


@pytest.fixture
def page(browser, camera, tap):
    """The article, while the camera follows a reader who looks at the middle of the screen."""
    write_video(camera, [Look(1000, (0.5, 0.5))])
    opened = browser.open_html(ARTICLE)
    wait_for_title(browser, "camera is on")
    browser.wait_for(lambda: is_open(camera), "the camera to open")
    yield opened
    opened.close()
    browser.save_settings(paused=False, gazeDot=False)


def wait_for_title(browser, words):
    browser.wait_for(lambda: words in browser.evaluate_in_extension("chrome.action.getTitle({})"), words)


def test_a_lock_and_an_unrecorded_page_release_the_camera(browser, camera, page):
    browser.evaluate_in_extension("chrome.idle.onStateChanged.dispatch('locked')")
    browser.wait_for(lambda: not is_open(camera), "the release")
    browser.evaluate_in_extension("chrome.idle.onStateChanged.dispatch('active')")
    browser.wait_for(lambda: is_open(camera), "the camera to open")
    other = browser.open_html("<input type=password>")
    browser.wait_for(lambda: not is_open(camera), "the release")
    wait_for_title(browser, "camera is off")
    other.close()


# Asks of each cell of a grid whether anything covers it.
COVERED = """() => new Promise((resolve) => {
    const observer = new IntersectionObserver(
        (entries) => resolve(entries.map(({ isVisible }) => !isVisible)),
        { trackVisibility: true, delay: 100 });
    for (let n = 0; n < 16; n++) {
        const cell = document.body.appendChild(document.createElement("div"));
        cell.style = `position: fixed; z-index: 1; width: 24%; height: 24%;
            left: ${n % 4 * 25}%; top: ${(n >> 2) * 25}%`;
        observer.observe(cell);
    }
})"""


def test_the_dot_shows_the_gaze_and_the_page_cannot_find_it(browser, tap, page):
    assert not any(choice.get("send_gaze") for choice in tap.received("use_camera"))
    left, top, _, _ = box_on_screen(page, "market")
    box = page.locator("#market").bounding_box()
    middle = (0.5 - left) * WIDTH + box["x"], (0.5 - top) * HEIGHT + box["y"]

    browser.save_settings(gazeDot=True)
    browser.wait_for(lambda: gaze_dot(page) == pytest.approx(middle, abs=70), "the dot in the middle")
    assert page.evaluate("([x, y]) => document.body.contains(document.elementFromPoint(x, y))", [300, 200])
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).localName", middle) != "div"
    assert page.evaluate("document.getAnimations()") == []
    assert all(page.evaluate(COVERED))

    browser.save_settings(gazeDot=False)
    browser.wait_for(lambda: gaze_dot(page) is None, "the dot to go")
    browser.wait_for(lambda: "send_gaze" not in tap.received("use_camera")[-1], "the host to be told")


def test_pause_releases_the_camera_and_resuming_needs_no_calibration(browser, camera, tap, page):
    browser.summarize(page)
    panel = browser.panel()
    page.mouse.move(30, 30)
    expect(panel.locator("#camera-state")).to_have_text("on")
    panel.click("#status summary")
    expect(panel.locator("#camera-detail")).to_contain_text("typically off by")
    assert axe_violations(panel) == []
    browser.press_button(page)

    panel.click("#pause")
    browser.wait_for(lambda: not is_open(camera), "the release")
    wait_for_title(browser, "paused")
    expect(panel.locator("#situation-title")).to_have_text("Dwellmark is paused")
    sent = len(tap.received())
    other = browser.open_html(ARTICLE)
    other.mouse.click(200, 200)
    assert browser.summarize(other)
    since = tap.received()[sent:]
    assert [message["record"] for message in since if message["type"] == "page"] == [False]
    assert not [message for message in since if message["type"] in ("snapshot", "click")]
    assert not is_open(camera)

    panel.click("#pause")
    other.mouse.move(30, 30)
    browser.wait_for(lambda: is_open(camera), "the camera to open")
    before = sum(stored(browser, MS).values())
    write_video(camera, reading_looks(*box_on_screen(other, "bees")))
    browser.wait_for(lambda: sum(stored(browser, MS).values()) > before, "more gaze")
    other.mouse.click(200, 200)
    browser.wait_for(lambda: tap.received("click"), "the click")
    other.close()


def test_a_touch_up_takes_four_dots(browser, camera, tap):
    schedule = json.loads(SCHEDULE.read_text(encoding="utf-8"))["touchUp"]
    dots = [Look(schedule["targetMs"], tuple(point)) for point in schedule["fit"]]
    page = browser.open(browser.url_of("calibration.html?touch-up"))
    looks = [Look(schedule["leadInMs"] + 250, (0.5, 0.5)), *dots]
    write_video(camera, within(looks, *stage_on_screen(page)))
    page.click("#start-touch-up")
    page.wait_for_selector("#result:visible, #problem:visible")
    assert "The camera is calibrated" in page.inner_text("main")
    (finish,) = tap.received("finish_calibration")
    assert (finish["touch_up"], len(finish["fit"])) == (True, 4)
