"""Sharing a document or a project, with people or by a link. A change acts on open sockets too."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from coscribe.access.accounts import Accounts, Actor, normalised
from coscribe.access.permissions import Permissions, Role
from coscribe.access.secrets import digest, new_secret
from coscribe.access.share_views import (
    Access,
    IssuedLink,
    Mentionable,
    OpenedLink,
    Person,
    ShareView,
    UsedLink,
    access_view,
    link_view,
    person_view,
)
from coscribe.errors import NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events, Shared
from coscribe.storage import grants, reach, sharing
from coscribe.storage.sharing import Subject
from coscribe.storage.store import Store
from coscribe.storage.tables import Document, Link, Project, now
from coscribe_document.causes import explain

_ONE_OWNER = explain("one_owner", "There is one owner, whose role cannot be given or changed.")


class BadLink(NotFound):
    code = "bad_link"

    def __init__(self) -> None:
        super().__init__(
            "link_withdrawn", "This link has expired or was withdrawn. Ask for another."
        )


class LiveLink(NamedTuple):
    link: Link
    opens: Document | Project
    owner: str
    """The address of the person who made it."""


class Sharing:
    def __init__(
        self, store: Store, people: Accounts, permissions: Permissions, events: Events
    ) -> None:
        self._store = store
        self._people = people
        self._permissions = permissions
        self._events = events

    async def list_for(self, actor: Actor, subject: Subject) -> Access:
        """Lists the subject's own shares and links, and all who reach it in any way."""
        await self._require_owner(actor, subject)
        shares = await self._store.read(sharing.shares, subject)
        links = await self._store.read(sharing.links, subject)
        users = await self._store.read(sharing.link_users, subject)
        people = await self._store.read(reach.of, subject)
        project_links = await self._store.read(reach.project_links, subject)

        def users_of(link: Link) -> list[Person]:
            return [person_view(user) for link_id, user in users if link_id == link.id]

        return Access(
            shares=[ShareView(**person_view(account), role=role) for account, role in shares],
            links=[UsedLink(**link_view(link), people=users_of(link)) for link in links],
            people=[access_view(person) for person in people],
            project_links=[link_view(link) for link in project_links],
        )

    async def share(self, actor: Actor, subject: Subject, email: str, role: Role | None) -> Actor:
        """Gives a role, or takes it away with None. Anyone may give up their own.

        The owner's choice overrules the subject's links that the person has opened so far.
        """
        is_leaving = role is None and normalised(email) == actor.email
        await self._require(actor, subject, Role.VIEWER if is_leaving else Role.OWNER)
        person = await self._people.find(email)
        if role is Role.OWNER or (role and person.id == actor.id):
            raise WrongCall.of(_ONE_OWNER)
        is_new = False
        if is_leaving:
            await self._store.write(sharing.leave, subject, person.id)
        else:
            is_new = await self._store.write(sharing.set_share, subject, person.id, role)
        self._events.publish(AccessChanged(person.id if subject.kind == "document" else None))
        if role and is_new:
            self._events.publish(Shared(actor.id, actor.name, person.id, person.email, *subject))
        return person

    async def people(self, actor: Actor, document_id: str) -> list[Mentionable]:
        """Those whom a comment can mention."""
        await self._permissions.require(actor, document_id, Role.COMMENTER)
        found = await self._store.read(grants.people, document_id)
        return [Mentionable(**person_view(account), id=account.id) for account in found]

    async def add_link(
        self, actor: Actor, subject: Subject, role: Role, expires_at: datetime | None
    ) -> IssuedLink:
        """Its `path` is shown this once."""
        await self._require_owner(actor, subject)
        if role is Role.OWNER:
            raise WrongCall.of(_ONE_OWNER)
        if expires_at and not now() < expires_at < datetime(9999, 1, 1, tzinfo=UTC):
            raise WrongCall("link_expiry_past", "A link must expire at a time to come.")
        secret, until = new_secret(), expires_at and expires_at.astimezone(UTC)
        link = Link.model_validate(
            subject.key | {"hash": digest(secret), "role": role, "expires_at": until}
        )
        await self._store.write(sharing.add_link, link)
        return IssuedLink(**link_view(link), people=[], path=f"/link#{secret}")

    async def live_links(self) -> list[LiveLink]:
        """Lists everyone's links that work, for a command that holds the store."""
        return [LiveLink(*row) for row in await self._store.read(sharing.every_live_link)]

    async def remove_link(self, actor: Actor | None, link_id: str) -> None:
        """Ends a link of the actor's. A command, which holds the store itself, is no actor."""
        link = await self._store.read(sharing.link, link_id)
        if link is None:
            raise NotFound("no_such_link", "There is no such link, or it is not shared with you.")
        if actor:
            await self._require_owner(actor, _subject(link))
        await self._store.write(sharing.remove_link, link_id)
        self._events.publish(AccessChanged(None))

    async def open_link(self, actor: Actor | None, token: str) -> OpenedLink:
        """Returns what the link opens, and the role that the caller now has there.

        An account keeps the link's role while the link lasts, unless the owner overrules it.
        """
        links = await self._store.read(sharing.current_links, [digest(token)])
        if not links:
            raise BadLink
        link = links[0]
        if actor is None:
            if link.role != Role.VIEWER:
                raise NotSignedIn(
                    "link_needs_account",
                    "Sign in to use this link: only one for reading needs no account.",
                )
            return _opened(link, link.role)
        await self._store.write(sharing.use_link, link.id, actor.id)
        self._events.publish(AccessChanged(actor.id))
        role = await self._store.read(reach.role_on, _subject(link), actor.id)
        if role is None:
            raise BadLink
        return _opened(link, role)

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


def _opened(link: Link, role: str) -> OpenedLink:
    subject = _subject(link)
    if subject.kind == "document":
        return OpenedLink(document_id=subject.id, role=role)
    return OpenedLink(project_id=subject.id, role=role)
