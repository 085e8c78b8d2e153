"""Two people type in one field, setting, caption or formula, and both keep their words."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.test_focus import with_photo
from tests.browser.test_looks import field, stored_fields
from tests.browser.test_offline import until
from tests.browser.test_unsent_text import MAY_CLOSE

LOOK = "**/api/documents/*/look"

# The released editor stored a field's text without the text that it was typed over.
AS_RELEASED = """async () => {
    const done = (asked) => new Promise((then) => (asked.onsuccess = () => then(asked.result)));
    const [{ name }] = await indexedDB.databases();
    const database = await done(indexedDB.open(name));
    const table = database.transaction("unsaved", "readwrite").objectStore("unsaved");
    for (const row of await done(table.getAll())) {
        for (const change of row.changes) delete change.base;
        await done(table.put(row));
    }
    database.close();
}"""

SELECT_IMAGE = "({ editor }) => editor.commands.setNodeSelection(editor.state.doc.content.size - 2)"
CLIENT = '({ editor }) => editor.state["y-sync$"].doc.clientID'


def restyle(person, document, **body):
    person.post(f"/api/documents/{document}/look", json=body).raise_for_status()


def type_at_end(window, box, text):
    box.click()
    window.press("Ctrl+End")
    window.type(text)


def caption(window):
    window.text.focus()
    window.text.evaluate(SELECT_IMAGE)
    return window.page.get_by_label("Caption")


@pytest.fixture
def minutes(author, colleague):
    document = author.create("Text\n", template="minutes")
    restyle(author, document, fields={"present": "Ann, Bob"})
    author.share(document, colleague)
    return document


def test_a_field_is_merged_while_both_type_and_each_cursor_stays(
    window_of, author, colleague, minutes
):
    mine = window_of(author, minutes)
    theirs = window_of(colleague, minutes)
    held = []
    mine.page.route(LOOK, lambda route: held.append(route), times=1)
    with mine.page.expect_request(LOOK):
        type_at_end(mine, field(mine, "Present"), ", Cleo ")
    field(theirs, "Present").click()
    theirs.press("Home")
    theirs.type("Dr ")
    theirs.saved()
    expect(field(mine, "Present")).to_have_value("Dr Ann, Bob, Cleo ")
    held.pop().continue_()
    mine.type("Park")
    expect(field(theirs, "Present")).to_have_value("Dr Ann, Bob, Cleo Park")
    theirs.type("Jo ")
    assert stored_fields(theirs) == {"present": "Dr Jo Ann, Bob, Cleo Park"}

    theirs.saved()
    type_at_end(mine, field(mine, "Present"), ", Dan")
    mine.saved()
    theirs.press("Ctrl+z")
    expect(field(mine, "Present")).to_have_value("Dr Ann, Bob, Cleo Park, Dan")


@pytest.mark.parametrize("stored_by", ["this release", "the first release"])
def test_a_field_typed_offline_is_merged(
    network, new_window, author, colleague, minutes, stored_by
):
    window = network.sign_in(new_window(network.url), author).open(author, minutes)
    network.cut()
    expect(window.status).to_have_text("Offline")
    type_at_end(window, field(window, "Present"), ", Cleo")
    field(window, "Place").fill("Town hall")
    restyle(colleague, minutes, fields={"present": "Bob, Dan", "place": "Room 4"})
    expect(window.alert).to_contain_text("kept in this browser")
    until(lambda: window.page.evaluate(MAY_CLOSE))
    if stored_by == "the first release":
        window.page.evaluate(AS_RELEASED)
    window.page.goto("about:blank")
    network.mend()
    window.open(author, minutes)
    assert stored_fields(window) == {"present": "Bob, Cleo, Dan", "place": "Town hall Room 4"}


def test_a_field_whose_answer_was_lost_is_not_typed_twice(window_of, author, colleague, minutes):
    window = window_of(author, minutes)

    def lose_the_answer(route):
        route.fetch()
        restyle(colleague, minutes, fields={"present": "Ann, Bob, Cleo, Dan"})
        route.abort()

    window.page.route(LOOK, lose_the_answer, times=1)
    type_at_end(window, field(window, "Present"), ", Cleo")
    assert stored_fields(window) == {"present": "Ann, Bob, Cleo, Dan"}


def test_the_text_of_a_header_is_merged(window_of, author, colleague, minutes):
    restyle(author, minutes, set={"header.left": "Council"})
    window = window_of(author, minutes)
    window.button("Template").click()
    window.page.get_by_text("Header and footer").click()
    box = window.page.locator(".setting[data-type=text][data-overridden] input")

    def come_second(route):
        restyle(colleague, minutes, set={"header.left": "Town Council"})
        route.continue_()

    window.page.route(LOOK, come_second, times=1)
    type_at_end(window, box, " of York")
    assert "header.left: Town Council of York" in window.markdown()


@pytest.fixture
def other_network(server):
    between = Network(server)
    yield between
    between.close()


@pytest.mark.parametrize("kept_by_yjs", ["mine", "theirs"])
@pytest.mark.parametrize("meanwhile", ["both stay", "both close the document"])
def test_a_caption_and_a_formula_typed_offline_are_merged(
    network, other_network, new_window, author, kept_by_yjs, meanwhile
):
    document, src = with_photo(author, "$$\na + b\n$$\n\nPHOTO\n")
    networks = {
        each.sign_in(new_window(each.url), author).open(author, document): each
        for each in (network, other_network)
    }
    # Of two values that are set at once, Yjs keeps that of the higher client.
    mine, theirs = sorted(
        networks, key=lambda window: window.text.evaluate(CLIENT), reverse=kept_by_yjs == "mine"
    )
    caption(theirs).fill("The old roof")
    expect(mine.text.locator(".caption")).to_have_text("The old roof")
    networks[mine].cut()
    expect(mine.status).to_have_text("Offline")

    for window, title, latex in (
        (mine, "The old roof in May", "a + b + c"),
        (theirs, "The new roof", "2 a + b"),
    ):
        window.text.locator("[data-type=blockMath] .preview").click()
        window.text.get_by_label("Formula").fill(latex)
        caption(window).fill(title)
    theirs.saved()
    if meanwhile == "both close the document":
        until(lambda: mine.page.evaluate(MAY_CLOSE))
        mine.page.goto("about:blank")
        theirs.page.close()
    networks[mine].mend()
    if meanwhile == "both close the document":
        mine.page.goto("/")
    mine.page.evaluate("dispatchEvent(new Event('online'))")

    merged = f'$$\n2 a + b + c\n$$\n\n![]({src} "The new roof in May")\n'
    until(lambda: mine.page.wait_for_timeout(20) or author.markdown(document) == merged)
    if meanwhile == "both stay":
        assert mine.markdown() == theirs.markdown() == merged


def test_two_people_type_in_one_caption_at_once(window_of, author, colleague):
    document, src = with_photo(author, "PHOTO\n")
    author.share(document, colleague)
    theirs = window_of(colleague, document)
    caption(theirs).fill("roof")
    theirs.press("Home")

    mine = window_of(author)
    delayed = []

    def delay(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda sent: delayed.append((server, sent)) if slow else server.send(sent)
        )

    slow = False
    mine.page.route_web_socket("**/sync/*", delay)
    mine.open(author, document)
    type_at_end(mine, caption(mine), "")
    slow = True
    for my_words, their_words in ((" in", "The "), (" May", "old "), (" 2026", "tiled ")):
        mine.type(my_words)
        theirs.type(their_words)
        theirs.saved()
        mine.page.wait_for_timeout(20)
        while delayed:
            server, sent = delayed.pop(0)
            server.send(sent)
    slow = False
    while delayed:
        server, sent = delayed.pop(0)
        server.send(sent)
    for window in (mine, theirs):
        expect(window.page.get_by_label("Caption")).to_have_value("The old tiled roof in May 2026")
    assert mine.markdown() == f'![]({src} "The old tiled roof in May 2026")\n'


def test_the_cursor_stays_on_its_words_in_the_properties_and_in_a_formula(together):
    mine, theirs = together("---\nowner: Ann\nroom: 4\n---\n\n$$\na + b\n$$\n")
    for opener, label, added, typed in (
        ("summary", "Properties, in YAML", "year: 2026\n", "2"),
        ("[data-type=blockMath] .preview", "Formula", "x = ", " + c"),
    ):
        for window in (mine, theirs):
            window.text.locator(opener).click()
        box = mine.text.get_by_label(label)
        before = box.input_value()
        type_at_end(mine, box, "")
        theirs.text.get_by_label(label).click()
        theirs.press("Ctrl+Home")
        theirs.type(added)
        expect(box).to_have_value(added + before)
        mine.type(typed)
        expect(theirs.text.get_by_label(label)).to_have_value(added + before + typed)
