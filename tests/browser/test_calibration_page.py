"""The preview, and the ways a calibration ends early. test_gaze_journey.py has the one that succeeds."""

import time

import pytest
from playwright.sync_api import expect

from dwellmark import __version__
from support.browser import axe_violations
from support.camera_use import is_open
from support.face_video import Look, write_video
from support.host_tap import HostTap


def test_the_preview_advises_and_every_way_out_releases_the_camera(launch, tmp_path):
    video = tmp_path / "camera.avi"
    browser = launch(env={"DWELLMARK_CAMERA": str(video)})
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))

    expect(page.locator("#effects")).to_contain_text("Center Stage")
    page.click("#look")
    expect(page.locator("#problem")).to_contain_text("no video file")
    assert axe_violations(page) == []

    write_video(video, [Look(1000, None)])
    page.click("#look")
    expect(page.locator("#advice")).to_contain_text("No face is in view")
    page.wait_for_function("() => picture.naturalWidth > 0")
    write_video(video, [Look(3000, (0.5, 0.5))])
    expect(page.locator("#advice")).not_to_contain_text("No face is in view")
    assert axe_violations(page) == []

    page.click("#start")
    page.wait_for_selector("#dot")
    browser.wait_for(lambda: is_open(video), "the camera to open")
    page.evaluate("document.exitFullscreen()")
    expect(page.locator("#problem")).to_contain_text("was stopped")
    browser.wait_for(lambda: not is_open(video), "the camera to be released")

    for leave in (lambda: browser.save_settings(paused=True), page.close):
        page.click("#look")
        page.wait_for_selector("#picture")
        browser.wait_for(lambda: is_open(video), "the camera to open")
        leave()
        browser.wait_for(lambda: not is_open(video), "the camera to be released")
    assert browser.evaluate_in_extension("chrome.storage.local.get({camera: false})") == {"camera": False}


def test_another_camera_can_be_chosen_and_a_refusal_gives_advice(launch):
    browser = launch()
    tap = HostTap(browser)
    cameras = [{"key": "a", "name": "Built-in"}, {"key": "b", "name": "<b>USB</b>"}]
    miss = {"target_x": 100, "target_y": 100, "x": 500, "y": 400}
    tap.use_script(
        hello={"type": "ready", "protocol": 1, "version": __version__, "vectors": False},
        list_cameras={"type": "cameras", "cameras": cameras, "chosen": "a"},
        start_preview={"type": "done"},
        start_calibration={"type": "calibration_started", "t": (time.time() - 100) * 1000},  # no dot waits
        finish_calibration={
            "type": "calibration_result",
            "accepted": False,
            "error": 500,
            "estimates": [miss],
        },
    )
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))
    page.click("#look")
    expect(page.locator("#start")).to_be_enabled()
    page.select_option("#camera", label="<b>USB</b>")
    page.click("#start")
    expect(page.locator("#verdict")).to_have_text("That did not work")
    expect(page.locator("#remedy")).to_contain_text("Center Stage")
    assert [request["camera"] for request in tap.received("start_preview")] == ["a", "b"]
    assert browser.evaluate_in_extension("chrome.storage.local.get({camera: false})") == {"camera": False}
    assert axe_violations(page) == []


# In full screen the page starts below a notch, and the browser leaves that strip out of the screen's height.
# A headless window keeps its size in full screen, so its toolbars' height plays the notch.
NOTCH = """() => {
    const notch = screen.height - innerHeight;
    const inFullScreen = (owner, name, value) => {
        const usual = owner[name];
        Object.defineProperty(owner, name, { get: () => (document.fullscreenElement ? value : usual) });
    };
    inFullScreen(window, "screenX", 0);
    inFullScreen(window, "screenY", notch);
    inFullScreen(window, "outerHeight", innerHeight);
    inFullScreen(screen, "height", innerHeight);
    return notch;
}"""


def test_dots_and_paragraphs_are_recorded_where_they_are_under_a_notch(launch):
    browser = launch(args=("--screen-info={1280x900}",))
    tap = HostTap(browser)
    result = {"accepted": True, "error": 60, "error_y": 0.06, "paragraphs": {"right": 5, "of": 6}}
    tap.use_script(
        hello={"type": "ready", "protocol": 1, "version": __version__, "vectors": False},
        list_cameras={"type": "cameras", "cameras": [], "chosen": ""},
        start_preview={"type": "done"},
        start_calibration={"type": "calibration_started", "t": (time.time() - 100) * 1000},
        finish_calibration={"type": "calibration_result", "estimates": [], **result},
    )
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))
    notch = page.evaluate(NOTCH)
    assert notch > 20
    page.click("#look")
    page.click("#start")
    expect(page.locator("#verdict")).to_have_text("Right paragraph 5 times in 6")
    expect(page.locator("#remedy")).to_be_hidden()
    assert axe_violations(page) == []

    (finish,) = tap.received("finish_calibration")
    assert (finish["screen"], finish["height"]) == ("1280x900", 900)
    assert (finish["fit"][0]["x"], finish["fit"][0]["y"]) == pytest.approx(
        (64, notch + 0.06 * (900 - notch)), abs=1
    )
    middles = sorted((shown["top"] + shown["bottom"]) / 2 for shown in finish["reading"])
    assert middles == pytest.approx([notch + (row + 0.5) * (900 - notch) / 6 for row in range(6)], abs=2)


def test_the_question_about_permission_may_take_the_focus(launch):
    browser = launch()
    tap = HostTap(browser)
    tap.use_script(  # start_preview gets no answer, as while macOS asks
        hello={"type": "ready", "protocol": 1, "version": __version__, "vectors": False},
        list_cameras={"type": "cameras", "cameras": [], "chosen": ""},
    )
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))
    page.clock.install()
    page.click("#look")
    browser.wait_for(lambda: tap.received("start_preview"), "the request")
    page.evaluate("""() => {
        chrome.windows.getCurrent = async () => ({ focused: false });
        dispatchEvent(new Event("blur"));
    }""")
    page.clock.run_for(20_000)
    expect(page.locator("#advice")).to_contain_text("allow it")
    expect(page.locator("#framing")).to_be_visible()
    assert tap.received("cancel_calibration") == []
