"""Ticking the boxes that a message names, or clearing them."""

from coscribe.assistant.small_models.edits.task import Task, with_siblings
from coscribe.assistant.small_models.orders import Kind
from coscribe.assistant.small_models.places import node_at, with_nodes
from coscribe_document.tree import Node


async def tick(task: Task) -> Node:
    boxes = [place for place in await task.places() if place.holder == "taskItem"]
    matches = [match for match in await task.named(boxes) if match.own or len(boxes) == 1]
    if task.is_selection and not matches:
        places = boxes
    else:
        matches = matches or await task.named(boxes)
        places = with_siblings(await task.best(matches), matches, task.order.subject)
    tree = task.tree
    for place in places:
        item = node_at(tree, place.line).with_attrs(checked=task.order.kind is Kind.TICK)
        tree = with_nodes(tree, place.line, [item])
    return tree
