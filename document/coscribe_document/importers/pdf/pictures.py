"""The images of a PDF, as files that hold what the page shows of them and no more."""

import math
from io import BytesIO
from typing import Any

import pypdfium2 as pdfium

from coscribe_document.errors import TooLarge
from coscribe_document.importers.draft import Draft
from coscribe_document.importers.pdf.content import Page, Word
from coscribe_document.importers.pdf.drawing import Drawn
from coscribe_document.importers.pdf.sight import Sight, is_plain
from coscribe_document.limits import MAX_IMAGE_PIXELS, MAX_UNPACKED_BYTES


class Pictures:
    def __init__(self, draft: Draft, has_masks: bool) -> None:
        """`has_masks` is false if no image of the file can have transparent parts."""
        self._draft = draft
        self._has_masks = has_masks
        self._files: dict[bytes, bytes] = {}
        self._size = 0

    def file_of(self, image: pdfium.PdfImage, drawn: Drawn, sight: Sight, upright: Any) -> bytes:
        """Returns nothing if it cannot be read. `upright` is the matrix under which text reads."""
        own = image.get_matrix()
        placed = own.multiply(drawn.matrix)
        is_straight = _is_straight(own, 1) and _is_straight(placed.multiply(upright), -1)
        is_whole = sight.shows_whole(drawn)
        self._draft.omitted["left_out_cropped"] += not is_whole
        if not (is_straight and is_whole):
            return self._counted(_as_shown(image, drawn, sight, upright))
        stored = bytes(image.get_data())
        if stored not in self._files:
            self._files[stored] = self._counted(_whole(image, self._has_masks))
        return self._files[stored]

    def add(self, file: bytes, place: Word, page: Page) -> None:
        for shown in self._draft.image(file, "", place.right - place.left):
            place.stands_for = shown
            page.pictures.append(place)

    def _counted(self, file: bytes) -> bytes:
        self._size += len(file)
        if self._size > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // 1_000_000
            raise TooLarge(
                "file_images_too_large",
                "The images of {name} unpack to over {megabytes} MB: split it.",
                name=self._draft.name,
                megabytes=most,
            )
        return file


def _is_straight(matrix: Any, upward: int) -> bool:
    """Tells whether it neither turns nor flips, in a space where y grows up (1) or down (-1)."""
    is_level = abs(matrix.b) + abs(matrix.c) < 0.001 * (abs(matrix.a) + abs(matrix.d))
    return bool(is_level and matrix.a > 0 and matrix.d * upward > 0)


def _is_photo(image: pdfium.PdfImage) -> bool:
    return bool(image.get_filters(skip_simple=True) == ["DCTDecode"])


def _whole(image: pdfium.PdfImage, has_masks: bool) -> bytes:
    """Empty if it cannot be read. A JPEG with no mask comes out as it went in."""
    try:
        width, height = image.get_px_size()
        left, bottom, right, top = image.get_bounds()
        # It is drawn at the finer of its two resolutions.
        scale = max(width / (right - left), height / (top - bottom))
        if scale**2 * (right - left) * (top - bottom) > MAX_IMAGE_PIXELS:
            return b""
        if _is_photo(image) and not (has_masks and _is_masked(image)):
            return bytes(image.get_data(decode_simple=True))
        picture = image.get_bitmap(render=True).to_pil()
    except (pdfium.PdfiumError, ZeroDivisionError, ValueError):
        return b""
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _is_masked(image: pdfium.PdfImage) -> bool:
    """Its very edge is left aside, since a picture rarely fills its last pixels."""
    opacity = image.get_bitmap(render=True, scale_to_original=False).to_pil().getchannel("A")
    inner = opacity.crop((1, 1, max(opacity.width - 1, 2), max(opacity.height - 1, 2)))
    return bool(inner.getextrema()[0] < 255)


def _as_shown(image: pdfium.PdfImage, drawn: Drawn, sight: Sight, upright: Any) -> bytes:
    """Draws the page where the image shows. Empty if it cannot be read, or nothing of it shows."""
    placed = image.get_matrix().multiply(drawn.matrix)
    try:
        width, height = image.get_px_size()
        if not 0 < width * height <= MAX_IMAGE_PIXELS:
            return b""
        scale = max(width / math.hypot(placed.a, placed.b), height / math.hypot(placed.c, placed.d))
        picture = sight.photograph(drawn.area.within(drawn.window.area), scale)
    except (pdfium.PdfiumError, ZeroDivisionError):
        return b""
    if drawn.is_optional and is_plain(picture):
        return b""
    picture = picture.rotate(-math.degrees(math.atan2(upright.b, upright.a)), expand=True)
    file = BytesIO()
    picture.save(file, "JPEG" if _is_photo(image) else "PNG", quality=92, compress_level=3)
    return file.getvalue()
