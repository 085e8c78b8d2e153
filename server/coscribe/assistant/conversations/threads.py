"""Conversations as their owner sees and manages them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast
from urllib.parse import quote

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.assistant.context.citations import with_sources_linked
from coscribe.assistant.conversations import attachments as attachment_views
from coscribe.assistant.conversations.claims import may_suggest_a_change
from coscribe.assistant.conversations.new_documents import name_and_text
from coscribe.assistant.conversations.views import (
    ChatThread,
    CitationView,
    ConversationView,
    DocumentLink,
    Instruction,
    Manifest,
    MessageView,
    TurnNotice,
)
from coscribe.assistant.runs.showing import current_run_views
from coscribe.assistant.runs.views import RunView
from coscribe.documents.descriptions import Descriptions
from coscribe.documents.missing_excerpts import store_missing_excerpts
from coscribe.errors import NotFound, WrongCall
from coscribe.features.library.creating import NewDocuments
from coscribe.features.memories import queries as memories
from coscribe.features.memories import service as memory_views
from coscribe.storage import attachments, conversations
from coscribe.storage.conversations import COMPLETE, LONGEST_TITLE, STREAMING, Key, Turn
from coscribe.storage.rights import grants, readers
from coscribe.storage.rights.readers import SourceDocument
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Citation, Conversation, Message
from coscribe.sync.rooms import Rooms


class Threads:
    def __init__(
        self,
        store: Store,
        permissions: Permissions,
        rooms: Rooms,
        new_documents: NewDocuments,
        descriptions: Descriptions,
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._rooms = rooms
        self._new_documents = new_documents
        self._descriptions = descriptions

    async def list_for(self, actor: Actor) -> list[ConversationView]:
        """Those with no document, latest first."""
        roles = await self._store.read(grants.project_roles, actor.who)
        listed = [
            ConversationView(
                id=conversation.id,
                title=conversation.title,
                project_id=conversation.project_id if conversation.project_id in roles else None,
                pinned=conversation.pinned,
                created_at=conversation.created_at,
                updated_at=last or conversation.created_at,
            )
            for conversation, last in await self._store.read(
                conversations.without_document, actor.id
            )
        ]
        return sorted(listed, key=lambda each: each["updated_at"], reverse=True)

    async def start(self, actor: Actor, project_id: str | None) -> ConversationView:
        await self._require_project(actor, project_id)
        new = Conversation(owner_id=actor.id, document_id=None, project_id=project_id)
        await self._store.write(conversations.add, new)
        return await self._listed(actor, new.id)

    async def change(
        self, actor: Actor, conversation_id: str, values: dict[str, Any]
    ) -> ConversationView:
        """Its `title`, `pinned` or `project_id`."""
        await self._require_project(actor, values.get("project_id"))
        if "title" in values:
            values = values | {"title": " ".join(values["title"].split())[:LONGEST_TITLE]}
        await self._store.write(conversations.change, Key(actor.id, id=conversation_id), values)
        return await self._listed(actor, conversation_id)

    async def remove(self, actor: Actor, conversation_id: str) -> None:
        await self._store.write(conversations.remove, Key(actor.id, id=conversation_id))
        await self._store.erase_deleted()

    async def get(self, actor: Actor, key: Key) -> ChatThread:
        """What it holds of a document that the actor may no longer read is left out."""
        if key.document_id:
            await self._permissions.require(actor, key.document_id, Role.VIEWER)
            with suppress(StorageFailed):  # The thread can be read while the disk is full.
                await self._rooms.flush(key.document_id)
        conversation = await self._store.read(conversations.get, key)
        turns = await self._store.read(conversations.thread, conversation.id)
        await store_missing_excerpts(self._store, (edit for turn in turns for edit in turn.edits))
        return {
            "messages": await self._messages(actor, conversation, turns),
            "instructions": _instructions(conversation),
        }

    async def revision(self, actor: Actor, conversation_id: str) -> str:
        """Returns a text that changes when a turn comes, ends, goes or is settled."""
        return await self._store.read(conversations.revision, Key(actor.id, id=conversation_id))

    async def answer(
        self, actor: Actor, run_id: str
    ) -> tuple[MessageView, list[Instruction] | None]:
        """Returns a run's answer, and the conversation's instructions if the run changed them."""
        conversation, turn = await self._store.read(conversations.turn_of, actor.id, run_id)
        _, answer = await self._messages(actor, conversation, [turn])
        has_instructed = (turn.answer.activity or {}).get("has_instructed")
        return answer, _instructions(conversation) if has_instructed else None

    async def _messages(
        self, actor: Actor, conversation: Conversation, turns: Sequence[Turn]
    ) -> list[MessageView]:
        runs = await current_run_views(self._store, self._descriptions, actor, conversation, turns)
        cited = await self.citations(actor, conversation.id, conversation.document_id)
        held = await self._store.read(attachments.listed, conversation.id)
        remembered = await self._store.read(memories.of_account, actor.id)
        made = await self.titles(actor, [turn.document.id for turn in turns if turn.document])
        messages = []
        for turn in turns:
            question = _message(turn.question)
            question["attachments"] = [
                attachment_views.view(each)
                for each in reversed(held)
                if each.message_id == question["id"]
            ]
            answer = _answer(turn, runs[turn.answer.id])
            if turn.document and turn.document.id in made:
                answer["document"] = {"id": turn.document.id, "title": made[turn.document.id]}
            answer["citations"] = cited.get(answer["id"], [])
            answer["memories"] = [
                memory_views.view(each) for each in remembered if each.message_id == answer["id"]
            ]
            answer["unchanged"] &= not answer["memories"]
            messages += [question, answer]
        return messages

    async def citations(
        self, actor: Actor, conversation_id: str, document_id: str | None = None
    ) -> dict[str, list[CitationView]]:
        """Returns them by answer, each `private` if a reader of the document may not read it."""
        cited = await self._store.read(conversations.citations, conversation_id)
        titles = await self.titles(actor, [each.document_id for each in cited if each.document_id])
        private = await self._private(actor, document_id, titles)
        held = await self._store.read(attachments.listed, conversation_id)
        titles |= {each.id: each.name for each in held}
        found: dict[str, list[CitationView]] = {}
        for each in cited:
            if (title := titles.get(each.document_id or each.attachment_id or "")) is not None:
                found.setdefault(each.message_id, []).append(_citation(each, title, private))
        return found

    async def forget(self, actor: Actor, key: Key, subject: str) -> None:
        if key.document_id:
            await self._permissions.require(actor, key.document_id, Role.VIEWER)
        await self._store.write(conversations.set_instruction, key, subject, "")

    async def keep(self, actor: Actor, message_id: str) -> DocumentLink:
        """An answer as a document that is shared with nobody; the same one if asked again."""
        answer = await self._store.read(conversations.own_message, actor.id, message_id)
        if answer is None:
            raise NotFound(
                "no_such_message", "There is no such message, or it is not shared with you."
            )
        if not answer.text or (answer.role, answer.status) != ("assistant", COMPLETE):
            raise WrongCall(
                "answer_incomplete", "Only a complete answer that holds some text can be kept."
            )
        cited = (await self.citations(actor, answer.conversation_id)).get(answer.id, [])
        documents = {each["number"]: each["document_id"] for each in cited}
        name, text = name_and_text("", with_sources_linked(answer.text, documents))
        made = await self._new_documents.create(actor, text, name, answer_id=answer.id)
        return {"id": made["id"], "title": made["title"]}

    async def titles(self, actor: Actor, ids: Sequence[str]) -> dict[str, str]:
        """Of those that the actor may read."""
        found = await self._store.read(grants.readable_among, actor.who, set(ids)) if ids else {}
        return {key: each.label for key, each in found.items()}

    async def _private(self, actor: Actor, document_id: str | None, ids: Iterable[str]) -> set[str]:
        if document_id is None:
            return set()
        target = Subject("document", document_id)
        sources = [SourceDocument(source_id, None) for source_id in ids]
        return await self._store.read(readers.closed_to_some_reader, target, sources, actor.id)

    async def _listed(self, actor: Actor, conversation_id: str) -> ConversationView:
        return next(each for each in await self.list_for(actor) if each["id"] == conversation_id)

    async def _require_project(self, actor: Actor, project_id: str | None) -> None:
        if project_id is not None:
            await self._permissions.project(actor, project_id, Role.VIEWER)


def _citation(cited: Citation, title: str, private: set[str]) -> CitationView:
    path = cited.document_id and f"/d/{cited.document_id}?at={quote(cited.quote, safe='')}"
    return CitationView(
        number=cited.number,
        title=title,
        heading=cited.heading,
        quote=cited.quote,
        document_id=cited.document_id,
        attachment_id=cited.attachment_id,
        path=path,
        private=cited.document_id in private,
    )


def _instructions(conversation: Conversation) -> list[Instruction]:
    return [{"subject": key, "text": text} for key, text in conversation.instructions.items()]


def _message(message: Message) -> MessageView:
    return MessageView(
        id=message.id,
        role=message.role,
        text=message.text,
        status=message.status,
        quote=message.quote,
        error=None,
        notices=cast(list[TurnNotice], message.notices),
        manifest=cast(Manifest | None, message.manifest),
        run=None,
        unchanged=False,
        edit=None,
        document=None,
        citations=[],
        attachments=[],
        memories=[],
    )


def _answer(turn: Turn, run: RunView) -> MessageView:
    view = _message(turn.answer)
    view["run"] = run
    view["error"] = run["error"]
    view["edit"] = run["edits"][0] if run["edits"] else None
    view["unchanged"] = _must_say_unchanged(turn)
    return view


def _must_say_unchanged(turn: Turn) -> bool:
    answer = turn.answer
    has_instructed = (answer.activity or {}).get("has_instructed")
    if answer.status == STREAMING or turn.edits or turn.actions or turn.document or has_instructed:
        return False
    codes = {notice["code"] for notice in answer.notices}
    if answer.status != COMPLETE or codes & {"limit_reached", "sections_kept"}:
        return True
    if codes & {"no_change", "occurrences"}:
        return False  # The notice says so already.
    return may_suggest_a_change(turn.question.text, answer.text)
