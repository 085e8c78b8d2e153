"""Queries on all that is one person's: listing it, and deleting it."""

from typing import NamedTuple

from sqlmodel import Session, col, delete, select, update

from coscribe.errors import Conflict, NotSignedIn
from coscribe.storage import access_changes, conversations, folders, grants, recovered
from coscribe.storage.accounts import NO_NAME, NOBODY
from coscribe.storage.edits import REJECTED
from coscribe.storage.tables import (
    Account,
    Comment,
    Conversation,
    Document,
    Edit,
    Folder,
    Memory,
    Project,
    RecoveredText,
    SavedTemplate,
    Ticket,
    now,
)


class LastAdministrator(Conflict):
    code = "last_administrator"


class Holdings(NamedTuple):
    """All that a person has in the store, except what is large: that is read piece by piece."""

    account: Account
    documents: list[Document]
    projects: list[Project]
    """Their own, and those of others that hold a document of theirs."""
    folders: list[Folder]
    conversations: list[Conversation]
    comments: list[Comment]
    recovered: list[RecoveredText]
    memories: list[Memory]
    templates: list[SavedTemplate]
    titles: dict[str, str]
    """The title of each document that they own or may still read, by its id."""


def holdings(session: Session, account_id: str) -> Holdings:
    own = select(Document).filter_by(owner_id=account_id).order_by(col(Document.created_at))
    documents = list(session.exec(own))
    holds_one = col(Project.id).in_({document.project_id for document in documents})
    projects = list(
        session.exec(select(Project).where(holds_one | (Project.owner_id == account_id)))
    )
    who = grants.Who(account_id).parameters()
    readable = session.exec(select(Document).where(grants.MAY_READ), params=who)
    comments = select(Comment).filter_by(author_id=account_id).order_by(col(Comment.created_at))
    return Holdings(
        _account(session, account_id),
        documents,
        projects,
        folders.of_projects(session, [project.id for project in projects]),
        list(session.exec(select(Conversation).filter_by(owner_id=account_id))),
        list(session.exec(comments)),
        recovered.of_account(session, account_id),
        list(session.exec(select(Memory).filter_by(account_id=account_id))),
        list(session.exec(select(SavedTemplate).filter_by(owner_id=account_id))),
        {document.id: document.label for document in (*readable, *documents)},
    )


def remove_account(session: Session, account_id: str) -> None:
    """Deletes the account, unless it is the last administrator's.

    Its documents go to the trash of `NOBODY`, to be erased in steps, and its comments and edits
    pass to `NOBODY` too. The rest goes by cascade.
    """
    account = _account(session, account_id)
    others = select(Account).filter_by(admin=True, disabled=False).where(Account.id != account_id)
    if account.admin and not session.exec(others).first():
        raise LastAdministrator(
            "last_administrator", "You are the last administrator: make someone else one first."
        )
    session.merge(Account(id=NOBODY, email="", name=NO_NAME, password_hash="", disabled=True))
    session.flush()
    for conversation in session.exec(select(Conversation).filter_by(owner_id=account_id)).all():
        conversations.remove(
            session, conversations.Key(account_id, conversation.document_id, conversation.id)
        )
    _remove_rejected_edits(session, account_id)
    own = update(Document).filter_by(owner_id=account_id)
    session.exec(own.values(owner_id=NOBODY, trashed_at=now(), project_id=None, folder_id=None))
    for table in (Comment, Edit):
        session.exec(update(table).filter_by(author_id=account_id).values(author_id=NOBODY))
    session.exec(delete(Ticket).filter_by(email=account.email))
    session.exec(delete(Account).filter_by(id=account_id))
    access_changes.record(session, None)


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
