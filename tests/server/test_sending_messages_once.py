"""A message that names its run may be sent again, and is stored and answered once."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest


@pytest.fixture
def run_id():
    return str(uuid4())


def test_a_message_sent_again_gets_the_stream_of_its_first_run(author, model, run_id):
    document = author.create("One\n")
    model.edits({"append": "Two"})
    first, again = (author.run(document, "Add a line", run_id=run_id) for _ in range(2))
    assert first[0] == again[0] == ("run", {"id": run_id})
    assert dict(first)["edit"] == dict(again)["edit"]
    assert (len(author.thread(document)), author.markdown(document)) == (2, "One\n\nTwo\n")


def test_copies_that_arrive_together_make_one_turn(author, model, run_id):
    document = author.create("One\n")
    model.says("Yes.")
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(author.run, document, "Well?", run_id=run_id) for _ in range(4)]
    assert {each.result()[-1][0] for each in sent} == {"done"}
    assert (len(author.thread(document)), len(model.requests)) == (2, 1)


def test_a_rewording_can_be_sent_again_though_its_question_has_gone(author, model, run_id):
    document = author.create("One\n")
    model.says("Yes.")
    author.run(document, "Well?")
    question = author.thread(document)[0]["id"]
    model.says("No.")
    for _ in range(2):
        author.run(document, "Really?", run_id=run_id, replaces=question)
    assert [message["text"] for message in author.thread(document)] == ["Really?", "No."]


def test_an_id_that_another_thread_has_is_refused(author, colleague, model, run_id):
    document = author.create("One\n")
    author.share(document, colleague)
    model.says("A secret.")
    author.run(document, "Well?", run_id=run_id)
    for person, place in [(colleague, document), (author, author.create())]:
        body = {"message": "Well?", "run_id": run_id}
        refusal = person.post(f"/api/documents/{place}/chat", json=body)
        assert (refusal.status_code, person.thread(place)) == (409, [])
