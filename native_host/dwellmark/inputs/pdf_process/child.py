"""The process that runs PDFium. It reads one file, and lives only as long as its input is open."""

import ctypes
import os
import sys
import threading
from typing import BinaryIO

from dwellmark.streams import claim_standard_streams

_PR_SET_DUMPABLE = 4  # Linux's prctl
_SEM_NOGPFAULTERRORBOX = 2  # Windows's SetErrorMode


def main() -> None:
    orders, reports = claim_standard_streams()
    _forbid_crash_dumps()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin

    import msgspec

    from dwellmark.errors import DwellmarkError
    from dwellmark.inputs.pdf import read_printed
    from dwellmark.inputs.pdf_process.messages import Order, Progress, Refusal, Report, Started, pack

    def send(report: Report) -> None:
        reports.write(msgspec.json.encode(report) + b"\n")
        reports.flush()

    send(Started(os.getpid()))
    order = msgspec.json.decode(orders.readline(), type=Order)
    data = orders.read(order.size)
    threading.Thread(target=_exit_with_parent, args=(orders,), daemon=True).start()
    try:
        send(pack(read_printed(data, password=order.password, on_page=lambda *at: send(Progress(*at)))))
    except DwellmarkError as error:
        send(Refusal(str(error), "too_large" if error.code == "too_large" else "bad_input"))
    except Exception as error:
        # Only the kind of error: its message could quote the file.
        send(Refusal(f"reading the PDF failed ({type(error).__name__}); try another copy", "internal"))
    finally:
        os._exit(0)  # an orderly exit would abort, because a thread is still reading the input


def _exit_with_parent(orders: BinaryIO) -> None:
    """Exits when the input pipe closes, which the system does however the parent ends."""
    try:
        orders.read()
    finally:
        os._exit(0)


def _forbid_crash_dumps() -> None:
    """Turns off crash dumps, which would put the file and its password on the disk."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetErrorMode(_SEM_NOGPFAULTERRORBOX)
    elif sys.platform == "linux":  # where crash collectors may ignore the limit on a dump's size
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, ctypes.c_ulong(0))
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    main()
