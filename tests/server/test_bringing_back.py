"""One difference from a version is brought back, and all else stays as it is."""

import pytest

from tests.sync_client import SyncClient


def first_version(person, document):
    return person.get(f"/api/documents/{document}/versions").json()["versions"][-1]["id"]


def differences(person, version):
    changes = person.get(f"/api/versions/{version}").json()["changes"]
    return [difference["id"] for change in changes for difference in change["differences"]]


def changed(person, before, after):
    """A document that was `before` in its first version and is `after` now, and that version."""
    document = person.create(before)
    body = {"before": before, "after": after}
    person.post(f"/api/documents/{document}/source", json=body).raise_for_status()
    return document, first_version(person, document)


def bring_back(person, version, difference):
    return person.post(f"/api/versions/{version}/restore", json={"difference": difference})


TABLE = "| A   | B   |\n| --- | --- |\n"
CASES = {
    "a section": (
        "One\n\n## Roof\n\nIt leaks.\n\nTwo\n",
        "One more\n\nTwo\n\nThree\n",
        1,
        "One more\n\n## Roof\n\nIt leaks.\n\nTwo\n\nThree\n",
    ),
    "a sentence": (
        "We met. The roof leaks. Then we all had some tea in the garden.\n",
        "We met. Then we all had some tea in the garden. It rained.\n",
        0,
        "We met. The roof leaks. Then we all had some tea in the garden. It rained.\n",
    ),
    "an item": (
        "- Bread\n- Cheese\n- Water\n",
        "- Bread\n- Water\n- Map\n",
        0,
        "- Bread\n- Cheese\n- Water\n- Map\n",
    ),
    "a row": (
        f"{TABLE}| one | 1   |\n| two | 2   |\n",
        f"{TABLE}| two | 2   |\n| six | 6   |\n",
        0,
        f"{TABLE}| one | 1   |\n| two | 2   |\n| six | 6   |\n",
    ),
    "a column": (
        f"{TABLE}| one | 1   |\n",
        "| A   |\n| --- |\n| one |\n\nNew\n",
        0,
        f"{TABLE}| one | 1   |\n\nNew\n",
    ),
    "an addition": ("One\n\nTwo\n", "One more\n\nTwo\n\nThree\n", 1, "One more\n\nTwo\n"),
}


@pytest.mark.parametrize("case", CASES)
def test_one_difference_comes_back_and_the_rest_stays(author, case):
    before, after, number, expected = CASES[case]
    document, version = changed(author, before, after)
    edit = bring_back(author, version, differences(author, version)[number]).raise_for_status()
    assert author.markdown(document) == expected
    author.post(f"/api/edits/{edit.json()['id']}/undo").raise_for_status()
    assert author.markdown(document) == after


@pytest.mark.parametrize("case", CASES)
def test_all_the_differences_one_by_one_make_the_version(author, case):
    before, after, *_ = CASES[case]
    document, version = changed(author, before, after)
    for _ in differences(author, version):
        bring_back(author, version, differences(author, version)[0]).raise_for_status()
    assert author.markdown(document) == before


def test_typing_elsewhere_does_not_keep_a_difference_from_coming_back(author):
    document, version = changed(author, "Agenda\n\nOn Monday\n", "Agenda\n\nOn Friday\n")
    (seen,) = differences(author, version)
    author.edit(document, ("Agenda", "Welcome\n\nAgenda")).raise_for_status()
    bring_back(author, version, seen).raise_for_status()
    assert author.markdown(document) == "Welcome\n\nAgenda\n\nOn Monday\n"


def test_a_difference_that_has_changed_since_it_was_seen_is_left_alone(author):
    document, version = changed(author, "On Monday\n", "On Friday\n")
    (seen,) = differences(author, version)
    author.edit(document, ("Friday", "Sunday")).raise_for_status()
    refusal = bring_back(author, version, seen)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "edit_conflict")
    assert author.markdown(document) == "On Sunday\n"


def test_those_present_are_told_of_a_full_restore_alone(author, colleague):
    document, version = changed(author, "One\n\nTwo\n", "One more\n\nTwo more\n")
    author.share(document, colleague, "viewer")
    with SyncClient(colleague, document, "tab") as present:
        bring_back(author, version, differences(author, version)[0]).raise_for_status()
        edit = author.post(f"/api/versions/{version}/restore", json={}).json()
        present.until(lambda: present.markdown() == "One\n\nTwo\n")
        present.settle()
    told = [control for control in present.controls if control["type"] == "restored"]
    assert told == [{"type": "restored", "id": edit["id"], "by": "Author"}]
