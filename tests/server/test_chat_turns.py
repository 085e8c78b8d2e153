"""Review, retry, drafting, lasting requests and the manifest."""

import json
import threading
from io import BytesIO

import pytest
from httpx_sse import connect_sse
from PIL import Image

from coscribe_document.markdown import read_markdown
from coscribe_document.tree_json import to_json
from tests.server_process import Server

MEETING = "The meeting is on Monday. Bring a pen.\n"
DIAGRAM = "```mermaid\nflowchart LR\n  A --> B\n```\n"
LETTER = "Madame,\n\nJe vous écris.\n"


def selection(markdown, start, stop):
    blocks = [to_json(each) for each in read_markdown(markdown).tree.content]
    return {"index": 0, "blocks": blocks, "from": start, "to": stop}


def event(events, name):
    (data,) = [data for kind, data in events if kind == name]
    return data


def sent(model, request=-1):
    return model.requests[request]["messages"][-1]["content"]


@pytest.fixture
def document(author):
    return author.create(MEETING)


def test_review_first_is_one_persons_choice(author, colleague, model, document):
    author.share(document, colleague)
    assert colleague.patch("/api/session", json={"review": True}).json()["review"]
    model.edits(("Monday", "Friday"))
    edit = event(colleague.chat(document, "Move it"), "edit")
    colleague.patch("/api/session", json={"review": False})
    assert (edit["status"], edit["reason"], author.markdown(document)) == (
        "proposed",
        "review",
        MEETING,
    )
    model.edits(("pen", "cake"))
    assert event(author.chat(document, "A cake"), "edit")["status"] == "applied"


@pytest.mark.parametrize(
    ("removed", "kept", "selected", "status"),
    [
        (299, 10, False, "applied"),
        (300, 701, False, "applied"),
        (300, 700, False, "proposed"),
        (3000, 20000, False, "proposed"),
        (3000, 10, True, "applied"),
    ],
)
def test_a_large_removal_outside_the_selection_waits(
    author, model, removed, kept, selected, status
):
    markdown = f"# {'a' * removed}\n\n# {'b' * kept}\n"
    if selected:
        model.calls("replace_selection", markdown="a")
    else:
        model.edits(("# " + "a" * removed, ""))
    asked = {"selection": selection(markdown, 1, removed + 1)} if selected else {}
    events = author.chat(author.create(markdown), "Shorten it", **asked)
    assert event(events, "edit")["status"] == status


@pytest.mark.parametrize("propose", [False, True])
def test_the_model_says_whether_a_change_was_asked_for(author, model, document, propose):
    changes = [{"find": "Monday", "replace": "Friday"}]
    model.calls("edit_document", changes=changes, propose=propose)
    edit = event(author.chat(document, "Shouldn't that be Friday?"), "edit")
    assert (edit["status"], edit["reason"]) == [("applied", None), ("proposed", "review")][propose]


@pytest.mark.parametrize(
    "message", ["What does this mean, please?", "Donne-moi ton avis", "Hmm, odd"]
)
def test_an_answer_never_takes_the_place_of_the_selection(author, model, document, message):
    model.says("It reads well to me.")
    author.chat(document, message, selection=selection(MEETING, 1, 26))
    assert author.markdown(document) == MEETING


def test_a_sound_selection_is_left(author, model):
    model.says("Sound")
    asked = {"selection": selection("Sound", 1, 6), "action": "correct"}
    events = author.chat(author.create("Sound"), "Correct", **asked)
    assert events == [("notice", {"code": "no_change", "count": 0}), ("done", {})]


def test_an_edit_is_not_merged_into_a_target_whose_other_words_changed(author, model):
    document, release = author.create("It costs 10 euros.\n"), threading.Event()
    model.edits(("10 euros", "12 euros"), wait=release)
    model.edits(("10 dollars", "12 euros"))
    with connect_sse(
        author, "POST", f"/api/documents/{document}/chat", json={"message": "12"}
    ) as s:
        model.asked.wait(30)
        author.edit(document, ("euros", "dollars")).raise_for_status()
        release.set()
        list(s.iter_sse())
    assert author.markdown(document) == "It costs 12 euros.\n"


def test_the_answer_to_which_one_comes_with_the_turn_that_asked(author, model):
    document = author.create("# A\n\nNotes\n\n# B\n\nNotes\n")
    model.edits(("Notes", ""))
    model.says("Which one?")
    model.says("Fine.")
    author.chat(document, "Remove the notes")
    author.chat(document, "The second")
    assert all(
        each in json.dumps(model.requests[-1]) for each in ("Remove the notes", "Which one?")
    )


def test_a_broken_diagram_is_refused_unless_it_was_broken_before(author, model):
    document = author.create(DIAGRAM)
    model.edits(("--> B", "--> B["))
    model.edits(("--> B", "--> B[Two]"))
    event(author.chat(document, "Name it"), "edit")
    assert "Mermaid diagram would be broken" in sent(model, 1)
    assert author.edit(author.create(DIAGRAM.replace("B", "")), ("A", "C")).status_code == 201


