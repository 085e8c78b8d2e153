"""A turn in the server. It acts with the asker's rights, and tells what really happened."""

import asyncio
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from coscribe.assistant.context import Question
from coscribe.assistant.new_documents import create_from_answer
from coscribe.assistant.shelves import Entry
from coscribe.assistant.text_flow import Gate, Provenance, gate_of
from coscribe.assistant.views import Instruction
from coscribe.documents import drafts
from coscribe.documents.edits import CHAT, EditRequest, Edits
from coscribe.documents.service import Place
from coscribe.errors import NotFound
from coscribe.features.images.service import Assets
from coscribe.features.library.creating import NewDocuments
from coscribe.features.memories.service import Memories
from coscribe.features.templates.applying import AppliedTemplates
from coscribe.features.templates.requests import TemplateRequest
from coscribe.storage import conversations
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store
from coscribe.storage.tables import Conversation
from coscribe_document.editing.changes import Change
from coscribe_document.editing.page import Page
from coscribe_document.editing.passages import Passage
from coscribe_document.tree import Node
from coscribe_exporters.template_changes import TemplateChange


class Event(NamedTuple):
    name: str
    data: object


@dataclass(frozen=True, slots=True)
class HostServices:
    """What a turn acts through."""

    store: Store
    edits: Edits
    applied_templates: AppliedTemplates
    assets: Assets
    new_documents: NewDocuments
    memories: Memories


class StoredHost:
    def __init__(
        self,
        services: HostServices,
        request: EditRequest,
        conversation: Conversation,
        project_id: str | None,
        editable: bool,
        spared: Passage | None,
        question: Question,
    ) -> None:
        """The request names the answer, and the open document if there is one.

        `spared` is a selection that the person has not ordered to be replaced.
        """
        assert request.message_id
        self.editable = editable
        self.has_document = conversation.document_id is not None
        self.conversation_id = conversation.id
        self.document_id = conversation.document_id
        self.events: asyncio.Queue[Event] = asyncio.Queue()
        self.has_edited = False
        self.said: list[str] = []
        self.notices: list[dict[str, Any]] = []
        self.answer_id = request.message_id
        self._services = services
        self._request = request
        self._key = conversations.Key(request.actor.id, conversation.document_id, conversation.id)
        self._project_id = project_id
        self._spared = spared
        self._question = question
        self._place = (request.actor, request.document_id)

    @property
    def keeper(self) -> Self:
        return self

    def send(self, name: str, data: object) -> None:
        self.events.put_nowait(Event(name, data))

    def say(self, text: str) -> None:
        self.said.append(text)
        self.send("text", {"text": text})

    def progress(self, done: int, total: int) -> None:
        self.send("progress", {"done": done, "total": total})

    def notice(self, code: str, count: int) -> None:
        self.notices.append({"code": code, "count": count})
        self.send("notice", self.notices[-1])

    async def page(self) -> Page:
        return await self._services.edits.page(*self._place)

    async def look_change(self, asked: TemplateRequest) -> TemplateChange:
        return await self._services.applied_templates.prepare(self._request, asked)

    async def edit(self, draft: drafts.Draft, reason: str | None = None) -> None:
        reason = (
            self._request.reason
            or reason
            or (drafts.REVIEW if self._request.actor.review else None)
        )
        hold = await self._hold(self._request.document_id, self._spared)
        request = replace(self._request, reason=reason, hold=hold)
        self.send("edit", await self._services.edits.make(request, draft))
        self.has_edited = True

    async def image(self, src: str) -> str | None:
        with suppress(NotFound):
            asset = await self._services.assets.get(*self._place, src)
            return f"data:{asset.media_type};base64,{b64encode(asset.data).decode()}"
        return src if src.startswith("data:image/") else None

    async def propose_elsewhere(self, entry: Entry, seen: Page, draft: drafts.Draft) -> None:
        request = EditRequest(
            self._request.actor,
            entry.id,
            CHAT,
            propose=True,
            reason=drafts.OTHER_DOCUMENT,
            message_id=self.answer_id,
            hold=await self._hold(entry.id, spared=None),
        )
        self.send("edit", {**await self._services.edits.make(request, draft), "title": entry.title})
        self.has_edited = True

    async def create(
        self, title: str, markdown: str, look: TemplateRequest | None, private: bool = False
    ) -> None:
        documents, actor = self._services.new_documents, self._request.actor
        fields = look.fields.values() if look else ()
        is_held = not private and await self._holds_new_document([title, markdown, *fields])
        place = Place(None if private or is_held else self._project_id)
        made = await create_from_answer(
            documents, actor, self.answer_id, markdown, title, look, place
        )
        self.send("document", made)
        if is_held:
            self.notice("kept_private", 1)

    async def remember(self, subject: str, instruction: str) -> None:
        subject = "".join(filter(str.isalnum, subject.casefold()))[:30] or "other"
        text = " ".join(instruction.split())
        store = self._services.store
        await self._provenance()  # The instruction may quote a source to later turns.
        kept = await store.write(conversations.set_instruction, self._key, subject, text)
        self.send("instructions", {"instructions": listed_instructions(kept)})

    async def propose_memory(self, text: str) -> None:
        memories, actor = self._services.memories, self._request.actor
        self.send("memory", await memories.propose(actor, text, self.answer_id))

    def source_ids(self) -> set[str]:
        """Returns the ids of the documents that have reached the model in this turn.

        A project's id stands for its instructions.
        """
        sources = self._question.sources
        ids = sources.documents_seen()
        if self.document_id:
            ids.add(self.document_id)
        if self._project_id and self._question.standing and sources.is_gathered:
            ids.add(self._project_id)
        return ids

    async def _provenance(self) -> Provenance:
        """Stores this turn's sources, and returns them with those of the earlier turns."""
        sources = await self._services.store.write(
            conversations.add_sources, self.conversation_id, self.source_ids()
        )
        own_texts = [self._question.message, self._question.sources.attached_text()]
        return Provenance(self._request.actor.id, sources, own_texts)

    async def _gate(self, target: Subject) -> Gate:
        return await gate_of(self._services.store, target, await self._provenance())

    async def _hold(self, document_id: str, spared: Passage | None) -> drafts.Hold:
        """A private source outranks any other reason, since it decides who sees the edit."""
        gate = await self._gate(Subject("document", document_id))

        def hold(tree: Node, changes: Sequence[Change], reason: str | None) -> str | None:
            if gate.holds_edit(tree, changes):
                return drafts.PRIVATE_SOURCE
            if reason is None and spared and drafts.overwrites(spared, changes):
                return drafts.REVIEW
            return reason

        return hold

    async def _holds_new_document(self, texts: Sequence[str]) -> bool:
        if self._project_id is None:
            return False
        gate = await self._gate(Subject("project", self._project_id))
        return await asyncio.to_thread(gate.holds_new_document, texts)


def listed_instructions(kept: dict[str, str]) -> list[Instruction]:
    return [{"subject": subject, "text": text} for subject, text in kept.items()]
