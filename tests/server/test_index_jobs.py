"""Indexing runs as jobs, and search answers whatever becomes of them."""

import pytest

from tests.gated_server import eventually
from tests.rich_store import got
from tests.server_process import Server
from tests.stores import POSTGRESQL, full_disk, query


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("indexing")) as running:
        yield running


def changed(person, before, after):
    document = person.create(before)
    person.edit(document, (before, after)).raise_for_status()
    return document


def found(person, words):
    eventually(lambda: not got(person, f"search?q={words}")["unindexed"])
    return [result["id"] for result in person.search(words)]


def test_a_quiet_document_is_indexed_with_no_search_and_leaves_no_job(server, author):
    document = changed(author, "Monday", "Narwhal")
    server.stop()
    query(server.data, "UPDATE document SET updated_at = '2020-01-01 00:00:00.000000'")
    server.start()
    passages = "SELECT 1 FROM passage WHERE document_id = :id AND text = 'Narwhal'"
    eventually(lambda: query(server.data, passages, id=document))
    eventually(lambda: not query(server.data, "SELECT 1 FROM job"))


def test_a_damaged_document_is_tried_again_only_when_it_changes(server, author):
    document = changed(author, "Monday", "Okapi")
    last = "document_id = :id AND seq = 2"
    ((sound,),) = query(server.data, f"SELECT data FROM log_entry WHERE {last}", id=document)
    damage = f"UPDATE log_entry SET data = :update WHERE {last}"
    query(server.data, damage, id=document, update=b"\xff\xff")
    with server.crash_expected() as logged:
        assert found(author, "okapi") == []
        server.stop()
        server.start()
        assert found(author, "okapi") == []
    assert logged[0].count(f"The document {document} cannot be indexed") == 1
    assert got(author, "jobs") == {"jobs": []}

    query(server.data, damage, id=document, update=bytes(sound))
    author.edit(document, ("Okapi", "Okapi calf")).raise_for_status()
    assert found(author, "okapi") == [document]


@pytest.mark.skipif(bool(POSTGRESQL), reason="Its stand-in for a full disk refuses typing alone.")
def test_search_answers_while_the_disk_is_full_and_catches_up_afterwards(server, colleague):
    indexed = colleague.create("Tapir")
    behind = changed(colleague, "Monday", "Tapir")
    with full_disk(server):
        answer = got(colleague, "search?q=tapir")
    assert ([result["id"] for result in answer["results"]], answer["unindexed"]) == ([indexed], 1)
    assert set(found(colleague, "tapir")) == {indexed, behind}
