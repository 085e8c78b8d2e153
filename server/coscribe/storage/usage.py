"""Queries on the use of models, by day, person and model."""

from datetime import date
from typing import NamedTuple

from sqlmodel import Session, col, func, select

from coscribe.storage.tables import Account, Usage

_ESTIMATED = "≈ "
"""Calls whose tokens are estimates have rows of their own, with this before the model's name."""


class DayOfUse(NamedTuple):
    used: Usage
    person: Account | None
    estimated: bool
    """Whether the tokens of some of the calls are estimates."""


def add(session: Session, used: Usage, estimated: bool = False) -> None:
    model = f"{_ESTIMATED}{used.model}" if estimated else used.model
    empty = Usage(day=used.day, account_id=used.account_id, model=model)
    row = session.get(Usage, (used.day, used.account_id, model)) or empty
    _increase(row, used)
    session.add(row)


def cost_since(session: Session, first: date) -> float:
    return session.exec(select(func.sum(Usage.cost)).where(Usage.day >= first)).one() or 0.0


def has_estimated_cost_since(session: Session, first: date) -> bool:
    estimated = select(Usage).where(col(Usage.model).startswith(_ESTIMATED), Usage.cost > 0)
    return session.exec(estimated.where(Usage.day >= first)).first() is not None


def between(session: Session, first: date, last: date) -> list[DayOfUse]:
    """Returns one total for each day, person and model."""
    query = select(Usage, Account).outerjoin(Account, col(Account.id) == Usage.account_id)
    query = query.where(col(Usage.day).between(first, last)).order_by(col(Usage.day))
    totals: dict[tuple[date, str, str], DayOfUse] = {}
    for row, person in session.exec(query):
        model = row.model.removeprefix(_ESTIMATED)
        key = (row.day, row.account_id, model)
        empty = Usage(day=row.day, account_id=row.account_id, model=model)
        total = totals.get(key) or DayOfUse(empty, person, False)
        _increase(total.used, row)
        totals[key] = total._replace(estimated=total.estimated or model != row.model)
    return list(totals.values())


def _increase(total: Usage, used: Usage) -> None:
    for name in ("calls", "input_tokens", "output_tokens", "cost"):
        setattr(total, name, getattr(total, name) + getattr(used, name))
