"""The list of documents: its pages, its orders and its filters."""

import random
from datetime import UTC, datetime, timedelta
from itertools import product

import httpx
import pytest

from tests.stores import query


def listed(person, **asked):
    return person.get("/api/documents", params=asked).raise_for_status().json()["documents"]


def titles(person, **asked):
    return [document["title"] for document in listed(person, **asked)]


def paged(person, **asked):
    documents = []
    cursor = ""
    while cursor is not None:
        page = person.get("/api/documents", params={**asked, "cursor": cursor}).json()
        assert len(page["documents"]) == asked["limit"] or "next" not in page
        documents += page["documents"]
        cursor = page.get("next")
    return documents


def add_folder(person, project, name, parent=None):
    body = {"name": name, "parent_id": parent}
    return person.post(f"/api/projects/{project}/folders", json=body).json()["id"]


def test_pages_hold_each_readable_document_once_and_in_order(server, author, colleague):
    chance = random.Random(16)
    own = author.project("Own")
    shared = colleague.project("Shared")
    closed = colleague.project("Closed")
    colleague.put(f"/api/projects/{shared}/shares/{author.email}", json={"role": "viewer"})
    folder = add_folder(author, own, "2026")
    makers = [
        (author, {}),
        (author, {"project_id": own}),
        (author, {"project_id": own, "folder_id": folder}),
        (colleague, {"project_id": shared}),
        (colleague, {"project_id": closed}),
        (colleague, {}),
    ]
    readable = set()
    for number in range(30):
        maker, place = makers[number % len(makers)]
        document = maker.create(title=f"Note {chance.randrange(12)}", **place)
        if maker is colleague and chance.random() < 0.5:
            colleague.share(document, author, "viewer")
        if chance.random() < 0.15:
            maker.delete(f"/api/documents/{document}")
        if author.get(f"/api/documents/{document}").is_success:
            readable.add(document)
        if chance.random() < 0.3:
            author.put(f"/api/documents/{document}/pin")
        day = f"2026-03-0{chance.randint(1, 4)} 12:00:00.000000"  # So that many are equal.
        query(server.data, f"UPDATE document SET updated_at = '{day}' WHERE id = '{document}'")

    whole = author.get("/api/documents").json()
    assert whole.keys() == {"documents"}
    assert sorted(document["id"] for document in whole["documents"]) == sorted(readable)
    keys = {
        "changed": lambda document: (document["updated_at"], document["id"]),
        "created": lambda document: (document["created_at"], document["id"]),
        "title": lambda document: (int(document["title"].split()[1]), document["id"]),
    }
    assert whole["documents"] == sorted(whole["documents"], key=keys["changed"], reverse=True)
    for order, reverse, pinned_first in product(keys, (False, True), (False, True)):
        expected = sorted(
            whole["documents"], key=keys[order], reverse=(order == "title") == reverse
        )
        expected.sort(key=lambda document: pinned_first and not document["pinned"])
        asked = {"order": order, "reverse": reverse, "pinned_first": pinned_first}
        assert paged(author, limit=chance.randint(3, 7), **asked) == expected
        in_folder = [document for document in expected if document["folder_id"] == folder]
        assert paged(author, limit=2, project_id=own, folder_id=folder, **asked) == in_folder


def test_a_place_lists_what_lies_in_it_and_only_for_its_readers(author, colleague):
    project = author.project("Council")
    year = add_folder(author, project, "2026")
    month = add_folder(author, project, "May", year)
    for name, folder in (("Top", None), ("Year", year), ("Month", month)):
        last = author.create(title=name, project_id=project, folder_id=folder)
    author.create(title="Loose")
    assert titles(author, project_id=project) == ["Month", "Year", "Top"]
    assert titles(author, project_id=project, folder_id="top") == ["Top"]
    assert titles(author, project_id=project, folder_id=year) == ["Year"]
    assert titles(author, project_id=project, folder_id=year, deep=True) == ["Month", "Year"]
    (counted,) = author.get("/api/projects").json()["projects"]
    assert [counted["documents"], *(each["documents"] for each in counted["folders"])] == [3, 1, 1]

    author.share(last, colleague)
    assert titles(colleague, id=[document["id"] for document in listed(author)]) == ["Month"]
    for path in ("documents", "document-filters", "tags"):
        assert colleague.get(f"/api/{path}", params={"project_id": project}).status_code == 404
    assert colleague.get("/api/documents", params={"folder_id": month}).status_code == 404


