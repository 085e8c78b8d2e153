"""Queries on conversations. Each person has their own about a document, and any with none."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlmodel import Session, col, delete, func, select

from coscribe.errors import NotFound
from coscribe.storage import attachments
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, set_statuses
from coscribe.storage.rights.readers import SourceDocument
from coscribe.storage.tables import (
    Attachment,
    Citation,
    Conversation,
    ConversationSource,
    Document,
    Edit,
    Message,
    Project,
)

COMPLETE, FAILED, STOPPED = "complete", "failed", "stopped"
MOST_INSTRUCTIONS = 10
LONGEST_TITLE = 80

Thread = list[tuple[Message, Edit | None, Document | None]]
"""Questions and answers in turn, each with the edit and the document that it made."""


class Key(NamedTuple):
    """A person's conversation: the one about a document, or else the one with this id."""

    owner_id: str
    document_id: str | None = None
    id: str | None = None


def get(session: Session, key: Key) -> Conversation:
    """That of a document is not stored until something is said."""
    own = select(Conversation).filter_by(owner_id=key.owner_id, document_id=key.document_id)
    if key.document_id:
        new = Conversation(owner_id=key.owner_id, document_id=key.document_id)
        return session.exec(own).first() or new
    if found := session.exec(own.filter_by(id=key.id)).first():
        return found
    raise NotFound(
        "no_such_conversation", "There is no such conversation, or it is not shared with you."
    )


def without_document(session: Session, owner_id: str) -> list[tuple[Conversation, datetime | None]]:
    """Each with the time of its last message."""
    query = select(Conversation, func.max(Message.created_at)).outerjoin(Message)
    query = query.where(Conversation.owner_id == owner_id, col(Conversation.document_id).is_(None))
    return list(session.exec(query.group_by(col(Conversation.id))))


def add(session: Session, conversation: Conversation) -> None:
    session.add(conversation)


def change(session: Session, key: Key, values: dict[str, object]) -> None:
    get(session, key).sqlmodel_update(values)


def remove(session: Session, key: Key) -> None:
    """What it only proposed is withdrawn, since nobody else could settle it."""
    conversation = get(session, key)
    for _, edit, _ in thread(session, conversation.id):
        _withdraw(edit)
    session.exec(delete(Conversation).filter_by(id=conversation.id))


def thread(session: Session, conversation_id: str) -> Thread:
    query = (
        select(Message, Edit, Document)
        .outerjoin(Edit, col(Edit.message_id) == Message.id)
        .outerjoin(Document, col(Document.id) == Message.document_id)
        .where(Message.conversation_id == conversation_id)
    )
    return list(session.exec(query.order_by(col(Message.position))))


def citations(session: Session, conversation_id: str) -> list[Citation]:
    query = select(Citation).join(Message, col(Message.id) == Citation.message_id)
    query = query.where(Message.conversation_id == conversation_id)
    return list(session.exec(query.order_by(col(Citation.number))))


def own_message(session: Session, owner_id: str, message_id: str) -> Message | None:
    own = select(Message).join(Conversation).where(Conversation.owner_id == owner_id)
    return session.exec(own.where(Message.id == message_id)).first()


def project_of(session: Session, conversation_id: str) -> str | None:
    """Its own, or its document's."""
    found = session.get(Conversation, conversation_id)
    document = session.get(Document, found.document_id) if found and found.document_id else None
    return document.project_id if document else found.project_id if found else None


def begin_turn(
    session: Session, key: Key, question: Message, attached: Sequence[str], replaces: str | None
) -> tuple[Conversation, str, Thread]:
    """Store the question, and an answer that counts as stopped until the turn ends it.

    Return the answer's id, and the thread before the question.
    """
    session.add(conversation := get(session, key))
    earlier = thread(session, conversation.id)
    position = earlier[-1][0].position + 1 if earlier else 0
    question.conversation_id, question.position = conversation.id, position
    answer = Message(
        conversation_id=conversation.id, position=position + 1, role="assistant", status=STOPPED
    )
    session.add_all([question, answer])
    session.flush()
    if replaces:
        held = attachments.listed(session, conversation.id)
        attached = [*attached, *(each.id for each in held if each.message_id == replaces)]
    attachments.send_with(session, key.owner_id, attached, question)
    if replaces:
        earlier = _cut_back(session, earlier, replaces)
    if not (conversation.title or conversation.document_id):
        conversation.title = " ".join(question.text[: 2 * LONGEST_TITLE].split())[:LONGEST_TITLE]
    return conversation, answer.id, earlier


def end_turn(
    session: Session,
    answer_id: str,
    ending: dict[str, Any],
    cited: Sequence[Citation],
    source_ids: Collection[str],
) -> None:
    """Stores the answer together with its sources, since later turns show it to the model."""
    # A retry may have replaced the turn while it was stopping, and a source may have gone.
    if answer := session.get(Message, answer_id):
        add_sources(session, answer.conversation_id, source_ids)
        answer.sqlmodel_update(ending)
        for each in cited:
            kind = Document if each.document_id else Attachment
            if session.get(kind, each.document_id or each.attachment_id):
                session.add(each)


def add_sources(
    session: Session, conversation_id: str, document_ids: Collection[str]
) -> list[SourceDocument]:
    """Records that these documents have reached the model, and returns all that ever have.

    A project's id stands for its instructions, whose readers are the project's.
    """
    locked = select(Conversation.id).filter_by(id=conversation_id).with_for_update(key_share=True)
    if session.exec(locked).first() is None:
        raise NotFound("conversation_just_deleted", "This conversation has just been deleted.")
    stored = session.exec(select(ConversationSource).filter_by(conversation_id=conversation_id))
    sources = {source.document_id: source for source in stored}
    for document_id in set(document_ids) - sources.keys():
        source = ConversationSource(conversation_id=conversation_id, document_id=document_id)
        sources[document_id] = source
        session.add(source)
    places = select(Document.id, Document.project_id).where(col(Document.id).in_(document_ids))
    for document_id, project_id in session.exec(places).all():
        sources[document_id].project_id = project_id
    for project_id in session.exec(select(Project.id).where(col(Project.id).in_(document_ids))):
        sources[project_id].project_id = project_id
    return [SourceDocument(source.document_id, source.project_id) for source in sources.values()]


def set_instruction(session: Session, key: Key, subject: str, text: str) -> dict[str, str]:
    """An empty text removes the subject's instruction. Return them all."""
    session.add(conversation := get(session, key))
    others = [each for each in conversation.instructions.items() if each[0] != subject]
    conversation.instructions = dict(
        [*others, (subject, text)][-MOST_INSTRUCTIONS:] if text else others
    )
    return conversation.instructions


def _cut_back(session: Session, earlier: Thread, question_id: str) -> Thread:
    """Remove a turn and the later ones. One whose edit is in the document stays, to tell of it."""
    asked = [message.id for message, *_ in earlier[::2]]
    if question_id not in asked:
        raise NotFound("no_such_message_here", "There is no such message in this conversation.")
    start = 2 * asked.index(question_id)
    kept = earlier[:start]
    session.flush()
    for question, answer in zip(earlier[start::2], earlier[start + 1 :: 2], strict=True):
        _withdraw(edit := answer[1])
        if edit and APPLIED in edit.statuses:
            kept += [question, answer]
        else:
            session.delete(question[0])
            session.delete(answer[0])
    return kept


def _withdraw(edit: Edit | None) -> None:
    if edit:
        set_statuses(edit, [REJECTED if each == PROPOSED else each for each in edit.statuses])
