"""A model that cannot call tools makes small choices. Code makes the edit, and checks it."""

import pytest

from coscribe_document.editing.tokens import flatten, width
from coscribe_document.markdown import read_markdown
from coscribe_document.tree_json import to_json
from tests.server.test_chat_turns import selection
from tests.server_process import Server

RULES = """# Rules

Welcome to the garden, which Ada Quill has run for ten years. Write to <ada@example.org>.

Present: Ada Quill, Bo Reed and Cy Reed.

## Water

- Taps close in November.
- Hoses stay in the shed.
- Butts are shared.

### Notes

The pump was mendid in **May**. Quill keeps its [manual](https://example.org/pump).

## Rent

| Plot | Size | Rent |
|---|---|---|
| Half | 50 | £35 |
| Full | 99 | £60 |
| **Total** |  | **£95** |

### Notes

Cheques are refused. Pay by 1 October.

We accept cash, cards, transfers or vouchers.

## Actions

- [ ] Order the compost
- [x] Book the skip
- [ ] Paint the gate
"""
WATER = RULES[RULES.index("## Water") : RULES.index("## Rent")]
PUMP = "The pump was mendid in **May**. Quill keeps its [manual](https://example.org/pump)."


@pytest.fixture(scope="module")
def server(tmp_path_factory, model_server):
    env = model_server.env | {"COSCRIBE_MODEL_TOOLS": "off"}
    with Server(tmp_path_factory.mktemp("weak"), env) as running:
        yield running


def ask(author, model, document, message, *replies, **fields):
    """Has the model send these replies, all of which must be asked for, and gives the events."""
    for reply in replies:
        model.says(reply)
    events = dict(author.chat(document, message, **fields))
    assert len(model.requests) == len(replies)
    assert not any("tools" in request or "grammar" in request for request in model.requests)
    return events


def accepted(author, document, events):
    """Checks that the edit was only proposed, and gives the document after it."""
    assert "edit" in events, events
    assert (events["edit"]["status"], events["edit"]["reason"]) == ("proposed", "guess")
    author.post(f"/api/edits/{events['edit']['id']}/accept").raise_for_status()
    return author.markdown(document)


def squeezed(markdown):
    return "\n".join(" ".join(line.split()) for line in markdown.splitlines() if "---" not in line)


