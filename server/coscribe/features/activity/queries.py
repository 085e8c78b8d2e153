"""Queries on the log of activity: one page of it, with what its reader may be told."""

from typing import NamedTuple

from sqlmodel import Session, and_, col, or_, select

from coscribe.errors import WrongCall
from coscribe.storage.rights import grants
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Activity, Document, Project


class Page(NamedTuple):
    lines: list[Activity]
    """The latest comes first."""
    has_more: bool
    people: dict[str, Account]
    documents: dict[str, Document]
    """Those of the lines that the reader may read, by id."""
    project_names: dict[str, str]
    """The same for projects."""
    owned_projects: set[str]


def page(
    session: Session, reader_id: str, about: Subject | None, before: str | None, limit: int
) -> Page:
    """Lists the lines about a subject, or all of them, that are older than the line `before`."""
    query = select(Activity)
    if about and about.kind == "project":
        query = query.filter_by(project_id=about.id)
    elif about:
        query = query.filter_by(item_id=about.id)
    if before:
        last = session.exec(query.filter_by(id=before)).first()
        if last is None:
            raise WrongCall.untranslated("`before` must be the `next` of a page of this log.")
        is_tied = and_(Activity.created_at == last.created_at, Activity.id < last.id)
        query = query.where(or_(Activity.created_at < last.created_at, is_tied))
    query = query.order_by(col(Activity.created_at).desc(), col(Activity.id).desc())
    found = list(session.exec(query.limit(limit + 1)))
    lines = found[:limit]

    who = grants.Who(reader_id)
    roles = grants.project_roles(session, who)
    account_ids = {line.actor_id for line in lines} | {line.person_id for line in lines}
    account_ids |= {line.former_owner_id for line in lines}
    people = session.exec(select(Account).where(col(Account.id).in_(account_ids - {None})))
    project_ids = {line.project_id for line in lines} & roles.keys()
    projects = select(Project.id, Project.name).where(col(Project.id).in_(project_ids))
    return Page(
        lines,
        has_more=len(found) > limit,
        people={account.id: account for account in people},
        documents=grants.readable_among(session, who, {line.item_id for line in lines}),
        project_names=dict(session.exec(projects).all()),
        owned_projects={project_id for project_id, role in roles.items() if role == grants.OWNER},
    )
