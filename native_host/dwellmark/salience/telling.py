"""Chooses a comment's telling part: the few consecutive sentences that are shown as its excerpt."""

import re
from typing import NamedTuple

import numpy as np

from dwellmark.salience.wording import MOST_CHARS, is_quoted_line, word_sums, wording_of
from dwellmark.salience.worth_weights import model_for
from dwellmark.text.document import Document
from dwellmark.text.sentences import split_sentences

_ROOM = 340  # characters, about six lines of the panel
_LONGEST = 600  # characters; only a sentence longer than this is cut
_LEAST_COPIED = 30  # characters; a shorter sentence may be in the post by chance
# A sentence's value is its length times (1 + these weights), which apply to: the worth model's score for its
# words, its being a greeting or thanks, and its being code or an address.
_WORDS, _COURTESY, _NOT_PROSE = 0.5, -1.5, -0.9
_ENOUGH, _MORE = 150, 0.3  # value beyond _ENOUGH characters counts only at the rate _MORE
# Penalties on a part: a share of the value that it skips at the start; and, in characters, for opening with a
# word such as "It" or "So", and for ending in a colon.
_LATE, _LEANING, _UNFINISHED = 0.35, 120, 120

_MENTIONS = re.compile(r"\w+[:,]\s*$|(?:@[\w.-]+[\s,:–-]*)*")
_LEANS = re.compile(r"(?:it|this|that|these|those|they|he|she|and|also|so|then|or)\b", re.IGNORECASE)
_CODE = re.compile(r"https?://|www\.|[{}\\|=<]|\s--\w|;$")
_POLITE = re.compile(
    r"\b(?:thanks?(?! to\b)|danke|merci|gracias|(?:great|nice|good|excellent) (?:post|article|stuff|work))\b"
    r"|^(?:hi|hey|hello|hallo|bonjour|cheers|regards|best (?:wishes|regards))\b",
    re.IGNORECASE,
)
_NAME_CHARS = 8  # a shorter sentence is a signature or an exclamation
_COURTESY_CHARS = 100  # a longer sentence says more than hello or thanks


class _Sentence(NamedTuple):
    start: int
    end: int
    run: int  # sentences of one run are to one person, with no quotation between them


def telling_part(text: str, post: Document) -> str:
    """The best excerpt of a comment, with an ellipsis where its own words are cut. Empty if it has none."""
    sentences = _own_sentences(text, post)
    if not sentences:
        return ""
    texts = [text[start:end] for start, end, _ in sentences]
    values, parts = np.cumsum([0, *_values(texts, post.lang)]), []
    for first, opening in enumerate(sentences):
        if first and texts[first - 1].endswith("\\"):
            continue  # a backslash continues a command, and part of one could do harm
        loss = _LATE * max(0, values[first]) + _LEANING * bool(first and _LEANS.match(texts[first]))
        for last, closing in enumerate(sentences[first:], first):
            if last > first and (closing.run != opening.run or closing.end - opening.start > _ROOM):
                break
            said = values[last + 1] - values[first]
            value = (
                min(said, _ENOUGH + _MORE * (said - _ENOUGH)) - loss - _UNFINISHED * texts[last].endswith(":")
            )
            parts.append((not texts[last].endswith("\\"), value, first, last))
    *_, first, last = max(parts)
    part = text[sentences[first].start : sentences[last].end]
    is_cut = last < len(sentences) - 1 or len(part) > _LONGEST
    if len(part) > _LONGEST:
        part = part[: max(part.rfind(" ", 0, _LONGEST), _ROOM)]
    return "… " * (first > 0) + part + " …" * is_cut


def _values(texts: list[str], lang: str) -> list[float]:
    by_words = word_sums([wording_of(text) for text in texts], model_for("worth", lang).words)
    values = []
    for text, words in zip(texts, by_words.tolist(), strict=True):
        is_courtesy = len(text) < _NAME_CHARS or (len(text) < _COURTESY_CHARS and bool(_POLITE.search(text)))
        rate = 1 + _WORDS * words + _COURTESY * is_courtesy + _NOT_PROSE * bool(_CODE.search(text))
        values.append(min(len(text), _ROOM) * rate)
    return values


def _own_sentences(text: str, post: Document) -> list[_Sentence]:
    sentences, run, room = [], 0, MOST_CHARS
    for line in re.finditer(r"\S.*", text):
        if is_quoted_line(line[0].rstrip()):
            run += 1
            continue
        words = _MENTIONS.sub("", line[0], count=1)
        run += line[0].startswith("@")  # it turns to someone else
        offset = line.end() - len(words)
        for start, end in split_sentences(words[:room], post.lang):
            bare = words[start:end].strip("\"“”'*_ ")
            if len(bare) >= _LEAST_COPIED and bare in post.text:
                run += 1
            else:
                sentences.append(_Sentence(offset + start, offset + end, run))
        if (room := room - len(words)) <= 0:
            break
    return sentences
