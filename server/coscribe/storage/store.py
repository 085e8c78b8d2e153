"""The store: one function is one transaction, run on a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session

from coscribe.errors import Unavailable
from coscribe.storage import databases

Parameters = ParamSpec("Parameters")
Argument = TypeVar("Argument")
Result = TypeVar("Result")

_READERS = 4
_MIGRATIONS = files("coscribe.storage") / "migrations" / "versions"


class StorageFailed(Unavailable):
    code = "storage_failed"


class Store:
    """Opening it creates or migrates the database. Other processes may use it meanwhile."""

    def __init__(self, folder: Path, url: str = "") -> None:
        """In the folder, unless there is the `url` of a PostgreSQL database."""
        try:
            self._engines = databases.postgresql(url) if url else databases.sqlite(folder)
            with self._engines.migrating.begin() as connection:
                if not _is_current(connection):
                    from coscribe.storage.migrating import migrate

                    migrate(connection)
            self._engines.migrating.dispose()
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else _cause(error)
            place = "PostgreSQL" if url else folder
            raise StorageFailed(f"The store in {place} cannot be opened: {cause}.") from error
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
        return await asyncio.shield(asyncio.wrap_future(job))

    async def append(self, query: Callable[[Session, Argument], Result], rooms: Argument) -> Result:
        """As `write`, for a query that takes its own locks, and so need not wait for others."""
        job = self._appender.submit(_transact, self._engines.appending, query, rooms)
        return await asyncio.shield(asyncio.wrap_future(job))

    async def erase_deleted(self) -> None:
        """SQLite overwrites what is deleted, but its journal has earlier copies until emptied."""

        def checkpoint() -> None:
            with closing(self._engines.writing.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if self._engines.writing.dialect.name == "sqlite":
            await asyncio.wrap_future(self._writer.submit(checkpoint))

    def close(self) -> None:
        for threads in (self._readers, self._writer, self._appender):
            threads.shutdown()
        for engine in self._engines:
            engine.dispose()


def _transact(engine: Engine, query: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            return query(session, *args, **kwargs)
    except IntegrityError:
        raise
    except DBAPIError as error:
        raise StorageFailed(f"The store cannot be used: {_cause(error)}.") from error


def _cause(error: DBAPIError) -> str:
    """Its first line alone, since the next may quote a row."""
    return str(error.orig).strip().partition("\n")[0].rstrip(".")


def _is_current(connection: Connection) -> bool:
    """Raise for a store of a later release. Asking Alembic would cost a tenth of the memory."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    known = sorted(each.name[:4] for each in _MIGRATIONS.iterdir() if each.name.endswith(".py"))
    found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found not in (None, *known):
        raise StorageFailed("This store was made by a newer release: upgrade Coscribe to open it.")
    return bool(found == known[-1])
