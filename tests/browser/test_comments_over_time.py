"""Comments as they come and go during a visit, and an article under its several addresses."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.articles import article
from support.browser import Browser, spot_texts
from support.commented import (
    DROUGHT,
    OAK,
    comment_list,
    comments_held,
    hacker_news,
    open_article,
    sent,
)
from support.host_tap import HostTap
from support.page_spy import PARAGRAPHS
from support.private_marks import badge


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    args = ("--host-resolver-rules=MAP news.ycombinator.com 127.0.0.1", "--no-proxy-server")
    with Browser(playwright, extension, tmp_path_factory.mktemp("user"), args=args) as started:
        started.tap = HostTap(started)
        started.turn_on()
        yield started


def wait_for_marks(browser, page, *texts):
    browser.wait_for(lambda: set(spot_texts(page)) == set(texts), "the marks")


def test_ids_hold_and_comments_add_up(browser):
    page, tab = open_article(browser, f"<div id=talk>{comment_list(OAK, 'Ada', 'Ben')}</div>")
    before = {comment["author"]: comment["id"] for comment in comments_held(browser, tab, 2)}
    page.evaluate("(html) => talk.innerHTML = html", comment_list(OAK, "New", "Ada", "Ben"))
    after = {comment["author"]: comment["id"] for comment in comments_held(browser, tab, 3)}
    assert before.items() < after.items()

    page.evaluate("(html) => talk.innerHTML = html", comment_list(DROUGHT, "Cy", "Di"))
    comments_held(browser, tab, 5)
    wait_for_marks(browser, page, OAK, DROUGHT)

    page.evaluate("talk.querySelector('p').append(' And here is the rest of it, now that it is unfolded.')")
    browser.wait_for(lambda: "unfolded" in str(comments_held(browser, tab, 5)), "the longer comment")
    page.evaluate("(html) => document.body.innerHTML = html", f"<article><h1>Sea</h1>{PARAGRAPHS}</article>")
    comments_held(browser, tab, 0)


def test_the_next_page_of_comments_keeps_the_marks(browser):
    first = browser.server.add(article(comment_list(OAK, "Ada", "Ben")), "/locks/")
    second = browser.server.add(article(comment_list(DROUGHT, "Cy", "Di")), "/locks/comment-page-2/")
    wait_for_marks(browser, page := browser.open(first), OAK)
    page.goto(second)
    wait_for_marks(browser, page, OAK, DROUGHT)


def test_a_posts_comments_page_counts_from_another_tab(browser):
    def comments(quote, *names):
        return "".join(
            f"<div class=comment><div class=pencraft><span class=comment-author-name>{name}</span>"
            f"<div class=comment-body><p>&gt; {quote}<p>{name} doubts it.</div></div></div>"
            for name in names
        )

    own = comments(OAK, "Ada", "Ben")
    more = "<a class=more-comments href=/p/locks/comments>2 more comments...</a>"
    post = browser.server.add(article(f"<div class=comment-list>{own}</div>{more}"), "/p/locks")
    rest = f"<div class=comment-list-container>{own}{comments(DROUGHT, 'Cy', 'Di')}</div>"
    browser.server.add(rest, "/p/locks/comments")
    wait_for_marks(browser, page := browser.open(f"{post}?r=1x&triedRedirect=true"), OAK)
    browser.summarize(page)
    panel = browser.panel()
    panel.get_by_role("tab", name="Summary").press("ArrowRight")
    panel.get_by_role("button", name="Open the comments").click()
    browser.wait_for(lambda: sent(browser, "thread", about=post), "the comments page")
    panel.locator("#more-comments").wait_for(state="detached")
    assert panel.locator("#sources li").all_inner_texts() == ["This page: 4 comments"]
    wait_for_marks(browser, page, OAK, DROUGHT)


def test_a_canonical_link_finds_the_thread(browser):
    about = browser.server.add(article(), "/canonical")
    browser.open_html(hacker_news(about), host="news.ycombinator.com")
    browser.wait_for(lambda: sent(browser, "thread", about=about), "the thread")
    page = browser.open_html(article().replace("<title>", f"<link rel=canonical href={about}><title>"))
    browser.wait_for(lambda: badge(browser, page), "the badge")


@pytest.mark.parametrize("button", ["left", "middle"])
def test_a_threads_link_is_followed_through_a_redirect(browser, button):
    target = browser.server.add(article())

    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", target)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            about = f"http://127.0.0.1:{server.server_port}/short"
            thread = browser.open_html(hacker_news(about), host="news.ycombinator.com")
            browser.wait_for(lambda: sent(browser, "thread", about=about), "the thread")
            thread.click(".titleline a", button=button)
            browser.wait_for(lambda: sent(browser, "thread", leads_to=target), "where the link led")
        finally:
            server.shutdown()
    (page,) = browser.wait_for(lambda: [page for page in browser.context.pages if page.url == target])
    page.bring_to_front()
    browser.wait_for(lambda: badge(browser, page), "the badge")


def test_a_scrolled_discourse_topic_stays_one_page(browser):
    def posts(*numbers):
        return "".join(
            f"<div class=topic-post data-post-number={number}><div class=names><b class=first>U{number}</b>"
            f"</div><div class=cooked>{PARAGRAPHS if number == 1 else f'<p>{OAK} {number}'}</div></div>"
            for number in numbers
        )

    html = f"<div id=topic-title><h1>Sea</h1></div><div id=stream class=post-stream>{posts(1, 2, 3)}</div>"
    page = browser.open(url := browser.server.add(html, "/t/sea/12"))
    tab = browser.wait_for(lambda: sent(browser, "page", url=url), "the page")[-1]["tab"]
    page.evaluate(
        "(html) => { stream.innerHTML = html; history.replaceState(null, '', '/t/sea/12/5') }", posts(4, 5)
    )
    assert {comment["author"] for comment in comments_held(browser, tab, 4)} == {"U2", "U3", "U4", "U5"}
    assert len({(each["url"], each["revision"]) for each in sent(browser, "page", tab=tab)}) == 1
