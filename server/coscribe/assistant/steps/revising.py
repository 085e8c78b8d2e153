"""One instruction for a whole document: section by section, landing as one edit."""

import asyncio
import re
from typing import NamedTuple

from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe.documents.text_length import could_translate, weighted_length
from coscribe.providers.model import OutOfRoom
from coscribe.tools.relevance import resembles
from coscribe_document.diff import Splice
from coscribe_document.editing.changes import changes_between
from coscribe_document.editing.formatting import with_formatting_restored
from coscribe_document.editing.page import Page, Span
from coscribe_document.editing.parts import parts
from coscribe_document.editing.replacements import UnsafeChange, splice_text
from coscribe_document.tree import Node

_LONGER_THAN_A_REMARK = 500
_TRANSLATING = re.compile(r"translat|tradui|traduct|into \w+|en anglais|en français", re.I)
_FORMATTING = re.compile(
    r"\b(?:bold|italic|link|image|footnote|format|plain|gras|lien|note|brut)", re.I
)


class _Section(NamedTuple):
    """A section's text, and what the model sent for it."""

    original: str
    splice: Splice
    shares_words: bool

    @property
    def could_be_translated(self) -> bool:
        return not self.shares_words and could_translate(self.original, self.splice.text)


async def revise(work: Work, document_id: str, instruction: str, reason: str | None) -> int:
    """Stages nothing until the last section is done, so a failed call leaves no half.

    A section for which the model sends something else than its text stays as it is, and their
    count is returned. A translation with such a gap is only proposed.
    """
    await work.stage.require_editable(document_id)
    page = await work.stage.page(document_id)
    await work.journal.record_sources()
    spans = await asyncio.to_thread(parts, page, work.calls.section_bytes, prose_only=True)
    sections: list[_Section] = []
    refusal: Exception = UnsafeChange(
        "model_sent_other_text",
        "The model's text is not that of the document, so nothing was changed.",
    )
    for done, span in enumerate(spans):
        work.report.set_progress(done, len(spans))
        try:
            splice = await _rewritten(work, page, span, instruction)
            sections.append(await asyncio.to_thread(_checked, page, span, splice))
        except UnsafeChange as unsafe:
            refusal = unsafe
        except OutOfRoom as endless:
            # A small model may ramble on one section each time. A translation needs them all.
            if _TRANSLATING.search(instruction):
                raise
            refusal = endless
    work.report.set_progress(len(spans), len(spans))
    is_translation = _is_translation(instruction, sections)
    # "No corrections are needed." is no new version of a section.
    splices = [
        section.splice
        for section in sections
        if section.shares_words or (is_translation and section.could_be_translated)
    ]
    if spans and not splices:
        raise refusal
    kept = len(spans) - len(splices)
    if kept:
        work.report.notice("sections_kept", kept)
        reason = reason or (drafts.INCOMPLETE if is_translation else None)
    wanted = await asyncio.to_thread(_spliced, page, splices, instruction)
    # One colleague's word must not undo minutes of work: it costs only its own block, at the end.
    await work.stage.change(document_id, lambda _: wanted, reason, must_fit=False)
    return kept


async def _rewritten(work: Work, page: Page, span: Span, instruction: str) -> Splice:
    """Returns the model's version of a span, within the space at its edges. Remarks are said."""
    text = page.at(span)
    start = span.start + len(text) - len(text.lstrip())
    shown = text.strip().replace("\r\n", "\n")
    reply = await work.journal.rewrite_once(
        f"{start} {instruction} {shown}", lambda: work.calls.rewrite(shown, instruction)
    )
    work.report.say_remarks(reply)
    return Splice(start, start + len(text.strip()), reply.text)


def _spliced(page: Page, splices: list[Splice], instruction: str) -> Node:
    tree = splice_text(page, splices)
    is_about_formatting = _FORMATTING.search(instruction)
    return tree if is_about_formatting else with_formatting_restored(page.tree, tree)


def _checked(page: Page, span: Span, splice: Splice) -> _Section:
    """Raises UnsafeChange if the text would harm what is around it, or break a diagram."""
    drafts.check_diagrams(changes_between(page.tree, splice_text(page, [splice])))
    original = page.at(span).strip()
    return _Section(original, splice, resembles(original, splice.text))


def _is_translation(instruction: str, sections: list[_Section]) -> bool:
    """The instruction may say so. In any language, it shows when most words come back changed."""
    if _TRANSLATING.search(instruction):
        return True
    lengths = [weighted_length(section.original) for section in sections]
    translated = sum(
        length
        for length, section in zip(lengths, sections, strict=True)
        if section.could_be_translated
    )
    return translated >= max(_LONGER_THAN_A_REMARK, sum(lengths) / 2)
