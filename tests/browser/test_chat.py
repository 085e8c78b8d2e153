import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from coscribe.providers.catalogue import CATALOGUE, DEFAULT
from tests.scripted_model import chunk
from tests.server_process import Server


def test_the_box_is_the_only_thing_labelled_message_in_either_language(writing):
    for locale in ("en-GB", "fr-FR"):
        expect(writing("Text\n", locale=locale).box).to_have_attribute("aria-label", "Message")


def test_an_answer_shows_as_markdown_that_can_run_and_fetch_nothing(writing, model):
    window = writing("Text\n")
    model.says(
        "**Sure** &amp; done <img src=x onerror=\"document.title='ran'\">\n\n"
        "![chart](https://example.org/chart.png) [go](javascript:alert(1))\n\n"
        "| A |\n|---|\n| 1 |\n\n"
        "From $2 to $3, $x^2$ or \\(y\\), not `$z$`:\n\n$$\na\n-\nb\n$$\n\n"
        "```py\nx = 1\n```\n\n```mermaid\nflowchart LR\n  A --> B\n```"
    )
    window.ask("Is it <b>fine</b>?")
    for _ in ("streamed", "stored"):
        expect(window.chat.locator(".answer strong")).to_have_text("Sure")
        expect(window.chat).to_contain_text("Is it <b>fine</b>?")
        expect(window.chat).to_contain_text("& done <img src=x")
        expect(window.chat.get_by_role("cell", name="1")).to_be_visible()
        expect(window.chat).to_contain_text("From $2 to $3")
        expect(window.chat.locator(".katex")).to_have_count(3)
        expect(window.chat.locator("code")).to_have_text(["$z$", "x = 1"])
        expect(window.chat.get_by_role("img", name="Diagram")).to_be_visible()
        expect(window.chat.locator("img, a[href]")).to_have_count(1)
        window.page.reload()


def test_an_answer_streams_and_can_be_stopped(writing, model):
    window = writing("Text\n")
    rest = threading.Event()
    model.streams(chunk(content="First words"), rest, chunk(content=" and more"), chunk("stop"))
    window.send("Tell me")
    expect(window.chat).to_contain_text("First words")
    window.button("Stop").click()
    expect(window.chat).to_contain_text("Stopped")
    rest.set()
    expect(window.page.get_by_role("log")).to_have_attribute("aria-busy", "false")
    model.says("Again")
    window.ask("Once more")
    expect(window.chat).to_contain_text("Again")
    expect(window.chat).not_to_contain_text("and more")


def test_the_card_shows_what_really_changed(writing, model):
    window = writing("The vote is on Monday.\n")
    model.edits(("The vote is on Monday.", "The vote is on Friday."), text="I rewrote everything.")
    window.ask("Move the vote")
    expect(window.chat.locator("del")).to_have_text("Monday")
    expect(window.chat.locator("ins")).to_have_text("Friday")


def test_a_selection_stays_in_view_and_is_rewritten_alone_then_dropped(together, model):
    mine, theirs = together(
        "---\ntitle: Plan\n---\n\nWe meet soon.\n\nFirst. We meet soon. Last.\n"
    )
    mine.put_cursor(after="First. ")
    mine.press(*["Shift+ArrowRight"] * len("We meet soon."))
    quote = mine.chat.locator(".pending-quote")
    expect(quote).to_have_text("We meet soon.")
    mine.box.click()
    theirs.type("Very ", before="First")
    expect(mine.text).to_contain_text("Very First")
    expect(mine.text.locator(".held")).to_have_text("We meet soon.")

    model.calls("replace_selection", markdown="We meet on Friday.")
    mine.ask("Say Friday")
    expect(mine.text).to_contain_text("Friday")
    assert mine.markdown().endswith("We meet soon.\n\nVery First. We meet on Friday. Last.\n")
    expect(mine.chat.locator(".question blockquote")).to_have_text("We meet soon.")
    expect(quote).to_have_count(0)
    expect(mine.text.locator(".held")).to_have_count(0)


def test_a_removed_quote_is_not_sent(writing, model):
    window = writing("One. Two.\n")
    window.select("Two.")
    window.button("Remove the quote").click()
    model.says("Noted")
    window.ask("Hello")
    assert window.person.thread(window.document)[0]["quote"] is None


def test_an_unreachable_model_is_explained_and_the_selection_kept(tmp_path, window_of):
    nowhere = {"COSCRIBE_MODEL_URL": "http://127.0.0.1:9/v1", "COSCRIBE_MODEL": "absent"}
    with Server(tmp_path, nowhere) as server:
        author = server.person("Author")
        window = window_of(author, author.create("Du texte.\n"), locale="fr-FR")
        window.select("texte")
        window.ask("Corrige ce mot")
        expect(window.alert).to_contain_text("127.0.0.1:9 est injoignable")
        expect(window.button("Redemander")).to_be_enabled()
        expect(window.chat.locator(".pending-quote")).to_have_text("texte")


def test_a_question_is_asked_again_or_reworded_in_place_of_its_turn(writing, model):
    window = writing("One. Too.\n")
    questions, answers = (window.chat.locator(each) for each in (".question p", ".answer .prose"))
    model.says("Kept")
    window.ask("Hello")
    window.page.route("**/chat", lambda route: route.abort(), times=1)
    window.select("Too.")
    window.send("What is this?")
    expect(window.alert).to_contain_text("cannot be reached")
    window.button("Remove the quote").click()

    for reply in ("A word", "A typo"):
        model.says(reply)
        with window.turn():
            window.button("Ask again").click()
        expect(answers).to_have_text(["Kept", reply])

    questions.last.hover()
    window.button("Edit what you asked").last.click()
    model.calls("replace_selection", markdown="Two.")
    with window.turn():
        window.page.get_by_label("New wording").fill("Fix it")
        window.press("Enter")
    expect(window.text).to_have_text("One. Two.")
    window.page.reload()
    expect(questions).to_have_text(["Hello", "Fix it"])