EDITS = {
    "a fact, without the model's other changes": (
        "taps now close in december",
        ["update: taps", "The taps shut in December."],
        {"November": "December"},
    ),
    "a value, without the words that lead to it": (
        "pay date is put back to 9 October",
        ["update: pay", "Pay is put back to 9 October."],
        {"by 1 October": "by 9 October"},
    ),
    "a postscript": (
        "add a PS saying dogs are welcome",
        ["add: dogs", "PS dogs are welcome."],
        {"Paint the gate\n": "Paint the gate\n\nP.S. Dogs are welcome.\n"},
    ),
    "an item, without the words that place it": (
        "add Cans are free just before the butts",
        ["add: Cans are free", "- Cans are free just before the butts"],
        {"- Butts": "- Cans are free.\n- Butts"},
    ),
    "a sentence after another": (
        "after the cheques sentence add that coins are fine",
        ["add: coins", "Coins are fine."],
        {"refused. ": "refused. Coins are fine. "},
    ),
    "a value that is taken for a replacement": (
        "pay is 9 October not 1",
        ["replace: pay -> 9 October", "Pay by 9 October."],
        {"by 1 October": "by 9 October"},
    ),
    "two boxes that are taken for deletions": (
        "tick off the compost and the gate",
        ["delete: compost\ndelete: gate"],
        {"[ ] Order": "[x] Order", "[ ] Paint": "[x] Paint"},
    ),
    "a switch that is taken for a rewording": (
        "hoses should come before taps, switch them",
        ["reword: hoses"],
        {"- Taps close in November.\n": "", "- Butts": "- Taps close in November.\n- Butts"},
    ),
    "what is to be kept": (
        "delete the hoses line and keep the butts",
        ["delete: hoses\ndelete: butts"],
        {"- Hoses stay in the shed.\n": ""},
    ),
    "a link that is not called one": (
        "make vouchers go to https://example.org/v when you click",
        ["add: vouchers"],
        {"vouchers": "[vouchers](https://example.org/v)"},
    ),
    "two facts": (
        "taps close in March and we pay by 9 October",
        ["update: taps", "Taps close in March.", "Pay by 9 October."],
        {"November": "March", "by 1 October": "by 9 October"},
    ),
    "a fact under a mark": (
        "the pump was done in june",
        ["update: pump", "The pump was mendid in June."],
        {"**May**": "**June**"},
    ),
    "a cell, and its total": (
        "half plot is £40 now",
        ["update: half plot", "Plot: Half\nSize: 50\nRent: £40"],
        {"£35": "£40", "£95": "£100"},
    ),
    "an address, and its link": (
        "ada is now at quill@example.org, write to that",
        ["update: write", "Write to quill@example.org."],
        {"ada@": "quill@"},
    ),
    "a name everywhere": (
        "swap ada for di lark",
        ["replace: ada -> di lark"],
        {"Ada Quill": "Di Lark", "Quill keeps": "Lark keeps"},
    ),
    "a pair given backwards": (
        "2 october not 1 october",
        ["replace: 2 october -> 1 october"],
        {"1 October": "2 October"},
    ),
    "a heading alone": ("call Rent Fees", ["replace: Rent -> Fees"], {"## Rent": "## Fees"}),
    "a line": ("lose the hoses bit", ["delete: hoses"], {"- Hoses stay in the shed.\n": ""}),
    "two lines": (
        "drop hoses and butts",
        ["delete: hoses and butts", "A"],
        {"- Hoses stay in the shed.\n- Butts are shared.\n": ""},
    ),
    "a sentence": ("remove the cheques rule", ["delete: cheques"], {"Cheques are refused. ": ""}),
    "one name of three": ("take Bo Reed out", ["delete: Bo Reed"], {", Bo Reed": ""}),
    "a row, and its total": (
        "no more half plots, delete",
        ["delete: half plots"],
        {"| Half | 50 | £35 |\n": "", "£95": "£60"},
    ),
    "a column": (
        "delete the size column",
        ["delete: size"],
        {"| Size ": "", "| 50 ": "", "| 99 ": "", "|  |": "|"},
    ),
    "a heading, and not its text": (
        "remove the Water heading",
        ["delete: Water"],
        {"## Water\n\n": ""},
    ),
    "a word": ("remove the word ten", ["delete: word ten"], {"for ten years": "for years"}),
    "a whole list": (
        "delete the actions list",
        ["delete: actions"],
        {RULES[RULES.index("\n- [ ] Order") :]: ""},
    ),
    "all the boxes": ("tick all the tasks", ["tick: tasks"], {"[ ]": "[x]"}),
    "a name, and no namesake": (
        "Bo Reed becomes Cy Lark",
        ["replace: Bo Reed -> Cy Lark"],
        {"Bo Reed": "Cy Lark"},
    ),
    "a name in one sentence": (
        "in the manual sentence replace Quill with Moss",
        ["replace: Quill -> Moss"],
        {"Quill keeps": "Moss keeps"},
    ),
    "a row moved, above the total": (
        "move the half row to the end",
        ["move: half -> end"],
        {"| Half | 50 | £35 |\n": "", "| **Total**": "| Half | 50 | £35 |\n| **Total**"},
    ),
    "an order that is no news of a task": (
        "order the manure",
        ["update: order", "Order the manure"],
        {"the compost": "the manure"},
    ),
    "a section": ("supprime la section water", ["delete: water"], {WATER: ""}),
    "a box": ("tick the gate", ["tick: gate"], {"[ ] Paint": "[x] Paint"}),
    "a box, from a fact": ("compost is ordered", ["update: compost"], {"[ ] Order": "[x] Order"}),
    "a cleared box": ("untick the skip", ["tick: skip"], {"[x] Book": "[ ] Book"}),
    "an item": (
        "add a water rule after taps, no sprinklers",
        ["add: water rule", "- no sprinklers"],
        {"- Hoses": "- No sprinklers.\n- Hoses"},
    ),
    "a task": (
        "new action: oil the hinges",
        ["add: action", "- Oil the hinges."],
        {"the gate\n": "the gate\n- [ ] Oil the hinges\n"},
    ),
    "a new row, above the total": (
        "add a row for a quarter plot, 25, £20",
        ["add: quarter plot", "| quarter | 25 | £20 |"],
        {"| **Total**": "| Quarter | 25 | £20 |\n| **Total**", "£95": "£115"},
    ),
    "a new section": (
        "before actions add a section Fires to say that bonfires are banned",
        ["add: Fires\nupdate: bonfires", "Fires", "Bonfires are banned."],
        {"## Actions": "## Fires\n\nBonfires are banned.\n\n## Actions"},
    ),
    "bold": ("1 october in bold", ["update: 1 october"], {"1 October": "**1 October**"}),
    "no bold": ("unbold may", ["unformat: may"], {"**May**": "May"}),
    "a link's address": (
        "the manual link should be https://example.org/new",
        ["update: manual"],
        {"org/pump": "org/new"},
    ),
    "a section moved": (
        "put actions before water",
        ["move: actions -> water"],
        {
            "\n" + RULES[RULES.index("## Actions") :]: "",
            "## Water": f"{RULES[RULES.index('## Actions') :]}\n## Water",
        },
    ),
    "a numbered list": (
        "number the water rules",
        ["list: water", "A"],
        {"- Taps": "1. Taps", "- Hoses": "1. Hoses", "- Butts": "1. Butts"},
    ),
    "a sentence as a list": (
        "what we accept as bullets",
        ["list: accept", "cash"],
        {" cash, cards, transfers or vouchers.": ":\n\n- cash\n- cards\n- transfers\n- vouchers"},
    ),
    "a typo, and nothing else": (
        "typo in the pump paragraph",
        ["proofread: pump", "The pump got mended in June. Quinn keeps its manual. (Fixed!)"],
        {"was mendid": "was mended"},
    ),
    "a rewording, with its marks put back": (
        "make the pump paragraph shorter",
        ["reword: pump", "Pump **mended** in May. Quill has the manual."],
        {PUMP: "Pump mended in **May**. Quill has the [manual](https://example.org/pump)."},
    ),
    "two changes": (
        "tick the gate and drop the hoses line",
        ["tick: gate\ndelete: hoses"],
        {"[ ] Paint": "[x] Paint", "- Hoses stay in the shed.\n": ""},
    ),
    "a second order that is not there": (
        "tick the gate for compost people",
        ["tick: gate\ndelete: compost"],
        {"[ ] Paint": "[x] Paint"},
    ),
}


