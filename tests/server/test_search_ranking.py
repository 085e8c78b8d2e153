"""Phrases, the order of results, their pages, and the place that each one opens at."""

import random

import pytest
from sqlmodel import col

from coscribe.access.accounts import Accounts
from coscribe.documents import seeds
from coscribe.documents.service import NOWHERE, Documents
from coscribe.features.search.service import Search
from coscribe.storage import documents, passages
from coscribe.storage.store import Store
from coscribe.storage.tables import Document
from coscribe.wiring import open_services
from tests.mcp_client import assistant_of
from tests.rich_store import got
from tests.stores import using_store

FILLER = "Rien de neuf sous le soleil. " * 60


@pytest.fixture
def seeker(server):
    """Someone with no document."""
    return server.person("Seeker")


def found(person, words, **fields):
    return [result["id"] for result in person.search(words, **fields)]


def lit(result):
    return [result["snippet"][start:end] for start, end in result["highlights"]]


def pages(person, words, limit):
    ids = []
    offset = 0
    while offset is not None:
        page = got(person, f"search?q={words}&limit={limit}&offset={offset}")
        assert 0 < len(page["results"]) <= limit
        ids += [result["id"] for result in page["results"]]
        offset = page["next_offset"]
    return ids


def test_a_phrase_comes_before_any_number_of_newer_documents_with_its_words_apart(seeker):
    phrase = seeker.create(f"# Séance\n\n{FILLER}\n\nLe Président du\u00a0conseil a signé.")
    apart = [seeker.create(f"# Conseil {n}, président, du\n\nConseil.") for n in range(24)]
    assert found(seeker, "président du conseil") == [phrase, *reversed(apart[-19:])]
    assert found(seeker, "president du cons")[0] == phrase
    assert found(seeker, '"président du conseil')[:2] == [phrase, apart[-1]]
    for marks in ('""', "“”", "«»", "„“", ("«\u202f", "\u202f»"), ("« ", " »")):
        (result,) = seeker.search(f"{marks[0]}président du conseil{marks[1]}")
        assert (result["id"], lit(result)) == (phrase, ["Président du conseil"])
        assert result["matches"] == ["Président", "du", "conseil"]


def test_quoted_phrases_and_loose_words_may_stand_anywhere_in_the_document(seeker):
    document = seeker.create(f"# Fête\n\nLa salle verte.\n\n{FILLER}\n\nUn bal masqué.")
    seeker.create("# Fête\n\nLa salle, masqué, un bal, verte.")
    named = seeker.create("Un bal masqué.", title="Salle verte")
    assert found(seeker, '"bal masqué" fête "salle verte"') == [document]
    assert set(found(seeker, '"bal masqué" "salle verte"')) == {document, named}
    assert found(seeker, '"salle verte" masq') == [named, document]
    for absent in ('"verte salle"', '"bal masq"', '"masq"', '"bal masqué" absent', '""', "«»"):
        assert found(seeker, absent) == [], absent


def test_a_result_shows_the_phrase_and_not_a_sentence_with_its_words(seeker):
    seeker.create(
        f"La cantine de la mairie a un budget.\n\n{FILLER}\n\n"
        "La cantine et le budget de la commune. 🙂  Voici le **budget** de la cantine, enfin.\n"
    )
    (result,) = seeker.search("budget de la cantine")
    assert (lit(result), result["quote"]) == (["budget de la cantine"], "budget de la cantine")


def test_of_two_places_the_one_spelled_as_it_was_typed_is_shown(seeker):
    seeker.create(f"Les élèves du lycée.\n\n{FILLER}\n\nUn élevé du lycée.")
    for typed in ("élevé du lycée", "élèves du lycée"):
        assert seeker.search(typed)[0]["quote"] == typed


def test_a_phrase_is_found_where_a_long_paragraph_is_cut(seeker):
    words = [f"mot{number}" for number in range(300)]
    document = seeker.create(" ".join(words))
    for first in range(150, 163):
        (result,) = seeker.search(f'"{" ".join(words[first : first + 4])}"')
        assert result["id"] == document
        assert lit(result)[0].startswith(words[first])
        assert words[first] in result["quote"].split()


def test_a_phrase_runs_over_a_line_break_but_not_from_one_block_to_the_next(seeker):
    document = seeker.create(
        "# Budget\n\nCantine, rue\\\nVerte\n\n- eau\n- pain\n\n| sel | riz |\n|---|---|\n"
    )
    assert found(seeker, '"rue verte"') == found(seeker, "sel riz") == [document]
    for apart in ("budget cantine", "verte eau", "eau pain", "sel riz", "riz budget"):
        assert found(seeker, f'"{apart}"') == [], apart


