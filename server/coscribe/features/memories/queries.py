"""Queries on what the chat remembers of a person."""

from sqlmodel import Session, col, delete, select

from coscribe.errors import Conflict, NotFound
from coscribe.storage.tables import Memory, Message

MOST = 100


class MemoryFull(Conflict):
    code = "memory_full"


def of_account(session: Session, account_id: str) -> list[Memory]:
    """Returns the account's memories, kept or only proposed, newest first."""
    query = select(Memory).filter_by(account_id=account_id)
    return list(session.exec(query.order_by(col(Memory.created_at).desc())))


def add(session: Session, memory: Memory) -> Memory:
    """Stores the memory and returns it, or an existing one that says the same.

    Proposals beyond the latest `MOST` are deleted.
    """
    held = of_account(session, memory.account_id)
    for old in [other for other in held if not other.kept][MOST:]:
        session.delete(old)
    if memory.message_id and not session.get(Message, memory.message_id):
        memory.message_id = None
    same = next(
        (other for other in held if other.text.casefold() == memory.text.casefold()), memory
    )
    same.kept = same.kept or memory.kept
    same.message_id = memory.message_id
    session.add(same)
    _require_room(session, same.account_id)
    return same


def keep(session: Session, account_id: str, memory_id: str, text: str | None) -> Memory:
    memory = _own(session, account_id, memory_id)
    memory.text = text or memory.text
    memory.kept = True
    _require_room(session, account_id)
    return memory


def remove(session: Session, account_id: str, memory_id: str) -> None:
    session.exec(delete(Memory).filter_by(id=_own(session, account_id, memory_id).id))


def _own(session: Session, account_id: str, memory_id: str) -> Memory:
    memory = session.get(Memory, memory_id)
    if memory is None or memory.account_id != account_id:
        raise NotFound("no_such_memory", "There is no such memory, or it is not shared with you.")
    return memory


def _require_room(session: Session, account_id: str) -> None:
    if sum(memory.kept for memory in of_account(session, account_id)) > MOST:
        raise MemoryFull(
            "memory_full", "The chat remembers {most} things at most: delete one first.", most=MOST
        )
