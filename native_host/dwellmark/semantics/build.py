"""Builds vector tables and saves them."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import wordfreq
from filelock import FileLock

from dwellmark.arrays import Floats
from dwellmark.paths import default_vectors_dir, encoder_dir, private_dir
from dwellmark.semantics import minilm
from dwellmark.semantics.encoder import DIMENSIONS, MEANING, Encoder
from dwellmark.semantics.table import COVARIANCE, SHARES, SOURCE, VECTORS, WORDS, VectorTable
from dwellmark.semantics.transformer import load_runtime
from dwellmark.text.languages import RAREST_FREQUENCY
from dwellmark.text.words import lemma_of

MAX_LEMMAS = 50_000


def prepare_default_vectors(progress: Callable[[int, int], None]) -> None:
    """Fetch the encoder and build the English table, unless they are sound. Progress is in words."""
    minilm.keep_model(download=True)
    load_runtime()
    folder = default_vectors_dir()
    if _is_sound(folder):
        return
    with FileLock(private_dir(folder.parent) / "vectors.lock"):
        if not _is_sound(folder):
            shares = lemma_shares(wordfreq.get_frequency_dict("en", "large"), "en", MAX_LEMMAS)
            save_table(folder, list(shares), _embed(list(shares), progress), shares)


def _is_sound(folder: Path) -> bool:
    try:
        VectorTable(folder)
    except (OSError, ValueError):
        return False
    return True


def _embed(words: list[str], progress: Callable[[int, int], None]) -> Floats:
    encoder, rows = Encoder(encoder_dir()), {word: row for row, word in enumerate(words)}
    vectors = np.zeros((len(words), DIMENSIONS), np.float32)
    for done, (word, both) in enumerate(encoder.encode_batches(encoder.batches(words)), 1):
        vectors[rows[word]] = both[MEANING]
        progress(done, len(words))
    return vectors


def lemma_shares(frequencies: Mapping[str, float], lang: str, limit: int) -> dict[str, float]:
    """The first `limit` lemmas, each with its forms' summed share. `frequencies` runs common to rare."""
    shares: dict[str, float] = defaultdict(float)
    for form, share in frequencies.items():
        if lemma := lemma_of(form, lang):
            shares[lemma] += share
            if len(shares) == limit:
                break
    return shares


def save_table(
    folder: Path, lemmas: Sequence[str], vectors: Floats, shares: Mapping[str, float], source: str = ""
) -> None:
    """Writes a table's files. The folder is replaced only once the new table is whole."""
    # Mean-centre the vectors, or nearly any two words look alike. The tiny term avoids dividing by zero.
    unit = (vectors - vectors.mean(axis=0) + 1e-9).astype(np.float32)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    frequency = np.array([shares.get(lemma, RAREST_FREQUENCY) for lemma in lemmas], dtype=np.float32)
    # A compromise between equal weights and letting the commonest words dominate.
    weights = np.sqrt(frequency)
    with tempfile.TemporaryDirectory(dir=private_dir(folder.parent)) as scratch:
        draft = private_dir(Path(scratch, "table"))
        np.save(draft / VECTORS, unit)
        np.save(draft / SHARES, frequency)
        np.save(draft / COVARIANCE, (unit.T * (weights / weights.sum())) @ unit)
        (draft / WORDS).write_text("\n".join(lemmas), encoding="utf-8")
        (draft / SOURCE).write_text(source, encoding="utf-8", errors="replace")
        if folder.exists():
            # A rename is atomic, even if a host holds the files open on Windows.
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)
