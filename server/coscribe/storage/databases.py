"""All that differs between SQLite and PostgreSQL."""

import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError

from coscribe import extras

FILE_NAME = "coscribe.sqlite3"
_WRITERS_LOCK = 0x636F7363
"""Any number will do, so long as every node takes the same."""


FAILURES = (DBAPIError, sqlite3.Error)


class Engines(NamedTuple):
    reading: Engine
    """A transaction sees the store as it was at one moment."""
    writing: Engine
    """One transaction at a time, so that what it reads stays true until it commits."""
    appending: Engine
    """For typing, which locks only its own documents."""
    migrating: Engine


def sqlite(folder: Path) -> Engines:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / FILE_NAME
    path.touch(mode=0o600)
    writing = _sqlite(path, "BEGIN IMMEDIATE")
    # SQLite alters a table by dropping it, which would delete all that refers to it.
    migrating = _sqlite(path, "BEGIN IMMEDIATE", foreign_keys=False)
    return Engines(_sqlite(path, "BEGIN"), writing, writing, migrating)


def postgresql(url: str) -> Engines:
    extras.require(extras.POSTGRESQL)
    writing = _postgresql(url, "READ COMMITTED")

    @event.listens_for(writing, "begin")
    def take_turn(connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")

    appending = _postgresql(url, "READ COMMITTED")
    return Engines(_postgresql(url, "REPEATABLE READ"), writing, appending, writing)


def sqlite_file(path: Path, mode: str = "rw", immutable: bool = False) -> Engine:
    """A file as it is, with none of the store's settings. Foreign keys are not enforced."""
    address = f"{path.resolve().as_uri()}?mode={mode}&immutable={immutable:d}"
    return create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, timeout=10, uri=True, check_same_thread=False),
        poolclass=NullPool,
        hide_parameters=True,
    )


def sqlite_untouched(path: Path) -> Engine:
    """For a glance. Even a reader makes a journal, so one is used only if it is there."""
    return sqlite_file(path, "ro", immutable=not path.with_name(f"{path.name}-wal").exists())


def allow_idling(connection: Connection) -> None:
    """For a transaction that waits while a file is written."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def cause(error: DBAPIError | sqlite3.Error) -> str:
    """Its first line alone, since the next may quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")


def _sqlite(path: Path, begin: str, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10, "isolation_level": None},
        hide_parameters=True,  # Errors are logged, and parameters are people's text.
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "secure_delete=ON",
            f"foreign_keys={foreign_keys}",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgresql(url: str, isolation: str) -> Engine:
    engine = create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        isolation_level=isolation,
        # A node that vanishes with a lock held, or a database that does, is soon given up.
        connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000, "client_encoding": "utf8"},
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("SET idle_in_transaction_session_timeout = '60s'")
        connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )
        connection.commit()

    @event.listens_for(engine, "before_cursor_execute", retval=True, named=True)
    def replace_nul(statement: str, parameters: Any, **_: Any) -> tuple[str, Any]:
        return statement, _without_nul(parameters)

    return engine


def _without_nul(value: Any) -> Any:
    """PostgreSQL's text cannot hold the character."""
    if isinstance(value, str):
        return value.replace("\0", "\ufffd")
    if isinstance(value, dict):
        return {key: _without_nul(each) for key, each in value.items()}
    return type(value)(map(_without_nul, value)) if isinstance(value, list | tuple) else value
