"""Queries on accounts and their credentials."""

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, or_, select, update

from coscribe.storage import documents
from coscribe.storage.rights import access_changes, activity, grants, links
from coscribe.storage.rights.activity import Action
from coscribe.storage.tables import Account, Credential, Identity, Ticket, now

SESSION, TOKEN, CONNECTION = "session", "token", "connection"
NOBODY, NO_NAME = "nobody", "—"
"""The account that takes over what a deleted one wrote in other people's documents."""
_IS_SOMEBODY = col(Account.id) != NOBODY


def any_exists(session: Session) -> bool:
    return session.exec(select(Account.id).where(_IS_SOMEBODY).limit(1)).first() is not None


def has_administrator(session: Session) -> bool:
    return session.exec(select(Account.id).where(Account.admin).limit(1)).first() is not None


def by_email(session: Session, email: str) -> Account | None:
    return session.exec(select(Account).where(Account.email == email, _IS_SOMEBODY)).first()


def every(session: Session) -> list[Account]:
    return list(session.exec(select(Account).where(_IS_SOMEBODY).order_by(Account.email)))


def email_in_charge(session: Session, document_id: str) -> str:
    """Returns the address of an owner of the document, who can sign in if any can."""
    owners = [session.get_one(Account, id) for id in grants.in_charge(session, document_id)]
    return min(owners, key=lambda owner: owner.disabled).email if owners else ""


def add(session: Session, account: Account) -> bool:
    """False if the address is taken."""
    if by_email(session, account.email):
        return False
    session.add(account)
    return True


def add_first_administrator(session: Session, account: Account) -> bool:
    return not has_administrator(session) and add(session, account)


def change(session: Session, account_id: str, values: dict[str, object]) -> Account:
    return session.get_one(Account, account_id).sqlmodel_update(values)


def set_standing(
    session: Session, actor_id: str | None, account_id: str, values: dict[str, object]
) -> None:
    """Sets `admin` or `disabled`. Disabling ends every secret of the account but its password."""
    account = session.get_one(Account, account_id)
    was_admin = account.admin
    was_disabled = account.disabled
    account.sqlmodel_update(values)
    if account.admin != was_admin:
        action = Action.PROMOTED if account.admin else Action.DEMOTED
        activity.record_about_account(session, actor_id, action, account_id)
    if account.disabled != was_disabled:
        action = Action.ACCOUNT_DISABLED if account.disabled else Action.ACCOUNT_ENABLED
        activity.record_about_account(session, actor_id, action, account_id)
    if account.disabled or not account.admin:  # The links that they made would let them back in.
        _note_ended_shares(session, account)
        session.exec(delete(Ticket).filter_by(issuer_id=account_id))
    if account.disabled:
        session.exec(delete(Credential).filter_by(account_id=account_id))
        session.exec(delete(Ticket).filter_by(email=account.email))
        links.end_those_made_by(session, account_id)
    access_changes.record(session, None if account.disabled else account_id)


def _note_ended_shares(session: Session, account: Account) -> None:
    """Notes what the invitations and the links that are about to end were sharing."""
    invited = select(Ticket.email).where(Ticket.expires_at > now()).correlate(None)
    pending = select(Ticket).filter_by(issuer_id=account.id).where(col(Ticket.email).in_(invited))
    ids = {shared_id for ticket in session.exec(pending) for shared_id in ticket.shares}
    if account.disabled:
        ids |= {links.subject_of(link).id for link in links.live_made_by(session, account.id)}
    account.ended_shares = " ".join(sorted(ids.union(account.ended_shares.split())))


def welcome(session: Session, account_id: str) -> bool:
    """True the first time."""
    first = update(Account).where(col(Account.id) == account_id, col(Account.welcomed).is_(False))
    return bool(session.exec(first.values(welcomed=True)).rowcount)


def add_credential(session: Session, credential: Credential) -> bool:
    """Returns False, and adds nothing, if the account is disabled."""
    if session.get_one(Account, credential.account_id).disabled:
        return False
    documents.require_project(session, credential.project_id)
    session.exec(delete(Credential).where(col(Credential.expires_at) < now()))
    session.add(credential)
    return True


def remove_credential(session: Session, account_id: str, secret_hash: str) -> None:
    session.exec(delete(Credential).where(col(Credential.hash) == secret_hash))
    access_changes.record(session, account_id)


def by_credential(session: Session, secret_hash: str) -> tuple[Account, Credential] | None:
    query = select(Account, Credential).join(Credential)
    query = query.where(Credential.hash == secret_hash, _is_current())
    return session.exec(query.where(col(Account.disabled).is_(False))).first()


def credentials(session: Session, account_id: str) -> list[Credential]:
    query = select(Credential).where(Credential.account_id == account_id, _is_current())
    return list(session.exec(query.order_by(col(Credential.created_at).desc())))


def set_password(
    session: Session, account_id: str, hashed: str, keeping: str = "", end_tokens: bool = True
) -> None:
    """Ends the account's sessions, but for the one whose hash is `keeping`."""
    account = session.get_one(Account, account_id)
    account.password_hash = hashed
    own = delete(Credential).filter_by(account_id=account_id)
    session.exec(own.filter_by(kind=SESSION).where(col(Credential.hash) != keeping))
    if end_tokens:
        session.exec(own.where(col(Credential.kind) != SESSION))
    session.exec(delete(Ticket).filter_by(email=account.email))
    access_changes.record(session, account_id)


def by_identity(session: Session, issuer: str, subject: str) -> Account | None:
    found = session.get(Identity, (issuer, subject))
    return session.get(Account, found.account_id) if found else None


def add_identity(session: Session, email: str, issuer: str, subject: str) -> Account | None:
    """None if the address has no account, or one that is someone else's at this provider."""
    account = by_email(session, email)
    if account is None:
        return None
    if earlier := session.exec(
        select(Identity).filter_by(account_id=account.id, issuer=issuer)
    ).first():
        return account if earlier.subject == subject else None
    if not account.email_proven:  # Whoever signed up with the address may not be its owner.
        set_password(session, account.id, "")
        account.email_proven = True
    session.add(Identity(issuer=issuer, subject=subject, account_id=account.id))
    return account


def _is_current() -> ColumnElement[bool]:
    return or_(col(Credential.expires_at).is_(None), col(Credential.expires_at) > now())
