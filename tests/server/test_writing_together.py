import random
import re
import socket

import pytest
from pycrdt import Array, XmlElement, XmlText

from coscribe.sync import update_scan, wire
from tests.stores import append_typing
from tests.sync_client import SyncClient


def test_typing_reaches_the_others_and_the_export(author, colleague):
    document = author.create("Bonjour\n")
    author.share(document, colleague)
    with SyncClient(author, document, "tab") as ours, SyncClient(colleague, document) as stock:
        ours.type(" à tous")
        stock.until(lambda: "tous" in stock.markdown())
        stock.type(" 🙂")
        ours.until(lambda: "🙂" in ours.markdown())
        assert author.markdown(document) == "Bonjour à tous 🙂\n"
        assert stock.controls == []


def test_a_sync_holds_all_that_was_committed_before_it_was_asked_for(server, author):
    document = author.create("a\n")
    with SyncClient(author, document) as writer, SyncClient(author, document, "tab") as present:
        for letter in "bcd":
            update = writer.change(lambda letter=letter: writer.text().insert(0, letter))
            append_typing(server, document, update)
            present.settle()
            assert present.markdown() == writer.markdown()
        append_typing(server, document, writer.change(lambda: writer.text().insert(0, "e")))
        with SyncClient(author, document) as newcomer:
            assert newcomer.markdown() == "edcba\n"


def test_the_title_follows_the_typing(author):
    document = author.create(title="Minutes")
    with SyncClient(author, document, "tab") as client:
        client.type(" of March")
        client.until_saved()
    assert author.get("/api/documents").json()["documents"][0]["title"] == "Minutes of March"


def test_an_update_is_not_confirmed_while_one_that_it_needs_is_missing(author):
    document = author.create("a\n")
    with SyncClient(author, document, "tab") as client:
        first = client.change(lambda: client.text().insert(1, "bc"))
        client.send_update(client.change(lambda: client.text().__delitem__(slice(1, 2))))
        client.send_update(client.change(lambda: client.text().insert(2, "d")))
        client.settle()
        client.settle()
        assert client.saved == 0
        client.send_update(first)
        client.until_saved()
    assert author.markdown(document) == "acd\n"


@pytest.mark.parametrize("seed", range(5))
def test_updates_in_any_order_and_twice_over_converge(author, seed):
    rng, document = random.Random(seed), author.create("x\n")
    with SyncClient(author, document, "one") as one, SyncClient(author, document, "two") as two:
        sent = []
        for client in (one, two) * 15:
            at = rng.randint(0, len(client.text()))
            sent.append((client, client.change(lambda c=client, at=at: c.text().insert(at, "ab"))))
        for client, update in rng.sample(sent * 2, 60):
            client.send_update(update)
        for client in (one, two, one):
            client.until_saved()
            client.until(lambda c=client: len(c.text()) == 61)
        assert one.markdown() == two.markdown() == author.markdown(document)


def test_a_merge_that_removes_every_block_is_given_a_paragraph(author):
    document = author.create("One\n\nTwo\n")
    with SyncClient(author, document) as one, SyncClient(author, document) as two:
        for index, client in enumerate((one, two)):
            client.send_update(
                client.change(lambda c=client, i=index: c.fragment.children.__delitem__(i))
            )
        one.until(lambda: str(one.fragment) == "<paragraph></paragraph>")


def test_presence_carries_the_accounts_name_and_ends_with_the_socket(author, colleague):
    document = author.create()
    author.share(document, colleague, "viewer")
    with SyncClient(author, document) as watcher:
        with SyncClient(colleague, document) as visitor:
            own, other = visitor.doc.client_id, watcher.doc.client_id
            watcher.announce({"cursor": "mine"})
            visitor.until(lambda: other in visitor.presence)
            visitor.announce({"cursor": "forged"}, clock=9, client=other)
            visitor.announce({"user": {"name": "Author"}, "cursor": 3})
            watcher.until(lambda: own in watcher.presence)
            assert watcher.presence[own]["user"]["name"] == "Colleague"
            assert watcher.presence[other]["cursor"] == "mine"
        watcher.until(lambda: watcher.presence[own] is None)


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"schema": 2}, wire.CLOSE_OTHER_SCHEMA),
        ({"epoch": "old"}, wire.CLOSE_OTHER_EPOCH),
        ({"account": "another"}, wire.CLOSE_SIGNED_OUT),
    ],
)
def test_an_editor_of_another_schema_epoch_or_account_never_syncs(author, hello, code):
    client = SyncClient(author, author.create("Text"), "tab", **hello)
    assert (client.close_code(), client.controls) == (code, [])


def nest(parent, levels):
    for _ in range(levels):
        parent = parent.children.append(XmlElement("blockquote"))
    return parent


def deep_attribute(client):
    value = []
    for _ in range(50):
        value = [value]
    client.fragment.children[0].attributes["level"] = value


