"""Tokens that only read, or reach one project."""

import json
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from coscribe.mcp.tools import TOOLS
from tests.mcp_client import assistant_of, list_tools, token_of
from tests.server_process import coscribe

TEXT = "# Plan\n\nThe vote is on Monday. {word}\n\n| Item | Cost |\n| --- | --- |\n| Ink | 3 |\n"
SECRET = "Zeppelin"
"""Every name and text outside the project holds this word."""
CHANGE = [{"find": "Monday", "replace": "Friday"}]
LIMITS = {"read only": (True, False), "one project": (False, True), "both": (True, True)}


def calls_on(place):
    """Returns the arguments that aim each tool at a place: those that read, then the others."""
    document = {"document_id": place.document}
    project = {"project_id": place.project}
    reading = {
        "read_document": document,
        "search_documents": {"query": "vote", **project},
        "list_documents": project,
        "list_projects": {},
        "read_comments": document,
        "list_versions": document,
        "read_changes": {**document, "since": "2020-01-01"},
        "sum_column": {**document, "column": "Cost"},
        "calculate": {"expressions": ["1 + 1"]},
        "export_document": document,
    }
    writing = {
        "undo_edit": {"edit_id": place.edit},
        "edit_document": {**document, "changes": CHANGE},
        "replace_all": {**document, "find": "vote", "replace": "poll"},
        "change_look": {**document, "template": "report"},
        "create_document": {"title": "New", **project},
        "answer_comment": {**document, "thread_id": place.thread, "reply": "Yes."},
        "rename_document": {**document, "title": "Renamed"},
        "move_document": {**document, "folder": "Moved"},
        "tag_document": {**document, "add": ["Seen"]},
    }
    return reading, writing


async def furnished(person, owner, project, word):
    """Makes a document with a tag, a comment, and an edit of the person's through MCP."""
    document = owner.create(TEXT.format(word=word), project_id=project)
    if owner is not person:
        owner.share(document, person)
    owner.post("/api/documents/tag", json={"ids": [document], "add": [word]}).raise_for_status()
    comment = {"text": f"{word} vote?", "quote": "Monday"}
    thread = owner.post(f"/api/documents/{document}/comments", json=comment).json()["id"]
    async with assistant_of(person) as assistant:
        edit = await assistant.call(
            "edit_document", document_id=document, changes=[{"append": word}]
        )
    return SimpleNamespace(project=project, document=document, thread=thread, edit=edit["edit_id"])


def state_of(person, places):
    listed = {each["id"]: each for each in person.get("/api/documents").json()["documents"]}
    return [
        (
            [listed[place.document][key] for key in ("title", "tags", "folder_id")],
            person.markdown(place.document),
            person.get(f"/api/documents/{place.document}/comments").json(),
        )
        for place in places
    ]


@pytest.mark.parametrize(("read_only", "one_project"), LIMITS.values(), ids=LIMITS)
async def test_every_tool_keeps_to_the_limits_of_its_token(server, read_only, one_project):
    person, other = server.person("Limited"), server.person(SECRET)
    inside = await furnished(person, person, person.project("Council"), "Open")
    outside = [
        await furnished(person, person, person.project(SECRET, instructions=SECRET), SECRET),
        await furnished(person, person, None, SECRET),
        await furnished(person, other, None, SECRET),
    ]
    reading, writing = calls_on(inside)
    assert {*reading, *writing} == set(TOOLS), "Give each new tool its line in `calls_on`."
    untouched = outside + [inside] * read_only
    before = state_of(person, untouched)
    token = token_of(
        person, read_only=read_only, project_id=inside.project if one_project else None
    )
    async with assistant_of(person, token=token) as assistant:
        offered = {tool.name for tool in (await assistant.client.list_tools()).tools}
        assert offered == set(reading if read_only else TOOLS)
        for place in outside if one_project else outside[:1]:
            there, changing = calls_on(place)
            for tool, arguments in (there | changing).items():
                result = await assistant.client.call_tool(tool, arguments)
                told = result.content[0].text
                is_aimed = any(
                    value in vars(place).values() for value in arguments.values() if value
                )
                if read_only and tool in writing:
                    assert "only reads" in told, tool
                elif not one_project:
                    assert not result.is_error, (tool, told)
                elif is_aimed:
                    assert "not shared" in told or told == '{"results":[]}', (tool, told)
                assert not (one_project and SECRET in told), (tool, told)
        for tool, arguments in (reading | writing).items():
            if read_only and tool in writing:
                assert "only reads" in await assistant.refusal(tool, **arguments)
            else:
                told = json.dumps(await assistant.call(tool, **arguments))
                assert not (one_project and SECRET in told), (tool, told)
    assert state_of(person, untouched) == before
    made = [d for d in person.get("/api/documents").json()["documents"] if d["title"] == "New"]
    assert {document["project"]["id"] for document in made} == (
        set() if read_only else {inside.project}
    )


