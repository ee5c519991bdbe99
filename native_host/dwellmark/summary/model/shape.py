"""Features of a sentence's place and appearance. They mean the same in every language."""

import unicodedata

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.summary.outline import Outline, standardised

Columns = dict[str, Floats | Ints | Bools]

_LONGEST_SEEN = 400  # sentences in the articles that the models were fitted on; counts are capped there
_MARKS = {
    "stop": ".。।۔",
    "question": "?？؟",
    "exclamation": "!！",
    "colon": ":：",
    "comma": ",，、،",
    "semicolon": ";；",
    "quote": '"“”„«»「」『』',
    "bracket": "()[]（）",
    "dash": "–—",
    "code": "/\\_=<>{}@#|`*",
    "percent": "%％",
}
_CATEGORIES = {"Lu": "capital", "Nd": "digit", "Sc": "currency", "So": "symbol"}
_CLASSES = ("other", *_MARKS, *_CATEGORIES.values(), "small")
_CLASS_OF_MARK = {mark: name for name, marks in _MARKS.items() for mark in marks}


def place_features(outline: Outline) -> Columns:
    count, kinds = len(outline), outline.block_kinds
    rows = np.arange(count)
    columns: Columns = {
        "place": rows / count,
        "sentences": np.full(count, np.log(min(count, _LONGEST_SEEN))),
        "section_size_overall": np.full(count, np.log(min(count / (outline.sections[-1] + 1), 50))),
        "paragraph_size_overall": np.full(count, np.log(min(count / (outline.paragraphs[-1] + 1), 20))),
        "has_title": np.full(count, bool(outline.title)),
        "has_heading": outline.headings > 0,
        "is_quote": kinds[outline.blocks] == "quote",
    }
    for reach in (1, 4, 12):
        columns[f"near_start_{reach}"] = np.exp(-rows / reach)
        columns[f"near_end_{reach}"] = np.exp(-rows[::-1] / reach)
    for name, runs in (("paragraph", outline.paragraphs), ("section", outline.sections)):
        sizes = np.bincount(runs)
        before = rows - (np.cumsum(sizes) - sizes)[runs]
        after = sizes[runs] - 1 - before
        columns |= {
            f"opens_{name}": before == 0,
            f"closes_{name}": after == 0,
            f"early_in_{name}": 1 / (1 + before / 2),
            f"late_in_{name}": 1 / (1 + after / 2),
            f"{name}_size": np.log(np.minimum(sizes[runs], 40)),
            f"early_{name}": np.exp(-runs),
            f"late_{name}": np.exp(runs - runs[-1]),
        }
    padded = np.append(kinds, "")  # index -1 reaches the padding too
    for kind in ("item", "code", "table", "quote"):
        columns[f"before_{kind}"] = (padded[outline.blocks + 1] == kind) & (columns["closes_paragraph"] > 0)
        columns[f"after_{kind}"] = (padded[outline.blocks - 1] == kind) & (columns["opens_paragraph"] > 0)
    return columns


def look_features(outline: Outline) -> Columns:
    """Length, bold type and punctuation."""
    document, (starts, ends) = outline.document, outline.spans.T
    classes, chars = _character_classes(document.text), np.maximum(1, ends - starts)
    bold = np.zeros(len(classes), bool)
    for start, end in document.strong:
        bold[start:end] = True

    def count(is_counted: Bools) -> Ints:
        places = np.flatnonzero(is_counted)
        return np.diff(np.searchsorted(places, outline.spans)).ravel()

    words = np.log1p(np.minimum(outline.lengths, 80))
    columns: Columns = {
        "words": words,
        "words_for_this_page": standardised(words, 0.2),
        "is_short": outline.lengths < 6,
        "is_long": outline.lengths > 45,
        "bold": count(bold) / chars,
        "has_bold": count(bold) > 0,
        "opens_bold": bold[starts],
        "bold_overall": np.full(len(outline), np.sqrt(count(bold).sum() / chars.sum())),
    }
    for name in _CLASSES[1:-1]:
        columns[f"{name}_marks"] = np.log1p(np.minimum(count(classes == _CLASSES.index(name)), 8))
    # German capitalises its nouns, so use the z-score within the page rather than the count.
    capitals = count(classes == _CLASSES.index("capital")) / chars
    columns["capital_marks"] = standardised(np.sqrt(capitals), 0.05)
    last = classes[np.maximum(starts, ends - 1)]
    for name in ("stop", "question", "exclamation", "colon", "quote", "bracket"):
        columns[f"ends_in_{name}"] = last == _CLASSES.index(name)
    columns["ends_in_stop_overall"] = np.full(len(outline), columns["ends_in_stop"].mean())
    for name in ("quote", "bracket", "digit", "small", "symbol", "code"):
        columns[f"opens_with_{name}"] = classes[starts] == _CLASSES.index(name)
    return columns


def _character_classes(text: str) -> Ints:
    """For each character and one beyond, an index into _CLASSES."""
    points = np.frombuffer(f"{text} ".encode("utf-32-le", "replace"), "<u4")
    table = np.zeros(int(points.max()) + 1, np.uint8)
    table[points] = 1
    for point in np.flatnonzero(table).tolist():
        category = unicodedata.category(chr(point))
        usual = "small" if category == "Ll" else _CATEGORIES.get(category, "other")
        table[point] = _CLASSES.index(_CLASS_OF_MARK.get(chr(point), usual))
    return np.asarray(table[points])
