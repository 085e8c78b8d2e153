"""Bold, italics and links: the model may say which words, and code sets the mark."""

import asyncio
import re
from dataclasses import replace
from itertools import combinations

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits.task import (
    PARAGRAPHS,
    SENTENCES,
    VALUES,
    Task,
    failed_check,
    not_found,
    too_hard,
)
from coscribe.assistant.small_models.edits.word_changes import shown
from coscribe.assistant.small_models.places import (
    Path,
    TextPlace,
    node_at,
    text_at,
    textblocks,
    with_inlines,
)
from coscribe_document.editing.page import Span
from coscribe_document.tree import Mark, Node, mark

_MOST_WORDS = 30
_EVERY = "all every everywhere tous toutes tout toute chaque partout"
_MARKS = {
    "bold": r"(?:un)?bold|(?:en|le|du|de) gras",
    "italic": r"itali(?:cs?|ques?|ci[sz]e)",
    "underline": r"underlined?|souligne[rz]?",
    "highlight": r"highlight(?:ed)?|surligne[rz]?",
    "strike": r"strikethrough|barrer",
    "link": r"(?:un|hyper)?links?|liens?",
}


def named_mark(task: Task) -> str | None:
    said = " ".join(wording.keys(task.message))
    return next(
        (kind for kind, name in _MARKS.items() if re.search(rf"\b(?:{name})\b", said)), None
    )


def names_plain_words(task: Task, kind: str) -> bool:
    """Tells whether the message asks for a mark on words that lack it, as "X in bold" does."""
    quoted = _quoted(task)
    marks = (text_at(task.tree, path).marks_at(span.start) for path, span in quoted)
    has_it = any(found.type == kind for at_start in marks for found in at_start)
    return bool(quoted) and not has_it and task.says("in en") and not task.says("not pas plus no")


async def format_words(task: Task) -> Node:
    kind = named_mark(task)
    if wording.ADDRESS.search(task.message) and kind in (None, "link"):
        return await _link(task)
    if kind in (None, "link"):
        raise too_hard()
    tree = task.tree
    for path, span in await _words(task):
        tree = _with_mark(tree, path, span, kind, mark(kind))
    return tree


async def unformat(task: Task) -> Node:
    kind = named_mark(task)
    if kind is None:
        raise too_hard()
    runs = _marked(task, kind)
    if not task.is_selection and not task.says(_EVERY):
        runs = [await _named_run(task, runs)]
    tree = task.tree
    for run in runs:
        tree = _with_mark(tree, run.path, run.span, kind, None)
    return tree


async def _link(task: Task) -> Node:
    """Links the words that the message quotes, or else gives a link another address."""
    address = wording.ADDRESS.findall(task.message)[-1]
    if not address.startswith("http"):
        address = f"https://{address}" if address.startswith("www.") else f"mailto:{address}"
    links = _marked(task, "link")
    if not _quoted(task):
        task = replace(task, order=task.order._replace(subject=_longest_quotation(task)))
    if task.is_selection or not links or (_quoted(task) and not _names_one(task, links)):
        (path, span), *_ = await _words(task)
    else:
        path, span, *_ = await _named_run(task, links)
    return _with_mark(task.tree, path, span, "link", mark("link", href=address))


async def _words(task: Task) -> list[tuple[Path, Span]]:
    """Returns the words to format: a selection, a quotation, a sentence, or the model's choice."""
    quoted = await asyncio.to_thread(_quoted, task)
    if task.focus or (task.is_selection and not quoted):
        paths = task.focus or textblocks(task.tree)
        lines = ((path, text_at(task.tree, path).text) for path in paths)
        return [(path, Span(0, len(text))) for path, text in lines]
    if quoted and task.says(_EVERY):
        return quoted
    matches = await task.named(await task.places())
    place = (await task.best(matches)).place
    if place.holder == "tableRow":
        cells = list(textblocks(node_at(task.tree, place.path), place.path))
        inside = [(path, span) for path, span in quoted if path in cells]
        whole = [(path, Span(0, len(text_at(task.tree, path).text))) for path in cells]
        return inside if inside and not task.says("row line ligne total") else whole
    if task.says(PARAGRAPHS):
        return [(place.path, Span(0, len(text_at(task.tree, place.path).text)))]
    if task.says(f"{SENTENCES} line ligne"):
        return [(place.path, place.span)]
    spans = wording.occurrences(task.order.subject, place.text)
    if not spans or task.says(VALUES):
        spans = wording.occurrences(
            await task.model.quote(shown(place.text), task.message), place.text
        )
    if not spans:
        raise failed_check()
    start = place.span.start
    return [
        (place.path, _with_signs(task, place.path, start + spans[0].start, start + spans[0].stop))
    ]


def _quoted(task: Task) -> list[tuple[Path, Span]]:
    if not wording.telling_keys(task.order.subject):
        return []
    return [
        (path, _with_signs(task, path, *span))
        for path in textblocks(task.tree)
        for span in wording.occurrences(task.order.subject, text_at(task.tree, path).text)
    ]


def _longest_quotation(task: Task) -> str:
    """Returns the longest run of several of the message's words that the document has too."""
    said = wording.keys(wording.ADDRESS.sub("", task.message))[:_MOST_WORDS]
    written = f" {' '.join(wording.keys(task.tree.plain_text()))} "
    telling = [at for at, key in enumerate(said) if key not in wording.LITTLE_WORDS]
    runs = (" ".join(said[first : last + 1]) for first, last in combinations(telling, 2))
    return max((run for run in runs if f" {run} " in written), key=len, default=task.order.subject)


def _with_signs(task: Task, path: Path, start: int, stop: int) -> Span:
    """A figure's currency or percent sign is formatted with it."""
    text = text_at(task.tree, path).text
    unit = text[stop : stop + 2]
    if text[stop - 1].isdigit() and unit.strip()[:1] in ("€", "%"):
        stop += len(unit) - len(unit.lstrip()) + 1
    return Span(start - (text[:start][-1:] in ("£", "$", "€")), stop)


def _marked(task: Task, kind: str) -> list[TextPlace]:
    """Returns each run of that mark as a place, with its line for a setting."""

    lines = ((path, text_at(task.tree, path)) for path in textblocks(task.tree))
    return [
        TextPlace(path, span, line.text[span.start : span.stop], "", line.text)
        for path, line in lines
        for span, found in line.runs()
        if found.type == kind
    ]


def _names_one(task: Task, runs: list[TextPlace]) -> bool:
    return any(wording.occurrences(task.order.subject, run.text) for run in runs)


async def _named_run(task: Task, runs: list[TextPlace]) -> TextPlace:
    if len(runs) == 1:
        return runs[0]
    if not runs:
        raise not_found()
    return (await task.best(await task.ranked(runs))).place


def _with_mark(tree: Node, path: Path, span: Span, kind: str, new: Mark | None) -> Node:
    def marks_for(inline: Node) -> list[Mark]:
        return [*(each for each in inline.marks if each.type != kind), *filter(None, [new])]

    return with_inlines(tree, path, text_at(tree, path).restyled(span, marks_for))
