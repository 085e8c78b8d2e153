"""One instruction for a whole document: section by section, landing as one edit."""

import asyncio
from typing import NamedTuple

from coscribe.assistant import intents
from coscribe.assistant.calls import Calls
from coscribe.assistant.host import Host, say_remarks
from coscribe.assistant.relevance import resembles
from coscribe.documents import drafts
from coscribe.documents.text_length import could_translate, weighted_length
from coscribe.providers.model import OutOfRoom
from coscribe_document.diff import Splice
from coscribe_document.editing.changes import changes_between, fitting
from coscribe_document.editing.formatting import with_formatting_restored
from coscribe_document.editing.merge import EditConflict
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.parts import parts
from coscribe_document.editing.replacements import UnsafeChange, splice_text
from coscribe_document.tree import Node

_LONGER_THAN_A_REMARK = 500


class _Section(NamedTuple):
    """A section's text, and what the model sent for it."""

    original: str
    splice: Splice
    shares_words: bool

    @property
    def could_be_translated(self) -> bool:
        return not self.shares_words and could_translate(self.original, self.splice.text)


async def revise(calls: Calls, host: Host, instruction: str, reason: str | None = None) -> None:
    """Changes nothing until the last section is done, so a stop or a failed call leaves no half.

    A section for which the model sends something else than its text stays as it is. A
    translation with such a gap is only proposed.
    """
    page = await host.page()
    spans = await asyncio.to_thread(parts, page, calls.section_bytes, prose_only=True)
    sections: list[_Section] = []
    refusal: Exception = UnsafeChange(
        "model_sent_other_text",
        "The model's text is not that of the document, so nothing was changed.",
    )
    for done, span in enumerate(spans):
        host.progress(done, len(spans))
        try:
            splice = await rewritten(calls, host, page, span, instruction)
            sections.append(await asyncio.to_thread(_checked, page, span, splice))
        except UnsafeChange as unsafe:
            refusal = unsafe
        except OutOfRoom as endless:
            # A small model may ramble on one section each time. A translation needs them all.
            if intents.TRANSLATING.search(instruction):
                raise
            refusal = endless
    host.progress(len(spans), len(spans))
    is_translation = _is_translation(instruction, sections)
    # "No corrections are needed." is no new version of a section.
    splices = [
        section.splice
        for section in sections
        if section.shares_words or (is_translation and section.could_be_translated)
    ]
    if spans and not splices:
        raise refusal
    if len(splices) < len(spans):
        host.notice("sections_kept", len(spans) - len(splices))
        reason = reason or (drafts.INCOMPLETE if is_translation else None)
    changes = await asyncio.to_thread(
        lambda: changes_between(page.tree, spliced(page, splices, instruction))
    )
    left_out = 0

    def draft(now: Page) -> Node:
        # One colleague's word must not undo minutes of work.
        nonlocal left_out
        tree, left_out = fitting(now.tree, changes)
        if changes and left_out == len(changes):
            raise EditConflict("text_changed", "The text has changed since, so nothing was done.")
        return tree

    await host.edit(draft, reason)
    if left_out:
        host.notice("changes_dropped", left_out)


async def rewritten(calls: Calls, host: Host, page: Page, span: Span, instruction: str) -> Splice:
    """Returns the model's version of a span, within the space at its edges. Remarks are said."""
    text = page.at(span)
    start = span.start + len(text) - len(text.lstrip())
    shown = text.strip().replace("\r\n", "\n")
    reply = await calls.rewrite(shown, instruction)
    say_remarks(host, reply)
    return Splice(start, start + len(text.strip()), reply.text)


def spliced(page: Page, splices: list[Splice], instruction: str) -> Node:
    tree = splice_text(page, splices)
    is_about_formatting = intents.FORMATTING.search(instruction)
    return tree if is_about_formatting else with_formatting_restored(page.tree, tree)


def _checked(page: Page, span: Span, splice: Splice) -> _Section:
    """Raises UnsafeChange if the text would harm what is around it, or break a diagram."""
    drafts.check_diagrams(changes_between(page.tree, splice_text(page, [splice])))
    original = page.at(span).strip()
    return _Section(original, splice, resembles(original, splice.text))


def _is_translation(instruction: str, sections: list[_Section]) -> bool:
    """The instruction may say so. In any language, it shows when most words come back changed."""
    if intents.TRANSLATING.search(instruction):
        return True
    lengths = [weighted_length(section.original) for section in sections]
    translated = sum(
        length
        for length, section in zip(lengths, sections, strict=True)
        if section.could_be_translated
    )
    return translated >= max(_LONGER_THAN_A_REMARK, sum(lengths) / 2)
