"""What a comment's text alone shows: its length, its punctuation and its words."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats

MOST_CHARS = 3000  # of one comment; it has made its point by then

_ATTRIBUTION = re.compile(r"\b(?:said|wrote|schrieb|a écrit|escribió)\b.*:$|^(?:Quote|Zitat)\b")
_IN_MARKS = re.compile('["“„«][^"“”«»]{30,}["”“»][.]?')
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_ADDRESS = re.compile(r"https?://\S+")
_DENSE_SCRIPT = re.compile("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")  # one sign is worth three letters
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[。！？]")
_SMILEY = re.compile("[:;]-?[)DP]|[\U0001f300-\U0001faff]")
_CODE = re.compile(r"[{}<>=;_\\]")
_NUMBER = re.compile(r"\d+")


class Wording(NamedTuple):
    shape: list[float]  # language-independent features; the first is the log of the length
    words: frozenset[str]  # in lower case


def is_quoted_line(line: str) -> bool:
    """Whether the line is a quotation, or introduces one as "Kim wrote:" does."""
    return line.startswith(">") or bool(_IN_MARKS.fullmatch(line) or _ATTRIBUTION.search(line[:200]))


def own_words(text: str) -> str:
    lines = (line.strip() for line in text.split("\n"))
    return "\n".join(line for line in lines if line and not is_quoted_line(line))[:MOST_CHARS]


def wording_of(text: str) -> Wording:
    own = own_words(text)
    prose, addresses = _ADDRESS.subn("", own)
    size = len(prose) + (0 if prose.isascii() else 2 * len(_DENSE_SCRIPT.findall(prose)))
    length = math.log(20 + size)
    sentences = 1 + len(_SENTENCE_END.findall(prose))
    questions = prose.count("?") + prose.count("？")
    shape = [
        length,
        min(length, 4.5),  # these three make the effect of length piecewise linear
        max(length, 5.5),
        max(length, 6.5),
        math.log(sentences),
        math.log1p(prose.count("\n")),
        questions / (sentences + questions),
        min(1, prose.count("!") / sentences),
        "!" in prose[:40],
        prose.endswith(("?", "？")),
        min(addresses, 2),
        bool(_SMILEY.search(prose)),
        math.log1p(len(_CODE.findall(prose))),
        math.log1p(len(_NUMBER.findall(prose))),
        math.log1p(prose.count("(") + prose.count('"') + prose.count("“")),
        text.startswith(">") or "\n>" in text,
        prose.startswith("@"),
        prose[:1].islower(),
        prose.startswith(("[…]", "[...]")),
    ]
    return Wording(shape, frozenset(_WORD.findall(prose.lower().replace("’", "'"))))


def word_sums(wordings: Sequence[Wording], weights: dict[str, float]) -> Floats:
    return np.array([word_share(w) * math.fsum(weights.get(word, 0) for word in w.words) for w in wordings])


def word_share(wording: Wording) -> float:
    """The weight of each word: about 1 / sqrt(distinct words), so that long comments do not dominate."""
    return 1 / math.sqrt(5 + len(wording.words))
