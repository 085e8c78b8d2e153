"""Yjs counts an emoji as two units, and copies disagree for good about a change between them."""

import pytest
from websockets.exceptions import ConnectionClosed

from coscribe.sync import wire
from coscribe.sync.batch import merged
from coscribe.sync.update_scan import read_clocks
from tests.sync_client import SyncClient

STRANGER = 7
"""The id of a Yjs client whose updates are written out here, since pycrdt cannot make them."""
BETWEEN = b"\xc4"
MARK_BETWEEN = b"\xc6"


def insertion(client, clock):
    """A letter typed just before that unit of the client's."""
    place = wire.encode(client, clock - 1, client, clock)
    return wire.encode(1, 1, STRANGER, 0) + BETWEEN + place + wire.encode("X", 0)


def long_insertion(client, clock):
    place = wire.encode(client, clock - 1, client, clock)
    return wire.encode(1, 1, STRANGER, 0) + BETWEEN + place + wire.encode("é" * 100_000, 0)


def bold(client, clock):
    place = wire.encode(client, clock - 1, client, clock)
    return wire.encode(1, 1, STRANGER, 0) + MARK_BETWEEN + place + wire.encode("bold", "{}", 0)


def deletion_from(client, clock):
    return wire.encode(0, 1, client, 1, clock, 2)


def deletion_up_to(client, clock):
    return wire.encode(0, 1, client, 1, clock - 2, 2)


CHANGES = [insertion, long_insertion, bold, deletion_from, deletion_up_to]
TEXT = "ab😀cd 1900"
SECOND_HALF = 3


def assert_refused(author, document, update, expected):
    with SyncClient(author, document, "tab") as good, SyncClient(author, document) as bad:
        bad.send_update(update)
        with pytest.raises(ConnectionClosed, match="inside a character"):
            bad.until(lambda: False)
        good.type("!")
        good.until_saved()
        assert good.markdown() == author.markdown(document) == f"{expected}!\n"


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_inside_an_emoji_is_refused_and_the_others_type_on(author, change):
    document = author.create("x\n")
    with SyncClient(author, document, "tab") as typist:
        typist.type(TEXT)
        typist.until_saved()
    assert_refused(author, document, change(typist.doc.client_id, SECOND_HALF), f"x{TEXT}")


def test_an_emoji_that_was_stored_before_the_room_opened_is_guarded_too(author):
    document = author.create(f"{TEXT}\n")
    with SyncClient(author, document) as reader:
        (seed,) = read_clocks(reader.doc.get_state())
    # The paragraph and its text are the first two units.
    assert_refused(author, document, deletion_from(seed, 2 + SECOND_HALF), TEXT)


def test_an_emoji_that_an_edit_wrote_is_guarded_too(author):
    document = author.create("x\n")
    with SyncClient(author, document) as reader:
        (seed,) = read_clocks(reader.doc.get_state())
        author.edit(document, ("x", TEXT)).raise_for_status()
        reader.until(lambda: "1900" in reader.markdown())
        (editor,) = read_clocks(reader.doc.get_state()).keys() - {seed}
    assert_refused(author, document, insertion(editor, SECOND_HALF), TEXT)


def test_an_update_cannot_bring_an_emoji_and_cut_it_at_once(author):
    document = author.create("x\n")
    with SyncClient(author, document) as typist:
        typed = typist.change(lambda: typist.text().insert(1, TEXT))
    update = merged([typed, insertion(typist.doc.client_id, SECOND_HALF)])
    assert_refused(author, document, update, "x")


@pytest.mark.parametrize("change", [insertion, bold, deletion_from, deletion_up_to])
@pytest.mark.parametrize("clock", [SECOND_HALF - 1, SECOND_HALF + 1])
def test_a_change_on_either_side_of_an_emoji_is_taken(author, change, clock):
    document = author.create("x\n")
    with SyncClient(author, document, "tab") as typist:
        typist.type(TEXT)
        typist.send_update(change(typist.doc.client_id, clock))
        typist.until_saved()
    assert author.markdown(document) != f"x{TEXT}\n"
