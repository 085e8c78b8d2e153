"""Which links lead into Coscribe, and the document that each of those names."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from coscribe_document.slugs import slug_of

_OWN_ADDRESS = re.compile(
    r"(?:https?://[^/\s]+|(?<![\w/]))/(?:[dfc]/|api/\w+/|\?(?:\w+=\w*&)*project=)[0-9a-f]{24}\b\S*"
)
"""The address of a document, a file, a conversation or a project. A server has many host names."""
_DOCUMENT_PATH = re.compile(r"/d/([\w-]+)/?")


class Target(NamedTuple):
    document_id: str
    anchor: str
    """That of a heading, or "" for the top of the page."""


def linked_document(href: str) -> Target | None:
    """Returns the document that a link which does not leave Coscribe leads to, if any.

    Every form in which a link to a document is stored must be known here.
    """
    parts = urlsplit(href)
    found = _DOCUMENT_PATH.fullmatch(parts.path)
    if found is None:
        return None
    heading = unquote(parts.fragment).lower().removeprefix("user-content-")
    return Target(found[1], slug_of(heading))


def leaves_coscribe(href: str) -> bool:
    """Tells whether a link means the same to a visitor as to its writer, and so stays as it is."""
    return bool(urlsplit(href).scheme) and not _OWN_ADDRESS.match(href)


def without_addresses(text: str) -> str:
    """Returns the text with an ellipsis in the place of each address that holds an id."""
    return _OWN_ADDRESS.sub("…", text)
