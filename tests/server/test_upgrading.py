import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic import command

from coscribe.storage import databases
from coscribe.storage.backups import writing
from coscribe.storage.backups.restoring import restore
from coscribe.storage.formats import CURRENT
from coscribe.storage.linking import document_links
from coscribe.storage.migrating import migrate, migration_config
from coscribe.storage.store import Store
from tests import rich_store
from tests.rich_store import server_on
from tests.server_process import Person, coscribe
from tests.stores import POSTGRESQL, query, url_of

FIRST, *LATER = sorted(rich_store.DUMPS.glob("*.sql"))


def test_the_migrations_produce_the_tables(tmp_path):
    with closing(Store(tmp_path, url_of(tmp_path))) as store:
        asyncio.run(store.write(lambda s: command.check(migration_config(s.connection()))))


def test_a_store_from_a_newer_release_is_refused_untouched(tmp_path):
    Store(tmp_path, url_of(tmp_path)).close()
    query(tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    if not POSTGRESQL:
        query(tmp_path, "PRAGMA journal_mode=DELETE")  # Opening it as ours would undo that.
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    assert "newer release" in coscribe("serve", "--port", "0", "--data", tmp_path).stderr
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
    assert query(tmp_path, "SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("dump", LATER, ids=lambda path: path.stem)
def test_a_rich_store_of_each_format_opens_whole(tmp_path, dump):
    with server_on(dump, tmp_path) as server:
        rich_store.assert_whole(server)


def test_a_conversation_from_before_the_upgrade_still_guards_what_it_read(tmp_path, model):
    with (
        server_on(rich_store.DUMPS / "0004.sql", tmp_path, model.env) as server,
        closing(Person(server.url, "author@example.org", "Author")) as author,
    ):
        (conversation,) = author.get("/api/conversations").json()["conversations"]
        project = author.project("Public")
        author.post(f"/api/projects/{project}/links", json={}).raise_for_status()
        author.patch(f"/api/conversations/{conversation['id']}", json={"project_id": project})
        model.calls("create_document", title="Costs", markdown="48 300 euros")
        events = dict(author.chat(conversation["id"], "Write a report", of="conversations"))
        assert author.get(f"/api/documents/{events['document']['id']}").json()["project"] is None


def test_the_first_format_opens_whole_after_a_backup_that_can_be_restored(tmp_path):
    with server_on(FIRST, tmp_path) as server:
        assert_first_store_whole(server)
    backup = server.data / "before-upgrade-0001.backup"
    assert str(backup) in server.log.read_text()
    with closing(sqlite3.connect(backup)) as kept:
        assert kept.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]

    elsewhere = tmp_path / "elsewhere"
    assert restore(elsewhere, url_of(elsewhere), backup) == 1
    writing.verify(backup)
    assert query(elsewhere, "SELECT * FROM alembic_version") == [(CURRENT,)]
    for rows in ("SELECT id, text FROM message ORDER BY id", "SELECT data FROM asset"):
        assert query(elsewhere, rows) == query(server.data, rows) != []


def test_an_account_that_an_earlier_release_disabled_loses_its_sessions_and_links(tmp_path):
    server = server_on(rich_store.DUMPS / "0004.sql", tmp_path)
    query(server.data, "UPDATE account SET disabled = true WHERE name = 'Author'")
    with server, closing(Person(server.url, "colleague@example.org", "Colleague")):
        assert coscribe("link", "list", "--data", server.data).stdout == ""
        holders = "SELECT DISTINCT name FROM credential JOIN account ON account.id = account_id"
        assert query(server.data, holders) == [("Colleague",)]
    linked = "SELECT coalesce(document_id, project_id) FROM access_grant WHERE link_hash > ''"
    ((noted,),) = query(server.data, "SELECT ended_shares FROM account WHERE name = 'Author'")
    assert set(noted.split()) == {shared_id for (shared_id,) in query(server.data, linked)} != set()


@pytest.mark.skipif(bool(POSTGRESQL), reason="It opens the file of an older store.")
async def test_links_that_were_surveyed_without_those_to_files_are_read_again(tmp_path):
    data = server_on(rich_store.DUMPS / "0004.sql", tmp_path).data
    with databases.sqlite_file(data / databases.FILE_NAME).begin() as connection:
        migrate(connection, "0016")
    query(data, "INSERT INTO link_survey SELECT id, seq, '[]', '{}' FROM document")
    with closing(Store(data, url_of(data))) as store:
        behind = await store.read(document_links.all_behind)
    assert len(behind) == len(query(data, "SELECT id FROM document")) > 0


def assert_first_store_whole(server):
    edit = query(server.data, "SELECT id FROM edit ORDER BY created_at DESC")[0][0]
    with closing(Person(server.url, "author@example.org", "Author")) as author:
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
        assert [each["id"] for each in author.search("meeting")] == [document]
        (change,) = author.post(f"/api/edits/{edit}/undo").raise_for_status().json()["changes"]
        assert {"type": "text", "text": "Friday", "op": "added"} in (
            change["excerpt"][0]["content"][0]["content"][0]["content"]
        )
        assert "Monday" in author.markdown(document)


def test_a_released_conversation_opens_whole_and_its_edits_can_be_undone(tmp_path, model):
    with (
        server_on(rich_store.DUMPS / "chat" / "0004.sql", tmp_path, model.env) as server,
        closing(Person(server.url, "author@example.org", "Author")) as author,
    ):
        ids = {title: view["id"] for title, view in rich_store.titled(author).items()}
        cited, moved, priced, letter, _, failed = author.thread(ids["Minutes"])[1::2]
        assert (cited["citations"][0]["title"], moved["text"]) == ("Budget", "Moved.")
        stored = dict(query(server.data, "SELECT id, CAST(changes AS TEXT) FROM edit"))
        assert '"excerpt"' in stored[moved["edit"]["id"]]
        assert (letter["document"]["id"], failed["run"]["status"]) == (ids["Letter"], "failed")
        author.post(f"/api/edits/{moved['edit']['id']}/undo").raise_for_status()
        assert "Monday" in author.markdown(ids["Minutes"])
        for step, price in [("accept", "45"), ("undo", "40")]:
            author.post(f"/api/runs/{priced['id']}/{step}").raise_for_status()
            assert price in author.markdown(ids["Budget"])
        model.says("Monday.")
        assert author.chat(ids["Minutes"], "Which day, then?")[-1] == ("done", {})
        assert all(each in model.told() for each in ("Be brief.", "Moved.", "status: undone"))
