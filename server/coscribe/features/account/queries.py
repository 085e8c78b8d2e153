"""Queries on all that is one person's: listing it, and deleting it."""

from collections.abc import Callable
from typing import NamedTuple

from sqlmodel import Session, col, delete, select, update

from coscribe.errors import Conflict, NotSignedIn
from coscribe.storage import conversations, folders, projects, recovered
from coscribe.storage.accounts import NO_NAME, NOBODY
from coscribe.storage.edits import REJECTED
from coscribe.storage.files import records as files
from coscribe.storage.rights import access_changes, activity, belongings, grants, links, ownership
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import (
    Account,
    Comment,
    Conversation,
    Document,
    Edit,
    Folder,
    KeptFile,
    Memory,
    Project,
    RecoveredText,
    SavedTemplate,
    Tag,
    Ticket,
    now,
)

Removal = Callable[[Session, str, str | None], None]
"""Deletes an account, given its id and that of its heir."""


class LastAdministrator(Conflict):
    code = "last_administrator"


class HeirNeeded(Conflict):
    code = "heir_needed"


class Holdings(NamedTuple):
    """All that a person has in the store, except what is large: that is read piece by piece."""

    account: Account
    documents: list[Document]
    """Their own, and those that they created in a project where they may still write."""
    files: list[KeptFile]
    """The same for the files that they uploaded."""
    projects: list[Project]
    """Those that hold these documents, and any other that they own."""
    owned_project_ids: set[str]
    folders: list[Folder]
    conversations: list[Conversation]
    comments: list[Comment]
    recovered: list[RecoveredText]
    memories: list[Memory]
    templates: list[SavedTemplate]
    titles: dict[str, str]
    """The title of each document that they own or may still read, by its id."""
    tags: list[Tag]
    """Those of `documents`."""


def holdings(session: Session, account_id: str) -> Holdings:
    roles = grants.project_roles(session, grants.Who(account_id))
    owned_ids = {project_id for project_id, role in roles.items() if role == grants.OWNER}
    documents = belongings.made_by(session, Document, account_id)
    own_files = belongings.made_by(session, KeptFile, account_id)
    project_ids = owned_ids | {document.project_id for document in documents}
    project_ids |= {file.project_id for file in own_files}
    held_projects = list(session.exec(select(Project).where(col(Project.id).in_(project_ids))))
    who = grants.Who(account_id).parameters()
    readable = session.exec(select(Document).where(grants.MAY_READ), params=who)
    comments = select(Comment).filter_by(author_id=account_id).order_by(col(Comment.created_at))
    is_theirs = belongings.Rights(account_id, roles).made(Document)
    tags = select(Tag).join(Document).where(is_theirs)
    return Holdings(
        _account(session, account_id),
        documents,
        own_files,
        held_projects,
        owned_ids,
        folders.of_projects(session, [project.id for project in held_projects]),
        list(session.exec(select(Conversation).filter_by(owner_id=account_id))),
        list(session.exec(comments)),
        recovered.of_account(session, account_id),
        list(session.exec(select(Memory).filter_by(account_id=account_id))),
        list(session.exec(select(SavedTemplate).filter_by(owner_id=account_id))),
        {document.id: document.label for document in (*readable, *documents)},
        list(session.exec(tags.order_by(col(Tag.key)))),
    )


def is_still_theirs(
    session: Session, account_id: str, table: belongings.Table, item_id: str
) -> bool:
    """Tells whether the item is still among the account's holdings, as a long download must ask."""
    is_theirs = belongings.rights_of(session, grants.Who(account_id)).made(table)
    return session.exec(select(table.id).filter_by(id=item_id).where(is_theirs)).first() is not None


def remove_disabled(session: Session, account_id: str, heir_id: str | None, by_id: str) -> None:
    """Deletes the account for an administrator, unless it can still sign in."""
    account = session.get(Account, account_id)
    if account is None:  # Another request has just deleted it.
        return
    if not account.disabled:
        raise Conflict(
            "deleting_enabled_account", "Only a disabled account can be deleted. Disable it first."
        )
    remove_account(session, account_id, heir_id, by_id)


def remove_account(
    session: Session, account_id: str, heir_id: str | None = None, by_id: str | None = None
) -> None:
    """Deletes the account, unless it is the last administrator's. By default its owner does it.

    What it alone owns and has shared goes to the heir, and it raises HeirNeeded if there is none.
    What nobody else reaches goes to the trash of `NOBODY`, to be erased in steps. Its comments, its
    edits and its documents in other projects pass to `NOBODY` too. The rest goes by cascade.
    """
    account = _account(session, account_id)
    others = select(Account).filter_by(admin=True, disabled=False).where(Account.id != account_id)
    if account.admin and not session.exec(others).first():
        raise LastAdministrator(
            "last_administrator", "You are the last administrator: make someone else one first."
        )
    owned = ownership.owned_alone(session, account_id)
    shared = [item.subject for item in owned if item.is_shared]
    _bequeath(session, by_id or account_id, account_id, shared, heir_id)
    for item in owned:
        if item.subject.kind == "project" and not item.is_shared:
            projects.remove(session, account_id, item.subject.id)
            session.flush()
            activity.forget_title(session, item.subject.id)
    links.end_those_made_by(session, account_id)
    action = Action.ACCOUNT_DELETED if by_id else Action.OWN_ACCOUNT_DELETED
    activity.record_about_account(session, by_id, action, account_id)
    activity.forget_address(session, account.email)
    session.merge(Account(id=NOBODY, email="", name=NO_NAME, password_hash="", disabled=True))
    session.flush()
    for conversation in session.exec(select(Conversation).filter_by(owner_id=account_id)).all():
        conversations.remove(
            session, conversations.Key(account_id, conversation.document_id, conversation.id)
        )
    _remove_rejected_edits(session, account_id)
    own = update(Document).filter_by(owner_id=account_id)
    session.exec(own.filter_by(project_id=None).values(trashed_at=now()))
    session.exec(own.values(owner_id=NOBODY))
    files.disown(session, account_id)
    for table in (Comment, Edit):
        session.exec(update(table).filter_by(author_id=account_id).values(author_id=NOBODY))
    session.exec(delete(Ticket).filter_by(email=account.email))
    session.exec(delete(Account).filter_by(id=account_id))
    access_changes.record(session, None)


def _bequeath(
    session: Session,
    actor_id: str,
    account_id: str,
    shared: list[Subject | ownership.PersonalFile],
    heir_id: str | None,
) -> None:
    if not shared:
        return
    if heir_id is None and actor_id != account_id:
        raise HeirNeeded(
            "leaver_needs_heir",
            "This account alone owns work that others use. Choose who gets it.",
        )
    if heir_id is None:
        raise HeirNeeded(
            "heir_needed",
            "You alone own {count} of the projects and documents that others use. "
            "Choose who gets them.",
            count=len(shared),
        )
    ownership.hand_over(session, actor_id, shared, account_id, heir_id)


def _remove_rejected_edits(session: Session, account_id: str) -> None:
    """Deletes the account's rejected edits, which never reached a document.

    What the chat only proposed is among them by now.
    """
    authored = session.exec(select(Edit.id, Edit.statuses).filter_by(author_id=account_id)).all()
    for edit_id, statuses in authored:
        if set(statuses) == {REJECTED}:
            session.exec(delete(Edit).filter_by(id=edit_id))


def _account(session: Session, account_id: str) -> Account:
    if account := session.get(Account, account_id):
        return account
    raise NotSignedIn("account_just_deleted", "This account has just been deleted.")
