"""What the content script takes for the article and the comments, and how it paints them."""

import pytest

from dwellmark.text.document import Block, make_document
from support.browser import highlights
from support.discussions import ANN, FORUMS
from support.page_spy import (
    PARAGRAPHS,
    PROSE,
    SpiedTab,
    article,
    hostless_browser,
    numbered,
    span_of,
    text_at,
)
from support.papers import HTML_PAPERS, SENTENCES, prose_of


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with hostless_browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        yield started


def comment(author, text, replies=""):
    return (
        f"<li class=comment><div><div class=comment-meta><b class=fn>{author}</b> <time>3 May</time></div>"
        f"<div class=comment-content>{text}</div><a href=#reply>Reply</a></div><ol>{replies}</ol></li>"
    )


def test_hidden_and_typed_text_is_left_out(browser):
    unseen = """<p class=gone>Secret one.</p><p style="visibility: hidden">Secret two.</p>
        <span style="position: absolute; width: 1px; height: 1px; overflow: hidden">Secret three.</span>
        <details><summary>More</summary><p>Secret four.</p>Secret five.</details>
        <p style="position: absolute; left: -9999px">Secret six.</p>
        <textarea>Secret seven.</textarea><div contenteditable><p>Secret eight.</p></div>"""
    tab = SpiedTab(browser, article(PARAGRAPHS + unseen, head="<style>.gone { display: none }</style>"))
    text = tab.wait("page")["text"]
    assert text.startswith("\n\n".join(PROSE))
    assert "Secret" not in text


def test_blocks_have_kinds_and_formulas_stand_as_one_character(browser):
    body = f"""{PARAGRAPHS}<h2>The lens</h2>
        <p>Its range grows as <math><msqrt><mi>h</mi></msqrt></math> does.<sup><a href="#n1">[1]</a></sup></p>
        <figure><figcaption>The tower at dusk.</figcaption></figure><pre>turn(lens)\n\nwait(4)</pre>
        <blockquote><p>It never went out.</p></blockquote><ul><li>Oil, by the barrel.</li></ul>
        <h2>References</h2><p>Stevenson, A. A treatise on lighthouses, 1850.</p>"""
    report = SpiedTab(browser, article(body)).wait("page")
    assert [(b["kind"], report["text"][b["start"] : b["end"]]) for b in report["blocks"][4:]] == [
        ("heading", "The lens"),
        ("paragraph", "Its range grows as \ufffc does."),
        ("caption", "The tower at dusk."),
        ("code", "turn(lens)\n\nwait(4)"),
        ("quote", "It never went out."),
        ("item", "Oil, by the barrel."),
        ("heading", "References"),
        ("reference", "Stevenson, A. A treatise on lighthouses, 1850."),
    ]


def test_bold_type_in_prose_and_the_articles_own_title_are_reported(browser):
    body = f"""<h1>The last keepers</h1>{PARAGRAPHS}<h2>A <b>heading</b></h2>
        <p><strong>Was it <i>lonely</i>  out there?</strong></p>
        <p>🌊 Only <b>in winter</b>, when <span class=loud>no boat</span> came to the rock for weeks.</p>
        <dl><dt>Tender</dt><dd>The boat that brings the stores, the post and the relief.</dd></dl>
        <pre><b>turn</b>(lens)</pre>{PARAGRAPHS}"""
    page = article(body, head="<style>.loud { font-weight: 600 } strong { font-weight: 500 }</style>")
    report = SpiedTab(browser, page.replace("Notes", "The last keepers | Coast Weekly")).wait("page")
    bold = [text_at(report["text"], span) for span in report["strong"]]
    assert bold == ["Was it lonely out there?", "in winter", "no boat", "Tender"]
    assert (report["title"], report["is_thread"]) == ("The last keepers", False)


def test_nothing_stands_out_on_a_page_that_is_all_bold(browser):
    report = SpiedTab(browser, article(head="<style>p { font-weight: 700 }</style>")).wait("page")
    assert report["strong"] == []


def test_a_forums_opening_post_is_reported_as_a_thread(browser):
    forum = FORUMS["Discourse"].replace(ANN, " ".join(PROSE))
    report = SpiedTab(browser, f"<!doctype html><meta charset=utf-8>{forum}").wait("page")
    assert report["is_thread"] is True


@pytest.mark.parametrize("markup", HTML_PAPERS)
def test_a_paper_keeps_its_sentences_and_nothing_else(browser, markup):
    report = SpiedTab(browser, HTML_PAPERS[markup]).wait("page")
    document = make_document(report["text"], blocks=[Block(**block) for block in report["blocks"]])
    assert prose_of(document) == SENTENCES


