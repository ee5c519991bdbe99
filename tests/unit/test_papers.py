"""Formulas and "et al." break no sentence, and references, notes and captions are not prose."""

import pytest

from dwellmark.inputs.markdown import read_markdown
from dwellmark.inputs.webpage import read_webpage
from dwellmark.text.document import make_document
from support.papers import HTML_PAPERS, MARKDOWN_PAPER, SENTENCES, prose_of


@pytest.mark.parametrize("markup", HTML_PAPERS)
def test_a_paper_in_html_keeps_its_sentences_and_nothing_else(markup):
    document, _ = read_webpage(HTML_PAPERS[markup])
    assert len(SENTENCES) == 9
    assert prose_of(document) == SENTENCES


def test_so_does_a_paper_in_markdown():
    assert prose_of(read_markdown(MARKDOWN_PAPER)) == SENTENCES


def test_tex_is_kept_as_written_and_holds_no_words():
    text = r"Take $a*b*c \, \alpha$ and \(x_i\) for $5 or $6."
    document = read_markdown(text)
    assert document.text == text
    assert [word.form for word in document.words] == ["take", "and", "for", "5", "or", "6"]


@pytest.mark.parametrize(
    "text",
    [
        "Washington, D.C. voted in 2019.\n\nThe rest of the country waited until 2021.",
        "## Sources\n\nOranges and peppers are rich in it.\n\nA survey in 2019 found more in kale.",
        "## Literatur\n\nGoethe schrieb hier viele Gedichte.",
        "no capitals here\n\nand no full stops either",
    ],
)
def test_prose_that_resembles_a_reference_or_a_broken_sentence_is_left_alone(text):
    kinds = [block.kind for block in read_markdown(text).blocks]
    assert kinds == ["heading" if part.startswith("#") else "paragraph" for part in text.split("\n\n")]


def test_references_in_plain_text_end_where_prose_resumes():
    document = make_document("It rose.\n\nReferences\n\nOn bread, 1999.\n\nAn appendix follows.")
    assert [block.kind for block in document.blocks] == ["paragraph", "heading", "reference", "paragraph"]
