"""The real process that reads PDFs, with faults that a test chooses by the password."""

import sys
import zlib
from contextlib import suppress

import psutil

from support.pdf_files import make_pdf

HANGS, SPINS, CRASHES, FAILS = "hangs", "spins", "crashes", "fails"  # each after the first page

_FAULTY = """
import os, sys, time
from dwellmark.inputs import pdf
from dwellmark.inputs.pdf_process import child

def read_printed(data, *, password, on_page, real=pdf.read_printed):
    def after_page(read, pages):
        on_page(read, pages)
        print("a library's chatter", flush=True)
        while password == "hangs" and not os.path.exists(sys.argv[1]):
            time.sleep(0.01)
        while password == "spins":
            pass
        if password == "crashes":
            os.abort()
        if password == "fails":
            raise KeyError("words of the file")
    return real(data, on_page=after_page)

pdf.read_printed = read_printed
print("chatter at the start", flush=True)
child.main()
"""


def faulty_command(gate):
    """A reading that hangs goes on once the file `gate` exists."""
    return sys.executable, "-c", _FAULTY, str(gate)


def pdf_processes(pid=None):
    """The living ones that this process, or the one given, has started."""
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            if "inputs.pdf_process" in " ".join(child.cmdline()):
                found.append(child)
    return found


def make_drawing(strokes):
    """One page, in a small file. Its table of objects is out of date, which PDFium mends."""
    packed = zlib.compress(b"9 9 m 99 99 l S\n" * strokes)
    content = b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s" % (len(packed), packed)
    return make_pdf([[]]).replace(b"<< /Length 0 >>\nstream\n", content)
