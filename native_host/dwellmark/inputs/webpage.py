"""The article and the comments of an HTML page. trafilatura chooses the article."""

import warnings
from collections import defaultdict

import regex
from lxml import etree, html

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.inputs.markup import PROSE_KINDS, find_pieces, parse_html
from dwellmark.inputs.scholarly import drop_apparatus, spell_out_formulas
from dwellmark.inputs.scripts import spell_out_scripts
from dwellmark.text.document import Comment, Document

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for trafilatura's downloader, which we do not use
    import trafilatura

_SITE_AT_END = regex.compile(r"^(.{10,}) [|·•»–—-] .{1,40}$")
_COMMENT_BODIES = {"comment-content", "comment-body", "comment-text", "comment__body", "commtext"}
_COMMENTS = {"comment", "comtr"}
_AUTHORS = ("fn", "comment-author", "author", "hnuser")
_BY_POST_AUTHOR = {"bypostauthor", "blog-author"}
_WARNING_NAME = regex.compile(
    r"(?i)(?:^|[\s_-])(?:admonition|callout|alert|warning|caution|danger|note|notecard|tip)(?:$|[\s_-])"
)
_HAS_BLOCKS = ".//p | .//div | .//ul | .//ol | .//pre | .//table | .//h3 | .//h4 | .//h5"
_SHORTEST_PROSE = 60  # characters; a shorter block is a label, a date or a button
_FRAME_TO_PAGE = 3  # a frame is the article if it has this many times the prose of the page around it


def read_webpage(markup: str, url: str = "") -> tuple[Document, list[Comment]]:
    outer = parse_html(markup)
    tree = _framed_page(outer)
    lang, title = tree.get("lang") or outer.get("lang", ""), _article_title(tree) or _article_title(outer)
    spell_out_formulas(tree)
    comments = _take_marked_comments(tree)
    drop_apparatus(tree)
    spell_out_scripts(tree)
    _unwrap_warnings(tree)
    # trafilatura loses bold type, indentation and some blocks' kinds, so they are noted beforehand.
    sources = _pieces_by_letters(tree)
    page = trafilatura.bare_extraction(tree, include_comments=True)
    if page is None or isinstance(page, dict):
        raise DwellmarkError("no article was found in the page; if scripts draw it, save it from the browser")
    for code in page.body.xpath("./code | ./quote/code[not(../text())] | .//code[code or lb]"):
        code.tag = "pre"  # trafilatura has one tag for blocks of code and for code within a line
    if not comments and page.commentsbody is not None:
        # It does not tell where one comment ends, so each paragraph counts as one.
        pieces = find_pieces(page.commentsbody)
        comments = [Comment(f"#{number}", piece.text) for number, piece in enumerate(pieces, 1)]
    article = [_as_in_page(piece, sources.get(_letters(piece))) for piece in find_pieces(page.body)]
    return join_pieces(article, lang=lang, title=title, url=url), comments


def _framed_page(page: html.HtmlElement) -> html.HtmlElement:
    """The document in a frame's `srcdoc`, if the page is only a shell around it. Otherwise the page."""
    source = max(page.xpath("//iframe/@srcdoc"), key=len, default="")
    if not source.strip():
        return page
    framed = parse_html(f"<html>{source}")
    return framed if _prose_chars(framed) > _FRAME_TO_PAGE * _prose_chars(page) else page


def _prose_chars(tree: html.HtmlElement) -> int:
    return sum(len(piece.text) for piece in find_pieces(tree) if len(piece.text) >= _SHORTEST_PROSE)


def _unwrap_warnings(tree: html.HtmlElement) -> None:
    """Makes plain paragraphs of an author's warnings and notes. trafilatura drops asides and bare divs."""
    for box in list(tree.iter("aside", "div", "section", "p")):
        is_named = _WARNING_NAME.search(box.get("class", "")) or box.get("role") == "note"
        if not is_named or box.xpath(".//button | .//input | ancestor::nav | ancestor::footer"):
            continue
        if box.xpath("preceding-sibling::*[self::p or self::h1 or self::h2 or self::h3][1]"):
            for element in box.iter("aside", "div", "section", "p"):
                element.tag = "p" if element.tag == "p" else "div"
                for name in ("class", "id", "role"):
                    element.attrib.pop(name, None)
                if element.tag == "div" and not element.xpath(_HAS_BLOCKS):
                    element.tag = "p"


def _letters(piece: Piece) -> str:
    return "".join(piece.text.replace("|", "").split())


def _pieces_by_letters(tree: html.HtmlElement) -> dict[str, Piece]:
    """The page's blocks by their text. A text that occurs as two kinds of block is ambiguous and left out."""
    found: dict[str, list[Piece]] = defaultdict(list)
    for piece in find_pieces(next(tree.iter("body"), tree)):
        found[_letters(piece)].append(piece)
    return {key: same[0] for key, same in found.items() if len({piece.kind for piece in same}) == 1}


def _as_in_page(found: Piece, source: Piece | None) -> Piece:
    """A block from trafilatura, with the kind, bold type and indentation that it has in the page."""
    if source is None:
        return found
    return (
        source._replace(kind=found.kind)
        if source.kind == "paragraph" and found.kind in PROSE_KINDS
        else source
    )


def _article_title(tree: html.HtmlElement) -> str:
    """The longest heading that the page's title repeats; else that title less a closing site name."""
    title = " ".join(tree.findtext("head/title", "").split())

    def is_repeated(text: str) -> bool:
        # In "Blog: Post", the opening words are the site's name and not the headline.
        opens = title.startswith(text) and not title.startswith(f"{text}:")
        return text in title and len(text) > len(title) / (4 if opens else 2)

    headings = (" ".join(heading.text_content().split()) for heading in tree.iter("h1", "h2"))
    return max(filter(is_repeated, headings), key=len, default=_SITE_AT_END.sub(r"\1", title))


def _take_marked_comments(tree: html.HtmlElement) -> list[Comment]:
    """Removes comments that carry the usual class names. trafilatura would lose their quotations."""
    marked = [element for element in tree.iter(etree.Element) if _classes(element) & _COMMENT_BODIES]
    outer = {ancestor for element in marked for ancestor in element.iterancestors()}
    comments: list[Comment] = []
    taken = []
    for body in (element for element in marked if element not in outer):
        whole = next((parent for parent in body.iterancestors() if _classes(parent) & _COMMENTS), body)
        text = "\n\n".join(f"> {text}" if kind == "quote" else text for text, kind, *_ in find_pieces(body))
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
