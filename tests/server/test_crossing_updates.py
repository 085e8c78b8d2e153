"""Two updates that cross: guards refuse the later one, and text that has none is recovered."""

import asyncio
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from coscribe.access.accounts import Accounts
from coscribe.documents import drafts
from coscribe.documents.edits import EditRequest, Edits
from coscribe.features.library.creating import NewDocuments
from coscribe.storage import log
from coscribe.storage.store import Store
from coscribe.sync import wire
from coscribe.sync.guards import Guard, PatchGuard
from coscribe.sync.rooms import Rooms
from coscribe.wiring import open_services
from coscribe_document.crdt.replica import Replica, load_doc
from coscribe_document.editing.text_changes import Replace
from coscribe_document.markdown import read_markdown
from tests.stores import using_store
from tests.sync_client import RequestClient, SyncClient, open_socket

MINUTES = "First.\n\nThe vote is on Monday.\n"


@pytest.fixture
def document(author, colleague):
    made = author.create(MINUTES)
    author.share(made, colleague)
    return made


def recovered(person, document):
    listed = person.get(f"/api/documents/{document}/recovered").raise_for_status().json()
    return [kept["text"] for kept in listed["recovered"]]


def told(client, kind):
    return [control for control in client.controls if control["type"] == kind]


def seen_by(client):
    client.until(lambda: told(client, "seq"))
    return max(control.get("seq", 0) for control in client.controls)


def ids_of(doc):
    """Every id that a CRDT holds, as a guard lists them."""
    reader = wire.Reader(doc.get_state())
    runs = [(reader.number(), 0, reader.number()) for _ in range(reader.number())]
    return wire.encode(*(number for run in runs for number in run))


def send_guarded(client, action, standing=b"", undisturbed=b""):
    client.number += 1
    update = client.change(action)
    client.send(wire.GUARDED_UPDATE, client.number, seen_by(client), standing, undisturbed, update)


def delete_vote(client):
    del client.fragment.children[1]


@pytest.mark.parametrize("kind", [SyncClient, RequestClient])
def test_typing_is_refused_if_what_it_stands_on_was_deleted(author, colleague, document, kind):
    with kind(author, document, tab="mine", guards=True) as mine:
        with SyncClient(colleague, document) as theirs:
            theirs.send_update(theirs.change(lambda: delete_vote(theirs)))
            theirs.settle()
        send_guarded(mine, lambda: mine.text(1).insert(0, "Late "), ids_of(mine.doc))
        mine.until(lambda: told(mine, "stale"))
        assert mine.saved == 0
    assert author.markdown(document) == "First.\n"


def test_what_follows_a_refused_update_is_dropped_until_the_client_catches_up(
    author, colleague, document
):
    with SyncClient(author, document, tab="mine", guards=True) as mine:
        with SyncClient(colleague, document) as theirs:
            theirs.type(" Late", block=1)
            theirs.settle()
        send_guarded(mine, lambda: delete_vote(mine), undisturbed=ids_of(mine.doc))
        send_guarded(mine, lambda: mine.text().__delitem__(0))
        mine.settle()
        assert (len(told(mine, "stale")), mine.saved) == (1, 0)
        assert author.markdown(document) == "First.\n\nThe vote is on Monday. Late\n"
        send_guarded(mine, lambda: mine.text().insert(0, "Th"), ids_of(mine.doc))
        mine.until_saved()
    assert author.markdown(document).startswith("FThirst.")


def test_a_guard_is_not_broken_by_the_updates_of_its_own_tab(author, document):
    with SyncClient(author, document, tab="mine", guards=True) as mine:
        everything = ids_of(mine.doc)
        for _ in range(3):
            send_guarded(mine, lambda: mine.text().__delitem__(0), everything, everything)
        mine.until_saved()
    assert author.markdown(document).startswith("st.")


def test_an_edit_breaks_a_guard_too(author, document):
    with SyncClient(author, document, tab="mine", guards=True) as mine:
        author.edit(document, ("The vote", "## The vote")).raise_for_status()
        send_guarded(mine, lambda: mine.text(1).insert(0, "Late "), ids_of(mine.doc))
        with suppress(ConnectionClosed):  # The room may have taken it before it knew of the edit.
            mine.until(lambda: told(mine, "stale"))
        assert mine.saved == 0


def test_what_a_stock_client_types_in_a_deleted_block_goes_back_to_it(author, colleague, document):
    with SyncClient(author, document) as late, SyncClient(colleague, document) as other:
        other.send_update(other.change(lambda: delete_vote(other)))
        other.settle()
        late.type(" Bring a pen é😀.", block=1)
        late.settle()
    assert recovered(author, document) == [" Bring a pen é😀."]
    assert recovered(colleague, document) == []


