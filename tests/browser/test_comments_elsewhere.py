"""Comments outside the page's own document: in its frames, and in threads on other sites."""

from html import escape

import pytest

from support.articles import article
from support.browser import Browser, spot_texts
from support.commented import (
    DROUGHT,
    LOGIN,
    OAK,
    comment_list,
    comments_held,
    hacker_news,
    open_article,
    sent,
)
from support.host_tap import HostTap
from support.private_marks import badge

SITES = ["news.ycombinator.com", "old.reddit.com", "lobste.rs", "disqus.com", "utteranc.es"]


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    rules = ", ".join(f"MAP {site} 127.0.0.1" for site in SITES)
    args = (f"--host-resolver-rules={rules}", "--no-proxy-server")
    with Browser(playwright, extension, tmp_path_factory.mktemp("user"), args=args) as started:
        started.tap = HostTap(started)
        started.turn_on()
        yield started


def old_reddit(about):
    things = "".join(
        f"<div class='thing comment'><a class=author>{author}</a><div class=usertext-body>"
        f"<blockquote>{OAK}</blockquote><p>{author} has seen it go otherwise.</div></div>"
        for author in ("ada", "ben")
    )
    link = f"<div id=siteTable><a class=title href='{about}'>How a canal lock works</a></div>"
    return f"<!doctype html><body class=comments-page>{LOGIN}{link}<div class=commentarea>{things}</div>"


def add_frame(page, **attributes):
    page.evaluate(
        """(attributes) => {
            const frame = Object.assign(document.createElement("iframe"), attributes);
            (document.querySelector("talk-widget")?.shadowRoot ?? document.body).append(frame);
        }""",
        attributes,
    )


def frames_with_script(browser, page):
    return browser.evaluate_in_extension(
        """async (url) => {
            const { id: tabId } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
            const func = () => (globalThis.dwellmarkFrame ?? globalThis.dwellmark) && location.hostname;
            const frames = await chrome.scripting.executeScript({ target: { tabId, allFrames: true }, func });
            return frames.filter(({ frameId, result }) => frameId && result).map(({ result }) => result);
        }""",
        page.url,
    )


@pytest.mark.parametrize("kind", ["service", "service in a shadow root", "srcdoc", "same origin"])
def test_a_late_frames_comments_mark_the_article(browser, kind):
    comments = comment_list(OAK, "Ada", "Ben")
    page, _ = open_article(browser, "<talk-widget></talk-widget>")
    if "shadow" in kind:
        page.evaluate("document.querySelector('talk-widget').attachShadow({ mode: 'open' })")
    if kind == "srcdoc":
        add_frame(page, srcdoc=comments)
    else:
        add_frame(
            page, src=browser.server.add(comments, host="utteranc.es" if "service" in kind else "127.0.0.1")
        )
    assert browser.wait_for(lambda: spot_texts(page), "the marks") == [OAK]


def test_late_comments_in_a_shadow_root_mark_the_article(browser):
    page, _ = open_article(browser, "<div id=talk></div>")
    page.evaluate(
        "(html) => talk.attachShadow({ mode: 'open' }).innerHTML = html",
        comment_list(OAK, "Ada", "Ben"),
    )
    assert browser.wait_for(lambda: spot_texts(page), "the marks") == [OAK]


def test_frames_are_followed_as_they_fill_and_go_and_others_get_no_script(browser):
    disqus = browser.server.add("<body>", "/embed/comments/", host="disqus.com")
    advert = browser.server.add(comment_list(DROUGHT, "Ad", "Vert"), host="ads.localhost")
    page, tab = open_article(
        browser,
        f"""{comment_list(OAK, "Own", "Ann")}<iframe src="{advert}"></iframe>
        <iframe id=d src="{disqus}?t=1"></iframe>
        <iframe title=comments-frame srcdoc="{escape(comment_list(OAK, "Ghost", "Ben"))}"></iframe>""",
    )
    browser.wait_for(lambda: frames_with_script(browser, page))
    assert frames_with_script(browser, page) == ["disqus.com"]
    page.frame(url=f"{disqus}?t=1").evaluate(
        "(html) => document.body.innerHTML = html", comment_list(OAK, "Late", "Cy")
    )
    comments = comments_held(browser, tab, 6)
    assert {comment["author"] for comment in comments} == {"Own", "Ann", "Ghost", "Ben", "Late", "Cy"}
    assert len({comment["id"] for comment in comments}) == 6
    page.evaluate("d.remove()")
    assert [comment["author"] for comment in comments_held(browser, tab, 4)] == ["Own", "Ann", "Ghost", "Ben"]


