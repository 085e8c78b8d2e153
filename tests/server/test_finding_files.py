"""Kept files are found by their name, their place and the list's filters, and by links."""

import pytest

from tests.kept_files import add_folder, add_member, keep, names
from tests.server.test_document_links import destination, exported, imported, stored_text

HOME = "[Lease](Office/Bail%20signé.pdf#page=2) [Accounts](office/comptes.xlsx)\n"


@pytest.fixture
def project(author):
    return author.project("Club")


def test_a_name_is_sought_in_the_projects_of_the_asker_alone(author, colleague, project):
    keep(author, project, "Bail de l’été.pdf", subfolders="Office")
    author.delete(f"/api/files/{keep(author, project, 'bail 1.pdf')}").raise_for_status()
    keep(colleague, colleague.project("Own"), "Bail 2.pdf")
    assert names(author, deep=True, q='"BAIL" l\'ete') == ["Bail de l’été.pdf"]
    assert names(author, q="bail") == []
    page = colleague.get("/api/files", params={"deep": True, "limit": 1, "q": "bail"}).json()
    assert ([file["name"] for file in page["files"]], page["next"]) == (["Bail 2.pdf"], None)
    add_member(author, project, colleague, "viewer")
    assert names(colleague, deep=True, q="bail") == ["Bail 2.pdf", "Bail de l’été.pdf"]


def test_a_folder_counts_its_files_and_lists_those_below_it(author, project):
    office = add_folder(author, project, "Office")
    keep(author, project, "top.ods")
    keep(author, project, "a.ods", folder_id=office)
    keep(author, project, "b.ods", subfolders="Office/Legal")
    author.delete(f"/api/files/{keep(author, project, folder_id=office)}").raise_for_status()
    assert names(author, project, folder_id=office) == ["a.ods"]
    assert names(author, project, folder_id=office, deep=True) == ["a.ods", "b.ods"]
    (listed,) = author.get("/api/projects").json()["projects"]
    assert [folder["files"] for folder in listed["folders"]] == [1, 1]


def test_the_filters_of_the_list_apply_to_files(author, project):
    keep(author, project)
    for met in ({"kind": "file"}, {"changed_after": "2020-01-01"}):
        assert names(author, project, **met) == ["budget.xlsx"]
    for unmet in ({"kind": "pdf"}, {"tag": "a"}, {"author": "a"}, {"created_before": "2020-01-01"}):
        assert names(author, project, **unmet) == []


@pytest.mark.parametrize("files_come_first", [False, True])
def test_a_link_to_a_path_becomes_a_link_to_the_file_kept_there(author, project, files_come_first):
    def keep_both():
        both = ("Bail signé.pdf", "comptes.xlsx")
        return [keep(author, project, name, subfolders="Office") for name in both]

    kept = keep_both() if files_come_first else None
    _, ids = imported(author, {"Home.md": HOME.encode()}, project_id=project)
    lease, accounts = kept or keep_both()
    linked = f"[Lease](/f/{lease}#page=2) [Accounts](/f/{accounts})\n"
    assert stored_text(author, ids["Home.md"]) == linked
    assert exported(author, project)["Home.md"] == HOME.encode()


def test_a_path_leads_to_a_file_only_for_those_who_may_open_it(author, colleague, project):
    lease = keep(author, project, "lease.pdf")
    document = author.create("# Home\n", project_id=project)
    path = f"/api/documents/{document}/shares/{colleague.email}"
    author.put(path, json={"role": "editor"}).raise_for_status()
    assert destination(author, document, "lease.pdf") == f"/f/{lease}"
    assert destination(colleague, document, "lease.pdf") is None
