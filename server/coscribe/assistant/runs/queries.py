"""Queries on runs. A run is stored as the answer that it gives."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlmodel import Session

from coscribe.jobs import queries as jobs
from coscribe.storage.conversations import STREAMING
from coscribe.storage.tables import Account, Attachment, Citation, Document, Message, RunAction


def asker(session: Session, account_id: str | None) -> Account:
    return session.get_one(Account, account_id)


def answer_under_way(session: Session, run_id: str) -> Message | None:
    """Returns the run's answer, unless the run has ended or its turn has been removed."""
    answer = session.get(Message, run_id)
    return answer if answer and answer.status == STREAMING else None


def note(session: Session, run_id: str, values: Mapping[str, Any]) -> None:
    """Stores what the run has said and done so far, if it is still under way."""
    if answer := answer_under_way(session, run_id):
        answer.sqlmodel_update(dict(values))


def end(
    session: Session,
    run_id: str,
    status: str,
    values: Mapping[str, Any],
    cited: Sequence[Citation] = (),
) -> None:
    """Ends the run if it is under way, and deletes its steps, which hold copies of documents."""
    jobs.remove_steps(session, run_id)
    answer = answer_under_way(session, run_id)
    if answer is None:
        return
    answer.sqlmodel_update({**values, "status": status})
    if answer.activity:
        answer.activity = {**answer.activity, "progress": None}
    for citation in cited:
        kind = Document if citation.document_id else Attachment
        if session.get(kind, citation.document_id or citation.attachment_id):
            session.add(Citation(**citation.model_dump()))


def set_summary(session: Session, answer_id: str, summary: str) -> None:
    if answer := session.get(Message, answer_id):
        answer.summary = summary


def add_action(session: Session, action: RunAction) -> None:
    """Stores it, unless its document has just been deleted."""
    if session.get(Document, action.document_id):
        session.add(action)


def action_as_seen(session: Session, seen: RunAction) -> RunAction | None:
    """Returns the action's row to change it, or None if it was settled meanwhile."""
    stored = session.get(RunAction, seen.id)
    return stored if stored and stored.status == seen.status else None
