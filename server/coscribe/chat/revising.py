"""One instruction for a whole document: section by section, landing as one edit."""

import asyncio

from coscribe.chat.calls import Calls, EmptyReply
from coscribe.chat.host import Host
from coscribe.providers.model import ModelCut
from coscribe.workspace import drafts
from coscribe_document.diff import Splice
from coscribe_document.editing.changes import changes_between, fitting
from coscribe_document.editing.formatting import with_formatting_restored
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.parts import parts
from coscribe_document.editing.replacements import UnsafeChange, splice_text
from coscribe_document.tree import Node


async def revise(calls: Calls, host: Host, instruction: str, reason: str | None = None) -> None:
    """Nothing is changed until the last section is done, so stopping leaves no half."""
    page = await host.page()
    sections = await asyncio.to_thread(parts, page, calls.section_bytes, prose_only=True)
    splices, failures = [], []
    for done, section in enumerate(sections):
        host.progress(done, len(sections))
        try:
            splice = await rewritten(calls, page, section, instruction)
            await asyncio.to_thread(_check, page, splice)
            splices.append(splice)
        except (ModelCut, EmptyReply, UnsafeChange) as failure:
            failures.append(failure)
    host.progress(len(sections), len(sections))
    if failures and not splices:
        raise failures[0]
    if failures:
        host.notice("sections_kept", len(failures))
    changes = await asyncio.to_thread(lambda: changes_between(page.tree, spliced(page, splices)))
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
    text = page.text[span.start : span.stop]
    start = span.start + len(text) - len(text.lstrip())
    shown = text.strip().replace("\r\n", "\n")
    return Splice(start, start + len(text.strip()), await calls.rewrite(shown, instruction))


def spliced(page: Page, splices: list[Splice]) -> Node:
    return with_formatting_restored(page.tree, splice_text(page, splices))


def _check(page: Page, splice: Splice) -> None:
    drafts.check_diagrams(changes_between(page.tree, splice_text(page, [splice])))
