"""The command line reads a page's article, and not what stands around it."""

from html import escape

import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.webpage import read_webpage

MILLS = [
    f"Mill {n} ground barley for the valley, until a spring flood carried off its wheel." for n in range(9)
]
LAMPS = [f"Lamp {n} burned whale oil all night, and its keeper trimmed the wick at dawn." for n in range(5)]


def prose(sentences):
    return "".join(f"<p>{sentence}</p>" for sentence in sentences)


def paragraphs(body):
    document, _ = read_webpage(f"<html><head><title>Old lamps | Coast</title></head><body>{body}")
    return [document.text[start:end] for start, end, kind, _ in document.blocks if kind != "heading"]


def teasers(site=""):
    return "".join(
        f"<div><h3><a href={site}/mill{n}>The story of mill {n}</a></h3><p>{text}</p></div>"
        for n, text in enumerate(MILLS)
    )


@pytest.mark.parametrize("tag", ["article", "div", "section"])
def test_the_titled_article_is_taken_wherever_it_stands(tag):
    mills = f"<{tag} class=post><h1>Barley and water</h1>{prose(MILLS)}</{tag}>"
    lamps = f"<{tag} class=post><h1>Old lamps</h1>{prose(LAMPS)}</{tag}>"
    assert paragraphs(mills + lamps) == paragraphs(lamps + mills) == LAMPS


def test_an_article_written_into_a_frame_is_read_unless_the_page_has_its_own():
    frame = f'<iframe srcdoc="{escape(f"<article>{prose(LAMPS)}</article>")}"></iframe>'
    assert paragraphs(f"{frame}<footer>All rights are reserved.</footer>") == LAMPS
    assert paragraphs(f"<article>{prose(MILLS)}</article>{frame}") == MILLS


def test_a_sites_boxes_are_left_out_and_the_authors_note_stays():
    note = "Keepers could subscribe to a travelling library, which sent books with each tender."
    boxes = f"""<div><b>About the author</b><p>Ida Marsh writes about the coast, and lives on it.</p></div>
        <div><p>Get every story in your inbox, each Friday morning.</p><a href=/join>Join us</a></div>
        <div class=WriterCard_root><p>Ida Marsh schreibt über die Küste, an der sie auch lebt.</p></div>
        <div><p>Elke vrijdag de beste verhalen van de kust, gratis.</p><input type=email></div>
        <div><p>{note}</p></div>"""
    assert paragraphs(f"<article>{prose(LAMPS)}{boxes}{prose(MILLS)}</article>") == [*LAMPS, note, *MILLS]


def test_an_index_is_refused_and_a_list_of_links_abroad_is_not():
    with pytest.raises(DwellmarkError, match="list of other pages"):
        paragraphs(f"<main>{teasers()}</main>")
    assert MILLS[0] in paragraphs(f"<main>{teasers('//mills.invalid')}</main>")


@pytest.mark.parametrize(
    "card",
    [
        "<article><h2>Mill {n}</h2><p>{text}</p><a href=/mill{n}#more-{n}>Lees verder</a></article>",
        "<a href=/mill{n}><h2>Mill {n}</h2><p>{text}</p></a>",
        "<li>3 May <a href=/mill{n}>The story of mill {n}</a><p>{text}</p></li>",
    ],
)
def test_an_index_is_known_wherever_its_links_stand(card):
    with pytest.raises(DwellmarkError, match="list of other pages"):
        paragraphs("".join(card.format(n=n, text=text) for n, text in enumerate(MILLS)))


def test_an_articles_second_part_is_no_other_article():
    lamps = f"<div class=story><h1>Old lamps</h1>{prose(LAMPS)}</div>"
    assert (
        paragraphs(f"<main>{lamps}<div class=story><h2>Mills</h2>{prose(MILLS)}</div></main>")
        == LAMPS + MILLS
    )
