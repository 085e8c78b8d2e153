"""A new fact: the model rewrites one sentence or row, and only what the message states is kept."""

import re
from dataclasses import replace

from coscribe.assistant.small_models import locating, wording
from coscribe.assistant.small_models.edits.task import Task, failed_check, not_found
from coscribe.assistant.small_models.edits.ticking import tick
from coscribe.assistant.small_models.edits.word_changes import WordChange, shown, word_changes
from coscribe.assistant.small_models.locating import Match
from coscribe.assistant.small_models.orders import Kind, Order
from coscribe.assistant.small_models.places import (
    Path,
    TextPlace,
    cells_of,
    node_at,
    text_at,
    textblocks,
    with_inlines,
)
from coscribe_document.diff import Splice
from coscribe_document.editing.inline_text import InlineText
from coscribe_document.editing.replace_all import replace_all
from coscribe_document.tree import Mark, Node, mark

_AND = re.compile(r",? (?:and|et) |; ")
_DONE = "done sent paid finished completed fait faite regle termine ok"
_SPELLING = "everywhere partout spelt spelled spelling typo called appelle ecrit corrige faute"
_DENIALS = "not never t pas jamais"
_CURRENCY_WORD = re.compile(r"(?<=\d)\s*(?:euros?|pounds?|quid|dollars?)$", re.IGNORECASE)
_MOST_FACTS = 3
_MOST_TRIES = 2
_MOST_WORDS_REPLACED = 6
_MOST_WORDS_GAINED = 3
_MISSPELT = 0.75


async def update(task: Task) -> Node:
    """Takes two facts apart if each has a value. No figure of the message may be left out."""
    facts = _AND.split(task.message)
    if len(facts) > _MOST_FACTS or not all(map(_is_whole_fact, facts)):
        facts = [task.message]
    tree = task.tree
    for fact in facts:
        order = task.order if len(facts) == 1 else Order(Kind.UPDATE)
        tree = await _one_fact(replace(task, order=order, message=fact, tree=tree))
    known = wording.figures(f"{task.tree.plain_text()} \n{tree.plain_text()}")
    if wording.figures(wording.ADDRESS.sub("", task.message)).keys() - known.keys():
        raise failed_check()
    return tree


def _is_whole_fact(clause: str) -> bool:
    words = [key for key in wording.telling_keys(clause) if not _is_value(key)]
    is_denial = wording.mentions(clause, "not pas")  # As in "it is 5 and not 4".
    return (
        not is_denial and bool(locating.shapes_in(clause)) and any(len(word) > 2 for word in words)
    )


def _is_value(word: str) -> bool:
    """Tells whether it is a figure, a day, a month or a name."""
    return word[:1].isupper() or bool(locating.shapes_in(word))


async def _one_fact(task: Task) -> Node:
    places = await task.places()
    matches = await task.ranked(places, by_shape=True)
    if matches and _tells_of_a_task_done(task, matches[0]):
        return await tick(replace(task, order=task.order._replace(kind=Kind.TICK)))
    has_shape = locating.shapes_in(task.message) - {"number"}
    matches = [
        match
        for match in matches
        if match.named or task.is_selection or has_shape & locating.shapes_in(match.place.text)
    ]
    if wording.figures(task.message):  # A heading only says where to look.
        matches = [match for match in matches if wording.figures(match.place.text)]
    candidates = [match.place for match in matches]
    if matches:
        candidates.insert(0, (await task.best(matches)).place)
    elif task.is_selection:
        candidates = places
    else:
        raise not_found()
    for place in list(dict.fromkeys(candidates))[:_MOST_TRIES]:
        tree = await (_in_row if place.holder == "tableRow" else _in_sentence)(task, place)
        if tree != task.tree:
            return tree
    if candidates and (task.is_selection or matches[0].named):
        return _with_the_one_figure(task, candidates[0])
    raise failed_check()


def _with_the_one_figure(task: Task, place: TextPlace) -> Node:
    """Puts the message's only number in place of the passage's only number, or else raises."""
    is_row = place.holder == "tableRow"
    paths = textblocks(node_at(task.tree, place.path), place.path) if is_row else [place.path]
    olds = [
        (path, word)
        for path in paths
        for word in wording.words_in(text_at(task.tree, path).text)
        if wording.is_figure(word.key)
        and (is_row or place.span.start <= word.span.start < place.span.stop)
    ]
    news = [word for word in wording.words_in(task.message) if wording.is_figure(word.key)]
    shapes = locating.shapes_in(place.text) | locating.shapes_in(task.message)
    is_plain = shapes <= {"number", "money"} and not task.says(_DENIALS)
    if len(olds) != 1 or len(news) != 1 or not is_plain:
        raise failed_check()
    path, old = olds[0]
    splice = Splice(*old.span, task.message[slice(*news[0].span)])
    return with_inlines(task.tree, path, text_at(task.tree, path).spliced([splice]))


