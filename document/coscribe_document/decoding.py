"""A text file's bytes, in the encodings that people save."""

import math

from coscribe_document.errors import Unreadable

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(name: str, data: bytes) -> str:
    """With its BOM and its line ends."""
    from charset_normalizer import from_bytes  # A server leaves files to its workers.

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Its own ranking takes "3 °C" in UTF-8 for Windows-1252.
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise Unreadable(
            "unknown_encoding",
            "{name} is not text in UTF-8, Windows-1252, or UTF-16 with a BOM.",
            name=name,
        )
    source = "\ufeff" * match.bom + str(match)
    if "\0" in source:
        line = source.count("\n", 0, source.index("\0")) + 1
        raise Unreadable(
            "text_with_nul",
            "{name} is not text: line {line} holds a NUL, as a damaged or binary file does, or "
            "UTF-16 without a BOM.",
            name=name,
            line=line,
        )
    return source