@pytest.mark.parametrize(("message", "replies", "changes"), EDITS.values(), ids=EDITS)
def test_code_makes_the_edit_and_touches_nothing_else(author, model, message, replies, changes):
    document = author.create(RULES)
    wanted = RULES
    for old, new in changes.items():
        assert old in wanted
        wanted = wanted.replace(old, new)
    events = ask(author, model, document, message, *replies)
    assert squeezed(accepted(author, document, events)) == squeezed(wanted)


SHORTEN = ["shorten the sentence on cheques", "reword: cheques"]
REFUSALS = {
    "an absent section": ("Remove the section on bees", "delete: bees", "passage_not_found"),
    "an absent line": (
        "Remove the bee hive keepers line",
        "delete: bee hive keepers",
        "passage_not_found",
    ),
    "twin sections": ("Remove the section Notes", "delete: Notes", "several_likely_sections"),
    "a title's words": ("delete the rules", "delete: rules", "passage_not_found"),
    "a counted sentence": ("delete the last sentence", "delete: sentence", "passage_not_found"),
    "a replacement that is made": (
        "replace tubs with butts",
        "replace: tubs -> butts",
        "Butts are shared.",
        "small_model_failed_check",
    ),
    "a new day": (*SHORTEN, "No cheques on Monday.", "small_model_failed_check"),
    "too hard": ("sort the table", "other", "beyond_small_model"),
    "an opinion": (
        "butts are ugly",
        "update: butts",
        "Butts are shared. Butts are ugly.",
        "small_model_failed_check",
    ),
    "the message pasted in": (
        "please add a water rule on frogs",
        "add: water",
        "- Please add a water rule on frogs",
        "small_model_failed_check",
    ),
    "a made-up figure": (
        "add a water rule on frogs",
        "add: water",
        "- 12 frogs",
        "small_model_failed_check",
    ),
    "a stray tag": (*SHORTEN, "<b>No cheques.</b>", "small_model_failed_check"),
    "a note": (*SHORTEN, "No cheques. (Note: I shortened it.)", "small_model_failed_check"),
    "two paragraphs": (*SHORTEN, "No cheques.\n\nI hope this helps.", "small_model_failed_check"),
    "another language": (
        "shorten the sentence on the garden",
        "reword: garden",
        "Bienvenue dans le jardin de la famille.",
        "small_model_failed_check",
    ),
    "another language, with no little word": (
        "shorten the sentence on the garden",
        "reword: garden",
        "Bienvenue jardin, dirigé depuis longtemps: Ada Quill.",
        "small_model_failed_check",
    ),
    "a lost figure": (
        "reword the sentence on october",
        "reword: october",
        "Pay in October.",
        "Pay by 2 October.",
        "small_model_failed_check",
    ),
}


