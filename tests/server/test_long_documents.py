"""The chat on forty pages, within a context of 8,000 tokens."""

import json
import threading

import pytest

from tests.runs import started
from tests.scripted_model import chunk
from tests.server_process import Server

CONTEXT = 8000
PROSE = "Le comité a examiné le dossier et la réponce du préfet. " * 16
REPORT = (
    "---\ntitle: réponce\n---\n\n"
    + "".join(
        f"# Chapitre {i}\n\n{i}a {PROSE}fin\n\n{i}b {PROSE}fin\n\n{i}c {PROSE}fin\n\n"
        for i in range(40)
    )
    + "".join(f"- Point {i} : la réponce attendue.\n" for i in range(400))
    + "\n```\nréponce\n```\n\nLe code du portail est 4711.\n"
)
CORRECTED = REPORT.replace("la réponce", "la réponse")


@pytest.fixture(scope="module")
def server(tmp_path_factory, model_server):
    env = model_server.env | {"COSCRIBE_MODEL_CONTEXT": str(CONTEXT)}
    with Server(tmp_path_factory.mktemp("small-context"), env) as running:
        yield running


@pytest.fixture
def report(author, model):
    yield author.create(REPORT)
    for request in model.requests:
        assert len(json.dumps(request, ensure_ascii=False).encode()) / 3 < CONTEXT * 0.8


def test_a_question_gets_an_outline_the_likeliest_part_and_a_way_to_read_on(author, model, report):
    for part in (1, 2, 3, 4, 5):
        model.calls("read_document", part=part)
    model.calls("read_document", search="chapitre 27")
    model.says("4711")
    assert author.chat(report, "Quel est le code du portail ?")[-1][0] == "done"
    first, last = (model.requests[each]["messages"][-1]["content"] for each in (0, -1))
    assert "Chapitre 39" in first.partition("</outline>")[0]
    assert "portail est 4711" in first
    assert "# Chapitre 27" in last


def test_proofreading_goes_section_by_section_and_lands_as_one_edit(author, model, report):
    model.calls("revise_document", instruction="Corrige.")
    model.rewrites(lambda text: text.replace("réponce", "réponse"))
    events = author.chat(report, "Relis tout")
    *steps, (name, edit), _ = events
    counts = [data["done"] for _, data in steps]
    assert counts == sorted(counts) != []
    assert {data["total"] for _, data in steps} == {len(model.requests) - 2}
    assert (name, author.markdown(report)) == ("edit", CORRECTED)
    author.post(f"/api/edits/{edit['id']}/undo").raise_for_status()
    assert author.markdown(report) == REPORT


def test_a_bad_section_and_a_colleagues_word_cost_only_themselves(author, model, report):
    def proofread(text):
        if len(model.requests) == 9:
            author.edit(report, ("Point 7 : la réponce", "Point 7 : la lettre")).raise_for_status()
        return (
            "No corrections needed."
            if "# Chapitre 0\n" in text
            else text.replace("réponce", "réponse")
        )

    model.calls("revise_document", instruction="Corrige.")
    model.rewrites(proofread)
    author.chat(report, "Relis tout")
    notices = author.thread(report)[1]["notices"]
    assert [each["code"] for each in notices] == ["sections_kept", "changes_dropped"]
    after = author.markdown(report)
    assert all(each in after for each in (f"0a {PROSE}", "la lettre", CORRECTED[30000:90000]))


def test_stopping_a_revision_leaves_no_half(author, model, report):
    held = threading.Event()
    model.calls("revise_document", instruction="Corrige.")
    model.says("Corrigé.")
    model.streams(held, chunk("stop"))
    with started(author, report, "Relis") as (run, events):
        next(each for each in events if each.json().get("done") == 1)
        author.post(f"/api/runs/{run}/stop").raise_for_status()
    held.set()
    assert (author.thread(report)[1]["status"], author.markdown(report)) == ("stopped", REPORT)


