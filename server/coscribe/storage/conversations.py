"""Queries on conversations. Each person has their own about a document."""

from sqlmodel import Session, col, func, select

from coscribe.storage.tables import Conversation, Edit, Message

COMPLETE, FAILED, STOPPED = "complete", "failed", "stopped"

Thread = list[tuple[Message, Edit | None]]


def thread(session: Session, owner_id: str, document_id: str) -> Thread:
    query = (
        select(Message, Edit)
        .join(Conversation)
        .outerjoin(Edit, col(Edit.message_id) == Message.id)
        .where(Conversation.owner_id == owner_id, Conversation.document_id == document_id)
    )
    return list(session.exec(query.order_by(col(Message.position))))


def begin_turn(
    session: Session, owner_id: str, document_id: str, text: str, quote: str | None
) -> str:
    """Store the question, and an answer that counts as stopped until the turn ends it.

    Return the answer's id.
    """
    own = select(Conversation).filter_by(owner_id=owner_id, document_id=document_id)
    conversation = session.exec(own).first()
    if conversation is None:
        conversation = Conversation(owner_id=owner_id, document_id=document_id)
        session.add(conversation)
    count = session.exec(select(func.count()).where(Message.conversation_id == conversation.id))
    position = count.one()
    question = Message(
        conversation_id=conversation.id,
        position=position,
        role="user",
        text=text,
        status=COMPLETE,
        quote=quote,
    )
    answer = Message(
        conversation_id=conversation.id, position=position + 1, role="assistant", status=STOPPED
    )
    session.add_all([question, answer])
    return answer.id


def end_turn(
    session: Session, answer_id: str, text: str, status: str, error: dict[str, str] | None
) -> None:
    answer = session.get_one(Message, answer_id)
    answer.text, answer.status, answer.error = text, status, error
