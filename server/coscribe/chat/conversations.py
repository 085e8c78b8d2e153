"""A person's conversation about a document: turns are run, stored and streamed."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.chat.calls import Calls
from coscribe.chat.capability import Capability
from coscribe.chat.context import Question
from coscribe.chat.history import exchanges
from coscribe.chat.new_documents import create_from_answer
from coscribe.chat.stored_host import Event, StoredHost, listed_instructions
from coscribe.chat.turn import Turn
from coscribe.errors import NotFound, Problem, WrongCall
from coscribe.providers.choice import Provider
from coscribe.storage import conversations
from coscribe.storage.conversations import COMPLETE, FAILED, STOPPED
from coscribe.storage.store import StorageFailed
from coscribe.workspace.drafts import COMMENT
from coscribe.workspace.edits import CHAT, Request, view
from coscribe.workspace.workspace import Workspace
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.errors import DocumentError
from coscribe_prompts.assembler import delimited
from coscribe_prompts.catalogue import ACTIONS

_SHOWN = {"id", "role", "text", "status", "quote", "error", "notices", "manifest"}

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NewTurn:
    message: str
    selection: dict[str, Any] | None = None
    action: str | None = None
    replaces: str | None = None
    tab: str | None = None
    comment: str | None = None
    """A thread to address, with a proposal."""
    suggest: bool = False
    """Its edit is a proposal that everyone sees, as that of a comment is."""


class Conversations:
    def __init__(self, workspace: Workspace, provider: Provider, data_folder: Path) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._provider = provider
        self._is_capable = Capability(provider, data_folder)

    async def thread(self, actor: Actor, document_id: str) -> dict[str, Any]:
        await self._workspace.permissions.require(actor, document_id, Role.VIEWER)
        with suppress(StorageFailed):  # The thread can be read while the disk is full.
            await self._workspace.rooms.flush(document_id)
        thread, instructions = await self._store.read(conversations.thread, actor.id, document_id)
        messages = [
            message.model_dump(include=_SHOWN)
            | {"edit": edit and view(edit)}
            | {"document": made and {"id": made.id, "title": made.title or made.name}}
            for message, edit, made in thread
        ]
        return {"messages": messages, "instructions": listed_instructions(instructions)}

    async def forget(self, actor: Actor, document_id: str, subject: str) -> None:
        await self._workspace.permissions.require(actor, document_id, Role.VIEWER)
        await self._store.write(conversations.set_instruction, actor.id, document_id, subject, "")

    async def keep(self, actor: Actor, message_id: str) -> dict[str, str]:
        """An answer as a document of the actor's own; the same one if asked again."""
        answer = await self._store.read(conversations.own_message, actor.id, message_id)
        if answer is None:
            raise NotFound("There is no such message, or it is not shared with you.")
        if not answer.text or (answer.role, answer.status) != ("assistant", COMPLETE):
            raise WrongCall("Only a complete answer that holds some text can be kept.")
        return await create_from_answer(self._workspace.documents, actor, answer.id, answer.text)

    async def ask(self, actor: Actor, document_id: str, new: NewTurn) -> AsyncGenerator[Event]:
        """Store the message, and return the turn's events. Closing them stops the turn."""
        role = await self._workspace.permissions.require(actor, document_id, Role.VIEWER)
        selection, action = new.selection, new.action
        passage: Passage | None
        if new.replaces:
            earlier = await self._store.read(conversations.own_message, actor.id, new.replaces)
            if earlier and earlier.selection and not selection:
                same = new.message == earlier.text
                selection, action = earlier.selection, earlier.selection["action"] if same else None
        request = Request(actor, document_id, CHAT, tab=new.tab)
        if thread_id := new.comment or (selection or {}).get("comment"):
            passage, said = await self._workspace.comments.to_address(actor, document_id, thread_id)
            action, selection = (
                f"{ACTIONS['address']}\n{delimited('comments', said)}",
                {"comment": thread_id},
            )
        else:
            passage = await self._passage(actor, document_id, selection) if selection else None
        if thread_id or (new.suggest and role.allows(Role.COMMENTER)):
            request = replace(request, propose=True, reason=COMMENT)
        answer_id, thread, instructions = await self._store.write(
            conversations.begin_turn,
            actor.id,
            document_id,
            new.message,
            passage.quote if passage else None,
            selection and selection | {"action": action},
            new.replaces,
        )
        editable = request.propose or role.allows(Role.EDITOR)
        host = StoredHost(self._workspace, replace(request, selected=passage), answer_id, editable)
        question = Question(
            new.message,
            history=exchanges(thread),
            instructions=instructions,
            templates=await self._workspace.templates.saved_names(actor),
        )
        turn = Turn(Calls(self._provider), host, question, self._is_capable, passage, action)
        return self._follow(turn, host, answer_id)

    async def _passage(self, actor: Actor, document_id: str, selection: dict[str, Any]) -> Passage:
        page = await self._workspace.edits.page(actor, document_id)
        return await asyncio.to_thread(lambda: Passage(Selection.from_json(selection), page.tree))

    async def _follow(self, turn: Turn, host: StoredHost, answer_id: str) -> AsyncGenerator[Event]:
        task = self._workspace.background.start(self._run(turn, host, answer_id))
        try:
            while True:
                yield (event := await host.events.get())
                if event.name in ("done", "error"):
                    return
        finally:
            task.cancel()

    async def _run(self, turn: Turn, host: StoredHost, answer_id: str) -> None:
        status, error = STOPPED, None
        try:
            await turn.run()
            status = COMPLETE
        except Exception as failure:
            status, error = FAILED, _describe(failure)
        finally:
            ending = {
                "text": "".join(host.said).strip(),
                "status": status,
                "error": error,
                "notices": host.notices,
                "manifest": turn.calls.manifest(),
            }
            try:
                await self._store.write(conversations.end_turn, answer_id, ending)
            except Exception as failure:
                error = _describe(failure)
            host.send("error" if error else "done", error or {})


def _describe(failure: Exception) -> dict[str, str]:
    if isinstance(failure, Problem | DocumentError):
        logger.warning("A turn failed: %s", failure.code)  # The message may quote the document.
        return {"code": failure.code, "detail": str(failure)}
    logger.error("A turn failed", exc_info=failure)
    return {"code": "internal", "detail": "The turn failed. The server's log says why."}
