"""What goes with deleted words: their emptied emphasis, line, item or row."""

import re

from coscribe_document.diff import Splice, splice
from coscribe_document.editing.insertions import ITEM, LINE_END
from coscribe_document.editing.page import Page, Span
from coscribe_document.schema import SCHEMA

_EMPHASIS = ("**", "__", "~~", "*", "_", "`")
_HEADING_SIGN = re.compile(r"[ \t>]*#{1,6}[ \t]+")
_ROW_END = re.compile(r"[ \t|]*(?=\r?\n|\Z)")
_NUMBERED = re.compile(r"(?:[ \t>\r]*\n)*(?P<prefix>[ \t>]*)(?P<number>\d+)[.)][ \t]")
_CODE_MARGIN = 4


def removal(page: Page, span: Span) -> Splice:
    """A line left empty goes too: it would end its table, or split its list or paragraph."""
    text = page.text
    block = page.tree.content[page.block_at(span.start)]
    is_prose = block.type not in SCHEMA.verbatim_types
    start, stop = _with_emphasis(text, span) if is_prose else span
    line_start = text.rfind("\n", 0, start) + 1
    lead = text[line_start:start]
    if ITEM.fullmatch(lead) and page.trimmed(stop) > start and text[stop - 1] == "\n":
        stop = page.trimmed(stop)  # The marker would join the next line.
    if block.type == "table" and "|" in text[start:stop] and not lead.strip(" \t|"):
        row_end = _ROW_END.match(text, stop)
        if row_end and text[stop - 1] != "\n" and line_start > page.starts[page.block_at(start)]:
            lead, stop = "", row_end.end()
    line_end = LINE_END.match(text, stop)
    end = line_end.end() if line_end else stop
    if item := ITEM.fullmatch(lead):
        lead = lead if _goes_on(item, text[end : end + 200].partition("\n")[0]) else ""
    elif is_prose and _HEADING_SIGN.fullmatch(lead):
        lead = ""
    ends_line = (line_end or stop == len(text)) and text[stop - 1] != "\n"
    if ends_line and not lead.strip(" \t>"):
        return Splice(line_start, end, "")
    return Splice(start, stop, "")


def _with_emphasis(text: str, span: Span) -> Span:
    """Returns the span with the signs of emphasis that hold nothing else."""
    start, stop = span
    while sign := next(
        (s for s in _EMPHASIS if text.endswith(s, 0, start) and text.startswith(s, stop)), ""
    ):
        start, stop = start - len(sign), stop + len(sign)
    # Signs that touch other words close and open the emphasis of those.
    outside = text[max(start - 1, 0) : start] + text[stop : stop + 1]
    return span if any(map(str.isalnum, outside)) else Span(start, stop)


def _goes_on(item: re.Match[str], following: str) -> bool:
    """Whether the next line needs the item's marker. Items that are nested in it do without."""
    margin = len(following) - len(following.lstrip(" \t>")) - len(item["prefix"])
    return margin > 0 and not (ITEM.match(following) and margin < _CODE_MARGIN)


def with_first_numbers_kept(page: Page, splices: list[Splice]) -> list[Splice]:
    """A list starts at its first item's number, so a removed item hands its own to the next."""
    splices = list(splices)
    kept: list[Splice] = []
    removed: re.Match[str] | None = None
    for index, each in enumerate(splices):
        kept.append(each)
        if each.text or not page.text.endswith("\n", each.start, each.stop):
            removed = None
            continue
        removed = removed or _numbered_item(page, each.start)
        heir = _NUMBERED.match(page.text, each.stop)
        later = splices[index + 1] if index + 1 < len(splices) else None
        if later and not later.text and not page.text[each.stop : later.start].strip():
            continue  # The next line goes too.
        if removed and heir and _are_siblings(page, removed, heir):
            if not later or later.start >= heir.end("number"):
                kept.append(Splice(*heir.span("number"), removed["number"]))
            elif (new := _NUMBERED.match(later.text)) and new["number"] == heir["number"]:
                number = Splice(*new.span("number"), removed["number"])
                splices[index + 1] = later._replace(text=splice(later.text, [number]))
        removed = None
    return kept


def _numbered_item(page: Page, offset: int) -> re.Match[str] | None:
    block = page.tree.content[page.block_at(offset)]
    if block.type in SCHEMA.verbatim_types or (offset and page.text[offset - 1] != "\n"):
        return None
    return _NUMBERED.match(page.text, offset)


def _are_siblings(page: Page, one: re.Match[str], other: re.Match[str]) -> bool:
    """Whether both are items of one list, rather than numbered lines of its code."""
    index = page.block_at(one.start("number"))
    if one["prefix"] != other["prefix"] or index != page.block_at(other.start("number")):
        return False
    line = page.text[one.start("number") : page.text.find("\n", one.end())].rstrip()
    inside = page.tree.content[index].walk() if one["prefix"] else ()
    return not any(each.type == "codeBlock" and line in each.plain_text() for each in inside)
