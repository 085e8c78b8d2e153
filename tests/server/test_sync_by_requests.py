import threading
from concurrent.futures import ThreadPoolExecutor, wait

from coscribe.sync import wire
from tests.sync_client import RequestClient, SyncClient


def test_text_presence_and_an_own_edit_all_travel_by_requests(author):
    document = author.create("On Monday\n")
    with SyncClient(author, document) as peer, RequestClient(author, document, "tab") as client:
        client.type("Meet ", after="On ")
        assert client.saved == 1
        client.announce({"cursor": 3})
        peer.until(lambda: "Meet" in peer.markdown() and client.doc.client_id in peer.presence)
        client.poll()
        update = peer.change(lambda: peer.text().insert(len(peer.text()), "!"))
        threading.Timer(0.2, peer.send_update, [update]).start()
        client.poll()
        assert client.markdown() == "On Meet Monday!\n"
        edit = author.edit(document, ("Monday", "Friday"), tab="tab").json()["id"]
        peer.announce({"cursor": 1})
        client.until(lambda: client.own_edits and peer.doc.client_id in client.presence)
        assert (client.markdown(), client.own_edits) == ("On Meet Friday!\n", [edit])
        assert {"type": "edit", "id": edit, "status": "applied"} in client.controls
        peer.socket.close()
        client.until(lambda: client.presence[peer.doc.client_id] is None)


def test_a_request_obeys_the_role_and_the_epoch_and_a_wait_ends_with_the_share(author, colleague):
    document = author.create("Text\n")
    author.share(document, colleague, "viewer")
    with RequestClient(colleague, document, "tab", epoch="old") as stale:
        assert [each["code"] for each in stale.controls] == [wire.CLOSE_OTHER_EPOCH]
    with RequestClient(colleague, document, "tab") as reader, ThreadPoolExecutor(1) as pool:
        reader.type("Mine")
        assert (len(reader.denials), reader.saved) == (1, 0)
        waiting = pool.submit(reader.poll)
        author.delete(f"/api/documents/{document}/shares/{colleague.email}")
        author.edit(document, ("Text", "Secret"))
        assert b"Secret" not in waiting.result().content


def test_an_update_with_no_number_is_answered_only_once_it_is_saved(author):
    document = author.create("x\n")
    with RequestClient(author, document, "tab") as client, ThreadPoolExecutor(1) as pool:
        first, second = (client.change(lambda t=text: client.text().insert(1, t)) for text in "ba")
        early = pool.submit(client.send, wire.SYNC, wire.UPDATE, second)
        assert not wait([early], 0.3).done
        client.send(wire.SYNC, wire.UPDATE, first)
        early.result()
    assert author.markdown(document) == "xab\n"


def test_asking_many_times_over_gets_the_document_once(author):
    document = author.create("word " * 2000)
    asked = [wire.encode(wire.SYNC, wire.STEP_1, b"\0")] * 100
    assert len(author.post(f"/sync/{document}", content=wire.encode(*asked)).content) < 25_000
