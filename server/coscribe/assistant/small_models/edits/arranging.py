"""Moving a section or a line, and changing the kind of a list. No word changes."""

import re

from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.edits import totals
from coscribe.assistant.small_models.edits.task import Task, failed_check, not_found, too_hard
from coscribe.assistant.small_models.places import (
    ITEMS,
    TextPlace,
    node_at,
    section_of,
    text_at,
    with_nodes,
)
from coscribe_document.editing.page import Span
from coscribe_document.tree import Node, node, text

_BEFORE = "before above avant dessus"
_AFTER = "after below under apres dessous sous"
_SWAP = "swap switch inverse inverser intervertir intervertis echange permute"
_FIRST = "first top premier debut haut start"
_LAST = "last end bottom dernier fin bas"
_LISTS = {
    "taskList": "checklist checkbox checkboxes box boxes case cocher",
    "orderedList": "number numbered numerote numerotee numeroter numero",
    "bulletList": "bullet bulleted puce list liste",
}
_BETWEEN_PLACES = re.compile(
    r"\s(?:and|with|before|after|above|below|et|avec|avant|apr[eè]s|sous)\s", re.IGNORECASE
)
_BETWEEN_THINGS = re.compile(r"[,;] (?:(?:and|or|et|ou) )?| (?:and|or|et|ou) (?!.*[,;])")


def names_a_move(task: Task) -> bool:
    return task.says("inverse inverser intervertir intervertis permute deplace deplacer")


def names_a_list(task: Task) -> bool:
    return task.says("bullet bulleted puce numbered numerote checklist checkboxes") or bool(
        wording.occurrences("à cocher", task.message)
    )


async def move(task: Task) -> Node:
    places = await task.places()
    _, subject, goal = task.order
    if not goal and (joint := _BETWEEN_PLACES.search(task.message)):
        subject = task.message[: joint.start()]
        goal = task.message[joint.end() :]
    moved, *_ = task.focused(places) or [_named(places, subject)]
    parent = moved.line[:-1]
    siblings = list(node_at(task.tree, parent).content)
    is_section = moved.holder == "heading" and not parent
    peers = [
        place
        for place in places
        if place.line[:-1] == parent
        and place.line != moved.line
        and (place.holder == "heading" or not is_section)
    ]

    if moved.holder == "tableRow" and totals.has_total(node_at(task.tree, parent)):
        peers = [place for place in peers if place.line[-1] < len(siblings) - 1]

    def extent(place: TextPlace) -> range:
        at = place.line[-1]
        return section_of(task.tree, at) if is_section else range(at, at + 1)

    if not peers:
        raise too_hard()
    if task.says(f"{_BEFORE} {_AFTER} {_SWAP}"):
        target = extent(_named(peers, goal))
        is_before = task.says(_BEFORE) or (task.says(_SWAP) and target[0] < extent(moved)[0])
    elif task.says(f"{_FIRST} {_LAST}") and (parent or not task.says(_FIRST)):
        is_before = task.says(_FIRST)
        target = extent(peers[0 if is_before else -1])
    else:
        raise too_hard()
    own = extent(moved)
    if set(own) & set(target):
        raise too_hard()
    order = [index for index in range(len(siblings)) if index not in own]
    at = order.index(target[0]) if is_before else order.index(target[-1]) + 1
    order[at:at] = own
    if task.says(_SWAP):
        first, second = sorted([own, target], key=min)
        between = range(first.stop, second.start)
        order = [*range(first.start), *second, *between, *first, *range(second.stop, len(siblings))]
    rearranged = node_at(task.tree, parent).with_content(siblings[index] for index in order)
    return with_nodes(task.tree, parent, [rearranged]) if parent else rearranged


def _named(places: list[TextPlace], words: str) -> TextPlace:
    """Returns the one place that the words name best. A heading wins over what is under it."""
    matches = locating.ranked(places, words, "")
    tied = [match.place for match in matches if match.score == matches[0].score]
    headings = [place for place in tied if place.holder == "heading"]
    if len({place.line for place in headings or tied}) != 1:
        raise not_found()
    return (headings or tied)[0]


async def make_list(task: Task) -> Node:
    places = [each for each in await task.places() if each.holder in (*ITEMS, "paragraph")]
    matches = await task.named(places)
    place = places[0] if task.is_selection and places else (await task.best(matches)).place
    is_listed = place.holder in ITEMS
    now = node_at(task.tree, place.line[:-1]).type if is_listed else None
    kind = next((kind for kind, names in _LISTS.items() if kind != now and task.says(names)), None)
    if kind is None or (task.says("sentence phrase paragraph paragraphe") and is_listed):
        raise too_hard()
    if is_listed:
        old = node_at(task.tree, place.line[:-1])
        items = [_item(kind, item.content) for item in old.content]
        return with_nodes(task.tree, place.line[:-1], [node(kind, items, tight=old.attrs["tight"])])
    return with_nodes(task.tree, place.path, await _as_list(task, place, kind))


async def _as_list(task: Task, place: TextPlace, kind: str) -> list[Node]:
    """Returns the paragraph with the things that its sentence lists, each as an item."""
    line = text_at(task.tree, place.path)
    stop = place.span.start + len(place.text.rstrip(" ."))
    colon = line.text.find(":", place.span.start, stop)
    if colon < 0:
        first = await task.model.quote(place.text, "the first of the things that are listed")
        found = wording.occurrences(first, place.text)
        if not found or not found[0].start:
            raise failed_check()
        colon = place.span.start + found[0].start - 1
    start = colon + 1 + len(line.text[colon + 1 :]) - len(line.text[colon + 1 :].lstrip())
    gaps = [gap.span() for gap in _BETWEEN_THINGS.finditer(line.text, start, stop)]
    if len(gaps) < 2:
        raise too_hard()
    edges = [start, *(edge for gap in gaps for edge in gap), stop]
    things = map(Span, edges[::2], edges[1::2])
    items = [_item(kind, [node("paragraph", line.between(*span))]) for span in things]
    sign = "\u00a0:" if wording.language_of(line.text) == "fr" else ":"
    lead = [*line.between(0, colon), text(":" if line.text[colon] == ":" else sign)]
    rest = len(line.text) - len(line.text[place.span.stop :].lstrip())
    after = [node("paragraph", line.between(rest, len(line.text)))] if rest < len(line.text) else []
    return [node("paragraph", lead), node(kind, items), *after]


def _item(kind: str, blocks: list[Node] | tuple[Node, ...]) -> Node:
    return node("taskItem" if kind == "taskList" else "listItem", blocks)
