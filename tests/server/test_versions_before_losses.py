"""Whatever deletes 200 characters, and any restore, leaves a version that has the text."""

import random
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest
from pycrdt import XmlElement, XmlText

from coscribe.sync import wire
from coscribe.sync.batch import merged
from coscribe_document.tree_json import from_json
from tests.stores import append_typing, full_disk, query
from tests.sync_client import SyncClient

SECTION = (
    " The roof of the east wing leaks whenever the wind turns, and the builder, who came on a dry"
    " day, found nothing wrong with it. We shall ask him back in November, with a ladder and a"
    " bucket, and pay him afterwards."
)
OTHER = (
    "Quite apart from that, six hundred jars of plum jam await labels; volunteers should bring"
    " glue, good humour, several sharp pencils, a thick pullover, and something warm to drink for"
    " everybody else in that draughty scullery."
)
START = "Minutes\n\nEnd\n"


def listed(person, document):
    return person.get(f"/api/documents/{document}/versions").raise_for_status().json()["versions"]


def text_of(person, version):
    content = person.get(f"/api/versions/{version['id']}").raise_for_status().json()["content"]
    return from_json({"type": "doc", "content": content}).plain_text()


def texts(person, document):
    """Of each version, newest first."""
    return [text_of(person, version) for version in listed(person, document)]


def fold(person, document):
    person.post(f"/api/documents/{document}/versions", json={"name": "Now"}).raise_for_status()


def age(server, document, days):
    moment = (datetime.now(UTC) - timedelta(days=days)).strftime("%Y-%m-%d %H:%M:%S")
    statement = "UPDATE version SET created_at = :moment WHERE document_id = :id"
    query(server.data, statement, moment=moment, id=document)


def backspace(client, times):
    for _ in range(times):
        end = len(client.text())
        client.erase(end - 1, end)
        client.until_saved()


@pytest.fixture
def document(author):
    return author.create(START)


@pytest.fixture
def typist(author, document):
    """The author's tab, in which the section has just been typed."""
    with SyncClient(author, document, "tab") as client:
        client.type(SECTION)
        client.until_saved()
        yield client


WRITTEN = [f"Minutes{SECTION}\nEnd", "Minutes\nEnd"]


def test_a_section_that_is_written_and_deleted_is_listed_at_once(author, document, typist):
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    assert texts(author, document) == WRITTEN
    assert listed(author, document)[0]["authors"] == ["Author"]


def test_it_is_kept_by_folding_when_nobody_has_listed_the_versions(author, document, typist):
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    fold(author, document)
    assert texts(author, document) == ["Minutes\nEnd", *WRITTEN]


def test_it_is_kept_once_however_often_the_log_is_read(author, document, typist):
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    first = listed(author, document)
    assert listed(author, document) == first
    fold(author, document)
    assert listed(author, document)[1:] == first
    assert len(first) == 2


def test_an_edit_that_removes_it_or_writes_over_it_keeps_it(author, document, typist):
    author.edit(document, (SECTION.strip(), OTHER)).raise_for_status()
    author.edit(document, (f"Minutes {OTHER}", "Gone")).raise_for_status()
    assert texts(author, document) == [f"Minutes {OTHER}\nEnd", *WRITTEN]


