"""Screen to page. On a real window system, the truth is where the pointer was put."""

import pytest

from support.desktop import HEIGHT, WIDTH, virtual_desktop
from support.page_spy import SpiedTab, article, hostless_browser, numbered

TOLERANCE = 3  # device pixels
POINT = 620, 640  # inside the page in every arrangement here
PAGE = article(numbered(20), head="<script>onpointermove = (e) => (window.pointer = [e.x, e.y])</script>")
PLACE = (
    "async (place) => void (await chrome.windows.update((await chrome.windows.getLastFocused()).id, place))"
)


@pytest.fixture(scope="module")
def desktop():
    with virtual_desktop() as started:
        yield started


@pytest.fixture(scope="module", params=[1, 1.5])
def browser(request, playwright, extension, tmp_path_factory, desktop):
    args = ("--ozone-platform=x11", f"--force-device-scale-factor={request.param}")
    folder = tmp_path_factory.mktemp("user")
    with hostless_browser(
        playwright, extension, folder, env=desktop.env, args=args, headless=False
    ) as started:
        started.save_settings(camera=True)
        yield started


@pytest.fixture
def tab(browser, desktop):
    """In a small window, with the pointer outside it."""
    desktop.do("mousemove", WIDTH - 1, 0)
    browser.evaluate_in_extension(PLACE, {"state": "normal"})
    browser.evaluate_in_extension(PLACE, {"left": 60, "top": 40, "width": 1000, "height": 640})
    opened = SpiedTab(browser, PAGE)
    opened.wait("snapshot", lambda snapshot: "viewport" in snapshot)
    yield opened
    opened.page.close()


def pointer_in_page(tab, desktop):
    """Visit POINT, leave the window again, and return where the page saw the pointer."""

    def visit():
        desktop.do("mousemove", POINT[0] + 1, POINT[1], "mousemove", *POINT)
        return tab.page.evaluate("window.pointer")

    tab.page.evaluate("window.pointer = null")
    tab.browser.wait_for(visit, "the pointer")
    desktop.do("mousemove", WIDTH - 1, 0)
    return tab.page.evaluate("window.pointer")


def places(snapshot, pointer):
    if not (viewport := snapshot.get("viewport")):
        return False
    found = [
        viewport[side] + at * viewport["scale"] for side, at in zip(("left", "top"), pointer, strict=True)
    ]
    return found == pytest.approx(POINT, abs=TOLERANCE) and viewport["screen"] == f"{WIDTH}x{HEIGHT}"


def point_until_placed(tab, desktop):
    """More than once, since the browser may still be sliding its toolbars or panel."""

    def is_placed():
        pointer = pointer_in_page(tab, desktop)
        return any(places(snapshot, pointer) for snapshot in tab.heard("snapshot")[-1:])

    tab.browser.wait_for(is_placed, "the viewport's place")


def test_the_place_is_right_under_zoom_and_in_a_moved_window(browser, desktop, tab):
    def check():
        # The first snapshot is from before the pointer came, the second from after.
        unaided = tab.wait("snapshot", lambda snapshot: "viewport" in snapshot and is_current(snapshot))
        pointer = pointer_in_page(tab, desktop)
        assert places(unaided, pointer), (unaided["viewport"], pointer)
        tab.command("resend")
        tab.wait("snapshot", lambda snapshot: snapshot["t"] > unaided["t"] and places(snapshot, pointer))

    def is_current(snapshot):
        viewport = snapshot["viewport"]
        return [viewport["width"], viewport["scale"]] == tab.page.evaluate("[innerWidth, devicePixelRatio]")

    def change(script, argument, seen_in_page):
        before = tab.page.evaluate(seen_in_page)
        tab.forget()
        browser.evaluate_in_extension(script, argument)
        browser.wait_for(lambda: tab.page.evaluate(seen_in_page) != before, seen_in_page)

    zoom = "([tab, zoom]) => chrome.tabs.setZoom(tab, zoom)"
    check()
    change(zoom, [tab.id, 1.5], "devicePixelRatio")
    check()
    change(PLACE, {"left": 170, "top": 110}, "screenX")
    check()
    change(zoom, [tab.id, 0], "devicePixelRatio")
    change(PLACE, {"state": "fullscreen"}, "innerWidth")
    tab.page.wait_for_function("innerHeight >= screen.height - 1")
    point_until_placed(tab, desktop)


