"""Scans, manuscripts, furigana and journals' first pages give their sentences whole."""

import random
import re
import textwrap

import pytest

from dwellmark.inputs.pdf import read_printed
from support.pdf_files import make_ocr_pdf, make_styled_pdf

PARAGRAPHS = [
    "A starter needs a steady warmth if it is to rise on time, and most kitchens are much too cold for it in"
    " the long nights of winter. Every baker in the valley has found as much, and some of them have taken to"
    " keeping the jar in bed with them.",
    "Flour matters less than most of us believe, since a good crumb comes from patience and from handling"
    " the dough as little as one can. We baked 40 loaves from the cheapest sack in the mill and nobody could"
    " tell them from the others.",
    "The loaves that were proved in the cellar for a whole night came out of the oven with a much darker"
    " crust than those which we had left on the kitchen table. They also kept for longer, although few of"
    " them were given the chance to show it.",
    "Salt slows the yeast down and makes the dough easier to shape, so it should never be left out for the"
    " sake of speed. Those who forgot it once were able to taste the mistake in every slice until the end of"
    " the following week.",
]


def wrapped(paragraphs, left=72, top=700, step=14, width=44):
    """(x, y, text) for each line, with an empty line after each paragraph."""
    rows = [row for paragraph in paragraphs for row in [*textwrap.wrap(paragraph, width), ""]]
    return [(left, top - step * index, row) for index, row in enumerate(rows) if row]


def typeset(lines):
    return [(x, y, 10, text) for x, y, text in lines]


def read(*pages):
    return read_printed(make_styled_pdf(pages)).document


def of_kind(document, *kinds):
    return [document.text[start:end] for start, end, kind, _ in document.blocks if kind in kinds]


def prose(document):
    return of_kind(document, "paragraph", "item", "quote")


@pytest.mark.parametrize("font", [b"GlyphLessFont", b"Other"])
@pytest.mark.parametrize("slope", [0, 0.02, -0.035])
@pytest.mark.parametrize("by_rows", [False, True])
def test_a_scan_in_two_columns_is_read_whole(font, slope, by_rows):
    rng = random.Random(1)
    lines = wrapped(PARAGRAPHS[:2]) + wrapped(PARAGRAPHS[2:], left=310)
    if by_rows:
        lines.sort(key=lambda line: -line[1])
    page = [(x, y + rng.uniform(-0.4, 0.4), rng.choice([9, 10, 10, 11]), text) for x, y, text in lines]
    document = read_printed(make_ocr_pdf([[(72, 740, 17, "Bread in winter"), *page]], slope, font)).document
    assert document.title == "Bread in winter"
    assert prose(document) == PARAGRAPHS


@pytest.mark.parametrize("slope", [-0.05, -0.03, -0.02, 0.03])
def test_long_sloping_lines_are_not_spliced(slope):
    page = typeset(wrapped(PARAGRAPHS, width=92, step=12))
    assert prose(read_printed(make_ocr_pdf([page], slope)).document) == PARAGRAPHS


def test_a_scanned_sentence_goes_on_over_a_page_whose_size_was_guessed_otherwise():
    lines = wrapped(PARAGRAPHS[:2])
    pages = [[(x, y, size, text) for x, y, text in part] for size, part in [(10, lines[:9]), (9, lines[9:])]]
    assert prose(read_printed(make_ocr_pdf(pages)).document) == PARAGRAPHS[:2]


def test_words_keep_their_places_on_a_skewed_scan():
    lines = wrapped(PARAGRAPHS[:1], width=90)
    printed = read_printed(make_ocr_pdf([typeset(lines)], slope=0.03))
    words = lines[0][2].split()
    x = 72 + sum(5 * len(word) + 4 for word in words[:-1])
    left, bottom, right, _ = printed.words[len(words) - 1, 3:] / 10
    assert (left, right) == pytest.approx((x - 21, x - 21 + 5 * len(words[-1])), abs=1.5)
    assert bottom == pytest.approx(700 + 0.03 * x - 2.5, abs=1.5)


def numbered(lines, offsets, every=1, first=1, drawn_apart=False):
    page, numbers = [], []
    for number, (x, y, text) in enumerate(lines, first):
        own = [(x + offset, y, 8, str(number)) for offset in offsets if number % every == 0]
        page.append((x, y, 10, text))
        (numbers if drawn_apart else page).extend(own)
    return page + numbers


@pytest.mark.parametrize("drawn_apart", [False, True])
@pytest.mark.parametrize("every", [1, 2, 5])
@pytest.mark.parametrize("offsets", [[-20], [-55], [215], [-20, 215]])
def test_line_numbers_go_from_either_margin(offsets, every, drawn_apart):
    assert read(numbered(wrapped(PARAGRAPHS), offsets, every, 91, drawn_apart)).text == "\n\n".join(
        PARAGRAPHS
    )


def test_a_lone_line_number_goes_from_a_short_column_or_a_last_page():
    first, second = wrapped(PARAGRAPHS[:3]), wrapped(PARAGRAPHS[3:], left=320)
    start = numbered(first, [-16], 5, 21 - len(first))
    assert prose(read(start + numbered(second, [-16], 5, 21))) == PARAGRAPHS
    assert prose(read(start, numbered(wrapped(PARAGRAPHS[3:]), [-16], 5, 21))) == PARAGRAPHS


