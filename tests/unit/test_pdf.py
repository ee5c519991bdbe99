import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf import read_printed
from support.pdf_files import make_pdf


def blocks(pages):
    document = read_printed(make_pdf(pages)).document
    return [(kind, document.text[start:end]) for start, end, kind, _ in document.blocks]


def column(top, *lines, left=72):
    return [(left, top - 12 * row, 10, line) for row, line in enumerate(lines)]


def test_a_paper_is_rejoined_without_its_page_furniture():
    first = [
        (72, 700, 18, "On Bread"),
        *column(
            670, "A starter needs a steady tempera-", "ture, as is clear to every night-", "shift baker."
        ),
        *column(620, "Flour matters less than most of us"),
    ]
    second = [
        *column(700, "believe."),
        *column(660, "Figure 1: A loaf."),
        *column(620, "References", "Smith, J. Crust and crumb. 1999."),
    ]
    pages = [
        [(72, 760, 10, "Journal of Baking"), *page, (300, 40, 10, str(number))]
        for number, page in enumerate([first, second], 1)
    ]
    assert blocks(pages) == [
        ("heading", "On Bread"),
        ("paragraph", "A starter needs a steady temperature, as is clear to every night-shift baker."),
        ("paragraph", "Flour matters less than most of us believe."),
        ("caption", "Figure 1: A loaf."),
        ("heading", "References"),
        ("reference", "Smith, J. Crust and crumb. 1999."),
    ]


def test_an_indent_starts_a_paragraph_and_a_second_column_does_not():
    page = [
        *column(700, "The first paragraph has two lines", "and the second is just as full."),
        (87, 676, 10, "The next one starts indented and"),
        *column(664, "runs on to the foot of the column"),
        *column(700, "and ends in the other.", left=320),
    ]
    assert [text for _, text in blocks([page])] == [
        "The first paragraph has two lines and the second is just as full.",
        "The next one starts indented and runs on to the foot of the column and ends in the other.",
    ]


def test_a_sentence_runs_on_past_citation_marks_formulas_footnotes_and_figures():
    page = [
        (72, 700, 10, "Warmth sets the pace."),
        (171, 704, 6, "12"),
        (181, 700, 10, "Okafor et al."),
        *column(688, "(2019) found that a loaf grows as"),
        (120, 664, 10, "V = a + b t,"),
        *column(640, "where the two constants depend on the"),
        (72, 100, 8, "1 The flour was a gift from the mill."),
        (320, 700, 10, "Table 1: Three kinds of flour."),
        (320, 670, 8, "Rye 1.5 0.2"),
        *column(640, "strain of yeast and on the salt used.", left=320),
    ]
    assert blocks([page]) == [
        (
            "paragraph",
            "Warmth sets the pace. Okafor et al. (2019) found that a loaf grows as V = a + b t, "
            "where the two constants depend on the strain of yeast and on the salt used.",
        ),
        ("reference", "1 The flour was a gift from the mill."),
        ("caption", "Table 1: Three kinds of flour."),
        ("caption", "Rye 1.5 0.2"),
    ]


LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >> /Root" % (b"1" * 64, b"2" * 64)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (make_pdf([column(700, "Secret.")]).replace(b"/Root", LOCK), "password"),
        (make_pdf([[]]), "OCR"),
        (b"", "empty"),
        (b"%PDF-1.4 cut short", "damaged"),
    ],
)
def test_an_unusable_pdf_names_the_cause(data, cause):
    with pytest.raises(DwellmarkError, match=cause):
        read_printed(data)
