"""Changes as the API and the model spell them, turned into splices of a page's Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from coscribe_document.diff import Splice
from coscribe_document.editing.insertions import ITEM, addition, insertion, is_rows
from coscribe_document.editing.page import MissingTarget, Page, Span, keep_spelling
from coscribe_document.editing.removals import removal as removal
from coscribe_document.editing.removals import with_first_numbers_kept

_HEADING = re.compile(r"\s*(?:#{1,6} |[^\n]+\n(?:=+|-+)\s*(?:\n|$))")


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
    splices = [_splice(page, change) for change in _with_appends_joined(changes)]
    return with_first_numbers_kept(page, sorted(splices, key=lambda each: each[:2]))


def _with_appends_joined(changes: Sequence[TextChange]) -> list[TextChange]:
    """Items that are appended one by one make one list."""
    joined: list[TextChange] = []
    for change in changes:
        last = joined[-1] if joined else None
        if isinstance(change, Append) and isinstance(last, Append) and last.under == change.under:
            first, second = last.markdown.strip("\r\n"), change.markdown.strip("\r\n")
            if (ITEM.match(first) and ITEM.match(second)) or is_rows(second):
                joined[-1] = Append(f"{first}\n{second}", last.under)
                continue
        joined.append(change)
    return joined


def _splice(page: Page, change: TextChange) -> Splice:
    if isinstance(change, Replace):
        return _replacement(page, change)
    markdown = change.markdown.replace("\r\n", "\n").strip("\n")
    if isinstance(change, ReplaceSection):
        return section_replacement(page, page.section(change.heading), markdown)
    if isinstance(change, Insert):
        quote = page.find(change.beside, *page.sections(change.under))
        return insertion(page, quote, markdown, change.after)
    # Only a new heading goes after the subsections: other text would fall under the last one.
    whole = change.under is None or bool(_HEADING.match(markdown))
    return addition(page, page.section(change.under, whole), markdown)


def _replacement(page: Page, change: Replace) -> Splice:
    if not change.find.strip():
        if page.text.strip():
            raise MissingTarget(
                "quote_empty", '"find" is empty. Quote the passage, or use "append".'
            )
        return Splice(len(page.text), len(page.text), change.replace)
    scopes = page.sections(change.under)
    span = page.find(change.find, *scopes)
    if change.through and not change.find.rstrip().endswith(change.through.strip()):
        end = max(each.stop for each in scopes if each.start <= span.start < each.stop)
        span = Span(span.start, page.find(change.through, Span(span.stop, end)).stop)
    if not change.replace:
        return removal(page, span)
    return Splice(*span, keep_spelling(change.find, change.replace, page.at(span)))


def section_replacement(page: Page, section: Span, markdown: str) -> Splice:
    """Text with no heading keeps the old one. Definitions that are still used stay."""
    first, stop = page.block_at(section.start), page.trimmed(section.stop)
    blocks = {
        index: page.at(Span(*page.starts[index : index + 2])).rstrip()
        for index in range(first, page.block_at(stop - 1) + 1)
    }
    parts = [markdown] if not markdown or _HEADING.match(markdown) else [blocks[first], markdown]
    rest = f"{page.text[: section.start]}{markdown}{page.text[stop:]}".casefold()
    for index, text in blocks.items():
        if page.tree.content[index].type in ("linkDefinition", "footnoteDefinition"):
            label = text[: text.find("]:") + 1].strip().casefold()
            if label in rest and f"\n{label}:" not in rest:
                parts.append(text)
    return Splice(section.start, stop, "\n\n".join(filter(None, parts)))
