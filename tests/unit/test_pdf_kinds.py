"""Running text is told from everything else on the page, and read in order."""

import pytest

from dwellmark.inputs.pdf import read_printed
from support.pdf_files import make_styled_pdf

FIRST = [
    "A starter needs a steady warmth if it is to rise on",
    "time, and most kitchens are much too cold for it in",
    "the long nights of winter, as every baker has found.",
]
SECOND = [
    "Flour matters less than most of us believe, since a",
    "good crumb comes from patience and from handling the",
    "dough as little as one can until it is in the oven.",
]
OPENING = [
    "The loaves that were proved in the cellar for a whole",
    "night came out of the oven with a much darker crust",
]
CLOSING = ["than those which we had left on the kitchen table, and", "they also kept for longer."]
ONE, TWO, BROKEN = " ".join(FIRST), " ".join(SECOND), " ".join(OPENING + CLOSING)


def column(top, lines, left=72, size=10):
    return [(left, top - 1.2 * size * row, size, line) for row, line in enumerate(lines)]


def bold(text):
    return [("B", text)]


def read(*pages, **options):
    return read_printed(make_styled_pdf(pages, **options)).document


def of_kind(document, *kinds):
    return [document.text[start:end] for start, end, kind, _ in document.blocks if kind in kinds]


def prose(document):
    return of_kind(document, "paragraph", "item", "quote")


INTERRUPTIONS = {
    "footnote": [(72, 100, 8, [("^", "1"), ("R", "The cellar belongs to the mill, which lent it to us.")])],
    "footnote in full size": [
        (72, 100, 10, [("^", "a"), ("R", "The cellar belongs to the mill, which lent it.")])
    ],
    "caption": column(
        500, ["Figure 2: The loaves are shown after an hour in the", "oven. The darker ones are ours."]
    ),
    "legend": [(72, 500, 10, bold("Table 1")), *column(488, ["The loaves are shown after an hour."], size=8)],
    "figure labels": [
        (120, 500, 10, bold("Cold cellar")),
        (210, 450, 12, "Hours of proving"),
        (90, 420, 7, "0 5 10"),
    ],
    "table": [
        (72 + 85 * cell, 500 - 14 * row, 10, text)
        for row, cells in enumerate(
            [["Rye", "It was too sour.", "0.5"], ["Spelt", "It was just right.", "0.7"]]
        )
        for cell, text in enumerate(cells)
    ],
    "listing": column(
        500, [[("M", "for each loaf in the cellar:")], [("M", "    bake it until it is done.")]]
    ),
    "licence": column(
        100, ["Permission to make digital copies of this work is given", "to all who ask for it."]
    ),
    "margin": column(690, ["Bakers keep the", "rights to their", "own recipes."], left=2, size=9),
}


@pytest.mark.parametrize("name", INTERRUPTIONS)
def test_a_sentence_is_rejoined_around_what_is_not_running_text(name):
    first = [*column(700, FIRST), *column(650, OPENING), *INTERRUPTIONS[name]]
    document = read(first, [*column(700, CLOSING), *column(660, SECOND)])
    assert prose(document) == [ONE, BROKEN, TWO]
    assert of_kind(document, "heading") == []


def test_a_name_may_begin_the_rest_of_a_sentence():
    rest = ["Ada Okafor had ever seen on any of her own loaves, and", "they also kept for longer."]
    document = read([*column(700, OPENING), *column(700, rest, left=340)])
    assert prose(document) == [" ".join(OPENING + rest)]


def test_a_large_formula_is_left_out_of_its_sentence():
    formula = [
        (130, 668, 10, "V = a +"),
        (220, 676, 10, "b + t"),
        (220, 660, 10, "2 + c"),
        (300, 668, 10, "(1)"),
    ]
    document = read([*column(700, OPENING), *formula, *column(640, CLOSING)])
    assert prose(document) == [" ".join([*OPENING, "…", *CLOSING])]


def test_the_first_page_gives_its_title_abstract_and_sections_but_no_byline():
    page = [
        (72, 740, 18, "On the Proving of Bread"),
        (72, 715, 12, "Ada Okafor and Ben Lindqvist"),
        (72, 700, 10, "Department of Baking, University of Leeds, Leeds, England."),
        *column(670, ["Abstract: " + SECOND[0], *SECOND[1:]], size=9),
        (72, 620, 10, "Keywords: bread, yeast, cellars, the long nights of winter."),
        (72, 590, 10, bold("1 Warmth and time")),
        *column(574, FIRST),
        (72, 525, 10, [("I", "1.1 In the cellar")]),
        *column(510, OPENING + CLOSING),
        (72, 440, 10, bold("Acknowledgments")),
        (72, 425, 10, "We thank the mill for all of the flour that we used."),
    ]
    document = read(page, title="Microsoft Word - draft3.docx")
    assert document.title == "On the Proving of Bread"
    assert prose(document) == [TWO, ONE, BROKEN]
    assert of_kind(document, "heading")[1:] == [
        "Abstract",
        "1 Warmth and time",
        "1.1 In the cellar",
        "Acknowledgments",
    ]


