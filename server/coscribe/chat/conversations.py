"""A person's conversation about a document: turns are run, stored and streamed."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Role
from coscribe.chat.history import recent_turns
from coscribe.chat.turn import Turn
from coscribe.errors import Problem
from coscribe.providers.model import Model
from coscribe.storage import conversations
from coscribe.storage.conversations import COMPLETE, FAILED, STOPPED
from coscribe.workspace.edits import CHAT, Edits, Request, view
from coscribe.workspace.workspace import Workspace
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.editing.replacements import TextChange
from coscribe_document.errors import DocumentError

logger = logging.getLogger(__name__)


class Event(NamedTuple):
    name: str
    data: object


@dataclass(slots=True)
class _Channel:
    """A turn's way to the document and to the asker, whose rights it acts with."""

    edits: Edits
    request: Request
    editable: bool
    events: asyncio.Queue[Event] = field(default_factory=asyncio.Queue)
    said: list[str] = field(default_factory=list)

    def say(self, text: str) -> None:
        self.said.append(text)
        self.events.put_nowait(Event("text", {"text": text}))

    async def markdown(self) -> str:
        return await self.edits.markdown(self.request.actor, self.request.document_id)

    async def replace(self, changes: Sequence[TextChange]) -> None:
        self.events.put_nowait(Event("edit", await self.edits.replace(self.request, changes)))

    async def rewrite(self, passage: Passage, markdown: str) -> None:
        edit = await self.edits.rewrite(self.request, passage, markdown)
        self.events.put_nowait(Event("edit", edit))


class Conversations:
    def __init__(self, workspace: Workspace, model: Model) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._model = model

    async def thread(self, actor: Actor, document_id: str) -> list[dict[str, Any]]:
        await self._workspace.permissions.require(actor, document_id, Role.VIEWER)
        await self._workspace.rooms.flush(document_id)
        return [
            message.model_dump(include={"id", "role", "text", "status", "quote", "error"})
            | {"edit": edit and view(edit)}
            for message, edit in await self._store.read(conversations.thread, actor.id, document_id)
        ]

    async def ask(
        self,
        actor: Actor,
        document_id: str,
        message: str,
        selection: Selection | None,
        tab: str | None,
    ) -> AsyncGenerator[Event]:
        """Store the message, and return the turn's events. Closing them stops the turn."""
        role = await self._workspace.permissions.require(actor, document_id, Role.VIEWER)
        edits = self._workspace.edits
        passage = await edits.passage(actor, document_id, selection) if selection else None
        history = recent_turns(await self._store.read(conversations.thread, actor.id, document_id))
        quote = passage.quote if passage else None
        answer_id = await self._store.write(
            conversations.begin_turn, actor.id, document_id, message, quote
        )
        request = Request(actor, document_id, CHAT, tab=tab, message_id=answer_id)
        document = _Channel(edits, request, role.allows(Role.EDITOR))
        turn = Turn(self._model, document, message, passage, history, document.say)
        return self._follow(self._run(turn, document, answer_id), document.events)

    async def _follow(
        self, turn: Coroutine[Any, Any, None], events: asyncio.Queue[Event]
    ) -> AsyncGenerator[Event]:
        task = self._workspace.background.start(turn)
        try:
            while True:
                yield (event := await events.get())
                if event.name in ("done", "error"):
                    return
        finally:
            task.cancel()

    async def _run(self, turn: Turn, document: _Channel, answer_id: str) -> None:
        status, error = STOPPED, None
        try:
            await turn.run()
            status = COMPLETE
        except Exception as failure:
            status, error = FAILED, _describe(failure)
        finally:
            try:
                text = "".join(document.said).strip()
                await self._store.write(conversations.end_turn, answer_id, text, status, error)
            except Exception as failure:
                error = _describe(failure)
            document.events.put_nowait(Event("error", error) if error else Event("done", {}))


def _describe(failure: Exception) -> dict[str, str]:
    if isinstance(failure, Problem | DocumentError):
        logger.warning("A turn failed: %s", failure.code)  # The message may quote the document.
        return {"code": failure.code, "detail": str(failure)}
    logger.error("A turn failed", exc_info=failure)
    return {"code": "internal", "detail": "The turn failed. The server's log says why."}
