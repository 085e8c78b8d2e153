"""Queries on the role that someone has on a file.

A file has no grant of its own. In a project, everyone has on it the role that they have there, and
its uploader is an owner for as long as they are a member. Outside any, it is its owner's alone.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, or_

from coscribe.storage.rights import grants
from coscribe.storage.tables import KeptFile


class Rights(NamedTuple):
    """All that decides one person's role on any file."""

    account_id: str
    project_roles: dict[str, str]
    memberships: set[str]

    def role_on(self, file: KeptFile) -> str | None:
        is_theirs = file.owner_id == self.account_id
        if file.project_id is None:
            return grants.OWNER if is_theirs else None
        if is_theirs and file.project_id in self.memberships:
            return grants.OWNER
        return self.project_roles.get(file.project_id)

    def held(self) -> ColumnElement[bool]:
        """Tests for their personal files, and those of the projects that they own."""
        owned = [project for project, role in self.project_roles.items() if role == grants.OWNER]
        return or_(personal(self.account_id), col(KeptFile.project_id).in_(owned))

    def uploaded(self) -> ColumnElement[bool]:
        """Tests for the files that they brought to a project of which they are still a member."""
        is_in_reach = col(KeptFile.project_id).in_(self.memberships)
        return and_(KeptFile.owner_id == self.account_id, is_in_reach)


def personal(account_id: str) -> ColumnElement[bool]:
    """Tests for the files that the account has outside any project."""
    return and_(KeptFile.owner_id == account_id, col(KeptFile.project_id).is_(None))


def of(session: Session, who: grants.Who) -> Rights:
    return Rights(who.id, grants.project_roles(session, who), grants.memberships(session, who.id))


def role(session: Session, file_id: str, who: grants.Who) -> str | None:
    """Returns the asker's role. Nobody has one on a file that is in the trash."""
    file = session.get(KeptFile, file_id)
    return of(session, who).role_on(file) if file and not file.trashed_at else None
