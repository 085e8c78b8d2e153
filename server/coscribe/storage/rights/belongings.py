"""Queries on the documents and the files that a person has as an owner. Both follow one rule.

What is outside any project is its owner's. What is in one is its owners', and also its creator's
for as long as they may write there. A person's trash holds all three kinds, but a creator cannot
delete the last kind for good.
"""

from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, false
from sqlmodel import Session, and_, col, or_, select

from coscribe.storage import sites
from coscribe.storage.rights import activity, grants
from coscribe.storage.rights.activity import Action
from coscribe.storage.tables import Document, KeptFile

Table = type[Document] | type[KeptFile]
Belonging = TypeVar("Belonging", Document, KeptFile)


class Rights(NamedTuple):
    """One person's roles on projects, and what follows from them. It knows no grant on an item."""

    account_id: str
    project_roles: dict[str, str]
    has_personal: bool = True
    """It is False for someone who is limited to one project."""

    def role_on(self, file: KeptFile) -> str | None:
        is_theirs = file.owner_id == self.account_id
        if file.project_id is None:
            return grants.OWNER if is_theirs and self.has_personal else None
        role = self.project_roles.get(file.project_id)
        return grants.OWNER if is_theirs and role in grants.WRITING else role

    def held(self, table: Table) -> ColumnElement[bool]:
        """Tests for what is personal, and what is in the projects that they own."""
        return or_(self._personal(table), self._is_where_they_are(table, grants.OWNER))

    def made(self, table: Table) -> ColumnElement[bool]:
        """Tests for what is personal, and what they brought to a project where they may write."""
        is_theirs = col(table.owner_id) == self.account_id
        brought = and_(is_theirs, self._is_where_they_are(table, *grants.WRITING))
        return or_(self._personal(table), brought)

    def _personal(self, table: Table) -> ColumnElement[bool]:
        return personal(table, self.account_id) if self.has_personal else false()

    def _is_where_they_are(self, table: Table, *roles: str) -> ColumnElement[bool]:
        ids = [project_id for project_id, role in self.project_roles.items() if role in roles]
        return col(table.project_id).in_(ids)


def rights_of(session: Session, who: grants.Who) -> Rights:
    return Rights(who.id, grants.project_roles(session, who), not who.only_project)


def personal(table: Table, account_id: str) -> ColumnElement[bool]:
    """Tests for what the account has outside any project."""
    return and_(table.owner_id == account_id, col(table.project_id).is_(None))


def made_by(session: Session, table: type[Belonging], account_id: str) -> list[Belonging]:
    """Lists all that passes `Rights.made`, from the oldest, with what is in the trash."""
    query = select(table).where(rights_of(session, grants.Who(account_id)).made(table))
    return list(session.exec(query.order_by(col(table.created_at))))


def restorable(
    session: Session, table: type[Belonging], account_id: str, only: str | None = None
) -> list[Belonging]:
    """Lists what is in the person's trash, from the latest."""
    rights = rights_of(session, grants.Who(account_id))
    return _trashed(session, table, or_(rights.held(table), rights.made(table)), only)


def erasable(
    session: Session, table: type[Belonging], account_id: str, only: str | None = None
) -> list[Belonging]:
    """Lists the part of the person's trash that they may delete for good."""
    return _trashed(session, table, rights_of(session, grants.Who(account_id)).held(table), only)


def take_back(session: Session, account_id: str, item_id: str) -> bool:
    """Restores the document or the file, and tells whether it was in the person's trash.

    A page that was deleted a short while ago is on its site again.
    """
    trashed: list[Document | KeptFile] = [
        *restorable(session, Document, account_id, item_id),
        *restorable(session, KeptFile, account_id, item_id),
    ]
    for item in trashed:
        if isinstance(item, Document):
            sites.withdraw_if_late(session, item)
        item.trashed_at = None
        activity.record(session, account_id, Action.RESTORED, activity.item_for(item))
    return bool(trashed)


def _trashed(
    session: Session, table: type[Belonging], condition: ColumnElement[bool], only: str | None
) -> list[Belonging]:
    query = select(table).where(condition, col(table.trashed_at).is_not(None))
    query = query.where(table.id == only) if only is not None else query
    return list(session.exec(query.order_by(col(table.trashed_at).desc())))