@pytest.mark.parametrize("selected", [False, True])
def test_a_target_that_changed_during_the_turn_gets_one_more_try(author, model, document, selected):
    release, body = threading.Event(), {"message": "Make it a day later"}
    if selected:
        body |= {"selection": selection(MEETING, 1, 26), "action": "correct"}
        model.says("The meeting is on Tuesday.", wait=release)
        model.says("The meeting is on Saturday.")
    else:
        model.edits(
            ({"find": "The", "through": "Monday", "replace": "The meeting is on Tuesday"}),
            wait=release,
        )
        model.edits(("Friday", "Saturday"))
    with connect_sse(author, "POST", f"/api/documents/{document}/chat", json=body) as source:
        model.asked.wait(30)
        author.edit(document, ("Monday", "Friday")).raise_for_status()
        release.set()
        assert [each.event for each in source.iter_sse()][-2:] == ["edit", "done"]
    assert "on Friday" in json.dumps(model.requests[1])
    assert author.markdown(document) == MEETING.replace("Monday", "Saturday")


def test_a_replaced_message_takes_later_turns_along_but_not_what_they_changed(
    author, model, document
):
    model.says("First answer")
    model.edits(("pen", "cake"))
    model.says("")
    model.says("Third answer")
    model.says("New answer")
    for message in ("One?", "Two", "Three?"):
        author.chat(document, message)
    author.chat(document, "One, reworded?", replaces=author.thread(document)[0]["id"])
    texts = [each["text"] for each in author.thread(document)]
    assert texts == ["Two", "", "One, reworded?", "New answer"]
    assert "First answer" not in json.dumps(model.requests[-1])


def test_a_retry_keeps_its_selection_and_its_ready_action(author, model, document):
    model.fails(500)
    asked = {"selection": selection(MEETING, 27, 39), "action": "translate", "language": "fr"}
    assert author.chat(document, "Traduire", **asked)[-1][0] == "error"
    model.says("Apportez un stylo.")
    author.chat(document, "Traduire", replaces=author.thread(document)[0]["id"])
    assert sent(model) == "<text>\nBring a pen.\n</text>\nTranslate it into French."
    assert author.markdown(document) == "The meeting is on Monday. Apportez un stylo.\n"


@pytest.mark.parametrize("written", [LETTER, f"```markdown\n{LETTER}```"])
def test_a_draft_is_a_new_document_that_holds_the_document_alone(author, model, document, written):
    model.calls("create_document", "C’est fait.", title="**Lettre à la mairie**", markdown=written)
    made = event(author.chat(document, "Écris une lettre à la mairie"), "document")
    assert (made["title"], author.markdown(made["id"])) == ("Lettre à la mairie", LETTER)
    assert (author.thread(document)[1]["document"], author.markdown(document)) == (made, MEETING)


def test_keeping_an_answer_twice_makes_one_document(author, colleague, model, document):
    model.says("# Agenda\n\n1. Pens")
    author.chat(document, "What would the agenda be?")
    path = f"/api/messages/{author.thread(document)[1]['id']}/document"
    kept = author.post(path).json()
    assert (kept["title"], author.markdown(kept["id"])) == ("Agenda", "# Agenda\n\n1. Pens\n")
    assert (author.post(path).json(), colleague.post(path).status_code) == (kept, 404)


def test_a_lasting_request_replaces_its_subject_and_can_be_removed(author, model, document):
    path = f"/api/documents/{document}/chat"
    for subject, text in [
        ("address", "Vouvoie-moi."),
        ("length", "Be brief."),
        ("Address", "Tutoie-moi."),
    ]:
        model.calls("remember_instruction", subject=subject, instruction=text)
        author.chat(document, "From now on")
    assert [each["text"] for each in author.get(path).json()["instructions"]] == [
        "Be brief.",
        "Tutoie-moi.",
    ]
    author.delete(f"{path}/instructions/length").raise_for_status()
    model.says("Oui")
    author.chat(document, "Ça va ?")
    assert "<instructions>\nTutoie-moi.\n</instructions>" in model.told()
    assert "Tutoie" not in model.requests[-1]["messages"][0]["content"]


def test_the_manifest_tells_of_the_turn_in_none_of_its_words(author, model, document):
    model.edits(("Monday", "Friday"), text="Moved.")
    author.chat(document, "Postpone it")
    manifest = author.thread(document)[1]["manifest"]
    assert (manifest["tools"], len(manifest["calls"])) == (["edit_document"], 2)
    assert "41-editing@2" in manifest["blocks"]
    assert manifest["calls"][0]["input_tokens"] > manifest["calls"][0]["output_tokens"] > 0
    assert not any(
        word in json.dumps(manifest) for word in ("Monday", "Friday", "Moved", "Postpone")
    )


def ask_about_an_image(person):
    document, png = person.create("Photo"), BytesIO()
    Image.new("RGB", (8, 8)).save(png, "PNG")
    src = person.post(f"/api/documents/{document}/assets", files={"file": png.getvalue()}).json()[
        "src"
    ]
    person.edit(document, ("Photo", f"![]({src})"))
    return person.chat(document, "Describe it", selection=selection(f"![]({src})", 1, 2))


def test_a_model_that_cannot_see_says_so(author, model):
    assert (ask_about_an_image(author)[-1][1]["code"], model.requests) == ("model_blind", [])


def test_an_image_goes_to_a_model_that_sees_and_a_retouch_to_the_small_one(tmp_path, model):
    settings = {"COSCRIBE_MODEL_VISION": "on", "COSCRIBE_MODEL_SMALL": "small"}
    with Server(tmp_path, model.env | settings) as server:
        author = server.person("Author")
        model.says("A black square.")
        ask_about_an_image(author)
        assert sent(model)[1]["image_url"]["url"].startswith("data:image/png;base64,iVBOR")
        model.says("Bring pens.")
        asked = {"selection": selection(MEETING, 27, 39), "action": "correct"}
        author.chat(author.create(MEETING), "Correct", **asked)
    assert [each["model"] for each in model.requests] == ["scripted", "small"]
