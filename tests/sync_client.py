"""A client of the sync socket: a stock y-websocket one, or, given a tab, our editor's kind."""

import json
import time

from pycrdt import XmlFragment
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from coscribe.sync import wire
from coscribe_document.crdt.replica import FRAGMENT, Replica, load_doc
from coscribe_document.markdown import write_markdown


def open_socket(person, document, **options):
    url = f"ws://{person.base_url.netloc.decode()}/sync/{document}"
    cookies = "; ".join(f"{name}={value}" for name, value in person.cookies.items())
    headers = {"Cookie": cookies}
    return connect(
        url, additional_headers=headers, proxy=None, legacy=True, max_size=None, **options
    )


class SyncClient:
    def __init__(self, person, document, tab=None, max_queue=16, **hello):
        self.doc = load_doc()
        self.fragment = self.doc.get(FRAGMENT, type=XmlFragment)
        self.tab, self.number = tab, 0
        self.synced = False
        self.controls, self.own_edits, self.denials = [], [], []
        self.updates = 0
        self.presence = {}
        epoch = tab and person.get(f"/api/documents/{document}").json()["epoch"]
        self.hello = tab and wire.control("hello", tab=tab, **{"schema": 1, "epoch": epoch} | hello)
        self._connect(person, document, max_queue)

    def _connect(self, person, document, max_queue):
        self.socket = open_socket(person, document, max_queue=max_queue)
        if self.hello:
            self.socket.send(self.hello)

    def __enter__(self):
        self.settle()
        return self

    def __exit__(self, *_):
        self.socket.close()

    @property
    def saved(self):
        return max((each["n"] for each in self.controls if each["type"] == "saved"), default=0)

    def markdown(self):
        return write_markdown(Replica([self.doc.get_update()]).tree())

    def send(self, *parts):
        self.socket.send(wire.encode(*parts))

    def send_update(self, update):
        self.number += 1
        kind = (wire.NUMBERED_UPDATE, self.number) if self.tab else (wire.SYNC, wire.UPDATE)
        self.send(*kind, update)

    def change(self, action):
        """The update that `action` makes here. It is not sent."""
        updates = []
        subscription = self.doc.observe(lambda event: updates.append(event.update))
        with self.doc.transaction():
            action()
        self.doc.unobserve(subscription)
        return updates[0]

    def text(self, block=0):
        return self.fragment.children[block].children[0]

    def type(self, characters, block=0, after=None):
        text = self.text(block)
        shown = "".join(run for run, _ in text.diff()).encode()
        at = shown.index(after.encode()) + len(after.encode()) if after else len(shown)
        self.send_update(self.change(lambda: text.insert(at, characters)))

    def erase(self, start, stop, block=0):
        """Delete those bytes of a paragraph's text."""
        self.send_update(self.change(lambda: self.text(block).__delitem__(slice(start, stop))))

    def announce(self, state, clock=1, client=None):
        entry = (client or self.doc.client_id, clock, json.dumps(state))
        self.send(wire.AWARENESS, wire.encode(1, *entry))

    def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            self._read(self.socket.recv(deadline - time.monotonic()))

    def until_saved(self):
        self.until(lambda: self.saved == self.number)

    def settle(self):
        """Wait for the server to have handled and committed all that was sent."""
        self.synced = False
        self.send(wire.SYNC, wire.STEP_1, self.doc.get_state())
        self.until(lambda: self.synced)

    def close_code(self, seconds=30):
        try:
            self.until(lambda: False, seconds)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def _read(self, frame):
        reader = wire.Reader(frame)
        kind = reader.number()
        if kind == wire.SYNC and (step := reader.number()) != wire.STEP_1:
            self.doc.apply_update(reader.block())
            self.synced |= step == wire.STEP_2
            self.updates += step == wire.UPDATE
        elif kind == wire.LOGGED_UPDATE:
            self.controls.append({"type": "seq", "seq": reader.number()})
            self.doc.apply_update(reader.block())
        elif kind == wire.OWN_EDIT:
            self.own_edits.append(reader.string())
            self.doc.apply_update(reader.block())
        elif kind == wire.CONTROL:
            self.controls.append(json.loads(reader.string()))
        elif kind == wire.AUTH:
            self.denials.append((reader.number(), reader.string())[1])
        elif kind == wire.AWARENESS:
            states = wire.Reader(reader.block())
            for _ in range(states.number()):
                client, _ = states.number(), states.number()
                self.presence[client] = json.loads(states.string())


class RequestClient(SyncClient):
    """The same over HTTP. Set `person` to have another node answer."""

    def _connect(self, person, document, max_queue):
        self.person, self._path = person, f"/sync/{document}"

    def __exit__(self, *_):
        pass

    def send(self, *parts):
        self._post(wire.encode(self.hello, wire.encode(*parts))).raise_for_status()

    def settle(self):
        self.send(wire.SYNC, wire.STEP_1, self.doc.get_state())

    def poll(self):
        cursor = [each["cursor"] for each in self.controls if each["type"] == "cursor"][-1]
        return self._post(wire.encode(self.hello), cursor=cursor)

    def until(self, condition):
        while not condition():
            self.poll().raise_for_status()

    def _post(self, body, **params):
        reply = self.person.post(self._path, content=body, params=params)
        reader = wire.Reader(reply.content)
        while reply.is_success and not reader.at_end:
            self._read(reader.block())
        return reply
