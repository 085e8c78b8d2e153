"""Queries on the links that work once: invitations, and resets of a password."""

from sqlmodel import Session, col, delete, select

from coscribe.storage import accounts
from coscribe.storage.tables import Account, Document, Project, ProjectShare, Share, Ticket, now

INVITATION, RESET = "invitation", "reset"


def add(session: Session, ticket: Ticket) -> None:
    """It takes the place of the earlier one for its address, and keeps what that one shares."""
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < now()))
    for earlier in session.exec(
        select(Ticket).filter_by(kind=ticket.kind, email=ticket.email)
    ).all():
        ticket.shares = earlier.shares | ticket.shares
        session.delete(earlier)
    session.add(ticket)


def find(session: Session, /, kind: str, **by: str) -> Ticket | None:
    query = select(Ticket).filter_by(kind=kind, **by)
    return session.exec(query.where(Ticket.expires_at > now())).first()


def invitations(session: Session) -> list[Ticket]:
    query = select(Ticket).where(Ticket.kind == INVITATION, Ticket.expires_at > now())
    return list(session.exec(query.order_by(Ticket.email)))


def withdraw(session: Session, email: str) -> None:
    session.exec(delete(Ticket).filter_by(kind=INVITATION, email=email))


def accept(session: Session, secret_hash: str, account: Account) -> bool:
    """Make the invited account, with its shares. False if the invitation is used up."""
    ticket = find(session, INVITATION, hash=secret_hash)
    if ticket is None or not accounts.add(session, account):
        return False
    session.delete(ticket)
    session.flush()
    for shared_id, role in ticket.shares.items():
        if session.get(Document, shared_id):
            session.add(Share(document_id=shared_id, account_id=account.id, role=role))
        elif session.get(Project, shared_id):
            session.add(ProjectShare(project_id=shared_id, account_id=account.id, role=role))
    return True


def reset_password(session: Session, secret_hash: str, password_hash: str) -> Account | None:
    ticket = find(session, RESET, hash=secret_hash)
    account = ticket and accounts.by_email(session, ticket.email)
    if not account or account.disabled:
        return None
    accounts.set_password(session, account.id, password_hash)
    return account
