"""Changes as the API and the model spell them, turned into splices of a page's Markdown."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from coscribe_document.diff import Splice
from coscribe_document.editing.page import MissingTarget, Page, Span, keep_spelling

_LINE_END = re.compile(r"[ \t]*\r?\n")
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")
_ROW = re.compile(r"\|(?!.*\n[ |:]*-[-|: ]*$)", re.MULTILINE)
"""A row, unless a rule follows it and makes it the header of another table."""


@dataclass(frozen=True, slots=True)
class Replace:
    find: str
    replace: str
    under: str | None = None
    through: str | None = None
    """With it, all from `find` to the end of this quote is replaced."""


@dataclass(frozen=True, slots=True)
class Insert:
    markdown: str
    beside: str
    after: bool = True
    under: str | None = None


@dataclass(frozen=True, slots=True)
class Append:
    markdown: str
    under: str | None = None


@dataclass(frozen=True, slots=True)
class ReplaceSection:
    heading: str
    markdown: str


TextChange = Replace | Insert | Append | ReplaceSection


def splices_for(page: Page, changes: Sequence[TextChange]) -> list[Splice]:
    """In the order of the page. Each change aims at the page as it is, before any of them."""
    splices: list[Splice] = []
    additions: defaultdict[int, list[str]] = defaultdict(list)
    for change in changes:
        if isinstance(change, Replace):
            splices.append(_replacement(page, change))
        elif isinstance(change, ReplaceSection):
            start, stop = page.section(change.heading)
            splices.append(
                Splice(start, _last_character(page, stop), change.markdown.strip("\r\n"))
            )
        elif isinstance(change, Append):
            additions[_end_of_section(page, change)].append(change.markdown)
        elif change.after:
            additions[_after(page, change)].append(change.markdown)
        else:
            splices.append(_before(page, change))
    splices += [_addition(page, end, texts) for end, texts in additions.items()]
    return sorted(splices, key=lambda each: each[:2])


def _replacement(page: Page, change: Replace) -> Splice:
    text, scope = page.text, page.section(change.under)
    if not change.find.strip():
        if text.strip():
            raise MissingTarget('"find" is empty. Quote the passage, or use "append".')
        return Splice(len(text), len(text), change.replace)
    start, stop = page.find(change.find, scope)
    if change.through:
        stop = page.find(change.through, Span(stop, scope.stop)).stop
    line_start, line_end = _line_start(page, start), _LINE_END.match(text, stop)
    opens_line = not text[line_start:start].strip(" \t>")
    if not change.replace and line_end and opens_line and text[stop - 1] != "\n":
        # The line goes too: a blank one would end its table, or split its list or paragraph.
        return Splice(line_start, line_end.end(), "")
    if change.through:
        return Splice(start, stop, change.replace)
    return Splice(start, stop, keep_spelling(change.find, change.replace, text[start:stop]))


def _end_of_section(page: Page, change: Append) -> int:
    """Only a new heading goes after the subsections: other text would fall under the last one."""
    whole = change.under is None or change.markdown.lstrip().startswith("#")
    return _last_character(page, page.section(change.under, whole).stop)


def _after(page: Page, change: Insert) -> int:
    last = _last_character(page, page.find(change.beside, page.section(change.under)).stop) - 1
    start, block_end = _line_start(page, last), page.starts[page.block_at(last) + 1]
    line, *following = page.text[start:block_end].split("\n")
    if not _same_kind(line, change.markdown):
        return _last_character(page, block_end)
    end = start + len(line)
    for each in following:  # An item's own lines, and the rule under a table's header.
        inside = _indent(each) > _indent(line) or re.fullmatch(r"[ |:]*-[-|: \r]*\|\s*", each)
        if each.strip() and not inside:
            break
        end += len(each) + 1
    return _last_character(page, end)


def _before(page: Page, change: Insert) -> Splice:
    found = page.find(change.beside, page.section(change.under)).start
    start, markdown = _line_start(page, found), change.markdown.strip("\r\n")
    if _same_kind(page.text[start : found + 200], markdown):
        return Splice(start, start, f"{markdown}\n")
    start = page.starts[page.block_at(found)]
    return Splice(start, start, f"{markdown}\n\n")


def _addition(page: Page, end: int, texts: list[str]) -> Splice:
    """A row carries on a table, and an item a list. Anything else is a new block."""
    added, last_line = "", page.text[_line_start(page, end) : end]
    for text in (each.strip("\r\n") for each in texts):
        added += ("\n" if _same_kind(last_line, text) else "\n\n") + text
        last_line = text.rpartition("\n")[2]
    # It goes after the line's end, since another change may remove that line.
    if ended := _LINE_END.match(page.text, end):
        end, added = ended.end(), added[1:]
    return Splice(end, end, f"{added}\n")


def _same_kind(line: str, markdown: str) -> bool:
    return any(kind.match(line) and kind.match(markdown.lstrip("\r\n")) for kind in (_ITEM, _ROW))


def _line_start(page: Page, offset: int) -> int:
    return page.text.rfind("\n", 0, offset) + 1


def _last_character(page: Page, stop: int) -> int:
    """Just after the last thing that shows before `stop`."""
    while stop and page.text[stop - 1] in " \t\r\n":
        stop -= 1
    return stop


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
