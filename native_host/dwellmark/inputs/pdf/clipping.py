"""Which parts of a page's text can be seen. A file keeps the text that cropping and clipping hide."""

import ctypes
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pypdfium2
from pypdfium2 import raw

from dwellmark.arrays import Bools, Floats, Ints

_MOST_CORNERS = 200  # an outline with more, such as a coast on a map, is taken to hide nothing


def by_address(function: Any, result: Any, *arguments: Any) -> Any:
    """The same C function, with plain numbers for handles: several times quicker to call."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, ctypes.c_size_t, *arguments))


_count_in_page = by_address(raw.FPDFPage_CountObjects, ctypes.c_int)
_object_in_page = by_address(raw.FPDFPage_GetObject, ctypes.c_size_t, ctypes.c_int)
_count_in_form = by_address(raw.FPDFFormObj_CountObjects, ctypes.c_int)
_object_in_form = by_address(raw.FPDFFormObj_GetObject, ctypes.c_size_t, ctypes.c_ulong)
_type_of = by_address(raw.FPDFPageObj_GetType, ctypes.c_int)
_fill_matrix = by_address(raw.FPDFPageObj_GetMatrix, ctypes.c_int, ctypes.c_void_p)
_clip_of = by_address(raw.FPDFPageObj_GetClipPath, ctypes.c_size_t)
_count_paths = by_address(raw.FPDFClipPath_CountPaths, ctypes.c_int)
_count_corners = by_address(raw.FPDFClipPath_CountPathSegments, ctypes.c_int, ctypes.c_int)
_corner_at = by_address(raw.FPDFClipPath_GetPathSegment, ctypes.c_size_t, ctypes.c_int, ctypes.c_int)
_corner_type = by_address(raw.FPDFPathSegment_GetType, ctypes.c_int)
_fill_point = by_address(raw.FPDFPathSegment_GetPoint, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)


class Windows:
    """The page's crop box, and the clipping paths ("outlines") of each of its text objects."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._crop_box = page.get_bbox()
        self.to_page: dict[int, Floats] = {}  # for each text object, the matrix from its form to the page
        self._edges: dict[int, Floats] = {}  # of each outline, by the address of its first corner
        self._clipped: dict[tuple[int, ...], list[int]] = defaultdict(list)  # text objects, by their outlines
        handle = ctypes.cast(page.raw, ctypes.c_void_p).value
        self._visit(map(partial(_object_in_page, handle), range(_count_in_page(handle))), np.eye(3), ())

    def show(self, boxes: Floats, objects: Ints) -> Bools:
        """Whether the middle of each box (two opposite corners) of these text objects can be seen."""
        x, y = (boxes[:, :2] + boxes[:, 2:]).T / 2
        left, bottom, right, top = self._crop_box
        is_shown: Bools = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        order = np.argsort(objects)
        in_order = objects[order]
        for outlines, clipped in self._clipped.items():
            handles = np.array(clipped, objects.dtype)
            spans = zip(in_order.searchsorted(handles), in_order.searchsorted(handles, "right"), strict=True)
            within = np.concatenate([order[start:end] for start, end in spans])
            for outline in outlines:
                is_shown[within] &= _is_inside(self._edges[outline], x[within], y[within])
        return is_shown

    def _visit(self, objects: Iterator[int], to_page: Floats, around: tuple[int, ...]) -> None:
        """Records each text object's matrix and clips, recursing into form XObjects.

        PDFium limits how deeply forms nest, and counts a form's bounding box among its objects' clips.
        """
        for each in objects:
            kind = _type_of(each)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self.to_page[each] = to_page
                if outlines := around + self._outlines(each, to_page):
                    self._clipped[outlines].append(each)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                matrix = np.zeros((3, 2), np.float32)
                _fill_matrix(each, matrix.ctypes.data)
                self._visit(
                    map(partial(_object_in_form, each), range(_count_in_form(each))),
                    np.column_stack((_finite(matrix), (0, 0, 1))) @ to_page,
                    around + self._outlines(each, to_page),
                )

    def _outlines(self, drawn: int, to_page: Floats) -> tuple[int, ...]:
        clip, outlines = _clip_of(drawn), []
        for path in range(_count_paths(clip)):
            if 0 < (count := _count_corners(clip, path)) <= _MOST_CORNERS:
                outlines.append(first := _corner_at(clip, path, 0))
                if first not in self._edges:
                    self._edges[first] = _edges(partial(_corner_at, clip, path), count, to_page)
        return tuple(outlines)


def _finite(numbers: Any) -> Floats:
    return np.asarray(np.nan_to_num(numbers).clip(-1e6, 1e6), float)


def _edges(corner_at: Callable[[int], int], count: int, to_page: Floats) -> Floats:
    """A row for each edge: x and y of its start and of its end. A curve's control points count as corners."""
    points, following, first = np.ones((count, 3), np.float32), list(range(1, count + 1)), 0
    for index in range(count):
        corner, address = corner_at(index), points[index].ctypes.data
        _fill_point(corner, address, address + 4)
        if index and _corner_type(corner) == raw.FPDF_SEGMENT_MOVETO:
            following[index - 1], first = first, index  # this closes the part before it
    following[-1] = first
    placed = _finite(_finite(points) @ to_page)[:, :2]
    return np.hstack((placed, placed[following]))


def _is_inside(edges: Floats, x: Floats, y: Floats) -> Bools:
    """Point-in-polygon by the nonzero winding rule.

    PDFium does not tell a clip's fill rule, and this one hides less text than even-odd.
    """
    winding = np.zeros(len(x), int)
    for x0, y0, x1, y1 in edges[edges[:, 1] != edges[:, 3]].tolist():
        crosses = ((y0 <= y) != (y1 <= y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        winding += crosses if y1 > y0 else -crosses.astype(int)
    return np.not_equal(winding, 0)
