"""Queries on conversations. Each person has their own about a document, and any with none."""

from collections.abc import Collection, Sequence
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from sqlmodel import Session, col, delete, func, select

from coscribe.errors import Conflict, NotFound
from coscribe.storage import attachments
from coscribe.storage.edits import APPLIED, PROPOSED, REJECTED, set_statuses
from coscribe.storage.rights.readers import SourceDocument, document_of
from coscribe.storage.tables import (
    Citation,
    Conversation,
    ConversationSource,
    Document,
    Edit,
    Job,
    Memory,
    Message,
    Project,
    RunAction,
)

STREAMING = "streaming"
COMPLETE = "complete"
FAILED = "failed"
STOPPED = "stopped"
MOST_INSTRUCTIONS = 10
LONGEST_TITLE = 80


class Turn(NamedTuple):
    """A question and its answer, with all that the answer's run has changed or proposed."""

    question: Message
    answer: Message
    edits: list[Edit]
    actions: list[RunAction]
    document: Document | None
    """The first that the run made, or the one that the answer was kept as."""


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
    for turn in thread(session, conversation.id):
        _withdraw(session, turn)
    session.exec(delete(Conversation).filter_by(id=conversation.id))


def end_runs_about(session: Session, document_id: str) -> None:
    """Ends the runs beside a document that is being erased. Their steps hold its text."""
    answers = select(Message.id).join(Conversation).where(Conversation.document_id == document_id)
    session.exec(delete(Job).where(col(Job.id).in_(answers)))


def thread(session: Session, conversation_id: str, only: Message | None = None) -> list[Turn]:
    """Returns the conversation's turns in order, or `only` that of one answer."""
    wanted = [col(Message.conversation_id) == conversation_id]
    if only:
        wanted.append(col(Message.position).in_([only.position - 1, only.position]))
    with_documents = select(Message, Document).outerjoin(Document).where(*wanted)
    rows = session.exec(with_documents.order_by(col(Message.position))).all()
    turns = {
        answer.id: Turn(question, answer, [], [], document)
        for (question, _), (answer, document) in zip(rows[::2], rows[1::2], strict=True)
    }
    edits = select(Edit, Message.id).join(Message, col(Message.id) == Edit.message_id)
    for edit, answer_id in session.exec(edits.where(*wanted).order_by(col(Edit.created_at))):
        if answer_id in turns:
            turns[answer_id].edits.append(edit)
    actions = select(RunAction).join(Message, col(Message.id) == RunAction.message_id)
    for action in session.exec(actions.where(*wanted).order_by(col(RunAction.number))):
        if action.message_id in turns:
            turns[action.message_id].actions.append(action)
    return list(turns.values())


def turn_of(session: Session, owner_id: str, run_id: str) -> tuple[Conversation, Turn]:
    """Returns the turn of one of the person's own runs, with its conversation."""
    answer = own_message(session, owner_id, run_id)
    if answer is None or answer.role != "assistant":
        raise NotFound("no_such_run", "There is no such run, or it is not shared with you.")
    (turn,) = thread(session, answer.conversation_id, only=answer)
    return session.get_one(Conversation, answer.conversation_id), turn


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


def has_run(session: Session, key: Key, run_id: str) -> bool:
    """Tells whether the conversation has that run. Raises if the id is taken by something else."""
    conversation = get(session, key)
    found = session.get(Message, run_id)
    if found and (found.conversation_id, found.role) != (conversation.id, "assistant"):
        raise Conflict(
            "message_sent_elsewhere", "This message has been sent already, in another conversation."
        )
    return found is not None


def revision(session: Session, key: Key) -> str:
    """Returns a digest of the conversation's turns and their statuses. It reads no edit's text."""
    conversation = get(session, key)
    is_inside = col(Message.conversation_id) == conversation.id
    queries = [
        select(Message.id, Message.status, Message.document_id),
        select(Edit.id, Edit.statuses).join(Message, col(Message.id) == Edit.message_id),
        select(RunAction.id, RunAction.status).join(
            Message, col(Message.id) == RunAction.message_id
        ),
        select(Memory.id, Memory.kept, Memory.text).join(
            Message, col(Message.id) == Memory.message_id
        ),
    ]
    rows = [repr(row) for query in queries for row in session.exec(query.where(is_inside))]
    return sha256(repr((sorted(rows), conversation.instructions)).encode()).hexdigest()


