import asyncio
import json
from io import BytesIO
from zipfile import ZipFile

from coscribe.access.accounts import Accounts
from coscribe.features.account import queries as stored_data
from coscribe.features.library.creating import NewDocuments
from coscribe.storage.store import Store
from coscribe.wiring import open_services
from tests import rich_store
from tests.rich_store import got, sent
from tests.server_process import PASSWORD, Server
from tests.stores import POSTGRESQL, query, using_store
from tests.sync_client import SyncClient


def own_data(person):
    with ZipFile(BytesIO(person.get("/api/account/export").raise_for_status().content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def delete(person, **given):
    body = {"email": person.email.upper(), "password": PASSWORD} | given
    return person.post("/api/account/delete", json=body)


def test_a_person_takes_all_their_data_and_then_leaves_nothing_but_their_help_to_others(
    own_server, model
):
    author, colleague = rich_store.furnish(own_server, model)
    ids = {title: each["id"] for title, each in rich_store.titled(author).items()}
    notes = ids["Notes"]
    for _ in range(2):
        author.create("---\ntitle: ../Twin\nx: [\n---\n\nTwin.\n")
    sent(colleague, "POST", f"documents/{notes}/look", {"template": "House"})
    sent(author, "POST", f"documents/{notes}/comments", {"text": "All of them?", "quote": "keys"})
    edit = author.edit(notes, ("Bring", "Take")).json()["id"]
    sent(author, "POST", f"documents/{notes}/versions", {"name": "Agreed"})
    author.edit(notes, ("the", "both"), propose=True).raise_for_status()
    sent(author, "PATCH", "session", {"review": True})
    model.edits(("keys", "skeleton keys"))
    assert dict(author.chat(notes, "Say which"))["edit"]["status"] == "proposed"

    model.edits(("keys", "skeleton keys"))
    author.chat(notes, "Say which", replaces=author.thread(notes)[0]["id"])

    files = own_data(author)
    folder = "documents/Council/2026/"
    assert files[f"{folder}Minutes.md"].decode() == (minutes := author.markdown(ids["Minutes"]))
    assert files[folder + minutes.partition("](")[2].rstrip(")\n")].startswith(b"\x89PNG")
    assert files["originals/Council/2026/works.txt"] == rich_store.IMPORTED
    assert files["trash/Old draft.md"] == b"# Old draft\n"
    assert b"x: [" in files["documents/document.md"] == files["documents/document (2).md"]
    assert b"letter" in files["templates/House.toml"]
    assert files["memories.md"] == b"- I am the treasurer.\n"
    assert b"The next one." in files["comments.md"]
    assert b"Which?" not in files["comments.md"]
    assert json.loads(files["profile.json"])["email"] == author.email
    talks = b"".join(data for name, data in files.items() if name.startswith("conversations/"))
    assert all(each in talks for each in (b"48 300 euros", b"Two radiators", b"Say which"))
    assert b"argon2" not in b"".join(files.values())
    assert not {"errors.txt", f"{folder}Notes.md"} & files.keys()
    assert own_data(colleague).keys() == {
        f"{folder}Notes.md",
        *("comments.md", "recovered text.md", "memories.md", "profile.json"),
    }

    assert delete(author, email=colleague.email).status_code == 422
    assert delete(author, password="").json()["code"] == "wrong_password"
    assert delete(author).json()["code"] == "last_administrator"
    sent(author, "PATCH", f"people/{colleague.email}", {"admin": True})
    # What was the author's alone must leave no trace, so their documents leave the project first.
    for title in ("Minutes", "Chauffage"):
        sent(author, "PATCH", f"documents/{ids[title]}", {"project_id": None})
    sent(author, "DELETE", f"documents/{ids['Minutes']}")
    with (
        SyncClient(author, notes, tab="own") as own,
        SyncClient(colleague, notes, tab="kept") as kept,
    ):
        own.type("!", block=2)
        own.until_saved()
        assert delete(author, heir=colleague.email).status_code == 204
        assert own.close_code() == 4401
        kept.type("?", block=2)
        kept.until_saved()

    assert author.get("/api/documents").status_code == 401
    (left,) = got(colleague, "documents")["documents"]
    assert (left["id"], left["project"]["name"], left["role"]) == (notes, "Council", "owner")
    assert got(colleague, f"documents/{notes}/look")["parameters"]["page.paper"] == "letter"
    (thread,) = got(colleague, f"documents/{notes}/comments")["threads"]
    assert [(each["author"], each["text"]) for each in thread["comments"]] == [
        ("—", "All of them?")
    ]
    sent(colleague, "POST", f"comments/{thread['id']}/replies", {"text": "Yes."})
    agreed = got(colleague, f"documents/{notes}/versions")["versions"][0]
    assert set(agreed["authors"]) == {"Colleague", "—"}
    (suggestion,) = got(colleague, f"documents/{notes}/suggestions")["edits"]
    sent(colleague, "POST", f"edits/{suggestion['id']}/accept")
    sent(colleague, "POST", f"edits/{edit}/undo")
    assert "Bring both keys." in colleague.markdown(notes)
    assert [each["email"] for each in got(colleague, "people")["people"]] == [colleague.email]
    for table in ("asset", "original", "message", "attachment", "memory", "saved_template"):
        assert query(own_server.data, f"SELECT * FROM {table}") == []
    if not POSTGRESQL:
        stored = b"".join(each.read_bytes() for each in own_server.data.glob("*.sqlite3*"))
        for word in (author.email, "Author", "chaudi", "Monday", "treasurer", "skeleton"):
            assert word.encode() not in stored

    token = sent(colleague, "POST", "invitations", {"email": author.email})["path"].partition("#")[
        2
    ]
    sent(author, "POST", "join", {"token": token, "name": "Author", "password": PASSWORD})
    assert got(author, "documents")["documents"] == []


def test_the_zip_keeps_texts_whole_and_carries_on_past_a_damaged_document(server, model):
    person, table = server.person("Packer"), "| A |\n|---|\n" + "| Some words |\n" * 300
    document = person.create(title="Re\u0301union")
    attached = sent(person, "POST", "attachments", files={"file": ("table.md", table)})
    model.says("Well.")
    person.chat(document, "Well?", attachments=[attached["id"]])
    damage = "UPDATE source SET markdown = :source WHERE document_id = :id"
    broken = person.create("# Broken\n")
    query(server.data, damage, source=b"\xff", id=broken)
    with server.crash_expected() as logged:
        files = own_data(person)
    query(server.data, damage, source=b"", id=broken)
    assert broken in files["errors.txt"].decode()
    assert "UnicodeDecodeError" in logged[0]
    assert "documents/Réunion.md" in files
    assert [data for name, data in files.items() if "table" in name] == [table.encode()]


async def test_an_erasure_that_was_cut_short_ends_at_the_next_start(tmp_path, monkeypatch):
    server = Server(tmp_path)
    using_store(server.data, monkeypatch)
    async with open_services(server.data) as services:
        person = await services[Accounts].add("leaver@example.org", PASSWORD)
        await services[NewDocuments].create(person, "Private", "")
        await services[Store].write(stored_data.remove_account, person.id)
    with server:
        for _ in range(100):
            if not (left := query(server.data, "SELECT id FROM document")):
                break
            await asyncio.sleep(0.02)
    assert left == []


def test_a_persons_data_holds_the_tags_of_their_documents(author, colleague):
    minutes = author.create("# Minutes\n", project_id=author.project("Council"))
    theirs = colleague.create("# Theirs\n")
    sent(author, "POST", "documents/tag", {"ids": [minutes], "add": ["Été", "budget"]})
    sent(colleague, "POST", "documents/tag", {"ids": [theirs], "add": ["private"]})
    tagged = json.loads(own_data(author)["tags.json"])
    assert tagged == [{"title": "Minutes", "folder": "Council/", "tags": ["budget", "Été"]}]
