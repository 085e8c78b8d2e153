"""Some words in place of others: the model names both, and code finds every occurrence."""

import asyncio
import re
from collections import defaultdict
from typing import NamedTuple

from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.edits.task import (
    PARAGRAPHS,
    ROWS,
    SECTIONS,
    SENTENCES,
    Task,
    not_found,
)
from coscribe.assistant.small_models.edits.updating import update, with_address
from coscribe.assistant.small_models.places import (
    Path,
    TextPlace,
    node_at,
    text_at,
    textblocks,
    with_inlines,
)
from coscribe_document.diff import Splice
from coscribe_document.editing.page import Span
from coscribe_document.editing.replace_all import replace_all
from coscribe_document.tree import Node

_NO_FIRST_NAME = "(?:Mr|Mrs|Ms|Miss|Dr|Mme|Mlle|Monsieur|Madame|Dear|Cher|Chère|Ask|Call|The|Le|La)"
_NAME = r"[A-ZÀ-Ý][\w-]+"
_NAME_BEFORE = re.compile(rf"(?<![\w-])(?!{_NO_FIRST_NAME} ){_NAME} $")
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
    if not found and not _gives_direction(task.message, old, new):
        old, new = new, old
        found = await asyncio.to_thread(_occurrences, task.tree, old)
    if not found or not new or old == new:
        return await update(task)
    is_value = wording.figures(new) and not locating.shapes_in(old)
    if is_value and not _gives_direction(task.message, old, new):
        return await update(task)  # As in "the car park has 45 places": `old` only says where.
    is_name = all(each.text[0].isupper() for each in found) and not locating.shapes_in(old)
    headings = [each for each in found if _is_whole_heading(task.tree, each)]
    is_quoted = re.search(rf"[\"«“]\s*{re.escape(new)}", task.message)
    if len(new.split()) > len(old.split()) + _MOST_WORDS_GAINED and not (headings or is_quoted):
        return await update(task)  # The message describes the new words, and does not give them.
    names_a_place = task.says(f"{SENTENCES} {PARAGRAPHS} {ROWS} {SECTIONS} only seulement")
    if is_name and not headings and not names_a_place and wording.keys(new):
        return await asyncio.to_thread(_renamed, task.tree, found, new)
    if not task.says(_EVERYWHERE):
        places = await task.places()
        rest = set(wording.keys(task.message)) - set(wording.keys(f"{old} {new}"))
        named = headings or await asyncio.to_thread(_singled_out, places, found, rest)
        if names_a_place and not named and len(found) > 1:
            raise not_found()
        found = named or found
    return await asyncio.to_thread(_replaced, task.tree, found, new)


def _gives_direction(message: str, old: str, new: str) -> bool:
    """Tells whether it says "old with new", so that the model cannot have swapped them."""
    between = r"\W*(?:with|by|to|into|for|par|en|→|->)\W*"
    return bool(re.search(re.escape(old) + between + re.escape(new), message))


def _occurrences(tree: Node, phrase: str) -> list[_Found]:
    """Ignores accents and capitals, unless the phrase has some and the document has it just so."""
    texts = ((path, text_at(tree, path).text) for path in textblocks(tree))
    found = [
        _Found(path, span, text[span.start : span.stop])
        for path, text in texts
        for span in wording.occurrences(phrase, text)
    ]
    exact = [each for each in found if each.text == phrase and not phrase.islower()]
    return exact or [each for each in found if each.text.lower() == phrase.lower()] or found


def _replaced(tree: Node, found: list[_Found], new: str) -> Node:
    for path, span, text in reversed(found):
        line = text_at(tree, path)
        splice = Splice(*_with_unit(line.text, span, new), _with_capitals_of(text, new))
        tree = with_inlines(tree, path, line.spliced([splice]))
        if wording.ADDRESS.fullmatch(text):
            tree = with_address(tree, path, text, new)
    return tree


def _is_whole_heading(tree: Node, found: _Found) -> bool:
    block = node_at(tree, found.path)
    return block.type == "heading" and wording.keys(block.plain_text()) == wording.keys(found.text)


def _singled_out(places: list[TextPlace], found: list[_Found], words: set[str]) -> list[_Found]:
    """Returns those in the one place that the words name, or none."""
    by_path: defaultdict[Path, list[_Found]] = defaultdict(list)
    for each in found:
        by_path[each.path].append(each)
        by_path[each.path[:-2]].append(each)  # Its row, if it is in a cell.
    holders = {}
    for place in places:
        inside = [
            each
            for each in by_path[place.path]
            if place.holder == "tableRow" or place.span.start <= each.span.start < place.span.stop
        ]
        if inside:
            holders[place] = inside
    matches = locating.ranked(list(holders), " ".join(sorted(words)), "")
    is_clear = matches and [match.score for match in matches].count(matches[0].score) == 1
    return holders[matches[0].place] if is_clear else []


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
    longest, *_ = in_order = sorted(names, key=len, reverse=True)
    is_full_name = is_proper and len(longest.split()) == len(new.split()) == 2
    for old in in_order:
        if not (is_full_name and old in longest.split()):
            tree = replace_all(tree, old, new).tree
    for old, part in zip(longest.split(), new.split(), strict=True) if is_full_name else ():
        tree = _replaced(tree, _standing_alone(tree, old), part)
    return tree


def _standing_alone(tree: Node, part: str) -> list[_Found]:
    """Returns where a first name or a surname is no part of some other name."""
    found = _occurrences(tree, part)
    return [each for each in found if each.text == part and _full_name(tree, each) == part]


def _full_name(tree: Node, found: _Found) -> str:
    """Adds the capitalised word that follows a lone name, or else the one before it."""
    if " " in found.text:
        return found.text
    line = text_at(tree, found.path).text
    if after := _NAME_AFTER.match(line, found.span.stop):
        return found.text + after[0]
    before = _NAME_BEFORE.search(line[max(found.span.start - 60, 0) : found.span.start])
    return (before[0] if before else "") + found.text
