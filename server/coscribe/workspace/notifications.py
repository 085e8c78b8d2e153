"""Telling people of what concerns them, in the application and by mail."""

from collections.abc import Collection
from typing import Any

from coscribe.access.accounts import Actor
from coscribe.access.mail import Mail
from coscribe.events import Events, Shared
from coscribe.storage import documents, grants, notifications, projects
from coscribe.storage.store import Store
from coscribe.storage.tables import Account
from coscribe.workers import Background
from coscribe.workspace.documents import Documents


class Notifications:
    def __init__(
        self, store: Store, documents: Documents, mail: Mail, events: Events, background: Background
    ) -> None:
        self._store = store
        self._documents = documents
        self._mail = mail
        self._background = background
        events.subscribe(Shared, lambda event: background.start(self._tell_share(event)))

    async def list_for(self, actor: Actor) -> list[dict[str, Any]]:
        latest = await self._store.read(notifications.latest, actor.id)
        about = {each["document_id"] for each in latest if each["document_id"]}
        found = await self._store.read(grants.readable_among, actor.who, about)
        titles = {key: await self._documents.title(each) for key, each in found.items()}
        return [e | {"title": titles.get(e["document_id"], e["title"])} for e in latest]

    async def mark_read(self, actor: Actor, ids: Collection[str] | None) -> None:
        await self._store.write(notifications.mark_read, actor.id, ids)

    def mail_comment(
        self, by: Actor, told: list[Account], document_id: str, thread_id: str
    ) -> None:
        """The comment's text stays on the server."""

        async def send(to: str) -> None:
            path, title = f"/d/{document_id}?comment={thread_id}", await self._title(document_id)
            await self._mail.send(to, "comment", path, by=by.name, title=title)

        for each in told if self._mail.is_set else ():
            self._background.start(send(each.email))

    async def _tell_share(self, event: Shared) -> None:
        about = {f"{event.kind}_id": event.id}
        await self._store.write(notifications.add, event.account_id, "share", event.by_id, **about)
        if event.kind == "document":
            path, title = f"/d/{event.id}", await self._title(event.id)
        else:
            project = await self._store.read(projects.get, event.id)
            path, title = f"/?project={event.id}", project.name if project else ""
        await self._mail.send(event.email, "share", path, by=event.by_name, title=title)

    async def _title(self, document_id: str) -> str:
        document = await self._store.read(documents.get, document_id)
        return await self._documents.title(document) or "Document"
