"""One person's browser window, and what they do in it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

_FAULTS = re.compile("does not fit the schema|Content Security Policy")

_FIND = """(page, [text, edge]) => {
    const { editor } = page;
    let from = -1;
    editor.state.doc.descendants((node, pos) => {
        if (from < 0 && node.isTextblock) {
            const at = node.textBetween(0, node.content.size, "", "\\ufffc").indexOf(text);
            if (at >= 0) from = pos + 1 + at;
        }
    });
    if (from < 0) throw new Error(`The document does not hold ${text}`);
    const to = from + text.length;
    editor.commands.setTextSelection({ start: from, end: to, whole: { from, to } }[edge]);
    editor.view.focus();
}"""

_EXTEND = """({ editor }, from) =>
    editor.commands.setTextSelection({ from, to: editor.state.selection.to })"""

_PASTE = """(page, data) => {
    const clipboardData = new DataTransfer();
    for (const [type, value] of Object.entries(data)) clipboardData.setData(type, value);
    page.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""

_VISIT = """async (path) => {
    const editor = () => document.querySelector(".ProseMirror")?.editor;
    const left = editor();
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
    while (!editor() || editor() === left) await new Promise((later) => setTimeout(later, 2));
}"""


class Window:
    def __init__(self, page, url):
        self.page, self.url, self.keys = page, url, page.keyboard
        self.faults = []
        self.text = page.locator(".ProseMirror").first
        self.toolbar = page.locator(".toolbar")
        self.status = page.get_by_role("status")
        self.alert = page.get_by_role("alert")
        self.chat = page.get_by_role("complementary")
        self.card = self.chat.locator(".edit-card").last
        self.box = page.get_by_label("Message")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._check_console)
        page.on("request", self._check_request)

    def open(self, person, document):
        self.person, self.document = person, document
        self.page.goto(f"/d/{document}")
        expect(self.text).to_be_visible()
        return self.saved()

    def another_tab(self):
        tab = Window(self.page.context.new_page(), self.url)
        tab.faults = self.faults
        return tab

    def visit(self, document):
        """Go to another document as a link in the application does, with no page load."""
        self.document = document
        self.page.evaluate(_VISIT, f"/d/{document}")
        return self

    def saved(self):
        expect(self.status).to_have_attribute("data-state", "saved")
        return self

    def markdown(self):
        """The server's export, once it has all that was typed here."""
        return self.saved().person.markdown(self.document)

    def tree(self):
        """The document as the editor holds it."""
        return self.text.evaluate("page => page.editor.getJSON()")

    def crdt_state(self):
        """It differs after any change to this window's copy, even one that shows nothing."""
        return self.text.evaluate(
            """page => [...page.editor.state["y-sync$"].doc.store.clients]
                .map(([client, items]) => [client, items.map(i => [i.length, i.deleted])])"""
        )

    def put_cursor(self, *, after=None, before=None):
        self._find(after or before, "end" if after else "start")

    def select(self, text, through=None):
        self._find(text, "whole")
        if through:
            start = self.text.evaluate("page => page.editor.state.selection.from")
            self._find(through, "whole")
            self.text.evaluate(_EXTEND, start)

    def select_cells(self, first, last):
        self.text.get_by_text(first, exact=True).click()
        self.text.get_by_text(last, exact=True).click(modifiers=["Shift"])

    def type(self, text, **place):
        """Key by key, at the cursor, or `after` or `before` some words."""
        if place:
            self.put_cursor(**place)
        for index, part in enumerate(text.split("\t")):
            if index:
                self.press("Tab")
            self.keys.type(part)

    def press(self, *keys):
        for key in keys:
            self.keys.press(key.replace("Ctrl", "ControlOrMeta"))

    def paste(self, by_type=None, **texts):
        """`plain` text, `html` or both."""
        data = {f"text/{kind}": value for kind, value in texts.items()}
        self.text.evaluate(_PASTE, data | (by_type or {}))

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def tool(self, name):
        self.button(name, self.toolbar).click()

    def choose(self, menu, item):
        self.button(menu).click()
        self.page.get_by_role("menu").get_by_text(item, exact=True).click()
        expect(self.page.get_by_role("menu")).to_have_count(0)

    def send(self, message):
        self.box.fill(message)
        self.box.press("Enter")

    def ask(self, message):
        """Send a message and wait for the end of the turn."""
        with self.turn():
            self.send(message)

    @contextmanager
    def turn(self):
        """Waits for the end of the turn that is started inside."""
        with self.page.expect_response(
            lambda reply: reply.url.endswith("/chat") and reply.request.method == "POST"
        ):
            yield
        expect(self.page.get_by_role("log")).to_have_attribute("aria-busy", "false")

    def download(self, item, menu="Export"):
        with self.page.expect_download(timeout=120_000) as download:
            self.choose(menu, item)
        return download.value

    def _find(self, text, edge):
        self.page.wait_for_function(
            "text => document.querySelector('.ProseMirror').editor.state.doc.textContent"
            ".includes(text.replaceAll('\\ufffc', ''))",
            arg=text,
        )
        self.text.evaluate(_FIND, [text, edge])

    def _check_console(self, message):
        if _FAULTS.search(message.text):
            self.faults.append(message.text)

    def _check_request(self, request):
        if not request.url.removeprefix("blob:").startswith((self.url, "data:")):
            self.faults.append(f"A request went to {request.url}")
