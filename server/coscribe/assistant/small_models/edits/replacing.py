"""Some words in place of others: the model names both, and code finds every occurrence."""

import asyncio
import re
from typing import NamedTuple

from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.edits.task import Task
from coscribe.assistant.small_models.edits.updating import update
from coscribe.assistant.small_models.places import Path, node_at, text_at, textblocks, with_inlines
from coscribe_document.diff import Splice
from coscribe_document.editing.page import Span
from coscribe_document.editing.replace_all import replace_all
from coscribe_document.tree import Node

_NAME = r"[A-ZÀ-Ý][\w-]+"
_NAME_BEFORE = re.compile(rf"(?<=[^.!?:]\s){_NAME} $")
_NAME_AFTER = re.compile(rf" {_NAME}")
_MOST_WORDS_GAINED = 2
_EVERYWHERE = "everywhere partout throughout wherever"


class _Found(NamedTuple):
    path: Path
    span: Span
    text: str


async def replace(task: Task) -> Node:
    """If the document has neither of the two, the message is taken for a new fact."""
    _, old, new = task.order
    found = await asyncio.to_thread(_occurrences, task.tree, old)
    if not found:
        old, new = new, old
        found = await asyncio.to_thread(_occurrences, task.tree, old)
    if not found or not new or old == new:
        return await update(task)
    is_name = all(each.text[0].isupper() for each in found) and not locating.shapes_in(old)
    headings = [each for each in found if _is_whole_heading(task.tree, each)]
    is_quoted = re.search(rf"[\"«“]\s*{re.escape(new)}", task.message)
    if len(new.split()) > len(old.split()) + _MOST_WORDS_GAINED and not (headings or is_quoted):
        return await update(task)  # The message describes the new words, and does not give them.
    if task.says(_EVERYWHERE):
        chosen = found
    else:
        chosen = headings or (found if is_name else await _singled_out(task, found, f"{old} {new}"))
    if is_name and not headings:
        return _renamed(task.tree, found, new)
    tree = task.tree
    for path, span, text in reversed(chosen):
        written = _with_capitals_of(text, new)
        splice = Splice(*_with_unit(text_at(tree, path).text, span, new), written)
        tree = with_inlines(tree, path, text_at(tree, path).spliced([splice]))
    return tree


def _occurrences(tree: Node, phrase: str) -> list[_Found]:
    texts = ((path, text_at(tree, path).text) for path in textblocks(tree))
    return [
        _Found(path, span, text[span.start : span.stop])
        for path, text in texts
        for span in wording.occurrences(phrase, text)
    ]


def _is_whole_heading(tree: Node, found: _Found) -> bool:
    block = node_at(tree, found.path)
    return block.type == "heading" and wording.keys(block.plain_text()) == wording.keys(found.text)


async def _singled_out(task: Task, found: list[_Found], pair: str) -> list[_Found]:
    """Keeps those in the one place that the rest of the message names, if it names one."""
    holders = {
        place: inside
        for place in await task.places()
        if (inside := [each for each in found if _holds(place.path, place.span, each)])
    }
    rest = " ".join(key for key in wording.keys(task.message) if key not in wording.keys(pair))
    matches = locating.ranked(list(holders), rest, "")
    is_clear = matches and [match.score for match in matches].count(matches[0].score) == 1
    return holders[matches[0].place] if is_clear else found


def _holds(path: Path, span: Span, found: _Found) -> bool:
    if path == found.path:
        return span.start <= found.span.start < span.stop
    return found.path[: len(path)] == path


def _with_capitals_of(old: str, new: str) -> str:
    """Gives a capital to each word whose counterpart has one, or else to the first alone."""
    was = old.split()
    now = new.split(" ")
    if len(was) != len(now):
        was = [*was[:1], *[""] * (len(now) - 1)]
    return " ".join(
        wording.capitalised(word) if former[:1].isupper() else word
        for former, word in zip(was, now, strict=True)
    )


def _with_unit(text: str, span: Span, new: str) -> Span:
    """Takes in the sign beside a figure, if the new figure brings the same one."""
    before = re.search(r"[€£$]\s?$", text[max(span.start - 2, 0) : span.start])
    after = re.match(r"\s?[€£$%]", text[span.stop : span.stop + 2])
    start = span.start - len(before[0]) if before and new.startswith(before[0][0]) else span.start
    stop = span.stop + len(after[0]) if after and new.endswith(after[0][-1]) else span.stop
    return Span(start, stop)


def _renamed(tree: Node, found: list[_Found], new: str) -> Node:
    """Replaces a name wherever it is printed. A full name also replaces the old one's two parts."""
    is_proper = wording.keys(new)[0] not in wording.LITTLE_WORDS
    if is_proper and new.islower():
        new = new.title()
    names = dict.fromkeys(each.text for each in found)
    if " " in new:
        names = dict.fromkeys(_full_name(tree, each) for each in found) | names
    pairs = dict.fromkeys(sorted(names, key=len, reverse=True), new)
    longest = next(iter(pairs))
    if is_proper and len(longest.split()) == len(new.split()) == 2:
        pairs |= dict(zip(longest.split(), new.split(), strict=True))
    for old, written in pairs.items():
        if old != written:
            tree = replace_all(tree, old, written).tree
    return tree


def _full_name(tree: Node, found: _Found) -> str:
    """Adds the capitalised word that follows a lone name, or else the one before it."""
    if " " in found.text:
        return found.text
    line = text_at(tree, found.path).text
    if after := _NAME_AFTER.match(line, found.span.stop):
        return found.text + after[0]
    before = _NAME_BEFORE.search(line[max(found.span.start - 60, 0) : found.span.start])
    return (before[0] if before else "") + found.text
