"""A PDF's text is what its pages show, once."""

import re

import pytest

from dwellmark.inputs.pdf import read_printed
from support.drawn_pdfs import drawn_pdf, shown
from support.pdf_files import make_styled_pdf

SEEN = "The little mill will still fill all 1100 barrels, officially..."
HIDDEN = "Nobody can see these other words."


def text_of(content, **options):
    return read_printed(drawn_pdf(content, **options)).document.text


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("box", ["/CropBox [400 0 800 500]", "/CropBox [800 500 400 -90]"])
def test_text_beyond_the_crop_box_is_left_out(box, rotation):
    content = (
        shown(HIDDEN, 40, 400) + shown(SEEN, 440, 400) + shown(HIDDEN, 440, 600) + shown(HIDDEN, 840, 90)
    )
    printed = read_printed(drawn_pdf(content, page=f"{box} /Rotate {rotation}"))
    assert sorted(printed.document.text.split()) == sorted(SEEN.split())
    assert printed.words[:, 3].min() == 4400


BOTH = shown(SEEN, 40, 400) + shown(HIDDEN, 40, 300)
WHOLE = "/BBox [0 0 800 800]"


@pytest.mark.parametrize(
    ("content", "forms"),
    [
        (f"30 390 400 30 re W n {BOTH}", []),
        (f"q 0 0 9 9 re W n {shown(HIDDEN, 40, 300)} Q {shown(SEEN, 40, 400)}", []),
        (f"0 0 800 420 re W n 0 390 800 400 re W n {BOTH}", []),
        (f"0 390 800 30 re 0 0 800 30 re W n {BOTH}", []),
        (f"0 420 m 0 380 l 700 380 l 700 0 l 800 0 l 800 420 l W n {BOTH}", []),
        ("30 290 400 30 re W n 1 0 0 1 0 -100 cm /X0 Do", [(WHOLE, BOTH)]),
        ("/X0 Do", [("/BBox [30 390 430 420] /Matrix [1.5 0 0 1.5 20 -200]", BOTH)]),
        ("0 1 -1 0 800 0 cm /X0 Do", [("/BBox [30 390 430 420]", BOTH)]),
        (
            "1 0 0 1 50 100 cm /X0 Do",
            [("/BBox [0 190 400 215] /Matrix [2 0 0 2 0 0]", ".5 0 0 .5 0 0 cm /X1 Do"), (WHOLE, BOTH)],
        ),
    ],
)
def test_clipped_text_is_left_out(content, forms):
    assert text_of(content, forms=forms) == SEEN


def test_a_figure_drawn_twice_shows_another_part_each_time():
    content = "q 0 390 800 30 re W n /X0 Do Q 0 90 800 30 re W n 1 0 0 1 0 -200 cm /X0 Do"
    assert text_of(content, forms=[(WHOLE, BOTH)]).split() == f"{SEEN} {HIDDEN}".split()


def test_the_invisible_text_of_a_scan_stays():
    assert (
        text_of(f"{shown(HIDDEN, 40, 500)} 3 Tr {shown(SEEN, 40, 400)}").split() == f"{HIDDEN} {SEEN}".split()
    )


@pytest.mark.parametrize("offsets", [[0], [0.3], [0.5 - 0.5j], [1.5], [-2 + 2j], [0.3, 0.3j, 0.3 + 0.3j]])
def test_a_layer_drawn_again_is_read_once(offsets):
    lines = [f"{SEEN[:-3]} on day {day}" for day in "ABCDEFG"]
    content = "".join(
        shown(line, 40 + offset.real, 400 - 12 * row + offset.imag)
        for offset in [0, *offsets]
        for row, line in enumerate(lines)
    )
    assert text_of(content).split() == " ".join(lines).split()


@pytest.mark.parametrize("length", [1, 4, 20])
def test_each_piece_may_be_struck_twice(length):
    content = "".join(
        shown(SEEN[start : start + length], 40 + 6 * start + shift, 400, font="M")
        for shift in (0, 1)
        for start in range(0, len(SEEN), length)
    )
    assert text_of(content) == SEEN


@pytest.mark.parametrize("spacing", [0, -0.6])
def test_doubled_letters_stay(spacing):
    assert text_of(f"{spacing} Tc {shown(SEEN, 40, 400)}") == SEEN


def test_the_letters_of_a_ligature_stay():
    assert text_of(shown("Go o\1 to the o\2ce.", 40, 400, font="U"), names={1: "ff", 2: "\ufb03"}) == (
        "Go off to the office."
    )


def test_an_invisible_layer_over_the_same_words_is_dropped():
    assert text_of(f"q 3 Tr 101 Tz {shown(SEEN, 41, 399)} Q {shown(SEEN, 40, 400)}") == SEEN


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ("农⺠看⻅⻓⻢在⻄⻔⼝吃⻘草。", "农民看见长马在西门口吃青草。"),
        ("这个⽤⼾说\uf967对。", "这个用户说不对。"),
        ("這個⽤⼾說對了。", "這個用戶說對了。"),
        ("江⼾の⿊い⻭と⻲です。", "江戸の黒い歯と亀です。"),
    ],
)
def test_lookalike_ideographs_become_the_ordinary_ones(drawn, read):
    assert read_printed(make_styled_pdf([[(40, 400, 10, [("U", drawn)])]])).document.text == read


def test_doubled_letters_stay_where_each_letter_has_its_own_shadow():
    places = {"m": 40, "i": 48.3, "l": 50.5, "s": 55}
    letters = [*places.items(), ("l", 52.8)]
    content = "".join(
        shown(letter, x + shift, 400 - shift) + shown(letter, x + 25 + shift, 400 - shift)
        for shift in (0.6, 0)
        for letter, x in letters
    )
    assert text_of(content) == "mills mills"


@pytest.mark.parametrize("shift", [0.4, 2, -2])
def test_words_stay_apart_where_each_has_its_own_shadow(shift):
    content = "".join(
        shown(word[0], 40 + 6 * word.start() + step, 400 - step, font="M")
        for step in (shift, 0)
        for word in re.finditer(r"\S+", SEEN)
    )
    assert text_of(content) == SEEN
