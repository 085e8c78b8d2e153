"""A salary is deleted, and then the document is shared. No door shows it to who may not edit."""

import io
import zipfile
from types import SimpleNamespace

import pytest

from coscribe.access.accounts import Accounts
from coscribe.features.search import indexing
from coscribe.features.search.service import Search
from coscribe.wiring import open_services
from tests.exporters.documents import picture
from tests.mcp_client import assistant_of
from tests.stores import query, using_store

SALARY = "ninety thousand"
TEXT = f"# Pay\n\nAnn earns {SALARY} a year.\n\nBob is paid by the day.\n"


@pytest.fixture(params=["viewer", "commenter"])
def pay(request, server, author):
    """A document that has the salary. `clean_and_share` deletes it, then lets `reader` in."""
    document = author.create(TEXT)
    reader = server.person(f"Pay{request.param}")

    def clean_and_share(find=SALARY, replace="enough"):
        edit = author.edit(document, (find, replace)).raise_for_status().json()
        author.share(document, reader, request.param)
        return edit["id"]

    return SimpleNamespace(
        id=document,
        path=f"/api/documents/{document}",
        reader=reader,
        clean_and_share=clean_and_share,
    )


def test_versions_are_refused(author, pay):
    pay.clean_and_share()
    (version,) = author.get(f"{pay.path}/versions").json()["versions"]
    assert pay.reader.get(f"{pay.path}/versions").status_code == 403
    assert pay.reader.get(f"/api/versions/{version['id']}").status_code == 403


@pytest.mark.parametrize("decision", ["accept", "reject"])
def test_past_edits_and_settled_suggestions_are_refused(author, pay, decision):
    settled = author.edit(pay.id, ("a year", "each year"), propose=True).json()["id"]
    author.post(f"/api/edits/{settled}/{decision}").raise_for_status()
    for edit in (pay.clean_and_share(), settled):
        assert "ninety" in author.get(f"/api/edits/{edit}").text
        assert pay.reader.get(f"/api/edits/{edit}").status_code == 403
        assert pay.reader.get(f"/api/edits/{edit}/preview").status_code == 403


def test_a_waiting_suggestion_is_shown_against_the_present_text(author, pay):
    waiting = author.edit(pay.id, ("a year", "each year"), propose=True).json()["id"]
    pay.clean_and_share()
    for path in (f"{pay.path}/suggestions", f"/api/edits/{waiting}"):
        shown = pay.reader.get(path).raise_for_status().text
        assert "each" in shown
        assert "ninety" not in shown


def test_the_accepted_part_of_a_suggestion_is_not_shown(author, pay):
    changes = [(SALARY, "plenty"), ("the day", "the hour")]
    waiting = author.edit(pay.id, *changes, propose=True).json()["id"]
    author.post(f"/api/edits/{waiting}/accept", json={"only": [0]}).raise_for_status()
    pay.clean_and_share("plenty")
    shown = pay.reader.get(f"{pay.path}/suggestions").text
    assert "hour" in shown
    assert "ninety" not in shown


@pytest.mark.parametrize(
    "changes",
    [
        [(SALARY, "ninety-one thousand")],
        [
            (f"Ann earns {SALARY} a year.\n\n", ""),
            ("# Pay", f"Ann earns {SALARY} a year.\n\n# Pay"),
        ],
    ],
    ids=["a correction", "a move"],
)
def test_a_suggestion_about_words_that_are_gone_is_not_shown(author, pay, changes):
    stale = author.edit(pay.id, *changes, propose=True).raise_for_status().json()["id"]
    pay.clean_and_share()
    assert "ninety" in author.get(f"{pay.path}/suggestions").text
    assert pay.reader.get(f"{pay.path}/suggestions").json() == {"edits": []}
    assert pay.reader.get(f"/api/edits/{stale}/preview").status_code == 403


def test_a_commenter_keeps_sight_of_their_own_suggestion_when_it_stops_fitting(author, colleague):
    document = author.create(TEXT)
    author.share(document, colleague, "commenter")
    colleague.edit(document, ("the day", "the hour"), propose=True).raise_for_status()
    author.edit(document, ("the day", "the week")).raise_for_status()
    assert "hour" in colleague.get(f"/api/documents/{document}/suggestions").text


def test_the_cards_of_a_former_editor_lose_their_diffs(author, pay, model):
    author.share(pay.id, pay.reader, "editor")
    model.edits((SALARY, "plenty"))
    pay.reader.chat(pay.id, "Leave out the figure")
    assert "ninety" in str(pay.reader.thread(pay.id)[1]["edit"])
    pay.clean_and_share("plenty")
    card = pay.reader.thread(pay.id)[1]["edit"]
    assert card["changes"] == [{"status": "applied", "diff": []}]
    assert pay.reader.get(f"/api/edits/{card['id']}").json() == card


def test_the_model_is_not_told_the_past_edits_of_a_former_editor(author, pay, model):
    author.share(pay.id, pay.reader, "editor")
    model.edits((SALARY, "plenty"))
    pay.reader.chat(pay.id, "Leave out the figure")
    pay.clean_and_share("plenty")
    model.says("I cannot tell.")
    pay.reader.chat(pay.id, "What did you remove?")
    assert "status: applied" in str(model.requests[-1])
    assert "ninety" not in str(model.requests[-1])


def test_the_notices_of_an_import_are_not_shown(author, pay):
    file = ("pay.md", f"| Name |\n| - |\n| Ann | {SALARY} |\n")
    document = author.post("/api/documents/import", files={"file": file}).json()["id"]
    author.share(document, pay.reader, "commenter")
    path = f"/api/documents/{document}/import"
    assert "ninety" in author.get(path).text
    assert pay.reader.get(path).json() == {"original": None}


