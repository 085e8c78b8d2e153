"""Documents kept in the browser: typed without the server, and never lost or shown to another."""

import io
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_pages import sign_in

STORED = """async (table) => {
    const done = (asked) => new Promise((then) => (asked.onsuccess = () => then(asked.result)));
    let count = 0;
    for (const { name } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        count += await done(database.transaction(table).objectStore(table).count());
        database.close();
    }
    return count;
}"""

# The old build's files would go once every tab had closed.
NEXT_BUILD_ALONE = """async () => {
    const names = await caches.keys();
    const cacheName = names.find((name) => name.startsWith("build.ssets"));
    if (!cacheName || !(await caches.match("/", { cacheName }))) return false;
    for (const name of names) if (name.startsWith("build.assets")) await caches.delete(name);
    return true;
}"""


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def stored(window, table):
    return window.page.evaluate(STORED, table)


def go_to_list(window):
    window.page.get_by_role("link", name="All documents").click()
    expect(window.page.get_by_role("heading", name="Documents", exact=True)).to_be_visible()


def type_offline(window, text, **place):
    expect(window.status).to_have_text("Offline")
    window.type(text, **place)
    expect(window.alert).to_contain_text("kept in this browser")


def rescued(window, within):
    with window.page.expect_download() as download:
        window.button("Download my copy", within).click()
    return download.value.suggested_filename, download.value.path().read_text()


def test_two_windows_type_offline_reload_reconnect_and_lose_nothing(
    network, away, author, colleague
):
    letter = author.create("Start\n\nEnd\n", template="letter")
    notes = author.create("# Notes\n\nFirst\n", template="minutes")
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    upload = author.post(f"/api/documents/{letter}/assets", files={"file": ("a.png", picture)})
    author.edit(letter, ("End", f"End\n\n![Seal]({upload.json()['src']})")).raise_for_status()
    author.share(letter, colleague)

    first = away(author, service_workers="allow").open(author, notes)
    first.visit(letter).saved()
    second = first.another_tab().open(author, letter)
    first.page.wait_for_function("() => navigator.serviceWorker.controller")
    seal = first.text.get_by_alt_text("Seal")
    until(lambda: seal.evaluate("image => caches.match(image.src).then(Boolean)"))

    # The worker of another build is installed, and must hold the files that both builds share.
    network.swap = (b'"entry":"assets/', b'"entry": "ssets/')
    first.page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})")
    until(lambda: first.page.evaluate(NEXT_BUILD_ALONE))
    first.page.context.new_cdp_session(first.page).send("Network.clearBrowserCache")
    network.cut()

    type_offline(first, " one", after="Start")
    first.page.locator(".sheet").get_by_label("Subject").fill("A bench")
    type_offline(second, " two", after="End")
    colleague.edit(letter, ("Start", "The start")).raise_for_status()
    for window in (first, second):
        window.page.reload()
        expect(window.text).to_contain_text("Start oneEnd two")
        expect(window.status).to_have_text("Offline")
    expect(first.page.locator(".sheet").get_by_label("Subject")).to_have_value("A bench")
    expect(seal).to_have_js_property("naturalWidth", 40)
    expect(first.chat).to_contain_text("The chat needs the server")
    first.choose("Export", "PDF")
    expect(first.alert.last).to_contain_text("The export failed")

    # The list holds what was opened here. A document typed in, then closed, is sent all the same.
    second.page.goto("/")
    expect(second.button("New document")).to_be_disabled()
    expect(second.page.locator(".document-list li")).to_have_count(2)
    second.page.get_by_role("link", name="Notes").click()
    type_offline(second, ", closed", after="First")
    second.page.locator(".sheet").get_by_label("Place").fill("Town hall")
    go_to_list(second)
    expect(second.page.get_by_role("link", name="Notes")).to_contain_text("not sent yet")

    network.mend()
    second.page.evaluate("dispatchEvent(new Event('online'))")
    first.page.evaluate("dispatchEvent(new Event('online'))")
    merged = first.markdown()
    assert all(each in merged for each in ("The start one", "End two", "A bench"))
    until(lambda: "Town hall" in author.markdown(notes))
    assert "First, closed" in author.markdown(notes)
    expect(second.button("New document")).to_be_enabled()
    until(lambda: stored(first, "unsaved") == 0)

    first.choose("Account and preferences", "Sign out")
    expect(second.page.get_by_role("heading", name="Sign in")).to_be_visible()
    until(lambda: first.page.evaluate("indexedDB.databases()") == [])
    until(lambda: "images." not in str(first.page.evaluate("caches.keys()")))


