"""Queries on the use of models, by day, person and model."""

from datetime import date

from sqlmodel import Session, col, func, select

from coscribe.storage.tables import Account, Usage


def add(session: Session, used: Usage) -> None:
    if earlier := session.get(Usage, (used.day, used.account_id, used.model)):
        for name in ("calls", "input_tokens", "output_tokens", "cost"):
            setattr(earlier, name, getattr(earlier, name) + getattr(used, name))
    else:
        session.add(used)


def cost_since(session: Session, first: date) -> float:
    return session.exec(select(func.sum(Usage.cost)).where(Usage.day >= first)).one() or 0.0


def between(session: Session, first: date, last: date) -> list[tuple[Usage, Account | None]]:
    query = select(Usage, Account).outerjoin(Account, col(Account.id) == Usage.account_id)
    return list(
        session.exec(query.where(col(Usage.day).between(first, last)).order_by(col(Usage.day)))
    )
