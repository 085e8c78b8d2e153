"""Where a link may lead from an exported file."""

import re
from urllib.parse import quote, urlsplit, urlunsplit

from coscribe_document.causes import explain
from coscribe_exporters.layout.outline import Outline
from coscribe_exporters.notices import Notices, excerpt

MAX_CHARACTERS = 2000
"""Word opens no longer address."""
_SCHEMES = ("", "http", "https", "mailto", "tel", "ftp")


def link_target(href: str, outline: Outline, notices: Notices) -> str | None:
    """A well-formed URL or `#anchor`; None if the link has to print as plain text."""
    href = href.strip()
    if href in ("", "#"):
        return None
    if href.startswith("#"):
        if anchor := outline.anchor_for(href[1:]):
            return f"#{anchor}"
        if href.lower() == "#top":
            return None
        reason = explain("link_matches_no_heading", "matches no heading")
    else:
        try:
            return _well_formed(href)
        except ValueError:
            reason = explain("link_not_allowed", "is not an address that a document may open")
    notices.add(
        "bad_link",
        'The link to "{href}" {reason}, so only its text is printed.',
        href=excerpt(href),
        reason=reason,
    )
    return None


def _well_formed(href: str) -> str:
    """Word refuses a whole file for one malformed address."""
    parts = urlsplit(href)
    scheme = parts.scheme or ("https" if parts.netloc else "")
    host = parts.netloc if parts.netloc.isascii() else parts.netloc.encode("idna").decode()
    sound_host = re.fullmatch(r"([\w.~:+-]+@)?([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", host)
    if scheme not in _SCHEMES or ((host or scheme in ("http", "https", "ftp")) and not sound_host):
        raise ValueError(href)
    path = _escaped(parts.path) if scheme else _escaped(parts.path).replace(":", "%3A")
    url = urlunsplit((scheme, host, path, _escaped(parts.query), _escaped(parts.fragment)))
    # Leading backslashes would name a network share.
    if not 0 < len(url) <= MAX_CHARACTERS or url.startswith(("#", "//")) or href[0] == "\\":
        raise ValueError(href)
    return url


def _escaped(part: str) -> str:
    return quote(re.sub(r"%(?![\da-fA-F]{2})", "%25", part), safe="%/?:@!$&'()*+,;=")
