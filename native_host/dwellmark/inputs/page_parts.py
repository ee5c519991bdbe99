"""What a page holds besides its article: frames, other articles, the site's boxes and teasers."""

from urllib.parse import urlsplit

import regex
from lxml import etree, html

from dwellmark.inputs.markup import find_pieces, parse_html

# Lengths in characters.
_SHORTEST_PROSE = 60  # less is a label, a date or a button
_SHORTEST_STORY = 300
_LONGEST_SHELL = 600  # a page with more prose of its own is the article, and its frames are embeds
_LONGEST_BOX = 800
_LONGEST_INTRODUCTION = 400  # of an index
_FEWEST_TEASERS = 4
_HEADINGS = ("h2", "h3", "h4")
_LEAST_MATCH = 0.6  # the share of a headline's words that the title must have
_INSERT_NAME = regex.compile(
    r"(?i)(?:^|[\s_-])(?:cta|call-to-action|sign-?up|subscri(?:be|ption)|donat(?:e|ion)|newsletter|bio"
    r"|(?:author|contributor|writer)[_-]*(?:box|info|card|description|profile))(?:$|[\s_-])"
)
_WARNING_NAME = regex.compile(
    r"(?i)(?:^|[\s_-])(?:admonition|callout|alert|warning|caution|danger|note|notecard|tip)(?:$|[\s_-])"
)
_HAS_BLOCKS = ".//p | .//div | .//ul | .//ol | .//pre | .//table | .//h3 | .//h4 | .//h5"
_CAMEL_HUMP = regex.compile(r"(?<=[a-z])(?=[A-Z])")
_STORY_NAMES = {"post", "story", "article", "hentry"}
_INSERT_LABEL = regex.compile(
    r"(?i)(?:(?:about|meet) the (?:authors?|writers?)|über (?:den|die) autor(?:in|en)?|zur person"
    r"|(?:à propos de|sur) l['’]aut(?:eur|rice)|(?:sobre|acerca de) ?(?:el|la|l|o|a) autora?|over de auteur"
    r"|sull['’]aut(?:ore|rice)|o autorze|om författaren"
    r"|об авторе|advertisement|sponsored(?: content)?|related(?: articles| stories| posts)?"
    r"|read (?:more|next|also)|recommended(?: for you)?|mehr zum thema|[àa] lire aussi)\s?:?"
)
_APPEAL = regex.compile(
    r"(?i)\b(?:sign up|subscribe|newsletter|your inbox|donate|become a (?:member|supporter)"
    r"|support (?:our|independent)|abonn\w+|suscr[ií]b\w+|nieuwsbrief)\b"
)
_SEVERAL_WORDS = regex.compile(r"\S\s+\S|\p{Lo}{6}")  # which a user's name seldom is
_WORD = regex.compile(r"\w+")

Element = html.HtmlElement


def framed_page(tree: Element) -> Element:
    """The document written into a frame, where the page is only a shell around it. Else the page."""
    sources = [frame.get("srcdoc", "") for frame in tree.iter("iframe")]
    source = max(sources, key=len, default="")
    if len(source.strip()) < _SHORTEST_STORY or (own := _prose_chars(tree)) > _LONGEST_SHELL:
        return tree
    inner = parse_html(f"<html>{source}")
    return inner if _prose_chars(inner) > 3 * own else tree


def drop_other_articles(tree: Element, title: str) -> None:
    """Of several whole articles, keeps the one that the title names."""
    known = set(_WORD.findall(title.lower()))
    shared: dict[Element, int] = {}
    levels = {}
    for article in filter(_is_story, tree.iter("article", "div", "section")):
        headline = next(article.iter("h1", "h2"), None)
        if headline is None or any(map(_is_story, article.iterancestors())):
            continue
        if _prose_chars(article) >= _SHORTEST_STORY:
            words = _WORD.findall(headline.text_content().lower())
            count = sum(word in known for word in words)
            shared[article] = count if count >= _LEAST_MATCH * len(words) else 0
            levels[article] = headline.tag
    best = max(shared.values(), default=0)
    if best and list(shared.values()).count(best) == 1:
        own = max(shared, key=shared.__getitem__)
        for other in shared.keys() - {own}:
            # A box of the same name beside it, under a lesser heading, is the article's next part.
            is_apart = levels[other] == levels[own] or other.getparent() is not own.getparent()
            if own.tag == other.tag == "article" or (is_apart and set(own.classes) & set(other.classes)):
                other.drop_tree()