def test_text_that_can_no_longer_be_sent_is_offered_and_goes_with_its_owner(
    server, network, away, author, colleague
):
    lost, demoted, untouched = (author.create(f"# {n}\n\nText\n") for n in ("Lost", "Demoted", "U"))
    for document in (lost, demoted, untouched):
        author.share(document, colleague)
    window = away(colleague).open(colleague, untouched)
    page = window.page
    window.visit(lost).saved().visit(demoted).saved()
    network.cut()
    type_offline(window, " mine", after="Text")
    type_offline(window.visit(lost), " **kept**", after="Text")
    author.share(demoted, colleague, "viewer")
    for document in (lost, untouched):
        author.delete(f"/api/documents/{document}/shares/{colleague.email}").raise_for_status()
    until(lambda: stored(window, "copies") == 3)

    network.mend()
    expect(window.alert).to_contain_text("You no longer have access")
    assert rescued(window, page) == ("Lost.md", "# Lost\n\nText **kept**\n")
    page.route("**/api/markdown/write", lambda route: route.abort())
    assert rescued(window, page) == ("Lost.txt", "Lost\n\nText kept\n")
    page.unroute_all()

    # The session ends, and someone else uses the browser.
    page.request.delete("/api/session")
    page.goto("/")
    sign_in(window, author.email, author.password)
    page.get_by_role("link", name="Demoted").first.click()
    expect(window.saved().text).to_have_text("DemotedText")
    window.choose("Account and preferences", "Sign out")

    sign_in(window, colleague.email, colleague.password)
    expect(window.alert).to_have_count(2)
    offer = window.alert.filter(has_text="“Demoted”")
    expect(offer).to_contain_text("You can no longer edit it")
    assert rescued(window, offer)[1] == "# Demoted\n\nText mine\n"
    until(lambda: stored(window, "copies") == 2)
    page.once("dialog", lambda dialog: dialog.accept())
    window.button("Discard my changes", offer).click()
    expect(window.alert).to_contain_text(["“Lost”"])
    expect(offer).to_have_count(0)

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    window.choose("Account and preferences", "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "not saved on the server: Lost." in asked[0]
    until(lambda: page.evaluate("indexedDB.databases()") == [])
    assert author.markdown(demoted) == "# Demoted\n\nText\n"


def test_one_tab_folds_the_log_without_losing_what_another_typed(network, away, author):
    first = away(author)
    first.page.clock.install()
    document = author.create("One\n\nTwo\n")
    first.page.goto("/")  # The list's script must be there before the network is cut.
    expect(first.page.get_by_role("heading", name="Documents", exact=True)).to_be_visible()
    first.person = author
    expect(first.visit(document).text).to_contain_text("Two")
    first.saved()
    second = first.another_tab().open(author, first.document)
    network.cut()
    type_offline(second, " more", after="Two")
    second.page.close()
    first.put_cursor(after="One")
    first.text.evaluate(
        """({ editor: { view } }) => {
            for (let count = 0; count < 510; count++) view.dispatch(view.state.tr.insertText("x"));
        }"""
    )
    until(lambda: stored(first, "updates") > 500)
    until(lambda: first.page.clock.run_for(1000) or stored(first, "updates") < 20)

    # Some proxies answer so for a server that is down. No document is gone for that.
    first.page.route("**/api/**", lambda route: route.fulfill(status=404, body="page not found"))
    go_to_list(first)
    expect(first.alert).to_contain_text("The server is out of reach")
    expect(first.visit(first.document).text).to_have_text(f"One{'x' * 510}Two more")


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_with_the_servers_disk_full_the_text_outlasts_a_reload_and_is_saved_later(
    own_server, window_of
):
    import resource

    author = own_server.person("Author")
    window = window_of(author, author.create("Kept\n"))
    limit, unlimited = resource.RLIMIT_FSIZE, resource.RLIM_INFINITY
    resource.prlimit(own_server.process.pid, limit, (4096, unlimited))
    window.type(" safe", after="Kept")
    for step in (window.page.reload, lambda: None):
        expect(window.status).to_have_text("Not saved")
        expect(window.alert).to_contain_text("cannot write to its disk")
        expect(window.alert).to_contain_text("kept in this browser")
        expect(window.text).to_have_text("Kept safe")
        step()

    # The server forgets it too, so the browser's copy is the only one.
    own_server.kill()
    own_server.start()
    assert window.markdown() == "Kept safe\n"

    # A copy from before a restore is offered, and never merged.
    own_server.kill()
    type_offline(window, ", late", after="safe")
    with closing(sqlite3.connect(own_server.data / "coscribe.sqlite3")) as store, store:
        store.execute("UPDATE document SET epoch = 'restored'")
    own_server.start()
    window.page.reload()
    expect(window.alert).to_contain_text("restored from a backup")
    expect(window.saved().text).to_have_text("Kept safe")
    assert rescued(window, window.alert)[1] == "Kept safe, late\n"


def test_a_browser_that_cannot_keep_the_text_says_so_and_asks_before_leaving(network, away, author):
    window = away(author).open(author, author.create("Start\n"))
    page = window.page
    page.evaluate(
        """() => { IDBObjectStore.prototype.add = () => {
            throw new DOMException("", "QuotaExceededError");
        } }"""
    )
    network.cut()
    window.type("!", after="Start")
    expect(window.alert).to_contain_text("storage is full: keep this tab open")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.get_by_role("link", name="All documents").click()
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    assert asked == ["confirm", "beforeunload"]
    network.mend()
    assert window.markdown() == "Start!\n"

    page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('Blocked'); }")
    window.open(author, window.document)
    network.cut()
    window.type("?", after="Start")
    expect(window.alert).to_contain_text("cannot store your changes")
    assert rescued(window, page)[1] == "Start?!\n"


