"""Whoever may not edit is sent the document as it is, and nothing that was deleted from it."""

import random
import sys

import pytest
from pycrdt import XmlFragment

from coscribe.access.accounts import Accounts
from coscribe.documents import drafts, edits
from coscribe.documents.edits import Edits
from coscribe.sync import wire
from coscribe.sync.batch import merged
from coscribe.sync.redaction import redacted
from coscribe.wiring import open_services
from coscribe_document.crdt.replica import FRAGMENT, Replica, encode, load_doc
from coscribe_document.editing.text_changes import Replace
from tests.builders import doc
from tests.stores import full_disk, using_store
from tests.sync_client import RequestClient, SyncClient

SALARY = "ninety thousand"
TEXT = f"Ann earns {SALARY} a year.\n"
CLEANED = "Ann earns enough a year.\n"


class Listening:
    """Keeps every byte that the server sends."""

    heard = b""

    def _read(self, frame):
        self.heard += frame
        super()._read(frame)


class SocketListener(Listening, SyncClient):
    pass


class RequestListener(Listening, RequestClient):
    pass


@pytest.mark.parametrize("role", ["viewer", "commenter"])
@pytest.mark.parametrize("listener", [SocketListener, RequestListener])
def test_the_first_to_open_a_document_is_sent_no_deleted_text(author, colleague, role, listener):
    document = author.create(TEXT)
    author.edit(document, (SALARY, "enough")).raise_for_status()
    author.share(document, colleague, role)
    with listener(colleague, document, "tab") as reader:
        assert reader.markdown() == CLEANED
        assert b"ninety" not in reader.heard


@pytest.mark.parametrize("role", ["viewer", "commenter"])
def test_an_early_cursor_does_not_replay_the_log(author, colleague, role):
    document = author.create(TEXT)
    author.edit(document, (SALARY, "enough")).raise_for_status()
    author.share(document, colleague, role)
    reader = RequestListener(colleague, document, "tab")
    reader.controls.append({"type": "cursor", "cursor": "0.0"})
    reader.poll().raise_for_status()
    assert reader.markdown() == CLEANED
    assert b"ninety" not in reader.heard


@pytest.mark.parametrize(
    "markdown",
    [
        "See [the pay slip](https://example.org/ninety) here.\n",
        'See **[the pay slip](https://example.org "ninety")** here.\n',
    ],
)
def test_the_address_of_a_deleted_link_is_not_sent(author, colleague, markdown):
    document = author.create(markdown)
    author.edit(document, (markdown.strip(), "See here.")).raise_for_status()
    author.share(document, colleague, "viewer")
    with SyncClient(author, document), SocketListener(colleague, document) as reader:
        assert reader.markdown() == "See here.\n"
        assert b"ninety" not in reader.heard


async def test_a_room_that_lags_behind_the_log_sends_no_deleted_text(
    server, author, colleague, monkeypatch
):
    using_store(server.data, monkeypatch)
    document = author.create(TEXT)
    author.share(document, colleague, "viewer")
    with SyncClient(author, document):
        async with open_services(server.data) as services:
            request = edits.EditRequest(await services[Accounts].find(author.email), document)
            reader = SocketListener(colleague, document)
            await services[Edits].make(request, drafts.replacing([Replace(SALARY, "enough")]))
            with reader:
                reader.until(lambda: reader.markdown() == CLEANED)
    assert b"ninety" not in reader.heard


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_what_is_typed_and_deleted_within_one_commit_is_not_sent(own_server):
    author = own_server.person("Author")
    viewer = own_server.person("Viewer")
    document = author.create("Pay:\n")
    author.share(document, viewer, "viewer")
    with SyncClient(author, document, "tab") as typist, SocketListener(viewer, document) as reader:
        with full_disk(own_server):
            typist.type(f" é😀 {SALARY} 😀 secret")
            start = len("Pay: é😀 ".encode())
            typist.erase(start, start + len(SALARY) + 1)
            typist.until(lambda: {"type": "unsaved", "code": "storage_failed"} in typist.controls)
        reader.until(lambda: reader.markdown() == "Pay: é😀 😀 secret\n")
        typist.type("!")
        reader.until(lambda: reader.markdown() == "Pay: é😀 😀 secret!\n")
        assert b"ninety" not in reader.heard


def test_what_was_typed_and_deleted_offline_is_not_sent(author, colleague):
    document = author.create("Pay:\n")
    author.share(document, colleague, "viewer")
    with SyncClient(author, document) as typist, SocketListener(colleague, document) as reader:
        typed = typist.change(lambda: typist.text().insert(4, f" {SALARY * 20}none"))
        erased = typist.change(lambda: typist.text().__delitem__(slice(5, 305)))
        typist.send(wire.SYNC, wire.STEP_2, merged([typed, erased]))
        reader.until(lambda: reader.markdown() == "Pay: none\n")
        assert b"ninety" not in reader.heard


@pytest.mark.parametrize("seed", range(20))
def test_a_redacted_update_has_the_same_effect(seed):
    rng = random.Random(seed)
    base = encode(doc("Start and end"))
    typist = load_doc([base])
    text = typist.get(FRAGMENT, type=XmlFragment).children[0].children[0]
    updates = []
    subscription = typist.observe(lambda event: updates.append(event.update))
    for _ in range(40):
        shown = "".join(run for run, _ in text.diff())
        edges = sorted(rng.randint(0, len(shown)) for _ in range(2))
        start, stop = (len(shown[:edge].encode()) for edge in edges)
        if rng.random() < 0.3:
            del text[start:stop]
        else:
            text.insert(start, "é😀abc", rng.choice([{}, {"bold": {}}]))
    typist.unobserve(subscription)
    received = Replica([base, redacted(merged(updates))])
    assert received.tree() == Replica([base, *updates]).tree()
