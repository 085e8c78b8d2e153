"""Adding an item, a row, a sentence or a section: code finds its place, and the model words it."""

import re
from collections.abc import Sequence

from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.edits import totals
from coscribe.assistant.small_models.edits.task import (
    COLUMNS,
    PARAGRAPHS,
    SENTENCES,
    Task,
    failed_check,
    one_for_each_line,
    too_hard,
)
from coscribe.assistant.small_models.edits.word_changes import shown, word_changes
from coscribe.assistant.small_models.places import (
    ITEMS,
    TextPlace,
    cells_of,
    node_at,
    section_of,
    text_at,
    with_inlines,
    with_nodes,
)
from coscribe_document.editing.insertions import ITEM
from coscribe_document.editing.page import Span
from coscribe_document.tree import Node, node, text

_NEW_SECTION = re.compile(
    r"\b(?:an?|une|new|nouvelle)\s(?:\w+\s)?(?:section|partie|rubrique)\b", re.I
)
_POSTSCRIPT = re.compile(r"\b(?:p\.?-?s|post.?script(?:um)?)\b[.:\s]*", re.I)
_SIDE = re.compile(
    r"\b(?:juste? |right )?(?:(?P<before>before|above|avant|au.dessus)|after|apr[eè]s)\b"
    r"(?P<of>[^,:;]+)",
    re.I,
)
_HOLDERS = {
    "paragraph": f"{PARAGRAPHS} {SENTENCES}",
    "tableRow": "row table tableau",
    "taskItem": "task tache action todo checklist list liste step etape",
    "listItem": "bullet puce list liste step etape",
}
_FIRST = "first premier premiere top debut"
_NEIGHBOURS_SHOWN = 3
_SHORTEST_PROSE = 60
_LEAST_STATED = 0.6


async def add(task: Task) -> Node:
    if task.says(COLUMNS):
        raise too_hard()
    places = await task.places()
    if _NEW_SECTION.search(task.message):
        return await _add_section(task, places)
    if _POSTSCRIPT.search(task.message):
        return await _add_postscript(task)
    place = await _place(task, places)
    if place.holder == "tableRow":
        return await _add_row(task, place, places)
    if place.holder in ITEMS:
        return await _add_item(task, place, places)
    return await _add_to_paragraph(task, place, places)


async def _place(task: Task, places: list[TextPlace]) -> TextPlace:
    """Returns a place of the list, the table or the paragraph that takes the addition."""
    body = [place for place in places if place.holder != "heading"]
    named = [holder for holder, names in _HOLDERS.items() if task.says(names)]
    body = [place for place in body if place.holder in named] or body
    matches = one_for_each_line(await task.ranked(body))
    if matches:
        # A list or a table is the likelier, unless a paragraph fits much better.
        listed = [match for match in matches if match.place.holder != "paragraph"]
        is_listed = listed and listed[0].score >= 0.6 * matches[0].score
        return (listed if is_listed else matches)[0].place
    prose = [place for place in body if place.holder == "paragraph"]
    long = [place for place in prose if place.span.stop >= _SHORTEST_PROSE]
    if not prose:
        raise too_hard()
    return (long or prose)[-1]


async def _add_item(task: Task, place: TextPlace, places: list[TextPlace]) -> Node:
    path = place.line[:-1]
    listed = node_at(task.tree, path)
    texts = [item.content[0].plain_text() for item in listed.content[-_NEIGHBOURS_SHOWN:]]
    line = await task.model.new_line("\n".join(f"- {each}" for each in texts), task.message)
    marker = ITEM.match(line)
    written = _checked(task, line[marker.end() :] if marker else line, listed.plain_text())
    siblings = [each for each in places if each.line[:-1] == path]
    written = _like(_without_its_place(written, siblings), texts[-1])
    index = _index(task, siblings, len(listed.content))
    item = node(place.holder, [node("paragraph", [text(written)])])
    items = [*listed.content[:index], item, *listed.content[index:]]
    return with_nodes(task.tree, path, [listed.with_content(items)])


async def _add_row(task: Task, place: TextPlace, places: list[TextPlace]) -> Node:
    path = place.path[:-1]
    table = node_at(task.tree, path)
    end = len(table.content) - totals.has_total(table)
    model_row = table.content[end - 1]
    rows = [f"| {' | '.join(cells_of(row))} |" for row in (table.content[0], model_row)]
    line = await task.model.new_line("\n".join(rows), task.message, len(model_row.content))
    _checked(
        task,
        line,
        " ".join(rows[:1] + [cell for cell in rows[1].split() if not wording.figures(cell)]),
    )
    cells = [cell.strip() for cell in line.strip("| ").split("|")]
    if len(cells) != len(model_row.content) or len(cells) != len(table.content[0].content):
        raise failed_check()
    row = model_row.with_content(
        cell.with_content([node("paragraph", [text(_like(written, cell.plain_text()))])])
        for cell, written in zip(model_row.content, cells, strict=True)
    )
    index = min(max(_index(task, [each for each in places if each.path[:-1] == path], end), 1), end)
    new = table.with_content([*table.content[:index], row, *table.content[index:]])
    return with_nodes(task.tree, path, [new])


