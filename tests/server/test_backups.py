"""Under `scripts/with-postgresql`, backups also cross between the two kinds of store."""

import asyncio
import hashlib
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import httpx
import pytest

from coscribe.errors import Problem
from coscribe.storage.backups import restoring, writing
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.store import StorageFailed, Store
from coscribe.storage.tables import Account
from coscribe_document.errors import Unreadable
from tests import rich_store
from tests.server_process import Person, Server, coscribe
from tests.stores import POSTGRESQL, SQLITE, query, run_sql, url_of
from tests.sync_client import SyncClient

RICH = rich_store.DUMPS / "0004.sql"


def restore(folder, file):
    return restoring.restore(folder, url_of(folder), file)


def altered(backup, path, statement):
    """A backup that is sound as a file, and of which this is true."""
    path.write_bytes(backup.read_bytes()[:-32])
    run_sql(f"sqlite:///{path}", statement)
    path.write_bytes(path.read_bytes() + hashlib.sha256(path.read_bytes()).digest())
    return path


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    rich_store.load(RICH, folder / "data")
    writing.back_up(folder / "data", "", folder / "rich.backup", force=False)
    return folder / "rich.backup"


def test_a_backup_made_while_someone_types_is_whole_elsewhere(own_server, model, tmp_path):
    author, colleague = rich_store.furnish(own_server, model)
    tables = Account.metadata.tables
    empty = [each for each in tables if not query(own_server.data, f"SELECT 1 FROM {each}")]
    assert empty == ["identity"], "The rich store should have something of every kind."
    before, file = rich_store.titled(author), tmp_path / "monday.backup"
    notes = before["Notes"]["id"]
    with SyncClient(colleague, notes, tab="one") as typist, ThreadPoolExecutor(1) as thread:
        typist.type(" Saved", block=1)
        typist.until_saved()
        command = thread.submit(coscribe, "backup", file, "--data", own_server.data)
        while not command.done():
            typist.type(f" {typist.number}", block=1)
            typist.until_saved()
            wait([command], timeout=0.02)
        typed = typist.markdown()
    assert (command.result().stderr, file.stat().st_mode & 0o777) == ("", 0o600)
    assert not list(tmp_path.glob("*.partial"))

    (tmp_path / "elsewhere").mkdir()
    other = Server(tmp_path / "elsewhere", SQLITE)
    other.setup_link = None
    assert "4 documents" in coscribe("restore", file, "--data", other.data, env=SQLITE).stdout
    with other, closing(Person(other.url, author.email, "Author")) as returned:
        rich_store.assert_whole(other)
        project = before["Notes"]["project"]["id"]
        (lease,) = rich_store.got(returned, f"projects/{project}/files")["files"]
        assert returned.get(f"/api/files/{lease['id']}/content").content == b"\0\1 signed"
        assert "Saved" in (kept := returned.markdown(notes))
        assert typed.startswith(kept.rstrip())
        for title, after in rich_store.titled(returned).items():
            assert after["created_at"] == before[title]["created_at"]
            assert after["epoch"] != before[title]["epoch"]
        stale = SyncClient(returned, notes, tab="one", epoch=before["Notes"]["epoch"])
        assert stale.close_code() == 4409


def test_a_restore_revives_no_secret_but_the_links_which_it_lists(own_server, tmp_path):
    def secret_of(reply):
        return {"token": reply.json()["path"].partition("#")[2]}

    admin = own_server.person("Admin", admin=True)
    document = admin.create("# Salaries\n")
    token = admin.post("/api/credentials", json={}).json()["token"]
    invitation = secret_of(admin.post("/api/invitations", json={"email": "new@example.org"}))
    reset = secret_of(admin.post(f"/api/people/{admin.email}/reset"))
    live = admin.post(f"/api/documents/{document}/links", json={})
    expired = admin.post(f"/api/projects/{admin.project('Old')}/links", json={}).json()["id"]
    expire = "UPDATE access_grant SET expires_at = '2020-01-01 00:00:00' WHERE id = :id"
    query(own_server.data, expire, id=expired)
    coscribe("backup", tmp_path / "backup", "--data", own_server.data)

    (tmp_path / "elsewhere").mkdir()
    restored = Server(tmp_path / "elsewhere")
    restored.setup_link = None
    said = coscribe("restore", tmp_path / "backup", "--data", restored.data).stdout
    with restored, httpx.Client(base_url=restored.url) as browser:
        for secret in (token, *admin.cookies.values()):
            bearer = {"Authorization": f"Bearer {secret}"}
            assert browser.get("/api/session", headers=bearer).status_code == 401
        for ticket in (invitation, reset):
            assert browser.post("/api/ticket", json=ticket).status_code == 403
        assert "All sessions and tokens have ended" in said
        assert "new@example.org" in said
        link_id = live.json()["id"]
        (line,) = (each for each in said.splitlines() if link_id in each)
        assert all(each in line for each in ("Salaries", "viewer", admin.email))
        assert expired not in said
        assert coscribe("link", "list", "--data", restored.data).stdout == f"{line}\n"

        browser.post("/api/links/open", json=secret_of(live)).raise_for_status()
        with SyncClient(browser, document, "tab") as guest:
            assert coscribe("link", "revoke", link_id, "--data", restored.data).returncode == 0
            assert guest.close_code(seconds=5) == 4401


