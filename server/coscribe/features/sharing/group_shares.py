"""Sharing a document or a project with a group."""

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role, SharedRole
from coscribe.events import AccessChanged, Events, Shared
from coscribe.features.sharing import queries
from coscribe.settings import AccessSettings
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store


class GroupShares:
    def __init__(
        self, store: Store, permissions: Permissions, events: Events, settings: AccessSettings
    ) -> None:
        self._store = store
        self._permissions = permissions
        self._events = events
        self._is_open = settings.sign_up == "open"

    async def set(
        self, actor: Actor, subject: Subject, group_id: str, role: SharedRole | None
    ) -> None:
        """Gives a role to the group's members, present and future, or takes it away with None.

        Those who gain by a new share are told.
        """
        await self._permissions.on(actor, subject, Role.OWNER)
        gainers = await self._store.write(
            queries.share_with_group, actor.id, subject, group_id, role, self._is_open
        )
        self._events.publish(AccessChanged(None))
        for member in gainers:
            self._events.publish(Shared(actor.id, actor.name, member.id, member.email, *subject))
