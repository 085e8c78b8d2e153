"""With a model that cannot call tools, code finds the target and a person reviews."""

import pytest

from tests.server.test_chat_keeps_text import EMAIL, MEETING, whole
from tests.server.test_chat_turns import selection
from tests.server_process import Server

RULES = """# Rules

Welcome to the garden.

## Water

- Taps close in November.
- Hoses stay in the shed.

### Notes

None yet.

## Rent

| Plot | Rent |
|---|---|
| Half | £35 |
| Full | £60 |

### Notes

Cheques are refused.
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, model_server):
    env = model_server.env | {"COSCRIBE_MODEL_TOOLS": "off"}
    with Server(tmp_path_factory.mktemp("weak"), env) as running:
        yield running


@pytest.mark.parametrize(
    ("message", "shown", "answer"),
    [
        ("A half plot now costs £40.", "| Half | £35 |", "| Half | £40 |"),
        ("Peux-tu mettre October pour les taps ?", "- Taps close in November.", "- Taps close."),
        ("Rename Rent to Fees", "## Rent", "## Fees"),
        ("Shorten the first paragraph", "Welcome to the garden.", "Welcome."),
        ("Add a water rule", "- Taps close in November.\n- Hoses stay in the shed.", "- All"),
    ],
)
def test_the_likely_block_is_rewritten_and_offered(author, model, message, shown, answer):
    document = author.create(RULES)
    model.says(answer)
    (_, edit), _ = author.chat(document, message)
    assert (edit["status"], edit["reason"], author.markdown(document)) == (
        "proposed",
        "guess",
        RULES,
    )
    assert model.requests[0]["messages"][-1]["content"] == f"<text>\n{shown}\n</text>\n{message}"
    author.post(f"/api/edits/{edit['id']}/accept").raise_for_status()
    assert author.markdown(document) == RULES.replace(shown, answer)


def test_formatting_that_the_model_drops_is_kept(author, model):
    document = author.create("The rent is **£35**, see [the list](list.md).\n")
    model.says("The rent is £40, see the list.")
    (_, edit), _ = author.chat(document, "The rent is now £40")
    author.post(f"/api/edits/{edit['id']}/accept").raise_for_status()
    assert author.markdown(document) == "The rent is **£40**, see [the list](list.md).\n"


@pytest.mark.parametrize(
    ("message", "removed"),
    [
        ("Delete the line about hoses", "- Hoses stay in the shed.\n"),
        ("Remove the section Notes under Water", "### Notes\n\nNone yet.\n\n"),
    ],
)
def test_a_removal_needs_no_model(author, model, message, removed):
    document = author.create(RULES)
    (_, edit), _ = author.chat(document, message)
    author.post(f"/api/edits/{edit['id']}/accept").raise_for_status()
    assert (author.markdown(document), model.requests) == (RULES.replace(removed, ""), [])


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("Remove the section Notes", "ambiguous_target"),
        ("Remove the section on bees", "missing_target"),
    ],
)
def test_an_unclear_section_is_not_guessed(author, message, code):
    assert author.chat(author.create(RULES), message)[-1][1]["code"] == code


@pytest.mark.parametrize(
    ("message", "events"),
    [
        ("How much is a half plot?", {"text"}),
        ("explain the rent", {"text"}),
        ("Thank you very much!", {"text"}),
        ("Bees", {"text"}),
        ("Tutoie-moi", {"text", "instructions"}),
        ("Rédige une lettre à la mairie", {"document"}),
        ("Proofread this, please", {"edit"}),
    ],
)
def test_each_kind_of_message_is_served_in_one_call_with_no_tool(author, model, message, events):
    document = author.create(RULES)
    model.says(RULES.replace("garden", "gardens"))
    assert {name for name, _ in author.chat(document, message)} - {"progress"} == {*events, "done"}
    assert (["tools" in each for each in model.requests], author.markdown(document)) == (
        [False],
        RULES,
    )


@pytest.mark.parametrize(
    ("message", "line"),
    [
        ("Could you make the headings red?", "colors.headings: red"),
        ("Mets les liens en vert", "colors.links: green"),
        ("Utilise le modèle compte rendu.", "template: minutes"),
    ],
)
def test_a_plain_request_about_the_look_needs_no_model(author, model, message, line):
    document = author.create(RULES)
    author.chat(document, message)
    assert line in author.markdown(document)
    assert model.requests == []


def test_a_drafted_letter_has_the_letter_template(author, model):
    model.says("Madame,\n\nMerci.")
    made = dict(author.chat(author.create(), "Rédige une lettre à la mairie"))["document"]["id"]
    assert "template: letter" in author.markdown(made)


def test_a_draft_is_what_stands_between_its_tags_or_else_all(author, model):
    letter = "Bien sûr, nous viendrons.\n\nMerci."
    for reply in (f"Voilà !\n<draft>\n{letter}\n</draft>", letter):
        model.says(reply)
        made = dict(author.chat(author.create(), "Rédige un courriel"))["document"]["id"]
        assert author.markdown(made) == f"{letter}\n"


@pytest.mark.parametrize(
    ("message", "event"),
    [("Use this to write an email", "document"), ("Add a word of thanks", "edit")],
)
def test_a_selection_is_not_overwritten_without_a_plain_order(author, model, message, event):
    document = author.create("Hello.\n")
    model.says("Hello, and thanks.")
    events = dict(author.chat(document, message, selection=selection("Hello.", 1, 7)))
    assert (event in events, author.markdown(document)) == (True, "Hello.\n")


@pytest.mark.parametrize(
    "message",
    [
        "Use this to write an email",
        "Utilise ce passage pour écrire un courriel",
        "Make a quiz from this",
        "Put this in a new document",
        "Say what you think of it",
        "Translate this below, and keep the original",
        "Fix a date, then write to Bob about it",
        "Tweet",
        "Rewrite the introduction using this",
        "Replace the last paragraph with this",
        "Change the title to match this passage",
        "Use this instead of the introduction",
        "Translate the rest of the document",
        "Make the agenda from these notes",
        "Réécris l’introduction à partir de ce passage",
        "Corrige le résumé d'après ceci",
    ],
)
def test_a_message_that_orders_no_rewrite_leaves_the_selection(author, model, message):
    document = author.create(MEETING)
    model.says(EMAIL)
    author.chat(document, message, selection=whole(MEETING))
    assert author.markdown(document) == MEETING


@pytest.mark.parametrize(
    "message",
    [
        "Could you rewrite this for a child?",
        "Make it more formal",
        "Use Friday instead of Monday",
        "Put it in the past tense",
        "Turn this into a question",
        "Peux-tu le raccourcir ?",
        "Mets-le au passé",
        "Remove the jargon from this",
        "Replace it with this: see you soon",
    ],
)
def test_a_plain_order_rewrites_the_selection_at_once(author, model, message):
    document = author.create(MEETING)
    model.says("<text>See you soon.</text>")
    author.chat(document, message, selection=whole(MEETING))
    assert author.markdown(document) == "See you soon.\n"


def test_a_selection_is_deleted_with_no_call(author, model):
    document = author.create("Stay. Go.\n")
    author.chat(document, "Supprime ce passage", selection=selection("Stay. Go.", 7, 10))
    assert (author.markdown(document), model.requests) == ("Stay.\n", [])
