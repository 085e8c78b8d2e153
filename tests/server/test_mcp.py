"""MCP, through the official client."""

import io
import subprocess
import sys
from base64 import b64decode

import docx
import httpx
import pytest

from tests.mcp_client import assistant_of
from tests.stores import query

MONDAY = [{"find": "Monday", "replace": "Friday"}]
PLAN = "# Plan\n\nThe vote is on Monday.\n"
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_document_is_made_found_read_edited_and_put_back(server, mode):
    person = server.person(f"Assisted{mode}")
    project = person.project("Council", instructions="Be brief.")
    person.create("# Elsewhere\n\nAnother vote.")
    async with assistant_of(person, mode, Host="documents.example.org") as assistant:
        call, tools = assistant.call, (await assistant.client.list_tools()).tools
        hints = {each.name: each.annotations for each in tools}
        writing = [name for name, each in hints.items() if not each.read_only_hint]
        assert writing == ["create_document", "edit_document", "undo_edit"]
        assert [name for name, each in hints.items() if each.destructive_hint] == writing[1:]
        assert all(each.description and each.output_schema for each in tools)

        made = await call("create_document", markdown=PLAN, project_id=project)
        document = made["id"]
        assert made["url"] == f"http://documents.example.org/d/{document}"
        (listed,) = (await call("list_projects"))["projects"]
        assert (listed["id"], listed["instructions"]) == (project, "Be brief.")
        inside = await call("list_documents", project_id=project)
        assert [each["title"] for each in inside["documents"]] == ["Plan"]
        rest = await call("list_documents", skip=1)
        assert ([each["title"] for each in rest["documents"]], rest["total"]) == (["Elsewhere"], 2)
        (found,) = (await call("search_documents", query="VOTE", project_id=project))["results"]
        assert (found["id"], found["matches"]) == (document, ["vote"])
        assert (await call("read_document", document_id=document))["markdown"] == PLAN

        edit = await call("edit_document", document_id=document, changes=MONDAY)
        assert edit["changes"] == [{"removed": "Monday", "added": "Friday"}]
        assert person.markdown(document) == PLAN.replace("Monday", "Friday")
        assert person.get(f"/api/edits/{edit['edit_id']}").json()["origin"] == "mcp"
        person.edit(document, ("The vote", "The final vote")).raise_for_status()
        assert (await call("undo_edit", edit_id=edit["edit_id"]))["status"] == "undone"
        exported = await call("export_document", document_id=document)
        assert exported["text"] == PLAN.replace("The vote", "The final vote")


async def test_a_file_comes_embedded_under_its_template_unless_it_is_too_large(author):
    async with assistant_of(author) as assistant:
        made = await assistant.call("create_document", title="Yearly figures", template="report")
        assert author.get(f"/api/documents/{made['id']}/look").json()["template"] == "report"
        asked = {"document_id": made["id"], "format": "docx"}
        file = (await assistant.client.call_tool("export_document", asked)).content[1].resource
        word = docx.Document(io.BytesIO(b64decode(file.blob)))
        assert "Yearly figures" in [each.text for each in word.paragraphs]
        assert file.mime_type.endswith("wordprocessingml.document")

        large = author.create(f"```\n{'-' * 1_000_000}\n```\n")
        refusal = await assistant.refusal("export_document", document_id=large)
        assert refusal.endswith(f"/api/documents/{large}/export?format=md")


async def test_a_long_document_is_read_by_outline_and_part(author):
    sections = [f"## Topic {n}\n\n{'Nothing to report. ' * 300}Signed {n}." for n in range(10)]
    sections[7] += " The boiler leaks."
    document = author.create("\n\n".join(sections))
    async with assistant_of(author) as assistant:

        async def read(**which):
            return await assistant.call("read_document", document_id=document, **which)

        first = await read()
        assert first["part"] == 1 < first["parts"]
        assert "Topic 9" in first["outline"]
        assert "boiler" in (await read(search="boiler"))["markdown"]
        every = [(await read(part=n + 1))["markdown"] for n in range(first["parts"])]
        assert " ".join(every).split() == author.markdown(document).split()
        refusal = await assistant.refusal("read_document", document_id=document, part=0)
        assert refusal == f"The parts are numbered from 1 to {first['parts']}."