@pytest.mark.parametrize("case", REFUSALS.values(), ids=REFUSALS)
def test_a_doubtful_result_is_refused_with_a_request_for_a_selection(author, model, case):
    message, *replies, cause = case
    document = author.create(RULES)
    events = ask(author, model, document, message, *replies)
    assert (events["error"]["cause"]["key"], "edit" in events) == (cause, False)
    assert "select " in events["error"]["detail"].lower()


@pytest.mark.parametrize(
    ("message", "replies", "events"),
    [
        ("how much is a half plot", ["question", "£35."], {"text"}),
        ("the rent seems steep", ["remark", "It may be."], {"text"}),
        ("dont delete the bit about the pump", ["delete: pump", "I will not."], {"text"}),
        ("supprime surtout pas la pompe", ["delete: pompe", "D’accord."], {"text"}),
        ("Bees", ["I do not know that kind.", "Bees?"], {"text"}),
        ("Tutoie-moi", ["always: address", "D’accord."], {"text", "instructions"}),
        ("retiens que je suis trésorière", ["memorise: je suis trésorière"], {"memory"}),
        ("Rédige une lettre à la mairie", ["draft", "Madame,"], {"document"}),
    ],
)
def test_other_kinds_of_message_leave_the_document(author, model, message, replies, events):
    document = author.create(RULES)
    assert ask(author, model, document, message, *replies).keys() == {*events, "done"}
    assert author.markdown(document) == RULES


@pytest.mark.parametrize(
    ("message", "replies"),
    [
        ("la sono c'est 220 finalement", ["update: sono", "La sono coûte 150 €."]),
        ("la sono passe a 220 euros", ["update: sono", "La sono coûte 220 euros."]),
        ("n'oublie pas de changer la sono, 220", ["update: sono", "La sono coûte 220 €."]),
    ],
)
def test_a_new_amount_keeps_its_one_unit(author, model, message, replies):
    document = author.create("La sono coûte 150 €.\n")
    events = ask(author, model, document, message, *replies)
    assert accepted(author, document, events) == "La sono coûte 220 €.\n"


def test_a_viewer_who_asks_for_an_edit_is_told_that_they_only_read(author, colleague, model):
    document = author.create(RULES)
    author.share(document, colleague, "viewer")
    events = ask(colleague, model, document, "delete the pump bit", "delete: pump")
    assert events["error"]["cause"]["key"] == "chat_edit_by_viewer"


def test_a_french_question_asks_for_a_french_answer(author, model):
    ask(author, model, author.create(RULES), "c quand la fete", "question", "En mai.")
    assert model.requests[-1]["messages"][-1]["content"].endswith("(Réponds en français.)")


