import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import create_engine

from coscribe.storage.databases import FILE_NAME
from coscribe.storage.migrating import migration_config
from coscribe.storage.store import Store
from tests.server_process import Person, Server, coscribe

STORES = sorted(Path(__file__).with_name("stores").glob("*.sql"))


def test_the_migrations_produce_the_tables(tmp_path):
    Store(tmp_path).close()
    engine = create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with engine.begin() as connection:
        command.check(migration_config(connection))
    engine.dispose()


def test_a_store_from_a_newer_release_is_refused(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in coscribe("serve", "--port", "0", "--data", tmp_path).stderr


@pytest.mark.parametrize("dump", STORES, ids=lambda path: path.stem)
def test_a_store_from_an_earlier_release_opens_whole(tmp_path, dump):
    server = Server(tmp_path)
    server.setup_link = None
    server.data.mkdir()
    with closing(sqlite3.connect(server.data / FILE_NAME)) as connection:
        connection.executescript(dump.read_text())
        (edit, *_) = connection.execute("SELECT id FROM edit ORDER BY created_at DESC").fetchone()
    with server, closing(Person(server.url, "author@example.org", "Author")) as author:
        (document,) = (each["id"] for each in author.get("/api/documents").json()["documents"])
        path, markdown = f"/api/documents/{document}", author.markdown(document)
        assert markdown.startswith("Minutes\n=======\n\n* The meeting is on Friday.\n\n![Plan](")
        src = markdown.strip().partition("](")[2][:-1]
        assert author.get(f"{path}/assets", params={"src": src}).content.startswith(b"\x89PNG")
        assert [each["role"] for each in author.get(f"{path}/shares").json()["shares"]] == [
            "viewer"
        ]
        assert len(author.get(f"{path}/versions").json()["versions"]) == 1
        assert [each["text"] for each in author.thread(document)] == ["When is it?", "On Friday."]
        author.post(f"/api/edits/{edit}/undo").raise_for_status()
        assert "Monday" in author.markdown(document)
