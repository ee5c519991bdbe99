"""A model on the Hugging Face hub, and getting its files.

The hub's own client only looks in its cache here. To download, it would send the user's token and details
of their system, and would hand back a damaged file from its cache.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.fetching import FetchError, OnProgress, WrongAnswerError, fetch
from dwellmark.paths import expanded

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
        """The first sound copy in DWELLMARK_MODELS or the hub's cache. Neither is ours to change."""
        for path in self._copies(name):
            with suppress(OSError):
                if self.files[name].matches(data := path.read_bytes()):
                    return data
        return None

    def download(self, name: str, progress: OnProgress | None = None) -> bytes:
        """From the pinned revision, or else the main branch, which is all that some mirrors have."""
        if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
            raise self._unavailable("HF_HUB_OFFLINE is set")
        endpoint, file = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/"), self.files[name]
        start = f"{endpoint}/{self.repository}/resolve"
        try:
            with suppress(WrongAnswerError):
                return fetch(f"{start}/{self.revision}/{file.path}", file.sha256, progress)
            return fetch(f"{start}/main/{file.path}", file.sha256, progress)
        except FetchError as error:
            raise self._unavailable(f"{file.path}: {error}") from error

    def _copies(self, name: str) -> Iterator[Path]:
        if folder := os.environ.get("DWELLMARK_MODELS"):
            yield expanded(folder) / name
        from huggingface_hub import try_to_load_from_cache

        with suppress(OSError, ValueError):  # the cache's own records may be damaged
            if isinstance(cached := try_to_load_from_cache(self.repository, self.files[name].path), str):
                yield Path(cached)

    def _unavailable(self, cause: str) -> DwellmarkError:
        return DwellmarkError(
            f"cannot fetch {self.repository} from Hugging Face ({cause}); "
            "run `dwellmark install` again when you are online",
            "model_unavailable",
        )
