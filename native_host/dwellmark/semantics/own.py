"""The tables made from a user's own vector files, one for each language."""

import importlib.util
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.paths import default_vectors_dir, own_languages, own_vectors_dir
from dwellmark.semantics.build import MAX_LEMMAS, lemma_shares, save_table
from dwellmark.semantics.table import SOURCE, VectorTable
from dwellmark.semantics.vector_files import read_vectors
from dwellmark.text.languages import detect_language, frequencies
from dwellmark.text.words import lemma_of


def adopt_vectors(path: Path, lang: str | None = None) -> None:
    """Makes the file's vectors the table for its language. On any error the old table stays."""
    if not importlib.util.find_spec("gensim"):
        raise DwellmarkError(
            "reading a file of word vectors needs gensim, which is installed only with Python 3.11 to 3.13; "
            "install Dwellmark again, giving `--python 3.13` to `uv tool install`"
        )
    forms, vectors = read_vectors(path)
    lang = lang or detect_language(" ".join(forms[:1000]))
    lemmas, merged = _by_lemma(forms, vectors, lang)
    if len(lemmas) < 2:
        raise DwellmarkError(f"{path}: it holds fewer than two usable words in the language '{lang}'")
    shares = lemma_shares(frequencies(lang), lang, MAX_LEMMAS)
    try:
        save_table(own_vectors_dir() / lang, lemmas, merged, shares, source=path.name)
    except OSError as error:
        raise DwellmarkError(f"cannot save the word vectors: {error}", "profile_unavailable") from error


def _by_lemma(forms: Sequence[str], vectors: Floats, lang: str) -> tuple[list[str], Floats]:
    """Each lemma's vector: the mean direction of its forms, weighted by 1 / rank (Zipf's law)."""
    rows: dict[str, int] = {}
    sums = np.zeros((min(len(forms), MAX_LEMMAS), vectors.shape[1]), dtype=np.float32)
    for rank, (form, vector) in enumerate(zip(forms, vectors, strict=True), 1):
        if (length := np.linalg.norm(vector)) and (lemma := lemma_of(form, lang)):
            sums[rows.setdefault(lemma, len(rows))] += vector / (length * rank)
            if len(rows) == MAX_LEMMAS:
                break
    sums = sums[: len(rows)]
    sums /= np.linalg.norm(sums, axis=1, keepdims=True) + 1e-20
    return list(rows), sums


def remove_own_vectors(lang: str | None = None) -> None:
    """Removes the user's own table for one language, or for all."""
    try:
        for held in own_languages():
            if lang in (None, held):
                # Move it before deleting, so that a file in use cannot leave the table half deleted.
                with tempfile.TemporaryDirectory(dir=own_vectors_dir(), ignore_cleanup_errors=True) as old:
                    (own_vectors_dir() / held).rename(Path(old, held))
    except OSError as error:
        raise DwellmarkError(f"cannot remove the word vectors: {error}", "profile_unavailable") from error


def describe_table(folder: Path) -> str:
    is_default = folder == default_vectors_dir()
    try:
        words, dimensions = VectorTable(folder).vectors.shape
        source = "the default" if is_default else (folder / SOURCE).read_text(encoding="utf-8")
    except (OSError, ValueError):
        return "damaged; " + ("run `dwellmark install`" if is_default else "choose the file again")
    return f"{source}, {words:,} words in {dimensions} dimensions"
