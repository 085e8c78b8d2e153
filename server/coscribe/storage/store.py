"""The store: one function is one transaction, run on a thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session

from coscribe.errors import Unavailable

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

FILE_NAME = "coscribe.sqlite3"
_READERS = 4


class StorageFailed(Unavailable):
    code = "storage_failed"


class Store:
    """Opening it creates or migrates the database. Other processes may use it meanwhile."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        self._reading = _engine(path, "BEGIN")
        # A writer takes the lock first, so that what it reads stays true until it commits.
        self._writing = _engine(path, "BEGIN IMMEDIATE")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            # SQLite alters a table by dropping it, which would delete all that refers to it.
            migrating = _engine(path, "BEGIN IMMEDIATE", foreign_keys=False)
            with migrating.begin() as connection:
                _migrate(connection)
            migrating.dispose()
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.orig
            raise StorageFailed(f"The store in {folder} cannot be opened: {cause}.") from error
        self._readers = ThreadPoolExecutor(_READERS, "store-read")
        self._writer = ThreadPoolExecutor(1, "store-write")

    async def read(
        self,
        query: Callable[Concatenate[Session, Parameters], Result],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Result:
        job = self._readers.submit(_transact, self._reading, query, *args, **kwargs)
        return await asyncio.wrap_future(job)

    async def write(
        self,
        query: Callable[Concatenate[Session, Parameters], Result],
        *args: Parameters.args,
        **kwargs: Parameters.kwargs,
    ) -> Result:
        """Return once the transaction is on disk. It goes through even if the caller leaves."""
        job = self._writer.submit(_transact, self._writing, query, *args, **kwargs)
        return await asyncio.shield(asyncio.wrap_future(job))

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._reading.dispose()
        self._writing.dispose()


def _transact(engine: Engine, query: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Result:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            return query(session, *args, **kwargs)
    except IntegrityError:
        raise
    except DBAPIError as error:
        raise StorageFailed(f"The store cannot be used: {error.orig}.") from error


def _engine(path: Path, begin: str, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10, "isolation_level": None},
        hide_parameters=True,  # Errors are logged, and parameters are people's text.
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={foreign_keys}"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "coscribe.storage:migrations")
    return config


def _migrate(connection: Connection) -> None:
    config = migration_config(connection)
    known = {each.revision for each in ScriptDirectory.from_config(config).walk_revisions()}
    if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
        raise StorageFailed("This store was made by a newer release: upgrade Coscribe to open it.")
    command.upgrade(config, "head")
