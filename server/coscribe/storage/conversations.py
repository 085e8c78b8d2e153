"""Queries on conversations. Each person has their own about a document."""

from typing import Any

from sqlmodel import Session, col, select

from coscribe.errors import NotFound
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, set_statuses
from coscribe.storage.tables import Conversation, Document, Edit, Message

COMPLETE, FAILED, STOPPED = "complete", "failed", "stopped"
MOST_INSTRUCTIONS = 10

Thread = list[tuple[Message, Edit | None, Document | None]]
"""Questions and answers in turn, each with the edit and the document that it made."""


def thread(session: Session, owner_id: str, document_id: str) -> tuple[Thread, dict[str, str]]:
    """With its lasting instructions."""
    conversation = _conversation(session, owner_id, document_id)
    return _thread(session, conversation), conversation.instructions


def own_message(session: Session, owner_id: str, message_id: str) -> Message | None:
    own = select(Message).join(Conversation).where(Conversation.owner_id == owner_id)
    return session.exec(own.where(Message.id == message_id)).first()


def begin_turn(
    session: Session,
    owner_id: str,
    document_id: str,
    text: str,
    quote: str | None,
    selection: dict[str, Any] | None,
    replaces: str | None,
) -> tuple[str, Thread, dict[str, str]]:
    """Store the question, and an answer that counts as stopped until the turn ends it.

    Return the answer's id, the thread before the question, and its instructions.
    """
    session.add(conversation := _conversation(session, owner_id, document_id))
    earlier = _thread(session, conversation)
    position = earlier[-1][0].position + 1 if earlier else 0
    if replaces:
        earlier = _cut_back(session, earlier, replaces)
    question, answer = (
        Message(
            conversation_id=conversation.id, position=position + index, role=role, status=status
        )
        for index, (role, status) in enumerate([("user", COMPLETE), ("assistant", STOPPED)])
    )
    question.text, question.quote, question.selection = text, quote, selection
    session.add_all([question, answer])
    return answer.id, earlier, conversation.instructions


def end_turn(session: Session, answer_id: str, ending: dict[str, Any]) -> None:
    # A retry may have replaced the turn while it was stopping.
    if answer := session.get(Message, answer_id):
        answer.sqlmodel_update(ending)


def set_instruction(
    session: Session, owner_id: str, document_id: str, subject: str, text: str
) -> dict[str, str]:
    """An empty text removes the subject's instruction. Return them all."""
    session.add(conversation := _conversation(session, owner_id, document_id))
    others = [each for each in conversation.instructions.items() if each[0] != subject]
    conversation.instructions = dict(
        [*others, (subject, text)][-MOST_INSTRUCTIONS:] if text else others
    )
    return conversation.instructions


def _conversation(session: Session, owner_id: str, document_id: str) -> Conversation:
    own = select(Conversation).filter_by(owner_id=owner_id, document_id=document_id)
    return session.exec(own).first() or Conversation(owner_id=owner_id, document_id=document_id)


def _thread(session: Session, conversation: Conversation) -> Thread:
    query = (
        select(Message, Edit, Document)
        .outerjoin(Edit, col(Edit.message_id) == Message.id)
        .outerjoin(Document, col(Document.id) == Message.document_id)
        .where(Message.conversation_id == conversation.id)
    )
    return list(session.exec(query.order_by(col(Message.position))))


def _cut_back(session: Session, earlier: Thread, question_id: str) -> Thread:
    """Remove a turn and the later ones. One whose edit is in the document stays, to tell of it."""
    asked = [message.id for message, *_ in earlier[::2]]
    if question_id not in asked:
        raise NotFound("There is no such message in this conversation.")
    start = 2 * asked.index(question_id)
    kept = earlier[:start]
    for question, answer in zip(earlier[start::2], earlier[start + 1 :: 2], strict=True):
        if edit := answer[1]:
            set_statuses(edit, [REJECTED if each == PROPOSED else each for each in edit.statuses])
        if edit and APPLIED in edit.statuses:
            kept += [question, answer]
        else:
            session.delete(question[0])
            session.delete(answer[0])
    return kept
