"""The images of a PDF, as files."""

from io import BytesIO

import pypdfium2 as pdfium

from coscribe_document.errors import TooLarge
from coscribe_document.importers.draft import Draft
from coscribe_document.importers.pdf.content import Page, Word
from coscribe_document.limits import MAX_IMAGE_PIXELS, MAX_UNPACKED_BYTES


class Pictures:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._files: dict[bytes, bytes] = {}
        self._size = 0

    def add(self, image: pdfium.PdfImage, place: Word, page: Page) -> None:
        stored = bytes(image.get_data())
        if stored not in self._files:
            self._files[stored] = _file(image)
            self._size += len(self._files[stored])
        if self._size > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // 1_000_000
            raise TooLarge(f"The images of {self._draft.name} unpack to over {most} MB: split it.")
        for shown in self._draft.image(self._files[stored], "", place.right - place.left):
            place.stands_for = shown
            page.pictures.append(place)


def _file(image: pdfium.PdfImage) -> bytes:
    """Empty if it cannot be read. A JPEG comes out as it went in."""
    try:
        width, height = image.get_px_size()
        left, bottom, right, top = image.get_bounds()
        # It is drawn at the finer of its two resolutions.
        scale = max(width / (right - left), height / (top - bottom))
        if scale**2 * (right - left) * (top - bottom) > MAX_IMAGE_PIXELS:
            return b""
        if image.get_filters(skip_simple=True) == ["DCTDecode"]:
            return bytes(image.get_data(decode_simple=True))
        picture = image.get_bitmap(render=True).to_pil()
    except (pdfium.PdfiumError, ZeroDivisionError, ValueError):
        return b""
    picture.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
