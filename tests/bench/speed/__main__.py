"""Each part measures the real host or extension on generated text, and prints a row for each figure."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from dwellmark.semantics import ms_marco
from dwellmark.semantics.build import prepare_default_vectors

PARTS = (
    "press",
    "scrolling",
    "idle",
    "start",
    "reading",
    "ranking",
    "memory",
    "limits",
    "pdfs",
    "pdf_reader",
    "decade",
    "writes",
    "library",
    "questions",
)


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    prepare_default_vectors(lambda done, total: None)
    ms_marco.keep_model()
    print(platform.platform(), f"with {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names or PARTS:
        print(f"\n{name} (load {os.getloadavg()[0]:.1f})", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            importlib.import_module(f"bench.speed.{name}").measure(Path(scratch))


main(sys.argv[1:])
