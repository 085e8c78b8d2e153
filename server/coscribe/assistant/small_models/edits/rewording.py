"""Rewording and translating: the rewrite of a line must keep its figures, links and marks."""

import re
from collections import Counter
from collections.abc import Sequence

from coscribe.assistant.small_models import wording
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
_SHORTEST_TRANSLATION = 0.6
_REMARK = re.compile(r"\((?:note|nb|remarque)\b|^(?:here is|here's|voici|sure|bien sûr)\b", re.I)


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
    return list(new.between(0, len(new.text))) if new and _is_faithful(task, old, new) else None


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


def _is_faithful(task: Task, old: InlineText, new: InlineText) -> bool:
    is_translation = task.order.kind is Kind.TRANSLATE
    before = wording.figures(old.text)
    after = wording.figures(new.text)
    if is_translation:
        before, after = (_on_one_clock(each) for each in (before, after))
    languages = [wording.language_of(line.text) for line in (old, new)]
    is_long = len(old.text) > 40
    is_same_language = is_long and languages[0] == languages[1] is not None
    is_other_language = None not in languages and languages[0] != languages[1]
    objects = [
        Counter(
            each.with_marks(())
            for each in line.between(0, len(line.text))
            if not each.text and each.type != "softBreak"
        )
        for line in (old, new)
    ]
    own = wording.telling_keys(new.text)
    said = wording.telling_keys(task.message) - wording.telling_keys(old.text)
    return (
        before.keys() <= after.keys() <= before.keys() | wording.figures(task.message).keys()
        and objects[0] == objects[1]
        and set(new.text).intersection("[]<>*") <= set(old.text)
        and set(wording.ADDRESS.findall(old.text)) == set(wording.ADDRESS.findall(new.text))
        and not (is_same_language if is_translation else is_other_language)
        and len(new.text) <= _LONGEST_SHARE * len(old.text) + 40
        and not (
            is_translation and is_long and len(new.text) < _SHORTEST_TRANSLATION * len(old.text)
        )
        and not (len(said) >= 3 and len(own & said) > 0.6 * len(said))
        and bool(_REMARK.search(new.text)) <= bool(_REMARK.search(old.text))
        and (new.text != old.text or (is_translation and not is_long))
    )


def _on_one_clock(figures: Counter[str]) -> Counter[str]:
    """A translation may give "18 h" as "6 pm"."""
    return Counter(
        str(int(run) - 12) if len(run) == 2 and "13" <= run <= "23" else run for run in figures
    )