async def test_a_model_has_the_rights_of_its_person_and_no_more(server, author):
    guest, project = server.person("Consultant"), author.project("Salaries")
    secret = author.create("# Salaries\n\nA zeppelin on Monday.", project_id=project)
    shared = author.create(PLAN)
    author.share(shared, guest, "viewer")
    async with assistant_of(guest) as assistant:
        call, refusal = assistant.call, assistant.refusal
        assert author.search("zeppelin")
        for scope in ({}, {"project_id": project}):
            assert await call("search_documents", query="zeppelin", **scope) == {"results": []}
            listed = (await call("list_documents", **scope))["documents"]
            assert [each["id"] for each in listed] == ([] if scope else [shared])
        assert await call("list_projects") == {"projects": []}
        for tool in ("read_document", "export_document"):
            assert await refusal(tool, document_id=secret) == await refusal(tool, document_id="no")
        assert "not shared" in await refusal("edit_document", document_id=secret, changes=MONDAY)
        assert "not shared" in await refusal("create_document", project_id=project)

        change = {"document_id": shared, "changes": MONDAY}
        for propose in (False, True):
            await refusal("edit_document", **change, propose=propose)
        author.share(shared, guest, "commenter")
        await refusal("edit_document", **change)
        proposal = await call("edit_document", **change, propose=True)
        assert (await call("undo_edit", edit_id=proposal["edit_id"]))["status"] == "rejected"
        assert author.markdown(shared) == PLAN


async def test_a_large_removal_and_review_first_wait_for_the_person(server):
    person = server.person("Careful")
    text = f"{PLAN}\n## Notes\n\n{'Keep this. ' * 60}End.\n"
    document = person.create(text)
    async with assistant_of(person) as assistant:

        async def edit(changes):
            return await assistant.call("edit_document", document_id=document, changes=changes)

        removal = await edit([{"section": "Notes", "replace": ""}])
        assert "removes much" in removal["outcome"]
        person.patch("/api/session", json={"review": True}).raise_for_status()
        small = await edit(MONDAY)
        assert (removal["status"], small["status"]) == ("proposed", "proposed")
        assert person.markdown(document) == text
        waiting = person.get(f"/api/documents/{document}/suggestions").json()["edits"]
        assert [each["reason"] for each in waiting] == ["large_removal", "review"]

        # Undoing is no way round either guard.
        person.post(f"/api/edits/{small['edit_id']}/accept").raise_for_status()
        assert "reviews" in await assistant.refusal("undo_edit", edit_id=small["edit_id"])
        person.patch("/api/session", json={"review": False}).raise_for_status()
        own = person.edit(document, ("End.", "The end.")).json()["id"]
        assert "that you made" in await assistant.refusal("undo_edit", edit_id=own)
        assert "Friday" in person.markdown(document)


async def test_a_mistake_is_told_in_a_sentence_and_a_crash_tells_nothing(server, author):
    document = author.create(PLAN)
    async with assistant_of(author) as assistant:

        async def refusal(changes, **more):
            asked = {"document_id": document, "changes": changes, **more}
            return await assistant.refusal("edit_document", **asked)

        missing = author.edit(document, ("Sunday", "Friday")).json()["detail"]
        assert await refusal([{"find": "Sunday", "replace": "Friday"}]) == missing
        assert "proposed: Extra inputs" in await refusal(MONDAY, proposed=True)
        assert "title:" in await assistant.refusal("create_document", title="a" * 10_001)
        assert "The MCP tool create_document failed: invalid_request" in server.log.read_text()
        assert "{find, replace}" in await refusal([{"find": "Monday"}])
        assert author.markdown(document) == PLAN

        edit = await assistant.call("edit_document", document_id=document, changes=MONDAY)
        damage = "UPDATE edit SET changes = '[{}]' WHERE id = :id"
        query(server.data, damage, id=edit["edit_id"])
        with server.crash_expected() as logged:
            told = await assistant.refusal("undo_edit", edit_id=edit["edit_id"])
        assert told == "Something went wrong. The server's log says what."
        assert "KeyError" in logged[0]


def test_the_door_takes_one_signed_post_of_a_stated_size(server, author):
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        refused = httpx.post(f"{server.url}/mcp", json=LISTING, headers=headers)
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert [author.request(each, "/mcp").status_code for each in ("GET", "DELETE")] == [405, 405]

    # With no handshake before it, as on another node, and past the SDK's own limit of 4 MB.
    listed = author.post("/mcp", json=LISTING | {"params": {"_meta": {"pad": " " * 5_000_000}}})
    assert listed.json()["result"]["tools"]
    assert "mcp-session-id" not in listed.headers
    assert author.post("/mcp", content=b" " * 51_000_000).json()["code"] == "too_large"
    as_json = {"Content-Type": "application/json"}
    for broken in (b"", b"[" * 100_000, b'{"method": "\\ud800"}'):
        assert author.post("/mcp", content=broken, headers=as_json).status_code == 400


def test_a_server_does_not_import_the_sdk_to_start():
    script = "import sys, coscribe.server; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
