"""Carrying out the orders of a message, one after the other."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits import (
    adding,
    arranging,
    formatting,
    proofreading,
    removing,
    replacing,
    rewording,
    ticking,
    totals,
    updating,
)
from coscribe.assistant.small_models.edits.task import Task, too_hard
from coscribe.assistant.small_models.orders import Kind, Order
from coscribe_document.tree import Node

EDITS: dict[Kind, Callable[[Task], Awaitable[Node]]] = {
    Kind.UPDATE: updating.update,
    Kind.REPLACE: replacing.replace,
    Kind.ADD: adding.add,
    Kind.DELETE: removing.remove,
    Kind.TICK: ticking.tick,
    Kind.UNTICK: ticking.tick,
    Kind.PROOFREAD: proofreading.proofread,
    Kind.REWORD: rewording.reword,
    Kind.TRANSLATE: rewording.reword,
    Kind.FORMAT: formatting.format_words,
    Kind.UNFORMAT: formatting.unformat,
    Kind.LIST: arranging.make_list,
    Kind.MOVE: arranging.move,
    Kind.TOTAL: totals.add_up,
}


async def carried_out(task: Task, orders: Sequence[Order]) -> Node:
    """Returns the tree after all the orders, or raises if one of them cannot be carried out."""
    tree = task.tree
    for order in orders:
        if order.kind not in EDITS:
            raise too_hard()
        changed = await EDITS[order.kind](replace(task, order=order, tree=tree))
        tree = totals.with_totals_kept(tree, changed)
    return tree