def test_titles_sort_and_match_as_people_read_them_even_just_after_an_edit(author):
    for name in ("CR 10", "école", "cr 9", "Zoo", "Œuvres 100%", ""):
        document = author.create(title=name)
    assert titles(author, order="title") == ["cr 9", "CR 10", "école", "Œuvres 100%", "Zoo", ""]
    assert titles(author, title="oeuv 10") == ["Œuvres 100%"]
    assert titles(author, title="cole") == []

    zoo, school = (listed(author, title=word)[0]["id"] for word in ("zoo", "ecole"))
    author.edit(zoo, ("Zoo", "Abeilles")).raise_for_status()
    assert titles(author, order="title", limit=1) == ["Abeilles"]
    author.edit(school, ("école", "cantine")).raise_for_status()
    assert titles(author, title="cant") == ["cantine"]
    author.patch(f"/api/documents/{document}", json={"title": "2026"})
    assert titles(author, order="title", limit=1) == ["2026"]


def test_filters_narrow_by_date_author_template_and_kind(server, author, colleague):
    project = author.project("Council")
    author.put(f"/api/projects/{project}/shares/{colleague.email}", json={"role": "editor"})
    old = author.create("# Old\n", template="minutes", project_id=project)
    theirs = colleague.create(title="Theirs", project_id=project)
    colleague.create("# Private\n", template="letter")
    author.post("/api/documents/import", files={"file": ("Page.htm", b"<p>Text</p>")})
    moment = "'2020-06-15 12:00:00.000000'"
    query(server.data, f"UPDATE document SET created_at = {moment} WHERE id = :id", id=old)

    assert titles(author, created_after="2020-06-14", created_before="2020-06-17") == ["Old"]
    assert titles(author, created_after="2021-01-01") == ["Page", "Theirs"]
    soon = (datetime.now(UTC) + timedelta(hours=1)).replace(tzinfo=None).isoformat()
    assert titles(author, changed_after=soon) == []
    assert titles(author, changed_before=f"{soon}+03:00") == []
    assert len(titles(author, changed_before=soon)) == 3
    assert (titles(author, kind="html"), titles(author, kind="file")) == (["Page"], [])
    assert titles(author, template="minutes") == ["Old"]

    # A search brings the title up to date, and must not pass for having done the template too.
    colleague.post(f"/api/documents/{theirs}/look", json={"template": "report"}).raise_for_status()
    author.search("theirs")
    assert titles(author, template="report") == ["Theirs"]
    choices = author.get("/api/document-filters").json()
    assert choices["templates"] == ["default", "minutes", "report"]
    assert choices["kinds"] == ["html", "written"]
    assert [person["name"] for person in choices["authors"]] == ["Author", "Colleague"]
    assert titles(author, author=choices["authors"][1]["id"]) == ["Theirs"]


def test_recent_documents_are_those_that_one_opened_and_may_still_read(author, colleague):
    first, second, _ = (author.create(title=name) for name in ("First", "Second", "Never"))
    author.share(second, colleague)
    for person, document in (
        (author, first),
        (author, second),
        (author, first),
        (colleague, second),
    ):
        person.post(f"/api/documents/{document}/visit").raise_for_status()
    recent = paged(author, order="opened", limit=1)
    assert [document["title"] for document in recent] == ["First", "Second"]
    assert recent[0]["opened_at"] > recent[1]["opened_at"]
    assert titles(colleague, order="opened") == ["Second"]
    author.delete(f"/api/documents/{second}/shares/{colleague.email}")
    assert titles(colleague, order="opened") == []


def test_a_guest_neither_sees_tags_nor_learns_them_by_filtering(server, author):
    document = author.create(title="Public")
    author.post("/api/documents/tag", json={"ids": [document], "add": ["dispute"]})
    link = author.post(f"/api/documents/{document}/links", json={}).json()["path"]
    with httpx.Client(base_url=server.url) as guest:
        guest.post("/api/links/open", json={"token": link.partition("#")[2]})
        assert [shown["tags"] for shown in listed(guest)] == [[]]
        assert guest.get(f"/api/documents/{document}").json()["tags"] == []
        assert titles(guest, tag="dispute") == []
    assert titles(author, tag="DISPUTE") == ["Public"]


@pytest.mark.parametrize(
    "asked",
    [
        {"limit": 0},
        {"limit": 501},
        {"cursor": "é"},
        {"cursor": "WzEsMiwzLDRd"},
        {"changed_after": "0001-01-01T00:00:00+10:00"},
        {"kind": "spreadsheet"},
    ],
    ids=str,
)
def test_a_wrong_parameter_is_refused(author, asked):
    assert author.get("/api/documents", params=asked).status_code == 422


def test_a_cursor_serves_only_its_own_order(author):
    author.create()
    author.create()
    cursor = author.get("/api/documents", params={"limit": 1}).json()["next"]
    mixed = {"cursor": cursor, "order": "created"}
    assert author.get("/api/documents", params=mixed).status_code == 422
