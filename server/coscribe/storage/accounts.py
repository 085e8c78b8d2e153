"""Queries on accounts, their credentials and their shares."""

from sqlalchemy import bindparam
from sqlmodel import Session, and_, col, delete, or_, select, update

from coscribe.storage.tables import Account, Credential, Document, Share, now

_SHARED = and_(Share.document_id == Document.id, col(Share.account_id) == bindparam("account"))
_ROLE = (
    select(Document.owner_id, Share.role)
    .outerjoin(Share, _SHARED)
    .where(col(Document.id) == bindparam("document"))
)


def any_exists(session: Session) -> bool:
    return session.exec(select(Account.id).limit(1)).first() is not None


def has_administrator(session: Session) -> bool:
    return session.exec(select(Account.id).where(Account.admin).limit(1)).first() is not None


def by_email(session: Session, email: str) -> Account | None:
    return session.exec(select(Account).where(Account.email == email)).first()


def email_of(session: Session, account_id: str) -> str:
    return session.get_one(Account, account_id).email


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


def welcome(session: Session, account_id: str) -> bool:
    """True the first time."""
    first = update(Account).where(col(Account.id) == account_id, col(Account.welcomed).is_(False))
    return bool(session.exec(first.values(welcomed=True)).rowcount)


def add_credential(session: Session, credential: Credential) -> None:
    session.exec(delete(Credential).where(col(Credential.expires_at) < now()))
    session.add(credential)


def remove_credential(session: Session, secret_hash: str) -> None:
    session.exec(delete(Credential).where(col(Credential.hash) == secret_hash))


def by_credential(session: Session, secret_hash: str) -> Account | None:
    current = or_(col(Credential.expires_at).is_(None), col(Credential.expires_at) > now())
    query = select(Account).join(Credential).where(Credential.hash == secret_hash, current)
    return session.exec(query.where(col(Account.disabled).is_(False))).first()


def role(session: Session, document_id: str, account_id: str) -> str | None:
    found = session.connection().execute(_ROLE, {"document": document_id, "account": account_id})
    owner_id, shared = found.first() or (None, None)
    return "owner" if owner_id == account_id else shared


def shares(session: Session, document_id: str) -> list[tuple[Account, str]]:
    query = select(Account, Share.role).join(Share).where(Share.document_id == document_id)
    return list(session.exec(query.order_by(Account.email)))


def set_share(session: Session, document_id: str, account_id: str, role: str | None) -> None:
    if role:
        session.merge(Share(document_id=document_id, account_id=account_id, role=role))
    elif share := session.get(Share, (document_id, account_id)):
        session.delete(share)
