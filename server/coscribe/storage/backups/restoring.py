"""Filling an empty store from a backup."""

import asyncio
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection
from sqlmodel import Session, delete, select, update

from coscribe import extras
from coscribe.storage import databases, needed_extras
from coscribe.storage.backups import writing
from coscribe.storage.backups.copying import copy_rows
from coscribe.storage.formats import CURRENT, format_of
from coscribe.storage.migrating import migrate
from coscribe.storage.rights.tickets import RESET
from coscribe.storage.store import Store
from coscribe.storage.tables import Credential, Document, Ticket, new_id


def restore(folder: Path, url: str, path: Path) -> int:
    """Fills an empty store from a backup in one transaction, and returns its document count."""
    extras.require(*needed_extras.of_settings())
    writing.verify(path)
    with ExitStack() as stack:
        source = stack.enter_context(databases.sqlite_file(path, "ro").connect())
        is_earlier = format_of(source, "backup") != CURRENT
        if is_earlier:
            needed_extras.require_before_migrating(source)
        store = stack.enter_context(closing(Store(folder, url)))
        if is_earlier:  # The backup itself never changes.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            scratch = Path(stack.enter_context(TemporaryDirectory(dir=folder)), "upgraded")
            shutil.copyfile(path, scratch)
            source = stack.enter_context(databases.sqlite_file(scratch).connect())
            migrate(source)
        return asyncio.run(store.write(_fill, source))


def _fill(session: Session, source: Connection) -> int:
    """Copies the rows, and returns the count of documents.

    Each gets a new epoch, which keeps browsers from merging what they hold into an earlier text.
    """
    copy_rows(source, session.connection())
    _end_secrets(session)
    epochs = [
        {"id": document_id, "epoch": new_id()} for document_id in session.exec(select(Document.id))
    ]
    session.exec(update(Document), params=epochs)
    return len(epochs)


def _end_secrets(session: Session) -> None:
    """Ends all that signs someone in without a password, since any may have been revoked since.

    An invitation stays listed, with what it shares, under a hash that no secret has.
    """
    session.exec(delete(Credential))
    session.exec(delete(Ticket).filter_by(kind=RESET))
    for invitation in session.exec(select(Ticket)).all():
        invitation.hash = new_id()
