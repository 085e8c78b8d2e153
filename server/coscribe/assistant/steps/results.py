"""A tool's result as the chat's model reads it: as data, with a number for each passage."""

from coscribe.assistant.context.shelves import Excerpt, StoredShelf
from coscribe.assistant.steps.staged_search import staged_results
from coscribe.assistant.steps.work import Work
from coscribe.storage.passages import Scope, other_than
from coscribe.tools.declaring import Arguments, Result
from coscribe.tools.finding import Documents, Found, Search, conditions_of
from coscribe.tools.reading import Text
from coscribe_prompts.assembler import BYTES_PER_TOKEN, cost, delimited

NO_ROOM = "Not shown: there is no room left in this step. Call it again in the next one."
_WRAPPING_TOKENS = 80
_STAGED = "Of the documents that you have changed or made, as they now read, whatever the filters:"
_STORED = "Of the others:"
_NOT_FILED_YET = "Documents are listed, named and filed here as before this request."
_NOT_FOR_THE_CHAT = {"document_id", "edit_id", "status"}


async def shown(work: Work, given: Arguments, result: Result, room: int, is_first: bool) -> str:
    """Returns the result in `room` tokens at most. The first of a step has all that there is."""
    room -= _WRAPPING_TOKENS
    if isinstance(result, Text):
        return await _text(work, result, room, is_first)
    if isinstance(result, Found) and isinstance(given, Search):
        return await _found(work, given, result, room)
    data = result.model_dump_json(exclude_none=True, exclude=_NOT_FOR_THE_CHAT)
    if isinstance(result, Documents) and work.stage.has_changes:
        data = f"{_NOT_FILED_YET}\n{data}"
    return delimited("result", within(data, room))


def within(text: str, room: int) -> str:
    """Returns the text, or as much of its start as fits with a word on the rest."""
    if cost(text) <= room:
        return text
    kept = len(text) * max(room, 0) // cost(text) - 20 * BYTES_PER_TOKEN
    return f"{text[: max(kept, 0)]}… (cut short for want of room)"


async def _text(work: Work, text: Text, room: int, is_first: bool) -> str:
    markdown = within(text.markdown, room)
    is_whole = markdown == text.markdown
    if not (is_whole or is_first):
        return NO_ROOM
    room -= cost(markdown)
    document_id = text.document_id
    if document_id == work.stage.open_id or document_id in work.stage.newcomers:
        lines = [delimited("document", markdown)]
    else:
        title = await work.stage.title(document_id)
        is_attached = work.sources.attached.has(document_id)
        part = (text.part or 1) if is_whole else 0  # One that is cut short stays unread.
        excerpt = Excerpt(document_id, title, part, "", markdown, True, is_attached)
        lines = [work.sources.show_part(excerpt, text.parts)]
    if text.part:
        lines.insert(0, f"Part {text.part} of {text.parts}:")
    if text.outline:
        lines.append(delimited("outline", within(text.outline, room)))
    return "\n".join(lines)


async def _found(work: Work, given: Search, found: Found, room: int) -> str:
    """Adds the passages that have some of the words, since a model often asks a question.

    The index has the text from before the run, so what the run has changed is searched apart.
    """
    stage = work.stage
    staged_ids = list(stage.staged_trees())
    lines = [
        f"{result['id']} {result['title']}{' (in a comment)' * bool(result['thread_id'])}: "
        f"{result['snippet']}"
        for result in found.results
        if result["thread_id"] or result["id"] not in staged_ids
    ]
    if found.next_skip:
        lines.append(f"There are more: give skip {found.next_skip}.")
    is_in_project = given.project_id or (stage.project_id and not given.everywhere)
    absent = f"No document{' of the project' * bool(is_in_project)} has all of these words."
    listed = within("\n".join(lines), room // (3 if staged_ids else 2)) or absent
    if staged_ids and not given.skip:
        staged = within("\n".join(await staged_results(stage, given.query)), room // 3)
        listed = "\n".join([_STAGED, staged or "None has all of these words.", _STORED, listed])
    if stage.actions:
        listed = f"{_NOT_FILED_YET}\n{listed}"
    conditions = [*await conditions_of(stage, given), *other_than(staged_ids)]
    scope = Scope(stage.person.who, conditions, stage.open_id or "")
    shelf = StoredShelf(stage.services.search, scope)
    passages = (
        None if given.skip else await work.sources.search(shelf, given.query, room - cost(listed))
    )
    return "\n".join(filter(None, [delimited("result", listed), passages]))
