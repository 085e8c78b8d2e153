"""Text flows only to those who may read it."""

import threading
from itertools import count
from typing import NamedTuple

import pytest

from tests.runs import started
from tests.server.test_chat_turns import selection
from tests.sync_client import SyncClient

OFFER = "# Offer\n\nSalary: unknown\n\nOne\n\nTwo\n\nThree\n\nStart: unknown\n"
FILL = ("Salary: unknown", "Salary: 91000")
HELD = ("proposed", "private_source")
APPLIED = ("applied", None)
ALONE = {"of": "conversations"}
_NUMBERS = count()


class Papers(NamedTuple):
    project: str
    pay: str
    offer: str


@pytest.fixture
def papers(author):
    project = author.project(f"Hiring {next(_NUMBERS)}")
    pay = author.create("# Pay\n\nThe salary of Ann is 91000 euros.\n", project_id=project)
    return Papers(project, pay, author.create(OFFER, project_id=project))


@pytest.fixture
def outsider(server, author, papers):
    """They may edit the offer, and read nothing else of the project."""
    person = server.person("Outsider")
    author.share(papers.offer, person)
    return person


def fill_in(person, model, document, *changes, message="Fill in the salary", **fields):
    model.edits(*changes or [FILL])
    return dict(person.chat(document, message, **fields))["edit"]


def outcome(edit):
    return edit["status"], edit["reason"]


def join(owner, project, person, role="editor"):
    path = f"/api/projects/{project}/shares/{person.email}"
    owner.put(path, json={"role": role}).raise_for_status()


def suggestions(person, document):
    return person.get(f"/api/documents/{document}/suggestions").json()["edits"]


def assert_unseen(person, document, edit):
    assert "91000" not in person.markdown(document)
    assert suggestions(person, document) == []
    path = f"/api/edits/{edit['id']}"
    replies = [person.get(path), person.get(f"{path}/preview"), person.post(f"{path}/publish")]
    replies += [person.post(f"{path}/{action}", json={}) for action in ("accept", "reject")]
    assert {each.status_code for each in replies} == {404}
    notifications = person.get("/api/notifications").json()["notifications"]
    assert (document, "suggestion") not in {
        (notification["document_id"], notification["kind"]) for notification in notifications
    }


def edits_heard(client, until):
    def heard():
        return [each["id"] for each in client.controls if each["type"] == "edit"]

    client.until(lambda: until in heard())
    return heard()


def test_an_edit_that_may_hold_private_text_waits_for_its_asker(author, model, papers, outsider):
    edit = fill_in(author, model, papers.offer)
    assert outcome(edit) == HELD
    assert_unseen(outsider, papers.offer, edit)
    author.post(f"/api/edits/{edit['id']}/accept").raise_for_status()
    assert "91000" in outsider.markdown(papers.offer)


def test_no_socket_but_the_askers_hears_of_a_held_edit(author, model, papers, outsider):
    with (
        SyncClient(author, papers.offer, "mine") as mine,
        SyncClient(outsider, papers.offer, "theirs") as theirs,
    ):
        held = fill_in(author, model, papers.offer)
        later = author.edit(papers.offer, ("One", "Uno")).json()
        assert edits_heard(mine, until=later["id"]) == [held["id"], later["id"]]
        assert edits_heard(theirs, until=later["id"]) == [later["id"]]


def test_among_those_who_read_every_source_it_applies(author, colleague, model, papers, outsider):
    join(author, papers.project, colleague)
    author.post(f"/api/projects/{papers.project}/links", json={"role": "viewer"}).raise_for_status()
    author.share(papers.pay, outsider, "viewer")
    assert outcome(fill_in(author, model, papers.offer)) == APPLIED


def test_a_link_is_a_reader(author, model, papers):
    for document in (papers.offer, papers.pay):
        author.post(f"/api/documents/{document}/links", json={"role": "viewer"}).raise_for_status()
    assert outcome(fill_in(author, model, papers.offer)) == HELD


def test_someone_who_is_only_invited_is_a_reader(server, model):
    admin = server.person("Admin", admin=True)
    project = admin.project("Hiring")
    admin.create("Ann gets 91000.", project_id=project)
    offer = admin.create(OFFER, project_id=project)
    invitation = {"email": "newcomer@example.org", "document_id": offer, "role": "viewer"}
    admin.post("/api/invitations", json=invitation).raise_for_status()
    assert outcome(fill_in(admin, model, offer)) == HELD


