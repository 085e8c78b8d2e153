"""Conversations as their owner sees and manages them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast
from urllib.parse import quote

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.assistant import attachments as attachment_views
from coscribe.assistant.new_documents import create_from_answer
from coscribe.assistant.source_links import with_sources_linked
from coscribe.assistant.stored_host import listed_instructions
from coscribe.assistant.views import (
    ChatThread,
    CitationView,
    ConversationView,
    DocumentLink,
    EditCard,
    Manifest,
    MessageView,
    TurnFailure,
    TurnNotice,
)
from coscribe.documents.edit_views import EditView, edit_view, without_history
from coscribe.errors import NotFound, WrongCall
from coscribe.features.library.creating import NewDocuments
from coscribe.features.memories import queries as memories
from coscribe.features.memories import service as memory_views
from coscribe.storage import attachments, conversations
from coscribe.storage.conversations import COMPLETE, LONGEST_TITLE, Key, Thread
from coscribe.storage.rights import grants, readers
from coscribe.storage.rights.readers import SourceDocument
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Citation, Conversation, Edit
from coscribe.sync.rooms import Rooms


class Threads:
    def __init__(
        self, store: Store, permissions: Permissions, rooms: Rooms, new_documents: NewDocuments
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._rooms = rooms
        self._new_documents = new_documents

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
        thread = await self._store.read(conversations.thread, conversation.id)
        cited = await self.citations(actor, conversation.id, key.document_id)
        held = await self._store.read(attachments.listed, conversation.id)
        remembered = await self._store.read(memories.of_account, actor.id)
        titles = await self.titles(actor, [edit.document_id for _, edit, _ in thread if edit])
        cards = await self.cards(actor, thread)

        def shown(edit: Edit | None) -> EditCard | None:
            if edit is None or edit.id not in cards or edit.document_id not in titles:
                return None
            card = cast(EditCard, dict(cards[edit.id]))
            if edit.document_id != key.document_id:
                card["title"] = titles[edit.document_id]
            return card

        messages = [
            MessageView(
                id=message.id,
                role=message.role,
                text=message.text,
                status=message.status,
                quote=message.quote,
                error=_failure(message.error),
                notices=cast(list[TurnNotice], message.notices),
                manifest=cast(Manifest | None, message.manifest),
                edit=shown(edit),
                document={"id": made.id, "title": made.label} if made else None,
                citations=cited.get(message.id, []),
                attachments=[
                    attachment_views.view(e) for e in reversed(held) if e.message_id == message.id
                ],
                memories=[memory_views.view(e) for e in remembered if e.message_id == message.id],
            )
            for message, edit, made in thread
        ]
        return {
            "messages": messages,
            "instructions": listed_instructions(conversation.instructions),
        }

    async def cards(self, actor: Actor, thread: Thread) -> dict[str, EditView]:
        """Returns, by id, as much of the thread's edits as the actor may see now."""
        edits = [edit for _, edit, _ in thread if edit]
        if not edits:
            return {}
        ids = {edit.document_id for edit in edits}
        readable = await self._store.read(grants.readable_among, actor.who, ids)
        editable = await self._store.read(grants.editable_among, actor.who, ids)
        return {
            edit.id: edit_view(edit)
            if edit.document_id in editable
            else without_history(edit_view(edit))
            for edit in edits
            if edit.document_id in readable
        }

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
        documents = {each["number"]: each["document_id"] for each in cited if each["document_id"]}
        text = with_sources_linked(answer.text, documents)
        return await create_from_answer(self._new_documents, actor, answer.id, text)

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


def _failure(stored: dict[str, Any] | None) -> TurnFailure | None:
    """An error that format 0004 stored has no cause."""
    if stored is None:
        return None
    return {"code": stored["code"], "detail": stored["detail"], "cause": stored.get("cause")}