def test_a_short_post_stays_the_article_above_a_long_comment(browser):
    long = "<p>My grandfather, a keeper himself, told it rather differently, and at length.</p>" * 60
    reply = comment("Ben", "<blockquote>at length</blockquote><p>Indeed.</p>")
    thread = f"<div id=comments><ol>{comment('Ann', long, reply)}{comment('Cy', 'Lovely.')}</ol></div>"
    report = SpiedTab(browser, article(after=thread)).wait("page")
    assert report["text"] == "\n\n".join(PROSE)
    ann, ben, cy = report["comments"]
    assert (ann["author"], ann["text"].count("grandfather"), ann.get("parent")) == ("Ann", 60, None)
    assert (ben["author"], ben["text"], ben["parent"]) == ("Ben", "> at length\n\nIndeed.", ann["id"])
    assert (cy["author"], cy["text"], cy.get("parent")) == ("Cy", "Lovely.", None)


def test_late_comments_in_a_shadow_root_arrive_without_the_page(browser):
    tab = SpiedTab(browser, article())
    tab.wait("page")
    tab.page.evaluate(
        """(html) => {
            const widget = document.body.appendChild(document.createElement("talk-widget"));
            widget.attachShadow({ mode: "closed" }).innerHTML = html;
        }""",
        f"<ol class=comments>{comment('Ann', 'Mercury made them ill.')}</ol>",
    )
    assert [c["text"] for c in tab.wait("comments")["comments"]] == ["Mercury made them ill."]
    assert len(tab.heard("page")) == 1


def test_a_text_file_has_paragraphs(browser):
    tab = SpiedTab(browser, "\n\n".join(PROSE), headers={"Content-Type": "text/plain"})
    report = tab.wait("page")
    assert [text_at(report["text"], [b["start"], b["end"]]) for b in report["blocks"]] == PROSE


def test_paint_starts_and_ends_on_the_right_characters_and_leaves_the_dom_alone(browser):
    body = f"""{PARAGRAPHS}<p>🌊🌊 Waves.   The <em>lamp</em>\n\n  was <a href=/x>li</a>t.  Then night.</p>
        <p dir=rtl>שלום עולם. האור דולק.</p>
        <p>灯台は高い。<ruby>光<rt>ひかり</rt></ruby>が回る。海は広い。</p>"""
    policy = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
    tab = SpiedTab(browser, article(body), headers=policy)
    before = tab.page.content()
    tab.paint("The lamp was lit.", "האור דולק.", "光が回る。")
    assert highlights(tab.page) == {"hl-a": ["The lamp was lit.", "האור דולק.", "光", "が回る。"]}
    assert tab.page.content() == before
    assert tab.command("get-state")["painted"]
    tab.command("clear-summary")
    assert highlights(tab.page) == {}


def test_a_short_page_is_read_under_trusted_types(browser):
    """Readability assigns innerHTML when it finds little and tries again."""
    policy = {"Content-Security-Policy": "require-trusted-types-for 'script'"}
    tab = SpiedTab(browser, article("<p>Only this.</p>"), headers=policy)
    assert tab.command("get-page")["text"] == "Only this."


def test_passages_and_dark_pages_have_their_own_styles_and_stale_commands_do_nothing(browser):
    tab = SpiedTab(browser, article(head="<style>html { background: #111; color: #ddd }</style>"))
    report = tab.wait("page")
    start, end = span_of(report["text"], PROSE[1])
    tab.command("paint-summary", revision="stale", spans=[[start, end]])
    passage = {"start": start, "end": end, "text": PROSE[1], "score": 1}
    tab.command("paint-spots", revision=report["revision"], spots=[passage])
    assert highlights(tab.page) == {"hl-b-dark": [PROSE[1]]}
    assert tab.wait("snapshot", lambda snapshot: snapshot["painted"])["painted"] == [[start, end]]


def test_paint_follows_its_sentence_when_the_page_is_rendered_again(browser):
    tab = SpiedTab(browser, article())
    tab.paint(PROSE[2])
    html = f"<p>An update, added later, stands above the rest of the story.</p>{PARAGRAPHS}"
    tab.page.evaluate("(html) => document.querySelector('article').innerHTML = html", html)
    tab.wait("page", lambda report: report["text"].startswith("An update"))
    assert highlights(tab.page) == {"hl-a": [PROSE[2]]}


def test_reveal_scrolls_an_inner_box(browser):
    tab = SpiedTab(
        browser, article(numbered(60), head="<style>article { height: 400px; overflow: auto }</style>")
    )
    report = tab.wait("page")
    tab.command("reveal", revision=report["revision"], span=span_of(report["text"], "Entry40 begins here."))
    assert 100 < tab.page.locator("#p40").bounding_box()["y"] < 300
