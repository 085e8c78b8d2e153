"""Two nodes on PostgreSQL and Redis. Run it under `scripts/with-postgresql`."""

import contextlib
import os
import random
import subprocess
import threading
import time
from types import SimpleNamespace

import psycopg
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from coscribe.sync import wire
from tests.server_process import Person, Server, coscribe
from tests.stores import POSTGRESQL, SQLITE, run_sql, store_settings
from tests.sync_client import RequestClient, SyncClient

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="It needs scripts/with-postgresql.")
KILLS = int(os.environ.get("KILLS", 2))


class OwnRedis:
    def __init__(self, folder):
        self.path = folder / "redis"
        self.url = f"unix://{self.path}"

    def start(self):
        command = ["redis-server", "--port", "0", "--unixsocket", self.path, "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while True:
            with contextlib.suppress(redis.ConnectionError), redis.from_url(self.url) as client:
                return client.ping()
            time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    cache, folders = OwnRedis(tmp_path_factory.mktemp("r")), map(tmp_path_factory.mktemp, "ab")
    cache.start()
    first = next(folders)
    shared = store_settings(first / "data") | {"COSCRIBE_REDIS_URL": cache.url}
    with Server(first, shared) as a:
        here, colleague, b = (
            a.person("Author", admin=True),
            a.person("Colleague"),
            Server(next(folders), shared),
        )
        b.setup_link = None
        with b, contextlib.closing(Person(b.url, here.email, "Author")) as there:
            yield SimpleNamespace(
                a=a, b=b, redis=cache, here=here, there=there, colleague=colleague
            )
    cache.kill()


def test_text_presence_edits_and_rights_cross_between_nodes(nodes):
    document = nodes.here.create("On Monday\n")
    nodes.here.share(document, nodes.colleague)
    with SyncClient(nodes.colleague, document, "tab") as near:
        near.announce({"cursor": 1})
        with SyncClient(nodes.there, document) as far:
            far.until(lambda: near.doc.client_id in far.presence)
            assert far.presence[near.doc.client_id]["user"]["name"] == "Colleague"
            far.announce({"cursor": "forged"}, clock=9, client=near.doc.client_id)
            far.announce({"cursor": 2})
            near.until(lambda: far.doc.client_id in near.presence)
            assert near.presence[near.doc.client_id]["cursor"] == 1
            near.type("Meet ", after="On ")
            far.until(lambda: "Meet" in far.markdown())
            edit = nodes.there.edit(document, ("Monday", "Friday")).json()["id"]
            near.until(lambda: {"type": "edit", "id": edit, "status": "applied"} in near.controls)
            near.until(lambda: near.markdown() == "On Meet Friday\n")
        near.until(lambda: near.presence[far.doc.client_id] is None)
        nodes.there.delete(f"/api/documents/{document}/shares/{nodes.colleague.email}")
        with pytest.raises(ConnectionClosed, match=str(wire.CLOSE_NO_ACCESS)):
            near.until(lambda: False, seconds=10)


def test_requests_may_go_to_each_node_in_turn(nodes):
    document = nodes.here.create("x\n")
    with (
        RequestClient(nodes.here, document, "tab") as client,
        RequestClient(nodes.there, document, "other") as reader,
    ):
        for number, client.person in enumerate([nodes.here, nodes.there] * 4, 1):
            client.type("a")
            assert client.saved == number
            reader.person = nodes.here if number % 3 else nodes.there
            reader.until(lambda n=number: reader.markdown().count("a") == n)


def test_edits_on_two_nodes_at_once_all_land(nodes):
    document = nodes.here.create("\n\n".join(f"Line {n}." for n in range(12)))

    def edit(person, numbers):
        return [person.edit(document, (f"Line {n}.", f"Done {n}.")).status_code for n in numbers]

    other = threading.Thread(target=edit, args=(nodes.there, range(0, 12, 2)))
    other.start()
    assert edit(nodes.here, range(1, 12, 2)) == [201] * 6
    other.join()
    assert nodes.there.markdown(document).count("Done") == 12


def test_a_document_that_a_frozen_node_holds_keeps_no_other_waiting(nodes):
    held, free = nodes.here.create("Held\n"), nodes.here.create("Free\n")
    with SyncClient(nodes.here, held, "one") as one, SyncClient(nodes.here, free, "two") as two:
        with psycopg.connect(nodes.a.env["COSCRIBE_DATABASE_URL"]) as frozen:
            frozen.execute("SELECT 1 FROM document WHERE id = %s FOR NO KEY UPDATE", [held])
            one.type("!")
            two.type("!")
            two.until_saved()
            one.until(lambda: one.controls[-1]["type"] == "unsaved")
        one.until_saved()


def drop_connections(nodes):
    name = nodes.a.env["COSCRIBE_DATABASE_URL"].partition("?")[0].rpartition("/")[2]
    sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = :name"
    run_sql(POSTGRESQL, sql, name=name)


@pytest.mark.parametrize("failure", ["a node is killed", "Redis restarts", "PostgreSQL hangs up"])
def test_a_failure_in_mid_typing_loses_nothing_confirmed_or_seen(nodes, failure):
    rng = random.Random(KILLS)
    fail, recover = {
        "a node is killed": (nodes.a.kill, nodes.a.start),
        "Redis restarts": (nodes.redis.kill, nodes.redis.start),
        "PostgreSQL hangs up": (lambda: drop_connections(nodes), lambda: None),
    }[failure]
    for _ in range(KILLS):
        document = nodes.there.create(title="x")
        with (
            SyncClient(nodes.here, document, "one") as one,
            SyncClient(nodes.there, document, "two") as two,
        ):
            (timer := threading.Timer(rng.uniform(0.05, 0.4), fail)).start()
            left = 20
            while left := left - (not timer.is_alive()):
                with contextlib.suppress(ConnectionClosed):
                    one.type("a")
                    one.until_saved()
                two.type("b")
                two.until_saved()
            stored = nodes.there.markdown(document)
            assert stored.count("a") >= max(one.saved, two.markdown().count("a"))
            assert stored.count("b") == two.number
            two.until(lambda t=two, s=stored: t.markdown() == s)
            recover()
            if failure != "a node is killed":
                one.announce({"cursor": 1})
                one.until(lambda o=one, s=stored: o.markdown() == s)
                two.until(lambda o=one, t=two: o.doc.client_id in t.presence)


def test_one_command_moves_a_sqlite_store_whole(tmp_path, model):
    move = ("move-store", "--data", tmp_path / "data")
    with Server(tmp_path, SQLITE | model.env) as server:
        author = server.person("Author")
        document = author.create("On  __Monday__\n", template="minutes")
        model.edits(("Monday", "Friday"))
        edit = dict(author.chat(document, "Change it to Friday\0"))["edit"]["id"]
        paths = [
            "/api/documents",
            *(f"/api/documents/{document}/{each}" for each in ("export", "versions")),
        ]
        before = [author.get(path).content for path in paths]
        assert "stop the server first" in coscribe(*move).stderr
        server.stop()

        assert coscribe(*move).stdout.startswith("Moved ")
        assert "no SQLite store" in coscribe(*move).stderr
        server.env |= store_settings(server.data)
        server.start()
        assert [author.get(path).content for path in paths] == before
        assert author.thread(document)[0]["text"] == "Change it to Friday\ufffd"
        author.post(f"/api/edits/{edit}/undo").raise_for_status()
        (server.data / "coscribe.moved.sqlite3").rename(server.data / "coscribe.sqlite3")
        assert "not empty" in coscribe(*move).stderr
