"""Refuses a PDF whose text is missing or is not what its pages show."""

import regex

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf.lines import Line
from dwellmark.text.languages import detect_language, frequencies

_SAMPLE_LINES = 300
_TOKEN = regex.compile(r"\S{3,}")
_NUMBER = regex.compile(r"[\d\p{P}\p{Sm}\p{Sc}]*\d[.,%)]*|[._-]+")
_WORD = regex.compile(
    r"\p{P}*(?:(?=\S*(?i:[aeiouy]|[^\x00-\x7f]))(?:\p{Lu}?[\p{Ll}\p{M}]{2,}|\p{Lu}{3,})(?:\p{P}.*)?|.*\p{Lo}{2}.*"
    r"|(?:\p{Lo}\p{M}*)+\p{P}*)"
)
_LETTERS = regex.compile(r"\p{L}{2,}")


def check_legible(pages: list[list[Line]], unmapped: list[float]) -> None:
    """`unmapped` has, for each page, the share of its characters for which the font names no letter."""
    lines = [line for page in pages for line in page]
    is_unmapped = (
        sum(unmapped) > sum(share > 0 or bool(page) for share, page in zip(unmapped, pages, strict=True)) / 2
    )
    # A scan may carry a stamp or two of real text.
    is_empty = sum(len(line.text) for line in lines) < max(1, 10 * (len(pages) - 2))
    if is_empty and not is_unmapped:
        raise DwellmarkError("the PDF holds no text; if it is a scan, run OCR on it first")
    sample = " ".join(line.text for line in lines[:: 1 + len(lines) // _SAMPLE_LINES])
    if is_empty or _is_garbled(sample) or (is_unmapped and not _has_known_words(sample)):
        raise DwellmarkError(
            "the PDF's text layer is broken, and gives nonsense for words; run OCR on it first"
        )


def _is_garbled(sample: str) -> bool:
    tokens = [token for token in _TOKEN.findall(sample) if not _NUMBER.fullmatch(token)]
    is_shapeless = len(tokens) >= 30 and sum(bool(_WORD.fullmatch(token)) for token in tokens) < 0.3 * len(
        tokens
    )
    return is_shapeless or sample.count("\ufffd") > 0.3 * len(sample)


def _has_known_words(sample: str) -> bool:
    """Whether enough of the sample is real words. Old fonts often lack a Unicode map, yet use ASCII."""
    known, words = frequencies(detect_language(sample)), _LETTERS.findall(sample.lower())
    return sum(len(word) for word in words if len(word) > 3 and word in known) > 0.15 * len(sample)
