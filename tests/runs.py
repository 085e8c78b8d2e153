"""Starting a run without waiting for it, and the documents that runs are tried on."""

from contextlib import contextmanager

from httpx_sse import connect_sse


@contextmanager
def started(person, document, message, of="documents", **fields):
    """Yields the run's id, and its further events. Leaving closes the request."""
    body = {"message": message, **fields}
    with connect_sse(person, "POST", f"/api/{of}/{document}/chat", json=body) as source:
        events = source.iter_sse()
        yield next(events).json()["id"], events


def followed(person, run):
    """Waits for the run to end, and returns all its events as (name, data)."""
    with connect_sse(person, "GET", f"/api/runs/{run}/events") as source:
        return [(event.event, event.json()) for event in source.iter_sse()]


def finished(person, document, message, **fields):
    """Returns the run of a message, once it has ended."""
    (_, run), *_ = person.run(document, message, **fields)
    return person.get(f"/api/runs/{run['id']}").raise_for_status().json()


def settle(person, run, step, **body):
    return person.post(f"/api/runs/{run['id']}/{step}", json=body)


def order(number, supplier="Dupont"):
    return f"# Order {number}\n\nWe buy bread from {supplier}.\n\nIt comes on Monday.\n"


def renaming(documents):
    """Returns the calls that rename the supplier in each document."""
    given = {"find": "Dupont", "replace": "Martin"}
    return [("replace_all", {"document_id": each, **given}) for each in documents]
