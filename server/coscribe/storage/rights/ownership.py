"""Queries on what a person alone owns, and on handing it over to someone else."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import Session, and_, col, or_, select

from coscribe.errors import Conflict
from coscribe.storage import notifications
from coscribe.storage.rights import access_changes, activity, grants, sharing
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import (
    Account,
    Document,
    Grant,
    KeptFile,
    LinkUse,
    Project,
    Site,
    Ticket,
    now,
)


class Owned(NamedTuple):
    """A project that has no other owner who can sign in, or a document outside any project."""

    subject: Subject
    title: str
    is_shared: bool
    """Someone else has a part in it, or may reach it, even if their account is disabled."""


def owned_alone(session: Session, account_id: str) -> list[Owned]:
    """Lists the projects by name, and then the documents. Those in the trash are left out."""
    shared = _shared_ids(session, account_id)
    found = []
    their_projects = select(Project).join(Grant).filter_by(account_id=account_id, role=grants.OWNER)
    for project in session.exec(their_projects.order_by(Project.name)).all():
        others = [
            each for each in grants.project_owners(session, project.id) if each.id != account_id
        ]
        if any(not owner.disabled for owner in others):
            continue
        inside = session.exec(select(Document.id).filter_by(project_id=project.id))
        is_shared = project.id in shared or not shared.isdisjoint(inside)
        found.append(Owned(Subject("project", project.id), project.name, is_shared))
    personal = select(Document).filter_by(owner_id=account_id, project_id=None, trashed_at=None)
    for document in session.exec(personal.order_by(col(Document.created_at))).all():
        found.append(Owned(Subject("document", document.id), document.label, document.id in shared))
    return found


def _shared_ids(session: Session, account_id: str) -> set[str | None]:
    """Returns the ids of all the documents and projects that concern someone else.

    A link counts while it works, and afterwards if someone else had opened it.
    """
    opened = select(LinkUse.link_id).where(LinkUse.account_id != account_id, ~col(LinkUse.barred))
    is_current = or_(col(Grant.expires_at).is_(None), col(Grant.expires_at) > now())
    is_to_others = or_(
        Grant.account_id != account_id,
        col(Grant.group_id).is_not(None),
        and_(col(Grant.link_hash).is_not(None), is_current),
        col(Grant.id).in_(opened),
    )
    queries = (
        select(Grant.document_id).where(is_to_others),
        select(Grant.project_id).where(is_to_others),
        select(Document.project_id).where(Document.owner_id != account_id).distinct(),
        select(KeptFile.project_id).where(KeptFile.owner_id != account_id).distinct(),
    )
    ids = {found for query in queries for found in session.exec(query)}
    ids.update(session.exec(select(Site.project_id).where(col(Site.published_at).is_not(None))))
    for offered in session.exec(select(Ticket.shares).where(Ticket.expires_at > now())):
        ids.update(offered)
    return ids


def owners_of(session: Session, subject: Subject) -> list[Account]:
    """Lists those whom it belongs to. A document in a project or in the trash has none."""
    if subject.kind == "project":
        return grants.project_owners(session, subject.id)
    document = session.get(Document, subject.id)
    if document is None or document.project_id or document.trashed_at:
        return []
    return [session.get_one(Account, document.owner_id)]


def hand_over(
    session: Session,
    actor_id: str | None,
    subjects: Iterable[Subject],
    from_id: str,
    heir_id: str,
) -> None:
    """Makes the heir the owner in the place of `from_id`, who becomes an editor.

    It is recorded, and all who can read the subject are told. With no actor, it is a command's.
    """
    heir = session.get(Account, heir_id)
    if heir is None or heir.disabled:
        raise Conflict("heir_disabled", "A disabled account cannot be made an owner.")
    if heir_id == from_id:
        raise Conflict("heir_is_owner", "Choose someone other than the present owner.")
    for subject in subjects:
        if from_id not in {owner.id for owner in owners_of(session, subject)}:
            raise Conflict("owner_changed", "Its owner has just changed. Look again.")
        if subject.kind == "project":
            sharing.set_role(session, subject, heir_id, grants.OWNER)
        else:
            session.get_one(Document, subject.id).owner_id = heir_id
            sharing.set_role(session, subject, heir_id, None)
        sharing.set_role(session, subject, from_id, "editor")
        activity.record(session, actor_id, Action.TRANSFERRED, subject, person_id=heir_id)
        _tell(session, subject, heir_id, but=actor_id)
    access_changes.record(session, None)


def _tell(session: Session, subject: Subject, heir_id: str, but: str | None) -> None:
    """Tells its readers. The notification is by the heir, since the giver's account may go."""
    if subject.kind == "project":
        readers = grants.project_readers(session, subject.id)
    else:
        readers = {person.id for person in grants.people(session, subject.id)}
    for reader in readers - {but}:
        kind = "inherited" if reader == heir_id else "transfer"
        notifications.add(session, reader, kind, heir_id, **subject.key)
