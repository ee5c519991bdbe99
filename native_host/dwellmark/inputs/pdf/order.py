"""The order in which a page's pieces of text are read."""

import numpy as np

from dwellmark.arrays import Floats, Ints

MOST_BOXES = 400  # more are a chart or a table, and keep the order in which they were drawn
_PICTURE = 60  # points of height without any text
_SLACK = 2  # points by which neighbouring columns may overlap


def reading_order(boxes: Floats, *, right_to_left: bool = False) -> list[int]:
    """The boxes' indexes in reading order. Rows are left, right, top, bottom; their order breaks ties.

    A topological sort after Breuel, "High performance document layout analysis" (2003): a box comes before
    those below it, and before those to its right unless something that spans both lies between them.
    """
    count = len(boxes)
    if not 1 < count <= MOST_BOXES:
        return list(range(count))
    left, right, top, bottom = boxes.T
    is_left_of = right[:, None] - _SLACK <= left
    is_above = ~is_left_of & ~is_left_of.T & (top[:, None] > top)
    steps = is_above.astype(np.float32)
    is_far_above = steps @ steps > 0
    is_beside = is_left_of & ~is_left_of.T
    # A picture may span the columns too. It leaves a tall gap, and the drawing order shows if it does.
    band = _bands(top, bottom)
    is_far_above |= (band[:, None] < band) & np.triu(np.ones((count, count), bool))
    precedes = is_above | ((is_beside.T if right_to_left else is_beside) & ~is_far_above.T)
    waiting = precedes.sum(axis=0)
    order = []
    for _ in range(count):
        order.append(int(waiting.argmin()))  # the minimum is above 0 only if the rules form a cycle
        waiting -= precedes[order[-1]]
        waiting[order[-1]] = 3 * count
    return order


def _bands(top: Floats, bottom: Floats) -> Ints:
    """For each box, how many tall gaps across the whole page lie above it."""
    order = np.argsort(-top)
    is_after_gap = np.minimum.accumulate(bottom[order])[:-1] - top[order][1:] > _PICTURE
    return np.append(0, np.cumsum(is_after_gap))[np.argsort(order)]
