"""One instruction for a whole document: section by section, landing as one edit."""

import asyncio

from coscribe.chat import intents
from coscribe.chat.calls import Calls
from coscribe.chat.host import Host
from coscribe.chat.relevance import resembles
from coscribe.providers.model import ModelFailed
from coscribe.workspace import drafts
from coscribe_document.diff import Splice
from coscribe_document.editing.changes import changes_between, fitting
from coscribe_document.editing.formatting import with_formatting_restored
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.parts import parts
from coscribe_document.editing.replacements import UnsafeChange, splice_text
from coscribe_document.tree import Node

_MOST_FAILURES_IN_A_ROW = 3


async def revise(calls: Calls, host: Host, instruction: str, reason: str | None = None) -> None:
    """Nothing is changed until the last section is done, so stopping leaves no half."""
    page = await host.page()
    sections = await asyncio.to_thread(parts, page, calls.section_bytes, prose_only=True)
    splices, failures, in_a_row = [], [], 0
    for done, section in enumerate(sections):
        host.progress(done, len(sections))
        try:
            splices.append(await _revised(calls, page, section, instruction))
            in_a_row = 0
        except (ModelFailed, UnsafeChange) as failure:
            failures.append(failure)
            if (in_a_row := in_a_row + isinstance(failure, ModelFailed)) == _MOST_FAILURES_IN_A_ROW:
                break
    host.progress(len(sections), len(sections))
    if failures and not splices:
        raise failures[0]
    if failures:
        host.notice("sections_kept", len(sections) - len(splices))
    changes = await asyncio.to_thread(
        lambda: changes_between(page.tree, spliced(page, splices, instruction))
    )
    left_out = 0

    def draft(now: Page) -> Node:
        # One colleague's word must not undo minutes of work.
        nonlocal left_out
        tree, left_out = fitting(now.tree, changes)
        if changes and left_out == len(changes):
            raise EditConflict("The text has changed since, so nothing was done.")
        return tree

    await host.edit(draft, reason)
    if left_out:
        host.notice("changes_dropped", left_out)


async def rewritten(calls: Calls, page: Page, span: Span, instruction: str) -> Splice:
    """The model's version of a span, which keeps the space at its edges."""
    text = page.at(span)
    start = span.start + len(text) - len(text.lstrip())
    shown = text.strip().replace("\r\n", "\n")
    return Splice(start, start + len(text.strip()), await calls.rewrite(shown, instruction))


def spliced(page: Page, splices: list[Splice], instruction: str) -> Node:
    tree = splice_text(page, splices)
    is_about_formatting = intents.FORMATTING.search(instruction)
    return tree if is_about_formatting else with_formatting_restored(page.tree, tree)


async def _revised(calls: Calls, page: Page, section: Span, instruction: str) -> Splice:
    splice, old = await rewritten(calls, page, section, instruction), page.at(section).strip()
    # "No corrections are needed." is no new version of a section.
    translated = intents.TRANSLATING.search(instruction) and 2 * len(splice.text) > len(old)
    if not translated and not resembles(old, splice.text):
        raise UnsafeChange("The model's text is not that of the document, so nothing was changed.")
    changes = await asyncio.to_thread(
        lambda: changes_between(page.tree, splice_text(page, [splice]))
    )
    await asyncio.to_thread(drafts.check_diagrams, changes)
    return splice
