"""Queries on the use of models, by day, person and model."""

from datetime import date

from sqlmodel import Session, col, func, select

from coscribe.storage.tables import Account, Usage


def add(session: Session, used: Usage) -> None:
    row = session.get(Usage, (used.day, used.account_id, used.model))
    if row is None:
        session.add(used)
        return
    for name in ("calls", "input_tokens", "output_tokens", "cost"):
        setattr(row, name, getattr(row, name) + getattr(used, name))
    row.estimated |= used.estimated


def cost_since(session: Session, first: date) -> float:
    return session.exec(select(func.sum(Usage.cost)).where(Usage.day >= first)).one() or 0.0


def has_estimated_cost_since(session: Session, first: date) -> bool:
    estimated = select(Usage).where(col(Usage.estimated), Usage.cost > 0)
    return session.exec(estimated.where(Usage.day >= first)).first() is not None


def between(session: Session, first: date, last: date) -> list[tuple[Usage, Account | None]]:
    query = select(Usage, Account).outerjoin(Account, col(Account.id) == Usage.account_id)
    query = query.where(col(Usage.day).between(first, last))
    return list(session.exec(query.order_by(col(Usage.day))))