@pytest.mark.parametrize("sockets", ["refused", "held"])
def test_where_sockets_are_blocked_sync_goes_by_requests_until_they_pass(
    network, away, window_of, author, colleague, model, sockets
):
    network.sockets = sockets
    window = away(author).open(author, author.create("Monday at noon.\n"))
    window.type(" sharp", after="noon")
    assert window.markdown() == "Monday at noon sharp.\n"
    if sockets == "held":
        return

    author.share(window.document, colleague)
    peer = window_of(colleague, window.document)
    peer.type("On ", before="Monday")
    expect(window.text.locator(".peer-cursor")).to_have_attribute("data-name", "Colleague")
    expect(peer.text.locator(".peer-cursor")).to_have_attribute("data-name", "Author")
    model.edits(("Monday", "Friday"))
    window.ask("Move it")
    expect(window.text).to_have_text("On Friday at noon sharp.")
    window.press("Ctrl+z")
    expect(peer.text).to_have_text("On Monday at noon sharp.")
    expect(window.card).to_contain_text("Edit undone")
    window.press("Ctrl+Shift+z")
    expect(peer.text).to_have_text("On Friday at noon sharp.")

    with window.page.expect_event("requestfailed", lambda request: "cursor=" in request.url):
        network.sockets = "passed"
    window.saved()
    requests = []
    window.page.on("request", lambda request: requests.append(request.url))
    window.type("!", after="sharp")
    assert window.markdown() == "On Friday at noon sharp!.\n"
    assert [url for url in requests if "/sync/" in url] == []