def test_saved_words_that_a_stock_client_deletes_unseen_go_back_to_their_author(
    author, colleague, document
):
    with SyncClient(author, document) as typist, SyncClient(colleague, document) as late:
        for key in " Yes":
            typist.type(key, block=1)
            typist.settle()
        late.send_update(late.change(lambda: delete_vote(late)))
        late.settle()
    assert recovered(author, document) == [" Yes"]
    assert recovered(colleague, document) == []


def test_what_was_deleted_on_purpose_is_not_recovered(author, document):
    with SyncClient(author, document) as client:
        client.type(" Yes", block=1)
        client.send_update(client.change(lambda: delete_vote(client)))
        client.settle()
    assert recovered(author, document) == []


def test_a_stock_client_that_returns_is_asked_for_its_words_first(author, document):
    with SyncClient(author, document) as earlier, closing(open_socket(author, document)) as socket:
        socket.send(wire.encode(wire.SYNC, wire.STEP_1, earlier.doc.get_state()))
        assert socket.recv(30)[:2] == bytes((wire.SYNC, wire.STEP_1))


def test_recovered_text_is_kept_once_and_is_its_author_s_alone(author, colleague, document):
    blocks = '[{"type": "paragraph", "content": [{"type": "text", "text": "Late"}]}]'
    with SyncClient(author, document, tab="mine", guards=True) as mine:
        for mine.number in (1, 2):
            mine.send(wire.RECOVERED_TEXT, mine.number, "7:1", blocks)
            mine.until_saved()
        mine.send(wire.RECOVERED_TEXT, 3, "7:1", blocks.replace("Late", "Later"))
        mine.until(lambda: mine.saved == 3)
        mine.send(wire.RECOVERED_TEXT, 4, "7:2", '[{"type": "script"}]')
        assert mine.close_code() == wire.CLOSE_REFUSED
    kept, _ = author.get(f"/api/documents/{document}/recovered").json()["recovered"]
    assert colleague.delete(f"/api/recovered/{kept['id']}").status_code == 404
    assert author.delete(f"/api/recovered/{kept['id']}").status_code == 204
    assert recovered(author, document) == ["Later"]


class Listener:
    """The link of a member that is in the test's own process."""

    congested = False

    def __init__(self):
        self.closed = asyncio.get_running_loop().create_future()

    def send(self, frame):
        pass

    def close(self, code, reason):
        self.closed.set_result(code)


@pytest.fixture
async def at_hand(tmp_path, monkeypatch):
    """Services in this process, a person, their document, and a copy of its CRDT."""
    using_store(tmp_path, monkeypatch)
    async with open_services(tmp_path) as services, asyncio.timeout(60):
        person = await services[Accounts].add("someone@example.org", "a long password")
        made = (await services[NewDocuments].create(person, MINUTES, ""))["id"]
        stored = [entry.data for entry in await services[Store].read(log.after, made)]
        yield services, person, made, stored


def patch(stored, markdown):
    return Replica(stored).patch(read_markdown(markdown).tree)


async def text_of(services, person, document):
    return (await services[Edits].page(person, document)).text


async def test_typing_is_not_logged_after_an_entry_that_its_room_had_not_seen(at_hand):
    services, person, made, stored = at_hand
    everything = ids_of(load_doc(stored))
    link = Listener()
    async with services[Rooms].join(person, made, link) as (room, member):
        heading = log.New(made, patch(stored, MINUTES.replace("The", "## The")), [])
        await services[Store].write(log.append, log.TYPING, heading)
        typing = patch(stored, MINUTES.replace("Monday", "Monday at noon"))
        room.receive_update(member, typing, 1, Guard(1, everything, b""))
        assert (await link.closed, member.confirmed) == (wire.CLOSE_RESTART, 0)
    assert [entry.seq for entry in await services[Store].read(log.after, made)] == [1, 2]


async def test_an_edit_is_worked_out_again_if_typing_reaches_the_log_first(at_hand, monkeypatch):
    services, person, made, stored = at_hand
    typing = [log.New(made, patch(stored, MINUTES.replace("Monday.", "Monday. Late")), [])]

    async def write(query, *given):
        if typing:
            await real_write(log.append, log.TYPING, typing.pop())
        return await real_write(query, *given)

    real_write = services[Store].write
    monkeypatch.setattr(services[Store], "write", write)
    await services[Edits].make(
        EditRequest(person, made), drafts.replacing([Replace("The", "## The")])
    )
    assert await text_of(services, person, made) == "First.\n\n## The vote is on Monday. Late\n"


def test_a_typo_that_is_mended_in_another_paragraph_does_not_cross_an_edit():
    stored = [Replica().patch(read_markdown(MINUTES).tree)]
    stored.append(patch(stored, MINUTES.replace("First.", "First words.")))
    editor = Replica(stored)
    heading = editor.patch(read_markdown("First words.\n\n## The vote is on Monday.\n").tree)
    guard = PatchGuard(heading, editor.tombstones())
    assert not guard.is_broken_by(patch(stored, MINUTES.replace("First.", "First things.")))
    assert guard.is_broken_by(patch(stored, "First words.\n\nThe vote is on Monday too.\n"))
