"""The preview, and the ways a calibration ends early. test_gaze_journey.py has the one that succeeds."""

from playwright.sync_api import expect

from support.browser import axe_violations
from support.camera_use import is_open
from support.face_video import Look, write_video


def test_the_preview_advises_and_every_way_out_releases_the_camera(launch, tmp_path):
    video = tmp_path / "camera.avi"
    browser = launch(env={"DWELLMARK_CAMERA": str(video)})
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))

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