@pytest.mark.parametrize(
    ("first_line", "new_line"),
    [(f"# Ann earns {SALARY}", "Ann earns enough."), (f"Ann earns {SALARY}.", "# Ann's pay")],
    ids=["a heading that is deleted", "a sentence that gives way to a heading"],
)
def test_the_first_line_of_a_kept_answer_does_not_live_on_as_its_name(
    author, pay, model, first_line, new_line
):
    model.says(f"{first_line}\n\nBob is paid by the day.")
    author.chat(pay.id, "Who earns what?")
    kept = author.post(f"/api/messages/{author.thread(pay.id)[1]['id']}/document").json()["id"]
    author.edit(kept, (first_line, new_line)).raise_for_status()
    author.share(kept, pay.reader, "viewer")
    assert "ninety" not in pay.reader.get(f"/api/documents/{kept}").text
    assert kept not in [result["id"] for result in pay.reader.search("ninety")]


def test_an_imported_document_is_still_found_by_the_name_of_its_file(author):
    file = ("Zanzibar.md", "# Pay\n")
    document = author.post("/api/documents/import", files={"file": file}).json()["id"]
    author.edit(document, ("Pay", "Wages")).raise_for_status()
    assert [result["id"] for result in author.search("zanzibar")] == [document]


def test_a_comment_quotes_its_passage_as_it_is_now(author, pay):
    for quote in ("Ann", f"earns {SALARY} a year", None):
        author.post(f"{pay.path}/comments", json={"text": "Well?", "quote": quote})
    pay.clean_and_share()
    threads = pay.reader.get(f"{pay.path}/comments").json()["threads"]
    assert [thread["quote"] for thread in threads] == ["Ann", "earns enough a year", ""]
    assert "ninety" in author.get(f"{pay.path}/comments").text


def test_a_comment_on_a_deleted_passage_has_no_quote(author, pay):
    body = {"text": "Too much?", "quote": SALARY}
    thread = author.post(f"{pay.path}/comments", json=body).json()["id"]
    pay.clean_and_share(f"Ann earns {SALARY} a year.\n\n", "")
    (shown,) = pay.reader.get(f"{pay.path}/comments").json()["threads"]
    assert (shown["quote"], shown["comments"][0]["text"]) == (None, "Too much?")
    answer = pay.reader.post(f"/api/comments/{thread}/replies", json={"text": "Is it?"})
    assert "ninety" not in answer.text


def test_an_image_that_was_removed_is_neither_listed_nor_served_nor_copied(author, pay):
    slip, logo = (
        author.post(f"{pay.path}/assets", files={"file": picture(width, 9)}).json()["src"]
        for width in (21, 22)
    )
    author.edit(pay.id, ("# Pay", f"# Pay\n\n![slip]({slip})\n\n![logo]({logo})"))
    pay.clean_and_share(f"![slip]({slip})\n\n", "")
    reader = pay.reader
    assert [image["src"] for image in reader.get(f"{pay.path}/images").json()["images"]] == [logo]
    assert slip not in reader.get("/api/images").text
    served = [reader.get(f"{pay.path}/assets", params={"src": src}) for src in (slip, logo)]
    assert [reply.status_code for reply in served] == [404, 200]
    body = {"document_id": pay.id, "sources": [slip, logo]}
    copied = reader.post(f"/api/documents/{reader.create()}/assets/copy", json=body)
    assert copied.json() == {"sources": {logo: logo}}
    assert author.get(f"{pay.path}/assets", params={"src": slip}).status_code == 200


def test_a_duplicate_does_not_take_the_first_markdown_with_it(server, pay):
    pay.clean_and_share()
    copy = pay.reader.post(f"{pay.path}/duplicate").json()["id"]
    ((source,),) = query(
        server.data, "SELECT markdown FROM source WHERE document_id = :id", id=copy
    )
    assert bytes(source).decode() == TEXT.replace(SALARY, "enough") == pay.reader.markdown(copy)


async def test_search_withholds_an_index_that_is_behind(server, author, pay, monkeypatch):
    using_store(server.data, monkeypatch)
    monkeypatch.setattr(indexing, "_PATIENCE_SECONDS", 0)
    pay.clean_and_share()
    async with open_services(server.data) as services:
        for person, is_found in ((pay.reader, False), (author, True)):
            actor = await services[Accounts].find(person.email)
            found = await services[Search].documents(actor, "ninety")
            assert (pay.id in [result["id"] for result in found["results"]]) == is_found


async def test_exports_search_mcp_and_own_data_have_only_the_present(author, pay):
    body = {"text": "Too much?", "quote": SALARY}
    thread = author.post(f"{pay.path}/comments", json=body).json()["id"]
    edit = pay.clean_and_share()
    reader = pay.reader
    reader.post(f"/api/comments/{thread}/replies", json={"text": "Is it?"})
    reader.post(f"{pay.path}/duplicate").raise_for_status()
    with zipfile.ZipFile(io.BytesIO(reader.get("/api/account/export").content)) as archive:
        seen = [archive.read(name) for name in archive.namelist()]
    seen += [reader.export(pay.id, format) for format in ("md", "html")]
    seen += [reader.get(f"{pay.path}/source").text, reader.get("/api/notifications").text]
    seen += [result for result in reader.search("Ann earns") if result["id"] == pay.id]
    async with assistant_of(reader) as assistant:
        seen.append(await assistant.call("read_document", document_id=pay.id))
        seen.append(await assistant.call("export_document", document_id=pay.id))
        seen.append(await assistant.refusal("undo_edit", edit_id=edit))
    assert "enough" in str(seen)
    assert "ninety" not in str(seen)
