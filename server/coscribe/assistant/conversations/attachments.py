"""Files and long pastes, which a conversation keeps for the model to read at any later turn."""

from coscribe.access.accounts import Actor
from coscribe.assistant.context.shelves import Held, HeldShelf
from coscribe.assistant.conversations.views import AttachmentText, AttachmentView, NewAttachment
from coscribe.documents.names import tidy_name
from coscribe.features.imports import reading
from coscribe.jobs.workers import in_worker
from coscribe.storage import attachments
from coscribe.storage.store import Store
from coscribe.storage.tables import Attachment
from coscribe_document.digest import Piece, shortened
from coscribe_document.errors import Notice

_NAME_FROM_TEXT = 40


class Attachments:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add_file(self, actor: Actor, name: str, data: bytes) -> NewAttachment:
        return await self._keep(actor, name, *await in_worker(reading.pieces_of_file, name, data))

    async def add_text(self, actor: Actor, text: str) -> NewAttachment:
        name = shortened(" ".join(text.lstrip()[:200].split()), _NAME_FROM_TEXT)
        return await self._keep(actor, name, await in_worker(reading.pieces_of_text, text), [])

    async def get(self, actor: Actor, attachment_id: str) -> AttachmentText:
        found = await self._store.read(attachments.own, actor.id, attachment_id)
        return AttachmentText(**view(found), markdown=found.markdown)

    async def remove(self, actor: Actor, attachment_id: str) -> None:
        await self._store.write(attachments.remove, actor.id, attachment_id)

    async def sent_with(self, message_id: str, conversation_id: str) -> list[str]:
        """Lists the ids of a message's attachments, with those that a retry carried over."""
        found = await self._store.read(attachments.listed, conversation_id)
        return [attachment.id for attachment in found if attachment.message_id == message_id]

    async def shelf(self, conversation_id: str) -> HeldShelf:
        found = await self._store.read(attachments.listed, conversation_id, with_text=True)
        return HeldShelf([Held(e.id, e.name, [Piece(*one) for one in e.pieces]) for e in found])

    async def _keep(
        self, actor: Actor, name: str, pieces: list[Piece], notices: list[Notice]
    ) -> NewAttachment:
        attachment = Attachment(
            owner_id=actor.id,
            name=tidy_name(name),
            characters=sum(len(each.text) for each in pieces),
            pieces=[list(each) for each in pieces],
        )
        await self._store.write(attachments.add, attachment)
        return NewAttachment(**view(attachment), warnings=notices)


def view(attachment: Attachment) -> AttachmentView:
    return {"id": attachment.id, "name": attachment.name, "characters": attachment.characters}
