"""Queries on recovered text: what someone typed, and that has no place left in the document."""

from typing import Any, NamedTuple

from sqlmodel import Session, col, select

from coscribe.storage import notifications
from coscribe.storage.rights import grants
from coscribe.storage.tables import Account, RecoveredText

UNKNOWN_AUTHOR = ""


class NewText(NamedTuple):
    source: str
    """The id of its first character. Text that comes twice with the same one is kept once."""
    author_id: str
    blocks: list[dict[str, Any]]


def keep(session: Session, document_id: str, text: NewText) -> None:
    """Keep the text and tell its author, or the document's owner if it has no known author."""
    author = session.get(Account, text.author_id)
    account_id = author.id if author else grants.in_charge(session, document_id)[0]
    same = {"document_id": document_id, "account_id": account_id, "source": text.source}
    if text.blocks not in session.exec(select(RecoveredText.blocks).filter_by(**same)).all():
        session.add(RecoveredText.model_validate(same | {"blocks": text.blocks}))
        notifications.add(session, account_id, "recovered", account_id, document_id=document_id)


def of_account(
    session: Session, account_id: str, document_id: str | None = None
) -> list[RecoveredText]:
    """Oldest first, in one document or in all."""
    query = select(RecoveredText).filter_by(account_id=account_id)
    if document_id:
        query = query.filter_by(document_id=document_id)
    return list(session.exec(query.order_by(col(RecoveredText.created_at))))


def remove(session: Session, account_id: str, text_id: str) -> str | None:
    """Return the id of its document, or None if this person has no such text."""
    found = session.get(RecoveredText, text_id)
    if found is None or found.account_id != account_id:
        return None
    session.delete(found)
    return found.document_id
