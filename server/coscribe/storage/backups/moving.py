"""Moving a SQLite store to PostgreSQL."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import OperationalError

from coscribe import extras
from coscribe.errors import Conflict, WrongCall
from coscribe.storage import needed_extras
from coscribe.storage.backups.copying import copy_rows
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store

MOVED_NAME = "coscribe.moved.sqlite3"


async def move(folder: Path, url: str) -> int:
    """Copies every row in one transaction, sets the file aside, and returns the count of rows."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise WrongCall.untranslated(f"There is no SQLite store in {folder}.")
    if (folder / MOVED_NAME).exists():
        raise Conflict.untranslated(
            f"{folder / MOVED_NAME} is left from an earlier move: put it elsewhere."
        )
    extras.require(*needed_extras.of_settings())
    Store(folder).close()  # It is now in this release's format.
    with closing(_alone_with(path)) as source, closing(Store(folder, url)) as target:
        rows = await target.write(lambda session: copy_rows(source, session.connection()))
    path.rename(folder / MOVED_NAME)
    return rows


def _alone_with(path: Path) -> Connection:
    """Opens the file so that no other process has it open, or can open it, for as long as this
    connection lasts.
    """
    address = URL.create("sqlite", database=str(path))
    options = {"timeout": 1, "isolation_level": None, "check_same_thread": False}
    connection = create_engine(address, connect_args=options, poolclass=NullPool).connect()
    try:
        for statement in ("PRAGMA journal_mode=DELETE", "BEGIN EXCLUSIVE"):
            connection.exec_driver_sql(statement).close()
    except OperationalError:
        connection.close()
        raise Conflict.untranslated("The store is in use: stop the server first.") from None
    return connection
