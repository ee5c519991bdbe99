"""The command line reads a page's article, and not what stands around it."""

from html import escape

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


def test_an_article_written_into_a_frame_is_read_unless_the_page_has_its_own():
    frame = f'<iframe srcdoc="{escape(f"<article>{prose(LAMPS)}</article>")}"></iframe>'
    assert paragraphs(f"{frame}<footer>All rights are reserved.</footer>") == LAMPS
    assert paragraphs(f"<article>{prose(MILLS)}</article>{frame}") == MILLS


def test_an_authors_warning_stays_and_another_aside_goes():
    warning = "Never trim a lit wick, or you will burn your fingers."
    asides = f"<aside class=warning><p>{warning}</p></aside><aside><p>Our shop sells brass lamps.</p></aside>"
    assert paragraphs(f"<article>{prose(LAMPS)}{asides}{prose(MILLS)}</article>") == [*LAMPS, warning, *MILLS]
