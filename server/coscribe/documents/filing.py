"""A stored document as a file among others: its name, and how it writes its links to them."""

import posixpath
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from coscribe.documents.names import title_of_file
from coscribe_document import links
from coscribe_document.headings import Renamed, present_fragment
from coscribe_document.readers import TEXT_SUFFIXES
from coscribe_document.tree import Node

IMAGE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
    *(".bmp", ".tif", ".tiff", ".avif", ".heic"),
)
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")
_FORBIDDEN = r'[\0-\x1f/\\<>:"|?*]' if sys.platform == "win32" else r"[\0-\x1f/\\]|(?<=^\w):"
_LONGEST_NAME_BYTES = 240


class FilePath(NamedTuple):
    """Where a document's files go, from the top folder."""

    markdown: str
    stem: str
    """The path of its other formats, without their suffix."""

    def of(self, format: str) -> str:
        return self.markdown if format == "md" else f"{self.stem}.{format}"


@dataclass(frozen=True, slots=True)
class Filing:
    name: str | None = None
    """The name of its Markdown, unless that is made from its title."""
    encoding: str = "utf-8"
    spellings: links.Spellings = field(default_factory=dict)
    renamed: Mapping[str, Renamed] = field(default_factory=dict)
    """The renamed headings of itself and of the documents that it links to, by id."""
    paths: Mapping[str, FilePath] = field(default_factory=dict)
    """The paths of itself and of those that it links to, by id, if it goes out with others."""
    kept_paths: Mapping[str, str] = field(default_factory=dict)
    """The paths of the project's files that go out with it, by id."""
    image_places: Mapping[str, str] = field(default_factory=dict)
    """For each `src` at which its image may be written, the path from its own folder."""

    def linked(self, own_id: str, tree: Node, format: str) -> Node:
        """Returns the tree with its links as a file of that format must write them."""
        return links.respelled(
            tree, self.spellings, lambda href, spelling: self.href(own_id, href, spelling, format)
        )

    def href(self, own_id: str, href: str, spelling: str | None, format: str) -> str:
        """Returns how to write one link. Markdown keeps the `spelling` while that is still true."""
        written = spelling if format == "md" and spelling else href
        file_id, fragment = links.file_address(href) or ("", "")
        if file_id in self.kept_paths:
            own = self.paths[own_id].of(format)
            return _leading_to(self.kept_paths[file_id], own, written, fragment)
        address = (own_id, href[1:]) if href.startswith("#") else links.document_address(href)
        if address is None:
            return written if file_id else href
        target_id, former = address
        fragment = present_fragment(former, self.renamed.get(target_id, {}))
        if target_id in self.paths and not href.startswith("#"):
            own = self.paths[own_id].of(format)
            return _leading_to(self.paths[target_id].of(format), own, written, fragment)
        return _ending_in(written, fragment)


def _leading_to(target: str, own: str, written: str, fragment: str) -> str:
    """Returns a link from the path `own` to `target`, as it is written if that leads there."""
    is_true = links.path_key(links.named_path(own, written) or "") == links.path_key(target)
    return _ending_in(written if is_true else links.relative_href(own, target), fragment)


def _ending_in(href: str, fragment: str) -> str:
    return href if href.partition("#")[2] == fragment else links.with_fragment(href, fragment)


def encoding_of(text: str, data: bytes) -> str:
    """Returns the encoding in which the text, with its BOM, gives those bytes."""
    return next((name for name in _ENCODINGS if text.encode(name, "replace") == data), "utf-8")


def encoded(text: str, encoding: str) -> bytes:
    """Returns the text in that encoding, or in UTF-8 if it no longer fits."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode()


def markdown_name(file_name: str | None, given_title: str | None) -> str | None:
    """Returns the name of a document's Markdown, or None if only its text gives it a name.

    It is the name of the file that the document came from, until someone gives it another.
    """
    stem, suffix = posixpath.splitext(file_name or "")
    if given_title and given_title != title_of_file(stem):
        stem = re.sub(r'[<>:"|?*]', "-", given_title)
    suffix = suffix if suffix.lower() in TEXT_SUFFIXES else ".md"
    return safe_name(stem) + suffix if stem else None


def safe_name(name: str) -> str:
    """Returns the name, changed only if it would be hidden, too long, or lead to another folder."""
    shown = re.sub(_FORBIDDEN, "-", normalize("NFC", name)).lstrip(".")
    shown = re.sub(r"^~\$", "-$", shown)  # Word's lock files start so, and are passed over.
    return shown.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore") or "_"


def image_path(own_path: str, src: str) -> str | None:
    """Returns the path that `src` names from that file, if an image may be written there."""
    path = links.named_path(own_path, src)
    if path is None or not path.lower().endswith(IMAGE_SUFFIXES):
        return None
    for part in path.split("/"):
        is_reserved = part.lower() in (".git", ".coscribe")
        if is_reserved or safe_name(part) != normalize("NFC", part).lstrip("."):
            return None
    return normalize("NFC", path)
