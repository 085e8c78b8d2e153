"""A small store with something of every kind, and the check that all of it is still there.

`python -m tests.rich_store` dumps one in today's format, to `tests/server/stores/`.
"""

import re
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from coscribe.storage import databases
from coscribe.storage.backups.copying import copy_rows
from coscribe.storage.databases import FILE_NAME
from coscribe.storage.formats import CURRENT, format_of
from coscribe.storage.migrating import migrate
from coscribe.sync import wire
from tests.oauth_client import Program
from tests.scripted_model import ScriptedModel
from tests.server_process import Person, Server
from tests.stores import POSTGRESQL, query, url_of
from tests.sync_client import SyncClient

DUMPS = Path(__file__).with_name("server") / "stores"
IMPORTED = "# Chauffage\r\n\r\nLa chaudière a coûté 48 300 euros.\r\n".encode("utf-16")
RECOVERED = '[{"type": "paragraph", "content": [{"type": "text", "text": "Bring a pen."}]}]'
ANSWER = "It cost 48 300 euros"


def sent(person, method, path, body=None, **options):
    reply = person.request(method, f"/api/{path}", json=body, **options)
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def got(person, path):
    return sent(person, "GET", path)


def titled(person):
    return {each["title"]: each for each in got(person, "documents")["documents"]}


def server_on(dump, folder, env=None):
    """Not started yet, on a store in the dump's own format."""
    server = Server(folder, env)
    server.setup_link = None
    load(dump, server.data)
    if POSTGRESQL:
        target = databases.postgresql(url_of(server.data)).writing
        with databases.sqlite_file(server.data / FILE_NAME).connect() as old, target.begin() as new:
            migrate(new, format_of(old))
            copy_rows(old, new)
        target.dispose()
        (server.data / FILE_NAME).unlink()
    return server


def furnish(server, model):
    """Author, an administrator, owns it all but for "Notes", which is Colleague's."""
    author, colleague = server.person("Author", admin=True), server.person("Colleague")
    project = author.project("Council", instructions="Give amounts in euros.")
    folder = sent(author, "POST", f"projects/{project}/folders", {"name": "2026"})["id"]
    place = {"project_id": project, "folder_id": folder}
    sent(author, "PUT", f"projects/{project}/shares/{colleague.email}", {"role": "editor"})
    colleague.create("# Notes\n\nBring the keys.\n", **place)
    upload = {"file": ("works.txt", IMPORTED)}
    works = sent(author, "POST", "documents/import", files=upload, params=place)["id"]
    sent(author, "PATCH", f"documents/{works}", {"title": "Chauffage"})
    author.post("/api/documents/import", files={"file": ("broken.docx", b"\0\1\2")})
    signed = {"file": ("lease.bin", b"\0\1 signed")}
    sent(author, "POST", f"projects/{project}/files", files=signed, params={"folder_id": folder})
    Program(server.url).connect(author, read_only=True, project_id=project)
    _leave_an_import_waiting(server)
    query(server.data, "INSERT INTO document_link SELECT document_id, 'a.md', 'a.md' FROM original")
    query(server.data, "INSERT INTO image_file SELECT document_id, 'a', 'a', data FROM original")
    query(server.data, "INSERT INTO people_group VALUES ('board', 'Board', NULL, '2026-01-01')")
    query(server.data, "INSERT INTO group_member SELECT 'board', id, false FROM account")
    sent(author, "DELETE", f"documents/{author.create(title='Old draft')}")
    _write_minutes(author, colleague, author.create("Minutes\n=======\n\nOn Monday.\n", **place))
    site = {"address": "council", "title": "Council", "published": True}
    site["pages"] = [titled(author)["Notes"]["id"]]
    sent(author, "PUT", f"projects/{project}/site", site)
    toml = '[page]\npaper = "letter"\n'
    sent(author, "POST", "templates", {"toml": toml, "name": "House", "shared": True})
    sent(author, "POST", "memories", {"text": "I am the treasurer."})
    sent(author, "POST", "invitations", {"email": "newcomer@example.org"})
    sent(author, "PUT", "admin/budget", {"monthly": 50})

    conversation = sent(author, "POST", "conversations", {"project_id": project})["id"]
    attached = sent(author, "POST", "attachments", files={"file": ("quote.md", b"Two radiators.")})
    model.calls("tag_document", document_id=works, add=["Paid"])
    model.says(f"{ANSWER} [1] [2] [3].")
    asked = "Combien a coûté la chaudière ?"
    author.chat(conversation, asked, of="conversations", attachments=[attached["id"]])
    return author, colleague


def _leave_an_import_waiting(server):
    """Puts the last import back in the queue with an upload, for a far future."""
    ((job,),) = query(server.data, "SELECT id FROM job WHERE title = 'broken.docx'")
    waiting = "status = 'waiting', run_at = '2999-01-01 00:00:00.000000', finished_at = NULL"
    query(server.data, f"UPDATE job SET {waiting} WHERE id = :job", job=job)
    upload = "INSERT INTO job_file VALUES (:job, 0, 'broken.docx', :upload)"
    query(server.data, upload, job=job, upload=b"The treasurer's upload")