async def _add_to_paragraph(task: Task, place: TextPlace, places: list[TextPlace]) -> Node:
    line = text_at(task.tree, place.path)
    if ":" in place.text and len(line.text) < 2 * _SHORTEST_PROSE and not task.says(SENTENCES):
        # Such as "Present: A and B", which takes one more name and not one more sentence.
        rewritten = await task.model.rewrite(shown(line.text), task.message)
        changes = word_changes(line.text, rewritten)
        gone = {key for change in changes for key in change.old}
        new = [key for change in changes for key in change.new]
        if gone - wording.LITTLE_WORDS <= set(new):
            _checked(task, " ".join(new), "")
            return with_inlines(
                task.tree, place.path, line.spliced(each.splice for each in changes)
            )
    sentence = await _new_sentence(task, shown(line.text))
    paragraph = node_at(task.tree, place.path)
    sentences = [each for each in places if each.path == place.path]
    beside, is_before = _beside(task, sentences)
    if beside and task.says(SENTENCES):
        at = beside.span.start if is_before else beside.span.stop
        spaced = text(f"{sentence} " if is_before else f" {sentence}")
        return with_inlines(task.tree, place.path, line.around(Span(at, at), [spaced]))
    if (
        task.says(PARAGRAPHS) and not wording.mentions(task.order.subject, PARAGRAPHS)
    ) or not line.text.rstrip().endswith((".", "!", "?")):
        return with_nodes(task.tree, place.path, [paragraph, node("paragraph", [text(sentence)])])
    return with_inlines(task.tree, place.path, [*paragraph.content, text(f" {sentence}")])


async def _add_section(task: Task, places: list[TextPlace]) -> Node:
    title = await task.model.quote(task.message, "the title of the new section")
    headings = [place for place in places if place.holder == "heading" and len(place.path) == 1]
    if not title or len(title.split()) > 6 or any(each.text == title for each in headings):
        raise failed_check()
    blocks = task.tree.content
    index = _end_of_text(blocks)
    beside, is_before = _beside(task, headings)
    if beside:
        index = beside.path[0] if is_before else section_of(task.tree, beside.path[0]).stop
    like = beside or (headings[-1] if len(headings) > 1 else None)
    level = node_at(task.tree, like.path).attrs["level"] if like else 2
    prose = [place.text for place in places if place.holder == "paragraph"]
    sentence = await _new_sentence(task, shown(max(prose, key=len, default="")))
    new = [node("heading", [text(wording.capitalised(title))], level=level)]
    if wording.telling_keys(sentence) - wording.telling_keys(title):
        new.append(node("paragraph", [text(sentence)]))
    return task.tree.with_content([*blocks[:index], *new, *blocks[index:]])


async def _add_postscript(task: Task) -> Node:
    sentence = _POSTSCRIPT.sub("", await _new_sentence(task, ""), count=1)
    blocks = list(task.tree.content)
    postscript = node("paragraph", [text(f"P.S. {wording.capitalised(sentence)}")])
    blocks.insert(_end_of_text(blocks), postscript)
    return task.tree.with_content(blocks)


def _end_of_text(blocks: Sequence[Node]) -> int:
    """Returns the index before the definitions of footnotes and links that end the document."""
    index = len(blocks)
    while index and blocks[index - 1].type.endswith("Definition"):
        index -= 1
    return index


async def _new_sentence(task: Task, neighbour: str) -> str:
    line = await task.model.new_line(neighbour, task.message)
    marker = ITEM.match(line)
    sentence = _checked(task, line[marker.end() :] if marker else line, neighbour)
    if "|" in sentence or wording.similarity(sentence, neighbour) > 0.8:
        raise failed_check()
    return wording.capitalised(sentence)


def _checked(task: Task, line: str, neighbours: str) -> str:
    """Returns the line if it says what the message says, and is not that message pasted in."""
    said = wording.keys(task.message)
    around = wording.keys(neighbours)
    written = wording.telling_keys(line)
    stated = {key for key in written if wording.is_among(key, said)}
    invented = written - stated - set(around)
    is_pasted = wording.keys(line)[:3] == said[:3] and len(said) > 3
    if (
        not stated - set(around)
        or is_pasted
        or len(stated) < _LEAST_STATED * (len(stated) + len(invented))
        or wording.figures(line).keys() - wording.figures(task.message).keys()
        or re.search(r"[<>*#\[\]]", wording.ADDRESS.sub("", line))
    ):
        raise failed_check()
    return line.strip()


def _without_its_place(written: str, siblings: list[TextPlace]) -> str:
    """Cuts such words as "before the raffle" from the end of an item, if they name another."""
    side = _SIDE.search(written)
    names_one = side and any(match.own for match in locating.ranked(siblings, side["of"], ""))
    is_last = side and side.start() and side.end() == len(written)
    return written[: side.start()].rstrip(" ,") if side and names_one and is_last else written


def _like(written: str, neighbour: str) -> str:
    """Gives a new item or cell the capital and the full stop that its neighbour has, or lacks."""
    if neighbour[:1].isupper():
        written = wording.capitalised(written)
    if neighbour.endswith("."):
        return written if written.endswith((".", "!", "?")) else f"{written}."
    return written.removesuffix(".")


def _index(task: Task, siblings: list[TextPlace], end: int) -> int:
    beside, is_before = _beside(task, siblings)
    if beside:
        return beside.line[-1] + (not is_before)
    return 0 if task.says(_FIRST) and not wording.mentions(task.message, "aid aider") else end


def _beside(task: Task, siblings: list[TextPlace]) -> tuple[TextPlace | None, bool]:
    """Returns the place named behind "after" or "before", and whether that word is "before"."""
    for side in _SIDE.finditer(task.message):
        words = " ".join(side["of"].split()[:5])
        matches = locating.ranked(siblings, words, "")
        if matches and (len(matches) == 1 or matches[0].score > matches[1].score):
            return matches[0].place, bool(side["before"])
    return None, False
