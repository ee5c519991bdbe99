"""A page's lines, gathered into paragraphs in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import regex

from dwellmark.inputs.pdf.body import Body
from dwellmark.inputs.pdf.glyphs import BOLD
from dwellmark.inputs.pdf.labels import split_at_labels
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.stacks import find_stacks
from dwellmark.inputs.pdf.wording import (
    BULLET,
    CAPTION,
    ENUMERATOR,
    PAUSED,
    SECTION_NAME,
    SECTION_NUMBER,
    wordiness,
)
from dwellmark.text.structure import REFERENCES_HEADING
from dwellmark.wire.page import BlockKind

_LONE_SIGN = regex.compile(r"[!#$%&oØü¾\p{So}] \p{P}?\p{L}")
_EQUATION_NUMBER = regex.compile(r"(?r)(?:^| )\(\w{0,2}\.?\d{1,2}[a-z]?\)$")


@dataclass(eq=False, slots=True)
class Paragraph:
    """Its text and measures are set once, from its first lines, and not updated when more are joined."""

    lines: list[Line]
    is_full: bool = False  # whether its last line reaches the margin
    is_cell: bool = False  # whether it is one of several narrow ones side by side
    kind: BlockKind = "paragraph"
    level: int = 0  # a heading's
    bookmark_depth: int | None = None  # of the bookmark that names it, from 0
    text: str = field(init=False)
    size: float = field(init=False)
    left: float = field(init=False)
    right: float = field(init=False)
    wordiness: float = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join(line.text for line in self.lines)
        self.size = max(self.lines, key=lambda line: len(line.text)).size
        self.left = min(line.left for line in self.lines)
        self.right = max(line.right for line in self.lines)
        self.wordiness = wordiness(self.text)

    @property
    def page(self) -> int:
        return self.lines[0].page

    def distance_below(self, above: "Paragraph") -> float:
        """In type sizes between baselines. Infinite unless it stands under the other, in its column."""
        step = (above.lines[-1].baseline - self.lines[0].baseline) / self.size
        is_under = above.lines[-1].page == self.page and above.left < self.right and self.left < above.right
        return step if is_under and step > 0 else float("inf")


def find_paragraphs(page: list[Line], body: Body) -> list[Paragraph]:
    kept = [_with_plain_bullet(rest) for line in page for rest in _without_equation_number(line)]
    paragraphs = []
    for stack in find_stacks(kept, body):
        if stack.is_aside:
            paragraphs.append(Paragraph(stack.lines, kind="reference"))
            continue
        margin = max(stack.right, stack.left + 0.9 * body.width) if len(stack.lines) < 3 else stack.right
        for label, section in split_at_labels(stack.lines):
            if label:
                paragraphs.append(Paragraph([label], kind="heading"))
            for lines in _split(section, margin, body):
                if parts := _run_in_heading(lines[0], body):
                    paragraphs.append(Paragraph(parts[:1], kind="heading"))
                    lines[0] = parts[1]
                is_full = margin - lines[-1].right < max(0.2 * (margin - stack.left), 5 * lines[-1].size)
                paragraphs.append(Paragraph(lines, is_full, stack.is_cell))
    return paragraphs


def _with_plain_bullet(line: Line) -> Line:
    """Replaces a symbol font's bullet, which comes as an arbitrary sign before a wide gap, with "•"."""
    if _LONE_SIGN.match(line.text) and not line.is_marked and line.gap_at(1) > 0.6:
        return replace(line, text="•" + line.text[1:])
    return line


def _without_equation_number(line: Line) -> list[Line]:
    match = _EQUATION_NUMBER.search(line.text) if line.text[-1] == ")" else None
    if match and not match.start():
        return []
    return [line.part(0, match.start()) if match and line.gap_at(match.start()) > 0.9 else line]


