"""A page learns that a conversation has changed without reading its thread."""

from tests.runs import finished, order, renaming, settle


def test_the_revision_changes_with_the_thread_and_only_then(author, model):
    document = author.create(order(1))
    conversation = author.post("/api/conversations", json={}).json()["id"]
    path = f"/api/conversations/{conversation}"

    def revision():
        return author.get(f"{path}/revision").raise_for_status().json()["revision"]

    seen = [revision()]
    model.does(
        *renaming([document]),
        ("rename_document", {"document_id": document, "title": "Bill"}),
        ("propose_memory", {"text": "Buys bread."}),
    )
    run = finished(author, conversation, "Dupont is now Martin", of="conversations")
    seen.append(revision())
    for part in (*run["edits"], *run["actions"]):
        settle(author, run, "accept", only=[part["id"]]).raise_for_status()
        seen.append(revision())
    (memory,) = author.thread(conversation, "conversations")[-1]["memories"]
    author.patch(f"/api/memories/{memory['id']}", json={}).raise_for_status()
    seen.append(revision())
    assert (len(set(seen)), revision()) == (5, seen[-1])
    author.delete(path).raise_for_status()
    assert author.get(f"{path}/revision").status_code == 404
