"""Queries on what administrators have chosen in the page."""

from typing import Any

from sqlmodel import Session

from coscribe.storage.tables import Setting


def get(session: Session, name: str) -> dict[str, Any]:
    found = session.get(Setting, name)
    return found.value if found else {}


def save(session: Session, name: str, value: dict[str, Any]) -> None:
    session.merge(Setting(name=name, value=value))
