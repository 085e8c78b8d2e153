"""What a document links to, and the headings by which others can link to it."""

import posixpath
import re
from typing import NamedTuple

from coscribe_document.headings import Heading, headings_of
from coscribe_document.links import document_address, hrefs, named_path, path_key
from coscribe_document.tree import Node

_LONGEST_HREF = 500
_MOST_LINKS = 10_000
_ORIGIN = re.compile(r"^https?://[^/]+")
_KEPT_FILE = re.compile(r"/f/([\w-]{1,64})(?:\?.*)?", re.ASCII)
_DEEP_INSIDE = "folder/" * 100
"""A place from which no relative address leads outside."""


class Survey(NamedTuple):
    targets: dict[str, str]
    """For each address without its fragment, the id of a document or a kept file, or else the
    `path_key` of a file's name."""
    headings: list[Heading]


def survey_of(tree: Node) -> Survey:
    addresses = dict.fromkeys(href.partition("#")[0] for href in hrefs(tree))
    short = (href for href in addresses if len(href) <= _LONGEST_HREF and "\0" not in href)
    targets = [(href, target) for href in short if (target := _target(href))]
    return Survey(dict(targets[:_MOST_LINKS]), headings_of(tree))


def _target(href: str) -> str | None:
    path = _ORIGIN.sub("", href)
    if address := document_address(path):
        return address[0]
    if kept_file := _KEPT_FILE.fullmatch(path):
        return kept_file[1]
    name = path_key(posixpath.basename(named_path(_DEEP_INSIDE, href) or ""))
    return name if posixpath.splitext(name)[1] else None