@pytest.mark.parametrize(
    ("stated", "printed", "title"),
    [
        ("Proving bread: a study", "PROVING BREAD, A STUDY", "Proving bread: a study"),
        ("Conference Paper Template", "Proving Bread", "Proving Bread"),
        ("Proving <i>real</i> bread", "", "Proving real bread"),
        ("paper_v2.dvi", "", ""),
    ],
)
def test_the_stated_title_counts_only_if_it_is_plausible(stated, printed, title):
    assert read([(72, 740, 18, printed), *column(700, FIRST)], title=stated).title == title


@pytest.mark.parametrize("drawn", ["backwards", "row by row"])
def test_columns_are_read_in_order_however_they_are_drawn(drawn):
    lines = [*column(700, FIRST + OPENING), *column(700, CLOSING + SECOND, left=322)]
    ordered = sorted(lines, key=lambda line: -line[0 if drawn == "backwards" else 1])
    assert " ".join(prose(read(ordered))) == f"{ONE} {BROKEN} {TWO}"


def test_a_picture_across_both_columns_parts_the_page():
    page = [
        *column(700, FIRST),
        *column(700, OPENING, left=340),
        *column(300, CLOSING),
        *column(300, SECOND, left=340),
    ]
    assert prose(read(page)) == [ONE, BROKEN, TWO]


def test_a_book_loses_its_running_heads_whatever_they_say():
    words = ["rye", "spelt", "wheat", "barley", "oats", "maize"]
    texts = [
        [f"The {word} was baked on a morning of its own, and it", f"was the {word} that we ate."]
        for word in words
    ]
    pages = [
        [(72, 760, 10, f"{number + 11}  All about {words[number]}"), *column(700, text)]
        for number, text in enumerate(texts)
    ]
    assert read(*pages).text == "\n\n".join(map(" ".join, texts))


def test_a_manuscript_loses_its_line_numbers():
    lines = FIRST + SECOND + OPENING + CLOSING
    page = [
        part
        for row, line in enumerate(lines)
        for part in [(50, 700 - 24 * row, 10, str(row + 11)), (72, 700 - 24 * row, 10, line)]
    ]
    assert read(page).text.split() == " ".join(lines).split()


def test_slides_give_their_titles_and_points():
    points = {
        "Warmth": "Keep the starter near the stove",
        "Time": "Prove it for a whole night",
        "Salt": "Add less than you think",
    }
    slides = [
        [
            (60, 500, 36, title),
            (60, 420, 22, f"• {point}"),
            (90, 390, 17, f"– and note the {title.lower()} in a book"),
        ]
        for title, point in points.items()
    ]
    document = read(*slides)
    assert of_kind(document, "heading") == list(points)
    assert prose(document) == [
        text for title, point in points.items() for text in (point, f"and note the {title.lower()} in a book")
    ]


def test_a_quotation_in_small_type_is_running_text():
    page = [*column(700, FIRST), *column(655, SECOND, left=90, size=9), *column(610, OPENING + CLOSING)]
    assert of_kind(read(page), "quote") == [TWO]


def test_bold_words_in_running_text_are_strong():
    page = [
        (72, 730, 14, bold("Bread")),
        *column(700, [*FIRST, [("R", "Give it "), ("B", "more time"), ("R", " then.")]]),
    ]
    document = read(page)
    assert [document.text[start:end] for start, end in document.strong] == ["more time"]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (
            [[("R", "It rose"), ("^", "3,4"), ("R", " and fell."), ("^", "12"), ("R", "Then it set.")]],
            "It rose and fell. Then it set.",
        ),
        (
            [[("R", "It covers 10"), ("^", "3"), ("R", " cm"), ("^", "2"), ("R", " of the tray.")]],
            "It covers 10³ cm² of the tray.",
        ),
        (["It has both short-", "and long-term uses."], "It has both short- and long-term uses."),
        (["The dough is knead-", "able by now."], "The dough is kneadable by now."),
        (["It is a state-", "of-the-art oven."], "It is a state-of-the-art oven."),
        ([[("R", "It is the "), ("U", "\ufb01"), ("R", "nest of all.")]], "It is the finest of all."),
        (
            [[("U", "面包需要稳定的温度才能按时")], [("U", "发酵。面粉并不重要。")]],
            "面包需要稳定的温度才能按时发酵。面粉并不重要。",
        ),
    ],
)
def test_words_are_spelt_as_they_are_read(lines, text):
    assert read(column(700, lines)).text == text


@pytest.mark.parametrize("accent_first", [True, False])
def test_an_accent_that_is_drawn_apart_joins_its_letter(accent_first):
    letter, accent = (84, 700, 10, [("M", "ive bakers wait.")]), (84, 700, 10, [("M", "¨")])
    page = [(72, 700, 10, [("M", "Na")]), *([accent, letter] if accent_first else [letter, accent])]
    assert read(page).text == "Naïve bakers wait."


def test_vertical_japanese_is_read_downwards_from_the_right():
    # Each line has a digit: PDFium skips a run for which it has no glyph at all.
    lines = ["パンは1日ほど低温で発酵させるこ", "とが第1に大切です。"]
    page = [(500 - 16 * across, 700, 10, [("V", line)]) for across, line in enumerate(lines)]
    assert read(page).text == "".join(lines)
