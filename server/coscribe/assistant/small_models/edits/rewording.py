"""Rewording and translating: the rewrite of a line must keep its figures, links and marks."""

import re
from collections import Counter
from collections.abc import Sequence

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits.faithfulness import is_faithful
from coscribe.assistant.small_models.edits.task import SENTENCES, Task, failed_check
from coscribe.assistant.small_models.orders import Kind
from coscribe.assistant.small_models.places import (
    Path,
    sentences_of,
    text_at,
    textblocks,
    with_inlines,
)
from coscribe_document.editing.excerpts import write_excerpt
from coscribe_document.editing.inline_text import InlineText
from coscribe_document.editing.page import Span
from coscribe_document.markdown import read_markdown
from coscribe_document.tree import Mark, Node, node

_LEAST_ALIKE = 70
_LONGEST_SHARE = 2.5


async def reword(task: Task) -> Node:
    targets = await _targets(task)
    tree = task.tree
    for done, (path, span) in enumerate(targets):
        if len(targets) > 1:
            task.report.set_progress(done, len(targets))
        line = text_at(tree, path)
        old = InlineText(tuple(line.between(*span)))
        new = await _rewritten(task, old) or await _by_sentences(task, old)
        if new is None:
            task.report.notice("sections_kept", 1)
        else:
            tree = with_inlines(tree, path, line.around(span, new))
    if tree == task.tree:
        raise failed_check()
    return tree


async def _targets(task: Task) -> list[tuple[Path, Span]]:
    paths: Sequence[Path]
    if task.is_selection or (task.order.kind is Kind.TRANSLATE and task.is_about_everything()):
        paths = list(textblocks(task.tree))
    elif task.says(SENTENCES):
        places = [
            each for each in await task.places() if each.holder not in ("tableRow", "heading")
        ]
        place = (await task.best(await task.named(places))).place
        return [(place.path, place.span)]
    else:
        paths = await task.passage()
    texts = {path: text_at(task.tree, path).text for path in paths}
    return [
        (path, Span(0, len(text))) for path, text in texts.items() if re.search(r"[^\W\d]{2}", text)
    ]


async def _by_sentences(task: Task, old: InlineText) -> list[Node] | None:
    """Tries each sentence alone. One that fails stays as it is, unless this is a translation."""
    sentences = sentences_of(old.text)
    inlines: list[Node] = []
    offset = 0
    for span, _ in sentences:
        sentence = InlineText(tuple(old.between(*span)))
        new = await _rewritten(task, sentence) if len(sentences) > 1 else None
        new = new or await _rewritten(task, sentence, insists=True)
        if new is None and task.order.kind is Kind.TRANSLATE:
            return None
        inlines += [*old.between(offset, span.start), *(new or old.between(*span))]
        offset = span.stop
    return [*inlines, *old.between(offset, len(old.text))]


async def _rewritten(task: Task, old: InlineText, insists: bool = False) -> list[Node] | None:
    """Returns the model's rewrite with its marks mended, or None if it fails a check."""
    inlines = list(old.between(0, len(old.text)))
    markdown = write_excerpt([node("paragraph", inlines)])
    instruction = task.message
    if insists:
        kept = _landmarks(markdown)
        if not kept:
            return None
        keep = "Garde" if wording.language_of(instruction) == "fr" else "Keep"
        instruction += f"\n{keep} {', '.join(kept)}."
    reply = await task.model.rewrite(markdown, instruction)
    if not reply or ("\n" in reply and "\n" not in markdown):
        return None
    if not markdown.endswith("."):
        reply = reply.removesuffix(".")  # An item or a heading has none.
    notes = [
        node("footnoteDefinition", label=inline.attrs["label"])
        for inline in inlines
        if inline.type == "footnoteReference"
    ]
    blocks = read_markdown(reply, definitions=notes, fragment=True).tree.content
    if [block.type for block in blocks] != ["paragraph"]:
        return None
    new = await _with_marks(task, old, InlineText(blocks[0].content))
    is_translation = task.order.kind is Kind.TRANSLATE
    return (
        list(new.between(0, len(new.text)))
        if new and is_faithful(old, new, task.message, is_translation)
        else None
    )


def _landmarks(markdown: str) -> list[str]:
    return re.findall(r"\*\*.+?\*\*|\*.+?\*|\[.+?\]\(.+?\)|\S*\d(?:\S*\w)?", markdown)


async def _with_marks(task: Task, old: InlineText, new: InlineText) -> InlineText | None:
    """Takes off the marks that the model made up, and puts back those that it dropped."""
    wanted = old.runs()
    for span, mark in new.runs():
        phrases = [old.text[slice(*place)] for place, other in wanted if other == mark]
        places = [_find(phrase, new.text) for phrase in phrases]
        # Where the marked words are still there, the mark belongs on them and on no others.
        if all(
            place and (place.stop <= span.start or place.start >= span.stop) for place in places
        ):
            new = _unmarked(new, span, mark)
    missing = Counter(mark for _, mark in wanted) - Counter(mark for _, mark in new.runs())
    for span, mark in wanted:
        if not missing[mark]:
            continue
        words = old.text[span.start : span.stop]
        found = _find(words, new.text)
        if not found and task.order.kind is Kind.TRANSLATE:
            quoted = await task.model.quote(new.text, f'the words that mean "{words}"')
            is_alike = len(quoted) <= _LONGEST_SHARE * len(words)
            found = _find(quoted, new.text) if is_alike else None
        if found and mark not in new.marks_at(found.start):
            missing[mark] -= 1
            new = _marked(new, found, mark)
    return None if +missing else new


def _marked(line: InlineText, span: Span, mark: Mark) -> InlineText:
    return InlineText(tuple(line.restyled(span, lambda inline: {*inline.marks, mark})))


def _unmarked(line: InlineText, span: Span, mark: Mark) -> InlineText:
    return InlineText(tuple(line.restyled(span, lambda inline: set(inline.marks) - {mark})))


def _find(phrase: str, text: str) -> Span | None:
    """Returns the whole words of the text that are the phrase, or nearly."""
    from rapidfuzz.fuzz import partial_ratio_alignment

    if not phrase or len(phrase) > len(text):
        return None
    if phrase in text and not phrase.isalnum():
        return Span(text.index(phrase), text.index(phrase) + len(phrase))
    if exact := wording.occurrences(phrase, text):
        return exact[0]
    near = partial_ratio_alignment(phrase.lower(), text.lower(), score_cutoff=_LEAST_ALIKE)
    inside = [
        word.span
        for word in wording.words_in(text)
        if near and near.dest_start <= sum(word.span) / 2 <= near.dest_end
    ]
    return Span(inside[0].start, inside[-1].stop) if inside else None
