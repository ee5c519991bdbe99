"""What the panel and the toolbar make of each state of the camera."""

from playwright.sync_api import expect

from support.browser import axe_violations
from support.face_video import Look, write_video
from support.page_spy import article, numbered

# Keeps the port to the host, so that the test can add to what the host says, and notes each icon.
SPY = """() => {
    const { connectNative } = chrome.runtime;
    const { setIcon } = chrome.action;
    chrome.runtime.connectNative = (name) => (globalThis.port = connectNative(name));
    chrome.action.setIcon = async (icon) => setIcon(icon).then(() => (globalThis.icon = icon.path[16]));
}"""


def test_each_state_has_its_words_and_icon(launch, tmp_path):
    browser = launch(env={"DWELLMARK_CAMERA": str(tmp_path / "camera.avi")})
    browser.extension_page("welcome.html")
    browser.evaluate_in_extension(SPY)
    browser.turn_on()
    browser.summarize(browser.open_html(article(numbered(3))))
    panel = browser.panel()

    def host_says(**status):
        browser.evaluate_in_extension(
            "(m) => port.onMessage.dispatch(m)", {"type": "camera_status", **status}
        )

    def wait_for_icon(name):
        browser.wait_for(lambda: browser.evaluate_in_extension("globalThis.icon") == f"icons/{name}", name)

    expect(panel.locator("#camera-state")).to_have_text("off")
    wait_for_icon("16.png")
    assert axe_violations(panel) == []

    panel.click("#status summary")
    panel.check("#camera-use")
    panel.click("#status summary")
    expect(panel.locator("#camera-state")).to_have_text("not calibrated")
    expect(panel.locator("#calibrate-here")).to_be_visible()

    host_says(state="broken", message="The camera is unplugged. Plug it in, or run `dwellmark doctor`.")
    expect(panel.locator("#camera-trouble")).to_contain_text("Plug it in")
    wait_for_icon("broken-16.png")
    assert axe_violations(panel) == []

    host_says(state="tracking", message="Gaze has stopped counting.", error_y=0.2, needs_touch_up=True)
    expect(panel.locator("#touch-up")).to_be_visible()
    expect(panel.locator("#touch-up")).to_contain_text("Gaze has stopped counting.")
    lines = round(0.2 * panel.evaluate("screen.height") / 26)
    expect(panel.locator("#camera-detail")).to_contain_text(f"about {lines} lines of text, up or down")
    expect(panel.locator("#camera-trouble")).to_be_hidden()
    wait_for_icon("tracking-16.png")
    assert axe_violations(panel) == []
    panel.click("#touch-up a")
    expect(browser.extension_page("calibration.html?touch-up").locator("#start-touch-up")).to_be_visible()

    browser.evaluate_in_extension("chrome.contextMenus.onClicked.dispatch({ menuItemId: 'pause' })")
    expect(panel.locator("#pause")).to_have_text("Resume")
    expect(panel.locator("#touch-up")).to_be_hidden()
    wait_for_icon("paused-16.png")
    expect(panel.locator("#camera-state")).to_have_text("paused")

    write_video(tmp_path / "camera.avi", [Look(1000, None)])
    settings = browser.open(browser.url_of("settings.html"))
    page = browser.open(browser.url_of("calibration.html"))
    page.click("#look")
    page.wait_for_selector("#picture")
    expect(panel.locator("#camera-state")).to_have_text("on")
    expect(settings.locator("#state")).to_contain_text("the camera is on")
    page.close()
    expect(settings.locator("#state")).to_contain_text("the camera is off")
    expect(panel.locator("#camera-state")).to_have_text("paused")
