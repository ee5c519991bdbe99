"""The title, and what a publisher prints around a work: authors, addresses, licences, thanks."""

import regex

from dwellmark.inputs.pdf.body import Body, same_size
from dwellmark.inputs.pdf.kinds import is_named_heading
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.inputs.pdf.wording import ABSTRACT, FINISHED, PAUSED, SECTION_NUMBER, letters, word_count
from dwellmark.text.structure import PROSE_KINDS

_FRONT_PAGES = 4  # a book's imprint comes after its title pages
_FILE_NAME = regex.compile(
    r"(?i)\.\w{2,4}$|^(?:microsoft \w+ -|untitled|doi:|slide \d|powerpoint)|[\\_]|^\S*\d\S*$"
)
_ABSTRACT = regex.compile(rf"(?i)(?:{ABSTRACT})[:.]?")
_IMPRINT = regex.compile(
    r"(?i)^(?:©|copyright\W+(?:c\W+)?\d{4}|c ?[⃝○]|(?:additional )?key ?words\b|index terms|ccs concepts"
    r"|general terms|cr categories|categories and subject|acm reference|jel (?:class|codes)|pacs\b|关键词"
    r"|キーワード|how to cite|cite this|please cite|(?:citation|editor|funding|copyright|e-?mail|doi"
    r"|subjects?) ?:|(?:received|accepted|published|submitted)\b.{0,25}\d{4}|manuscript received"
    r"|\W?correspond(?:ing author|ence)|authors?['’]s? address|this (?:work|research) (?:was"
    r"|is) (?:\w+ )?(?:supported|funded))|all rights reserved|permission to (?:make digital"
    r"|copy without)|permission is granted to|\bISBN[ :-]+\d|(?:licen[cs]ed|distributed|available"
    r"|published) under (?:\w+ ){0,4}(?:creative commons|CC[ -]BY)|is an open[ -]access article"
    r"|contributed equally"
)
_INSTITUTION = regex.compile(
    r"\b(?:Universi|Institut|Depart[ae]ment|Dept\.|Laborator|School of|College|Faculty|Cent(?:er|re) for"
    r"|Hospital|Inc\.)|\S@\w|大学|研究所"
)
_BACK_HEADING = regex.compile(
    r"(?i)(?:[\dIVX.]+ )?\W*(?:acknowledge?ments?|funding(?: \w+)?|(?:declarations? of )?(?:competing"
    r"|conflicts? of) interests?(?: statement)?|authors?['’]?s?['’]? (?:contributions?|details"
    r"|information)|(?:data|code) availability(?: statement)?|(?:supporting|supplementa\w+"
    r"|additional) (?:information|files?)|abbreviations|grant \w+|(?:financial )?disclosures?|index"
    r"|danksagung|remerciements|致谢|謝辞)[:.]?"
)
_KEYWORDS_HEADING = regex.compile(
    r"(?i)(?:key ?words|index terms|ccs concepts|general terms|categories and subject descriptors"
    r"|acm reference format)[:.]?"
)
_CONTENTS_HEADING = regex.compile(
    r"(?i)(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|índice|目[录次]"
)
_ARTICLE_TYPE = regex.compile(  # without its spaces
    r"(?:original|research|review|regular|short|brief|case|study|technical|methodology)+"
    r"(?:article|paper|research|report|communication|protocol|note)(?:openaccess)?|openaccess"
)
_TAG = regex.compile(r"</?\p{L}[^<>]*>")


