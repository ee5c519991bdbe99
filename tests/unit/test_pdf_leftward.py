"""Arabic and Hebrew in a PDF come out in the order in which they are read."""

import random

import pytest

from dwellmark.inputs.pdf import read_printed
from support.drawn_pdfs import drawn_pdf, shown

# Each line in reading order, as the parts that run one way. Those in a list run from left to right.
LINES = [
    ["نقلت الحافلات ", ["40,000"], " راكب في عام ", ["٢٠٢٤"], " دون حادث."],
    ["استخدم السائقون ", ["Google Maps for Windows 10"], " (في الليل) فقط، وقالوا: «نعم»."],
    ["امتدت بين ", ["1990"], "-", ["1995"], " وبلغت ", ["3.5"], "% من الدالة ", ["f(x)"], " كلها."],
    ["בשנים ", ["1990-1995"], " נסעו כ-", ["35%"], " מהעובדים (בערך) עם ", ["Waze"], "."],
    ["רבים מהם חיכו בקפטריה עד הבוקר, וזה קשה."],
]
MIRRORED = str.maketrans("()«»", ")(»«")


def read(content, **options):
    return read_printed(drawn_pdf(content, **options))


def logical(parts):
    return "".join(part if isinstance(part, str) else part[0] for part in parts)


def visual(parts):
    return "".join(
        part[::-1].translate(MIRRORED) if isinstance(part, str) else part[0] for part in parts[::-1]
    )


def spelled(text, content):
    return f"/Span << /ActualText <feff{text.encode('utf-16-be').hex()}> >> BDC {content} EMC\n"


@pytest.mark.parametrize("parts", LINES)
@pytest.mark.parametrize("length", [1, 3, 100])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 0 cm "])
def test_a_line_reads_the_same_in_whatever_pieces_and_order_it_is_drawn(parts, length, turn):
    line = visual(parts)
    pieces = [shown(line[at : at + length], 100 + 5 * at, 400, "U") for at in range(0, len(line), length)]
    random.Random(length).shuffle(pieces)
    assert read(turn + "".join(pieces)).document.text == logical(parts)


@pytest.mark.parametrize("parts", LINES[:2])
def test_each_word_has_the_box_where_it_was_drawn(parts):
    line = visual(parts)
    printed = read(shown(line, 100, 400, "U"))
    for start, end, _, left, _, right, _ in printed.words.tolist():
        word, under = printed.document.text[start:end], line[round(left / 50) - 20 : round(right / 50) - 20]
        assert word in (under, under[::-1].translate(MIRRORED))
    assert len(printed.words) == len(line.split())


@pytest.mark.parametrize(
    ("drawn", "text"),
    [
        ("ﻗﻠﻴﻼ ﻣﻦ ﺍﻟﺴﻼﻡ ﻭﷲ", "قليلا من السلام والله"),
        ("قلي\1 \2 ا\3اء و\4", "قليلا في الماء والله"),
        ("جمـــيل جدا", "جميل جدا"),
    ],
)
def test_ligatures_and_shaped_letters_become_plain_letters(drawn, text):
    names = {1: "لا", 2: "في", 3: "لم", 4: "الله"}
    assert read(shown(drawn[::-1], 100, 400, "U"), names=names).document.text == text


def test_vowel_signs_follow_their_letters():
    letters = shown("كتب الولد"[::-1], 100, 400, "U")
    signs = "".join(
        shown(sign, x, 402, "U") for sign, x in [("\u064f", 140), ("\u0650", 135), ("\u064e", 130)]
    )
    assert read(signs + letters).document.text == "كُتِبَ الولد"


def test_letters_that_the_file_spells_out_are_parted_only_by_its_spaces():
    shapes = ["أ", "ن", " ", "ا", "ل", "طَّ", "ا", "لِ", "ب", " ", "لا", " ", "ي", "ن", "ا", "م"]
    content = "".join(
        shown(" ", 300 - 8 * at, 400) if shape == " " else spelled(shape, shown("i", 300 - 8 * at, 400))
        for at, shape in reversed(list(enumerate(shapes)))
    )
    assert read(content).document.text == "".join(shapes)


def test_a_whole_phrase_may_be_spelled_out():
    phrase = "أن الطالب لا ينام"
    assert read(spelled(phrase, shown("x" * len(phrase), 100, 400))).document.text == phrase


def test_the_mirrored_words_of_an_ocr_layer():
    words = ["רבים", "מהם", "חיכו", "בקפטריה"]
    content = "".join(
        f"q 3 Tr -1 0 0 1 {400 - 25 * at} 400 cm {shown(word + ' ', 0, 0, 'U')} Q "
        for at, word in enumerate(words)
    )
    assert read(content).document.text == " ".join(words)


def test_a_quotation_in_an_english_line():
    line = "They greet you with {} (peace) in every street."
    assert read(shown(line.format("שלום עליכם"[::-1]), 100, 400, "U")).document.text == line.format(
        "שלום עליכם"
    )


def test_a_last_line_with_only_a_number():
    first = "نقلت الحافلات كل عمال المستشفى دون حادث في عام"
    content = shown(first[::-1], 400 - 5 * len(first), 400, "U") + shown(".2024", 375, 388, "U")
    assert read(content).document.text.split() == [*first.split(), "2024."]
