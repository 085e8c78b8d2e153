"""What a reader can see of a PDF's page.

A file may hold more than it shows: text under a black box, or the rest of a cropped picture.
Places and colours say what may be hidden, and only then is the page drawn, to settle it.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from coscribe_document.importers.pdf.drawing import Area, Drawn, drawn_on
from coscribe_document.limits import MAX_IMAGE_PIXELS

Colour = tuple[int, int, int, int]
"""Red, green, blue and opacity."""

_THIN = 2.5
"""In points. A line that is no thicker hides nothing."""
_TOUCHING = 1
"""In points. Things that overlap by no more only touch."""
_PALE = 245
_FAINTEST = 8
"""The least difference of a channel that the eye sees as a mark."""
_BANDS = 32
_PROOF_SCALE = 2
_MOST_PROOF_PIXELS = 8_000_000
_HIDE_NOTHING = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)


class _Cover(NamedTuple):
    """A shape, a picture or an annotation, which may hide what lies in its area."""

    order: int
    area: Area
    colour: Colour | None = None
    is_picture: bool = False


class Veil(NamedTuple):
    """What may hide some letters of one text object."""

    window: Area
    covers: list[Area]


class Sight:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._area = Area(*page.get_bbox())
        self.drawn = drawn_on(page)
        self._orders = {bytes(each.handle): order for order, each in enumerate(self.drawn)}
        self._covers: defaultdict[int, list[_Cover]] = defaultdict(list)
        """By the bands of the page that each crosses."""
        for cover in [*self._shapes(), *self._annotations()]:
            for band in self._bands(cover.area):
                self._covers[band].append(cover)

    def veil_over(self, handle: Any) -> Veil | None:
        """Returns None for a text object that is in plain sight, as nearly all are."""
        order = self._orders.get(bytes(handle))
        if order is None:
            return None
        text = self.drawn[order]
        ink = _fill_colour(handle)
        met = self._covers_of(text.area)
        above = [cover for cover in met if cover.order > order]
        # OCR lays unseen text on or under a scan. It is not lined up well enough with the scan's
        # own letters to be judged one by one.
        is_doubtful = _is_faint(text, ink) or any(cover.is_picture for cover in above)
        if is_doubtful and self._is_blank(text.area):
            return Veil(Area(0, 0, -1, -1), [])
        covers = [cover.area for cover in above if not cover.is_picture]
        covers += [cover.area for cover in met if cover.order < order and cover.colour == ink]
        if covers or text.area.within(text.window.area) != text.area:
            return Veil(text.window.area, covers)
        return None

    def hides(self, veil: Veil, letter: Area) -> bool:
        """Tells whether the letter that has this outline cannot be seen."""
        if not veil.window.holds_middle_of(letter):
            return True
        is_covered = any(cover.holds_middle_of(letter) for cover in veil.covers)
        return is_covered and self._is_blank(letter)

    def shows_whole(self, picture: Drawn) -> bool:
        """Tells whether nothing clips the picture or lies over it."""
        inner = picture.area.inset(_TOUCHING / 2)
        if picture.window.is_shaped or inner.within(picture.window.area) != inner:
            return False
        order = self._orders[bytes(picture.handle)]
        over = self._covers_of(picture.area.inset(_TOUCHING))
        return not picture.is_optional and all(cover.order <= order for cover in over)

    def photograph(self, area: Area, scale: float) -> Image.Image:
        """Draws the pixels that lie wholly in this area, at most `scale` of them to a point."""
        surface = (area.right - area.left + 1) * (area.top - area.bottom + 1)
        scale = min(scale, math.sqrt(MAX_IMAGE_PIXELS / surface))
        width = max(math.floor((area.right - area.left) * scale), 1)
        height = max(math.floor((area.top - area.bottom) * scale), 1)
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        # Unturned, a page is drawn from its top left corner, with one unit to a point.
        self._page.set_rotation(0)
        x = (self._area.left - area.left) * scale
        y = (area.top - self._area.top) * scale
        matrix = raw.FS_MATRIX(scale, 0, 0, scale, x, y)
        whole = raw.FS_RECTF(0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix, whole, raw.FPDF_ANNOT)
        picture: Image.Image = bitmap.to_pil()
        return picture.copy()

    @cached_property
    def _proof(self) -> Image.Image:
        width, height = self._page.get_size()
        most = math.sqrt(_MOST_PROOF_PIXELS / max(width * height, 1))
        return self.photograph(self._area, min(_PROOF_SCALE, most))

    def _is_blank(self, area: Area) -> bool:
        """Tells whether the page is of one colour there."""
        shown = area.within(self._area)
        if shown.is_empty:
            return False
        across = self._proof.width / (self._area.right - self._area.left)
        down = self._proof.height / (self._area.top - self._area.bottom)
        left = min(math.ceil((shown.left - self._area.left) * across), self._proof.width - 1)
        right = max(math.floor((shown.right - self._area.left) * across), left + 1)
        # A dash fills its own outline, so a pixel above and one below are looked at too.
        top = max(math.floor((self._area.top - shown.top) * down) - 1, 0)
        bottom = min(math.ceil((self._area.top - shown.bottom) * down) + 1, self._proof.height)
        return is_plain(self._proof.crop((left, top, right, bottom)))

    def _covers_of(self, area: Area) -> list[_Cover]:
        near = {cover for band in self._bands(area) for cover in self._covers.get(band, ())}
        return [cover for cover in near if not cover.area.within(area).is_empty]

    def _bands(self, area: Area) -> range:
        shown = area.within(self._area)
        if shown.is_empty:
            return range(0)
        per_point = _BANDS / (self._area.top - self._area.bottom)
        lowest = int((shown.bottom - self._area.bottom) * per_point)
        return range(lowest, int((shown.top - self._area.bottom) * per_point) + 1)

    def _shapes(self) -> Iterator[_Cover]:
        for order, each in enumerate(self.drawn):
            area = each.area.within(each.window.area)
            if each.kind == raw.FPDF_PAGEOBJ_TEXT or area.inset(_THIN / 2).is_empty:
                continue
            if each.kind != raw.FPDF_PAGEOBJ_PATH:
                yield _Cover(order, area, is_picture=each.kind == raw.FPDF_PAGEOBJ_IMAGE)
            elif _is_solid(each):
                yield _Cover(order, area, _fill_colour(each.handle))

    def _annotations(self) -> Iterator[_Cover]:
        for at in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation = raw.FPDFPage_GetAnnot(self._page, at)
            place = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, place)
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            raw.FPDFPage_CloseAnnot(annotation)
            if kind not in _HIDE_NOTHING:
                left, right = sorted((place.left, place.right))
                bottom, top = sorted((place.bottom, place.top))
                yield _Cover(len(self.drawn), Area(left, bottom, right, top))


def is_plain(image: Image.Image) -> bool:
    """Tells whether the eye would see it as of one colour."""
    extremes: Any = image.getextrema()
    return all(highest - lowest < _FAINTEST for lowest, highest in extremes)


def _fill_colour(handle: Any) -> Colour | None:
    red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
    if not raw.FPDFPageObj_GetFillColor(handle, red, green, blue, opacity):
        return None
    return red.value, green.value, blue.value, opacity.value


def _is_faint(text: Drawn, ink: Colour | None) -> bool:
    """Tells whether the text may leave no mark of its own."""
    mode = raw.FPDFTextObj_GetTextRenderMode(text.handle)
    is_pale = ink is not None and (min(ink[:3]) >= _PALE or ink[3] < _FAINTEST)
    return is_pale or text.is_optional or mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _is_solid(path: Drawn) -> bool:
    """Tells whether it is filled, or drawn as with a marker."""
    fill = ctypes.c_int()
    stroke = ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path.handle, fill, stroke)
    if fill.value or not stroke.value:
        return bool(fill.value)
    width = ctypes.c_float()
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetStrokeWidth(path.handle, width)
    raw.FPDFPageObj_GetMatrix(path.handle, own)
    placed = pdfium.PdfMatrix.from_raw(own).multiply(path.matrix)
    return width.value * math.hypot(placed.a, placed.b) > _THIN
