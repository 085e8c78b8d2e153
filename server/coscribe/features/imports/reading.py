"""Reading an uploaded file, as worker processes do it."""

import sys
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from coscribe.documents.seeds import Seed, seed_tree
from coscribe.features.images import cleaning
from coscribe_document.digest import Piece
from coscribe_document.editing.page import Page
from coscribe_document.editing.parts import parts
from coscribe_document.errors import DocumentError, Notice, TooLarge, Unreadable, notice
from coscribe_document.importers.html.crops import awaiting_crop, with_crops_applied
from coscribe_document.markdown import MarkdownView, read_markdown
from coscribe_document.readers import Imported, read_file
from coscribe_exporters.export import image_sources

LONGEST_ATTACHMENT = 2_000_000
_PIECE_BYTES = 1500
_MOST_MEMORY = 4_000_000_000


class Read(NamedTuple):
    seed: Seed
    images: dict[str, tuple[bytes, str]]
    """The images that the file held, cleaned, each with its suffix."""
    wanted: list[str]
    """The `src` of the others."""
    to_crop: list[str]
    """Those of `wanted` of which only a part may be kept."""


def read(name: str, data: bytes, to_crop: Mapping[str, bytes] | None = None) -> Read:
    """Reads a file into the seed of a document, and cleans the images that it holds.

    `to_crop` has the files that a first reading asked for under that name, if any.
    """
    file = with_crops_applied(_read_within_memory(name, data), to_crop or {})
    cleaned = {}
    notices = list(file.notices)
    for src, held in file.images.items():
        try:
            cleaned[src] = cleaning.clean(held)
        except DocumentError:
            notices.append(image_not_kept(src))
    seed = seed_tree(file.tree, PurePosixPath(name).stem, file.source, notices)
    wanted = sorted(image_sources(file.tree) - file.images.keys())
    return Read(seed, cleaned, wanted, awaiting_crop(file))


def image_not_kept(src: str) -> Notice:
    return notice("image_not_kept", 'The image "{src:.100}" is missing or unreadable.', src=src)


def pieces_of_file(name: str, data: bytes) -> tuple[list[Piece], list[Notice]]:
    file = _read_within_memory(name, data)
    return pieces(file), file.notices


def pieces_of_text(markdown: str) -> list[Piece]:
    _require_short(markdown)
    return pieces(Imported(*read_markdown(markdown), markdown))


def pieces(file: Imported) -> list[Piece]:
    """Cuts the file's Markdown into pieces, kept in order since a model may be asked to copy some
    of it.
    """
    page = Page(file.tree, MarkdownView(file.source))
    _require_short(page.text)
    spans = parts(page, _PIECE_BYTES)
    if not spans:
        raise Unreadable("nothing_to_attach", "There is no text to attach.")
    return [Piece(" > ".join(page.path_at(span.start)[-2:])[:200], page.at(span)) for span in spans]


def _read_within_memory(name: str, data: bytes) -> Imported:
    """Reads the file, on Linux under a memory limit: nothing else bounds what PDFium unpacks."""
    if sys.platform != "linux":
        return read_file(name, data)
    import resource

    limits = resource.getrlimit(resource.RLIMIT_DATA)
    if not 0 <= limits[0] <= _MOST_MEMORY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, limits[1]))
    try:
        return read_file(name, data)
    except MemoryError:
        raise TooLarge(
            "file_needs_too_much_memory",
            "Reading {name} takes more memory than it may have.",
            name=name,
        ) from None
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, limits)


def _require_short(text: str) -> None:
    if len(text) > LONGEST_ATTACHMENT:
        raise TooLarge(
            "attachment_too_long",
            "An attachment holds {most:,} characters at most. Import it into a project instead.",
            most=LONGEST_ATTACHMENT,
        )
