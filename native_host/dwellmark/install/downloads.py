"""Fetches the models behind a progress bar. Dwellmark works without them, so a failure is a warning."""

import sys
import textwrap
from collections.abc import Callable

from rich.console import Console
from rich.progress import Progress

from dwellmark import landmark_model, paths
from dwellmark.errors import DwellmarkError
from dwellmark.fetching import OnProgress, not_saved

_PLAINER = "summaries and answers use plainer models, and only the very words you have read count"


def fetch_all() -> bool:
    """Whether every model is ready. One that is kept and sound is not fetched again."""
    has_face_model = fetch_face_model()
    return fetch_word_vectors() and fetch_reranker() and has_face_model


def fetch_face_model() -> bool:
    return _step("Face model", _keep_face_model, "Dwellmark works without the camera")


def fetch_word_vectors() -> bool:
    """With the sentence encoder, which makes them."""
    from dwellmark.semantics import build, minilm

    def keep_encoder(progress: OnProgress) -> None:
        minilm.keep_model(download=True, progress=progress)

    return _step("Sentence encoder", keep_encoder, _PLAINER) and _step(
        "Word vectors", build.prepare_default_vectors, _PLAINER, doing="making them"
    )


def fetch_reranker() -> bool:
    """Only once the sentence encoder is ready: it is built on that."""
    from dwellmark.semantics import ms_marco

    without_it = "questions are answered by a plainer model, and all else works"
    return _step("Reranker for questions", ms_marco.keep_model, without_it)


def _keep_face_model(progress: OnProgress) -> None:
    # A browser started from the desktop does not see this shell's DWELLMARK_MODELS.
    found = landmark_model.face_model(download=True, progress=progress)
    cached = paths.private_dir(paths.cache_dir()) / found.name
    if not (cached.exists() and cached.samefile(found)):
        paths.write_private(cached, found.read_bytes())


def _step(label: str, work: Callable[[OnProgress], None], without_it: str, doing: str = "fetching") -> bool:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(f"{label}: {doing}", total=None)
            work(lambda done, total: bar.update(task, completed=done, total=total or None))
    except DwellmarkError as error:
        fault = str(error)
    except OSError as error:
        fault = str(not_saved(label, error))
    else:
        print(f"{label}: ready.", file=sys.stderr)
        return True
    warning = textwrap.indent(f"{fault}\nUntil then, {without_it}.", "  ").lstrip()
    print(f"Warning: {warning}", file=sys.stderr)
    return False
