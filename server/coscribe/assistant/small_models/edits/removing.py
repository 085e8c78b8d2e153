"""Deleting a section, a column, a line, a sentence or one thing of several. Code does it all."""

import asyncio
import re
from collections.abc import Iterable

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits import formatting
from coscribe.assistant.small_models.edits.task import (
    COLUMNS,
    PARAGRAPHS,
    PARTS,
    ROWS,
    SECTIONS,
    SENTENCES,
    Task,
    not_found,
    too_hard,
    with_siblings,
)
from coscribe.assistant.small_models.locating import Match
from coscribe.assistant.small_models.places import (
    ITEMS,
    Path,
    TextPlace,
    cells_of,
    has_merged_cells,
    node_at,
    section_of,
    text_at,
    textblocks,
    with_inlines,
    with_nodes,
)
from coscribe_document.editing.page import AmbiguousTarget, Span
from coscribe_document.editing.replace_all import replace_all, with_their_spaces
from coscribe_document.tree import Node

_BLOCKS = "table tableau list liste"
_OBJECTS = "image picture logo footnote"
_JOINER_BEFORE = re.compile(r"(?:, | (?:and|or|et|ou) )$")
_QUOTED = re.compile(r"""(?<!\w)["«“'‘]\s*([^"«»“”\n]{1,200}?)\s*["»”'’](?!\w)""")
_NAMING_A_WORD = re.compile(r"^(?:(?:the|le|les) )?(?:words?|mots?)\b", re.IGNORECASE)


async def remove(task: Task) -> Node:
    says_less = task.says(f"{PARAGRAPHS} {SENTENCES} {ROWS}")
    if formatting.named_mark(task) and not says_less:
        return await formatting.unformat(task)
    if task.says(_OBJECTS):
        raise too_hard()
    if task.focus:
        return _without_selected_cells(task)
    quoted = _QUOTED.search(task.message)
    is_about_words = task.says("word mot") or (task.is_selection and not says_less)
    if is_about_words or (quoted and not says_less and not task.says(SECTIONS)):
        words = quoted[1] if quoted else _NAMING_A_WORD.sub("", task.order.subject)
        if tree := await asyncio.to_thread(_without_phrase, task, words):
            return tree
    if task.says(COLUMNS):
        return _without_named_column(task)
    matches = await task.named(await task.places())
    if task.says("heading title titre") and not task.says(SECTIONS):
        headings = [match for match in matches if match.place.holder == "heading"]
        return with_nodes(task.tree, (await task.best(headings)).place.path, [])
    headings = task.named_headings(matches)
    if headings and not says_less and not task.says(_BLOCKS):
        return _without_section(task, headings)
    if task.says(SECTIONS) and not says_less:
        raise not_found()
    matches = [match for match in matches if match.place.holder != "heading"]
    if task.says(_BLOCKS) and not says_less and not any(match.own for match in matches):
        return _without_block(task, matches)
    best = await task.best(matches)
    _require_enough(task, best)
    place = best.place
    if task.says(SENTENCES) and place.holder in ITEMS and _has_more(task.tree, place):
        return _without_words(task, place)
    if place.holder == "paragraph" and not task.says(PARAGRAPHS):
        return _without_words(task, place)
    return _without_lines(
        task.tree, [each.line for each in with_siblings(best, matches, task.order.subject)]
    )


def _has_more(tree: Node, place: TextPlace) -> bool:
    return len(place.text) < len(node_at(tree, place.line).plain_text().strip())


def _without_lines(tree: Node, lines: Iterable[Path]) -> Node:
    for line in sorted(set(lines), reverse=True):
        tree = with_nodes(tree, line, [])
    return tree


def _without_phrase(task: Task, words: str) -> Node | None:
    """Deletes the words where they stand once, or all over a selection. None if they are absent."""
    if not words.strip():
        raise not_found()
    tree, count = replace_all(task.tree, words.strip(), "", match_case=False)
    if count > 1 and not (task.is_selection or task.says("all every everywhere partout")):
        raise not_found()
    # A line that is left empty should go whole, as it does when it is found by its words.
    empties_a_line = _blank_lines(tree) > _blank_lines(task.tree) and not task.is_selection
    return tree if count and not empties_a_line else None


