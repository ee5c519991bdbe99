"""The ways a calibration ends early. test_gaze_journey.py has the one that succeeds."""

from contextlib import suppress

import psutil
from playwright.sync_api import expect

from support.face_video import Look, write_video


def is_open(video):
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if any(file.path == str(video) for file in process.open_files()):
                return True
    return False


def test_a_missing_camera_is_explained_and_leaving_full_screen_releases_it(launch, tmp_path):
    video = tmp_path / "camera.avi"
    browser = launch(env={"DWELLMARK_CAMERA": str(video)})
    browser.turn_on()
    page = browser.open(browser.url_of("calibration.html"))

    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("no video file", timeout=30_000)

    write_video(video, [Look(3000, (0.5, 0.5))])
    page.click("#start")
    page.wait_for_selector("#dot")
    browser.wait_for(lambda: is_open(video), "the camera to open")
    page.evaluate("document.exitFullscreen()")
    expect(page.locator("#problem")).to_contain_text("was stopped", timeout=30_000)
    browser.wait_for(lambda: not is_open(video), "the camera to be released")
    assert browser.evaluate_in_extension("chrome.storage.local.get({camera: false})") == {"camera": False}
