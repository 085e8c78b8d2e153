"""Queries on the count of changes of rights, by which processes learn of one another's."""

from sqlmodel import Session, delete, select

from coscribe.storage.tables import AccessChange


def record(session: Session, account_id: str | None) -> None:
    """Call it in the transaction that takes a right away. None stands for anyone's."""
    number = latest(session).number + 1
    session.exec(delete(AccessChange))
    session.add(AccessChange(number=number, account_id=account_id))


def latest(session: Session) -> AccessChange:
    """Returns the last change, whose number is 0 if there has been none."""
    return session.exec(select(AccessChange)).first() or AccessChange(number=0)
