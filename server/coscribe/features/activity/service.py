"""Owners read the log of what is theirs, and administrators that of the server."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from coscribe.access.accounts import Actor
from coscribe.access.permissions import Permissions, Role
from coscribe.access.share_views import Person, person_view
from coscribe.api_types import RoleName, one_of
from coscribe.documents.service import Documents
from coscribe.features.activity import queries
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.store import Store
from coscribe.storage.tables import Activity


class LoggedItem(TypedDict):
    """`title` is null if the reader may not know it, or if there is none."""

    kind: Annotated[str, one_of("document", "project", "file", "folder", "group", "account")]
    id: str
    title: str | None


class ActivityLine(TypedDict):
    """`actor` is null for a command, a guest or a deleted account, and `person` for the last.

    `recipient` is a group's name or an invited address. `project` names the item's project at that
    time, if the reader may know it. `former_owner` is the person whose item was handed over.
    """

    id: str
    at: datetime
    action: Annotated[str, one_of(*(action.value for action in Action))]
    actor: Person | None
    item: LoggedItem
    project: str | None
    person: Person | None
    former_owner: Person | None
    recipient: str | None
    role: RoleName | None


class ActivityPage(TypedDict):
    """`next` is the `before` of the page of older lines, if there are any."""

    activity: list[ActivityLine]
    next: str | None


class ActivityLog:
    def __init__(self, store: Store, permissions: Permissions, documents: Documents) -> None:
        self._store = store
        self._permissions = permissions
        self._documents = documents

    async def read(
        self, actor: Actor, about: Subject | None, before: str | None, limit: int
    ) -> ActivityPage:
        """Returns a page of a subject's log, or of the server's, from the latest line.

        A project's log holds the lines about its documents and files while they were in it.
        """
        if about:
            await self._permissions.on(actor, about, Role.OWNER)
        else:
            actor.require_administrator()
        page = await self._store.read(queries.page, actor.id, about, before, limit)
        titles = page.project_names | {
            id: await self._documents.title(document) for id, document in page.documents.items()
        }
        return ActivityPage(
            activity=[_view(line, _title(line, actor, page, titles), page) for line in page.lines],
            next=page.lines[-1].id if page.has_more else None,
        )


def _title(line: Activity, reader: Actor, page: queries.Page, present: dict[str, str]) -> str:
    """Gives the present title of what the reader may read.

    The title of that time goes only to whoever deleted the item, and to the owners of its project.
    Other actors may never have known it: an administrator acts on what they cannot read.
    """
    if line.item_id in present:
        return present[line.item_id]
    is_deleter = line.actor_id == reader.id and line.action in (Action.TRASHED, Action.DELETED)
    is_known = is_deleter or line.project_id in page.owned_projects
    return line.title if is_known or line.item_kind == "group" else ""


def _view(line: Activity, title: str, page: queries.Page) -> ActivityLine:
    def person(account_id: str | None) -> Person | None:
        return person_view(page.people[account_id]) if account_id else None

    return ActivityLine(
        id=line.id,
        at=line.created_at,
        action=line.action,
        actor=person(line.actor_id),
        item=LoggedItem(kind=line.item_kind, id=line.item_id, title=title or None),
        project=page.project_names.get(line.project_id or ""),
        person=person(line.person_id),
        former_owner=person(line.former_owner_id),
        recipient=line.recipient or None,
        role=line.role,
    )
