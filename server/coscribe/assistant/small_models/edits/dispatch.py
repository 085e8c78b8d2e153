"""Carrying out the orders of a message, one after the other."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from coscribe.assistant.small_models import locating, wording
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
from coscribe.assistant.small_models.places import has_merged_cells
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
_LONGEST_MESSAGE = 2000
_OF_NO_VERB = {"pls", "too", "merci", "thanks", "thx", "puis"}
_CLICKING = "click clickable clique cliquer cliquable renvoie renvoient renvoyer"
_JOINT = re.compile(r"\s(?:and|also|then|et|puis|\+)\s|[;.]\s", re.IGNORECASE)


async def carried_out(task: Task, orders: Sequence[Order]) -> Node:
    """Returns the tree after all the orders, or raises if one of them cannot be carried out."""
    if len(task.message) > _LONGEST_MESSAGE:
        raise too_hard()
    tree = task.tree
    kind = None
    for order, clause in _with_clauses(orders, task.message):
        step = replace(task, order=order, message=clause, tree=tree)
        # In "tick the urn and the filters", the second clause has the verb of the first.
        if kind is None or wording.telling_keys(clause) - _OF_NO_VERB - _words_of(order):
            kind = await asyncio.to_thread(_kind_of, step)
        if kind not in EDITS:
            raise too_hard()
        changed = await EDITS[kind](replace(step, order=order._replace(kind=kind)))
        tree = await asyncio.to_thread(_finished, tree, changed)
    return tree


def _words_of(order: Order) -> set[str]:
    return wording.telling_keys(f"{order.subject} {order.goal}")


def _finished(old: Node, new: Node) -> Node:
    """Returns the new tree with its totals right. Raises if a note or a grid is broken."""
    if _fragile_parts(old) != _fragile_parts(new):
        raise too_hard()
    return totals.with_totals_kept(old, new)


def _fragile_parts(tree: Node) -> list[object]:
    """Lists the labels of the footnotes, and the spans of each table that has merged cells."""
    parts: list[object] = []
    for block in tree.walk():
        if block.type == "footnoteDefinition":
            parts.append(block.attrs["label"])
        elif block.type == "table" and has_merged_cells(block):
            parts.append([[cell.attrs for cell in row.content] for row in block.content])
    return sorted(parts, key=repr)


def _with_clauses(orders: Sequence[Order], message: str) -> list[tuple[Order, str]]:
    """Gives each order its own part of the message.

    A small model often sees a second order where there is none. So one counts only if a word such
    as "and" parts its subject from that of the order before.
    """
    moves = [order for order in orders if order.kind is Kind.MOVE]
    kept = [moves[0] if moves and orders[0].kind is Kind.REWORD else orders[0]]
    cuts = [0]
    for order in orders[1:]:
        earlier = message.find(kept[-1].subject, cuts[-1]) + len(kept[-1].subject)
        joints = list(_JOINT.finditer(message, earlier, max(message.rfind(order.subject), 0)))
        goes_with_it = wording.mentions(order.subject, "total text texte table tableau") or (
            kept[-1].kind is Kind.ADD and order.kind in (Kind.ADD, Kind.UPDATE)
        )
        if joints and not goes_with_it:
            kept.append(order)
            cuts.append(joints[-1].start())
    clauses = (message[start:stop] for start, stop in pairwise([*cuts, len(message)]))
    return list(zip(kept, clauses, strict=True))


def _kind_of(task: Task) -> Kind:
    """Overrules the model where the message names a mark, a list, a move or a box."""
    kind = task.order.kind
    mark = formatting.named_mark(task)
    has_address = bool(wording.ADDRESS.search(task.message))
    if kind in (Kind.UPDATE, Kind.REPLACE, Kind.REWORD, Kind.OTHER, Kind.LIST, Kind.FORMAT):
        if mark and (mark != "link" or has_address) and kind is not Kind.LIST:
            return Kind.FORMAT
        if arranging.names_a_list(task) and kind is not Kind.REPLACE:
            return Kind.LIST
        if arranging.names_a_move(task) and not locating.shapes_in(task.message) - {"number"}:
            return Kind.MOVE
    if kind is Kind.UNFORMAT and mark and formatting.names_plain_words(task, mark):
        return Kind.FORMAT
    if has_address and (task.says(_CLICKING) or (kind is Kind.ADD and mark == "link")):
        return Kind.FORMAT if kind is not Kind.DELETE else kind
    if (kind is Kind.REWORD and task.says("switch swap")) or (
        kind is Kind.ADD and task.says("remonte remonter descend descendre deplace")
    ):
        return Kind.MOVE
    if kind in (Kind.UPDATE, Kind.DELETE, Kind.TICK, Kind.UNTICK, Kind.FORMAT, Kind.UNFORMAT):
        if task.says("untick uncheck decoche decocher decochez"):
            return Kind.UNTICK
        if task.says("tick coche cocher cochez"):
            return Kind.TICK
    return kind
