"""An owner hands over what is theirs, and an administrator what a disabled account leaves."""

from coscribe.access.accounts import Accounts, Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.errors import Conflict
from coscribe.events import AccessChanged, Events
from coscribe.features.links.index import LinkIndex
from coscribe.features.ownership import queries
from coscribe.features.ownership.views import Departure, OwnedAlone, owned_view
from coscribe.storage import accounts
from coscribe.storage.rights import ownership
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store


class Handovers:
    def __init__(
        self,
        store: Store,
        people: Accounts,
        permissions: Permissions,
        links: LinkIndex,
        events: Events,
    ) -> None:
        self._store = store
        self._people = people
        self._permissions = permissions
        self._links = links
        self._events = events

    async def transfer(self, actor: Actor, subject: Subject, email: str) -> Actor:
        """Makes that person the owner, and returns them. The former owner becomes an editor.

        An administrator may too, if every owner is disabled.
        """
        owners = await self._store.read(ownership.owners_of, subject)
        is_abandoned = bool(owners) and all(owner.disabled for owner in owners)
        if actor.admin and is_abandoned:
            from_id = owners[0].id
        else:
            await self._permissions.on(actor, subject, Role.OWNER)
            from_id = actor.id
        if not owners:
            raise Conflict(
                "transfer_in_project",
                "This document belongs to its project. Hand over the project, or take the "
                "document out of it first.",
            )
        return await self._hand_over(actor, [subject], from_id, email)

    async def transfer_all(
        self, actor: Actor | None, leaver_email: str, email: str, private: bool
    ) -> int:
        """Hands over what a disabled account alone owns and has shared, and returns the count.

        With `private`, the rest goes too. A command, which holds the store itself, is no actor.
        """
        if actor:
            actor.require_administrator()
        leaver = await self._people.find(leaver_email)
        if not await self._is_disabled(leaver):
            raise Conflict(
                "leaver_not_disabled",
                "Only a disabled account's work can be handed over. Disable it first, or ask "
                "its owner.",
            )
        await self._links.catch_up_on_files_of(leaver.id)
        owned = await self._store.read(ownership.owned_alone, leaver.id)
        subjects = [item.subject for item in owned if private or item.is_shared]
        await self._hand_over(actor, subjects, leaver.id, email)
        return len(subjects)

    async def owned_alone(self, actor: Actor) -> OwnedAlone:
        """Answers at once, and so may miss a linked file that a deletion or a handover finds."""
        await self._links.glance_at_files_of(actor.id)
        return owned_view(await self._store.read(ownership.owned_alone, actor.id))

    async def departure(self, actor: Actor | None, email: str) -> Departure:
        """Tells an administrator, or a command, what that person's leaving means."""
        if actor:
            actor.require_administrator()
        person = await self._people.find(email)
        owned = await self.owned_alone(person)
        given = await self._store.read(queries.given_out, person.id)
        return Departure(
            shared=owned["shared"] if await self._is_disabled(person) else [],
            shared_count=len(owned["shared"]),
            private=owned["private"],
            sessions=given.sessions,
            tokens=given.tokens,
            links=given.links,
            invited=given.invited,
        )

    async def _is_disabled(self, person: Actor) -> bool:
        account = await self._store.read(accounts.by_email, person.email)
        return account is not None and account.disabled

    async def _hand_over(
        self,
        actor: Actor | None,
        subjects: list[Subject | ownership.PersonalFile],
        from_id: str,
        email: str,
    ) -> Actor:
        heir = await self._people.find(email)
        actor_id = actor.id if actor else None
        await self._store.write(ownership.hand_over, actor_id, subjects, from_id, heir.id)
        self._events.publish(AccessChanged(None))
        return heir
