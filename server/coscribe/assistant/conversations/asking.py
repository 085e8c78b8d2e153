"""Storing a person's message, with the run that will answer it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.assistant.conversations.attachments import Attachments
from coscribe.assistant.runs.requests import RunRequest
from coscribe.assistant.runs.service import Runs
from coscribe.assistant.steps.chat_model import ChatModel
from coscribe.documents.edits import Edits
from coscribe.errors import WrongCall
from coscribe.features.comments.service import Comments
from coscribe.storage import conversations
from coscribe.storage.conversations import COMPLETE, Key
from coscribe.storage.store import Session, Store
from coscribe.storage.tables import Conversation, Message, new_id
from coscribe.tools.editing import Phrases
from coscribe_document.editing.passages import Passage, Selection
from coscribe_prompts.assembler import tokens

_LONGEST_UNFOLDED_TOKENS = 3000
_KEPT_OF_A_PASTE = 400


@dataclass(frozen=True, slots=True)
class NewTurn:
    message: str
    selection: dict[str, Any] | None = None
    action: str | None = None
    replaces: str | None = None
    comment: str | None = None
    """A thread to address, with a proposal."""
    attachments: Sequence[str] = ()
    request: RunRequest = field(default_factory=RunRequest)
    run_id: str | None = None
    """The id that the sender has chosen for its run, so as to be able to send it again."""


class _StoredMeanwhile(Exception):
    """Another copy of the message came first, so this one stores nothing and adds no job."""


class Conversations:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        model: ChatModel,
        edits: Edits,
        comments: Comments,
        attachments: Attachments,
        runs: Runs,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._model = model
        self._edits = edits
        self._comments = comments
        self._attachments = attachments
        self._runs = runs

    async def ask(self, actor: Actor, key: Key, new: NewTurn) -> str:
        """Stores the message, starts its run, and returns the run's id.

        If the conversation has that run already, nothing more is done.
        """
        if key.document_id:
            await self._permissions.require(actor, key.document_id, Role.VIEWER)
        elif new.selection or new.comment:
            raise WrongCall.untranslated("This conversation has no document to select from.")
        run_id = new.run_id or new_id()
        if await self._store.read(conversations.has_run, key, run_id):
            return run_id
        new, passage = await self._aimed(actor, key.document_id or "", new)
        budget = (await self._model.calls_for(actor.id)).budget
        if not passage and tokens(new.message) > min(budget // 3, _LONGEST_UNFOLDED_TOKENS):
            new = await self._folded(actor, new)
        question = _question(new.message)
        question.quote = passage.quote if passage else None
        question.selection = new.selection and new.selection | {"action": new.action}

        def begin(session: Session) -> None:
            if conversations.has_run(session, key, run_id):
                raise _StoredMeanwhile
            conversations.begin_turn(session, key, question, run_id, new.attachments, new.replaces)

        with suppress(_StoredMeanwhile):
            await self._runs.start(actor, run_id, new.request, begin)
        self._runs.announce(actor, key.document_id)
        return run_id

    async def replace_in_project(self, actor: Actor, project_id: str, phrases: Phrases) -> str:
        """Starts a find and replace in a conversation of its own, and returns the run's id."""
        await self._permissions.project(actor, project_id, Role.EDITOR)
        conversation = Conversation(owner_id=actor.id, document_id=None, project_id=project_id)
        question = _question(f"{phrases.find} → {phrases.replace or '∅'}")
        question.activity = {"kind": "replace"}
        run_id = new_id()

        def begin(session: Session) -> None:
            conversations.add(session, conversation)
            key = Key(actor.id, id=conversation.id)
            conversations.begin_turn(session, key, question, run_id, (), None)

        await self._runs.start(actor, run_id, RunRequest(replacing=phrases.model_dump()), begin)
        return run_id

    async def _aimed(
        self, actor: Actor, document_id: str, new: NewTurn
    ) -> tuple[NewTurn, Passage | None]:
        """Adds the passage of its selection, of its comment, or of the turn that it replaces."""
        if new.replaces and document_id and not new.selection:
            earlier = await self._store.read(conversations.own_message, actor.id, new.replaces)
            if earlier and earlier.selection:
                action = earlier.selection["action"] if new.message == earlier.text else None
                new = replace(new, selection=earlier.selection, action=action)
        if thread_id := new.comment or (new.selection or {}).get("comment"):
            passage, _ = await self._comments.to_address(actor, document_id, thread_id)
            return replace(new, action=None, selection={"comment": thread_id}), passage
        if not (selected := new.selection):
            return new, None
        tree = await self._edits.tree(actor, document_id)
        return new, await asyncio.to_thread(lambda: Passage(Selection.from_json(selected), tree))

    async def _folded(self, actor: Actor, new: NewTurn) -> NewTurn:
        """A long message becomes an attachment. What it asks is at one end or the other."""
        attached = await self._attachments.add_text(actor, new.message)
        ends = f"{new.message[:_KEPT_OF_A_PASTE]} […] {new.message[-_KEPT_OF_A_PASTE:]}"
        return replace(new, message=ends, attachments=[*new.attachments, attached["id"]])


def _question(text: str) -> Message:
    return Message(conversation_id="", position=0, role="user", status=COMPLETE, text=text)
