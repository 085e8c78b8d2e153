import threading

from playwright.sync_api import expect


def test_undo_on_a_freshly_opened_document_does_nothing(writing):
    window = writing("# Notes\n\nAs they were.\n")
    untouched = window.crdt_state()
    window.put_cursor(after="were")
    window.press("Ctrl+z")
    window.box.press("ControlOrMeta+z")
    assert window.crdt_state() == untouched
    expect(window.button("Undo")).to_be_disabled()


def test_an_edit_is_one_step_between_the_askers_own_typing(writing, model):
    window = writing("Monday at noon.\n")
    window.type(" sharp", after="noon")
    model.edits(("Monday", "Friday"), ("noon", "**ten**"))
    window.ask("Move it")
    expect(window.text).to_have_text("Friday at ten sharp.")
    window.type(" Room 4.", after="sharp.")

    for text in ("Friday at ten sharp.", "Monday at noon sharp."):
        window.press("Ctrl+z")
        expect(window.text).to_have_text(text)
    window.box.press("ControlOrMeta+Shift+z")
    assert window.markdown() == "Friday at **ten** sharp.\n"
    assert window.person.thread(window.document)[-1]["edit"]["status"] == "applied"
    window.press("Ctrl+z")
    assert window.markdown() == "Monday at noon sharp.\n"
    assert window.person.thread(window.document)[-1]["edit"]["status"] == "undone"


def test_only_the_tab_that_asked_can_undo_the_edit(writing, window_of, model):
    asker = writing("Monday\n")
    other_tab = window_of(asker.person, asker.document)
    model.edits(("Monday", "Friday"))
    asker.ask("Move it")
    expect(other_tab.text).to_have_text("Friday")
    other_tab.box.press("ControlOrMeta+z")
    assert other_tab.markdown() == "Friday\n"


def test_undo_keeps_what_a_colleague_typed_in_a_block_that_the_chat_made(together, model):
    mine, theirs = together("Start.\n")
    model.edits(("Start.", "Start.\n\n### Costs\n\n- [x] Paint\n- [ ] Brushes"))
    mine.ask("Add the costs")
    theirs.type("2027", after="Costs")
    theirs.type("Blue", after="Paint")
    expect(mine.text).to_contain_text("PaintBlue")
    mine.press("Ctrl+z")
    assert mine.markdown() == "Start.\n\n### 2027\n\n- [x] Blue\n"


def test_undo_gives_back_the_marks_that_an_edit_removed(writing, model):
    before = "A **bold *and* slanted** [claim](https://example.org) stands.\n"
    window = writing(before)
    model.edits((before.strip(), "A *plain* remark stands."))
    window.ask("Tone it down")
    expect(window.text).to_have_text("A plain remark stands.")
    window.press("Ctrl+z")
    assert window.markdown() == before


def test_undo_takes_back_a_mark_after_a_colleague_typed_in_its_paragraph(together, model):
    mine, theirs = together("The vote is on Monday at noon.\n")
    model.edits(("Monday", "**Monday**"))
    mine.ask("Stress the day")
    expect(theirs.text.locator("strong")).to_have_text("Monday")
    theirs.type(" sharp", after="noon")
    expect(mine.text).to_contain_text("sharp")
    mine.press("Ctrl+z")
    assert mine.markdown() == "The vote is on Monday at noon sharp.\n"


def test_a_draft_in_the_chat_box_keeps_its_own_undo(writing):
    window = writing("Kept\n")
    window.type(" here", after="Kept")
    window.box.press_sequentially("draft")
    window.press("Ctrl+z")
    expect(window.box).not_to_have_value("draft")
    assert window.markdown() == "Kept here\n"


def test_the_card_undoes_and_redoes_and_ctrl_z_never_undoes_twice(writing, model):
    window = writing("Monday at noon.\n")
    model.edits(("Monday", "Friday"))
    window.ask("Move it")
    card = window.card
    card.get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("Edit undone")
    expect(window.text).to_have_text("Monday at noon.")
    window.box.press("ControlOrMeta+z")
    assert window.markdown() == "Monday at noon.\n"

    card.get_by_role("button", name="Redo").click()
    expect(window.text).to_have_text("Friday at noon.")
    expect(card).to_contain_text("Edit applied")
    window.box.press("ControlOrMeta+z")
    expect(card).to_contain_text("Edit undone")

    card.get_by_role("button", name="Redo").click()
    expect(window.text).to_have_text("Friday at noon.")
    window.box.press("ControlOrMeta+Shift+z")
    assert window.markdown() == "Friday at noon.\n"

    window.page.reload()
    card.get_by_role("button", name="Undo").click()
    expect(window.text).to_have_text("Monday at noon.")


def test_an_edit_made_while_the_socket_was_down_is_still_what_ctrl_z_takes_back(
    window_of, author, model
):
    window, sockets = window_of(author), []

    def connect(socket):
        sockets.append(socket)
        if len(sockets) == 1 or is_back:
            socket.connect_to_server()
        else:
            socket.close()

    is_back, finish = False, threading.Event()
    window.page.route_web_socket("**/sync/*", connect)
    window.page.route("**/sync/*", lambda route: route.abort())
    window.open(author, author.create("Monday at noon.\n"))
    window.type(" sharp", after="noon")
    model.edits(("Monday", "Friday"), text="Moving it.", wait=finish)
    window.send("Move it")
    expect(window.chat).to_contain_text("Moving it.")
    sockets[0].close()
    expect(window.status).to_have_text("Offline")
    finish.set()
    expect(window.card).to_contain_text("Edit applied")
    is_back = True
    expect(window.text).to_have_text("Friday at noon sharp.")

    window.saved().press("Ctrl+z")
    expect(window.text).to_have_text("Monday at noon sharp.")
    expect(window.card).to_contain_text("Edit undone")
    window.press("Ctrl+z")
    expect(window.text).to_have_text("Monday at noon.")