async def test_looking_everywhere_finds_no_title_author_tag_or_heading_from_outside(server):
    person, other = server.person("Limited"), server.person(SECRET)
    project = person.project("Council")
    hidden = other.create(f"# {SECRET}\n\n## Costs\n\nA vote.\n")
    other.share(hidden, person)
    other.post("/api/documents/tag", json={"ids": [hidden], "add": ["URGENT"]}).raise_for_status()
    person.create(f"# {SECRET} vote")
    plan = person.create(f"# Plan\n\nA [vote](/d/{hidden}#costs).\n", project_id=project)
    person.markdown(plan)
    other.edit(hidden, ("Costs", f"{SECRET} costs")).raise_for_status()
    assert "zeppelin" in person.markdown(plan)
    async with assistant_of(person, token=token_of(person, project_id=project)) as assistant:
        call = assistant.call
        listed = await call("list_documents", everywhere=True)
        assert ([each["id"] for each in listed["documents"]], listed["total"]) == ([plan], 1)
        found = await call("search_documents", query="vote", everywhere=True)
        assert [result["id"] for result in found["results"]] == [plan]
        authors = await assistant.refusal("list_documents", everywhere=True, author="?")
        assert authors.endswith("among: Limited.")
        await call("tag_document", document_id=plan, add=["urgent"])
        assert person.get(f"/api/documents/{plan}").json()["tags"] == ["urgent"]
        assert "zeppelin" not in (await call("export_document", document_id=plan))["text"]


async def test_a_token_loses_a_document_that_leaves_and_ends_with_its_project(server):
    person = server.person("Limited")
    project = person.project("Council")
    document = person.create("On Monday.", project_id=project)
    token = token_of(person, project_id=project)
    async with assistant_of(person, token=token) as assistant:
        edit = await assistant.call("edit_document", document_id=document, changes=CHANGE)
        moving = {"ids": [document], "project_id": None}
        person.post("/api/documents/move", json=moving).raise_for_status()
        assert "not shared" in await assistant.refusal("read_document", document_id=document)
        assert "not shared" in await assistant.refusal("undo_edit", edit_id=edit["edit_id"])
    person.delete(f"/api/projects/{project}").raise_for_status()
    assert list_tools(server.url, token).status_code == 401
    assert [each["kind"] for each in person.get("/api/credentials").json()["credentials"]] == [
        "session"
    ]


def test_a_limited_token_opens_neither_the_api_nor_a_socket(server, author):
    project = author.project("Council")
    document = author.create("Text", project_id=project)
    for limits in ({"read_only": True}, {"project_id": project}):
        headers = {"Authorization": f"Bearer {token_of(author, **limits)}"}
        for method, path in (("GET", f"documents/{document}"), ("POST", "credentials")):
            refused = httpx.request(method, f"{server.url}/api/{path}", headers=headers)
            assert (refused.status_code, "only /mcp" in refused.text) == (401, True)
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws{server.url[4:]}/sync/{document}", additional_headers=headers)


def test_a_wrong_limit_gives_no_token(author, colleague):
    for project_id in (colleague.project("Theirs"), ""):
        assert author.post("/api/credentials", json={"project_id": project_id}).status_code == 404
    assert author.post("/api/credentials", json={"readonly": True}).status_code == 422


def test_the_command_makes_a_limited_token(server):
    person = server.person("Limited")
    project = person.project("Council")

    def create(*options):
        return coscribe(
            "token", "create", person.email, *options, "--data", server.data, env=server.env
        )

    assert "no project called" in create("--project", "Concil").stderr
    token = create("--project", "council", "--read-only", "--label", "Digest").stdout.strip()
    assert list_tools(server.url, token).status_code == 200
    made, _session = person.get("/api/credentials").json()["credentials"]
    assert (made["label"], made["read_only"], made["project_id"]) == ("Digest", True, project)
