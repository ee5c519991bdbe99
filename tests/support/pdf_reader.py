"""Generated two-column papers, and what the PDF reader shows of them."""

import io
import textwrap

from pypdf import PdfWriter
from pypdf.actions import JavaScript
from pypdf.annotations import Link
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, RectangleObject, TextStringObject

from support.articles import FIRST_TEXTS, TOWN_NEWS
from support.pdf_files import make_pdf

PDF_HEADERS = {"Content-Type": "application/pdf"}
SECTIONS = {
    "1 The council": TOWN_NEWS,
    "2 Bread and stars": FIRST_TEXTS["baking"] + FIRST_TEXTS["stars"],
    "3 The concert": [
        *FIRST_TEXTS["music"],
        "The hall was full, and the audience stayed long after the encore.",
    ],
}
COLUMN_CHARS = 44


def two_columns(heading, sentences):
    """One page. The text runs from the foot of the left column to the head of the right."""
    lines = textwrap.wrap(" ".join(sentences), COLUMN_CHARS, break_on_hyphens=False)
    rows = -(-len(lines) // 2)
    body = [(60 + 260 * (n // rows), 690 - 14 * (n % rows), 11, line) for n, line in enumerate(lines)]
    return [(60, 720, 15, heading), *body]


def paper(*, password=None, script=None, link=None, sections=SECTIONS):
    """A page for each section, with an outline. The first page's heading links to the last page."""
    writer = PdfWriter(clone_from=io.BytesIO(make_pdf([two_columns(*each) for each in sections.items()])))
    writer.add_metadata({"/Title": "The town council"})
    for number, heading in enumerate(sections):
        writer.add_outline_item(title=heading, page_number=number)
    writer.add_annotation(0, Link(rect=(60, 715, 160, 735), target_page_index=len(sections) - 1))
    if link:
        writer.add_annotation(0, Link(rect=(400, 715, 500, 735), url=link))
    if script:
        writer.add_open_action(JavaScript(script))
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def with_attachments(files):
    """A paper with these files attached to it, and `pinned.txt` pinned to its first page."""

    def entries(**values):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    writer = PdfWriter(clone_from=io.BytesIO(paper()))
    for name, data in files.items():
        writer.add_attachment(name, data)
    (stream := DecodedStreamObject()).set_data(b"Pinned")
    file = entries(F=TextStringObject("pinned.txt"), EF=entries(F=writer._add_object(stream)))
    pin = entries(Subtype=NameObject("/FileAttachment"), Rect=RectangleObject((300, 715, 320, 735)), FS=file)
    writer.add_annotation(0, pin)
    writer.write(output := io.BytesIO())
    return output.getvalue()


def squeezed(text):
    return "".join(text.split())


def press_on_pdf(browser, url):
    """Opens the address in the browser's own viewer, presses, and returns the page once it is the reader."""
    page = browser.open(url)
    browser.press_button(page)
    page.wait_for_url("**/reader.html?*")
    return page
