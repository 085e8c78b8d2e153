"""Queries on the links that work once: invitations, and resets of a password."""

from collections.abc import Iterator

from sqlmodel import Session, col, delete, select

from coscribe.storage import accounts, activity, sharing
from coscribe.storage.activity import Action
from coscribe.storage.subjects import Subject
from coscribe.storage.tables import Account, Document, Project, Ticket, now

INVITATION, RESET = "invitation", "reset"


def add(session: Session, ticket: Ticket) -> None:
    """Stores the ticket. A reset replaces the earlier one, but every invitation's link works."""
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < now()))
    if ticket.kind == RESET:
        session.exec(delete(Ticket).filter_by(kind=RESET, email=ticket.email))
    session.add(ticket)
    for subject, role in _offered(session, ticket):
        activity.record(
            session, ticket.issuer_id, Action.INVITED, subject, recipient=ticket.email, role=role
        )


def find(session: Session, /, kind: str, **by: str) -> Ticket | None:
    query = select(Ticket).filter_by(kind=kind, **by)
    return session.exec(query.where(Ticket.expires_at > now())).first()


def invitations(session: Session) -> list[Ticket]:
    """Lists those that work, by address and then from the earliest. An address may have several."""
    query = select(Ticket).where(Ticket.kind == INVITATION, Ticket.expires_at > now())
    return list(session.exec(query.order_by(Ticket.email, col(Ticket.expires_at))))


def withdraw(session: Session, email: str) -> None:
    session.exec(delete(Ticket).filter_by(kind=INVITATION, email=email))


def accept(session: Session, secret_hash: str, account: Account) -> bool:
    """Makes the invited account, with the shares of all the invitations to its address.

    Returns False if the invitation is used up.
    """
    if find(session, INVITATION, hash=secret_hash) is None or not accounts.add(session, account):
        return False
    session.flush()
    for ticket in invitations(session):
        if ticket.email == account.email:
            for subject, role in _offered(session, ticket):
                sharing.set_role(session, subject, account.id, role)
    withdraw(session, account.email)
    return True


def reset_password(session: Session, secret_hash: str, password_hash: str) -> Account | None:
    ticket = find(session, RESET, hash=secret_hash)
    account = ticket and accounts.by_email(session, ticket.email)
    if not account or account.disabled:
        return None
    accounts.set_password(session, account.id, password_hash)
    return account


def _offered(session: Session, ticket: Ticket) -> Iterator[tuple[Subject, str]]:
    """Yields what the ticket shares, with the role, as far as it still exists."""
    for shared_id, role in ticket.shares.items():
        if session.get(Document, shared_id):
            yield Subject("document", shared_id), role
        elif session.get(Project, shared_id):
            yield Subject("project", shared_id), role
