"""A run as the API shows it."""

from datetime import datetime
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.documents.edit_views import EditStatus, EditView, Reason
from coscribe.providers.model import Wait
from coscribe_document.causes import Cause


class EditCard(EditView):
    """It has its document's `title` if that is not the open one."""

    title: NotRequired[str]


class ActionView(TypedDict):
    """A change to something else than a text. `title` is its document's, as it is now.

    `text` is the new title, the folder's path or the reply. For a thread of comments, `comment` is
    how it starts.
    """

    id: str
    kind: Annotated[str, one_of("create", "rename", "move", "tag", "trash", "reply", "resolve")]
    document_id: str
    title: str
    status: EditStatus
    reason: Reason | None
    text: NotRequired[str]
    added: NotRequired[list[str]]
    removed: NotRequired[list[str]]
    thread_id: NotRequired[str]
    comment: NotRequired[str]


class PlanItem(TypedDict):
    text: str
    done: bool


class RunStep(TypedDict):
    """A call to a tool, with the document that it was about if the person may still read that."""

    tool: str
    document_id: str | None
    title: str | None
    refused: NotRequired[bool]


class Progress(TypedDict):
    done: int
    total: int


class Activity(TypedDict):
    """`progress` counts the sections or the documents of the step that is under way."""

    plan: list[PlanItem]
    steps: list[RunStep]
    progress: Progress | None
    wait: Wait | None


class RunFailure(TypedDict):
    code: str
    detail: str
    cause: Cause | None


class RunView(Activity):
    """It has edits and actions only once it has ended. `document_id` is the open document's.

    `out_of_reach` counts the documents whose changes are not shown, since they are in the trash or
    no longer shared with the person.
    """

    id: str
    kind: Annotated[str, one_of("chat", "replace")]
    status: Annotated[str, one_of("running", "complete", "failed", "stopped")]
    conversation_id: str
    document_id: str | None
    edits: list[EditCard]
    actions: list[ActionView]
    out_of_reach: int
    error: RunFailure | None
    started_at: datetime