def _is_story(box: Element) -> bool:
    return box.tag == "article" or (
        box.tag in ("div", "section") and not _STORY_NAMES.isdisjoint(box.classes)
    )


def drop_inserts(tree: Element) -> None:
    """Removes biographies, newsletters and appeals. An author's own notes stay."""
    lengths = _text_lengths(tree)
    longest = min(_LONGEST_BOX, _prose_chars(tree) / 4)
    boxes = tree.iter("div", "aside", "section", "form")
    for box in [box for box in boxes if 0 < lengths[box] <= longest and _is_insert(box)]:
        box.drop_tree()


def unwrap_warnings(tree: Element) -> None:
    """Takes away the tag and names for which trafilatura would drop a warning or note within the text."""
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


def is_index(tree: Element, url: str, article: list[str]) -> bool:
    """Whether the paragraphs found are little but teasers: small cards, each with a link within the site."""
    lengths = _text_lengths(tree)
    own = tree.xpath("string(//link[@rel='canonical']/@href)")
    cards = set()
    for link in tree.iter("a"):
        if _leads_within(link, url or str(own)) and (card := _card_of(link, lengths)) is not None:
            cards.add(card)
    teased = [{piece.text for piece in find_pieces(card)} for card in cards]
    prose = {text for text in article if len(text) >= _SHORTEST_PROSE}
    if sum(bool(texts & prose) for texts in teased) < _FEWEST_TEASERS:
        return False
    rest = sum(map(len, prose.difference(*teased)))
    return rest <= min(_LONGEST_INTRODUCTION, sum(map(len, prose)) / 3)


def _card_of(link: Element, lengths: dict[Element, int]) -> Element | None:
    """The small box that the link heads, wraps, or closes as "Read more" does."""
    boxes = (box for box in (link, *link.iterancestors()) if box.tag != "p")
    has_heading = next(link.iter(*_HEADINGS), None) is not None
    least = _SHORTEST_PROSE + (0 if has_heading else lengths[link])
    card = next((box for box in boxes if lengths[box] >= least), None)
    if card is None or lengths[card] > _LONGEST_BOX:
        return None
    lines, text = list(find_pieces(card)), " ".join(link.text_content().split())
    is_headline = any(text in line.text and len(text) > len(line.text) / 2 for line in lines)
    if has_heading or (is_headline and _SEVERAL_WORDS.search(text)):
        return card
    is_closing = text and any(line.kind == "heading" for line in lines) and lines[-1].text.endswith(text)
    return card if is_closing else None


def _leads_within(link: Element, url: str) -> bool:
    try:
        to, here = urlsplit(link.get("href", "")), urlsplit(url)
    except ValueError:
        return False
    # A link to a place within a page is a post's own, in a forum.
    is_whole = not to.fragment or to.fragment.startswith("more")
    is_other = bool(to.path or to.query) and (to.path, to.query) != (here.path, here.query)
    return is_whole and is_other and to.netloc.removeprefix("www.") in ("", here.netloc.removeprefix("www."))


def _is_insert(box: Element) -> bool:
    texts = [text.strip() for text in box.itertext() if text.strip()]
    if _INSERT_NAME.search(_CAMEL_HUMP.sub("-", box.get("class", ""))) or _INSERT_LABEL.fullmatch(texts[0]):
        return True
    if box.find(".//input[@type='email']") is not None:
        return True
    if not _APPEAL.search(" ".join(texts)):
        return False
    # An article may speak of newsletters. An appeal also has something to press, or a field.
    lines = {piece.text for piece in find_pieces(box)}
    links = (" ".join(link.text_content().split()) for link in box.iter("a"))
    has_control = next(box.iter("input", "button"), None) is not None
    return has_control or any(text in lines or _APPEAL.search(text) for text in links)


def _prose_chars(root: Element) -> int:
    return sum(len(piece.text) for piece in find_pieces(root) if len(piece.text) >= _SHORTEST_PROSE)


def _text_lengths(tree: Element) -> dict[Element, int]:
    """Of every element, in one pass. White space at the ends of each text is not counted."""
    lengths: dict[Element, int] = {}
    for element in reversed(list(tree.iter(etree.Element))):
        inside = sum(lengths.get(child, 0) + len((child.tail or "").strip()) for child in element)
        lengths[element] = inside + len((element.text or "").strip())
    return lengths
