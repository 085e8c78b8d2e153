"""Headers and footers: text with fields, of which an empty one leaves no trace."""

import re
from collections.abc import Mapping

from coscribe_document.front_matter import MAX_TITLE_CHARACTERS
from coscribe_exporters.fields import IN_BRACES, PAGE_FIELDS
from coscribe_exporters.layout.elements import Inline, PageNumber, Text
from coscribe_exporters.notices import Notices
from coscribe_exporters.parameters import RunningLine

_SEPARATOR = re.compile(r"(\s*[·•|—;]\s*|,\s+|\s+[-–/]\s+)")
_BRACKETED = re.compile(r"\s*(?:\([^()]*\)|\[[^][]*\]|«[^«»]*»|“[^“”]*”)")


def running_line(
    line: RunningLine, fields: Mapping[str, str], page_of_pages: str, notices: Notices
) -> list[list[Inline]]:
    parts = []
    for written in (line.left, line.center, line.right):
        kept = _without_empty_fields(written, {*PAGE_FIELDS, *filter(fields.get, fields)})
        inlines: list[Inline] = []
        pieces = IN_BRACES.split(kept.replace("{page_of_pages}", page_of_pages))
        for index, piece in enumerate(pieces):
            if index % 2 and piece in PAGE_FIELDS:
                inlines.append(PageNumber(total=piece == "pages"))
            elif words := (fields[piece][:MAX_TITLE_CHARACTERS] if index % 2 else piece):
                inlines.append(Text(re.sub(r"[\t\r\n]", " ", notices.printable(words))))
        parts.append(inlines)
    return parts if any(parts) else []


def without_page_numbers(line: RunningLine) -> RunningLine:
    """The line for a page that shows no number."""
    parts = {}
    for side, written in line:
        others = set(IN_BRACES.findall(written)).difference(PAGE_FIELDS)
        parts[side] = _without_empty_fields(written, others)
    return RunningLine(**parts)


def _without_empty_fields(written: str, filled: set[str]) -> str:
    """An empty field takes with it its brackets, the words that lead to it, and one separator."""

    def is_empty(text: str) -> bool:
        keys = IN_BRACES.findall(text)
        return bool(keys) and filled.isdisjoint(keys)

    if filled.issuperset(IN_BRACES.findall(written)):
        return written
    written = _BRACKETED.sub(lambda found: "" if is_empty(found[0]) else found[0], written)
    pieces, kept = ["", *_SEPARATOR.split(written)], ""
    for separator, phrase in zip(pieces[::2], pieces[1::2], strict=True):
        shown = ""
        # Each field with the words before it; the last one also has the words after it.
        for index, part in enumerate(re.findall(r".*?\{[\w-]+\}(?:[^{]*$)?|.+", phrase, re.S)):
            if not is_empty(part):
                shown += part.lstrip(" /:,.-–_") if index and not shown else part
        if shown.strip():
            kept += separator + shown if kept else shown.lstrip()
    return kept