def _blank_lines(tree: Node) -> int:
    return sum(not wording.keys(node_at(tree, path).plain_text()) for path in textblocks(tree))


def _without_block(task: Task, matches: list[Match]) -> Node:
    """Deletes the one table or list that the message names."""
    listed = [match for match in matches if match.place.holder != "paragraph"]
    blocks = {match.place.line[:-1] for match in listed if match.score == listed[0].score}
    if len(blocks) != 1:
        raise not_found()
    return _without_lines(task.tree, blocks)


def _without_selected_cells(task: Task) -> Node:
    cells = [path[:-1] for path in task.focus]
    tables = {cell[:-2] for cell in cells}
    table, *others = tables
    if others or not table or node_at(task.tree, table).type != "table":
        raise too_hard()
    rows = {cell[:-1] for cell in cells}
    columns = {cell[-1] for cell in cells}
    is_whole = len(rows) == len(node_at(task.tree, table).content)
    if task.says(COLUMNS) and len(columns) == 1:
        return _without_column(task.tree, table, *columns)
    if task.says(ROWS) and not is_whole:
        return _without_lines(task.tree, rows)
    if is_whole and not task.says(f"{ROWS} {COLUMNS}"):
        return _without_lines(task.tree, tables)
    raise too_hard()


def _require_enough(task: Task, match: Match) -> None:
    """One word in common with a long description may be chance, and the thing not be there."""
    subject = wording.telling_keys(task.order.subject) - PARTS
    if 2 * len(subject & match.named) < len(subject):
        raise not_found()


def _without_section(task: Task, headings: list[Match]) -> Node:
    tree = task.tree
    best, *others = headings
    if others and others[0].score == best.score:
        raise AmbiguousTarget(
            "several_likely_sections",
            'Several sections could be "{name}". Select the one to delete, and ask again.',
            name=best.place.text[:80],
        )
    section = section_of(tree, best.place.path[0])
    if len(section) == len(tree.content) and not task.says(SECTIONS):
        raise not_found()  # The words of a title name the whole document only by chance.
    # Other sections may refer to its notes and links.
    return tree.with_content(
        block
        for index, block in enumerate(tree.content)
        if index not in section or block.type.endswith("Definition")
    )


def _without_named_column(task: Task) -> Node:
    said = wording.telling_keys(task.message) - PARTS
    columns = [
        (sum(wording.is_among(key, said) for key in wording.telling_keys(name)), index, column)
        for index, block in enumerate(task.tree.content)
        if block.type == "table"
        for column, name in enumerate(cells_of(block.content[0]))
    ]
    score, index, column = max(columns, default=(0, 0, 0))
    if not score or [each[0] for each in columns].count(score) > 1:
        raise not_found()
    return _without_column(task.tree, (index,), column)


def _without_column(tree: Node, path: Path, column: int) -> Node:
    table = node_at(tree, path)
    if has_merged_cells(table):
        raise too_hard()
    return _without_lines(tree, ((*path, row, column) for row in range(len(table.content))))


def _without_words(task: Task, place: TextPlace) -> Node:
    """Deletes the sentence, or only the subject if that is one of the things that it lists."""
    line = text_at(task.tree, place.path)
    listed = None if task.says(SENTENCES) else _listed(place.text, task.order.subject)
    if listed:
        span = Span(place.span.start + listed.start, place.span.start + listed.stop)
    else:
        (span,) = with_their_spaces(line.text, [place.span])
        if span.start == 0:
            span = Span(0, len(line.text) - len(line.text[span.stop :].lstrip()))
    inlines = line.around(span, [])
    if not any(inline.plain_text().strip() or inline.type == "image" for inline in inlines):
        return with_nodes(task.tree, place.path, [])
    return with_inlines(task.tree, place.path, inlines)


def _listed(sentence: str, subject: str) -> Span | None:
    """Returns the words with their comma, if they stand alone between those of an enumeration."""
    for start, stop in wording.occurrences(subject, sentence):
        joiner = _JOINER_BEFORE.search(sentence[:start])
        ends_there = re.match(r"[,.;]|$| (?:and|or|et|ou) ", sentence[stop:])
        if joiner and ends_there:
            return Span(joiner.start(), stop)
        if sentence[stop:].startswith(", ") and sentence[:start].rstrip().endswith(":"):
            return Span(start, stop + len(", "))
    return None
