"""Search finds a comment for those who may read it, as long as it exists."""

import pytest

from coscribe.storage.databases import FILE_NAME
from tests.rich_store import sent
from tests.stores import POSTGRESQL, query


@pytest.fixture
def seeker(server):
    """Someone with no document."""
    return server.person("Seeker")


def comment(person, document, text):
    return sent(person, "POST", f"documents/{document}/comments", {"text": text})["id"]


def found(person, words, **fields):
    return [(result["id"], result["thread_id"]) for result in person.search(words, **fields)]


def test_a_reply_is_found_with_its_thread_after_the_texts_that_have_its_words(seeker):
    written = seeker.create("Le devis du plombier")
    apart = seeker.create("Le plombier a perdu du temps sur le devis")
    discussed = seeker.create("# Travaux")
    thread = comment(seeker, discussed, "Qui s’en charge ?")
    sent(seeker, "POST", f"comments/{thread}/replies", {"text": "J’ai le DEVIS du plombier."})
    sent(seeker, "PATCH", f"comments/{thread}", {"resolved": True})
    comment(seeker, written, "Un devis du plombier ?")
    expected = [(written, None), (discussed, thread), (apart, None)]
    assert found(seeker, "devis du plombier") == expected
    assert found(seeker, "plomb")[-1] == (discussed, thread)
    result = seeker.search("«devis du plombier»")[1]
    assert (result["title"], result["snippet"]) == ("Travaux", "J’ai le DEVIS du plombier.")
    assert (result["highlights"], result["quote"]) == ([[8, 25]], "")
    assert found(seeker, "charge", project_id=seeker.project("Autre")) == []


def test_only_those_who_see_a_comment_find_it(seeker, author):
    document = author.create("Ordinary")
    thread = comment(author, document, "Pangolin")
    token = sent(author, "POST", f"documents/{document}/links", {})["path"].partition("#")[2]

    def as_guest(words):
        reply = seeker.get(f"/api/search?q={words}", headers={"Authorization": f"Bearer {token}"})
        return [result["id"] for result in reply.json()["results"]]

    assert (as_guest("ordinary"), as_guest("pangolin"), as_guest("pango")) == ([document], [], [])
    assert found(seeker, "pangolin") == []
    author.share(document, seeker, "viewer")
    assert found(seeker, "pangolin") == [(document, thread)]
    sent(author, "DELETE", f"documents/{document}")
    assert found(seeker, "pangolin") == found(author, "pangolin") == []


def test_words_that_were_reworded_or_deleted_are_not_found(seeker):
    document = seeker.create("Ordinary")
    thread = comment(seeker, document, "Axolotl")
    replied = sent(seeker, "POST", f"comments/{thread}/replies", {"text": "Capybara"})
    sent(seeker, "PATCH", f"comments/{thread}", {"text": "Dugong"})
    assert (found(seeker, "axolotl"), found(seeker, "dugong")) == ([], [(document, thread)])
    sent(seeker, "DELETE", f"comments/{thread}")
    assert (found(seeker, "dugong"), found(seeker, "capybara")) == ([], [(document, thread)])
    sent(seeker, "DELETE", f"comments/{replied['comments'][1]['id']}")
    assert found(seeker, "capybara") == []


def test_erasing_a_document_leaves_no_term_of_its_comments(server, seeker):
    document = seeker.create("Ordinary")
    thread = comment(seeker, document, "Xénarthre")
    sent(seeker, "PATCH", f"comments/{thread}", {"text": "Zorillesque"})
    assert found(seeker, "zorillesque") == [(document, thread)]
    sent(seeker, "DELETE", f"documents/{document}")
    sent(seeker, "DELETE", "trash")
    rows = "SELECT 1 FROM indexed_comment WHERE comment_id = :id"
    assert query(server.data, rows, id=thread) == []
    if not POSTGRESQL:
        stored = b"".join(file.read_bytes() for file in server.data.glob(f"{FILE_NAME}*"))
        assert b"narthre" not in stored
        assert b"orillesque" not in stored
