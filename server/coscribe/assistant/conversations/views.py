"""Conversations, their messages and their attachments, as the API shows them."""

from datetime import datetime
from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from coscribe.api_types import one_of
from coscribe.assistant.runs.views import EditCard, RunFailure, RunView
from coscribe.features.memories.service import MemoryView
from coscribe_document.errors import Notice


class ConversationView(TypedDict):
    id: str
    title: str
    project_id: str | None
    pinned: bool
    created_at: datetime
    updated_at: datetime


class AttachmentView(TypedDict):
    id: str
    name: str
    characters: int


class NewAttachment(AttachmentView):
    warnings: list[Notice]


class AttachmentText(AttachmentView):
    markdown: str


class DocumentLink(TypedDict):
    id: str
    title: str


class CitationView(TypedDict):
    """A passage of a document, or else of an attachment.

    `path` quotes the passage, so it is for following and never for writing down. `private` says
    that some reader of the open document may not read this one.
    """

    number: int
    title: str
    heading: str
    quote: str
    document_id: str | None
    attachment_id: str | None
    path: str | None
    private: bool


class TurnNotice(TypedDict):
    code: Annotated[
        str,
        one_of(
            "sections_kept",
            "changes_dropped",
            "changes_refused",
            "no_change",
            "kept_private",
            "budget_low",
            "limit_reached",
            "occurrences",
            "documents_left",
        ),
    ]
    count: int


class ModelCall(TypedDict):
    model: str
    input_tokens: int
    output_tokens: int
    estimated: bool
    first_token_seconds: float | None
    seconds: NotRequired[float]


class Reading(TypedDict):
    """How many passages the model was shown, from how many documents, out `of` how many."""

    passages: int
    documents: int
    of: int


class Manifest(TypedDict):
    blocks: list[str]
    tools: list[str]
    calls: list[ModelCall]
    seconds: float
    read: NotRequired[Reading]


class MessageView(TypedDict):
    """An answer has its `run`. `edit` is the run's edit of the open document, or else its first.

    `unchanged` is true if nothing was changed or proposed, and the answer might suggest otherwise.
    """

    id: str
    role: Annotated[str, one_of("user", "assistant")]
    text: str
    status: Annotated[str, one_of("streaming", "complete", "failed", "stopped")]
    quote: str | None
    error: RunFailure | None
    notices: list[TurnNotice]
    manifest: Manifest | None
    run: RunView | None
    unchanged: bool
    edit: EditCard | None
    document: DocumentLink | None
    citations: list[CitationView]
    attachments: list[AttachmentView]
    memories: list[MemoryView]


class Instruction(TypedDict):
    subject: str
    text: str


class ChatThread(TypedDict):
    messages: list[MessageView]
    instructions: list[Instruction]
