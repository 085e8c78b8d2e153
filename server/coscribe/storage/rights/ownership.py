"""Queries on what a person alone owns, and on handing it over to someone else."""

from collections.abc import Collection, Iterable, Iterator, Set
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, exists
from sqlmodel import Session, and_, col, func, or_, select

from coscribe.errors import Conflict
from coscribe.storage import notifications
from coscribe.storage.rights import (
    access_changes,
    activity,
    belongings,
    grants,
    links,
    sharing,
    tickets,
)
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import (
    Account,
    Document,
    DocumentLink,
    Grant,
    KeptFile,
    LinkUse,
    Project,
    Site,
)


class OwnerChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("owner_changed", "Its owner has just changed. Look again.")


class PersonalFile(NamedTuple):
    """A file that only one person can open. It cannot be shared, but it can be handed over."""

    kind: Literal["file"]
    id: str


class Owned(NamedTuple):
    """A project that has no other owner who can sign in, or anything outside any project."""

    subject: Subject | PersonalFile
    title: str
    is_shared: bool
    """Someone else has a part in it, or may reach it, even if their account is disabled.

    What was shared by a link or an invitation that ended with its owner's standing counts too.
    A file counts as shared if a document that would outlive the account links to it. Such a file
    is listed even if it lies in a project that nobody else uses.
    """


def owned_alone(session: Session, account_id: str) -> list[Owned]:
    """Lists the projects by name, then the documents and the files, but for those in the trash.

    Which files are shared is true only once the links of every document have been surveyed.
    """
    offered = {shared_id for ticket in tickets.pending(session) for shared_id in ticket.shares}
    if account := session.get(Account, account_id):
        offered.update(account.ended_shares.split())
    projects = list(_projects(session, account_id, offered))
    documents = _documents(session, account_id, offered)
    shared_ids = [document.subject.id for document in documents if document.is_shared]
    files = _files(session, account_id, shared_ids, _private_ids(projects))
    return [*projects, *documents, *files]


def has_files_of_its_own(session: Session, account_id: str) -> bool:
    """Tells whether the account has a file that would be erased with it, were it not linked."""
    private_ids = _private_ids(_projects(session, account_id, offered=set()))
    query = select(KeptFile.id).where(_is_own_file(account_id, private_ids))
    return session.exec(query.limit(1)).first() is not None


def _private_ids(owned: Iterable[Owned]) -> list[str]:
    return [item.subject.id for item in owned if not item.is_shared]


def _projects(session: Session, account_id: str, offered: Set[str]) -> Iterator[Owned]:
    theirs = select(Project).join(Grant).filter_by(account_id=account_id, role=grants.OWNER)
    for project in session.exec(theirs.order_by(Project.name)).all():
        owners = grants.project_owners(session, project.id)
        if all(owner.disabled or owner.id == account_id for owner in owners):
            is_shared = _concerns_others(session, account_id, project.id, offered)
            yield Owned(Subject("project", project.id), project.name, is_shared)


def _concerns_others(session: Session, account_id: str, project_id: str, offered: Set[str]) -> bool:
    """Tells whether any of the project is shared, offered or published, or is another's work."""
    inside = select(Document.id).filter_by(project_id=project_id)
    is_there = or_(Grant.project_id == project_id, col(Grant.document_id).in_(inside))
    files = select(KeptFile.id).filter_by(project_id=project_id)
    site = select(Site.project_id).filter_by(project_id=project_id)
    signs = (
        select(Grant.id).where(is_there, _is_to_others(account_id)),
        inside.where(Document.owner_id != account_id),
        inside.where(col(Document.id).in_(offered)),
        files.where(KeptFile.owner_id != account_id),
        site.where(col(Site.published_at).is_not(None)),
    )
    return project_id in offered or any(session.exec(sign.limit(1)).first() for sign in signs)


def _documents(session: Session, account_id: str, offered: Set[str]) -> list[Owned]:
    is_granted = exists().where(col(Grant.document_id) == Document.id, _is_to_others(account_id))
    query = select(Document, is_granted).where(
        belongings.personal(Document, account_id), col(Document.trashed_at).is_(None)
    )
    return [
        Owned(Subject("document", document.id), document.label, granted or document.id in offered)
        for document, granted in session.exec(query.order_by(col(Document.created_at)))
    ]


