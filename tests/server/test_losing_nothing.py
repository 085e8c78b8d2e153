import contextlib
import os
import random
import subprocess
import sys
import threading

import pytest
from websockets.exceptions import ConnectionClosed

from coscribe.access.accounts import Accounts
from coscribe.documents import drafts, edits, seeds
from coscribe.documents.edits import Edits
from coscribe.storage.log import ENTRIES_PER_SNAPSHOT
from coscribe.sync import wire
from coscribe.wiring import open_services
from coscribe_document.editing.text_changes import Replace
from tests.builders import doc
from tests.server_process import Server
from tests.stores import full_disk, query, using_store
from tests.sync_client import RequestClient, SyncClient

KILLS = int(os.environ.get("KILLS", 2))


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Each test that kills or stops it starts it again."""
    with Server(tmp_path_factory.mktemp("mortal")) as running:
        yield running


def test_what_was_confirmed_or_seen_survives_a_kill_at_any_moment(own_server):
    """The typing is heavy enough for the log to be folded all the time."""
    rng, author = random.Random(KILLS), own_server.person("Author")
    folded = 0
    for _ in range(KILLS):
        document = author.create(title="x")
        with SyncClient(author, document, "tab") as typist, SyncClient(author, document) as peer:
            typist.type("a")
            typist.until_saved()
            killer = threading.Timer(rng.uniform(0, 1.5), own_server.kill)
            killer.start()
            with contextlib.suppress(ConnectionClosed):
                while True:
                    typist.type("a" + "-" * rng.choice([0, 0, 0, 15_000]), after="x")
                    typist.until(lambda t=typist: t.saved > t.number - 5)
                    peer.until(lambda t=typist, p=peer: len(p.text()) > t.saved)
            killer.join()
            assert (typist.close_code(), peer.close_code()) == (None, None)
            own_server.start()
            kept = author.markdown(document).count("a")
            assert kept >= max(typist.saved, peer.markdown().count("a")) > 0
        folded += len(author.get(f"/api/documents/{document}/versions").json()["versions"]) > 1
    assert folded >= KILLS // 10


def test_a_kill_in_the_midst_of_a_compaction_leaves_the_log_whole(own_server):
    author = own_server.person("Author")
    document = author.create("x\n")
    with SyncClient(author, document, "tab") as client:
        for _ in range(3):
            client.type("a")
            client.until_saved()
    dying = (
        "import asyncio, os, pathlib, sys\n"
        "from sqlalchemy import Engine, event\n"
        "from coscribe.documents.versions.service import Versions\n"
        "from coscribe.wiring import open_services\n"
        "async def main():\n"
        "    async with open_services(pathlib.Path(sys.argv[1])) as services:\n"
        "        def die(_c, _u, statement, *_): statement.startswith('DELETE') and os._exit(9)\n"
        "        event.listen(Engine, 'after_cursor_execute', die)\n"
        "        await services[Versions].compact(sys.argv[2])\n"
        "asyncio.run(main())"
    )
    command = [sys.executable, "-c", dying, own_server.data, document]
    assert subprocess.run(command, env=own_server.env).returncode == 9
    entries = "SELECT seq FROM log_entry WHERE document_id = :id"
    assert len(query(own_server.data, entries, id=document)) == 4
    assert author.markdown(document) == "xaaa\n"


def test_stopping_the_server_commits_and_confirms_what_it_has_received(own_server):
    author = own_server.person("Author")
    document = author.create("Last\n")
    with SyncClient(author, document, "tab") as client:
        client.type(" words")
        client.socket.ping().wait()
        own_server.stop()
        assert (client.close_code(), client.saved) == (wire.CLOSE_RESTART, 1)
    assert own_server.process.returncode == 0
    own_server.start()
    assert author.markdown(document) == "Last words\n"


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_a_full_disk_confirms_and_shows_nothing_then_saves_it_all(own_server):
    author = own_server.person("Author")
    document, other = author.create("Kept\n"), author.create("Other\n")
    with SyncClient(author, document, "tab") as typist, SyncClient(author, document) as peer:
        with full_disk(own_server):
            typist.type(" safe")
            typist.until(lambda: {"type": "unsaved", "code": "storage_failed"} in typist.controls)
            with contextlib.suppress(TimeoutError):
                peer.until(lambda: False, seconds=0.1)
            assert (typist.saved, peer.markdown()) == (0, "Kept\n")
            assert author.get(f"/api/documents/{document}/export").status_code == 503
            late = SyncClient(author, document, "late").__enter__()
            with SyncClient(author, other, "other") as elsewhere:
                assert (late.markdown(), elsewhere.markdown()) == ("Kept\n", "Other\n")
        typist.until_saved()
        peer.until(lambda: peer.markdown() == "Kept safe\n")
        with late:
            late.until(lambda: late.markdown() == "Kept safe\n")
    own_server.kill()
    own_server.start()
    assert author.markdown(document) == "Kept safe\n"


def test_undo_works_after_a_restart(own_server):
    author = own_server.person("Author")
    document = author.create("Bring a pen.\n")
    edit = author.edit(document, ("Bring a pen.", "| A |\n|---|\n| 1 |")).json()
    own_server.kill()
    own_server.start()
    assert "| 1 " in author.markdown(document)
    author.post(f"/api/edits/{edit['id']}/undo").raise_for_status()
    assert author.markdown(document) == "Bring a pen.\n"


def test_an_update_sent_again_to_a_failing_disk_is_still_not_saved(own_server):
    author = own_server.person("Author")
    document = author.create("Kept\n")
    with RequestClient(author, document, "tab") as client:
        update = client.change(lambda: client.text().insert(4, " safe"))
        with full_disk(own_server):
            for _ in range(2):
                client.send(wire.NUMBERED_UPDATE, 1, update)
                assert (client.saved, client.controls[-1]["type"]) == (0, "unsaved")
        client.send(wire.NUMBERED_UPDATE, 1, update)
        assert client.saved == 1
    assert author.markdown(document) == "Kept safe\n"


async def test_another_process_is_just_another_writer(server, author, monkeypatch):
    using_store(server.data, monkeypatch)
    document = author.create("On Monday\n")
    with SyncClient(author, document, "tab") as client:
        client.type("Meet ", after="On ")
        client.until_saved()
        async with open_services(server.data) as services:
            request = edits.EditRequest(await services[Accounts].find(author.email), document)
            await services[Edits].make(request, drafts.replacing([Replace("Monday", "Friday")]))
        client.until(lambda: client.markdown() == "On Meet Friday\n")
    log = query(
        server.data,
        "SELECT seq, kind FROM log_entry WHERE document_id = :id ORDER BY seq",
        id=document,
    )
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
        seq
        for (seq,) in query(
            server.data,
            "SELECT seq FROM log_entry WHERE document_id = :id ORDER BY seq",
            id=document,
        )
    ]
    assert seqs == list(range(versions[0]["seq"], typed + 2))
    ((tree,),) = query(server.data, "SELECT tree FROM version WHERE id = :id", id=versions[0]["id"])
    assert seeds.unpack(tree) == doc("x" + "a" * (versions[0]["seq"] - 1))