def mark_front_matter(paragraphs: list[Paragraph], body: Body, stated_title: str) -> str | Paragraph:
    """Marks what is no part of the work. Returns the title, as stated or as printed."""
    stated_title = _TAG.sub("", stated_title).strip()
    _mark_contents(paragraphs)
    printed = _printed_title(paragraphs, body, stated_title)
    _mark_byline(paragraphs, printed, body)
    last_page = paragraphs[-1].page
    apparatus = 0  # how many more paragraphs to mark as keywords or back matter under the last heading
    for paragraph in paragraphs:
        if paragraph.kind == "heading":
            is_back = paragraph.page >= last_page / 2 and _BACK_HEADING.fullmatch(paragraph.text)
            apparatus = len(paragraphs) if is_back else int(bool(_KEYWORDS_HEADING.fullmatch(paragraph.text)))
            if apparatus and not is_back:
                paragraph.kind = "reference"
        elif paragraph.kind in PROSE_KINDS:
            is_outer = paragraph.page < _FRONT_PAGES or paragraph.page == last_page
            if apparatus > 0 or (is_outer and len(paragraph.text) < 1000 and _IMPRINT.search(paragraph.text)):
                paragraph.kind = "reference"
            apparatus -= 1
    _end_abstract(paragraphs)
    if not _is_plausible(stated_title, paragraphs, printed):
        stated_title = ""
    for rest in printed[1:]:
        printed[0].lines += rest.lines
        paragraphs.remove(rest)
    return stated_title or (printed[0] if printed else "")


def _mark_contents(paragraphs: list[Paragraph]) -> None:
    is_in_contents = False
    for paragraph in paragraphs:
        if _CONTENTS_HEADING.fullmatch(paragraph.text):
            is_in_contents, paragraph.kind = True, "table"
        elif is_in_contents and paragraph.kind in PROSE_KINDS:
            is_in_contents = not (word_count(paragraph.text) > 7 and PAUSED.search(paragraph.text)) and not (
                paragraph.is_full and len(paragraph.lines) > 2 and paragraph.wordiness > 0.7
            )
            if is_in_contents:
                paragraph.kind = "table"


def _printed_title(paragraphs: list[Paragraph], body: Body, stated: str) -> list[Paragraph]:
    """The largest type on the first page. Its lines may have been taken for several paragraphs."""
    candidates = [
        each
        for each in paragraphs[:200]
        if each.page == paragraphs[0].page
        and 4 <= len(letters(each.text)) < 300
        and not is_named_heading(each)
        and not _ARTICLE_TYPE.fullmatch(letters(each.text))
    ]
    opening = next(
        (each for each in paragraphs[:200] if each.page == paragraphs[0].page and _opens_text(each, body)),
        None,
    )
    named = [each for each in candidates if letters(each.text) == letters(stated)]
    if opening:
        above = [each for each in candidates if each.lines[0].baseline > opening.lines[0].baseline]
        candidates = above if any(_stands_out(each, body) for each in above) else candidates
    if any(
        each.size > 1.12 * body.size and word_count(each.text) > 2 and not _is_banner(each)
        for each in candidates
    ):
        candidates = [each for each in candidates if not _is_banner(each)]
    # A journal's name may be larger, but is brief.
    largest = max(
        named or candidates,
        key=lambda each: each.size * (1 if word_count(each.text) > 2 else 0.7),
        default=None,
    )
    if largest is None or not (named or _stands_out(largest, body)):
        return []
    title = [largest]
    for each in paragraphs[paragraphs.index(largest) + 1 :][:4]:
        if (
            not same_size(each.size, largest.size)
            or each.distance_below(title[-1]) > 2
            or each.lines[0].font != largest.lines[0].font
            or largest.size < 1.12 * body.size
        ):
            break
        title.append(each)
    return title


def _is_banner(paragraph: Paragraph) -> bool:
    """Whether it is letter-spaced capitals, which are extracted as scraps: "R E S EAR CH"."""
    scraps = paragraph.text.split()
    return paragraph.text.isupper() and len(scraps) > 3 and sum(map(len, scraps)) < 2.2 * len(scraps)


def _stands_out(paragraph: Paragraph, body: Body) -> bool:
    return paragraph.size > 1.12 * body.size or all(map(body.is_bold, paragraph.lines))