def _files(
    session: Session,
    account_id: str,
    shared_document_ids: Collection[str],
    private_project_ids: Collection[str],
) -> list[Owned]:
    would_be_erased = or_(
        and_(belongings.personal(Document, account_id), ~col(Document.id).in_(shared_document_ids)),
        func.coalesce(Document.project_id, "").in_(private_project_ids),
    )
    is_linked = exists().where(
        col(DocumentLink.target) == KeptFile.id,
        col(DocumentLink.document_id) == Document.id,
        ~would_be_erased,
    )
    query = select(KeptFile, is_linked).where(_is_own_file(account_id, private_project_ids))
    return [
        Owned(PersonalFile("file", file.id), file.name, linked)
        for file, linked in session.exec(query.order_by(KeptFile.sort_key))
        if linked or file.project_id is None
    ]


def _is_own_file(account_id: str, private_project_ids: Collection[str]) -> ColumnElement[bool]:
    is_in_private_project = col(KeptFile.project_id).in_(private_project_ids)
    is_theirs = or_(belongings.personal(KeptFile, account_id), is_in_private_project)
    return and_(is_theirs, col(KeptFile.trashed_at).is_(None))


def _is_to_others(account_id: str) -> ColumnElement[bool]:
    """Tests a grant's row. A link counts while it works, and afterwards if another opened it."""
    was_opened = exists().where(
        col(LinkUse.link_id) == Grant.id,
        col(LinkUse.account_id) != account_id,
        ~col(LinkUse.barred),
    )
    is_to_group = col(Grant.group_id).is_not(None)
    return or_(Grant.account_id != account_id, is_to_group, links.is_live(), was_opened)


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
    subjects: Iterable[Subject | PersonalFile],
    from_id: str,
    heir_id: str,
) -> None:
    """Makes the heir the owner in the place of `from_id`, who becomes an editor of all but a file.

    It is recorded, and all who can read the subject are told. With no actor, it is a command's.
    """
    heir = session.get(Account, heir_id)
    if heir is None or heir.disabled:
        raise Conflict("heir_disabled", "A disabled account cannot be made an owner.")
    if heir_id == from_id:
        raise Conflict("heir_is_owner", "Choose someone other than the present owner.")
    for subject in subjects:
        if isinstance(subject, PersonalFile):
            _hand_over_file(session, actor_id, subject.id, from_id, heir_id)
            continue
        if from_id not in {owner.id for owner in owners_of(session, subject)}:
            raise OwnerChanged
        if subject.kind == "project":
            sharing.set_role(session, subject, heir_id, grants.OWNER)
        else:
            session.get_one(Document, subject.id).owner_id = heir_id
            sharing.set_role(session, subject, heir_id, None)
        sharing.set_role(session, subject, from_id, "editor")
        activity.record(
            session,
            actor_id,
            Action.TRANSFERRED,
            subject,
            person_id=heir_id,
            former_owner_id=from_id,
        )
        _tell(session, subject, heir_id, but=actor_id)
    access_changes.record(session, None)


def _hand_over_file(
    session: Session, actor_id: str | None, file_id: str, from_id: str, heir_id: str
) -> None:
    """Makes the file the heir's own, unless the heir has just been given its whole project."""
    file = session.get(KeptFile, file_id)
    if file is None:
        raise OwnerChanged
    owner_ids = {file.owner_id}
    if file.project_id:
        owner_ids = {owner.id for owner in grants.project_owners(session, file.project_id)}
    if heir_id in owner_ids:
        return
    if from_id not in owner_ids:
        raise OwnerChanged
    file.owner_id = heir_id
    file.project_id = None
    file.folder_id = None
    item = activity.item_for(file)
    activity.record(
        session, actor_id, Action.TRANSFERRED, item, person_id=heir_id, former_owner_id=from_id
    )


def _tell(session: Session, subject: Subject, heir_id: str, but: str | None) -> None:
    """Tells its readers. The notification is by the heir, since the giver's account may go."""
    if subject.kind == "project":
        readers = grants.project_readers(session, subject.id)
    else:
        readers = {person.id for person in grants.people(session, subject.id)}
    for reader in readers - {but}:
        kind = "inherited" if reader == heir_id else "transfer"
        notifications.add(session, reader, kind, heir_id, **subject.key)
