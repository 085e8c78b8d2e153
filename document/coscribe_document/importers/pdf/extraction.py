"""The words, links, pictures and rules of each page, from PDFium."""

import ctypes
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coscribe_document.importers.draft import Draft
from coscribe_document.importers.inlines import MONOSPACED, symbol
from coscribe_document.importers.pdf.content import Font, Page, Rule, Word
from coscribe_document.importers.pdf.drawing import Area, Drawn, has_mark
from coscribe_document.importers.pdf.pictures import Pictures
from coscribe_document.importers.pdf.sight import Sight
from coscribe_document.tree import whole_characters

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|-medi$", re.IGNORECASE)
_ITALIC = re.compile(r"italic|oblique|cmti|sfti|-it$", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_NO_FONT = Font("", False, False, False)
_LINE_END_HYPHENS = (0x2, 0xFFFE)
_THIN = 2.5
_READING_DIRECTIONS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
"""In the space of a page that is shown turned by so many degrees."""
_CURVES_OF_A_DRAWING = 24
_COMMENTS = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_HIGHLIGHT)


class _Run(NamedTuple):
    """What the characters of a text object share."""

    font: Font
    size: float
    y: float
    content_id: int
    is_artifact: bool
    is_upright: bool


class Extractor:
    def __init__(self, document: pdfium.PdfDocument, draft: Draft, has_masks: bool) -> None:
        self._document, self._draft = document, draft
        self._fonts: dict[str, Font] = {}
        self._pictures = Pictures(draft, has_masks)

    def page(self, source: pdfium.PdfPage, number: int) -> Page:
        text = source.get_textpage()
        sight = Sight(source)
        upright = _upright(text.raw, source.get_rotation())
        left, top, right, bottom = _box(upright, *source.get_bbox())
        upright = upright.translate(-left, -top)
        page = Page(number, right - left, bottom - top)
        page.words = self._words(text.raw, sight, upright, self._links(source, upright), number)
        text.close()
        self._graphics(source, sight, upright, page)
        _mark_ruled_words(page)
        for at in range(raw.FPDFPage_GetAnnotCount(source)):
            kind = raw.FPDFAnnot_GetSubtype(annotation := raw.FPDFPage_GetAnnot(source, at))
            raw.FPDFPage_CloseAnnot(annotation)
            self._draft.omitted["left_out_comments"] += kind in _COMMENTS
            self._draft.omitted["left_out_forms"] += kind == raw.FPDF_ANNOT_WIDGET
        return page

    def settle_weights(self) -> None:
        """The weights of a variable font all have one name. The bold has the wider letters."""
        families = defaultdict(list)
        for font in self._fonts.values():
            families[font.name.rpartition("+")[2]].append(font)
        for fonts in families.values():
            narrowest: dict[str, float] = {}
            for font in fonts:
                narrowest |= {c: min(w, narrowest.get(c, w)) for c, w in font.widths.items()}
            for font in fonts:
                font.bold |= sum(font.widths.values()) > 1.03 * sum(
                    map(narrowest.__getitem__, font.widths)
                )

    def _words(
        self, text: Any, sight: Sight, upright: Any, links: list[tuple[Box, str]], page: int
    ) -> list[Word]:
        words: list[Word] = []
        count, rectangle = raw.FPDFText_CountChars(text), raw.FS_RECTF()
        self._draft.spend(max(count, 0))
        a, _, c, _, e, _ = upright.get()
        run, last_object, spaced = None, None, True
        near: list[tuple[Box, str]] = []
        veil = None
        was_hidden = False
        for at in range(count):
            code = raw.FPDFText_GetUnicode(text, at)
            if code in (0x20, 0x9, 0xA, 0xD):
                spaced |= code in (0x20, 0x9)
                continue
            source = raw.FPDFText_GetTextObject(text, at)
            is_new = bytes(source) != last_object
            if is_new or run is None:
                run, last_object = self._run(text, at, source, upright), bytes(source)
                near = [each for each in links if each[0][1] <= run.y - run.size / 3 <= each[0][3]]
                veil = sight.veil_over(source)
            if veil and sight.hides(veil, _outline(text, at)):
                self._draft.omitted["left_out_hidden"] += not was_hidden
                was_hidden = True
                spaced = True
                continue
            was_hidden = False
            raw.FPDFText_GetLooseCharBox(text, at, rectangle)
            left = a * rectangle.left + c * rectangle.top + e
            right = a * rectangle.right + c * rectangle.bottom + e
            left, right = (left, right) if left <= right else (right, left)
            middle = (left + right) / 2
            href = next((h for box, h in near if box[0] <= middle <= box[2]), "") if near else ""
            letter = chr(code) if 0x20 < code < 0xD800 else _unusual(code, run.font)
            if letter not in run.font.widths and run.is_upright and letter.isalpha():
                run.font.widths[letter] = _advance(source, letter)
            last = words[-1] if words else None
            is_apart = last and left - last.right >= 0.2 * run.size and run.is_upright
            if last and not (is_new or spaced or is_apart) and href == last.href:
                last.text, last.right = last.text + letter, max(right, last.right)
                last.left = min(left, last.left)
                continue
            words.append(Word(letter, left, right, run.y, run.size, run.font, page, spaced, href))
            words[-1].content_id, words[-1].is_artifact = run.content_id, run.is_artifact
            spaced = False
        for word in words:
            if not word.text.isascii():  # PDFium gives the halves of an emoji one by one.
                word.text = unicodedata.normalize("NFC", whole_characters(word.text))
        return [
            each for each in words if math.isfinite(each.left + each.right + each.y + each.size)
        ]

    def _run(self, text: Any, at: int, source: Any, upright: Any) -> _Run:
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(text, at, matrix)
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        size = abs(raw.FPDFText_GetFontSize(text, at)) * math.hypot(matrix.c, matrix.d)
        return _Run(
            self._font(raw.FPDFTextObj_GetFont(source)) if source else _NO_FONT,
            round(size, 1) if size >= 1 else 10.0,
            upright.on_point(x.value, y.value)[1],
            raw.FPDFPageObj_GetMarkedContentID(source),
            has_mark(source, "Artifact"),
            upright.a * matrix.a + upright.c * matrix.b > 0.9 * math.hypot(matrix.a, matrix.b),
        )

    def _font(self, source: Any) -> Font:
        buffer = ctypes.create_string_buffer(200)
        raw.FPDFFont_GetBaseFontName(source, buffer, len(buffer))
        name = buffer.value.decode("latin-1")
        if name not in self._fonts:
            flags, plain = max(raw.FPDFFont_GetFlags(source), 0), name.rpartition("+")[2]
            self._fonts[name] = Font(
                name,
                bool(_BOLD.search(plain) or flags & _BOLD_FLAG),
                bool(_ITALIC.search(plain) or flags & _ITALIC_FLAG),
                bool(MONOSPACED.search(plain)),
            )
        return self._fonts[name]

    def _links(self, source: pdfium.PdfPage, upright: Any) -> list[tuple[Box, str]]:
        """One within the file leads to `#PAGE:Y`, with the y of the file."""
        links = []
        at, link, area = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(source, at, ctypes.byref(link)):
            action = raw.FPDFLink_GetAction(link)
            if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
                buffer = ctypes.create_string_buffer(8000)
                raw.FPDFAction_GetURIPath(self._document, action, buffer, len(buffer))
                href = buffer.value.decode(errors="replace")
            elif place := raw.FPDFLink_GetDest(self._document, link):
                href = self._place(place)
            else:
                continue
            raw.FPDFLink_GetAnnotRect(link, area)
            areas, quad = [], raw.FS_QUADPOINTSF()
            for index in range(raw.FPDFLink_CountQuadPoints(link)):
                raw.FPDFLink_GetQuadPoints(link, index, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3), (quad.y1, quad.y2, quad.y3)
                areas.append((min(xs), min(ys), max(xs), max(ys)))
            whole = (area.left, area.bottom, area.right, area.top)
            links += [(_box(upright, *each), href) for each in areas or [whole]]
        return links

    def _place(self, place: Any) -> str:
        page = raw.FPDFDest_GetDestPageIndex(self._document, place)
        flags = [ctypes.c_int() for _ in range(3)]
        x, y, zoom = (ctypes.c_float() for _ in range(3))
        raw.FPDFDest_GetLocationInPage(place, *flags, x, y, zoom)
        if not 0 <= page < len(self._document):
            return ""
        top = self._document.get_page_size(page)[1] - y.value if flags[1].value else 0
        return f"#{page}:{top:.0f}"

    def _graphics(self, source: pdfium.PdfPage, sight: Sight, upright: Any, page: Page) -> None:
        curves = 0
        for drawn in sight.drawn:
            if drawn.kind == raw.FPDF_PAGEOBJ_PATH:
                path = pdfium.PdfObject(drawn.handle, page=source, pdf=source.pdf)
                matrix = path.get_matrix().multiply(drawn.matrix).multiply(upright)
                curves += _add_rules(path, matrix, page)
            elif drawn.kind == raw.FPDF_PAGEOBJ_IMAGE:
                image = pdfium.PdfObject(drawn.handle, page=source, pdf=source.pdf)
                self._picture(image, drawn, sight, upright, page)
        page.is_drawn = curves >= _CURVES_OF_A_DRAWING

    def _picture(self, image: Any, drawn: Drawn, sight: Sight, upright: Any, page: Page) -> None:
        shown = drawn.area.within(drawn.window.area)
        if shown.is_empty:
            self._draft.omitted["left_out_hidden"] += 1
            return
        left, top, right, bottom = _box(upright, *shown)
        if not (2 < right - left < 1e5 and 2 < bottom - top < 1e5):
            return
        fills_page = (right - left) * (bottom - top) > 0.7 * page.width * page.height
        if fills_page and len(page.words) >= 8:  # It is a background, or a scan read by OCR.
            return
        page.is_scan |= fills_page
        place = Word("", left, right, top, 10, _NO_FONT, page.number, True)
        place.content_id = raw.FPDFPageObj_GetMarkedContentID(image)
        self._pictures.add(self._pictures.file_of(image, drawn, sight, upright), place, page)


