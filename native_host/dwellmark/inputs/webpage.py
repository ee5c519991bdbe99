"""The article and the comments of an HTML page."""

import warnings

from lxml import etree, html

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import join_pieces
from dwellmark.inputs.markup import find_pieces, parse_html
from dwellmark.inputs.scholarly import drop_apparatus, spell_out_formulas
from dwellmark.text.document import Comment, Document

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for trafilatura's downloader, which we do not use
    import trafilatura

_COMMENT_BODIES = {"comment-content", "comment-body", "comment-text", "comment__body", "commtext"}
_COMMENTS = {"comment", "comtr"}
_AUTHORS = ("fn", "comment-author", "author", "hnuser")
_BY_POST_AUTHOR = {"bypostauthor", "blog-author"}


def read_webpage(markup: str, url: str = "") -> tuple[Document, list[Comment]]:
    tree = parse_html(markup)
    lang, title = tree.get("lang", ""), " ".join(tree.findtext("head/title", "").split())
    spell_out_formulas(tree)
    comments = _take_marked_comments(tree)
    drop_apparatus(tree)
    page = trafilatura.bare_extraction(tree, include_comments=True)
    if page is None or isinstance(page, dict):
        raise DwellmarkError("no article was found in the page; if scripts draw it, save it from the browser")
    for code in page.body.xpath("./code | ./quote/code[not(../text())] | .//code[code or lb]"):
        code.tag = "pre"  # trafilatura has one tag for blocks of code and for code within a line
    if not comments and page.commentsbody is not None:
        # It does not tell where one comment ends, so each paragraph counts as one.
        pieces = find_pieces(page.commentsbody)
        comments = [Comment(f"#{number}", piece.text) for number, piece in enumerate(pieces, 1)]
    return join_pieces(find_pieces(page.body), lang=lang, title=title, url=url), comments


def _take_marked_comments(tree: html.HtmlElement) -> list[Comment]:
    """Removes comments that carry the usual class names. trafilatura would lose their quotations."""
    marked = [element for element in tree.iter(etree.Element) if _classes(element) & _COMMENT_BODIES]
    outer = {ancestor for element in marked for ancestor in element.iterancestors()}
    comments: list[Comment] = []
    taken = []
    for body in (element for element in marked if element not in outer):
        whole = next((parent for parent in body.iterancestors() if _classes(parent) & _COMMENTS), body)
        text = "\n\n".join(f"> {text}" if kind == "quote" else text for text, kind in find_pieces(body))
        if text:
            is_author = bool(_classes(whole) & _BY_POST_AUTHOR)
            comments.append(Comment(f"#{len(comments) + 1}", text, _author(whole), None, is_author))
        taken.append(whole)
    for element in taken:
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()
    return comments


def _classes(element: html.HtmlElement) -> set[str]:
    return set(element.get("class", "").split())


def _author(comment: html.HtmlElement) -> str:
    names = (element.text_content() for name in _AUTHORS for element in comment.find_class(name))
    return " ".join(next(names, "").split())
