"""Queries on versions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy.orm import defer
from sqlmodel import Session, col, func, select

from coscribe.storage import log
from coscribe.storage.accounts import NO_NAME
from coscribe.storage.tables import Account, Document, Edit, LogEntry, Version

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
_PINNED_FOR = timedelta(days=90)

State = tuple[int, bytes]
"""A `seq`, and a packed tree."""


class Uncompacted(NamedTuple):
    """A document's log, with what decides which of its states become versions."""

    entries: list[log.Entry]
    restores: set[int]
    """The `seq` of each entry that a restore made."""
    pinned: set[int]
    """The `seq` of each pinned version."""
    changed_at: datetime


def get(session: Session, version_id: str) -> Version | None:
    return session.get(Version, version_id)


def trees(session: Session, document_id: str) -> list[bytes]:
    query = select(Version.tree).where(Version.document_id == document_id)
    return list(session.exec(query.order_by(col(Version.seq).desc())))


def history(session: Session, document_id: str) -> tuple[list[Version], list[str], dict[str, str]]:
    """Returns the versions, newest first and without their trees; the ids of those who have written
    since the latest; and the name of each author, by id.
    """
    versions = _without_trees(session, document_id)
    later = select(LogEntry.authors).where(
        LogEntry.document_id == document_id, LogEntry.seq > versions[0].seq
    )
    since = sorted({author for authors in session.exec(later) for author in authors})
    ids = {*since, *(author for version in versions for author in version.authors)}
    names = session.exec(select(Account.id, Account.name).where(col(Account.id).in_(ids)))
    return versions, since, dict.fromkeys(ids - {_CHAT}, NO_NAME) | dict(names.all())


def name_latest(session: Session, document_id: str, name: str) -> str:
    """Names the latest version, and returns its id.

    If it has another name already, it keeps that one, and a copy of it gets the new name.
    """
    latest = _without_trees(session, document_id)[0]
    if latest.name and latest.name != name:
        kept = {"document_id", "seq", "schema_version"}
        latest = Version(**latest.model_dump(include=kept), tree=latest.tree, authors=[])
        session.add(latest)
    latest.name = name
    return latest.id


def rename(session: Session, version_id: str, name: str) -> None:
    if version := session.get(Version, version_id):
        version.name = name


def uncompacted(session: Session, document_id: str, restore_origin: str) -> Uncompacted | None:
    """Returns the document's log, or None if the document is gone or the log is only a snapshot."""
    document = session.get(Document, document_id)
    entries = log.after(session, document_id)
    if document is None or len(entries) < 2:
        return None
    restore_ids = select(Edit.id).filter_by(document_id=document_id, origin=restore_origin)
    restoring = set(session.exec(restore_ids))
    restores = {
        entry.seq for entry in entries if (entry.edit_id or "").partition(":")[0] in restoring
    }
    pinned = select(Version.seq).filter_by(document_id=document_id, pinned=True)
    return Uncompacted(entries, restores, set(session.exec(pinned)), document.updated_at)


def pin(session: Session, document_id: str, states: Sequence[State]) -> None:
    """Keeps each state as a version that thinning spares, reusing one that holds it already."""
    document = _locked(session, document_id)
    if document is None:
        return
    for seq, tree in states:
        same = select(Version).filter_by(document_id=document_id, seq=seq, tree=tree)
        version = session.exec(same).first() or _add(session, document, seq, tree)
        version.pinned = True


def keep(session: Session, document_id: str, state: State) -> None:
    """Keeps the state as an automatic version, unless there is one of it or a later one."""
    document = _locked(session, document_id)
    if document and _without_trees(session, document_id)[0].seq < state[0]:
        _add(session, document, *state)


def keep_synced(session: Session, document_id: str, state: State) -> None:
    """Does as `keep`, and notes that a synced folder has had this state."""
    keep(session, document_id, state)
    for version in session.exec(select(Version).filter_by(document_id=document_id, seq=state[0])):
        version.synced = True


def compact(session: Session, document_id: str, present: State, seq: int, snapshot: bytes) -> None:
    """Keeps the present as a version, and replaces the entries up to `seq` with the snapshot."""
    document = _locked(session, document_id)
    if document is None:
        return
    if _without_trees(session, document_id)[0].seq < present[0]:
        _add(session, document, *present)
    log.compact(session, document_id, seq, snapshot)


def thin(session: Session, document_id: str, moment: datetime) -> None:
    """Deletes automatic versions so that old ones are spaced ever wider.

    The latest of each span stays, and takes over the authors of the others.
    """
    kept, *older = _without_trees(session, document_id)
    replaced_at = kept.created_at
    for version in older[:-1]:
        age = moment - version.created_at
        span = next(spacing for limit, spacing in _SPACINGS if age < limit).total_seconds()
        slots = {compared.created_at.timestamp() // span for compared in (version, kept)}
        # The text may have stood for years before it was deleted, so its own age does not count.
        is_spared = version.pinned and moment - replaced_at < _PINNED_FOR
        replaced_at = version.created_at
        if version.name or is_spared or len(slots) > 1:
            kept = version
        else:
            kept.authors = sorted({*kept.authors, *version.authors})
            session.delete(version)


def _locked(session: Session, document_id: str) -> Document | None:
    return session.get(Document, document_id, with_for_update={"key_share": True})


def _add(session: Session, document: Document, seq: int, tree: bytes) -> Version:
    """Adds a version, whose authors are those of the entries since the version before it."""
    own = Version.document_id == document.id
    earlier = session.exec(select(func.max(Version.seq)).where(own, Version.seq < seq)).one()
    written = select(LogEntry.authors).where(
        LogEntry.document_id == document.id, LogEntry.seq > (earlier or 0), LogEntry.seq <= seq
    )
    authors = sorted({author for authors in session.exec(written) for author in authors})
    version = log.version(document, seq, tree, authors)
    # One that is found late must not seem newer than those that follow it.
    later = session.exec(select(func.min(Version.created_at)).where(own, Version.seq > seq)).one()
    version.created_at = later or version.created_at
    session.add(version)
    return version


def _without_trees(session: Session, document_id: str) -> list[Version]:
    query = select(Version).where(Version.document_id == document_id)
    query = query.options(defer(Version.tree))  # type: ignore[arg-type]
    return list(
        session.exec(query.order_by(col(Version.seq).desc(), col(Version.created_at).desc()))
    )
