"""The pictures of one document: each read or drawn once, and fitted to its place."""

from collections.abc import Mapping

from coscribe_exporters.glyphs import report_missing_glyphs
from coscribe_exporters.image_kinds import embedded
from coscribe_exporters.layout.elements import Bitmap, Picture
from coscribe_exporters.notices import Notices, quoted


class Pictures:
    def __init__(self, images: Mapping[str, bytes], max_height: float, notices: Notices) -> None:
        self._images = images
        self._max_height = max_height
        self._notices = notices
        self._read: dict[str, Bitmap | None] = {}
        self._drawn: dict[str, Bitmap | None] = {}

    def image(self, src: str) -> Bitmap | None:
        if src not in self._read:
            self._read[src] = self._load(src, "image", "its place is marked")
        return self._read[src]

    def logo(self, src: str) -> Bitmap | None:
        return self._load(src, "logo", "it is left out")

    def diagram(self, source: str) -> Bitmap | None:
        from coscribe_exporters.layout.bitmaps import Undrawable, draw_diagram

        if source not in self._drawn:
            try:
                self._drawn[source] = draw_diagram(source)
                report_missing_glyphs(source, self._notices, in_diagram=True)
            except Undrawable as reason:
                self._drawn[source] = None
                message = f"The diagram {quoted(source)} {reason}, so its source is printed."
                self._notices.add("bad_diagram", message)
        return self._drawn[source]

    def fit(self, bitmap: Bitmap, wanted: float, room: float, alt: str) -> Picture:
        """At the width wanted, unless that overflows the room or the page."""
        scale = min(wanted / bitmap.width, room / bitmap.width, self._max_height / bitmap.height)
        width, height = (max(0.5, round(side * scale, 2)) for side in (bitmap.width, bitmap.height))
        return Picture(bitmap, width, height, self._notices.printable(alt))

    def _load(self, src: str, noun: str, outcome: str) -> Bitmap | None:
        data = embedded(src) if src[:5].lower() == "data:" else self._images.get(src)
        if data is None:
            message = f"The {noun} {quoted(src)} is not available, so {outcome}."
            self._notices.add("missing_image", message)
            return None
        from coscribe_exporters.layout.bitmaps import Undrawable, read_image

        try:
            return read_image(data)
        except Undrawable as reason:
            message = f"The {noun} {quoted(src)} {reason}, so {outcome}."
            self._notices.add("bad_image", message)
            return None