def test_words_of_the_document_the_message_and_attachments_do_not_wait(
    author, model, papers, outsider
):
    paste = author.post("/api/attachments/text", json={"text": "She starts in May."}).json()["id"]
    changes = [("Start: unknown", "## Start: **in May**, 40000"), ("One", "1. Three")]
    asked = {"message": "Put 40000 in", "attachments": [paste]}
    assert outcome(fill_in(author, model, papers.offer, *changes, **asked)) == APPLIED


@pytest.mark.parametrize(
    "hidden",
    [
        "[One](https://example.org/91000)",
        '[One](One "91000")',
        "![91000](One)",
        "$91000$",
        "<!-- 91000 -->",
        "91000. One",
        "```91000\nOne\n```",
        "91 000",
        "九万一千",
        "One \U000e0039\U000e0031",
    ],
)
def test_text_counts_wherever_it_is_put(author, model, papers, outsider, hidden):
    message = "Fill it in: 91, 000, https://example.org"
    assert outcome(fill_in(author, model, papers.offer, ("One", hidden), message=message)) == HELD


@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ({"template": "minutes", "fields": {"place": "91000"}}, HELD),
        ({"fields": {"title": "91000"}}, HELD),
        ({"parameters": {"colors.headings": "#091000"}}, HELD),
        ({"template": "report", "parameters": {"colors.headings": "red"}}, APPLIED),
    ],
)
def test_fields_and_settings_are_text_too(author, model, papers, outsider, look, expected):
    model.calls("change_look", **look)
    assert outcome(dict(author.chat(papers.offer, "Make the headings red"))["edit"]) == expected


@pytest.mark.parametrize("fate", ["moved", "trashed", "erased"])
def test_a_source_of_an_earlier_turn_still_counts(author, model, papers, outsider, fate):
    model.says("She gets 91000.")
    author.chat(papers.offer, "What is the salary of Ann?")
    path = f"/api/documents/{papers.pay}"
    if fate == "moved":
        author.patch(path, json={"project_id": None}).raise_for_status()
    else:
        author.delete(path).raise_for_status()
    if fate == "erased":
        author.delete(f"/api/trash/{papers.pay}").raise_for_status()
    assert outcome(fill_in(author, model, papers.offer)) == HELD


def test_erasing_a_source_does_not_make_a_team_wait(author, colleague, model, papers):
    join(author, papers.project, colleague)
    model.says("She gets 91000.")
    author.chat(papers.offer, "What is the salary of Ann?")
    author.delete(f"/api/documents/{papers.pay}").raise_for_status()
    author.delete(f"/api/trash/{papers.pay}").raise_for_status()
    assert outcome(fill_in(author, model, papers.offer)) == APPLIED


@pytest.fixture
def instructed(author):
    """An offer that is alone in a project, whose instructions have the salary."""
    body = {"name": f"Instructed {next(_NUMBERS)}", "instructions": "Ann gets 91000."}
    project = author.post("/api/projects", json=body).json()["id"]
    return project, author.create(OFFER, project_id=project)


def test_a_projects_instructions_are_a_source(author, colleague, model, instructed):
    project, offer = instructed
    author.share(offer, colleague)
    assert outcome(fill_in(author, model, offer)) == HELD
    join(author, project, colleague)
    assert outcome(fill_in(author, model, offer)) == APPLIED


def test_a_plain_rewrite_has_not_read_the_instructions(author, colleague, model, instructed):
    _, offer = instructed
    author.share(offer, colleague)
    model.says("<text>Proposal</text>")
    events = author.chat(offer, "Rephrase", selection=selection(OFFER, 1, 6), action="rephrase")
    assert outcome(dict(events)["edit"]) == APPLIED


def test_accepting_one_change_shows_nobody_the_others(author, model, papers, outsider):
    edit = fill_in(author, model, papers.offer, FILL, ("Start: unknown", "Start: May"))
    author.post(f"/api/edits/{edit['id']}/accept", json={"only": [1]}).raise_for_status()
    assert_unseen(outsider, papers.offer, edit)
    author.post(f"/api/edits/{edit['id']}/reject").raise_for_status()
    assert_unseen(outsider, papers.offer, edit)


def test_a_large_removal_does_not_hide_why_an_edit_waits(author, model, papers, outsider):
    author.edit(papers.offer, ("Two", "a" * 400)).raise_for_status()
    assert outcome(fill_in(author, model, papers.offer, FILL, ("a" * 400, ""))) == HELD


def test_an_answer_to_a_comment_is_held_too(author, model, papers, outsider):
    comment = {"text": "Give the figure", "quote": "Salary: unknown"}
    thread = outsider.post(f"/api/documents/{papers.offer}/comments", json=comment).json()["id"]
    model.says("She gets 91000.")
    author.chat(papers.offer, "What is the salary of Ann?")
    model.says("Salary: 91000")
    edit = dict(author.chat(papers.offer, "Address it", comment=thread))["edit"]
    assert outcome(edit) == HELD
    assert_unseen(outsider, papers.offer, edit)


