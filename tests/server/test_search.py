import random

import pytest

from coscribe.storage.databases import FILE_NAME
from coscribe_document.digest import digest, without_boxes
from coscribe_document.terms import terms
from tests.random_trees import random_document
from tests.stores import POSTGRESQL, query
from tests.sync_client import SyncClient

FILLER = "Rien de neuf sous le soleil. " * 60


@pytest.fixture
def seeker(server):
    """Someone with no document."""
    return server.person("Seeker")


def found(person, words, **fields):
    return [each["id"] for each in person.search(words, **fields)]


def test_words_are_found_whatever_their_case_accents_number_or_place(seeker):
    minutes = seeker.create(
        f"# Réunion\n\n{FILLER}\n\nL’**ŒUVRE** des élèves, 東京都.\n\n## Fin\n\nCantine"
    )
    seeker.create("# Autre\n\nRien")
    for words in ("oeuvre", "ELEVE", "e\u0301le\u0300ves", "réun", "cantine oeuvres", "東京"):
        assert found(seeker, words) == [minutes], words
    for words in ("", "?", "oeuvre absente", '" OR *', "' | 'z", "NEAR(a b)", "%", "\0"):
        assert found(seeker, words) == [], words
    (result,) = seeker.search("eleves oeuvre")
    assert "L’ŒUVRE des élèves" in result["snippet"]
    assert (result["title"], result["matches"]) == ("Réunion", ["ŒUVRE", "élèves"])
    assert result["quote"].startswith("ŒUVRE des")


def test_a_title_ranks_first_then_words_that_stand_together(seeker):
    titled = seeker.create("# Budget cantine\n\nRien")
    close = seeker.create("Le budget de la cantine")
    apart = seeker.create(f"Le budget\n\n{FILLER}\n\nLa cantine")
    assert found(seeker, "cantine budget") == [titled, close, apart]
    assert seeker.search("cantine budget")[2]["matches"]


def test_what_is_typed_or_removed_shows_in_the_next_search(seeker):
    document = seeker.create("Monday")
    with SyncClient(seeker, document, tab="tab") as client:
        client.send_update(client.change(lambda: client.text(0).insert(0, "Walrus ")))
        client.until_saved()
        assert found(seeker, "walrus") == [document]
    seeker.edit(document, ("Monday", "Friday")).raise_for_status()
    assert (found(seeker, "monday"), found(seeker, "friday")) == ([], [document])


def test_search_finds_exactly_what_one_may_open(server, seeker, author):
    project = author.project("Quokka")
    alone, inside, linked, private = (
        author.create("Quokka", project_id=project if number == 1 else None) for number in range(4)
    )

    def seen():
        listed = {each["id"] for each in seeker.get("/api/documents").json()["documents"]}
        assert set(found(seeker, "quokka")) == listed
        return listed

    assert seen() == set(found(seeker, "quokka", project_id=project)) == set()
    author.share(alone, seeker, "viewer")
    author.put(f"/api/projects/{project}/shares/{seeker.email}", json={"role": "viewer"})
    link = author.post(f"/api/documents/{linked}/links", json={}).json()
    token = link["path"].partition("#")[2]
    seeker.post("/api/links/open", json={"token": token})
    assert seen() == {alone, inside, linked}
    assert found(seeker, "quokka", project_id=project) == [inside]
    guest = seeker.get("/api/search?q=quokka", headers={"Authorization": f"Bearer {token}"})
    assert [each["id"] for each in guest.json()["results"]] == [linked]
    author.delete(f"/api/links/{link['id']}")
    author.delete(f"/api/documents/{alone}")
    author.patch(f"/api/documents/{inside}", json={"project_id": None})
    assert seen() == set()
    assert private in found(author, "quokka")


def test_emptying_the_trash_leaves_no_term_behind(server, seeker):
    document = seeker.create("Xylophonique")
    seeker.edit(document, ("Xylophonique", "Zygomatique"))
    assert found(seeker, "zygomatique") == [document]
    seeker.delete(f"/api/documents/{document}")
    seeker.delete("/api/trash").raise_for_status()
    assert query(server.data, "SELECT 1 FROM passage WHERE document_id = :id", id=document) == []
    if not POSTGRESQL:
        stored = b"".join(each.read_bytes() for each in server.data.glob(f"{FILE_NAME}*"))
        assert b"ylophonique" not in stored
        assert b"ygomatique" not in stored


@pytest.mark.parametrize("seed", range(30))
def test_passages_hold_every_word_of_a_document_in_order(seed):
    tree = random_document(random.Random(seed))
    tree = tree.with_content(each for each in tree.content if each.type != "frontMatter")
    pieces = digest(tree).pieces
    assert terms(" ".join(without_boxes(each.text) for each in pieces)) == terms(tree.plain_text())


def test_a_long_document_is_indexed_in_steps_and_a_copy_forgets_its_title(seeker):
    long = seeker.create("".join(f"# Part {number}\n\nWord{number}\n\n" for number in range(700)))
    copy = seeker.post(f"/api/documents/{seeker.create('# Zorglub')}/duplicate").json()["id"]
    seeker.patch(f"/api/documents/{copy}", json={"title": None}).raise_for_status()
    seeker.edit(copy, ("Zorglub", "Other")).raise_for_status()
    while seeker.get("/api/search?q=part").json()["unindexed"]:
        pass
    assert [found(seeker, f"word{number}") for number in (0, 350, 699)] == [[long]] * 3
    assert copy not in found(seeker, "zorglub")
