"""A PDF's pages as a document."""

import re
import threading
from collections import Counter
from functools import partial

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coscribe_document.causes import explain
from coscribe_document.errors import ScannedFile, TooLarge
from coscribe_document.importers.draft import Draft, Read
from coscribe_document.importers.pdf.blocks import Block, Bookmark, Maker, find_headings
from coscribe_document.importers.pdf.content import Line, Page, Word, lines_of
from coscribe_document.importers.pdf.extraction import Extractor, wide_string
from coscribe_document.importers.pdf.layout import lay_out
from coscribe_document.importers.pdf.margins import strip_margins
from coscribe_document.importers.pdf.paragraphs import (
    keep_what_is_no_contents,
    leadings,
    paragraphs,
)
from coscribe_document.importers.pdf.tags import Structure, Tags
from coscribe_document.importers.pdf.wording import Wording, is_raised
from coscribe_document.limits import MAX_PDF_PAGES
from coscribe_document.signatures import CUT_SHORT, damaged, encrypted

_PDFIUM = threading.Lock()
"""It must not run on two threads."""
_NO_LETTER = re.compile("[\ufffd\ue000-\uf8ff]")
_UNIT = re.compile(r"(\d*|.*/)[kcdm]?m|[xyn]|10")
"""What a raised number after it is a power of."""
_PLACE = re.compile(r"#(\d{1,9}):-?\d{1,9}")
_OCR = explain(
    "run_ocr", "run it through text recognition (OCR), or import the file that it was made from"
)


def read(name: str, data: bytes) -> Read:
    draft, tags = Draft(name), Tags()
    pages, bookmarks = _load(draft, data, tags)
    _require_text(name, pages)
    draft.omitted["scanned_pages"] = sum(each.is_scan for each in pages)
    draft.omitted["left_out_drawings"] = sum(each.is_drawn for each in pages)
    body_size = _settle_body(pages)
    draft.omitted["left_out_headers"] = strip_margins(pages, body_size)
    lines = [line for page in pages for line in lines_of(page.words)]
    if tags.fill(pages):
        structure = Structure(pages)
        blocks, notes = structure.blocks(tags.root), structure.notes
        draft.omitted["plain_formulas"] = structure.formulas
    else:
        columns, notes = lay_out(pages, body_size)
        leading = leadings([i for each in columns for i in each.held if isinstance(i, Line)])
        blocks = paragraphs(columns, leading)
        keep_what_is_no_contents(blocks)
    find_headings(blocks, bookmarks, body_size)
    places = {w.href[1:] for x in lines for w in x.words if _PLACE.fullmatch(w.href)}
    maker = Maker(draft, Wording(draft, lines), places)
    blocks += _attach_notes(draft, maker, notes, lines)
    return draft.finish(maker.nodes(blocks))


def _load(draft: Draft, data: bytes, tags: Tags) -> tuple[list[Page], list[Bookmark]]:
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            if len(document) > MAX_PDF_PAGES:
                raise TooLarge(
                    "file_too_many_pages",
                    "{name} has over {most:,} pages: split it.",
                    name=draft.name,
                    most=MAX_PDF_PAGES,
                )
            # An image's own entries are never compressed, so its mask is named in the clear.
            extractor = Extractor(document, draft, has_masks=b"Mask" in data)
            pages: list[Page] = []
            for source in document:
                pages.append(extractor.page(source, len(pages)))
                tags.add(source, pages[-1])
                source.close()
            extractor.settle_weights()
            draft.omitted["left_out_objects"] = document.count_attachments()
            return pages, [
                Bookmark(
                    place.get_index() or 0,
                    each.level + 1,
                    wide_string(raw.FPDFBookmark_GetTitle, each),
                )
                for each in document.get_toc()
                if (place := each.get_dest())
            ]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise encrypted(draft.name) from None
        raise damaged(draft.name, CUT_SHORT) from None


def _require_text(name: str, pages: list[Page]) -> None:
    # A scanner may stamp a few words on each page.
    text = "".join(word.text for page in pages if not page.is_scan for word in page.words)
    if not text and any(page.pictures or page.is_scan or page.is_drawn for page in pages):
        raise ScannedFile(
            "file_is_a_scan",
            "{name} is a scan, with pictures of its pages and no text: {way_out}.",
            name=name,
            way_out=_OCR,
        )
    if not text:
        raise damaged(name, explain("file_pages_empty", "its pages are empty"))
    if len(_NO_LETTER.findall(text)) > len(text) / 3:
        raise ScannedFile(
            "file_letters_unnamed",
            "{name} draws its letters without saying which they are: {way_out}.",
            name=name,
            way_out=_OCR,
        )


def _settle_body(pages: list[Page]) -> float:
    """The size of most of the text. If that is typewritten, then none of it is code."""
    sizes, typed = Counter[float](), Counter[bool]()
    words = [word for page in pages for word in page.words]
    for word in words:
        typed[word.font.monospaced] += len(word.text)
    for word in words:
        word.font.monospaced &= typed[True] < 9 * typed[False]
        sizes[word.size] += 0 if word.font.monospaced else len(word.text)
    return sizes.most_common(1)[0][0]


def _attach_notes(
    draft: Draft, maker: Maker, notes: list[list[Block]], lines: list[Line]
) -> list[Block]:
    """Turn raised numbers into calls. Return the notes that nothing calls."""
    labels: dict[Word, list[Block]] = {}
    left_over = []
    for note in notes:
        if note and note[0].lines:
            labels[note[0].lines[0].words[0]] = note
        else:
            left_over += note
    by_page = {(word.page, word.text.rstrip(".")): word for word in labels}
    raised = [
        word
        for line in lines
        for before, word in zip([line.words[0], *line.words], line.words, strict=False)
        if is_raised(word, line) and word not in labels and not _UNIT.fullmatch(before.text)
    ]
    called = set()
    for word in raised:
        linked = _PLACE.fullmatch(word.href)
        page = int(linked[1]) if linked else word.page
        label = by_page.get((page, word.text)) or by_page.get((page + 1, word.text))
        if label and (linked or label not in called):
            word.stands_for = draft.note(label, partial(maker.note, labels[label]))
            word.spaced = False
            called.add(label)
    return left_over + [b for label, note in labels.items() if label not in called for b in note]
