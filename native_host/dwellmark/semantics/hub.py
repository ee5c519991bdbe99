"""A model on the Hugging Face hub, and getting its files.

The hub's own client is used only to look in its cache. For a download it would send the user's token and
details of their system, and would hand back a damaged file from its cache.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dwellmark import paths
from dwellmark.fetching import FetchError, OnProgress, WrongAnswerError, fetch
from dwellmark.landmark_model import model_folders

_HUB = "https://huggingface.co"


class HubFile(NamedTuple):
    path: str  # within the repository
    sha256: str

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


class HubModel(NamedTuple):
    repository: str
    revision: str  # a commit
    files: Mapping[str, HubFile]  # by the name that each has in DWELLMARK_MODELS

    def on_disk(self, name: str) -> bytes | None:
        """The first sound copy that the user provided, or that the hub's cache holds."""
        for path in self._copies(name):
            with suppress(OSError):
                if self.files[name].matches(data := path.read_bytes()):
                    return data
        return None

    def download(self, name: str, progress: OnProgress | None = None) -> bytes:
        """From the pinned revision, or else the main branch, which is all that some mirrors have."""
        endpoint, file = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/"), self.files[name]
        try:
            if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
                raise FetchError("HF_HUB_OFFLINE is set. Unset it")
            with suppress(WrongAnswerError):
                return fetch(self._url(endpoint, self.revision, file), file.sha256, progress)
            return fetch(self._url(endpoint, "main", file), file.sha256, progress)
        except FetchError as error:
            by_hand = self._url(_HUB, self.revision, file)
            place = paths.private_dir(paths.cache_dir()) / name
            raise error.for_user(f"The model {self.repository}", by_hand, place) from error

    def _url(self, endpoint: str, revision: str, file: HubFile) -> str:
        return f"{endpoint}/{self.repository}/resolve/{revision}/{file.path}"

    def _copies(self, name: str) -> Iterator[Path]:
        yield from (folder / name for folder in model_folders())
        from huggingface_hub import try_to_load_from_cache

        with suppress(OSError, ValueError):  # the cache's own records may be damaged
            if isinstance(cached := try_to_load_from_cache(self.repository, self.files[name].path), str):
                yield Path(cached)
