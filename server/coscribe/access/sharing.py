"""Sharing a document or a project, with people or by a link. A change acts on open sockets too."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from coscribe.access.accounts import Accounts, Actor, normalised
from coscribe.access.permissions import Permissions, Role
from coscribe.access.secrets import digest, new_secret
from coscribe.errors import NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events, Shared
from coscribe.storage import grants, sharing
from coscribe.storage.sharing import Subject
from coscribe.storage.store import Store
from coscribe.storage.tables import Link, now

_ONE_OWNER = "There is one owner, whose role cannot be given or changed."


class BadLink(NotFound):
    code = "bad_link"


class Sharing:
    def __init__(
        self, store: Store, people: Accounts, permissions: Permissions, events: Events
    ) -> None:
        self._store = store
        self._people = people
        self._permissions = permissions
        self._events = events

    async def list_for(self, actor: Actor, subject: Subject) -> dict[str, Any]:
        await self._require_owner(actor, subject)
        shares = await self._store.read(sharing.shares, subject)
        links, users = (
            await self._store.read(sharing.links, subject),
            await self._store.read(sharing.link_users, subject),
        )
        return {
            "shares": [{"email": e.email, "name": e.name, "role": role} for e, role in shares],
            "links": [
                _view(link)
                | {
                    "people": [
                        {"email": e.email, "name": e.name} for key, e in users if key == link.id
                    ]
                }
                for link in links
            ],
        }

    async def share(self, actor: Actor, subject: Subject, email: str, role: Role | None) -> Actor:
        """Give a role, or take it away with None. Anyone may give up their own."""
        is_leaving = role is None and normalised(email) == actor.email
        await self._require(actor, subject, Role.VIEWER if is_leaving else Role.OWNER)
        person = await self._people.find(email)
        if role is Role.OWNER or (role and person.id == actor.id):
            raise WrongCall(_ONE_OWNER)
        is_new = await self._store.write(sharing.set_share, subject, person.id, role)
        self._events.publish(AccessChanged(person.id if subject.kind == "document" else None))
        if role and is_new:
            self._events.publish(Shared(actor.id, actor.name, person.id, person.email, *subject))
        return person

    async def people(self, actor: Actor, document_id: str) -> list[dict[str, str]]:
        """Those whom a comment can mention."""
        await self._permissions.require(actor, document_id, Role.COMMENTER)
        found = await self._store.read(grants.people, document_id)
        return [each.model_dump(include={"id", "name", "email"}) for each in found]

    async def add_link(
        self, actor: Actor, subject: Subject, role: Role, expires_at: datetime | None
    ) -> dict[str, Any]:
        """Its `path` is shown this once."""
        await self._require_owner(actor, subject)
        if role is Role.OWNER:
            raise WrongCall(_ONE_OWNER)
        if expires_at and not now() < expires_at < datetime(9999, 1, 1, tzinfo=UTC):
            raise WrongCall("A link must expire at a time to come.")
        secret, until = new_secret(), expires_at and expires_at.astimezone(UTC)
        link = Link.model_validate(
            subject.key | {"hash": digest(secret), "role": role, "expires_at": until}
        )
        await self._store.write(sharing.add_link, link)
        return _view(link) | {"people": [], "path": f"/link#{secret}"}

    async def remove_link(self, actor: Actor, link_id: str) -> None:
        link = await self._store.read(sharing.link, link_id)
        if link is None:
            raise NotFound("There is no such link, or it is not shared with you.")
        await self._require_owner(actor, _subject(link))
        await self._store.write(sharing.remove_link, link_id)
        self._events.publish(AccessChanged(None))

    async def open_link(self, actor: Actor | None, token: str) -> dict[str, str]:
        """An account has the link's role for as long as the link lasts."""
        links = await self._store.read(sharing.current_links, [digest(token)])
        if not links:
            raise BadLink("This link has expired or was withdrawn. Ask for another.")
        if actor:
            await self._store.write(sharing.use_link, links[0].id, actor.id)
            self._events.publish(AccessChanged(actor.id))
        elif links[0].role != Role.VIEWER:
            raise NotSignedIn("Sign in to use this link: only one for reading needs no account.")
        return _subject(links[0]).key | {"role": links[0].role}

    async def guest(self, tokens: Sequence[str]) -> Actor | None:
        found = await self._store.read(sharing.current_links, list(map(digest, tokens)))
        links = tuple(sorted(each.id for each in found if each.role == Role.VIEWER))
        return Actor(f"guest:{links[0]}", links=links) if links else None

    async def _require_owner(self, actor: Actor, subject: Subject) -> None:
        await self._require(actor, subject, Role.OWNER)

    async def _require(self, actor: Actor, subject: Subject, needed: Role) -> None:
        if subject.kind == "document":
            await self._permissions.require(actor, subject.id, needed)
        else:
            await self._permissions.project(actor, subject.id, needed)


def _subject(link: Link) -> Subject:
    if link.document_id:
        return Subject("document", link.document_id)
    return Subject("project", link.project_id or "")


def _view(link: Link) -> dict[str, Any]:
    return link.model_dump(include={"id", "role", "expires_at", "created_at"})
