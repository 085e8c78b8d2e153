"""The pictures of one document: each read or drawn once, and fitted to its place."""

from collections.abc import Callable, Mapping

from coscribe_document.causes import Explanation, explain
from coscribe_exporters.glyphs import report_missing_glyphs
from coscribe_exporters.image_kinds import embedded
from coscribe_exporters.layout.elements import Bitmap, Picture
from coscribe_exporters.notices import Notices, excerpt


class Pictures:
    def __init__(self, images: Mapping[str, bytes], max_height: float, notices: Notices) -> None:
        self._images = images
        self._max_height = max_height
        self._notices = notices
        self._read: dict[str, Bitmap | None] = {}
        self._drawn: dict[str, Bitmap | None] = {}

    def image(self, src: str) -> Bitmap | None:
        if src not in self._read:
            self._read[src] = self._load(src, _unprinted_image)
        return self._read[src]

    def logo(self, src: str) -> Bitmap | None:
        return self._load(src, _unprinted_logo)

    def diagram(self, source: str) -> Bitmap | None:
        from coscribe_exporters.layout.bitmaps import Undrawable, draw_diagram

        if source not in self._drawn:
            try:
                self._drawn[source] = draw_diagram(source)
                report_missing_glyphs(source, self._notices, in_diagram=True)
            except Undrawable as error:
                self._drawn[source] = None
                self._notices.add(
                    "bad_diagram",
                    'The diagram "{source}" {reason}, so its source is printed.',
                    source=excerpt(source),
                    reason=error.explanation,
                )
        return self._drawn[source]

    def fit(self, bitmap: Bitmap, wanted: float, room: float, alt: str) -> Picture:
        """At the width wanted, unless that overflows the room or the page."""
        scale = min(wanted / bitmap.width, room / bitmap.width, self._max_height / bitmap.height)
        width, height = (max(0.5, round(side * scale, 2)) for side in (bitmap.width, bitmap.height))
        return Picture(bitmap, width, height, self._notices.printable(alt))

    def _load(
        self, src: str, unprinted: Callable[[str, Explanation], Explanation]
    ) -> Bitmap | None:
        data = embedded(src) if src[:5].lower() == "data:" else self._images.get(src)
        if data is None:
            reason = explain("picture_not_available", "is not available")
            self._notices.add_explained("missing_image", unprinted(src, reason))
            return None
        from coscribe_exporters.layout.bitmaps import Undrawable, read_image

        try:
            return read_image(data)
        except Undrawable as error:
            self._notices.add_explained("bad_image", unprinted(src, error.explanation))
            return None


def _unprinted_image(src: str, reason: Explanation) -> Explanation:
    return explain(
        "image_not_printed",
        'The image "{src}" {reason}, so its place is marked.',
        src=excerpt(src),
        reason=reason,
    )


def _unprinted_logo(src: str, reason: Explanation) -> Explanation:
    return explain(
        "logo_not_printed",
        'The logo "{src}" {reason}, so it is left out.',
        src=excerpt(src),
        reason=reason,
    )
