"""Writing the log of who shared, handed over, exported or deleted what.

Call `record` in the transaction that makes the change, so that neither exists without the other.
"""

from enum import StrEnum
from typing import NamedTuple

from sqlmodel import Session, col, select, update

from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Activity, Document, KeptFile, Project


class Action(StrEnum):
    SHARED = "shared"
    UNSHARED = "unshared"
    LEFT = "left"
    INVITED = "invited"
    UNINVITED = "uninvited"
    JOINED = "joined"
    LINK_MADE = "link_made"
    LINK_ENDED = "link_ended"
    TRANSFERRED = "transferred"
    MOVED_IN = "moved_in"
    MOVED_OUT = "moved_out"
    EXPORTED = "exported"
    PUBLISHED = "published"
    UNPUBLISHED = "unpublished"
    TRASHED = "trashed"
    RESTORED = "restored"
    DELETED = "deleted"
    GROUP_MADE = "group_made"
    GROUP_RENAMED = "group_renamed"
    CLAIM_SET = "claim_set"
    MEMBER_ADDED = "member_added"
    MEMBER_REMOVED = "member_removed"
    MEMBER_CLAIMED = "member_claimed"
    MEMBER_UNCLAIMED = "member_unclaimed"
    ACCOUNT_DISABLED = "account_disabled"
    ACCOUNT_ENABLED = "account_enabled"
    ACCOUNT_DELETED = "account_deleted"
    OWN_ACCOUNT_DELETED = "own_account_deleted"
    PROMOTED = "promoted"
    DEMOTED = "demoted"


class Item(NamedTuple):
    """What a line is about, as it is at that moment."""

    kind: str
    id: str
    title: str
    project_id: str | None


def item_of(session: Session, subject: Subject) -> Item:
    if subject.kind == "project":
        return Item(*subject, session.get_one(Project, subject.id).name, subject.id)
    return item_for(session.get_one(Document, subject.id))


def item_for(row: Document | KeptFile) -> Item:
    if isinstance(row, Document):
        return Item("document", row.id, row.label, row.project_id)
    return Item("file", row.id, row.name, row.project_id)


def record(
    session: Session,
    actor_id: str | None,
    action: Action,
    about: Subject | Item,
    *,
    person_id: str | None = None,
    former_owner_id: str | None = None,
    recipient: str = "",
    role: str | None = None,
) -> None:
    """Adds a line. A command and a guest have no `actor_id`."""
    item = item_of(session, about) if isinstance(about, Subject) else about
    line = Activity(
        actor_id=actor_id,
        action=action,
        item_kind=item.kind,
        item_id=item.id,
        title=item.title,
        project_id=item.project_id,
        person_id=person_id,
        former_owner_id=former_owner_id,
        recipient=recipient,
        role=role,
    )
    session.add(line)


def record_about_account(
    session: Session, actor_id: str | None, action: Action, account_id: str
) -> None:
    """Adds a line that holds no name or address, so that both go when the account does."""
    record(session, actor_id, action, Item("account", account_id, "", None), person_id=account_id)


def forget_title(session: Session, item_id: str) -> None:
    """Erases an item's title from the log, but for the lines that a project still shows."""
    is_shown = col(Activity.project_id).in_(select(Project.id))
    lines = update(Activity).filter_by(item_id=item_id)
    session.exec(lines.where(col(Activity.project_id).is_(None) | ~is_shown).values(title=""))


def forget_titles_in(session: Session, project_id: str) -> None:
    """Erases the titles of all that a project held. Its own name stays."""
    lines = update(Activity).filter_by(project_id=project_id)
    session.exec(lines.where(col(Activity.item_id) != project_id).values(title=""))


def forget_address(session: Session, email: str) -> None:
    session.exec(update(Activity).filter_by(recipient=email).values(recipient=""))
