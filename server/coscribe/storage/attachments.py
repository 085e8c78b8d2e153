"""Queries on the files and long pastes of conversations."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, select

from coscribe.errors import NotFound, WrongCall
from coscribe.storage.tables import Attachment, Message, now

MOST_IN_A_CONVERSATION = 50
_UNSENT_LIFETIME = timedelta(days=1)


def add(session: Session, attachment: Attachment) -> None:
    is_old = col(Attachment.created_at) < now() - _UNSENT_LIFETIME
    session.exec(delete(Attachment).filter_by(message_id=None).where(is_old))
    session.add(attachment)


def own(session: Session, owner_id: str, attachment_id: str) -> Attachment:
    found = session.get(Attachment, attachment_id)
    if found is None or found.owner_id != owner_id:
        raise NotFound(
            "no_such_attachment", "There is no such attachment, or it is not shared with you."
        )
    return found


def remove(session: Session, owner_id: str, attachment_id: str) -> None:
    session.delete(own(session, owner_id, attachment_id))


def send_with(session: Session, owner_id: str, ids: Collection[str], message: Message) -> None:
    """One that was sent already moves to this message, as a retry needs."""
    for each in ids:
        own(session, owner_id, each).message_id = message.id
    if ids and len(listed(session, message.conversation_id)) > MOST_IN_A_CONVERSATION:
        raise WrongCall(
            "too_many_attachments",
            "A conversation holds {most} attachments at most.",
            most=MOST_IN_A_CONVERSATION,
        )


def listed(session: Session, conversation_id: str, with_text: bool = False) -> list[Attachment]:
    """Newest first."""
    query = select(Attachment).join(Message).where(Message.conversation_id == conversation_id)
    query = query if with_text else query.options(defer(Attachment.pieces))  # type: ignore[arg-type]
    return list(session.exec(query.order_by(col(Attachment.created_at).desc())))
