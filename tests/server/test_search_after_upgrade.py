"""A store that an earlier release indexed is indexed again, and is searched meanwhile."""

from contextlib import closing

from coscribe.access.accounts import Accounts
from coscribe.features.search import indexing
from coscribe.features.search.service import Search
from coscribe.wiring import open_services
from tests import rich_store
from tests.gated_server import eventually
from tests.server.test_upgrading import server_on
from tests.server_process import Person
from tests.stores import query, using_store

VECTORS = "SELECT id, vector FROM passage WHERE model = 'paid' ORDER BY id"


async def test_words_are_found_at_once_and_phrases_once_the_server_has_run(tmp_path, monkeypatch):
    server = server_on(rich_store.DUMPS / "0004.sql", tmp_path)
    query(server.data, "UPDATE passage SET model = 'paid', vector = :vector", vector=b"\1\2")
    vectors = query(server.data, VECTORS)
    query(server.data, "UPDATE project_share SET role = 'viewer'")

    using_store(server.data, monkeypatch)
    monkeypatch.setattr(indexing, "_MOST_OUTDATED_AWAITED", 0)
    async with open_services(server.data) as services:
        viewer = await services[Accounts].find("colleague@example.org")
        by_words = await services[Search].documents(viewer, "euros chaudière")
        by_comment = await services[Search].documents(viewer, '"the next one"')
    assert [result["title"] for result in by_words["results"]] == ["Chauffage"]
    assert by_words["unindexed"] == 3
    assert [result["title"] for result in by_comment["results"]] == ["Minutes"]

    with server, closing(Person(server.url, "colleague@example.org", "Colleague")) as colleague:
        eventually(lambda: not query(server.data, "SELECT 1 FROM document WHERE index_version = 0"))
        assert [result["title"] for result in colleague.search('"48 300 euros"')] == ["Chauffage"]
    assert query(server.data, VECTORS) == vectors != []