def _is_plausible(stated: str, paragraphs: list[Paragraph], printed: list[Paragraph]) -> bool:
    """Whether to trust the title in the metadata, which is often a file name or a template's title."""
    if len(letters(stated)) < 4 or len(stated) > 300 or _FILE_NAME.search(stated):
        return False
    opening = letters(" ".join(each.text for each in paragraphs[:200] if each.page < _FRONT_PAGES))
    words = [word for word in map(letters, stated.split()) if len(word) > 2]
    is_part = letters(stated) in letters(" ".join(each.text for each in printed))[:-1]
    return not printed or (not is_part and sum(word in opening for word in words) > 0.6 * len(words))


def _mark_byline(paragraphs: list[Paragraph], title: list[Paragraph], body: Body) -> None:
    """Marks the first page's names and addresses as references, and an unheaded abstract as prose."""
    first_page = [each for each in paragraphs[:400] if each.page == paragraphs[0].page]
    opening = next((each for each in first_page if _opens_text(each, body) and each not in title), None)
    top = opening.lines[0].baseline if opening else float("-inf")
    for paragraph in first_page:
        # The second column may begin higher than the first.
        is_text = _opens_text(paragraph, body) or (paragraph.text[0].islower() and paragraph.wordiness > 0.6)
        is_text = is_text or (not opening and paragraph.wordiness > 0.7 and word_count(paragraph.text) > 5)
        is_before = bool(title) and paragraph.lines[0].baseline > top + 1 and not is_text
        is_address = paragraph.wordiness < 0.4 and _INSTITUTION.search(paragraph.text)
        is_plain = paragraph.kind != "heading" or paragraph.size < 1.05 * body.size
        if paragraph in title:
            paragraph.kind, paragraph.level = "heading", 1
        elif (
            paragraph.kind == "heading"
            and opening
            and opening.kind != "heading"
            and _heads(paragraph, opening)
        ):
            continue
        elif paragraph.kind in (*PROSE_KINDS, "heading") and (
            (is_before and not _is_sentences(paragraph, 4)) or (is_address and is_plain)
        ):
            paragraph.kind = "reference"
    if title and opening and opening.kind == "reference":
        opening.kind = "paragraph"


def _heads(heading: Paragraph, text: Paragraph) -> bool:
    is_names = heading.wordiness < 0.3 and word_count(heading.text) > 1
    return text.distance_below(heading) < 3 and abs(heading.left - text.left) < 20 and not is_names


def _is_sentences(paragraph: Paragraph, least_words: int) -> bool:
    is_long = word_count(paragraph.text) >= least_words
    is_ended = len(paragraph.lines) > 2 or bool(FINISHED.search(paragraph.text))
    return (
        is_long and is_ended and paragraph.wordiness > (0.6 if _INSTITUTION.search(paragraph.text) else 0.45)
    )


def _opens_text(paragraph: Paragraph, body: Body) -> bool:
    if paragraph.kind == "heading":
        is_first = SECTION_NUMBER.match(paragraph.text) and paragraph.text[0] in "1I"
        return is_named_heading(paragraph) or bool(is_first and not _INSTITUTION.search(paragraph.text))
    if paragraph.size > 1.3 * body.size and not paragraph.text.endswith("."):
        return False  # a long title
    is_wide = paragraph.right - paragraph.left > 0.7 * body.width
    is_note = (
        paragraph.lines[0].is_marked or _IMPRINT.search(paragraph.text) or paragraph.size < 0.75 * body.size
    )
    return (
        paragraph.kind in (*PROSE_KINDS, "reference")
        and is_wide
        and not is_note
        and _is_sentences(paragraph, 20)
    )


def _end_abstract(paragraphs: list[Paragraph]) -> None:
    """Makes "Abstract" a caption if no heading follows soon, or it would head the whole text."""
    headings = [each for each in paragraphs if each.kind == "heading"]
    for heading, following in zip(headings, [*headings[1:], paragraphs[-1]], strict=False):
        if _ABSTRACT.fullmatch(heading.text) and not heading.page and following.page > 1:
            heading.kind = "caption"
