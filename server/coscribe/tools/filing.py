"""Tools that rename, move, tag and trash a document. None of them shares anything."""

from pydantic import Field

from coscribe.documents.names import checked_name, checked_title
from coscribe.errors import WrongCall
from coscribe.features.tags.queries import MOST_TAGS
from coscribe.tools import actions
from coscribe.tools.declaring import Done, Effect, OnDocument, tool
from coscribe.tools.editing import Propose
from coscribe.tools.places import folder_names
from coscribe.tools.workspace import Workspace


class NewTitle(OnDocument):
    title: str
    propose: Propose = False


@tool(Effect.CHANGES)
async def rename_document(workspace: Workspace, given: NewTitle) -> Done:
    """Give a document another name in lists. Its text and its headings do not change."""
    action = actions.Rename(document_id=given.document_id, title=checked_title(given.title))
    return Done(outcome=await workspace.act(action, given.propose))


class NewFolder(OnDocument):
    folder: str = Field(
        max_length=2000, description='As "2026/Minutes". It is made if need be. "" is the top.'
    )
    propose: Propose = False


@tool(Effect.CHANGES)
async def move_document(workspace: Workspace, given: NewFolder) -> Done:
    """Move a document to another folder of its project."""
    project_id = await workspace.project_of(given.document_id)
    if project_id is None:
        raise WrongCall.untranslated(
            "This document is in no project of the person's, and only a project has folders. "
            "Moving it into one would share it, which they must do themselves."
        )
    names = await folder_names(workspace, project_id, given.folder)
    action = actions.Move(document_id=given.document_id, project_id=project_id, folder=names)
    return Done(outcome=await workspace.act(action, given.propose))


class NewTags(OnDocument):
    add: list[str] = Field(default=[], max_length=MOST_TAGS)
    remove: list[str] = Field(default=[], max_length=MOST_TAGS)
    propose: Propose = False


@tool(Effect.CHANGES)
async def tag_document(workspace: Workspace, given: NewTags) -> Done:
    """Add tags to a document, or take some off."""
    if not (given.add or given.remove):
        raise WrongCall.untranslated("Give a tag to add or to remove.")
    action = actions.Retag(
        document_id=given.document_id,
        added=await workspace.services.tags.spelt_as_usual(workspace.person, given.add),
        removed=[checked_name(name) for name in given.remove],
    )
    return Done(outcome=await workspace.act(action, given.propose))


@tool(Effect.CHANGES)
async def trash_document(workspace: Workspace, given: OnDocument) -> Done:
    """Propose to put a document in the trash, from which it can be taken back."""
    action = actions.Trash(document_id=given.document_id)
    return Done(outcome=await workspace.act(action, propose=False))
