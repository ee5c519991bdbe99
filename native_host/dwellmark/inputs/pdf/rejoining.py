"""Rejoins sentences across column and page breaks, figures, tables, footnotes and formulas."""

from dwellmark.inputs.pdf.body import Body, same_size
from dwellmark.inputs.pdf.kinds import is_named_heading
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.inputs.pdf.wording import BULLET, FINISHED, PAUSED
from dwellmark.text.structure import PROSE_KINDS

_MOST_PAGES_APART = 4  # whole pages of tables may come between
_MOST_UNFINISHED = 3


def rejoin(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Joins the parts of split paragraphs. Whatever interrupted one is moved after it."""
    kept: list[Paragraph] = []
    unfinished: list[int] = []  # places in `kept`
    for paragraph in paragraphs:
        if paragraph.kind == "heading" and is_named_heading(paragraph):
            unfinished = []
        if paragraph.kind not in PROSE_KINDS:
            kept.append(paragraph)
            continue
        place = None if body.is_slides else _find_start(kept, unfinished, paragraph)
        if place is None:
            place = len(kept)
            kept.append(paragraph)
        else:
            kept[place + 1 :] = _join(kept[place], kept[place + 1 :], paragraph)
        # A paragraph that stops in the middle of a full line may still go on after a box of other text.
        unfinished = [
            each
            for each in unfinished[-_MOST_UNFINISHED:]
            if each < place and (_is_cut_off(kept[each]) or not same_size(kept[each].size, paragraph.size))
        ]
        if paragraph.is_full or not FINISHED.search(paragraph.text):  # the stop may end an abbreviation
            unfinished.append(place)
    for paragraph in kept:
        _drop_bullet(paragraph)
    return kept


def _is_cut_off(paragraph: Paragraph) -> bool:
    return paragraph.is_full and len(paragraph.lines) > 1 and not PAUSED.search(paragraph.lines[-1].text)


def _find_start(kept: list[Paragraph], unfinished: list[int], rest: Paragraph) -> int | None:
    """The place of the paragraph that `rest` continues."""
    places = [
        place
        for place in reversed(unfinished)
        if same_size(kept[place].size, rest.size)
        and rest.page - kept[place].lines[-1].page <= _MOST_PAGES_APART
    ]
    if _runs_on(rest):
        # An older paragraph is the likelier start only at the top of a column or after a figure.
        if places and rest.distance_below(kept[places[0]]) > 8:
            places.sort(
                key=lambda place: (
                    not (_is_cut_off(kept[place]) and rest.page - kept[place].lines[-1].page < 2)
                )
            )
    elif places and any(
        each.kind in PROSE_KINDS and same_size(each.size, rest.size) for each in kept[places[0] + 1 :]
    ):
        return None
    return places[0] if places and _continues(kept[places[0]], kept[places[0] + 1 :], rest) else None


def _runs_on(paragraph: Paragraph) -> bool:
    return paragraph.kind != "item" and (paragraph.text[0].islower() or paragraph.text[0] in ",.;")


def _continues(start: Paragraph, between: list[Paragraph], rest: Paragraph) -> bool:
    last, first = start.lines[-1], rest.lines[0]
    if BULLET.match(first.text):
        return False
    if FINISHED.search(last.text) and rest.distance_below(start) < 5:
        return False
    if _runs_on(rest):
        return not any(each.kind == "heading" and rest.distance_below(each) < 3 for each in between[-1:])
    if not start.is_full or PAUSED.search(last.text) or any(each.kind == "heading" for each in between):
        return False
    is_indented = len(rest.lines) > 1 and first.left - rest.lines[1].left > 0.6 * first.size
    is_next_paragraph = not between and 1.8 < rest.distance_below(start) < 5
    is_after_formula = any(each.kind == "code" and each.distance_below(start) < 4 for each in between[:1])
    return not (is_indented or is_next_paragraph or is_after_formula or rest.kind == "item")


def _join(start: Paragraph, between: list[Paragraph], rest: Paragraph) -> list[Paragraph]:
    """Appends `rest` to `start`, and returns what remains of `between`.

    A one-line formula between them goes into the text. A larger one is replaced there by an ellipsis.
    """
    last = start.lines[-1]
    formula = between[0] if between else None
    is_displayed = formula and formula.kind in ("code", "table") and formula.page == last.page
    if formula and is_displayed and 0 < last.baseline - formula.lines[0].baseline < 3.5 * last.size:
        pieces = [each for each in between if each.kind in ("code", "table")]
        if len(pieces) == len(formula.lines) == 1 and formula.kind == "code":
            start.lines += formula.lines
            between = between[1:]
        elif last.text[-1] != "-" and any(each.kind == "code" for each in pieces):
            last.ending = " … "
    for each in between:
        is_unconfirmed = each.kind == "heading" and each.bookmark_depth is None
        if is_unconfirmed and not any(other.kind in PROSE_KINDS for other in between):  # a figure's label
            each.kind, each.level = "caption", 0
    start.lines += rest.lines
    start.is_full = rest.is_full
    return between


def _drop_bullet(paragraph: Paragraph) -> None:
    if paragraph.kind == "item" and (bullet := BULLET.match(paragraph.lines[0].text)):
        paragraph.lines[0] = paragraph.lines[0].part(bullet.end())
