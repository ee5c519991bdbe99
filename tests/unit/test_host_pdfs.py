"""A PDF that is sent in parts and read for the reader, through the host process."""

import base64
import hashlib
import io

import msgspec
import numpy as np
import pytest
from pypdf import PdfWriter

from dwellmark.host.handlers.pdf_reply import encode_printed
from dwellmark.inputs.printed import PrintedText
from dwellmark.text.document import make_document
from support.articles import TOWN_NEWS
from support.host import Host, page_of_pdf
from support.pdf_files import make_pdf

ROWS = [(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]
PAPER = make_pdf([ROWS[:3], [], ROWS[3:]])


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as started:
        yield started


def part(host, data, offset=0, tab=-1):
    return host.ask("pdf_part", tab=tab, offset=offset, data=base64.b64encode(data).decode())


def test_a_file_in_parts_gives_its_text_and_each_words_box_and_leaves_no_trace(host, tmp_path):
    host.upload(PAPER, part_bytes=500)
    read = host.ask("read_pdf", tab=-1)
    assert read["file"] == hashlib.sha256(PAPER).hexdigest()
    assert (read["lang"], read["text"].split()) == ("en", " ".join(TOWN_NEWS).split())
    pages = [np.reshape(page, (-1, 6)).tolist() for page in read["words"]]
    printed = [" ".join(read["text"][start:end] for start, end, *_ in page) for page in pages]
    assert printed == [" ".join(TOWN_NEWS[:3]), "", " ".join(TOWN_NEWS[3:])]
    left, bottom, right, top = pages[0][0][2:]
    assert left == pytest.approx(400, abs=15)
    assert left < right
    assert 6950 < bottom < 7030 < top < 7150
    assert host.ask("read_pdf", tab=-1)["code"] == "bad_input"
    host.send(page_of_pdf(read, record=False))
    assert host.summarize()["picks"]
    assert host.finish() == 0
    assert list(tmp_path.iterdir()) == []


def test_offsets_are_the_browsers_and_words_go_to_their_pages():
    document = make_document("𝑥 is small\n\nbut 𝑦 grows", strong=[(16, 23)])
    spans_and_pages = [(0, 1, 0), (2, 4, 0), (5, 10, 2), (12, 15, 0), (16, 17, 2)]
    words = np.array([(*row, 1, 2, 3, 4) for row in spans_and_pages])
    (body,) = encode_printed(7, "f", PrintedText(document, 4, words, [])).bodies
    reply, box = msgspec.json.decode(body), [1, 2, 3, 4]
    assert reply["words"] == [[0, 2, *box, 3, 5, *box, 13, 16, *box], [], [6, 11, *box, 17, 19, *box], []]
    assert [(block["start"], block["end"]) for block in reply["blocks"]] == [(0, 11), (13, 25)]
    assert reply["strong"] == [[17, 25]]


def test_tabs_send_their_files_side_by_side(host):
    files = {-1: PAPER, -2: make_pdf([ROWS])}
    for offset, end in ((0, 300), (300, None)):
        for tab, data in files.items():
            assert part(host, data[offset:end], offset, tab)["type"] == "done"
    for tab, data in files.items():
        assert host.ask("read_pdf", tab=tab)["file"] == hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize(
    ("offset", "data", "code"),
    [(99, "AAAA", "bad_input"), (101, "AAAA", "bad_input"), (100, "é!", "bad_message")],
)
def test_a_bad_part_drops_the_file_which_can_be_sent_again(host, offset, data, code):
    part(host, PAPER[:100])
    assert host.ask("pdf_part", tab=-1, offset=offset, data=data)["code"] == code
    assert part(host, PAPER[100:], 100)["code"] == "bad_input"
    host.upload(PAPER)
    assert host.ask("read_pdf", tab=-1)["type"] == "pdf_text"


def test_closing_the_tab_drops_its_unfinished_file(host):
    part(host, PAPER[:100])
    host.send({"type": "close", "tab": -1})
    assert part(host, PAPER[100:], 100)["code"] == "bad_input"


@pytest.mark.parametrize("data", [b"", b"not a PDF", make_pdf([[]])], ids=["empty", "text", "scan"])
def test_a_file_without_text_is_refused_and_its_password_goes_nowhere(capfd, tmp_path, data):
    with Host(tmp_path) as host:
        part(host, data)
        refusal = host.ask("read_pdf", tab=-1, password="open sesame")
        assert host.finish() == 0
    assert (refusal["code"], refusal["tab"]) == ("bad_input", -1)
    assert "sesame" not in refusal["message"] + capfd.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_locked_file_is_read_only_with_its_password(host):
    writer, locked = PdfWriter(clone_from=io.BytesIO(PAPER)), io.BytesIO()
    writer.encrypt("sésame", algorithm="RC4-128")
    writer.write(locked)
    for wrong in ({}, {"password": "barley"}):
        host.upload(locked.getvalue())
        assert "password" in host.ask("read_pdf", tab=-1, **wrong)["message"]
    host.upload(locked.getvalue())
    assert TOWN_NEWS[0] in host.ask("read_pdf", tab=-1, password="sésame")["text"]


def test_a_long_reply_comes_in_chunks_that_the_browser_accepts(host):
    words = " ".join(TOWN_NEWS).split()
    chance = np.random.default_rng(0)
    pages = [
        [(40, 750 - 14 * row, 10, " ".join(chance.choice(words, 14))) for row in range(50)] for _ in range(60)
    ]
    host.upload(make_pdf(pages))
    read = host.ask("read_pdf", tab=-1)
    assert len(read["words"]) == 60
    assert max(host.frame_sizes) <= 2**20 < sum(host.frame_sizes)
