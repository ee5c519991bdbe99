"""Loads the models that answer questions. Nothing here reads the profile."""

from collections.abc import Callable
from typing import TypeVar

from dwellmark.answers.asking import Models
from dwellmark.errors import DwellmarkError
from dwellmark.semantics.in_use import encoder_in_use, reranker_in_use
from dwellmark.settings import Settings, load_settings

Loaded = TypeVar("Loaded")


def models_for(lang: str) -> tuple[Models, str | None]:
    """The models for a language, and a warning if one could not be loaded and was left out.

    This loads the reranker, so call it only once there is a question.
    """
    warnings: list[str] = []

    def if_usable(load: Callable[[], Loaded]) -> Loaded | None:
        try:
            return load()
        except DwellmarkError as error:
            warnings.append(str(error))
            return None

    settings = if_usable(load_settings) or Settings()
    encoder = if_usable(lambda: encoder_in_use(settings, lang))
    reranker = if_usable(lambda: reranker_in_use(settings, lang)) if encoder else None
    return Models(encoder, reranker), warnings[0] if warnings else None