def _tells_of_a_task_done(task: Task, match: Match) -> bool:
    """Tells whether the message says little more than the words of a box that is not ticked."""
    if match.place.holder != "taskItem" or node_at(task.tree, match.place.line).attrs["checked"]:
        return False
    others = wording.telling_keys(task.message) - match.named
    # "Order plates" repeats the task, and "plates ordered" tells of it.
    is_past = bool(match.own - wording.telling_keys(match.place.text)) or task.says(_DONE)
    is_denied = task.says(_DENIALS)
    has_news = len(others) > len(match.own) or bool(locating.shapes_in(" ".join(others)))
    return is_past and not is_denied and not has_news


async def _in_sentence(task: Task, place: TextPlace) -> Node:
    rewritten = await task.model.rewrite(shown(place.text), task.message)
    changes = _stated(word_changes(place.text, rewritten, place.span.start), task, place)
    line = text_at(task.tree, place.path)
    if any(wording.figures(change.splice.text) for change in changes):
        changes = [value for change in changes if (value := _value_alone(change, line.text))]
    tree = with_inlines(task.tree, place.path, _spliced(line, changes))
    for change in changes:
        old = line.text[change.splice.start : change.splice.stop]
        new = change.splice.text
        if wording.ADDRESS.fullmatch(old):
            tree = with_address(tree, place.path, old, new)
        is_name = old.istitle() and not locating.shapes_in(old)
        if is_name and task.says(_SPELLING) and wording.similarity(old, new) >= _MISSPELT:
            tree = replace_all(tree, old, new).tree  # A name is misspelt wherever it stands.
    return tree


def _spliced(line: InlineText, changes: list[WordChange]) -> list[Node]:
    """Makes the changes. An amount beside a currency's sign does not get its name too."""
    splices = []
    for start, stop, written in (change.splice for change in changes):
        beside = line.text[:start].rstrip()[-1:] + line.text[stop:].lstrip()[:1]
        has_sign = bool(set(beside) & set("€£$"))
        splices.append(
            Splice(start, stop, _CURRENCY_WORD.sub("", written) if has_sign else written)
        )
    return line.spliced(splices)


def _value_alone(change: WordChange, line: str) -> WordChange | None:
    """Leaves out the words that lead to a new value, as "moved to" does. None if it has none."""
    start, stop, written = change.splice
    old, new = (
        next(
            (first for _, (first, last) in wording.words_in(text) if _is_value(text[first:last])),
            None,
        )
        for text in (line[start:stop], written)
    )
    if new is None:
        return change if old is not None else None
    if old is None:
        return change
    return change._replace(splice=Splice(start + old, stop, written[new:]))


def with_address(tree: Node, path: Path, old: str, new: str) -> Node:
    """Makes the link that showed the old address lead to the new one."""

    def moved(link: Mark) -> Mark:
        return mark("link", **{**link.attrs, "href": link.attrs["href"].replace(old, new)})

    inlines = [
        inline.with_marks(moved(each) if each.type == "link" else each for each in inline.marks)
        for inline in node_at(tree, path).content
    ]
    return with_inlines(tree, path, inlines)


async def _in_row(task: Task, place: TextPlace) -> Node:
    """Shows each cell beside its column's name, since a small model miscounts the bars."""
    row = node_at(task.tree, place.path)
    names = cells_of(node_at(task.tree, (*place.path[:-1], 0)))
    if len(names) != len(row.content):
        return task.tree
    listed = [f"{name}: {cell}" for name, cell in zip(names, cells_of(row), strict=True)]
    lines = (await task.model.rewrite("\n".join(listed), task.message)).splitlines()
    tree = task.tree
    for column, (name, line) in enumerate(zip(names, lines, strict=False)):
        path = (*place.path, column, 0)
        if line.startswith(f"{name}:") and node_at(tree, path).type == "paragraph":
            cell = text_at(tree, path)
            changes = word_changes(cell.text, line.removeprefix(f"{name}:").strip())
            kept = _stated(changes, task, place, may_fill=not cell.text)
            tree = with_inlines(tree, path, _spliced(cell, kept))
    return tree


def _stated(
    changes: list[WordChange], task: Task, place: TextPlace, may_fill: bool = False
) -> list[WordChange]:
    """Keeps the changes that put words of the message in place of a few of the same kind."""
    said = wording.keys(task.message)
    known = wording.keys(place.text)

    def is_stated(change: WordChange) -> bool:
        news = [key for key in change.new if key not in (*wording.LITTLE_WORDS, *change.old)]
        told = [key for key in news if wording.is_among(key, said)]
        invented = [key for key in news if key not in told and key not in known]
        had_figure, has_figure = (any(map(wording.is_figure, each)) for each in change[1:])
        return (
            bool(told and (change.old or may_fill))
            and not invented
            and len(change.old) <= _MOST_WORDS_REPLACED
            and len(change.new) <= len(change.old) + _MOST_WORDS_GAINED
            and (has_figure or not had_figure)
        )

    return list(filter(is_stated, changes))
