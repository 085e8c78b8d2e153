"""Comments, suggestions and versions."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from coscribe.access.accounts import Accounts
from coscribe.documents import drafts
from coscribe.documents.edits import EditRequest, Edits
from coscribe.documents.versions.service import Versions
from coscribe.features.library.creating import NewDocuments
from coscribe.storage import log
from coscribe.wiring import open_services
from coscribe_document.editing.text_changes import Replace
from tests.stores import query, using_store
from tests.sync_client import SyncClient

TEXT = "# Fête\n\nLe repas 🙂 coûte dix euros par personne.\n\nFin.\n"


def paragraph(words):
    return [{"type": "paragraph", "content": [{"type": "text", "text": words}]}]


def comment(person, document, text="Trop cher ?", **given):
    path = f"/api/documents/{document}/comments"
    return person.post(path, json={"text": text, **given}).raise_for_status().json()["id"]


def threads(person, document):
    return person.get(f"/api/documents/{document}/comments").json()["threads"]


def anchored(person, document, thread):
    def runs(element):
        if hasattr(element, "diff"):
            yield from (
                run for run, marks in element.diff() if {"id": thread} in (marks or {}).values()
            )
        else:
            yield from (run for child in element.children for run in runs(child))

    with SyncClient(person, document) as client:
        return "".join(runs(client.fragment))


def told(person, document):
    found = person.get("/api/notifications").json()["notifications"]
    return [(each["kind"], each["by"]) for each in found if each["document_id"] == document]


@pytest.fixture
def document(author, colleague):
    made = author.create(TEXT)
    author.share(made, colleague, "commenter")
    return made


def test_a_comment_holds_on_to_its_selection_although_someone_typed_meanwhile(
    author, colleague, document
):
    seen = paragraph("Le repas 🙂 coûte dix euros par personne.")
    author.edit(document, ("Le repas", "Ce bon repas"))
    with SyncClient(author, document, "tab") as page:
        thread = comment(
            colleague, document, selection={"index": 1, "blocks": seen, "from": 19, "to": 28}
        )
        page.until(lambda: any(each["type"] == "comments" for each in page.controls))
    assert (
        anchored(author, document, thread) == threads(author, document)[0]["quote"] == "dix euros"
    )
    assert author.markdown(document) == TEXT.replace("Le repas", "Ce bon repas")
    assert author.get(f"/api/documents/{document}/versions").json()["authors_since"] == ["Author"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([("dix", "douze")], "douze euros"),
        ([("Le repas", "- Le repas")], "dix euros"),
        ([("coûte dix", "coûte\n\ndix")], "dix euros"),
        ([("Le repas 🙂 coûte dix", "> Il coûte onze")], "onze euros"),
        (
            [
                ("Le repas 🙂 coûte dix euros par personne.", ""),
                ("Fin.", "Fin.\n\n## Prix : dix euros"),
            ],
            "dix euros",
        ),
        ([("Le repas 🙂 coûte dix euros par personne.", "")], ""),
    ],
)
def test_a_comment_follows_its_words_through_an_edit_and_outlives_them(
    author, document, changes, expected
):
    thread = comment(author, document, quote="dix euros")
    author.edit(document, *changes).raise_for_status()
    assert anchored(author, document, thread) == expected
    assert threads(author, document)[0]["quote"] == "dix euros"


def test_a_comment_finds_its_passage_again_when_an_undo_brings_it_back(author):
    document = author.create("Start\n\none two\nthree four\n")
    thread = comment(author, document, quote="two three")
    edit = author.edit(document, ("one two three four", "")).json()["id"]
    with SyncClient(author, document, "tab") as page:
        author.post(f"/api/edits/{edit}/undo")
        page.until(lambda: any(each["type"] == "comments" for each in page.controls))
    assert anchored(author, document, thread) == "twothree"


def restore(person, document, version):
    return person.post(f"/api/versions/{version}/restore", json={}).raise_for_status().json()["id"]


def first_version(person, document):
    return person.get(f"/api/documents/{document}/versions").json()["versions"][-1]["id"]


def test_a_restore_and_its_undo_never_put_a_comment_on_unrelated_words(author):
    document = author.create("Start\n\nWe met on Monday in the hall.\n\nEnd\n")
    newer = "The budget is ten euros. The budget is fixed."
    author.edit(document, ("We met on Monday in the hall.", newer))
    seen = {"index": 1, "blocks": paragraph(newer), "from": 30, "to": 36}
    thread = comment(author, document, selection=seen)
    edit = restore(author, document, first_version(author, document))
    assert anchored(author, document, thread) == ""
    with SyncClient(author, document, "tab") as page:
        author.post(f"/api/edits/{edit}/undo").raise_for_status()
        page.until(lambda: len(page.text(1).diff()) > 1)
        runs = [(run, bool(marks)) for run, marks in page.text(1).diff()]
    assert runs == [(newer[:29], False), ("budget", True), (" is fixed.", False)]


def test_a_restore_does_not_pass_a_comment_to_another_word_in_the_same_sentence(author):
    document = author.create("We meet on Monday in the hall.\n")
    author.edit(document, ("Monday", "Friday"))
    thread = comment(author, document, quote="Friday")
    restore(author, document, first_version(author, document))
    assert anchored(author, document, thread) == ""


def test_a_comment_does_not_pass_to_words_that_an_edit_adds_elsewhere(author):
    document = author.create("Ten euros.\n\nMiddle.\n\nEnd.\n")
    thread = comment(author, document, quote="Ten euros")
    author.edit(document, ("Ten euros.", ""), ("End.", "End.\n\nBring a pen")).raise_for_status()
    assert anchored(author, document, thread) == ""


def test_a_comment_follows_its_paragraph_when_an_edit_swaps_it_with_another(author):
    blocks = ["Ten euros each.", "A long and quiet middle.", "Bring a pen."]
    document = author.create("\n\n".join(blocks))
    thread = comment(author, document, quote="Ten euros")
    swap = {"before": "\n\n".join(blocks), "after": "\n\n".join(reversed(blocks))}
    author.post(f"/api/documents/{document}/source", json=swap).raise_for_status()
    assert anchored(author, document, thread) == "Ten euros"


def test_a_comment_may_span_a_rule_and_the_cells_of_a_table(author):
    document = author.create("---\n\n| a | b |\n|---|---|\n")
    version = author.get(f"/api/documents/{document}/versions").json()["versions"][0]["id"]
    blocks = author.get(f"/api/versions/{version}").json()["content"]
    thread = comment(
        author, document, selection={"index": 0, "blocks": blocks, "from": 0, "to": 13}
    )
    assert anchored(author, document, thread) == "ab"


async def test_a_document_that_only_a_program_edits_gets_versions_too(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "SECONDS_PER_VERSION", 0)
    using_store(tmp_path, monkeypatch)
    async with open_services(tmp_path) as services, asyncio.timeout(60):
        person = await services[Accounts].add("program@example.org", "a long password")
        versions = services[Versions]
        made = (await services[NewDocuments].create(person, "One", ""))["id"]
        await services[Edits].make(
            EditRequest(person, made), drafts.replacing([Replace("One", "Two")])
        )
        while len(kept := (await versions.list_for(person, made))["versions"]) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert [each["seq"] for each in kept] == [2, 1]


def test_those_concerned_are_told_and_only_while_they_may_read(server, author, colleague, document):
    third, stranger = server.person("Third"), server.person("Stranger")
    author.share(document, third, "viewer")
    thread = comment(colleague, document, f"@{third.email}, @{stranger.email}: your view?")
    author.post(f"/api/comments/{thread}/replies", json={"text": "Agreed."})
    author.patch(f"/api/comments/{thread}", json={"resolved": True})
    assert told(author, document) == [("comment", "Colleague")]
    assert told(third, document) == [
        ("resolved", "Author"),
        ("reply", "Author"),
        ("mention", "Colleague"),
        ("share", "Author"),
    ]
    author.delete(f"/api/documents/{document}/shares/{third.email}")
    assert told(third, document) == told(stranger, document) == []


def test_only_its_author_rewords_a_comment_and_deleting_it_keeps_the_replies(
    author, colleague, document
):
    thread = comment(colleague, document)
    reply = author.post(f"/api/comments/{thread}/replies", json={"text": "Non."}).json()[
        "comments"
    ][1]
    assert author.patch(f"/api/comments/{thread}", json={"text": "Parfait"}).status_code == 403
    assert colleague.delete(f"/api/comments/{reply['id']}").status_code == 403
    colleague.delete(f"/api/comments/{thread}")
    assert [each["text"] for each in threads(author, document)[0]["comments"]] == ["", "Non."]
    assert colleague.patch(f"/api/comments/{thread}", json={"text": "Back"}).status_code == 403
    author.delete(f"/api/comments/{reply['id']}")
    assert threads(author, document) == []


def pending(person, document):
    return person.get(f"/api/documents/{document}/suggestions").json()["edits"]


def test_the_chat_turns_a_comment_into_a_proposal_that_all_see_but_not_its_conversation(
    author, colleague, document, model
):
    thread = comment(author, document, "Il faut écrire douze.", quote="dix euros")
    model.says("douze euros")
    edit = dict(colleague.chat(document, "Address it", comment=thread))["edit"]
    assert "Il faut écrire douze." in model.requests[0]["messages"][-1]["content"]
    assert (edit["status"], author.markdown(document), author.thread(document)) == (
        "proposed",
        TEXT,
        [],
    )
    author.patch("/api/session", json={"review": True})
    model.edits(("Fin.", "Merci."))
    private = dict(author.chat(document, "Change the end"))["edit"]["id"]
    assert colleague.get(f"/api/edits/{private}").status_code == 404
    author.patch("/api/session", json={"review": False})
    assert [len(pending(each, document)) for each in (author, colleague)] == [2, 1]


def test_the_chat_of_someone_who_suggests_only_proposes(author, colleague, document, model):
    for person in (author, colleague):
        model.edits(("Fin.", "Merci."))
        person.chat(document, "Change the end", suggest=True)
    assert author.markdown(document) == TEXT
    assert [len(pending(each, document)) for each in (author, colleague)] == [2, 2]


def test_a_suggestion_grows_as_it_is_typed_stays_out_of_exports_and_is_accepted(
    author, colleague, document
):
    path = f"/api/documents/{document}/suggestions"

    def suggest(words, replaces=None):
        return colleague.post(
            path,
            json={
                "index": 2,
                "before": paragraph("Fin."),
                "after": paragraph(words),
                "replaces": replaces,
            },
        )

    first = suggest("Fin. Mer").json()["id"]
    second = suggest("Fin. Merci.", first).json()["id"]
    (shown,) = pending(author, document)
    assert (shown["author"], shown["preview"][0]["splices"]) == (
        "Colleague",
        [{"from": 5, "to": 5, "text": " Merci."}],
    )
    assert (author.markdown(document), told(author, document)) == (
        TEXT,
        [("suggestion", "Colleague")],
    )
    assert author.post(f"/api/edits/{first}/accept").status_code == 404
    assert colleague.post(f"/api/edits/{second}/accept").status_code == 403
    withdrawn, stale = (
        suggest("La fin.").json()["id"],
        colleague.edit(document, ("dix", "onze"), propose=True).json()["id"],
    )
    colleague.post(f"/api/edits/{withdrawn}/reject").raise_for_status()
    author.edit(document, ("dix", "neuf"))
    settled = author.post(f"{path}/settle", json={"ids": [stale, second], "decision": "accept"})
    assert settled.json() == {"done": [second], "left": [stale]}
    assert author.markdown(document).endswith("Fin. Merci.\n")
    assert suggest("Fin. Merci bien.", second).status_code == 409
    assert sorted(author.get(f"/api/documents/{document}/versions").json()["authors_since"]) == [
        "Author",
        "Colleague",
    ]


def test_versions_are_named_compared_and_restored_while_someone_types(author, document, model):
    path = f"/api/documents/{document}/versions"
    model.edits(("dix", "douze"))
    author.chat(document, "Mets douze")
    author.post(path, json={"name": " Envoyé "}).raise_for_status()
    sent, first = author.get(path).json()["versions"]
    assert (sent["name"], sorted(sent["authors"])) == ("Envoyé", ["Author", "chat"])
    (change,) = author.get(f"/api/versions/{first['id']}", params={"to": sent["id"]}).json()[
        "changes"
    ]
    assert [(each["op"], each["text"]) for each in change["diff"]][1:3] == [
        ("removed", "dix"),
        ("added", "douze"),
    ]
    with SyncClient(author, document, "tab") as page:
        page.type(" Vraiment.", block=2)
        page.until_saved()
        typed = author.markdown(document)
        edit = author.post(f"/api/versions/{first['id']}/restore", json={"tab": "tab"}).json()
        page.until(lambda: page.own_edits)
        assert page.markdown() == author.markdown(document) == TEXT
    assert len(author.get(path).json()["versions"]) == 3
    author.post(f"/api/edits/{edit['id']}/undo")
    assert author.markdown(document) == typed


def test_automatic_versions_are_thinned_with_age_and_lose_no_author(server, author, colleague):
    document = author.create("0\n")
    author.share(document, colleague)
    path = f"/api/documents/{document}/versions"
    for number, person in enumerate([author, colleague, author, author], 1):
        person.edit(document, (str(number - 1), str(number)))
        person.post(path, json={"name": f"v{number}"})
    old = (datetime.now(UTC) - timedelta(days=30)).strftime("%Y-%m-%d %H:%M:%S")
    query(
        server.data,
        "UPDATE version SET created_at = :old WHERE document_id = :id",
        old=old,
        id=document,
    )
    query(
        server.data,
        "UPDATE version SET name = '' WHERE name != 'v1' AND document_id = :id",
        id=document,
    )
    author.edit(document, ("4", "5"))
    author.post(path, json={"name": "v5"})
    kept = [
        (each["seq"], each["name"], sorted(each["authors"]))
        for each in author.get(path).json()["versions"]
    ]
    assert kept == [
        (6, "v5", ["Author"]),
        (5, "", ["Author", "Colleague"]),
        (2, "v1", ["Author"]),
        (1, "", ["Author"]),
    ]