def test_a_second_question_only_adds_to_the_end_of_the_first_prompt(author, model):
    document = author.create(RULES)
    for reply in ("question", "£35.", "question", "£60."):
        model.says(reply)
    author.chat(document, "how much is a half plot")
    author.chat(document, "and a full one")
    _, first, _, second = (request["messages"] for request in model.requests)
    assert second[: len(first)] == first
    assert first[1]["content"].startswith("<document>\n# Rules")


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
    ask(author, model, document, message)
    assert line in author.markdown(document)


def test_a_draft_is_what_stands_between_its_tags_with_the_template_of_its_kind(author, model):
    reply = "Voilà !\n<draft>\nNous viendrons.\n</draft>"
    made = ask(author, model, author.create(), "Rédige une lettre", "draft", reply)["document"]
    assert "template: letter" in author.markdown(made["id"])
    assert author.markdown(made["id"]).endswith("---\n\nNous viendrons.\n")


@pytest.mark.parametrize(
    ("message", "replies", "wanted"),
    [
        ("Supprime ce passage", ["delete: ce passage"], "Stay.\n"),
        ("remove home", ["delete: home"], "Stay. Go at 5.\n"),
        ("put this in bold", ["format: this"], "Stay. **Go home at 5.**\n"),
        ("its 6", ["update: 6", "Go home at 6."], "Stay. Go home at 6.\n"),
        ("less rude", ["other", "Do leave at 5."], "Stay. Do leave at 5.\n"),
    ],
)
def test_a_selection_is_changed_alone(author, model, message, replies, wanted):
    text = "Stay. Go home at 5."
    document = author.create(f"{text}\n")
    events = ask(author, model, document, message, *replies, selection=selection(text, 7, 20))
    assert accepted(author, document, events) == wanted


def selected(author, document, text, occurrence=0):
    """Selects words of a document that is one block of ASCII text, as the editor would."""
    (block,) = read_markdown(author.markdown(document)).tree.content
    position = 0
    starts = []
    for token in flatten([block]):
        if text in getattr(token, "text", ""):
            starts.append(position + token.text.index(text))
        position += width(token)
    start = starts[occurrence]
    return {"index": 0, "blocks": [to_json(block)], "from": start, "to": start + len(text)}


TABLE = "| A | B |\n|---|---|\n| tea | 1 |\n| jam | 2 |\n"


@pytest.mark.parametrize(
    ("source", "place", "message", "reply", "wanted"),
    [
        (
            "- [ ] Call\n- [ ] Call\n",
            ("Call", 1),
            "tick this",
            "tick: this",
            "- [ ] Call\n- [x] Call",
        ),
        (TABLE, ("tea",), "delete this row", "delete: row", "| A | B |\n| jam | 2 |"),
        (TABLE, ("tea",), "delete this column", "delete: column", "| B |\n| 1 |\n| 2 |"),
    ],
)
def test_a_selection_says_which_box_row_or_column(
    author, model, source, place, message, reply, wanted
):
    document = author.create(source)
    events = ask(
        author, model, document, message, reply, selection=selected(author, document, *place)
    )
    assert squeezed(accepted(author, document, events)) == wanted


@pytest.mark.parametrize(
    "source",
    [
        "Text[^1].\n\n[^1]: About jam.\n",
        '<table><tr><th>A</th><th>B</th></tr><tr><td rowspan="2">jam</td><td>1</td></tr>'
        "<tr><td>2</td></tr></table>\n",
    ],
)
def test_a_footnote_or_a_grid_of_merged_cells_is_not_broken(author, model, source):
    events = ask(author, model, author.create(source), "delete the jam", "delete: jam")
    assert events["error"]["cause"]["key"] == "beyond_small_model"


def test_a_time_is_replaced_whole(author, model):
    document = author.create("La séance est ouverte à 18 h 30.\n")
    replies = ["update: séance", "La séance est ouverte à 19 h."]
    events = ask(author, model, document, "la seance a commencé a 19h", *replies)
    assert accepted(author, document, events) == "La séance est ouverte à 19 h.\n"


def test_a_total_keeps_its_unit_and_its_words(author, model):
    document = author.create(TABLE.replace("2", "2,000") + "| Total | £2,001 with VAT |\n")
    events = ask(author, model, document, "delete the tea row", "delete: tea")
    assert "| Total | £2,000 with VAT |" in squeezed(accepted(author, document, events))
