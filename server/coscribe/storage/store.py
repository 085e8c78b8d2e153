"""The store: one function is one transaction, run on a thread."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session as Session

from coscribe.errors import Unavailable
from coscribe.storage import databases, needed_extras
from coscribe.storage.formats import CURRENT, format_of

Parameters = ParamSpec("Parameters")
Argument = TypeVar("Argument")
Result = TypeVar("Result")

_READERS = 4
_TRIES_TO_ERASE, _SECONDS_BETWEEN_TRIES = 100, 0.3

logger = logging.getLogger(__name__)


class StorageFailed(Unavailable):
    code = "storage_failed"


class Store:
    """Opening it creates or migrates the database. Other processes may use it meanwhile."""

    def __init__(self, folder: Path, url: str = "") -> None:
        """In the folder, unless there is the `url` of a PostgreSQL database."""
        try:
            if not url and (file := folder / databases.FILE_NAME).exists():
                with databases.sqlite_untouched(file).connect() as connection:
                    format_of(connection)  # That of a later release is refused as it is.
            self._engines = databases.postgresql(url) if url else databases.sqlite(folder)
            with self._engines.migrating.begin() as connection:
                if (found := format_of(connection)) != CURRENT:
                    self._upgrade(connection, found, folder)
            self._engines.migrating.dispose()
        except (OSError, *databases.FAILURES) as error:
            cause = error.strerror if isinstance(error, OSError) else databases.cause(error)
            place = "PostgreSQL" if url else folder
            raise StorageFailed.untranslated(
                f"The store in {place} cannot be opened: {cause}."
            ) from error
        self._readers = ThreadPoolExecutor(_READERS, "store-read")
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._appender = ThreadPoolExecutor(1, "store-append") if url else self._writer

    async def read(
        self,
        query: Callable[Concatenate[Session, Parameters], Result],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Result:
        job = self._readers.submit(_transact, self._engines.reading, query, *args, **kwargs)
        return await asyncio.wrap_future(job)

    async def write(
        self,
        query: Callable[Concatenate[Session, Parameters], Result],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Result:
        """Return once the transaction is on disk. It goes through even if the caller leaves."""
        job = self._writer.submit(_transact, self._engines.writing, query, *args, **kwargs)
        return await _finished(job)

    async def append(self, query: Callable[[Session, Argument], Result], rooms: Argument) -> Result:
        """As `write`, for a query that takes its own locks, and so need not wait for others."""
        job = self._appender.submit(_transact, self._engines.appending, query, rooms)
        return await _finished(job)

    async def erase_deleted(self) -> None:
        """SQLite overwrites what is deleted, but its journal has earlier copies until emptied.

        That must wait for readers, and a backup reads for long: typing goes on between the tries.
        """
        if self._engines.writing.dialect.name != "sqlite":
            return
        for _ in range(_TRIES_TO_ERASE):
            if await asyncio.wrap_future(self._writer.submit(self._empty_journal)):
                return
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        logger.warning("A long read keeps deleted text in the journal until the next deletion.")

    def close(self) -> None:
        for threads in (self._readers, self._writer, self._appender):
            threads.shutdown()
        for engine in self._engines:
            engine.dispose()

    def _empty_journal(self) -> bool:
        with closing(self._engines.migrating.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout = 30")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return not cursor.fetchall()[0][0]
            except databases.FAILURES as error:
                raise _failure(error) from error

    def _upgrade(self, connection: Connection, found: str | None, folder: Path) -> None:
        from coscribe.storage.backups import writing
        from coscribe.storage.migrating import migrate

        if found:
            needed_extras.require_before_migrating(connection)
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            databases.allow_idling(connection)
            writing.write(self._engines.reading, path := folder / f"before-upgrade-{found}.backup")
            logger.warning("Upgrading the store. It is backed up as it was in %s", path)
        migrate(connection)


async def _finished(write: Future[Result]) -> Result:
    """Waits for a write, which goes on if the caller is cancelled. The log then has its error."""

    def tell_of_failure(ended: asyncio.Future[Result]) -> None:
        if error := ended.exception():
            logger.warning("A write that nobody waited for any more was not made (%s).", error)

    future = asyncio.wrap_future(write)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        future.add_done_callback(tell_of_failure)
        raise


def _transact(engine: Engine, query: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            return query(session, *args, **kwargs)
    except IntegrityError:
        raise
    except databases.FAILURES as error:
        raise _failure(error) from error


def _failure(error: DBAPIError | sqlite3.Error) -> StorageFailed:
    return StorageFailed(
        "store_unusable", "The store cannot be used: {reason}.", reason=databases.cause(error)
    )
