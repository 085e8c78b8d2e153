"""Deleting a section, a column, a line, a sentence or one thing of several. Code does it all."""

import re

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits import formatting
from coscribe.assistant.small_models.edits.task import (
    COLUMNS,
    PARAGRAPHS,
    PARTS,
    SECTIONS,
    SENTENCES,
    Task,
    not_found,
    too_hard,
    with_siblings,
)
from coscribe.assistant.small_models.locating import Match
from coscribe.assistant.small_models.places import (
    Place,
    cells_of,
    section_of,
    text_at,
    with_inlines,
    with_nodes,
)
from coscribe_document.editing.page import AmbiguousTarget, Span
from coscribe_document.editing.replace_all import replace_all, with_their_spaces
from coscribe_document.tree import Node

_JOINER_BEFORE = re.compile(r"(?:, | (?P<word>and|or|et|ou) )$")


async def remove(task: Task) -> Node:
    if formatting.named_mark(task):
        return await formatting.unformat(task)
    if task.is_selection and not task.says(" ".join(PARTS)):
        tree, count = replace_all(task.tree, task.order.subject, "", match_case=False)
        if count:
            return tree
    if task.says(COLUMNS):
        return _without_column(task)
    matches = await task.named(await task.places())
    headings = task.named_headings(matches)
    says_less = task.says(f"{PARAGRAPHS} {SENTENCES} line ligne row")
    if headings and not says_less:
        return _without_section(task.tree, headings)
    matches = [match for match in matches if match.place.holder != "heading"]
    if task.says(SECTIONS) and not says_less:
        raise not_found()
    best = await task.best(matches)
    _require_enough(task, best)
    place = best.place
    if place.holder == "paragraph" and not task.says(PARAGRAPHS):
        return _without_words(task, place)
    tree = task.tree
    lines = {each.line for each in with_siblings(best, matches, task.order.subject)}
    for line in sorted(lines, reverse=True):
        tree = with_nodes(tree, line, [])
    return tree


def _require_enough(task: Task, match: Match) -> None:
    """One word in common with a long description may be chance, and the thing not be there."""
    subject = wording.telling_keys(task.order.subject) - PARTS
    if 2 * len(subject & match.named) < len(subject):
        raise not_found()


def _without_section(tree: Node, headings: list[Match]) -> Node:
    best, *others = headings
    if others and others[0].score == best.score:
        raise AmbiguousTarget(
            "several_likely_sections",
            'Several sections could be "{name}". Select the one to delete, and ask again.',
            name=best.place.text[:80],
        )
    section = section_of(tree, best.place.path[0])
    # Other sections may refer to its notes and links.
    return tree.with_content(
        block
        for index, block in enumerate(tree.content)
        if index not in section or block.type.endswith("Definition")
    )


def _without_column(task: Task) -> Node:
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
    rows = task.tree.content[index].content
    if any(
        cell.attrs["colspan"] * cell.attrs["rowspan"] > 1 for row in rows for cell in row.content
    ):
        raise too_hard()
    tree = task.tree
    for number in reversed(range(len(rows))):
        tree = with_nodes(tree, (index, number, column), [])
    return tree


def _without_words(task: Task, place: Place) -> Node:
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
