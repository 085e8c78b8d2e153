"""kill -9 at each step of a run leaves all of it or none, and the run goes on."""

import sys
import threading
from contextlib import suppress

import httpx
import pytest

from tests.runs import followed, order, renaming, settle, started
from tests.server_process import Server
from tests.stores import query

# The real server, which kills itself once at each point that a file names.
FRAGILE = f"""#!{sys.executable}
import os, pathlib, signal
from coscribe.assistant.runs import queries
from coscribe.cli.main import main
from coscribe.jobs import runner
from coscribe.tools.actions import Announcer

def dying_at(point, real):
    def run(*given):
        file = pathlib.Path(__file__).with_name(point)
        if file.exists():
            file.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return real(*given)
    return run

queries.end = dying_at("in the landing", queries.end)
Announcer.tell = dying_at("after the commit", Announcer.tell)
queries.action_as_seen = dying_at("in the accepting", queries.action_as_seen)
runner.LEASE_SECONDS, runner.RENEWAL_SECONDS = 4, 0.5
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def server(tmp_path, model):
    command = tmp_path / "fragile"
    command.write_text(FRAGILE)
    command.chmod(0o700)
    with Server(tmp_path, model.env, command=str(command)) as running:
        yield running


def stored(server):
    """Counts the edits, the entries that they have in the log, the documents and the tags."""
    tables = ("edit", "log_entry WHERE kind = 'edit'", "document", "tag")
    return [query(server.data, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def test_a_run_that_is_killed_at_every_step_lands_once_and_whole(server, author, model, tmp_path):
    orders = [author.create(order(number)) for number in range(3)]
    steps = [
        [("read_document", {"document_id": orders[1]}), *renaming(orders[:1])],
        [*renaming(orders[1:]), ("tag_document", {"document_id": orders[1], "add": ["Paid"]})],
        [("create_document", {"markdown": "We buy bread [1]."})],
        [],
    ]
    reached = [threading.Event() for _ in steps]
    never = threading.Event()

    def take_step(request):
        number = sum(message["role"] == "assistant" for message in request["messages"])
        wait = None if reached[number].is_set() else never
        if steps[number]:
            model.does(*steps[number], text=f"Step {number}.", wait=wait)
        else:
            model.says("Done [1].", wait=wait)
        reached[number].set()

    for _ in range(2 * len(steps) + 1):
        model.decides(take_step)
    with started(author, orders[0], "Rename the supplier") as (run, _):
        pass
    for step in reached:
        assert step.wait(60)
        server.kill()
        assert stored(server) == [0, 0, 3, 0]
        if step is reached[-1]:
            (tmp_path / "in the landing").touch()
            start_to_die(server)
        else:
            server.start()
    never.set()
    assert stored(server) == [0, 0, 3, 0]

    server.start()
    events = followed(author, run)
    assert [name for name, _ in events].count("edit") == 3
    assert (stored(server), len(model.requests)) == ([3, 1, 4, 0], 2 * len(steps) + 1)
    answer = author.thread(orders[0])[1]
    assert answer["text"] == "Step 0.\n\nStep 1.\n\nStep 2.\n\nDone [1]."
    assert answer["citations"][0]["document_id"] == orders[1]
    assert f"](/d/{orders[1]})" in author.markdown(answer["document"]["id"])

    (tmp_path / "in the accepting").touch()
    with pytest.raises(httpx.TransportError):
        settle(author, answer["run"], "accept")
    server.process.communicate()
    assert stored(server) == [3, 1, 4, 0]
    server.start()
    settle(author, answer["run"], "accept").raise_for_status()
    assert stored(server)[3] == 1
    assert [author.markdown(each) for each in orders] == [order(n, "Martin") for n in range(3)]


def test_a_run_that_is_killed_just_after_landing_does_not_land_again(
    server, author, model, tmp_path
):
    document = author.create("Notes\n")
    (tmp_path / "after the commit").touch()
    model.edits({"append": "More"})
    with pytest.raises(httpx.TransportError):
        author.chat(document, "Add more")
    server.process.communicate()
    server.start()
    model.says("Yes.")
    author.chat(document, "Done?")
    assert (author.markdown(document), len(model.requests)) == ("Notes\n\nMore\n", 3)
    assert author.thread(document)[1]["status"] == "complete"


def start_to_die(server):
    with suppress(httpx.TransportError):  # It may be gone before it is asked for its health.
        server.start()
    server.process.communicate(timeout=60)
