"""Where new Markdown goes: a row in its table, an item in its list, the rest between blocks."""

import re
from textwrap import dedent

from coscribe_document.diff import Splice
from coscribe_document.editing.page import Page, Span

ITEM = re.compile(r"(?P<prefix>[ \t>]*)(?P<marker>[-*+]|\d+[.)])[ \t]+(?:\[[ xX]\] )?")
TABLE_RULE = re.compile(r"[ |:]*-[-|: \r]*")
LINE_END = re.compile(r"[ \t]*\r?\n")


def is_rows(markdown: str) -> bool:
    """Rows with no header of their own."""
    lines = markdown.strip().splitlines() or [""]
    return all("|" in each and not TABLE_RULE.fullmatch(each) for each in lines)


def insertion(page: Page, quote: Span, markdown: str, after: bool) -> Splice:
    offset = page.trimmed(quote.stop) - 1 if after else quote.start
    index = page.block_at(offset)
    block, lines = page.tree.content[index], page.lines(index)
    at = max(number for number, line in enumerate(lines) if line.start <= offset)
    if block.type == "table" and is_rows(markdown) and not page.at(lines[0]).startswith("<"):
        return _after(page, lines[max(at if after else at - 1, 1)].stop, markdown.strip())
    if block.type not in ("codeBlock", "htmlBlock") and (
        found := _item(page, lines[: at + 1], markdown)
    ):
        first, item = found
        items = _like(item, markdown)
        if not after:
            return Splice(lines[first].start, lines[first].start, f"{items}\n")
        last = first
        for number, line in enumerate(lines[first + 1 :], first + 1):
            text, other = page.at(line), ITEM.match(page.at(line))
            depth = len(text) - len(text.lstrip(" \t>"))
            if text.strip(" \t>") and depth <= len(item["prefix"]) and (other or last < number - 1):
                break
            last = number if text.strip(" \t>") else last
        return _after(page, lines[last].stop, items)
    if after:
        return _after(page, page.starts[index + 1], f"\n{markdown}")
    return Splice(page.starts[index], page.starts[index], f"{markdown}\n\n")


def addition(page: Page, section: Span, markdown: str) -> Splice:
    """A row, or an item numbered above 1, can only mean the section's last table or list."""
    end = page.trimmed(section.stop)
    if not end:
        return Splice(len(page.text), len(page.text), markdown)
    item, last = ITEM.match(markdown), page.block_at(end - 1)
    counts_on = item and item["marker"][:-1] not in ("", "1")
    kind = "orderedList" if counts_on else "table" if not item and is_rows(markdown) else None
    inside = range(last, page.block_at(section.start) - 1, -1)
    index = next((each for each in inside if page.tree.content[each].type == kind), last)
    lines = page.lines(index)
    if item and not item["prefix"]:  # It follows the last outer item, not one nested in that.
        lines = [line for line in lines if _is_outer_item(page.at(line))] or lines
    return insertion(page, lines[-1], markdown, after=True)


def _is_outer_item(line: str) -> bool:
    item = ITEM.match(line)
    return bool(item and not item["prefix"])


def _item(page: Page, lines: list[Span], markdown: str) -> tuple[int, re.Match[str]] | None:
    """The nearest item, going up, that the new one can be a sibling of, or a child if indented."""
    new = ITEM.match(markdown)
    for number in reversed(range(len(lines))) if new else ():
        old = ITEM.match(page.at(lines[number]))
        if old and new and (_nests(old, new) or _is_numbered(old) == _is_numbered(new)):
            return number, old
    return None


def _like(item: re.Match[str], markdown: str) -> str:
    """The new items with the margin and the marker of `item`: another would start another list."""
    new = ITEM.match(markdown)
    if new and _nests(item, new):
        return markdown
    lines = []
    shift = 0  # What is under an item follows the width of its marker, as from "9." to "10.".
    for line in dedent(re.sub(r"(?m)^(?:> ?)+", "", markdown)).split("\n"):
        if (own := ITEM.match(line)) and not own["prefix"]:
            shift = len(item["marker"]) - len(own["marker"])
            line = item["marker"] + line[len(own["marker"]) :]
        elif line.startswith(" "):
            line = " " * shift + line.removeprefix(" " * -shift)
        lines.append(item["prefix"] + line)
    return "\n".join(lines)


def _nests(old: re.Match[str], new: re.Match[str]) -> bool:
    return len(new["prefix"]) > len(old["prefix"]) + 1


def _is_numbered(item: re.Match[str]) -> bool:
    return item["marker"][0].isdigit()


def _after(page: Page, stop: int, lines: str) -> Splice:
    """Past the line's end, since another change may remove that line."""
    end = page.trimmed(stop)
    ended = LINE_END.match(page.text, end)
    return (
        Splice(ended.end(), ended.end(), f"{lines}\n") if ended else Splice(end, end, f"\n{lines}")
    )
