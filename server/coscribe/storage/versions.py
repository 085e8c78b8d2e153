"""Queries on versions."""

from datetime import datetime, timedelta

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from coscribe.storage.accounts import NO_NAME
from coscribe.storage.tables import Account, LogEntry, Version

_CHAT = "chat"
"""The one author that never had an account."""
_SPACINGS = (
    (timedelta(hours=1), timedelta(minutes=1)),
    (timedelta(days=1), timedelta(minutes=30)),
    (timedelta(days=7), timedelta(hours=4)),
    (timedelta(days=90), timedelta(days=1)),
    (timedelta.max, timedelta(weeks=1)),
)
"""Up to each age, one automatic version is kept for each such span of time."""


def get(session: Session, version_id: str) -> Version | None:
    return session.get(Version, version_id)


def trees(session: Session, document_id: str) -> list[bytes]:
    query = select(Version.tree).where(Version.document_id == document_id)
    return list(session.exec(query.order_by(col(Version.seq).desc())))


def history(session: Session, document_id: str) -> tuple[list[Version], list[str], dict[str, str]]:
    """The versions, newest first and without trees; who has written since; all their names."""
    found = _without_trees(session, document_id)
    later = select(LogEntry.authors).where(
        LogEntry.document_id == document_id, LogEntry.seq > found[0].seq
    )
    since = sorted({author for authors in session.exec(later) for author in authors})
    ids = {*since, *(author for version in found for author in version.authors)}
    names = session.exec(select(Account.id, Account.name).where(col(Account.id).in_(ids)))
    return found, since, dict.fromkeys(ids - {_CHAT}, NO_NAME) | dict(names.all())


def name_latest(session: Session, document_id: str, name: str) -> str:
    """One that has a name already keeps it, and gets a twin."""
    latest = _without_trees(session, document_id)[0]
    if latest.name and latest.name != name:
        kept = {"document_id", "seq", "schema_version"}
        session.add(
            latest := Version(**latest.model_dump(include=kept), tree=latest.tree, authors=[])
        )
    latest.name = name
    return latest.id


def rename(session: Session, version_id: str, name: str) -> None:
    if found := session.get(Version, version_id):
        found.name = name


def pin_latest(session: Session, document_id: str) -> None:
    _without_trees(session, document_id)[0].pinned = True


def thin(session: Session, document_id: str, moment: datetime) -> None:
    """The latest of each span stays, and takes over the authors of the others."""
    kept, *older = _without_trees(session, document_id)
    for version in older[:-1]:
        age = moment - version.created_at
        span = next(each for limit, each in _SPACINGS if age < limit).total_seconds()
        slots = {each.created_at.timestamp() // span for each in (version, kept)}
        is_wanted = version.name or (version.pinned and age < _SPACINGS[-2][0])
        if is_wanted or len(slots) > 1:
            kept = version
        else:
            kept.authors = sorted({*kept.authors, *version.authors})
            session.delete(version)


def _without_trees(session: Session, document_id: str) -> list[Version]:
    query = select(Version).where(Version.document_id == document_id)
    query = query.options(defer(Version.tree))  # type: ignore[arg-type]
    return list(
        session.exec(query.order_by(col(Version.seq).desc(), col(Version.created_at).desc()))
    )
