"""Three people in three browsers, who do random things to one document over bad connections."""

import json
import random
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.markers import Ledger, changed_by, markers_in
from tests.browser.test_random_commands import BLOCKS, MARKS, MENUS, ON_CELLS, TAKE_STEPS

WATCH_MARKERS = Path(__file__).with_name("watch_markers.js").read_text(encoding="utf-8")
SHORTCUTS = ["## ", "- ", "1. ", "[ ] ", "> "]
QUIET_SECONDS = 0.4
WEIGHTS = {
    "type": 26,
    "retype": 6,
    "format": 3,
    "split": 4,
    "join": 4,
    "indent": 2,
    "move": 5,
    "insert": 2,
    "change_table": 1,
    "duplicate": 2,
    "paste_new": 3,
    "copy_and_paste": 1,
    "cut_and_paste": 1,
    "delete_words": 2,
    "delete_block": 1,
    "undo": 6,
    "redo": 2,
    "comment": 3,
    "suggest": 2,
    "accept": 1,
    "ask_chat": 2,
    "restore": 1,
    "reload": 1,
    "go_offline": 5,
    "delay": 6,
    "reconnect": 8,
}
NEED_THE_SERVER = {"comment", "suggest", "accept", "ask_chat", "restore"}


def is_new_thread(reply):
    return reply.request.method == "POST" and reply.url.endswith("/comments")


CLICK_IF_ENABLED = """([button]) => {
    if (!button || button.disabled) return false;
    button.click();
    return true;
}"""


class Seat:
    """One person, their window, and the network between it and the server."""

    def __init__(self, person, window, network):
        self.person = person
        self.name = person.name
        self.window = window
        self.network = network
        self.is_connected = True

    def reconnect(self):
        self.network.release()
        self.network.mend()
        self.window.page.evaluate("dispatchEvent(new Event('online'))")
        self.is_connected = True

    def marker_changes(self):
        return self.window.text.evaluate(WATCH_MARKERS)