def test_only_clicks_of_the_primary_button_are_reported_and_where_they_were(browser, desktop, tab):
    x, y = POINT
    tab.page.evaluate("document.body.click(); document.body.prepend(document.createElement('button'))")
    tab.page.press("button", "Enter")
    tab.page.evaluate("document.body.style.userSelect = 'none'")
    desktop.do("mousemove", x, y - 200, "mousedown", 1, "mousemove", x + 90, y - 200, "mouseup", 1)
    desktop.do("mousemove", x, y - 100, "click", 2, "mousemove", x, y, "click", 1)
    click = tab.wait("click")
    assert tab.heard("click") == [click]
    assert set(click) - {"from"} == {"type", "t", "x", "y", "screen"}
    assert (click["x"], click["y"]) == pytest.approx(POINT, abs=TOLERANCE)


def test_both_ends_of_a_selection_are_reported(browser, desktop, tab):
    x, y = POINT
    tab.page.evaluate(
        """const text = document.body.appendChild(document.createElement("p"));
        text.textContent = "Bees gather nectar. ".repeat(900);
        text.style.cssText = "position: fixed; inset: 0; margin: 0; z-index: 9";"""
    )
    desktop.do("mousemove", x, y, "mousedown", 1, "mousemove", x + 45, y)
    begun = tab.page.wait_for_function("() => `${getSelection()}`.length").json_value()
    desktop.do("mousemove", x + 90, y)
    tab.page.wait_for_function("(begun) => `${getSelection()}`.length > begun", arg=begun)
    desktop.do("mouseup", 1)
    browser.wait_for(lambda: len(tab.heard("click")) == 2, "both ends")
    start, end = tab.heard("click")
    assert (start["x"], end["x"], end["y"]) == pytest.approx((x, x + 90, y), abs=TOLERANCE)
    assert start["t"] < end["t"]


def test_the_shortcut_pauses_and_resumes(browser, desktop, tab):
    desktop.do("key", "alt+shift+u")
    tab.wait("close")
    tab.forget()
    desktop.do("key", "alt+shift+u")
    tab.wait("snapshot")


def test_beside_the_panel_the_place_is_unknown_until_the_pointer_shows_it(browser, desktop, tab):
    width = tab.page.evaluate("innerWidth")
    browser.press_button(tab.page)
    tab.page.wait_for_function("(width) => innerWidth < width - 300", arg=width)
    tab.wait("snapshot", lambda snapshot: "viewport" not in snapshot)
    browser.panel().wait_for_selector("#recording:not(:empty)")
    point_until_placed(tab, desktop)


def test_twin_screens_have_names_of_their_own_and_unknown_places_give_no_viewport(
    playwright, extension, tmp_path
):
    screens = "--screen-info={0,0 1600x1200}{1600,0 1600x1200 workAreaLeft=60}"
    with hostless_browser(playwright, extension, tmp_path, args=(screens,)) as browser:
        browser.save_settings(camera=True)
        tab = SpiedTab(browser, PAGE)

        def move(left, top, screen):
            browser.evaluate_in_extension(PLACE, {"left": left, "top": top, "width": 900, "height": 700})
            snapshot = tab.wait("snapshot", lambda each: each.get("viewport", {}).get("screen") == screen)
            return snapshot.get("viewport")

        move(100, 100, "1600x1200")
        move(1000, 100, None)  # across both
        assert move(1800, 100, "1600x1200@1600,0")["left"] == pytest.approx(200, abs=20)
        move(0, 0, None)  # where Wayland says that every window is
        move(100, 100, "1600x1200")
        browser.context.new_cdp_session(tab.page).send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
        tab.wait("snapshot", lambda snapshot: "viewport" not in snapshot)
