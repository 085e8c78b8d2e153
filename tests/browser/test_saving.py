import signal

import pytest
from playwright.sync_api import expect


@pytest.fixture
def window(own_server, window_of):
    author = own_server.person("Author")
    return window_of(author, author.create("Start\n"))


def test_a_killed_server_loses_nothing_saved_and_gets_what_was_typed_meanwhile(own_server, window):
    window.type(", saved", after="Start")
    expect(window.status).to_have_text("Saved")
    own_server.kill()
    expect(window.status).to_have_text("Offline")
    window.page.close()  # Or the window would mend any loss on its return.
    own_server.start()
    assert window.person.markdown(window.document) == "Start, saved\n"


def test_what_is_typed_and_undone_offline_arrives_when_the_server_returns(
    own_server, window, model
):
    model.edits(("Start", "Beginning"))
    window.ask("Rename it")
    expect(window.text).to_have_text("Beginning")
    expect(window.button("Undo", window.card)).to_be_visible()  # Its card's script has come.
    own_server.kill()
    expect(window.status).to_have_text("Offline")
    window.press("Ctrl+z")
    window.type(", offline", after="Start")
    expect(window.alert).to_contain_text("kept in this browser")
    expect(window.status).to_have_text("Offline")

    own_server.start()
    assert window.markdown() == "Start, offline\n"
    assert window.person.thread(window.document)[-1]["edit"]["status"] == "undone"
    expect(window.alert).to_have_count(0)


def test_an_ended_session_leaves_the_text_in_place_until_its_owner_signs_in_again(
    server, window_of
):
    leaver = server.person("Absentee")
    window = window_of(leaver, leaver.create("Start\n"))
    credentials = {"email": window.person.email, "password": window.person.password}
    window.page.request.delete("/api/session")
    expect(window.alert).to_contain_text("You were signed out")
    window.button("Share").click()
    expect(window.page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    window.press("Escape")

    window.page.request.post("/api/session", data=credentials)
    window.button("Try again").click()
    expect(window.text).to_have_attribute("contenteditable", "true")
    window.type("!", after="Start")
    expect(window.saved().text).to_have_text("Start!")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="It freezes a process.")
def test_a_silent_socket_is_not_taken_for_a_live_one(own_server, window_of):
    author = own_server.person("Author")
    window = window_of(author)
    window.page.clock.install()
    window.open(author, author.create("Start\n"))
    own_server.process.send_signal(signal.SIGSTOP)
    try:
        window.type("!", after="Start")
        expect(window.status).to_have_text("Saving…")
        window.page.clock.run_for(15_000)
        expect(window.status).to_have_text("Offline")
    finally:
        own_server.process.send_signal(signal.SIGCONT)
    assert window.markdown() == "Start!\n"


def test_a_quiet_but_healthy_connection_is_kept(window_of, author):
    window = window_of(author)
    window.page.clock.install()
    with window.page.expect_websocket() as opened:
        window.open(author, author.create("Start\n"))
    for _ in range(4):
        with opened.value.expect_event("framereceived"):
            window.page.clock.run_for(6000)
    window.type("!", after="Start")
    assert window.markdown() == "Start!\n"
    assert not opened.value.is_closed()


def test_a_page_that_opens_is_not_asked_to_send_its_work_twice(window_of, author):
    window = window_of(author)
    frames = []

    def note(frame):
        frames.append(frame)

    window.page.on("websocket", lambda socket: socket.on("framereceived", note))
    window.open(author, author.create("Start\n"))
    window.type("!", after="Start")
    assert window.markdown() == "Start!\n"
    assert any(b'"saved"' in frame for frame in frames)
    assert not any(b'"stale"' in frame for frame in frames)
