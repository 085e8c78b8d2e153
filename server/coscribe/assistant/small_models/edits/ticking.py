"""Ticking the boxes that a message names, or clearing them."""

from coscribe.assistant.small_models.edits.task import Task, not_found, with_siblings
from coscribe.assistant.small_models.orders import Kind
from coscribe.assistant.small_models.places import node_at, with_nodes
from coscribe_document.tree import Node


async def tick(task: Task) -> Node:
    boxes = [place for place in await task.places() if place.holder == "taskItem"]
    matches = await task.named(boxes)
    if task.focus:
        places = task.focused(boxes)
    elif task.says("all every tout tous toutes") and not any(match.own for match in matches):
        lists = {place.line[:-1] for place in [match.place for match in matches] or boxes}
        places = [box for box in boxes if box.line[:-1] in lists] if len(lists) == 1 else []
    else:
        matches = [match for match in matches if match.own] or matches
        places = with_siblings(await task.best(matches), matches, task.order.subject)
    if not places:
        raise not_found()
    tree = task.tree
    for place in places:
        item = node_at(tree, place.line).with_attrs(checked=task.order.kind is Kind.TICK)
        tree = with_nodes(tree, place.line, [item])
    return tree
