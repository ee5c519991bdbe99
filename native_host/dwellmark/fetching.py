"""Downloads a public file whose hash is known, and tells the server nothing about the user."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from dwellmark.errors import DwellmarkError
from dwellmark.paths import cache_dir

OnProgress = Callable[[int, int], None]  # bytes received, and bytes in all (0 if unknown)

_TIMEOUT_S = 60  # without data; long, because a mirror may first have to fetch the file itself
_CHUNK_BYTES = 65_536
_LARGEST_BYTES = 500_000_000  # the file is held in memory until it is checked

_CHECK_PROXY = "Check its address and password in HTTPS_PROXY or in the system's settings"
_SIGN_IN = "If this network has a sign-in page, open that in your browser first"


class FetchError(Exception):
    """A failed download. The message gives the cause and what to do, without a final full stop."""

    def for_user(self, what: str, url: str, place: Path) -> DwellmarkError:
        """The error to show. `place` is where the user can save a copy that they download by hand."""
        return DwellmarkError(
            f"{what} could not be fetched: {self}, then run `dwellmark install` again.\n"
            f"Or download {url}\nin a browser, save it as {place}\nand run `dwellmark install` again.",
            "model_unavailable",
        )


class WrongAnswerError(FetchError):
    """The server was reached, but did not give the expected file."""


def not_saved(what: str, error: OSError) -> DwellmarkError:
    return DwellmarkError(
        f"{what} could not be saved ({error.strerror or error}). Make sure that {cache_dir()} can be written "
        "to and that its disk has 200 MB free, then run `dwellmark install` again.",
        "model_unavailable",
    )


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
                    raise WrongAnswerError(
                        f"{urlsplit(response.url).hostname} refused (HTTP {response.status_code}). "
                        "Wait a few minutes or try another network"
                    )
                length = response.headers.get("Content-Length", "")
                total = int(length) if length.isdecimal() else 0
                for chunk in response.iter_content(_CHUNK_BYTES):
                    data += chunk
                    if len(data) > _LARGEST_BYTES:
                        break
                    if progress:
                        progress(min(len(data), total), total)
    except (OSError, ValueError) as error:  # requests' errors are OSErrors; a bad address is a ValueError
        raise FetchError(_cause_and_cure(error, has_begun=bool(data))) from error
    if hashlib.sha256(data).hexdigest() != sha256:
        raise WrongAnswerError(f"what arrived is damaged, or is not the expected file. {_SIGN_IN}")
    return bytes(data)


def _cause_and_cure(error: Exception, has_begun: bool) -> str:
    """Describes a network error and its remedy. Its own text is omitted: it can hold a proxy's password."""
    from requests import exceptions

    if has_begun or isinstance(error, exceptions.ChunkedEncodingError | exceptions.ReadTimeout):
        return "the download stalled or was cut off. Check your connection"
    if isinstance(error, exceptions.ProxyError):
        return f"the proxy did not let it through. {_CHECK_PROXY}"
    if isinstance(error, exceptions.SSLError):
        return (
            f"the server's certificate is not trusted. {_SIGN_IN}. "
            "If your workplace inspects traffic, set REQUESTS_CA_BUNDLE to its certificate's file"
        )
    if isinstance(error, exceptions.ConnectionError):
        return "there is no connection to the server. Go online, or set HTTPS_PROXY if you need a proxy"
    return (
        f"a network setting cannot be used ({type(error).__name__}). "
        "Correct or unset HTTPS_PROXY, ALL_PROXY, REQUESTS_CA_BUNDLE and HF_ENDPOINT"
    )
