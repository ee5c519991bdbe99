"""Downloads a public file whose hash is known, and tells the server nothing about the user."""

import hashlib
from collections.abc import Callable

OnProgress = Callable[[int, int], None]  # done, total

_TIMEOUT_S = 60  # of silence; a mirror may first have to fetch the file itself
_CHUNK_BYTES = 65_536
_LARGEST_BYTES = 500_000_000  # the file is held in memory until it is checked


class FetchError(Exception):
    """Its text is a short cause."""


class WrongAnswerError(FetchError):
    """The server was reached, but did not give the expected file."""


def fetch(url: str, sha256: str, progress: OnProgress | None = None) -> bytes:
    import requests

    data = bytearray()
    try:
        with requests.Session() as session:
            # Take proxies and certificates from the environment, then stop trusting it: requests would
            # send the passwords in ~/.netrc, after a redirect too.
            settings = session.merge_environment_settings(url, {}, True, None, None)
            session.trust_env = False
            session.headers["User-Agent"] = "dwellmark"
            with session.get(url, timeout=_TIMEOUT_S, **settings) as response:
                if not response.ok:
                    raise WrongAnswerError(f"HTTP {response.status_code}")
                length = response.headers.get("Content-Length", "")
                total = int(length) if length.isdecimal() else 0
                for chunk in response.iter_content(_CHUNK_BYTES):
                    data += chunk
                    if len(data) > _LARGEST_BYTES:
                        raise WrongAnswerError("the file is too large")
                    if progress:
                        progress(min(len(data), total), total)
    except (OSError, ValueError) as error:  # requests' errors are OSErrors; a bad address is a ValueError
        raise FetchError(type(error).__name__) from error
    if hashlib.sha256(data).hexdigest() != sha256:
        raise WrongAnswerError("it is not the expected file")
    return bytes(data)
