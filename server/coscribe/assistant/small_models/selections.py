"""A small model's edit of a selection, which is worked on as if it were a whole document."""

from collections.abc import Sequence
from dataclasses import replace

from coscribe.assistant.small_models import wording
from coscribe.assistant.small_models.edits.dispatch import carried_out
from coscribe.assistant.small_models.edits.formatting import named_mark
from coscribe.assistant.small_models.edits.task import (
    COLUMNS,
    PARTS,
    SENTENCES,
    Task,
    not_found,
    too_hard,
)
from coscribe.assistant.small_models.orders import Kind, Order
from coscribe.assistant.small_models.places import paths_selected, sentences_of
from coscribe.assistant.small_models.small_model import SmallModel
from coscribe.assistant.steps.work import Work
from coscribe.documents import drafts
from coscribe_document.editing.excerpts import write_excerpt
from coscribe_document.editing.page import Page
from coscribe_document.editing.passages import Passage
from coscribe_document.markdown import read_markdown
from coscribe_prompts.catalogue import ACTIONS

_OF_ACTIONS = {
    ACTIONS["correct"]: Kind.PROOFREAD,
    ACTIONS["translate:en"]: Kind.TRANSLATE,
    ACTIONS["translate:fr"]: Kind.TRANSLATE,
}
_IN_FRENCH = {ACTIONS[name]: ACTIONS[f"{name} in French"] for name in ("shorten", "rephrase")}
"""A small model writes in the language of its instruction, whatever it is told."""
_SAMPLE = 5000
_AROUND = (Kind.ADD, Kind.TICK, Kind.UNTICK, Kind.MOVE, Kind.TOTAL)
"""These change what is around the selection, which only says where."""
_THE_SELECTION = {"word", "words", "mot", "mots", "text", "texte", "selection", "ceci", "cela"}


async def take_action(work: Work, passage: Passage, instruction: str) -> None:
    """Stages a ready action, with the checks that a small model needs."""
    document_id = work.stage.request.document_id
    page = await work.stage.page(document_id)
    await work.journal.record_sources()
    order = Order(_OF_ACTIONS.get(instruction, Kind.REWORD))
    if (wording.language_of(passage.quote) or wording.language_of(page.text[:_SAMPLE])) == "fr":
        instruction = _IN_FRENCH.get(instruction, instruction)
    task = Task(order, instruction, page.tree, SmallModel(work.calls), work.report)
    await work.stage.change(document_id, await change_selection(task, [order], passage, page))


async def change_selection(
    task: Task, orders: Sequence[Order], passage: Passage, page: Page
) -> drafts.Draft:
    """Returns the draft that carries out the orders on the selection."""
    first = orders[0]
    tree = read_markdown(passage.markdown(), definitions=page.definitions, fragment=True).tree
    has_cells = not passage.is_code and any(block.type == "table" for block in tree.content)
    is_deletion = first.kind is Kind.DELETE and not named_mark(task)
    if (
        first.kind in _AROUND
        or (is_deletion and task.says(f"row {COLUMNS}"))
        or (has_cells and first.kind in (Kind.DELETE, Kind.FORMAT))
    ):
        wanted = await carried_out(_focused(task, passage), [first._replace(subject="")])
        return lambda _: wanted
    named = wording.telling_keys(first.subject) - PARTS - _THE_SELECTION
    if is_deletion and not named:
        if task.says(SENTENCES) and len(sentences_of(passage.quote)) > 1:
            raise not_found()
        return drafts.rewriting(passage, "", restore=False)
    if passage.is_code or not passage.has_text:
        raise too_hard()
    is_there = any(wording.is_among(key, wording.keys(passage.quote)) for key in named)
    if first.kind is Kind.OTHER or (is_deletion and not is_there):
        orders = [Order(Kind.REWORD)]  # Such as "remove the jargon".
    changed = await carried_out(replace(task, tree=tree, is_selection=True), orders)
    if changed == tree:
        return lambda page: page.tree
    return drafts.rewriting(passage, write_excerpt(changed.content), restore=False)


def _focused(task: Task, passage: Passage) -> Task:
    focus = paths_selected(task.tree, passage.selection)
    if not focus:
        raise not_found()
    return replace(task, focus=focus)
