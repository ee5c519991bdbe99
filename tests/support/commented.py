"""Pages with comments, and what a tapped host was sent of them."""

from support.articles import article

OAK = "Oak gates last for about twenty-five years before they leak too much."
DROUGHT = "In a drought, keepers ask boats to wait and share each lock."
LOGIN = "<form><input name=user><input type=password><textarea>Half a reply</textarea></form>"


def comment_list(quote, *authors):
    items = "".join(
        f"<li class=comment><b class=comment-author>{author}</b><div class=comment-content>"
        f"<blockquote>{quote}</blockquote><p>{author} has seen it go otherwise.</p></div></li>"
        for author in authors
    )
    return f"<ol class=comment-list>{items}</ol>"


def hacker_news(about, quote=OAK):
    rows = "".join(
        f"<tr class='athing comtr'><td indent=0><a class=hnuser>{author}</a>"
        f"<div class=commtext>&gt; {quote}<p>{author} has seen it go otherwise.</div>"
        for author in ("ada", "ben")
    )
    title = f"<tr><td><span class=titleline><a href='{about}'>How a canal lock works</a></span>"
    return f"<!doctype html><table class=fatitem>{title}</table>{LOGIN}<table>{rows}</table>"


def open_article(browser, after=""):
    page = browser.open_html(article(after))
    return page, browser.wait_for(lambda: sent(browser, "page", url=page.url), "the page")[-1]["tab"]


def sent(browser, kind, **fields):
    return [message for message in browser.tap.received(kind) if fields.items() <= message.items()]


def comments_held(browser, tab, count):
    def held():
        latest = [m for m in browser.tap.received("page", "comments") if m["tab"] == tab][-1]
        return len(latest["comments"]) == count and latest

    return browser.wait_for(held, f"{count} comments")["comments"]