def test_jumping_to_a_frames_comment_scrolls_to_it(browser):
    comments = f"<div style='height: 5000px'></div>{comment_list(OAK, 'Ada', 'Ben')}"
    source = browser.server.add(comments, host="utteranc.es")
    never = browser.server.add("Never scrolled to.", host="ads.localhost")
    lazy = f"<iframe loading=lazy src='{never}' style='margin-top: 30000px'></iframe>"
    page, tab = open_article(browser, f"<iframe src='{source}' height=5400 width=600></iframe>{lazy}")
    ada, _ = comments_held(browser, tab, 2)
    revision = sent(browser, "page", tab=tab)[-1]["revision"]
    browser.wait_for(lambda: spot_texts(page))
    browser.evaluate_in_extension(
        "([tab, command]) => chrome.tabs.sendMessage(tab, command)",
        [tab, {"type": "go-to-comment", "revision": revision, "comment": ada["id"]}],
    )
    target = page.frame(url=source).locator(".comment-content").first
    browser.wait_for(lambda: 0 < target.bounding_box()["y"] < page.evaluate("innerHeight"), "the comment", 10)


def test_frames_of_a_blocked_page_are_never_read_and_of_an_unrecorded_one_only_for_a_press(browser):
    frame = (
        f"<iframe src='{browser.server.add(comment_list(OAK, 'Ada', 'Ben'), host='utteranc.es')}'></iframe>"
    )
    blocked = browser.open_html(article(frame), host="webmail.localhost")
    browser.summarize(blocked)
    assert sent(browser, "page", url=blocked.url)[0]["comments"] == []
    assert frames_with_script(browser, blocked) == []

    unrecorded = browser.open_html(article(frame + LOGIN))
    browser.wait_for(lambda: frames_with_script(browser, unrecorded))
    held = """async () => {
        const [{ id }] = await chrome.tabs.query({ active: true });
        return (await chrome.tabs.sendMessage(id, { type: "get-page" }, { frameId: 0 })).comments.length;
    }"""
    browser.wait_for(lambda: browser.evaluate_in_extension(held), "the frame to be read")
    assert sent(browser, "page", url=unrecorded.url) == []
    browser.summarize(unrecorded)
    (page,) = sent(browser, "page", url=unrecorded.url)
    assert (page["record"], len(page["comments"])) == (False, 2)


def test_a_thread_marks_an_open_article_until_its_site_is_blocked(browser):
    page, _ = open_article(browser)
    url = browser.server.add(hacker_news(page.url), "/item", host="news.ycombinator.com")
    browser.open(f"{url}?id=7&utm_source=feed#c1")
    thread = browser.wait_for(lambda: sent(browser, "thread", about=page.url), "the thread")[-1]
    assert (thread["site"], thread["url"]) == ("Hacker News", f"{url}?id=7")
    assert [comment["author"] for comment in thread["comments"]] == ["ada", "ben"]
    assert "Half a reply" not in str(thread)
    page.bring_to_front()
    browser.wait_for(lambda: badge(browser, page), "the badge")
    assert spot_texts(page) == []

    count = len(sent(browser, "thread"))
    browser.save_settings(blockedSites=["ycombinator.com"])
    browser.wait_for(lambda: not badge(browser, page), "the badge to go")
    assert (len(sent(browser, "drop_threads")), len(sent(browser, "thread"))) == (1, count)
    browser.save_settings(blockedSites=[])
    browser.wait_for(lambda: badge(browser, page), "the badge to come back")


def test_a_thread_opened_first_and_never_looked_at_marks_the_article_even_after_a_restart(browser):
    about = browser.server.add(article())
    url = browser.server.add(hacker_news(about), "/item", host="news.ycombinator.com")
    browser.evaluate_in_extension("(url) => chrome.tabs.create({ url, active: false })", url)
    count = len(browser.wait_for(lambda: sent(browser, "thread", about=about), "the thread"))
    browser.tap.kill()
    browser.wait_for(lambda: len(sent(browser, "thread", about=about)) > count, "the thread again")
    page = browser.open(about)
    browser.wait_for(lambda: badge(browser, page), "the badge")


def test_a_reddit_thread_is_sent_despite_its_login_box(browser):
    about, url = "http://canals.localhost/locks", "https://old.reddit.com/r/canals/comments/a1/locks/"
    page = browser.context.new_page()
    page.route("**/*", lambda route: route.fulfill(body=old_reddit(about), content_type="text/html"))
    page.goto(f"{url}?sort=new")
    thread = browser.wait_for(lambda: sent(browser, "thread", about=about), "the thread")[-1]
    assert (thread["site"], thread["url"], len(thread["comments"])) == ("Reddit", url, 2)
    assert sent(browser, "page", url=page.url) == []


def test_the_background_takes_threads_only_from_their_own_allowed_sites(browser):
    browser.save_settings(blockedSites=["lobste.rs"])
    for host in ("copy.localhost", "lobste.rs", "news.ycombinator.com"):
        page = browser.open_html(
            hacker_news("http://claimed.localhost/") if "copy" in host else "", host=host
        )
        url = page.url if host == "lobste.rs" else "https://news.ycombinator.com/item?id=1"
        claim = {"type": "thread", "url": url, "about": f"http://claimed.localhost/{host}", "comments": []}
        browser.say_as_content_script(page, claim)
    claims = browser.wait_for(
        lambda: [m["about"] for m in sent(browser, "thread") if "claimed" in m["about"]]
    )
    assert claims == ["http://claimed.localhost/news.ycombinator.com"]
    browser.save_settings(blockedSites=[])
