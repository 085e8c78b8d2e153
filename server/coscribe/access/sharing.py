"""Sharing a document or a project, with people or by a link. A change acts on open sockets too."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from coscribe.access.accounts import Accounts, Actor, normalised
from coscribe.access.permissions import Permissions, Role
from coscribe.access.secrets import digest, new_secret
from coscribe.access.share_views import (
    Access,
    GivenShare,
    IssuedLink,
    Mentionable,
    OpenedLink,
    Person,
    ShareView,
    UsedLink,
    access_view,
    group_access_view,
    invitee_view,
    link_view,
    person_view,
)
from coscribe.errors import NotFound, NotSignedIn, WrongCall
from coscribe.events import AccessChanged, Events, Shared
from coscribe.storage import accounts
from coscribe.storage.rights import grants, links, reach, sharing, tickets
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store
from coscribe.storage.tables import Document, Grant, Project, now
from coscribe_document.causes import explain

_OWNER_NOT_GIVEN = explain(
    "owner_not_given",
    "Only a project can have several owners, and only people can be owners. "
    "To give a document away, hand it over.",
)


class BadLink(NotFound):
    code = "bad_link"

    def __init__(self) -> None:
        super().__init__(
            "link_withdrawn", "This link has expired or was withdrawn. Ask for another."
        )


class LiveLink(NamedTuple):
    link: Grant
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
        own_links = await self._store.read(links.of, subject)
        users = await self._store.read(links.users, subject)
        people = await self._store.read(reach.of, subject)
        project_links = await self._store.read(reach.project_links, subject)
        groups = await self._store.read(reach.groups, subject)
        project_groups = await self._store.read(reach.project_groups, subject)
        offers = await self._store.read(tickets.offers, subject)

        def users_of(link: Grant) -> list[Person]:
            return [person_view(user) for link_id, user in users if link_id == link.id]

        return Access(
            shares=[
                ShareView(**person_view(account), role=role)
                for account, role in shares
                if not (account.id == actor.id and role == Role.OWNER)
            ],
            links=[UsedLink(**link_view(link), people=users_of(link)) for link in own_links],
            people=[access_view(person) for person in people],
            groups=[group_access_view(group) for group in groups],
            invitations=[invitee_view(offer) for offer in offers],
            project_links=[link_view(link) for link in project_links],
            project_groups=[group_access_view(group) for group in project_groups],
        )

    async def share(self, actor: Actor, subject: Subject, email: str, role: Role) -> GivenShare:
        """Gives a role, which overrules the subject's links that the person has opened so far."""
        await self._require_owner(actor, subject)
        person = await self._people.find(email)
        if subject.kind == "document" and role is Role.OWNER:
            raise WrongCall.of(_OWNER_NOT_GIVEN)
        if subject.kind == "document" and person.id == actor.id:
            raise WrongCall("own_role", "You own this document, so your own role cannot be set.")
        is_new = await self._store.write(sharing.set_share, actor.id, subject, person.id, role)
        self._events.publish(AccessChanged(person.id if subject.kind == "document" else None))
        given = GivenShare(email=person.email, name=person.name, role=role)
        account = await self._store.read(accounts.by_email, person.email)
        if account and account.disabled:
            given["disabled"] = True
        elif is_new:
            self._events.publish(Shared(actor.id, actor.name, person.id, person.email, *subject))
        return given

    async def unshare(self, actor: Actor, subject: Subject, email: str) -> None:
        """Takes away the person's share and what links gave them. Anyone may give up their own."""
        is_leaving = normalised(email) == actor.email
        await self._permissions.on(actor, subject, Role.VIEWER if is_leaving else Role.OWNER)
        person = await self._people.find(email)
        if is_leaving:
            await self._store.write(sharing.leave, subject, person.id)
        else:
            await self._store.write(sharing.set_share, actor.id, subject, person.id, None)
        self._events.publish(AccessChanged(person.id if subject.kind == "document" else None))

    async def withdraw_offer(self, actor: Actor, subject: Subject, email: str) -> None:
        """Keeps an invited person from getting a role on the subject when they join."""
        await self._require_owner(actor, subject)
        await self._store.write(tickets.withdraw_offer, actor.id, subject, normalised(email))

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
            raise WrongCall.of(_OWNER_NOT_GIVEN)
        if expires_at and not now() < expires_at < datetime(9999, 1, 1, tzinfo=UTC):
            raise WrongCall("link_expiry_past", "A link must expire at a time to come.")
        secret = new_secret()
        link = Grant(
            document_id=subject.id if subject.kind == "document" else None,
            project_id=subject.id if subject.kind == "project" else None,
            link_hash=digest(secret),
            role=role,
            maker_id=actor.id,
            expires_at=expires_at.astimezone(UTC) if expires_at else None,
        )
        await self._store.write(links.add, link)
        return IssuedLink(**link_view(link), people=[], path=f"/link#{secret}")

    async def live_links(self) -> list[LiveLink]:
        """Lists everyone's links that work, for a command that holds the store."""
        return [LiveLink(*row) for row in await self._store.read(links.every_live)]

    async def remove_link(self, actor: Actor | None, link_id: str) -> None:
        """Ends a link to what the actor owns. A command, which holds the store, is no actor."""
        link = await self._store.read(links.get, link_id)
        if link is None:
            raise NotFound("no_such_link", "There is no such link, or it is not shared with you.")
        if actor:
            await self._require_owner(actor, links.subject_of(link))
        await self._store.write(links.remove, actor.id if actor else None, link_id)
        self._events.publish(AccessChanged(None))

    async def open_link(self, actor: Actor | None, token: str) -> OpenedLink:
        """Returns what the link opens, and the role that the caller now has there.

        An account keeps the link's role while the link lasts, unless the owner overrules it.
        """
        found = await self._store.read(links.live_by_hash, [digest(token)])
        if not found:
            raise BadLink
        link = found[0]
        if actor is None:
            if link.role != Role.VIEWER:
                raise NotSignedIn(
                    "link_needs_account",
                    "Sign in to use this link: only one for reading needs no account.",
                )
            return _opened(link, link.role)
        await self._store.write(links.use, link.id, actor.id)
        self._events.publish(AccessChanged(actor.id))
        role = await self._store.read(reach.role_on, links.subject_of(link), actor.id)
        if role is None:
            raise BadLink
        return _opened(link, role)

    async def guest(self, tokens: Sequence[str]) -> Actor | None:
        found = await self._store.read(links.live_by_hash, list(map(digest, tokens)))
        held = tuple(sorted(each.id for each in found if each.role == Role.VIEWER))
        return Actor(f"guest:{held[0]}", links=held) if held else None

    async def _require_owner(self, actor: Actor, subject: Subject) -> None:
        await self._permissions.on(actor, subject, Role.OWNER)


def _opened(link: Grant, role: str) -> OpenedLink:
    subject = links.subject_of(link)
    if subject.kind == "document":
        return OpenedLink(document_id=subject.id, role=role)
    return OpenedLink(project_id=subject.id, role=role)
