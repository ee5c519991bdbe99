"""Joins paragraphs of printed lines into one text, and records where each word is on its page."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import regex

from dwellmark.arrays import Bools, Ints
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.text.document import Block, Document, make_document
from dwellmark.text.languages import detect_language, frequencies
from dwellmark.text.sentences import Span
from dwellmark.text.structure import PROSE_KINDS

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_UNSPACED_EDGE = regex.compile(rf"[{_UNSPACED}\u3000-\u303f\uff00-\uff60]")
_STOPS = "。！？．!?"
_WORD = regex.compile(
    rf"(?:[{_UNSPACED}]\p{{M}}*){{1,3}}[、，]?[{_STOPS}]*[」』）”’]*|[^\s{_UNSPACED}。！？]+[。！？]*[」』）”’]*|\S"
)
_SPACED_WORD = regex.compile(r"\S+")
_BATCH = 200  # lines whose words are placed at once
_HYPHENATED = regex.compile(r"\b\p{L}+-\p{L}+")
_WORD_BEFORE_HYPHEN = regex.compile(r"(?r)(\p{L}+)-$")
_OPEN_DASH = regex.compile(r"(?r)(?:\S[-–—]|\w/|://)$")
_CONJUNCTIONS = ("and", "or", "und", "oder", "bzw")
_SUFFIXES = ("able", "ability", "less", "ness", "ship", "hood")  # these are words too
_FIRST_WORD = regex.compile(r"\p{L}+")
_ASCENT, _DESCENT = 0.85, 0.25  # of a line's box, in type sizes


def assemble(paragraphs: Sequence[Paragraph], title: str | Paragraph) -> tuple[Document, Ints]:
    """The document, and a row for each word as `PrintedText.words` has them."""
    printed = " ".join(line.text for paragraph in paragraphs for line in paragraph.lines)
    compounds = {
        compound.lower()
        for paragraph in paragraphs
        for line in paragraph.lines
        if "-" in line.text
        for compound in _HYPHENATED.findall(line.text)
    }
    known = frequencies(detect_language(printed))
    lines: list[Line] = []
    parts: list[str] = []  # for each line, its text and the separator before the next
    blocks, start = [], 0
    for paragraph in paragraphs:
        own = [_with_ending(above, line.text, compounds, known) for above, line in pairwise(paragraph.lines)]
        own.append(paragraph.lines[-1].text + "\n\n")
        end = start + sum(map(len, own))
        blocks.append(Block(start, end - 2, paragraph.kind, paragraph.level))
        if paragraph is title:
            title = "".join(own).strip()
        start = end
        lines += paragraph.lines
        parts += own
    starts = [0, *accumulate(map(len, parts))]
    placed = [
        _place_words(lines[first : first + _BATCH], parts[first : first + _BATCH], starts[first])
        for first in range(0, len(lines), _BATCH)
    ]
    words, is_bold = map(np.concatenate, zip(*placed, strict=True))
    strong = _bold_runs(words, is_bold, blocks)
    assert isinstance(title, str), "the title is not among the paragraphs"
    return make_document("".join(parts)[:-2], title=title, blocks=blocks, strong=strong), words


def _with_ending(line: Line, following: str, compounds: set[str], known: dict[str, float]) -> str:
    """A line's text, ready to be joined to the next: with a space, without one, or without its hyphen."""
    text = line.text
    if line.ending:
        return text + line.ending
    if (
        text[-1] == "-"
        and (head := _WORD_BEFORE_HYPHEN.search(text))
        and (tail := _FIRST_WORD.match(following))
    ):
        if (
            tail[0] in _CONJUNCTIONS
            and following[tail.end() :][:1] == " "
            and (head[1] + tail[0]).lower() not in known
        ):
            return text + " "  # "short- and long-term"
        is_chain = "-" in (text[: head.start()][-1:], following[tail.end() :][:1])  # "state-of-the-art"
        return text if _is_compound(head[1], tail[0], compounds, known, 2 if is_chain else 4) else text[:-1]
    is_unspaced = _UNSPACED_EDGE.match(text[-1]) and _UNSPACED_EDGE.match(following)
    return text if is_unspaced or _OPEN_DASH.search(text[-3:]) else text + " "


def _is_compound(
    head: str, tail: str, compounds: set[str], known: dict[str, float], least_letters: int
) -> bool:
    """Whether a hyphen at the end of a line is the author's ("well-known") or the typesetter's."""
    if tail[0].isupper() and not (head + tail).isupper():
        return True
    head, tail = head.lower(), tail.lower()
    if f"{head}-{tail}" in compounds:
        return True
    if tail in _SUFFIXES:
        return False
    return head + tail not in known and all(
        len(part) >= least_letters and part in known for part in (head, tail)
    )


def _place_words(lines: list[Line], parts: list[str], start: int) -> tuple[Ints, Bools]:
    """The row of each word, and whether it is bold. The first of the parts begins at `start` in the text."""
    spans: list[Span] = []  # into the lines' characters, laid end to end
    measures, counts, offset = [], [], 0
    for line, part in zip(lines, parts, strict=True):
        pattern = _SPACED_WORD if line.text.isascii() else _WORD
        found = pattern.finditer(part, 0, len(line.text))
        before = len(spans)
        spans += [(offset + word.start(), offset + word.end()) for word in found]
        counts.append(len(spans) - before)
        measures.append((start - offset, line.page, line.turns % 4, line.baseline, line.size, line.slope))
        offset += len(line.text)
        start += len(part)
    characters = np.concatenate([*(line.characters for line in lines), lines[-1].characters[-1:]])
    offsets = np.array(spans, int).reshape(-1, 2)
    left = np.minimum.reduceat(characters[:, 0], offsets.ravel())[::2]
    right = np.maximum.reduceat(characters[:, 1], offsets.ravel())[::2]
    shift, page, turns, baseline, size, slope = np.repeat(measures, counts, axis=0).T
    left, right = left - slope * baseline, right - slope * baseline  # back onto the skewed scan
    baseline = baseline + slope * (left + right) / 2
    bottom, top = baseline - _DESCENT * size, baseline + _ASCENT * size
    box = np.choose(
        turns.astype(int),
        (
            (left, bottom, right, top),
            (-top, left, -bottom, right),
            (-right, -top, -left, -bottom),
            (bottom, -right, top, -left),
        ),
    )
    rows = np.column_stack((offsets + shift[:, None], page, (10 * box.T).round()))
    return rows.astype(np.int32), characters[offsets[:, 0], 2] > 0


def _bold_runs(words: Ints, is_bold: Bools, blocks: list[Block]) -> list[Span]:
    block_of = np.searchsorted([block.start for block in blocks], words[:, 0], "right") - 1
    is_body = np.array([block.kind in PROSE_KINDS for block in blocks])[block_of]
    is_bold = is_bold & is_body
    if is_bold.sum() > is_body.sum() / 2:
        return []  # where most is bold, none of it stands out
    run = np.where(is_bold, block_of, -1)
    starts = words[is_bold & (np.diff(run, prepend=-1) != 0), 0]
    ends = words[is_bold & (np.diff(run, append=-1) != 0), 1]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))