async def test_all_matches_are_ranked_and_paged_after_the_conditions(server, seeker, monkeypatch):
    named = seeker.create("# Budget\n\nRien")
    titled = seeker.create("# Le budget de l’an passé\n\nRien")
    section = seeker.create("# Séance\n\n## Budget\n\nRien")
    begun = seeker.create("# Budgétaire")
    using_store(server.data, monkeypatch)
    async with open_services(server.data) as services:
        actor = await services[Accounts].find(seeker.email)
        seed = seeds.seed_markdown("# Note\n\nUn mot du budget.", None)
        for _ in range(250):
            await services[Documents].keep(actor, seed, NOWHERE, {})
        newer = (await services[Store].read(documents.ids))[-250:]
        kept = [col(Document.id).in_([newer[0], newer[1], section])]
        page = await services[Search].documents(actor, "budget", kept, offset=1, limit=1)
    assert ([result["id"] for result in page["results"]], page["next_offset"]) == ([newer[1]], 2)

    everything = [named, titled, section, *reversed(newer), begun]
    assert pages(seeker, "budget", 100) == pages(seeker, "budget", 37) == everything
    assert found(seeker, "budget") == everything[:20]
    assert found(seeker, "budget", offset=1000) == []
    rare = seeker.create(f"# Okapi\n\n{FILLER}\n\n## Suite\n\nUn mot du jour.")
    seeker.create(f"# Okapi\n\n{FILLER}\n\n## Suite\n\nUn jour, du mot.")
    assert found(seeker, '"mot du" okapi') == found(seeker, '"du jour" okapi') == [rare]
    async with assistant_of(seeker) as assistant:
        answer = await assistant.call("search_documents", query="budget", skip=20)
    assert [result["id"] for result in answer["results"]] == everything[20:40]
    for wrong in ("limit=0", "limit=101", "offset=-1", f"offset={10**30}"):
        assert seeker.get(f"/api/search?q=budget&{wrong}").is_client_error


def test_a_document_with_many_matching_passages_hides_no_other(seeker):
    old = seeker.create("Le vote final")
    long = seeker.create("".join(f"## Point {n}\n\nLe vote final\n\n" for n in range(120)))
    assert found(seeker, '"vote final"') == [long, old]


async def test_a_new_name_is_found_at_once_and_the_old_one_no_more(server, seeker, monkeypatch):
    document = seeker.create("Rien", title="Ancien nom")

    def rename(session):
        renamed = session.get(Document, document)
        renamed.title = "Compte rendu"
        passages.index_title(session, renamed)

    assert found(seeker, "ancien nom") == [document]
    using_store(server.data, monkeypatch)
    async with open_services(server.data) as services:
        await services[Store].write(rename)
    assert (found(seeker, '"compte rendu"'), found(seeker, "ancien")) == ([document], [])


def test_a_result_names_its_project_only_to_those_who_may_see_it(seeker, author):
    project = author.project("Board")
    document = author.create("Wombat", project_id=project)
    author.share(document, seeker, "viewer")
    assert [result["project_id"] for result in author.search("wombat")] == [project]
    assert [result["project_id"] for result in seeker.search("wombat")] == [None]


@pytest.mark.parametrize("seed", range(3))
def test_a_phrase_finds_exactly_the_documents_that_have_it_even_after_edits(seeker, seed):
    chance = random.Random(seed)
    vocabulary = ["un", "de", "la", "vote", "bal", "pont"]

    def sentence(length):
        return " ".join(chance.choices(vocabulary, k=length))

    texts = [f"début {sentence(chance.choice([5, 60, 500]))}" for _ in range(6)]
    text_of = {seeker.create(text): text for text in texts}
    for document in list(text_of)[:2]:
        longer = f"début {sentence(30)}"
        seeker.edit(document, ("début", longer)).raise_for_status()
        text_of[document] = text_of[document].replace("début", longer)
    for _ in range(15):
        phrase = sentence(chance.randint(2, 5))
        having = {id for id, text in text_of.items() if f" {phrase} " in f" {text} "}
        assert set(found(seeker, f'"{phrase}"')) == having, phrase
        assert set(found(seeker, phrase)[: len(having)]) == having, phrase


def test_the_chat_is_given_the_passage_with_the_phrase(seeker, model):
    project = seeker.project("Archive")
    seeker.create("# Séance\n\nLe président du conseil est Zéphyrin.", project_id=project)
    apart = "".join(f"## Point {n}\n\nLe conseil écoute le président.\n\n" for n in range(30))
    seeker.create(apart, project_id=project)
    conversation = seeker.post("/api/conversations", json={"project_id": project}).json()["id"]
    model.calls("search_documents", query="président du conseil")
    model.says("Voilà.")
    seeker.chat(conversation, "Bonjour", of="conversations")
    assert "Zéphyrin" in model.requests[-1]["messages"][-1]["content"]