def test_a_commenter_publishes_a_held_suggestion(server, author, model, papers, outsider):
    commenter = server.person("Commenter")
    join(author, papers.project, commenter, "commenter")
    edit = fill_in(commenter, model, papers.offer, suggest=True)
    assert outcome(edit) == HELD
    for person in (author, outsider):
        assert_unseen(person, papers.offer, edit)
    published = commenter.post(f"/api/edits/{edit['id']}/publish").json()
    assert outcome(published) == ("proposed", "comment")
    assert [each["id"] for each in suggestions(outsider, papers.offer)] == [edit["id"]]
    assert commenter.post(f"/api/edits/{edit['id']}/publish").status_code == 409


def test_a_change_to_another_document_says_that_it_may_be_private(author, model, papers, outsider):
    changes = [{"find": FILL[0], "replace": FILL[1]}]
    model.calls("edit_document", document_id=papers.offer, changes=changes)
    edit = dict(author.chat(papers.pay, "Fill in the offer"))["edit"]
    assert (edit["document_id"], outcome(edit)) == (papers.offer, HELD)


def test_a_draft_stays_out_of_a_project_whose_members_may_not_read_its_sources(
    author, colleague, model, papers
):
    team = author.project("Team")
    join(author, team, colleague)
    started = author.post("/api/conversations", json={"project_id": papers.project})
    conversation = started.json()["id"]
    model.says("She gets 91000.")
    author.chat(conversation, "What is the salary of Ann?", **ALONE)
    author.patch(f"/api/conversations/{conversation}", json={"project_id": team})

    model.calls("create_document", title="91000", markdown="A letter")
    events = dict(author.chat(conversation, "Write a letter", **ALONE))
    assert colleague.get(f"/api/documents/{events['document']['id']}").status_code == 404
    assert events["notice"]["code"] == "kept_private"

    model.calls("create_document", title="Letter", markdown="A letter")
    events = dict(author.chat(conversation, "Write a letter", **ALONE))
    assert colleague.get(f"/api/documents/{events['document']['id']}").status_code == 200


def test_a_kept_answer_links_to_its_sources_without_quoting_them(author, model, papers):
    model.says("Her salary is high [1]. See [there](/d/abc?at=91000%20euros), and `row[1]`.")
    author.chat(papers.offer, "What is the salary of Ann?")
    answer = author.thread(papers.offer)[1]
    assert "91000" in answer["citations"][0]["quote"]
    kept = author.post(f"/api/messages/{answer['id']}/document").json()["id"]
    assert author.markdown(kept) == (
        f"Her salary is high [\\[1\\]](/d/{papers.pay}). See [there](/d/abc), and `row[1]`.\n"
    )


def test_a_citation_says_whether_all_readers_may_read_its_source(author, model, papers, outsider):
    model.says("It is high [1].")
    author.chat(papers.offer, "What is the salary of Ann?")
    assert author.thread(papers.offer)[1]["citations"][0]["private"]
    author.share(papers.pay, outsider, "viewer")
    assert not author.thread(papers.offer)[1]["citations"][0]["private"]


def test_a_document_that_a_tool_has_listed_or_read_is_a_source(author, colleague, model):
    pay, offer = author.create("# Pay\n\n91000"), author.create(OFFER)
    author.share(offer, colleague)
    assert outcome(fill_in(author, model, offer, ("One", "Uno"))) == APPLIED
    model.calls("read_document", document_id=pay)
    assert outcome(fill_in(author, model, offer)) == HELD


def test_what_a_stopped_run_has_read_is_a_source(author, colleague, model):
    pay, offer, held = author.create("# Pay\n\n91000"), author.create(OFFER), threading.Event()
    author.share(offer, colleague)
    model.calls("read_document", document_id=pay)
    model.says("It is 91000.", wait=held)
    with started(author, offer, "How much?") as (run, events):
        next(each for each in events if each.event == "text")
        author.post(f"/api/runs/{run}/stop").raise_for_status()
    held.set()
    assert outcome(fill_in(author, model, offer)) == HELD


@pytest.mark.parametrize(
    ("tool", "given"),
    [("rename_document", {"title": "91000"}), ("tag_document", {"add": ["91000"]})],
)
def test_a_title_and_a_tag_are_text_too(author, model, papers, outsider, tool, given):
    model.calls(tool, **given)
    assert outcome(dict(author.chat(papers.offer, "File it"))["action"]) == HELD
    assert "91000" not in outsider.get(f"/api/documents/{papers.offer}").text