def test_ready_actions_work_on_text_a_table_a_diagram_and_an_image(writing, model):
    table = "| Day |\n| --- |\n| lundi |\n"
    diagram = "```mermaid\nflowchart LR\n  Begining --> End\n```\n"
    window = writing(f"It is very very long.\n\n{table}\n{diagram}\n![Map](map.png)\n")
    corrections = {"very very ": "", "lundi": "Monday", "Begining": "Beginning"}
    model.rewrites(lambda text: re.sub("|".join(corrections), lambda m: corrections[m[0]], text))

    window.select("very very long")
    with window.turn():
        window.button("Shorten").click()
    window.put_cursor(after="lundi")
    window.choose("Table", "Select the table")
    with window.turn():
        window.choose("Translate", "Translate into English")
    window.text.get_by_role("img", name="Diagram").hover()
    window.button("Select").click()
    with window.turn():
        window.button("Correct", window.chat).click()
    for corrected in ("It is long.", "| Monday |", "Beginning --> End"):
        assert corrected in window.markdown()
    assert "English" in str(model.requests[1]["messages"])

    window.select("It is")
    with window.turn():
        window.button("Correct", window.chat).click()
    expect(window.chat).to_contain_text("found nothing to change")

    window.text.locator("[data-type=image]").click()
    with window.turn():
        window.button("Rephrase").click()
    expect(window.alert).to_contain_text("image")
    assert len(model.requests) == 4
    labels = ["Shorten", "Translate into English", "Correct", "Correct", "Rephrase"]
    expect(window.chat.locator(".question p")).to_have_text(labels)


def test_an_answer_is_inserted_as_one_step_or_kept_as_a_document(writing, model):
    window = writing("# Plan\n\nEnd\n")
    model.says("## Costs\n\n- *Paint*")
    window.ask("What would it cost?")
    window.type("s", after="Plan")
    window.select("Pla")
    window.button("Insert below the cursor").click()
    expect(window.text).to_contain_text("Costs")
    assert window.markdown() == "# Plans\n\n## Costs\n\n- *Paint*\n\nEnd\n"
    window.press("Ctrl+z")
    assert window.markdown() == "# Plans\n\nEnd\n"

    window.button("Keep as a document").click()
    expect(window.button("Keep as a document")).to_have_count(0)
    window.chat.get_by_role("link", name="Costs").click()
    expect(window.text).to_have_text("CostsPaint")


def test_a_lasting_instruction_shows_until_it_is_removed(writing, model):
    window = writing("Text\n")
    listed = window.chat.get_by_role("list", name="Lasting instructions")
    model.calls("remember_instruction", "Noted.", subject="address", instruction="Say tu.")
    window.ask("Tutoie-moi")
    expect(listed).to_have_text("Say tu.")
    window.page.reload()
    window.button("Remove this instruction").click()
    expect(listed).to_have_count(0)
    model.says("Bonjour")
    window.ask("Bonjour")
    assert "Say tu." not in str(model.requests[-1])


class RefusingHub(BaseHTTPRequestHandler):
    """A closed port would do, but the Hugging Face client tries one again for half a minute."""

    def do_HEAD(self):
        self.send_error(403)

    def log_message(self, *_):
        pass


@pytest.fixture
def without_model(tmp_path):
    with HTTPServer(("127.0.0.1", 0), RefusingHub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.05,), daemon=True).start()
        with Server(tmp_path, {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}) as server:
            yield server
        hub.shutdown()


def test_the_embedded_model_is_offered_and_a_failed_download_names_the_other_ways(
    without_model, window_of
):
    administrator, member = (
        without_model.person("Admin", admin=True),
        without_model.person("Member"),
    )
    expect(window_of(member, member.create()).chat).to_contain_text("An administrator can download")

    window = window_of(administrator, administrator.create())
    window.button(f"Download the model ({CATALOGUE[DEFAULT].size / 1e9:.3g} GB)").click()
    expect(window.alert).to_contain_text("Hugging Face refused the download (HTTP 403)")
    window.choose("Account and preferences", "Français")
    expect(window.alert).to_have_text("Hugging Face a refusé le téléchargement (HTTP\u00a0403).")
    for setting in ("MISTRAL_API_KEY", "COSCRIBE_MODEL_URL"):
        expect(window.chat).to_contain_text(setting)
    with window.page.expect_response("**/api/model/download") as retried:
        window.button("Réessayer").click()
    assert retried.value.status == 202


def test_a_download_shows_its_progress_and_then_gives_way_to_the_chat(window_of, author):
    window = window_of(author)
    halfway = {"state": "downloading", "size": 2_000_000_000, "received": 500_000_000}
    window.page.route("**/api/model", lambda route: route.fulfill(json=halfway))
    window.open(author, author.create())
    expect(window.page.get_by_role("progressbar")).to_have_js_property("position", 0.25)
    expect(window.chat).to_contain_text("500 MB of 2 GB")
    window.page.unroute("**/api/model")
    expect(window.page.get_by_role("progressbar")).to_have_count(0)
