"""What a site holds and in which order, and the name of each of its files."""

import re
from collections.abc import Container
from itertools import chain, count
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote

from coscribe_document.terms import folded
from coscribe_exporters.site.links import without_addresses
from coscribe_exporters.site.words import Language

HOME_FILE = "index.html"
INDEX_FILE = "search-index.js"
IMAGES = "images"
_LONGEST_SLUG = 60
_RESERVED = re.compile(rf"index|{IMAGES}|con|prn|aux|nul|(com|lpt)\d")
"""The site's own names, and those that no file may have on Windows."""


class PlannedPage(NamedTuple):
    document_id: str
    slug: str
    title: str


class Plan(NamedTuple):
    title: str
    language: Language
    indexable: bool
    """Search engines may list the site."""
    pages: tuple[PlannedPage, ...]
    home_id: str | None
    """Without one of the pages as its home, the site opens on the list of them."""
    is_static: bool = False
    """The site is a folder of files, so its addresses end in `.html`."""

    @property
    def home(self) -> PlannedPage | None:
        return next((page for page in self.pages if page.document_id == self.home_id), None)

    @property
    def home_href(self) -> str:
        return HOME_FILE if self.is_static else "./"

    def href(self, page: PlannedPage) -> str:
        """Returns the page's address from any other page of the site."""
        if page.document_id == self.home_id:
            return self.home_href
        return quote(page.slug) + (".html" if self.is_static else "")


def image_folder(page: PlannedPage) -> str:
    return f"{IMAGES}/{page.slug}/"


def new_slug(title: str, taken: Container[str]) -> str:
    """Returns a name for a page's address and file, made of its title, that is not yet taken."""
    words = re.findall(r"[^\W_]+", normalize("NFC", folded(without_addresses(title))))
    stem = "-".join(words)[:_LONGEST_SLUG].strip("-") or "page"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken and not _RESERVED.fullmatch(name))
