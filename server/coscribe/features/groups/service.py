"""Administrators keep groups, and an OpenID provider keeps those that it names."""

from collections.abc import Collection

from typing_extensions import TypedDict

from coscribe.access.accounts import Accounts, Actor
from coscribe.access.share_views import PersonStanding, standing_view
from coscribe.documents.names import checked_name, tidy_name
from coscribe.events import AccessChanged, Events
from coscribe.features.groups import claims, queries
from coscribe.settings import AccessSettings
from coscribe.storage.store import Store


class GroupMemberView(PersonStanding):
    """`claimed` says that the OpenID provider put them there."""

    claimed: bool


class GroupView(TypedDict):
    """`claim` is the provider's name for it. `shares` counts the documents and projects it has."""

    id: str
    name: str
    claim: str | None
    members: list[GroupMemberView]
    shares: int


class GroupList(TypedDict):
    """`follows_provider` says that groups also come from single sign-on."""

    groups: list[GroupView]
    follows_provider: bool


class Groups:
    def __init__(
        self, store: Store, people: Accounts, events: Events, settings: AccessSettings
    ) -> None:
        self._store = store
        self._people = people
        self._events = events
        self._follows_provider = bool(settings.oidc_issuer and settings.oidc_groups_claim)

    async def list_for(self, actor: Actor) -> GroupList:
        actor.require_administrator()
        groups = [_view(listed) for listed in await self._store.read(queries.every)]
        return GroupList(groups=groups, follows_provider=self._follows_provider)

    async def create(self, actor: Actor, name: str) -> GroupView:
        actor.require_administrator()
        group = await self._store.write(queries.add, actor.id, checked_name(name))
        return _view(queries.Listed(group, members=[], shares=0))

    async def change(
        self, actor: Actor, group_id: str, name: str | None, claim: str | None
    ) -> None:
        """Leaves what is None as it is. An empty claim unties the group from the provider."""
        actor.require_administrator()
        name = None if name is None else checked_name(name)
        claim = None if claim is None else claims.tidy(claim)
        await self._store.write(queries.change, actor.id, group_id, name, claim)

    async def remove(self, actor: Actor, group_id: str) -> None:
        """Deletes the group. Its members lose what it gave them, and nothing else."""
        actor.require_administrator()
        await self._store.write(queries.remove, actor.id, group_id)
        self._events.publish(AccessChanged(None))

    async def set_member(self, actor: Actor, group_id: str, email: str, is_member: bool) -> None:
        actor.require_administrator()
        person = await self._people.find(email)
        query = queries.add_member if is_member else queries.remove_member
        await self._store.write(query, actor.id, group_id, person.id)
        self._events.publish(AccessChanged(person.id))

    async def follow_provider(self, person: Actor, claimed: Collection[str]) -> None:
        """Brings the groups of someone who signs in into line with those that the provider names.

        Where an administrator added them, they stay.
        """
        names = {claim: tidy_name(claim.removeprefix("/")) for claim in claimed}
        if await self._store.write(queries.follow_provider, person.id, names):
            self._events.publish(AccessChanged(person.id))


def _view(listed: queries.Listed) -> GroupView:
    return GroupView(
        id=listed.group.id,
        name=listed.group.name,
        claim=listed.group.claim,
        members=[
            GroupMemberView(**standing_view(account), claimed=claimed)
            for account, claimed in listed.members
        ],
        shares=listed.shares,
    )
