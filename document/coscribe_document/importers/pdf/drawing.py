"""The objects that a PDF's page draws, in order, each with its place and what clips it."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_MOST_SEGMENTS = 5000


class Area(NamedTuple):
    """A rectangle in the page's own space, where y grows upward."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def is_empty(self) -> bool:
        return not (self.left < self.right and self.bottom < self.top)

    def within(self, other: "Area") -> "Area":
        """Returns the part that both cover, which may be empty."""
        return Area(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def inset(self, margin: float) -> "Area":
        """Returns it smaller by this on each side, or larger if that is negative."""
        return Area(
            self.left + margin, self.bottom + margin, self.right - margin, self.top - margin
        )

    def holds_middle_of(self, other: "Area") -> bool:
        x = (other.left + other.right) / 2
        y = (other.bottom + other.top) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Window(NamedTuple):
    """Where an object may show."""

    area: Area
    is_shaped: bool = False
    """It is no plain rectangle, and `area` only surrounds it."""


class Drawn(NamedTuple):
    """A text, a path, an image or a shading."""

    handle: Any
    kind: int
    matrix: Any
    """From the space of the form that holds it to the page's."""
    area: Area
    window: Window
    is_optional: bool
    """It belongs to a layer, which may be turned off."""


def drawn_on(page: pdfium.PdfPage) -> list[Drawn]:
    """Lists the objects from the lowest to the topmost, with those of forms in their place."""
    handles = (raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page)))
    return list(_drawn(handles, pdfium.PdfMatrix(), Window(Area(*page.get_bbox())), False))


def has_mark(handle: Any, name: str) -> bool:
    """Tells whether the object lies in marked content whose tag starts so."""
    for at in range(raw.FPDFPageObj_CountMarks(handle)):
        buffer = (ctypes.c_ushort * 16)()
        mark = raw.FPDFPageObj_GetMark(handle, at)
        raw.FPDFPageObjMark_GetName(mark, buffer, 32, ctypes.c_ulong())
        if bytes(buffer).startswith(name.encode("utf-16-le")):
            return True
    return False


def _drawn(handles: Iterator[Any], matrix: Any, around: Window, in_layer: bool) -> Iterator[Drawn]:
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        window = _window(handle, matrix, around)
        is_optional = in_layer or has_mark(handle, "OC")
        if kind == raw.FPDF_PAGEOBJ_FORM:
            own = raw.FS_MATRIX()
            raw.FPDFPageObj_GetMatrix(handle, own)
            count = raw.FPDFFormObj_CountObjects(handle)
            inside = iter([raw.FPDFFormObj_GetObject(handle, at) for at in range(count)])
            placed = pdfium.PdfMatrix.from_raw(own).multiply(matrix)
            yield from _drawn(inside, placed, window, is_optional)
            continue
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(handle, *edges)
        area = Area(*matrix.on_rect(*(edge.value for edge in edges)))
        yield Drawn(handle, kind, matrix, area, window, is_optional)


def _window(handle: Any, matrix: Any, around: Window) -> Window:
    """Narrows the window of the object's page or form by the object's own clipping paths."""
    window = around
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        if not 0 < count <= _MOST_SEGMENTS:
            window = window._replace(is_shaped=True)
            continue
        segments = (raw.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count))
        points = [matrix.on_point(*_point(segment)) for segment in segments]
        xs = [x for x, _ in points]
        ys = [y for _, y in points]
        area = window.area.within(Area(min(xs), min(ys), max(xs), max(ys)))
        window = Window(area, window.is_shaped or not _is_rectangle(points))
    return window


def _point(segment: Any) -> tuple[float, float]:
    x = ctypes.c_float()
    y = ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _is_rectangle(points: list[tuple[float, float]]) -> bool:
    sides = pairwise([*points, points[0]])
    is_square_on = all(min(abs(p[0] - q[0]), abs(p[1] - q[1])) < 0.1 for p, q in sides)
    return is_square_on and len(points) <= 5
