"""General signs of a private page, and the way to overrule them."""

import pytest
from playwright.sync_api import expect

from support.browser import axe_violations
from support.page_spy import SpiedTab, article

SIGN_OUT = "<nav><a href='/account/logout'>Leave</a></nav>"
SITE_WIDE = "<meta property=og:site_name content=Acme><meta property=og:title content=Acme>"
SHARED = "<meta property=og:type content=article><meta property=og:title content=Notes>"
NOINDEX = "<meta name=robots content='noindex, follow'>"
GAP = "<div style='height: 4000px'></div>"
FORM = "<form><input name=user><input type=password></form>"


def reason_of(tab):
    return tab.command("get-state")["unrecorded"]


@pytest.mark.parametrize(
    ("head", "after", "reason"),
    [
        ("", SIGN_OUT, "signed-in"),
        (f"{SHARED}<meta name=robots content=noindex>", "<button hidden>Sign out</button>", "signed-in"),
        ("", "<nav><a href=/u/9>Uitloggen</a></nav>", "signed-in"),
        ("", "<input type=email autocomplete='username webauthn'>", "sensitive-field"),
        ("<meta name=ajs-remote-user content=ada>", "", "signed-in"),
        (SITE_WIDE, SIGN_OUT, "signed-in"),
        (
            f"{SITE_WIDE}<meta property=og:type content=article><link rel=canonical href=/>",
            SIGN_OUT,
            "signed-in",
        ),
        (NOINDEX, "", "noindex"),
        ("<meta name=robots content='max-image-preview:none'>", "", None),
        (SHARED, SIGN_OUT, None),
        ('<script type=application/ld+json>{"@type": ["NewsArticle"]}</script>', SIGN_OUT, None),
        ("", "<p>Read <a href=/docs/logout>how logging out works</a>.</p>", None),
    ],
)
def test_the_inside_of_an_account_is_told_from_a_published_page(browser, head, after, reason):
    tab = SpiedTab(browser, article(head=head, after=after))
    assert reason_of(tab) == reason
    if reason:
        assert tab.reports() == []


def closed_root(tag):
    return f"<{tag}><template shadowrootmode=closed>{FORM}</template></{tag}>"


@pytest.mark.parametrize(
    ("after", "stops"),
    [
        (closed_root("div"), True),
        (f"<nav>{closed_root('sign-in')}</nav>", True),
        (f"{GAP}<input autocomplete=cc-number>", True),
        (f"{GAP}<form><input name=user><input type=password><input type=password></form>", True),
        (
            f"<div style='height: 0; overflow: hidden'><div style='position: fixed'>{FORM}</div></div>",
            True,
        ),
        (GAP + FORM, False),
        (f"<div style='position: absolute; top: -999px'>{FORM}</div>", False),
        (f"<div style='position: absolute; left: 9999px'>{FORM}</div>", False),
        (f"<div style='position: fixed; top: 0; right: 0; translate: 100%'>{FORM}</div>", False),
        (f"<div style='max-height: 0; overflow: hidden'>{FORM}</div>", False),
        (f"<div style='height: 0; overflow: auto'>{FORM}</div>", False),
        (f"<div style='opacity: 0'>{FORM}</div>", False),
        (f"<details><summary>Sign in</summary>{FORM}</details>", False),
    ],
)
def test_a_field_stops_the_recording_only_where_it_can_be_seen(browser, after, stops):
    tab = SpiedTab(browser, article(after=after))
    assert reason_of(tab) == ("sensitive-field" if stops else None)


@pytest.mark.parametrize("is_framed", [False, True])
def test_a_sign_in_form_at_the_foot_stops_the_recording_while_it_is_in_view(browser, is_framed):
    frame = f"<iframe src={browser.server.add(FORM, host='signin.localhost')}></iframe>"
    tab = SpiedTab(browser, article(after=GAP + (frame if is_framed else FORM)))
    tab.wait("snapshot")
    tab.page.evaluate("scrollTo(0, 9999)")
    tab.wait("state", lambda message: message["state"]["unrecorded"] == "sensitive-field")
    tab.page.evaluate("scrollTo(0, 0)")
    tab.wait("state", lambda message: message["state"]["unrecorded"] is None)