class Sequence:
    def __init__(self, seed, seats, model, is_told_in_full):
        """Told in full, its story has the page after each step."""
        self.is_told_in_full = is_told_in_full
        self.rng = random.Random(seed)
        self.seats = seats
        self.model = model
        self.ledger = Ledger(self.rng)
        self.commented = {}
        """The marker that each thread is about, by its text."""
        self.story = []
        self.done = Counter()
        self.owner = seats[0].person
        self.document = self.owner.create(self._first_text())
        self.path = f"/api/documents/{self.document}"
        for seat in seats[1:]:
            self.owner.share(self.document, seat.person)
        for seat in seats:
            seat.window.visit(self.document)
        for seat in seats:
            seat.window.saved()
            seat.marker_changes()

    def step(self):
        seat = self.rng.choice(self.seats)
        (action,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        self.story.append(f"{seat.name}: {action}")
        if action in NEED_THE_SERVER:
            self.reconnect(seat)
            seat.window.saved()
        getattr(self, action)(seat)
        self.done[action] += 1
        if self.is_told_in_full:
            self.story.append(seat.window.text.evaluate("page => String(page.editor.state.doc)"))

    def settle(self):
        """Bring everyone back, and wait until all is saved and nothing more is sent."""
        for seat in self.rng.sample(self.seats, len(self.seats)):
            seat.reconnect()
        deadline = time.monotonic() + 30
        while True:
            for seat in self.seats:
                seat.window.saved()
            quiet = time.monotonic() - max(seat.network.last_traffic for seat in self.seats)
            if quiet > QUIET_SECONDS:
                return
            assert time.monotonic() < deadline, "The traffic never stops."
            time.sleep(QUIET_SECONDS - quiet)

    def type(self, seat):
        self._take(seat, "keep", self._cursor(), ("type", f" {self.ledger.words(seat.name)} "))

    def retype(self, seat):
        line_start = ("toLineStart", self.rng.random())
        ways = [
            [line_start, ("type", self.rng.choice(SHORTCUTS))],
            [self._selection(), ("tool", self.rng.choice(BLOCKS))],
            [self._selection(), ("choose", "Block type", self.rng.choice(MENUS["Block type"]))],
        ]
        self._take(seat, "keep", *self.rng.choice(ways))

    def format(self, seat):
        more = ("choose", "More", self.rng.choice(MENUS["More"]))
        mark = self.rng.choice([more, *(("tool", name) for name in MARKS)])
        self._take(seat, "keep", self._selection(), mark)

    def split(self, seat):
        key = self.rng.choice(["Enter", "Enter", "Enter", "Shift+Enter"])
        self._take(seat, "keep", self._cursor(), ("press", key))

    def join(self, seat):
        self._take(seat, "keep", ("toLineStart", self.rng.random()), ("press", "Backspace"))

    def indent(self, seat):
        self._take(seat, "keep", self._cursor(), ("press", self.rng.choice(["Tab", "Shift+Tab"])))

    def move(self, seat):
        key = self.rng.choice(["Alt+Shift+ArrowUp", "Alt+Shift+ArrowDown"])
        self._take(seat, "keep", self._cursor(), *[("press", key)] * self.rng.randint(1, 2))

    def insert(self, seat):
        menu = self.rng.choice(["Insert", "Table"])
        self._take(seat, "keep", self._cursor(), ("choose", menu, self.rng.choice(MENUS[menu])))

    def change_table(self, seat):
        cells = ("selectCells", self.rng.random(), self.rng.random())
        self._take(seat, "delete", cells, ("choose", "Table", self.rng.choice(ON_CELLS)))

    def duplicate(self, seat):
        self._take(seat, "duplicate", self._cursor(), ("press", "Ctrl+d"))

    def paste_new(self, seat):
        one = self.ledger.words(seat.name)
        other = self.ledger.words(seat.name)
        html = self.rng.choice([f"<b>{one}</b> {other}", f"<p>{one}</p><ul><li>{other}</ul>"])
        self._take(seat, "keep", self._cursor(), ("paste", "text/html", html))

    def copy_and_paste(self, seat):
        self._take(seat, "paste", self._selection(), ("copy", "copy"), self._cursor(), ("paste",))

    def cut_and_paste(self, seat):
        self._take(seat, "delete", self._selection(), ("copy", "cut"))
        self._take(seat, "paste", self._cursor(), ("paste",))

    def delete_words(self, seat):
        self._take(seat, "delete", self._selection(), ("press", "Backspace"))

    def delete_block(self, seat):
        self._take(seat, "delete", self._cursor(), ("press", "Alt+Shift+Backspace"))

    def undo(self, seat):
        for _ in range(self.rng.randint(1, 2)):
            self._take(seat, "undo", ("press", "Ctrl+z"))

    def redo(self, seat):
        self._take(seat, "undo", ("press", "Ctrl+y"))

    def comment(self, seat):
        window = seat.window
        marker = self._lone_marker(window.text.inner_text())
        if marker is None:
            return
        remark = f"Remark {len(self.story)}"
        window.select(marker)
        window.press("Ctrl+Alt+m")
        window.page.keyboard.insert_text(remark)
        with window.page.expect_response(is_new_thread) as sent:
            window.press("Enter")
        self.story[-1] += f" on {marker}: {sent.value.status}"
        if sent.value.ok:
            self.commented[sent.value.json()["id"]] = marker
            expect(window.text).to_be_focused()
        else:  # Its words have just been deleted.
            window.page.get_by_role("button", name="Cancel").click()

    def suggest(self, seat):
        self._choose_mode(seat, "Suggesting")
        self.type(seat)
        seat.window.saved()
        self._choose_mode(seat, "Editing")
        seat.marker_changes()

    def accept(self, seat):
        waiting = self.suggested()
        # In one step, since the button goes as soon as a colleague has accepted.
        if seat.window.button("Accept all").evaluate_all(CLICK_IF_ENABLED):
            seat.window.page.wait_for_event("response", lambda reply: "/settle" in reply.url)
            self.ledger.may_undo(seat.name, waiting)

    def ask_chat(self, seat):
        marker = self._lone_marker(self.owner.markdown(self.document))
        if marker is None:
            return
        new = self.ledger.invent()
        forms = [f"{marker} {new}", f"{marker}\n\n## {new}\n\n", f"{new}\n\n{marker}"]
        self.model.reset()
        self.model.edits((marker, self.rng.choice(forms)))
        if not seat.window.box.is_visible():
            seat.window.button("Chat").click()
        seat.window.ask("Add a word")
        self.story[-1] += f" for {new} beside {marker}"
        if new in self.owner.markdown(self.document):
            self.ledger.enter(new, seat.name)

    def restore(self, seat):
        """Name a version, or else restore the one that has a name."""
        versions = seat.person.get(f"{self.path}/versions").json()["versions"]
        named = [version for version in versions if version["name"]] or versions[-1:]
        reply = seat.person.post(f"/api/versions/{named[0]['id']}/restore", json={})
        if reply.is_success:
            self.story[-1] += f" {changed_by(reply.json())}"
            self.ledger.record(seat.name, "replace", changed_by(reply.json()))
        seat.person.post(f"{self.path}/versions", json={"name": "Agreed"}).raise_for_status()

    def reload(self, seat):
        if not seat.is_connected:
            self.go_offline(seat)
        seat.window.page.reload()
        expect(seat.window.text).to_have_attribute("contenteditable", "true")
        seat.marker_changes()

    def go_offline(self, seat):
        """What was being delayed is lost."""
        seat.network.cut()
        seat.network.release()
        seat.is_connected = False

    def delay(self, seat):
        seat.network.hold()
        seat.is_connected = False

    def reconnect(self, seat):
        seat.reconnect()

    def suggested(self):
        waiting = self.owner.get(f"{self.path}/suggestions").json()["edits"]
        return Counter(dict(pair for edit in waiting for pair in changed_by(edit, ["proposed"])))

    def recovered(self):
        """The markers in each person's recovered text."""
        return {
            seat.name: markers_in(json.dumps([kept["text"] for kept in texts]))
            for seat in self.seats
            for texts in [seat.person.get(f"{self.path}/recovered").json()["recovered"]]
        }

    def _take(self, seat, kind, *steps):
        alone = [] if seat.is_connected else [("goOnAlone",)]
        states = json.loads(seat.window.text.evaluate(TAKE_STEPS, [*alone, *steps]))
        changes = seat.marker_changes()
        self.story[-1] += f" {[step for step in steps if step[0] != 'selectWords']} {changes}"
        self.ledger.record(seat.name, kind, changes)
        self.done["changes"] += any(states)

    def _cursor(self):
        return ("selectWords", self.rng.random(), 0)

    def _selection(self):
        return ("selectWords", self.rng.random(), self.rng.choice([1, 1, 2, 3, 6]))

    def _lone_marker(self, text):
        share = self.rng.random()
        suggested = self.suggested()
        lone = [m for m in markers_in(text) if self.ledger.most[m] == 1 and m not in suggested]
        return lone[int(share * len(lone))] if lone else None

    def _choose_mode(self, seat, mode):
        seat.window.toolbar.locator(".mode button").click()
        seat.window.page.get_by_role("menu").get_by_text(mode, exact=True).click()
        expect(seat.window.text).to_have_attribute("contenteditable", "true")
        expect(seat.window.text).to_be_focused()

    def _first_text(self):
        def line(count):
            return " ".join(self.ledger.words() for _ in range(count))

        table = f"| {line(1)} | {line(1)} |\n| - | - |\n| {line(1)} | {line(1)} |"
        items = f"- {line(2)}\n- {line(1)}\n- {line(1)}"
        return "\n\n".join([f"## {line(1)}", line(4), line(2), items, line(3), table, line(1)])
