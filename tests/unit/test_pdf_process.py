"""The process that reads a PDF: its limits, its end, and what is believed of its reports."""

import subprocess
import sys
from contextlib import suppress

import msgspec
import numpy as np
import psutil
import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf import read_printed
from dwellmark.inputs.pdf_process import parent
from dwellmark.inputs.pdf_process.messages import Report, pack, unpack
from dwellmark.inputs.pdf_process.parent import PdfProcess
from support.articles import TOWN_NEWS
from support.pdf_files import make_pdf, make_styled_pdf
from support.pdf_process import CRASHES, FAILS, HANGS, SPINS, faulty_command, make_drawing, pdf_processes
from support.waiting import wait_for

ROWS = [(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]
PAPER = make_pdf([ROWS, []], scanned=(2,))


@pytest.fixture
def faulty(monkeypatch, tmp_path):
    monkeypatch.setattr(parent, "COMMAND", faulty_command(tmp_path / "gate"))


def refusal(data, password=""):
    with pytest.raises(DwellmarkError) as raised:
        PdfProcess().read(data, password)
    assert not pdf_processes()
    return raised.value


def test_it_gives_what_reading_in_this_process_gives_and_shows_no_password():
    page = [(40, 760, 18, "Town news"), (40, 730, 10, [("R", "It is "), ("B", "naïve"), ("R", " to wait.")])]
    data = make_styled_pdf([page + ROWS, []], password="sesame")
    process, seen = PdfProcess(), []
    process.start()
    (child,) = pdf_processes()
    assert "sesame" not in str(child.cmdline())
    got = process.read(data, "sesame", lambda *at: seen.append(at))
    assert pack(got) == pack(read_printed(data, password="sesame"))
    assert got.document.strong and got.document.title == "Town news"
    assert seen == [(1, 2), (2, 2)]
    assert not child.is_running()


@pytest.mark.parametrize(("fault", "cause"), [(CRASHES, "crashed on this file"), (FAILS, "(KeyError)")])
def test_a_crash_is_named_and_leaves_no_output_and_no_dump(
    faulty, monkeypatch, tmp_path, capfd, fault, cause
):
    monkeypatch.chdir(tmp_path)
    assert cause in str(refusal(PAPER, fault))
    assert capfd.readouterr() == ("", "")
    assert list(tmp_path.iterdir()) == []


def test_a_drawing_that_needs_too_much_memory_is_refused_and_a_paper_is_not(monkeypatch):
    monkeypatch.setattr(parent, "MAX_PDF_MEMORY_BYTES", 150_000_000)
    error = refusal(make_drawing(3_000_000))
    assert (error.code, "150 MB of memory" in str(error)) == ("too_large", True)
    assert PdfProcess().read(PAPER).scanned == [2]


@pytest.mark.parametrize(("limit", "fault"), [("MAX_PDF_STEP_S", SPINS), ("MAX_PDF_READING_S", HANGS)])
def test_a_reading_that_takes_too_long_is_ended(faulty, monkeypatch, limit, fault):
    monkeypatch.setattr(parent, limit, 0.2)
    error = refusal(PAPER, fault)
    assert (error.code, "more than 0.2 seconds" in str(error)) == ("too_large", True)


def test_a_program_that_cannot_start_is_reported(monkeypatch, tmp_path):
    monkeypatch.setattr(parent, "COMMAND", [str(tmp_path / "missing")])
    PdfProcess().start()
    assert "did not start" in str(refusal(PAPER))


HOST = """
import sys
import dwellmark.host.services
from dwellmark.inputs.pdf_process import parent
parent.COMMAND = sys.argv[2:]
def on_page(*_):
    print("pypdfium2" in sys.modules, flush=True)
parent.PdfProcess().read(open(sys.argv[1], "rb").read(), "hangs", on_page)
"""


def test_the_host_loads_no_pdfium_and_takes_the_process_with_it_when_killed(tmp_path):
    (tmp_path / "a.pdf").write_bytes(PAPER)
    command = [sys.executable, "-c", HOST, tmp_path / "a.pdf", *faulty_command(tmp_path / "gate")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        has_pdfium, children = host.stdout.readline(), pdf_processes(host.pid)
        host.kill()
    assert has_pdfium == "False\n"
    (child,) = children
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: child.status() == psutil.STATUS_ZOMBIE)


def one_word(*start_end_page):
    return np.array([*start_end_page, 0, 0, 0, 0], np.int64).tobytes()


@pytest.mark.parametrize(
    "change",
    [
        {"lang": "../en"},
        {"blocks": [(0, 10**6, "paragraph", 0)]},
        {"blocks": [(0, 5, "script", 0)]},
        {"blocks": [(0, 5, "heading", 7)]},
        {"strong": [(5, 9), (0, 3)]},
        {"page_count": 10**9},
        {"words": b"odd"},
        {"words": one_word(-1, 2, 0)},
        {"words": one_word(0, 10**6, 0)},
        {"words": one_word(0, 2, 2)},
    ],
)
def test_a_result_that_does_not_hold_together_is_not_believed(change):
    def received(result):
        return unpack(msgspec.json.decode(msgspec.json.encode(result), type=Report))

    result = pack(read_printed(PAPER))
    assert received(result).page_count == 2
    with pytest.raises(ValueError):
        received(msgspec.structs.replace(result, **change))
