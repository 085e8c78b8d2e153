"""MCP, through the official client."""

import io
import subprocess
import sys
from base64 import b64decode
from decimal import Decimal
from functools import partial

import docx
import httpx
import pytest

from tests.mcp_client import LISTING, assistant_of
from tests.stores import query

MONDAY = [{"find": "Monday", "replace": "Friday"}]
PLAN = "# Plan\n\nThe vote is on Monday.\n"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_document_is_made_found_read_edited_and_put_back(server, mode):
    person = server.person(f"Assisted{mode}")
    project = person.project("Council", instructions="Be brief.")
    person.create("# Elsewhere\n\nAnother vote.")
    async with assistant_of(person, mode, Host="documents.example.org") as assistant:
        call, tools = assistant.call, (await assistant.client.list_tools()).tools
        hints = {each.name: each.annotations for each in tools}
        writing = [name for name, each in hints.items() if not each.read_only_hint]
        changing = [name for name, each in hints.items() if each.destructive_hint]
        assert {"edit_document", "undo_edit"} < set(changing)
        assert set(writing) - set(changing) == {"create_document"}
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
        assert [each["id"] for each in (await call("list_documents"))["documents"]] == [shared]
        assert "not shared" in await refusal("list_documents", project_id=project)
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


async def test_documents_are_renamed_moved_and_tagged_then_listed_by_any_of_these(server):
    person, other = server.person("Filer"), server.person("Drafter")
    project = person.project("Council")
    person.put(f"/api/projects/{project}/shares/{other.email}", json={"role": "editor"})
    plan = person.create(PLAN, project_id=project)
    other.create("# Notes", project_id=project)
    query(
        server.data,
        "UPDATE document SET updated_at = '2020-06-01 12:00:00' WHERE id = :id",
        id=plan,
    )
    async with assistant_of(person) as assistant:
        call, refusal = assistant.call, assistant.refusal

        async def titles(**narrowed):
            listed = await call("list_documents", project_id=project, **narrowed)
            return [document["title"] for document in listed["documents"]]

        assert await titles(changed_before="2021-01-01") == ["Plan"]
        assert await titles(changed_after="2021-01-01") == ["Notes"]
        assert await titles(author="drafter") == ["Notes"]
        assert "Drafter, Filer" in await refusal("list_documents", author="Nobody")

        await call("rename_document", document_id=plan, title="Vote")
        await call("move_document", document_id=plan, folder="2026/Minutes")
        await call("tag_document", document_id=plan, add=["Approved", "Draft"])
        await call("tag_document", document_id=plan, remove=["draft"])
        assert await titles(folder="2026") == await titles(tag="approved") == ["Vote"]
        (listed,) = (await call("list_documents", tag="Approved"))["documents"]
        filed = (listed["folder"], listed["tags"], listed["author"])
        assert filed == ("2026/Minutes", ["Approved"], "Filer")
        assert person.markdown(plan) == PLAN

        person.patch("/api/session", json={"review": True}).raise_for_status()
        assert "review" in await refusal("rename_document", document_id=plan, title="Other")
        assert person.get(f"/api/documents/{plan}").json()["title"] == "Vote"


async def test_a_comment_is_read_answered_and_resolved(author, colleague):
    document = author.create(PLAN)
    author.share(document, colleague, "commenter")
    comments = f"/api/documents/{document}/comments"
    colleague.post(comments, json={"text": "Which?", "quote": "Monday"}).raise_for_status()
    async with assistant_of(author) as assistant:
        read = partial(assistant.call, "read_comments", document_id=document)
        (thread,) = (await read())["threads"]
        assert thread["passage"] == "Monday"
        answer = {"thread_id": thread["thread_id"], "reply": "The 4th.", "resolve": True}
        await assistant.call("answer_comment", document_id=document, **answer)
        assert (await read())["threads"] == []
        (closed,) = (await read(with_resolved=True))["threads"]
    said = [(comment["author"], comment["text"]) for comment in closed["comments"]]
    assert said == [(colleague.name, "Which?"), (author.name, "The 4th.")]


async def test_a_replacement_and_a_new_look_show_among_the_changes_since_a_version(author):
    document = author.create("Acme sells. We pay **Acme**, not Acmeson.\n")
    async with assistant_of(author) as assistant:
        call = partial(assistant.call, document_id=document)
        (first,) = (await call("list_versions"))["versions"]
        assert (await call("replace_all", find="Acme", replace="Brill"))["count"] == 2
        assert author.markdown(document) == "Brill sells. We pay **Brill**, not Acmeson.\n"
        look = await call("change_look", template="report", parameters={"colors.headings": "red"})
        assert author.get(f"/api/documents/{document}/look").json()["template"] == "report"

        changed = await call("read_changes", version_id=first["version_id"])
        assert "[-Acme-]{+Brill+} sells" in "".join(changed["changes"])
        assert "{+report+}" in "".join(changed["changes"])
        assert changed["authors"] == [author.name]
        assert (await call("read_changes", since="2020-01-01"))["is_new"]
        await assistant.call("undo_edit", edit_id=look["edit_id"])
        assert author.get(f"/api/documents/{document}/look").json()["template"] != "report"


async def test_sums_are_exact_and_leave_out_the_total(author):
    rows = ["Item | Count | Price", "--- | --- | ---", "Pens | 3 | 0.10", "Ink | 1 | 0.20"]
    document = author.create("".join(f"| {row} |\n" for row in [*rows, "Total | | 9"]))
    async with assistant_of(author) as assistant:
        price = partial(assistant.call, "sum_column", document_id=document, column="Price")
        assert Decimal((await price())["sum"]) == Decimal("0.3")
        assert Decimal((await price(times="Count"))["sum"]) == Decimal("0.5")
        assert await assistant.call("calculate", expressions=["0.1 + 0.2"]) == {"values": ["0.3"]}


def test_the_door_takes_one_signed_post_of_a_stated_size(server, author):
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        refused = httpx.post(f"{server.url}/mcp", json=LISTING, headers=headers)
        assert refused.status_code == 401
        assert refused.headers["WWW-Authenticate"].startswith("Bearer ")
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