BAD_UPDATES = {
    "noise": lambda c: b"\x05\xff\xff\x01garbage",
    "cut short": lambda c: c.change(lambda: c.text().insert(0, "some words"))[:-6],
    "deep elements": lambda c: c.change(lambda: nest(c.fragment, 500)),
    "deep attribute": lambda c: c.change(lambda: deep_attribute(c)),
    "unknown node": lambda c: c.change(lambda: c.fragment.children.append(XmlElement("video"))),
    "unknown mark": lambda c: c.change(lambda: c.text().format(0, 2, {"textStyle": {}})),
    "another root": lambda c: c.change(lambda: c.doc.get("other", type=Array).append(1)),
}


@pytest.mark.parametrize("kind", BAD_UPDATES)
def test_a_bad_update_closes_its_socket_and_harms_no_one(author, kind):
    document = author.create("Safe\n")
    with SyncClient(author, document, "tab") as good, SyncClient(author, document) as bad:
        bad.send_update(BAD_UPDATES[kind](bad))
        assert bad.close_code() == wire.CLOSE_REFUSED
        good.type(" and sound")
        good.until_saved()
    assert author.markdown(document) == "Safe and sound\n"


def test_nesting_cannot_pass_the_limit_in_small_steps(author):
    document, inner = author.create("Safe\n"), []
    with SyncClient(author, document, "tab") as client:
        client.send_update(client.change(lambda: inner.append(nest(client.fragment, 60))))
        client.until_saved()
        client.send_update(client.change(lambda: nest(inner[0], 60)))
        assert client.close_code() == wire.CLOSE_REFUSED
    with SyncClient(author, document) as fresh:
        assert str(fresh.fragment).count("<blockquote>") == 60


MISPLACED = {
    "a row outside a table": lambda c: c.fragment.children.append(XmlElement("tableRow")),
    "a row in a large paste": lambda c: (
        c.text().insert(0, "a" * 200_000),
        c.fragment.children.append(XmlElement("tableRow")),
    ),
    "loose text": lambda c: c.fragment.children.append(XmlText("loose")),
    "a block in a paragraph": lambda c: c.fragment.children[0].children.append(XmlElement("table")),
    "an object in a text": lambda c: c.text().insert_embed(0, XmlElement("image")),
}


@pytest.mark.parametrize("kind", MISPLACED)
def test_a_node_out_of_its_place_is_refused(author, kind):
    document = author.create("Safe\n")
    with SyncClient(author, document) as bad:
        bad.send_update(bad.change(lambda: MISPLACED[kind](bad)))
        assert bad.close_code() == wire.CLOSE_REFUSED
    assert author.markdown(document) == "Safe\n"


def test_a_large_update_and_those_behind_it_go_in_even_if_their_sender_leaves_at_once(author):
    document = author.create("x\n")
    with SyncClient(author, document) as client:
        client.type("a" * 100_000)
        client.type("b")
    assert author.markdown(document) == f"x{'a' * 100_000}b\n"


def test_a_reader_that_stalls_delays_no_one_and_is_brought_level_when_it_reads_again(author):
    document, rng = author.create("x\n"), random.Random(1)
    with (
        SyncClient(author, document, "tab") as typist,
        SyncClient(author, document, max_queue=1) as slow,
    ):
        slow.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
        for _ in range(rounds := 40):
            typist.send_update(
                typist.change(lambda: typist.text().__delitem__(slice(1, None)))
                if len(typist.text()) > 1
                else b"\0\0"
            )
            typist.type(rng.randbytes(150_000).hex())
            typist.until_saved()
        slow.until(lambda: str(slow.text()) == str(typist.text()))
        assert slow.updates < rounds
        typist.type("!")
        slow.until(lambda: str(slow.text()).endswith("!"))


def test_the_quick_reading_of_a_keystroke_agrees_with_the_full_one(monkeypatch):
    rng, updates = random.Random(3), []
    for _ in range(3000):
        client, clock = rng.choice([1, 2**31 + 5]), rng.choice([0, 5, 200, 70_000])
        info, count = rng.choice([(0x44, 1), (0x84, 1), (0xC4, 2)])
        sides = [
            n
            for _ in range(count)
            for n in (
                rng.choice([client, 9]),
                clock + rng.randint(0, 3) * rng.choice([-1, 1]) * bool(clock),
            )
        ]
        updates.append(
            wire.encode(1, 1, client, clock) + bytes([info]) + wire.encode(*sides, "a", 0)
        )
    assert all(map(update_scan._KEYSTROKE.fullmatch, updates))
    quick = list(map(update_scan.scan, updates))
    monkeypatch.setattr(update_scan, "_KEYSTROKE", re.compile(b"(?!)"))
    assert quick == list(map(update_scan.scan, updates))