def test_a_backup_replaces_no_file_unasked_and_never_the_store(backup, tmp_path):
    data, file = backup.with_name("data"), tmp_path / "taken"
    file.write_text("precious")
    for folder, target, force, reason in (
        (data, file, False, "add --force"),
        (data, data / FILE_NAME, True, "not a file that"),
        (data, tmp_path / "absent/file", True, "no folder"),
        (tmp_path / "mistyped", file, True, "no store"),
    ):
        with pytest.raises(Problem, match=reason):
            writing.back_up(folder, "", target, force)
    (tmp_path / FILE_NAME).write_bytes((data / FILE_NAME).read_bytes()[:20_000])
    with pytest.raises(Problem, match="No backup was made"):
        writing.back_up(tmp_path, "", file, force=True)
    assert file.read_text() == "precious"
    assert {each.name for each in tmp_path.iterdir()} == {"taken", FILE_NAME}
    writing.back_up(data, "", file, force=True)
    writing.verify(file)


def test_a_backup_that_cannot_be_trusted_is_refused_before_anything_is_written(backup, tmp_path):
    whole, file = backup.read_bytes(), tmp_path / "file"
    flipped = bytearray(whole)
    flipped[whole.index(b"\x89PNG") + 40] ^= 1
    newer = altered(backup, file, "UPDATE alembic_version SET version_num = '9999'").read_bytes()
    for content, reason in (
        (whole[:-4096], "damaged or cut short"),
        (whole[:-32], "damaged or cut short"),
        (flipped, "damaged or cut short"),
        (b"", "not a backup"),
        ((backup.with_name("data") / FILE_NAME).read_bytes(), "not a backup"),
        (newer, "newer release"),
    ):
        file.write_bytes(content)
        with pytest.raises((Unreadable, Problem), match=reason):
            restore(tmp_path / "data", file)
        assert list(tmp_path.iterdir()) == [file]


def test_a_restore_is_all_or_nothing_and_wants_an_empty_store(backup, tmp_path):
    data = tmp_path / "data"
    orphaned = altered(backup, tmp_path / "file", "UPDATE version SET document_id = 'gone'")
    with pytest.raises(Problem, match="nothing was written"):
        restore(data, orphaned)
    assert query(data, "SELECT * FROM account") == []
    assert restore(data, backup) == 4
    epochs = query(data, "SELECT epoch FROM document ORDER BY id")
    with pytest.raises(Problem, match="not empty"):
        restore(data, backup)
    assert query(data, "SELECT epoch FROM document ORDER BY id") == epochs


def test_a_store_that_has_no_document_yet_is_restored(tmp_path):
    data, file = tmp_path / "data", tmp_path / "file"
    Store(data, url_of(data)).close()
    writing.back_up(data, url_of(data), file, force=False)
    assert restore(tmp_path / "elsewhere", file) == 0


async def test_emptying_the_trash_during_a_backup_does_not_hold_up_other_writes(tmp_path):
    def add(session, name):
        session.add(Account(email=name, name=name, password_hash=""))

    with closing(Store(tmp_path)) as store, closing(sqlite3.connect(tmp_path / FILE_NAME)) as long:
        await store.write(add, "first")
        long.execute("BEGIN").execute("SELECT * FROM account").fetchall()
        erasing = asyncio.create_task(store.erase_deleted())
        await asyncio.sleep(0)
        await store.write(add, "second")
        assert not erasing.done()
        long.rollback()
        await erasing
        assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size == 0


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the size of files.")
async def test_a_disk_too_full_to_empty_the_journal_is_a_failure_of_the_store(tmp_path):
    import resource

    with closing(Store(tmp_path)) as store:
        await store.write(lambda s: s.add(Account(email="a", name="a" * 10**6, password_hash="")))
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, limits[1]))
        try:
            with pytest.raises(StorageFailed):
                await store.erase_deleted()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.skipif(not POSTGRESQL, reason="It needs PostgreSQL.")
@pytest.mark.parametrize("command", ["restore", "move-store"])
def test_a_rich_sqlite_store_reaches_postgresql_whole(backup, tmp_path, command):
    server = Server(tmp_path)
    server.setup_link = None
    rich_store.load(RICH, server.data)
    arguments = [backup] * (command == "restore")
    zone = {"PGTZ": "Europe/Paris"}
    assert coscribe(command, *arguments, "--data", server.data, env=zone).returncode == 0
    with server:
        rich_store.assert_whole(server)
    coscribe("backup", again := tmp_path / "again", "--data", server.data, env=zone)
    times = "SELECT created_at FROM account ORDER BY id"
    assert run_sql(f"sqlite:///{again}", times) == run_sql(f"sqlite:///{backup}", times)
