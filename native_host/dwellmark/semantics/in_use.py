"""The vector table, encoder and reranker that the settings name, each opened once for the process."""

import os
import threading
from functools import lru_cache
from pathlib import Path

from dwellmark.errors import DwellmarkError
from dwellmark.paths import default_vectors_dir, encoder_dir
from dwellmark.semantics import minilm, ms_marco
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.reranker import Reranker
from dwellmark.semantics.table import VectorTable
from dwellmark.semantics.transformer import load_runtime
from dwellmark.settings import Settings, load_settings, vectors_dir

# These locks stop two threads from each opening a model, which would double the memory.
_opening_encoder, _opening_reranker = threading.Lock(), threading.Lock()


def table_in_use(settings: Settings, lang: str) -> VectorTable | None:
    folder = vectors_dir(settings, lang)
    try:
        return _open(folder, folder.stat().st_mtime_ns) if folder else None
    except (OSError, ValueError) as error:
        cure = (
            "run `dwellmark install`"
            if folder == default_vectors_dir()
            else "delete the folder and choose the file again"
        )
        raise DwellmarkError(
            f"the word vectors in {folder} are damaged; {cure}", "model_unavailable"
        ) from error


def table_if_usable(lang: str) -> VectorTable | None:
    """The vector table, or None on any error. For work that can do without; a summary reports errors."""
    try:
        return table_in_use(load_settings(), lang)
    except DwellmarkError:
        return None


def encoder_in_use(settings: Settings, lang: str) -> Encoder | None:
    """The encoder. None for any language but English, when vectors are off, or before it is installed."""
    if lang != "en" or not settings.use_vectors:
        return None
    with _opening_encoder:
        if not minilm.is_kept():
            if not os.path.isdir(default_vectors_dir()):  # noqa: PTH112  # never raises
                return None
            minilm.keep_model(download=False)  # the word vectors were made with the model, so it is on disk
        return _open_encoder(encoder_dir())


def encoder_if_usable(lang: str) -> Encoder | None:
    """The encoder, or None on any error. For work that can do without; a summary reports errors."""
    try:
        return encoder_in_use(load_settings(), lang)
    except DwellmarkError:
        return None


def reranker_in_use(settings: Settings, lang: str) -> Reranker | None:
    """The reranker. None without the encoder, or before the reranker is installed."""
    encoder = encoder_in_use(settings, lang)
    with _opening_reranker:
        return _open_reranker(ms_marco.model_path(), encoder) if encoder and ms_marco.is_kept() else None


def reranker_if_usable(lang: str) -> Reranker | None:
    """The reranker, or None on any error. For work that can do without; a question reports errors."""
    try:
        return reranker_in_use(load_settings(), lang)
    except DwellmarkError:
        return None


@lru_cache(maxsize=1)
def _open_reranker(path: Path, encoder: Encoder) -> Reranker:
    if not ms_marco.is_intact():
        raise DwellmarkError(
            f"the reranker in {path.parent} is damaged; run `dwellmark install`", "model_unavailable"
        )
    return Reranker(path, encoder)


@lru_cache(maxsize=1)
def _open_encoder(folder: Path) -> Encoder:
    load_runtime()  # before the slow check below: failures are not cached, so they recur on every page
    if not minilm.is_intact():
        raise DwellmarkError(
            f"the sentence encoder in {folder} is damaged; run `dwellmark install`", "model_unavailable"
        )
    return Encoder(folder)


@lru_cache(maxsize=3)
def _open(folder: Path, _modified: int) -> VectorTable:
    return VectorTable(folder)
