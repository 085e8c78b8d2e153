"""A person's turns in a conversation: they are run, stored and streamed."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.assistant.attachments import Attachments
from coscribe.assistant.calls import Calls
from coscribe.assistant.capability import Capability
from coscribe.assistant.context import Question
from coscribe.assistant.history import exchanges
from coscribe.assistant.intents import orders_rewrite
from coscribe.assistant.shelves import StoredShelf
from coscribe.assistant.sources import Sources
from coscribe.assistant.stored_host import Event, HostServices, StoredHost
from coscribe.assistant.threads import Threads
from coscribe.assistant.turn import Turn
from coscribe.assistant.views import TurnFailure
from coscribe.documents.drafts import COMMENT
from coscribe.documents.edits import CHAT, EditRequest, Edits
from coscribe.errors import NotFound, Problem, WrongCall
from coscribe.failures import code_of, report
from coscribe.features.comments.service import Comments
from coscribe.features.memories.service import Memories
from coscribe.features.search.service import Search
from coscribe.features.templates.service import Templates
from coscribe.jobs.background import Background
from coscribe.providers.models import Models
from coscribe.providers.usage import WARNING_SHARE, Meter, spending
from coscribe.storage import conversations
from coscribe.storage.conversations import COMPLETE, FAILED, STOPPED, Key
from coscribe.storage.passages import Scope, in_project
from coscribe.storage.store import Store
from coscribe.storage.tables import Citation, Conversation, Message, Project
from coscribe_document.causes import explain
from coscribe_document.editing.passages import Passage, Selection
from coscribe_document.errors import DocumentError
from coscribe_prompts.assembler import delimited, tokens
from coscribe_prompts.catalogue import ACTIONS

_LONGEST_UNFOLDED_TOKENS = 3000
_KEPT_OF_A_PASTE = 400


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
    attachments: Sequence[str] = ()


class Conversations:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        models: Models,
        background: Background,
        edits: Edits,
        comments: Comments,
        search: Search,
        templates: Templates,
        threads: Threads,
        attachments: Attachments,
        memories: Memories,
        is_capable: Capability,
        host_services: HostServices,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._models = models
        self._background = background
        self._edits = edits
        self._comments = comments
        self._search = search
        self._templates = templates
        self._threads = threads
        self._attachments = attachments
        self._memories = memories
        self._is_capable = is_capable
        self._host_services = host_services

    async def ask(self, actor: Actor, key: Key, new: NewTurn) -> AsyncGenerator[Event]:
        """Store the message, and return the turn's events. Closing them stops the turn."""
        role, request = Role.VIEWER, EditRequest(actor, key.document_id or "", CHAT, tab=new.tab)
        if key.document_id:
            role = await self._permissions.require(actor, key.document_id, Role.VIEWER)
        elif new.selection or new.comment:
            raise WrongCall.untranslated("This conversation has no document to select from.")
        new, passage = await self._aimed(request, new)
        if new.comment or (new.suggest and role.allows(Role.COMMENTER)):
            request = replace(request, propose=True, reason=COMMENT)
        provider = await self._models.current()
        calls = Calls(provider, Meter(self._store, actor.id))
        if not passage and tokens(new.message) > min(calls.budget // 3, _LONGEST_UNFOLDED_TOKENS):
            new = await self._folded(actor, new)
        asked = Message(conversation_id="", position=0, role="user", status=COMPLETE)
        asked_id = asked.id
        asked.text, asked.quote = new.message, passage.quote if passage else None
        asked.selection = new.selection and new.selection | {"action": new.action}
        conversation, answer_id, thread = await self._store.write(
            conversations.begin_turn, key, asked, new.attachments, new.replaces
        )
        project = await self._project(actor, conversation)
        request = replace(request, selected=passage, message_id=answer_id)
        question = Question(
            new.message,
            history=exchanges(thread, await self._threads.cards(actor, thread)),
            attached=await self._attachments.sent_with(asked_id, conversation.id),
            instructions=conversation.instructions,
            templates=await self._templates.saved_names(actor),
            standing=project.instructions if project else "",
            memories=[each["text"] for each in await self._memories.kept(actor)],
            sources=await self._sources(actor, conversation, project),
        )
        editable = request.propose or role.allows(Role.EDITOR)
        spared = None if new.action or orders_rewrite(new.message) else passage
        project_id = project.id if project else None
        host = StoredHost(
            self._host_services, request, conversation, project_id, editable, spared, question
        )
        turn = Turn(calls, host, question, partial(self._is_capable, provider), passage, new.action)
        return self._follow(actor, turn, host)

    async def _aimed(self, request: EditRequest, new: NewTurn) -> tuple[NewTurn, Passage | None]:
        """With the passage of its selection, of its comment, or of the turn that it replaces."""
        actor, document_id = request.actor, request.document_id
        if new.replaces and document_id and not new.selection:
            earlier = await self._store.read(conversations.own_message, actor.id, new.replaces)
            if earlier and earlier.selection:
                action = earlier.selection["action"] if new.message == earlier.text else None
                new = replace(new, selection=earlier.selection, action=action)
        if thread_id := new.comment or (new.selection or {}).get("comment"):
            passage, said = await self._comments.to_address(actor, document_id, thread_id)
            action = f"{ACTIONS['address']}\n{delimited('comments', said)}"
            selection = {"comment": thread_id}
            return replace(new, comment=thread_id, action=action, selection=selection), passage
        if not (selected := new.selection):
            return new, None
        tree = (await self._edits.page(actor, document_id)).tree
        return new, await asyncio.to_thread(lambda: Passage(Selection.from_json(selected), tree))

    async def _folded(self, actor: Actor, new: NewTurn) -> NewTurn:
        """A long message becomes an attachment. What it asks is at one end or the other."""
        attached = await self._attachments.add_text(actor, new.message)
        ends = f"{new.message[:_KEPT_OF_A_PASTE]} […] {new.message[-_KEPT_OF_A_PASTE:]}"
        return replace(new, message=ends, attachments=[*new.attachments, attached["id"]])

    async def _project(self, actor: Actor, conversation: Conversation) -> Project | None:
        """Only if the actor may see it: one document of a project may be shared alone."""
        project_id = await self._store.read(conversations.project_of, conversation.id)
        try:
            return await self._permissions.project(actor, project_id or "", Role.VIEWER)
        except NotFound:
            return None

    async def _sources(
        self, actor: Actor, conversation: Conversation, project: Project | None
    ) -> Sources:
        """Its project; with no project and no document, all that the actor may read."""
        inside = in_project(project.id if project else None)
        scope = Scope(actor.who, inside, conversation.document_id or "")
        reads_more = project or not (conversation.document_id or conversation.project_id)
        library = StoredShelf(self._search, self._edits, actor, scope) if reads_more else None
        return Sources(library, await self._attachments.shelf(conversation.id))

    async def _follow(self, actor: Actor, turn: Turn, host: StoredHost) -> AsyncGenerator[Event]:
        task = self._background.start(self._run(actor, turn, host))
        try:
            while True:
                yield (event := await host.events.get())
                if event.name in ("done", "error"):
                    return
        finally:
            task.cancel()

    async def _run(self, actor: Actor, turn: Turn, host: StoredHost) -> None:
        status, error = STOPPED, None
        try:
            await turn.run()
            status = COMPLETE
            if (share := (await spending(self._store)).share) >= WARNING_SHARE:
                host.notice("budget_low", min(int(100 * share), 100))
        except Exception as failure:
            status, error = FAILED, _describe(failure)
        finally:
            try:
                await self._end(actor, turn, host, status, error)
            except Exception as failure:
                error = _describe(failure)
            host.send("error" if error else "done", dict(error or {}))

    async def _end(
        self,
        actor: Actor,
        turn: Turn,
        host: StoredHost,
        status: str,
        error: TurnFailure | None,
    ) -> None:
        text, sources = "".join(host.said).strip(), turn.question.sources
        read = {"read": sources.coverage()} if sources.has_any else {}
        ending = {"text": text, "status": status, "error": error, "notices": host.notices}
        manifest = {"manifest": turn.calls.manifest() | read}
        cited = [
            Citation(
                message_id=host.answer_id,
                number=each.number,
                document_id=None if each.attached else each.id,
                attachment_id=each.id if each.attached else None,
                heading=each.heading,
                quote=each.quote,
            )
            for each in (await asyncio.to_thread(sources.cited, text) if sources.shown else ())
        ]
        await self._store.write(
            conversations.end_turn, host.answer_id, ending | manifest, cited, host.source_ids()
        )
        if read:
            by_answer = await self._threads.citations(actor, host.conversation_id, host.document_id)
            shown = by_answer.get(host.answer_id, [])
            host.send("citations", {"citations": shown} | read)


def _describe(failure: Exception) -> TurnFailure:
    report("A turn failed", failure)
    if isinstance(failure, Problem | DocumentError):
        explanation = failure.explanation
    else:
        explanation = explain("turn_failed", "The turn failed. The server's log says why.")
    return {"code": code_of(failure), "detail": explanation.text, "cause": explanation.cause}
