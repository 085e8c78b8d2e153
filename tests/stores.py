"""The back end of the tests: SQLite, or under `scripts/with-postgresql` PostgreSQL and Redis."""

import asyncio
import hashlib
import os
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import NullPool, create_engine, make_url, text

from coscribe.storage import log
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import Store

POSTGRESQL = os.environ.get("TEST_DATABASE_URL")
SQLITE = {"COSCRIBE_DATABASE_URL": "", "COSCRIBE_REDIS_URL": ""}
"""Settings that choose it, whatever the back end of the other tests."""


def store_settings(data):
    """Each data folder stands for a database of its own, which is made the first time."""
    if not POSTGRESQL:
        return {}
    name = "test_" + hashlib.sha256(bytes(Path(data).resolve())).hexdigest()[:16]
    if not run_sql(POSTGRESQL, "SELECT 1 FROM pg_database WHERE datname = :name", name=name):
        run_sql(POSTGRESQL, f"CREATE DATABASE {name}")
    url = make_url(POSTGRESQL).set(database=name).render_as_string(hide_password=False)
    return {"COSCRIBE_DATABASE_URL": url, "COSCRIBE_REDIS_URL": os.environ["TEST_REDIS_URL"]}


def url_of(data):
    return store_settings(data).get("COSCRIBE_DATABASE_URL", "")


def using_store(data, monkeypatch):
    """For services that the test opens itself."""
    for name in ("COSCRIBE_DATABASE_URL", "COSCRIBE_REDIS_URL"):
        monkeypatch.setenv(name, store_settings(data).get(name, ""))


def query(data, sql, **parameters):
    url = url_of(data) or f"sqlite:///{data / FILE_NAME}"
    return run_sql(url, sql, **parameters)


def run_sql(url, sql, **parameters):
    url = url.replace("postgresql:", "postgresql+psycopg:")
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as link:
        result = link.execute(text(sql), parameters)
        return [tuple(row) for row in result] if result.returns_rows else []


@contextmanager
def full_disk(server):
    """SQLite's file may not grow; PostgreSQL gives its error for a full disk as it commits."""
    if POSTGRESQL:
        fail = "BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END"
        query(server.data, f"CREATE FUNCTION fail() RETURNS trigger AS $${fail}$$ LANGUAGE plpgsql")
        query(
            server.data,
            "CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT ON log_entry INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION fail()",
        )
        yield
        query(server.data, "DROP FUNCTION fail CASCADE")
        return
    import resource

    limit, unlimited = resource.RLIMIT_FSIZE, resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, limit, (4096, unlimited))
    yield
    resource.prlimit(server.process.pid, limit, (unlimited, unlimited))


def append_typing(server, document, update):
    """Log an update as another writer does, with no word to the server."""
    entry = log.New(document, update, [])
    with closing(Store(server.data, server.env.get("COSCRIBE_DATABASE_URL", ""))) as store:
        asyncio.run(store.write(log.append, log.TYPING, entry))