def _split(stack: list[Line], margin: float, body: Body) -> Iterator[list[Line]]:
    lines = stack[:1]
    for above, line in pairwise(stack):
        if _starts_paragraph(lines[0], above, line, margin, body):
            yield lines
            lines = []
        lines.append(line)
    yield lines


def _starts_paragraph(first: Line, above: Line, line: Line, margin: float, body: Body) -> bool:
    """Whether `line` starts a new paragraph. `first` begins the paragraph that `above` is in."""
    is_paused = bool(PAUSED.search(above.text))
    # The line above would have had room for this line's first word.
    word = line.width * len(line.text.partition(" ")[0][:20]) / len(line.text)
    is_short = margin - above.right > word + 2 * line.size
    if BULLET.match(line.text) and (line.text[0] not in "–*-" or is_paused or is_short):
        return True
    is_set_in = body.is_typewritten(line) and line.left - above.left > 2 * line.size
    if body.is_typewritten(above) != body.is_typewritten(line) and (is_short or is_set_in):
        return True
    if line.is_marked and line.text[1:2] == " " and (is_paused or is_short or above.wide_gaps):
        return True
    if line.left - above.left > 4 * line.size and line.size < 1.05 * body.size and wordiness(line.text) < 0.2:
        return True  # the top of a displayed formula
    if line.text[0] == "(" and not (is_paused or is_short):
        return False
    if line.text[0].islower() and not (first is above and body.is_bold(above) and is_short):
        return False
    if any(
        SECTION_NAME.fullmatch(each.text) or REFERENCES_HEADING.fullmatch(each.text) for each in (above, line)
    ):
        return above.text[0].isupper() or is_paused or REFERENCES_HEADING.fullmatch(above.text) is not None
    if is_paused:
        is_hanging = first is above and bool(BULLET.match(above.text) or ENUMERATOR.match(above.text))
        is_indented = 0.6 * line.size < line.left - above.left < 6 * line.size and not is_hanging
        is_labelled = line.is_marked or ENUMERATOR.match(line.text)
        caption = CAPTION.match(line.text)
        is_new_face = body.is_bold(line) != body.is_bold(above) and not CAPTION.match(first.text)
        return bool(is_short or is_indented or is_labelled or is_new_face or (caption and caption["stop"]))
    if CAPTION.match(first.text):
        return is_short and line.wide_gaps > 0
    if line.is_scanned and first is above and above.width < 0.6 * line.width and line.text[0].isupper():
        return True  # a heading, though OCR does not say that it is bold
    is_new_face = (above.font, above.style) != (line.font, line.style)
    is_heading = (first.font, first.style) == (above.font, above.style) != (body.font, body.style)
    if is_new_face and is_heading and (is_short or (above.style & BOLD and not line.characters[0, 2])):
        return True
    is_label = above.text.isupper() != line.text.isupper() or SECTION_NUMBER.match(above.text)
    is_listed = ENUMERATOR.match(line.text) or SECTION_NUMBER.match(line.text) or body.is_slides
    return is_short and bool(
        is_listed or (first is above and is_label and (is_new_face or above.text.isupper()))
    )


def _run_in_heading(line: Line, body: Body) -> list[Line]:
    """The heading and the rest, of a line that begins with a bold label."""
    if not line.characters[0, 2] or line.style & BOLD or body.is_small(line.size) or CAPTION.match(line.text):
        return []
    # The first index that is not bold; a space has the next character's style.
    space = int(line.characters[:, 2].argmin())
    if SECTION_NUMBER.match(line.text[:space]) and line.text[space] == " " and line.text[space + 1].isupper():
        return [line.part(0, space), line.part(space + 1)]
    is_label = (
        space > 3 and line.text[space] == " " and line.text[0].isupper() and line.text[space - 1].isalpha()
    )
    if is_label and line.text[space + 1].isupper() and line.wide_gaps < 2 and line.gap_at(space) > 0.8:
        return [line.part(0, space), line.part(space + 1)]
    return []
