"""Telling people of what concerns them, in the application and by mail."""

import asyncio
from collections.abc import Collection
from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.mail import Mail
from coscribe.api_types import one_of
from coscribe.documents.service import Documents
from coscribe.events import Events, Shared
from coscribe.jobs.background import Background
from coscribe.storage import documents, notifications, projects
from coscribe.storage.rights import grants
from coscribe.storage.store import Store
from coscribe.storage.tables import Account

_LONGEST_EXCERPT = 200


class NotificationView(TypedDict):
    id: str
    kind: Annotated[
        str,
        one_of(
            "comment",
            "reply",
            "mention",
            "resolved",
            "suggestion",
            "share",
            "recovered",
            "transfer",
            "inherited",
        ),
    ]
    by: str
    title: str
    text: str | None
    document_id: str | None
    project_id: str | None
    thread_id: str | None
    read: bool
    created_at: datetime


class Notifications:
    def __init__(
        self, store: Store, documents: Documents, mail: Mail, events: Events, background: Background
    ) -> None:
        self._store = store
        self._documents = documents
        self._mail = mail
        self._background = background
        self._mailing_shares = asyncio.Lock()
        """A large group's mails go one by one, so that they do not take every thread."""
        events.subscribe(Shared, lambda event: background.start(self._tell_share(event)))

    async def list_for(self, actor: Actor) -> list[NotificationView]:
        """Lists the latest first, and only those about what the actor may still read."""
        latest = await self._store.read(notifications.latest, actor.id)
        ids = {row.notification.document_id for row in latest if row.notification.document_id}
        readable = await self._store.read(grants.readable_among, actor.who, ids)
        titles = {id: await self._documents.title(document) for id, document in readable.items()}
        return [
            _view(row, titles.get(row.notification.document_id or "", row.title)) for row in latest
        ]

    async def mark_read(self, actor: Actor, ids: Collection[str] | None) -> None:
        await self._store.write(notifications.mark_read, actor.id, ids)

    def mail_comment(
        self, by: Actor, told: list[Account], document_id: str, thread_id: str
    ) -> None:
        """Mails those people a link to the thread, in the background, if mail is set up.

        The comment's text stays on the server.
        """

        async def send(to: str) -> None:
            path = f"/d/{document_id}?comment={thread_id}"
            title = await self._title(document_id)
            await self._mail.send(to, "comment", path, by=by.name, title=title)

        for account in told if self._mail.is_set else ():
            self._background.start(send(account.email))

    async def _tell_share(self, event: Shared) -> None:
        about = {f"{event.kind}_id": event.id}
        await self._store.write(notifications.add, event.account_id, "share", event.by_id, **about)
        if event.kind == "document":
            path = f"/d/{event.id}"
            title = await self._title(event.id)
        else:
            project = await self._store.read(projects.get, event.id)
            path = f"/?project={event.id}"
            title = project.name if project else ""
        async with self._mailing_shares:
            await self._mail.send(event.email, "share", path, by=event.by_name, title=title)

    async def _title(self, document_id: str) -> str:
        document = await self._store.read(documents.get, document_id)
        return await self._documents.title(document) or "Document"


def _view(row: notifications.Listed, title: str) -> NotificationView:
    return NotificationView(
        id=row.notification.id,
        kind=row.notification.kind,
        by=row.by,
        title=title,
        text=row.comment.text[:_LONGEST_EXCERPT] if row.comment else None,
        document_id=row.notification.document_id,
        project_id=row.notification.project_id,
        thread_id=row.comment.thread_id if row.comment else None,
        read=row.notification.read,
        created_at=row.notification.created_at,
    )
