"""Every reader gives heading levels, and keeps lists, tables, code and warning boxes, in one shape."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.inputs.markdown import read_markdown
from dwellmark.inputs.pdf import read_printed
from dwellmark.inputs.plain import read_plain_text
from dwellmark.inputs.rtf import read_rtf
from dwellmark.inputs.webpage import read_webpage
from dwellmark.text.document import Block, make_document
from dwellmark.text.sentences import split_sentences
from support.pdf_files import make_styled_pdf

LINES = [
    "A starter needs a steady warmth if it is to rise on",
    "time, and most kitchens are much too cold for it in",
    "the long nights of winter, as every baker has found.",
]
ONE = " ".join(LINES)
TWO = "Flour matters less than most of us believe, since a good crumb comes from patience and from care."
GUIDE = [
    (1, "Bread"),
    ("paragraph", ONE),
    (2, "1 Flour"),
    (3, "1.1 Kinds"),
    ("item", "Rye is sour"),
    ("item", "Spelt is sweet"),
    ("table", "Flour | Water"),
    ("table", "Rye | 80 g"),
    ("paragraph", TWO),
]
CODE = "if cold:\n    wait(2)"


def shape(document):
    return [(level or kind, document.text[start:end]) for start, end, kind, level in document.blocks]


def test_markdown():
    source = (
        f"# Bread\n\n{ONE}\n\n## 1 Flour\n### 1.1 Kinds\n- Rye is sour\n- Spelt is sweet\n\n"
        f"Flour|Water\n-|-\nRye|80 g\n\n{TWO}\n\n```py\n{CODE}\n```"
    )
    assert shape(read_markdown(source)) == [*GUIDE, ("code", CODE)]


def page(more=""):
    return read_webpage(
        "<html><head><title>Bread</title></head>"
        f"<body><article><h1>Bread</h1><p>{ONE}</p><h2>1 Flour</h2><h3>1.1 Kinds</h3>"
        "<ul><li>Rye is sour<li>Spelt is sweet</ul><table><tr><th>Flour<th>Water"
        f"<tr><td><p>Rye</p><td><b>80</b> g</table><p>{TWO}</p>{more}</article></body></html>"
    )[0]


def test_html():
    assert shape(page(f"<pre><code>{CODE}</code></pre>")) == [*GUIDE, ("code", CODE)]


@pytest.mark.parametrize("box", ['aside class="note"', 'div class="alert alert-warning"', 'div role="note"'])
def test_a_pages_warning_box_is_kept(box):
    warning = "Never touch the hot tray."
    assert shape(page(f"<{box}>{warning}</{box.split()[0]}>"))[-1] == ("paragraph", warning)


def test_a_table_that_lays_out_the_page_holds_ordinary_blocks():
    source = f"<table><tr><td><h2>Bread</h2><p>{ONE}</p></td><td>{TWO}</td></tr></table>"
    assert shape(read_markdown(source)) == [(2, "Bread"), ("paragraph", ONE), ("paragraph", TWO)]


@pytest.mark.parametrize(
    "box",
    [
        "> [!WARNING]\n> It is hot.",
        ":::warning\nIt is hot.\n:::",
        "!!! warning\n\n    It is hot.",
        '!!! danger "Warning"\n    It is hot.',
    ],
)
def test_a_markdown_warning_box_is_prose(box):
    document = read_markdown(f"{ONE}\n\n{box}\n\n{TWO}")
    assert [text for _, text in shape(document)] == [ONE, "Warning", "It is hot.", TWO]
    assert {block.kind for block in document.blocks} <= {"paragraph", "quote"}


def test_plain_text():
    source = (
        f"Bread\n=====\n{ONE}\n\n1 Flour\n\n1.1 Kinds\n\n- Rye is sour\n- Spelt is sweet\n\n"
        f"| Flour | Water |\n|---|---|\n| Rye | 80 g |\n\n{TWO}\n\n    if cold:\n        wait(2)\n"
    )
    assert shape(read_plain_text(source)) == [*GUIDE, ("code", "    if cold:\n        wait(2)")]


@pytest.mark.parametrize("text", ["It rose\n- or so we thought - by half.", "It was day\n12. Then it fell."])
def test_a_wrapped_line_starts_no_list(text):
    assert shape(read_plain_text(text)) == [("paragraph", text)]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["\n", "\n\n", "    ", " ", "- ", "1. ", " | ", "===", "Rye", "f(x)", ":"])))
def test_plain_text_loses_no_word(parts):
    text = "".join(parts)
    assert sum(own.count("Rye") for _, own in shape(read_plain_text(text))) == text.count("Rye")


def test_rtf():
    source = (
        r"{\rtf1{\stylesheet{\s1 heading 1;}}\pard\s1 Bread\par\pard "
        + ONE
        + r"\par\pard 1\tab Flour\par\pard 1.1\tab Kinds\par"
        r"\pard{\listtext\'b7\tab}Rye is sour\par{\pntext 2.\tab}Spelt is sweet\par"
        r"\trowd\cellx1\cellx2\pard\intbl Flour\cell Water\cell\row"
        r"\pard\intbl Rye\cell 80 g\cell\row\pard " + TWO + "}"
    )
    assert shape(read_rtf(source.encode())) == GUIDE


def prose(top):
    return [(72, top - 12 * row, 10, line) for row, line in enumerate(LINES)]


def test_pdf():
    rows = [("Flour", "Water"), ("Rye", "80 g"), ("Spelt", "65 g")]
    drawn = [
        (72, 760, 20, "On Bread and Flour"),
        (72, 730, 14, [("B", "1 Flour")]),
        (72, 705, 12, [("B", "1.1 Kinds")]),
        *prose(690),
        *((72 + 80 * x, 640 - 14 * y, 10, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)),
        (72, 580, 10, [("B", "In the cellar")]),
        *prose(565),
        (72, 515, 10, [("M", "if cold:")]),
        (96, 503, 10, [("M", "wait(2)")]),
        *prose(475),
        (120, 400, 7, "0 5 10 15"),
        (120, 300, 10, "V = a + b"),
    ]
    printed = read_printed(make_styled_pdf([drawn]))
    assert shape(printed.document) == [
        (1, "On Bread and Flour"),
        (2, "1 Flour"),
        (3, "1.1 Kinds"),
        ("paragraph", ONE),
        *(("table", " | ".join(row)) for row in rows),
        (4, "In the cellar"),
        ("paragraph", ONE),
        ("code", CODE),
        ("paragraph", ONE),
        ("caption", "0 5 10 15"),
        ("caption", "V = a + b"),
    ]
    text = printed.document.text
    assert [text[start:end] for start, end in printed.words[:, :2]] == text.replace("|", "").split()


def test_a_pdfs_bookmarks_name_headings_and_their_levels():
    drawn = [*prose(740), (72, 680, 10, "Flour"), *prose(655), (72, 600, 10, "Rye"), *prose(575)]
    outline = (
        b"/Outlines << /First << /Title (Flour) /Dest [6 0 R /Fit]"
        b" /First << /Title (Rye) /Dest [6 0 R /Fit] >> >> >>"
    )
    found = shape(read_printed(make_styled_pdf([drawn], catalog=outline)).document)
    assert [each for each in found if each[0] != "paragraph"] == [(2, "Flour"), (3, "Rye")]


def test_a_row_is_one_sentence():
    text = "Rye | It is sour. Use less."
    assert make_document(text, blocks=[Block(0, len(text), "table")]).sentences == [(0, len(text))]


@pytest.mark.parametrize(("formula", "kind"), [("\ufffc (1)", "caption"), ("$$a = b$$", "code")])
def test_a_formula_on_its_own_is_code_only_if_it_can_be_read(formula, kind):
    assert shape(make_document(f"It rose.\n\n{formula}"))[1] == (kind, formula)


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ["It ended.", "(3) Cats sit.", "It is 5%.", "(4) Dogs run.", "They bark."]),
        ("en", ["(a) Mix it.", "Wait.", "(b) Bake it.", "3) Eat it.", "Rest."]),
        ("en", ['He said "no."', "(3) Cats sit in the U.S.", "(4) The dogs run."]),
        ("en", ["It holds by Eq. (3) and no more.", "It ends."]),
        ("en", ["She weighed 4 lbs. 13 oz. at birth.", "It took 2 hrs. 30 min."]),
        ("en", ["It weighs 4 lbs.", "13 people saw it."]),
        ("ko", ["대법원은 2020. 3. 15. 판결을 선고했다.", "기간은 2021. 1. 1.부터 2021. 12. 31.까지이다."]),
        ("hi", ["एच. डी. देवेगौड़ा और ए.पी.जे. अब्दुल कलाम आए।", "डब्ल्यू. वाई. राव खुश है.", "हम गए."]),
        ("en", ["एम. एस. धोनी आए।", "हम गए।"]),
    ],
)
def test_numbers_measures_dates_and_initials(lang, expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in split_sentences(text, lang)] == expected