def _advance(source: Any, letter: str) -> float:
    width = ctypes.c_float()
    raw.FPDFFont_GetGlyphWidth(raw.FPDFTextObj_GetFont(source), ord(letter), 1, width)
    return width.value


def _unusual(code: int, font: Font) -> str:
    if code in _LINE_END_HYPHENS:
        return "-"
    if 0xF000 <= code <= 0xF0FF:
        return symbol(font.name.rpartition("+")[2], code) or chr(code)
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", chr(code))
    return chr(code) if 0x20 < code <= 0x10FFFF else "\ufffd"


def wide_string(read: Callable[..., int], *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(read(*arguments, None, 0))
    read(*arguments, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def _outline(text: Any, at: int) -> Area:
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharBox(text, at, left, right, bottom, top)
    return Area(left.value, bottom.value, right.value, top.value)


def _upright(text: Any, rotation: int) -> Any:
    """The matrix under which most of a page's text reads from left to right, and y grows down."""
    count, matrix, turns = (
        raw.FPDFText_CountChars(text),
        raw.FS_MATRIX(),
        Counter[tuple[int, int]](),
    )
    for at in range(0, count, count // 25 + 1):
        if raw.FPDFText_GetMatrix(text, at, matrix) and not raw.FPDFText_IsGenerated(text, at):
            is_level = abs(matrix.a) >= abs(matrix.b)
            sign = 1 if (matrix.a if is_level else matrix.b) >= 0 else -1
            turns[(sign, 0) if is_level else (0, sign)] += 1
    cos, sin = turns.most_common(1)[0][0] if turns else _READING_DIRECTIONS[rotation]
    return pdfium.PdfMatrix(cos, sin, sin, -cos, 0, 0)


def _box(matrix: Any, *rectangle: float) -> Box:
    left, top, right, bottom = matrix.on_rect(*rectangle)
    return left, top, right, bottom


def _add_rules(path: Any, matrix: Any, page: Page) -> int:
    """Stroked lines, and filled shapes that are thin. Return how many curves and slopes it has."""
    fill, stroke, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    shapes: list[list[tuple[float, float]]] = []
    for at in range(min(raw.FPDFPath_CountSegments(path), 5000)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not shapes or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    curves = 0
    for shape in shapes:
        curves += sum(abs(p[0] - q[0]) > 0.5 and abs(p[1] - q[1]) > 0.5 for p, q in pairwise(shape))
        for points in pairwise(shape) if stroke.value else [shape]:
            xs, ys = sorted(each[0] for each in points), sorted(each[1] for each in points)
            if not all(-1e4 < each < 1e5 for each in (*xs, *ys)):
                continue
            if ys[-1] - ys[0] <= _THIN < xs[-1] - xs[0]:
                page.across.append(Rule((ys[0] + ys[-1]) / 2, xs[0], xs[-1]))
            elif xs[-1] - xs[0] <= _THIN < ys[-1] - ys[0]:
                page.down.append(Rule((xs[0] + xs[-1]) / 2, ys[0], ys[-1]))
    return curves


def _mark_ruled_words(page: Page) -> None:
    """A rule that starts and ends with words underlines them or strikes them out."""
    by_height = defaultdict(list)
    for word in page.words:
        by_height[word.y // 8].append(word)
    for rule in page.across[:2000]:
        near = [w for step in (-1, 0, 1) for w in by_height.get(rule.at // 8 + step, ())]
        under = [w for w in near if rule.start < (w.left + w.right) / 2 < rule.end]
        for name, low, high in (("strike", -0.45, -0.18), ("underline", 0, 0.2)):
            ruled = [w for w in under if low <= (rule.at - w.y) / w.size <= high]
            if (
                ruled
                and max(ruled[0].left - rule.start, rule.end - ruled[-1].right) < ruled[0].size / 2
            ):
                for word in ruled:
                    word.marks = (*{*word.marks, name},)