@pytest.fixture
def defaults(browser):
    yield
    browser.save_settings(recordLoopback=True, recordFiles=False, allowedSites=[], fieldSites=[])


@pytest.mark.parametrize("reason", ["signed-in", "noindex", "sensitive-field", "loopback", "local-file"])
def test_one_click_records_this_one_and_another_always(browser, tap, defaults, tmp_path, reason):
    browser.save_settings(recordLoopback=reason != "loopback")
    after = {"signed-in": SIGN_OUT, "sensitive-field": FORM}.get(reason, "")
    html = article(head=NOINDEX if reason == "noindex" else "", after=after)
    (file := tmp_path / "notes.html").write_text(html)
    page = browser.open(file.as_uri() if reason == "local-file" else browser.server.add(html))
    browser.summarize(page)
    panel = browser.panel()

    def recorded():
        return [sent for sent in tap.received("page") if sent["url"] == page.url and sent["record"]]

    for button in ("Record this one", "Always record"):
        before = len(recorded())
        expect(panel.locator("#recording")).to_have_attribute("data-reason", reason)
        assert before == 0 or button == "Always record"
        if (reason, button) == ("signed-in", "Record this one"):  # the others differ only in their words
            assert axe_violations(panel) == []
        panel.get_by_role("button", name=button).click()
        expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")
        browser.wait_for(lambda before=before: len(recorded()) > before, "the host to get the page")
        page.reload()
    assert browser.wait_for(lambda: browser.tab_state(page.url))["unrecorded"] is None


def test_a_field_that_appears_after_record_this_one_still_stops_the_recording(browser):
    tab = SpiedTab(browser, article(head=NOINDEX, after=f"<div id=box hidden>{FORM}</div>"))
    assert reason_of(tab) == "noindex"
    tab.command("record-visit")
    assert reason_of(tab) is None
    tab.page.evaluate("box.hidden = false")
    assert reason_of(tab) == "sensitive-field"


def test_the_background_judges_loopback_for_itself(browser, tap, defaults):
    claim = {"type": "page", "url": "https://example.org/", "title": "", "lang": "en", "record": True}
    claim |= {"text": "Claimed words.", "blocks": [], "comments": []}
    page = browser.open_html("<p>A local tool")
    for is_allowed in (False, True):
        browser.save_settings(recordLoopback=is_allowed)
        browser.say_as_content_script(page, claim | {"revision": str(is_allowed)})
    sent = browser.wait_for(lambda: [p["revision"] for p in tap.received("page") if "Claimed" in p["text"]])
    assert sent == ["True"]


def test_a_form_in_another_origins_frame_stops_the_recording_while_it_shows(browser):
    form = browser.server.add(FORM, host="signin.localhost")
    tab = SpiedTab(browser, article(after=f"<iframe id=box src={form}></iframe>"))
    assert reason_of(tab) == "sensitive-field"
    tab.page.evaluate("box.hidden = true")
    tab.wait("snapshot")

    empty = browser.server.add("<p>Subscribe</p>", host="pay.localhost")
    tab = SpiedTab(browser, article(after=f"<iframe src={empty}></iframe>"))
    tab.wait("snapshot")
    tab.page.frame(url=empty).evaluate("(form) => document.body.innerHTML = form", FORM)
    tab.wait("close")
    assert reason_of(tab) == "sensitive-field"


def test_a_form_in_a_web_component_of_an_embedded_page_stops_the_recording(browser):
    component = f"<sign-in><template shadowrootmode=open>{FORM}</template></sign-in>"
    inside = browser.server.add(component, host="signin.localhost")
    tab = SpiedTab(browser, article(after=f"<object type=text/html data={inside}></object>"))
    browser.wait_for(lambda: reason_of(tab) == "sensitive-field", "the field to be seen")
