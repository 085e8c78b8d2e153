import contextlib
import random
import sqlite3
import sys

import pytest

from coscribe.storage.databases import FILE_NAME
from coscribe.storage.log import ENTRIES_PER_SNAPSHOT
from coscribe.workspace import drafts, edits, jobs
from coscribe.workspace.workspace import open_workspace
from coscribe_document.editing.text_changes import Replace
from tests.builders import doc
from tests.sync_client import SyncClient


def query(server, sql, *parameters):
    with contextlib.closing(sqlite3.connect(server.data / FILE_NAME)) as connection:
        return connection.execute(sql, parameters).fetchall()


def test_what_was_confirmed_or_seen_survives_a_kill_in_mid_typing(own_server):
    rng, author = random.Random(1), own_server.person("Author")
    for _ in range(3):
        document = author.create("x\n")
        with SyncClient(author, document, "tab") as typist, SyncClient(author, document) as peer:
            for _ in range(rng.randint(20, 60)):
                typist.type("a")
            typist.until(lambda t=typist: t.saved > 0)
            for _ in range(rng.randint(1, 200)):
                typist.type("a")
            own_server.kill()
            assert typist.close_code() is None
            assert peer.close_code() is None
            own_server.start()
            kept = author.markdown(document).count("a")
            assert kept >= max(typist.saved, peer.markdown().count("a")) > 0


def test_stopping_the_server_commits_what_it_has_received(own_server):
    author = own_server.person("Author")
    document = author.create("Last\n")
    with SyncClient(author, document, "tab") as client:
        client.type(" words")
        client.socket.ping().wait()
        own_server.stop()
    assert own_server.process.returncode == 0
    own_server.start()
    assert author.markdown(document) == "Last words\n"


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_a_full_disk_confirms_and_shows_nothing_then_saves_it_all(own_server):
    import resource

    author = own_server.person("Author")
    document = author.create("Kept\n")
    limit, unlimited = resource.RLIMIT_FSIZE, resource.RLIM_INFINITY
    with SyncClient(author, document, "tab") as typist, SyncClient(author, document) as peer:
        resource.prlimit(own_server.process.pid, limit, (4096, unlimited))
        typist.type(" safe")
        typist.until(lambda: {"type": "unsaved", "code": "storage_failed"} in typist.controls)
        with contextlib.suppress(TimeoutError):
            peer.until(lambda: False, seconds=0.1)
        assert (typist.saved, peer.markdown()) == (0, "Kept\n")
        assert author.get(f"/api/documents/{document}/export").status_code == 503
        resource.prlimit(own_server.process.pid, limit, (unlimited, unlimited))
        typist.until_saved()
        peer.until(lambda: peer.markdown() == "Kept safe\n")
    own_server.kill()
    own_server.start()
    assert author.markdown(document) == "Kept safe\n"


async def test_another_process_is_just_another_writer(server, author):
    document = author.create("On Monday\n")
    with SyncClient(author, document, "tab") as client:
        client.type("Meet ", after="On ")
        client.until_saved()
        async with open_workspace(server.data) as workspace:
            request = edits.Request(await workspace.accounts.find(author.email), document)
            await workspace.edits.make(request, drafts.replacing([Replace("Monday", "Friday")]))
        client.until(lambda: client.markdown() == "On Meet Friday\n")
    log = query(server, "SELECT seq, kind FROM log_entry WHERE document_id = ?", document)
    assert log == [(1, "snapshot"), (2, "typing"), (3, "edit")]


def test_a_long_log_is_folded_into_a_snapshot_and_a_version(server, author, colleague):
    document = author.create("x\n")
    author.share(document, colleague)
    with SyncClient(colleague, document, "tab") as client:
        typed = 0
        versions = []
        while len(versions) < 2:
            client.type("a")
            client.until_saved()
            if (typed := typed + 1) > ENTRIES_PER_SNAPSHOT:
                versions = author.get(f"/api/documents/{document}/versions").json()["versions"]
    assert [each["authors"] for each in versions] == [["Colleague"], ["Author"]]
    assert author.markdown(document) == f"x{'a' * typed}\n"
    seqs = [
        seq for (seq,) in query(server, "SELECT seq FROM log_entry WHERE document_id = ?", document)
    ]
    assert seqs == list(range(versions[0]["seq"], typed + 2))
    ((tree,),) = query(server, "SELECT tree FROM version WHERE id = ?", versions[0]["id"])
    assert jobs.unpack(tree) == doc("x" + "a" * (versions[0]["seq"] - 1))
