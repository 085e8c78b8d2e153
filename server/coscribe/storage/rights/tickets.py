"""Queries on the links that work once: invitations, and resets of a password.

An address may have several invitations. Each keeps its own sender and its own offer, and the link
of any gives what all of them offer. An offer thus outlasts its link while a later one works.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, select

from coscribe.storage import accounts
from coscribe.storage.rights import activity, grants, reach, sharing
from coscribe.storage.rights.activity import Action
from coscribe.storage.rights.subjects import Subject
from coscribe.storage.tables import Account, Document, Project, Ticket, now

INVITATION, RESET = "invitation", "reset"


class Offer(NamedTuple):
    """The role on a document or a project that someone gets if they join in time."""

    email: str
    role: str
    expires_at: datetime


def add(session: Session, ticket: Ticket) -> None:
    """Stores the ticket. A reset replaces the earlier one, but every invitation's link works."""
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < now(), ~_is_pending()))
    if ticket.kind == RESET:
        session.exec(delete(Ticket).filter_by(kind=RESET, email=ticket.email))
    for subject, role in _existing(session, ticket.shares):
        activity.record(
            session, ticket.issuer_id, Action.INVITED, subject, recipient=ticket.email, role=role
        )
    session.add(ticket)


def find(session: Session, /, kind: str, **by: str) -> Ticket | None:
    query = select(Ticket).filter_by(kind=kind, **by)
    return session.exec(query.where(Ticket.expires_at > now())).first()


def invitations(session: Session) -> list[Ticket]:
    """Lists those that work, by address and then from the earliest. An address may have several."""
    query = select(Ticket).where(Ticket.kind == INVITATION, Ticket.expires_at > now())
    return list(session.exec(query.order_by(Ticket.email, col(Ticket.expires_at))))


def pending(session: Session) -> list[Ticket]:
    """Lists those, in the same order, with the expired ones whose address a later one invites."""
    query = select(Ticket).where(_is_pending())
    return list(session.exec(query.order_by(Ticket.email, col(Ticket.expires_at))))


def offers(session: Session, subject: Subject) -> list[Offer]:
    """Lists the latest offer that holds to each address that still has no account."""
    tickets = pending(session)
    last_expiry = {ticket.email: ticket.expires_at for ticket in tickets}
    latest = {
        ticket.email: Offer(ticket.email, ticket.shares[subject.id], last_expiry[ticket.email])
        for ticket in tickets
        if subject.id in ticket.shares and _holds(session, ticket, subject)
    }
    return [offer for email, offer in latest.items() if not accounts.by_email(session, email)]


def withdraw(session: Session, actor_id: str, email: str) -> None:
    """Ends all the invitations to the address."""
    for subject in _offered_to(session, email):
        activity.record(session, actor_id, Action.UNINVITED, subject, recipient=email)
    session.exec(delete(Ticket).filter_by(kind=INVITATION, email=email))


def withdraw_offer(session: Session, actor_id: str, subject: Subject, email: str) -> None:
    """Takes the subject out of the address's invitations. One sent for it alone ends."""
    offering = [ticket for ticket in _sent_to(session, email) if subject.id in ticket.shares]
    for ticket in offering:
        ticket.shares = {id: role for id, role in ticket.shares.items() if id != subject.id}
        if not ticket.shares:
            session.delete(ticket)
    if offering:
        activity.record(session, actor_id, Action.UNINVITED, subject, recipient=email)


def accept(session: Session, secret_hash: str, account: Account) -> bool:
    """Makes the invited account, with the shares of all the invitations to its address.

    Returns False if the invitation is used up.
    """
    if find(session, INVITATION, hash=secret_hash) is None or not accounts.add(session, account):
        return False
    session.flush()
    for subject, role in _offered_to(session, account.email).items():
        sharing.set_role(session, subject, account.id, role)
        activity.record(session, account.id, Action.JOINED, subject, role=role)
    session.exec(delete(Ticket).filter_by(kind=INVITATION, email=account.email))
    return True


def reset_password(session: Session, secret_hash: str, password_hash: str) -> Account | None:
    ticket = find(session, RESET, hash=secret_hash)
    account = ticket and accounts.by_email(session, ticket.email)
    if not account or account.disabled:
        return None
    accounts.set_password(session, account.id, password_hash)
    return account


def _is_pending() -> ColumnElement[bool]:
    is_invitation = col(Ticket.kind) == INVITATION
    invited = select(Ticket.email).where(is_invitation, Ticket.expires_at > now()).correlate(None)
    return and_(is_invitation, col(Ticket.email).in_(invited))


def _sent_to(session: Session, email: str) -> list[Ticket]:
    return [ticket for ticket in pending(session) if ticket.email == email]


def _offered_to(session: Session, email: str) -> dict[Subject, str]:
    """Merges the offers to the address that hold. The latest has the last word on a role."""
    return {
        subject: role
        for ticket in _sent_to(session, email)
        for subject, role in _existing(session, ticket.shares)
        if _holds(session, ticket, subject)
    }


def _holds(session: Session, ticket: Ticket, subject: Subject) -> bool:
    """Tells whether the sender, who knows the link's secret, still has the role that they offer.

    Nobody has a role on a document in the trash, so an offer of one stays as it is.
    """
    document = session.get(Document, subject.id)
    if ticket.issuer_id is None or (document and document.trashed_at):
        return True
    role = reach.role_on(session, subject, ticket.issuer_id)
    return ticket.shares[subject.id] not in grants.above(role)


def _existing(session: Session, shares: dict[str, str]) -> Iterator[tuple[Subject, str]]:
    """Yields what is shared, with the role, as far as it still exists."""
    for shared_id, role in shares.items():
        if session.get(Document, shared_id):
            yield Subject("document", shared_id), role
        elif session.get(Project, shared_id):
            yield Subject("project", shared_id), role
