"""Queries on what a person alone owns, and on handing it over to someone else."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlmodel import Session, col, select

from coscribe.errors import Conflict
from coscribe.storage import notifications
from coscribe.storage.rights import access_changes, activity, grants, sharing
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Document, Grant, Project, Site


class Owned(NamedTuple):
    """A project that has no other owner who can sign in, or a document outside any project."""

    subject: Subject
    title: str
    is_shared: bool
    """Another account that can sign in reaches it or one of its documents, or it is published."""


def owned_alone(session: Session, account_id: str) -> list[Owned]:
    """Lists the projects by name, and then the documents. Those in the trash are left out."""
    enabled = set(session.exec(select(Account.id).filter_by(disabled=False))) - {account_id}
    found = []
    their_projects = select(Project).join(Grant).filter_by(account_id=account_id, role=grants.OWNER)
    for project in session.exec(their_projects.order_by(Project.name)).all():
        if any(owner.id in enabled for owner in grants.project_owners(session, project.id)):
            continue
        readers = grants.project_readers(session, project.id)
        readers |= {reader for _, reader, _ in grants.direct_in_project(session, project.id)}
        site = session.get(Site, project.id)
        is_shared = bool(readers & enabled) or bool(site and site.published_at)
        found.append(Owned(Subject("project", project.id), project.name, is_shared))
    personal = select(Document).filter_by(owner_id=account_id, project_id=None, trashed_at=None)
    with_grants = set(session.exec(select(Grant.document_id).distinct()))
    for document in session.exec(personal.order_by(col(Document.created_at))).all():
        people = grants.people(session, document.id) if document.id in with_grants else []
        is_shared = any(person.id in enabled for person in people)
        found.append(Owned(Subject("document", document.id), document.label, is_shared))
    return found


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