def test_a_long_thread_is_compacted_and_only_a_lasting_request_outlives_it(author, model, report):
    model.calls("remember_instruction", subject="address", instruction="Tutoie-moi.")
    author.chat(report, "Tutoie-moi")
    for number in range(25):
        model.says(f"Réponse {number}. " + "Très longue. " * 100)
        author.chat(report, f"Question {number}, en vers pour une fois ?")
    last = json.dumps(model.requests[-1]["messages"], ensure_ascii=False)
    assert all(each in last for each in ("Tutoie-moi.", "Réponse 23.", "<earlier>"))
    assert "Question 0," not in last


def test_a_selection_that_cannot_fit_is_refused_before_any_call(author, model):
    text = "mot " * 10_000 + "fin"
    block = {"type": "paragraph", "content": [{"type": "text", "text": text}]}
    selection = {"index": 0, "blocks": [block], "from": 1, "to": len(text)}
    events = author.chat(author.create(text), "Shorten", selection=selection, action="shorten")
    assert (events[-1][1]["code"], model.requests) == ("too_long", [])


CHAPTERS = "".join(f"# Chapitre {i}\n\n{PROSE}fin\n\n{PROSE}suite\n\n" for i in range(12))
SENTENCE = "Le comité a examiné le dossier et la réponce du préfet. "
TRANSLATIONS = {
    "Chinese": "委员会审查了档案和省长的答复。",
    "Japanese": "委員会は書類と知事の回答を検討した。",
    "Korean": "위원회는 서류와 답변을 검토했다. ",
    "Hebrew": "הוועדה בחנה את התיק ואת התשובה. ",
}


def translator(language):
    return lambda text: text.replace(SENTENCE, TRANSLATIONS[language])


@pytest.mark.parametrize("failure", ["500", "cut", "empty"])
def test_a_failure_midway_applies_nothing_and_is_told(author, model, failure):
    def fail():
        if failure == "500":
            model.fails(500, "Out of memory.")
        else:
            model.streams(chunk("length" if failure == "cut" else "stop"))
        return ""

    document = author.create(CHAPTERS)
    model.calls("revise_document", instruction="Translate it into English.")
    model.rewrites(
        lambda text: text.replace("comité", "committee") if len(model.requests) != 3 else fail()
    )
    name, error = author.chat(document, "Translate this")[-1]
    assert (name, author.markdown(document), len(model.requests)) == ("error", CHAPTERS, 3)
    assert failure != "500" or "500: Out of memory." in error["detail"]


@pytest.mark.parametrize(
    ("language", "instruction"),
    [*((each, f"Translate it into {each}.") for each in TRANSLATIONS), ("Chinese", "翻译成中文")],
)
def test_a_translation_into_a_denser_script_is_applied(author, model, language, instruction):
    document = author.create(CHAPTERS)
    model.calls("revise_document", instruction=instruction)
    model.rewrites(translator(language))
    assert dict(author.chat(document, "Translate this"))["edit"]["status"] == "applied"
    assert author.markdown(document) == translator(language)(CHAPTERS)


def test_a_translation_that_lacks_a_section_waits_for_review(author, model):
    document = author.create(CHAPTERS)
    model.calls("revise_document", instruction="Translate it into English.")
    model.rewrites(
        lambda text: "I cannot." if len(model.requests) == 3 else text.replace("comité", "board")
    )
    events = dict(author.chat(document, "Translate this"))
    assert (events["edit"]["reason"], author.markdown(document)) == ("incomplete", CHAPTERS)
    assert events["notice"] == {"code": "sections_kept", "count": 1}


def test_a_removal_weighs_as_much_in_a_dense_script(author, model):
    text = TRANSLATIONS["Chinese"] * 10
    model.edits((text, ""))
    events = dict(author.chat(author.create(f"# 会议\n\n{text}\n"), "Tidy up"))
    assert events["edit"]["reason"] == "large_removal"