def test_a_ruler_that_does_not_keep_to_the_lines_goes():
    ruler = [(40, 703 - 11 * row, 8, f"{row:03}") for row in range(36)]
    assert read(ruler + typeset(wrapped(PARAGRAPHS))).text == "\n\n".join(PARAGRAPHS)


@pytest.mark.parametrize(
    ("step", "rows"),
    [
        (1, [[(90, "Fold the dough over and let it rest.")]]),
        (1, [[(90, "a spoon of salt from the blue jar")]]),
        (1, [[(90, "Fold the dough over and then let")], [(90, "it rest under a cloth for an hour.")]]),
        (1, [[(110, "rye and spelt"), (200, "0.5"), (240, "too sour")]]),
        (5, [[(110, "rye and spelt"), (200, "0.5"), (240, "too sour")]]),
    ],
)
def test_lists_and_tables_keep_their_numbers(step, rows):
    numbers, page = [str(step * count) for count in range(1, 13)], []
    for place, number in enumerate(numbers):
        top = 700 - 14 * len(rows) * place
        page.append((72, top, 10, number))
        page += [(x, top - 14 * row, 10, text) for row, cells in enumerate(rows) for x, text in cells]
    assert sorted(filter(str.isdigit, read(page).text.split()), key=int) == numbers


def test_a_list_in_a_manuscript_keeps_its_own_numbers():
    steps = [f"{count}. Fold the dough over and let it rest." for count in range(1, 7)]
    assert prose(read(numbered(wrapped(PARAGRAPHS[:2] + steps), [-25]))) == PARAGRAPHS[:2] + steps


JAPANESE = [
    "毎朝、私は台所で小麦粉と水を混ぜてから、",
    "生地が静かに育つのを窓の近くで待ちますが",
    "なかなかふくらまないのでこまっていますと",
    "母に話しました。",
]
READINGS = {"毎朝": "まいあさ", "台所": "だいどころ", "生地": "きじ", "近く": "ちか"}


@pytest.mark.parametrize("order", ["before", "within", "after"])
def test_furigana_go_and_every_line_stays(order):
    page = []
    for y, line in zip([700, 678, 662, 640], JAPANESE, strict=True):
        words, readings, x = [], [], 72
        for word in filter(None, re.split(f"({'|'.join(READINGS)})", line)):
            words.append((x, y, 12, [("U", word)]))
            if word in READINGS:
                (words if order == "within" else readings).append((x, y + 11.5, 6, [("U", READINGS[word])]))
            x += 12 * len(word)
        page += readings + words if order == "before" else words + readings
    assert read(page).text == "".join(JAPANESE)


def test_a_line_of_kana_above_a_heading_is_no_reading():
    page = [(72, 700, 10, [("U", "はじめてのかたへ")]), (72, 668, 20, [("U", "毎朝の台所")])]
    assert "はじめてのかたへ" in read(page).text


@pytest.mark.parametrize("banner", ["R E S EAR CH A R TIC L E", "D E B A T E", "Original research article"])
@pytest.mark.parametrize("size", [13, 22])
@pytest.mark.parametrize(
    "title",
    [
        "Bread in the long winter",
        "Effects of a whole night in the cellar on the crust and the crumb of loaves that are baked in winter"
        " from the cheapest flour in the mill: a trial in forty kitchens of the upper valley",
    ],
)
def test_a_banner_is_not_the_title(banner, size, title):
    lines = [(x, y, 18, text) for x, y, text in wrapped([title], top=700, step=21, width=50)]
    document = read(
        [(72, 745, size, [("B", banner)]), *lines, *typeset(wrapped(PARAGRAPHS, top=580, width=90))]
    )
    assert document.title == title
    assert prose(document) == PARAGRAPHS


def test_a_title_in_spaced_capitals_is_still_the_title():
    assert read([(72, 745, 20, "W I N T E R"), *typeset(wrapped(PARAGRAPHS))]).title == "W I N T E R"


@pytest.mark.parametrize(
    ("style", "form"), [("B", "{} "), ("I", "{}. "), ("R", "{}: "), ("B", "{} — "), ("R", "CAPITALS")]
)
@pytest.mark.parametrize("in_one_paragraph", [False, True])
def test_labels_are_parted_from_their_sentences(style, form, in_one_paragraph):
    names = ["Background", "Methods/design", "Findings", "Conclusions"]
    if form == "CAPITALS":
        names, form = [name.upper() for name in names], "{} "
    sections = [f"{name} {text}" for name, text in zip(names, PARAGRAPHS, strict=True)]
    lines = wrapped([" ".join(sections)] if in_one_paragraph else sections, width=80)
    page = [
        (
            x,
            y,
            10,
            [(style, form.format(word)) if word in names else ("R", word + " ") for word in text.split()],
        )
        for x, y, text in lines
    ]
    document = read(page)
    assert prose(document) == PARAGRAPHS
    assert of_kind(document, "heading") == names


def test_a_sentence_may_begin_with_the_word_of_a_label():
    texts = [f"Background Radio was on all night. {PARAGRAPHS[0]}", f"Results were mixed. {PARAGRAPHS[1]}"]
    assert prose(read(typeset(wrapped(texts)))) == texts
