"""Queries on what an account has given out, which disabling it would end."""

from typing import NamedTuple

from sqlmodel import Session

from coscribe.storage import accounts
from coscribe.storage.rights import links, tickets


class GivenOut(NamedTuple):
    sessions: int
    tokens: int
    links: int
    invited: list[str]
    """The addresses that it has invited, and that have not joined yet."""


def given_out(session: Session, account_id: str) -> GivenOut:
    kinds = [credential.kind for credential in accounts.credentials(session, account_id)]
    sent = (ticket for ticket in tickets.pending(session) if ticket.issuer_id == account_id)
    return GivenOut(
        sessions=kinds.count(accounts.SESSION),
        tokens=kinds.count(accounts.TOKEN) + kinds.count(accounts.CONNECTION),
        links=len(links.live_made_by(session, account_id)),
        invited=sorted({ticket.email for ticket in sent}),
    )