def test_holding_backspace_keeps_one_version_while_a_colleague_types(author, document, typist):
    typist.type(OTHER)
    with SyncClient(author, document, "other") as other:
        for _ in range(len(SECTION + OTHER) // 10):
            backspace(typist, 10)
            other.type("!", block=1)
            other.until_saved()
    assert texts(author, document) == [f"Minutes{SECTION}{OTHER}\nEnd", "Minutes\nEnd"]


def test_backspace_counts_on_across_a_folding_of_the_log(author, document, typist):
    backspace(typist, 120)
    fold(author, document)
    backspace(typist, 90)
    assert WRITTEN[0] in texts(author, document)


def test_corrections_as_one_types_keep_no_version(author, document, typist):
    for _ in range(70):
        typist.type(" wrod")
        typist.until_saved()
        backspace(typist, 3)
    assert len(listed(author, document)) == 1


def test_a_block_that_is_moved_or_retyped_keeps_no_version(author, document, typist):
    def rebuild(kind, old, new):
        text = str(typist.text(old))
        del typist.fragment.children[old]
        typist.fragment.children.insert(new, XmlElement(kind, {}, [XmlText(text)]))

    typist.send_update(typist.change(lambda: rebuild("paragraph", 0, 1)))
    typist.until_saved()
    typist.send_update(typist.change(lambda: rebuild("heading", 1, 1)))
    typist.until_saved()
    author.edit(document, ("# Minutes", "> Minutes")).raise_for_status()
    assert author.markdown(document) == f"End\n\n> Minutes{SECTION}\n"
    assert len(listed(author, document)) == 1


def test_deleting_a_copy_and_then_its_original_keeps_the_text(author, document, typist):
    typist.type(SECTION, block=1)
    typist.until_saved()
    typist.erase(3, 3 + len(SECTION), block=1)
    typist.until_saved()
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    assert texts(author, document) == WRITTEN


def test_a_long_formula_counts_as_text(author, document):
    formula = " + ".join(f"x_{{{number}}}" for number in range(40))
    author.edit(document, ("End", f"End\n\n$$\n{formula}\n$$")).raise_for_status()
    author.edit(document, (f"$$\n{formula}\n$$", "")).raise_for_status()
    assert formula in texts(author, document)[0]


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_a_section_written_and_deleted_within_one_commit_is_kept(own_server):
    author = own_server.person("Author")
    document = author.create(START)
    with SyncClient(author, document, "tab") as typist:
        with full_disk(own_server):
            typist.type(SECTION)
            typist.erase(7, 7 + len(SECTION))
            typist.send(wire.CONTROL, '{"type": "ping"}')
            typist.until(lambda: {"type": "pong"} in typist.controls)
        typist.until_saved()
    assert texts(author, document) == WRITTEN


def test_a_section_written_and_deleted_offline_is_kept(author, document):
    with SyncClient(author, document, "tab") as typist:
        typed = typist.change(lambda: typist.text().insert(7, SECTION))
        erased = typist.change(lambda: typist.text().__delitem__(slice(7, None)))
        typist.send_update(merged([typed, erased]))
        typist.until_saved()
    assert texts(author, document) == WRITTEN


@pytest.mark.parametrize(("days", "is_kept"), [(89, True), (91, False)])
def test_thinning_spares_it_for_90_days(server, author, document, typist, days, is_kept):
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    fold(author, document)
    age(server, document, days)
    author.edit(document, ("End", "The end")).raise_for_status()
    fold(author, document)
    assert (WRITTEN[0] in texts(author, document)) == is_kept


def test_the_90_days_run_from_the_deletion_and_not_from_the_writing(
    server, author, document, typist
):
    fold(author, document)
    author.patch(f"/api/versions/{listed(author, document)[0]['id']}", json={"name": ""})
    age(server, document, 200)
    typist.erase(7, 7 + len(SECTION))
    typist.until_saved()
    fold(author, document)
    assert texts(author, document) == ["Minutes\nEnd", *WRITTEN]
    pinned = "SELECT seq FROM version WHERE document_id = :id AND pinned"
    assert query(server.data, pinned, id=document) == [(2,)]


def test_many_deletions_in_one_log_each_keep_a_version(author, document):
    with SyncClient(author, document, "tab") as typist:
        for number in range(30):
            typist.type(f"{SECTION}{number}")
            typist.until_saved()
            typist.erase(7, len(typist.text()))
            typist.until_saved()
    assert len(listed(author, document)) == 31


def test_no_word_typed_during_restores_is_missing_from_every_version(author, document):
    rng = random.Random(1)
    (first,) = listed(author, document)
    words = [f"word{number}x" for number in range(300)]
    over = threading.Event()

    def keep_restoring():
        while not over.is_set():
            author.post(f"/api/versions/{first['id']}/restore", json={})

    restorer = threading.Thread(target=keep_restoring)
    with SyncClient(author, document, "tab") as typist:
        restorer.start()
        try:
            for word in words:
                typist.type(f" {word}", block=rng.randrange(2))
                typist.until_saved()
        finally:
            over.set()
            restorer.join()
    kept = " ".join([author.markdown(document), *texts(author, document)])
    assert [word for word in words if word not in kept] == []


def test_words_on_their_way_to_a_block_that_a_restore_removes_are_kept(server, author, document):
    (first,) = listed(author, document)
    author.edit(document, ("End", "End\n\n> Quoted")).raise_for_status()
    with SyncClient(author, document) as typist:
        quoted = typist.fragment.children[2].children[0].children[0]
        late = typist.change(lambda: quoted.insert(6, " just too late"))
    author.post(f"/api/versions/{first['id']}/restore", json={}).raise_for_status()
    # As a room does that has not heard of the restore yet, on this node or another.
    append_typing(server, document, late)
    assert author.markdown(document) == START
    assert "Minutes\nEnd\nQuoted just too late" in texts(author, document)


@pytest.mark.parametrize("removed", ["Gone", "> Gone"])
def test_words_that_reach_a_room_after_it_has_heard_of_the_restore_are_kept(
    author, colleague, document, removed
):
    author.share(document, colleague, "viewer")
    (first,) = listed(author, document)
    author.edit(document, ("Minutes", f"Notes\n\n{removed}")).raise_for_status()
    with SyncClient(author, document, "tab") as typist, SyncClient(colleague, document) as viewer:
        text = typist.fragment.children[1]
        while not isinstance(text, XmlText):
            text = text.children[0]
        late = [typist.change(lambda key=key: text.insert(len(text), key)) for key in " too late"]
        author.post(f"/api/versions/{first['id']}/restore", json={}).raise_for_status()
        fold(author, document)
        with SyncClient(author, document, "other") as other:
            other.type(" of the meeting that was held in March")
            other.until_saved()
        for update in late:
            typist.send_update(update)
            typist.until_saved()
        typist.type("!", block=1)
        viewer.until(lambda: "End!" in viewer.markdown())
        assert viewer.markdown() == author.markdown(document)
    assert any("Gone too late" in version for version in texts(author, document))