def _write_minutes(author, colleague, minutes):
    path, picture = f"documents/{minutes}", BytesIO()
    Image.new("RGB", (2, 2), "teal").save(picture, "PNG")
    src = sent(author, "POST", f"{path}/assets", files={"file": picture.getvalue()})["src"]
    author.edit(minutes, ("On Monday.", f"On Monday.\n\n![Plan]({src})")).raise_for_status()
    sent(author, "POST", f"{path}/versions", {"name": "Approved"})
    with SyncClient(colleague, minutes, tab="one") as typist:
        typist.type(" Room 4.", block=1)
        typist.until_saved()
        typist.send(wire.RECOVERED_TEXT, 2, "7:1", RECOVERED)
        typist.settle()
    thread = sent(colleague, "POST", f"{path}/comments", {"text": "Which?", "quote": "Monday"})
    sent(author, "POST", f"comments/{thread['id']}/replies", {"text": "The next one."})
    colleague.edit(minutes, ("Room 4", "Room 5"), propose=True).raise_for_status()
    sent(author, "PUT", f"{path}/pin")
    sent(author, "POST", f"{path}/visit")
    sent(author, "POST", "documents/tag", {"ids": [minutes], "add": ["Approved"]})
    author.share(minutes, colleague, "commenter")
    link = sent(author, "POST", f"{path}/links", {"role": "viewer"})["path"]
    sent(colleague, "POST", "links/open", {"token": link.partition("#")[2]})


def assert_whole(server):
    """It ends by accepting the suggestion."""
    with closing(Person(server.url, "author@example.org", "Author")) as author:
        documents, (project,) = titled(author), got(author, "projects")["projects"]
        assert documents.keys() == {"Minutes", "Notes", "Chauffage"}
        assert (project["name"], project["instructions"]) == ("Council", "Give amounts in euros.")
        assert {each["folder_id"] for each in documents.values()} == {project["folders"][0]["id"]}
        assert documents["Minutes"]["pinned"]
        works = documents["Chauffage"]["id"]
        assert author.get(f"/api/documents/{works}/original").content == IMPORTED
        assert [each["id"] for each in author.search("chaudiere")] == [works]
        assert got(author, "trash")["documents"][0]["title"] == "Old draft"
        assert got(author, "failed-imports")["failures"][0]["name"] == "broken.docx"
        assert got(author, "memories")["memories"][0]["text"] == "I am the treasurer."
        assert "House" in [each["name"] for each in got(author, "templates")["templates"]]
        assert got(author, "people")["invitations"][0]["email"] == "newcomer@example.org"
        assert got(author, "notifications")["notifications"]

        (conversation,) = got(author, "conversations")["conversations"]
        usage = got(author, f"admin/usage?month={conversation['created_at'][:7]}")
        question, answer = author.thread(conversation["id"], of="conversations")
        calls = 1 + len(answer["run"]["actions"])  # One to answer, and one to tag if it did.
        assert [each["calls"] for each in usage["usage"]] == [calls]
        assert usage["budget"]["monthly"] == 50
        assert answer["text"].startswith(ANSWER)
        assert "Chauffage" in [each["title"] for each in answer["citations"]]
        attached = got(author, f"attachments/{question['attachments'][0]['id']}")
        assert "Two radiators." in attached["markdown"]
        _assert_minutes_whole(author, documents["Minutes"]["id"])


def _assert_minutes_whole(author, minutes):
    path, markdown = f"documents/{minutes}", author.markdown(minutes)
    src = re.fullmatch(r"Minutes\n=======\n\nOn Monday. Room 4.\n\n!\[Plan]\((.+)\)\n", markdown)[1]
    assert author.get(f"/api/{path}/assets", params={"src": src}).content.startswith(b"\x89PNG")
    (thread,) = got(author, f"{path}/comments")["threads"]
    assert [each["text"] for each in thread["comments"]] == ["Which?", "The next one."]
    (version,) = (e for e in got(author, f"{path}/versions")["versions"] if e["name"] == "Approved")
    assert got(author, f"versions/{version['id']}")["changes"]
    shared = got(author, f"{path}/shares")
    assert (shared["shares"][0]["role"], len(shared["links"][0]["people"])) == ("commenter", 1)
    (suggestion,) = got(author, f"{path}/suggestions")["edits"]
    sent(author, "POST", f"edits/{suggestion['id']}/accept")
    assert "Room 5" in author.markdown(minutes)


def load(dump, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(dump.read_text("utf-8"))


def _dumped(file):
    """The triggers come before the rows, and so make the index of words again."""
    with closing(sqlite3.connect(file)) as store:
        store.execute("UPDATE ticket SET expires_at = '2999-01-01 00:00:00.000000'")
        shadows = "SELECT name FROM pragma_table_list WHERE type = 'shadow'"
        made = f"sql IS NOT NULL AND name NOT IN ({shadows})"
        schema = store.execute(f"SELECT type, name, sql FROM sqlite_master WHERE {made}").fetchall()
        yield from (f"{' '.join(sql.split())};" for *_, sql in schema)
        for kind, name, _ in schema:
            if kind == "table" and not name.startswith("word_index"):
                columns = (each[1] for each in store.execute(f"PRAGMA table_info({name})"))
                values = ", ".join(f'quote("{each}")' for each in columns)
                for row in store.execute(f"SELECT {values} FROM {name}").fetchall():
                    yield f"INSERT INTO {name} VALUES({','.join(row)});"


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ScriptedModel() as model:
        with Server(folder, model.env) as server:
            furnish(server, model)
        lines = ["BEGIN;", *_dumped(server.data / FILE_NAME), "COMMIT;\n"]
        (DUMPS / f"{CURRENT}.sql").write_text("\n".join(lines), "utf-8")
