"""The page at an address that the user names."""

import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import requests

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.files import check_size

TIMEOUT_SECONDS = 30


def download(url: str) -> tuple[bytes, str]:
    """The body and its Content-Type."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    data = bytearray()
    try:
        in_ascii = str(requests.Request("GET", url).prepare().url)
        request = Request(in_ascii, headers={"User-Agent": "Mozilla/5.0 (compatible; Dwellmark)"})
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            while chunk := response.read1(1 << 16):
                data += chunk
                check_size(data)
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
            if response.length:
                raise DwellmarkError("the server stopped before the end of the page; try again")
            return bytes(data), response.headers.get("Content-Type", "")
    except HTTPError as error:
        raise DwellmarkError(f"the server answered {error.code} {error.reason}".splitlines()[0]) from None
    except (OSError, HTTPException, ValueError) as error:
        reason = " ".join(str(getattr(error, "reason", error)).split())
        raise DwellmarkError(f"cannot fetch it: {reason}") from None