def begin_turn(
    session: Session,
    key: Key,
    question: Message,
    answer_id: str,
    attached: Sequence[str],
    replaces: str | None,
) -> None:
    """Stores the question, and an empty answer for its run to fill."""
    conversation = get(session, key)
    session.add(conversation)
    last = select(func.max(Message.position)).filter_by(conversation_id=conversation.id)
    position = session.exec(last).one()
    earlier = thread(session, conversation.id) if replaces else []
    question.conversation_id = conversation.id
    question.position = 0 if position is None else position + 1
    answer = Message(
        id=answer_id,
        conversation_id=conversation.id,
        position=question.position + 1,
        role="assistant",
        status=STREAMING,
    )
    session.add_all([question, answer])
    session.flush()
    if replaces:
        held = attachments.listed(session, conversation.id)
        attached = [*attached, *(each.id for each in held if each.message_id == replaces)]
    attachments.send_with(session, key.owner_id, attached, question)
    if replaces:
        _cut_back(session, earlier, replaces)
    if not (conversation.title or conversation.document_id):
        conversation.title = " ".join(question.text[: 2 * LONGEST_TITLE].split())[:LONGEST_TITLE]


def add_sources(session: Session, conversation_id: str, source_ids: Collection[str]) -> None:
    """Records that these documents have reached the model.

    A project's id stands for its instructions, whose readers are the project's.
    """
    locked = select(Conversation.id).filter_by(id=conversation_id).with_for_update(key_share=True)
    if session.exec(locked).first() is None:
        raise NotFound("conversation_just_deleted", "This conversation has just been deleted.")
    stored = session.exec(select(ConversationSource).filter_by(conversation_id=conversation_id))
    sources = {source.document_id: source for source in stored}
    for document_id in set(source_ids) - sources.keys():
        source = ConversationSource(conversation_id=conversation_id, document_id=document_id)
        sources[document_id] = source
        session.add(source)
    ids = {document_of(source_id) for source_id in source_ids}
    places = select(Document.id, Document.project_id).where(col(Document.id).in_(ids))
    project_ids = dict(session.exec(places).all())
    for project_id in session.exec(select(Project.id).where(col(Project.id).in_(ids))):
        project_ids[project_id] = project_id
    for source_id in source_ids:
        source = sources[source_id]
        source.project_id = project_ids.get(document_of(source_id), source.project_id)


def sources(session: Session, conversation_id: str) -> list[SourceDocument]:
    """Returns all the documents that have ever reached the model in the conversation."""
    stored = session.exec(select(ConversationSource).filter_by(conversation_id=conversation_id))
    return [SourceDocument(source.document_id, source.project_id) for source in stored]


def set_instruction(session: Session, key: Key, subject: str, text: str) -> dict[str, str]:
    """An empty text removes the subject's instruction. Return them all."""
    session.add(conversation := get(session, key))
    others = [each for each in conversation.instructions.items() if each[0] != subject]
    conversation.instructions = dict(
        [*others, (subject, text)][-MOST_INSTRUCTIONS:] if text else others
    )
    return conversation.instructions


def _cut_back(session: Session, earlier: list[Turn], question_id: str) -> None:
    """Removes a turn and the later ones. One that has changed something stays, to tell of it."""
    asked = [turn.question.id for turn in earlier]
    if question_id not in asked:
        raise NotFound("no_such_message_here", "There is no such message in this conversation.")
    session.flush()
    for turn in earlier[asked.index(question_id) :]:
        _withdraw(session, turn)
        has_edited = any(APPLIED in edit.statuses for edit in turn.edits)
        if has_edited or any(action.status == APPLIED for action in turn.actions):
            turn.answer.summary = None  # It may tell of turns that go.
        else:
            session.delete(turn.question)
            session.delete(turn.answer)


def _withdraw(session: Session, turn: Turn) -> None:
    """Ends the turn's run if it is under way, and rejects what it has only proposed."""
    session.exec(delete(Job).filter_by(id=turn.answer.id))
    for edit in turn.edits:
        set_statuses(edit, [REJECTED if each == PROPOSED else each for each in edit.statuses])
    for action in turn.actions:
        if action.status == PROPOSED:
            action.status = REJECTED
