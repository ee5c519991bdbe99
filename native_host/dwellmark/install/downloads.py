"""Fetches the models behind a progress bar. Dwellmark works without them, so a failure is a warning."""

import shutil
import sys
from collections.abc import Callable

from rich.console import Console
from rich.progress import Progress

from dwellmark import landmark_model, paths
from dwellmark.errors import DwellmarkError
from dwellmark.fetching import OnProgress


def fetch_face_model() -> bool:
    return _fetch("Face model", _keep_face_model, "Dwellmark works without the camera")


def fetch_word_vectors() -> bool:
    """With the sentence encoder, which makes them."""
    from dwellmark.semantics.build import prepare_default_vectors

    without_them = "summaries and answers use plainer models, and only the very words you have read count"
    return _fetch("Sentence encoder and word vectors", prepare_default_vectors, without_them)


def fetch_reranker() -> bool:
    """Only once the sentence encoder is ready: it is built on that."""
    from dwellmark.semantics import ms_marco

    without_it = "questions are answered by a plainer model, and all else works"
    return _fetch("Reranker for questions", ms_marco.keep_model, without_it)


def _keep_face_model(progress: OnProgress) -> None:
    # A browser started from the desktop does not see this shell's DWELLMARK_MODELS.
    found = landmark_model.face_model(download=True, progress=progress)
    cached = paths.private_dir(paths.cache_dir()) / found.name
    if not (cached.exists() and cached.samefile(found)):
        shutil.copyfile(found, cached)


def _fetch(label: str, fetch: Callable[[OnProgress], None], without_it: str) -> bool:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(label, total=None)
            fetch(lambda done, total: bar.update(task, completed=done, total=total or None))
    except (DwellmarkError, OSError) as error:
        print(f"Warning: {error}\n  Until then, {without_it}.", file=sys.stderr)
        return False
    print(f"{label}: ready.", file=sys.stderr)
    return True
